// Pairs by the ids of their colliders: a hash table with linear probing. The broadphase asks only whether a pair exists, so the
// keys lie together, and the pairs after them.
import { worldState } from '../../base/context'
import { allocate, release } from '../../base/memory'
import { Collider } from '../../base/records/collider'
import { Pair } from '../../base/records/pair'

const SLOT_BYTES: usize = 12

/** The ids differ, so no key is zero, which marks an empty slot. @inline */
export function keyFor(idA: i32, idB: i32): u64 {
  return ((<u64>min(idA, idB)) << 32) | (<u64>max(idA, idB))
}

@unmanaged
class PairSet {
  keys!: usize
  /** A power of two, or zero. */
  slots!: usize
  count!: i32

  @inline has(key: u64): bool {
    return this.count > 0 && this.keyIn(this.locate(key)) !== 0
  }

  @inline find(key: u64): Pair | null {
    return this.count ? load<Pair | null>(this.pairAddress(this.locate(key))) : null
  }

  /** See `base/prefetch.ts`. */
  @inline prefetch(key: u64): usize {
    return this.slots ? (<usize>this.keyIn(this.homeOf(key))) ^ load<usize>(this.pairAddress(this.homeOf(key))) : 0
  }

  add(key: u64, pair: Pair): void {
    if (<usize>this.count >= this.slots >> 1) this.grow()
    this.fill(this.locate(key), key, pair)
    this.count++
  }

  /** Moves later entries back into the hole, so that no search stops short of its key. */
  remove(key: u64): void {
    const mask = this.slots - 1
    let hole = this.locate(key)
    for (let slot = (hole + 1) & mask; this.keyIn(slot); slot = (slot + 1) & mask) {
      if (((slot - this.homeOf(this.keyIn(slot))) & mask) < ((slot - hole) & mask)) continue
      this.fill(hole, this.keyIn(slot), load<Pair>(this.pairAddress(slot)))
      hole = slot
    }
    this.fill(hole, 0, null)
    this.count--
  }

  @inline private keyIn(slot: usize): u64 {
    return load<u64>(this.keys + 8 * slot)
  }

  @inline private pairAddress(slot: usize): usize {
    return this.keys + 8 * this.slots + 4 * slot
  }

  @inline private fill(slot: usize, key: u64, pair: Pair | null): void {
    store<u64>(this.keys + 8 * slot, key)
    store<Pair | null>(this.pairAddress(slot), pair)
  }

  @inline private homeOf(key: u64): usize {
    return (<usize>((key * 0x9e3779b97f4a7c15) >> 36)) & (this.slots - 1)
  }

  /** The key's slot, or the empty one where it would go. */
  @inline private locate(key: u64): usize {
    let slot = this.homeOf(key)
    while (this.keyIn(slot) !== key && this.keyIn(slot)) slot = (slot + 1) & (this.slots - 1)
    return slot
  }

  private grow(): void {
    const oldKeys = this.keys
    const oldSlots = this.slots
    const slots = max<usize>(16, 2 * oldSlots)
    this.keys = allocate(slots * SLOT_BYTES)
    this.slots = slots
    for (let slot: usize = 0; slot < oldSlots; slot++) {
      const key = load<u64>(oldKeys + 8 * slot)
      if (key) this.fill(this.locate(key), key, load<Pair>(oldKeys + 8 * oldSlots + 4 * slot))
    }
    if (oldSlots) release(oldKeys, oldSlots * SLOT_BYTES)
  }
}

export const pairSet = worldState<PairSet>()

/** @inline */
export function pairBetween(a: Collider, b: Collider): Pair | null {
  return pairSet.find(keyFor(a.id, b.id))
}
