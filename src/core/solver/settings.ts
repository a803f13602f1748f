import type { SolverSettings } from '../../bridge/world-record'

export const DEFAULT_SOLVER_SETTINGS: Readonly<SolverSettings> = {
  iterations: 10,
  tolerance: 1e-7,
  substeps: 4,
}

export const MAX_ITERATIONS = 100000
export const MAX_SUBSTEPS = 256
export const MAX_TOLERANCE = 1e30
