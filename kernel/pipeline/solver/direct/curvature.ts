// An anchor on a body that turns by θ = h ω in a substep moves along a chord, and not along its velocity ω × r. A joint aims
// off by the difference, its curvature, or it would bleed energy (the RATTLE integrator: Andersen, 1983):
//   θ × (ω × r) (1 − cos θ) / θ² − (ω × r) (1 − sin θ / θ)
import { cross, dot, getX, minF32, scale } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { MAX_FORESEEN_TURN } from '../../../base/tolerances'
import { Tie } from './records'

const MAX_SQUARE: f32 = MAX_FORESEEN_TURN * MAX_FORESEEN_TURN

/** @inline */
function curvatureAt(spin: v128, arm: v128): v128 {
  let turn = spin * substep.duration
  if (dot(turn, turn) > MAX_SQUARE) turn = scale(turn, sqrt<f32>(MAX_SQUARE / dot(turn, turn)))
  const square = dot(turn, turn)
  const along = cross(turn, arm) * substep.rate
  return scale(cross(turn, along), 0.5 - square * (1.0 / 24)) - scale(along, square * (1.0 / 6))
}

/** Of anchor B, less that of anchor A. @inline */
export function curvatureOfAnchors(tie: Tie): v128 {
  return curvatureAt(tie.memberB.spin, tie.armB) - curvatureAt(tie.memberA.spin, tie.armA)
}

/** Ends that move sideways by θ ℓ must near each other by ℓ (1 − √(1 − θ²)). */
export function curvatureOfRod(tie: Tie): f32 {
  const squaredLength = dot(tie.span, tie.span)
  if (!(squaredLength > getX(substep.slop * substep.slop))) return 0
  const turn = scale(cross(tie.span, tie.swing) * substep.duration, 1 / squaredLength)
  const shortening: f32 = 1 - sqrt<f32>(1 - minF32(MAX_SQUARE, dot(turn, turn)))
  return (shortening * squaredLength * getX(substep.rate) + dot(tie.span, curvatureOfAnchors(tie))) / sqrt<f32>(squaredLength)
}
