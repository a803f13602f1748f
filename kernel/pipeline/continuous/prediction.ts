// Where each body is predicted to go in the next step. Bounds and contacts are made for that motion.
import { unlockedAngularVelocity } from 'dimension'
import { clampBetween } from '../../base/limits'
import { angularVelocityOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { isCharacter } from '../../base/records/character'
import { world } from '../../base/records/world'
import { length, scale, splat, splatX, splatY, zero } from '../../base/simd'
import { DIVERGED_SPEED, DIVERGED_TURN } from '../../base/tolerances'
import { accelerationOf, angularAccelerationOf, dampingOver } from '../accelerations'
import { updateBodyBounds } from '../broadphase/proxies'
import { intendedVelocity } from '../characters/intent'
import { arcOf } from '../poses'
import { awakeBodies } from '../tables'

/** Also turns NaN into a number. A body that needs this is stopped when it is solved. @inline */
function limited(v: v128, limit: f32): v128 {
  return clampBetween(v, splat(-limit), splat(limit))
}

/** The seconds of acceleration in a step's mean velocity. A drop-in moves by its final one. @inline */
export function accelerationLead(): f32 {
  return world.original ? world.boundsDt : 0.5 * world.boundsDt
}

/** Sets a body's predicted motion and its bounds, from the velocities that it starts with and what adds to them. @inline */
export function predictMotionFrom(
  body: Body,
  startVelocity: v128,
  startAngularVelocity: v128,
  acceleration: v128,
  angularAcceleration: v128,
): void {
  const dt = world.boundsDt
  let velocity = startVelocity
  let angularVelocity = startAngularVelocity
  if (world.original) {
    const kept = dampingOver(body, dt)
    velocity *= splatX(kept)
    angularVelocity *= splatY(kept)
  }
  velocity += scale(acceleration, accelerationLead())
  if (isCharacter(body)) velocity = intendedVelocity(body, velocity)
  predictMotionAt(body, velocity, angularVelocity + scale(angularAcceleration, accelerationLead()))
}

/** The same, from a velocity and an angular velocity that are means over the step. @inline */
export function predictMotionAt(body: Body, velocity: v128, angularVelocity: v128): void {
  const dt = world.boundsDt
  const travel = (body.predictedTravel = scale(limited(velocity, DIVERGED_SPEED), dt))
  const turn = (body.predictedTurn = limited(scale(angularVelocity, dt), DIVERGED_TURN))
  body.predictedAngle = length(turn)
  updateBodyBounds(body, travel, (body.predictedArc = arcOf(body, turn)))
}

export function predictMotion(body: Body): void {
  if (body.awakeIndex < 0) return predictMotionAt(body, zero(), zero())
  predictMotionFrom(
    body,
    loadVector(velocityOf(body)),
    unlockedAngularVelocity(body, loadVector(angularVelocityOf(body))),
    accelerationOf(body, (body.flags & BodyFlag.HasForce) !== 0),
    angularAccelerationOf(body),
  )
}

/** Brings every prediction up to date if the step has a new length. */
export function predictAllMotion(): void {
  if (world.boundsDt === <f32>world.dt) return
  world.boundsDt = <f32>world.dt
  for (let i = 0; i < awakeBodies.length; i++) predictMotion(awakeBodies.at<Body>(i))
}
