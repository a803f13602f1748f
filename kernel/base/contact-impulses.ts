// The impulses of a contact, in both dimensions. A row has a Jacobian J, so that its speed is J v, and an effective
// mass m = 1 / (J M⁻¹ Jᵀ). λ is its accumulated impulse in this substep, and a change Δλ does v ← v + M⁻¹ Jᵀ Δλ.
// For a direction u at the anchors rA and rB, J v = u · (vB − vA) + (rB × u) · ωB − (rA × u) · ωA.
// Each function returns the new λ.
// @inline-all
import { ContactBatch } from './contact-batch'
import { clampBetween } from './limits'
import { choose, max4, min4, splat, where, zero } from './simd'
import { substep } from './softness'

/**
 * Along the normal, where `speed` is the rate at which the separation s grows:
 *   λ ← max(0, massScale · (λ − m · (J v + bias)))
 * An overlap is a spring, with bias = max(pushOut, biasRate · s). An open point has bias = s / h and massScale = 1.
 * In the relax pass, a point that is wider than `widestSeparation` has massScale = 0, which lets it go.
 */
export function normalImpulse(
  batch: ContactBatch,
  relax: bool,
  separation: v128,
  speed: v128,
  mass: v128,
  impulse: v128,
): v128 {
  // An open point may close in this substep, and no more.
  const open = f32x4.gt(separation, zero())
  const bias = max4(
    batch.pushOut,
    separation * choose(open, substep.rate, relax ? batch.relaxBiasRate : batch.biasRate),
  )
  let massScale = max4(where(open, splat(1)), relax ? batch.relaxMassScale : batch.massScale)
  if (relax) massScale = v128.andnot(massScale, f32x4.gt(separation, batch.widestSeparation))
  // Clamp the running total, not the increment: a later iteration may take back part of an earlier push.
  return max4(zero(), massScale * (impulse - mass * bias) - massScale * mass * speed)
}

/**
 * Against twisting about the normal, or rolling, where `speed` is u · (ωB − ωA):
 *   λ ← clamp(λ − m · J v, −limit, limit)
 */
export function angularFrictionImpulse(speed: v128, mass: v128, impulse: v128, limit: v128): v128 {
  return clampBetween(impulse - mass * speed, -limit, limit)
}

/**
 * The speed that friction drives towards, along a tangent u. A contact point stays with the rounder body and slides over
 * the flatter one, as a crate's does over a turntable. So its anchor on that body grows by d, the bodies' relative travel,
 * and the surface's speed there by u · (ω × d). `turnAcross` is u · (θ × d), with θ that body's turn so far.
 */
export function surfaceSpeedOf(startSpeed: v128, turnAcross: v128): v128 {
  return startSpeed + turnAcross * substep.turnToRate
}

/** The bound on the friction along the surface: μ Σ λₙ, or μ times the nominal impulse while the contact pushes. */
export function frictionLimit(batch: ContactBatch, normalSum: v128): v128 {
  const nominal = batch.nominalImpulse
  return batch.friction * choose(f32x4.gt(min4(nominal, normalSum), zero()), nominal, normalSum)
}

/**
 * Along a tangent, before the limit is applied, where `slip` is J v less the surface's own speed:
 *   λ ← (1 − creep) · (λ − m · slip)
 */
export function tangentImpulse(batch: ContactBatch, slip: v128, mass: v128, impulse: v128): v128 {
  return (splat(1) - batch.creep) * (impulse - mass * slip)
}
