// Turns convex 3D shapes into the kernel's bytes.
import { GeometryField, GeometryFlag } from './generated/layout'
import { EdgePacketField, FaceField, GeometryKind, HullField, HullLimit, HalfEdgeField } from './generated/layout-3d'
import { CylinderField, PlanePacketField, VertexPacketField } from './generated/layout-3d'
import { blockWithTables, type GeometryBlock } from './geometry-3d-block'
import { HUGE } from './huge'

type Point = readonly number[]

/** A closed convex surface. */
export interface Polytope {
  /** The first `HullLimit.ScannedVertices` should be spread over the surface: the kernel's searches start from them. */
  readonly points: readonly Point[]
  /** Anticlockwise from outside. */
  readonly faces: readonly (readonly number[])[]
  /** Each face's outward normal and its distance from the origin. */
  readonly planes: readonly Point[]
}

interface HalfEdge {
  from: number
  to: number
  left: number
  right: number
}

/** Below this angle between two faces, in radians, 32 bits cannot tell which of them a direction belongs to. */
export const MIN_BEND = 1e-4

const ORIGIN = [0, 0, 0]

/** A sphere, or a capsule along y. */
export function encodeRound(radius: number, halfLength: number): ArrayBuffer {
  const block = blockWithTables(GeometryField.SIZE, [])
  block.setHeader(
    halfLength ? GeometryKind.Capsule : GeometryKind.Sphere,
    [0, -halfLength, 0],
    [0, halfLength, 0],
    radius,
  )
  block.setFloat(GeometryField.convexRadius, radius)
  return block.bytes
}

/** Grows the core that a block holds. */
function round({ floats }: Pick<GeometryBlock, 'floats'>, convexRadius: number): void {
  floats[GeometryField.convexRadius >> 2] = convexRadius
  floats[GeometryField.innerRadius >> 2] += convexRadius
}

/** The height is above zero. */
export function encodeCylinder(top: number, bottom: number, height: number, convexRadius: number): ArrayBuffer {
  const block = blockWithTables(CylinderField.SIZE, [])
  const widest = Math.max(top, bottom)
  const slant = Math.sqrt(height * height + (bottom - top) * (bottom - top))
  // The largest ball lies on the wider cap, and touches the side or the other cap.
  const inner = Math.min(height / 2, (widest * height) / (slant + Math.abs(bottom - top)))
  block.setHeader(GeometryKind.Cylinder, [-widest, -height / 2, -widest], [widest, height / 2, widest], inner)
  block.setVector(CylinderField.centroid, [0, Math.sign(top - bottom) * (height / 2 - inner), 0])
  block.setFloat(CylinderField.topRadius, top)
  block.setFloat(CylinderField.bottomRadius, bottom)
  block.setFloat(CylinderField.sideCosine, height / slant)
  block.setFloat(CylinderField.sideSine, (bottom - top) / slant)
  round(block, convexRadius)
  return block.bytes
}

export function encodeHalfSpace(): ArrayBuffer {
  const block = blockWithTables(GeometryField.SIZE, [])
  block.setHeader(GeometryKind.HalfSpace, ORIGIN, ORIGIN, HUGE)
  block.setInteger(GeometryField.flags, GeometryFlag.Unbounded)
  return block.bytes
}

/** Every edge in both directions, in order of the vertex that it leaves. */
function halfEdgesOf({ points, faces }: Polytope): HalfEdge[] {
  const halfEdges = new Map<number, HalfEdge>()
  faces.forEach((face, left) =>
    face.forEach((from, corner) => {
      const to = face[(corner + 1) % face.length]
      halfEdges.set(from * points.length + to, { from, to, left, right: left })
    }),
  )
  for (const halfEdge of halfEdges.values())
    halfEdge.right = halfEdges.get(halfEdge.to * points.length + halfEdge.from)!.left
  return [...halfEdges.values()].sort((a, b) => a.from - b.from)
}

function bendOf({ planes }: Polytope, { left, right }: HalfEdge): number {
  const [a, b] = [planes[left], planes[right]]
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]))
}

