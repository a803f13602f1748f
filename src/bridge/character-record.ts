import { bodyIdOf } from './body-record'
import type { Address } from './exports'
import { BodyField, CharacterField } from './generated/layout'
import type { Heap } from './heap'

// Where each of a character's settings starts, counted in 64-bit floats.
export const WALK = CharacterField.walkX >> 3
export const UP = CharacterField.upX >> 3
export const STEP_HEIGHT = CharacterField.stepHeight >> 3
export const PUSH_FORCE = CharacterField.pushForce >> 3
export const MAX_SLOPE = CharacterField.maxSlope >> 3
export const SETTINGS_LENGTH: number = CharacterField.hasJumped >> 3

function characterOf(heap: Heap, body: Address): Address {
  return heap.i32[(body + BodyField.character) >> 2]
}

export function writeCharacter(heap: Heap, body: Address, settings: readonly number[], hasJumped: boolean): void {
  const character = characterOf(heap, body)
  for (let i = 0; i < SETTINGS_LENGTH; i++) heap.f64[(character >> 3) + i] = settings[i]
  if (hasJumped) heap.i32[(character + CharacterField.hasJumped) >> 2] = 1
}

export function readCharacter(heap: Heap, body: Address, settings: number[]): void {
  const character = characterOf(heap, body)
  for (let i = 0; i < SETTINGS_LENGTH; i++) settings[i] = heap.f64[(character >> 3) + i]
}

/** The id of the body that it stands on, or -1. */
export function groundIdOf(heap: Heap, body: Address): number {
  const ground = heap.i32[(characterOf(heap, body) + CharacterField.ground) >> 2]
  return ground === 0 ? -1 : bodyIdOf(heap, ground)
}

/** Whether it has jumped since the last solve. */
export function hasJumpedIn(heap: Heap, body: Address): boolean {
  return heap.i32[(characterOf(heap, body) + CharacterField.hasJumped) >> 2] !== 0
}

function vectorOf(heap: Heap, body: Address, field: number): number[] {
  const at = (characterOf(heap, body) + field) >> 2
  return [heap.f32[at], heap.f32[at + 1], heap.f32[at + 2]]
}

export function groundVectorOf(heap: Heap, body: Address, name: 'normal' | 'velocity'): number[] {
  return vectorOf(heap, body, name === 'normal' ? CharacterField.groundNormal : CharacterField.groundVelocity)
}

/** As the last step left them: what it made by walking, the rest of its velocity, and its ground's share of that. */
export const VELOCITY_PARTS = ['walked', 'passive', 'ground'] as const
type VelocityPart = (typeof VELOCITY_PARTS)[number]

function fieldOf(part: VelocityPart): number {
  if (part === 'ground') return CharacterField.groundVelocity
  return part === 'walked' ? CharacterField.walkedVelocity : CharacterField.passiveVelocity
}

export function velocityPartOf(heap: Heap, body: Address, part: VelocityPart): number[] {
  return vectorOf(heap, body, fieldOf(part))
}

export function writeVelocityPart(heap: Heap, body: Address, part: VelocityPart, value: readonly number[]): void {
  heap.f32.set(value, (characterOf(heap, body) + fieldOf(part)) >> 2)
}
