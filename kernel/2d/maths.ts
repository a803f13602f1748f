// A rotation is (cos, sin, 0, 0). Angular velocities and torques are vectors along z.
// @inline-all
import { dot, splat, splatX, splatY, splatZ } from '../base/simd'
import { QUARTER_TURN, sine } from '../base/trig'

export const AXES: i32 = 2

export function noRotation(): v128 {
  return f32x4(1, 0, 0, 0)
}

/** The vector turned a quarter anticlockwise. */
export function perpendicular(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 0, 2, 3) * f32x4(-1, 1, 0, 0)
}

/** The vector's z and spare lane must be zero. */
export function rotate(rotation: v128, v: v128): v128 {
  return splatX(rotation) * v + splatY(rotation) * perpendicular(v)
}

export function unrotate(rotation: v128, v: v128): v128 {
  return splatX(rotation) * v - splatY(rotation) * perpendicular(v)
}

export function invert(rotation: v128): v128 {
  return rotation * f32x4(1, -1, 0, 0)
}

/** The rotation that does `second` after `first`. */
export function compose(second: v128, first: v128): v128 {
  return rotate(second, first)
}

export function normalised(rotation: v128): v128 {
  return rotation / splat(sqrt<f32>(dot(rotation, rotation)))
}

/** The rotation by a vector's z. */
export function rotationBy(turn: v128): v128 {
  return v128.and(sine(splatZ(turn) + f32x4(QUARTER_TURN, 0, 0, 0)), i32x4(-1, -1, 0, 0))
}

/** A vector whose length is about the angle between two rotations, and never much less for small angles. */
export function turnBetween(a: v128, b: v128): v128 {
  return a - b
}

/** An angular vector, such as an angular velocity, as seen in a rotated frame. */
export function unrotateAngular(_rotation: v128, angular: v128): v128 {
  return angular
}

/** Half extents of the box around a rotated box. */
export function rotateExtents(rotation: v128, extents: v128): v128 {
  const size = f32x4.abs(rotation)
  return splatX(size) * extents + splatY(size) * v128.shuffle<f32>(extents, extents, 1, 0, 2, 3)
}

/** The same amount along every axis. */
export function allAxes(amount: f32): v128 {
  return v128.and(splat(amount), i32x4(-1, -1, 0, 0))
}
