// A worker's script. `tools/build-kernel.js` bundles it into a string. The worker sleeps until the bell rings, helps with the
// memory that is named on the board, and goes back to its event loop only to fetch messages.
import { Board, builtinModule, type CrewExports, Mail, type Message, waitForThread } from './protocol'

interface Port {
  addEventListener(type: 'message', listener: (event: MessageEvent<Message>) => void): void
  postMessage(message: null): void
}

interface Site {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
  exports?: CrewExports
}

/** Twice what V8 lets pile up outside its heap before it collects. */
const PROMPTING_BYTES = 128 << 20

const OUT_OF_MEMORY = new Error('Out of memory.')

const port = builtinModule<{ parentPort: Port }>('node:worker_threads')?.parentPort ?? (globalThis as unknown as Port)
const sites = new Map<number, Site>()
let board: Int32Array
let worker = 0
let patience = 0
/** Not counting the first. */
let letters = 0

function fail(): never {
  throw new Error('The kernel failed in a worker.')
}

function instantiate({ module, memory }: Site, contextOffset: number): CrewExports {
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

function helpAt(site: Site): void {
  site.exports ??= instantiate(site, 0)
  try {
    while (site.exports.help(worker, patience)) site.exports = instantiate(site, site.exports.announcedOffsetOf(worker))
  } catch (error) {
    site.exports.giveUp(worker, error === OUT_OF_MEMORY)
    if (error !== OUT_OF_MEMORY) throw error
  }
}

/** A collector does not count shared memory, and a worker makes no other garbage. So it makes some that counts, and touches none of it. */
function forget(id: number): void {
  sites.delete(id)
  try {
    new Uint8Array(PROMPTING_BYTES).at(0)
  } catch {
    // A runtime collects before it refuses.
  }
}

function serve(): void {
  for (let bell = Atomics.load(board, Board.Bell); Atomics.load(board, Board.Letters) <= letters;) {
    const site = sites.get(Atomics.load(board, Board.Memory))
    if (site) helpAt(site)
    if (Atomics.load(board, Board.Letters) > letters) return
    Atomics.wait(board, Board.Bell, bell)
    bell = Atomics.load(board, Board.Bell)
  }
}

port.addEventListener('message', ({ data }) => {
  if (data[0] === Mail.Close) return
  if (data[0] === Mail.Join) {
    ;[, board, worker, patience] = data
    Atomics.compareExchange(board, Board.Working + worker, 0, 1)
    port.postMessage(null)
  } else {
    letters++
    if (data[0] === Mail.Share) sites.set(data[1], { module: data[2], memory: data[3] })
    else forget(data[1])
  }
  serve()
})
