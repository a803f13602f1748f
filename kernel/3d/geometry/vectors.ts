// Small helpers on vectors and lanes.
// @inline-all
import {
  abs4,
  choose,
  dot,
  getW,
  getX,
  getY,
  getZ,
  max4,
  maxLane,
  min4,
  splat,
  splatX,
  splatY,
  splatZ,
  vector,
  where,
  withW,
  zero,
} from '../../base/simd'
import { columnX, columnY, columnZ } from '../../base/wide'

export function unit(v: v128): v128 {
  return v / splat(sqrt<f32>(dot(v, v)))
}

/** Some unit vector at right angles to a unit vector. */
export function perpendicular(v: v128): v128 {
  const sign = copysign<f32>(1, getZ(v))
  const shear = getX(v) / (sign + getZ(v))
  return vector(1 - sign * getX(v) * shear, -sign * getY(v) * shear, -sign * getX(v))
}

/** `value` with its sign flipped in the lanes where `sign` is negative. */
export function flipBy(value: v128, sign: v128): v128 {
  return v128.xor(value, v128.and(sign, i32x4.splat(i32.MIN_VALUE)))
}

export function clampToUnit(v: v128): v128 {
  return min4(splat(1), max4(zero(), v))
}

/** The dot products of four vectors with one. */
export function dots(x: v128, y: v128, z: v128, v: v128): v128 {
  return x * splatX(v) + y * splatY(v) + z * splatZ(v)
}

/** A plane is its normal, with its distance from the origin in the spare lane. */
export function planeOf(normal: v128, offset: f32): v128 {
  return withW(normal, offset)
}

export function planeOffset(plane: v128): f32 {
  return getW(plane)
}

export function heightAbove(plane: v128, point: v128): f32 {
  return dot(plane, point) - planeOffset(plane)
}

/** The first lane that holds the greatest value. */
export function laneOfMax(values: v128): i32 {
  return ctz(i32x4.bitmask(f32x4.eq(values, maxLane(values)))) & 3
}

/** The index that stands in the same lane as the greatest value. Indices are not negative. */
export function indexOfMax(values: v128, indices: v128): i32 {
  const kept = where(f32x4.eq(values, maxLane(values)), indices)
  const halves = i32x4.max_s(kept, v128.shuffle<i32>(kept, kept, 2, 3, 0, 1))
  return i32x4.extract_lane(i32x4.max_s(halves, splatY(halves)), 0)
}

/** A mask with one lane set. */
export function laneMask(lane: i32): v128 {
  return i32x4.eq(i32x4.splat(lane), i32x4(0, 1, 2, 3))
}

export function laneOf(v: v128, lane: i32): f32 {
  return getX(maxLane(choose(laneMask(lane), v, splat(-Infinity))))
}

/** The indices of the packet that starts at `first`. */
export function blockIndices(first: i32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3))
}

/** One bit for each lane of a packet that holds one of the `remaining` items. */
export function usedLanes(remaining: i32): i32 {
  return (1 << min(remaining, 4)) - 1
}

export function maxAbsComponent(v: v128): f32 {
  return getX(maxLane(abs4(v)))
}

export function vectorAt(array: usize, index: i32): v128 {
  return v128.load(array + ((<usize>index) << 4))
}

export function setVectorAt(array: usize, index: i32, v: v128): void {
  v128.store(array + ((<usize>index) << 4), v)
}

/** Writes four vectors as their x, y and z in three fields that stand in a row. */
export function storeTransposed(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, columnX(a, b, c, d))
  v128.store(at, columnY(a, b, c, d), 16)
  v128.store(at, columnZ(a, b, c, d), 32)
}
