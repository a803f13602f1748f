// The second half of the narrowphase, on one thread and in the order of the active pairs: it allocates and colours
// manifolds, wakes sleepers and writes the events.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { keepLoads, PREFETCH_RUN } from '../../base/prefetch'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { hasAwakeBody, nextPairOf, Pair } from '../../base/records/pair'
import { disturbs, isLink, isSleepingDynamic } from '../islands/search'
import { wake } from '../islands/waking'
import { notePlaced } from '../solver/overlaps'
import { awakeBodies } from '../tables'
import { activate, activePairAt, deactivate } from './active-pairs'
import { computeDeferred } from './compute'
import { hits, isAhead } from './hit-order'
import { commitManifolds } from './manifolds'
import { Outcome, outcomeAt, outcomes, setOutcome } from './outcomes'
import { Change, PairChanges } from './pair-changes'
import { destroyPair, prefetchForEnd, toggleOverlapping, toggleTouching } from './pairs'

/** Pairs with `Change.Status`. */
const changedPairs = sharedScratch<List>()

function applyChanges(pair: Pair, saved: PairChanges): void {
  if (saved.flags & Change.Manifolds) commitManifolds(pair, saved.removed)
  if (saved.flags & Change.Hit) hits.push<Pair>(pair)
  if (saved.flags & Change.Fast) saved.fastBody.flags |= <u16>BodyFlag.Fast
  if (saved.flags & Change.Placed) notePlaced(pair.bodyA.motionType === BodyType.Dynamic ? pair.bodyA : pair.bodyB)
  if (saved.flags & Change.Status) changedPairs.push<Pair>(pair)
}

/** A sleeper wakes for a neighbour that moves, or that has been edited. */
function wakeIfDisturbed(pair: Pair, body: Body, neighbour: Body): void {
  if (!isSleepingDynamic(body) || !isLink(pair)) return
  const isForced = ((body.flags | neighbour.flags) & BodyFlag.ForcedAsleep) !== 0
  if (disturbs(neighbour) || (pair.flags & PairFlag.Stale && !isForced)) wake(body)
}

/** Pairs that were idle while these bodies slept are idle no more. */
function deferPairsOfWoken(firstWoken: i32): void {
  for (let i = firstWoken; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
      if (pair.activeIndex < outcomes.length) setOutcome(pair.activeIndex, Outcome.Deferred)
    }
  }
}

/** Wakes a sleeper that the pair disturbs. */
export function wakePair(pair: Pair): void {
  const firstWoken = awakeBodies.length
  wakeIfDisturbed(pair, pair.bodyA, pair.bodyB)
  wakeIfDisturbed(pair, pair.bodyB, pair.bodyA)
  deferPairsOfWoken(firstWoken)
}

/** Of a pair whose outcome is `Changed` or `Deferred`. */
export function commitPair(index: i32): void {
  const pair = activePairAt(index).pair
  const wasDeferred = outcomeAt(index) === Outcome.Deferred
  const earlierHits = hits.length
  if (wasDeferred) computeDeferred(pair)
  if (outcomeAt(index) === Outcome.Changed) applyChanges(pair, activePairAt(index).changes)
  // A hit that lies ahead may never come, so it wakes nobody until the hits are in order.
  if (wasDeferred && !(hits.length > earlierHits && isAhead(pair))) wakePair(pair)
  activePairAt(index).busy = i32(pair.firstManifold !== null)
}

function prefetchEndingPairs(first: i32, end: i32): void {
  let loaded: usize = 0
  for (let i = first; i < end; i++) {
    if (changedPairs.at<Pair>(i).flags & PairFlag.Disjoint) loaded ^= prefetchForEnd(changedPairs.at<Pair>(i))
  }
  keepLoads(loaded)
}

/** Begins come before ends, so two bodies that touch through one shape and then another never seem to part. */
export function reportChanges(): void {
  for (let i = 0; i < changedPairs.length; i++) {
    const pair = changedPairs.at<Pair>(i)
    if ((pair.flags & (PairFlag.WillTouch | PairFlag.Touching)) === PairFlag.WillTouch) toggleTouching(pair)
  }
  for (let i = 0; i < changedPairs.length; i++) {
    if (!(i & (PREFETCH_RUN - 1))) prefetchEndingPairs(i, min(i + PREFETCH_RUN, changedPairs.length))
    const pair = changedPairs.at<Pair>(i)
    const flags = pair.flags
    pair.flags &= ~(PairFlag.WillTouch | PairFlag.Stale | PairFlag.Crossed)
    if ((flags & (PairFlag.WillTouch | PairFlag.Touching)) === PairFlag.Touching) toggleTouching(pair)
    // A pair that was crossed has no manifold to keep it busy, and must be seen once more to end.
    if (flags & PairFlag.Crossed) activate(pair)
    if (flags & PairFlag.Disjoint) destroyPair(pair)
    else if (!hasAwakeBody(pair)) {
      if ((pair.flags & (PairFlag.Overlapping | PairFlag.Touching)) === PairFlag.Overlapping) toggleOverlapping(pair)
      deactivate(pair)
    }
  }
  changedPairs.length = 0
}
