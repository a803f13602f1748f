import { acos, pow } from '../../../core/trig'
import type { Body } from '../bodies/body'
import { Common } from '../support/common'
import { edgeNormal } from './axes'
import * as polygon from './polygon'
import { Vector } from './vector'

export interface Vertex extends Vector {
  index: number
  body: Body
  /** The edge from here to the next vertex lies between two parts of a body. */
  isInternal: boolean
}

/** An array of vectors. `@types/matter-js` lets any object stand for one, so this does too. */
export type Vertices = object

/** The arc that replaces a corner. Whatever the corner's angle, its centre is where a right angle's would be. */
function roundedCorner(before: Vector, corner: Vector, after: Vector, radius: number, steps: number): Vector[] {
  const [entry, exit] = [edgeNormal(before, corner), edgeNormal(corner, after)]
  const centre = Vector.sub(corner, Vector.mult(Vector.normalise(Vector.add(entry, exit)), radius * Math.SQRT2))
  const stepAngle = acos(Common.clamp(Vector.dot(entry, exit), -1, 1)) / steps
  const radial = Vector.mult(entry, radius)
  return Array.from({ length: Math.ceil(steps) }, (_, i) => Vector.add(centre, Vector.rotate(radial, i * stepAngle)))
}

/** Outlines, which run clockwise on a screen whose y axis points down. */
export const Vertices = {
  create(points: Vector[], body?: Body): Vertex[] {
    return Array.from(points).map(({ x, y }, index) => ({ x, y, index, body: body!, isInternal: false }))
  },

  /** Reads pairs of numbers, as in `'L 0 0 L 40 0 L 40 40'`. For curves, see `Svg.pathToVertices`. */
  fromPath(path: string, body?: Body): Vertex[] {
    const numbers = (path.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number)
    const points = Array.from({ length: numbers.length >> 1 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }))
    return Vertices.create(points, body)
  },

  /** The centroid. An outline without area gives its mean. */
  centre: polygon.centre,
  mean: polygon.mean,
  area: polygon.area,
  /** The moment of inertia about the origin, for an outline that surrounds the origin. */
  inertia: polygon.inertia,
  translate: polygon.translate,
  rotate: polygon.rotate,

  /** For a convex, clockwise outline. Its boundary counts as inside. */
  contains(outline: Vector[], point: Vector): boolean {
    let from = outline[outline.length - 1]
    for (let i = 0; i < outline.length; from = outline[i++])
      if (Vector.cross3(from, outline[i], point) < 0) return false
    return true
  },

  /** About the centroid, unless a point is given. */
  scale<T extends Vector>(points: T[], scaleX: number, scaleY: number, about?: Vector): T[] {
    if (scaleX === 1 && scaleY === 1) return points
    return polygon.scale(points, scaleX, scaleY, about ?? Vertices.centre(points))
  },

  /** Rounds the corners. The last radius of a list serves for the rest. A quality of −1 follows the radius. */
  chamfer(
    outline: Vector[],
    radius?: number | number[],
    quality = -1,
    qualityMin?: number,
    qualityMax?: number,
  ): Vector[] {
    const radii = [radius ?? 8].flat()
    return outline.flatMap((corner, i) => {
      const size = radii[Math.min(i, radii.length - 1)]
      if (size === 0) return corner
      const wanted = quality === -1 ? 1.75 * pow(size, 0.32) : quality
      const steps = Common.clamp(wanted, qualityMin || 2, qualityMax || 14)
      const after = outline[(i + 1) % outline.length]
      return roundedCorner(outline.at(i - 1)!, corner, after, size, steps % 2 === 1 ? steps + 1 : steps)
    })
  },

  /** Sorts in place, by direction from the mean. */
  clockwiseSort<T extends Vector>(points: T[]): T[] {
    const mean = Vertices.mean(points)
    const sorted = points
      .map((point) => ({ point, angle: Vector.angle(mean, point) }))
      .sort((a, b) => a.angle - b.angle)
    sorted.forEach(({ point }, i) => (points[i] = point))
    return points
  },

  /** For an outline that does not cross itself. Gives null if it has no corners. */
  isConvex(outline: Vector[]): boolean {
    const turns = outline.map((corner, i) =>
      Vector.cross3(outline.at(i - 1)!, corner, outline[(i + 1) % outline.length]),
    )
    const [left, right] = [turns.some((turn) => turn < 0), turns.some((turn) => turn > 0)]
    return left || right ? left !== right : null!
  },

  /** The convex hull, clockwise from the rightmost point. */
  hull: polygon.hull,
}
