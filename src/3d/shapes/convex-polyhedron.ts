import { type Geometry, MasslessGeometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { checkInteger, checkOptions, isWithin, refuse } from '../../core/validate'
import type { QuaternionLike } from '../maths/quaternion'
import { Transform } from '../maths/transform'
import { toVec3, Vec3, type Vec3Like } from '../maths/vec3'
import { checkCoordinates, checkLength, checkPoint, isList, MAX_LENGTH } from './checks'
import { type Hull, hullOf } from './geometry/hull'
import { type Point, pointsOf } from './geometry/points'
import { HullGeometry } from './hull-geometry'
import { type RoundingOptions, Shape, SHAPE_TYPES } from './shape'

/** Its vectors are `Vec3`s, for programs that read them back. The constructor takes any `{ x, y, z }`. */
export interface ConvexPolyhedronOptions<Vector extends Vec3Like = Vec3> {
  /** An array of `Vec3` is kept. Any other vectors are copied. */
  vertices?: Vector[]
  /** Indices of vertices, in either winding. Worked out from the vertices if left out. */
  faces?: number[][]
  /** The first value of `faceNormals`. Collisions use the normals of the hull. */
  normals?: Vector[]
  /** Kept as `uniqueAxes`, for programs that read it. The engine finds its own axes. */
  axes?: Vector[]
  /** The first value of the field, if it is larger than the true radius. */
  boundingSphereRadius?: number
}

const OWNER = 'ConvexPolyhedron'
const MAX_POINTS = 1_000_000
/** Polyhedra up to this size are compared with recent ones, since programs make the same one for many bodies. */
const MAX_SHARED_POINTS = 128
const recentHulls = new RecentValues<HullGeometry>(32)
const EMPTY = new MasslessGeometry(0)

function checkList(field: string, value: unknown, limit = MAX_POINTS): void {
  if (!isList(value)) refuse(OWNER, field, 'an array', value)
  checkInteger(OWNER, `${field}.length`, (value as ArrayLike<unknown>).length, 0, limit)
}

function checkVertices(field: string, vertices: ArrayLike<Vec3Like>): Point[] {
  checkList(field, vertices)
  return Array.from(vertices, (vertex, index) => {
    const isGood = isWithin(vertex?.x, MAX_LENGTH) && isWithin(vertex.y, MAX_LENGTH) && isWithin(vertex.z, MAX_LENGTH)
    return isGood ? [vertex.x, vertex.y, vertex.z] : checkPoint(OWNER, `${field}[${index}]`, vertex)
  })
}

/** The very array if it holds only `Vec3`, and otherwise one that does. */
function toVec3List(field: string, vectors: Vec3Like[]): Vec3[] {
  checkList(field, vectors)
  if (vectors.every((vector) => vector instanceof Vec3)) return vectors
  checkVertices(field, vectors)
  return vectors.map(toVec3)
}

function checkFaces(faces: number[][], vertexCount: number): number[][] {
  checkList('faces', faces, 2 * MAX_POINTS)
  return Array.from(faces, (face, index) => {
    checkList(`faces[${index}]`, face)
    return Array.from(face, (corner, at) => {
      const isGood = Number.isInteger(corner) && corner >= 0 && corner < vertexCount
      return isGood ? corner : checkInteger(OWNER, `faces[${index}][${at}]`, corner, 0, vertexCount - 1)
    })
  })
}

function checkHull(field: string, points: readonly Point[]): Hull {
  const hull = hullOf(points)
  if (hull) return hull
  throw new RangeError(
    `${OWNER}: ${field} must not all lie on one line, got ${points.length} that do. For a rod, use a Capsule.`,
  )
}

function makeHull(shape: ConvexPolyhedron): HullGeometry | undefined {
  const points = checkVertices('vertices', shape.vertices)
  const faces = checkFaces(shape.faces, points.length)
  if (points.length === 0) return undefined
  const rounding = checkLength(OWNER, 'convexRadius', shape.convexRadius)
  return new HullGeometry(checkHull('vertices', points), points, faces, rounding)
}

/** All its numbers, unchecked: only good ones can equal a key that was kept. Null if it is too large to share, or bad. */
function keyOf({ vertices, faces, convexRadius }: ConvexPolyhedron): number[] | null {
  if (!Array.isArray(vertices) || !Array.isArray(faces) || vertices.length > MAX_SHARED_POINTS) return null
  const key = [convexRadius, vertices.length]
  for (const vertex of vertices) key.push(vertex?.x, vertex?.y, vertex?.z)
  for (const face of faces) {
    if (!Array.isArray(face)) return null
    key.push(face.length)
    for (const corner of face) key.push(corner)
  }
  return key.every((value) => typeof value === 'number') ? key : null
}

const isEmptyArray = (value: unknown): boolean => Array.isArray(value) && value.length === 0

/** Undefined if it has no vertices. */
function hullGeometryOf(shape: ConvexPolyhedron): HullGeometry | undefined {
  if (isEmptyArray(shape.vertices) && isEmptyArray(shape.faces)) return undefined
  const key = shape.vertices?.length ? keyOf(shape) : null
  return key ? (recentHulls.get(key) ?? recentHulls.add(key, makeHull(shape)!)) : makeHull(shape)
}

/** Writes the fields that follow from the hull. */
function showFaces(shape: ConvexPolyhedron, geometry: HullGeometry | undefined): void {
  if (geometry && !shape.faces.length) shape.faces = geometry.faces.map((face) => [...face])
  shape.faceNormals = geometry?.normals.map((normal) => new Vec3(normal[0], normal[1], normal[2])) ?? []
}

/** A solid with flat faces. It collides as the convex hull of its vertices, with coplanar faces joined. */
export class ConvexPolyhedron extends Shape {
  vertices: Vec3[]
  faces: number[][]
  /** Outward, however the faces are wound. */
  faceNormals: Vec3[] = []
  uniqueAxes: Vec3[] | null
  /** By how much it is grown all round, which rounds its edges. */
  convexRadius = 0

  constructor(options: ConvexPolyhedronOptions<Vec3Like> = {}) {
    super({ type: SHAPE_TYPES.CONVEXPOLYHEDRON })
    if (typeof options !== 'object' || !options || Array.isArray(options)) {
      refuse(OWNER, 'options', 'an object such as { vertices, faces }', options)
    }
    this.vertices = toVec3List('vertices', options.vertices ?? [])
    this.faces = options.faces ?? []
    this.uniqueAxes = options.axes == null ? null : toVec3List('axes', options.axes).slice()
    coreOf(this).build('vertices', 'faces', 'convexRadius')
    if (options.normals?.length) this.faceNormals = toVec3List('normals', options.normals)
    this.boundingSphereRadius = Math.max(this.boundingSphereRadius, options.boundingSphereRadius || 0)
  }

  /** The convex hull of a cloud, given as vectors or as three numbers to a point. Points inside it are dropped. */
  static fromPoints(points: ArrayLike<Vec3Like> | ArrayLike<number>): ConvexPolyhedron
  static fromPoints(
    points: ArrayLike<Vec3Like> | ArrayLike<number>,
    options: RoundingOptions | undefined,
  ): ConvexPolyhedron
  static fromPoints(
    points: ArrayLike<Vec3Like> | ArrayLike<number>,
    options: RoundingOptions = {},
    list?: unknown,
  ): ConvexPolyhedron {
    // As the callback of `map`, it is given an index and a list.
    const rounding = list ? 0 : checkLength(OWNER, 'radius', checkOptions(OWNER, options).radius ?? 0)
    checkList('points', points, 3 * MAX_POINTS)
    let cloud: Point[]
    if (typeof points[0] === 'number') {
      if (points.length % 3) refuse(OWNER, 'points.length', 'a multiple of 3', points.length, RangeError)
      checkCoordinates(OWNER, 'points', points as ArrayLike<number>)
      cloud = pointsOf(points as ArrayLike<number>)
    } else cloud = checkVertices('points', points as ArrayLike<Vec3Like>)
    const hull = checkHull('points', cloud)
    const shape = new ConvexPolyhedron()
    shape.vertices = hull.points.map((point) => new Vec3(...point))
    shape.convexRadius = rounding
    // The hull of the corners alone may list its faces in another order, and it is the one that a saved world rebuilds.
    shape.update()
    return shape
  }

  /** The same as `update()`. */
  computeNormals(): void {
    this.update()
  }

  /** Turns the vertices, then moves them. Either step may be left out. */
  transformAllPoints(offset?: Vec3Like | null, quaternion?: QuaternionLike | null): void {
    const moved = this.vertices.map((vertex) => {
      const turned = quaternion ? Transform.vectorToWorldFrame(quaternion, vertex) : new Vec3().copy(vertex)
      return offset ? turned.vadd(offset) : turned
    })
    checkHull('vertices', checkVertices('vertices', moved))
    moved.forEach(({ x, y, z }, index) => Object.assign(this.vertices[index], { x, y, z }))
    this.update()
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const geometry = hullGeometryOf(this)
    showFaces(this, geometry)
    return geometry ?? EMPTY
  }
}
