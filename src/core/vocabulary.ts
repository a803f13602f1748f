import type { KernelPool } from '../bridge/kernel-pool'
import type { BodyBase } from './body/body'
import type { NarrowphaseBase } from './collision/narrowphase'
import type { RaycastResultBase } from './collision/raycast-result'
import type { Components, Owner } from './input'
import type { ShapeBase } from './shape'
import type { Link, LinkedViewClass, StateViewClass } from './views'
import type { WorldBase } from './world/world'

/** What shared code needs of a `Vec2` or a `Vec3`. */
export interface Vector extends Components {
  set(x: number, y: number, z?: number): unknown
  copy(vector: Vector): unknown
  clone(): Vector
  length(): number
  dot(vector: Vector): number
  distanceTo(point: Vector): number
  negate(target?: Vector): Vector
  scale(scalar: number, target?: Vector): Vector
}

export interface Bounds {
  lowerBound: Vector
  upperBound: Vector
}

interface PointEquation {
  bi: BodyBase
  bj: BodyBase
  si: ShapeBase
  sj: ShapeBase
  ri: Vector
  rj: Vector
  enabled: boolean
  multiplier: number
  minForce: number
  maxForce: number
  setSpookParams(stiffness: number, relaxation: number, timeStep: number): void
}

export interface Contact extends PointEquation {
  ni: Vector
  restitution: number
}

export interface Friction extends PointEquation {
  t: Vector
}

/** The types that differ between 2D and 3D. Shared classes take them as one parameter. */
export interface Vocabulary {
  Vector: Vector
  /** A quaternion or an angle. */
  Rotation: Components | number
  /** The option that turns the shape of a query. */
  Turned: object
  Bounds: Bounds
  Shape: ShapeBase
  Body: BodyBase
  World: WorldBase
  Constraint: object
  Narrowphase: NarrowphaseBase
  RaycastResult: RaycastResultBase
  Contact: Contact
  Friction: Friction
}

/**
 * @internal What shared code asks of its dimension. It works with three components throughout, and with orientations
 * of four: a quaternion, or an angle in the third place.
 */
export interface Space {
  readonly axes: 2 | 3
  readonly pool: KernelPool
  readonly StateVector: StateViewClass
  readonly LinkedVector: LinkedViewClass
  readonly noOrientation: readonly number[]
  /** The name of the option in `Vocabulary.Turned`. */
  readonly rotationName: string
  vector(x?: number, y?: number, z?: number): Vector
  bounds(): Bounds
  /** Checks a quaternion or an angle. Null if it was rejected. */
  readOrientation(owner: Owner, field: string, value: unknown): readonly number[] | null
  /** A quaternion that is a view on the link, or the link's present angle. */
  showOrientation(link: Link): Components | number
  isShape(shape: ShapeBase): boolean
  /** In the form that the kernel takes. */
  rotationOf(orientation: readonly number[]): readonly number[]
  /** Row by row. */
  matrixOf(orientation: readonly number[]): number[]
  /** Unit vectors across a normal. */
  tangentsOf(normal: Vector): Vector[]
}

/** @internal Makes the objects of a dimension that a world needs. */
export interface Parts {
  raycastResult(): RaycastResultBase
  contact(bodyA: BodyBase, bodyB: BodyBase): Contact
  friction(bodyA: BodyBase, bodyB: BodyBase): Friction
  /** A static body with no shapes, and a world on its defaults. */
  body(): BodyBase
  world(): WorldBase
  narrowphase(world: WorldBase): NarrowphaseBase
}
