// A job is some work on a range of items that do not depend on each other. With workers, it is cut into blocks, and no
// result shows how it was cut or who ran what. One thread runs it as one block.
//
// A block may write to its own items, use its thread's context and allocate. Whatever else it has to do goes through
// `inOrder`: see `effects.ts`.
import { CONTEXT_END, CONTEXT_PLAIN, HAS_THREADS } from '../../base/context'
import { crew } from '../../base/crew'
import { world } from '../../base/records/world'
import { applyEffects, MAX_BLOCKS } from './effects'
import { runBlock, runOnCrew, Work } from './seats'

/** Enough for a fast thread to make up for a slow one, and few enough that claiming them costs little. */
const BLOCKS_PER_THREAD = 8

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

/** Does on one thread what several might: the blocks come in another order, and each finds rubbish in the context. */
function runShuffled(work: Work, start: i32, count: i32, blocks: i32): void {
  crew.isSharing = true
  for (let nth = 0; nth < blocks; nth++) {
    memory.fill(CONTEXT_PLAIN, 0xff, CONTEXT_END - CONTEXT_PLAIN)
    const block = (nth + (world.scheduleSeed >> 1)) % blocks
    runBlock(work, start, count, blocks, world.scheduleSeed & 1 ? blocks - 1 - block : block)
  }
  crew.isSharing = false
  applyEffects(blocks)
}

function runInBlocks(work: Work, start: i32, count: i32, grain: i32): void {
  const blocks = isTesting()
    ? min(MAX_BLOCKS, count / (1 + (world.scheduleSeed % MAX_TEST_BLOCK)))
    : min(min(MAX_BLOCKS, BLOCKS_PER_THREAD * (crew.workers + 1)), count / grain)
  if (blocks < 2) work(start, start + count)
  else if (HAS_THREADS && crew.workers > 0) runOnCrew(work, start, count, blocks)
  else if (!ASC_NO_ASSERT) runShuffled(work, start, count, blocks)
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
