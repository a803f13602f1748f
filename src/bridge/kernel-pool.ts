import { compileKernel, explainMainThreadLimit } from './compile'
import { type KernelExports, StateRefusal } from './exports'
import type { PackedKernel } from './unpack'

/** So many worlds of a dimension get an instance each without question. Chromium allows a page about 125 memories in all. */
const FEW_INSTANCES = 24
/** Node allows a process about 12,000. */
const MANY_INSTANCES = 4096
/** The last few worlds that were used may be at work together, so none of them is parked by choice. */
const RECENT_USES = 8
/** A memory never shrinks, so a larger one is not handed on to another world. */
const MAX_REUSED_BYTES = 16 << 20
/** Fresh pages cost about as much as building a mesh in them, so up to this much is kept for the next mesh. */
const MAX_SPARE_BYTES = 32 << 20

/** The world that is using an instance. */
export interface Tenant {
  /** When it last used the instance, by `KernelPool.clock`. */
  lastUse: number
  memoryGrew(): void
  /** An allocation has failed, in the middle of whatever the kernel was doing. */
  markCorrupt(): void
  /** It must copy its state out. */
  evict(): void
  moveTo(pool: KernelPool): void
}

export interface Instance {
  exports: KernelExports
  tenant: Tenant | null
}

/** What `kernel/base/host.ts` declares. */
export type Host = {
  memoryGrew(): void
  outOfMemory(): never
  stateRefused(): never
  assertionFailed(message: number, file: number, line: number): never
}

export function outOfMemoryError(): RangeError {
  return new RangeError('World: out of memory. Remove bodies, share shapes between them, or use smaller meshes.')
}

function readText(memory: WebAssembly.Memory, address: number): string {
  if (address === 0) return ''
  const length = new Uint32Array(memory.buffer, address - 4, 1)[0] >> 1
  return String.fromCharCode(...new Uint16Array(memory.buffer, address, length))
}

/**
 * How many instances a pool may come to have. A runtime tells its limit only by refusing, and by then the other
 * libraries and workers of a page are refused too. So we go beyond a few only where the limit is known to be far off.
 */
function instanceLimit(): number {
  const versions = (globalThis as { process?: { versions?: Record<string, string> } }).process?.versions
  return versions?.node && !versions.electron ? MANY_INSTANCES : FEW_INSTANCES
}

const byLastUse = (a: Instance, b: Instance): number => a.tenant!.lastUse - b.tenant!.lastUse

/**
 * The instances of one dimension's kernel. An instance has no state but its memory, so any can run any world.
 *
 * A world that has been dropped is known only once the collector has run, so new worlds do not make the pool grow: they
 * take over from the longest idle. It grows when a parked world comes back, which shows that more are in use than fit.
 */
export class KernelPool {
  /** Counts the changes from one world to another. */
  clock = 0
  private module: WebAssembly.Module | null = null
  private readonly instances: Instance[] = []
  private capacity = FEW_INSTANCES
  /** Of `capacity`. Lowered once the runtime refuses a memory, since each refusal costs it several full collections. */
  private limit = instanceLimit()
  /** The state of an instance that has run nothing. */
  private pristine: Uint8Array | null = null
  /** The instance of `workspace`, for as long as the collector leaves it. */
  private spare: WeakRef<KernelExports> | undefined

  constructor(
    readonly packed: PackedKernel,
    readonly axes: number,
  ) {}

  private get name(): string {
    return `kernel-${this.axes}d`
  }

