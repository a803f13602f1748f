// The shapes, with the members that only cannon-es has.
import type { AABB } from '../../3d/maths/aabb'
import { Quaternion } from '../../3d/maths/quaternion'
import { Vec3 } from '../../3d/maths/vec3'
import * as shapes from '../../3d/shapes'
import { lendToBase } from './shapes-lend'

export { Particle, Shape, Sphere, type ShapeType } from '../../3d/shapes'
export { SHAPE_TYPES } from '../../3d/shapes/shape'

/** The normal of a triangle's clockwise side. */
function clockwiseNormal(a: Vec3, b: Vec3, c: Vec3, target: Vec3): void {
  c.vsub(a).cross(b.vsub(a), target)
  if (!target.isZero()) target.normalize()
}

class LegacyConvexPolyhedron extends shapes.ConvexPolyhedron {
  declare worldVertices: Vec3[]
  declare worldVerticesNeedsUpdate: boolean
  declare worldFaceNormals: Vec3[]
  declare worldFaceNormalsNeedsUpdate: boolean
  /** The directions of the edges, as of the first read or the last `computeEdges`. */
  declare uniqueEdges: Vec3[]

  static computeNormal(a: Vec3, b: Vec3, c: Vec3, target: Vec3): void {
    clockwiseNormal(a, b, c, target)
  }

  computeEdges(): void {
    this.update()
    this.uniqueEdges = edgeDirections(this)
  }

  /** The normal of the face's clockwise side. */
  getFaceNormal(face: number, target: Vec3): void {
    const [a, b, c] = this.faces[face].map((corner) => this.vertices[corner])
    clockwiseNormal(a, b, c, target)
  }

  getPlaneConstantOfFace(face: number): number {
    return -this.faceNormals[face].dot(this.vertices[this.faces[face][0]])
  }

  computeWorldVertices(position: Vec3, quaternion: Quaternion): void {
    this.worldVertices = this.vertices.map((vertex) => quaternion.vmult(vertex).vadd(position))
    this.worldVerticesNeedsUpdate = false
  }

  computeWorldFaceNormals(quaternion: Quaternion): void {
    this.worldFaceNormals = this.faceNormals.map((normal) => quaternion.vmult(normal))
    this.worldFaceNormalsNeedsUpdate = false
  }

  computeLocalAABB(min: Vec3, max: Vec3): void {
    this.calculateWorldAABB(new Vec3(), new Quaternion(), min, max)
  }

  getAveragePointLocal(target = new Vec3()): Vec3 {
    target.set(0, 0, 0)
    for (const vertex of this.vertices) target.vadd(vertex, target)
    return target.scale(1 / this.vertices.length, target)
  }

  /** -1 if the point, in the shape's frame, is inside, and otherwise false. */
  pointIsInside(point: Vec3): 1 | -1 | false {
    return this.faceNormals.every((normal, face) => normal.dot(point) + this.getPlaneConstantOfFace(face) <= 0) && -1
  }
}

function edgeDirections({ vertices, faces }: shapes.ConvexPolyhedron): Vec3[] {
  const directions = faces.flatMap((face) =>
    face.map((from, at) => vertices[from].vsub(vertices[face[(at + 1) % face.length]])),
  )
  const keyOf = (direction: Vec3): string =>
    direction
      .toArray()
      .map((part) => Math.round(part * 1e6))
      .join()
  return [...new Map(directions.filter((edge) => edge.normalize() > 0).map((edge) => [keyOf(edge), edge])).values()]
}

export type ConvexPolyhedron = LegacyConvexPolyhedron
export const ConvexPolyhedron = lendToBase(LegacyConvexPolyhedron, {
  worldVertices: () => [],
  worldVerticesNeedsUpdate: () => true,
  worldFaceNormals: () => [],
  worldFaceNormalsNeedsUpdate: () => true,
  uniqueEdges: edgeDirections,
})

export type Cylinder = shapes.Cylinder & ConvexPolyhedron
export const Cylinder = shapes.Cylinder as Omit<typeof ConvexPolyhedron, 'prototype'> & {
  new (...dimensions: ConstructorParameters<typeof shapes.Cylinder>): Cylinder
  prototype: Cylinder
}

class LegacyBox extends shapes.Box {
  /** Sets six vectors to the centres of the faces, relative to the box's centre: +x, +y, +z, -x, -y, -z. */
  getSideNormals(targets: Vec3[], quaternion?: Quaternion): Vec3[] {
    for (let side = 0; side < 6; side++) {
      const axis = (['x', 'y', 'z'] as const)[side % 3]
      targets[side].set(0, 0, 0)[axis] = side < 3 ? this.halfExtents[axis] : -this.halfExtents[axis]
      quaternion?.vmult(targets[side], targets[side])
    }
    return targets
  }

