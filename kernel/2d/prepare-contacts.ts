// Turns four manifolds into solver rows, and back. The tangent is the normal turned a quarter anticlockwise.
import {
  ContactBatch,
  gatherMinSeparation,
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
import { FrictionModel } from '../base/records/codes'
import { Manifold, Pair } from '../base/records/pair'
import { world } from '../base/records/world'
import { min4, reciprocal, where, zero } from '../base/simd'
import { storeForce, storeForces, substep } from '../base/softness'
import {
  EXTENDED_PAIRS,
  gather,
  gatherField,
  scatter,
  scatterField,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  Wide,
} from '../base/wide'
import { Contacts, inverseMassesOf, rowAt } from './contact-layout'
import { prepareSliding } from './matter-friction'
import { gatherInverseMasses, LANE_Z } from './wide-maths'

const first = threadScratch<Wide>()
const second = threadScratch<Wide>()
const point = threadScratch<WidePoint>()

/** Also applies the impulses that the last step ended with. */
export function prepareContacts(shared: ContactBatch): void {
  const batch = changetype<Contacts>(shared)
  const manifolds = changetype<usize>(batch)
  const a = inverseMassesOf(batch, 0)
  const b = inverseMassesOf(batch, 1)
  const count = batch.count
  const live = livePoints(batch)
  batch.faces = i32x4.gt_s(live, i32x4.splat(1))
  gatherResponders()
  gatherInverseMasses(a, RESPONDERS_A)
  gatherInverseMasses(b, RESPONDERS_B)
  gather(first, manifolds, offsetof<Manifold>('normal'))
  const nx = (batch.normalX = first.x)
  const ny = (batch.normalY = first.y)
  batch.linearResponse = (a.x + b.x) * nx * nx + (a.y + b.y) * ny * ny

  let normalSum = zero(),
    torqueA = zero(),
    torqueB = zero()
  let supports = zero(),
    supportMass = zero(),
    tangentAngularA = zero(),
    tangentAngularB = zero()
  const minSeparation = gatherMinSeparation(batch, live)
  for (let i = 0; i < count; i++) {
    const row = rowAt(batch, i)
    const present = i32x4.gt_s(live, i32x4.splat(i))
    gatherPoint(point, batch, i)
    const angularA = (row.angularA = point.anchorAX * ny - point.anchorAY * nx)
    const angularB = (row.angularB = point.anchorBX * ny - point.anchorBY * nx)
    row.mass = where(
      present,
      reciprocal(batch.linearResponse + a.angular * angularA * angularA + b.angular * angularB * angularB),
    )
    row.separation = row.startSeparation = point.separation
    const impulse = (row.impulse = where(present, point.normalForce * substep.duration))
    normalSum += impulse
    torqueA += angularA * impulse
    torqueB += angularB * impulse
    const weight = where(present, supportWeight(point.separation, minSeparation))
    supports += weight
    supportMass += weight * row.mass
    tangentAngularA += weight * (point.anchorAX * nx + point.anchorAY * ny)
    tangentAngularB += weight * (point.anchorBX * nx + point.anchorBY * ny)
  }

  const share = reciprocal(supports)
  const scale = where(i32x4.gt_s(live, i32x4.splat(0)), substep.duration)
  const tangent = rowAt(batch, count)
  const angularA = (tangent.angularA = tangentAngularA * share)
  const angularB = (tangent.angularB = tangentAngularB * share)
  tangent.mass = reciprocal(
    (a.x + b.x) * ny * ny + (a.y + b.y) * nx * nx + a.angular * angularA * angularA + b.angular * angularB * angularB,
  )
  gather(first, manifolds, offsetof<Manifold>('frictionForce'))
  const lastImpulse = (first.y * nx - first.x * ny) * scale
  gatherSurfaceVelocity(first)
  tangent.surfaceSpeed = tangent.startSurfaceSpeed = first.y * nx - first.x * ny
  const sliding =
    world.frictionModel === FrictionModel.Matter
      ? prepareSliding(batch, supportMass * share, normalSum, lastImpulse)
      : zero()
  const frictionImpulse = (tangent.impulse = v128.andnot(lastImpulse, sliding))
  torqueA += angularA * frictionImpulse
  torqueB += angularB * frictionImpulse
  if (batch.hasRolling) {
    const rolling = rowAt(batch, count + 1)
    batch.rollingResistance = gatherField(EXTENDED_PAIRS, offsetof<Pair>('rollingResistance'))
    rolling.mass = reciprocal(a.angular + b.angular)
    rolling.impulse = gatherField(manifolds, offsetof<Manifold>('rollingTorque') + LANE_Z) * scale
    torqueA += rolling.impulse
    torqueB += rolling.impulse
  }
  prepareSurfaces(batch, supportMass * share, supports, tangent.mass)
  batch.friction = v128.andnot(batch.friction, sliding)

  const x = nx * normalSum - ny * frictionImpulse
  const y = ny * normalSum + nx * frictionImpulse
  gather(first, statesOfA(batch), 0)
  gather(second, statesOfB(batch), 0)
  scatter(sinksOfA(batch), 0, first.x - a.x * x, first.y - a.y * y, first.z - a.angular * torqueA, zero())
  scatter(sinksOfB(batch), 0, second.x + b.x * x, second.y + b.y * y, second.z + b.angular * torqueB, zero())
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
  const impulse = rowAt(batch, count).impulse
  storeForces(
    manifolds,
    offsetof<Manifold>('frictionForce'),
    -(batch.normalY * impulse),
    batch.normalX * impulse,
    zero(),
    zero(),
  )
  if (batch.hasRolling)
    storeForce(manifolds, offsetof<Manifold>('rollingTorque') + LANE_Z, rowAt(batch, count + 1).impulse)
  scatterField(manifolds, offsetof<Manifold>('impulse'), batch.totalImpulse)
  return minSeparation
}
