// Room for the solver's batches, in pages that are kept from step to step. Growing one block instead would copy it and
// leave as much again behind.
import { List, LIST_BYTES } from '../../base/list'
import { allocateRaw, release } from '../../base/memory'
import { Batch } from '../../base/wide'

/** Pages double from the first size to the last, so that a small world stays small. */
const FIRST_PAGE: usize = 4096
const DOUBLINGS = 6

/** The address and the size of each page. */
export const pages = changetype<List>(memory.data(LIST_BYTES, 4))

@unmanaged
class Cursor {
  /** The place in `pages` of the next page. */
  page!: i32
  free!: usize
  end!: usize
}

const cursor = changetype<Cursor>(memory.data(offsetof<Cursor>(), 4))

/** Batches linked in the order in which they are solved. */
@unmanaged
export class Chain {
  first!: Batch | null
  last!: Batch | null
}

export const contactBatches = changetype<Chain>(memory.data(offsetof<Chain>(), 4))
export const pinBatches = changetype<Chain>(memory.data(offsetof<Chain>(), 4))
export const rowBatches = changetype<Chain>(memory.data(offsetof<Chain>(), 4))

export function clearBatches(): void {
  contactBatches.first = pinBatches.first = rowBatches.first = null
  cursor.page = 0
  cursor.free = cursor.end = 0
}

function turnPage(bytes: usize): void {
  const at = cursor.page
  if (at === pages.length) pages.reserveMore(2)
  if (at === pages.length || pages.at<usize>(at + 1) < bytes) {
    const size = max(bytes, FIRST_PAGE << (<usize>min(at >> 1, DOUBLINGS)))
    const page = allocateRaw(size)
    if (at === pages.length) pages.length += 2
    else release(pages.at<usize>(at), pages.at<usize>(at + 1))
    pages.set<usize>(at, page)
    pages.set<usize>(at + 1, size)
  }
  cursor.free = pages.at<usize>(at)
  cursor.end = cursor.free + pages.at<usize>(at + 1)
  cursor.page += 2
}

/** A batch with undefined contents. */
export function appendBatch(chain: Chain, bytes: usize): Batch {
  if (cursor.free + bytes > cursor.end) turnPage(bytes)
  const batch = changetype<Batch>(cursor.free)
  cursor.free += bytes
  batch.next = null
  if (chain.first) changetype<Batch>(chain.last).next = batch
  else chain.first = batch
  chain.last = batch
  return batch
}
