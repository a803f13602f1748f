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
  /** Whether `linearFactor` and `angularFactor` scale an impulse, as they do a force. */
  readonly locksImpulses: boolean
  /** Whether `sleep()` sends no event, and holds through every edit but a push or `wakeUp()`. */
  readonly parksSleepers: boolean
  /** Whether a spinning body keeps its angular momentum, and not its angular velocity. */
  readonly isGyroscopic: boolean
  /** If given, the moments of a unit of mass about the body's axes, where all it has is this shape at its centre. */
  momentsOfCentred?(subShape: SubShape): readonly number[]
  /** If given, point and distance constraints hold on to a body that is not dynamic with this spring, and not rigidly. */
  readonly anchorSpring?: { readonly hertz: number; readonly damping: number }
  /** What takes that spring's place while the program moves that body by hand: see `joints/hauling.ts`. */
  readonly haul?: Haul
}

interface Haul {
  /** Per second. */
  readonly closingRate: number
  /** The share of their speed apart that two pivots lose in a step. */
  readonly damping: number
}

export const NATIVE_BODY: BodyConventions = {
  couplesMassAndType: true,
  maxForce: Infinity,
  boundsAreImpulses: false,
  wheelsLoadGround: true,
  locksImpulses: true,
  parksSleepers: false,
  isGyroscopic: true,
}

export interface WorldConventions<Contact> {
  /** Whether `contacts` includes those of sleeping bodies. */
  readonly listsSleepingContacts: boolean
  /** Whether `time` moves on only as a call to `step` returns, and a `postStep` listener may make such a call itself. */
  readonly nestsSteps: boolean
  /** Whether two bodies that meet get a `collide` for each face and shape that touches in that step, or one in all. */
  readonly collidesByFace: boolean
  /** Whether the world's events of contacts name the body, or the shape, with the lower id first. */
  readonly ordersById: boolean
  /** Whether the contacts of a trigger read as `enabled`, though they are not solved. */
  readonly enablesTriggers: boolean
  /** May swap the two sides of a contact that a user is about to see. */
  orient?(contact: Contact): void
}

export const NATIVE_WORLD: WorldConventions<unknown> = {
  listsSleepingContacts: true,
  nestsSteps: false,
  collidesByFace: false,
  ordersById: false,
  enablesTriggers: false,
}
