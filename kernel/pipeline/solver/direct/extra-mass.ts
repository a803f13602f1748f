// Geometric stiffness. A force F that pulls along an arm r resists its turning, as a spring of stiffness k = F · r would.
// A light link that carries a heavy load would swing on that spring faster than substeps can follow. So it gets just the
// extra mass X that slows the swing to `MAX_GEOMETRIC_PHASE` (Tournier et al. 2015; Andrews et al. 2017):
//   X = h² k / phase² − its own mass
// New mass comes in at rest and old mass takes its momentum away, so neither adds energy.
// @inline-all
import { getX, scale } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { GEOMETRIC_DAMPING, MAX_GEOMETRIC_PHASE, MEAN_SHARE, UNSTABLE_PHASE } from '../../../base/tolerances'

/** For a body it is an inertia about every axis, and for a rod a mass across it. */
@unmanaged
export class ExtraMass {
  momentum!: v128
  /** That of the last several substeps. */
  meanMomentum!: v128
  mass!: f32
  ownMass!: f32
  /** As of the last solve. */
  stiffness!: f32
}

export const EXTRA_MASS_BYTES: usize = 48

function massFor(extra: ExtraMass, phase: f32): f32 {
  return extra.stiffness * getX(substep.duration * substep.duration) * (1 / (phase * phase)) - extra.ownMass
}

/** Whether the load has outgrown it. */
export function isUnstable(extra: ExtraMass): bool {
  return massFor(extra, UNSTABLE_PHASE) > extra.mass
}

/** Whether it has any, or needs some. */
export function isNeeded(extra: ExtraMass): bool {
  return extra.mass > 0 || massFor(extra, MAX_GEOMETRIC_PHASE) > 0
}

/** Gives it the mass that the stiffness calls for. Returns the share of its speed that the swing will keep. */
export function resize(extra: ExtraMass): f32 {
  const needed = massFor(extra, MAX_GEOMETRIC_PHASE)
  const old = extra.mass
  const mass: f32 = (extra.mass = needed > 0 ? needed : 0)
  if (mass >= old) return (extra.ownMass + old) / (extra.ownMass + mass)
  extra.momentum = scale(extra.momentum, mass / old)
  extra.meanMomentum = scale(extra.meanMomentum, mass / old)
  return 1
}

/** Draws the momentum towards its mean, or the swing would ring for ever. A steady turn loses nothing. */
export function damp(extra: ExtraMass): void {
  if (!(extra.mass > 0)) return
  const excess = extra.momentum - extra.meanMomentum
  extra.momentum -= scale(excess, GEOMETRIC_DAMPING)
  extra.meanMomentum += scale(excess, MEAN_SHARE)
}
