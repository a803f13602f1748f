// The allocator. All of its state is in linear memory, like the rest of the kernel's, so a copy of the bytes below
// `heapTop()` is a copy of the world.
import { memoryGrew, outOfMemory } from './host'
import { world } from './records/world'

/** Blocks start on cache lines. */
const GRAIN: usize = 64
const PAGE_BITS: usize = 16
/** The heap stays below 2 GiB, so that addresses are positive in JavaScript. */
const MAX_PAGES: i32 = 32767

/** Lists leave blocks of this size and more behind as they grow. */
export const LARGE: usize = 4096

const TOP = memory.data(4, 4)
/** The first and last address of what is left of a large free block that is being cut up for small ones. */
const OFFCUT = memory.data(8, 4)
const LARGE_FREE_BLOCKS = memory.data(4, 4)
const FREE_LISTS = memory.data(128 * 4, 4)

/** Sizes up to 16 grains have a class each. Above that there are four classes to each doubling. */
function roundedSize(bytes: usize): usize {
  const step: usize = bytes <= 16 * GRAIN ? GRAIN : (<usize>1) << (<usize>29 - clz<usize>(bytes - 1))
  return (bytes + step - 1) & ~(step - 1)
}

function freeListFor(size: usize): usize {
  if (size <= 16 * GRAIN) return FREE_LISTS + 4 * (size / GRAIN)
  const shift = <usize>29 - clz<usize>(size - 1)
  return FREE_LISTS + 4 * (4 * shift + (size >> shift) - 20)
}

/** One past the last byte in use. */
export function heapTop(): usize {
  const top = load<usize>(TOP)
  return top ? top : (__heap_base + GRAIN - 1) & ~(GRAIN - 1)
}

/** Makes sure that the heap can grow by `bytes` more, and says whether it can. */
export function ensureRoom(bytes: usize): bool {
  const needed = <i32>((<u64>heapTop() + <u64>bytes) >> (<u64>PAGE_BITS)) + 1
  const pages = memory.size()
  if (needed <= pages) return true
  if (needed > MAX_PAGES) return false
  const wanted = min(MAX_PAGES, needed + min(needed >> 1, 32 + (needed >> 4)))
  if (memory.grow(wanted - pages) < 0 && memory.grow(needed - pages) < 0) return false
  memoryGrew()
  return true
}

/** The first free block of a size that `nextSize` gave, or zero. Each block starts with the address of the next. */
export function firstFreeBlock(size: usize): usize {
  return load<usize>(freeListFor(size))
}

export function nextSize(size: usize): usize {
  return roundedSize(size + 1)
}

/** @inline */
function takeFreeBlock(size: usize): usize {
  const list = freeListFor(size)
  const block = load<usize>(list)
  if (!block) return 0
  store<usize>(list, load<usize>(block))
  if (size >= LARGE) store<i32>(LARGE_FREE_BLOCKS, load<i32>(LARGE_FREE_BLOCKS) - 1)
  return block
}

/** Cuts a small block from a large free one, or returns zero. */
function takeOffcut(size: usize): usize {
  for (let large = LARGE; load<usize>(OFFCUT) + size > load<usize>(OFFCUT, 4); large = nextSize(large)) {
    if (!load<i32>(LARGE_FREE_BLOCKS)) return 0
    const block = takeFreeBlock(large)
    store<usize>(OFFCUT, block)
    store<usize>(OFFCUT, block ? block + large : 0, 4)
  }
  store<usize>(OFFCUT, load<usize>(OFFCUT) + size)
  return load<usize>(OFFCUT) - size
}

/** A block with undefined contents. */
export function allocateRaw(bytes: usize): usize {
  if (!ASC_NO_ASSERT && world.failingAllocation && !--world.failingAllocation) outOfMemory()
  const size = roundedSize(bytes)
  let block = takeFreeBlock(size)
  if (!block && size <= 16 * GRAIN) block = takeOffcut(size)
  if (block) return block
  if (!ensureRoom(size)) outOfMemory()
  const top = heapTop()
  store<usize>(TOP, top + size)
  return top
}

/** A block of zeros. */
export function allocate(bytes: usize): usize {
  const block = allocateRaw(bytes)
  // memory.fill leaves WebAssembly, which costs more than clearing a small record by hand.
  if (bytes > 1024) memory.fill(block, 0, bytes)
  else for (let at: usize = 0; at < bytes; at += 16) v128.store(block + at, i32x4.splat(0))
  return block
}

/** `bytes` is the size that was asked for. The first four bytes of the block are overwritten. */
export function release(block: usize, bytes: usize): void {
  const size = roundedSize(bytes)
  const list = freeListFor(size)
  if (size >= LARGE) store<i32>(LARGE_FREE_BLOCKS, load<i32>(LARGE_FREE_BLOCKS) + 1)
  store<usize>(block, load<usize>(list))
  store<usize>(list, block)
}
