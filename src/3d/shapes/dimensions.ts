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
  if (Math.abs(x) + Math.abs(y) + Math.abs(z) <= MAX_LENGTH) return [x, y, z]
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

/** A cache of up to `limit` values, which is emptied when it is full. */
export function recentValues<T>(limit: number): (key: string, make: () => T) => T {
  const recent = new Map<string, T>()
  return (key, make) => {
    let value = recent.get(key)
    if (value === undefined) {
      if (recent.size === limit) recent.clear()
      recent.set(key, (value = make()))
    }
    return value
  }
}

const recentEncoding = recentValues<readonly EncodedShape[]>(256)

/** Lets shapes of equal dimensions share their bytes, so that a thousand equal boxes take the memory of one. */
export function sharedEncoding(key: string, encode: () => ArrayBuffer): readonly EncodedShape[] {
  return recentEncoding(key, () => [{ geometry: encode() }])
}

export const NO_COLLIDERS: readonly EncodedShape[] = []
