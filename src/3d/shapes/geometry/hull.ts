// The convex hull of any cloud of points, as the kernel needs it.
import { HullLimit } from '../../../bridge/generated/layout-3d'
import type { Polytope } from '../../../bridge/geometry-3d'
import { coplanarGroups, facesOf, trueCorners } from './merge-faces'
import { areaVector, cross, dot, indexOfBest, length, minus, plus, type Point, times, unit } from './points'
import { quickhull } from './quickhull'

// Shares of the cloud's size.
/** Faces that are this nearly coplanar become one. It allows for coordinates that were written with five digits. */
const COPLANAR = 3e-5
/** A flat cloud is given this thickness, so that it has an inside and an outside. */
const MIN_THICKNESS = 4e-5
const MIN_WIDTH = 1e-6

/** In 32 bits, the products of smaller lengths are zero. */
export const MIN_HULL_SIZE = 1e-7

/** Points are rounded to whole multiples of the size over this, which makes exact arithmetic on them possible. */
const GRID = 1099511627776

export interface Hull extends Polytope {
  /** For each vertex, the index of the point that it came from. */
  readonly sources: readonly number[]
}

interface Span {
  /** Four points that are far apart, far from one line and far from one plane. */
  corners: number[]
  size: number
  width: number
  thickness: number
  /** Of the first three. */
  normal: Point
}

export function spanOf(points: readonly Point[]): Span {
  const furthestFrom = (from: Point): number => indexOfBest(points, (point) => length(minus(point, from)))
  const first = furthestFrom(points[0])
  const base = points[first]
  const second = furthestFrom(base)
  const along = minus(points[second], base)
  const third = indexOfBest(points, (point) => length(cross(along, minus(point, base))))
  const area = cross(along, minus(points[third], base))
  const normal = unit(area)
  const heightOf = (point: Point): number => Math.abs(dot(normal, minus(point, base)))
  const fourth = indexOfBest(points, heightOf)
  const size = length(along)
  const thickness = heightOf(points[fourth])
  return { corners: [first, second, third, fourth], size, width: length(area) / size, thickness, normal }
}

/** Two copies of a flat cloud, one on each side of its plane. */
function thicken(points: readonly Point[], { corners, size, normal }: Span): Point[] {
  const offset = dot(normal, points[corners[0]])
  return [-0.5, 0.5].flatMap((side) =>
    points.map((point) => plus(point, times(normal, offset - dot(normal, point) + side * MIN_THICKNESS * size))),
  )
}

/** Moves to the front, one after another, the vertex that is furthest from all before it. */
function spreadOut(points: readonly Point[], vertices: number[]): void {
  const distances = vertices.map(() => Infinity)
  for (let next = 1; next < HullLimit.ScannedVertices; next++) {
    let best = next
    for (let at = next; at < vertices.length; at++) {
      distances[at] = Math.min(distances[at], length(minus(points[vertices[at]], points[vertices[next - 1]])))
      if (distances[at] > distances[best]) best = at
    }
    ;[vertices[next], vertices[best]] = [vertices[best], vertices[next]]
    distances[best] = distances[next]
  }
}

/** The faces of a cloud that has a volume, as indices of its points. */
function solidFaces(points: readonly Point[], { corners, size, thickness }: Span): (readonly number[])[] {
  const grid = points.map((point) => minus(point, points[corners[0]]).map((part) => Math.round((part / size) * GRID)))
  const tolerance = GRID * Math.min(COPLANAR, (0.05 * thickness) / size)
  const groupsOf = (cloud: readonly Point[], start: number[]): ReturnType<typeof coplanarGroups> =>
    coplanarGroups(cloud, quickhull(cloud, start, tolerance / 8), tolerance)

  // Ties and noise let in points from the middle of faces and edges. Those are dropped, and the hull is built again.
  const groups = groupsOf(grid, corners)
  const kept = [...trueCorners(grid, groups, tolerance)]
  const triangleCount = groups.reduce((sum, group) => sum + group.length, 0)
  if (kept.length === triangleCount / 2 + 2) return groups.flatMap((group) => facesOf(grid, group))
  const cloud = kept.map((index) => grid[index])
  const faces = groupsOf(cloud, spanOf(cloud).corners).flatMap((group) => facesOf(cloud, group))
  return faces.map((face) => face.map((corner) => kept[corner]))
}

/** Returns nothing if the points are all on one line. */
export function hullOf(cloud: readonly Point[]): Hull | undefined {
  if (cloud.length < 3) return undefined
  const span = spanOf(cloud)
  if (!(span.width > MIN_WIDTH * span.size && span.size > MIN_HULL_SIZE)) return undefined
  const isFlat = span.thickness < 0.5 * MIN_THICKNESS * span.size
  const solid = isFlat ? thicken(cloud, span) : cloud
  const solidSpan = isFlat ? spanOf(solid) : span
  const outlines = solidFaces(solid, solidSpan)

  const vertices = [...new Set(outlines.flat())].sort((a, b) => a - b)
  if (vertices.length > HullLimit.ScannedVertices) spreadOut(solid, vertices)
  const renumbered = new Map(vertices.map((vertex, index) => [vertex, index]))
  const points = vertices.map((vertex) => solid[vertex])
  const faces = outlines.map((outline) => outline.map((vertex) => renumbered.get(vertex)!))
  const planes = faces.map((face) => {
    const normal = unit(areaVector(points, face))
    return [...normal, face.reduce((max, corner) => Math.max(max, dot(normal, points[corner])), -Infinity)]
  })
  return { points, faces, planes, sources: vertices.map((vertex) => vertex % cloud.length) }
}
