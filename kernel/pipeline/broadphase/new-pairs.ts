// Broadphases propose pairs here. Whatever order they come in, the same pairs are made in the same order.
import { threadScratch, worldState } from '../../base/context'
import { isSharing, ownedBy, workerContextCount } from '../../base/crew'
import { List } from '../../base/list'
import { keepLoads, PREFETCH_RUN } from '../../base/prefetch'
import { Refusal } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { keyAt, sortKeys } from '../../base/sort'
import { hasHelp } from '../jobs/jobs'
import { refusalOf } from '../narrowphase/filters'
import { keyFor, pairSet } from '../narrowphase/pair-set'
import { createPair, prefetchForNewPair } from '../narrowphase/pairs'
import { colliders, colliderWithId } from '../tables'

/** Thousands of bodies in one place would make millions of pairs. Beyond this many, the rest wait their turn. */
const PAIRS_PER_COLLIDER = 32
const SPARE_PAIRS = 32768

/** The list holds keys of new pairs. */
@unmanaged
class NewPairs extends List {
  /** How many are between two bodies of one type: both dynamic, or both kinematic. */
  sameTypeCount!: i32
  /** Such a pair is kept only if the hash of its key has none of these bits. */
  sampleMask!: u64
}

const newPairs = worldState<NewPairs>()

/** The keys that a thread has found while a job is shared. */
const held = threadScratch<List>()

/** @inline */
function firstOf(key: u64): Collider {
  return colliderWithId(<i32>(key >> 32))
}

/** @inline */
function secondOf(key: u64): Collider {
  return colliderWithId(<i32>key)
}

function isInSample(key: u64): bool {
  const mixed = (key + <u64>world.stepCount) * 0x9e3779b97f4a7c15
  return !((((mixed ^ (mixed >> 32)) * 0x9e3779b97f4a7c15) >> 32) & newPairs.sampleMask)
}

/** @inline */
function areOfOneType(a: Collider, b: Collider): bool {
  return a.body.motionType === b.body.motionType
}

/** Drops half of the pairs of one type. Pairs with the ground are never dropped. */
function halveSample(): void {
  newPairs.sampleMask = (newPairs.sampleMask << 1) | 1
  let kept = 0
  for (let i = 0; i < newPairs.length; i++) {
    const key = keyAt(newPairs, i)
    if (isInSample(key) || !areOfOneType(firstOf(key), secondOf(key)))
      store<u64>(newPairs.data + <usize>(8 * kept++), key)
    else newPairs.sameTypeCount--
  }
  newPairs.length = kept
}

function addNew(key: u64, isSameType: bool): void {
  store<u64>(newPairs.append(8), key)
  newPairs.sameTypeCount += i32(isSameType)
  while (
    newPairs.sameTypeCount > max(0, PAIRS_PER_COLLIDER * colliders.living + SPARE_PAIRS - pairSet.count) &&
    <u32>newPairs.sampleMask !== u32.MAX_VALUE
  )
    halveSample()
}

/** Proposes two colliders whose enlarged bounds overlap and that have no pair yet. */
export function proposeNew(a: Collider, b: Collider): void {
  const key = keyFor(a.id, b.id)
  const isSameType = areOfOneType(a, b)
  if ((isSameType && !isInSample(key)) || refusalOf(a, b) !== Refusal.None) return
  if (isSharing()) store<u64>(held.append(8), key)
  else addNew(key, isSameType)
}

/** Only the caller takes a sample of a crowd, so a thread that has met one leaves the rest to it. @inline */
export function isHoldingTooMany(): bool {
  return isSharing() && held.length > PAIRS_PER_COLLIDER * colliders.living
}

function collectFrom(keys: List): void {
  for (let i = 0; i < keys.length; i++) {
    const key = keyAt(keys, i)
    const isSameType = areOfOneType(firstOf(key), secondOf(key))
    if (!isSameType || isInSample(key)) addNew(key, isSameType)
  }
  keys.length = 0
}

/** After a job that proposed pairs. */
export function collectProposals(): void {
  if (!hasHelp()) return
  collectFrom(held)
  for (let worker = 0; worker < workerContextCount(); worker++) collectFrom(ownedBy<List>(worker, held))
}

/**
 * Proposes a collider that has moved and one whose enlarged bounds overlap its own. Where both have moved, only the
 * proposal from the lesser id counts.
 */
export function propose(mover: Collider, otherId: i32): void {
  const other = colliderWithId(otherId)
  if (otherId === mover.id || (otherId < mover.id && other.flags & ColliderFlag.Moved)) return
  const key = keyFor(mover.id, otherId)
  // In a crowd most proposals are outside the sample, which is much quicker to test than the set of pairs.
  if (newPairs.sampleMask && !isInSample(key) && areOfOneType(mover, other)) return
  if (!pairSet.has(key)) proposeNew(mover, other)
}

/** The same for a list of ids. Most have a pair already, and this finds that out without a call. */
export function proposeAll(mover: Collider, others: List): void {
  const id = mover.id
  const isSampling = newPairs.sampleMask !== 0
  for (let i = 0; i < others.length; i++) {
    const other = others.at<i32>(i)
    if (other !== id && (isSampling || !pairSet.has(keyFor(id, other)))) propose(mover, other)
  }
}

function prefetchNewPairs(first: i32, end: i32): void {
  let loaded: usize = 0
  for (let i = first; i < end; i++)
    loaded ^= prefetchForNewPair(firstOf(keyAt(newPairs, i)), secondOf(keyAt(newPairs, i)))
  keepLoads(loaded)
}

/** Makes the proposed pairs, and says whether that was all of them. */
export function createProposedPairs(): bool {
  sortKeys(newPairs)
  for (let i = 0; i < newPairs.length; i++) {
    if (!(i & (PREFETCH_RUN - 1))) prefetchNewPairs(i, min(i + PREFETCH_RUN, newPairs.length))
    const key = keyAt(newPairs, i)
    if (i === 0 || key !== keyAt(newPairs, i - 1)) createPair(firstOf(key), secondOf(key))
  }
  const complete = !newPairs.sampleMask
  world.droppedPairs += i32(!complete)
  newPairs.length = newPairs.sameTypeCount = 0
  newPairs.sampleMask = 0
  return complete
}
