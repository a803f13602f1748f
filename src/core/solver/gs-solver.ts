import { coreOf } from '../hidden'
import { acceptsInteger, acceptsNumber } from '../validate'
import { conventionsOf } from '../body/solver-body'
import type { EquationBase } from './equation'
import { applyAccumulated } from './jacobian'
import { MAX_ITERATIONS, MAX_SUBSTEPS, MAX_TOLERANCE } from './settings'
import { Solver } from './solver'

/**
 * Gauss-Seidel with clamped, accumulated impulses. As `world.solver` it holds the settings of the kernel's loop.
 * Its own `solve` is the same method in a few lines, for equations added by hand.
 */
export class GSSolver extends Solver {
  /** How many iterations the last `solve` took, or the last step gave to the island that got the most. */
  sweepsUsed = 0
  /** The summed change of impulse in the last iteration that was measured. */
  residual = 0

  /** The budget of iterations for `substeps` substeps. Each takes at least two, whatever the budget. */
  get iterations(): number {
    return coreOf(this).settings.iterations
  }
  set iterations(value: number) {
    if (acceptsInteger(this, 'iterations', value, 1, MAX_ITERATIONS)) coreOf(this).settings.iterations = value
  }

  /** Iterations beyond the minimum end once the summed change of impulse is below this. */
  get tolerance(): number {
    return coreOf(this).settings.tolerance
  }
  set tolerance(value: number) {
    if (acceptsNumber(this, 'tolerance', value, 0, MAX_TOLERANCE)) coreOf(this).settings.tolerance = value
  }

  /**
   * How many parts a world cuts a step of up to 1/60 s into. More make stacks and chains stiffer. A longer step takes
   * more in proportion, and so does an island whose contacts or joints give too much.
   */
  get substeps(): number {
    return coreOf(this).settings.substeps
  }
  set substeps(value: number) {
    if (acceptsInteger(this, 'substeps', value, 1, MAX_SUBSTEPS)) coreOf(this).settings.substeps = value
  }

  override solve(dt: number, _world?: unknown): number {
    if (!acceptsNumber(this, 'dt', dt, 1e-9, 1e9)) return 0
    coreOf(this).use()
    applyAllAccumulated(this.equations, 0)
    const rows = this.equations.map((equation) => {
      const scale = conventionsOf(equation.bi).boundsAreImpulses ? 1 : dt
      const bounds = { min: equation.minForce * scale, max: equation.maxForce * scale }
      return { equation, target: equation.computeB(dt), diagonal: equation.computeC(), impulse: 0, ...bounds }
    })

    this.sweepsUsed = this.residual = 0
    while (rows.length > 0 && this.sweepsUsed < this.iterations) {
      this.sweepsUsed++
      this.residual = 0
      for (const row of rows) {
        const { equation, diagonal } = row
        if (!(diagonal > 0 && diagonal < Infinity)) continue
        // Δλ = (B − G ΔW − eps λ) / (G iM Gᵀ + eps)
        const increment = (row.target - equation.computeGWlambda() - equation.eps * row.impulse) / diagonal
        // Clamp the running total, not the increment: a later iteration may take back part of an earlier push.
        const total = Math.min(Math.max(row.impulse + increment, row.min), row.max)
        equation.addToWlambda(total - row.impulse)
        this.residual += Math.abs(total - row.impulse)
        row.impulse = total
      }
      if (this.residual < this.tolerance) break
    }

    applyAllAccumulated(this.equations, 1)
    for (const row of rows) row.equation.multiplier = row.impulse / dt
    return this.sweepsUsed
  }
}

function applyAllAccumulated(equations: readonly EquationBase[], share: number): void {
  for (const { bi, bj, jacobianElementA, jacobianElementB } of equations) {
    applyAccumulated(jacobianElementA, bi, share)
    applyAccumulated(jacobianElementB, bj, share)
  }
}
