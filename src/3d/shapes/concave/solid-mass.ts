// The mass of a concave mesh. Each tetrahedron, segment and triangle is replaced by point masses with the same moments.
import type { MassData } from '../../../core/geometry'
import { massFromMoments } from '../geometry/mass'
import { dot, length, minus, plus, type Point, times } from '../geometry/points'
import { evenU, evenV } from './sampling'
import { normalOf } from './shells'
import { SHEET_THICKNESS, type Solid } from './solid'

/** So many lines find a volume to within a few parts in a thousand. */
const LINES = 8192
/** A tangle gets fewer, so that they cross no more triangles than this. */
const MAX_CROSSINGS = 32768
/** Of more loose triangles than this, neighbours in the list share one test of whether they are sheets. */
const MAX_SHEET_TESTS = 2048

class Moments {
  volume = 0
  private readonly first = [0, 0, 0]
  /** As xx, yy, zz, xy, yz, zx. */
  private readonly second = [0, 0, 0, 0, 0, 0]

  add(volume: number, point: Point): void {
    this.volume += volume
    for (let axis = 0; axis < 3; axis++) {
      this.first[axis] += volume * point[axis]
      this.second[axis] += volume * point[axis] * point[axis]
      this.second[axis + 3] += volume * point[axis] * point[(axis + 1) % 3]
    }
  }

  massOf(solid: Solid): MassData {
    const { unit } = solid
    const { centre, inertia } = massFromMoments(this.volume, this.first, this.second, unit)
    return { volume: this.volume * unit * unit * unit, centre: solid.place(centre), inertia }
  }
}

const cornersOf = ({ points, corners }: Solid, triangle: number): Point[] =>
  [0, 1, 2].map((corner) => points[corners[3 * triangle + corner]])

/** Exact. A tetrahedron from the origin has a twentieth at each corner, and the rest at its centroid. */
function addClosedShells(solid: Solid, moments: Moments): void {
  solid.isClosed.forEach((isClosed, triangle) => {
    if (!isClosed) return
    const [a, b, c] = cornersOf(solid, triangle)
    const volume = dot(a, normalOf(solid.points, solid.corners, 3 * triangle)) / 6
    for (const corner of [a, b, c, [0, 0, 0]]) moments.add(volume / 20, corner)
    moments.add(0.8 * volume, times(plus(plus(a, b), c), 0.25))
  })
}

/** Along parallel lines, takes off what overlapping shells have counted twice, and adds what loose triangles shut in. */
function correctAlongLines(solid: Solid, moments: Moments): void {
  const [width, depth, height] = solid.halfExtents
  // A line meets a triangle as often as the triangle's shadow covers the box's.
  let shadow = 0
  for (let at = 0; at < solid.corners.length; at += 3)
    shadow += Math.abs(normalOf(solid.points, solid.corners, at)[2]) / 2
  const lines = Math.ceil(Math.min(LINES, Math.max(64, (MAX_CROSSINGS * 4 * width * depth) / shadow)))
  for (let line = 0; line < lines; line++) {
    const [u, v] = [evenU(line + 1), evenV(line + 1)]
    const at = (share: number): Point => [(2 * u - 1) * width, (2 * v - 1) * depth, (2 * share - 1) * height]
    const crossings: [share: number, change: number][] = []
    solid.search.cross(at(0), [0, 0, 2 * height], (triangle, side, share) => {
      crossings.push([share, solid.isClosed[triangle] ? -side : 0])
    })
    crossings.sort((a, b) => a[0] - b[0])
    for (let next = 1, winding = 0; next < crossings.length; next++) {
      const [[from, change], [to]] = [crossings[next - 1], crossings[next]]
      winding += change
      const middle = at((from + to) / 2)
      const count = (winding > 0 || solid.enclosure?.contains(middle) ? 1 : 0) - winding
      if (!count) continue
      // Simpson's rule.
      const volume = (count * 8 * width * depth * height * (to - from)) / lines
      moments.add(volume / 6, at(from))
      moments.add(volume / 6, at(to))
      moments.add(volume / 1.5, middle)
    }
  }
}

/** A triangle has a third at the middle of each edge. */
function addSheets(solid: Solid, moments: Moments): void {
  const thickness = SHEET_THICKNESS * solid.size
  const loose = [...solid.isClosed.keys()].filter((triangle) => !solid.isClosed[triangle])
  let isSheet = true
  loose.forEach((triangle, at) => {
    const [a, b, c] = cornersOf(solid, triangle)
    const normal = normalOf(solid.points, solid.corners, 3 * triangle)
    if (at % Math.ceil(loose.length / MAX_SHEET_TESTS) === 0) {
      const centre = times(plus(plus(a, b), c), 1 / 3)
      const step = times(normal, thickness / 2 / (length(normal) || 1))
      isSheet = !solid.contains(plus(centre, step)) && !solid.contains(minus(centre, step))
    }
    if (!isSheet) return
    for (const sum of [plus(a, b), plus(b, c), plus(c, a)])
      moments.add((thickness * length(normal)) / 6, times(sum, 0.5))
  })
}

/** Nothing if it comes to no possible solid, as a shell that passes through itself may. */
export function solidMass(solid: Solid): MassData | undefined {
  const moments = new Moments()
  addClosedShells(solid, moments)
  if (solid.enclosure || solid.shells[1]?.volume) correctAlongLines(solid, moments)
  addSheets(solid, moments)
  const mass = moments.massOf(solid)
  const [xx, yy, zz, xy, yz, zx] = mass.inertia
  const determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * zx) + zx * (xy * yz - yy * zx)
  const isPossible =
    Math.min(xx, xx * yy - xy * xy, determinant) > 0 && 2 * Math.max(xx, yy, zz) < 1.000001 * (xx + yy + zz)
  return isPossible && mass.volume > 0 ? mass : undefined
}
