// What the caller and its workers agree on. It is bundled into the workers' script too, so it imports nothing.

/** What a kernel for threads exports besides `KernelExports`. Workers are numbered from 0. */
export interface CrewExports {
  /** How many workers jobs are to be cut for. They need not all turn up. */
  setWorkers(count: number): void
  /** Has them stop watching this memory for jobs. */
  dismissWorkers(): void
  /** For the caller, before it throws out of a job: waits until no other thread is in a block. */
  abandonJob(): void

  /** The `contextOffset` that a worker's instance must have. It may change with a restore. */
  announcedOffsetOf(worker: number): number
  /** Runs blocks until it has looked `spins` times in vain. Says whether it stopped because its context has moved. */
  help(worker: number, spins: number): number
  /** After `help` has thrown: fails the job. */
  giveUp(worker: number, isOutOfMemory: boolean): void
}

/** The places in the control block: an array that the caller and all its workers share. */
export const enum Control {
  /** Counts up whenever there is news. Idle workers wait on it. */
  Signal,
  /** The messages that have been posted to each. A worker that has had fewer must go back to its event loop. */
  MessageCount,
  /** The id of the memory that wants help. */
  Memory,
  /** One for each worker: 0 until it has started, then 1, and 2 once it is lost. */
  Working,
}

export const enum MessageKind {
  Join,
  Share,
  Forget,
  Close,
}

export type Message =
  | [kind: MessageKind.Join, control: Int32Array, worker: number, spins: number]
  | [kind: MessageKind.Share, id: number, module: WebAssembly.Module, memory: WebAssembly.Memory]
  | [kind: MessageKind.Forget, id: number]
  | [kind: MessageKind.Close]

/** One of Node's, with no import for a bundler to trip on. A page in Electron has them too, but must use the web's workers. */
export function builtinModule<Module>(name: string): Module | undefined {
  const { process } = globalThis as { process?: { type?: string; getBuiltinModule?(name: string): Module } }
  return process?.type === 'renderer' || process?.type === 'worker' ? undefined : process?.getBuiltinModule?.(name)
}

/** A thread that keeps a block for so long is taken for dead. Nothing else tells a caller that is busy. */
const MAX_WAIT_MS = 5000

/** A longer gap between two looks is this thread's own, as in a debugger or a suspended laptop. */
const MAX_GAP_MS = 100

const SLEEP_MS = 0.02

const wait = { last: 0, total: 0 }
let sleepCell: Int32Array | undefined

/** Gives the core away for a moment, unless this is a page's main thread, which may not. Says whether to go on waiting. */
export function waitForThread(hasJustBegun: number): boolean {
  const now = performance.now()
  wait.total = hasJustBegun ? 0 : wait.total + Math.min(now - wait.last, MAX_GAP_MS)
  wait.last = now
  const mayBlock = typeof Window === 'undefined' || builtinModule('node:os') !== undefined
  if (mayBlock && !hasJustBegun) Atomics.wait((sleepCell ??= new Int32Array(new SharedArrayBuffer(4))), 0, 0, SLEEP_MS)
  return wait.total < MAX_WAIT_MS
}
