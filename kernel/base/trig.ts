// Elementary functions from the four basic operations, so that every platform gets the same bits.
import { choose, splat } from './simd'

/** Sine of each lane, to about 1e-7 for angles of a few turns. @inline */
export function sine(angle: v128): v128 {
  // Reduce to [-π/2, π/2] in two parts, so that the first product is exact. Odd half turns flip the sign.
  const halfTurns = f32x4.nearest(angle * splat(0.31830987))
  const x = angle - halfTurns * splat(3.140625) - halfTurns * splat(9.676536e-4)
  const square = x * x
  const tail = splat(-1.984127e-4) + square * (splat(2.7557319e-6) + square * splat(-2.4654e-8))
  const value = x + x * square * (splat(-0.16666667) + square * (splat(8.3333333e-3) + square * tail))
  const half = halfTurns * splat(0.5)
  return choose(f32x4.eq(half, f32x4.nearest(half)), value, -value)
}

export const QUARTER_TURN: f32 = 1.5707964
export const FULL_TURN: f64 = 6.283185307179586

/** The angle of (x, y), in (-π, π]. */
export function arctangent(y: f32, x: f32): f32 {
  const radius = sqrt<f32>(x * x + y * y)
  if (radius === 0) return 0
  // Halving the angle three times brings it below π/16, where five terms of the series are enough.
  let run = abs<f32>(x) + radius
  run += sqrt<f32>(run * run + y * y)
  run += sqrt<f32>(run * run + y * y)
  const t = y / run
  const square = t * t
  const angle: f32 = 8 * t * (1 - square * (0.33333333 - square * (0.2 - square * (0.14285714 - square * 0.11111111))))
  return x >= 0 ? angle : (y < 0 ? -2 * QUARTER_TURN : 2 * QUARTER_TURN) - angle
}

/** e to the power of each lane, which must not be positive. */
export function decay(exponent: v128): v128 {
  let x = exponent
  let halvings = 0
  for (; v128.any_true(f32x4.lt(x, splat(-0.125))) && halvings < 40; halvings++) x *= splat(0.5)
  let value =
    splat(1) +
    x * (splat(1) + x * (splat(0.5) + x * (splat(0.16666667) + x * (splat(0.041666667) + x * splat(0.008333333)))))
  while (halvings--) value *= value
  return value
}

/** The natural logarithm of a number above zero. */
export function logarithm(value: f64): f64 {
  const bits = reinterpret<i64>(value)
  const exponent = ((bits + 0x00095f619980c433) >> 52) - 1023
  const mantissa = reinterpret<f64>(bits - (exponent << 52))
  const t = (mantissa - 1) / (mantissa + 1)
  let sum: f64 = 0
  for (let power = 13; power > 0; power -= 2) sum = sum * t * t + 1 / <f64>power
  return 2 * t * sum + <f64>exponent * 0.6931471805599453
}
