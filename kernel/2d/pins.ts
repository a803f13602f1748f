// Four hinge pins at once. With r the anchors in the world's frame, the error is C = xB + rB − xA − rA, and an
// impulse P changes its rate by K P, where K = 1/mA + 1/mB + rA⊥ rA⊥ᵀ / IA + rB⊥ rB⊥ᵀ / IB.
import { offsetIn, PinBatch, preparePinSprings } from '../base/pin-batch'
import { Joint } from '../base/records/joint'
import { magnitude, reciprocal, splat, zero } from '../base/simd'
import { curvatureFactor, shrinkTo, substep } from '../base/softness'
import { QUARTER_TURN, sine } from '../base/trig'
import {
  BODIES_A,
  BODIES_B,
  bodyInLane,
  gather,
  gatherField,
  scatter,
  scatterField,
  slotsOfA,
  slotsOfB,
  transposeInto,
  vectorIn,
  Wide,
} from '../base/wide'
import { rotate } from './maths'
import { DISPLACEMENT, gatherMasses, Masses, SPIN } from './wide-maths'

@unmanaged
class Side extends Masses {
  startX!: v128
  startY!: v128
  armX!: v128
  armY!: v128
  /** The change of spin that the next substep's warm start lacks because the arm has turned. */
  carry!: v128
}

