// Brings every active pair up to date: its manifolds, whether it touches, and whether it goes on at all. The pairs are
// computed in blocks whose size and order do not matter, and then committed in order.
import { clearArenas } from '../../base/arena'
import { Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { releaseForcedSleepers, wakeForcedSleepersByJoints } from '../islands/waking'
import { hasHelp, runJobOn } from '../jobs/jobs'
import { activePairsByPlace } from '../jobs/locality'
import { reportOverlaps, reportsOverlaps } from '../originals/overlap-events'
import { activePairs } from './active-pairs'
import { commitPair, reportChanges, wakePair } from './commit'
import { computePairs } from './compute'
import { dropUnreachedHits, hits } from './hit-order'
import { extendOutcomes, outcomes, OUTCOMES_PER_VECTOR, waitingAmong } from './outcomes'
import { hideSeams } from './seams'

const PAIRS_PER_GRAIN = 64

/** Computes the pairs that have no outcome yet. */
function computeRest(): void {
  const start = outcomes.length
  extendOutcomes()
  if (hasHelp()) runJobOn(computePairs, activePairsByPlace(start), PAIRS_PER_GRAIN, start)
  else computePairs(start, outcomes.length)
}

/** Commits the pairs from `next` on. Waking a body adds its pairs to the end of the list, so they have their turn too. */
function commitFrom(next: i32): i32 {
  while (next < activePairs.length) {
    if (next === outcomes.length) computeRest()
    const count = min(OUTCOMES_PER_VECTOR, outcomes.length - next)
    const waiting = waitingAmong(next, count)
    next += waiting ? ctz(waiting) + 1 : count
    if (waiting) commitPair(next - 1)
  }
  return next
}

export function updateContacts(): void {
  wakeForcedSleepersByJoints()
  clearArenas()
  outcomes.length = 0
  let next = 0
  do {
    next = commitFrom(next)
    hideSeams()
    dropUnreachedHits()
    for (let i = 0; i < hits.length; i++) wakePair(hits.at<Pair>(i))
    hits.length = 0
  } while (next < activePairs.length)
  reportChanges()
  if (reportsOverlaps()) reportOverlaps()
  releaseForcedSleepers()
  world.contactsOutdated = 0
}
