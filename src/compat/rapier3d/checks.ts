// Checks on input. Each returns a copy to keep, or throws.
import { MAX_OFFSET, MAX_POSITION, MAX_SPEED } from '../../core/limits'
import { acceptsBits, acceptsObject, acceptsVector, checkInteger, checkNumber, refuse } from '../../core/validate'
import { copyVector, Quaternion, type Rotation, type Vector } from './maths'
import type { Pose } from './pose'

export type Check<Value> = (owner: string, field: string, value: unknown) => Value

/** One for each field of a record. */
export type Checks<Fields> = { readonly [Key in keyof Fields]-?: Check<Fields[Key]> }

export const flag: Check<boolean> = (_owner, _field, value) => !!value

export const number =
  (low: number, high: number): Check<number> =>
  (owner, field, value) =>
    checkNumber(owner, field, value, low, high)

export const integer =
  (low: number, high: number): Check<number> =>
  (owner, field, value) =>
    checkInteger(owner, field, value, low, high)

export const bits: Check<number> = (owner, field, value) => (acceptsBits(owner, field, value) ? value >>> 0 : 0)

export const vector =
  (limit: number): Check<Vector> =>
  (owner, field, value) => {
    acceptsVector(owner, field, value, 3, limit)
    return copyVector(value as Vector)
  }

export const position = vector(MAX_POSITION)
export const offset = vector(MAX_OFFSET)
export const velocity = vector(MAX_SPEED)
export const length = number(0, MAX_OFFSET)
export const amount = number(0, Infinity)

/** Of any length, and returned with a length of 1. Normalising what has that already would change its last bits. */
export const rotation: Check<Rotation> = (owner, field, value) => {
  acceptsVector(owner, field, value, 4, MAX_POSITION)
  const { x, y, z, w } = value as Rotation
  const squared = x * x + y * y + z * z + w * w
  const scale = Math.abs(squared - 1) < 1e-12 ? 1 : 1 / Math.sqrt(squared)
  return new Quaternion(x * scale, y * scale, z * scale, w * scale)
}

export function checkPose(owner: string, translation: unknown, turned: unknown): Pose {
  return {
    translation: position(owner, 'the position', translation),
    rotation: rotation(owner, 'the rotation', turned),
  }
}

export function checkCallback<Callback>(owner: string, callback: Callback): Callback {
  if (typeof callback !== 'function') refuse(owner, 'the callback', 'a function', callback)
  return callback
}

/** Copies of those fields of a record that are among `keys`. */
export function checkFields<Fields>(
  owner: string,
  checks: Checks<Fields>,
  given: Partial<Fields>,
  keys = Object.keys(checks),
): Fields {
  acceptsObject(owner, 'the description', given)
  const fields = {} as Fields
  for (const key of keys as (keyof Fields & string)[]) fields[key] = checks[key](owner, key, given[key])
  return fields
}

/** Copies of only the fields that `edits` has. */
export function checkEdits<Fields>(owner: string, checks: Checks<Fields>, edits: Partial<Fields>): Fields {
  return checkFields(owner, checks, edits, Object.keys(edits))
}

/** Writes some fields, or none if one is bad. */
export function editFields<Fields, Target extends Fields & object>(
  owner: string,
  checks: Checks<Fields>,
  target: Target,
  edits: Partial<Fields>,
): Target {
  return Object.assign(target, checkEdits(owner, checks, edits))
}

export function leftOut(name: string, instead: string): never {
  throw new Error(`clatter-physics/rapier3d has no ${name}. ${instead}`)
}

/** Has Vue leave an object unwrapped, so that one in a store is the very one that the world knows. */
export class Unwrapped {
  /** @internal */
  get [Symbol.toStringTag](): string {
    return this.constructor.name
  }
}
