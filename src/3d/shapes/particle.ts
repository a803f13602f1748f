import { encodeRound } from '../../bridge/geometry-3d'
import type { EncodedShape } from '../../core/shape'
import { Shape, SHAPE_TYPES } from './shape'

let encoded: readonly EncodedShape[] | undefined

/** A point. It has no volume and no inertia. */
export class Particle extends Shape {
  constructor() {
    super({ type: SHAPE_TYPES.PARTICLE })
  }

  /** @internal */
  override encode(): readonly EncodedShape[] {
    return (encoded ??= [{ geometry: encodeRound(0, 0) }])
  }
}
