import { threadScratch } from './context'
import { List } from './list'
import { clearRecord } from './memory'

const spare = threadScratch<List>()

/** From so many keys on, counting them by each byte is quicker than merging. */
const MANY_KEYS = 256

const COUNTS = threadScratch<usize>(1024)

/** A radix sort, which passes over the bytes in which all keys agree. Returns which of the two blocks has the result. */
function sortByBytes(keys: usize, other: usize, bytes: usize): usize {
  let from = keys
  let to = other
  let differing: u64 = 0
  for (let at = from; at < from + bytes; at += 8) differing |= load<u64>(at) ^ load<u64>(from)
  for (let byte: usize = 0; differing; byte++, differing >>= 8) {
    if (!(differing & 255)) continue
    clearRecord(COUNTS, 1024)
    for (let at = from; at < from + bytes; at += 8) {
      const count = COUNTS + 4 * <usize>load<u8>(at + byte)
      store<usize>(count, load<usize>(count) + 8)
    }
    for (let count = COUNTS, place = to; count < COUNTS + 1024; count += 4) {
      const next = place + load<usize>(count)
      store<usize>(count, place)
      place = next
    }
    for (let at = from; at < from + bytes; at += 8) {
      const count = COUNTS + 4 * <usize>load<u8>(at + byte)
      const place = load<usize>(count)
      store<usize>(count, place + 8)
      store<u64>(place, load<u64>(at))
    }
    const sorted = to
    to = from
    from = sorted
  }
  return from
}

/** The same, by merging runs of doubling length. */
function sortByMerging(keys: usize, other: usize, bytes: usize): usize {
  let from = keys
  let to = other
  for (let run: usize = 8; run < bytes; run <<= 1) {
    for (let start: usize = 0; start < bytes; start += 2 * run) {
      const middle = min(start + run, bytes)
      const end = min(middle + run, bytes)
      let left = start
      let right = middle
      for (let out = start; out < end; out += 8) {
        const a = left < middle ? load<u64>(from + left) : u64.MAX_VALUE
        const b = right < end ? load<u64>(from + right) : u64.MAX_VALUE
        const step = usize(a <= b) << 3
        store<u64>(to + out, min(a, b))
        left += step
        right += 8 - step
      }
    }
    const merged = to
    to = from
    from = merged
  }
  return from
}

/** Sorts a list of unsigned 64-bit keys. */
export function sortKeys(keys: List): void {
  const bytes = (<usize>keys.length) << 3
  const other = spare.reserve(bytes)
  const sorted = keys.length < MANY_KEYS ? sortByMerging(keys.data, other, bytes) : sortByBytes(keys.data, other, bytes)
  if (sorted !== keys.data) memory.copy(keys.data, sorted, bytes)
}

/** A key that sorts by a number first and by an id second. @inline */
export function keyOf(value: f32, id: i32): u64 {
  const bits = reinterpret<i32>(value + 0)
  return ((<u64>(<u32>(bits ^ ((bits >> 31) | i32.MIN_VALUE)))) << 32) | (<u64>id)
}

/** @inline */
export function keyAt(keys: List, index: i32): u64 {
  return load<u64>(keys.data + ((<usize>index) << 3))
}
