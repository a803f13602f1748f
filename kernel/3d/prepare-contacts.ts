// Turns four manifolds into solver rows, and back.
import {
  ContactBatch,
  gatherPoint,
  gatherResponders,
  gatherSurfaceVelocity,
  livePoints,
  prepareSurfaces,
  RESPONDERS_A,
  RESPONDERS_B,
  storePoint,
  supportWeight,
  WidePoint,
} from '../base/contact-batch'
import { threadScratch } from '../base/context'
import { Manifold, Pair } from '../base/records/pair'
import { abs4, choose, max4, min4, reciprocal, splat, where, zero } from '../base/simd'
import { storeForces, substep } from '../base/softness'
import { HUGE } from '../base/tolerances'
import {
  EXTENDED_PAIRS,
  gather,
  gatherField,
  scatterField,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  Wide,
} from '../base/wide'
import { axisOf, Contacts, hasTwistRow, inverseMassesOf, nextRow, Row, rowAt } from './contact-layout'
import { ANGULAR_VELOCITY } from './motion'
import {
  addScaled,
  applyLinear,
  copyInverseMasses,
  dotWith,
  gatherInverseInertia,
  gatherSummedInverseMasses,
  multiplySymmetric,
  scatterAngularVelocity,
  setWide,
  wideCross,
  wideDot,
} from './wide-maths'

const INVERSE_INERTIA_A = threadScratch<usize>(112)
const INVERSE_INERTIA_B = threadScratch<usize>(112)
const POINTS = threadScratch<usize>(4 * offsetof<WidePoint>())
const inverseMass = threadScratch<Wide>()
const centreA = threadScratch<Wide>()
const centreB = threadScratch<Wide>()
const angularVelocityA = threadScratch<Wide>()
const angularVelocityB = threadScratch<Wide>()
const stored = threadScratch<Wide>()

/** @inline */
function widePointAt(index: i32): WidePoint {
  return changetype<WidePoint>(POINTS + <usize>index * offsetof<WidePoint>())
}

/** How much the angular speed of one row changes for a unit impulse in another. @inline */
function angularResponse(row: Row, other: Row): v128 {
  return wideDot(row.angularA, other.responseA) + wideDot(row.angularB, other.responseB)
}

/** @inline */
function linearResponse(a: Wide, b: Wide): v128 {
  return dotWith(inverseMass, a.x * b.x, a.y * b.y, a.z * b.z)
}

/** Completes a row whose angular Jacobians are set, and applies the angular part of its starting impulse. @inline */
function finishRow(row: Row, impulse: v128): void {
  multiplySymmetric(row.responseA, INVERSE_INERTIA_A, row.angularAX, row.angularAY, row.angularAZ)
  multiplySymmetric(row.responseB, INVERSE_INERTIA_B, row.angularBX, row.angularBY, row.angularBZ)
  row.impulse = impulse
  addScaled(angularVelocityA, row.responseA, -impulse)
  addScaled(angularVelocityB, row.responseB, impulse)
}

function prepareLinearRow(row: Row, anchorA: Wide, anchorB: Wide, direction: Wide, impulse: v128): void {
  wideCross(row.angularA, anchorA, direction)
  wideCross(row.angularB, anchorB, direction)
  finishRow(row, impulse)
}

function prepareAngularRow(row: Row, axis: Wide, impulse: v128): void {
  setWide(row.angularA, axis.x, axis.y, axis.z)
  setWide(row.angularB, axis.x, axis.y, axis.z)
  finishRow(row, impulse)
  row.mass = reciprocal(angularResponse(row, row))
}

