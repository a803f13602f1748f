// What a character has in a saved world beyond a body.
import { PUSH_FORCE, STEP_HEIGHT, VELOCITY_PARTS, velocityPartOf } from '../../bridge/character-record'
import { writeVelocityPart } from '../../bridge/character-record'
import type { KernelExports } from '../../bridge/exports'
import { characterState, UNSET } from '../character/character-state'
import { DEFAULT_MAX_SLOPE, MAX_SPEED } from '../limits'
import { acceptsVector } from '../validate'
import { apply, type Field, flag, given, type Loose, number, optional, record, type Schema, within } from './fields'

const ZERO = [0, 0, 0]

/** Left out while it follows the world's scale. */
function scaled(slot: number): Field {
  return {
    ...number,
    get(character) {
      const value = characterState(character).settings[slot]
      return value === UNSET ? undefined : value
    },
  }
}

/** A velocity does not say how much of it is walk, which stops with `walkVelocity`, and how much will last. */
function velocityPartsField(velocity: Field): Field {
  const part: Field = {
    ...within(MAX_SPEED, velocity),
    read(data, path, links) {
      const value = velocity.read(data, path, links)
      acceptsVector('Saved world', path, value, (data as number[]).length, MAX_SPEED)
      return value
    },
  }
  return {
    ...given(record(Object.fromEntries(VELOCITY_PARTS.map((name) => [name, part])))),
    get(character) {
      const state = characterState(character)
      const { heap, address, isDynamic } = state.core
      if (address === 0 || !isDynamic) return undefined
      const names = VELOCITY_PARTS.filter((name) => name !== 'ground' || state.ground)
      return Object.fromEntries(names.map((name) => [name, velocityPartOf(heap, address, name)]))
    },
  }
}

/** The key `character` of a body. `grounded` and `velocityParts` are left to `resumeCharacter`. */
export function characterField(vector: Field, axes: number): Field {
  const velocity = optional(vector, ZERO.slice(0, axes))
  const schema: Schema = {
    walkVelocity: velocity,
    up: { ...vector, get: (character) => characterState(character).ownUp ?? undefined },
    stepHeight: scaled(STEP_HEIGHT),
    maxSlope: optional(number, DEFAULT_MAX_SLOPE),
    pushForce: scaled(PUSH_FORCE),
    grounded: { ...given(optional(flag, false)), get: (character) => character.isGrounded },
    jumping: {
      ...optional(flag, false),
      get: (character) => characterState(character).hasPendingJump,
      set: (character, jumping) => (characterState(character).hasJumped = jumping),
    },
    velocityParts: velocityPartsField(velocity),
  }
  return {
    ...record(schema),
    get: (character) => character,
    set: (character, values) => apply(schema, character, values, 'character'),
  }
}

/** Call it once the kernel has the whole world, and before the character is put to sleep. */
export function resumeCharacter(kernel: KernelExports, character: object, { grounded, velocityParts }: Loose): void {
  const { heap, address, isDynamic } = characterState(character).core
  if (address === 0 || !isDynamic) return
  if (grounded) kernel.restoreFooting(address)
  if (!velocityParts) return
  for (const name of VELOCITY_PARTS) writeVelocityPart(heap, address, name, velocityParts[name] ?? ZERO)
}
