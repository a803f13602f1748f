// Four point constraints at once, by the formulas in `base/point-constraint-batch.ts`. In a plane,
//   K = 1/mA + 1/mB + rA⊥ rA⊥ᵀ / IA + rB⊥ rB⊥ᵀ / IB
import { threadScratch } from '../base/context'
import { seldomShrinkTo } from '../base/limits'
import { gatherOffsets, PointConstraintBatch, preparePointSprings } from '../base/point-constraint-batch'
import { Joint } from '../base/records/joint'
import { abs4, choose, joinHigh, joinLow, reciprocal, splat, where, zero, zipHigh, zipLow } from '../base/simd'
import { storeForces, substep } from '../base/softness'
import { QUARTER_TURN, sine } from '../base/trig'
import { curvatureFactor, exceedsCarriedTurn } from '../base/turning-anchors'
import {
  BODIES_A,
  BODIES_B,
  bodyInLane,
  columnX,
  columnY,
  columnZ,
  gather,
  gatherField,
  laneAt,
  scatter,
  scatterField,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  transposeInto,
  vectorIn,
  Wide,
} from '../base/wide'
import { rotate } from './maths'
import { ANGULAR_VELOCITY, DISPLACEMENT } from './motion'
import { gatherInverseMasses, InverseMasses } from './wide-maths'

@unmanaged
class Side extends InverseMasses {
  startX!: v128
  startY!: v128
  armX!: v128
  armY!: v128
  /** The change of angular velocity that the next substep's warm start lacks because the arm has turned. */
  correction!: v128
}

/** Followed by the sides A and B. */
@unmanaged
class PointConstraints extends PointConstraintBatch {
  offsetX!: v128
  offsetY!: v128
  errorX!: v128
  errorY!: v128
  impulseX!: v128
  impulseY!: v128
  massX!: v128
  massY!: v128
  massXY!: v128
}

export const POINT_CONSTRAINT_BATCH_BYTES: usize = offsetof<PointConstraints>() + 2 * offsetof<Side>()

const first = threadScratch<Wide>()

/** @inline */
function sideOf(batch: PointConstraints, index: i32): Side {
  return changetype<Side>(changetype<usize>(batch) + offsetof<PointConstraints>() + <usize>index * offsetof<Side>())
}

/** @inline */
function armIn(batch: PointConstraints, lane: i32, bodies: usize, anchor: usize): v128 {
  return rotate(bodyInLane(bodies, lane).rotation, vectorIn(changetype<usize>(batch), lane, anchor))
}

function prepareSide(side: Side, batch: PointConstraints, bodies: usize, anchor: usize): void {
  gatherInverseMasses(side, bodies)
  transposeInto(
    first,
    armIn(batch, 0, bodies, anchor),
    armIn(batch, 1, bodies, anchor),
    armIn(batch, 2, bodies, anchor),
    armIn(batch, 3, bodies, anchor),
  )
  side.armX = side.startX = first.x
  side.armY = side.startY = first.y
}

/** Works out the error and K⁻¹ for the present arms. (x, y) is B's displacement less A's. @inline */
function linearise(batch: PointConstraints, x: v128, y: v128): void {
  const a = sideOf(batch, 0)
  const b = sideOf(batch, 1)
  const errorX = batch.offsetX + (b.armX - a.armX) + x
  const errorY = batch.offsetY + (b.armY - a.armY) + y
  const shrink = seldomShrinkTo(batch.longestError, errorX * errorX + errorY * errorY)
  batch.errorX = errorX * shrink
  batch.errorY = errorY * shrink
  const alongX = a.x + b.x + a.angular * a.armY * a.armY + b.angular * b.armY * b.armY
  const alongY = a.y + b.y + a.angular * a.armX * a.armX + b.angular * b.armX * b.armX
  // Scaled to a unit trace and padded, so that neither extreme masses nor a locked axis make it singular.
  const unit = reciprocal(alongX + alongY)
  const xx = alongX * unit + splat(1e-6)
  const yy = alongY * unit + splat(1e-6)
  // This is minus K's off-diagonal term, as the inverse wants it.
  const xy = (a.angular * a.armX * a.armY + b.angular * b.armX * b.armY) * unit
  const scale = unit * reciprocal(xx * yy - xy * xy)
  batch.massX = yy * scale
  batch.massY = xx * scale
  batch.massXY = xy * scale
}

