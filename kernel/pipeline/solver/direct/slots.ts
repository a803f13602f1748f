// A joint's rows in the matrix.
import { angularAt, DISPLACEMENT, linearAt, SCALED_BYTES, SPATIAL_BYTES } from 'dimension'
import { threadScratch } from '../../../base/context'
import { measuredAngle } from '../../../base/measured-angle'
import { clearRecord, copyRecord } from '../../../base/memory'
import { RowKind, RowMode, SpringKind } from '../../../base/records/codes'
import { Joint, JointRow, rowOf } from '../../../base/records/joint'
import { JointGroup } from '../../../base/records/joint-group'
import { getX, minF32, scale, sumOfLanes, zero } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { HUGE, MIN_TREE_COMPLIANCE } from '../../../base/tolerances'
import { jointPose, measureRow, product, setJointPose } from '../joint-jacobians'
import { findRowSpring, isOnPath, maxImpulseOf, minImpulseOf, rowSpring } from '../row-springs'
import { addToSpatial } from '../states'
import { scaleRow } from './members'
import { gearedJoint } from './ordering'
import { advancePath, holdToPath } from './paths'
import { Bound, endAt, hasEnd, jacobianOf, scaledRowOf, Slot, Tie } from './records'
import { contactSoftnessOf, loopSoftnessOf, minSoftnessOf } from './rigidity'

const spareJacobians = threadScratch<usize>(64)

/** @inline */
export function rowIn(slot: Slot): JointRow {
  return changetype<JointRow>(slot.row)
}

/** @inline */
function poseTie(tie: Tie): void {
  jointPose.rotationA = tie.memberA.rotation
  jointPose.rotationB = tie.memberB.rotation
  jointPose.turnA = angularAt(tie.memberA.state + DISPLACEMENT)
  jointPose.turnB = angularAt(tie.memberB.state + DISPLACEMENT)
  jointPose.armA = tie.armA
  jointPose.armB = tie.armB
  jointPose.span = tie.span
}

/** Adds a multiple of one geared joint's Jacobians to the gear's, and returns that multiple of its measure. */
function addGeared(slot: Slot, joint: Joint, factor: f32): f64 {
  const row = rowOf(joint, 0)
  setJointPose(joint)
  measureRow(joint, row, spareJacobians)
  for (let i = 0; hasEnd(slot.block, endAt(slot.block, i)); i++) {
    const body = endAt(slot.block, i).member.body
    if (body !== joint.bodyA && body !== joint.bodyB) continue
    const jacobian = spareJacobians + (body === joint.bodyB ? SPATIAL_BYTES : 0)
    addToSpatial(jacobianOf(slot, i), scale(linearAt(jacobian), factor), scale(angularAt(jacobian), factor))
  }
  return <f64>factor * (row.kind === RowKind.Twist ? measuredAngle.precise : <f64>row.value)
}

/** A gear whose joints are gone has no Jacobian, and so does nothing. */
function measureGear(tie: Tie, slot: Slot): void {
  const a = gearedJoint(tie.joint.gearedA)
  const b = gearedJoint(tie.joint.gearedB)
  clearRecord(jacobianOf(slot, 0), changetype<usize>(slot) + tie.slotBytes - jacobianOf(slot, 0))
  if (a && b) rowIn(slot).value = <f32>(addGeared(slot, a, 1) + addGeared(slot, b, getX(rowIn(slot).axisA)))
}

/** Sets its rows of G from its Jacobians, and returns its response J M⁻¹ Jᵀ. */
export function scaleSlot(slot: Slot): f32 {
  let response = zero()
  for (let i = 0; hasEnd(slot.block, endAt(slot.block, i)); i++) {
    const end = endAt(slot.block, i)
    const jacobian = jacobianOf(slot, i)
    response += scaleRow(scaledRowOf(end, slot.index), end.member, linearAt(jacobian), angularAt(jacobian))
  }
  return sumOfLanes(response)
}

/** J v @inline */
export function rateOfSlot(slot: Slot): f32 {
  let rate: f32 = 0
  for (let i = 0; hasEnd(slot.block, endAt(slot.block, i)); i++)
    rate += product(jacobianOf(slot, i), endAt(slot.block, i).member.state)
  return rate
}

