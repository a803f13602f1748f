import { DEFAULT_MAX_FORCE, rightHandSide } from '../../core/solver/equation'
import type { Body } from '../body'
import { Equation } from './equation'

export type RotationalEquationOptions = { angle?: number; maxForce?: number }

/** Keeps the angle of `bj`, less that of `bi`, at `angle`. */
export class RotationalEquation extends Equation {
  angle: number

  constructor(bodyA: Body, bodyB: Body, options: RotationalEquationOptions = {}) {
    const { angle = 0, maxForce = DEFAULT_MAX_FORCE } = options
    super(bodyA, bodyB, -maxForce, maxForce)
    this.angle = angle
  }

  // C = θj − θi − angle = 0,  G = [0, −1, 0, 1]
  override computeB(h: number): number {
    this.jacobianElementA.rotational = -1
    this.jacobianElementB.rotational = 1
    return rightHandSide(this, this.bj.angle - this.bi.angle - this.angle, this.computeGW(), h)
  }
}
