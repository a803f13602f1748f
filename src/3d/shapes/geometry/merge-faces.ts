// Joins a hull's coplanar triangles into polygons, so that a face rests on all of its corners.
import { cross, dot, length, minus, type Point, unit } from './points'
import type { HullTriangle } from './quickhull'

/** Groups the triangles that lie in one plane, each group grown from the largest triangle that is left. */
export function coplanarGroups(
  points: readonly Point[],
  triangles: readonly HullTriangle[],
  tolerance: number,
): HullTriangle[][] {
  const taken = new Set<HullTriangle>()
  const groups: HullTriangle[][] = []
  for (const seed of [...triangles].sort((a, b) => dot(b.normal, b.normal) - dot(a.normal, a.normal))) {
    if (taken.has(seed)) continue
    const normal = unit(seed.normal)
    const offset = dot(normal, points[seed.corners[0]])
    const group = [seed]
    taken.add(seed)
    for (const member of group) {
      for (const next of member.neighbours) {
        if (taken.has(next) || dot(next.normal, normal) < 0.5 * length(next.normal)) continue
        if (next.corners.some((corner) => offset - dot(normal, points[corner]) > tolerance)) continue
        taken.add(next)
        group.push(next)
      }
    }
    groups.push(group)
  }
  return groups
}

/** The corners round a group, or nothing if its rim is not one simple loop. */
function outlineOf(group: readonly HullTriangle[]): readonly number[] | undefined {
  if (group.length === 1) return group[0].corners
  const members = new Set(group)
  const next = new Map<number, number>()
  let edges = 0
  for (const { corners, neighbours } of group) {
    for (let edge = 0; edge < 3; edge++) {
      if (members.has(neighbours[edge])) continue
      next.set(corners[edge], corners[(edge + 1) % 3])
      edges++
    }
  }
  const [first] = next.keys()
  const outline = [first]
  for (let corner = next.get(first)!; corner !== first && outline.length <= edges; corner = next.get(corner)!) {
    outline.push(corner)
  }
  return outline.length === edges && next.size === edges ? outline : undefined
}

function cornerSides(points: readonly Point[], outline: readonly number[], at: number): [Point, Point] {
  const corner = points[outline[at]]
  return [minus(corner, points[outline.at(at - 1)!]), minus(points[outline[(at + 1) % outline.length]], corner)]
}

/** The vertices that are true corners: not inside a face, nor partway along an edge. */
export function trueCorners(
  points: readonly Point[],
  groups: readonly HullTriangle[][],
  tolerance: number,
): Set<number> {
  const corners = new Set<number>()
  const faceCounts = new Map<number, number>()
  for (const group of groups) {
    const outline = outlineOf(group)
    if (!outline) for (const triangle of group) for (const vertex of triangle.corners) corners.add(vertex)
    outline?.forEach((vertex, at) => {
      const [before, after] = cornerSides(points, outline, at)
      const count = (faceCounts.get(vertex) ?? 0) + 1
      faceCounts.set(vertex, count)
      const bulges = length(cross(before, after)) > tolerance * (length(before) + length(after))
      if (count > 2 || bulges || dot(before, after) < 0.999 * length(before) * length(after)) corners.add(vertex)
    })
  }
  return corners
}

/** A group as one polygon if that is convex, and otherwise as its triangles. */
export function facesOf(points: readonly Point[], group: readonly HullTriangle[]): (readonly number[])[] {
  const outline = outlineOf(group)
  const normal = unit(group[0].normal)
  const isConvex = outline?.every((_, at) => {
    const [before, after] = cornerSides(points, outline, at)
    return dot(cross(before, after), normal) > -1e-5 * length(before) * length(after)
  })
  return outline && isConvex ? [outline] : group.map(({ corners }) => corners)
}
