import type { Geometry } from '../../core/geometry'
import type { QuaternionLike } from '../maths/quaternion'
import { Transform } from '../maths/transform'
import { Vec3, type Vec3Like } from '../maths/vec3'
import type { Point } from './geometry/points'

const corner = new Vec3()
const AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)]

/** Sets `min` and `max` to the box around some points in a given pose, grown by `convexRadius`. */
function boundPoints(
  points: readonly Point[],
  convexRadius: number,
  position: Vec3Like,
  quaternion: QuaternionLike,
  min: Vec3,
  max: Vec3,
): void {
  const start = points.length ? Infinity : 0
  let [minX, minY, minZ, maxX, maxY, maxZ] = [start, start, start, -start, -start, -start]
  for (const point of points) {
    const { x, y, z } = Transform.vectorToWorldFrame(quaternion, corner.set(point[0], point[1], point[2]), corner)
    minX = Math.min(minX, x)
    minY = Math.min(minY, y)
    minZ = Math.min(minZ, z)
    maxX = Math.max(maxX, x)
    maxY = Math.max(maxY, y)
    maxZ = Math.max(maxZ, z)
  }
  const { x, y, z } = position
  min.set(x + minX - convexRadius, y + minY - convexRadius, z + minZ - convexRadius)
  max.set(x + maxX + convexRadius, y + maxY + convexRadius, z + maxZ + convexRadius)
}

/** The same for a geometry. One that has no bounding points is taken as a sphere of the given radius. */
export function boundGeometry(
  geometry: Geometry<Point> | undefined,
  radius: number,
  position: Vec3Like,
  quaternion: QuaternionLike,
  min: Vec3,
  max: Vec3,
): void {
  const inverse = { x: -quaternion.x, y: -quaternion.y, z: -quaternion.z, w: quaternion.w }
  const axes = AXES.map((axis) => Transform.vectorToWorldFrame(inverse, axis, corner).toArray())
  const points = geometry?.boundingPoints(axes)
  boundPoints(points ?? [], points ? geometry!.convexRadius : radius, position, quaternion, min, max)
}

export function cornersOfBox(lower: Point, upper: Point): Point[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => lower.map((low, axis) => ((bits >> axis) & 1 ? upper[axis] : low)))
}
