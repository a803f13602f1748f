import { MIN_SIZE, Shape } from './shape'

/** A rectangle with a half circle at each end, along the y axis. */
export class Capsule extends Shape {
  radius: number
  /** Between the centres of the two ends. The whole capsule is longer by twice the radius. */
  length: number

  constructor(radius = 0.5, length = 1) {
    super({ type: Shape.types.CAPSULE })
    this.radius = radius
    this.length = length
    this.rebuild()
  }

  /** @internal */
  override rebuild(): void {
    const radius = this.checkSize('radius', this.radius)
    const half = this.checkSize('length', this.length, 0) / 2
    const core = (2 * half < MIN_SIZE ? [0] : [-half, half]).map((y) => ({ x: 0, y }))
    this.define(core, radius)
  }
}
