// Shared classes take the types that differ between 2D and 3D as one parameter. These are its bounds.
import type { BodyBase, BodyTypes } from './body/body'
import type { Rotation, Vector } from './dimension'
import type { RaycastResultBase } from './queries/raycast-result'
import type { ShapeBase } from './shape'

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
  faceIndexA: number
  faceIndexB: number
}

export interface Friction extends PointEquation {
  t: Vector
}

export interface Types extends BodyTypes {
  Rotation: Rotation
  Torque: Vector | number
  /** The option that turns the shape of a query. */
  RotationOption: object
  Body: BodyBase
  Constraint: object
  Narrowphase: object
  RaycastResult: RaycastResultBase
  Contact: Contact
  Friction: Friction
}
