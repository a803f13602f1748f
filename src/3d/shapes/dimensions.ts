// Checks and caches for the numbers that describe a shape.
import type { EncodedShape } from '../../core/shape'
import { finite, finiteVector, inRange, nonNegative } from '../../core/validate'
import type { Point } from './geometry/points'

/** The kernel multiplies up to four lengths together, in 32 bits. */
export const MAX_LENGTH = 1e9

export function checkLength(owner: string, field: string, value: unknown): number {
  return inRange(owner, field, nonNegative(owner, field, value), 0, MAX_LENGTH)
}

export function checkCoordinate(owner: string, field: string, value: unknown): number {
  return inRange(owner, field, finite(owner, field, value), -MAX_LENGTH, MAX_LENGTH)
}

export function checkPoint(owner: string, field: string, value: { x: number; y: number; z: number }): Point {
  const { x, y, z } = finiteVector(owner, field, value, 'xyz')
  return [x, y, z].map((part, axis) => checkCoordinate(owner, `${field}.${'xyz'[axis]}`, part))
}

/** Checks an array or typed array of coordinates. */
export function checkCoordinates(owner: string, field: string, values: ArrayLike<number>): void {
  for (let at = 0; at < values.length; at++) {
    const value = values[at]
    if (typeof value !== 'number' || !(Math.abs(value) <= MAX_LENGTH)) checkCoordinate(owner, `${field}[${at}]`, value)
  }
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)
}

const RECENT_LIMIT = 256
const recent = new Map<string, readonly EncodedShape[]>()

/** Lets shapes of equal dimensions share their bytes, so that a thousand equal boxes take the memory of one. */
export function sharedEncoding(key: string, encode: () => ArrayBuffer): readonly EncodedShape[] {
  let encoded = recent.get(key)
  if (!encoded) {
    if (recent.size === RECENT_LIMIT) recent.clear()
    recent.set(key, (encoded = [{ geometry: encode() }]))
  }
  return encoded
}

export const NO_COLLIDERS: readonly EncodedShape[] = []
