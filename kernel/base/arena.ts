// Scratch whose addresses stay put while more is taken: the narrowphase's changes, and then the solver's batches. Its
// pages are kept from step to step. Growing one block instead would copy it and leave as much again behind.
import { threadScratch } from './context'
import { ownedBy, workerContextCount } from './crew'
import { allocateRaw, release } from './memory'

/** Pages double from the first size to the last, so that a small world stays small. */
const FIRST_PAGE: usize = 4096
const LAST_PAGE: usize = 256 << 10

/** A page's data starts on its second cache line. */
export const PAGE_HEADER: usize = 64

@unmanaged
class Page {
  next!: Page | null
  bytes!: usize
}

@unmanaged
export class Arena {
  first!: Page | null
  /** The page that is being filled, and what is left of it. */
  current!: Page | null
  free!: usize
  end!: usize

  /** `bytes` is a multiple of 16. The contents are undefined. */
  @inline take(bytes: usize): usize {
    if (this.free + bytes > this.end) this.nextPage(PAGE_HEADER + bytes)
    this.free += bytes
    return this.free - bytes
  }

  /** Gives back all that was taken. */
  clear(): void {
    this.current = null
    this.free = this.end = 0
  }

  private nextPage(needed: usize): void {
    const previous = this.current
    let page = previous ? previous.next : this.first
    if (!page || page.bytes < needed) {
      const tooSmall = page
      const bytes = max(needed, previous ? min(LAST_PAGE, previous.bytes << 1) : FIRST_PAGE)
      page = changetype<Page>(allocateRaw(bytes))
      page.bytes = bytes
      page.next = tooSmall ? tooSmall.next : null
      if (tooSmall) release(changetype<usize>(tooSmall), tooSmall.bytes)
      if (previous) previous.next = page
      else this.first = page
    }
    this.current = page
    this.free = changetype<usize>(page) + PAGE_HEADER
    this.end = changetype<usize>(page) + page.bytes
  }
}

export const arena = threadScratch<Arena>()

export function clearArenas(): void {
  arena.clear()
  for (let worker = 0; worker < workerContextCount(); worker++) ownedBy<Arena>(worker, arena).clear()
}
