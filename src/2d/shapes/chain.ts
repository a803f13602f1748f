import { encodeChain } from '../../bridge/geometry-2d'
import { Geometry, type MassData } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { BUILD } from '../../core/shape'
import { acceptsFlag, acceptsObject, refuse } from '../../core/validate'
import type { Vec2, Vec2Like } from '../maths/vec2'
import { copyVertices, MIN_SIZE } from './checks'
import { convexHull, type Point } from './outline'
import { convexGeometry, type OutlineGeometry } from './outline-geometry'
import { Shape } from './shape'

export interface ChainOptions {
  /** Joins the last point to the first. The default is false. */
  closed?: boolean
}

const MAX_VERTICES = 2_000_000

/** Whether the kernel, with its 32-bit floats, can tell two points apart. */
function differ(a: Point, b: Point): boolean {
  const { abs, fround } = Math
  return abs(fround(a.x) - fround(b.x)) + abs(fround(a.y) - fround(b.y)) >= MIN_SIZE
}

class ChainGeometry extends Geometry<Point> {
  constructor(
    private readonly path: readonly Point[],
    private readonly isLoop: boolean,
    private readonly hull: OutlineGeometry,
  ) {
    super(hull.boundingRadius)
  }

  override boundingPoints(): readonly Point[] {
    return this.hull.boundingPoints()
  }

  protected computeMass(): MassData {
    return this.hull.mass
  }

  protected encodePieces(): ArrayBuffer[] {
    return [encodeChain(this.path, this.isLoop)]
  }

  protected override encodeSubstitute(): ArrayBuffer {
    return this.hull.encode(true)[0].geometry
  }
}

/**
 * A line of segments for terrain and containers. It is solid from both sides, and bodies slide over its seams without
 * a bump. On a dynamic body it collides as its convex hull, and has that hull's area and inertia.
 */
export class Chain extends Shape {
  /** Copies of the points that it was given. */
  vertices: Vec2[]
  closed: boolean

  constructor(points: readonly Vec2Like[], options: ChainOptions = {}) {
    super({ type: Shape.types.CHAIN })
    acceptsObject(this, 'options', options)
    this.vertices = copyVertices(this, points, 2, MAX_VERTICES)
    this.closed = options.closed ?? false
    coreOf(this).build('vertices', 'closed')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    acceptsFlag(this, 'closed', this.closed)
    const minCount = this.closed ? 3 : 2
    const path: Point[] = []
    const vertices = copyVertices(this, this.vertices, minCount, MAX_VERTICES)
    for (const point of vertices) {
      if (!path.length || differ(path[path.length - 1], point)) path.push(point)
    }
    // A path that ends where it began is a loop, whether or not it says so.
    const returns = (): boolean => path.length > 1 && !differ(path[0], path[path.length - 1])
    const isLoop = !!this.closed || (path.length > 3 && returns())
    while (isLoop && returns()) path.pop()
    if (path.length < minCount)
      refuse(this, 'the number of distinct vertices', `at least ${minCount}`, path.length, RangeError)
    return new ChainGeometry(path, isLoop, convexGeometry(convexHull(path), 0)).builtFrom({
      vertices,
      closed: this.closed,
    })
  }
}
