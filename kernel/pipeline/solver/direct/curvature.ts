// An anchor on a body that turns by θ = h ω in a substep moves along a chord, and not along its velocity ω × r. A joint aims
// off by the difference, its curvature, or it would bleed energy (the RATTLE integrator: Andersen, 1983):
//   θ × (ω × r) (1 − cos θ) / θ² − (ω × r) (1 − sin θ / θ)
// ω is known only from before the solve. While it changes, the curvature therefore lags by a time τ, the bias makes up for
// that a time T later, and the two together do work in proportion to s τ − (1 − s) T, where s is the share of the curvature
// that was allowed for. So a turn that is speeding up gets less than all of it, and a steady one is exact.
// @inline-all
import { cross, dot, getX, maxF32, minF32, scale } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { CURVATURE_LEFT_OUT, MAX_CURVATURE_TURN, MEAN_SHARE } from '../../../base/tolerances'
import { Tie } from './records'

const MAX_SQUARE: f32 = MAX_CURVATURE_TURN * MAX_CURVATURE_TURN

/** Takes the square of a rate of turning into its running mean, which is at an address. Returns s. */
export function curvatureShareOf(mean: usize, square: f32): f32 {
  const old = load<f32>(mean) > 0 ? load<f32>(mean) : square
  store<f32>(mean, old + (square - old) * MEAN_SHARE)
  return 1 - CURVATURE_LEFT_OUT * minF32(1, maxF32(0, square - old) / (MEAN_SHARE * old + 1e-30))
}

function curvatureAt(spin: v128, arm: v128, share: f32): v128 {
  let turn = spin * substep.duration
  if (dot(turn, turn) > MAX_SQUARE) turn = scale(turn, sqrt<f32>(MAX_SQUARE / dot(turn, turn)))
  const square = dot(turn, turn)
  const along = scale(cross(turn, arm) * substep.rate, share)
  return scale(cross(turn, along), 0.5 - square * (1.0 / 24)) - scale(along, square * (1.0 / 6))
}

/** Of anchor B, less that of anchor A. */
export function curvatureOfAnchors(tie: Tie): v128 {
  return (
    curvatureAt(tie.memberB.spin, tie.armB, tie.memberB.curvatureShare) -
    curvatureAt(tie.memberA.spin, tie.armA, tie.memberA.curvatureShare)
  )
}

/** The square of the rate at which a rod turns. */
export function squaredSwingOf(tie: Tie): f32 {
  const squaredLength = dot(tie.span, tie.span)
  const moment = cross(tie.span, tie.swing)
  return squaredLength > getX(substep.slop * substep.slop) ? dot(moment, moment) / squaredLength / squaredLength : 0
}

/** Over the rod's length. Ends that move sideways by θ ℓ must near each other by ℓ (1 − √(1 − θ²)). */
export function curvatureOfRod(tie: Tie): f32 {
  const square = minF32(MAX_SQUARE, squaredSwingOf(tie) * getX(substep.duration * substep.duration))
  return (square / (1 + sqrt<f32>(1 - square))) * tie.curvatureShare * getX(substep.rate)
}
