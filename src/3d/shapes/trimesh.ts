import type { Geometry } from '../../core/geometry'
import { CORE, coreOf } from '../../core/hidden'
import { BUILD, type ShapeCore, unwrapShape } from '../../core/shape'
import { cos, sin } from '../../core/trig'
import { acceptsFlag, checkInteger, checkOptions, refuse } from '../../core/validate'
import { AABB } from '../maths/aabb'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { checkCoordinates, checkPoint, isList } from './checks'
import { type Extent, extentOf, MAX_TRIANGLES } from './geometry/mesh'
import { areaVector, type Point, unit } from './geometry/points'
import { Shape, SHAPE_TYPES } from './shape'
import { bytesOf, geometryFrom } from './trimesh-bytes'
import { scaledPositions, TrimeshGeometry } from './trimesh-geometry'

const OWNER = 'Trimesh'

function checkTriples(field: string, values: ArrayLike<number>, limit: number): void {
  if (!isList(values)) refuse(OWNER, field, 'an array or a typed array', values)
  if (values.length % 3) refuse(OWNER, `${field}.length`, 'a multiple of 3', values.length, RangeError)
  checkInteger(OWNER, `${field}.length`, values.length, 0, 3 * limit)
}

function checkMesh(vertices: ArrayLike<number>, indices: ArrayLike<number>): void {
  checkTriples('vertices', vertices, 3 * MAX_TRIANGLES)
  checkTriples('indices', indices, MAX_TRIANGLES)
  checkCoordinates(OWNER, 'vertices', vertices)
  checkIndices(indices, vertices.length / 3)
}

function checkIndices(indices: ArrayLike<number>, count: number): void {
  for (let at = 0, end = indices.length; at < end; at++) {
    const index = indices[at]
    if (typeof index !== 'number' || (index | 0) !== index || index < 0 || index >= count)
      checkInteger(OWNER, `indices[${at}]`, index, 0, count - 1)
  }
}

/** Copies indices that have been checked. */
function indicesFor(vertices: ArrayLike<number>, indices: ArrayLike<number>): Int16Array | Uint32Array {
  return vertices.length > 3 * 32768 ? new Uint32Array(indices) : new Int16Array(indices)
}

function inOrder(count: number): Uint32Array {
  const indices = new Uint32Array(count)
  for (let at = 0; at < count; at++) indices[at] = at
  return indices
}

function showBounds({ aabb }: Trimesh, { lower, upper }: Extent): void {
  aabb.lowerBound.set(lower[0], lower[1], lower[2])
  aabb.upperBound.set(upper[0], upper[1], upper[2])
}

/** The meshes whose makers did not say whether they are concave. Only those may be warned of. */
const undecided = new WeakSet<Trimesh>()

function normalsOf(mesh: Trimesh): Float32Array {
  const normals = new Float32Array(mesh.indices.length)
  const vertex = new Vec3()
  for (let at = 0; at < normals.length; at += 3) {
    const corners = [0, 1, 2].map((corner) => mesh.getVertex(mesh.indices[at + corner], vertex).toArray())
    normals.set(unit(areaVector(corners, [0, 1, 2])), at)
  }
  return normals
}

export interface TrimeshOptions {
  /** Keeps its hollows on a dynamic body, where it otherwise collides as its convex hull. The default is false. */
  concave?: boolean
}

/** A surface of triangles, solid from both sides. On a dynamic body it collides as its convex hull, unless `concave`. */
export class Trimesh extends Shape {
  /** @internal */
  declare readonly [CORE]: ShapeCore<Geometry<Point>, Float32Array>
  /** Three numbers to a vertex, before scaling. */
  vertices: Float32Array
  /** Three to a triangle. They have 32 bits if there are more than 32,768 vertices. */
  indices: Int16Array | Uint32Array
  scale = new Vec3(1, 1, 1)
  /** The box around the scaled vertices. */
  aabb = new AABB()
  /** Whether it keeps its hollows on a dynamic body. Call `update()` after changing it. */
  concave: boolean

  /** Copies both arrays. Without `indices`, every three vertices are a triangle. */
  constructor(vertices: ArrayLike<number>, indices?: ArrayLike<number> | null, options: TrimeshOptions = {}) {
    super({ type: SHAPE_TYPES.TRIMESH })
    this.concave = checkOptions(OWNER, options).concave ?? false
    checkTriples('vertices', vertices, 3 * MAX_TRIANGLES)
    indices ??= inOrder(vertices.length / 3)
    checkMesh(vertices, indices)
    this.vertices = new Float32Array(vertices)
    this.indices = indicesFor(vertices, indices)
    if (options.concave == null) undecided.add(this)
    coreOf(this).build('vertices', 'indices', 'scale', 'concave')
  }

