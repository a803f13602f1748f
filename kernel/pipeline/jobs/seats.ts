// How threads share the blocks of a job, after Box2D. Each has a seat with a run of blocks, which it takes from the front.
// It is the same run in each pass of the solver, and so stays in that thread's cache. A thread with none left takes those
// of other seats from the back. So the caller can finish alone, and never waits but for a block that has been begun.
import { CONTEXT_END, CONTEXT_START, crewState } from '../../base/context'
import { addWorkerContext, caller, catchUpWithGrowth, contextOffsetOf, Crew, crew, Failure } from '../../base/crew'
import { spin, workerContextCount } from '../../base/crew'
import { callWorkers, contextOffset, memoryGrew, outOfMemory, workerLost } from '../../base/host'
import { allocate, heapTop } from '../../base/memory'
import { MAX_THREADS } from '../../base/records/codes'
import { applyEffects, beginEffects, endEffects, forgetEffects } from './effects'

export type Work = (first: i32, end: i32) => void

/** One cache line, which has all that a worker needs to begin. Seat 0 is the caller's. */
@unmanaged
class Seat {
  /** The blocks that nobody has claimed: the end, the first, and then `Crew.generation`, ten bits each. */
  claims!: u32
  unfinished!: i32
  work!: usize
  start!: i32
  count!: i32
  /** Of the whole job. */
  blocks!: i32
  seats!: i32
  /** The seat of the block that its thread is running. */
  held!: Seat | null
  /** Whether its worker is watching it. */
  isTaken!: i32
  hasEffects!: bool
}

const SEAT_BYTES: usize = 64
const FIELD_BITS: u32 = 10
const FIELD: u32 = (1 << FIELD_BITS) - 1

const SEATS = crewState<usize>(MAX_THREADS * SEAT_BYTES)

/** The workers' context offsets in this generation. A restore or a reset may have changed the world's since. */
const ANNOUNCED = crewState<usize>(4 * MAX_THREADS)

/** @inline */
function seatAt(index: i32): Seat {
  return changetype<Seat>(SEATS + <usize>index * SEAT_BYTES)
}

/** @inline */
function claimsOf(seat: Seat): u32 {
  return atomic.load<u32>(changetype<usize>(seat), offsetof<Seat>('claims'))
}

/** @inline */
function hasBlocks(claims: u32): bool {
  return ((claims >> FIELD_BITS) & FIELD) < (claims & FIELD)
}

/** Says whether it has effects. */
export function runBlock(work: Work, start: i32, count: i32, blocks: i32, block: i32): bool {
  const effects = beginEffects()
  work(start + <i32>((<i64>count * block) / blocks), start + <i32>((<i64>count * (block + 1)) / blocks))
  return endEffects(block, effects)
}

function releaseBlock(own: Seat): void {
  const seat = own.held
  own.held = null
  if (seat) atomic.sub<i32>(changetype<usize>(seat), 1, offsetof<Seat>('unfinished'))
}

/** A job does not end while a block is claimed, so what a seat says after a claim is of the job that the block is of. */
function runBlocksOf(seat: Seat, own: Seat, generation: u32): void {
  for (
    let claims = claimsOf(seat);
    hasBlocks(claims) && claims >> (2 * FIELD_BITS) === generation;
    claims = claimsOf(seat)
  ) {
    const rest = seat === own ? claims + (1 << FIELD_BITS) : claims - 1
    if (atomic.cmpxchg<u32>(changetype<usize>(seat), claims, rest, offsetof<Seat>('claims')) !== claims) continue
    const block = <i32>((seat === own ? claims >> FIELD_BITS : rest) & FIELD)
    own.held = seat
    catchUpWithGrowth(heapTop())
    if (!crew.failure && runBlock(changetype<Work>(seat.work), seat.start, seat.count, seat.blocks, block))
      seat.hasEffects = true
    releaseBlock(own)
  }
}

function runAllBlocks(index: i32, generation: u32): void {
  const seats = seatAt(index).seats
  for (let i = 0; i < seats; i++) runBlocksOf(seatAt((index + i) % seats), seatAt(index), generation)
}

// The caller's side

