import { encodeHull } from '../../bridge/geometry-2d'
import type { EncodedShape, MassData } from '../../core/shape'
import { massOf } from './mass'
import type { Point } from './outline'

/** @internal An outline grown by a radius, and what worlds need of it. It never changes, so equal shapes share one. */
export class Figure {
  #encoded?: EncodedShape[]
  #mass?: MassData

  /** The geometry has been checked. `parts` are convex, and needed only if the outline is not. */
  constructor(
    readonly outline: readonly Point[],
    readonly rounding: number,
    private readonly parts: readonly (readonly Point[])[] = [outline],
  ) {}

  get encoded(): readonly EncodedShape[] {
    return (this.#encoded ??= this.parts.map((part) => {
      const { centre } = part === this.outline ? this.mass : massOf(part, 0)
      return { geometry: encodeHull(part, this.rounding, centre) }
    }))
  }

  get mass(): MassData {
    return (this.#mass ??= massOf(this.outline, this.rounding))
  }
}
