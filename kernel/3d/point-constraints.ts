// Four point constraints at once, by the formulas in `base/point-constraint-batch.ts`. In space,
//   K = 1/mA + 1/mB − [rA]× IA⁻¹ [rA]× − [rB]× IB⁻¹ [rB]×
import { threadScratch } from '../base/context'
import { seldomShrinkTo } from '../base/limits'
import { gatherOffsets, PointConstraintBatch, preparePointSprings } from '../base/point-constraint-batch'
import { Joint } from '../base/records/joint'
import { abs4, max4, reciprocal, splat, where, zero } from '../base/simd'
import { storeForces, substep } from '../base/softness'
import { QUARTER_TURN, sine } from '../base/trig'
import { curvatureFactor, exceedsCarriedTurn } from '../base/turning-anchors'
import {
  BODIES_A,
  BODIES_B,
  bodyInLane,
  gather,
  gatherBodies,
  laneAt,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  transposeInto,
  Wide,
} from '../base/wide'
import { rotate } from './maths'
import { ANGULAR_VELOCITY, TRAVEL, TURN } from './motion'
import {
  addScaled,
  applyLinear,
  copyInverseMasses,
  gatherInverseInertia,
  gatherSummedInverseMasses,
  INVERSE_MASSES_BYTES,
  multiplySymmetric,
  PACKED_WIDE_BYTES,
  relativeIn,
  scatterAngularVelocity,
  setWide,
  wideAt,
  wideCross,
  wideDot,
} from './wide-maths'

/**
 * The wide vectors that follow a batch. Matrices take two places. `gather` and `transposeInto` also write a `w`, over
 * the `x` of the next place, so the fields that they fill must be first written in this order.
 */
const enum Field {
  InverseInertiaA = 0,
  InverseInertiaB = 2,
  StartA = 4,
  StartB,
  Offset,
  InverseMass,
  Impulse,
  ArmA,
  ArmB,
  Error,
  Mass,
  /** The change of angular velocity that the next substep's warm start lacks because the arms have turned. */
  CorrectionA = 14,
  CorrectionB,
  End,
}

export const POINT_CONSTRAINT_BATCH_BYTES: usize =
  ((offsetof<PointConstraintBatch>() + 15) & ~15) + INVERSE_MASSES_BYTES + <usize>Field.End * PACKED_WIDE_BYTES

const first = threadScratch<Wide>()
const second = threadScratch<Wide>()
const third = threadScratch<Wide>()
const curve = threadScratch<Wide>()
const excess = threadScratch<Wide>()
const total = threadScratch<Wide>()
const increment = threadScratch<Wide>()
const angularVelocityA = threadScratch<Wide>()
const angularVelocityB = threadScratch<Wide>()

/** @inline */
function inverseMassesOf(batch: PointConstraintBatch): usize {
  return changetype<usize>(batch) + offsetof<PointConstraintBatch>()
}

/** @inline */
function fieldOf(batch: PointConstraintBatch, index: i32): Wide {
  return wideAt(inverseMassesOf(batch) + INVERSE_MASSES_BYTES, index)
}

/** @inline */
function armIn(batch: PointConstraintBatch, lane: i32, bodies: usize, anchor: usize): v128 {
  return rotate(bodyInLane(bodies, lane).rotation, v128.load(laneAt(changetype<usize>(batch), lane) + anchor))
}

function gatherArms(out: Wide, batch: PointConstraintBatch, bodies: usize, anchor: usize): void {
  transposeInto(
    out,
    armIn(batch, 0, bodies, anchor),
    armIn(batch, 1, bodies, anchor),
    armIn(batch, 2, bodies, anchor),
    armIn(batch, 3, bodies, anchor),
  )
}

/** From the rotations of `BODIES_A` and `BODIES_B`. */
function gatherStartArms(batch: PointConstraintBatch): void {
  gatherArms(first, batch, BODIES_A, offsetof<Joint>('localAnchorA'))
  gatherArms(second, batch, BODIES_B, offsetof<Joint>('localAnchorB'))
  setWide(fieldOf(batch, Field.StartA), first.x, first.y, first.z)
  setWide(fieldOf(batch, Field.StartB), second.x, second.y, second.z)
}

