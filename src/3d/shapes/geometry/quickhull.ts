// Barber, Dobkin and Huhdanpaa's quickhull. Whether a face can see a point is decided exactly, so the surface stays
// closed and convex however many points are coplanar, or nearly so.
import { cross, dot, indexOfBest, length, minus, type Point } from './points'

export interface HullTriangle {
  /** Anticlockwise from outside. */
  readonly corners: readonly number[]
  /** Across the edge from each corner to the next. */
  readonly neighbours: HullTriangle[]
  /** Outward, and as long as twice the area. */
  readonly normal: Point
}

interface Facet extends HullTriangle {
  readonly neighbours: Facet[]
  /** A bound on the rounding error of a product with the normal, for each unit of the other vector's length. */
  readonly error: number
  /** Points above it that are still to be added. */
  readonly outside: number[]
  removed: boolean
}

/** Six times the volume of a tetrahedron whose corners are whole numbers. */
function exactVolume(corners: readonly Point[]): number {
  const [a, b, c] = [1, 2, 3].map((corner) => minus(corners[corner], corners[0]).map(BigInt))
  return Number(
    c[0] * (a[1] * b[2] - a[2] * b[1]) + c[1] * (a[2] * b[0] - a[0] * b[2]) + c[2] * (a[0] * b[1] - a[1] * b[0]),
  )
}

/**
 * The hull of points whose coordinates are whole numbers below 2^50, grown from four of them that are not coplanar.
 * A point within `tolerance` of the surface may be left out.
 */
export function quickhull(points: readonly Point[], start: readonly number[], tolerance: number): HullTriangle[] {
  const facets: Facet[] = []

  function addFacet(...corners: number[]): Facet {
    const first = minus(points[corners[1]], points[corners[0]])
    const second = minus(points[corners[2]], points[corners[0]])
    const error = 4e-15 * length(first) * length(second)
    const facet = { corners, neighbours: [], normal: cross(first, second), error, outside: [], removed: false }
    facets.push(facet)
    return facet
  }

  function sees(facet: Facet, point: Point): boolean {
    const offset = minus(point, points[facet.corners[0]])
    const volume = dot(facet.normal, offset)
    if (Math.abs(volume) > facet.error * length(offset)) return volume > 0
    return exactVolume([...facet.corners.map((corner) => points[corner]), point]) > 0
  }

  /** Gives each point to the facet that it is highest above, if any. */
  function share(indices: Iterable<number>, among: readonly Facet[]): void {
    const normals = among.map(({ normal }) => normal.map((part) => part / length(normal)))
    const offsets = among.map(({ corners }, at) => dot(normals[at], points[corners[0]]))
    for (const index of indices) {
      let best = -1
      let record = tolerance
      for (let at = 0; at < among.length; at++) {
        const height = dot(normals[at], points[index]) - offsets[at]
        if (height > record) {
          record = height
          best = at
        }
      }
      if (best >= 0) among[best].outside.push(index)
    }
  }

  /** Joins a point to the rim of the hole that is left by removing every facet that sees it. */
  function addPoint(apex: number, seenFrom: Facet): void {
    const removed = [seenFrom]
    const byFirstCorner = new Map<number, Facet>()
    seenFrom.removed = true
    for (const facet of removed) {
      facet.neighbours.forEach((neighbour, edge) => {
        if (neighbour.removed) return
        if (sees(neighbour, points[apex])) {
          neighbour.removed = true
          removed.push(neighbour)
          return
        }
        const added = addFacet(facet.corners[edge], facet.corners[(edge + 1) % 3], apex)
        added.neighbours[0] = neighbour
        neighbour.neighbours[neighbour.corners.indexOf(added.corners[1])] = added
        byFirstCorner.set(added.corners[0], added)
      })
    }
    for (const added of byFirstCorner.values()) {
      added.neighbours[1] = byFirstCorner.get(added.corners[1])!
      added.neighbours[1].neighbours[2] = added
    }
    const orphans = removed.flatMap((facet) => facet.outside.splice(0)).filter((index) => index !== apex)
    share(orphans, [...byFirstCorner.values()])
  }

  // A triangle with two faces is a closed surface, to which the fourth point is added like any other.
  const front = addFacet(start[0], start[1], start[2])
  const back = addFacet(start[2], start[1], start[0])
  front.neighbours.push(back, back, back)
  back.neighbours.push(front, front, front)
  const facing = sees(front, points[start[3]]) ? front : back
  addPoint(start[3], facing)
  share(
    points.keys(),
    facets.filter((facet) => !facet.removed),
  )

  for (const facet of facets) {
    while (facet.outside.length) {
      const furthest = indexOfBest(facet.outside, (index) => dot(facet.normal, points[index]))
      const [apex] = facet.outside.splice(furthest, 1)
      if (sees(facet, points[apex])) addPoint(apex, facet)
    }
  }
  return facets.filter((facet) => !facet.removed)
}
