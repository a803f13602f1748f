// The bodies of a joint group: their masses, and the impulses that they are given.
//
// Contacts do not know of a body's extra inertia X. So each solve first shares out the momentum p of that and the body's own:
//   Δω = (I + X)⁻¹ (p − X ω)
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
  unscaleAngular,
} from 'dimension'
import { clearRecord } from '../../../base/memory'
import { angularVelocityOf, loadVector } from '../../../base/precise'
import { dot, getX, length, scale, sumOfLanes, xyz, zero } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { addToSpatial, unconstrainedOf } from '../states'
import { curvatureShareOf } from './curvature'
import { damp, isNeeded, resize } from './extra-mass'
import { changeOf, extraInertiaOf, Member, pendingOf, rootOf } from './records'

/** @inline */
export function loadMember(member: Member): void {
  const body = member.body
  member.state = body.solverState
  member.rotation = body.rotation
  member.contactImpulse = 0
  member.curvatureShare = 1
  member.linearRoot = f32x4.sqrt(body.inverseMass)
  const spin = body.island ? loadVector(angularVelocityOf(body)) : angularAt(member.state)
  // One whose spin has since been changed by a tenth or more starts afresh.
  if (!(dot(spin - member.spin, spin - member.spin) < 0.01 * dot(spin, spin))) member.spin = spin
  extraInertiaOf(member).momentum = scale(spin, extraInertiaOf(member).mass)
  // No axis has less.
  extraInertiaOf(member).ownMass = 1 / (sumOfLanes(xyz(body.inverseInertia)) + 1e-30)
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

/** A body that is anchored to the ground turns about that point, with m r² more inertia. @inline */
export function anchorToGround(member: Member, anchor: v128): void {
  extraInertiaOf(member).ownMass += member.body.mass * dot(anchor, anchor)
}

/** A push makes a negative stiffness, which substeps follow no better. @inline */
export function addStiffness(member: Member, arm: v128, impulse: v128): void {
  extraInertiaOf(member).stiffness += abs<f32>(dot(impulse, arm)) * getX(substep.rate)
}

/** Gives it the inertia that its stiffness calls for. @inline */
export function augment(member: Member): void {
  const extra = extraInertiaOf(member)
  if (!isNeeded(extra)) return
  resize(extra)
  setAugmentedRoot(rootOf(member), member.body, extra.mass)
}

/** All that has changed its velocity in this substep, and is not the group's doing. @inline */
export function measureContactImpulse(member: Member): void {
  const change = linearAt(member.state) - linearAt(unconstrainedOf(member.body)) - linearAt(changeOf(member))
  member.contactImpulse = length(change) * member.body.mass
}

/** @inline */
export function beginMemberSubstep(member: Member): void {
  damp(extraInertiaOf(member))
  member.curvatureShare = curvatureShareOf(
    changetype<usize>(member) + offsetof<Member>('meanTurn'),
    dot(member.spin, member.spin),
  )
}

/** Starts the pending impulse of a member that has extra inertia. */
export function shareMomentum(member: Member): void {
  const extra = extraInertiaOf(member)
  const excess = extra.momentum - scale(angularAt(member.state), extra.mass)
  storeScaled(pendingOf(member), zero(), scaleAngular(rootOf(member), excess))
}

/** @inline */
export function pendingLinearOf(member: Member): v128 {
  return scaledLinearAt(pendingOf(member)) * member.linearRoot
}

/** @inline */
export function pendingAngularOf(member: Member): v128 {
  return unscaleAngular(rootOf(member), scaledAngularAt(pendingOf(member)))
}

/** @inline */
export function applyPending(member: Member): void {
  const linear = pendingLinearOf(member)
  const angular = pendingAngularOf(member)
  clearRecord(pendingOf(member), SCALED_BYTES)
  addToSpatial(changeOf(member), linear, angular)
  addToSpatial(member.state, linear, angular)
  extraInertiaOf(member).momentum = scale(angularAt(member.state), extraInertiaOf(member).mass)
}

/** An exact solve needs no warm start, so this takes the group's share out of the one that every body has had. @inline */
export function undoWarmStart(member: Member): void {
  addToSpatial(member.state, -linearAt(changeOf(member)), -angularAt(changeOf(member)))
  clearRecord(changeOf(member), SPATIAL_BYTES)
}
