// The state of joints, and what the groups that are solved directly keep from step to step.
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Joint, nextJointOf, rowOf } from '../../base/records/joint'
import { JointGroup } from '../../base/records/joint-group'
import { ExtraMass } from '../solver/direct/extra-mass'
import { createGroup, layOutGroup } from '../solver/direct/layout'
import { grouping } from '../solver/direct/membership'
import { gatheredJoints, gatherGroup, isGear, orderGroup } from '../solver/direct/ordering'
import { Bound, extraInertiaOf, extraMassOf, memberAt, Slot, Tie, tieAt } from '../solver/direct/records'
import { isRod } from '../solver/direct/rods'
import { awakeBodies } from '../tables'
import { transferJoint } from './references'
import {
  isReading,
  require,
  transferFlag,
  transferFloat,
  transferIndex,
  transferUnbounded,
  transferVector,
} from './stream'

export function transferJointState(joint: Joint): void {
  require(transferIndex(joint.count, u16.MAX_VALUE) === joint.count)
  joint.pointForce = transferVector(joint.pointForce)
  joint.reactionForce = transferVector(joint.reactionForce)
  joint.reactionTorque = transferVector(joint.reactionTorque)
  joint.giveShare = transferFloat(joint.giveShare)
  joint.isDirect = transferFlag(joint.isDirect)
  joint.isInLightTree = transferFlag(joint.isInLightTree)
  for (let i = 0; i < <i32>joint.count; i++) {
    const row = rowOf(joint, i)
    row.force = transferFloat(row.force)
    row.value = transferFloat(row.value)
    row.lastTarget = transferFloat(row.lastTarget)
    row.lastTargetSpeed = transferFloat(row.lastTargetSpeed)
  }
}

/** The order of a body's list. `isOrdered` marks those that have their place. */
export function transferJointsOf(body: Body): void {
  let count = 0
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body), count++) joint.isOrdered = false
  let link = changetype<usize>(body) + offsetof<Body>('firstJoint')
  for (; count > 0; count--) {
    const joint = transferJoint(load<Joint | null>(link))
    require((joint.bodyA === body || joint.bodyB === body) && !joint.isOrdered)
    joint.isOrdered = true
    store<Joint>(link, joint)
    link = changetype<usize>(joint) + (joint.bodyA === body ? offsetof<Joint>('nextA') : offsetof<Joint>('nextB'))
  }
  store<usize>(link, 0)
}

function transferExtraMass(extra: ExtraMass): void {
  extra.momentum = transferVector(extra.momentum)
  extra.meanMomentum = transferVector(extra.meanMomentum)
  extra.mass = transferFloat(extra.mass)
  extra.stiffness = transferFloat(extra.stiffness)
}

function transferTie(tie: Tie): void {
  tie.swing = transferVector(tie.swing)
  tie.meanTurn = transferFloat(tie.meanTurn)
  tie.isSaturated = transferFlag(tie.isSaturated)
  tie.direction = transferVector(tie.direction)
  if (isRod(tie)) transferExtraMass(extraMassOf(tie))
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    slot.bound = transferIndex(slot.bound, Bound.Dropped + 1)
    slot.response = transferUnbounded(slot.response)
    slot.hasPath = transferFlag(slot.hasPath)
    slot.pathSpeed = transferFloat(slot.pathSpeed)
    slot.nextPathSpeed = transferFloat(slot.nextPathSpeed)
    slot.pathLead = transferFloat(slot.pathLead)
  }
}

function transferGroupState(group: JointGroup): void {
  for (let i = 0; i < group.memberCount; i++) {
    const member = memberAt(group, i)
    member.spin = transferVector(member.spin)
    member.meanTurn = transferFloat(member.meanTurn)
    transferExtraMass(extraInertiaOf(member))
  }
  for (let i = 0; i < group.tieCount; i++) transferTie(tieAt(group, i))
}

/** From the body that it was first made from, so that its order is the same. */
function remakeGroup(seed: Body, isDirect: bool): void {
  require(seed.motionType === BodyType.Dynamic && !seed.jointGroup)
  gatherGroup(seed)
  require(gatheredJoints.length > 0 && (!isDirect || orderGroup()))
  if (isDirect) layOutGroup()
  else createGroup(0)
  for (let i = 0; i < gatheredJoints.length; i++) {
    const joint = gatheredJoints.at<Joint>(i)
    require(joint.isDirect === isDirect && (isDirect || !isGear(joint)))
    joint.leadsGroup = isDirect && i === 0
  }
}

export function transferJointGroups(): void {
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    const group = body.jointGroup
    if (!body.firstJoint || !transferFlag(group !== null && load<Body>(group.bodies) === body)) continue
    const isDirect = transferFlag(group !== null && group.tieCount > 0)
    if (isReading()) remakeGroup(body, isDirect)
    transferGroupState(changetype<JointGroup>(body.jointGroup))
  }
  if (isReading()) grouping.isOutdated = true
}
