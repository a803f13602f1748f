// Cleans up triangle meshes as exporters write them.
import type { TriangleMesh } from '../../../bridge/geometry-3d-mesh'
import type { MassData } from '../../../core/geometry'
import { enclosedMass } from './mass'
import type { Point } from './points'

export const MAX_TRIANGLES = 4_000_000

/** A triangle whose height is less than this share of its length has no normal that 32 bits can find. */
const MIN_THICKNESS = 1e-6
/** Nor has one whose area is too small to square. */
const MIN_AREA = 1e-18

function mix(a: number, b: number): number {
  const product = Math.imul(a ^ (a >>> 15), 0x85ebca6b) + b
  return Math.imul(product ^ (product >>> 13), 0xc2b2ae35)
}

export interface Extent {
  readonly lower: Point
  readonly upper: Point
  /** No vertex is further from the origin. */
  readonly radius: number
}

export function extentOf(positions: Float32Array): Extent {
  const start = positions.length ? Infinity : 0
  const box = Float64Array.of(start, start, start, -start, -start, -start, 0)
  widen(box, positions)
  const [x, y, z, ...upper] = box.map((value) => value + 0)
  return { lower: [x, y, z], upper: upper.slice(0, 3), radius: Math.sqrt(box[6]) }
}

/** `box` has a lower corner, an upper corner and the square of a radius. */
function widen(box: Float64Array, positions: Float32Array): void {
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at]
    const y = positions[at + 1]
    const z = positions[at + 2]
    if (x < box[0]) box[0] = x
    if (y < box[1]) box[1] = y
    if (z < box[2]) box[2] = z
    if (x > box[3]) box[3] = x
    if (y > box[4]) box[4] = y
    if (z > box[5]) box[5] = z
    if (x * x + y * y + z * z > box[6]) box[6] = x * x + y * y + z * z
  }
}

/** The bits of a float, with -0 made into 0. */
const unsignedZero = (bits: number): number => (bits << 1 ? bits : 0)

/** For each vertex, the first one at the same place. */
function firstTwins(positions: Float32Array): Int32Array {
  const twins = new Int32Array(positions.length / 3)
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length)
  const shift = Math.clz32(twins.length) - 1
  // Each slot has a vertex plus one, or zero.
  const slots = new Int32Array(1 << (32 - shift))
  for (let vertex = 0, at = 0; vertex < twins.length; vertex++, at += 3) {
    let slot =
      mix(mix(mix(unsignedZero(bits[at]), 0), unsignedZero(bits[at + 1])), unsignedZero(bits[at + 2])) >>> shift
    for (; slots[slot]; slot = (slot + 1) & (slots.length - 1)) {
      const twin = 3 * slots[slot] - 3
      if (positions[twin] !== positions[at] || positions[twin + 1] !== positions[at + 1]) continue
      if (positions[twin + 2] === positions[at + 2]) break
    }
    twins[vertex] = (slots[slot] ||= vertex + 1) - 1
  }
  return twins
}

function hasArea(positions: Float32Array, a: number, b: number, c: number): boolean {
  const ux = positions[b] - positions[a]
  const uy = positions[b + 1] - positions[a + 1]
  const uz = positions[b + 2] - positions[a + 2]
  const vx = positions[c] - positions[a]
  const vy = positions[c + 1] - positions[a + 1]
  const vz = positions[c + 2] - positions[a + 2]
  const x = uy * vz - uz * vy
  const y = uz * vx - ux * vz
  const z = ux * vy - uy * vx
  const first = ux * ux + uy * uy + uz * uz
  const second = vx * vx + vy * vy + vz * vz
  const bound = MIN_THICKNESS * (first + second) + MIN_AREA
  const square = x * x + y * y + z * z
  // Nearly every triangle passes the first test, which needs no root.
  return square > bound * bound || Math.sqrt(square) > MIN_THICKNESS * Math.max(first, second) + MIN_AREA
}

function solidTriangles(positions: Float32Array, indices: Int32Array): Int32Array {
  const solid = new Int32Array(indices.length / 3)
  let count = 0
  for (let triangle = 0, at = 0; at < indices.length; triangle++, at += 3) {
    if (hasArea(positions, 3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2])) solid[count++] = triangle
  }
  return solid.subarray(0, count)
}

/** Numbers the vertices in the order of their first use. Rewrites `indices`, and returns the positions. */
function renumber(allPositions: Float32Array, twins: Int32Array, indices: Int32Array): Float32Array {
  // Each vertex's new index plus one, or zero.
  const numbers = new Int32Array(twins.length)
  const positions = new Float32Array(allPositions.length)
  let count = 0
  for (let at = 0; at < indices.length; at++) {
    const twin = twins[indices[at]]
    if (!numbers[twin]) {
      positions[3 * count] = allPositions[3 * twin]
      positions[3 * count + 1] = allPositions[3 * twin + 1]
      positions[3 * count + 2] = allPositions[3 * twin + 2]
      numbers[twin] = ++count
    }
    indices[at] = numbers[twin] - 1
  }
  return count < twins.length ? positions.slice(0, 3 * count) : positions
}

/** Joins the vertices that are at the same place, drops the unused ones, and finds the triangles that have an area. */
export function weld(allPositions: Float32Array, allIndices: ArrayLike<number>): TriangleMesh {
  const indices = new Int32Array(allIndices)
  const positions = renumber(allPositions, firstTwins(allPositions), indices)
  return { positions, indices, solid: solidTriangles(positions, indices) }
}

/** In a closed surface that is wound one way, each edge is run along once in each direction, so their hashes cancel. */
function isClosed({ indices }: TriangleMesh): boolean {
  let sum = 0
  for (let at = 0; at < indices.length; at++) {
    const from = indices[at]
    const to = indices[at % 3 === 2 ? at - 2 : at + 1]
    sum = (sum + mix(mix(from, 1), to) - mix(mix(to, 1), from)) | 0
  }
  return sum === 0
}

/** The solid that a mesh encloses, or nothing if it is open or flat. `size` is about its extent. */
export function meshMass(mesh: TriangleMesh, size: number): MassData | undefined {
  if (!isClosed(mesh)) return undefined
  const { positions, indices } = mesh
  const corner = (at: number): Point => [0, 1, 2].map((axis) => positions[3 * indices[at] + axis])
  const mass = enclosedMass(corner(0), (visit) => {
    for (let at = 0; at < indices.length; at += 3) visit(corner(at), corner(at + 1), corner(at + 2))
  })
  const [xx, yy, zz] = mass.inertia
  // Parts that are wound opposite ways can leave moments that no solid has.
  const isPossible = xx + yy > zz && yy + zz > xx && zz + xx > yy
  return isPossible && mass.volume > 1e-9 * size * size * size ? mass : undefined
}