  forEachWorldCorner(
    position: Vec3,
    quaternion: Quaternion,
    callback: (x: number, y: number, z: number) => void,
  ): void {
    for (const signs of ['+++', '-++', '--+', '---', '+--', '++-', '-+-', '+-+']) {
      const corner = this.halfExtents.vmul(new Vec3(...[...signs].map((sign) => (sign === '+' ? 1 : -1))))
      const { x, y, z } = quaternion.vmult(corner).vadd(position)
      callback(x, y, z)
    }
  }
}

interface BoxWithPolyhedron extends LegacyBox {
  convexPolyhedronRepresentation: ConvexPolyhedron
}

export type Box = BoxWithPolyhedron
export const Box = lendToBase(LegacyBox) as Omit<typeof LegacyBox, 'prototype'> & {
  new (halfExtents: Vec3): Box
  prototype: Box
}

class LegacyPlane extends shapes.Plane {
  declare worldNormal: Vec3
  declare worldNormalNeedsUpdate: boolean

  computeWorldNormal(quaternion: Quaternion): void {
    quaternion.vmult(new Vec3(0, 0, 1), this.worldNormal)
    this.worldNormalNeedsUpdate = false
  }
}

export type Plane = LegacyPlane
export const Plane = lendToBase(LegacyPlane, { worldNormal: () => new Vec3(), worldNormalNeedsUpdate: () => true })

class LegacyTrimesh extends shapes.Trimesh {
  /** Pairs of vertex indices, as of the first read or the last `updateEdges`. */
  declare edges: Int16Array | Uint32Array
  declare static createTorus: (...dimensions: Parameters<typeof shapes.Trimesh.createTorus>) => LegacyTrimesh

  static computeNormal(a: Vec3, b: Vec3, c: Vec3, target: Vec3): void {
    clockwiseNormal(a, b, c, target)
  }

  updateTree(): void {
    this.update()
  }

  updateNormals(): void {
    this.update()
  }

  updateAABB(): void {
    this.update()
  }

  updateEdges(): void {
    this.edges = edgesOf(this)
  }

  /** Adds to `result` the triangles whose bounds overlap a box in the shape's frame. It looks at every triangle. */
  getTrianglesInAABB({ lowerBound, upperBound }: AABB, result: number[]): number[] {
    const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()]
    const overlapsAlong = (axis: 'x' | 'y' | 'z'): boolean =>
      Math.min(a[axis], b[axis], c[axis]) <= upperBound[axis] && Math.max(a[axis], b[axis], c[axis]) >= lowerBound[axis]
    for (let triangle = 0; triangle < this.indices.length / 3; triangle++) {
      this.getTriangleVertices(triangle, a, b, c)
      if (overlapsAlong('x') && overlapsAlong('y') && overlapsAlong('z')) result.push(triangle)
    }
    return result
  }

  getEdgeVertex(edge: number, firstOrSecond: number, target: Vec3): void {
    this.getVertex(this.edges[2 * edge + (firstOrSecond ? 1 : 0)], target)
  }

  getEdgeVector(edge: number, target: Vec3): void {
    this.getVertex(this.edges[2 * edge + 1]).vsub(this.getVertex(this.edges[2 * edge]), target)
  }

  getWorldVertex(index: number, position: Vec3, quaternion: Quaternion, target: Vec3): Vec3 {
    quaternion.vmult(this.getVertex(index, target), target).vadd(position, target)
    return target
  }

  computeLocalAABB({ lowerBound, upperBound }: AABB): void {
    this.calculateWorldAABB(new Vec3(), new Quaternion(), lowerBound, upperBound)
  }
}

function edgesOf({ vertices, indices }: shapes.Trimesh): Int16Array | Uint32Array {
  const edges = new Map<number, number[]>()
  indices.forEach((from, at) => {
    const ends = [from, indices[at % 3 === 2 ? at - 2 : at + 1]].sort((a, b) => a - b)
    edges.set(ends[0] * vertices.length + ends[1], ends)
  })
  const ends = [...edges.values()].flat()
  return indices instanceof Int16Array ? new Int16Array(ends) : new Uint32Array(ends)
}

export type Trimesh = LegacyTrimesh
export const Trimesh = lendToBase(LegacyTrimesh, { edges: edgesOf })
