// The rows of four joints at once. Rows differ in kind from lane to lane, so each lane's Jacobian is worked out and
// kept by itself, as spatial vectors. The four products are then summed side by side, and clamped together.
import { angularAt, SPATIAL_BYTES } from 'dimension'
import { threadScratch } from '../../base/context'
import { clampBetween } from '../../base/limits'
import { clearRecord } from '../../base/memory'
import { RowKind, RowMode } from '../../base/records/codes'
import { isLength, Joint, JointRow, rowOf } from '../../base/records/joint'
import { abs4, getX, maxF32, minF32, where, zero } from '../../base/simd'
import { substep } from '../../base/softness'
import { HUGE, MAX_ROD_STRAIN } from '../../base/tolerances'
import { exceedsCarriedTurn } from '../../base/turning-anchors'
import { Batch, laneAt, sinksOfA, sinksOfB, statesOfA, statesOfB, sumEach } from '../../base/wide'
import { addResponses, curvatureOf, linearise, rateOf, RESPONSE, setJointPose, storeRowForce } from './joint-jacobians'
import {
  findRowSpring,
  isOnPath,
  maxImpulseOf,
  minImpulseOf,
  nextPathSpeed,
  rowSpring,
  startRateOf,
} from './row-springs'

/**
 * One row of each of four joints. An iteration sets
 *   λ ← clamp(massScale · (λ − mass · (J v + bias)), minImpulse, maxImpulse)
 * Four lanes follow, each with the Jacobians of A and B and then their responses to a unit impulse.
 */
@unmanaged
class WideRow {
  mass!: v128
  impulse!: v128
  minImpulse!: v128
  maxImpulse!: v128
  bias!: v128
  massScale!: v128
  relaxBias!: v128
  relaxMassScale!: v128
}

/** One lane of a wide row, at the row's address plus four bytes for each lane before it. */
@unmanaged
class Lane {
  @inline set(field: usize, value: f32): void {
    store<f32>(changetype<usize>(this) + field, value)
  }

  @inline get(field: usize): f32 {
    return load<f32>(changetype<usize>(this) + field)
  }

  @inline impulse(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<WideRow>('impulse'))
  }
}

const LANE_BYTES: usize = 4 * SPATIAL_BYTES
const WIDE_ROW: usize = offsetof<WideRow>() + 4 * LANE_BYTES
const CORRECTIONS: usize = 8 * SPATIAL_BYTES
const HEADER: usize = (offsetof<Batch>() + 15) & ~15

/** @inline */
export function rowBatchBytes(rows: i32): usize {
  return HEADER + CORRECTIONS + <usize>rows * WIDE_ROW
}

/**
 * For A and then B, the change of velocity that the next warm start lacks because the Jacobians have changed.
 * @inline
 */
function correctionOf(batch: Batch, lane: i32): usize {
  return changetype<usize>(batch) + HEADER + <usize>lane * 2 * SPATIAL_BYTES
}

/** @inline */
function wideRowAt(batch: Batch, index: i32): WideRow {
  return changetype<WideRow>(changetype<usize>(batch) + rowBatchBytes(index))
}

/** @inline */
function jacobiansOf(row: WideRow, lane: i32): usize {
  return changetype<usize>(row) + offsetof<WideRow>() + <usize>lane * LANE_BYTES
}

/** @inline */
function laneOf(row: WideRow, lane: i32): Lane {
  return changetype<Lane>(changetype<usize>(row) + 4 * <usize>lane)
}

/** @inline */
function applyImpulse(batch: Batch, row: WideRow, lane: i32, impulse: f32): void {
  addResponses(laneAt(sinksOfA(batch), lane), laneAt(sinksOfB(batch), lane), jacobiansOf(row, lane) + RESPONSE, impulse)
}

/**
 * Iterations soften a rigid row, as in `base/softness.ts`, until the relax pass. An angular limit has half that softness:
 * it sees only a limb's inertia about its centre, and one that bears a whole body would give too much.
 * @inline
 */
function setSpring(lane: Lane, joint: Joint, row: JointRow, jacobians: usize, mass: f32, isFirst: bool): void {
  if (isOnPath(row)) {
    const rate = isFirst
      ? startRateOf(joint, jacobians)
      : rateOf(jacobians, joint.bodyA.solverState, joint.bodyB.solverState)
    rowSpring.relaxBias = lane.get(offsetof<WideRow>('bias'))
    rowSpring.bias = -nextPathSpeed(row, row.value, rate)
    rowSpring.softness = 0
    rowSpring.isHolding = false
  } else findRowSpring(joint, row, mass, row.kind === RowKind.Distance ? row.value * MAX_ROD_STRAIN : HUGE)
  if (rowSpring.isHolding && row.kind === RowKind.Distance) rowSpring.bias += curvatureOf(joint, row.value)
  const relaxMassScale: f32 = mass > 0 ? 1 / (1 + rowSpring.softness) : 0
  let massScale = rowSpring.isHolding ? getX(substep.jointMassScale) : <f32>1
  if (!isLength(row.kind) && row.mode !== RowMode.Hold) massScale = 0.5 + 0.5 * massScale
  lane.set(offsetof<WideRow>('mass'), mass)
  lane.set(offsetof<WideRow>('bias'), rowSpring.bias)
  lane.set(offsetof<WideRow>('massScale'), massScale * relaxMassScale)
  lane.set(offsetof<WideRow>('relaxBias'), rowSpring.relaxBias)
  lane.set(offsetof<WideRow>('relaxMassScale'), relaxMassScale)
}

