import { encodeHull } from '../../bridge/geometry-2d'
import { Geometry, type MassData } from '../../core/geometry'
import { RecentValues } from '../../core/recent-values'
import { massOf } from './mass'
import type { Point } from './outline'

/** Outlines up to this size are compared with recent ones. */
const MAX_SHARED_POINTS = 64

export function boundingRadiusOf(points: readonly Point[], convexRadius: number): number {
  let maxSquare = 0
  for (const { x, y } of points) maxSquare = Math.max(maxSquare, x * x + y * y)
  return Math.sqrt(maxSquare) + convexRadius
}

/** An anticlockwise outline, which may be a point or a segment, grown by a radius. */
export class OutlineGeometry extends Geometry<Point> {
  constructor(
    private readonly outline: readonly Point[],
    convexRadius: number,
    /** Convex, and needed only if the outline is not. */
    private readonly parts: readonly (readonly Point[])[] = [outline],
    boundingRadius = boundingRadiusOf(outline, convexRadius),
  ) {
    super(boundingRadius, convexRadius)
  }

  override boundingPoints(): readonly Point[] {
    return this.outline
  }

  protected computeMass(): MassData {
    return massOf(this.outline, this.convexRadius)
  }

  protected encodePieces(): ArrayBuffer[] {
    return this.parts.map((part) => {
      const { centre } = part === this.outline ? this.mass : massOf(part, 0)
      return encodeHull(part, this.convexRadius, centre)
    })
  }
}

const key: number[] = []

/** Finds the geometry of these points among recent ones, or else makes it. */
export function shareOutline(
  recent: RecentValues<OutlineGeometry>,
  points: readonly Point[],
  convexRadius: number,
  make: () => OutlineGeometry,
): OutlineGeometry {
  if (points.length > MAX_SHARED_POINTS) return make()
  const length = 1 + 2 * points.length
  key[0] = convexRadius
  for (let i = 0; i < points.length; i++) {
    key[1 + 2 * i] = points[i].x
    key[2 + 2 * i] = points[i].y
  }
  return recent.get(key, length) ?? recent.add(key.slice(0, length), make())
}

const recentConvex = new RecentValues<OutlineGeometry>(256)

/** The points are convex and anticlockwise, and must not be edited afterwards. */
export function convexGeometry(points: readonly Point[], convexRadius: number): OutlineGeometry {
  return shareOutline(recentConvex, points, convexRadius, () => new OutlineGeometry(points, convexRadius))
}