/** @inline */
function complianceOf(group: JointGroup, tie: Tie, slot: Slot, response: f32): f32 {
  const row = rowIn(slot)
  // A servo's frequency is for all that it moves, where a joint's own spring knows only its two bodies.
  const movesAll = row.mode === RowMode.Servo && row.springKind === SpringKind.Acceleration && slot.response > 0
  // A motor that has run into its own limit must not force it open.
  const isStop = tie.hasMotor && (row.mode === RowMode.AtLeast || row.mode === RowMode.AtMost)
  const share = isStop
    ? MIN_TREE_COMPLIANCE
    : minSoftnessOf(group, tie) + (slot.isHolding ? contactSoftnessOf(tie) + loopSoftnessOf(group, tie) : 0)
  return minF32(HUGE, rowSpring.softness * (movesAll ? slot.response : response) + share * response)
}

/** As a motor and its two limits do. @inline */
function measuresAlike(row: JointRow, other: JointRow): bool {
  if (row.kind !== other.kind) return false
  const axes = v128.or(v128.xor(row.axisA, other.axisA), v128.xor(row.axisB, other.axisB))
  return !v128.any_true(
    v128.or(axes, v128.or(v128.xor(row.referenceA, other.referenceA), v128.xor(row.referenceB, other.referenceB))),
  )
}

/** @inline */
function copyMeasure(slot: Slot, from: Slot): void {
  rowIn(slot).value = rowIn(from).value
  copyRecord(jacobianOf(slot, 0), jacobianOf(from, 0), 2 * SPATIAL_BYTES)
  copyRecord(scaledRowOf(endAt(slot.block, 0), slot.index), scaledRowOf(endAt(from.block, 0), from.index), SCALED_BYTES)
  copyRecord(scaledRowOf(endAt(slot.block, 1), slot.index), scaledRowOf(endAt(from.block, 1), from.index), SCALED_BYTES)
}

/** Measures a joint's rows, and sets G, the biases and the compliances. */
export function lineariseSlots(group: JointGroup, tie: Tie): void {
  let response: f32 = 0
  poseTie(tie)
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    const row = rowIn(slot)
    if (at > tie.slots && measuresAlike(row, rowIn(changetype<Slot>(at - tie.slotBytes))))
      copyMeasure(slot, changetype<Slot>(at - tie.slotBytes))
    else {
      if (row.kind === RowKind.Gear) measureGear(tie, slot)
      else measureRow(tie.joint, row, jacobianOf(slot, 0))
      response = scaleSlot(slot)
    }
    const canMove = response > 1e-30
    if (isOnPath(row)) holdToPath(tie.joint, row, slot)
    else findRowSpring(tie.joint, row, canMove ? 1 / response : 0, HUGE)
    slot.bias = rowSpring.bias
    slot.isHolding = rowSpring.isHolding
    slot.relaxBias = rowSpring.relaxBias
    slot.compliance = canMove ? complianceOf(group, tie, slot, response) : Infinity
  }
}

export function advancePaths(tie: Tie): void {
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    if (slot.hasPath) advancePath(slot, rateOfSlot(slot))
  }
}

/** Starts a step. A row stays at its bound, unless that has been moved far from the force that it had. */
export function loadSlots(tie: Tie): void {
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    const row = rowIn(slot)
    slot.totalImpulse = 0
    slot.minImpulse = minImpulseOf(row)
    slot.maxImpulse = maxImpulseOf(row)
    const bound = slot.bound === Bound.Min ? slot.minImpulse : slot.maxImpulse
    if (abs<f32>(bound) > 2 * abs<f32>(row.force) * getX(substep.duration)) slot.bound = Bound.None
  }
}

/** An angle is followed even while nothing holds it, so that its whole turns are counted. */
export function countTurns(tie: Tie): void {
  for (let i = 0; i < <i32>tie.joint.count; i++) {
    const row = rowOf(tie.joint, i)
    if (row.mode !== RowMode.Off || row.kind !== RowKind.Twist) continue
    poseTie(tie)
    measureRow(tie.joint, row, spareJacobians)
  }
}

/** The linear impulse of the rows on one end. */
export function linearImpulseOn(tie: Tie, end: i32): v128 {
  let sum = zero()
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    sum += scale(linearAt(jacobianOf(slot, end)), <f32>slot.unknown.impulse)
  }
  return sum
}
