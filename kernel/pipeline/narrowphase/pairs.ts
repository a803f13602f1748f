// The making and ending of pairs, and the events that tell of their touching.
import { allocate, release } from '../../base/memory'
import { Body, BodyFlag } from '../../base/records/body'
import { ColliderOption, EventKind, Original, PairFlag } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { hasAwakeBody, nextPairOf, Pair, partnerIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { addEvent } from '../events'
import { activate, deactivate } from './active-pairs'
import { destroyManifolds } from './manifolds'
import { keyFor, pairSet } from './pair-set'

/** A pair's serial runs from 1 to this, and then starts again. */
export const SERIALS: i32 = 1 << 30

/** @inline */
function setPrevious(pair: Pair | null, body: Body, previous: Pair | null): void {
  if (!pair) return
  if (pair.bodyA === body) pair.previousA = previous
  else pair.previousB = previous
}

/** Returns the pair that was first. @inline */
function link(pair: Pair, body: Body): Pair | null {
  const next = body.firstPair
  setPrevious(next, body, pair)
  body.firstPair = pair
  body.pairCount++
  return next
}

function unlink(body: Body, previous: Pair | null, next: Pair | null): void {
  setPrevious(next, body, previous)
  if (!previous) body.firstPair = next
  else if (previous.bodyA === body) previous.nextA = next
  else previous.nextB = next
  body.pairCount--
}

/** @inline */
export function isSensing(a: Collider, b: Collider): bool {
  const shared = ~(rotl(a.solverRefusals, 16) | b.solverRefusals)
  return ((a.options | b.options) & ColliderOption.Sensor) !== 0 || !(shared & 0xffff && shared >>> 16)
}

/** Fills in a pair's colliders, in the order that the geometry routines want. @inline */
export function assignColliders(pair: Pair, first: Collider, second: Collider): void {
  const swapped = first.geometry.kind < second.geometry.kind
  pair.colliderA = swapped ? second : first
  pair.colliderB = swapped ? first : second
  pair.bodyA = pair.colliderA.body
  pair.bodyB = pair.colliderB.body
  pair.flags = isSensing(first, second) ? PairFlag.Sensor : 0
  if (pair.flags) world.hasSensed = true
}

export function createPair(first: Collider, second: Collider): void {
  const pair = changetype<Pair>(allocate(offsetof<Pair>()))
  assignColliders(pair, first, second)
  pairSet.add(keyFor(first.id, second.id), pair)
  if ((first.flags | second.flags) & ColliderFlag.InUnboundedList) pair.flags |= PairFlag.Unbounded
  if (!hasAwakeBody(pair)) pair.flags |= PairFlag.Stale
  pair.serial = world.lastSerial = (world.lastSerial & (SERIALS - 1)) + 1
  pair.proposed = world.stepCount
  pair.activeIndex = -1
  activate(pair)
  pair.nextA = link(pair, pair.bodyA)
  pair.nextB = link(pair, pair.bodyB)
}

/** @inline */
function prefetchLinksOf(pair: Pair | null): usize {
  return load<usize>(changetype<usize>(pair) + offsetof<Pair>('nextA'))
}

/** What `createPair` writes to. @inline */
export function prefetchForNewPair(a: Collider, b: Collider): usize {
  return pairSet.prefetch(keyFor(a.id, b.id)) ^ prefetchLinksOf(a.body.firstPair) ^ prefetchLinksOf(b.body.firstPair)
}

/** What `destroyPair` writes to. @inline */
export function prefetchForEnd(pair: Pair): usize {
  const ofA = prefetchLinksOf(pair.previousA) ^ prefetchLinksOf(pair.nextA) ^ (<usize>pair.bodyA.pairCount)
  const ofB = prefetchLinksOf(pair.previousB) ^ prefetchLinksOf(pair.nextB) ^ (<usize>pair.bodyB.pairCount)
  return pairSet.prefetch(keyFor(pair.colliderA.id, pair.colliderB.id)) ^ ofA ^ ofB
}

/** Whether two bodies have the flag in a pair other than this one. */
function touchElsewhere(pair: Pair, flag: PairFlag): bool {
  if (!((pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Compound)) return false
  const body = pair.bodyA.pairCount < pair.bodyB.pairCount ? pair.bodyA : pair.bodyB
  const partner = partnerIn(pair, body)
  for (let other = body.firstPair; other; other = nextPairOf(other!, body)) {
    if (other !== pair && other.flags & flag && partnerIn(other, body) === partner) return true
  }
  return false
}

/** Writes the event for a flag that is about to flip. */
function reportToggle(pair: Pair, flag: PairFlag): void {
  const begins = !(pair.flags & flag)
  const event = addEvent(begins ? EventKind.Begin : EventKind.End, pair.colliderA.id)
  event.second = pair.colliderB.id
  event.pair = begins ? pair : null
  event.serial = pair.serial
  event.wholeBodies = i32(!touchElsewhere(pair, flag))
  event.sensor = pair.flags & PairFlag.Sensor
}

export function toggleOverlapping(pair: Pair): void {
  reportToggle(pair, PairFlag.Overlapping)
  pair.flags ^= PairFlag.Overlapping
}

/** Flips `Touching`, and writes the event. Nothing else changes that flag, so each begin has one end. */
export function toggleTouching(pair: Pair): void {
  const isWanted = world.reportsContacts || (pair.colliderA.options | pair.colliderB.options) & ColliderOption.Reported
  if (isWanted && world.original !== Original.Matter) reportToggle(pair, PairFlag.Touching)
  pair.flags ^= PairFlag.Touching
  if (!(pair.flags & PairFlag.Touching)) liftOverrides(pair)
}

function endTouch(pair: Pair): void {
  if (pair.flags & PairFlag.Overlapping) toggleOverlapping(pair)
  if (pair.flags & PairFlag.Touching) toggleTouching(pair)
}

export function endNextTouch(body: Body, previous: Pair | null): Pair | null {
  const pair = previous ? nextPairOf(previous, body) : body.firstPair
  if (pair) endTouch(pair)
  return pair
}

/** Ends a veto, and any friction or bounce that the API chose. @inline */
export function liftOverrides(pair: Pair): void {
  if (pair.flags & PairFlag.Overridden) pair.materialRevision = 0
  pair.flags &= ~(PairFlag.Vetoed | PairFlag.Overridden)
}

export function destroyPair(pair: Pair): void {
  endTouch(pair)
  destroyManifolds(pair)
  deactivate(pair)
  unlink(pair.bodyA, pair.previousA, pair.nextA)
  unlink(pair.bodyB, pair.previousB, pair.nextB)
  pairSet.remove(keyFor(pair.colliderA.id, pair.colliderB.id))
  pair.serial = 0
  release(changetype<usize>(pair), offsetof<Pair>())
}
