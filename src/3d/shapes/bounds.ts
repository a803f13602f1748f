import type { Geometry } from '../../core/geometry'
import type { QuaternionLike } from '../maths/quaternion'
import type { Vec3, Vec3Like } from '../maths/vec3'
import type { Point } from './geometry/points'

const NO_POINTS: readonly Point[] = []

// Scratch. A fraction has an array hold floats.
const lower = [0.5, 0.5, 0.5]
const upper = [0.5, 0.5, 0.5]
/** The world's axes in the shape's frame. */
const axes = [0, 1, 2].map(() => [0.5, 0.5, 0.5])

/** The rows of the rotation's matrix. Like `vmult`, it scales by |q|². */
function findAxes({ x, y, z, w }: QuaternionLike): void {
  const kept = w * w - (x * x + y * y + z * z)
  axes[0][0] = kept + 2 * x * x
  axes[0][1] = 2 * (x * y - w * z)
  axes[0][2] = 2 * (x * z + w * y)
  axes[1][0] = 2 * (x * y + w * z)
  axes[1][1] = kept + 2 * y * y
  axes[1][2] = 2 * (y * z - w * x)
  axes[2][0] = 2 * (x * z - w * y)
  axes[2][1] = 2 * (y * z + w * x)
  axes[2][2] = kept + 2 * z * z
}

/** The range of some points along each of those axes, into `lower` and `upper`. */
function findExtents(points: readonly Point[]): void {
  for (let axis = 0; axis < 3; axis++) {
    const x = axes[axis][0]
    const y = axes[axis][1]
    const z = axes[axis][2]
    let min = points.length ? Infinity : 0
    let max = -min
    for (let at = 0; at < points.length; at++) {
      const point = points[at]
      const along = x * point[0] + y * point[1] + z * point[2]
      if (along < min) min = along
      if (along > max) max = along
    }
    lower[axis] = min
    upper[axis] = max
  }
}

/**
 * Sets `min` and `max` to the box around a geometry in a given pose. One that has no bounding points is taken as a
 * sphere of the given radius.
 */
export function boundGeometry(
  geometry: Geometry<Point> | undefined,
  radius: number,
  position: Vec3Like,
  quaternion: QuaternionLike,
  min: Vec3,
  max: Vec3,
): void {
  findAxes(quaternion)
  const points = geometry?.boundingPoints(axes)
  const margin = points ? geometry!.convexRadius : radius
  findExtents(points ?? NO_POINTS)
  const { x, y, z } = position
  min.set(x + lower[0] - margin, y + lower[1] - margin, z + lower[2] - margin)
  max.set(x + upper[0] + margin, y + upper[1] + margin, z + upper[2] + margin)
}

export function cornersOfBox(lower: Point, upper: Point): Point[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => lower.map((low, axis) => ((bits >> axis) & 1 ? upper[axis] : low)))
}