/** Followed by the sides A and B. */
@unmanaged
class Pins extends PinBatch {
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

export const PIN_BATCH_BYTES: usize = offsetof<Pins>() + 2 * offsetof<Side>()

const velocityA = changetype<Wide>(memory.data(64, 16))
const velocityB = changetype<Wide>(memory.data(64, 16))
const first = changetype<Wide>(memory.data(64, 16))
const second = changetype<Wide>(memory.data(64, 16))

/** @inline */
function sideOf(batch: Pins, index: i32): Side {
  return changetype<Side>(changetype<usize>(batch) + offsetof<Pins>() + <usize>index * offsetof<Side>())
}

/** @inline */
function armIn(batch: Pins, lane: i32, bodies: usize, anchor: usize): v128 {
  return rotate(bodyInLane(bodies, lane).rotation, vectorIn(changetype<usize>(batch), lane, anchor))
}

function prepareSide(side: Side, batch: Pins, bodies: usize, anchor: usize): void {
  gatherMasses(side, bodies)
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
function linearise(batch: Pins, x: v128, y: v128): void {
  const a = sideOf(batch, 0)
  const b = sideOf(batch, 1)
  const errorX = batch.offsetX + (b.armX - a.armX) + x
  const errorY = batch.offsetY + (b.armY - a.armY) + y
  const shrink = shrinkTo(batch.longestError, errorX * errorX + errorY * errorY)
  batch.errorX = errorX * shrink
  batch.errorY = errorY * shrink
  const alongX = a.x + b.x + a.turn * a.armY * a.armY + b.turn * b.armY * b.armY
  const alongY = a.y + b.y + a.turn * a.armX * a.armX + b.turn * b.armX * b.armX
  // Scaled to a unit trace and padded, so that neither extreme masses nor a locked axis make it singular.
  const unit = reciprocal(alongX + alongY)
  const xx = alongX * unit + splat(1e-6)
  const yy = alongY * unit + splat(1e-6)
  const xy = (a.turn * a.armX * a.armY + b.turn * b.armX * b.armY) * unit
  const scale = unit * reciprocal(xx * yy - xy * xy)
  batch.massX = yy * scale
  batch.massY = xx * scale
  batch.massXY = xy * scale
}

/** @inline */
function push(slots: usize, side: Side, velocity: Wide, x: v128, y: v128): void {
  const spin = velocity.z + side.turn * (side.armX * y - side.armY * x)
  scatter(slots, 0, velocity.x + side.x * x, velocity.y + side.y * y, spin, zero())
}

/** Also applies the impulse that the last step ended with. */
export function preparePins(shared: PinBatch): void {
  const batch = changetype<Pins>(shared)
  preparePinSprings(batch)
  prepareSide(sideOf(batch, 0), batch, BODIES_A, offsetof<Joint>('anchorA'))
  prepareSide(sideOf(batch, 1), batch, BODIES_B, offsetof<Joint>('anchorB'))
  transposeInto(first, offsetIn(0), offsetIn(1), offsetIn(2), offsetIn(3))
  batch.offsetX = first.x
  batch.offsetY = first.y
  linearise(batch, zero(), zero())
  gather(first, changetype<usize>(batch), offsetof<Joint>('pinForce'))
  const x = (batch.impulseX = first.x * substep.duration)
  const y = (batch.impulseY = first.y * substep.duration)
  gather(velocityA, slotsOfA(batch), 0)
  gather(velocityB, slotsOfB(batch), 0)
  push(slotsOfA(batch), sideOf(batch, 0), velocityA, -x, -y)
  push(slotsOfB(batch), sideOf(batch, 1), velocityB, x, y)
}

/** Turns an arm with its body. (x, y) is the impulse on that body so far. @inline */
function followBody(side: Side, angle: v128, x: v128, y: v128): void {
  const sin = sine(angle)
  const cos = sine(angle + splat(QUARTER_TURN))
  const armX = cos * side.startX - sin * side.startY
  const armY = sin * side.startX + cos * side.startY
  side.carry = side.turn * ((armX - side.armX) * y - (armY - side.armY) * x)
  side.armX = armX
  side.armY = armY
}

/** The relax pass follows the bodies' move, and the next substep's solve reuses what it worked out. */
export function solvePins(shared: PinBatch, relax: bool): void {
  const batch = changetype<Pins>(shared)
  const a = sideOf(batch, 0)
  const b = sideOf(batch, 1)
  gather(velocityA, slotsOfA(batch), 0)
  gather(velocityB, slotsOfB(batch), 0)
  if (relax) {
    gather(first, slotsOfA(batch), DISPLACEMENT)
    gather(second, slotsOfB(batch), DISPLACEMENT)
    followBody(a, first.z, -batch.impulseX, -batch.impulseY)
    followBody(b, second.z, batch.impulseX, batch.impulseY)
    linearise(batch, second.x - first.x, second.y - first.y)
  }
  const biasRate = relax ? batch.relaxBiasRate : batch.biasRate
  const massScale = relax ? batch.relaxMassScale : batch.massScale
  const squareA = velocityA.z * velocityA.z
  const squareB = velocityB.z * velocityB.z
  const inwardA = relax ? zero() : squareA * curvatureFactor(squareA)
  const inwardB = relax ? zero() : squareB * curvatureFactor(squareB)
  const biasX = biasRate * batch.errorX + (inwardA * a.armX - inwardB * b.armX)
  const biasY = biasRate * batch.errorY + (inwardA * a.armY - inwardB * b.armY)
  const speedX = velocityB.x - velocityA.x - (velocityB.z * b.armY - velocityA.z * a.armY) + biasX
  const speedY = velocityB.y - velocityA.y + (velocityB.z * b.armX - velocityA.z * a.armX) + biasY
  const totalX = massScale * (batch.impulseX - (batch.massX * speedX + batch.massXY * speedY))
  const totalY = massScale * (batch.impulseY - (batch.massXY * speedX + batch.massY * speedY))
  const shrink = shrinkTo(batch.maxImpulse, totalX * totalX + totalY * totalY)
  const x = totalX * shrink - batch.impulseX
  const y = totalY * shrink - batch.impulseY
  batch.impulseX += x
  batch.impulseY += y
  if (!relax) substep.change += magnitude(x) + magnitude(y)
  push(slotsOfA(batch), a, velocityA, -x, -y)
  push(slotsOfB(batch), b, velocityB, x, y)
}

/** Completes a later substep's warm start, which repeated the impulse at the arms of the substep before. */
export function carryPins(shared: PinBatch): void {
  const batch = changetype<Pins>(shared)
  scatterField(slotsOfA(batch), SPIN, gatherField(slotsOfA(batch), SPIN) + sideOf(batch, 0).carry)
  scatterField(slotsOfB(batch), SPIN, gatherField(slotsOfB(batch), SPIN) + sideOf(batch, 1).carry)
}

export function storePins(shared: PinBatch): void {
  const batch = changetype<Pins>(shared)
  scatter(
    changetype<usize>(batch),
    offsetof<Joint>('pinForce'),
    batch.impulseX * substep.rate,
    batch.impulseY * substep.rate,
    zero(),
    zero(),
  )
}
