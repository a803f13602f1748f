import { EquationBase } from '../../core/solver/equation'
import type { Body } from '../body'
import type { Shape } from '../shapes/shape'
import { JacobianElement } from './jacobian-element'

/** One condition on two bodies. A subclass overrides `computeB` to fill in the Jacobian and give the target. */
export class Equation extends EquationBase<Body, JacobianElement> {
  /** The two shapes, if it comes from a contact. */
  declare si: Shape
  declare sj: Shape

  constructor(bi: Body, bj: Body, minForce = -1e6, maxForce = 1e6) {
    super(bi, bj, minForce, maxForce, new JacobianElement(), new JacobianElement())
  }
}
