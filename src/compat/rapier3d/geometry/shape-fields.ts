// A shape as plain data, checked and safe from its owner's later edits.
import { MAX_OFFSET } from '../../../core/limits'
import { acceptsObject, refuse } from '../../../core/validate'
import { type Check, checkFields, type Checks, integer, leftOut, number, offset, rotation } from '../checks'
import { ShapeType } from '../enums'
import type { Rotation, Vector } from '../maths'

/** All that any type of shape has. Each has only some. */
export interface ShapeFields {
  type: ShapeType
  radius: number
  halfHeight: number
  borderRadius: number
  halfExtents: Vector
  normal: Vector
  a: Vector
  b: Vector
  c: Vector
  vertices: Float32Array
  indices: Uint32Array | null
  nrows: number
  ncols: number
  heights: Float32Array
  scale: Vector
  flags: number | undefined
  shapes: ShapeFields[]
  positions: Vector[]
  rotations: Rotation[]
}

const listOf =
  <Item>(check: Check<Item>): Check<Item[]> =>
  (owner, field, value) => {
    if (!Array.isArray(value)) refuse(owner, field, 'an array', value)
    return Array.from(value as unknown[], (item, i) => check(owner, `${field}[${i}]`, item))
  }

function numbersIn(owner: string, field: string, value: unknown): ArrayLike<number> {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) refuse(owner, field, 'an array of numbers', value)
  return value as ArrayLike<number>
}

/** The engine's shapes check the items. */
const floats: Check<Float32Array> = (owner, field, value) => Float32Array.from(numbersIn(owner, field, value))

/** A negative one comes from a mirrored scale, and counts by its size. */
const size = number(-MAX_OFFSET, MAX_OFFSET)
const cells = integer(1, 1e6)

const CHECKS: Checks<ShapeFields> = {
  type: integer(0, ShapeType.Voxels),
  radius: size,
  halfHeight: size,
  borderRadius: size,
  halfExtents: offset,
  normal: offset,
  a: offset,
  b: offset,
  c: offset,
  vertices: floats,
  indices: (owner, field, value) => (value == null ? null : Uint32Array.from(numbersIn(owner, field, value))),
  nrows: cells,
  ncols: cells,
  heights: floats,
  scale: offset,
  flags: (_owner, _field, value) => (typeof value === 'number' ? value : undefined),
  shapes: listOf((_owner, _field, value) => checkShape(value)),
  positions: listOf(offset),
  rotations: listOf(rotation),
}

/** By `ShapeType`. */
const KEYS = [
  'radius',
  'halfExtents',
  'halfHeight radius',
  'a b',
  'vertices indices',
  'a b c',
  'vertices indices flags',
  'nrows ncols heights scale flags',
  'shapes positions rotations',
  'vertices indices',
  'halfHeight radius',
  'halfHeight radius',
  'halfExtents borderRadius',
  'a b c borderRadius',
  'halfHeight radius borderRadius',
  'halfHeight radius borderRadius',
  'vertices indices borderRadius',
  'normal',
].map((keys) => ['type', ...keys.split(' ')])

export const refuseVoxels = (): never => leftOut('voxels', 'Use cuboids or a trimesh: their seams catch nothing.')

export function checkShape(shape: unknown): ShapeFields {
  acceptsObject('Collider', 'shape', shape, 'a Shape')
  const type = CHECKS.type('Shape', 'type', (shape as ShapeFields).type)
  if (type === ShapeType.Voxels) refuseVoxels()
  return checkFields(ShapeType[type], CHECKS, shape as ShapeFields, KEYS[type])
}

/** Whether a copy that `checkShape` made, or a part of one, still has the values of its original. */
export function isCopyOf(copy: unknown, given: unknown): boolean {
  if (typeof copy !== 'object' || copy === null) return copy === given || (copy == null && given == null)
  if (typeof given !== 'object' || given === null) return false
  if ('length' in copy && copy.length !== (given as unknown[]).length) return false
  if (copy instanceof Float32Array || copy instanceof Uint32Array)
    return copy.every((item, i) => item === (given as number[])[i])
  for (const key in copy) if (!isCopyOf(Reflect.get(copy, key), Reflect.get(given, key))) return false
  return true
}