/** @inline */
function gatherRelative(out: Wide, batch: PointConstraintBatch, offset: usize): void {
  const a = statesOfA(batch)
  const b = statesOfB(batch)
  transposeInto(
    out,
    relativeIn(a, b, 0, offset),
    relativeIn(a, b, 1, offset),
    relativeIn(a, b, 2, offset),
    relativeIn(a, b, 3, offset),
  )
}

/** Adds to an angular velocity what an impulse at an arm gives it. @inline */
function addAngularResponse(angularVelocity: Wide, inverseInertia: Wide, arm: Wide, impulse: Wide, sign: f32): void {
  wideCross(third, arm, impulse)
  multiplySymmetric(third, changetype<usize>(inverseInertia), third.x, third.y, third.z)
  addScaled(angularVelocity, third, splat(sign))
}

/** @inline */
function applyImpulse(batch: PointConstraintBatch, impulse: Wide): void {
  addAngularResponse(angularVelocityA, fieldOf(batch, Field.InverseInertiaA), fieldOf(batch, Field.ArmA), impulse, -1)
  addAngularResponse(angularVelocityB, fieldOf(batch, Field.InverseInertiaB), fieldOf(batch, Field.ArmB), impulse, 1)
  scatterAngularVelocity(sinksOfA(batch), angularVelocityA)
  scatterAngularVelocity(sinksOfB(batch), angularVelocityB)
  applyLinear(sinksOfA(batch), sinksOfB(batch), inverseMassesOf(batch), impulse.x, impulse.y, impulse.z)
}

/** Adds −[r]× I⁻¹ [r]× to a symmetric matrix. @inline */
function addArmResponse(diagonal: Wide, products: Wide, inverseInertia: Wide, r: Wide): void {
  const xx = inverseInertia.x,
    yy = inverseInertia.y,
    zz = inverseInertia.z
  const rest = wideAt(changetype<usize>(inverseInertia), 1)
  const xy = rest.x,
    yz = rest.y,
    zx = rest.z
  const x = r.x,
    y = r.y,
    z = r.z
  const two = splat(2)
  diagonal.x += yy * z * z + zz * y * y - two * yz * y * z
  diagonal.y += zz * x * x + xx * z * z - two * zx * z * x
  diagonal.z += xx * y * y + yy * x * x - two * xy * x * y
  products.x += z * (yz * x + zx * y - xy * z) - zz * x * y
  products.y += x * (zx * y + xy * z - yz * x) - xx * y * z
  products.z += y * (xy * z + yz * x - zx * y) - yy * z * x
}

/** Works out the error and K⁻¹ for the present arms. `travel` is B's displacement less A's. */
function linearise(batch: PointConstraintBatch, travel: Wide): void {
  const armA = fieldOf(batch, Field.ArmA)
  const armB = fieldOf(batch, Field.ArmB)
  const offset = fieldOf(batch, Field.Offset)
  setWide(
    fieldOf(batch, Field.Error),
    offset.x + (armB.x - armA.x) + travel.x,
    offset.y + (armB.y - armA.y) + travel.y,
    offset.z + (armB.z - armA.z) + travel.z,
  )

  const error = fieldOf(batch, Field.Error)
  const shrink = seldomShrinkTo(batch.longestError, wideDot(error, error))
  setWide(error, error.x * shrink, error.y * shrink, error.z * shrink)

  const diagonal = fieldOf(batch, Field.Mass)
  const products = fieldOf(batch, Field.Mass + 1)
  const inverseMass = fieldOf(batch, Field.InverseMass)
  setWide(diagonal, inverseMass.x, inverseMass.y, inverseMass.z)
  setWide(products, zero(), zero(), zero())
  addArmResponse(diagonal, products, fieldOf(batch, Field.InverseInertiaA), armA)
  addArmResponse(diagonal, products, fieldOf(batch, Field.InverseInertiaB), armB)
  // Scaled to a unit trace and padded, so that neither extreme masses nor a locked axis make it singular.
  const unit = reciprocal(diagonal.x + diagonal.y + diagonal.z)
  const padding = splat(2e-6)
  const xx = diagonal.x * unit + padding,
    yy = diagonal.y * unit + padding,
    zz = diagonal.z * unit + padding
  const xy = products.x * unit,
    yz = products.y * unit,
    zx = products.z * unit
  const minorX = yy * zz - yz * yz,
    minorXY = yz * zx - xy * zz,
    minorZX = xy * yz - zx * yy
  const scale = unit * reciprocal(xx * minorX + xy * minorXY + zx * minorZX)
  setWide(diagonal, minorX * scale, (zz * xx - zx * zx) * scale, (xx * yy - xy * xy) * scale)
  setWide(products, minorXY * scale, (zx * xy - yz * xx) * scale, minorZX * scale)
}

