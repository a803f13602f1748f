// How a body's orientation, inertia and velocities are kept in 3D.
import { clampBetween } from '../base/limits'
import { Body, BodyFlag, BodyState } from '../base/records/body'
import { BodyOption } from '../base/records/codes'
import {
  abs4,
  dot,
  getW,
  joinHigh,
  joinLow,
  length,
  max4,
  maxLane,
  minF32,
  reciprocal,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  sumOfLanes,
  where,
  xyz,
  yzx,
  zero,
  zxy,
} from '../base/simd'
import { GYROSCOPE_ASYMMETRY, GYROSCOPE_SLENDERNESS, GYROSCOPE_SWING } from '../base/tolerances'
import { compose, normalised, noRotation, rotate, rotationBy, unrotate } from './maths'

/** A spatial vector is a linear and an angular vector together, such as a velocity or a displacement. */
export const SPATIAL_BYTES: usize = 32

/** Where things lie in a body's state in the solver: two spatial vectors, its velocity and its displacement so far. */
export const ANGULAR_VELOCITY: usize = 16
export const DISPLACEMENT: usize = SPATIAL_BYTES
export const TRAVEL: usize = DISPLACEMENT
export const TURN: usize = DISPLACEMENT + ANGULAR_VELOCITY

/** @inline */
export function storeSpatial(address: usize, linear: v128, angular: v128): void {
  v128.store(address, linear)
  v128.store(address, angular, 16)
}

/** @inline */
export function linearAt(address: usize): v128 {
  return v128.load(address)
}

/** @inline */
export function angularAt(address: usize): v128 {
  return v128.load(address, 16)
}

const ORIENTATION = offsetof<BodyState>('orientationX')

/** Takes `rotation` from the orientation that the API wrote, which need not be of unit length. */
export function readOrientation(body: Body): void {
  const address = changetype<usize>(body) + ORIENTATION
  const written = joinLow(f32x4.demote_f64x2_zero(v128.load(address)), f32x4.demote_f64x2_zero(v128.load(address, 16)))
  const square = sumOfLanes(written * written)
  body.rotation = square > 1e-30 && square < 1e30 ? normalised(written) : noRotation()
}

/** Turns a body by a rotation vector. @inline */
export function turnBody(body: Body, turn: v128): void {
  const rotation = normalised(compose(rotationBy(turn), body.rotation))
  body.rotation = rotation
  const address = changetype<usize>(body) + ORIENTATION
  v128.store(address, f64x2.promote_low_f32x4(rotation))
  v128.store(address, f64x2.promote_low_f32x4(joinHigh(rotation, rotation)), 16)
}

/**
 * A lock gives whatever torque keeps its axis k still. That leaves the Schur complement of the inverse inertia W:
 *   W ← W − (1 − factor) · W k kᵀ W / (kᵀ W k)
 * A factor between 0 and 1 goes part of the way, and one above 1 goes the other way.
 */
function applyLocks(body: Body): void {
  for (let axis = f32x4(1, 0, 0, 0), left = 3; left > 0; left--, axis = zxy(axis)) {
    const column = applyInverseInertia(body, axis)
    const response = dot(column, axis)
    if (!(response > 1e-30)) continue
    const share = scale(column, (1 - dot(body.angularFactor, axis)) / response)
    body.inverseInertia -= share * column
    body.inverseProducts -= share * yzx(column)
  }
  // Rounding must leave nothing about a locked axis.
  const isFree = f32x4.gt(body.angularFactor, zero())
  body.inverseInertia = where(isFree, max4(zero(), body.inverseInertia))
  body.inverseProducts = where(v128.and(isFree, yzx(isFree)), body.inverseProducts)
}

/** The inverse inertia in the world's frame is the sum, over the principal axes u, of u uᵀ over that moment. */
export function updateInertia(body: Body): void {
  const moments = body.inverseMoments
  let diagonal = moments
  let products = zero()
  if (v128.any_true(f32x4.ne(moments, yzx(moments)))) {
    const frame = compose(body.rotation, body.principalAxes)
    const first = rotate(frame, f32x4(1, 0, 0, 0))
    const second = rotate(frame, f32x4(0, 1, 0, 0))
    const third = rotate(frame, f32x4(0, 0, 1, 0))
    const a = first * splatX(moments)
    const b = second * splatY(moments)
    const c = third * splatZ(moments)
    diagonal = a * first + b * second + c * third
    products = a * yzx(first) + b * yzx(second) + c * yzx(third)
  }
  body.inverseInertia = diagonal
  body.inverseProducts = products
  if (body.flags & BodyFlag.Locked) applyLocks(body)
}

