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
import { rotate, rotationBy } from 'dimension'

/** Holding one body back may put it in the way of the next. This many such knock-on rounds are followed. */
const ROUNDS = 6

const suspects = changetype<List>(memory.data(LIST_BYTES, 4))
const heldBack = changetype<List>(memory.data(LIST_BYTES, 4))
const neighbours = changetype<List>(memory.data(LIST_BYTES, 4))

/** A body this many times as heavy as another carries it along, so a bullet does not stall the lorry that it hits. */
const CARRIER_MASS_RATIO: f32 = 8

/** A body's first hit in this round. */
@unmanaged
class Hold {
  /** How far it is carried after that. */
  carry!: v128
  /** From 0 to 1, which is no hit. */
  time!: f32
  /** Of the collider that it hits, which settles a tie. */
  id!: i32
  /** It cannot give way to a carrier. */
  backed!: bool
}

const HOLD: usize = 32

/** By the bodies' places in the awake set. */
const holds = changetype<List>(memory.data(LIST_BYTES, 4))

/** @inline */
function holdOf(body: Body): Hold {
  return changetype<Hold>(holds.data + <usize>body.awakeIndex * HOLD)
}

/** @inline */
function travelOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.travel
}

/** @inline */
function turnOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.turn
}

/** Whether this change of course is enough to cross something. */
function strays(body: Body, travel: v128, turn: v128): bool {
  const safe = greater(0.2 * world.slop, SAFE_TRAVEL_SHARE * body.innerRadius)
  const distance = length(travel)
  return distance + length(turn) * body.lever > safe && distance + swingOf(body, turn) > safe
}

/** Stops a body where it hits a collider. If that `carries` it, it moves with the collider from then on. */
function holdBack(body: Body, obstacle: Collider, time: f32, carries: bool): void {
  if (body.kind !== BodyType.Dynamic || body.awakeIndex < 0) return
  const hold = holdOf(body)
  if (time >= 1 || time > hold.time || (time === hold.time && obstacle.id >= hold.id)) return
  if (hold.time === 1) heldBack.push<Body>(body)
  const carrier = obstacle.body
  hold.time = time
  hold.id = obstacle.id
  hold.backed = !carries
  hold.carry = zero()
  if (!carries) return
  const arm = offsetBetween(carrier, body) + scale(body.travel - travelOf(carrier), time)
  const swung = carrier.lever > 0 ? rotate(rotationBy(scale(turnOf(carrier), 1 - time)), arm) - arm : zero()
  hold.carry = scale(travelOf(carrier), 1 - time) + swung
}

/** Whether one body is to go on its way and take the other along. */
function carries(carrier: Body, load: Body): bool {
  if (carrier.awakeIndex < 0 || load.flags & BodyFlag.Backed || load.kind !== BodyType.Dynamic || load.awakeIndex < 0)
    return false
  return carrier.kind === BodyType.Kinematic || carrier.mass > load.mass * CARRIER_MASS_RATIO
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

  if (carries(a.body, b.body)) return holdBack(b.body, a, time, true)
  if (carries(b.body, a.body)) return holdBack(a.body, b, time, true)

  // Only a body that is running into the other is held back.
  const normal = rotate(placement.frame, found.normal)
  const approachA = greater(0, dot(normal, travelOf(a.body))) + swingA
  const approachB = greater(0, -dot(normal, travelOf(b.body))) + swingB
  const unsure = (a.geometry.flags & GeometryFlag.Parts) !== 0
  if (unsure || approachA * 3 >= approachB) holdBack(a.body, b, time, false)
  if (unsure || approachB * 3 >= approachA) holdBack(b.body, a, time, false)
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
    const hold = holdOf(body)
    const travel = scale(body.travel, hold.time) + hold.carry
    const turn = scale(body.turn, hold.time)
    if (strays(body, travel - body.travel, turn - body.turn)) suspects.push<Body>(body)
    body.travel = travel
    body.turn = turn
    body.progress *= hold.time
    hold.time = 1
    if (hold.backed) body.flags |= <u16>BodyFlag.Backed
    else coverMotion(body, travel, swingOf(body, turn))
    // The gaps that the solver left are those of the whole path.
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) pair.knownOffset = withW(pair.knownOffset, 0)
  }
}

export function sweepStrays(): void {
  suspects.length = 0
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    body.progress = 1
    body.flags &= ~(<u16>BodyFlag.Backed)
    if (
      body.flags & BodyFlag.Suspect ||
      strays(body, body.travel - body.expectedTravel, body.turn - body.expectedTurn)
    ) {
      suspects.push<Body>(body)
      coverMotion(body, body.travel, swingOf(body, body.turn))
    }
  }
  if (!suspects.length) return
  while (holds.length < awakeBodies.length) changetype<Hold>(holds.append(HOLD)).time = 1
  // A round's results are applied together at its end, so they do not depend on the shape of the trees.
  for (let round = 0; round < ROUNDS && suspects.length; round++) {
    for (let i = 0; i < suspects.length; i++) sweepBody(suspects.at<Body>(i))
    shortenPaths()
  }
}
