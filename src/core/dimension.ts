import type { KernelPool } from '../bridge/kernel-pool'
import type { Components, Owner } from './validate'
import type { VectorProperty, Views } from './vector-view'

/** What shared code needs of a `Vec2` or a `Vec3`. */
export interface Vector {
  x: number
  y: number
  z?: number
  set(x: number, y: number, z?: number): unknown
  copy(vector: Components): Vector
  clone(): Vector
  length(): number
  dot(vector: Components): number
  distanceTo(point: Components): number
  negate(target?: Vector): Vector
  scale(scalar: number, target?: Vector): Vector
  vsub(vector: Components, target?: Vector): Vector
  vmul(vector: Components, target?: Vector): Vector
  addScaledVector(scalar: number, vector: Components, target?: Vector): Vector
  lerp(vector: Components, t: number, target?: Vector): Vector
  unit(target?: Vector): Vector
  setZero(): void
  isZero(): boolean
}

export interface Bounds<Corner = Vector> {
  lowerBound: Corner
  upperBound: Corner
}

/** A quaternion or an angle. */
export type Rotation = Components | number

/**
 * @internal What shared code asks of 2D or 3D. It works with three components throughout, and with orientations of
 * four: a quaternion, or an angle in the third place.
 */
export interface Dimension {
  readonly axes: 2 | 3
  readonly pool: KernelPool
  readonly vectorViews: Views<Vector>
  readonly identity: readonly number[]
  /** Of a body's rotation, and of the option that turns the shape of a query. */
  readonly rotationName: string
  vector(x?: number, y?: number, z?: number): Vector
  bounds(): Bounds
  /** Checks a quaternion or an angle. Null if it was refused. */
  readOrientation(owner: Owner, field: string, value: unknown): readonly number[] | null
  /** A quaternion that is a view on the property, or the property's present angle. */
  showOrientation(property: VectorProperty): Rotation
  isShape(shape: unknown): boolean
  /** In the form that the kernel takes: a unit quaternion, or a cosine and a sine. */
  rotationOf(orientation: readonly number[]): readonly number[]
  /** Row by row. */
  matrixOf(orientation: readonly number[]): number[]
  /** One component of a vector, once it is turned by the orientation that starts at an index. It allocates nothing. */
  rotateAlong(axis: number, vector: readonly number[], orientation: Float64Array, at: number): number
  /** Unit vectors across a normal. */
  tangentsOf(normal: Vector): Vector[]
}