/** The change of angular velocity that an angular impulse gives. @inline */
export function applyInverseInertia(body: Body, impulse: v128): v128 {
  const products = body.inverseProducts
  return body.inverseInertia * impulse + products * yzx(impulse) + zxy(products) * zxy(impulse)
}

/**
 * Euler's equations in the principal frame, ω̇x = (Iy − Iz) / Ix · ωy ωz and so on, by the implicit midpoint rule.
 * No such ratio exceeds 1 for a real body, so the equations are never stiff. The energy is then restored exactly.
 * The time is cut into sixteen pieces at most. A spin of over half a radian in each is left as it is.
 */
function precess(inverseMoments: v128, angularVelocity: v128, seconds: f32): v128 {
  const moments = reciprocal(inverseMoments)
  const angle = sqrt<f32>(dot(angularVelocity, angularVelocity)) * abs<f32>(seconds)
  const pieces = <i32>min<f32>(16, 1 + 4 * angle)
  if (angle > 8) return angularVelocity
  const ratios = clampBetween((yzx(moments) - zxy(moments)) * inverseMoments, splat(-1), splat(1))
  const rate = scale(ratios, (0.5 * seconds) / <f32>pieces)
  let current = angularVelocity
  for (let piece = 0; piece < pieces; piece++) {
    let middle = current + rate * yzx(current) * zxy(current)
    middle = current + rate * yzx(middle) * zxy(middle)
    current += splat(2) * rate * yzx(middle) * zxy(middle)
  }
  const energy = dot(current * moments, current)
  return energy > 1e-30
    ? scale(current, sqrt<f32>(dot(angularVelocity * moments, angularVelocity) / energy))
    : angularVelocity
}

/** @inline */
function isGyroscopic(body: Body): bool {
  if (!(body.options & BodyOption.Gyroscopic) || body.flags & BodyFlag.Locked) return false
  return v128.all_true<i32>(f32x4.gt(body.inverseMoments, f32x4(0, 0, 0, -1)))
}

/**
 * The angular velocity after `seconds` of gyroscopic torque. A step does half before the solve and half after it. The
 * solver's inertia is that of the rotation `before`, so the angular velocity is carried along with the body from there
 * to `after`, which keeps its energy what the solver took it to be.
 * @inline
 */
export function applyGyroscopicTorque(
  body: Body,
  angularVelocity: v128,
  before: v128,
  after: v128,
  seconds: f32,
): v128 {
  if (!(dot(angularVelocity, angularVelocity) * seconds * seconds > 1e-7 && isGyroscopic(body))) return angularVelocity
  const axes = body.principalAxes
  if (getW(axes) === 1) return rotate(after, precess(body.inverseMoments, unrotate(before, angularVelocity), seconds))
  const local = precess(body.inverseMoments, unrotate(axes, unrotate(before, angularVelocity)), seconds)
  return rotate(after, rotate(axes, local))
}

/**
 * Whether a step's turn is mostly about an axis of symmetry, as a top's or a wheel's is. Only then does the body's inertia
 * in the world stay nearly as it is through the step.
 */
export function spinsSteadily(body: Body, rotation: v128, turn: v128): bool {
  if (!isGyroscopic(body)) return false
  const local = abs4(unrotate(compose(rotation, body.principalAxes), turn))
  const isAxis = f32x4.eq(local, maxLane(local))
  const moments = body.inverseMoments
  const isSymmetric = f32x4.lt(
    abs4(yzx(moments) - zxy(moments)),
    scale(yzx(moments) + zxy(moments), GYROSCOPE_ASYMMETRY),
  )
  const isStout = f32x4.lt(moments, scale(yzx(moments), GYROSCOPE_SLENDERNESS))
  return (
    v128.any_true(v128.and(isAxis, v128.and(isSymmetric, isStout))) &&
    length(v128.andnot(local, isAxis)) < GYROSCOPE_SWING * minF32(1, length(local))
  )
}

/** A turn less its part about the nearest principal axis. */
export function swingOf(body: Body, rotation: v128, turn: v128): v128 {
  const frame = compose(rotation, body.principalAxes)
  const local = unrotate(frame, turn)
  return rotate(frame, where(f32x4.lt(abs4(local), maxLane(abs4(local))), local))
}

/** The part of an angular velocity that the body's locks allow. @inline */
export function unlockedAngularVelocity(body: Body, angularVelocity: v128): v128 {
  return xyz(where(f32x4.gt(body.angularFactor, zero()), angularVelocity))
}
