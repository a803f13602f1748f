import type { ContactMaterial } from '../materials/contact-material'
import type { Material } from '../materials/material'
import type { Field, Kind, Loose } from './fields'

/** A method of a world that gives its `Dialect`. */
export const DIALECT: unique symbol = Symbol('dialect')

/** What differs between the entry points. */
export interface Dialect {
  axes: number
  vector: Field
  /** Of angular velocity, torque and inertia: a vector in 3D, and a number in 2D. */
  angular: Field
  /** The name of a body's rotation, and its field. */
  rotation: readonly [string, Field]
  Body: new (options: Loose) => object
  Character: new (options: Loose) => object
  Material: new () => Material
  ContactMaterial: typeof ContactMaterial
  GSSolver: new () => object
  Narrowphase: unknown
  broadphases: Record<'Tree' | 'SAP' | 'Grid' | 'Naive', new () => object>
  shapes: Record<string, Kind>
  joints: Record<string, Kind>
  /** Springs and vehicles. */
  attachments: Record<string, Kind>
}
