// Searches the tree of an encoded mesh from JavaScript, for work that is done before the mesh is in any world.
import { MeshField, MeshNodeField } from './generated/layout-3d'
import { GeometryBlock } from './geometry-3d-block'

type Point = readonly number[]

// Within a node, in words.
const STRIDE = MeshNodeField.SIZE >> 2
const LOWER = MeshNodeField.lowerX >> 2
const UPPER = MeshNodeField.upperX >> 2
const CHILDREN = MeshNodeField.children >> 2

/** A box is opened only if the square of its distance is under this share of the best. Far points tie with many boxes. */
const WORTH_A_LOOK = 0.8

const beyond = (value: number, lower: number, upper: number): number =>
  value < lower ? lower - value : value > upper ? value - upper : 0

/** The square of the distance from a point to the segment from the origin to `u`. */
function squareToSegment(x: number, y: number, z: number, ux: number, uy: number, uz: number): number {
  const along = x * ux + y * uy + z * uz
  const square = ux * ux + uy * uy + uz * uz
  const share = along <= 0 ? 0 : along >= square ? 1 : along / square
  x -= share * ux
  y -= share * uy
  z -= share * uz
  return x * x + y * y + z * z
}

export class MeshSearch {
  private readonly boxes: Float32Array
  private readonly children: Int32Array
  private readonly vertices: Float32Array
  private readonly indices: Int32Array
  private readonly stack = new Int32Array(64)
  private readonly squares = new Float64Array(64)
  /** The last nearest triangle. The next point is often close to it. */
  private hint = -1

  constructor(bytes: ArrayBuffer) {
    const block = new GeometryBlock(bytes)
    const startOf = (field: number): number => block.getInteger(field) >> 2
    this.boxes = block.floats.subarray(startOf(MeshField.nodes))
    this.children = block.integers.subarray(startOf(MeshField.nodes) + CHILDREN)
    this.vertices = block.floats.subarray(startOf(MeshField.vertices))
    this.indices = block.integers.subarray(startOf(MeshField.triangles))
  }

  /** The distance to the surface, or up to 12% more. The search ends under `enough`, and looks no further than `limit`. */
  distanceTo(point: Point, enough = 0, limit = Infinity): number {
    const { boxes, children, stack, squares } = this
    const x = point[0]
    const y = point[1]
    const z = point[2]
    let best = Math.min(limit * limit, this.hint < 0 ? Infinity : this.squareTo(this.hint, x, y, z))
    stack[0] = squares[0] = 0
    for (let top = 1; top > 0 && best > enough * enough;) {
      if (squares[--top] > WORTH_A_LOOK * best) continue
      const node = stack[top] * STRIDE
      const bottom = top
      for (let slot = node; slot < node + 4 && children[slot]; slot++) {
        const dx = beyond(x, boxes[slot + LOWER], boxes[slot + UPPER])
        const dy = beyond(y, boxes[slot + LOWER + 4], boxes[slot + UPPER + 4])
        const dz = beyond(z, boxes[slot + LOWER + 8], boxes[slot + UPPER + 8])
        const toBox = dx * dx + dy * dy + dz * dz
        if (toBox > WORTH_A_LOOK * best) continue
        const child = children[slot]
        if (child < 0) {
          const square = this.squareTo(~child, x, y, z)
          if (square >= best) continue
          best = square
          this.hint = ~child
        } else {
          // The nearest goes on top.
          let at = top++
          for (; at > bottom && squares[at - 1] < toBox; at--) {
            squares[at] = squares[at - 1]
            stack[at] = stack[at - 1]
          }
          squares[at] = toBox
          stack[at] = child
        }
      }
    }
    return Math.sqrt(best)
  }

