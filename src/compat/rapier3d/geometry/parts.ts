// The engine's shapes that make up one of Rapier's.
import { Quaternion } from '../../../3d/maths/quaternion'
import { Vec3 } from '../../../3d/maths/vec3'
import { Box } from '../../../3d/shapes/box'
import { Capsule } from '../../../3d/shapes/capsule'
import { ConvexPolyhedron } from '../../../3d/shapes/convex-polyhedron'
import { Heightfield } from '../../../3d/shapes/heightfield'
import { Plane } from '../../../3d/shapes/plane'
import type { Shape } from '../../../3d/shapes/shape'
import { SmoothCylinder } from '../../../3d/shapes/smooth-cylinder'
import { Sphere } from '../../../3d/shapes/sphere'
import { Trimesh } from '../../../3d/shapes/trimesh'
import { checkInteger, refuseZeroLength } from '../../../core/validate'
import { ShapeType } from '../enums'
import type { Vector } from '../maths'
import { compose, IN_PLACE, isZero, type Pose, vec, ZERO } from '../pose'
import type { ShapeFields } from './shape-fields'

export interface Part {
  readonly shape: Shape
  /** In the frame of the whole. */
  readonly pose: Pose
  readonly scale?: Vector
}

const { abs } = Math

/** A heightfield's first index runs along Rapier's z, its second along x, and its heights along y. */
const GRID_TURN = { x: -0.5, y: -0.5, z: -0.5, w: 0.5 }

const whole = (shape: Shape): Part[] => [{ shape, pose: IN_PLACE }]

function rodBetween(a: Vector, b: Vector, radius: number): Part {
  const along = vec(b).vsub(a)
  const rotation = along.isZero() ? new Quaternion() : new Quaternion().setFromVectors(new Vec3(0, 1, 0), along)
  return { shape: new Capsule(radius, along.length()), pose: { translation: vec(a).lerp(b, 0.5), rotation } }
}

/** Without indices, each vertex is joined to the next. */
function rodsOf({ vertices, indices }: ShapeFields, radius: number): Part[] {
  const count = Math.floor(vertices.length / 3)
  const at = (index: number): Vec3 => {
    const first = 3 * checkInteger('Polyline', 'each index', index, 0, count - 1)
    return new Vec3(vertices[first], vertices[first + 1], vertices[first + 2])
  }
  return indices?.length
    ? Array.from({ length: indices.length / 2 }, (_, i) =>
        rodBetween(at(indices[2 * i]), at(indices[2 * i + 1]), radius),
      )
    : Array.from({ length: count - 1 }, (_, i) => rodBetween(at(i), at(i + 1), radius))
}

/** The heights come column by column, and `scale` is the size of the whole field. */
function gridOf({ nrows, ncols, heights, scale }: ShapeFields): Part {
  const count = (nrows + 1) * (ncols + 1)
  checkInteger('Heightfield', 'heights.length, which is (nrows + 1) × (ncols + 1),', heights.length, count, count)
  const rows = Array.from({ length: nrows + 1 }, (_, row) =>
    Array.from({ length: ncols + 1 }, (_, column) => scale.y * heights[column * (nrows + 1) + row]),
  )
  return {
    shape: new Heightfield(rows),
    pose: { translation: new Vec3(-scale.x / 2, 0, -scale.z / 2), rotation: GRID_TURN },
    scale: new Vec3(scale.z / nrows, scale.x / ncols, 1),
  }
}

function planeFacing(normal: Vector): Part {
  if (isZero(normal)) refuseZeroLength('HalfSpace', 'normal')
  const rotation = new Quaternion().setFromVectors(new Vec3(0, 0, 1), normal)
  return { shape: new Plane(), pose: { translation: ZERO, rotation } }
}

function childrenOf({ shapes, positions, rotations }: ShapeFields, growth: number): Part[] {
  for (const { length } of [positions, rotations])
    checkInteger('Compound', 'the number of positions and of rotations', length, shapes.length, shapes.length)
  return shapes.flatMap((shape, i) => {
    const outer = { translation: positions[i], rotation: rotations[i] }
    return partsOf(shape, growth).map((part) => ({ ...part, pose: compose(outer, part.pose) }))
  })
}

/** Convex ones are grown all round by `growth`, on top of their own border. */
export function partsOf(fields: ShapeFields, growth = 0): Part[] {
  const { halfExtents, a, b, c, vertices } = fields
  const [radius, height] = [abs(fields.radius), 2 * abs(fields.halfHeight)]
  const rounding = { radius: abs(fields.borderRadius ?? 0) + growth }
  switch (fields.type) {
    case ShapeType.Ball:
      return whole(new Sphere(radius + growth))
    case ShapeType.Capsule:
      return whole(new Capsule(radius + growth, height))
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid:
      return whole(new Box(new Vec3(abs(halfExtents.x), abs(halfExtents.y), abs(halfExtents.z)), rounding))
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
      return whole(new SmoothCylinder(radius, radius, height, rounding))
    case ShapeType.Cone:
    case ShapeType.RoundCone:
      return whole(new SmoothCylinder(0, radius, height, rounding))
    case ShapeType.Triangle:
    case ShapeType.RoundTriangle:
      return whole(ConvexPolyhedron.fromPoints([a, b, c], rounding))
    case ShapeType.ConvexPolyhedron:
    case ShapeType.RoundConvexPolyhedron:
      return whole(ConvexPolyhedron.fromPoints(vertices, rounding))
    case ShapeType.TriMesh:
      return whole(new Trimesh(vertices, fields.indices, { concave: true }))
    case ShapeType.Segment:
      return [rodBetween(a, b, growth)]
    case ShapeType.Polyline:
      return rodsOf(fields, growth)
    case ShapeType.HeightField:
      return [gridOf(fields)]
    case ShapeType.HalfSpace:
      return [planeFacing(fields.normal)]
    default:
      return childrenOf(fields, growth)
  }
}
