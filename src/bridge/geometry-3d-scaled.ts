// Scaled uses of shapes, made from the kernel's bytes for the plain ones.
import { GeometryField } from './generated/layout'
import {
  EdgePacketField,
  FaceField,
  GeometryKind,
  HalfEdgeField,
  HullField,
  HullLimit,
  MeshField,
} from './generated/layout-3d'
import { PlanePacketField, VertexPacketField } from './generated/layout-3d'
import { MIN_BEND } from './geometry-3d'
import { GeometryBlock } from './geometry-3d-block'
import { dependents } from './shared-blocks'

const SCALED_FIELDS = [GeometryField.centre, GeometryField.halfExtents, MeshField.scale]

/** A small record that leans on the tables of the plain mesh or heightfield. */
function encodeScaledMesh(source: ArrayBuffer, scale: readonly number[]): ArrayBuffer {
  const block = new GeometryBlock(source.slice(0, MeshField.SIZE))
  const original = new Float32Array(source, 0, MeshField.SIZE >> 2)
  block.setInteger(MeshField.reversal, scale[0] * scale[1] * scale[2] < 0 ? 2 : 0)
  dependents.set(block.bytes, {
    source,
    link({ f32, i32 }, address, sourceAddress) {
      i32[(address + MeshField.toSource) >> 2] = sourceAddress - address
      for (const field of SCALED_FIELDS) {
        scale.forEach((factor, axis) => {
          const value = original[(field >> 2) + axis] * factor
          f32[((address + field) >> 2) + axis] = field === GeometryField.halfExtents ? Math.abs(value) : value
        })
      }
    },
  })
  return block.bytes
}

/** The index among a block's words of an item in one of its tables. */
const wordOf = (block: GeometryBlock, table: number, size: number, index: number): number =>
  (block.getInteger(table) + size * index) >> 2

/** A mirror image has each face's corners in the other order, and so each edge's faces on the other sides. */
function mirrorFaces(block: GeometryBlock): void {
  const { integers } = block
  for (let face = 0; face < block.getInteger(HullField.faceCount); face++) {
    const at = wordOf(block, HullField.faces, FaceField.SIZE, face)
    const first = wordOf(block, HullField.corners, 4, integers[at + (FaceField.firstCorner >> 2)])
    integers.subarray(first, first + integers[at + (FaceField.cornerCount >> 2)]).reverse()
  }
  for (let edge = 0; edge < block.getInteger(HullField.halfEdgeCount); edge++) {
    const at = wordOf(block, HullField.halfEdges, HalfEdgeField.SIZE, edge)
    const [left, right] = [at + (HalfEdgeField.left >> 2), at + (HalfEdgeField.right >> 2)]
    ;[integers[left], integers[right]] = [integers[right], integers[left]]
  }
}

/** The plane n · x = d becomes (n / s) · x = d. Returns the least distance from a plane to the centroid. */
function scalePlanes(block: GeometryBlock, [x, y, z]: readonly number[]): number {
  const { floats } = block
  const centroid = HullField.centroid >> 2
  let nearest = Infinity
  for (let face = 0; face < block.getInteger(HullField.faceCount); face++) {
    const at = wordOf(block, HullField.planes, 16, face)
    const [a, b, c] = [floats[at] / x, floats[at + 1] / y, floats[at + 2] / z]
    const length = Math.sqrt(a * a + b * b + c * c)
    const height = floats[at + 3] - a * floats[centroid] - b * floats[centroid + 1] - c * floats[centroid + 2]
    nearest = Math.min(nearest, height / length)
    floats[at] = a / length
    floats[at + 1] = b / length
    floats[at + 2] = c / length
    floats[at + 3] /= length
  }
  return Math.max(0, nearest)
}

/** Copies the vertices and the planes into the packets. */
function repack(block: GeometryBlock): void {
  const { floats, integers } = block
  const vertexAt = (index: number): number => wordOf(block, HullField.vertices, 16, index)
  const planeAt = (index: number): number => wordOf(block, HullField.planes, 16, index)
  const spread = (to: number, from: number, count = 3): void => {
    for (let axis = 0; axis < count; axis++) floats[to + 4 * axis] = floats[from + axis]
  }
  const scanned = Math.min(block.getInteger(HullField.vertexCount), HullLimit.ScannedVertices)
  block.eachLane(HullField.vertexPackets, VertexPacketField.SIZE, scanned, (at, item) =>
    spread(at >> 2, vertexAt(item)),
  )
  block.eachLane(HullField.planePackets, PlanePacketField.SIZE, block.getInteger(HullField.faceCount), (at, item) =>
    spread(at >> 2, planeAt(item), 4),
  )
  block.eachLane(HullField.edgePackets, EdgePacketField.SIZE, block.getInteger(HullField.edgeCount), (offset) => {
    const at = offset >> 2
    const edge = wordOf(block, HullField.halfEdges, HalfEdgeField.SIZE, integers[at + (EdgePacketField.halfEdge >> 2)])
    const from = vertexAt(integers[edge + (HalfEdgeField.from >> 2)])
    const to = vertexAt(integers[edge + (HalfEdgeField.to >> 2)])
    const left = planeAt(integers[edge + (HalfEdgeField.left >> 2)])
    const right = planeAt(integers[edge + (HalfEdgeField.right >> 2)])
    spread(at + (EdgePacketField.leftX >> 2), left)
    spread(at + (EdgePacketField.rightX >> 2), right)
    spread(at + (EdgePacketField.startX >> 2), from)
    let squaredBend = 0
    for (let axis = 0; axis < 3; axis++) {
      floats[at + (EdgePacketField.spanX >> 2) + 4 * axis] = floats[to + axis] - floats[from + axis]
      squaredBend += (floats[left + axis] - floats[right + axis]) * (floats[left + axis] - floats[right + axis])
    }
    floats[at + (EdgePacketField.cosHalfAngle >> 2)] = Math.sqrt(Math.max(0, 1 - squaredBend / 4))
    if (!(squaredBend > MIN_BEND * MIN_BEND)) block.setInteger(HullField.edgeCount, 0)
  })
}

/** A copy with the same faces. Scaling a hull as it is read would slow every hull down. */
function encodeScaledHull(source: ArrayBuffer, scale: readonly number[], convexRadius: number): ArrayBuffer {
  const block = new GeometryBlock(source.slice(0))
  const { floats } = block
  const [first, end] = [0, block.getInteger(HullField.vertexCount)].map((index) =>
    wordOf(block, HullField.vertices, 16, index),
  )
  scale.forEach((factor, axis) => {
    floats[(GeometryField.centre >> 2) + axis] *= factor
    floats[(GeometryField.halfExtents >> 2) + axis] *= Math.abs(factor)
    floats[(HullField.centroid >> 2) + axis] *= factor
    for (let at = first + axis; at < end; at += 4) floats[at] *= factor
  })
  if (scale[0] * scale[1] * scale[2] < 0) mirrorFaces(block)
  block.setFloat(GeometryField.convexRadius, convexRadius)
  block.setFloat(GeometryField.innerRadius, scalePlanes(block, scale) + convexRadius)
  repack(block)
  return block.bytes
}

/** Of a mesh, a heightfield or a hull. */
export function encodeScaled(source: ArrayBuffer, scale: readonly number[], convexRadius: number): ArrayBuffer {
  const isMesh = new GeometryBlock(source).getInteger(GeometryField.kind) === GeometryKind.Mesh
  return isMesh ? encodeScaledMesh(source, scale) : encodeScaledHull(source, scale, convexRadius)
}
