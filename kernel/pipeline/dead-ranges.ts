// The memory that a snapshot need not copy: scratch, and free blocks.
import { arena, PAGE_HEADER } from '../base/arena'
import { CONTEXT_END, CONTEXT_LISTS, CONTEXT_PLAIN, SHARED_END, SHARED_LISTS, SHARED_PLAIN } from '../base/context'
import { List, LIST_BYTES } from '../base/list'
import { firstFreeBlock, heapTop, LARGE, nextSize, offcutBytes, offcutStart } from '../base/memory'
import { listed } from './inspection'

/** A smaller block is quicker to copy than to step over. */
const MIN_BYTES: usize = 512

const MAX_FREE_BLOCKS = 128

/** Bounds the number of scratch lists and plain ranges. */
function maxScratchRanges(): usize {
  return (SHARED_PLAIN - SHARED_LISTS + CONTEXT_PLAIN - CONTEXT_LISTS) / LIST_BYTES + 2
}

function listRange(start: usize, bytes: usize): void {
  listed.push<usize>(start)
  listed.push<usize>(bytes)
}

function listScratch(lists: usize, plain: usize, end: usize): void {
  for (let address = lists; address < plain; address += LIST_BYTES) {
    const list = changetype<List>(address)
    if (list.capacity >= MIN_BYTES) listRange(list.data, list.capacity)
  }
  listRange(plain, end - plain)
}

export function listDeadRanges(): i32 {
  let pages: usize = 0
  for (let page = arena.first; page; page = page!.next) pages++
  // The list must not grow on the way, since that could take a block that it has just called dead.
  listed.length = 0
  listed.reserve(8 * (pages + maxScratchRanges() + MAX_FREE_BLOCKS + 1))

  for (let size = LARGE; size < heapTop(); size = nextSize(size)) {
    for (let block = firstFreeBlock(size); block && listed.length < 2 * MAX_FREE_BLOCKS; block = load<usize>(block)) {
      listRange(block + 4, size - 4)
    }
  }
  if (offcutBytes() >= MIN_BYTES) listRange(offcutStart(), offcutBytes())
  for (let page = arena.first; page; page = page!.next) {
    listRange(changetype<usize>(page) + PAGE_HEADER, page.bytes - PAGE_HEADER)
  }
  listScratch(SHARED_LISTS, SHARED_PLAIN, SHARED_END)
  listScratch(CONTEXT_LISTS, CONTEXT_PLAIN, CONTEXT_END)
  return listed.length >> 1
}
