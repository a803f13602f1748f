// What computing a pair leaves for the commit: all that would touch anything but the pair and its own manifolds.
import { arena } from '../../base/arena'
import { threadScratch } from '../../base/context'
import { Body } from '../../base/records/body'
import { Manifold } from '../../base/records/pair'
import { zero } from '../../base/simd'

export const enum Change {
  /** Manifolds were replaced or removed, in a way that the graph or a body must hear of. */
  Manifolds = 1,
  /** It has fresh manifolds, and moves enough for their place in the order of hits to matter. */
  Hit = 2,
  /** It began or ceased to touch, is disjoint, or was stale. */
  Status = 4,
  /** `fastBody` is set. */
  Fast = 8,
  /** It has an overlap that is to be taken out as that of a placed body is. */
  Placed = 16,
}

@unmanaged
export class PairChanges {
  /** `Change` bits. */
  flags!: u8
  /** Manifolds that are out of the pair's list, but still in the graph and still allocated. */
  removed!: Manifold | null
  /** The manifolds may not stop this body for a whole step, so its path is to be cast afterwards. */
  fastBody!: Body
  /** Of a saved copy: the pair's place in `activePairs`. */
  index!: i32
}

/** One vector. */
const CHANGES_BYTES: usize = 16

/** Of the pair that is being computed. */
export const changes = threadScratch<PairChanges>(CHANGES_BYTES)

/** @inline */
export function clearChanges(): void {
  v128.store(changetype<usize>(changes), zero())
}

/** @inline */
export function noteChange(change: Change): void {
  changes.flags |= <u8>change
}

/** A copy that lasts until the arena is cleared. @inline */
export function saveChanges(index: i32): PairChanges {
  const copy = arena.take(CHANGES_BYTES)
  v128.store(copy, v128.load(changetype<usize>(changes)))
  changetype<PairChanges>(copy).index = index
  return changetype<PairChanges>(copy)
}
