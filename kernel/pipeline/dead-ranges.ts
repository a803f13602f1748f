// The memory that a snapshot need not copy: scratch, and free blocks.
import { Arena, arena, PAGE_HEADER } from '../base/arena'
import { CONTEXT_END, CONTEXT_LISTS, CONTEXT_PLAIN, SHARED_END, SHARED_LISTS, SHARED_PLAIN } from '../base/context'
import { contextOffsetOf, workerContextCount } from '../base/crew'
import { List, LIST_BYTES } from '../base/list'
import { firstFreeBlock, heapTop, LARGE, nextSize, offcutBytes, offcutStart } from '../base/memory'
import { listed } from './inspection'

/** A smaller block is quicker to copy than to step over. */
const MIN_BYTES: usize = 512

const MAX_FREE_BLOCKS = 128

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

/** Context -1 is the caller's. @inline */
function offsetOfContext(index: i32): usize {
  return index < 0 ? 0 : contextOffsetOf(index)
}

/** @inline */
function arenaOf(index: i32): Arena {
  return changetype<Arena>(changetype<usize>(arena) + offsetOfContext(index))
}

function maxRanges(): usize {
  let count = (SHARED_PLAIN - SHARED_LISTS) / LIST_BYTES + MAX_FREE_BLOCKS + 2
  for (let i = -1; i < workerContextCount(); i++) {
    count += (CONTEXT_PLAIN - CONTEXT_LISTS) / LIST_BYTES + 1
    for (let page = arenaOf(i).first; page; page = page!.next) count++
  }
  return count
}

export function listDeadRanges(): i32 {
  // The list must not grow on the way, since that could take a block that it has just called dead.
  listed.length = 0
  listed.reserve(8 * maxRanges())

  for (let size = LARGE; size < heapTop(); size = nextSize(size)) {
    for (let block = firstFreeBlock(size); block && listed.length < 2 * MAX_FREE_BLOCKS; block = load<usize>(block)) {
      listRange(block + 4, size - 4)
    }
  }
  if (offcutBytes() >= MIN_BYTES) listRange(offcutStart(), offcutBytes())
  listScratch(SHARED_LISTS, SHARED_PLAIN, SHARED_END)
  for (let i = -1; i < workerContextCount(); i++) {
    for (let page = arenaOf(i).first; page; page = page!.next)
      listRange(changetype<usize>(page) + PAGE_HEADER, page.bytes - PAGE_HEADER)
    const offset = offsetOfContext(i)
    listScratch(CONTEXT_LISTS + offset, CONTEXT_PLAIN + offset, CONTEXT_END + offset)
  }
  return listed.length >> 1
}
