// How fast a point of a drop-in's body leaves a bounce. Speeds are those of closing, at the moment of the hit.
import { world } from '../../base/records/world'
import { maxF32, minF32 } from '../../base/simd'

/** The share of a hit that cannon gives back in pushing out the overlap: at its default relaxation, over all depths. */
const SPOOK_REBOUND: f32 = 1.0 / 13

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
  const share = minF32(1e3, restitution)
  const rebound = share * maxF32(0, ofCentres)
  const tumbles = abs<f32>(ofPoint - ofCentres) > world.restitutionThreshold
  const fromOverlap = tumbles ? SPOOK_REBOUND * maxF32(0, ofPoint - rebound) : <f32>0
  return rebound + fromOverlap + (1 + share) * speedNotYetGained(acceleration, rebound)
}