/** @inline */
function addInLane(states: usize, lane: i32, change: v128): void {
  v128.store(laneAt(states, lane), vectorIn(states, lane, 0) + change)
}

/** The change of angular velocity that an impulse gives. @inline */
function turnOf(side: Side, x: v128, y: v128): v128 {
  return side.angular * (side.armX * y - side.armY * x)
}

/** @inline */
function applyToSide(states: usize, side: Side, x: v128, y: v128): void {
  const angularVelocity = turnOf(side, x, y)
  const low = zipLow(side.x * x, side.y * y)
  const high = zipHigh(side.x * x, side.y * y)
  addInLane(states, 0, joinLow(low, zipLow(angularVelocity, zero())))
  addInLane(states, 1, joinHigh(low, zipLow(angularVelocity, zero())))
  addInLane(states, 2, joinLow(high, zipHigh(angularVelocity, zero())))
  addInLane(states, 3, joinHigh(high, zipHigh(angularVelocity, zero())))
}

function applyImpulse(batch: PointConstraints, x: v128, y: v128): void {
  applyToSide(sinksOfA(batch), sideOf(batch, 0), -x, -y)
  applyToSide(sinksOfB(batch), sideOf(batch, 1), x, y)
}

/** Also applies the impulse that the last step ended with. */
export function preparePointConstraints(shared: PointConstraintBatch): void {
  const batch = changetype<PointConstraints>(shared)
  preparePointSprings(batch)
  prepareSide(sideOf(batch, 0), batch, BODIES_A, offsetof<Joint>('localAnchorA'))
  prepareSide(sideOf(batch, 1), batch, BODIES_B, offsetof<Joint>('localAnchorB'))
  gatherOffsets(first)
  batch.offsetX = first.x
  batch.offsetY = first.y
  linearise(batch, zero(), zero())
  gather(first, changetype<usize>(batch), offsetof<Joint>('pointForce'))
  const x = (batch.impulseX = first.x * substep.duration)
  const y = (batch.impulseY = first.y * substep.duration)
  applyImpulse(batch, x, y)
}

/** A call, so that the rare case adds little to the code that is inlined. */
function sineOfAny(angle: v128): v128 {
  return sine(angle)
}

/** Turns an arm with its body. (x, y) is the impulse on that body so far. @inline */
function followBody(side: Side, angle: v128, x: v128, y: v128): void {
  const square = angle * angle
  // Within half a radian, which is nearly always, the series need no reduction and few terms. 723 in the place of 720 makes
  // up for the next one.
  let sin = angle + angle * square * (splat(-1 / 6.0) + square * (splat(1 / 120.0) + square * splat(-1 / 5040.0)))
  let cos = splat(1) + square * (splat(-0.5) + square * (splat(1 / 24.0) + square * splat(-1 / 723.0)))
  const isFar = f32x4.gt(square, splat(0.25))
  if (v128.any_true(isFar)) {
    sin = choose(isFar, sineOfAny(angle), sin)
    cos = choose(isFar, sineOfAny(angle + splat(QUARTER_TURN)), cos)
  }
  const armX = cos * side.startX - sin * side.startY
  const armY = sin * side.startX + cos * side.startY
  side.correction = side.angular * ((armX - side.armX) * y - (armY - side.armY) * x)
  side.armX = armX
  side.armY = armY
}

/** B's vector less A's in this lane and the next, as x, x, y, y. @inline */
function relativePlanar(batch: PointConstraints, lane: i32, offset: usize): v128 {
  return zipLow(
    vectorIn(statesOfB(batch), lane, offset) - vectorIn(statesOfA(batch), lane, offset),
    vectorIn(statesOfB(batch), lane + 1, offset) - vectorIn(statesOfA(batch), lane + 1, offset),
  )
}

/**
 * The relax pass follows the bodies' move, and the next substep's solve reuses what it worked out.
 * Returns the size of the change of impulse, unless it relaxes.
 */
