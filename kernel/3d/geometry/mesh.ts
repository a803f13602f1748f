// Finds a mesh's triangles, and presents one as a hull.
import { threadScratch } from '../../base/context'
import { foundParts } from '../../base/geometry-results'
import { clearRecord } from '../../base/memory'
import { Geometry } from '../../base/records/geometry'
import {
  abs4,
  boxesOverlap,
  cross,
  dot,
  getZ,
  joinHigh,
  joinLow,
  max4,
  min4,
  scale,
  splat,
  splatW,
  splatX,
  splatY,
  splatZ,
  withW,
  xyz,
  zero,
  zipHigh,
  zipLow,
} from '../../base/simd'
import { BOUNDS_ROUNDING } from '../../base/tolerances'
import { GeometryKind } from './codes'
import { findCells, isNearHole } from './grid'
import { EdgePacket, Hull, Mesh, PlanePacket } from './records'
import { planeOf, setVectorAt, unit } from './vectors'

/** Nodes still to visit. See `MeshLimit.Levels`. */
export const NODE_STACK = threadScratch<usize>(64 * 4)

/** A point or a direction as the source's tables would have it. @inline */
export function unscaled(mesh: Mesh, vector: v128): v128 {
  return vector / withW(mesh.scale, 1)
}

/** A box in the source's tables. */
@unmanaged
class StoredBox {
  lower!: v128
  upper!: v128
}

const stored = threadScratch<StoredBox>()

/** @inline */
function unscaleBox(mesh: Mesh, lower: v128, upper: v128): void {
  const from = unscaled(mesh, lower)
  const to = unscaled(mesh, upper)
  const rounding = xyz(max4(abs4(from), abs4(to)) * splat(BOUNDS_ROUNDING))
  stored.lower = min4(from, to) - rounding
  stored.upper = max4(from, to) + rounding
}

/**
 * Which way along z a heightfield pushes out a shape that is beneath it and within a box: 1, or -1 if it is mirrored. It is 0
 * for any other mesh, and by a hole, since that is a way in.
 */
export function solidSideOf(mesh: Mesh, lower: v128, upper: v128): f32 {
  const source = mesh.source
  if (!source.rows) return 0
  unscaleBox(mesh, lower, upper)
  return source.holeCount && isNearHole(source, stored.lower, stored.upper) ? 0 : copysign<f32>(1, getZ(mesh.scale))
}

/**
 * Fills `foundParts` with the triangles that may reach a box. It also sets up the one record that `partOf` and
 * `triangleOf` complete and return, so it must come before them.
 */
export function findParts(geometry: Geometry, lower: v128, upper: v128): void {
  const source = changetype<Mesh>(geometry).source
  describeTriangle()
  foundParts.length = 0
  unscaleBox(changetype<Mesh>(geometry), lower, upper)
  if (!source.rows) return searchTree(source, stored.lower, stored.upper)
  const size = f32x4(<f32>(source.columns - 1), <f32>(source.rows - 1), Infinity, 0)
  if (boxesOverlap(stored.lower, stored.upper, f32x4(0, 0, -Infinity, 0), size))
    findCells(source, stored.lower, stored.upper)
}

function searchTree(mesh: Mesh, lower: v128, upper: v128): void {
  store<i32>(NODE_STACK, 0)
  for (let top = NODE_STACK + 4; top > NODE_STACK;) {
    top -= 4
    const node = mesh.node(load<i32>(top))
    const inX = v128.and(f32x4.le(node.lowerX, splatX(upper)), f32x4.ge(node.upperX, splatX(lower)))
    const inY = v128.and(f32x4.le(node.lowerY, splatY(upper)), f32x4.ge(node.upperY, splatY(lower)))
    const inZ = v128.and(f32x4.le(node.lowerZ, splatZ(upper)), f32x4.ge(node.upperZ, splatZ(lower)))
    for (let bits = i32x4.bitmask(v128.and(v128.and(inX, inY), inZ)); bits; bits &= bits - 1) {
      const child = node.child(ctz(bits))
      if (child < 0) foundParts.push<i32>(~child)
      else if (child) {
        store<i32>(top, child)
        top += 4
      }
    }
  }
}

