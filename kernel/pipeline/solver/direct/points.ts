// A point constraint as one block of the matrix. `base/point-constraint-batch.ts` has its formulas.
import { angularAt, AXES, linearAt } from 'dimension'
import { JointGroup } from '../../../base/records/joint-group'
import { cross, dot, getX, getY, getZ, length, minF32, scale, splat, sumOfLanes, vector } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { HUGE } from '../../../base/tolerances'
import { FULL_TURN } from '../../../base/trig'
import { Unknown, unknownAt } from '../../../base/unknowns'
import { maxClosingSpeedOf } from '../row-springs'
import { curvatureOfAnchors } from './curvature'
import { subtractGive } from './matrix'
import { scaleRow } from './members'
import { Block, End, endAt, Member, scaledRowOf, Tie, unknownsOf } from './records'
import { contactSoftnessOf, keepStress, loopSoftnessOf, minSoftnessOf } from './rigidity'

/** @inline */
export function holdsPoint(tie: Tie): bool {
  return tie.point !== null && !tie.joint.hasSoftPoint
}

/** @inline */
export function pointImpulseOf(block: Block): v128 {
  const unknowns = unknownsOf(block)
  return vector(
    <f32>unknownAt(unknowns, 0).impulse,
    <f32>unknownAt(unknowns, 1).impulse,
    AXES === 3 ? <f32>unknownAt(unknowns, 2).impulse : 0,
  )
}

/** @inline */
export function setPointCompliance(tie: Tie, block: Block): void {
  const compliance: f64 = tie.isSaturated ? Infinity : tie.compliance
  unknownAt(unknownsOf(block), 0).compliance = unknownAt(unknownsOf(block), 1).compliance = compliance
  if (AXES === 3) unknownAt(unknownsOf(block), 2).compliance = compliance
}

/** The sign is a constant. @inline */
function scaleEnd(end: End, member: Member, arm: v128, sign: f32): v128 {
  const x = f32x4(sign, 0, 0, 0),
    y = f32x4(0, sign, 0, 0),
    z = f32x4(0, 0, sign, 0)
  const response =
    scaleRow(scaledRowOf(end, 0), member, x, cross(arm, x)) + scaleRow(scaledRowOf(end, 1), member, y, cross(arm, y))
  return AXES === 3 ? response + scaleRow(scaledRowOf(end, 2), member, z, cross(arm, z)) : response
}

/** Sets G, the bias and the compliance for the present arms and masses. @inline */
export function linearisePoint(group: JointGroup, tie: Tie, block: Block): void {
  const joint = tie.joint
  const responses =
    scaleEnd(endAt(block, 0), tie.memberA, tie.armA, -1) + scaleEnd(endAt(block, 1), tie.memberB, tie.armB, 1)
  const response = sumOfLanes(responses) * (1 / <f32>AXES)
  let softness = minSoftnessOf(group, tie)
  if (joint.hasSoftPoint) {
    const phase: f32 = <f32>FULL_TURN * joint.pointHertz * getX(substep.duration)
    tie.bias = tie.span * substep.rate * splat(phase / (2 * joint.pointDampingRatio + phase))
    block.softness = minF32(HUGE, 1 / (phase * (2 * joint.pointDampingRatio + phase)))
  } else {
    softness += loopSoftnessOf(group, tie)
    block.softness = contactSoftnessOf(tie)
    tie.bias = tie.span * substep.jointBiasRate
    const fastest = maxClosingSpeedOf(joint)
    if (dot(tie.bias, tie.bias) > fastest * fastest) tie.bias = scale(tie.bias, fastest / length(tie.bias))
  }
  tie.compliance = response > 1e-30 ? minF32(HUGE, response * softness) : Infinity
  tie.response = response
  setPointCompliance(tie, block)
}

/** @inline */
export function pointRateOf(tie: Tie): v128 {
  const a = tie.memberA.state
  const b = tie.memberB.state
  return linearAt(b) - linearAt(a) + cross(angularAt(b), tie.armB) - cross(angularAt(a), tie.armA)
}

/** @inline */
export function setPointSpeed(tie: Tie, block: Block, relax: bool): void {
  let speed = pointRateOf(tie)
  if (!relax) {
    const curvature = curvatureOfAnchors(tie)
    tie.predictedSpan = tie.span + curvature * substep.duration
    speed += tie.bias + curvature
  } else if (tie.joint.hasSoftPoint) speed += tie.bias
  unknownAt(unknownsOf(block), 0).speed = getX(speed)
  unknownAt(unknownsOf(block), 1).speed = getY(speed)
  if (AXES === 3) unknownAt(unknownsOf(block), 2).speed = getZ(speed)
  if (relax && !tie.joint.hasSoftPoint)
    for (let i = 0; i < AXES; i++) keepStress(unknownAt(unknownsOf(block), i), tie.compliance)
  if (relax && !tie.joint.hasSoftPoint && block.softness > 0) subtractGive(block, offsetof<Unknown>('speed'))
}
