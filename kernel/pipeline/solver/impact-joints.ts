// The joints of a body that is hit bear the blow with it: a ball bounces off a flipper as off the table that holds it.
// A motor's row keeps the rate J v₀ that it had before the impact, as far as its bounds allow. Any other keeps to the range
// from zero to that rate, so it does no work: one that had to go on opening against a contact would throw its bodies.
//   λ ← clamp(max(0, λ − m (J v − minRate)) + min(0, λ − m (J v − maxRate)), min, max)
import { angularAt, AXES, linearAt, SPATIAL_BYTES } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { BodyType, JointOption, RowKind, RowMode } from '../../base/records/codes'
import { isSpring, Joint, JointRow, nextJointOf, rowOf } from '../../base/records/joint'
import { getX, maxF32, minF32, scale, vector } from '../../base/simd'
import { substep } from '../../base/softness'
import { DEPENDENT_ROW, HUGE } from '../../base/tolerances'
import { JUNK } from '../../base/wide'
import { addResponses, linearise, rateOf, RESPONSE, setJointPose } from './joint-jacobians'
import { maxImpulseOf, minImpulseOf } from './row-springs'
import { recordImpact, unconstrainedOf } from './states'

/** The Jacobians and the responses of A and B follow it. */
@unmanaged
class HeldRow {
  joint!: Joint
  mode!: i32
  mass!: f32
  minRate!: f32
  maxRate!: f32
  impulse!: f32
  minImpulse!: f32
  maxImpulse!: f32
}

const HEADER_BYTES: usize = (offsetof<HeldRow>() + 15) & ~15
const HELD_ROW_BYTES: usize = HEADER_BYTES + 4 * SPATIAL_BYTES

const heldRows = sharedScratch<List>()

/** A copy, since linearising a row writes to it. */
const row = sharedScratch<JointRow>()

/** @inline */
function heldRowAt(index: i32): HeldRow {
  return changetype<HeldRow>(heldRows.data + <usize>index * HELD_ROW_BYTES)
}

/** @inline */
function jacobiansOf(held: HeldRow): usize {
  return changetype<usize>(held) + HEADER_BYTES
}

/** J M⁻¹ Jᵀ, with J of the one row and Jᵀ of the other. */
function couplingOf(held: HeldRow, other: HeldRow): f32 {
  const responses = jacobiansOf(other) + RESPONSE
  return rateOf(jacobiansOf(held), responses, responses + SPATIAL_BYTES)
}

function freeRateOf(held: HeldRow): f32 {
  return rateOf(jacobiansOf(held), unconstrainedOf(held.joint.bodyA), unconstrainedOf(held.joint.bodyB))
}

/**
 * Takes out of a row what an earlier one of its joint already holds: J ← J − (J M⁻¹ Jₑᵀ mₑ) Jₑ. One iteration then solves the
 * joint, however long its arms are.
 */
function orthogonalise(held: HeldRow, earlier: HeldRow): void {
  const share = earlier.mass * couplingOf(held, earlier)
  for (let at: usize = 0; at < 4 * SPATIAL_BYTES; at += 16) {
    const address = jacobiansOf(held) + at
    v128.store(address, v128.load(address) - scale(v128.load(jacobiansOf(earlier) + at), share))
  }
}

/** Adds `row`. A limit that has not been reached may close within the substep, and no more. */
function addRow(joint: Joint): void {
  const h = getX(substep.duration)
  const held = changetype<HeldRow>(heldRows.append(HELD_ROW_BYTES))
  held.joint = joint
  held.mode = row.mode
  const mass = linearise(joint, row, jacobiansOf(held))
  const room = (row.target - row.value) / h - freeRateOf(held)
  const slack = row.mode === RowMode.AtLeast ? minF32(0, room) : row.mode === RowMode.AtMost ? maxF32(0, room) : <f32>0
  for (let i = 0; i < heldRows.length - 1; i++) {
    const earlier = heldRowAt(i)
    if (earlier.joint === joint && earlier.mode === RowMode.Hold) orthogonalise(held, earlier)
  }
  const response = couplingOf(held, held)
  held.mass = 1 / response
  const rate = freeRateOf(held) + slack
  held.minRate = row.mode < RowMode.Motor ? minF32(0, rate) : rate
  held.maxRate = row.mode < RowMode.Motor ? maxF32(0, rate) : rate
  held.impulse = 0
  held.minImpulse = minF32(0, minImpulseOf(row))
  held.maxImpulse = maxF32(0, maxImpulseOf(row))
  if (!(response * mass > DEPENDENT_ROW)) heldRows.length--
}

function addJoint(joint: Joint): void {
  setJointPose(joint)
  for (let axis = 0; axis < AXES && joint.applied & JointOption.PointConstraint && joint.pointHertz === 0; axis++) {
    row.kind = RowKind.WorldSlide
    row.mode = RowMode.Hold
    row.axisA = vector(f32(axis === 0), f32(axis === 1), f32(axis === 2))
    row.minForce = -(row.maxForce = joint.pointMaxForce)
    addRow(joint)
  }
  for (let i = 0; i < <i32>joint.count; i++) {
    memory.copy(changetype<usize>(row), changetype<usize>(rowOf(joint, i)), offsetof<JointRow>())
    if (row.mode !== RowMode.Off && row.kind < RowKind.Gear && !isSpring(row)) addRow(joint)
  }
}

/** But for those to `other`. A joint that can break is left to the solver, which weighs what it bears. */
export function involveJointsOf(body: Body, other: Body | null): void {
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
    const canBreak = minF32(joint.breakForce, joint.breakTorque) < HUGE
    if (joint.graphIndex >= 0 && !canBreak && joint.bodyA !== other && joint.bodyB !== other) addJoint(joint)
  }
}

/** @inline */
function sinkOf(body: Body): usize {
  return body.motionType === BodyType.Dynamic ? unconstrainedOf(body) : JUNK
}

/** Returns the greatest change of rate. */
export function iterateJoints(): f32 {
  let change: f32 = 0
  for (let i = 0; i < heldRows.length; i++) {
    const held = heldRowAt(i)
    const stopping = held.impulse - held.mass * freeRateOf(held)
    const free = maxF32(0, stopping + held.mass * held.minRate) + minF32(0, stopping + held.mass * held.maxRate)
    const increment = maxF32(held.minImpulse, minF32(held.maxImpulse, free)) - held.impulse
    held.impulse += increment
    addResponses(sinkOf(held.joint.bodyA), sinkOf(held.joint.bodyB), jacobiansOf(held) + RESPONSE, increment)
    change = maxF32(change, abs<f32>(increment) / held.mass)
  }
  return change
}

function recordResponse(body: Body, response: usize, impulse: f32, moment: f32): void {
  recordImpact(body, scale(linearAt(response), impulse), scale(angularAt(response), impulse), moment)
}

export function finishJoints(moment: f32): void {
  while (heldRows.length) {
    const held = heldRowAt(--heldRows.length)
    recordResponse(held.joint.bodyA, jacobiansOf(held) + RESPONSE, held.impulse, moment)
    recordResponse(held.joint.bodyB, jacobiansOf(held) + RESPONSE + SPATIAL_BYTES, held.impulse, moment)
  }
}
