// Turns a triangle mesh into the kernel's bytes. The kernel builds the tree, in a memory that belongs to no world.
import { GeometryField, GeometryFlag } from './generated/layout'
import { GeometryKind, MeshBuildField, MeshField, MeshLimit, MeshNodeField } from './generated/layout-3d'
import { GeometryBlock, paddedSize } from './geometry-3d-block'
import { HUGE } from './huge'
import type { KernelPool } from './kernel-pool'

export interface TriangleMesh {
  /** Three numbers to a vertex. */
  readonly positions: Float32Array
  /** Three to a triangle. Triangles that meet use the same index. */
  readonly indices: Int32Array
  /** The triangles that have an area. */
  readonly solid: Int32Array
}

/** The mesh has at least one solid triangle. */
export function encodeMesh({ positions, indices, solid }: TriangleMesh, pool: KernelPool): ArrayBuffer {
  const vertexCount = positions.length / 3
  let size = 0
  const take = (bytes: number): number => (size += paddedSize(bytes)) - paddedSize(bytes)
  // The block comes first and ends with its nodes, whose number is not yet known.
  take(MeshField.SIZE)
  const vertices = take(16 * vertexCount)
  const triangles = take(4 * indices.length)
  const vertexTriangles = take(12 * solid.length)
  const firstVertexTriangles = take(4 * (vertexCount + 1))
  // Every node but the lowest has four children, and those have two at least.
  const nodes = take(MeshNodeField.SIZE * Math.ceil((2 * solid.length) / 3))
  const build = take(MeshBuildField.SIZE)
  const packed = take(12 * vertexCount + 4)
  const [items, spare, counts] = [8 * solid.length, 8 * solid.length, 4 << MeshLimit.DigitBits].map(take)

  const [exports, base] = pool.workspace(size)
  const integers = new Int32Array(exports.memory.buffer, base, size >> 2)
  const floats = new Float32Array(exports.memory.buffer, base, size >> 2)
  integers.fill(0, 0, vertices >> 2).fill(0, (triangles >> 2) + indices.length, nodes >> 2)
  integers.set(indices, triangles >> 2)
  integers.set(solid, spare >> 2)
  floats.set(positions, packed >> 2)
  integers[MeshField.nodes >> 2] = nodes
  integers[MeshField.vertices >> 2] = vertices
  integers[MeshField.triangles >> 2] = triangles
  integers[MeshField.vertexTriangles >> 2] = vertexTriangles
  integers[MeshField.firstVertexTriangles >> 2] = firstVertexTriangles
  integers[(build + MeshBuildField.mesh) >> 2] = base
  integers[(build + MeshBuildField.vertexCount) >> 2] = vertexCount
  integers[(build + MeshBuildField.itemCount) >> 2] = solid.length
  integers[(build + MeshBuildField.positions) >> 2] = base + packed
  integers[(build + MeshBuildField.items) >> 2] = base + items
  integers[(build + MeshBuildField.spare) >> 2] = base + spare
  integers[(build + MeshBuildField.counts) >> 2] = base + counts
  const nodeCount = exports.buildMesh(base + build)

  const block = new GeometryBlock(integers.slice(0, (nodes + nodeCount * MeshNodeField.SIZE) >> 2).buffer)
  const cornerAt = (field: number): number[] => [0, 1, 2].map((axis) => floats[((build + field) >> 2) + axis])
  block.setHeader(GeometryKind.Mesh, cornerAt(MeshBuildField.lower), cornerAt(MeshBuildField.upper), HUGE)
  block.setInteger(GeometryField.flags, GeometryFlag.Parts)
  block.setVector(MeshField.scale, [1, 1, 1])
  return block.bytes
}
