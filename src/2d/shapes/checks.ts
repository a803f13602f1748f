// Checks on the numbers that describe a 2D shape.
import { MAX_OFFSET } from '../../core/limits'
import { acceptsNumber, acceptsVector, isWithin, type Owner, refuse } from '../../core/validate'
import { Vec2, type Vec2Like } from '../maths/vec2'

/** Of a radius or a half extent. */
export const MIN_SIZE = 1e-6

export function checkSize(owner: Owner, field: string, value: number, min = MIN_SIZE): number {
  acceptsNumber(owner, field, value, min, MAX_OFFSET)
  return value
}

export function checkVertices(owner: Owner, points: readonly Vec2Like[], minCount: number, maxCount: number): void {
  if (!Array.isArray(points)) refuse(owner, 'vertices', 'an array of Vec2', points)
  acceptsNumber(owner, 'vertices.length', points.length, minCount, maxCount)
  for (let i = 0; i < points.length; i++) {
    const point = points[i]
    if (!isWithin(point?.x, MAX_OFFSET) || !isWithin(point.y, MAX_OFFSET)) {
      acceptsVector(owner, `vertices[${i}]`, point, 2, MAX_OFFSET)
    }
  }
}

/** Checks a list of points, and returns a copy. */
export function copyVertices(owner: Owner, points: readonly Vec2Like[], minCount: number, maxCount: number): Vec2[] {
  checkVertices(owner, points, minCount, maxCount)
  return points.map(({ x, y }) => new Vec2(x, y))
}