export function solvePointConstraints(shared: PointConstraintBatch, relax: bool): v128 {
  const batch = changetype<PointConstraints>(shared)
  const a = sideOf(batch, 0)
  const b = sideOf(batch, 1)
  if (relax) {
    followBody(a, gatherField(statesOfA(batch), DISPLACEMENT + ANGULAR_VELOCITY), -batch.impulseX, -batch.impulseY)
    followBody(b, gatherField(statesOfB(batch), DISPLACEMENT + ANGULAR_VELOCITY), batch.impulseX, batch.impulseY)
    const moved01 = relativePlanar(batch, 0, DISPLACEMENT)
    const moved23 = relativePlanar(batch, 2, DISPLACEMENT)
    linearise(batch, joinLow(moved01, moved23), joinHigh(moved01, moved23))
  }
  const biasRate = relax ? batch.relaxBiasRate : batch.biasRate
  const massScale = relax ? batch.relaxMassScale : batch.massScale
  const statesA = statesOfA(batch)
  const statesB = statesOfB(batch)
  const a0 = vectorIn(statesA, 0, 0),
    a1 = vectorIn(statesA, 1, 0),
    a2 = vectorIn(statesA, 2, 0),
    a3 = vectorIn(statesA, 3, 0)
  const b0 = vectorIn(statesB, 0, 0),
    b1 = vectorIn(statesB, 1, 0),
    b2 = vectorIn(statesB, 2, 0),
    b3 = vectorIn(statesB, 3, 0)
  const ax = columnX(a0, a1, a2, a3),
    ay = columnY(a0, a1, a2, a3),
    angularVelocityA = columnZ(a0, a1, a2, a3)
  const bx = columnX(b0, b1, b2, b3),
    by = columnY(b0, b1, b2, b3),
    angularVelocityB = columnZ(b0, b1, b2, b3)
  // Ċ + biasRate · C + curvature, where ω × (ω × r) = −ω² r
  let speedX = bx - ax - (angularVelocityB * b.armY - angularVelocityA * a.armY) + biasRate * batch.errorX
  let speedY = by - ay + (angularVelocityB * b.armX - angularVelocityA * a.armX) + biasRate * batch.errorY
  if (!relax) {
    const inwardA = angularVelocityA * angularVelocityA * curvatureFactor(angularVelocityA * angularVelocityA)
    const inwardB = angularVelocityB * angularVelocityB * curvatureFactor(angularVelocityB * angularVelocityB)
    speedX += inwardA * a.armX - inwardB * b.armX
    speedY += inwardA * a.armY - inwardB * b.armY
  }
  // P ← massScale · (P − K⁻¹ speed)
  const totalX = massScale * (batch.impulseX - (batch.massX * speedX + batch.massXY * speedY))
  const totalY = massScale * (batch.impulseY - (batch.massXY * speedX + batch.massY * speedY))
  const shrink = seldomShrinkTo(batch.maxImpulse, totalX * totalX + totalY * totalY)
  const x = totalX * shrink - batch.impulseX
  const y = totalY * shrink - batch.impulseY
  batch.impulseX += x
  batch.impulseY += y
  scatter(sinksOfA(batch), 0, ax - a.x * x, ay - a.y * y, angularVelocityA - turnOf(a, x, y), zero())
  scatter(sinksOfB(batch), 0, bx + b.x * x, by + b.y * y, angularVelocityB + turnOf(b, x, y), zero())
  return relax ? zero() : abs4(x) + abs4(y)
}

/** Completes a later substep's warm start, which repeated the impulse at the arms of the substep before. */
export function warmStartPointConstraints(shared: PointConstraintBatch): void {
  const batch = changetype<PointConstraints>(shared)
  scatterField(
    sinksOfA(batch),
    ANGULAR_VELOCITY,
    gatherField(statesOfA(batch), ANGULAR_VELOCITY) + sideOf(batch, 0).correction,
  )
  scatterField(
    sinksOfB(batch),
    ANGULAR_VELOCITY,
    gatherField(statesOfB(batch), ANGULAR_VELOCITY) + sideOf(batch, 1).correction,
  )
  const dropped = exceedsCarriedTurn(abs4(sideOf(batch, 0).correction) + abs4(sideOf(batch, 1).correction))
  if (!v128.any_true(dropped)) return
  const x = where(dropped, batch.impulseX)
  const y = where(dropped, batch.impulseY)
  batch.impulseX -= x
  batch.impulseY -= y
  applyImpulse(batch, -x, -y)
}

export function storePointConstraints(shared: PointConstraintBatch): void {
  const batch = changetype<PointConstraints>(shared)
  storeForces(changetype<usize>(batch), offsetof<Joint>('pointForce'), batch.impulseX, batch.impulseY, zero(), zero())
}
