// How rigid a rigid row is. It is exact, but for two reasons to be the spring that an iterated joint is.
//
// Rows in a loop may hold one thing twice, or contradict each other. As springs they share a load and settle on least
// squares. Each is as stiff as the whole group's mass calls for, so a light link bears a heavy load in a loop too.
//
// A contact on a light link knows only that link's mass, and finds the force that a heavy body needs over many iterations.
// That lag would make them shake if nothing between them were damped. So a joint gives under the part of its load that
// comes from the contacts of its own two bodies, as those contacts do, and the island is refined if that is much.
import { allAxes } from 'dimension'
import { Body, BodyFlag } from '../../../base/records/body'
import { Original } from '../../../base/records/codes'
import { JointGroup } from '../../../base/records/joint-group'
import { world } from '../../../base/records/world'
import { getX, maxF32, maxLane, minF32 } from '../../../base/simd'
import { substep } from '../../../base/softness'
import {
  MATTER_LOOP_FREQUENCY,
  MEAN_SHARE,
  MIN_LOOP_COMPLIANCE,
  MIN_TREE_COMPLIANCE,
  STRAIN_MEMORY,
} from '../../../base/tolerances'
import { Unknown } from '../../../base/unknowns'
import { Tie } from './records'

/** @inline */
function iteratedSoftness(): f32 {
  return 1 / getX(substep.jointMassScale) - 1
}

/**
 * Call it once in a substep, with the size of the joint's impulse. A spring that stiffens under its load lifts that load, and
 * one that did so whenever a contact lets go would keep a body rocking. So the share falls slowly.
 * @inline
 */
export function weighContacts(tie: Tie, impulse: f32): void {
  const contacts = tie.memberA.contactImpulse + tie.memberB.contactImpulse
  const change = minF32(1, contacts / (impulse + 1e-30)) - tie.joint.giveShare
  const share = tie.joint.giveShare + change * (change > 0 ? MEAN_SHARE : getX(substep.duration) / <f32>STRAIN_MEMORY)
  tie.joint.giveShare = share > MIN_LOOP_COMPLIANCE ? share : 0
}

/** @inline */
export function hasLockedAxis(body: Body): bool {
  return (body.flags & BodyFlag.Locked) !== 0 || v128.any_true(f32x4.lt(body.inverseMass, allAxes(1e-30)))
}

/** @inline */
function mayBeRedundant(group: JointGroup, tie: Tie): bool {
  return tie.isInLoop || group.hasLocks
}

/** The compliance that any row has, over its response. @inline */
export function minSoftnessOf(group: JointGroup, tie: Tie): f32 {
  return mayBeRedundant(group, tie) ? MIN_LOOP_COMPLIANCE : MIN_TREE_COMPLIANCE
}

/** What a row that holds has beyond that in a loop. @inline */
export function loopSoftnessOf(group: JointGroup, tie: Tie): f32 {
  if (!mayBeRedundant(group, tie)) return 0
  const inverseMass = getX(maxLane(tie.memberA.body.inverseMass + tie.memberB.body.inverseMass))
  const softness = iteratedSoftness() / maxF32(1, group.mass * inverseMass)
  if (world.original !== Original.Matter || !tie.isInLoop) return softness
  const ratio = getX(substep.angularFrequency) / MATTER_LOOP_FREQUENCY
  return maxF32(softness, iteratedSoftness() * ratio * ratio)
}

/** And what it has for its contacts. @inline */
export function contactSoftnessOf(tie: Tie): f32 {
  return iteratedSoftness() * tie.joint.giveShare
}

/**
 * The relax pass takes back the speed that closing an error added, but not the stress of an error that cannot close. So its
 * compliance counts only for the change of impulse.
 * @inline
 */
export function keepStress(unknown: Unknown, compliance: f32): void {
  if (compliance < Infinity) unknown.speed -= compliance * unknown.impulse
}
