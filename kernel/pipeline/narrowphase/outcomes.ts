// What computing each active pair came to. A byte for each, so that the commit can skim sixteen at a time.
// @inline-all
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { activePairs } from './active-pairs'

export const enum Outcome {
  /** It has nothing to commit. */
  Done,
  /** Its entry has `changes`. */
  Changed,
  /** It has a body that was asleep when the pass began, and is left for the commit to compute. */
  Deferred,
}

export const OUTCOMES_PER_VECTOR = 16

/** By the pairs' places in `activePairs`. Its length is the number that have been handed out for computing. */
export const outcomes = sharedScratch<List>()

/** Adds the active pairs that have no outcome yet, as done. */
export function extendOutcomes(): void {
  const used = <usize>outcomes.length
  const bytes = <usize>activePairs.length + 2 * OUTCOMES_PER_VECTOR
  if (bytes > outcomes.capacity) outcomes.grow(bytes, used)
  clearRecord(outcomes.data + used, <usize>activePairs.length - used + OUTCOMES_PER_VECTOR)
  outcomes.length = activePairs.length
}

export function outcomeAt(index: i32): Outcome {
  return <i32>load<u8>(outcomes.data + <usize>index)
}

export function setOutcome(index: i32, outcome: Outcome): void {
  assert(<u32>index < <u32>outcomes.length)
  store<u8>(outcomes.data + <usize>index, outcome)
}

/** One bit for each of `count` pairs from `first` on, up to sixteen, that is not done. */
export function waitingAmong(first: i32, count: i32): i32 {
  const sixteen = v128.load(outcomes.data + <usize>first)
  return i8x16.bitmask(i8x16.ne(sixteen, i8x16.splat(<i8>Outcome.Done))) & ((1 << count) - 1)
}
