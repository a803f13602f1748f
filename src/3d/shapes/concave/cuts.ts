// Where to cut a region. Two points of its surface with air between them must end up in different pieces, so the best
// plane is the one that parts most such chords, each counted by how much air is round its middle.
import { spanOf } from '../geometry/hull'
import { cross, dot, length, minus, plus, type Point, times, unit } from '../geometry/points'
import { middleOf, NEGLIGIBLE } from './piece'
import { heightOver, type Plane, type Region } from './region'
import { areaOf, drawByWeight, drawPairs, evenU, pointIn } from './sampling'
import { nextCorner, normalOf } from './shells'
import type { Solid } from './solid'

const SAMPLES = 64
const CHORDS = 96
/** The chords from whose ends planes are proposed. */
const PROPOSERS = 12
/** Of a region with more triangles, only about so many are drawn from. */
const MAX_TRIANGLES = 1024

// A cut along the model's own edges and broad faces adds no vertices, and leaves a polyhedron's pieces exact.
const EDGE_MERIT = 1.3
const AXIS_MERIT = 1.1
/** A face's plane has a merit of one, and this much more times the share of the surface in it, up to a fifth. */
const BREADTH_MERIT = 4
/** Merit is divided by one plus this, times the share of the surface whose triangles are cut through. */
const SEVERING_COST = 2

interface Sample {
  readonly point: Point
  /** The solid's triangle that it is on. */
  readonly source: number
  /** From the worst point. */
  readonly distance: number
}

interface Chord {
  readonly ends: readonly Sample[]
  /** A little beyond the ends, so that the plane of an end's own face parts it. */
  readonly from: Point
  readonly to: Point
  readonly weight: number
}

const planeThrough = (point: Point, direction: Point): Plane => {
  const normal = unit(direction)
  return { normal, offset: dot(normal, point) }
}

/** Points from all over a region's surface, and from round its worst point. */
function samplesOf({ points, corners, sources }: Region, worst: Point): Sample[][] {
  const triangles: number[] = []
  for (let n = 0; n < Math.min(sources.length, MAX_TRIANGLES); n++)
    triangles.push(sources.length > MAX_TRIANGLES ? Math.floor(evenU(n) * sources.length) : n)
  const cornerOf = (triangle: number, corner: number): Point => points[corners[3 * triangle + corner]]
  const draw = (weights: number[]): Sample[] =>
    drawByWeight(weights, SAMPLES).map((index, n) => {
      const triangle = triangles[index]
      const point = pointIn(cornerOf(triangle, 0), cornerOf(triangle, 1), cornerOf(triangle, 2), n)
      return { point, source: sources[triangle], distance: length(minus(point, worst)) }
    })
  const areas = triangles.map((triangle) => areaOf(cornerOf(triangle, 0), cornerOf(triangle, 1), cornerOf(triangle, 2)))
  const everywhere = draw(areas)
  // A small hollow in a large region would be missed, so some chords are drawn from round the worst point.
  const nearby = [...everywhere, ...draw(areas.map(Math.sqrt))]
    .sort((a, b) => a.distance - b.distance)
    .slice(0, SAMPLES / 4)
  return [everywhere, nearby]
}

function chordsOf(solid: Solid, everywhere: Sample[], nearby: Sample[]): Chord[] {
  const negligible = NEGLIGIBLE * solid.size
  const chords: Chord[] = []
  const add = (a: Sample, b: Sample): void => {
    const weight = solid.clearanceAt(middleOf(a.point, b.point), negligible)
    if (!weight) return
    const beyond = times(unit(minus(b.point, a.point)), negligible)
    chords.push({ ends: [a, b], from: minus(a.point, beyond), to: plus(b.point, beyond), weight })
  }
  drawPairs(everywhere, everywhere, CHORDS, add)
  drawPairs(nearby, nearby, CHORDS / 4, add)
  // Where the hollows are slight, few chords find them.
  if (chords.length < CHORDS / 4) drawPairs(nearby, everywhere, CHORDS, add)
  return chords
}

function weightPartedBy(plane: Plane, chords: readonly Chord[]): number {
  let sum = 0
  for (let at = 0; at < chords.length; at++) {
    const chord = chords[at]
    if (heightOver(plane, chord.from) * heightOver(plane, chord.to) < 0) sum += chord.weight
  }
  return sum
}

function severs({ points, corners, size }: Solid, plane: Plane, triangle: number): boolean {
  const a = heightOver(plane, points[corners[3 * triangle]])
  const b = heightOver(plane, points[corners[3 * triangle + 1]])
  const c = heightOver(plane, points[corners[3 * triangle + 2]])
  return Math.min(a, b, c) < -NEGLIGIBLE * size && Math.max(a, b, c) > NEGLIGIBLE * size
}

/** The planes that halve the angles at a triangle's edges. */
function mitresOf({ points, corners }: Solid, twins: Int32Array, triangle: number): Plane[] {
  return [0, 1, 2].flatMap((edge) => {
    const corner = 3 * triangle + edge
    if (twins[corner] < 0) return []
    const start = points[corners[corner]]
    const along = minus(points[corners[nextCorner(corner)]], start)
    const [first, second] = [corner, twins[corner]].map((at) =>
      unit(cross(along, cross(minus(points[corners[nextCorner(nextCorner(at))]], start), along))),
    )
    return dot(first, second) < -0.9999 ? [] : planeThrough(start, minus(first, second))
  })
}

/** Planes to cut a region by, best first. `worst` is a point in the air that its hull holds. */
export function cutsFor(
  solid: Solid,
  twins: Int32Array,
  region: Region,
  vertices: readonly Point[],
  worst: Point,
): Plane[] {
  const [everywhere, nearby] = samplesOf(region, worst)
  const chords = chordsOf(solid, everywhere, nearby)
  const negligible = NEGLIGIBLE * solid.size
  const proposals: [plane: Plane, score: number][] = []
  let record = 0
  const propose = (plane: Plane, merit: number): void => {
    const score = weightPartedBy(plane, chords)
    // Most are out of the running before the triangles that they cut are counted.
    if (merit * score <= 0.5 * record) return
    const severed = everywhere.filter(({ source }) => severs(solid, plane, source)).length / SAMPLES
    const net = (merit * score) / (1 + SEVERING_COST * severed)
    record = Math.max(record, net)
    proposals.push([plane, net])
  }
  const weights = chords.map(({ weight }) => weight)
  for (const index of new Set(drawByWeight(weights, PROPOSERS))) {
    const { ends, from, to } = chords[index]
    const middle = middleOf(from, to)
    propose(planeThrough(middle, minus(to, from)), 1)
    for (const axis of [0, 1, 2])
      propose(
        planeThrough(
          middle,
          [0, 1, 2].map((part) => Number(part === axis)),
        ),
        AXIS_MERIT,
      )
    for (const { point, source } of ends) {
      const face = planeThrough(point, normalOf(solid.points, solid.corners, 3 * source))
      const share = everywhere.filter((other) => Math.abs(heightOver(face, other.point)) < negligible).length / SAMPLES
      propose(face, 1 + BREADTH_MERIT * Math.min(share, 0.2))
      for (const mitre of mitresOf(solid, twins, source)) propose(mitre, EDGE_MERIT)
    }
  }
  const best = proposals
    .sort((a, b) => b[1] - a[1])
    .slice(0, 3)
    .map(([plane]) => plane)
  const [first, second] = spanOf(vertices).corners.map((corner) => vertices[corner])
  return [...best, ...[worst, middleOf(first, second)].map((point) => planeThrough(point, minus(second, first)))]
}
