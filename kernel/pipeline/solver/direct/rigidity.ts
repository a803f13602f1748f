// How rigid a rigid row is.
//
// In a tree it is exact. In a loop, rows may hold one thing twice, and may contradict each other. So there they are
// springs, which share a load and settle on least squares. Each is as stiff as the whole group's mass calls for, and not
// only its own two bodies', so a light link bears a heavy load in a loop too. A row of a tree becomes
// that spring as its error grows, or a rope that pulls a crate against a wall would do so with no bound on the force.
import { JointGroup } from '../../../base/records/joint-group'
import { getX, maxF32, maxLane } from '../../../base/simd'
import { JOINT_COMPLIANCE, LINEAR_SLOP, MIN_LOOP_COMPLIANCE, MIN_TREE_COMPLIANCE } from '../../../base/tolerances'
import { Unknown } from '../../../base/unknowns'
import { Tie } from './records'

/**
 * The compliance of a row that is no spring, over its response. `haste` is the speed at which it closes its error, as a share
 * of the greatest. A motor holds no position, and does not yield.
 * @inline
 */
export function complianceShareOf(group: JointGroup, tie: Tie, isHolding: bool, haste: f32): f32 {
  const mayBeRedundant = tie.isInLoop || group.hasLocks
  const least = mayBeRedundant ? MIN_LOOP_COMPLIANCE : MIN_TREE_COMPLIANCE
  if (!isHolding) return least
  const inverseMass = getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass))
  return least + (JOINT_COMPLIANCE * (mayBeRedundant ? 1 : haste)) / maxF32(1, group.mass * inverseMass)
}

/**
 * The part of an error, in metres or radians, that closes no faster than a contact's overlap. A contact on a light link finds
 * the force that a heavy body needs only over many iterations, and with a quicker joint that lag would make them shake.
 * @inline
 */
export function gentleErrorOf(group: JointGroup): f32 {
  return group.isTouched ? LINEAR_SLOP : 0
}

/**
 * The relax pass takes back the speed that closing an error added, but not the stress of an error that cannot close. So its
 * compliance counts only for the change of impulse.
 * @inline
 */
export function keepStress(unknown: Unknown, compliance: f32): void {
  if (compliance < Infinity) unknown.speed -= compliance * unknown.impulse
}
