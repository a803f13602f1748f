// Between the 64-bit vectors that users see and the 32-bit ones that the kernel computes with.
// @inline-all
import { Body, BodyState } from './records/body'
import { cross, joinLow } from './simd'

function narrow(xy: v128, z: v128): v128 {
  return joinLow(f32x4.demote_f64x2_zero(xy), f32x4.demote_f64x2_zero(z))
}

function widenXY(v: v128): v128 {
  return f64x2.promote_low_f32x4(v)
}

/** The three 64-bit numbers at an address, rounded. */
export function loadVector(address: usize): v128 {
  return narrow(v128.load(address), v128.load64_zero(address, 16))
}

/** The first vector less the second, rounded only after subtracting. */
export function difference(first: usize, second: usize): v128 {
  return narrow(
    f64x2.sub(v128.load(first), v128.load(second)),
    f64x2.sub(v128.load64_zero(first, 16), v128.load64_zero(second, 16)),
  )
}

export function storeVector(address: usize, v: v128): void {
  v128.store(address, widenXY(v))
  store<f64>(address, f32x4.extract_lane(v, 2), 16)
}

export function addToVector(address: usize, v: v128): void {
  v128.store(address, f64x2.add(v128.load(address), widenXY(v)))
  store<f64>(address, load<f64>(address, 16) + <f64>f32x4.extract_lane(v, 2), 16)
}

export function copyVector(to: usize, from: usize): void {
  v128.store(to, v128.load(from))
  store<f64>(to, load<f64>(from, 16), 16)
}

export function positionOf(body: Body): usize {
  return changetype<usize>(body) + offsetof<BodyState>('positionX')
}

export function velocityOf(body: Body): usize {
  return changetype<usize>(body) + offsetof<BodyState>('velocityX')
}

export function angularVelocityOf(body: Body): usize {
  return changetype<usize>(body) + offsetof<BodyState>('angularVelocityX')
}

export function forceOf(body: Body): usize {
  return changetype<usize>(body) + offsetof<BodyState>('forceX')
}

export function torqueOf(body: Body): usize {
  return changetype<usize>(body) + offsetof<BodyState>('torqueX')
}

/** v + ω × r */
export function pointVelocityOf(body: Body, arm: v128): v128 {
  return loadVector(velocityOf(body)) + cross(loadVector(angularVelocityOf(body)), arm)
}

/** From A's origin to B's. */
export function offsetBetween(a: Body, b: Body): v128 {
  return difference(positionOf(b), positionOf(a))
}

/** Makes the present pose the previous one. */
export function rememberPose(body: Body): void {
  const record = changetype<usize>(body)
  copyVector(record + offsetof<BodyState>('previousX'), positionOf(body))
  const previous = record + offsetof<BodyState>('previousOrientationX')
  const orientation = record + offsetof<BodyState>('orientationX')
  v128.store(previous, v128.load(orientation))
  v128.store(previous, v128.load(orientation, 16), 16)
}