/** Brings the rows up to date with the bodies' displacement. */
function updateRows(batch: Batch, first: bool): void {
  for (let lane = 0; lane < 4; lane++) {
    const joint = changetype<Joint>(laneAt(changetype<usize>(batch), lane))
    if (!joint.count) continue
    setJointPose(joint)
    const correction = correctionOf(batch, lane)
    clearRecord(correction, 2 * SPATIAL_BYTES)
    for (let i = 0; i < <i32>joint.count; i++) {
      const row = rowOf(joint, i)
      const wide = wideRowAt(batch, i)
      // An angle is followed even while nothing holds it, so that its whole turns are counted.
      if (row.mode === RowMode.Off && !(row.kind === RowKind.Twist && first)) continue
      const impulse = laneOf(wide, lane).impulse()
      addResponses(correction, correction + SPATIAL_BYTES, jacobiansOf(wide, lane) + RESPONSE, -impulse)
      const mass = linearise(joint, row, jacobiansOf(wide, lane))
      if (row.mode === RowMode.Off) continue
      setSpring(laneOf(wide, lane), joint, row, jacobiansOf(wide, lane), mass, first)
      addResponses(correction, correction + SPATIAL_BYTES, jacobiansOf(wide, lane) + RESPONSE, impulse)
    }
  }
}

export function prepareRows(batch: Batch): void {
  const h = getX(substep.duration)
  memory.fill(changetype<usize>(batch) + HEADER, 0, CORRECTIONS + <usize>batch.count * WIDE_ROW)
  for (let lane = 0; lane < 4; lane++) {
    const joint = changetype<Joint>(laneAt(changetype<usize>(batch), lane))
    for (let i = 0; i < <i32>joint.count; i++) {
      const row = rowOf(joint, i)
      if (row.mode === RowMode.Off) continue
      const minImpulse = minImpulseOf(row)
      const maxImpulse = maxImpulseOf(row)
      const target = laneOf(wideRowAt(batch, i), lane)
      target.set(offsetof<WideRow>('minImpulse'), minImpulse)
      target.set(offsetof<WideRow>('maxImpulse'), maxImpulse)
      target.set(offsetof<WideRow>('impulse'), minF32(maxImpulse, maxF32(minImpulse, row.force * h)))
    }
  }
  updateRows(batch, true)
  addCorrections(batch)
}

/** Completes a warm start: in the first substep the whole of it, and later what the rows' turning has changed. */
function addCorrections(batch: Batch): void {
  for (let lane = 0; lane < 4; lane++)
    addResponses(laneAt(sinksOfA(batch), lane), laneAt(sinksOfB(batch), lane), correctionOf(batch, lane), 1)
}

export function warmStartRows(batch: Batch): void {
  addCorrections(batch)
  for (let lane = 0; lane < 4; lane++) {
    const correction = correctionOf(batch, lane)
    if (!v128.any_true(exceedsCarriedTurn(abs4(angularAt(correction)) + abs4(angularAt(correction + SPATIAL_BYTES)))))
      continue
    for (let i = 0; i < batch.count; i++) {
      const row = wideRowAt(batch, i)
      applyImpulse(batch, row, lane, -laneOf(row, lane).impulse())
      laneOf(row, lane).set(offsetof<WideRow>('impulse'), 0)
    }
  }
}

/** The terms of one lane's rate, yet to be summed. @inline */
function rateTerms(batch: Batch, row: WideRow, lane: i32): v128 {
  const jacobians = jacobiansOf(row, lane)
  const a = laneAt(statesOfA(batch), lane)
  const b = laneAt(statesOfB(batch), lane)
  const terms = v128.load(jacobians) * v128.load(a) + v128.load(jacobians, SPATIAL_BYTES) * v128.load(b)
  if (SPATIAL_BYTES === 16) return terms
  return (
    terms + v128.load(jacobians, 16) * v128.load(a, 16) + v128.load(jacobians, SPATIAL_BYTES + 16) * v128.load(b, 16)
  )
}

const INCREMENTS = threadScratch<usize>(16)

/** Returns each lane's summed change of impulse. */
export function solveRows(batch: Batch, relax: bool): v128 {
  let change = zero()
  if (relax) updateRows(batch, false)
  for (let i = 0; i < batch.count; i++) {
    const row = wideRowAt(batch, i)
    if (!v128.any_true(row.mass)) continue
    const speed = sumEach(
      rateTerms(batch, row, 0),
      rateTerms(batch, row, 1),
      rateTerms(batch, row, 2),
      rateTerms(batch, row, 3),
    )
    const free = relax
      ? row.relaxMassScale * (row.impulse - row.mass * (speed + row.relaxBias))
      : row.massScale * (row.impulse - row.mass * (speed + row.bias))
    const increment = where(
      f32x4.ne(row.mass, zero()),
      clampBetween(free, row.minImpulse, row.maxImpulse) - row.impulse,
    )
    row.impulse += increment
    change += abs4(increment)
    v128.store(INCREMENTS, increment)
    for (let lane = 0; lane < 4; lane++) applyImpulse(batch, row, lane, load<f32>(INCREMENTS + 4 * <usize>lane))
  }
  return change
}

/** Gives the rows their forces, and the joints their rows' share of the reaction. */
export function storeRows(batch: Batch): void {
  for (let lane = 0; lane < 4; lane++) {
    const joint = changetype<Joint>(laneAt(changetype<usize>(batch), lane))
    joint.reactionForce = joint.reactionTorque = zero()
    for (let i = 0; i < <i32>joint.count; i++) {
      const wide = wideRowAt(batch, i)
      storeRowForce(joint, rowOf(joint, i), jacobiansOf(wide, lane) + SPATIAL_BYTES, laneOf(wide, lane).impulse())
    }
  }
}
