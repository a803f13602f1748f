// The bodies of a joint group: their masses, and the impulses that they are given.
//
// A force F that pulls at an arm r resists turning as a spring of stiffness F · r would, and a light link that carries a
// heavy load would swing on that spring faster than substeps can follow. So it gets just the extra inertia X that slows
// the swing to `MAX_GEOMETRIC_PHASE` (Tournier et al. 2015; Andrews et al. 2017). Other bodies get none.
// Contacts do not know of X. Whatever has changed the angular velocity since the group last acted is taken for an
// impulse that should have met it:
//   Δω = −(I + X)⁻¹ X (ω − spin)
import {
  angularAt,
  compose,
  DISPLACEMENT,
  linearAt,
  rotationBy,
  SCALED_BYTES,
  scaleAngular,
  scaledAngularAt,
  scaledLinearAt,
  setAugmentedRoot,
  setInertiaRoot,
  SPATIAL_BYTES,
  storeScaled,
  storeSpatial,
  unscaleAngular,
} from 'dimension'
import { clearRecord } from '../../../base/memory'
import { angularVelocityOf, loadVector } from '../../../base/precise'
import { dot, getX, scale, sumOfLanes, xyz, zero } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { GEOMETRIC_DAMPING, MAX_GEOMETRIC_PHASE, SPIN_MEMORY, UNSTABLE_PHASE } from '../../../base/tolerances'
import { addToSpatial } from '../states'
import { changeOf, Member, pendingOf, rootOf } from './records'

/** @inline */
export function loadMember(member: Member): void {
  const body = member.body
  member.state = body.solverState
  member.rotation = body.rotation
  member.linearRoot = f32x4.sqrt(body.inverseMass)
  member.spin = body.island ? loadVector(angularVelocityOf(body)) : angularAt(member.state)
  member.extraInertia = 0
  member.ownInertia = 1 / sumOfLanes(xyz(body.inverseInertia))
  setInertiaRoot(rootOf(member), body)
  clearRecord(pendingOf(member), SCALED_BYTES + SPATIAL_BYTES)
}

/** @inline */
export function followBody(member: Member): void {
  member.rotation = compose(rotationBy(angularAt(member.state + DISPLACEMENT)), member.body.rotation)
}

/** Writes a row of G for the member's part of a Jacobian. Returns its part of the row's response J M⁻¹ Jᵀ, in three lanes. @inline */
export function scaleRow(address: usize, member: Member, linear: v128, angular: v128): v128 {
  const scaledLinear = linear * member.linearRoot
  const scaledAngular = scaleAngular(rootOf(member), angular)
  storeScaled(address, scaledLinear, scaledAngular)
  return scaledLinear * scaledLinear + scaledAngular * scaledAngular
}

/** A push makes a negative stiffness, which substeps follow no better. @inline */
export function addStiffness(member: Member, arm: v128, impulse: v128): void {
  member.stiffness += abs<f32>(dot(impulse, arm)) * getX(substep.rate)
}

/** The inertia with which it would swing by so many radians in a substep. @inline */
function inertiaFor(member: Member, phase: f32): f32 {
  return (member.stiffness * getX(substep.duration * substep.duration)) / (phase * phase)
}

/** Whether its load has outgrown its inertia. @inline */
export function isUnstable(member: Member): bool {
  return inertiaFor(member, UNSTABLE_PHASE) > member.ownInertia + member.extraInertia
}

/** Gives it the inertia that its stiffness calls for. @inline */
export function augment(member: Member): void {
  const extra = inertiaFor(member, MAX_GEOMETRIC_PHASE) - member.ownInertia
  if (extra > 0) setAugmentedRoot(rootOf(member), member.body, extra)
  else if (member.extraInertia > 0) setInertiaRoot(rootOf(member), member.body)
  member.extraInertia = extra > 0 ? extra : 0
}

/** The extra inertia is drawn towards the mean spin, or the swing would ring for ever. A steady turn loses nothing. @inline */
export function dampExtraInertia(member: Member): void {
  const excess = member.spin - member.meanSpin
  member.meanSpin += scale(excess, SPIN_MEMORY)
  if (member.extraInertia > 0) member.spin -= scale(excess, GEOMETRIC_DAMPING)
}

/** Starts the pending impulse of a member that has extra inertia. */
export function resistSpin(member: Member): void {
  const momentum = scale(member.spin - angularAt(member.state), member.extraInertia)
  storeScaled(pendingOf(member), zero(), scaleAngular(rootOf(member), momentum))
}

/** @inline */
export function applyPending(member: Member): void {
  const linear = scaledLinearAt(pendingOf(member)) * member.linearRoot
  const angular = unscaleAngular(rootOf(member), scaledAngularAt(pendingOf(member)))
  clearRecord(pendingOf(member), SCALED_BYTES)
  addToSpatial(changeOf(member), linear, angular)
  member.spin = angularAt(member.state) + angular
  storeSpatial(member.state, linearAt(member.state) + linear, member.spin)
}

/** An exact solve needs no warm start, so this takes the group's share out of the one that every body has had. @inline */
export function undoWarmStart(member: Member): void {
  addToSpatial(member.state, -linearAt(changeOf(member)), -angularAt(changeOf(member)))
  clearRecord(changeOf(member), SPATIAL_BYTES)
}
