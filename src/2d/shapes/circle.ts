import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { checkSize } from './checks'
import type { Point } from './outline'
import { OutlineGeometry } from './outline-geometry'
import { Shape } from './shape'

const CENTRE = [{ x: 0, y: 0 }]

const recentCircles = new RecentValues<OutlineGeometry>(256)

/** A true circle about the shape's origin. */
export class Circle extends Shape {
  radius: number

  constructor(radius = 1) {
    super({ type: Shape.types.CIRCLE })
    this.radius = radius
    coreOf(this).build('radius')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const radius = checkSize(this, 'radius', this.radius)
    const key = [radius]
    return recentCircles.get(key) ?? recentCircles.add(key, new OutlineGeometry(CENTRE, radius).builtFrom({ radius }))
  }
}
