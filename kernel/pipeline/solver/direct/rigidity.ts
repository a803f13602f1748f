// How rigid a rigid row is. It is exact, but for two reasons to be the spring that an iterated joint is.
//
// Rows in a loop may hold one thing twice, or contradict each other. As springs they share a load and settle on least
// squares. Each is as stiff as the whole group's mass calls for, so a light link bears a heavy load in a loop too.
//
// A contact on a light link knows only that link's mass, and finds the force that a heavy body needs over many iterations.
// That lag would make them shake if nothing between them were damped. So a joint gives under the part of its load that
// comes from the contacts of its own two bodies, as those contacts do, and the island is refined if that is much.
import { JointGroup } from '../../../base/records/joint-group'
import { getX, maxF32, maxLane, minF32 } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { MEAN_SHARE, MIN_LOOP_COMPLIANCE, MIN_TREE_COMPLIANCE } from '../../../base/tolerances'
import { Unknown } from '../../../base/unknowns'
import { Tie } from './records'

/** Call it once in a substep, with the size of the joint's impulse. @inline */
export function weighContacts(tie: Tie, impulse: f32): void {
  const contacts = tie.memberA.contactImpulse + tie.memberB.contactImpulse
  tie.joint.giveShare += (minF32(1, contacts / (impulse + 1e-30)) - tie.joint.giveShare) * MEAN_SHARE
}

/**
 * The compliance of a row that is no spring, over its response. `feedback` is the rate at which it closes an error, over that
 * of a joint that holds. A motor has none, and does not give.
 * @inline
 */
export function complianceShareOf(group: JointGroup, tie: Tie, feedback: f32): f32 {
  let share = tie.joint.giveShare
  const mayBeRedundant = tie.isInLoop || group.hasLocks
  if (mayBeRedundant && feedback === 1) {
    const inverseMass = getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass))
    share = maxF32(share, 1 / maxF32(1, group.mass * inverseMass))
  }
  return (mayBeRedundant ? MIN_LOOP_COMPLIANCE : MIN_TREE_COMPLIANCE) + share * feedback * (1 / getX(substep.jointMassScale) - 1)
}

/**
 * The relax pass takes back the speed that closing an error added, but not the stress of an error that cannot close. So its
 * compliance counts only for the change of impulse.
 * @inline
 */
export function keepStress(unknown: Unknown, compliance: f32): void {
  if (compliance < Infinity) unknown.speed -= compliance * unknown.impulse
}
