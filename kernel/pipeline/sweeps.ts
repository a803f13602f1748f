// The second line of defence against tunnelling. Contacts were made for the motion that was expected. A body that the
// solver sent elsewhere is swept along its real path, and whatever would sink too deep is held back where it touches.
import { leastGapIn } from './contacts/patches'
import { Pair } from '../base/records/pair'
import { sumEach } from '../base/wide'
import { List, LIST_BYTES } from '../base/list'
import { offsetBetween } from '../base/precise'
import { Body, BodyFlag } from '../base/records/body'
import { BodyType, BroadphaseKind, GeometryFlag, PairFlag, Refusal } from '../base/records/codes'
import { Collider, ColliderFlag } from '../base/records/collider'
import { world } from '../base/records/world'
import { boxesOverlap, dot, getW, greater, length, lesser, scale, vector, withW, zero } from '../base/simd'
import { SAFE_TRAVEL_SHARE } from '../base/tolerances'
import { collectBounded, coverMotion, swingOf, unboundedColliders } from './broadphase/proxies'
import { refusalOf } from './contacts/filters'
import { NEVER, safeTravel, timeOfImpact } from './contacts/impact'
import { keyFor, pairSet } from './contacts/pair-set'
import { isSensing, nextPairOf } from './contacts/pairs'
import { halfSpaceReaches, paths, placement } from './placement'
import { awakeBodies, colliderWithId } from './tables'
import { found } from '../base/manifold'
import { rotate } from 'dimension'

/** Holding one body back may put it in the way of the next. This many such knock-on rounds are followed. */
const ROUNDS = 6

const suspects = changetype<List>(memory.data(LIST_BYTES, 4))
const heldBack = changetype<List>(memory.data(LIST_BYTES, 4))
const neighbours = changetype<List>(memory.data(LIST_BYTES, 4))

/** The share of its motion that each body keeps in this round, by its place in the awake set. */
const shares = changetype<List>(memory.data(LIST_BYTES, 4))

/** @inline */
function travelOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.travel
}

/** @inline */
function turnOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.turn
}

/** Whether this change of course is enough to cross something. @inline */
function strays(body: Body, travel: v128, turn: v128): bool {
  const safe = greater(0.2 * world.slop, SAFE_TRAVEL_SHARE * body.innerRadius)
  const distance = length(travel)
  return distance + length(turn) * body.lever > safe && distance + swingOf(body, turn) > safe
}

function holdBack(body: Body, time: f32): void {
  if (body.kind !== BodyType.Dynamic || body.awakeIndex < 0) return
  if (shares.at<f32>(body.awakeIndex) === 1 && time < 1) heldBack.push<Body>(body)
  shares.set<f32>(body.awakeIndex, lesser(shares.at<f32>(body.awakeIndex), time))
}

/** Whether the solver kept the shapes apart itself. Its gaps are exact but for turning. */
function wasHeld(pair: Pair, safe: f32): bool {
  const patch = pair.firstPatch
  if (!patch || patch.hidden || pair.colliderA.geometry.flags & GeometryFlag.Parts) return false
  return pair.bodyA.progress === 1 && pair.bodyB.progress === 1 && leastGapIn(patch) > -safe
}

