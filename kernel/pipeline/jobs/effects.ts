// What a block does to anything but its own items, such as writing an event or adding to a list. On one thread that happens
// at once. With help it waits until the job is over, and then happens in the order of the items. So nothing that a job
// reads may depend on its effects.
import { crewState, threadScratch } from '../../base/context'
import { isSharing } from '../../base/crew'
import { List } from '../../base/list'

export const MAX_BLOCKS = 256

type Effect = (item: usize) => void

/** An effect and its item, two words each time. */
const waiting = threadScratch<List>()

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

function defer(effect: usize, item: usize): void {
  waiting.push<usize>(effect)
  waiting.push<usize>(item)
}

/** @inline */
export function inOrder<T>(effect: (item: T) => void, item: T): void {
  if (isSharing()) defer(changetype<usize>(effect), changetype<usize>(item))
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

export function applyEffects(blocks: i32): void {
  for (let block = 0; block < blocks; block++) {
    const span = spanOf(block)
    const list = span.list
    if (!list) continue
    span.list = null
    list.length = 0
    for (let at = list.data + 4 * <usize>span.first, end = list.data + 4 * <usize>span.end; at < end; at += 8)
      changetype<Effect>(load<usize>(at))(load<usize>(at, 4))
  }
}

/** Of a job that has failed. */
export function forgetEffects(): void {
  memory.fill(SPANS, 0, MAX_BLOCKS * offsetof<Span>())
}