// The tables of the one triangle that is in use. Face 0 is its front and face 1 its back.
const triangle = threadScratch<Hull>()
const VERTICES = threadScratch<usize>(48)
const PLANES = threadScratch<usize>(32)
const PLANE_PACKET = threadScratch<usize>(offsetof<PlanePacket>())
const EDGE_PACKET = threadScratch<usize>(offsetof<EdgePacket>())
const FACES = memory.data<i32>([0, 3, 0, 0, 3, 3, 0, 0])
const CORNERS = memory.data<i32>([0, 1, 2, 2, 1, 0])
const HALF_EDGES = memory.data<i32>([0, 1, 0, 1, 0, 2, 1, 0, 1, 2, 0, 1, 1, 0, 1, 0, 2, 0, 0, 1, 2, 1, 1, 0])
const FIRST_HALF_EDGES = memory.data<i32>([0, 2, 4, 6])

/** Sets what all triangles have in common. */
function describeTriangle(): void {
  const base = changetype<usize>(triangle)
  clearRecord(base, offsetof<Geometry>())
  triangle.kind = GeometryKind.Triangle
  triangle.vertexCount = 3
  triangle.faceCount = 2
  triangle.halfEdgeCount = 6
  triangle.edgeCount = 3
  triangle.vertices = VERTICES - base
  // The edges start at the vertices, so the one packet serves for both.
  triangle.vertexPackets = EDGE_PACKET + offsetof<EdgePacket>('startX') - base
  triangle.planes = PLANES - base
  triangle.planePackets = PLANE_PACKET - base
  triangle.faces = FACES - base
  triangle.corners = CORNERS - base
  triangle.halfEdges = HALF_EDGES - base
  triangle.firstHalfEdges = FIRST_HALF_EDGES - base
  triangle.edgePackets = EDGE_PACKET - base
  changetype<EdgePacket>(EDGE_PACKET).cosHalfAngle = zero()
  changetype<EdgePacket>(EDGE_PACKET).halfEdge = i32x4(0, 2, 4, 4)
}

/** The plane of a triangle's front. @inline */
export function planeThrough(p: v128, q: v128, r: v128): v128 {
  const normal = unit(cross(q - p, r - p))
  return planeOf(normal, dot(normal, p))
}

/** Valid until the next call. */
export function triangleOf(p: v128, q: v128, r: v128, plane: v128): Hull {
  const lower = min4(min4(p, q), r)
  const upper = max4(max4(p, q), r)
  triangle.centre = scale(lower + upper, 0.5)
  triangle.halfExtents = scale(upper - lower, 0.5)
  triangle.centroid = scale(p + q + r, 1.0 / 3)
  setVectorAt(VERTICES, 0, p)
  setVectorAt(VERTICES, 1, q)
  setVectorAt(VERTICES, 2, r)
  setVectorAt(PLANES, 0, plane)
  setVectorAt(PLANES, 1, -plane)

  const planes = changetype<PlanePacket>(PLANE_PACKET)
  const sides = f32x4(1, -1, -1, -1)
  planes.x = splatX(plane) * sides
  planes.y = splatY(plane) * sides
  planes.z = splatZ(plane) * sides
  planes.offset = splatW(plane) * sides

  const edges = changetype<EdgePacket>(EDGE_PACKET)
  edges.leftX = splatX(plane)
  edges.leftY = splatY(plane)
  edges.leftZ = splatZ(plane)
  edges.rightX = -splatX(plane)
  edges.rightY = -splatY(plane)
  edges.rightZ = -splatZ(plane)
  const x = joinLow(zipLow(p, q), splatX(r))
  const y = joinHigh(zipLow(p, q), splatY(r))
  const z = joinLow(zipHigh(p, q), splatZ(r))
  edges.startX = x
  edges.startY = y
  edges.startZ = z
  edges.spanX = v128.shuffle<f32>(x, x, 1, 2, 0, 0) - x
  edges.spanY = v128.shuffle<f32>(y, y, 1, 2, 0, 0) - y
  edges.spanZ = v128.shuffle<f32>(z, z, 1, 2, 0, 0) - z
  return triangle
}

export function partOf(geometry: Geometry, index: i32): Geometry {
  const mesh = changetype<Mesh>(geometry)
  const p = mesh.corner(index, 0)
  const q = mesh.corner(index, 1)
  const r = mesh.corner(index, 2)
  return triangleOf(p, q, r, planeThrough(p, q, r))
}