/** An orthonormal basis about the normal, without branches (Duff and others, 2017). @inline */
function prepareAxes(batch: Contacts): void {
  gather(stored, changetype<usize>(batch), offsetof<Manifold>('normal'))
  const x = stored.x
  const y = stored.y
  const z = stored.z
  const sign = choose(f32x4.lt(z, zero()), splat(-1), splat(1))
  const a = splat(-1) / (sign + z)
  const b = x * y * a
  setWide(axisOf(batch, 0), splat(1) + sign * x * x * a, sign * b, -(sign * x))
  setWide(axisOf(batch, 1), b, sign + y * y * a, -y)
  setWide(axisOf(batch, 2), x, y, z)
}

/** `scale` turns stored forces into impulses, and is zero for lanes that are not solved. @inline */
function prepareFriction(batch: Contacts, scale: v128): void {
  const manifolds = changetype<usize>(batch)
  const first = rowAt(batch, batch.count)
  const second = rowAt(batch, batch.count + 1)
  gather(stored, manifolds, offsetof<Manifold>('frictionForce'))
  const rolls = f32x4.gt(batch.rollingResistance, zero())
  const twistTorque = where(v128.or(batch.faces, rolls), stored.w)
  prepareLinearRow(first, centreA, centreB, axisOf(batch, 0), wideDot(stored, axisOf(batch, 0)) * scale)
  prepareLinearRow(second, centreA, centreB, axisOf(batch, 1), wideDot(stored, axisOf(batch, 1)) * scale)
  if (hasTwistRow(batch)) prepareAngularRow(rowAt(batch, batch.count + 2), axisOf(batch, 2), twistTorque * scale)
  if (batch.hasRolling) {
    gather(stored, manifolds, offsetof<Manifold>('rollingTorque'))
    for (let i = 0; i < 2; i++)
      prepareAngularRow(
        rowAt(batch, batch.count + 3 + i),
        axisOf(batch, i),
        where(rolls, wideDot(stored, axisOf(batch, i)) * scale),
      )
  }

  const alongFirst = linearResponse(axisOf(batch, 0), axisOf(batch, 0)) + angularResponse(first, first)
  const alongSecond = linearResponse(axisOf(batch, 1), axisOf(batch, 1)) + angularResponse(second, second)
  const across = linearResponse(axisOf(batch, 0), axisOf(batch, 1)) + angularResponse(first, second)
  // Scaled to a unit trace and padded, so that neither extreme masses nor a locked axis make it singular.
  const unit = reciprocal(alongFirst + alongSecond)
  const a = alongFirst * unit + splat(1e-4)
  const b = alongSecond * unit + splat(1e-4)
  const c = across * unit
  const inverse = unit / (a * b - c * c)
  first.mass = b * inverse
  second.mass = a * inverse
  batch.tangentCoupling = -(c * inverse)
  batch.slidingMass = reciprocal(max4(alongFirst, alongSecond) + abs4(across))

  gatherSurfaceVelocity(stored)
  first.surfaceSpeed = first.startSurfaceSpeed = wideDot(stored, axisOf(batch, 0))
  second.surfaceSpeed = second.startSurfaceSpeed = wideDot(stored, axisOf(batch, 1))
}

