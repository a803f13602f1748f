import type { Address } from './exports'
import { BodyField, BodyOption, BodyStateField, ColliderField, PreviewField, SleepState } from './generated/layout'
import type { Heap, StateHome } from './heap'

// Where each quantity starts in a body's state, counted in 64-bit floats. Its components follow one another.
/** Of the centre of mass. */
export const POSITION = BodyStateField.positionX >> 3
export const ORIENTATION = BodyStateField.orientationX >> 3
export const VELOCITY = BodyStateField.velocityX >> 3
export const ANGULAR_VELOCITY = BodyStateField.angularVelocityX >> 3
export const FORCE = BodyStateField.forceX >> 3
export const TORQUE = BodyStateField.torqueX >> 3
export const PREVIOUS_POSITION = BodyStateField.previousX >> 3
export const PREVIOUS_ORIENTATION = BodyStateField.previousOrientationX >> 3
export const SLEEP_STATE = BodyStateField.sleepState >> 3

/** In 64-bit floats. `BodyStateField.SIZE` is padded, and in a body other fields lie in that padding. */
export const STATE_LENGTH: number = BodyField.motionType >> 3

export const BODY_BYTES: number = BodyField.SIZE
export const COLLIDER_BYTES: number = ColliderField.SIZE

export function baseOf(body: Address): number {
  return body >> 3
}

/** The state of a new body. It is all zeros, but for the w of a quaternion. */
export const FIRST_STATE_2D = new Float64Array(STATE_LENGTH)
export const FIRST_STATE_3D = FIRST_STATE_2D.map((_, slot) => +(slot === ORIENTATION + 3))

export function copyState(from: Heap, fromBase: number, to: Heap, toBase: number): void {
  const source = from.f64
  const target = to.f64
  for (let i = 0; i < STATE_LENGTH; i++) target[toBase + i] = source[fromBase + i]
}

export function rememberPose({ heap: { f64 }, base }: StateHome): void {
  for (let i = 0; i < 3; i++) f64[base + PREVIOUS_POSITION + i] = f64[base + POSITION + i]
  for (let i = 0; i < 4; i++) f64[base + PREVIOUS_ORIENTATION + i] = f64[base + ORIENTATION + i]
}

export function squaredOrientationOf({ heap: { f64 }, base }: StateHome): number {
  let sum = 0
  for (let at = base + ORIENTATION; at < base + ORIENTATION + 4; at++) sum += f64[at] * f64[at]
  return sum
}

const hashed = new Float64Array(STATE_LENGTH)
const hashedWords = new Int32Array(hashed.buffer)

/** Mixes a body's state into two words, as far as a saved world has it: not the previous pose, drowsiness or the sign of zero. */
export function hashState({ heap: { f64 }, base }: StateHome, isAsleep: boolean, hash: Int32Array): void {
  for (let slot = FORCE; slot < STATE_LENGTH; slot++) hashed[slot] = f64[base + slot] + 0
  hashed[SLEEP_STATE] = isAsleep ? SleepState.Sleeping : SleepState.Awake
  for (let at = 2 * FORCE; at < 2 * STATE_LENGTH; at++) {
    const first = Math.imul(hash[0] ^ hashedWords[at], 0x9e3779b1)
    const second = Math.imul(hash[1] + hashedWords[at], 0x85ebca6b)
    hash[0] = first ^ (first >>> 15)
    hash[1] = second ^ (second >>> 13)
  }
}

export function bodyIdOf(heap: Heap, body: Address): number {
  return heap.i32[(body + BodyField.id) >> 2]
}

export function copyBodyId(heap: Heap, from: Address, to: Address): void {
  heap.i32[(to + BodyField.id) >> 2] = bodyIdOf(heap, from)
}

export function colliderIdOf(heap: Heap, collider: Address): number {
  return heap.i32[(collider + ColliderField.id) >> 2]
}

interface BodyFields {
  readonly type: number
  readonly linearFactor: readonly number[]
  readonly angularFactor: readonly number[]
  readonly linearDamping: number
  readonly angularDamping: number
  readonly gravityScale: number
  readonly dominance: number
  readonly allowSleep: boolean
  readonly sleepTimeLimit: number
  readonly group: number
  readonly mask: number
  readonly groupIndex: number
}

function writeTriple(f32: Float32Array, address: Address, values: readonly number[]): void {
  const at = address >> 2
  f32[at] = values[0]
  f32[at + 1] = values[1]
  f32[at + 2] = values[2]
}

function writeQuadruple(f32: Float32Array, address: Address, values: readonly number[]): void {
  const at = address >> 2
  f32[at] = values[0]
  f32[at + 1] = values[1]
  f32[at + 2] = values[2]
  f32[at + 3] = values[3]
}

