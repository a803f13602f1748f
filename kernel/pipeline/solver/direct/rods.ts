// The extra mass of a rod or a rope: see `extra-mass.ts`. A tension F over a length ℓ resists its ends' moving apart
// sideways, with the stiffness F / ℓ. The mass is that of rows across the rod, so that it leaves the momentum alone. The
// fastest swing is a zigzag of particles, in which each rod moves a quarter of a particle's mass.
import { AXES, linearAt, storeSpatial } from 'dimension'
import { world } from '../../../base/records/world'
import { cross, dot, getX, getZ, length, maxF32, maxLane, scale, vector } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { directionOf } from '../joint-jacobians'
import { curvatureOfAnchors, curvatureOfRod, curvatureShareOf, squaredSwingOf } from './curvature'
import { damp, isNeeded, resize } from './extra-mass'
import { pointRateOf } from './points'
import { extraMassOf, jacobianOf, Slot, Tie } from './records'
import { rateOfSlot, scaleSlot } from './slots'

/** @inline */
export function isRod(tie: Tie): bool {
  return tie.acrossSlots < tie.slotsEnd
}

/** @inline */
export function weighRod(tie: Tie, impulse: v128): void {
  extraMassOf(tie).stiffness = (length(impulse) * getX(substep.rate)) / maxF32(length(tie.span), world.slop)
}

export function lineariseRod(tie: Tie): void {
  const extra = extraMassOf(tie)
  extra.ownMass = 0.5 / (getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass)) + 1e-30)
  if (isNeeded(extra)) tie.swing = scale(tie.swing, resize(extra))
  const along = directionOf(tie.span)
  let across = directionOf(cross(along, AXES === 2 || abs<f32>(getZ(along)) < 0.7 ? vector(0, 0, 1) : vector(1, 0, 0)))
  for (let at = tie.acrossSlots; at < tie.slotsEnd; at += tie.slotBytes, across = cross(along, across)) {
    const slot = changetype<Slot>(at)
    slot.unknown.compliance = slot.compliance = 1 / extra.mass
    if (!(extra.mass > 0)) continue
    storeSpatial(jacobianOf(slot, 0), -across, cross(across, tie.armA))
    storeSpatial(jacobianOf(slot, 1), across, cross(tie.armB, across))
    scaleSlot(slot)
  }
}

/** @inline */
export function beginRodSubstep(tie: Tie): void {
  damp(extraMassOf(tie))
  tie.curvatureShare = curvatureShareOf(changetype<usize>(tie) + offsetof<Tie>('meanTurn'), squaredSwingOf(tie))
}

/** Each solve starts afresh from the extra mass's momentum. */
export function setRodSpeeds(tie: Tie, relax: bool): void {
  for (let at = tie.slots; !relax && at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    const curvature = scale(tie.span, curvatureOfRod(tie)) + curvatureOfAnchors(tie)
    slot.curvature = slot.isHolding ? dot(curvature, linearAt(jacobianOf(slot, 1))) : 0
    slot.unknown.speed += slot.curvature
  }
  for (let at = tie.acrossSlots; at < tie.slotsEnd && extraMassOf(tie).mass > 0; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    slot.unknown.impulse = 0
    slot.unknown.speed =
      rateOfSlot(slot) - dot(extraMassOf(tie).momentum, linearAt(jacobianOf(slot, 1))) * slot.compliance
  }
}

/** The extra mass goes along with the ends. @inline */
export function carryRodMass(tie: Tie): void {
  tie.swing = pointRateOf(tie)
  extraMassOf(tie).momentum = scale(tie.swing, extraMassOf(tie).mass)
}
