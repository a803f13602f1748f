import { DEFAULT_MAX_FORCE, EquationBase } from '../../core/solver/equation'
import type { Body } from '../body'
import type { Shape } from '../shapes/shape'
import { JacobianElement, type JacobianTypes } from './jacobian-element'

export interface EquationTypes extends JacobianTypes {
  Shape: Shape
  JacobianElement: JacobianElement
}

/** One condition on two bodies. A subclass overrides `computeB` to fill in the Jacobian and give the target. */
export class Equation extends EquationBase<EquationTypes> {
  constructor(bi: Body, bj: Body, minForce = -DEFAULT_MAX_FORCE, maxForce = DEFAULT_MAX_FORCE) {
    super(JacobianElement, bi, bj, minForce, maxForce)
  }
}
