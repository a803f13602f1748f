// Turns a triangle mesh into the kernel's bytes, tree included.
import { GeometryField, GeometryFlag } from './generated/layout'
import { GeometryKind, MeshField, MeshNodeField } from './generated/layout-3d'
import { blockWithTables, type GeometryBlock } from './geometry-3d-block'
import { HUGE } from './huge'
import { buildTree } from './mesh-tree'

export interface TriangleMesh {
  /** Three numbers to a vertex. */
  readonly positions: Float32Array
  /** Three to a triangle. Triangles that meet use the same index. */
  readonly indices: Int32Array
  /** The triangles that have an area. */
  readonly solid: Int32Array
}

// Math.min and Math.max are slower, since they look out for NaN and -0.
const minOf = (a: number, b: number): number => (a < b ? a : b)
const maxOf = (a: number, b: number): number => (a > b ? a : b)

const minAt = (floats: Float32Array, at: number): number =>
  minOf(minOf(floats[at], floats[at + 1]), minOf(floats[at + 2], floats[at + 3]))
const maxAt = (floats: Float32Array, at: number): number =>
  maxOf(maxOf(floats[at], floats[at + 1]), maxOf(floats[at + 2], floats[at + 3]))

// Within a node, in words.
const STRIDE = MeshNodeField.SIZE >> 2
const LOWER = MeshNodeField.lowerX >> 2
const UPPER = MeshNodeField.upperX >> 2
const CHILDREN = MeshNodeField.children >> 2

function writeVertices(vertices: Float32Array, positions: Float32Array): void {
  for (let from = 0, to = 0; from < positions.length; from += 3, to += 4) {
    vertices[to] = positions[from]
    vertices[to + 1] = positions[from + 1]
    vertices[to + 2] = positions[from + 2]
  }
}

function writeChildren(nodes: Int32Array, children: Int32Array): void {
  for (let at = 0; at < children.length; at++) nodes[(at >> 2) * STRIDE + CHILDREN + (at & 3)] = children[at]
}

/** Writes the four boxes of a node whose children have theirs. */
function fitNode(floats: Float32Array, integers: Int32Array, node: number, { positions, indices }: TriangleMesh): void {
  for (let slot = node; slot < node + 4; slot++) {
    const child = integers[slot + CHILDREN]
    if (child < 0) {
      const a = 3 * indices[3 * ~child]
      const b = 3 * indices[3 * ~child + 1]
      const c = 3 * indices[3 * ~child + 2]
      for (let axis = 0; axis < 3; axis++) {
        const p = positions[a + axis]
        const q = positions[b + axis]
        const r = positions[c + axis]
        floats[slot + LOWER + 4 * axis] = minOf(minOf(p, q), r)
        floats[slot + UPPER + 4 * axis] = maxOf(maxOf(p, q), r)
      }
    } else {
      for (let at = 0; at < 12; at += 4) {
        floats[slot + LOWER + at] = child ? minAt(floats, child * STRIDE + LOWER + at) : Infinity
        floats[slot + UPPER + at] = child ? maxAt(floats, child * STRIDE + UPPER + at) : -Infinity
      }
    }
  }
}

/** Writes the vertices, and every box from the triangles up. */
function fit(block: GeometryBlock, mesh: TriangleMesh): void {
  // The nodes end where the vertices begin.
  const [start, end] = [MeshField.nodes, MeshField.vertices].map((field) => block.getInteger(field) >> 2)
  const floats = block.floats.subarray(start, end)
  const integers = block.integers.subarray(start, end)
  writeVertices(block.floats.subarray(end), mesh.positions)
  for (let node = floats.length - STRIDE; node >= 0; node -= STRIDE) fitNode(floats, integers, node, mesh)
  block.setHeader(
    GeometryKind.Mesh,
    [0, 4, 8].map((at) => minAt(floats, LOWER + at)),
    [0, 4, 8].map((at) => maxAt(floats, UPPER + at)),
    HUGE,
  )
}

/** For each vertex and one more, how many corners of triangles are at it or at an earlier one. */
function countCorners(ends: Int32Array, { positions, indices, solid }: TriangleMesh): void {
  for (let item = 0; item < solid.length; item++) {
    const at = 3 * solid[item]
    ends[indices[at]]++
    ends[indices[at + 1]]++
    ends[indices[at + 2]]++
  }
  for (let vertex = 1; 3 * vertex <= positions.length; vertex++) ends[vertex] += ends[vertex - 1]
}

/** Lists the triangles round each vertex. */
function writeVertexTriangles(block: GeometryBlock, mesh: TriangleMesh): void {
  const { indices, solid } = mesh
  const triangles = block.integers.subarray(block.getInteger(MeshField.vertexTriangles) >> 2)
  const firsts = block.integers.subarray(block.getInteger(MeshField.firstVertexTriangles) >> 2)
  countCorners(firsts, mesh)
  for (let item = 0; item < solid.length; item++) {
    const triangle = solid[item]
    triangles[--firsts[indices[3 * triangle]]] = triangle
    triangles[--firsts[indices[3 * triangle + 1]]] = triangle
    triangles[--firsts[indices[3 * triangle + 2]]] = triangle
  }
}

/** The mesh has at least one solid triangle. */
export function encodeMesh(mesh: TriangleMesh): ArrayBuffer {
  const children = buildTree(mesh)
  const vertexCount = mesh.positions.length / 3
  const block = blockWithTables(MeshField.SIZE, [
    [MeshField.nodes, (MeshNodeField.SIZE * children.length) / 4],
    [MeshField.vertices, 16 * vertexCount],
    [MeshField.triangles, 4 * mesh.indices.length],
    [MeshField.vertexTriangles, 12 * mesh.solid.length],
    [MeshField.firstVertexTriangles, 4 * (vertexCount + 1)],
  ])
  block.setInteger(GeometryField.flags, GeometryFlag.Parts)
  block.setVector(MeshField.scale, [1, 1, 1])
  block.integers.set(mesh.indices, block.getInteger(MeshField.triangles) >> 2)
  writeChildren(block.integers.subarray(block.getInteger(MeshField.nodes) >> 2), children)
  writeVertexTriangles(block, mesh)
  fit(block, mesh)
  return block.bytes
}
