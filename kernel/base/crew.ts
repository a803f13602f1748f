// What the threads that work on one world have in common. It lies below the world's state, so a snapshot neither keeps
// it nor writes over it while a worker is looking.
import { CONTEXT_START, crewState, HAS_THREADS, worldState } from './context'
import { contextOffset, stillWaiting } from './host'
import { MAX_THREADS } from './records/codes'

/** A thread that has spun so often lets the host give its core away, or give up. */
const SPINS_BEFORE_YIELD = 1 << 15

@unmanaged
export class Crew {
  /** Without the caller. */
  workers!: i32
  /** Counts up when a worker's context moves. */
  generation!: u32
  /** A `Failure`, of a block of this job. */
  failure!: i32
  /** Whether some thread has grown the memory in this job. */
  hasGrown!: bool
}

export const enum Failure {
  None,
  OutOfMemory,
  Other,
}

export const crew = crewState<Crew>(64)

/** It changes with each job, so it has a cache line that workers never read. */
@unmanaged
class Caller {
  /** Whether a job is being run in blocks. */
  isSharing!: bool
}

export const caller = crewState<Caller>(64)

const HEAP_LOCK = crewState<usize>(64)

/** How far each worker's context is from the caller's, and then how many have one. They are blocks of the world's heap. */
const CONTEXT_OFFSETS = worldState<usize>(4 * MAX_THREADS)
const CONTEXT_COUNT: usize = 4 * (MAX_THREADS - 1)

/** Checked builds can cut a job into blocks on one thread, for tests. @inline */
export function isSharing(): bool {
  if (HAS_THREADS) return contextOffset !== 0 || caller.isSharing
  return !ASC_NO_ASSERT && caller.isSharing
}

/** @inline */
export function workerContextCount(): i32 {
  return load<i32>(CONTEXT_OFFSETS + CONTEXT_COUNT)
}

export function addWorkerContext(block: usize): void {
  store<usize>(CONTEXT_OFFSETS + 4 * <usize>workerContextCount(), block - CONTEXT_START)
  store<i32>(CONTEXT_OFFSETS + CONTEXT_COUNT, workerContextCount() + 1)
}

/** @inline */
export function contextOffsetOf(worker: i32): usize {
  return load<usize>(CONTEXT_OFFSETS + 4 * <usize>worker)
}

/** For the caller: a worker's own of some record that is declared with `threadScratch`. @inline */
export function ownedBy<T>(worker: i32, record: T): T {
  return changetype<T>(changetype<usize>(record) + contextOffsetOf(worker))
}

/** One turn of a wait for another thread. Returns the turns so far. @inline */
export function spin(turns: i32): i32 {
  if (!((turns + 1) & (SPINS_BEFORE_YIELD - 1))) stillWaiting(turns < SPINS_BEFORE_YIELD)
  return turns + 1
}

/** A thread hears late that another has grown the memory, and would refuse to copy or fill in the new part. @inline */
export function catchUpWithGrowth(top: usize): void {
  if (top > (<usize>memory.size()) << 16) memory.grow(0)
}

/** @inline */
export function lockHeap(): void {
  if (!HAS_THREADS) return
  for (let turns = 0; isSharing() && atomic.xchg<i32>(HEAP_LOCK, 1);) turns = spin(turns)
}

/** @inline */
export function unlockHeap(): void {
  if (!HAS_THREADS) return
  if (isSharing()) atomic.store<i32>(HEAP_LOCK, 0)
}
