// Keeping numbers and vectors within their limits.
// @inline-all
import { max4, maxF32, min4, minF32, splat } from './simd'
import { HUGE } from './tolerances'

export function clampBetween(value: v128, lower: v128, upper: v128): v128 {
  return min4(upper, max4(lower, value))
}

/** The factor that brings a vector, of which this is the squared length, within a limit. */
export function shrinkTo(limit: v128, square: v128): v128 {
  return min4(splat(1), limit / f32x4.sqrt(max4(splat(1 / HUGE), square)))
}

/** The same, for a limit that is seldom reached. */
export function seldomShrinkTo(limit: v128, square: v128): v128 {
  return i32x4.all_true(f32x4.lt(square, limit * limit)) ? splat(1) : shrinkTo(limit, square)
}

/** Of two speeds, the one that is nearer to zero, or zero if their signs differ. */
export function sharedPartOf(a: f32, b: f32): f32 {
  return maxF32(minF32(0, a), minF32(maxF32(0, a), b))
}
