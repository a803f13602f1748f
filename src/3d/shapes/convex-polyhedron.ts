import { encodeHull } from '../../bridge/geometry-3d'
import type { EncodedShape, MassData } from '../../core/shape'
import { complaint, integer } from '../../core/validate'
import type { Quaternion } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'
import { boundPoints } from './bounds'
import { checkCoordinates, checkPoint, isList, NO_COLLIDERS } from './dimensions'
import { type Hull, hullOf } from './geometry/hull'
import { polytopeMass } from './geometry/mass'
import { areaVector, dot, length, minus, type Point, pointsOf, times, unit } from './geometry/points'
import { Shape, SHAPE_TYPES } from './shape'

export interface ConvexPolyhedronOptions {
  vertices?: Vec3[]
  /** Indices of vertices, in either winding. Worked out from the vertices if left out. */
  faces?: number[][]
  /** The first value of `faceNormals`. Collisions use the normals of the hull. */
  normals?: Vec3[]
  /** Kept as `uniqueAxes`, for programs that read it. The engine finds its own axes. */
  axes?: Vec3[]
  /** The first value of the field, if it is larger than the true radius. */
  boundingSphereRadius?: number
}

const OWNER = 'ConvexPolyhedron'
const MAX_POINTS = 1_000_000

function checkList(field: string, value: unknown, limit = MAX_POINTS): void {
  if (!isList(value)) throw new TypeError(complaint(OWNER, field, 'an array', value))
  integer(OWNER, `${field}.length`, value.length, 0, limit)
}

function checkVertices(field: string, vertices: ArrayLike<{ x: number; y: number; z: number }>): Point[] {
  checkList(field, vertices)
  return Array.from(vertices, (vertex, index) => checkPoint(OWNER, `${field}[${index}]`, vertex))
}

function checkFaces(faces: number[][], vertexCount: number): number[][] {
  checkList('faces', faces, 2 * MAX_POINTS)
  return Array.from(faces, (face, index) => {
    checkList(`faces[${index}]`, face)
    return Array.from(face, (corner, at) => integer(OWNER, `faces[${index}][${at}]`, corner, 0, vertexCount - 1))
  })
}

function solidHull(field: string, points: readonly Point[]): Hull {
  const hull = hullOf(points)
  if (hull) return hull
  throw new RangeError(
    `${OWNER}: ${field} must not all lie on one line, got ${points.length} that do. For a rod, use a Capsule.`,
  )
}

/** For each face of a hull, the given face that shares a vertex with it and is most nearly parallel, or -1. */
function labelsOf(
  hull: Hull,
  points: readonly Point[],
  faces: readonly number[][],
  normals: readonly Point[],
): number[] {
  const facesAt = new Map<string, number[]>(hull.sources.map((source) => [points[source].join(), []]))
  faces.forEach((face, index) => face.forEach((corner) => facesAt.get(points[corner].join())?.push(index)))
  return hull.faces.map((face, index) => {
    // The corner with the fewest faces, so that the tip of a cone is not searched for every side.
    const [nearby = []] = face
      .map((corner) => facesAt.get(points[hull.sources[corner]].join())!)
      .filter((list) => list.length)
      .sort((a, b) => a.length - b.length)
    const alignment = (label: number): number => dot(normals[label], hull.planes[index])
    return nearby.reduce((best, label) => (best < 0 || alignment(label) > alignment(best) ? label : best), -1)
  })
}

/** A solid with flat faces. It collides as the convex hull of its vertices, with coplanar faces joined. */
export class ConvexPolyhedron extends Shape {
  vertices: Vec3[]
  faces: number[][]
  /** Outward, however the faces are wound. */
  faceNormals: Vec3[] = []
  uniqueAxes: Vec3[] | null
  #hull?: Hull
  #mass?: MassData
  #encode?: () => ArrayBuffer
  #encoded?: readonly EncodedShape[]

