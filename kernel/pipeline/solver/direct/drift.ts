// Bodies move along straight lines and their anchors along arcs, so a joint's error after a move is not quite what its
// rate and curvature predicted. The bias would take several substeps over that drift, and the end of a whip makes more in each. So
// where it is great, Newton's method moves the bodies back, with their velocities unchanged:
//   Δq = −M⁻¹ Jᵀ (J M⁻¹ Jᵀ)⁻¹ drift
// An error that a contact has forced on a joint is no drift, so this does not pull anything through a wall.
import { angularAt, AXES, DISPLACEMENT, SCALED_BYTES } from 'dimension'
import { clearRecord } from '../../../base/memory'
import { RowKind, RowMode } from '../../../base/records/codes'
import { isLength, isSpring } from '../../../base/records/joint'
import { JointGroup } from '../../../base/records/joint-group'
import { world } from '../../../base/records/world'
import { cross, dot, getX, getY, getZ, length, maxF32, scale } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { DRIFT_TOLERANCE, MAX_CARRIED_TURN } from '../../../base/tolerances'
import { unknownAt } from '../../../base/unknowns'
import { addToSpatial } from '../states'
import { factor, substitute } from './matrix'
import { pendingAngularOf, pendingLinearOf } from './members'
import { holdsPoint, pointRateOf } from './points'
import { blockAt, Bound, memberAt, pendingOf, Slot, Tie, tieAt, unknownsOf } from './records'
import { rateOfSlot, rowIn } from './slots'

/** Call it once the bodies have moved, and before the joint is measured again. */
export function predictErrors(tie: Tie): void {
  if (tie.point) tie.predictedSpan += pointRateOf(tie) * substep.duration
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    if (slot.bound === Bound.None)
      slot.predictedValue = rowIn(slot).value + (rateOfSlot(slot) + slot.curvature) * getX(substep.duration)
  }
}

function driftOf(slot: Slot): f32 {
  const row = rowIn(slot)
  const holds =
    slot.bound === Bound.None &&
    row.mode < RowMode.Motor &&
    row.kind !== RowKind.Turn &&
    row.kind !== RowKind.Gear &&
    !isSpring(row)
  return holds ? row.value - slot.predictedValue : 0
}

/** The square of the arm by which a joint turns its bodies, or a rod itself. */
function squaredSizeOf(tie: Tie): f32 {
  const armA: f32 = tie.memberA.body.island ? dot(tie.armA, tie.armA) : 0
  const armB: f32 = tie.memberB.body.island ? dot(tie.armB, tie.armB) : 0
  return maxF32(maxF32(armA, armB), maxF32(dot(tie.span, tie.span), world.margin * world.margin))
}

function excessOf(squaredShare: f32): f32 {
  return maxF32(0, squaredShare - DRIFT_TOLERANCE * DRIFT_TOLERANCE)
}

/** The sum of the drifts' squares, as far as they are beyond the tolerance. */
export function driftIn(group: JointGroup): f32 {
  let sum: f32 = 0
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    const drift = tie.span - tie.predictedSpan
    let square: f32 = holdsPoint(tie) ? dot(drift, drift) : 0
    for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
      const slot = changetype<Slot>(at)
      if (isLength(rowIn(slot).kind)) square += driftOf(slot) * driftOf(slot)
      else sum += excessOf(driftOf(slot) * driftOf(slot))
    }
    sum += excessOf(square / squaredSizeOf(tie))
  }
  return sum
}

function setDrifts(tie: Tie): void {
  const point = tie.point
  if (point && holdsPoint(tie)) {
    const drift = tie.span - tie.predictedSpan
    unknownAt(unknownsOf(point), 0).x = -getX(drift)
    unknownAt(unknownsOf(point), 1).x = -getY(drift)
    if (AXES === 3) unknownAt(unknownsOf(point), 2).x = -getZ(drift)
  }
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    slot.unknown.x = -driftOf(slot)
  }
}

/** One step of Newton's method, shortened if it would turn a body too far to be linear. */
export function undoDrift(group: JointGroup): void {
  for (let i = 0; i < group.blockCount; i++) {
    for (let k = 0; k < AXES; k++) unknownAt(unknownsOf(blockAt(group, i)), k).x = 0
  }
  for (let i = 0; i < group.tieCount; i++) setDrifts(tieAt(group, i))
  factor(group)
  substitute(group, false)
  let greatest = MAX_CARRIED_TURN
  for (let i = 0; i < group.bodyCount; i++) greatest = maxF32(greatest, length(pendingAngularOf(memberAt(group, i))))
  for (let i = 0; i < group.bodyCount; i++) {
    const member = memberAt(group, i)
    // To turn further by δ, a rotation vector θ must change by δ − θ × δ / 2 + θ × (θ × δ) / 12.
    const turn = pendingAngularOf(member)
    const sum = angularAt(member.state + DISPLACEMENT)
    const change = turn - scale(cross(sum, turn), 0.5) + scale(cross(sum, cross(sum, turn)), 1.0 / 12)
    const share = MAX_CARRIED_TURN / greatest
    addToSpatial(member.state + DISPLACEMENT, scale(pendingLinearOf(member), share), scale(change, share))
    clearRecord(pendingOf(member), SCALED_BYTES)
  }
}
