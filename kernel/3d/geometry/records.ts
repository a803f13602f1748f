// A packet holds four items, one to a lane. The last packet of a table is filled up with copies of the last item.
import { Geometry } from '../../base/records/geometry'
import { vector } from '../../base/simd'
import { GeometryKind } from './codes'

@unmanaged
class VertexPacket {
  x!: v128
  y!: v128
  z!: v128
}

@unmanaged
export class PlanePacket {
  x!: v128
  y!: v128
  z!: v128
  offset!: v128
}

@unmanaged
export class EdgePacket {
  /** Normals of the two faces that meet at the edge. */
  leftX!: v128
  leftY!: v128
  leftZ!: v128
  rightX!: v128
  rightY!: v128
  rightZ!: v128
  startX!: v128
  startY!: v128
  startZ!: v128
  /** From the start to the end. */
  spanX!: v128
  spanY!: v128
  spanZ!: v128
  /** Cosine of half the angle between the normals. */
  cosHalfAngle!: v128
  /** Index of the edge's `HalfEdge`. */
  halfEdge!: v128
}

/** An edge in one direction. It runs anticlockwise round its left face. */
@unmanaged
class HalfEdge {
  from!: i32
  to!: i32
  left!: i32
  right!: i32
}

@unmanaged
class Face {
  firstCorner!: i32
  cornerCount!: i32
  /** The index that the user knows the face by, or -1. */
  label!: i32
  spare!: i32
}

/** A convex polyhedron. Each table is given by its distance in bytes from the start of the record. */
@unmanaged
export class Hull extends Geometry {
  /** The centre of the ball of `innerRadius`. */
  centroid!: v128
  vertexCount!: i32
  faceCount!: i32
  halfEdgeCount!: i32
  /** Edges in packets: all of them, or none (see `HullLimit`). */
  edgeCount!: i32
  vertices!: usize
  vertexPackets!: usize
  /** Outward normals, with the distance from the origin in the spare lane. */
  planes!: usize
  planePackets!: usize
  faces!: usize
  /** Vertex indices, anticlockwise round each face. */
  corners!: usize
  /** In order of `from`. */
  halfEdges!: usize
  /** For each vertex and one more, the index of its first half-edge. */
  firstHalfEdges!: usize
  edgePackets!: usize

  @inline vertex(index: i32): v128 {
    return v128.load(changetype<usize>(this) + this.vertices + ((<usize>index) << 4))
  }

  @inline plane(index: i32): v128 {
    return v128.load(changetype<usize>(this) + this.planes + ((<usize>index) << 4))
  }

  @inline face(index: i32): Face {
    return changetype<Face>(changetype<usize>(this) + this.faces + ((<usize>index) << 4))
  }

  @inline corner(index: i32): v128 {
    return this.vertex(load<i32>(changetype<usize>(this) + this.corners + ((<usize>index) << 2)))
  }

  @inline halfEdge(index: i32): HalfEdge {
    return changetype<HalfEdge>(changetype<usize>(this) + this.halfEdges + ((<usize>index) << 4))
  }

  @inline firstHalfEdge(vertex: i32): i32 {
    return load<i32>(changetype<usize>(this) + this.firstHalfEdges + ((<usize>vertex) << 2))
  }

  // These three take the index of the packet's first item.

  @inline vertexPacket(first: i32): VertexPacket {
    return changetype<VertexPacket>(
      changetype<usize>(this) + this.vertexPackets + first * (offsetof<VertexPacket>() >> 2),
    )
  }

  @inline planePacket(first: i32): PlanePacket {
    return changetype<PlanePacket>(changetype<usize>(this) + this.planePackets + first * (offsetof<PlanePacket>() >> 2))
  }

  @inline edgePacket(first: i32): EdgePacket {
    return changetype<EdgePacket>(changetype<usize>(this) + this.edgePackets + first * (offsetof<EdgePacket>() >> 2))
  }
}

@unmanaged
export class Cylinder extends Geometry {
  /** As in a `Hull`. */
  centroid!: v128
  topRadius!: f32
  bottomRadius!: f32
  /** The parts of its side's normal across the axis and along it. */
  sideCosine!: f32
  sideSine!: f32
}

/** A cylinder or a rounded polytope. Its surface is curved, and its core is more than a segment. @inline */
export function isSmooth(shape: Geometry): bool {
  return shape.kind === GeometryKind.Cylinder || (shape.kind >= GeometryKind.Box && shape.convexRadius > 0)
}

/** Four boxes of a mesh's tree. An unused one has its lower corner above its upper one, and a child of zero. */
@unmanaged
export class MeshNode {
  lowerX!: v128
  lowerY!: v128
  lowerZ!: v128
  upperX!: v128
  upperY!: v128
  upperZ!: v128
  /** The index of a node, or the complement of a triangle's. */
  children!: v128

