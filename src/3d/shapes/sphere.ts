import { encodeRound } from '../../bridge/geometry-3d'
import type { EncodedShape, MassData } from '../../core/shape'
import { checkLength, sharedSolid, type Solid } from './dimensions'
import { symmetricMass } from './geometry/mass'
import { Shape, SHAPE_TYPES } from './shape'

export class Sphere extends Shape {
  radius: number
  #radius = 0
  #known?: Solid

  constructor(radius = 1) {
    super({ type: SHAPE_TYPES.SPHERE })
    this.radius = radius
    this.rebuild()
  }

  /** @internal */
  override rebuild(): void {
    this.boundingSphereRadius = this.#radius = checkLength('Sphere', 'radius', this.radius)
    this.#known = undefined
  }

  /** @internal */
  override encode(): readonly EncodedShape[] {
    return this.#solid.encoded
  }

  /** @internal */
  override massData(): MassData {
    return this.#solid.mass
  }

  get #solid(): Solid {
    return (this.#known ??= sharedSolid([this.#radius], () => {
      const square = this.#radius * this.#radius
      const mass = symmetricMass((4 / 3) * Math.PI * square * this.#radius, 0.4 * square, 0.4 * square, 0.4 * square)
      return { encoded: [{ geometry: encodeRound(this.#radius, 0) }], mass }
    }))
  }
}
