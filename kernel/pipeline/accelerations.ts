// What gravity, the applied force and torque, and damping do to a body.
// @inline-all
import { applyInverseInertia } from 'dimension'
import { forceOf, loadVector, torqueOf } from '../base/precise'
import { Body, BodyFlag } from '../base/records/body'
import { characterOf } from '../base/records/character'
import { BodyType, Original } from '../base/records/codes'
import { world } from '../base/records/world'
import { max4, scale, splat, zero } from '../base/simd'
import { NOMINAL_STEP } from '../base/tolerances'
import { decay } from '../base/trig'
import { gravityOn } from './characters/intent'

/** From gravity and, if asked for, the applied force. */
export function accelerationOf(body: Body, withForce: bool): v128 {
  if (body.motionType !== BodyType.Dynamic || body.mass === 0) return zero()
  const gravity = body.flags & BodyFlag.Character ? gravityOn(characterOf(body)) : world.gravity
  const falling = scale(gravity, body.gravityScale) * body.linearFactor
  return withForce ? falling + loadVector(forceOf(body)) * body.inverseMass : falling
}

export function angularAccelerationOf(body: Body): v128 {
  return body.flags & BodyFlag.HasForce ? applyInverseInertia(body, loadVector(torqueOf(body))) : zero()
}

/** The shares that are kept over so many seconds: of the velocity in x, and of the angular velocity in y. */
export function dampingOver(body: Body, seconds: f32): v128 {
  if (body.motionType !== BodyType.Dynamic || !(body.linearDecay + body.angularDecay < 0)) return splat(1)
  const rates = f32x4(body.linearDecay, body.angularDecay, 0, 0)
  if (world.original !== Original.Matter) return decay(scale(rates, seconds))
  // matter-js takes the loss of a nominal step in proportion to the time, so that the terminal speed is the same at any rate.
  const lost = splat(1) - decay(scale(rates, <f32>NOMINAL_STEP))
  return max4(zero(), splat(1) - scale(lost, seconds / <f32>NOMINAL_STEP))
}
