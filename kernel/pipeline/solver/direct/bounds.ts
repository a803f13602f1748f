// Limits, motors and other rows whose impulse is bounded. A row is either solved for, or held at a bound. After each
// solve, those that passed a bound are held there and those that pull away from theirs are let go, all at once (block
// pivoting: Júdice and Pires, 1994). They start as the last solve left them, so one round is usually enough.
import { maxF32, minF32 } from '../../../base/simd'
import { JointGroup } from '../../../base/records/joint-group'
import { addImpulse, pendingRateOf } from './matrix'
import { Bound, Slot, Tie } from './records'

/** The impulse within its bounds that does least. @inline */
function idleImpulseOf(slot: Slot): f32 {
  return maxF32(slot.minImpulse, minF32(slot.maxImpulse, 0))
}

/** Brings the matrix and the impulses in line with the rows' bounds. */
export function holdAtBounds(group: JointGroup, tie: Tie): void {
  for (let at = tie.slots; at < tie.slotsEnd; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    const unknown = slot.unknown
    const compliance: f64 = slot.bound === Bound.None ? slot.compliance : Infinity
    if (compliance !== unknown.compliance) group.isFactored = false
    unknown.compliance = compliance
    if (slot.bound === Bound.None) continue
    const held: f64 =
      slot.bound === Bound.Min ? slot.minImpulse : slot.bound === Bound.Max ? slot.maxImpulse : idleImpulseOf(slot)
    if (held === unknown.impulse) continue
    addImpulse(slot.block, slot.index, held - unknown.impulse)
    unknown.impulse = held
    group.hasPending = true
  }
}

/** @inline */
function nextBoundOf(slot: Slot): i32 {
  const impulse = slot.unknown.impulse
  if (slot.bound === Bound.None)
    return impulse < slot.minImpulse ? Bound.Min : impulse > slot.maxImpulse ? Bound.Max : Bound.None
  if (slot.bound === Bound.Dropped || slot.minImpulse === slot.maxImpulse) return slot.bound
  const excess = slot.unknown.speed + slot.compliance * impulse + pendingRateOf(slot.block, slot.index)
  return (slot.bound === Bound.Min ? excess < 0 : excess > 0) ? Bound.None : slot.bound
}

/**
 * Says whether a row has changed. Pivoting can go in circles, so once it `mustEnd`, a row that would change is dropped
 * instead. Then some may do too little in this solve, but none pushes the wrong way.
 */
export function reviewBounds(tie: Tie, mustEnd: bool): bool {
  let hasChanged = false
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    const bound = nextBoundOf(slot)
    if (bound === slot.bound || (mustEnd && slot.unknown.impulse === idleImpulseOf(slot))) continue
    slot.bound = mustEnd ? Bound.Dropped : bound
    hasChanged = true
  }
  return hasChanged
}
