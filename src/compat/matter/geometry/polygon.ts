// Measures and transforms lists of points. Bodies and the public `Vertices` are both built on it.
import { cos, sin } from '../../../core/trig'
import { ORIGIN, Vector } from './vector'

/** One side of the convex hull of points that are sorted along a line, without its last point. */
function hullSide<T extends Vector>(sorted: T[]): T[] {
  const side: T[] = []
  for (const point of sorted) {
    while (side.length > 1 && Vector.cross3(side.at(-2)!, side.at(-1)!, point) <= 0) side.pop()
    side.push(point)
  }
  return side.slice(0, -1)
}

/** The centroid. An outline without area gives its mean. */
export function centre(outline: Vector[]): Vector {
  let weight = 0
  let x = 0
  let y = 0
  // Measured from a vertex, so that a small outline far from the origin loses no digits.
  const origin = outline[0]
  for (let i = 2; i < outline.length; i++) {
    const ax = outline[i - 1].x - origin.x
    const ay = outline[i - 1].y - origin.y
    const bx = outline[i].x - origin.x
    const by = outline[i].y - origin.y
    const cross = ax * by - ay * bx
    weight += cross
    x += (ax + bx) * cross
    y += (ay + by) * cross
  }
  return weight === 0 ? mean(outline) : { x: origin.x + x / (3 * weight), y: origin.y + y / (3 * weight) }
}

export function mean(points: Vector[]): Vector {
  let x = 0
  let y = 0
  for (let i = 0; i < points.length; i++) {
    x += points[i].x
    y += points[i].y
  }
  return { x: x / points.length, y: y / points.length }
}

export function area(outline: Vector[], signed?: boolean): number {
  let sum = 0
  for (let i = 2; i < outline.length; i++) sum += Vector.cross3(outline[0], outline[i - 1], outline[i])
  return (signed ? sum : Math.abs(sum)) / 2
}

/** The moment of inertia about a point that the outline surrounds. */
export function inertiaAbout(outline: Vector[], mass: number, { x, y }: Vector): number {
  let moment = 0
  let weight = 0
  for (let i = 0; i < outline.length; i++) {
    const next = outline[i + 1 < outline.length ? i + 1 : 0]
    const ax = outline[i].x - x
    const ay = outline[i].y - y
    const bx = next.x - x
    const by = next.y - y
    const cross = Math.abs(ax * by - ay * bx)
    moment += cross * (ax * ax + ay * ay + (ax * bx + ay * by) + (bx * bx + by * by))
    weight += cross
  }
  return (mass * moment) / (6 * weight)
}

export const inertia = (outline: Vector[], mass: number): number => inertiaAbout(outline, mass, ORIGIN)

export function translate<T extends Vector>(points: T[], by: Vector, factor = 1): T[] {
  const x = by.x * factor
  const y = by.y * factor
  for (let i = 0; i < points.length; i++) {
    points[i].x += x
    points[i].y += y
  }
  return points
}

export function rotate<T extends Vector>(points: T[], angle: number, about: Vector): T[] {
  if (angle === 0) return points
  const { x: pivotX, y: pivotY } = about
  const cosine = cos(angle)
  const sine = sin(angle)
  for (let i = 0; i < points.length; i++) {
    const x = points[i].x - pivotX
    const y = points[i].y - pivotY
    points[i].x = pivotX + (x * cosine - y * sine)
    points[i].y = pivotY + (x * sine + y * cosine)
  }
  return points
}

export function scale<T extends Vector>(points: T[], scaleX: number, scaleY: number, { x, y }: Vector): T[] {
  for (let i = 0; i < points.length; i++) {
    points[i].x = x + (points[i].x - x) * scaleX
    points[i].y = y + (points[i].y - y) * scaleY
  }
  return points
}

/** The convex hull, clockwise from the rightmost point. */
export function hull<T extends Vector>(points: T[]): T[] {
  const sorted = [...points].sort((a, b) => b.x - a.x || b.y - a.y)
  return [...hullSide(sorted), ...hullSide(sorted.reverse())]
}
