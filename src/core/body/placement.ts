import type { ShapeBase } from '../shape'

/** A shape in its place on a body. An edit makes a new one with the same key. */
export interface Placement {
  readonly key: number
  readonly shape: ShapeBase
  readonly offset: readonly number[]
  /** As it was written. */
  readonly orientation: readonly number[]
  /** As the kernel takes it. */
  readonly rotation: readonly number[]
}

export const ORIGIN: readonly number[] = [0, 0, 0]

let lastKey = 0

export function newPlacementKey(): number {
  return ++lastKey
}