/** `surely` sweeps even a pair that moved as expected. */
function sweepPair(first: Collider, second: Collider, surely: bool): void {
  const kinds = first.geometry.kind - second.geometry.kind
  const swapped = kinds ? kinds < 0 : first.id > second.id
  const a = swapped ? second : first
  const b = swapped ? first : second
  const safe = safeTravel(a, b)
  paths.travel = travelOf(b.body) - travelOf(a.body)
  paths.turnA = turnOf(a.body)
  paths.turnB = turnOf(b.body)
  paths.offset = offsetBetween(a.body, b.body)
  const detour = paths.travel - (b.body.expectedTravel - a.body.expectedTravel)
  const twistA = paths.turnA - a.body.expectedTurn
  const twistB = paths.turnB - b.body.expectedTurn
  const surprise = f32x4.sqrt(sumEach(detour * detour, twistA * twistA, twistB * twistB, paths.travel * paths.travel))
  if (!surely && dot(surprise, vector(1, a.body.lever, b.body.lever)) < safe) return
  const swingA = lesser(swingOf(a.body, paths.turnA), length(paths.turnA) * (length(paths.offset) + b.body.reach))
  const swingB = swingOf(b.body, paths.turnB)
  if (getW(surprise) + swingA + swingB < safe || isSensing(a, b)) return
  const pair = pairSet.find(keyFor(a.id, b.id))
  if (!pair) {
    if (world.broadphase === BroadphaseKind.User || refusalOf(a, b) !== Refusal.None) return
  } else if (pair.flags & PairFlag.Vetoed || (pair.firstPatch !== null && pair.stiffness > 0)) return
  else if (swingA + swingB < safe && wasHeld(pair, safe)) return
  const time = timeOfImpact(a, b, -safe, true)
  if (time === NEVER) return

  // Only a body that is running into the other is held back, so a bullet does not stall the lorry that it hits.
  const normal = rotate(placement.frame, found.normal)
  const approachA = greater(0, dot(normal, travelOf(a.body))) + swingA
  const approachB = greater(0, -dot(normal, travelOf(b.body))) + swingB
  const unsure = (a.geometry.flags & GeometryFlag.Parts) !== 0
  if (unsure || approachA * 3 >= approachB) holdBack(a.body, time)
  if (unsure || approachB * 3 >= approachA) holdBack(b.body, time)
}

function sweepBody(body: Body): void {
  const surely = (body.flags & BodyFlag.Suspect) !== 0
  body.flags &= ~(<u16>BodyFlag.Suspect)
  for (let collider = body.firstCollider; collider; collider = collider!.next) {
    if (collider.flags & ColliderFlag.InUnboundedList) continue
    collectBounded(collider.lower, collider.upper, neighbours)
    for (let i = 0; i < neighbours.length; i++) {
      const other = colliderWithId(neighbours.at<i32>(i))
      if (other.body !== body && boxesOverlap(collider.lower, collider.upper, other.lower, other.upper))
        sweepPair(collider, other, surely)
    }
    for (let i = 0; i < unboundedColliders.length; i++) {
      const plane = unboundedColliders.at<Collider>(i)
      if (halfSpaceReaches(plane, collider.lower, collider.upper)) sweepPair(collider, plane, surely)
    }
  }
}

/** Shortens the paths that were found to hit. Bodies that lose much of theirs are the next round's suspects. */
function shortenPaths(): void {
  suspects.length = 0
  while (heldBack.length) {
    const body = heldBack.pop<Body>()
    const share = shares.at<f32>(body.awakeIndex)
    shares.set<f32>(body.awakeIndex, 1)
    if (strays(body, scale(body.travel, 1 - share), scale(body.turn, 1 - share))) suspects.push<Body>(body)
    body.travel = scale(body.travel, share)
    body.turn = scale(body.turn, share)
    body.progress *= share
    // The gaps that the solver left are those of the whole path.
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) pair.knownOffset = withW(pair.knownOffset, 0)
  }
}

export function sweepStrays(): void {
  suspects.length = 0
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    body.progress = 1
    if (
      body.flags & BodyFlag.Suspect ||
      strays(body, body.travel - body.expectedTravel, body.turn - body.expectedTurn)
    ) {
      suspects.push<Body>(body)
      coverMotion(body, body.travel, swingOf(body, body.turn))
    }
  }
  if (!suspects.length) return
  while (shares.length < awakeBodies.length) shares.push<f32>(1)
  // A round's results are applied together at its end, so they do not depend on the shape of the trees.
  for (let round = 0; round < ROUNDS && suspects.length; round++) {
    for (let i = 0; i < suspects.length; i++) sweepBody(suspects.at<Body>(i))
    shortenPaths()
  }
}