  constructor(options: ConvexPolyhedronOptions = {}) {
    super({ type: SHAPE_TYPES.CONVEXPOLYHEDRON })
    if (typeof options !== 'object' || !options || Array.isArray(options)) {
      throw new TypeError(complaint(OWNER, 'options', 'an object such as { vertices, faces }', options))
    }
    this.vertices = options.vertices ?? []
    this.faces = options.faces ?? []
    this.uniqueAxes = options.axes?.slice() ?? null
    this.#build()
    if (options.normals?.length) this.faceNormals = options.normals
    this.boundingSphereRadius = Math.max(this.boundingSphereRadius, options.boundingSphereRadius || 0)
  }

  /** The convex hull of a cloud, given as vectors or as three numbers to a point. Points inside it are dropped. */
  static fromPoints(points: ArrayLike<{ x: number; y: number; z: number }> | ArrayLike<number>): ConvexPolyhedron {
    checkList('points', points, 3 * MAX_POINTS)
    let cloud: Point[]
    if (typeof points[0] === 'number') {
      if (points.length % 3) throw new RangeError(complaint(OWNER, 'points.length', 'a multiple of 3', points.length))
      checkCoordinates(OWNER, 'points', points as ArrayLike<number>)
      cloud = pointsOf(points as ArrayLike<number>)
    } else cloud = checkVertices('points', points as ArrayLike<Vec3>)
    const hull = solidHull('points', cloud)
    const shape = new ConvexPolyhedron()
    shape.vertices = hull.points.map((point) => new Vec3(...point))
    shape.#adopt({ ...hull, sources: [...hull.points.keys()] }, hull.points, [])
    return shape
  }

  /** The same as `update()`. */
  computeNormals(): void {
    this.update()
  }

  /** Turns the vertices, then moves them. Either step may be left out. */
  transformAllPoints(offset?: Vec3 | null, quaternion?: Quaternion | null): void {
    const moved = this.vertices.map((vertex) => {
      const turned = quaternion ? quaternion.vmult(vertex) : new Vec3().copy(vertex)
      return offset ? turned.vadd(offset) : turned
    })
    solidHull('vertices', checkVertices('vertices', moved))
    moved.forEach(({ x, y, z }, index) => Object.assign(this.vertices[index], { x, y, z }))
    this.update()
  }

  override calculateWorldAABB(position: Vec3, quaternion: Quaternion, min: Vec3, max: Vec3): void {
    boundPoints(this.#hull?.points ?? [], 0, position, quaternion, min, max)
  }

  /** @internal */
  override rebuild(): void {
    this.#build()
  }

  /** @internal */
  override encode(): readonly EncodedShape[] {
    return (this.#encoded ??= this.#encode ? [{ geometry: this.#encode() }] : NO_COLLIDERS)
  }

  /** @internal */
  override massData(): MassData {
    return this.#mass ?? super.massData()
  }

  #build(): void {
    const points = checkVertices('vertices', this.vertices)
    const faces = checkFaces(this.faces, points.length)
    if (points.length) return this.#adopt(solidHull('vertices', points), points, faces)
    this.#hull = this.#mass = this.#encode = this.#encoded = undefined
    this.faceNormals = []
    this.boundingSphereRadius = 0
  }

  #adopt(hull: Hull, points: readonly Point[], faces: number[][]): void {
    const mass = polytopeMass(hull)
    if (!faces.length) {
      faces = hull.faces.map((face) => [...new Set(face.map((corner) => hull.sources[corner]))])
      faces = faces.filter((face) => face.length > 2)
      this.faces = faces.map((face) => [...face])
    }
    const normals = faces.map((face) => {
      const normal = unit(areaVector(points, face))
      const height = face.length ? dot(normal, minus(points[face[0]], mass.centre)) : 0
      // In a flat shape the centroid is in the face, and only the winding can tell.
      return height < -1e-6 * Math.sqrt(mass.inertia[0] + mass.inertia[1]) ? times(normal, -1) : normal
    })
    this.#hull = hull
    this.#mass = mass
    this.#encode = () => encodeHull(hull, mass.centre, labelsOf(hull, points, faces, normals))
    this.#encoded = undefined
    this.faceNormals = normals.map((normal) => new Vec3(...normal))
    this.boundingSphereRadius = points.reduce((most, point) => Math.max(most, length(point)), 0)
  }
}
