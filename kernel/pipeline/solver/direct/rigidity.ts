// How rigid a rigid row is.
//
// In a tree it is exact. In a loop, rows may hold one thing twice, and may contradict each other. So there they are
// springs, which share a load and settle on least squares. Each is as stiff as the whole group's mass calls for, and not
// only its own two bodies', so a light link bears a heavy load in a loop too.
import { areBoth } from '../../../base/records/body'
import { BodyType } from '../../../base/records/codes'
import { JointGroup } from '../../../base/records/joint-group'
import { getX, maxF32, maxLane } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { LOOP_COMPLIANCE, MIN_LOOP_COMPLIANCE, TREE_COMPLIANCE } from '../../../base/tolerances'
import { Unknown } from '../../../base/unknowns'
import { Tie } from './records'

/** The compliance of a joint's rigid row, over the row's response. A motor holds no position, and needs no spring. @inline */
export function complianceShareOf(group: JointGroup, tie: Tie, isHolding: bool): f32 {
  if (!tie.isInLoop && !group.hasLocks) return TREE_COMPLIANCE
  const inverseMass = getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass))
  return isHolding
    ? maxF32(MIN_LOOP_COMPLIANCE, LOOP_COMPLIANCE / maxF32(1, group.mass * inverseMass))
    : MIN_LOOP_COMPLIANCE
}

/**
 * A contact on a light link finds the force that a heavy body needs only over many iterations. If the joint between them
 * closed its error faster than the contact closes its own, that lag would make them shake. An anchor that is moved by
 * writing its position must still be followed closely.
 * @inline
 */
export function closingRateOf(group: JointGroup, tie: Tie): v128 {
  return group.isTouched && areBoth(BodyType.Dynamic, tie.memberA.body, tie.memberB.body) ? substep.contactBiasRate : substep.jointBiasRate
}

/**
 * The relax pass takes back the speed that closing an error added, but not the stress of an error that cannot close. So its
 * compliance counts only for the change of impulse.
 * @inline
 */
export function keepStress(unknown: Unknown, compliance: f32): void {
  if (compliance < Infinity) unknown.speed -= compliance * unknown.impulse
}