/** Call it before `writeMass`, which adds to the options. */
export function writeBody({ f32, f64, i32 }: Heap, body: Address, fields: BodyFields, sleepSpeedLimit: number): void {
  i32[(body + BodyField.type) >> 2] = fields.type
  i32[(body + BodyField.options) >> 2] = fields.allowSleep ? BodyOption.AllowSleep : 0
  writeTriple(f32, body + BodyField.linearFactor, fields.linearFactor)
  writeTriple(f32, body + BodyField.angularFactor, fields.angularFactor)
  f64[(body + BodyField.linearDamping) >> 3] = fields.linearDamping
  f64[(body + BodyField.angularDamping) >> 3] = fields.angularDamping
  f32[(body + BodyField.gravityScale) >> 2] = fields.gravityScale
  f32[(body + BodyField.sleepSpeedLimit) >> 2] = sleepSpeedLimit
  f32[(body + BodyField.sleepTimeLimit) >> 2] = fields.sleepTimeLimit
  i32[(body + BodyField.dominance) >> 2] = fields.dominance
  i32[(body + BodyField.group) >> 2] = fields.group
  i32[(body + BodyField.mask) >> 2] = fields.mask
  i32[(body + BodyField.groupIndex) >> 2] = fields.groupIndex
}

export function writeMass(
  { f32, i32 }: Heap,
  body: Address,
  mass: number,
  inverseMoments: readonly number[],
  principalAxes: readonly number[],
  isGyroscopic: boolean,
): void {
  f32[(body + BodyField.mass) >> 2] = mass
  writeTriple(f32, body + BodyField.inverseMoments, inverseMoments)
  writeQuadruple(f32, body + BodyField.principalAxes, principalAxes)
  if (!isGyroscopic || inverseMoments[0] === 0) return
  const min = Math.min(inverseMoments[0], inverseMoments[1], inverseMoments[2])
  const max = Math.max(inverseMoments[0], inverseMoments[1], inverseMoments[2])
  if (min > 0 && max > min * 1.0001) i32[(body + BodyField.options) >> 2] |= BodyOption.Gyroscopic
}

interface ColliderFields {
  readonly subShape: { readonly offset: readonly number[]; readonly rotation: readonly number[] }
  readonly centre: readonly number[]
  readonly shapeSettings: { readonly contactSkin: number; readonly solverGroups: number }
  readonly group: number
  readonly mask: number
  readonly options: number
}

export function writeCollider(
  { f32, i32 }: Heap,
  collider: Address,
  fields: ColliderFields,
  geometry: Address,
  queryGeometry: Address,
  material: Address,
  bodyMaterial: Address,
): void {
  const { subShape, centre, shapeSettings } = fields
  const { offset } = subShape
  const at = (collider + ColliderField.offset) >> 2
  f32[at] = offset[0] - centre[0]
  f32[at + 1] = offset[1] - centre[1]
  f32[at + 2] = offset[2] - centre[2]
  writeQuadruple(f32, collider + ColliderField.rotation, subShape.rotation)
  i32[(collider + ColliderField.geometry) >> 2] = geometry
  i32[(collider + ColliderField.queryGeometry) >> 2] = queryGeometry
  i32[(collider + ColliderField.material) >> 2] = material
  i32[(collider + ColliderField.bodyMaterial) >> 2] = bodyMaterial
  i32[(collider + ColliderField.group) >> 2] = fields.group
  i32[(collider + ColliderField.mask) >> 2] = fields.mask
  i32[(collider + ColliderField.options) >> 2] = fields.options
  f32[(collider + ColliderField.skin) >> 2] = shapeSettings.contactSkin
  i32[(collider + ColliderField.solverRefusals) >> 2] = ~shapeSettings.solverGroups
}

/** How far a body is about to move in the plane, and the velocity that it would then have if nothing stopped it. */
export interface BodyPreview {
  travelX: number
  travelY: number
  turn: number
  velocityX: number
  velocityY: number
  angularVelocity: number
}

export function readPreview({ f32 }: Heap, preview: Address): BodyPreview {
  const read = (field: number, axis: number): number => f32[((preview + field) >> 2) + axis]
  return {
    travelX: read(PreviewField.travel, 0),
    travelY: read(PreviewField.travel, 1),
    turn: read(PreviewField.turn, 2),
    velocityX: read(PreviewField.velocity, 0),
    velocityY: read(PreviewField.velocity, 1),
    angularVelocity: read(PreviewField.angularVelocity, 2),
  }
}
