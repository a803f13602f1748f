// How a body's orientation, inertia and velocities are kept in 2D.
import { Body } from '../base/records/body'
import { getZ, vector, zero } from '../base/simd'
import { FULL_TURN } from '../base/trig'
import { rotationBy } from './maths'

/**
 * A spatial vector is a linear and an angular vector together, such as a velocity or a displacement: here (x, y,
 * angle).
 */
export const SPATIAL_BYTES: usize = 16

/** Where things lie in a body's state in the solver: two spatial vectors, its velocity and its displacement so far. */
export const ANGULAR_VELOCITY: usize = 8
export const DISPLACEMENT: usize = SPATIAL_BYTES

/** @inline */
export function storeSpatial(address: usize, linear: v128, angular: v128): void {
  v128.store(address, v128.shuffle<u64>(linear, angular, 0, 3))
}

/** @inline */
export function linearAt(address: usize): v128 {
  return v128.load64_zero(address)
}

/** @inline */
export function angularAt(address: usize): v128 {
  return v128.and(v128.load(address), i32x4(0, 0, -1, 0))
}

/** Takes `rotation` from the angle. @inline */
export function readOrientation(body: Body): void {
  const turns = body.orientationZ * (1 / FULL_TURN)
  body.rotation = rotationBy(vector(0, 0, <f32>((turns - nearest<f64>(turns)) * FULL_TURN)))
}

/** Turns a body by a rotation vector. @inline */
export function turnBody(body: Body, turn: v128): void {
  body.orientationZ += <f64>getZ(turn)
  readOrientation(body)
}

/** @inline */
export function updateInertia(body: Body): void {
  body.inverseInertia = body.inverseMoments * body.angularFactor * f32x4(0, 0, 1, 0)
}

/** The change of angular velocity that an angular impulse gives. @inline */
export function applyInverseInertia(body: Body, impulse: v128): v128 {
  return body.inverseInertia * impulse
}

/** A plane has no gyroscopic torque. @inline */
export function spinsSteadily(_body: Body, _rotation: v128, _turn: v128): bool {
  return false
}

/** @inline */
export function applyGyroscopicTorque(
  _body: Body,
  angularVelocity: v128,
  _before: v128,
  _after: v128,
  _seconds: f32,
): v128 {
  return angularVelocity
}

/** Every turn in a plane is about the body's axis. @inline */
export function swingOf(_body: Body, _rotation: v128, _turn: v128): v128 {
  return zero()
}

/** The part of an angular velocity that the body's locks allow. @inline */
export function unlockedAngularVelocity(body: Body, angularVelocity: v128): v128 {
  return v128.and(f32x4.gt(body.angularFactor, f32x4(0, 0, 0, 0)), angularVelocity)
}
