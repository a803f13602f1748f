// An anchor on a body that turns by θ = h ω in a substep moves along a chord, and not along its velocity ω × r. A joint aims
// off by the difference, its curvature, or it would bleed energy (the RATTLE integrator: Andersen, 1983):
//   θ × (ω × r) (1 − cos θ) / θ² − (ω × r) (1 − sin θ / θ)
// ω is known only from before the solve. While it changes, the curvature therefore lags by a time τ, the bias makes up for
// that a time T later, and the two together do work in proportion to s τ − (1 − s) T, where s is the share of the curvature
// that was allowed for. So some of it is left to the bias, but not so much as to count as drift.
// @inline-all
import { cross, dot, getX, minF32, scale } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { CURVATURE_LEFT_OUT, DRIFT_TOLERANCE, MAX_FORESEEN_TURN } from '../../../base/tolerances'
import { Tie } from './records'

const MAX_SQUARE: f32 = MAX_FORESEEN_TURN * MAX_FORESEEN_TURN

/** s, for a turn with this square. Two anchors drift by (1 − s) θ² of their arms. */
function shareFor(square: f32): f32 {
  return 1 - minF32(CURVATURE_LEFT_OUT, (0.3 * DRIFT_TOLERANCE) / (square + 1e-30))
}

function curvatureAt(spin: v128, arm: v128): v128 {
  let turn = spin * substep.duration
  if (dot(turn, turn) > MAX_SQUARE) turn = scale(turn, sqrt<f32>(MAX_SQUARE / dot(turn, turn)))
  const square = dot(turn, turn)
  const along = scale(cross(turn, arm) * substep.rate, shareFor(square))
  return scale(cross(turn, along), 0.5 - square * (1.0 / 24)) - scale(along, square * (1.0 / 6))
}

/** Of anchor B, less that of anchor A. */
export function curvatureOfAnchors(tie: Tie): v128 {
  return curvatureAt(tie.memberB.spin, tie.armB) - curvatureAt(tie.memberA.spin, tie.armA)
}

/** Over the rod's length. Ends that move sideways by θ ℓ must near each other by ℓ (1 − √(1 − θ²)). */
export function curvatureOfRod(tie: Tie): f32 {
  const squaredLength = dot(tie.span, tie.span)
  if (!(squaredLength > getX(substep.slop * substep.slop))) return 0
  const turn = scale(cross(tie.span, tie.swing) * substep.duration, 1 / squaredLength)
  const square = minF32(MAX_SQUARE, dot(turn, turn))
  return (square / (1 + sqrt<f32>(1 - square))) * shareFor(square) * getX(substep.rate)
}
