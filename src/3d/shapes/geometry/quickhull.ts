// Barber, Dobkin and Huhdanpaa's quickhull. Whether a face can see a point is decided exactly, so the surface stays
// closed and convex however many points are coplanar, or nearly so.
import { cross, dot, length, minus, type Point } from './points'

export interface HullTriangle {
  /** Anticlockwise from outside. */
  readonly corners: readonly number[]
  /** Across the edge from each corner to the next. */
  readonly neighbours: HullTriangle[]
  /** Outward, and as long as twice the area. */
  readonly normal: Point
}

class Facet implements HullTriangle {
  readonly neighbours: Facet[] = []
  readonly normal: Point
  /** A bound on the rounding error of a product with the normal, for each unit of the other vector's length. */
  readonly error: number
  /** Its plane, with a normal of unit length. */
  readonly x: number
  readonly y: number
  readonly z: number
  readonly offset: number
  /** Points above it that are still to be added. */
  outside: number[] | undefined = undefined
  removed = false

  constructor(
    points: readonly Point[],
    readonly corners: readonly number[],
  ) {
    const base = points[corners[0]]
    const first = minus(points[corners[1]], base)
    const second = minus(points[corners[2]], base)
    const normal = (this.normal = cross(first, second))
    const size = length(normal)
    this.error = 4e-15 * length(first) * length(second)
    this.x = normal[0] / size
    this.y = normal[1] / size
    this.z = normal[2] / size
    this.offset = this.x * base[0] + this.y * base[1] + this.z * base[2]
  }
}

/** Six times the volume of a tetrahedron whose corners are whole numbers. */
function exactVolume(corners: readonly Point[]): number {
  const [a, b, c] = [1, 2, 3].map((corner) => minus(corners[corner], corners[0]).map(BigInt))
  return Number(
    c[0] * (a[1] * b[2] - a[2] * b[1]) + c[1] * (a[2] * b[0] - a[0] * b[2]) + c[2] * (a[0] * b[1] - a[1] * b[0]),
  )
}

function sees(points: readonly Point[], facet: Facet, point: Point): boolean {
  const offset = minus(point, points[facet.corners[0]])
  const volume = dot(facet.normal, offset)
  if (Math.abs(volume) > facet.error * length(offset)) return volume > 0
  return exactVolume([...facet.corners.map((corner) => points[corner]), point]) > 0
}

/** Gives each point to the facet that it is highest above, if any is by more than the tolerance. */
function share(points: readonly Point[], indices: readonly number[], among: readonly Facet[], tolerance: number): void {
  for (let item = 0; item < indices.length; item++) {
    const point = points[indices[item]]
    let best = -1
    let record = tolerance
    for (let at = 0; at < among.length; at++) {
      const facet = among[at]
      const height = facet.x * point[0] + facet.y * point[1] + facet.z * point[2] - facet.offset
      if (height > record) {
        record = height
        best = at
      }
    }
    if (best >= 0) (among[best].outside ??= []).push(indices[item])
  }
}

/** Joins a point to the rim of the hole that is left by removing every facet that sees it. Returns the new facets. */
function addPoint(
  points: readonly Point[],
  apex: number,
  seenFrom: Facet,
  tolerance: number,
  byFirstCorner: Int32Array,
): Facet[] {
  const removed = [seenFrom]
  const added: Facet[] = []
  seenFrom.removed = true
  for (let next = 0; next < removed.length; next++) {
    const { neighbours, corners } = removed[next]
    for (let edge = 0; edge < 3; edge++) {
      const neighbour = neighbours[edge]
      if (neighbour.removed) continue
      if (sees(points, neighbour, points[apex])) {
        neighbour.removed = true
        removed.push(neighbour)
        continue
      }
      const facet = new Facet(points, [corners[edge], corners[(edge + 1) % 3], apex])
      facet.neighbours.push(neighbour, neighbour, neighbour)
      neighbour.neighbours[neighbour.corners.indexOf(facet.corners[1])] = facet
      byFirstCorner[corners[edge]] = added.push(facet) - 1
    }
  }
  for (let at = 0; at < added.length; at++) {
    const following = added[byFirstCorner[added[at].corners[1]]]
    added[at].neighbours[1] = following
    following.neighbours[2] = added[at]
  }
  for (let at = 0; at < removed.length; at++) {
    const { outside } = removed[at]
    removed[at].outside = undefined
    if (outside) share(points, outside, added, tolerance)
  }
  return added
}

/** Takes the highest point off a facet's list. */
function takeFurthest(points: readonly Point[], { normal }: Facet, outside: number[]): number {
  let furthest = 0
  let record = -Infinity
  for (let at = 0; at < outside.length; at++) {
    const height = dot(normal, points[outside[at]])
    if (height <= record) continue
    record = height
    furthest = at
  }
  return outside.splice(furthest, 1)[0]
}

/**
 * The hull of points whose coordinates are whole numbers below 2^50, grown from four of them that are not coplanar.
 * A point within `tolerance` of the surface may be left out.
 */
export function quickhull(points: readonly Point[], start: readonly number[], tolerance: number): HullTriangle[] {
  const byFirstCorner = new Int32Array(points.length)
  // A triangle with two faces is a closed surface, to which the fourth point is added like any other.
  const front = new Facet(points, [start[0], start[1], start[2]])
  const back = new Facet(points, [start[2], start[1], start[0]])
  front.neighbours.push(back, back, back)
  back.neighbours.push(front, front, front)
  const [facing, base] = sees(points, front, points[start[3]]) ? [front, back] : [back, front]
  const facets = [base, ...addPoint(points, start[3], facing, tolerance, byFirstCorner)]
  share(
    points,
    points.map((_, index) => index),
    facets,
    tolerance,
  )

  for (let next = 0; next < facets.length; next++) {
    const facet = facets[next]
    while (facet.outside?.length) {
      const apex = takeFurthest(points, facet, facet.outside)
      if (!sees(points, facet, points[apex])) continue
      const added = addPoint(points, apex, facet, tolerance, byFirstCorner)
      for (let at = 0; at < added.length; at++) facets.push(added[at])
    }
  }
  return facets.filter((facet) => !facet.removed)
}
