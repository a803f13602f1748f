// How fast a point of a drop-in's body leaves a bounce. Speeds are those of closing, at the moment of the hit.
import { world } from '../../base/records/world'
import { maxF32, minF32 } from '../../base/simd'
import { MAX_RESTITUTION } from '../../base/tolerances'

// At its default relaxation, cannon gives a point that is `depth` deep the outward speed v ← (4 depth / dt + v) / 13. A hit is
// found half a step deep on average. So it gets back 1 / 13 of its speed in one step, and unless it has bounced, more in the next.
const SPOOK_REBOUND: f32 = 1.0 / 13
const SECOND_SPOOK_REBOUND: f32 = (4 * (0.5 - SPOOK_REBOUND) + SPOOK_REBOUND) / 13

/**
 * In free flight, a drop-in's velocity is that of half a step ago. A bounce that starts another flight must reflect the true
 * one, or it would lose height. This is the speed that is missing.
 */
export function speedNotYetGained(acceleration: f32, rebound: f32): f32 {
  const gainInStep = acceleration * <f32>world.dt
  return rebound > gainInStep ? 0.5 * gainInStep : 0
}

/**
 * cannon's restitution is a share of the speed of the centres, whatever a spin adds at the point. Dice are tuned to what its
 * overlaps give back too, so a body that tumbles gets that. A ball, or a box that lands flat, bounces exactly.
 */
export function reboundAsCannon(restitution: f32, ofCentres: f32, ofPoint: f32, acceleration: f32): f32 {
  const share = minF32(MAX_RESTITUTION, restitution)
  const rebound = share * maxF32(0, ofCentres)
  const tumbles = abs<f32>(ofPoint - ofCentres) > world.restitutionThreshold
  const withOverlap = maxF32(rebound + SPOOK_REBOUND * maxF32(0, ofPoint - rebound), SECOND_SPOOK_REBOUND * ofPoint)
  return (tumbles ? withOverlap : rebound) + (1 + share) * speedNotYetGained(acceleration, rebound)
}
