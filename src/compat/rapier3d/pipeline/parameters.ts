import { MAX_STEP } from '../../../core/limits'
import { amount, type Checks, number } from '../checks'

/** @internal */
export interface Parameters {
  dt: number
  lengthUnit: number
  numSolverIterations: number
  contact_natural_frequency: number
  normalizedAllowedLinearError: number
  normalizedPredictionDistance: number
  numInternalPgsIterations: number
  minIslandSize: number
  maxCcdSubsteps: number
}

/** @internal */
export const PARAMETER_CHECKS: Checks<Parameters> = {
  dt: number(0, MAX_STEP),
  lengthUnit: number(1e-6, 1e6),
  numSolverIterations: number(1, Infinity),
  contact_natural_frequency: amount,
  normalizedAllowedLinearError: amount,
  normalizedPredictionDistance: amount,
  numInternalPgsIterations: amount,
  minIslandSize: amount,
  maxCcdSubsteps: amount,
}

/** Rapier's. */
const CONTACT_DAMPING_RATIO = 5

/** A step follows the first three. The others tune Rapier's own solver, and are only read back. */
export class IntegrationParameters {
  /** In seconds. */
  declare dt: number
  /** How many of the world's units make a metre. */
  declare lengthUnit: number
  /** The least number of substeps. */
  declare numSolverIterations: number
  declare contact_natural_frequency: number
  declare normalizedAllowedLinearError: number
  declare normalizedPredictionDistance: number
  declare numInternalPgsIterations: number
  declare minIslandSize: number
  declare maxCcdSubsteps: number

  /** @internal */
  readonly values: Parameters = {
    dt: 1 / 60,
    lengthUnit: 1,
    numSolverIterations: 4,
    contact_natural_frequency: 30,
    normalizedAllowedLinearError: 0.001,
    normalizedPredictionDistance: 0.002,
    numInternalPgsIterations: 1,
    minIslandSize: 128,
    maxCcdSubsteps: 1,
  }

  /** The share of an overlap that a spring of that frequency takes out in a step: h ω / (h ω + 2 ζ). */
  get contact_erp(): number {
    const rate = 2 * Math.PI * this.contact_natural_frequency * this.dt
    return rate / (rate + 2 * CONTACT_DAMPING_RATIO)
  }

  free(): void {}

  static {
    for (const key of Object.keys(PARAMETER_CHECKS) as (keyof Parameters)[]) {
      Object.defineProperty(this.prototype, key, {
        get(this: IntegrationParameters): number {
          return this.values[key]
        },
        set(this: IntegrationParameters, value: number): void {
          this.values[key] = PARAMETER_CHECKS[key]('IntegrationParameters', key, value)
        },
      })
    }
  }
}
