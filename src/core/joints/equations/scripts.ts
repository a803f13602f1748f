// The part of a step that users write: constraints with their own `update`, and equations added to the solver by hand.
import type { EventQueue } from '../../events/event-queue'
import { findCore } from '../../hidden'
import { EquationCore } from '../../solver/equation'
import type { Solver } from '../../solver/solver'
import { type Owner, refuse } from '../../validate'
import { type ConstraintCore, HAS_OWN_UPDATE } from '../constraint-core'
import type { GroundBodies } from '../ground-bodies'
import { RawRows } from './raw-rows'

interface ScriptWorld {
  readonly world: Owner
  readonly solver: Solver
  readonly events: EventQueue
}

export class Scripts {
  readonly rows: RawRows

  constructor(
    private readonly owner: ScriptWorld,
    groundBodies: GroundBodies,
  ) {
    this.rows = new RawRows(groundBodies)
  }

  get hasAddedEquations(): boolean {
    return this.owner.solver.equations.length > 0
  }

  /** Calls each `update`, and gives the kernel a raw row for each equation. What is thrown waits for the end of the step. */
  run(tables: { flush(): void }, scripted: ReadonlySet<ConstraintCore>, dt: number): void {
    const { world, solver, events } = this.owner
    const attempt = (action: () => void): void => {
      try {
        action()
      } catch (error) {
        events.errors.push(error)
      }
    }
    for (const { constraint, isEnabled } of [...scripted]) {
      if (isEnabled && constraint[HAS_OWN_UPDATE]) attempt(() => constraint.update())
    }
    tables.flush()
    const equations = [...solver.equations]
    solver.removeAllEquations()
    for (const core of scripted) {
      core.rawEquations = core.findRawEquations()
      if (core.isEnabled) equations.push(...(core.rawEquations ?? []))
    }
    for (const entry of equations) {
      attempt(() => {
        const equation = findCore(entry, EquationCore)?.use()
        if (!equation) refuse(world, 'each equation', 'an Equation', entry)
        else if (equation.enabled) this.rows.give(equation, dt)
      })
    }
  }
}
