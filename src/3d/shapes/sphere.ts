import { encodeRound } from '../../bridge/geometry-3d'
import type { EncodedShape, MassData } from '../../core/shape'
import { checkLength, sharedEncoding } from './dimensions'
import { symmetricMass } from './geometry/mass'
import { Shape, SHAPE_TYPES } from './shape'

export class Sphere extends Shape {
  radius: number
  #radius = 0
  #encoded?: readonly EncodedShape[]

  constructor(radius = 1) {
    super({ type: SHAPE_TYPES.SPHERE })
    this.radius = radius
    this.rebuild()
  }

  /** @internal */
  override rebuild(): void {
    this.boundingSphereRadius = this.#radius = checkLength('Sphere', 'radius', this.radius)
    this.#encoded = undefined
  }

  /** @internal */
  override encode(): readonly EncodedShape[] {
    return (this.#encoded ??= sharedEncoding(`${this.#radius}`, () => encodeRound(this.#radius, 0)))
  }

  /** @internal */
  override massData(): MassData {
    const square = this.#radius * this.#radius
    return symmetricMass((4 / 3) * Math.PI * square * this.#radius, 0.4 * square, 0.4 * square, 0.4 * square)
  }
}
