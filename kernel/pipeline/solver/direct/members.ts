// The bodies of a joint group: their masses, and the impulses that they are given.
//
// A force F that pulls at an arm r resists turning as a spring of stiffness F · r would, and a light link that carries a
// heavy load would swing on that spring faster than substeps can follow. So it gets just the extra inertia X that slows
// the swing to `MAX_GEOMETRIC_PHASE` (Tournier et al. 2015; Andrews et al. 2017). Other bodies get none.
// Contacts do not know of X. Whatever has changed the angular velocity since the group last acted is taken for an
// impulse that should have met it:
//   Δω = −(I + X)⁻¹ X (ω − spin)
import {
  addAcross,
  angularAt,
  applyTensor,
  compose,
  DISPLACEMENT,
  linearAt,
  responseTo,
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
  TENSOR_BYTES,
  unscaleAngular,
} from 'dimension'
import { clearRecord } from '../../../base/memory'
import { angularVelocityOf, loadVector } from '../../../base/precise'
import { dot, getX, scale, zero } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { GEOMETRIC_DAMPING, MAX_GEOMETRIC_PHASE, UNSTABLE_PHASE } from '../../../base/tolerances'
import { addToSpatial } from '../states'
import { changeOf, extraInertiaOf, Member, pendingOf, rootOf, stiffnessOf } from './records'

/** @inline */
export function loadMember(member: Member): void {
  const body = member.body
  member.state = body.solverState
  member.rotation = body.rotation
  member.linearRoot = f32x4.sqrt(body.inverseMass)
  member.spin = body.island ? loadVector(angularVelocityOf(body)) : angularAt(member.state)
  member.isAugmented = false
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

/** @inline */
export function clearStiffness(member: Member): void {
  clearRecord(changetype<usize>(stiffnessOf(member)), TENSOR_BYTES)
}

/** A push makes a negative stiffness, which substeps follow no better. @inline */
export function addStiffness(member: Member, arm: v128, impulse: v128): void {
  addAcross(stiffnessOf(member), arm, abs<f32>(dot(impulse, arm)) * getX(substep.rate))
}

/** The square of the phase by which it would swing in a substep, with its own inertia. @inline */
function squaredPhaseOf(member: Member): f32 {
  return responseTo(stiffnessOf(member), member.body) * getX(substep.duration * substep.duration)
}

/** Whether its load has outgrown its inertia. @inline */
export function isUnstable(member: Member): bool {
  const inertia: f32 = member.isAugmented ? 1 + responseTo(extraInertiaOf(member), member.body) : 1
  return squaredPhaseOf(member) > UNSTABLE_PHASE * UNSTABLE_PHASE * inertia
}

/** With K the stiffness, X = h² K (1 / the greatest phase² − 1 / its own phase²). */
function addInertia(member: Member, squaredPhase: f32): void {
  const share =
    getX(substep.duration * substep.duration) * (1 / (MAX_GEOMETRIC_PHASE * MAX_GEOMETRIC_PHASE) - 1 / squaredPhase)
  for (let at: usize = 0; at < TENSOR_BYTES; at += 16)
    v128.store(
      changetype<usize>(extraInertiaOf(member)) + at,
      scale(v128.load(changetype<usize>(stiffnessOf(member)) + at), share),
    )
  setAugmentedRoot(rootOf(member), member.body, extraInertiaOf(member))
}

/** Gives it the inertia that its stiffness calls for. @inline */
export function augment(member: Member): void {
  const squaredPhase = squaredPhaseOf(member)
  const isAugmented = squaredPhase > MAX_GEOMETRIC_PHASE * MAX_GEOMETRIC_PHASE
  if (isAugmented) addInertia(member, squaredPhase)
  else if (member.isAugmented) setInertiaRoot(rootOf(member), member.body)
  member.isAugmented = isAugmented
}

/** The extra inertia loses some of its momentum in each substep, or the swing would ring for ever. @inline */
export function dampExtraInertia(member: Member): void {
  if (member.isAugmented) member.spin = scale(member.spin, 1 - GEOMETRIC_DAMPING)
}

/** Starts the pending impulse of a member that is augmented. */
export function resistSpin(member: Member): void {
  const momentum = applyTensor(extraInertiaOf(member), member.spin - angularAt(member.state))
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
