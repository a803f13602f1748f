// Making, editing and breaking joints.
import { allocate, release } from '../base/memory'
import { Body } from '../base/records/body'
import { EventKind, JointOption } from '../base/records/codes'
import { isSpring, Joint, JOINT_HEADER_BYTES, nextJointOf, ROW_BYTES, rowOf } from '../base/records/joint'
import { length, zero } from '../base/simd'
import { refilter } from './edits'
import { addEvent } from './events'
import { disturbs } from './islands/search'
import { rouse, syncJoint, wake } from './islands/waking'
import { dissolveGroupsOf } from './solver/direct/membership'
import { isGear } from './solver/direct/ordering'
import { colourList, jointColours, leaveGraph, OVERFLOW } from './solver/graph'
import { rememberTarget } from './solver/row-springs'
import { isMeasured, measureJoint } from './solver/strain'
import { joints } from './tables'

export function createJoint(bodyA: Body, bodyB: Body, rowCount: i32): Joint {
  assert(bodyA !== bodyB)
  const joint = changetype<Joint>(allocate(JOINT_HEADER_BYTES + <usize>rowCount * ROW_BYTES))
  joint.id = joints.add(changetype<usize>(joint))
  joint.bodyA = bodyA
  joint.bodyB = bodyB
  joint.count = <u16>rowCount
  joint.graphIndex = -1
  joint.applied = JointOption.CollideConnected
  joint.nextA = bodyA.firstJoint
  joint.nextB = bodyB.firstJoint
  bodyA.firstJoint = bodyB.firstJoint = joint
  return joint
}

export function forgetJointForces(joint: Joint): void {
  joint.pointForce = joint.reactionForce = joint.reactionTorque = zero()
  for (let i = 0; i < <i32>joint.count; i++) rowOf(joint, i).force = 0
}

/** Says whether any row has another role than it had. Such a row starts from a target that stands still. */
function applyRoles(joint: Joint): bool {
  let hasChanged = joint.hasSoftPoint !== joint.pointHertz > 0
  joint.hasSoftPoint = joint.pointHertz > 0
  for (let i = 0; i < <i32>joint.count; i++) {
    const row = rowOf(joint, i)
    const role = (row.kind << 8) | (row.mode << 1) | i32(isSpring(row))
    if (role === row.role) continue
    row.role = role
    row.lastTarget = row.target
    row.lastTargetSpeed = 0
    hasChanged = true
  }
  return hasChanged
}

export function jointEdited(joint: Joint, wakes: bool): void {
  const a = joint.bodyA
  const b = joint.bodyB
  const changed = joint.applied ^ joint.options
  joint.applied = joint.options
  // A gear's bodies follow from other joints, which may be new, and whether a tree is light follows from its anchors.
  const isRecast =
    applyRoles(joint) || (changed & JointOption.PointConstraint) !== 0 || isGear(joint) || joint.isInLightTree
  if (isRecast && joint.graphIndex >= 0) dissolveGroupsOf(joint)
  if (changed & JointOption.CollideConnected) {
    // Their new pairs are found from either side, and a static body may have many pairs to look through.
    refilter(b.awakeIndex >= 0 && (a.awakeIndex < 0 || b.pairCount < a.pairCount) ? b : a)
  }
  if (!(joint.applied & JointOption.Enabled)) forgetJointForces(joint)
  if (!(joint.applied & JointOption.PointConstraint)) joint.pointForce = zero()
  if (wakes) {
    rouse(a)
    rouse(b)
  } else if (joint.applied & JointOption.Enabled && (disturbs(a) || disturbs(b))) {
    wake(a)
    wake(b)
  }
  syncJoint(joint)
}

function unlink(joint: Joint, body: Body): void {
  let link = changetype<usize>(body) + offsetof<Body>('firstJoint')
  for (let other = load<Joint>(link); other !== joint; other = load<Joint>(link)) {
    link = changetype<usize>(other) + (other.bodyA === body ? offsetof<Joint>('nextA') : offsetof<Joint>('nextB'))
  }
  store<Joint | null>(link, nextJointOf(joint, body))
}

export function destroyJoint(joint: Joint): void {
  joint.options = JointOption.CollideConnected
  jointEdited(joint, (joint.applied & JointOption.Enabled) !== 0)
  unlink(joint, joint.bodyA)
  unlink(joint, joint.bodyB)
  joints.remove(joint.id)
  release(changetype<usize>(joint), JOINT_HEADER_BYTES + <usize>joint.count * ROW_BYTES)
}

/** Completes the reactions of the joints that were solved, measures their strain, and breaks those that bore too much. */
export function reviewJoints(): void {
  for (let colour = 0; joints.living && colour <= OVERFLOW; colour++) {
    const list = colourList(jointColours, colour)
    for (let i = list.length - 1; i >= 0; i--) {
      const joint = list.at<Joint>(i)
      joint.reactionForce = joint.count ? joint.reactionForce + joint.pointForce : joint.pointForce
      for (let k = 0; k < <i32>joint.count; k++) rememberTarget(rowOf(joint, k))
      if (isMeasured()) measureJoint(joint)
      if (!(length(joint.reactionForce) > joint.breakForce || length(joint.reactionTorque) > joint.breakTorque))
        continue
      joint.options = joint.applied &= ~JointOption.Enabled
      leaveGraph(joint, jointColours)
      addEvent(EventKind.JointBroke, joint.id)
    }
  }
}
