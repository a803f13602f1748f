// The setting for threads. One pool serves each world in turn.
import type { ThreadPool } from 'clatter-physics/threads'
import type GUI from 'lil-gui'
import { element } from '../dom'
import { download } from '../problem'

const COUNTS = [
  ...new Set([1, 2, 4, 8, 16].map((count) => Math.min(count, Math.max(2, navigator.hardwareConcurrency)))),
]
const HINT = 'Threads help from 800 awake bodies in 2D and 400 in 3D, as in the piles.'

const wanted = { threads: 1 }
const note = Object.assign(element('p', HINT), { id: 'threads-note' })
let pool: ThreadPool | null = null

export const currentPool = (): ThreadPool | null => pool

async function replacePool(count: number): Promise<void> {
  // It holds a second kernel for each dimension, so it waits until it is needed.
  const library = count > 1 ? await download(import('clatter-physics/threads')) : undefined
  if (count !== wanted.threads) return
  pool?.close()
  const made = (pool = library ? new library.ThreadPool(count) : null)
  await made?.ready
  if (made === pool) note.textContent = made?.reason ?? `${made ? `${made.count} threads are ready. ` : ''}${HINT}`
}

export function addThreadsSetting(folder: GUI): void {
  folder
    .add(wanted, 'threads', COUNTS)
    .onChange((count: number) =>
      replacePool(count).catch((error) => (note.textContent = `No pool of threads could be started. ${error.message}`)),
    )
  folder.$children.append(note)
}