  @inline child(lane: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>lane) << 2), offsetof<MeshNode>('children'))
  }
}

/**
 * Triangles with welded vertices, in a tree or on a grid. Those without area keep their index, but no node or vertex lists them.
 * A scaled use of a mesh has only the fields before `nodes`, and shares the rest.
 */
@unmanaged
export class Mesh extends Geometry {
  /** Multiplies the vertices as they are stored. */
  scale!: v128
  /** The distance in bytes to the record that has the tables. This one alone is set where the block is put. */
  toSource!: usize
  /** 2 if the scale mirrors it, and otherwise 0. Its triangles then take their corners in reverse, to keep their fronts. */
  reversal!: i32

  /** Node 0 is the root. The tree has at most `MeshLimit.Levels` levels. */
  nodes!: usize
  vertices!: usize
  /** Three vertex indices each. */
  triangles!: usize
  /** The triangles round each vertex in turn. */
  vertexTriangles!: usize
  /** For each vertex and one more, where its triangles start in `vertexTriangles`. */
  firstVertexTriangles!: usize

  /** A heightfield has these instead. They are zero for a tree. */
  columns!: i32
  rows!: i32
  /** One for each sample, column after column. */
  heights!: usize
  /** A bit for each sample, which is set if the cell that starts there has no surface. */
  holes!: usize
  holeCount!: i32
  /** For the API alone: its count of the edits that the simulation has had, and of those that this copy has. */
  editCount!: i32
  shownCount!: i32

  @inline get source(): Mesh {
    return changetype<Mesh>(changetype<usize>(this) + this.toSource)
  }

  @inline vertex(index: i32): v128 {
    const source = this.source
    const stored = source.rows
      ? source.sample(index)
      : v128.load(changetype<usize>(source) + source.vertices + ((<usize>index) << 4))
    return stored * this.scale
  }

  @inline vertexIndex(triangle: i32, corner: i32): i32 {
    const source = this.source
    const stored = abs<i32>(corner - this.reversal)
    return source.rows
      ? source.sampleIndex(triangle, stored)
      : load<i32>(changetype<usize>(source) + source.triangles + ((<usize>(3 * triangle + stored)) << 2))
  }

  corner(triangle: i32, corner: i32): v128 {
    return this.vertex(this.vertexIndex(triangle, corner))
  }

  // The rest are for a source.

  @inline node(index: i32): MeshNode {
    return changetype<MeshNode>(changetype<usize>(this) + this.nodes + index * offsetof<MeshNode>())
  }

  @inline vertexTriangle(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + this.vertexTriangles + ((<usize>index) << 2))
  }

  @inline firstVertexTriangle(vertex: i32): i32 {
    return load<i32>(changetype<usize>(this) + this.firstVertexTriangles + ((<usize>vertex) << 2))
  }

  @inline height(sample: i32): f32 {
    return load<f32>(changetype<usize>(this) + this.heights + ((<usize>sample) << 2))
  }

  @inline isHole(sample: i32): bool {
    return ((load<u8>(changetype<usize>(this) + this.holes + <usize>(sample >> 3)) >> (<u8>(sample & 7))) & 1) !== 0
  }

  sample(index: i32): v128 {
    const column = index / this.rows
    return vector(<f32>column, <f32>(index - column * this.rows), this.height(index))
  }

  /** A cell has a lower triangle, at its first sample, and an upper one, which is that turned half round. */
  sampleIndex(triangle: i32, corner: i32): i32 {
    const first = (triangle >> 1) + (triangle >> 1) / (this.rows - 1)
    const step = corner === 1 ? this.rows : corner >> 1
    return triangle & 1 ? first + this.rows + 1 - step : first + step
  }
}

/** The work of building a mesh. The API makes room for each list. */
@unmanaged
export class MeshBuild {
  /** The box of the last part of the tree to be built, and in the end of the whole. */
  lower!: v128
  upper!: v128
  /** Written by the API, with the places of its tables and with its `triangles`. The rest of it is zeros. */
  mesh!: Mesh
  vertexCount!: i32
  /** The number of triangles that have an area. */
  itemCount!: i32
  /** Written by the API: three floats to a vertex. */
  positions!: usize
  /** Eight bytes to an item, in each. The API leaves the items' triangles in `spare`, four bytes to each. */
  items!: usize
  spare!: usize
  /** Four bytes for each value of a digit. */
  counts!: usize
  nodeCount!: i32
  /** The addresses of the mesh's tables. */
  vertices!: usize
  triangles!: usize
}
