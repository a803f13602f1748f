import type { KernelExports } from '../bridge/exports'
import { type Host, type Instance, KernelPool } from '../bridge/kernel-pool'
import { type CrewExports, type Message, MessageKind, waitForThread } from './worker/protocol'

/** Of 64 kB. A shared memory reserves its maximum, which a phone may refuse. So it asks for half as much each time. */
const MAX_PAGES = 32767
const MIN_RESERVED_PAGES = 1024
const FIRST_PAGES = 2

export interface Workers {
  post(message: Message): void
  /** Wakes them, to work on one of the memories. */
  call(memoryId: number): void
  close(reason: string): void
}

export type SharedExports = KernelExports & CrewExports

let lastMemoryId = 0

/** The kernel that last called for workers. They may still be watching it. */
let lastCaller: WeakRef<SharedExports> | undefined

function createMemory(maximum = MAX_PAGES): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: FIRST_PAGES, maximum, shared: true })
  } catch (error) {
    if (maximum <= MIN_RESERVED_PAGES) throw error
    return createMemory(maximum >> 1)
  }
}

/** Instances of the kernel for threads. Each has a memory that the workers are sent too. */
export class SharedPool extends KernelPool {
  private readonly memoryIds = new Map<Instance, number>()

  constructor(
    private readonly home: KernelPool,
    module: WebAssembly.Module,
    private readonly workers: Workers,
  ) {
    super(home.packed, home.axes)
    this.useModule(module)
  }

  /** Its worlds go on alone, until they are moved home. */
  stopCalling(): void {
    for (const { exports } of this.memoryIds.keys()) {
      ;(exports as SharedExports).dismissWorkers()
      ;(exports as SharedExports).setWorkers(0)
    }
  }

  override discard(instance: Instance): void {
    super.discard(instance)
    this.workers.post([MessageKind.Forget, this.memoryIds.get(instance)!])
    this.memoryIds.delete(instance)
  }

  protected override link(module: WebAssembly.Module, own: Host, instance: Instance): KernelExports {
    const { workers } = this
    const id = ++lastMemoryId
    const memory = createMemory()
    const host = {
      ...own,
      contextOffset: 0,
      callWorkers(): void {
        if (lastCaller !== caller) lastCaller?.deref()?.dismissWorkers()
        lastCaller = caller
        workers.call(id)
      },
      stillWaiting: (hasJustBegun: number): void => {
        if (!waitForThread(hasJustBegun)) this.evacuate(instance)
      },
      workerLost: (): never => this.evacuate(instance),
      outOfMemory(): never {
        exports.abandonJob()
        return own.outOfMemory()
      },
    }
    const exports = new WebAssembly.Instance(module, { host, env: { memory } }).exports as unknown as SharedExports
    const caller = new WeakRef(exports)
    this.memoryIds.set(instance, id)
    workers.post([MessageKind.Share, id, module, memory])
    return exports
  }

  /** The worker might only be paused, and write again later. So the world leaves this memory. */
  private evacuate({ tenant, exports }: Instance): never {
    const cause = 'A worker stopped in the middle of a step.'
    this.workers.close(cause)
    // The job has not ended, so this thread may not have heard that another has grown the memory.
    exports.memory.grow(0)
    tenant!.memoryGrew()
    tenant!.moveTo(this.home)
    tenant!.markCorrupt()
    throw new Error(
      `World: the step was cut short. ${cause} The pool is now closed, and the world can go on without it.`,
    )
  }
}
