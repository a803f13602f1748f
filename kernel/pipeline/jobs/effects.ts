// What a block does to anything but its own items, such as writing an event or adding to a list. On one thread that happens
// at once. With help it waits until the job is over, and then happens in the order that one thread would have had. So nothing
// that a job reads may depend on its effects.
import { crewState, sharedScratch, threadScratch } from '../../base/context'
import { isSharing } from '../../base/crew'
import { List } from '../../base/list'
import { keepLoads, PREFETCH_RUN, prefetchLines } from '../../base/prefetch'
import { keyAt, sortKeys } from '../../base/sort'

export const MAX_BLOCKS = 256

type Effect = (item: usize) => void

@unmanaged
class Waiting {
  effect!: usize
  item!: usize
  rank!: i32
}

const waiting = threadScratch<List>()

/** The rank and then the address of each, which keeps the order of those of one rank from one block. */
const keys = sharedScratch<List>()

/** Where a block's effects are. */
@unmanaged
class Span {
  /** Null if it has none. */
  list!: List | null
  first!: i32
  end!: i32
}

const SPANS = crewState<usize>(MAX_BLOCKS * offsetof<Span>())

/** @inline */
function spanOf(block: i32): Span {
  return changetype<Span>(SPANS + <usize>block * offsetof<Span>())
}

function defer(effect: usize, item: usize, rank: i32): void {
  const entry = changetype<Waiting>(waiting.append(offsetof<Waiting>()))
  entry.effect = effect
  entry.item = item
  entry.rank = rank
}

/** `rank` is the place of the job's item in the list that one thread goes through, or zero if the order does not matter. @inline */
export function inOrder<T>(effect: (item: T) => void, item: T, rank: i32): void {
  if (isSharing()) defer(changetype<usize>(effect), changetype<usize>(item), rank)
  else effect(item)
}

/** What to give `endEffects` after the block. @inline */
export function beginEffects(): i32 {
  return waiting.length
}

/** Says whether the block has any. @inline */
export function endEffects(block: i32, first: i32): bool {
  if (waiting.length === first) return false
  spanOf(block).list = waiting
  spanOf(block).first = first
  spanOf(block).end = waiting.length
  return true
}

/** They are mostly in other threads' caches. */
function prefetchItems(first: i32, end: i32): void {
  let loaded: usize = 0
  for (let i = first; i < end; i++) loaded ^= prefetchLines(changetype<Waiting>(<usize>keyAt(keys, i)).item, 128)
  keepLoads(loaded)
}

export function applyEffects(blocks: i32): void {
  let ranks = 0
  keys.length = 0
  for (let block = 0; block < blocks; block++) {
    const span = spanOf(block)
    const list = span.list
    if (!list) continue
    span.list = null
    list.length = 0
    for (let i = span.first; i < span.end; i++) {
      const entry = changetype<Waiting>(list.data + <usize>i * offsetof<Waiting>())
      store<u64>(keys.append(8), ((<u64>entry.rank) << 32) | (<u64>changetype<usize>(entry)))
      ranks |= entry.rank
    }
  }
  if (ranks) sortKeys(keys)
  for (let i = 0; i < keys.length; i++) {
    if (!(i & (PREFETCH_RUN - 1))) prefetchItems(i, min(i + PREFETCH_RUN, keys.length))
    const entry = changetype<Waiting>(<usize>keyAt(keys, i))
    changetype<Effect>(entry.effect)(entry.item)
  }
}

/** Of a job that has failed. */
export function forgetEffects(): void {
  memory.fill(SPANS, 0, MAX_BLOCKS * offsetof<Span>())
}
