import { adoptClassFields } from '../class-fields'
import { attachCore, CORE, findCore } from '../hidden'
import { LABEL, refuse } from '../validate'
import { type EquationBase, EquationCore } from './equation'
import { DEFAULT_SOLVER_SETTINGS } from './settings'

/** @internal */
export class SolverCore {
  /** Only a `GSSolver` shows them. */
  readonly settings = { ...DEFAULT_SOLVER_SETTINGS, tolerance: null as unknown as number }

  constructor(private readonly solver: Solver) {
    // V8 keeps the box of a field that has been null. Otherwise each step's read would allocate one.
    this.settings.tolerance = DEFAULT_SOLVER_SETTINGS.tolerance
  }

  /** Returns the solver itself, with a subclass's fields taken over. */
  use(): Solver {
    adoptClassFields(this.solver)
    return this.solver
  }
}

/** A list of equations, and a way to solve them. */
export class Solver {
  /** @internal */
  declare readonly [CORE]: SolverCore
  /** Added by hand. A world solves them in its next step, with everything else, and then empties the list. */
  equations: EquationBase[] = []

  constructor() {
    attachCore(this, new SolverCore(this))
  }

  /** Changes the bodies' velocities to satisfy the equations, and returns how many iterations that took. */
  solve(_dt: number, _world?: unknown): number {
    return 0
  }

  /** One that is disabled is left out. */
  addEquation(equation: EquationBase): void {
    const own = findCore(equation, EquationCore)?.use()
    if (!own) refuse(this, 'equation', 'an Equation', equation)
    else if (own.enabled) this.equations.push(own)
  }

  removeEquation(equation: EquationBase): void {
    const core = findCore(equation, EquationCore)
    const index = this.equations.findIndex((other) =>
      core ? findCore(other, EquationCore) === core : other === equation,
    )
    if (index >= 0) this.equations.splice(index, 1)
  }

  removeAllEquations(): void {
    this.equations.length = 0
  }

  /** @internal */
  get [LABEL](): string {
    return 'Solver'
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Solver'
  }
}
