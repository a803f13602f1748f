import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { acceptsObject, refuse } from '../../core/validate'
import { Vec2, type Vec2Like } from '../maths/vec2'
import { checkSize, checkVertices, copyVertices, MIN_SIZE } from './checks'
import { decompose } from './decompose'
import { distance, type Point } from './outline'
import { boundingRadiusOf, OutlineGeometry, shareOutline } from './outline-geometry'
import { Shape } from './shape'

export interface PolygonOptions {
  /** Grows the outline by this much all round, which rounds its corners. The default is 0. */
  radius?: number
}

/** Cutting up an outline, and testing two outlines against each other, both take time in the square of this. */
const MAX_VERTICES = 10_000

const recentPolygons = new RecentValues<OutlineGeometry>(256)

/** A solid outline, in either winding. A concave one collides as convex parts, which are found for you. */
export class Polygon extends Shape {
  /** Copies of the points that it was given. */
  vertices: Vec2[]
  radius: number

  constructor(points: readonly Vec2Like[], options: PolygonOptions = {}) {
    super({ type: Shape.types.POLYGON })
    acceptsObject(this, 'options', options)
    this.vertices = copyVertices(this, points, 3, MAX_VERTICES)
    this.radius = options.radius ?? 0
    coreOf(this).build('vertices', 'radius')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const convexRadius = checkSize(this, 'radius', this.radius, 0) < MIN_SIZE ? 0 : this.radius
    checkVertices(this, this.vertices, 3, MAX_VERTICES)
    return shareOutline(recentPolygons, this.vertices, convexRadius, () => {
      const points = this.vertices.map(({ x, y }) => new Vec2(x, y))
      const size = points.reduce((max, point) => Math.max(max, distance(points[0], point)), 0)
      if (size < MIN_SIZE) refuse(this, 'the span of vertices', `at least ${MIN_SIZE}`, size, RangeError)
      const { outline, parts } = decompose(points, `Polygon ${this.id}: vertices`)
      const geometry = new OutlineGeometry(outline, convexRadius, parts, boundingRadiusOf(points, convexRadius))
      return geometry.builtFrom({ vertices: points, radius: convexRadius })
    })
  }
}
