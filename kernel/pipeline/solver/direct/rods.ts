// The geometric stiffness of a rod or a rope. A tension F over a length ℓ resists its ends' moving apart sideways, with
// the stiffness F / ℓ. As in `members.ts`, extra mass slows that swing. Here it is the mass of rows across the rod, so
// that it leaves the momentum alone. A zigzag of particles is the fastest swing, with the phase² 4 h² (F / ℓ) / (m + 4 X).
import { AXES, storeSpatial } from 'dimension'
import { world } from '../../../base/records/world'
import { cross, getX, getZ, length, maxF32, maxLane, vector } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { GEOMETRIC_DAMPING, MAX_GEOMETRIC_PHASE, UNSTABLE_PHASE } from '../../../base/tolerances'
import { directionOf } from '../joint-jacobians'
import { jacobianOf, Slot, Tie } from './records'
import { rateOfSlot, scaleSlot } from './slots'

/** h² F / ℓ @inline */
function swingingMassOf(tie: Tie): f32 {
  return tie.sidewaysStiffness * getX(substep.duration * substep.duration)
}

/** m / 4, for two particles of mass m. @inline */
function ownMassOf(tie: Tie): f32 {
  return 0.5 / (getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass)) + 1e-30)
}

/** @inline */
export function weighRod(tie: Tie, impulse: v128): void {
  tie.sidewaysStiffness = (length(impulse) * getX(substep.rate)) / maxF32(length(tie.span), world.slop)
}

/** @inline */
export function isRodUnstable(tie: Tie): bool {
  const extraMass: f32 = 1 / changetype<Slot>(tie.acrossSlots).compliance
  return swingingMassOf(tie) > UNSTABLE_PHASE * UNSTABLE_PHASE * (ownMassOf(tie) + extraMass)
}

/** The rows resist any change of the rates that they find here. */
export function lineariseRod(tie: Tie): void {
  const extraMass = swingingMassOf(tie) / (MAX_GEOMETRIC_PHASE * MAX_GEOMETRIC_PHASE) - ownMassOf(tie)
  const along = directionOf(tie.span)
  let across = directionOf(cross(along, AXES === 2 || abs<f32>(getZ(along)) < 0.7 ? vector(0, 0, 1) : vector(1, 0, 0)))
  for (let at = tie.acrossSlots; at < tie.slotsEnd; at += tie.slotBytes, across = cross(along, across)) {
    const slot = changetype<Slot>(at)
    slot.compliance = extraMass > 0 ? 1 / extraMass : Infinity
    slot.unknown.impulse = 0
    storeSpatial(jacobianOf(slot, 0), -across, cross(across, tie.armA))
    storeSpatial(jacobianOf(slot, 1), across, cross(tie.armB, across))
    scaleSlot(slot)
    slot.bias = slot.relaxBias = -rateOfSlot(slot)
  }
}

/** Starts a substep from the rates that the last one ended with, less the damping. */
export function dampRod(tie: Tie): void {
  for (let at = tie.acrossSlots; at < tie.slotsEnd; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    if (slot.compliance < Infinity)
      slot.bias = (slot.bias + slot.compliance * <f32>slot.unknown.impulse) * (1 - GEOMETRIC_DAMPING)
  }
}
