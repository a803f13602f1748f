// A servo on a path. The path is that of a free body on the servo's spring, and the row holds to it as any rigid row holds
// its target, so contacts find it as stiff and as damped. Where it lacks the force, the path goes along with it,
// but takes no speed from being forced.
import { sharedPartOf } from '../../../base/limits'
import { getX } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { Joint, JointRow } from '../../../base/records/joint'
import { nextPathSpeed, rowSpring, startRateOf } from '../row-springs'
import { Bound, jacobianOf, Slot } from './records'

/** Call it once the bodies have moved at this rate. @inline */
export function advancePath(slot: Slot, rate: f32): void {
  const wanted = slot.nextPathSpeed
  if (slot.bound === Bound.None) slot.pathLead += (rate - wanted) * getX(substep.duration)
  slot.pathSpeed = slot.bound === Bound.None ? wanted : sharedPartOf(wanted, rate)
}

/** Sets `rowSpring`, for a row that has just been measured. */
export function holdToPath(joint: Joint, row: JointRow, slot: Slot): void {
  if (!slot.hasPath) slot.pathSpeed = startRateOf(joint, jacobianOf(slot, 0))
  slot.hasPath = true
  slot.nextPathSpeed = nextPathSpeed(row, row.value - slot.pathLead, slot.pathSpeed)
  rowSpring.bias = slot.pathLead * getX(substep.jointBiasRate) - slot.nextPathSpeed
  rowSpring.relaxBias = -slot.pathSpeed
  rowSpring.softness = 0
  rowSpring.isHolding = true
}
