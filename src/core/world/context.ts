// What the parts of a world know of it. Each part keeps its own state, and replaces none of these.
import type { BodyBase } from '../body/body'
import type { Collider } from '../body/collider'
import type { PairCursor } from '../collision/pair-cursor'
import type { WorldConventions } from '../conventions'
import type { Dimension } from '../dimension'
import type { Emitter } from '../event-target'
import type { EventQueue } from '../events/event-queue'
import type { RaycastResultBase } from '../queries/raycast-result'
import type { Tables } from '../sync/tables'
import type { Contact, Friction } from '../types'
import type { Owner } from '../validate'

/** Milliseconds that the last step spent in each phase. */
export interface Profile {
  broadphase: number
  narrowphase: number
  /** Contact events, `preStep` and `preSolve` listeners, and users' own constraints. */
  makeContactConstraints: number
  solve: number
  /** Moving the bodies, continuous collision and sleep. */
  integrate: number
}

/** @internal The members of the public `World` that the engine uses. */
export type PublicWorld = Exclude<Owner, string> & {
  time: number
  dt: number
  stepnumber: number
  accumulator: number
  readonly subsystems: readonly { update(): void }[]
  readonly doProfiling: boolean
  readonly profile: Profile
  addBody(body: BodyBase): void
  removeBody(body: BodyBase): void
  addConstraint(constraint: object): void
  removeConstraint(constraint: object): void
  dispatchEvent(event: object): unknown
}

/** @internal Makes the objects of a dimension that a world needs. */
export interface Factory {
  raycastResult(): RaycastResultBase
  contact(bodyA: BodyBase, bodyB: BodyBase): Contact
  friction(bodyA: BodyBase, bodyB: BodyBase): Friction
  /** A static body with no shapes, and a world on its defaults. */
  body(): BodyBase
  world(): PublicWorld
  narrowphase(world: PublicWorld): object
}

/** @internal What a step needs of `world.narrowphase`. */
export interface NarrowphaseHooks {
  /** The public object, which has the pools of spare equations. */
  readonly narrowphase: { contactPointPool: Contact[]; frictionEquationPool: Friction[] }
  /** Whether any method differs from the built-in one. */
  readonly isCustom: boolean
  /** What those methods make of two colliders. Null if they yield nothing that is enabled. */
  evaluate(a: Collider, b: Collider, margin: number): { restitution: number; hasFriction: boolean } | null
}

/** @internal */
export interface WorldContext {
  readonly world: PublicWorld
  readonly dimension: Dimension
  readonly factory: Factory
  readonly conventions: WorldConventions<Contact>
  /** The world's own listeners. */
  readonly emitter: Emitter
  readonly events: EventQueue
  readonly tables: Tables
  readonly pair: PairCursor
}

/** @internal Of a world that shows its contacts to users. */
export interface ContactContext extends WorldContext {
  readonly narrowphase: NarrowphaseHooks
}