/** Also applies the impulse that the last step ended with. */
export function preparePointConstraints(batch: PointConstraintBatch): void {
  const inverseMasses = inverseMassesOf(batch)
  preparePointSprings(batch)
  copyInverseMasses(inverseMasses, BODIES_A, BODIES_B)
  gatherInverseInertia(changetype<usize>(fieldOf(batch, Field.InverseInertiaA)), BODIES_A)
  gatherInverseInertia(changetype<usize>(fieldOf(batch, Field.InverseInertiaB)), BODIES_B)
  const startA = fieldOf(batch, Field.StartA)
  const startB = fieldOf(batch, Field.StartB)
  gatherStartArms(batch)
  gatherOffsets(fieldOf(batch, Field.Offset))
  gatherSummedInverseMasses(fieldOf(batch, Field.InverseMass), inverseMasses)
  gather(first, changetype<usize>(batch), offsetof<Joint>('pointForce'))
  const impulse = fieldOf(batch, Field.Impulse)
  setWide(impulse, first.x * substep.duration, first.y * substep.duration, first.z * substep.duration)
  setWide(fieldOf(batch, Field.ArmA), startA.x, startA.y, startA.z)
  setWide(fieldOf(batch, Field.ArmB), startB.x, startB.y, startB.z)
  setWide(first, zero(), zero(), zero())
  linearise(batch, first)
  gather(angularVelocityA, statesOfA(batch), ANGULAR_VELOCITY)
  gather(angularVelocityB, statesOfB(batch), ANGULAR_VELOCITY)
  applyImpulse(batch, impulse)
}

/** Turns an arm with its body, by Rodrigues' formula. @inline */
function followBody(batch: PointConstraintBatch, states: usize, side: i32): void {
  const start = fieldOf(batch, Field.StartA + side)
  const arm = fieldOf(batch, Field.ArmA + side)
  gather(first, states, TURN)
  const half = splat(0.5) * f32x4.sqrt(max4(splat(1e-20), wideDot(first, first)))
  const sinc = sine(half) / half
  wideCross(second, first, start)
  wideCross(third, first, second)
  setWide(first, start.x, start.y, start.z)
  addScaled(first, second, sinc * sine(half + splat(QUARTER_TURN)))
  addScaled(first, third, splat(0.5) * sinc * sinc)
  setWide(second, first.x - arm.x, first.y - arm.y, first.z - arm.z)
  setWide(arm, first.x, first.y, first.z)
  const correction = fieldOf(batch, Field.CorrectionA + side)
  setWide(correction, zero(), zero(), zero())
  addAngularResponse(
    correction,
    fieldOf(batch, Field.InverseInertiaA + 2 * side),
    second,
    fieldOf(batch, Field.Impulse),
    side ? 1 : -1,
  )
}

/**
 * The relax pass follows the bodies' move, and the next substep's solve reuses what it worked out.
 * Returns the size of the change of impulse, unless it relaxes.
 */
