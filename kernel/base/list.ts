import { allocateRaw, release, roundedSize } from './memory'

/** A list grows by half up to this size, and beyond it by an eighth, since spare room is then much of a world's memory. */
const MAX_EAGER_BYTES: usize = 64 << 10

/** A growable array. Most lists hold 32-bit items (addresses or ids); `append` serves those of larger records. */
@unmanaged
export class List {
  data!: usize
  length!: i32
  /** In bytes. */
  capacity!: usize

  @inline at<T>(index: i32): T {
    assert(<u32>index < <u32>this.length)
    return load<T>(this.data + ((<usize>index) << 2))
  }

  @inline set<T>(index: i32, item: T): void {
    assert(<u32>index < <u32>this.length)
    store<T>(this.data + ((<usize>index) << 2), item)
  }

  /** Returns the item's index. */
  @inline push<T>(item: T): i32 {
    store<T>(this.append(4), item)
    return this.length - 1
  }

  @inline pop<T>(): T {
    assert(this.length > 0)
    return load<T>(this.data + ((<usize>--this.length) << 2))
  }

  /** Moves the last item into the place of the one at `index`, and returns it. */
  @inline swapRemove<T>(index: i32): T {
    const last = this.at<T>(this.length - 1)
    this.set<T>(index, last)
    this.length--
    return last
  }

  /** Adds a record of `stride` bytes with undefined contents, and returns its address. */
  @inline append(stride: usize): usize {
    const used = <usize>this.length * stride
    if (used + stride > this.capacity) this.grow(used + stride, used)
    this.length++
    return this.data + used
  }

  /** Makes room for `bytes` of scratch data, keeping nothing, and returns its address. */
  reserve(bytes: usize): usize {
    if (bytes > this.capacity) this.grow(bytes, 0)
    return this.data
  }

  /** Makes room for more 32-bit items. */
  reserveMore(count: i32): void {
    const used = (<usize>this.length) << 2
    if (used + ((<usize>count) << 2) > this.capacity) this.grow(used + ((<usize>count) << 2), used)
  }

  grow(bytes: usize, kept: usize): void {
    const capacity = roundedSize(bytes + (bytes >> (bytes < MAX_EAGER_BYTES ? 1 : 3)))
    const data = allocateRaw(capacity)
    memory.copy(data, this.data, kept)
    if (this.capacity) release(this.data, this.capacity)
    this.data = data
    this.capacity = capacity
  }
}

export const LIST_BYTES: i32 = 12

/** One of several lists that lie in a row, starting with `first`. @inline */
export function listAt(first: List, index: i32): List {
  return changetype<List>(changetype<usize>(first) + <usize>(index * LIST_BYTES))
}