function announceContexts(): void {
  while (workerContextCount() < crew.workers) addWorkerContext(allocate(CONTEXT_END - CONTEXT_START))
  let hasMoved = false
  for (let worker = 0; worker < crew.workers; worker++) {
    if (announcedOffsetOf(worker) === contextOffsetOf(worker)) continue
    atomic.store<usize>(ANNOUNCED + 4 * <usize>worker, contextOffsetOf(worker))
    hasMoved = true
  }
  if (hasMoved) atomic.store<u32>(changetype<usize>(crew), (crew.generation + 1) & FIELD, offsetof<Crew>('generation'))
}

export function stopSharing(): void {
  caller.isSharing = false
  if (!crew.hasGrown) return
  crew.hasGrown = false
  memory.grow(0)
  memoryGrew()
}

/** Runs what is left, and waits for the rest. Says whether any block has effects. */
function finishJob(): bool {
  runAllBlocks(0, crew.generation)
  let hasEffects = false
  for (let i = 0; i < seatAt(0).seats; i++) {
    const seat = changetype<usize>(seatAt(i))
    for (let turns = 0; atomic.load<i32>(seat, offsetof<Seat>('unfinished'));) turns = spin(turns)
    if (seatAt(i).hasEffects) hasEffects = true
  }
  stopSharing()
  return hasEffects
}

export function runOnCrew(work: Work, start: i32, count: i32, blocks: i32): void {
  announceContexts()
  const seats = min(blocks, crew.workers + 1)
  let isAnyEmpty = false
  caller.isSharing = true
  for (let i = seats - 1; i >= 0; i--) {
    const seat = seatAt(i)
    const first = <u32>((blocks * i + seats - 1) / seats)
    const end = <u32>((blocks * (i + 1) + seats - 1) / seats)
    seat.work = changetype<usize>(work)
    seat.start = start
    seat.count = count
    seat.blocks = blocks
    seat.seats = seats
    seat.unfinished = <i32>(end - first)
    seat.hasEffects = false
    if (i > 0 && !seat.isTaken) isAnyEmpty = true
    const claims = (((crew.generation << FIELD_BITS) | first) << FIELD_BITS) | end
    atomic.store<u32>(changetype<usize>(seat), claims, offsetof<Seat>('claims'))
  }
  if (isAnyEmpty) callWorkers()
  const hasEffects = finishJob()
  if (crew.failure === Failure.OutOfMemory) outOfMemory()
  if (crew.failure) workerLost()
  if (hasEffects) applyEffects(blocks)
}

export function abandonJob(): void {
  if (caller.isSharing) {
    giveUp(-1, true)
    finishJob()
  }
  forgetEffects()
  crew.failure = Failure.None
}

export function setWorkers(count: i32): void {
  crew.workers = count
}

export function dismissWorkers(): void {
  for (let i = 1; i <= crew.workers; i++) seatAt(i).isTaken = 0
}

// A worker's side

export function announcedOffsetOf(worker: i32): usize {
  return atomic.load<usize>(ANNOUNCED + 4 * <usize>worker)
}

export function help(worker: i32, patience: i32): bool {
  const own = seatAt(worker + 1)
  const generation = atomic.load<u32>(changetype<usize>(crew), offsetof<Crew>('generation'))
  let isOutdated = announcedOffsetOf(worker) !== contextOffset
  own.isTaken = 1
  for (let idle = 0; idle < patience && !isOutdated; idle++) {
    const claims = claimsOf(own)
    if (!atomic.load<i32>(changetype<usize>(own), offsetof<Seat>('isTaken'))) break
    if (!hasBlocks(claims)) continue
    isOutdated = claims >> (2 * FIELD_BITS) !== generation
    runAllBlocks(worker + 1, generation)
    idle = 0
  }
  own.isTaken = 0
  return isOutdated
}

export function giveUp(worker: i32, isOutOfMemory: bool): void {
  const own = seatAt(worker + 1)
  if (own.held && crew.failure !== Failure.Other) crew.failure = isOutOfMemory ? Failure.OutOfMemory : Failure.Other
  own.isTaken = 0
  releaseBlock(own)
}
