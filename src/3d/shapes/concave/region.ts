// A region is what some planes have cut out of a solid: the real triangles, clipped, and the corners that are buried.
import { cross, dot, length, minus, plus, type Point, times, unit } from '../geometry/points'
import { NEGLIGIBLE } from './piece'
import { normalOf } from './shells'
import type { Solid } from './solid'

export interface Plane {
  /** Of unit length. */
  readonly normal: Point
  readonly offset: number
}

export interface Region {
  /** The group of shells that it is cut from. */
  readonly group: number
  /** It lies below all of them. */
  readonly planes: readonly Plane[]
  readonly points: Point[]
  /** Three indices of `points` to a triangle. */
  readonly corners: number[]
  /** For each triangle, the solid's triangle that it is a part of. */
  readonly sources: number[]
}

export const heightOver = ({ normal, offset }: Plane, point: Point): number => dot(normal, point) - offset

/** Fills a region with triangles whose corners are indices of a larger list of points, which may grow to `capacity`. */
class Filler {
  /** Each point's index in the region plus one, or zero. */
  private readonly numbers: Int32Array

  constructor(
    readonly region: Region,
    private readonly points: readonly Point[],
    capacity = points.length,
  ) {
    this.numbers = new Int32Array(capacity)
  }

  add(source: number, a: number, b: number, c: number): void {
    this.region.corners.push(this.numberOf(a), this.numberOf(b), this.numberOf(c))
    this.region.sources.push(source)
  }

  addPolygon(source: number, outline: readonly number[]): void {
    for (let at = 2; at < outline.length; at++) this.add(source, outline[0], outline[at - 1], outline[at])
  }

  private numberOf(vertex: number): number {
    return (this.numbers[vertex] ||= this.region.points.push(this.points[vertex])) - 1
  }
}

const emptyRegion = (group: number, planes: readonly Plane[]): Region => ({
  group,
  planes,
  points: [],
  corners: [],
  sources: [],
})

/** One for each group of shells. */
export function wholeRegions({ points, corners, groups }: Solid): Region[] {
  const fillers: Filler[] = []
  groups.forEach((group, triangle) => {
    fillers[group] ??= new Filler(emptyRegion(group, []), points)
    fillers[group].add(triangle, corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2])
  })
  return fillers.flatMap(({ region }) => region)
}

/** For a triangle in a plane: 1 if the solid is above it, -1 if below, and 0 if it is a sheet. */
function solidSideOf(solid: Solid, region: Region, triangle: number, { normal }: Plane): number {
  const { points, corners, sources } = region
  if (solid.isClosed[sources[triangle]]) return dot(normalOf(points, corners, 3 * triangle), normal) > 0 ? -1 : 1
  if (!solid.enclosure) return 0
  const centre = times(
    corners
      .slice(3 * triangle, 3 * triangle + 3)
      .map((vertex) => points[vertex])
      .reduce(plus),
    1 / 3,
  )
  const step = times(normal, NEGLIGIBLE * solid.size)
  return Number(solid.contains(plus(centre, step), 0)) - Number(solid.contains(minus(centre, step), 0))
}

/** The parts below and above a plane. A vertex that is nearly in it counts as on both sides, so no sliver is cut off. */
export function cutRegion(solid: Solid, region: Region, plane: Plane): Region[] {
  const { group, planes, corners, sources } = region
  const points = region.points.slice()
  const heights = points.map((point) => heightOver(plane, point))
  const signs = heights.map((height) => (Math.abs(height) < NEGLIGIBLE * solid.size ? 0 : Math.sign(height)))
  const flipped = { normal: times(plane.normal, -1), offset: -plane.offset }
  const halves = [plane, flipped].map((bound) => emptyRegion(group, [...planes, bound]))
  const [lower, upper] = halves.map((half) => new Filler(half, points, points.length + 2 * sources.length))
  const crossings = new Map<number, number>()
  const crossingOf = (low: number, high: number): number => {
    const key = low * signs.length + high
    if (!crossings.has(key)) {
      const share = heights[low] / (heights[low] - heights[high])
      crossings.set(key, points.push(plus(points[low], times(minus(points[high], points[low]), share))) - 1)
    }
    return crossings.get(key)!
  }

  const sheets: [number, number[]][] = []
  sources.forEach((source, triangle) => {
    const a = corners[3 * triangle]
    const b = corners[3 * triangle + 1]
    const c = corners[3 * triangle + 2]
    const lowest = Math.min(signs[a], signs[b], signs[c])
    const highest = Math.max(signs[a], signs[b], signs[c])
    if (lowest >= 0 || highest <= 0) {
      const side = lowest + highest || solidSideOf(solid, region, triangle, plane)
      if (side) (side < 0 ? lower : upper).add(source, a, b, c)
      else sheets.push([source, [a, b, c]])
      return
    }
    const outline = [a, b, c]
    const [below, above]: number[][] = [[], []]
    outline.forEach((from, at) => {
      const to = outline[(at + 1) % 3]
      if (signs[from] <= 0) below.push(from)
      if (signs[from] >= 0) above.push(from)
      if (signs[from] * signs[to] >= 0) return
      const crossing = signs[from] < 0 ? crossingOf(from, to) : crossingOf(to, from)
      below.push(crossing)
      above.push(crossing)
    })
    lower.addPolygon(source, below)
    upper.addPolygon(source, above)
  })
  // A sheet in the plane goes where there is less, which is often nothing.
  const smaller = halves[0].sources.length < halves[1].sources.length ? lower : upper
  for (const [source, outline] of sheets) smaller.addPolygon(source, outline)
  return halves
}

/** The points within the solid's box at which three of a region's planes meet. */
function cornersOf(solid: Solid, { planes }: Region): Point[] {
  const corners: Point[] = []
  planes.forEach((a, first) =>
    planes.slice(0, first).forEach((b, second) => {
      const line = cross(a.normal, b.normal)
      for (const c of planes.slice(0, second)) {
        const volume = dot(line, c.normal)
        if (Math.abs(volume) < 1e-4) continue
        const sum = plus(times(cross(b.normal, c.normal), a.offset), times(cross(c.normal, a.normal), b.offset))
        const corner = times(plus(sum, times(line, c.offset)), 1 / volume)
        if (solid.isInBox(corner) && planes.every((plane) => heightOver(plane, corner) < 16)) corners.push(corner)
      }
    }),
  )
  return corners
}

/** Points whose hull is that of the solid within a region. */
export function cloudOf(solid: Solid, region: Region): Point[] {
  const corners = cornersOf(solid, region)
  if (!corners.length) return region.points
  const all = corners.concat(region.points.filter((_, at) => at % (1 + (region.points.length >> 8)) === 0))
  const middle = times(all.reduce(plus), 1 / all.length)
  // A corner may be on the surface, so it is judged from a little way into the region.
  const isBuried = (corner: Point): boolean => {
    const inwards = minus(middle, corner)
    const step = Math.min(8 * NEGLIGIBLE * solid.size, length(inwards) / 2)
    return solid.contains(plus(corner, times(unit(inwards), step)), region.group)
  }
  return region.points.concat(corners.filter(isBuried))
}
