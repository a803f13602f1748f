import { KERNEL as KERNEL_2D } from 'kernel-2d-threads'
import { KERNEL as KERNEL_3D } from 'kernel-3d-threads'
import { compileKernel } from '../bridge/compile'
import type { Kernel } from '../bridge/kernel'
import type { Dimension } from '../core/dimension'
import { type ThreadPoolLike, Threads } from '../core/world/threads'
import { coreCount, findObstacle, startThread, type Thread } from './platform'
import { type SharedExports, SharedPool, type Workers } from './shared-pool'
import { Control, type Message, MessageKind } from './worker/protocol'

/** A worker that has not answered by then is done without. */
const START_TIMEOUT_MS = 20_000

/**
 * How many times a worker looks for another job before it sleeps. That is some tenths of a millisecond, and bridges the
 * serial parts of a step. With more threads than cores, looking would take the core from a thread that has work.
 */
const SPINS = 1 << 20
const CROWDED_SPINS = 1 << 13

/** By the number of axes. */
const modules = new Map<number, WebAssembly.Module>()

/** The workers of a pool, and the shared memories that they work on. */
export class Crew extends Threads implements Workers {
  /** With fewer, sharing a step out takes longer than it saves. In 3D it is half as many. Tests lower it. */
  static minAwakeBodies = 800

  readonly ready: Promise<void>
  reason: string | null = null
  private readonly threads: Thread[] = []
  private readonly starting = new Set<Thread>()
  private readonly pools = new Map<Dimension, SharedPool>()
  private control: Int32Array | null = null
  private finishStarting!: () => void

  constructor(pool: ThreadPoolLike, count: number) {
    super(pool)
    const timeout = setTimeout(() => {
      for (const thread of this.starting) this.lose(thread, 'It did not start in time.')
    }, START_TIMEOUT_MS)
    this.ready = new Promise((resolve) => (this.finishStarting = () => resolve(clearTimeout(timeout))))
    if (count > 1 && (this.reason = findObstacle()) === null) this.start(count - 1)
    if (this.starting.size === 0) this.finishStarting()
  }

  /** The workers' seats, whether or not they still work. */
  private get size(): number {
    return this.threads.length
  }

  get count(): number {
    let count = 1
    for (let worker = 0; worker < this.size; worker++)
      count += Atomics.load(this.control!, Control.Working + worker) & 1
    return count
  }

  override prepare(dimension: Dimension): void {
    if (this.size === 0 || this.pools.has(dimension)) return
    const { axes } = dimension
    const packed = axes === 2 ? KERNEL_2D : KERNEL_3D
    try {
      if (!modules.has(axes)) modules.set(axes, compileKernel(packed, `kernel-${axes}d`))
      this.pools.set(dimension, new SharedPool(dimension.pool, modules.get(axes)!, this))
    } catch {
      this.close("The kernel for threads could not be compiled. Add 'wasm-unsafe-eval' to the policy's script-src.")
    }
  }

  override place(kernel: Kernel, dimension: Dimension, awakeBodies: number): void {
    const shared = this.pools.get(dimension)
    if (!shared) return kernel.moveTo(dimension.pool)
    const wantsHelp = awakeBodies * (dimension.axes - 1) >= Crew.minAwakeBodies && this.count > 1
    // One that has calmed down stays where it is, since a move copies all its sleepers.
    if (!wantsHelp && kernel.pool !== shared) return
    try {
      kernel.moveTo(shared)
      ;(kernel.exports as SharedExports).setWorkers(wantsHelp ? this.size : 0)
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
      kernel.moveTo(dimension.pool)
      this.close('The runtime refused so much shared memory.')
    }
  }

  close(reason: string): void {
    if (this.size === 0) return
    this.reason = reason
    for (const pool of this.pools.values()) pool.stopCalling()
    this.post([MessageKind.Close])
    for (const thread of this.threads.splice(0)) thread.terminate()
    this.pools.clear()
    this.starting.clear()
    this.finishStarting()
  }

  post(message: Message): void {
    if (this.size === 0) return
    for (const thread of this.threads) thread.post(message)
    Atomics.add(this.control!, Control.MessageCount, 1)
    this.signal()
  }

  call(memoryId: number): void {
    Atomics.store(this.control!, Control.Memory, memoryId)
    this.signal()
  }

  private signal(): void {
    Atomics.add(this.control!, Control.Signal, 1)
    Atomics.notify(this.control!, Control.Signal)
  }

  private start(workers: number): void {
    const control = (this.control = new Int32Array(new SharedArrayBuffer(4 * (Control.Working + workers))))
    const spins = workers < coreCount() ? SPINS : CROWDED_SPINS
    try {
      while (this.size < workers) {
        const thread = startThread({ started: () => this.settle(thread), ended: (cause) => this.lose(thread, cause) })
        this.starting.add(thread)
        thread.post([MessageKind.Join, control, this.threads.push(thread) - 1, spins])
      }
    } catch (error) {
      this.reason = `A worker could not be started. ${String(error)}`
    }
  }

  private settle(thread: Thread): void {
    thread.release()
    if (this.starting.delete(thread) && this.starting.size === 0) this.finishStarting()
  }

  /** Its seat stays, and the others take its blocks. */
  private lose(thread: Thread, cause: string): void {
    const worker = this.threads.indexOf(thread)
    if (worker < 0 || Atomics.exchange(this.control!, Control.Working + worker, 2) === 2) return
    this.reason = `A worker ${this.starting.has(thread) ? 'could not be started' : 'has stopped'}. ${cause}`
    thread.terminate()
    this.settle(thread)
  }
}
