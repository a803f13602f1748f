// What loose triangles shut in, found by flooding a grid from outside. Their winding and their edges play no part, so
// faces that only touch or cross each other make a solid, while a cup of one layer stays hollow.
import type { MeshSearch } from '../../../bridge/mesh-search'
import { length, minus, type Point } from '../geometry/points'

/** Along the longest side. An opening must be about two of them wide to let the air in. */
const CELLS = 72
/** Round the mesh, so that the flood gets everywhere and a search of neighbours stays in the grid. */
const BORDER = 3
/** A point that cannot see any of so many cells is taken to be shut in. */
const MAX_LOOKS = 12

const enum Cell {
  Enclosed,
  Surface,
  Air,
}

export class Enclosure {
  private readonly cells: Uint8Array
  private readonly spacing: number
  private readonly origin: Point
  private readonly strides: Point
  /** Where the cells up to two away are, nearest first. */
  private readonly neighbours: Point[] = []

  /** The triangles are three points each, within `halfExtents` of the origin along each axis. */
  constructor(
    corners: readonly Point[],
    halfExtents: Point,
    private readonly search: MeshSearch,
  ) {
    this.spacing = (2 * Math.max(...halfExtents)) / CELLS
    const [x, y, z] = halfExtents.map((half) => Math.ceil((2 * half) / this.spacing) + 2 * BORDER + 1)
    // Off the round numbers, where faces tend to be.
    this.origin = halfExtents.map((half) => -half - (BORDER + 0.37) * this.spacing)
    this.strides = [1, x, x * y]
    this.cells = new Uint8Array(x * y * z)
    for (let at = 0; at < corners.length; at += 3) this.mark(corners[at], corners[at + 1], corners[at + 2])
    this.flood()
    for (let n = 0; n < 125; n++)
      this.neighbours.push([n % 5, Math.floor(n / 5) % 5, Math.floor(n / 25)].map((at) => at - 2))
    this.neighbours.sort((a, b) => length(a) - length(b))
  }

  get isEmpty(): boolean {
    return !this.cells.includes(Cell.Enclosed)
  }

  /** A point near the surface goes with the nearest cell that it can see and that is off the surface. */
  contains(point: Point): boolean {
    const { cells, strides, origin, spacing } = this
    const index = this.indexOf(point[0], point[1], point[2])
    if (cells[index] !== Cell.Surface) return cells[index] === Cell.Enclosed
    const toCentre = point.map((value, axis) => spacing / 2 - ((value - origin[axis]) % spacing))
    let looks = 0
    for (const step of this.neighbours) {
      const cell = cells[index + step[0] + step[1] * strides[1] + step[2] * strides[2]]
      if (cell === Cell.Surface) continue
      let isBlocked = false
      const span = step.map((count, axis) => toCentre[axis] + count * spacing)
      this.search.cross(point, span, () => (isBlocked = true))
      if (!isBlocked) return cell === Cell.Enclosed
      if (++looks === MAX_LOOKS) break
    }
    return true
  }

  private indexOf(x: number, y: number, z: number): number {
    const { origin, spacing, strides } = this
    const across = Math.floor((x - origin[0]) / spacing) + Math.floor((y - origin[1]) / spacing) * strides[1]
    return across + Math.floor((z - origin[2]) / spacing) * strides[2]
  }

  /** Marks the cells of points along lines from `a` to the far side, which are close enough to leave no way through. */
  private mark(a: Point, b: Point, c: Point): void {
    const [u, v, w] = [minus(b, a), minus(c, b), minus(c, a)]
    const lines = Math.ceil((3 * length(v)) / this.spacing)
    const steps = Math.ceil((3 * Math.max(length(u), length(w))) / this.spacing)
    for (let step = 0; step <= steps; step++) {
      const along = step / steps
      for (let line = 0, count = Math.ceil(lines * along) || 1; line <= count; line++) {
        const across = (along * line) / count
        const x = a[0] + along * u[0] + across * v[0]
        const y = a[1] + along * u[1] + across * v[1]
        this.cells[this.indexOf(x, y, a[2] + along * u[2] + across * v[2])] = Cell.Surface
      }
    }
  }

  private flood(): void {
    const { cells } = this
    const steps = this.strides.flatMap((stride) => [stride, -stride])
    const queue = new Int32Array(cells.length)
    cells[0] = Cell.Air
    for (let next = 0, end = 1; next < end; next++) {
      const index = queue[next]
      for (let side = 0; side < 6; side++) {
        const other = index + steps[side]
        if (other < 0 || other >= cells.length || cells[other] !== Cell.Enclosed) continue
        cells[other] = Cell.Air
        queue[end++] = other
      }
    }
  }
}
