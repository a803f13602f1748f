// The second line of defence against tunnelling. Contacts were made for the motion that was predicted. A body that the
// solver sent elsewhere is cast along its real path, and whatever would sink too deep is clamped where it touches.
import { sharedScratch, threadScratch } from '../../base/context'
import { isSharing } from '../../base/crew'
import { found } from '../../base/geometry-results'
import { List } from '../../base/list'
import { offsetBetween } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, BroadphaseKind, GeometryFlag, PairFlag, Refusal } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { minSeparationIn, nextPairOf, Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { boxesOverlap, dot, getW, getX, length, maxF32, minF32, vector } from '../../base/simd'
import { PEER_MASS_RATIO, PEER_SPEED_RATIO } from '../../base/tolerances'
import { sumEach } from '../../base/wide'
import { collectBounded, refreshTrees, unboundedColliders, updateBodyBounds } from '../broadphase/proxies'
import { inOrder } from '../jobs/effects'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from '../jobs/jobs'
import { activate } from '../narrowphase/active-pairs'
import { refusalOf } from '../narrowphase/filters'
import { dominantOf } from '../narrowphase/materials'
import { pairBetween } from '../narrowphase/pair-set'
import { isSensing } from '../narrowphase/pairs'
import { arcOf, halfSpaceReaches, relativeMotion } from '../poses'
import { colliderWithId } from '../tables'
import {
  applyClamps,
  clampAtImpact,
  couldTunnel,
  KINEMATIC_RANK,
  prepareClamps,
  rankOf,
  slideOn,
  STATIC_RANK,
  travelOf,
  turnOf,
} from './clamps'
import { NEVER, safeDepth, timeOfDepth, timeOfTouch } from './time-of-impact'

/**
 * Clamping one body may put it in the way of the next, so the casts go in rounds. A crowd may not agree in time,
 * and then the walls get the last word: from these rounds on, ever fewer bodies can clamp another.
 */
const enum Round {
  /** A borrowed rank no longer lets a body clamp another, and the highest obstacle goes before the nearest. */
  OwnRanks = 4,
  NotDynamic = 7,
  OnlyStatic = 9,
}

const CASTS_PER_GRAIN = 4

@unmanaged
class Casting {
  round!: i32
}

const casting = sharedScratch<Casting>()
const fastBodies = sharedScratch<List>()
const recastBodies = sharedScratch<List>()
const neighbours = threadScratch<List>()

/**
 * Whether the solver kept the shapes apart itself. Its separations are exact but for turning, both real and predicted.
 */
function wasStoppedByContact(pair: Pair, safe: f32): bool {
  const manifold = pair.firstManifold
  if (!manifold || manifold.hidden || pair.colliderA.geometry.flags & GeometryFlag.Parts) return false
  return !((pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Clamped) && minSeparationIn(manifold) > -safe
}

/** Only a body that is running into the other is clamped. */
function clampPeers(a: Collider, b: Collider, time: f32, arcA: f32, arcB: f32): void {
  const normal = found.normal
  const approachA = maxF32(0, dot(normal, a.body.travel)) + arcA
  const approachB = maxF32(0, -dot(normal, b.body.travel)) + arcB
  if (approachA * PEER_SPEED_RATIO >= approachB) clampAtImpact(a.body, b, time, false, 0)
  if (approachB * PEER_SPEED_RATIO >= approachA) clampAtImpact(b.body, a, time, false, 0)
}

/** @inline */
function setRealMotion(a: Body, b: Body): void {
  relativeMotion.travel = travelOf(b) - travelOf(a)
  relativeMotion.turnA = turnOf(a)
  relativeMotion.turnB = turnOf(b)
  relativeMotion.offset = offsetBetween(a, b)
}

/** Sensors on the path that a body really took get their event in the next step, if they have not had it. */
export function findCrossedSensors(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if ((pair.flags & (PairFlag.Sensor | PairFlag.Touching)) !== PairFlag.Sensor) continue
    setRealMotion(pair.bodyA, pair.bodyB)
    if (timeOfTouch(pair.colliderA, pair.colliderB) === NEVER) continue
    pair.flags |= PairFlag.Crossed
    activate(pair)
  }
}

/** `always` casts even a pair that moved as predicted. Says whether it hits. While a job is shared, that is all it does. */
function castPair(first: Collider, second: Collider, always: bool, round: i32): bool {
  const kinds = first.geometry.kind - second.geometry.kind
  const swapped = kinds ? kinds < 0 : first.id > second.id
  const a = swapped ? second : first
  const b = swapped ? first : second
  const safe = safeDepth(a, b)
  setRealMotion(a.body, b.body)
  const travelError = relativeMotion.travel - (b.body.predictedTravel - a.body.predictedTravel)
  const turnErrorA = relativeMotion.turnA - a.body.predictedTurn
  const turnErrorB = relativeMotion.turnB - b.body.predictedTurn
  const lengths = f32x4.sqrt(
    sumEach(
      travelError * travelError,
      turnErrorA * turnErrorA,
      turnErrorB * turnErrorB,
      relativeMotion.travel * relativeMotion.travel,
    ),
  )
  const missedDistance = getX(lengths)
  const distance = getW(lengths)
  const arcError = dot(lengths, vector(0, a.body.coreExtent, b.body.coreExtent))
  if (!always && missedDistance + arcError < safe) return false

  const dominant = dominantOf(a.body, b.body)
  const followsB = dominant ? dominant === PairFlag.DominantB : rankOf(a.body, true) <= rankOf(b.body, true)
  const follower = followsB ? a : b
  const carrier = followsB ? b : a
  const lower = rankOf(follower.body, true)
  const higher = maxF32(rankOf(carrier.body, round < Round.OwnRanks), dominant ? follower.body.mass : 0)
  if (lower >= KINEMATIC_RANK || higher < lower) return false
  if (higher < (round === Round.OnlyStatic ? STATIC_RANK : round >= Round.NotDynamic ? KINEMATIC_RANK : 0)) return false

  const arcA = minF32(
    arcOf(a.body, relativeMotion.turnA),
    length(relativeMotion.turnA) * (length(relativeMotion.offset) + b.body.maxExtent),
  )
  const arcB = arcOf(b.body, relativeMotion.turnB)
  if (distance + arcA + arcB < safe || isSensing(a, b)) return false
  const pair = pairBetween(a, b)
  if (!pair) {
    if (world.broadphase === BroadphaseKind.User || refusalOf(a, b) !== Refusal.None) return false
  } else if (pair.flags & PairFlag.Vetoed || (pair.firstManifold !== null && pair.stiffness > 0)) return false
  else if (arcA + arcB + arcError < safe && wasStoppedByContact(pair, safe)) return false
  const time = timeOfDepth(a, b, safe)
  if (time === NEVER || isSharing()) return time !== NEVER

  if (round === 0 && !dominant && higher <= lower * PEER_MASS_RATIO) clampPeers(a, b, time, arcA, arcB)
  else if (clampAtImpact(follower.body, carrier, time, true, round < Round.OwnRanks ? 0 : higher)) {
    if (round < Round.OwnRanks && carrier.body.motionType !== BodyType.Dynamic)
      slideOn(follower.body, followsB ? -found.normal : found.normal, safe)
  }
  return true
}

/** A cast is the same from either side, and a body that is marked as fast casts all its pairs. @inline */
function leavesCastTo(other: Body, body: Body): bool {
  return (other.flags & BodyFlag.Fast) !== 0 && other.awakeIndex > body.awakeIndex
}

/** Says whether it hits anything. */
function castBody(body: Body): bool {
  const round = casting.round
  const always = round > 0 || (body.flags & BodyFlag.Fast) !== 0
  let hasHit = false
  for (let collider = body.firstCollider; collider; collider = collider!.next) {
    if (collider.flags & ColliderFlag.InUnboundedList) continue
    collectBounded(collider.lower, collider.upper, neighbours)
    for (let i = 0; i < neighbours.length; i++) {
      const other = colliderWithId(neighbours.at<i32>(i))
      if (other.body === body || !boxesOverlap(collider.lower, collider.upper, other.lower, other.upper)) continue
      if (!leavesCastTo(other.body, body) && castPair(collider, other, always, round)) hasHit = true
    }
    for (let i = 0; i < unboundedColliders.length; i++) {
      const plane = unboundedColliders.at<Collider>(i)
      if (halfSpaceReaches(plane, collider.lower, collider.upper) && castPair(collider, plane, always, round))
        hasHit = true
    }
  }
  return hasHit
}

/** A hit may clamp either body. Most casts come to nothing, so threads only find those that do not, for the caller to repeat. */
function castAndClamp(body: Body): void {
  if (castBody(body) && isSharing()) inOrder<Body>(castAndClamp, body, 0)
}

function castRange(first: i32, end: i32): void {
  for (let i = first; i < end; i++) castAndClamp(itemAt<Body>(i))
}

function listAsFast(body: Body): void {
  fastBodies.push<Body>(body)
}

function findFastBodies(first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = itemAt<Body>(i)
    body.motionFraction = 1
    body.flags &= ~(<u16>BodyFlag.Clamped)
    if (
      body.flags & BodyFlag.Fast ||
      couldTunnel(body, body.travel - body.predictedTravel, body.turn - body.predictedTurn)
    ) {
      inOrder<Body>(listAsFast, body, body.awakeIndex)
      updateBodyBounds(body, body.travel, arcOf(body, body.turn))
    }
  }
}

/** Of the awake bodies, in any order. */
export function solveContinuous(bodies: List): void {
  fastBodies.length = 0
  runJobOn(findFastBodies, bodies, 2 * BODIES_PER_GRAIN)
  if (!fastBodies.length) return
  prepareClamps()
  // A round's results are applied together at its end, so they do not depend on the shape of the trees.
  let cast = fastBodies
  for (casting.round = 0; casting.round <= Round.OnlyStatic && cast.length; casting.round++) {
    refreshTrees()
    runJobOn(castRange, cast, CASTS_PER_GRAIN)
    for (let i = 0; i < cast.length; i++) cast.at<Body>(i).flags &= ~(<u16>BodyFlag.Fast)
    applyClamps(recastBodies)
    cast = recastBodies
  }
  for (let i = 0; world.hasSensed && i < fastBodies.length; i++) findCrossedSensors(fastBodies.at<Body>(i))
}