export function solvePointConstraints(batch: PointConstraintBatch, relax: bool): v128 {
  gather(angularVelocityA, statesOfA(batch), ANGULAR_VELOCITY)
  gather(angularVelocityB, statesOfB(batch), ANGULAR_VELOCITY)
  if (relax) {
    if (substep.hasGyroscopes) {
      gatherBodies(batch)
      gatherStartArms(batch)
    }
    followBody(batch, statesOfA(batch), 0)
    followBody(batch, statesOfB(batch), 1)
    gatherRelative(first, batch, TRAVEL)
    linearise(batch, first)
  }
  // Ċ + biasRate · C + curvature
  const speed = first
  const orbitB = second
  const orbitA = third
  gatherRelative(speed, batch, 0)
  wideCross(orbitB, angularVelocityB, fieldOf(batch, Field.ArmB))
  wideCross(orbitA, angularVelocityA, fieldOf(batch, Field.ArmA))
  if (!relax) {
    wideCross(curve, angularVelocityB, orbitB)
    addScaled(speed, curve, curvatureFactor(wideDot(angularVelocityB, angularVelocityB)))
    wideCross(curve, angularVelocityA, orbitA)
    addScaled(speed, curve, -curvatureFactor(wideDot(angularVelocityA, angularVelocityA)))
  }
  addScaled(speed, fieldOf(batch, Field.Error), relax ? batch.relaxBiasRate : batch.biasRate)

  // P ← massScale · (P − K⁻¹ speed)
  const impulse = fieldOf(batch, Field.Impulse)
  const massScale = relax ? batch.relaxMassScale : batch.massScale
  const mass = changetype<usize>(fieldOf(batch, Field.Mass))
  multiplySymmetric(
    excess,
    mass,
    speed.x + orbitB.x - orbitA.x,
    speed.y + orbitB.y - orbitA.y,
    speed.z + orbitB.z - orbitA.z,
  )
  setWide(
    total,
    massScale * (impulse.x - excess.x),
    massScale * (impulse.y - excess.y),
    massScale * (impulse.z - excess.z),
  )
  const shrink = seldomShrinkTo(batch.maxImpulse, wideDot(total, total))
  setWide(increment, total.x * shrink - impulse.x, total.y * shrink - impulse.y, total.z * shrink - impulse.z)
  addScaled(impulse, increment, splat(1))
  applyImpulse(batch, increment)
  return relax ? zero() : abs4(increment.x) + abs4(increment.y) + abs4(increment.z)
}

/** Completes a later substep's warm start, which repeated the impulse at the arms of the substep before. */
export function warmStartPointConstraints(batch: PointConstraintBatch): void {
  gather(angularVelocityA, statesOfA(batch), ANGULAR_VELOCITY)
  gather(angularVelocityB, statesOfB(batch), ANGULAR_VELOCITY)
  const a = fieldOf(batch, Field.CorrectionA)
  const b = fieldOf(batch, Field.CorrectionB)
  addScaled(angularVelocityA, a, splat(1))
  addScaled(angularVelocityB, b, splat(1))
  scatterAngularVelocity(sinksOfA(batch), angularVelocityA)
  scatterAngularVelocity(sinksOfB(batch), angularVelocityB)
  const dropped = where(exceedsCarriedTurn(f32x4.sqrt(wideDot(a, a) + wideDot(b, b))), splat(-1))
  if (!v128.any_true(dropped)) return
  const impulse = fieldOf(batch, Field.Impulse)
  setWide(first, impulse.x * dropped, impulse.y * dropped, impulse.z * dropped)
  addScaled(impulse, first, splat(1))
  applyImpulse(batch, first)
}

export function storePointConstraints(batch: PointConstraintBatch): void {
  const impulse = fieldOf(batch, Field.Impulse)
  storeForces(changetype<usize>(batch), offsetof<Joint>('pointForce'), impulse.x, impulse.y, impulse.z, zero())
}
