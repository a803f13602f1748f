// A point constraint with a greatest force. Its impulse is bounded in length, so at that bound it has a direction left to find:
// against the speed at which the anchors part. Each review turns it by a projected step, which is safe with the whole response K:
//   λ ← λ − (J v + bias) / K, shortened to the bound
// If the step points inwards, the point is solved for again.
import { AXES } from 'dimension'
import { JointGroup } from '../../../base/records/joint-group'
import { dot, getX, getY, getZ, length, scale, vector } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { NEARLY_PARALLEL } from '../../../base/tolerances'
import { Unknown, unknownAt } from '../../../base/unknowns'
import { addImpulses, pendingRateOf, subtractGive } from './matrix'
import { pointImpulseOf, setPointCompliance } from './points'
import { Block, Tie, tieAt, unknownsOf } from './records'

/** @inline */
function maxImpulseOf(tie: Tie): f32 {
  return tie.joint.pointMaxForce * getX(substep.duration)
}

/** The square of its impulse, over that of the greatest. @inline */
function overloadOf(tie: Tie, block: Block): f32 {
  const impulse = pointImpulseOf(block)
  return dot(impulse, impulse) / (maxImpulseOf(tie) * maxImpulseOf(tie) + 1e-30)
}

/** Gives a point that is saturated its impulse. */
export function holdSaturated(group: JointGroup, tie: Tie, block: Block): void {
  const impulse = scale(tie.direction, maxImpulseOf(tie))
  for (let i = 0; i < AXES; i++) {
    const unknown = unknownAt(unknownsOf(block), i)
    unknown.x = <f64>(i === 0 ? getX(impulse) : i === 1 ? getY(impulse) : getZ(impulse)) - unknown.impulse
  }
  addImpulses(block)
  group.hasPending = true
}

function saturate(group: JointGroup, tie: Tie, block: Block): void {
  tie.direction = scale(pointImpulseOf(block), 1 / length(pointImpulseOf(block)))
  tie.isSaturated = true
  setPointCompliance(tie, block)
  holdSaturated(group, tie, block)
  group.isFactored = false
}

function stepOf(tie: Tie, block: Block): v128 {
  const unknowns = unknownsOf(block)
  for (let i = 0; i < AXES; i++) unknownAt(unknowns, i).x = -(unknownAt(unknowns, i).speed + pendingRateOf(block, i))
  subtractGive(block, offsetof<Unknown>('x'))
  const speed = vector(
    <f32>unknownAt(unknowns, 0).x,
    <f32>unknownAt(unknowns, 1).x,
    AXES === 3 ? <f32>unknownAt(unknowns, 2).x : 0,
  )
  return scale(speed, 1 / (<f32>AXES * tie.response * (1 + block.softness) + 1e-30))
}

/** Of a point that is saturated. Says whether the group must be solved again. */
function reviewSaturated(group: JointGroup, tie: Tie, block: Block): bool {
  const impulse = pointImpulseOf(block)
  const step = stepOf(tie, block)
  if (dot(step, impulse) < 0) {
    tie.isSaturated = group.isFactored = false
    setPointCompliance(tie, block)
    return true
  }
  const old = tie.direction
  if (length(impulse + step) > 0) tie.direction = scale(impulse + step, 1 / length(impulse + step))
  if (dot(old, tie.direction) > NEARLY_PARALLEL) return false
  holdSaturated(group, tie, block)
  return true
}

/**
 * Says whether the group must be solved again. Of points in series only the weakest gives way, so they are saturated one at a
 * time. Once pivoting `mustEnd`, all that are overloaded are, and none is let go.
 */
export function pivotPoints(group: JointGroup, mustEnd: bool): bool {
  let hasChanged = false
  let weakest: Tie | null = null
  let worst: f32 = 1
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    const point = tie.point
    if (!point) continue
    if (tie.isSaturated) {
      if (!mustEnd && reviewSaturated(group, tie, point)) return true
    } else if (overloadOf(tie, point) > worst) {
      hasChanged = true
      if (mustEnd) saturate(group, tie, point)
      else worst = overloadOf((weakest = tie), point)
    }
  }
  if (weakest) saturate(group, weakest, changetype<Block>(weakest.point))
  return hasChanged
}
