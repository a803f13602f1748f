import { Body, BodyFlag } from './body'
import { BodyType } from './codes'

/** What a character has beyond its body. The API writes the fields before `groundNormal`. */
@unmanaged
export class Character {
  walkX!: f64
  walkY!: f64
  walkZ!: f64
  /** Of any length. Zero is against gravity. */
  upX!: f64
  upY!: f64
  upZ!: f64
  /** These two are negative for their defaults, which depend on the world's scale. */
  stepHeight!: f64
  pushForce!: f64
  maxSlope!: f64
  /** Nonzero from a jump until the next solve. */
  hasJumped!: i32

  // The kernel's own. The API may read the first three.

  groundNormal!: v128
  /** That of the ground's surface under its feet. */
  groundVelocity!: v128
  /** Null in the air. */
  ground!: Body | null
  /** The height of its foothold over its origin, which is negative: see `Footing`. */
  foothold!: f32
  /** Its place in the list of characters. */
  index!: i32
  /** Whether the solver's motion counts in this step: see `characters/coupling.ts`. */
  isCoupled!: bool
  /** False from the solve until its own move. */
  hasMoved!: bool
  /** The normal of the contact that it stands on. On the edge of a step, that is steeper than `groundNormal`. */
  contactNormal!: v128
  /** The part of `groundVelocity` that a `preSolve` listener has added. */
  beltVelocity!: v128
  /** Its velocity is the sum of these two: what it would have without walking, and what it made by walking. */
  passiveVelocity!: v128
  walkedVelocity!: v128
  /** The part of its walk that the solver sees: see `characters/harness.ts`. */
  sharedWalk!: v128
}

/** One whose type has been changed is an ordinary body for the time being. @inline */
export function isCharacter(body: Body): bool {
  return (body.flags & BodyFlag.Character) !== 0 && body.motionType === BodyType.Dynamic
}

/** @inline */
export function characterOf(body: Body): Character {
  return changetype<Character>(body.character)
}
