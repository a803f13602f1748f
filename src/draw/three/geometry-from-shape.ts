import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  Float32BufferAttribute,
  PlaneGeometry,
  SphereGeometry,
} from 'three'
import { Box, Capsule, ConvexPolyhedron, Heightfield, Particle, Plane, Shape, SmoothCylinder } from '../../3d'
import { Sphere, Trimesh, Vec3 } from '../../3d'
import { coreOf } from '../../core/hidden'
import { unwrapShape } from '../../core/shape'
import { complaint } from '../../core/validate'
import { cylinderGeometry, type Polyhedron, roundedGeometry } from './round-geometries'

/** The sizes given to the two shapes that have none. */
const PLANE_SIZE = 1000
const PARTICLE_RADIUS = 0.04

/** Triangles with flat shading. `corners` writes those of one triangle. */
function fromTriangles(count: number, corners: (index: number, a: Vec3, b: Vec3, c: Vec3) => void): BufferGeometry {
  const positions = new Float32Array(9 * count)
  const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()]
  for (let i = 0; i < count; i++) {
    corners(i, a, b, c)
    positions.set([a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z], 9 * i)
  }
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3))
  geometry.computeVertexNormals()
  return geometry
}

function fromHull({ vertices, faces, faceNormals }: ConvexPolyhedron): BufferGeometry {
  const triangles = faces.flatMap((face, f) =>
    face.slice(2).map((last, i) => {
      const [a, b, c] = [face[0], face[i + 1], last].map((index) => new Vec3().copy(vertices[index]))
      // Faces may be given in either winding.
      return b.vsub(a).cross(c.vsub(a)).dot(faceNormals[f]) < 0 ? [a, c, b] : [a, b, c]
    }),
  )
  return fromTriangles(triangles.length, (index, ...corners) =>
    corners.forEach((corner, i) => corner.copy(triangles[index][i])),
  )
}

function fromHeightfield(field: Heightfield): BufferGeometry {
  const rows = field.data[0].length - 1
  const everyCell = Array.from({ length: rows * (field.data.length - 1) }, (_, cell) => cell)
  const cells = everyCell.filter((cell) => !field.isHole(Math.floor(cell / rows), cell % rows))
  return fromTriangles(2 * cells.length, (index, a, b, c) => {
    const cell = cells[index >> 1]
    field.getTriangle(Math.floor(cell / rows), cell % rows, index % 2 === 1, a, b, c)
  })
}

/** Its faces and edges lie along the axes, whose directions a rounded geometry has anyway. */
function boxCorners({ halfExtents: { x, y, z } }: Box): Polyhedron {
  const vertices = [-x, x].flatMap((x) => [-y, y].flatMap((y) => [-z, z].map((z) => new Vec3(x, y, z))))
  return { vertices, faces: [], faceNormals: [] }
}

/** A new geometry that matches a shape, in the shape's own frame. It is yours to dispose of. */
export function geometryFromShape(shape: Shape): BufferGeometry {
  if (shape instanceof Shape) {
    coreOf(shape).adoptClassFields()
    shape = unwrapShape(shape)
  }
  if (shape instanceof Sphere) return new SphereGeometry(shape.radius, 20, 14)
  if (shape instanceof SmoothCylinder) return cylinderGeometry(shape)
  if (shape instanceof Box && shape.convexRadius > 0) return roundedGeometry(boxCorners(shape), shape.convexRadius)
  if (shape instanceof ConvexPolyhedron && shape.convexRadius > 0) return roundedGeometry(shape, shape.convexRadius)
  if (shape instanceof Box)
    return new BoxGeometry(2 * shape.halfExtents.x, 2 * shape.halfExtents.y, 2 * shape.halfExtents.z)
  if (shape instanceof Capsule) return new CapsuleGeometry(shape.radius, shape.length, 5, 16)
  if (shape instanceof Plane) return new PlaneGeometry(PLANE_SIZE, PLANE_SIZE, 8, 8)
  if (shape instanceof ConvexPolyhedron) return fromHull(shape)
  if (shape instanceof Heightfield) return fromHeightfield(shape)
  if (shape instanceof Trimesh) {
    return fromTriangles(shape.indices.length / 3, (index, a, b, c) => shape.getTriangleVertices(index, a, b, c))
  }
  if (shape instanceof Particle) return new SphereGeometry(PARTICLE_RADIUS, 8, 6)
  throw new TypeError(complaint('geometryFromShape', 'shape', 'one of the built-in 3D shapes', shape))
}