/** Writes whatever depends on the positions of the vertices. `edges` are indices of half-edges. */
function writeMeasures(
  block: GeometryBlock,
  polytope: Polytope,
  halfEdges: readonly HalfEdge[],
  edges: readonly number[],
): void {
  const { points, planes } = polytope
  points.forEach((point, index) => block.setVector(block.getInteger(HullField.vertices) + 16 * index, point))
  planes.forEach((plane, index) => block.setVector(block.getInteger(HullField.planes) + 16 * index, plane))
  const scanned = Math.min(points.length, HullLimit.ScannedVertices)
  block.eachLane(HullField.vertexPackets, VertexPacketField.SIZE, scanned, (at, index) =>
    block.setLane(at + VertexPacketField.x, points[index]),
  )
  block.eachLane(HullField.planePackets, PlanePacketField.SIZE, planes.length, (at, index) => {
    block.setLane(at + PlanePacketField.x, planes[index])
    block.setFloat(at + PlanePacketField.offset, planes[index][3])
  })
  block.eachLane(HullField.edgePackets, EdgePacketField.SIZE, edges.length, (at, index) => {
    const halfEdge = halfEdges[edges[index]]
    const start = points[halfEdge.from]
    const end = points[halfEdge.to]
    const halfBend = bendOf(polytope, halfEdge) / 2
    block.setLane(at + EdgePacketField.leftX, planes[halfEdge.left])
    block.setLane(at + EdgePacketField.rightX, planes[halfEdge.right])
    block.setLane(at + EdgePacketField.startX, start)
    block.setLane(at + EdgePacketField.spanX, [end[0] - start[0], end[1] - start[1], end[2] - start[2]])
    block.setFloat(at + EdgePacketField.cosHalfAngle, Math.sqrt(Math.max(0, 1 - halfBend * halfBend)))
    block.setInteger(at + EdgePacketField.halfEdge, edges[index])
  })
}

function writeTopology(
  block: GeometryBlock,
  { faces }: Polytope,
  halfEdges: readonly HalfEdge[],
  labels: readonly number[],
): void {
  let firstCorner = 0
  faces.forEach((face, index) => {
    const at = block.getInteger(HullField.faces) + FaceField.SIZE * index
    block.setInteger(at + FaceField.firstCorner, firstCorner)
    block.setInteger(at + FaceField.cornerCount, face.length)
    block.setInteger(at + FaceField.label, labels[index])
    block.integers.set(face, (block.getInteger(HullField.corners) >> 2) + firstCorner)
    firstCorner += face.length
  })
  halfEdges.forEach((halfEdge, index) => {
    const at = block.getInteger(HullField.halfEdges) + HalfEdgeField.SIZE * index
    block.setInteger(at + HalfEdgeField.from, halfEdge.from)
    block.setInteger(at + HalfEdgeField.to, halfEdge.to)
    block.setInteger(at + HalfEdgeField.left, halfEdge.left)
    block.setInteger(at + HalfEdgeField.right, halfEdge.right)
    block.setInteger(block.getInteger(HullField.firstHalfEdges) + 4 * (halfEdge.from + 1), index + 1)
  })
}

const edgesAmong = (halfEdges: readonly HalfEdge[]): number[] =>
  halfEdges.flatMap(({ from, to }, index) => (from < to ? index : []))

