// Where each body is predicted to go in the next step. Bounds and contacts are made for that motion.
import { unlockedAngularVelocity } from 'dimension'
import { angularVelocityOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { isCharacter } from '../../base/records/character'
import { world } from '../../base/records/world'
import { length, max4, min4, scale, splat, zero } from '../../base/simd'
import { DIVERGED_SPEED, DIVERGED_TURN } from '../../base/tolerances'
import { accelerationOf, angularAccelerationOf } from '../accelerations'
import { updateBodyBounds } from '../broadphase/proxies'
import { intendedVelocity } from '../characters/intent'
import { arcOf } from '../poses'
import { awakeBodies } from '../tables'

/** Also turns NaN into a number. A body that needs this is stopped when it is solved. @inline */
function limited(v: v128, limit: f32): v128 {
  return min4(splat(limit), max4(splat(-limit), v))
}

/**
 * Sets a body's predicted motion and its bounds, from a velocity and an angular velocity that are means over the step.
 * @inline
 */
export function predictMotionAt(body: Body, velocity: v128, angularVelocity: v128): void {
  const dt = world.boundsDt
  const travel = (body.predictedTravel = scale(limited(velocity, DIVERGED_SPEED), dt))
  const turn = (body.predictedTurn = limited(scale(angularVelocity, dt), DIVERGED_TURN))
  body.predictedAngle = length(turn)
  updateBodyBounds(body, travel, (body.predictedArc = arcOf(body, turn)))
}

export function predictMotion(body: Body): void {
  let velocity = zero()
  let angularVelocity = zero()
  if (body.awakeIndex >= 0) {
    const half: f32 = 0.5 * world.boundsDt
    velocity = loadVector(velocityOf(body)) + scale(accelerationOf(body, (body.flags & BodyFlag.HasForce) !== 0), half)
    if (isCharacter(body)) velocity = intendedVelocity(body, velocity)
    angularVelocity =
      unlockedAngularVelocity(body, loadVector(angularVelocityOf(body))) + scale(angularAccelerationOf(body), half)
  }
  predictMotionAt(body, velocity, angularVelocity)
}

/** Brings every prediction up to date if the step has a new length. */
export function predictAllMotion(): void {
  if (world.boundsDt === <f32>world.dt) return
  world.boundsDt = <f32>world.dt
  for (let i = 0; i < awakeBodies.length; i++) predictMotion(awakeBodies.at<Body>(i))
}
