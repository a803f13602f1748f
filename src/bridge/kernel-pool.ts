import { compileKernel, explainMainThreadLimit } from './compile'
import { type KernelExports, StateRefusal } from './exports'
import type { PackedKernel } from './unpack'

/** Chromium allows about 125 live memories in all. Beyond this many worlds of a dimension, they take turns. */
const MAX_INSTANCES = 24
/** A memory never shrinks, so a larger one is not handed on to another world. */
const MAX_REUSED_BYTES = 16 << 20
/** Fresh pages cost about as much as building a mesh in them, so up to this much is kept for the next mesh. */
const MAX_WORKBENCH_BYTES = 32 << 20

/** The world that is using an instance. */
export interface Tenant {
  /** When it last used the instance, by `KernelPool.clock`. */
  readonly lastUse: number
  memoryGrew(): void
  /** An allocation has failed, in the middle of whatever the kernel was doing. */
  markCorrupt(): void
  /** It must copy its state out. */
  evict(): void
}

export interface Instance {
  readonly exports: KernelExports
  tenant: Tenant | null
}

export function outOfMemoryError(): RangeError {
  return new RangeError('World: out of memory. Remove bodies, share shapes between them, or use smaller meshes.')
}

function readText(memory: WebAssembly.Memory, address: number): string {
  if (address === 0) return ''
  const length = new Uint32Array(memory.buffer, address - 4, 1)[0] >> 1
  return String.fromCharCode(...new Uint16Array(memory.buffer, address, length))
}

/** The instances of one dimension's kernel. An instance has no state but its memory, so any can run any world. */
export class KernelPool {
  clock = 0
  private module: WebAssembly.Module | null = null
  private readonly instances: Instance[] = []
  /** Lowered once the runtime refuses a memory, since each refusal costs it several full collections. */
  private capacity = MAX_INSTANCES
  /** The memory of an instance that has run nothing. */
  private pristine: Uint8Array | null = null
  /** The instance of `workspace`, for as long as the collector leaves it. */
  private workbench: WeakRef<KernelExports> | undefined

  constructor(
    readonly packed: PackedKernel,
    private readonly axes: number,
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

  /** An instance in its first state, taken from the world that has been idle longest if need be. */
  lease(tenant: Tenant): Instance {
    let instance = this.instances.length < this.capacity ? this.instantiate() : null
    if (instance === null) {
      instance = this.instances.reduce((a, b) => (b.tenant!.lastUse < a.tenant!.lastUse ? b : a))
      instance.tenant!.evict()
      const fresh = instance.exports.memory.buffer.byteLength > MAX_REUSED_BYTES ? this.instantiate() : null
      if (fresh === null) this.reset(instance.exports)
      else {
        this.discard(instance)
        instance = fresh
      }
    }
    instance.tenant = tenant
    return instance
  }

  reset({ memory }: KernelExports): void {
    new Uint8Array(memory.buffer).set(this.pristine!)
  }

  discard(instance: Instance): void {
    this.instances.splice(this.instances.indexOf(instance), 1)
  }

  /** An instance and the address of so many bytes in it, for work that is no part of a world. Do not keep them. */
  workspace(bytes: number): [KernelExports, number] {
    const own = this.workbench?.deref() ?? this.create()?.exports
    // Where there is no room for another memory, what lies beyond a world's heap will do.
    const exports = own ?? this.instances[0].exports
    if (!exports.ensureRoom(bytes)) throw outOfMemoryError()
    const isKept = own && typeof WeakRef === 'function' && own.memory.buffer.byteLength <= MAX_WORKBENCH_BYTES
    this.workbench = isKept ? new WeakRef(own) : undefined
    return [exports, exports.heapTop()]
  }

  private instantiate(): Instance | null {
    const instance = this.create()
    if (instance === null) return null
    const { exports } = instance
    this.pristine ??= new Uint8Array(exports.memory.buffer.slice(0, exports.heapTop()))
    this.instances.push(instance)
    return instance
  }

  /** Null if the runtime has no room for another memory, and there is one to take over. */
  private create(): Instance | null {
    this.module ??= compileKernel(this.packed, this.name)
    const host = {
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
    let exports: KernelExports
    try {
      exports = new WebAssembly.Instance(this.module, { host }).exports as unknown as KernelExports
    } catch (error) {
      explainMainThreadLimit(error)
      if (!(error instanceof RangeError && this.instances.length > 0)) throw error
      this.capacity = this.instances.length
      return null
    }
    if (exports.axes() !== this.axes) {
      this.module = null
      throw new TypeError(`useKernelModule was given the other dimension's kernel. It needs ${this.name}.wasm.`)
    }
    const instance: Instance = { exports, tenant: null }
    return instance
  }
}
