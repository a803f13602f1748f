// cannon bounds friction along each of two tangents, by an impulse for the whole step, and solves it before the move. That
// shows only on a body that the program steers, so the others take theirs in the substeps.
import { applyInverseInertia, AXES } from 'dimension'
import { worldState } from '../../base/context'
import { List } from '../../base/list'
import { addToVector, angularVelocityOf, velocityOf } from '../../base/precise'
import { Body, BodyFlag, Steering } from '../../base/records/body'
import { PairFlag } from '../../base/records/codes'
import { Manifold, minSeparationIn, nextPairOf, pointOf, responderOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, getX, length, maxF32, minF32, scale, vector, xyz, zero } from '../../base/simd'
import { dampingOver } from '../accelerations'
import { bearsLoad } from '../narrowphase/manifolds'
import { responseOf, startVelocityAt } from '../solver/points'
import { bodies } from '../tables'
import { isLoose } from './euler'
import { flagForSolve } from './solve-flags'

/** Ids of the bodies whose friction `preStep` took away in the last step. */
export const lateBodies = worldState<List>()

/** @inline */
function limitedAlong(tangent: v128, impulse: v128, limit: f32): v128 {
  return scale(tangent, maxF32(-limit, minF32(limit, dot(tangent, impulse))))
}

/** Of an impulse across a normal. */
export function limitedOnEachTangent(impulse: v128, normal: v128, limit: f32): v128 {
  const across = cross(
    normal,
    AXES === 2 ? vector(0, 0, 1) : abs<f32>(getX(normal)) < 0.9 ? vector(1, 0, 0) : vector(0, 1, 0),
  )
  const first = scale(across, 1 / length(across))
  return limitedAlong(first, impulse, limit) + limitedAlong(cross(normal, first), impulse, limit)
}

function applyImpulse(body: Body, anchor: v128, impulse: v128): void {
  addToVector(velocityOf(body), impulse * body.inverseMass)
  addToVector(angularVelocityOf(body), applyInverseInertia(body, cross(anchor, impulse)))
}

/**
 * Gives a manifold as much of the impulse against its slip as `share` of a step's friction can be, at the middle of its closed
 * points. Returns whether it still slips.
 */
function resistSlip(manifold: Manifold, share: f32): bool {
  const pair = manifold.pair
  const widest = minSeparationIn(manifold) + world.closed
  let anchorA = zero()
  let anchorB = zero()
  let supports: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) {
    if (pointOf(manifold, i).separation > widest) continue
    anchorA += xyz(pointOf(manifold, i).anchorA)
    anchorB += xyz(pointOf(manifold, i).anchorB)
    supports++
  }
  anchorA = scale(anchorA, 1 / supports)
  anchorB = scale(anchorB, 1 / supports)
  const surface = pair.surfaceVelocity + pair.conveyorVelocity
  const velocity = startVelocityAt(pair.bodyB, anchorB) - startVelocityAt(pair.bodyA, anchorA) - surface
  const slip = velocity - scale(manifold.normal, dot(velocity, manifold.normal))
  const speed = length(slip)
  if (!(speed * <f32>world.dt > world.closed)) return false
  const along = scale(slip, 1 / speed)
  const a = responderOf(pair, pair.bodyA)
  const b = responderOf(pair, pair.bodyB)
  const response = responseOf(a, anchorA, along) + responseOf(b, anchorB, along)
  if (!(response > 1e-30)) return false
  const limit = share * pair.friction * pair.nominalLoad * (supports + pair.extraPoints)
  const impulse = limitedOnEachTangent(scale(slip, 1 / response), manifold.normal, limit)
  applyImpulse(a, anchorA, impulse)
  applyImpulse(b, anchorB, -impulse)
  return (speed - length(impulse) * response) * <f32>world.dt > world.closed
}

/** If it `isSolving`, the pairs that still slip get no more friction in this step. */
function resistSlipsOf(body: Body, share: f32, isSolving: bool): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (pair.flags & PairFlag.FrictionSpent || !(pair.nominalLoad > 0) || pair.frictionCreep > 0) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (!bearsLoad(manifold) || !resistSlip(manifold, share) || !isSolving) continue
      flagForSolve(pair, PairFlag.FrictionSpent)
      manifold.frictionForce = zero()
    }
  }
}

/**
 * For a steered body, before the solve. cannon calls `preStep` between its solve and its move, so a velocity that was written
 * there meets no friction until the next step.
 */
export function spendFriction(body: Body, steering: Steering): void {
  const isLate = steering === Steering.InPreStep && !(body.flags & BodyFlag.HasForce)
  if (isLate) lateBodies.push<i32>(body.id)
  // cannon damps what friction has left.
  resistSlipsOf(body, isLate ? <f32>0 : getX(dampingOver(body, <f32>world.dt)), true)
}

export function beginPreStep(): void {
  world.isInPreStep = true
  while (lateBodies.length) {
    const id = lateBodies.pop<i32>()
    if (bodies.has(id) && bodies.at<Body>(id).awakeIndex >= 0 && isLoose(bodies.at<Body>(id)))
      resistSlipsOf(bodies.at<Body>(id), 1, false)
  }
}
