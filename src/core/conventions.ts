// Where a drop-in's bodies and worlds behave otherwise than the engine's own. Its classes override one getter.
import type { SubShape } from './body/sub-shape'

/** A getter of a body or a world. */
export const CONVENTIONS: unique symbol = Symbol('conventions')

/** How a body is treated, and the joints and wheels on it. */
export interface BodyConventions {
  /** Whether writing the mass may change the type, and the other way round. */
  readonly couplesMassAndType: boolean
  /** The `maxForce` of a constraint that is given none. */
  readonly maxForce: number
  /** Whether `minForce` and `maxForce` bound the impulse of a step, and not the force. */
  readonly boundsAreImpulses: boolean
  /** Whether the ground feels a raycast vehicle's weight and drive. */
  readonly wheelsLoadGround: boolean
  /** Whether a spinning body keeps its angular momentum, and not its angular velocity. */
  readonly isGyroscopic: boolean
  /** If given, the moments of a unit of mass about the body's axes, where all it has is this shape at its centre. */
  momentsOfCentred?(subShape: SubShape): readonly number[]
  /** If given, point and distance constraints hold on to a body that is not dynamic with this spring, and not rigidly. */
  readonly anchorSpring?: { readonly hertz: number; readonly damping: number }
}

export const NATIVE_BODY: BodyConventions = {
  couplesMassAndType: true,
  maxForce: Infinity,
  boundsAreImpulses: false,
  wheelsLoadGround: true,
  isGyroscopic: true,
}

export interface WorldConventions<Contact> {
  /** Whether `contacts` includes those of sleeping bodies. */
  readonly listsSleepingContacts: boolean
  /** May swap the two sides of a contact that a user is about to see. */
  orient?(contact: Contact): void
}

export const NATIVE_WORLD: WorldConventions<unknown> = { listsSleepingContacts: true }
