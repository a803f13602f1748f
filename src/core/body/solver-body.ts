// Bodies, as equations and constraints see them.
import { POSITION } from '../../bridge/body-record'
import { type BodyBase, findBody } from './body'
import { armOf } from './origin'
import { type BodyConventions, CONVENTIONS, NATIVE_BODY } from '../conventions'
import type { Vector } from '../dimension'
import { type Components, type Owner, reject } from '../validate'

/** An angular velocity or a torque: a vector in 3D, and a number in 2D. */
export type Angular = Vector | number

/** @internal A 2D one is about z. */
export function asVector(angular: Angular): Components {
  return typeof angular === 'number' ? { x: 0, y: 0, z: angular } : angular
}

/** What the bodies of both dimensions have, though each in its own way. */
export interface SolverBody extends BodyBase {
  angularVelocity: Angular
  torque: Angular
  wlambda: Angular
  pointToWorldFrame(localPoint: Components, result?: Vector): Vector
  pointToLocalFrame(worldPoint: Components, result?: Vector): Vector
  vectorToLocalFrame(worldVector: Components, result?: Vector): Vector
}

/** @internal The body itself, given it or a Proxy of it. Anything else is returned as it is. */
export function unwrapBody<Body>(value: Body): Body {
  return (findBody(value)?.body as Body | undefined) ?? value
}

/** @internal Where its centre of mass is in the world. Only to be read. */
export function worldCentreOf(body: BodyBase): Vector {
  const core = findBody(body)
  return core?.isOffCentre ? core.dimension.vector(...core.readAll(POSITION, 3)) : body.position
}

/** @internal A point that is given from its origin along the world's axes, from its centre of mass. Only to be read. */
export function fromCentre(body: BodyBase, point: Vector): Vector {
  const core = findBody(body)
  return core?.isOffCentre ? point.vsub(core.dimension.vector(...armOf(core))) : point
}

/** @internal 2 or 3, or undefined for what is not a body. */
export function axesOf(value: unknown): number | undefined {
  return findBody(value)?.dimension.axes
}

/** @internal */
export function conventionsOf(body: BodyBase): BodyConventions {
  return body[CONVENTIONS] ?? NATIVE_BODY
}

/** @internal Bad input to a joint is treated as bad input to its first body would be. */
export function rejectAs(body: Owner | undefined, error: Error): void {
  reject(body ?? '', error)
}
