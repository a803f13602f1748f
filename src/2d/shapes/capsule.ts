import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { BUILD } from '../../core/shape'
import { checkSize, MIN_SIZE } from './checks'
import type { Point } from './outline'
import { convexGeometry } from './outline-geometry'
import { Shape } from './shape'

/** A rectangle with a half circle at each end, along the y axis. */
export class Capsule extends Shape {
  radius: number
  /** Between the centres of the two ends. The whole capsule is longer by twice the radius. */
  length: number

  constructor(radius = 0.5, length = 1) {
    super({ type: Shape.types.CAPSULE })
    this.radius = radius
    this.length = length
    coreOf(this).build('radius', 'length')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const radius = checkSize(this, 'radius', this.radius)
    const half = checkSize(this, 'length', this.length, 0) / 2
    const ends = (2 * half < MIN_SIZE ? [0] : [-half, half]).map((y) => ({ x: 0, y }))
    return convexGeometry(ends, radius).builtFrom({ radius, length: this.length })
  }
}