  /** Calls `visit` for each triangle between `from` and `from + span`, with 1 if the line leaves by its front, or else -1. */
  cross(from: Point, span: Point, visit: (triangle: number, side: number, share: number) => void): void {
    const { boxes, children, stack } = this
    stack[0] = 0
    for (let top = 1; top > 0;) {
      const node = stack[--top] * STRIDE
      for (let slot = node; slot < node + 4 && children[slot]; slot++) {
        let enter = 0
        let leave = 1
        for (let axis = 0; axis < 3 && enter <= leave; axis++) {
          const lower = boxes[slot + LOWER + 4 * axis] - from[axis]
          const upper = boxes[slot + UPPER + 4 * axis] - from[axis]
          if (span[axis] === 0) leave = lower > 0 || upper < 0 ? -1 : leave
          else {
            enter = Math.max(enter, (span[axis] > 0 ? lower : upper) / span[axis])
            leave = Math.min(leave, (span[axis] > 0 ? upper : lower) / span[axis])
          }
        }
        if (enter > leave) continue
        if (children[slot] > 0) stack[top++] = children[slot]
        else this.crossTriangle(~children[slot], from, span, visit)
      }
    }
  }

  private crossTriangle(triangle: number, from: Point, span: Point, visit: Parameters<MeshSearch['cross']>[2]): void {
    const { vertices, indices } = this
    const a = 4 * indices[3 * triangle]
    const b = 4 * indices[3 * triangle + 1]
    const c = 4 * indices[3 * triangle + 2]
    const x = from[0] - vertices[a], y = from[1] - vertices[a + 1], z = from[2] - vertices[a + 2] // prettier-ignore
    const ux = vertices[b] - vertices[a], uy = vertices[b + 1] - vertices[a + 1], uz = vertices[b + 2] - vertices[a + 2] // prettier-ignore
    const vx = vertices[c] - vertices[a], vy = vertices[c + 1] - vertices[a + 1], vz = vertices[c + 2] - vertices[a + 2] // prettier-ignore
    const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx // prettier-ignore
    const sx = y * span[2] - z * span[1], sy = z * span[0] - x * span[2], sz = x * span[1] - y * span[0] // prettier-ignore
    // Möller and Trumbore's test.
    const facing = nx * span[0] + ny * span[1] + nz * span[2]
    const share = -(nx * x + ny * y + nz * z) / facing
    const u = -(vx * sx + vy * sy + vz * sz) / facing
    const v = (ux * sx + uy * sy + uz * sz) / facing
    if (share >= 0 && share <= 1 && u >= 0 && v >= 0 && u + v <= 1) visit(triangle, facing > 0 ? 1 : -1, share)
  }

  private squareTo(triangle: number, x: number, y: number, z: number): number {
    const { vertices, indices } = this
    const a = 4 * indices[3 * triangle]
    const b = 4 * indices[3 * triangle + 1]
    const c = 4 * indices[3 * triangle + 2]
    x -= vertices[a]
    y -= vertices[a + 1]
    z -= vertices[a + 2]
    const ux = vertices[b] - vertices[a], uy = vertices[b + 1] - vertices[a + 1], uz = vertices[b + 2] - vertices[a + 2] // prettier-ignore
    const vx = vertices[c] - vertices[a], vy = vertices[c + 1] - vertices[a + 1], vz = vertices[c + 2] - vertices[a + 2] // prettier-ignore
    const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx // prettier-ignore
    const sx = y * nz - z * ny, sy = z * nx - x * nz, sz = x * ny - y * nx // prettier-ignore
    // The point's foot is at (u × U + v × V) / whole, from the first corner.
    const whole = nx * nx + ny * ny + nz * nz
    const u = -(vx * sx + vy * sy + vz * sz)
    const v = ux * sx + uy * sy + uz * sz
    let best = Infinity
    if (u < 0) best = squareToSegment(x, y, z, vx, vy, vz)
    if (v < 0) best = Math.min(best, squareToSegment(x, y, z, ux, uy, uz))
    if (u + v > whole) best = Math.min(best, squareToSegment(x - ux, y - uy, z - uz, vx - ux, vy - uy, vz - uz))
    const height = nx * x + ny * y + nz * z
    return best < Infinity ? best : (height * height) / whole
  }
}
