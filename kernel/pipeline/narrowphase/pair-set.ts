// Pairs by the ids of their colliders: a hash table with linear probing.
import { worldState } from '../../base/context'
import { allocate, release } from '../../base/memory'
import { Pair } from '../../base/records/pair'

@unmanaged
class Entry {
  key!: u64
  /** Null in an empty entry. */
  pair!: Pair | null
}

/** Padded to one vector. */
const ENTRY: usize = 16

/** @inline */
function entryAt(address: usize): Entry {
  return changetype<Entry>(address)
}

/** @inline */
export function keyFor(idA: i32, idB: i32): u64 {
  return ((<u64>min(idA, idB)) << 32) | (<u64>max(idA, idB))
}

@unmanaged
export class PairSet {
  entries!: usize
  /** The size of the entries in bytes, less that of one. */
  mask!: usize
  count!: i32

  @inline private homeOf(key: u64): usize {
    return (<usize>((key * 0x9e3779b97f4a7c15) >> 32)) & this.mask
  }

  /** The offset of the key's entry, or of the empty one where it would go. */
  @inline private locate(key: u64): usize {
    let at = this.homeOf(key)
    while (entryAt(this.entries + at).key !== key && entryAt(this.entries + at).pair) at = (at + ENTRY) & this.mask
    return at
  }

  @inline find(key: u64): Pair | null {
    return this.count ? entryAt(this.entries + this.locate(key)).pair : null
  }

  /** See `base/prefetch.ts`. */
  @inline prefetch(key: u64): usize {
    return this.entries ? load<usize>(this.entries + this.homeOf(key)) : 0
  }

  add(key: u64, pair: Pair): void {
    if (<usize>this.count * 2 * ENTRY >= this.mask) this.grow()
    const entry = this.entries + this.locate(key)
    entryAt(entry).key = key
    entryAt(entry).pair = pair
    this.count++
  }

  /** Moves later entries back into the hole, so that no search stops short of its key. */
  remove(key: u64): void {
    let hole = this.locate(key)
    for (let at = (hole + ENTRY) & this.mask; entryAt(this.entries + at).pair; at = (at + ENTRY) & this.mask) {
      if (((at - this.homeOf(entryAt(this.entries + at).key)) & this.mask) < ((at - hole) & this.mask)) continue
      v128.store(this.entries + hole, v128.load(this.entries + at))
      hole = at
    }
    v128.store(this.entries + hole, i32x4.splat(0))
    this.count--
  }

  private grow(): void {
    const old = this.entries
    const oldBytes = old ? this.mask + ENTRY : 0
    const bytes = max<usize>(16 * ENTRY, 2 * oldBytes)
    this.entries = allocate(bytes)
    this.mask = bytes - ENTRY
    for (let entry = old; entry < old + oldBytes; entry += ENTRY) {
      if (entryAt(entry).pair) v128.store(this.entries + this.locate(entryAt(entry).key), v128.load(entry))
    }
    if (old) release(old, oldBytes)
  }
}

export const pairSet = worldState<PairSet>()
