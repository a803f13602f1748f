// The parts of a step that users may write themselves: subsystems, a broadphase and a solver.
import type { SolverSettings } from '../../bridge/world-record'
import { findBody } from '../body/body'
import { GSSolver } from '../solver/gs-solver'
import { DEFAULT_SOLVER_SETTINGS as DEFAULTS, MAX_ITERATIONS, MAX_SUBSTEPS, MAX_TOLERANCE } from '../solver/settings'
import { Solver } from '../solver/solver'
import { refuse } from '../validate'
import type { StepCore } from './step-core'

/** Another kind of solver may have some of the settings, which have not been checked. */
export function solverSettingsOf(solver: Solver): SolverSettings {
  if (solver instanceof GSSolver) return solver
  const { substeps, iterations, tolerance } = solver as Partial<SolverSettings>
  const within = (value: unknown, low: number, high: number, otherwise: number): number =>
    typeof value === 'number' && value >= low && value <= high ? value : otherwise
  return {
    substeps: within(substeps, 1, MAX_SUBSTEPS, DEFAULTS.substeps),
    iterations: within(iterations, 1, MAX_ITERATIONS, DEFAULTS.iterations),
    tolerance: within(tolerance, 0, MAX_TOLERANCE, DEFAULTS.tolerance),
  }
}

export function runSubsystems({ world, events }: StepCore): void {
  for (let i = 0; i < world.subsystems.length; i++) {
    try {
      world.subsystems[i].update()
    } catch (error) {
      events.errors.push(error)
    }
  }
}

export function proposePairs({ world, tables, stepper }: StepCore): void {
  const [bodiesA, bodiesB] = tables.settings.values.broadphase.collisionPairs(world)
  stepper.flush()
  bodiesA.forEach((bodyA, i) => {
    const [a, b] = [findBody(bodyA), findBody(bodiesB[i])]
    if (!a || !b) refuse(world, `pair ${i} from broadphase.collisionPairs`, 'two of Body', a ? bodiesB[i] : bodyA)
    else if (a !== b && a.host === tables.bodies && b.host === tables.bodies) {
      tables.kernel.exports.proposePair(a.address, b.address)
    }
  })
}

/** A user's own `solve` takes the equations that were added by hand. Contacts and constraints stay the kernel's. */
export function runUserSolver(core: StepCore & { readonly solver: Solver }, dt: number): void {
  const { solve } = core.solver
  if (solve === GSSolver.prototype.solve || solve === Solver.prototype.solve) return
  try {
    core.solver.solve(dt, core.world)
  } catch (error) {
    core.events.errors.push(error)
  }
  core.solver.removeAllEquations()
  core.stepper.flush()
}
