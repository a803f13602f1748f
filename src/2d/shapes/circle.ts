import { Shape } from './shape'

const CENTRE = [{ x: 0, y: 0 }]

/** A true circle about the shape's origin. */
export class Circle extends Shape {
  radius: number

  constructor(radius = 1) {
    super({ type: Shape.types.CIRCLE })
    this.radius = radius
    this.rebuild()
  }

  /** @internal */
  override rebuild(): void {
    this.define(CENTRE, this.checkSize('radius', this.radius))
  }
}
