// A rotation is a unit quaternion (x, y, z, w).
// @inline-all
import { cross, dot, splat, splatW, splatX, splatY, splatZ, sumOfLanes, withW, xyz } from '../base/simd'
import { QUARTER_TURN, sine } from '../base/trig'

export const AXES: i32 = 3

export function noRotation(): v128 {
  return f32x4(0, 0, 0, 1)
}

/** Keeps the vector's spare lane. */
export function rotate(rotation: v128, v: v128): v128 {
  const half = cross(rotation, v)
  const twice = half + half
  return v + splatW(rotation) * twice + cross(rotation, twice)
}

export function unrotate(rotation: v128, v: v128): v128 {
  const half = cross(rotation, v)
  const twice = half + half
  return v - splatW(rotation) * twice + cross(rotation, twice)
}

export function invert(rotation: v128): v128 {
  return rotation * f32x4(-1, -1, -1, 1)
}

/** The rotation that does `second` after `first`. */
export function compose(second: v128, first: v128): v128 {
  return (
    splatW(second) * first +
    splatX(second) * v128.shuffle<f32>(first, first, 3, 2, 1, 0) * f32x4(1, -1, 1, -1) +
    splatY(second) * v128.shuffle<f32>(first, first, 2, 3, 0, 1) * f32x4(1, 1, -1, -1) +
    splatZ(second) * v128.shuffle<f32>(first, first, 1, 0, 3, 2) * f32x4(-1, 1, 1, -1)
  )
}

export function normalised(rotation: v128): v128 {
  return rotation / splat(sqrt<f32>(sumOfLanes(rotation * rotation)))
}

/** The rotation about a vector by its length. */
export function rotationBy(turn: v128): v128 {
  const square = dot(turn, turn)
  if (square < 0.04) {
    const series =
      f32x4(-0.020833333, -0.020833333, -0.020833333, -0.125) +
      splat(square) * f32x4(2.6041667e-4, 2.6041667e-4, 2.6041667e-4, 2.6041667e-3)
    return withW(turn, 1) * (f32x4(0.5, 0.5, 0.5, 1) + splat(square) * series)
  }
  const angle = sqrt<f32>(square)
  return withW(turn / splat(angle), 1) * sine(splat(0.5 * angle) + f32x4(0, 0, 0, QUARTER_TURN))
}

/** A vector whose length is about the angle between two rotations, and never much less for small angles. */
export function turnBetween(a: v128, b: v128): v128 {
  return (a - b) * splat(2)
}

/** An angular vector, such as an angular velocity, as seen in a rotated frame. */
export function unrotateAngular(rotation: v128, angular: v128): v128 {
  return unrotate(rotation, angular)
}

/** Half extents of the box around a rotated box. */
export function rotateExtents(rotation: v128, extents: v128): v128 {
  const alongX = f32x4.abs(rotate(rotation, f32x4(1, 0, 0, 0))) * splatX(extents)
  const alongY = f32x4.abs(rotate(rotation, f32x4(0, 1, 0, 0))) * splatY(extents)
  return xyz(alongX + alongY + f32x4.abs(rotate(rotation, f32x4(0, 0, 1, 0))) * splatZ(extents))
}

/** The same amount along every axis. */
export function allAxes(amount: f32): v128 {
  return xyz(splat(amount))
}
