// A worker's script. `tools/build-kernel.js` bundles it into a string. The worker sleeps until it is signalled, helps with the
// memory that is named in the control block, and goes back to its event loop only to fetch messages.
import { builtinModule, Control, type CrewExports, type Message, MessageKind, waitForThread } from './protocol'

interface Port {
  addEventListener(type: 'message', listener: (event: MessageEvent<Message>) => void): void
  postMessage(message: null): void
}

interface SharedKernel {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
  exports?: CrewExports
}

/** Twice what V8 lets pile up outside its heap before it collects. */
const PROMPTING_BYTES = 128 << 20

const OUT_OF_MEMORY = new Error('Out of memory.')

const port = builtinModule<{ parentPort: Port }>('node:worker_threads')?.parentPort ?? (globalThis as unknown as Port)
const kernels = new Map<number, SharedKernel>()
let control: Int32Array
let worker = 0
let spins = 0
/** Not counting `Join`. */
let messagesRead = 0

function fail(): never {
  throw new Error('The kernel failed in a worker.')
}

function instantiate({ module, memory }: SharedKernel, contextOffset: number): CrewExports {
  const host = {
    contextOffset,
    stillWaiting: (hasJustBegun: number) => waitForThread(hasJustBegun) || fail(),
    outOfMemory(): never {
      throw OUT_OF_MEMORY
    },
    assertionFailed: fail,
    // A block calls none of these.
    memoryGrew: fail,
    stateRefused: fail,
    callWorkers: fail,
    workerLost: fail,
  }
  return new WebAssembly.Instance(module, { host, env: { memory } }).exports as unknown as CrewExports
}

function helpWith(kernel: SharedKernel): void {
  kernel.exports ??= instantiate(kernel, 0)
  try {
    while (kernel.exports.help(worker, spins))
      kernel.exports = instantiate(kernel, kernel.exports.announcedOffsetOf(worker))
  } catch (error) {
    kernel.exports.giveUp(worker, error === OUT_OF_MEMORY)
    if (error !== OUT_OF_MEMORY) throw error
  }
}

/** A collector does not count shared memory, and a worker makes no other garbage. So it makes some that counts, and touches none of it. */
function forget(id: number): void {
  kernels.delete(id)
  try {
    new Uint8Array(PROMPTING_BYTES).at(0)
  } catch {
    // A runtime collects before it refuses.
  }
}

function serve(): void {
  let signal = Atomics.load(control, Control.Signal)
  while (Atomics.load(control, Control.MessageCount) <= messagesRead) {
    const kernel = kernels.get(Atomics.load(control, Control.Memory))
    if (kernel) helpWith(kernel)
    if (Atomics.load(control, Control.MessageCount) > messagesRead) return
    Atomics.wait(control, Control.Signal, signal)
    signal = Atomics.load(control, Control.Signal)
  }
}

port.addEventListener('message', ({ data }) => {
  if (data[0] === MessageKind.Close) return
  if (data[0] === MessageKind.Join) {
    ;[, control, worker, spins] = data
    Atomics.compareExchange(control, Control.Working + worker, 0, 1)
    port.postMessage(null)
  } else {
    messagesRead++
    if (data[0] === MessageKind.Share) kernels.set(data[1], { module: data[2], memory: data[3] })
    else forget(data[1])
  }
  serve()
})
