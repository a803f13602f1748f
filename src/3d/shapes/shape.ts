import { ownAccessors } from '../../core/class-fields'
import type { Geometry } from '../../core/geometry'
import { CORE, coreOf } from '../../core/hidden'
import { SHAPE_FIELDS, ShapeBase, type ShapeCore, type ShapeOptions } from '../../core/shape'
import type { Body } from '../body'
import type { QuaternionLike } from '../maths/quaternion'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { boundGeometry } from './bounds'
import type { Point } from './geometry/points'

export const SHAPE_TYPES = {
  SPHERE: 1,
  PLANE: 2,
  BOX: 4,
  COMPOUND: 8,
  CONVEXPOLYHEDRON: 16,
  HEIGHTFIELD: 32,
  PARTICLE: 64,
  CYLINDER: 128,
  TRIMESH: 256,
  CAPSULE: 512,
  SMOOTHCYLINDER: 1024,
} as const

export type ShapeType = (typeof SHAPE_TYPES)[keyof typeof SHAPE_TYPES]

export interface RoundingOptions {
  /** Grows the shape all round, which rounds its edges. It is kept as `convexRadius`. */
  radius?: number
}

/** Programs written for cannon spread a shape into a message for a worker. */
const exposeFields = ownAccessors(ShapeBase.prototype, SHAPE_FIELDS)

/** The base of every 3D shape. After editing a shape's geometry in place, call `update()`. */
export class Shape extends ShapeBase<Body> {
  static types = SHAPE_TYPES

  /** @internal */
  declare readonly [CORE]: ShapeCore<Geometry<Point> | undefined>

  constructor(options?: ShapeOptions) {
    super(options)
    exposeFields(this)
  }

  /** The moments of inertia about axes through the centroid, for a given mass. */
  calculateLocalInertia(mass: number, target = new Vec3()): Vec3 {
    const [x, y, z] = coreOf(this).massData().inertia
    return target.set(mass * x, mass * y, mass * z)
  }

  /** Sets `min` and `max` to the corners of a box around the shape in a given pose. */
  calculateWorldAABB(position: Vec3Like, quaternion: QuaternionLike, min: Vec3, max: Vec3): void {
    boundGeometry(coreOf(this).geometry, this.boundingSphereRadius, position, quaternion, min, max)
  }
}
