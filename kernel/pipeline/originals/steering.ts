// What the program steers, by a force or by writing a velocity, meets the originals' own friction.
import { applyInverseInertia } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { addToVector, angularVelocityOf, forceOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Manifold, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, getX, length, minF32, scale, xyz, zero } from '../../base/simd'
import { MAX_SHOVE_GAIN, SIMILAR_NORMAL, STICKING_SPEED } from '../../base/tolerances'
import { accelerationOf, dampingOver } from '../accelerations'
import { safeTravelOf } from '../continuous/clamps'
import { bearsLoad, minSeparationIn, normalFrom } from '../narrowphase/manifolds'
import { nextPairOf, partnerIn } from '../narrowphase/pairs'
import { addShift } from '../solver/overlaps'
import { responseOf, startVelocityAt } from '../solver/points'
import { isLoose } from './euler'

/** matter-js's `_positionWarming`. */
const CARRIED_CORRECTION: f32 = 0.8

const FLAGS = PairFlag.Driven | PairFlag.UnderShover | PairFlag.FrictionSpent

/** The pairs with one of those flags, which last for one solve. */
const flaggedPairs = sharedScratch<List>()

const shovedBodies = sharedScratch<List>()

function flag(pair: Pair, bit: PairFlag): void {
  if (!(pair.flags & FLAGS)) flaggedPairs.push<Pair>(pair)
  pair.flags |= bit
}

export function clearSteeringFlags(): void {
  for (let i = 0; i < flaggedPairs.length; i++) flaggedPairs.at<Pair>(i).flags &= ~FLAGS
  flaggedPairs.length = 0
}

/** For matter-js: flags the pairs of a steered body, and those of every body in the row that it is shoving. */
export function markDriven(steered: Body): void {
  const hasForce = (steered.flags & BodyFlag.HasForce) !== 0
  const way = loadVector(hasForce ? forceOf(steered) : velocityOf(steered))
  if (!hasForce && length(way) <= STICKING_SPEED * world.unitsPerMeter) return
  shovedBodies.push<Body>(steered)
  while (shovedBodies.length) {
    const body = shovedBodies.pop<Body>()
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
      const manifold = pair.firstManifold
      if (!manifold || (pair.flags & (PairFlag.Touching | PairFlag.Sensor | FLAGS)) !== PairFlag.Touching) continue
      flag(pair, PairFlag.Driven)
      const isAhead = dot(way, normalFrom(body, manifold)) > SIMILAR_NORMAL * length(way)
      if (isAhead && partnerIn(pair, body).motionType === BodyType.Dynamic)
        shovedBodies.push<Body>(partnerIn(pair, body))
    }
  }
}

/** A sensor's count too. */
function touchingPointsOf(body: Body): f32 {
  let count = 0
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (pair.firstManifold !== null && pair.flags & PairFlag.Touching) count += <i32>pair.firstManifold!.count
  }
  return <f32>count
}

/**
 * The share of an overlap that matter-js takes out by moving the shoved body, whatever the masses. It is s, by how few contact
 * points that has. And w of the correction is made again in the next step, for s / (1 − w (1 − s)) in all, unless the whole
 * correction, which also undoes a step's fall, runs against the body's motion.
 */
function shovedShareOf(steered: Body, other: Body, towards: v128, overlap: f32): f32 {
  const own = touchingPointsOf(steered)
  const share = own / (own + touchingPointsOf(other))
  const carried = share / (1 - CARRIED_CORRECTION * (1 - share))
  const fall = scale(accelerationOf(other, false), <f32>(world.dt * world.dt))
  const travel = dot(towards, loadVector(velocityOf(other))) * <f32>world.dt
  return travel * carried * overlap > dot(fall, fall) ? carried : share
}

/**
 * For matter-js: what a steered body presses on goes a share of the way that it is pushed, and momentum only sets its speed.
 * But a far heavier body still hardly moves.
 */
export function shove(steered: Body): void {
  let isShoving = false
  for (let pair = steered.firstPair; pair; pair = nextPairOf(pair!, steered)) {
    const manifold = pair.firstManifold
    const other = partnerIn(pair, steered)
    if (!manifold || !bearsLoad(manifold) || other.awakeIndex < 0 || !isLoose(other)) continue
    const towards = normalFrom(steered, manifold)
    const closing = dot(towards, loadVector(velocityOf(steered)) - loadVector(velocityOf(other))) * <f32>world.dt
    if (!(closing > 0)) continue
    const byMomentum = steered.mass / (steered.mass + other.mass)
    const share = minF32(shovedShareOf(steered, other, towards, closing), MAX_SHOVE_GAIN * byMomentum)
    const further = scale(towards, minF32(closing, safeTravelOf(steered)) * (share - byMomentum))
    addShift(steered, further)
    addShift(other, further)
    isShoving = true
  }
  for (let pair = steered.firstPair; pair && isShoving; pair = nextPairOf(pair!, steered))
    flag(pair, PairFlag.UnderShover)
}

function applyImpulse(body: Body, anchor: v128, impulse: v128): void {
  addToVector(velocityOf(body), impulse * body.inverseMass)
  addToVector(angularVelocityOf(body), applyInverseInertia(body, cross(anchor, impulse)))
}

/** Takes as much of a manifold's slip as the step's whole friction can, at the middle of its closed points. Damping keeps a share of that. */
function spendFrictionOf(manifold: Manifold, kept: f32): void {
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
  if (!(speed > 1e-15)) return
  const along = scale(slip, 1 / speed)
  const response = responseOf(pair.bodyA, anchorA, along) + responseOf(pair.bodyB, anchorB, along)
  if (!(response > 1e-30)) return
  const limit = pair.friction * pair.nominalLoad * supports * kept
  const impulse = scale(along, minF32(limit, speed / response))
  applyImpulse(pair.bodyA, anchorA, impulse)
  applyImpulse(pair.bodyB, anchorB, -impulse)
  if (limit * response >= speed) return
  flag(pair, PairFlag.FrictionSpent)
  manifold.frictionForce = zero()
}

/** For cannon, whose friction takes its share of a written velocity before the body has moved at all. */
export function spendFriction(steered: Body): void {
  for (let pair = steered.firstPair; pair; pair = nextPairOf(pair!, steered)) {
    if (pair.flags & FLAGS || !(pair.nominalLoad > 0) || pair.frictionCreep > 0) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (bearsLoad(manifold)) spendFrictionOf(manifold, getX(dampingOver(steered, <f32>world.dt)))
    }
  }
}
