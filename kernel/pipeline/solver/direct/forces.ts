// What a joint keeps of its solves. An exact solve takes a blow in a single substep, so its force is the mean of the step.
import { inversePivotOf } from 'dimension'
import { world } from '../../../base/records/world'
import { getX, scale, zero } from '../../../base/simd'
import { lastingForce, substep } from '../../../base/softness'
import { storeRowForce } from '../joint-jacobians'
import { pointImpulseOf } from './points'
import { Bound, jacobianOf, pivotOf, Slot, Tie } from './records'
import { rowIn } from './slots'

/** Adds up the impulses, and notes the mass that each row moves, for the springs of servos. @inline */
export function finishSubstep(tie: Tie): void {
  const point = tie.point
  if (point) tie.totalImpulse += pointImpulseOf(point)
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    slot.totalImpulse += <f32>slot.unknown.impulse
    if (tie.hasMotor && slot.bound === Bound.None)
      slot.response = <f32>(1 / inversePivotOf(pivotOf(slot.block), slot.index) - slot.compliance)
  }
}

export function storeTieForces(tie: Tie): void {
  const joint = tie.joint
  const share = getX(substep.duration) / <f32>world.dt
  if (tie.point) joint.pointForce = lastingForce(joint.pointForce, scale(tie.totalImpulse, share))
  joint.reactionForce = joint.reactionTorque = zero()
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    storeRowForce(joint, rowIn(slot), jacobianOf(slot, 1), slot.totalImpulse * share)
  }
}
