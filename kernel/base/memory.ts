// The allocator. All of its state is in linear memory, like the rest of the kernel's, so a copy of the bytes from
// `stateStart()` to `heapTop()` is a copy of the world. Threads take turns at it.
import { HAS_THREADS, HEAP_START, WORLD_START, worldState } from './context'
import { catchUpWithGrowth, crew, isSharing, lockHeap, unlockHeap } from './crew'
import { memoryGrew, outOfMemory } from './host'
import { world } from './records/world'

/** Blocks start on cache lines. */
const GRAIN: usize = 64
const PAGE_BITS: usize = 16
/** The heap stays below 2 GiB, so that addresses are positive in JavaScript. */
const MAX_PAGES: i32 = 32767

/** Lists leave blocks of this size and more behind as they grow. */
export const LARGE: usize = 4096

@unmanaged
class Heap {
  /** Zero until something is allocated. */
  top!: usize
  /** What is left of a large free block that is being cut up for small ones. */
  offcut!: usize
  offcutEnd!: usize
  largeFreeBlocks!: i32
}

const heap = worldState<Heap>()

/** The first free block of each size class. */
const FREE_LISTS = worldState<usize>(128 * 4)

/** Sizes up to 16 grains have a class each. Above that there are four classes to each doubling. */
export function roundedSize(bytes: usize): usize {
  const step: usize = bytes <= 16 * GRAIN ? GRAIN : (<usize>1) << (<usize>29 - clz<usize>(bytes - 1))
  return (bytes + step - 1) & ~(step - 1)
}

function freeListFor(size: usize): usize {
  if (size <= 16 * GRAIN) return FREE_LISTS + 4 * (size / GRAIN)
  const shift = <usize>29 - clz<usize>(size - 1)
  return FREE_LISTS + 4 * (4 * shift + (size >> shift) - 20)
}

export function stateStart(): usize {
  return WORLD_START
}

/** One past the last byte in use. */
export function heapTop(): usize {
  return heap.top ? heap.top : HEAP_START
}

/** Makes sure that the heap can grow by `bytes` more, and says whether it can. */
export function ensureRoom(bytes: usize): bool {
  const needed = <i32>((<u64>heapTop() + <u64>bytes) >> (<u64>PAGE_BITS)) + 1
  const pages = memory.size()
  if (needed <= pages) return true
  if (needed > MAX_PAGES) return false
  const wanted = min(MAX_PAGES, needed + min(needed >> 1, 16 + (needed >> 6)))
  if (memory.grow(wanted - pages) < 0 && memory.grow(needed - pages) < 0) return false
  if (HAS_THREADS && isSharing()) crew.hasGrown = true
  else memoryGrew()
  return true
}

/** The first free block of a size that `nextSize` gave, or zero. Each block starts with the address of the next. */
export function firstFreeBlock(size: usize): usize {
  return load<usize>(freeListFor(size))
}

/** What is left of the large free block that is being cut up. Its contents are never read. */
export function offcutStart(): usize {
  return heap.offcut
}

export function offcutBytes(): usize {
  return heap.offcutEnd - heap.offcut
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
  if (size >= LARGE) heap.largeFreeBlocks--
  return block
}

/** Cuts a small block from a large free one, or returns zero. */
function takeOffcut(size: usize): usize {
  for (let large = LARGE; heap.offcut + size > heap.offcutEnd; large = nextSize(large)) {
    if (!heap.largeFreeBlocks) return 0
    const block = takeFreeBlock(large)
    heap.offcut = block
    heap.offcutEnd = block ? block + large : 0
  }
  heap.offcut += size
  return heap.offcut - size
}

/** Zero if there is no room. @inline */
function takeBlock(size: usize): usize {
  if (!ASC_NO_ASSERT && world.failingAllocation && !--world.failingAllocation) return 0
  let block = takeFreeBlock(size)
  if (!block && size <= 16 * GRAIN) block = takeOffcut(size)
  if (block || !ensureRoom(size)) return block
  const top = heapTop()
  heap.top = top + size
  return top
}

/** A block with undefined contents. */
export function allocateRaw(bytes: usize): usize {
  lockHeap()
  if (HAS_THREADS) catchUpWithGrowth(heapTop())
  const block = takeBlock(roundedSize(bytes))
  unlockHeap()
  if (!block) outOfMemory()
  return block
}

// memory.fill and memory.copy leave WebAssembly, which costs more than doing a small record by hand, 16 bytes at a
// time.

/** @inline */
export function clearRecord(address: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(address + at, i32x4.splat(0))
}

/** @inline */
export function copyRecord(to: usize, from: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at))
}

/** A block of zeros. */
export function allocate(bytes: usize): usize {
  const block = allocateRaw(bytes)
  if (bytes > 1024) memory.fill(block, 0, bytes)
  else clearRecord(block, bytes)
  return block
}

/** `bytes` is the size that was asked for. The first four bytes of the block are overwritten. */
export function release(block: usize, bytes: usize): void {
  const size = roundedSize(bytes)
  const list = freeListFor(size)
  lockHeap()
  if (size >= LARGE) heap.largeFreeBlocks++
  store<usize>(block, load<usize>(list))
  store<usize>(list, block)
  unlockHeap()
}
