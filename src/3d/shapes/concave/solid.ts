// The solid that a mesh stands for: what its closed shells hold, what its loose triangles shut in, and the sheets that
// are left. It is measured in units of its own, in which its vertices are whole numbers round the origin.
import { encodeMesh, type TriangleMesh } from '../../../bridge/geometry-3d-mesh'
import { MeshSearch } from '../../../bridge/mesh-search'
import { dimension } from '../../dimension'
import { extentOf, weld } from '../geometry/mesh'
import { length, minus, plus, type Point, pointsOf, times } from '../geometry/points'
import { Enclosure } from './enclosure'
import { distinctTriangles, findShells, normalOf, type Shell, turnOver } from './shells'

/** The units in the longest side of its box. 32-bit floats hold such coordinates exactly. */
const UNITS = 1 << 24
/** Vertices that round to the same multiple of this are one, as on the two sides of a seam. */
const WELD = 128
/** A triangle with air on both sides is this thick, as a share of the solid's size. */
export const SHEET_THICKNESS = 0.002
/** The largest closed shells are each decomposed alone. The rest are group 0, with the loose triangles. */
const MAX_GROUPS = 32

/** Keeps a line along z off the edges between whole numbers. */
const OFF_GRID = [0.0318309886, 0.0141421356, 0]
const UP = [0, 0, 4 * UNITS]

export class Solid {
  readonly points: readonly Point[]
  /** Three to a triangle. */
  readonly corners: readonly number[]
  readonly shells: readonly Shell[]
  /** For each triangle: whether it is of a closed shell, and so faces the air, and the group of that shell. */
  readonly isClosed: Uint8Array
  readonly groups: Uint8Array
  /** Half of each side of its box. */
  readonly halfExtents: Point
  /** What tolerances are shares of: its length, or less if it is spindly. */
  readonly size: number
  /** The length of one of its units. */
  readonly unit: number
  readonly search: MeshSearch
  readonly enclosure: Enclosure | undefined
  private readonly centre: Point

  /** Nothing if no triangle is left with an area. */
  static of(mesh: TriangleMesh): Solid | undefined {
    const { lower, upper } = extentOf(mesh.positions)
    const centre = times(plus(lower, upper), 0.5)
    const unit = Math.max(...minus(upper, lower)) / UNITS
    const fine = mesh.positions.map((value, at) => Math.round((value - centre[at % 3]) / unit))
    const joined = weld(
      fine.map((value) => Math.round(value / WELD)),
      mesh.indices,
    )
    const positions = new Float32Array(joined.positions.length)
    for (let at = 0; at < mesh.indices.length; at++) {
      for (let axis = 0; axis < 3; axis++) positions[3 * joined.indices[at] + axis] = fine[3 * mesh.indices[at] + axis]
    }
    const points = pointsOf(positions)
    const corners = distinctTriangles(joined.indices, points.length)
    const hasArea = corners.some((_, at) => at % 3 === 0 && length(normalOf(points, corners, at)) > 0)
    return hasArea ? new Solid(positions, points, corners, centre, unit) : undefined
  }

  private constructor(positions: Float32Array, points: Point[], corners: number[], centre: Point, unit: number) {
    this.points = points
    this.corners = corners
    this.centre = centre
    this.unit = unit
    this.halfExtents = extentOf(positions).upper.map((half) => Math.abs(half) + WELD)
    const shells = (this.shells = findShells(points, corners).sort((a, b) => b.volume - a.volume))
    const areas: number[] = []
    for (let at = 0; at < corners.length; at += 3) areas.push(length(normalOf(points, corners, at)) / 2)
    this.size = Math.min(UNITS, Math.sqrt(areas.reduce((sum, area) => sum + area, 0)))
    this.isClosed = new Uint8Array(areas.length)
    this.groups = new Uint8Array(areas.length)
    const closed = shells.filter(({ volume }) => volume > 0)
    closed.forEach(({ triangles }, rank) => {
      for (const triangle of triangles) {
        this.isClosed[triangle] = 1
        this.groups[triangle] = rank < MAX_GROUPS ? rank + 1 : 0
      }
    })
    const solid = new Int32Array(areas.map((_, triangle) => triangle).filter((triangle) => areas[triangle] > 0))
    const searchOf = (): MeshSearch =>
      new MeshSearch(encodeMesh({ positions, indices: new Int32Array(corners), solid }, dimension.pool))
    this.search = searchOf()
    if (this.hollowOut(closed, corners)) this.search = searchOf()

    const loose = corners.filter((_, at) => !this.isClosed[Math.floor(at / 3)]).map((vertex) => points[vertex])
    const enclosure = loose.length ? new Enclosure(loose, this.halfExtents, this.search) : undefined
    this.enclosure = enclosure?.isEmpty ? undefined : enclosure
  }

  /** In the mesh's frame. */
  place(point: Point): Point {
    return plus(this.centre, times(point, this.unit))
  }

  /** How many closed shells a point is in, less the cavities. With a group, only its shells count. */
  windingAt(point: Point, group?: number): number {
    const { isClosed, groups } = this
    let winding = 0
    this.search.cross(plus(point, OFF_GRID), UP, (triangle, side) => {
      if (isClosed[triangle] && (group === undefined || groups[triangle] === group)) winding += side
    })
    return winding
  }

  contains(point: Point, group?: number): boolean {
    if (this.shells[0].volume > 0 && this.windingAt(point, group) > 0) return true
    return !group && this.isInBox(point) && !!this.enclosure?.contains(point)
  }

  isInBox(point: Point): boolean {
    const { halfExtents } = this
    return (
      Math.abs(point[0]) <= halfExtents[0] &&
      Math.abs(point[1]) <= halfExtents[1] &&
      Math.abs(point[2]) <= halfExtents[2]
    )
  }

  /** How far a point is from the solid, up to a limit, or zero if that is less than `negligible`. */
  clearanceAt(point: Point, negligible: number, limit?: number): number {
    const distance = this.search.distanceTo(point, negligible, limit)
    return distance <= negligible || this.contains(point) ? 0 : distance
  }

  /** A shell that is within a larger one and wound against it is a cavity. Turns those inwards, and says if there are any. */
  private hollowOut(closed: readonly Shell[], corners: number[]): boolean {
    const cavities = closed.filter(({ triangles, wasInverted }, rank) => {
      const isAround = (outer: Shell, group: number): boolean =>
        triangles.every(
          (triangle, at) =>
            at % Math.ceil(triangles.length / 32) ||
            this.windingAt(this.points[corners[3 * triangle + (at % 3)]], group + 1) > 0,
        )
      const larger = closed.slice(0, Math.min(rank, MAX_GROUPS))
      if (larger.every((outer) => outer.wasInverted === wasInverted)) return false
      const outermost = larger.findIndex(isAround)
      if (outermost < 0) return false
      for (const triangle of triangles) this.groups[triangle] = outermost + 1
      return larger[outermost].wasInverted !== wasInverted
    })
    for (const { triangles } of cavities) for (const triangle of triangles) turnOver(corners, triangle)
    return cavities.length > 0
  }
}