  /** A ring about the z axis, or an arc of one. */
  static createTorus(radius = 1, tube = 0.5, radialSegments = 8, tubularSegments = 6, arc = 2 * Math.PI): Trimesh {
    checkInteger(OWNER, 'radialSegments', radialSegments, 1, MAX_TRIANGLES / 2)
    checkInteger(OWNER, 'tubularSegments', tubularSegments, 1, Math.floor(MAX_TRIANGLES / 2 / radialSegments))
    const vertices: number[] = []
    const indices: number[] = []
    for (let ring = 0; ring <= radialSegments; ring++) {
      // Whole turns are taken out, so that the two sides of each seam are at exactly the same place.
      const round = (2 * Math.PI * (ring % radialSegments)) / radialSegments
      const fromAxis = radius + tube * cos(round)
      for (let step = 0; step <= tubularSegments; step++) {
        const along = ((step / tubularSegments) * arc) % (2 * Math.PI)
        const here = vertices.push(fromAxis * cos(along), fromAxis * sin(along), tube * sin(round)) / 3 - 1
        const below = here - tubularSegments - 1
        if (ring && step) indices.push(here - 1, below - 1, here, below - 1, below, here)
      }
    }
    return new Trimesh(vertices, indices)
  }

  /**
   * Makes a mesh from what `toBytes` returned in the same release, and builds nothing. Bytes that are damaged or from
   * another release are a `RangeError`.
   */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Trimesh {
    const geometry = geometryFrom(bytes)
    const { vertices, indices, scale, concave, extent } = geometry.source
    const mesh = new this([], [], { concave })
    mesh.vertices = vertices.slice()
    mesh.indices = indices.slice()
    mesh.scale.set(scale[0], scale[1], scale[2])
    showBounds(mesh, extent)
    coreOf(mesh).setGeometry(geometry)
    return mesh
  }

  /**
   * Builds its tree, and its pieces and mass if it is `concave`, and returns them with its geometry. The buffer is the
   * caller's, to transfer from a worker. Materials and filters are left out.
   */
  toBytes(): Uint8Array & { buffer: ArrayBuffer } {
    return bytesOf(coreOf(this).geometry as TrimeshGeometry)
  }

  /** Three numbers to a triangle. They are worked out when first read. */
  get normals(): Float32Array {
    const core = coreOf(this)
    core.adoptClassFields()
    return (core.derived ??= normalsOf(unwrapShape(this)))
  }

  setScale(scale: Vec3Like): void {
    const previous = this.scale.clone()
    checkPoint(OWNER, 'scale', scale)
    this.scale.copy(scale)
    try {
      this.update()
    } catch (error) {
      this.scale.copy(previous)
      throw error
    }
  }

  /** A vertex, scaled. */
  getVertex(index: number, target = new Vec3()): Vec3 {
    const { vertices, scale } = this
    return target.set(
      vertices[3 * index] * scale.x,
      vertices[3 * index + 1] * scale.y,
      vertices[3 * index + 2] * scale.z,
    )
  }

  getTriangleVertices(triangle: number, a: Vec3, b: Vec3, c: Vec3): void {
    this.getVertex(this.indices[3 * triangle], a)
    this.getVertex(this.indices[3 * triangle + 1], b)
    this.getVertex(this.indices[3 * triangle + 2], c)
  }

  getNormal(triangle: number, target = new Vec3()): Vec3 {
    const { normals } = this
    return target.set(normals[3 * triangle], normals[3 * triangle + 1], normals[3 * triangle + 2])
  }

  /** @internal */
  override [BUILD](previous?: Geometry): Geometry<Point> {
    acceptsFlag(OWNER, 'concave', this.concave)
    // The constructor has checked the first arrays.
    if (previous) checkMesh(this.vertices, this.indices)
    const scale = checkPoint(OWNER, 'scale', this.scale)
    const vertices = new Float32Array(this.vertices)
    const positions = scaledPositions(vertices, scale)
    if (positions !== vertices) checkCoordinates(OWNER, 'scaled vertices', positions)
    const extent = extentOf(positions)
    const concave = this.concave || !undecided.has(this) ? !!this.concave : undefined
    showBounds(this, extent)
    return new TrimeshGeometry({ vertices, indices: indicesFor(vertices, this.indices), scale, concave, extent })
  }
}
