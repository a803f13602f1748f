// A job is some work on a range of items that do not depend on each other. With workers, it is cut into blocks, and no
// result shows how it was cut or who ran what. One thread runs it as one block.
//
// A block may write to its own items, use its thread's context and allocate. Whatever else it has to do goes through
// `inOrder`: see `effects.ts`.
import { CONTEXT_END, CONTEXT_PLAIN, HAS_THREADS, sharedScratch } from '../../base/context'
import { caller, crew } from '../../base/crew'
import { List } from '../../base/list'
import { world } from '../../base/records/world'
import { applyEffects, MAX_BLOCKS } from './effects'
import { runBlock, runOnCrew, stopSharing, Work } from './seats'

/** Enough for a fast thread to make up for a slow one, and few enough that claiming them costs little. */
const BLOCKS_PER_THREAD = 8

/** A block that another thread takes over drags its memory along, which only one of so many grains is worth. */
const GRAINS_PER_SPARE_BLOCK = 6

/** The grain of a job that does a little for each body. */
export const BODIES_PER_GRAIN = 48

const MAX_TEST_BLOCK = 7

/** A test can set `World.scheduleSeed` in a checked build. Blocks are then tiny, whatever they cost. @inline */
function isTesting(): bool {
  return !ASC_NO_ASSERT && world.scheduleSeed > 0
}

/** Whether jobs are cut into blocks at all. @inline */
export function hasHelp(): bool {
  return (HAS_THREADS && crew.workers > 0) || isTesting()
}

/**
 * The items may be sorted by place, so even a lone block's effects wait. In a test, the blocks come in another order, and each
 * finds rubbish in the context, as they might with threads.
 */
function runAlone(work: Work, start: i32, count: i32, blocks: i32): void {
  const seed = isTesting() ? world.scheduleSeed : 0
  caller.isSharing = true
  for (let nth = 0; nth < blocks; nth++) {
    if (seed) memory.fill(CONTEXT_PLAIN, 0xff, CONTEXT_END - CONTEXT_PLAIN)
    const block = (nth + (seed >> 1)) % blocks
    runBlock(work, start, count, blocks, seed & 1 ? blocks - 1 - block : block)
  }
  stopSharing()
  applyEffects(blocks)
}

function blocksFor(count: i32, grain: i32): i32 {
  if (isTesting()) return count / (1 + (world.scheduleSeed % MAX_TEST_BLOCK))
  const threads = crew.workers + 1
  const each = min(BLOCKS_PER_THREAD, count / (grain * GRAINS_PER_SPARE_BLOCK * threads))
  return each ? each * threads : min(threads, count / grain)
}

function runInBlocks(work: Work, start: i32, count: i32, grain: i32): void {
  const blocks = max(1, min(MAX_BLOCKS, blocksFor(count, grain)))
  if (HAS_THREADS && crew.workers > 0 && blocks > 1) return runOnCrew(work, start, count, blocks)
  runAlone(work, start, count, blocks)
}

/**
 * Runs a job on `count` items from `start` on. `grain` is about as many as take a microsecond, below which a block is not
 * worth handing over.
 * @inline
 */
export function runJob(work: Work, start: i32, count: i32, grain: i32): void {
  if (hasHelp()) runInBlocks(work, start, count, grain)
  else work(start, start + count)
}

@unmanaged
class Items {
  data!: usize
}

const items = sharedScratch<Items>()

/** Runs a job on a list of records, from `first` on. @inline */
export function runJobOn(work: Work, list: List, grain: i32, first: i32 = 0): void {
  items.data = list.data
  runJob(work, first, list.length - first, grain)
}

/** Of that list. @inline */
export function itemAt<T>(index: i32): T {
  return load<T>(items.data + 4 * <usize>index)
}
