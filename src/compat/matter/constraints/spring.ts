// The spring that a constraint amounts to. Twice in an update, matter-js takes out the share `stiffness` of the error in each of
// n iterations, and begins with 0.4 of its last correction. The slow poles of that map, for each update, have
//   ω² = (2 / 0.6) · ((1 − stiffness)⁻ⁿ − 1)   and the decay   −n · ((10 / 9) · ln(1 − stiffness) + ln(1 − damping))
// Damping acts between the corrections, which makes them count for more, by about (1 − damping)^(−n / 2).
// In a chain each correction disturbs its neighbours, which leaves ω² = (2 / 0.6) · n · stiffness / (1 − stiffness / 2).
import { log, pow } from '../../../core/trig'
import { BASE_RATE } from '../support/units'

/** From this stiffness on, matter-js takes out an error in length within one update. */
export const RIGID_STIFFNESS = 0.7

/** Beyond these the poles no longer describe it: it is as good as rigid, and stops dead. */
const MAX_SQUARED_RATE = 50
const MAX_DAMPING = 0.99

export interface Spring {
  frequency: number
  dampingRatio: number
}

/** What a spring depends on in its engine. */
export interface SpringSettings {
  readonly iterations: number
  /** In base updates. The solver damps a spring by ω² × substep by itself. */
  readonly substep: number
}

interface Settings {
  readonly stiffness: number
  readonly damping: number
}

/** The part of the decay that comes of pulling from where the body ends an update. */
export const decayFromStiffness = (stiffness: number, iterations: number): number =>
  (-10 / 9) * iterations * log(1 - stiffness)

/** Null if it is rigid. One between two bodies that move is taken for a link of a chain. */
export function springOf(
  { stiffness, damping }: Settings,
  { iterations, substep }: SpringSettings,
  isLink: boolean,
): Spring | null {
  if (stiffness >= RIGID_STIFFNESS) return null
  const kept = 1 - Math.min(damping, MAX_DAMPING)
  const unlimited =
    (2 / 0.6) * (isLink ? (iterations * stiffness) / (1 - stiffness / 2) : pow(1 - stiffness, -iterations) - 1)
  const squaredRate = Math.max(1e-10, Math.min(unlimited * pow(kept, -iterations / 2), MAX_SQUARED_RATE))
  const decay = decayFromStiffness(stiffness, iterations) - iterations * log(kept)
  // The solver's damper works against the speed at a substep's end, which makes the body seem heavier by this factor.
  const stiffening = 1 + 2 * decay * substep
  const rate = Math.sqrt(squaredRate * stiffening)
  return {
    frequency: (rate * BASE_RATE) / (2 * Math.PI),
    dampingRatio: (Math.max(0, decay - squaredRate * substep) * stiffening) / rate,
  }
}
