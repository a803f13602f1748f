// A convex piece of a solid, and how badly it fits.
import { spanOf } from '../geometry/hull'
import { cross, dot, minus, plus, type Point, times, unit } from '../geometry/points'
import { quickhull } from '../geometry/quickhull'
import { areaOf, drawByWeight, drawPairs, pointIn } from './sampling'
import { SHEET_THICKNESS, type Solid } from './solid'

// Shares of the solid's size.
/** How far a piece may stand out into the air. A ring then has eight pieces. At half this, a heap takes twice the time. */
export const TOLERANCE = 0.025
/** How far it may fall short of a finely curved surface, which spares it most of that surface's vertices. */
const MAX_SHORTFALL = 0.0025
/** Anything less is rounding in the model. */
export const NEGLIGIBLE = 0.0006
/** The distance between the points at which a piece is tested. A hole that lies between them may be filled. */
const SPACING = 0.04

/** Makes a fault count for more if it is broad, so that the floor of a tray does not become a ramp up to its low rim. */
const BREADTH_WEIGHT = 6

export interface Piece {
  readonly vertices: readonly Point[]
  /** Three points each. */
  readonly faces: readonly (readonly Point[])[]
}

export interface Fit {
  /** As a share of the tolerance. */
  readonly error: number
  /** The point of the piece that is furthest from the solid. */
  readonly worst: Point
}

export const middleOf = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2]

/** Only differences need be whole. The half keeps every array one of floats, and so the code that reads them fast. */
const whole = (value: number): number => Math.floor(value) + 0.5

/** The hull of a cloud, which is made a sheet if it is flat. Nothing if it is a line. */
export function pieceOf(cloud: readonly Point[], { size }: Solid): Piece | undefined {
  if (cloud.length < 3) return undefined
  const { corners, width, thickness, normal, size: extent } = spanOf(cloud)
  if (!(width > 1e-5 * size)) return undefined
  const base = cloud[corners[0]]
  const along = unit(minus(cloud[corners[1]], base))
  const sheet = SHEET_THICKNESS * size
  const isFlat = thickness < 0.02 * sheet
  // A point that is just above both faces of a sharp edge may be far beyond it. So the hull is found in a frame that is
  // stretched until no edge is sharp. A flat cloud is lifted to either side in turn.
  const across = times(cross(normal, along), Math.max(1, extent / width / 4))
  const up = times(normal, isFlat ? 0 : Math.max(1, extent / thickness / 4))
  const inFrame = (point: Point, lift: number): Point => {
    const offset = minus(point, base)
    return [whole(dot(offset, along)), whole(dot(offset, across)), whole(dot(offset, up) + lift)]
  }
  const grid = cloud.map((point) => inFrame(point, 0))
  if (isFlat) for (const point of cloud) grid.push(inFrame(point, extent / 2))
  const tolerance = MAX_SHORTFALL * size * Math.min(1, Math.max(0.01, cloud.length / 100 - 1))
  const triangles = quickhull(grid, isFlat ? spanOf(grid).corners : corners, tolerance)
  const vertices: Point[] = []
  const isTaken = new Uint8Array(cloud.length)
  const take = (corner: number): Point => {
    const index = corner % cloud.length
    if (!isTaken[index]) vertices.push(cloud[index])
    isTaken[index] = 1
    return cloud[index]
  }
  return { vertices, faces: triangles.map(({ corners }) => [take(corners[0]), take(corners[1]), take(corners[2])]) }
}

/** The vertices of a piece that is at least as thick as a sheet. */
export function thickened({ vertices }: Piece, { size }: Solid): readonly Point[] {
  const { thickness, normal } = spanOf(vertices)
  const lacking = SHEET_THICKNESS * size - thickness
  if (lacking < 0.5 * SHEET_THICKNESS * size) return vertices
  return vertices.flatMap((point) => [
    plus(point, times(normal, lacking / 2)),
    plus(point, times(normal, -lacking / 2)),
  ])
}

/** A first, rough look takes so many points from the faces, and as many from inside, where a sealed cavity would be. */
const ROUGH_SAMPLES = 12

/** Once a piece is seen not to fit, it gets no closer look, and its error may be greater than is said. */
export function fitOf({ faces, vertices }: Piece, solid: Solid, maxError = Infinity): Fit {
  const { size } = solid
  const tolerance = TOLERANCE * size
  const spacing = SPACING * size
  let worst = vertices[0]
  let greatest = 0
  const test = (point: Point): number => {
    const clearance = solid.clearanceAt(point, NEGLIGIBLE * size, maxError * tolerance)
    if (clearance > greatest) worst = point
    greatest = Math.max(greatest, clearance)
    return clearance
  }
  const areas = faces.map((face) => areaOf(face[0], face[1], face[2]))
  drawByWeight(areas, ROUGH_SAMPLES).forEach((at, n) => test(pointIn(faces[at][0], faces[at][1], faces[at][2], n)))
  drawPairs(vertices, vertices, ROUGH_SAMPLES, (a, b) => test(middleOf(a, b)))

  let integral = 0
  for (let at = 0, drawn = 0; at < faces.length && greatest <= tolerance; at++) {
    const face = faces[at]
    const share = areas[at] / (spacing * spacing)
    // Small faces take turns.
    const end = drawn + share + Math.min(1, 4 * share)
    const count = Math.floor(end) - Math.floor(drawn)
    for (let n = 0; n < count && greatest <= tolerance; n++) {
      const clearance = test(pointIn(face[0], face[1], face[2], at + n))
      integral += (clearance * clearance * areas[at]) / count
    }
    drawn = end
  }
  return { error: Math.max(greatest, (BREADTH_WEIGHT * Math.sqrt(integral)) / size) / tolerance, worst }
}
