import type { Body } from '../body'
import { Vec3 } from '../maths/vec3'
import { Equation } from './equation'

/** Keeps a point of `bj` from passing a point of `bi` along a normal. */
export class ContactEquation extends Equation {
  restitution = 0
  /** From the origin of `bi` to its point, along the world's axes. */
  ri = new Vec3()
  /** From the origin of `bj` to its point. */
  rj = new Vec3()
  /** The normal, out of `bi`. */
  ni = new Vec3()

  constructor(bodyA: Body, bodyB: Body, maxForce = 1e6) {
    super(bodyA, bodyB, 0, maxForce)
  }

  override computeB(h: number): number {
    const { ni } = this
    const gap = this.bj.position.vsub(this.bi.position).dot(ni) + ni.dot(this.rj) - ni.dot(this.ri)
    return this.rightHandSide(gap, -(1 + this.restitution) * this.getImpactVelocityAlongNormal(), h)
  }

  /** How fast the two points are closing. */
  getImpactVelocityAlongNormal(): number {
    this.jacobianElementA.setPoint(this.ri, this.ni, -1)
    this.jacobianElementB.setPoint(this.rj, this.ni, 1)
    return 0 - this.computeGW()
  }
}
