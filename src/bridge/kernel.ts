import type { KernelExports } from './exports'
import { Heap } from './heap'
import { type Instance, type KernelPool, outOfMemoryError, type Tenant } from './kernel-pool'

/** Room kept free beyond what is asked for, for the lists and tree nodes that come with it. */
const HEADROOM = 32 << 10
const MAX_BYTES = 2 ** 31 - 2 * HEADROOM
/** In a crowded pool, a small world keeps the buffer that it was parked in, since it is likely to be parked again. */
const MAX_KEPT_BYTES = 1 << 20

/** What must be given back when a world is collected. It does not lead to a parked world's bytes. */
interface Lease {
  pool: KernelPool
  instance: Instance | null
}

/** A start and a length, in bytes. */
export type Range = readonly [number, number]

/** A world's memory without its free blocks, its scratch and the parts that were asked to be left out. */
interface KernelImage {
  /** The start and end of each part that is kept. The last end is the top of the heap. */
  readonly ranges: readonly number[]
  /** Those parts, one after another. */
  readonly bytes: Uint8Array
}

/** Stands in for a kernel that must not run. It has no events, no pairs and no room. */
const INERT = /* @__PURE__ */ new Proxy({}, { get: () => () => 0 }) as KernelExports

let collected: FinalizationRegistry<Lease> | undefined

function endLease({ pool, instance }: Lease): void {
  if (instance !== null) pool.discard(instance)
}

/**
 * One world's kernel. While other worlds need the instances, it is parked: its bytes are in a plain buffer, where
 * `heap` goes on reading and writing them. It refers to no world or body, so that the pool keeps none alive.
 */
export class Kernel implements Tenant {
  readonly heap: Heap
  lastUse = 0
  /** It has been refused memory since it was last emptied. */
  isFull = false
  /** That happened in the middle of a change, so only the bodies' state can be trusted. */
  isCorrupt = false
  private readonly lease: Lease
  private running: KernelExports | null
  private parked: Uint8Array<ArrayBuffer> | null = null
  private parkedLength = 0

  /** The instance is given up once `owner` has been collected. */
  constructor(pool: KernelPool, owner: object) {
    const instance = pool.lease(this, false)
    this.lease = { pool, instance }
    this.running = instance.exports
    this.heap = new Heap(instance.exports.memory.buffer)
    if (typeof FinalizationRegistry === 'function') collected ??= new FinalizationRegistry(endLease)
    collected?.register(owner, this.lease)
  }

  get pool(): KernelPool {
    return this.lease.pool
  }

  /** Do not keep the result while user code runs, which may use other worlds. */
  get exports(): KernelExports {
    return this.running ?? (this.isCorrupt ? INERT : this.resume())
  }

  /** Marks it as in use, so that others are parked first. A parked one keeps its time, for the pool to judge by. */
  touch(): void {
    if (this.running !== null && this.lastUse !== this.pool.clock) this.lastUse = ++this.pool.clock
  }

  /** Throws unless so many bytes can be allocated. Call it before changing anything. */
  reserve(bytes: number): void {
    // The allocator rounds a size up by as much as a quarter.
    const needed = bytes * 1.25 + HEADROOM
    if (needed <= MAX_BYTES && this.exports.ensureRoom(needed)) return
    this.isFull = true
    throw outOfMemoryError()
  }

  markCorrupt(): void {
    this.isFull = this.isCorrupt = true
    this.running = null
  }

  /** The real exports, corrupt or not, to save what can be saved before `reset`. */
  reopen(): KernelExports {
    this.running = this.lease.instance?.exports ?? this.resume()
    this.isFull = this.isCorrupt = false
    return this.running
  }

  /** Back to its first state. It keeps the memory that it has. */
  reset(): void {
    this.pool.reset(this.exports)
  }

  /** A copy of the state, in the memory of an old one if that is large enough. */
  save(old: KernelImage | null, omitted: readonly Range[]): KernelImage {
    const ranges = this.liveRanges(omitted)
    let size = 0
    for (let i = 0; i < ranges.length; i += 2) size += ranges[i + 1] - ranges[i]
    // A world that is being saved again and again may well be growing.
    const bytes = old && old.bytes.length >= size ? old.bytes : new Uint8Array(old ? Math.ceil(size * 1.25) : size)
    for (let i = 0, at = 0; i < ranges.length; at += ranges[i + 1] - ranges[i], i += 2) {
      bytes.set(this.heap.bytes(ranges[i], ranges[i + 1] - ranges[i]), at)
    }
    return { ranges, bytes }
  }

  /** Makes room for `load`, or throws. */
  prepareToLoad({ ranges }: KernelImage): void {
    const { exports } = this
    if (!exports.ensureRoom(Math.max(0, ranges[ranges.length - 1] - exports.heapTop()))) throw outOfMemoryError()
  }

  load(image: KernelImage): void {
    const { ranges, bytes } = image
    this.prepareToLoad(image)
    const memory = new Uint8Array(this.heap.f64.buffer)
    for (let i = 0, at = 0; i < ranges.length; i += 2) {
      memory.set(bytes.subarray(at, (at += ranges[i + 1] - ranges[i])), ranges[i])
    }
  }

  memoryGrew(): void {
    if (this.running !== null) this.heap.moveTo(this.running.memory.buffer)
  }

  evict(): void {
    const length = this.lease.instance!.exports.heapTop()
    if (this.parked === null || this.parked.length < length) this.parked = new Uint8Array(length)
    this.parked.set(this.heap.bytes(0, length))
    this.parkedLength = length
    this.heap.moveTo(this.parked.buffer)
    this.running = this.lease.instance = null
  }

  /** It is parked, and goes on in an instance of that pool when it is next used. */
  moveTo(pool: KernelPool): void {
    const { lease } = this
    const { instance } = lease
    if (pool === lease.pool) return
    if (instance !== null) {
      this.evict()
      lease.pool.discard(instance)
    }
    lease.pool = pool
  }

  private liveRanges(omitted: readonly Range[]): number[] {
    const { exports } = this
    const count = exports.listDeadRanges()
    const first = exports.listData() >> 2
    const { i32 } = this.heap
    const dead = Array.from({ length: count }, (_, i) => [i32[first + 2 * i], i32[first + 2 * i + 1]])
    const gaps = [...dead, ...omitted].sort((a, b) => a[0] - b[0])
    return [exports.stateStart(), ...gaps.flatMap(([start, length]) => [start, start + length]), exports.heapTop()]
  }

  private resume(): KernelExports {
    const instance = this.pool.lease(this, true)
    const { exports } = instance
    if (!exports.ensureRoom(Math.max(0, this.parkedLength - exports.heapTop()))) {
      this.pool.discard(instance)
      throw outOfMemoryError()
    }
    const start = exports.stateStart()
    new Uint8Array(exports.memory.buffer).set(this.parked!.subarray(start, this.parkedLength), start)
    if (this.parkedLength > MAX_KEPT_BYTES || !this.pool.isCrowded) this.parked = null
    this.heap.moveTo(exports.memory.buffer)
    this.lease.instance = instance
    return (this.running = exports)
  }
}
