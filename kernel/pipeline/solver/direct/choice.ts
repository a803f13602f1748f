// Which groups are solved directly. It costs about four times as much as iteration, which takes four joints at once. So
// three kinds of group are left to that: springs alone, a wide net (see `ordering.ts`), and a light tree of point
// constraints, which the substeps' own iterations hold.
import { applyInverseInertia, AXES, rotate } from 'dimension'
import { Body } from '../../../base/records/body'
import { JointOption, RowMode } from '../../../base/records/codes'
import { partnerAcross } from '../../../base/records/constraint'
import { isSpring, Joint, rowOf } from '../../../base/records/joint'
import { dot, getX, length, maxF32, maxLane, minF32, sumOfLanes, xyz } from '../../../base/simd'
import { HUGE, MAX_ITERATED_LEVERAGE, MAX_STRUCK_MASS_RATIO, STRAIN_TOLERANCE } from '../../../base/tolerances'
import { giveUnder, weightOf } from '../strain'
import { gatheredJoints, isGathered, nodeAt, nodes, slotCountOf, vertexAt, vertexOf, vertices } from './ordering'

/** A servo does not count: only the direct solver knows the mass that it moves. */
function isSoft(joint: Joint): bool {
  for (let i = 0; i < <i32>joint.count; i++) {
    const row = rowOf(joint, i)
    if (row.mode === RowMode.Servo || (row.mode !== RowMode.Off && !isSpring(row))) return false
  }
  return !(joint.applied & JointOption.PointConstraint) || joint.hasSoftPoint
}

/** Of the group that has been gathered. */
export function isAllSprings(): bool {
  for (let i = 0; i < gatheredJoints.length; i++) if (!isSoft(gatheredJoints.at<Joint>(i))) return false
  return true
}

/** Whether an impulse across the arm turns the body far more readily than it moves it. Iterations then fight over the turn. */
function isLongArm(body: Body, anchor: v128): bool {
  const arm = rotate(body.rotation, anchor)
  const across = dot(arm, arm) * sumOfLanes(xyz(body.inverseInertia)) - dot(arm, applyInverseInertia(body, arm))
  return across > MAX_ITERATED_LEVERAGE * <f32>(AXES - 1) * getX(maxLane(body.inverseMass))
}

/** @inline */
function armLengthOf(body: Body, anchor: v128): f32 {
  return isGathered(body) ? length(anchor) : 0
}

/** Under a load, and twice that as it swings. */
function holdsByIteration(joint: Joint, load: f32): bool {
  if (slotCountOf(joint) || isLongArm(joint.bodyA, joint.localAnchorA) || isLongArm(joint.bodyB, joint.localAnchorB))
    return false
  const size = armLengthOf(joint.bodyA, joint.localAnchorA) + armLengthOf(joint.bodyB, joint.localAnchorB)
  return giveUnder(2 * load, joint) < STRAIN_TOLERANCE * size
}

/** Of the group that has been ordered. A joint bears what hangs from it, or in a free tree the lighter of its two sides. */
export function isLightTree(): bool {
  let total: f32 = 0
  let lightest = HUGE
  let heaviest: f32 = 0
  for (let i = 0; i < vertices.length; i++) {
    const weight = (vertexAt(i).weight = weightOf(vertexAt(i).body))
    total += weight
    lightest = minF32(lightest, weight)
    heaviest = maxF32(heaviest, weight)
  }
  if (heaviest > MAX_STRUCK_MASS_RATIO * lightest) return false
  const isFree = gatheredJoints.length < vertices.length
  for (let i = 0; i < nodes.length; i++) {
    const joint = nodeAt(i).joint
    const leaf = nodeAt(i).leaf
    if (!joint || !leaf) return false
    const weight = vertexOf(leaf).weight
    if (!holdsByIteration(joint, isFree ? minF32(weight, total - weight) : weight)) return false
    const parent = partnerAcross(joint, leaf)
    if (isGathered(parent)) vertexOf(parent).weight += weight
  }
  return true
}
