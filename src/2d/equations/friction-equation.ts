import type { Body } from '../body'
import { Vec2 } from '../maths/vec2'
import { Equation } from './equation'

/** Keeps two points from sliding past each other along a tangent, with no more than a given force. */
export class FrictionEquation extends Equation {
  /** From the origin of `bi` to its point, along the world's axes. */
  ri = new Vec2()
  /** From the origin of `bj` to its point. */
  rj = new Vec2()
  /** The tangent. */
  t = new Vec2()

  constructor(bodyA: Body, bodyB: Body, slipForce = 1e6) {
    super(bodyA, bodyB, -slipForce, slipForce)
  }

  override computeB(h: number): number {
    this.jacobianElementA.setPoint(this.ri, this.t, -1)
    this.jacobianElementB.setPoint(this.rj, this.t, 1)
    return this.rightHandSide(0, this.computeGW(), h)
  }
}
