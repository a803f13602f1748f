// Soft constraints.
//
// A constraint is a stiff, damped spring of angular frequency ω and damping ratio ζ (Erin Catto's soft constraints).
// Integrating it implicitly over a substep h gives, for an effective mass m and an accumulated impulse λ,
//   Δλ = −m · massScale · (speed + biasRate · error) − (1 − massScale) · λ
// with biasRate = ω / (2ζ + hω) and massScale = hω(2ζ + hω) / (1 + hω(2ζ + hω)).
import { sharedScratch, threadScratch } from './context'
import { world } from './records/world'
import { getX, maxF32, minF32, splat } from './simd'
import { MAX_NOMINAL_STEPS, NOMINAL_STEP, PHASE_PER_SUBSTEP, SUBSTEP_ROUNDING, SWAY_DAMPING } from './tolerances'
import { gather, gatherField, scatter, scatterField, Wide } from './wide'

/** The substep that is being solved. Numbers are repeated in all four lanes. */
@unmanaged
class Substep {
  duration!: v128
  /** 1 / duration. */
  rate!: v128
  /** ω of a joint. */
  angularFrequency!: v128
  /** See `stackShare`. */
  stackShare!: v128
  /**
   * The same for a contact with the ground. It is 2, which keeps bodies from being pushed in. But an island is refined where
   * Gauss-Seidel hardly converges, as under a heavy load on a light body, and there more than 1 would feed its sway.
   */
  groundShare!: v128
  /** The weight of this step in the forces that the next starts from: see `lastingForce`. */
  forceShare!: v128
  /** The separation at which a contact between bodies of unit size has the tolerated strain. */
  toleratedOverlap!: v128
  /**
   * (t − h / 2) / t², with t the time at the substep's end. It makes ω × d of θ × d, half a substep early: the warm start
   * carries the velocity on by a whole substep before the bodies move, and they should move at that of the middle.
   */
  turnToRate!: v128
  slop!: v128
  /** A metre in the world's units. */
  meter!: v128
  /** The spring that a rigid joint is. */
  jointBiasRate!: v128
  jointMassScale!: v128
  /** In seconds: what is left of the step after the bodies' moves so far. */
  timeLeft!: f32
  /** After the last substep: see `slidePasses`. */
  slidingPass!: i32
  /** Whether some body's `rotation` changes within the solve. */
  hasGyroscopes!: bool
  /** Whether a bounce in this substep has changed some body's displacement. */
  hasBentPaths!: bool
}

export const substep = sharedScratch<Substep>()

/** In this step, for an island with this refinement. A long step takes more in proportion. */
export function substepCountWith(refinement: i32): i32 {
  const nominalSteps = min(world.dt / NOMINAL_STEP, MAX_NOMINAL_STEPS)
  return refinement * max(world.substeps, <i32>ceil(world.substeps * nominalSteps - SUBSTEP_ROUNDING))
}

/**
 * The force that the next step starts from. In a very short substep, λ / h is mostly the small speed that was left over
 * divided by h, and a long step that repeated it would explode. So a short step moves the force only part of the way:
 *   F ← F + share · (λ / h − F)
 */
export function lastingForce(old: v128, impulse: v128): v128 {
  return old + substep.forceShare * (impulse * substep.rate - old)
}

/** @inline */
function isShortStep(): bool {
  return getX(substep.forceShare) < 1
}

/** Stores one lasting force in each of four records. @inline */
export function storeForce(records: usize, offset: usize, impulse: v128): void {
  const force = isShortStep() ? lastingForce(gatherField(records, offset), impulse) : impulse * substep.rate
  scatterField(records, offset, force)
}

const oldForce = threadScratch<Wide>()

/** The same for a vector. @inline */
export function storeForces(records: usize, offset: usize, x: v128, y: v128, z: v128, w: v128): void {
  if (isShortStep()) storeLastingForces(records, offset, x, y, z, w)
  else scatter(records, offset, x * substep.rate, y * substep.rate, z * substep.rate, w * substep.rate)
}

function storeLastingForces(records: usize, offset: usize, x: v128, y: v128, z: v128, w: v128): void {
  const old = oldForce
  gather(old, records, offset)
  scatter(
    records,
    offset,
    lastingForce(old.x, x),
    lastingForce(old.y, y),
    lastingForce(old.z, z),
    lastingForce(old.w, w),
  )
}

/**
 * The share of a joint's ω that a contact between two dynamic bodies has.
 *
 * Gauss-Seidel hardly converges on the sway of a stack, so λ there sums its increments over many substeps. Summed speed
 * acts as a spring. Summed bias lags behind the sway and feeds it, and the leak (1 − massScale) · λ damps it. With n
 * iterations in a substep, the damping is n / (h ω)² times the feed. So a stack comes to rest only if (h ω)² < n.
 */
export function stackShare(): f32 {
  const iterations = maxF32(2, <f32>world.iterations / <f32>world.substeps)
  return minF32(1, sqrt<f32>(iterations / SWAY_DAMPING) / PHASE_PER_SUBSTEP)
}

/** @inline */
export function biasRateOf(angularFrequency: v128, dampingRatio: v128): v128 {
  return angularFrequency / (dampingRatio + dampingRatio + substep.duration * angularFrequency)
}

/** @inline */
export function massScaleOf(angularFrequency: v128, dampingRatio: v128): v128 {
  const phase = substep.duration * angularFrequency
  const stiffness = phase * (dampingRatio + dampingRatio + phase)
  return stiffness / (splat(1) + stiffness)
}
