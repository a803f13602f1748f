// Workers, in Node and in browsers. Their script is text in this package, so there is no file to serve.
import { WORKER_SOURCE } from '../bridge/generated/worker-source'
import { builtinModule, type Message } from './worker/protocol'

export interface Thread {
  post(message: Message): void
  /** From now on it does not keep Node running. */
  release(): void
  terminate(): void
}

interface ThreadListener {
  started(): void
  ended(cause: string): void
}

interface NodeWorker {
  on(type: string, listener: (detail: unknown) => void): void
  postMessage(message: Message): void
  unref(): void
  terminate(): void
}

interface NodeThreads {
  Worker: new (source: string, options: object) => NodeWorker
}

export function coreCount(): number {
  const os = builtinModule<{ availableParallelism(): number }>('node:os')
  return os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
}

/** What keeps this runtime from having threads, if anything does. */
export function findObstacle(): string | null {
  if (typeof SharedArrayBuffer === 'undefined' || globalThis.crossOriginIsolated === false) {
    return (
      'Memory cannot be shared, since the page is not cross-origin isolated. Serve it over HTTPS or from localhost, with the ' +
      'headers "Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".'
    )
  }
  if (builtinModule('node:worker_threads') || typeof Worker === 'function') return null
  return 'This runtime has no workers that can be reached. In Node, use version 20.16 or later.'
}

function startInNode({ Worker }: NodeThreads, listener: ThreadListener): Thread {
  // The program's own flags would load its hooks and preloads in each worker.
  const worker = new Worker(WORKER_SOURCE, { eval: true, execArgv: [], env: {} })
  worker.on('message', listener.started)
  worker.on('error', (error) => listener.ended(String(error)))
  worker.on('exit', () => listener.ended('It was terminated.'))
  return {
    post: (message) => worker.postMessage(message),
    release: () => worker.unref(),
    terminate: () => void worker.terminate(),
  }
}

let scriptUrl: string | undefined

function startInBrowser(listener: ThreadListener): Thread {
  const worker = new Worker((scriptUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }))))
  worker.onmessage = listener.started
  worker.onerror = (event) => {
    event.preventDefault()
    listener.ended(event.message ?? 'Under a Content Security Policy, add blob: to worker-src.')
  }
  return { post: (message) => worker.postMessage(message), release() {}, terminate: () => worker.terminate() }
}

export function startThread(listener: ThreadListener): Thread {
  const node = builtinModule<NodeThreads>('node:worker_threads')
  return node ? startInNode(node, listener) : startInBrowser(listener)
}
