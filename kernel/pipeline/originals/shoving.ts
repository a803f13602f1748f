// In matter-js, what the program steers, by a force or by writing a velocity, shoves what is ahead of it.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { forceOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { nextPairOf, normalFrom, Pair, partnerIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, minF32, scale } from '../../base/simd'
import { MAX_SHOVE_GAIN, SIMILAR_NORMAL, STICKING_SPEED } from '../../base/tolerances'
import { accelerationOf } from '../accelerations'
import { bearsLoad } from '../narrowphase/manifolds'
import { addShift } from '../solver/overlaps'
import { isLoose } from './euler'
import { flagForSolve } from './solve-flags'

/** matter-js's `_positionWarming`. */
const CARRIED_CORRECTION: f32 = 0.8

const shovedBodies = sharedScratch<List>()

/** Flags the pairs of a steered body, and those of every body in the row that it is shoving. */
export function markDriven(steered: Body): void {
  const hasForce = (steered.flags & BodyFlag.HasForce) !== 0
  const way = loadVector(hasForce ? forceOf(steered) : velocityOf(steered))
  if (!hasForce && length(way) <= STICKING_SPEED * world.unitsPerMeter) return
  shovedBodies.push<Body>(steered)
  while (shovedBodies.length) {
    const body = shovedBodies.pop<Body>()
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
      const manifold = pair.firstManifold
      if (!manifold || (pair.flags & (PairFlag.Touching | PairFlag.Sensor | PairFlag.Driven)) !== PairFlag.Touching)
        continue
      flagForSolve(pair, PairFlag.Driven)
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
 * How much of an overlap matter-js takes out by moving the shoved body, whatever the masses. It repeats most of the last
 * correction, and takes a share of the rest, by how few contact points that body has. A correction is not repeated if the
 * whole of it, which also undoes a step's fall, runs against the body's motion.
 */
function correctionOf(pair: Pair, steered: Body, towards: v128, overlap: f32): f32 {
  const other = partnerIn(pair, steered)
  const own = touchingPointsOf(steered)
  const carried = minF32(pair.carriedShove, overlap)
  const correction = carried + ((overlap - carried) * own) / (own + touchingPointsOf(other))
  const fall = scale(accelerationOf(other, false), <f32>(world.dt * world.dt))
  const travel = dot(towards, loadVector(velocityOf(other))) * <f32>world.dt
  pair.carriedShove = travel * correction > dot(fall, fall) ? CARRIED_CORRECTION * correction : 0
  return correction
}

/**
 * What a steered body presses on goes a share of the way that it is pushed, and momentum only sets its speed.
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
    const share = minF32(correctionOf(pair, steered, towards, closing) / closing, MAX_SHOVE_GAIN * byMomentum)
    const further = scale(towards, closing * (share - byMomentum))
    addShift(steered, further)
    addShift(other, further)
    isShoving = true
  }
  for (let pair = steered.firstPair; pair && isShoving; pair = nextPairOf(pair!, steered))
    flagForSolve(pair, PairFlag.UnderShover)
}
