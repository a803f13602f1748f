import type { Owner } from '../input'

/** What `Vec2` and `Vec3` both offer. */
export interface VectorLike {
  x: number
  y: number
  z?: number
  copy(vector: VectorLike): VectorLike
  clone(): VectorLike
  setZero(): void
  vsub(vector: VectorLike, target?: VectorLike): VectorLike
  scale(scalar: number, target?: VectorLike): VectorLike
  addScaledVector(scalar: number, vector: VectorLike, target?: VectorLike): VectorLike
  dot(vector: VectorLike): number
  length(): number
  distanceTo(point: VectorLike): number
  unit(target?: VectorLike): VectorLike
  isZero(): boolean
}

/** A spin or a torque: a vector in 3D, and a number in 2D. */
export type Angular = VectorLike | number

/** What equations and constraints need of a body in either dimension. */
export interface BodyLike {
  position: VectorLike
  velocity: VectorLike
  force: VectorLike
  angularVelocity: Angular
  torque: Angular
  vlambda: VectorLike
  wlambda: Angular
  mass: number
  type: number
  sleepState: number
  wakeUp(): void
  applyForce(force: VectorLike, relativePoint?: VectorLike): void
  getVelocityAtWorldPoint(worldPoint: VectorLike, result?: VectorLike): VectorLike
  pointToWorldFrame(localPoint: VectorLike, result?: VectorLike): VectorLike
  pointToLocalFrame(worldPoint: VectorLike, result?: VectorLike): VectorLike
  vectorToWorldFrame(localVector: VectorLike, result?: VectorLike): VectorLike
  vectorToLocalFrame(worldVector: VectorLike, result?: VectorLike): VectorLike
}

/** One body's half of a row of the Jacobian. */
export interface JacobianLike {
  spatial: VectorLike
  rotational: Angular
  multiplyElement(element: JacobianLike): number
  multiplyVectors(spatial: VectorLike, rotational: Angular): number
  /** @internal M⁻¹Gᵀ: how a unit impulse changes the body's motion. Valid until the next such call. */
  responseOf(body: BodyLike): JacobianLike
  /** @internal Adds the response to an impulse to the body's `vlambda` and `wlambda`. */
  gather(body: BodyLike, impulse: number): void
  /** @internal Adds a share of what has been gathered to the body's motion, and clears it. */
  settle(body: BodyLike, share: number): void
}

/** @internal How the entry point that made a body treats the joints on it. */
export interface Conventions {
  /** The `maxForce` of a constraint that is given none. */
  readonly maxForce: number
  /** Whether `minForce` and `maxForce` bound the impulse of a step, and not the force. */
  readonly boundsAreImpulses: boolean
  /** Whether the ground feels a raycast vehicle's weight and drive. */
  readonly wheelsLoadGround: boolean
  /** If given, pins and rods hold on to a body that is not dynamic with this spring, and not rigidly. */
  readonly anchorSpring?: { readonly hertz: number; readonly damping: number }
}

const NATIVE: Conventions = { maxForce: Infinity, boundsAreImpulses: false, wheelsLoadGround: true }

/** @internal */
export function conventionsOf(body: BodyLike): Conventions {
  return (body as { conventions?: Conventions }).conventions ?? NATIVE
}

/** @internal 2 or 3. */
export function axesOf(body: BodyLike): number {
  return (body as { core?: { space: { axes: number } } }).core?.space.axes ?? (body.position.z === undefined ? 2 : 3)
}

/** @internal Bad input to a joint is treated as bad input to its first body would be. */
export function rejectAs(body: BodyLike | undefined, error: Error): void {
  const owner = body as Partial<Owner> | undefined
  if (!owner?.reject) throw error
  owner.reject(error)
}