/** Also applies the impulses that the last step ended with. */
export function prepareContacts(shared: ContactBatch): void {
  const batch = changetype<Contacts>(shared)
  const inverseMasses = inverseMassesOf(batch)
  const normal = axisOf(batch, 2)
  const count = batch.count
  const live = livePoints(batch)
  batch.faces = i32x4.gt_s(live, i32x4.splat(1))
  batch.rollingResistance = gatherField(EXTENDED_PAIRS, offsetof<Pair>('rollingResistance'))
  gatherResponders()
  copyInverseMasses(inverseMasses, RESPONDERS_A, RESPONDERS_B)
  gatherSummedInverseMasses(inverseMass, inverseMasses)
  gatherInverseInertia(INVERSE_INERTIA_A, RESPONDERS_A)
  gatherInverseInertia(INVERSE_INERTIA_B, RESPONDERS_B)
  gather(angularVelocityA, statesOfA(batch), ANGULAR_VELOCITY)
  gather(angularVelocityB, statesOfB(batch), ANGULAR_VELOCITY)
  prepareAxes(batch)
  batch.linearResponse = linearResponse(normal, normal)

  let minSeparation = splat(HUGE)
  let normalSum = zero()
  for (let i = 0; i < count; i++) {
    const row = rowAt(batch, i)
    const present = i32x4.gt_s(live, i32x4.splat(i))
    const point = widePointAt(i)
    gatherPoint(point, batch, i)
    prepareLinearRow(row, point.anchorA, point.anchorB, normal, where(present, point.normalForce * substep.duration))
    row.mass = where(present, reciprocal(batch.linearResponse + angularResponse(row, row)))
    row.separation = row.startSeparation = point.separation
    minSeparation = min4(minSeparation, choose(present, row.separation, minSeparation))
    normalSum += row.impulse
  }

  let supports = zero()
  let supportMass = zero()
  setWide(centreA, zero(), zero(), zero())
  setWide(centreB, zero(), zero(), zero())
  for (let i = 0; i < count; i++) {
    const row = rowAt(batch, i)
    const weight = where(i32x4.gt_s(live, i32x4.splat(i)), supportWeight(row.separation, minSeparation))
    addScaled(centreA, widePointAt(i).anchorA, weight)
    addScaled(centreB, widePointAt(i).anchorB, weight)
    supports += weight
    supportMass += weight * row.mass
  }
  const share = reciprocal(supports)
  setWide(centreA, centreA.x * share, centreA.y * share, centreA.z * share)
  setWide(centreB, centreB.x * share, centreB.y * share, centreB.z * share)
  for (let i = 0; i < count; i++) {
    const anchor = widePointAt(i).anchorA
    addScaled(anchor, centreA, splat(-1))
    rowAt(batch, i).radius = f32x4.sqrt(wideDot(anchor, anchor))
  }

  prepareFriction(batch, where(i32x4.gt_s(live, i32x4.splat(0)), substep.duration))
  prepareSurfaces(batch, supportMass * share, supports, batch.slidingMass)

  combineTangents(batch, rowAt(batch, count))
  addScaled(stored, normal, normalSum)
  applyLinear(sinksOfA(batch), sinksOfB(batch), inverseMasses, stored.x, stored.y, stored.z)
  scatterAngularVelocity(sinksOfA(batch), angularVelocityA)
  scatterAngularVelocity(sinksOfB(batch), angularVelocityB)
}

/** Leaves in `stored` the vector made of the impulses of this row and the next, along the two tangents. @inline */
function combineTangents(batch: Contacts, row: Row): void {
  setWide(stored, zero(), zero(), zero())
  addScaled(stored, axisOf(batch, 0), row.impulse)
  addScaled(stored, axisOf(batch, 1), nextRow(row).impulse)
}

/**
 * Gives the manifolds their forces, to start the next step from, and their new separations, in case they are recycled.
 * Returns each lane's least separation, or zero if that is less.
 */
export function storeContacts(shared: ContactBatch): v128 {
  const batch = changetype<Contacts>(shared)
  const manifolds = changetype<usize>(batch)
  const count = batch.count
  let minSeparation = zero()
  for (let i = 0; i < count; i++) {
    const row = rowAt(batch, i)
    minSeparation = min4(minSeparation, storePoint(batch, i, row.separation, row.impulse, row.mass))
  }
  combineTangents(batch, rowAt(batch, count))
  const twistImpulse = hasTwistRow(batch) ? rowAt(batch, count + 2).impulse : zero()
  storeForces(manifolds, offsetof<Manifold>('frictionForce'), stored.x, stored.y, stored.z, twistImpulse)
  if (batch.hasRolling) {
    combineTangents(batch, rowAt(batch, count + 3))
    storeForces(manifolds, offsetof<Manifold>('rollingTorque'), stored.x, stored.y, stored.z, zero())
  }
  scatterField(manifolds, offsetof<Manifold>('impulse'), batch.totalImpulse)
  return minSeparation
}