function hullBlock(polytope: Polytope, centroid: Point, labels: readonly number[]): GeometryBlock {
  const { points, planes } = polytope
  const halfEdges = halfEdgesOf(polytope)
  const isSmall =
    points.length <= HullLimit.ScannedVertices && halfEdges.every((halfEdge) => bendOf(polytope, halfEdge) > MIN_BEND)
  const edges = isSmall ? edgesAmong(halfEdges) : []
  const block = blockWithTables(HullField.SIZE, [
    [HullField.vertices, 16 * points.length],
    [
      HullField.vertexPackets,
      VertexPacketField.SIZE * Math.ceil(Math.min(points.length, HullLimit.ScannedVertices) / 4),
    ],
    [HullField.planes, 16 * planes.length],
    [HullField.planePackets, PlanePacketField.SIZE * Math.ceil(planes.length / 4)],
    [HullField.faces, FaceField.SIZE * planes.length],
    [HullField.corners, 4 * halfEdges.length],
    [HullField.halfEdges, HalfEdgeField.SIZE * halfEdges.length],
    [HullField.firstHalfEdges, 4 * (points.length + 1)],
    [HullField.edgePackets, EdgePacketField.SIZE * Math.ceil(edges.length / 4)],
  ])
  const [x, y, z] = centroid
  block.setHeader(
    GeometryKind.Hull,
    ORIGIN.map((_, axis) => points.reduce((min, point) => Math.min(min, point[axis]), Infinity)),
    ORIGIN.map((_, axis) => points.reduce((max, point) => Math.max(max, point[axis]), -Infinity)),
    planes.reduce((min, plane) => Math.min(min, plane[3] - plane[0] * x - plane[1] * y - plane[2] * z), Infinity),
  )
  block.setVector(HullField.centroid, centroid)
  block.setInteger(HullField.vertexCount, points.length)
  block.setInteger(HullField.faceCount, planes.length)
  block.setInteger(HullField.halfEdgeCount, halfEdges.length)
  block.setInteger(HullField.edgeCount, edges.length)
  writeTopology(block, polytope, halfEdges, labels)
  writeMeasures(block, polytope, halfEdges, edges)
  return block
}

/** `labels` are what a ray reports as the index of each face. */
export function encodeHull(
  polytope: Polytope,
  centroid: Point,
  labels: readonly number[],
  convexRadius = 0,
): ArrayBuffer {
  const block = hullBlock(polytope, centroid, labels)
  round(block, convexRadius)
  return block.bytes
}

/** Its faces are in the order that the kernel expects of a box. */
export function boxPolytope(x: number, y: number, z: number): Polytope {
  // prettier-ignore
  return {
    points: [[-x, -y, -z], [x, -y, -z], [x, y, -z], [-x, y, -z], [-x, -y, z], [x, -y, z], [x, y, z], [-x, y, z]],
    faces: [[3, 2, 1, 0], [4, 5, 6, 7], [5, 4, 0, 1], [2, 3, 7, 6], [0, 4, 7, 3], [1, 2, 6, 5]],
    planes: [[0, 0, -1, z], [0, 0, 1, z], [0, -1, 0, y], [0, 1, 0, y], [-1, 0, 0, x], [1, 0, 0, x]],
  }
}

/** A cube's bytes, and for each axis the numbers in them that grow in step with the half extent along it. */
let cube: { floats: Float32Array; measures: number[][] } | undefined

function measureCube(): NonNullable<typeof cube> {
  const floatsOf = (x: number, y: number, z: number): Float32Array =>
    hullBlock(boxPolytope(x, y, z), ORIGIN, [0, 1, 2, 3, 4, 5]).floats
  const floats = floatsOf(1, 1, 1)
  const stretched = [floatsOf(2, 1, 1), floatsOf(1, 2, 1), floatsOf(1, 1, 2)]
  new Int32Array(floats.buffer)[GeometryField.kind >> 2] = GeometryKind.Box
  const doubledIn = (other: Float32Array): number[] =>
    [...floats.keys()].filter((at) => Math.abs(floats[at]) >= 1 && other[at] === 2 * floats[at])
  return { floats, measures: stretched.map(doubledIn) }
}

/** The half extents are above zero. Scaling a cube is much quicker than encoding a hull. */
export function encodeBox(halfExtents: Point, convexRadius: number): ArrayBuffer {
  cube ??= measureCube()
  const floats = cube.floats.slice()
  for (let axis = 0; axis < 3; axis++) for (const at of cube.measures[axis]) floats[at] *= halfExtents[axis]
  floats[GeometryField.innerRadius >> 2] = Math.min(...halfExtents)
  round({ floats }, convexRadius)
  return floats.buffer
}