  useModule(module: WebAssembly.Module): void {
    if (!(module instanceof WebAssembly.Module)) {
      throw new TypeError(`useKernelModule: module must be a WebAssembly.Module made from ${this.name}.wasm.`)
    }
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === 'probePair')) {
      throw new TypeError(`useKernelModule: the module was not made from clatter-physics/${this.name}.wasm.`)
    }
    if (this.pristine !== null && module !== this.module) {
      throw new Error('useKernelModule: a kernel is already running. Call it before making the first World.')
    }
    this.module = module
  }

  /** Whether worlds have to take turns, since it can grow no more. */
  get isCrowded(): boolean {
    return this.instances.length >= this.limit
  }

  /** An instance in its first state, taken from another world if need be. */
  lease(tenant: Tenant, wasParked: boolean): Instance {
    if (wasParked && this.instances.length >= this.capacity && !this.isCrowded) this.capacity++
    let instance = this.instances.length < this.capacity ? this.instantiate() : null
    if (instance === null) {
      instance = this.nextToPark(wasParked ? tenant.lastUse : Infinity)
      instance.tenant!.evict()
      const fresh = instance.exports.memory.buffer.byteLength > MAX_REUSED_BYTES ? this.instantiate() : null
      if (fresh === null) this.reset(instance.exports)
      else {
        this.discard(instance)
        instance = fresh
      }
    }
    instance.tenant = tenant
    tenant.lastUse = ++this.clock
    if (this.instances.length > this.limit) this.shrink()
    return instance
  }

  reset(exports: KernelExports): void {
    new Uint8Array(exports.memory.buffer).set(this.pristine!, exports.stateStart())
  }

  discard(instance: Instance): void {
    this.instances.splice(this.instances.indexOf(instance), 1)
  }

  /** An instance and the address of so many bytes in it, for work that is no part of a world. Do not keep them. */
  workspace(bytes: number): [KernelExports, number] {
    const own = this.spare?.deref() ?? this.create()?.exports
    // Where there is no room for another memory, what lies beyond a world's heap will do.
    const exports = own ?? this.instances[0].exports
    if (!exports.ensureRoom(bytes)) throw outOfMemoryError()
    const isKept = own && typeof WeakRef === 'function' && own.memory.buffer.byteLength <= MAX_SPARE_BYTES
    this.spare = isKept ? new WeakRef(own) : undefined
    return [exports, exports.heapTop()]
  }

  protected link(module: WebAssembly.Module, host: Host, _instance: Instance): KernelExports {
    return new WebAssembly.Instance(module, { host }).exports as unknown as KernelExports
  }

  /**
   * One that has been idle for longer than the world that needs room, if there is one. Otherwise they are being used in
   * turn, and the longest idle is the next to be needed: parking a recent one leaves most of them where they are.
   */
  private nextToPark(idleSince: number): Instance {
    let oldest = this.instances[0]
    let recent: Instance | null = null
    for (const instance of this.instances) {
      if (byLastUse(instance, oldest) < 0) oldest = instance
      if (instance.tenant!.lastUse > this.clock - RECENT_USES) continue
      if (recent === null || byLastUse(instance, recent) > 0) recent = instance
    }
    return oldest.tenant!.lastUse < idleSince ? oldest : (recent ?? oldest)
  }

  /** Gives up the longest idle of those beyond the limit. */
  private shrink(): void {
    for (const instance of this.instances.sort(byLastUse).slice(0, -this.limit)) {
      instance.tenant!.evict()
      this.discard(instance)
    }
  }

  private instantiate(): Instance | null {
    const instance = this.create()
    if (instance === null) return null
    const { exports } = instance
    this.pristine ??= new Uint8Array(exports.memory.buffer).slice(exports.stateStart(), exports.heapTop())
    this.instances.push(instance)
    return instance
  }

  /** Null if the runtime has no room for another memory, and there is one to take over. */
  private create(): Instance | null {
    this.module ??= compileKernel(this.packed, this.name)
    const instance = { tenant: null } as Instance
    const host: Host = {
      memoryGrew: (): void => instance.tenant?.memoryGrew(),
      outOfMemory(): never {
        instance.tenant?.markCorrupt()
        throw outOfMemoryError()
      },
      stateRefused(): never {
        throw new StateRefusal()
      },
      assertionFailed(message: number, file: number, line: number): never {
        const { memory } = instance.exports
        throw new Error(`Kernel assertion failed at ${readText(memory, file)}:${line}: ${readText(memory, message)}`)
      },
    }
    try {
      instance.exports = this.link(this.module, host, instance)
    } catch (error) {
      explainMainThreadLimit(error)
      if (!(error instanceof RangeError && this.instances.length > 0)) throw error
      // The rest of the program needs memories too, so a pool that has grown gives half back.
      const { length } = this.instances
      this.capacity = this.limit = Math.min(this.limit, length, Math.max(FEW_INSTANCES, length >> 1))
      return null
    }
    if (instance.exports.axes() !== this.axes) {
      this.module = null
      throw new TypeError(`useKernelModule was given the other dimension's kernel. It needs ${this.name}.wasm.`)
    }
    return instance
  }
}
