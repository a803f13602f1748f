// The equations between a point of each body. Each must be a subclass of its own dimension's `Equation`, which is
// therefore a parameter. In a Jacobian, ri and rj are taken from the centres of mass.
import { fromCentre } from '../body/solver-body'
import {
  DEFAULT_MAX_FORCE,
  type EquationBase,
  type EquationClass,
  type EquationSubclass,
  type EquationTypes,
  rightHandSide,
} from './equation'
import { aimAtPoint } from './jacobian'

interface PointEquation<T extends EquationTypes> extends EquationBase<T> {
  /** From the origin of `bi` to its point, along the world's axes. */
  ri: T['Vector']
  /** From the origin of `bj` to its point. */
  rj: T['Vector']
  computeB(h: number): number
}

export interface ContactEquationBase<T extends EquationTypes = EquationTypes> extends PointEquation<T> {
  restitution: number
  /** The normal, out of `bi`. */
  ni: T['Vector']
  /** The face, triangle or segment of the shape of `bi` that the point is on, or -1. */
  faceIndexA: number
  faceIndexB: number
  /** How fast the two points are closing. */
  getImpactVelocityAlongNormal(): number
}

export interface FrictionEquationBase<T extends EquationTypes = EquationTypes> extends PointEquation<T> {
  /** The tangent. */
  t: T['Vector']
}

/** @internal */
export function contactEquationOn<T extends EquationTypes>(
  Equation: EquationClass<T>,
  Vector: new () => T['Vector'],
): EquationSubclass<T, ContactEquationBase<T>> {
  return class ContactEquation extends Equation {
    restitution = 0
    faceIndexA = -1
    faceIndexB = -1
    ri = new Vector()
    rj = new Vector()
    ni = new Vector()

    constructor(bodyA: T['Body'], bodyB: T['Body'], maxForce = DEFAULT_MAX_FORCE) {
      super(bodyA, bodyB, 0, maxForce)
    }

    // C = (xj + rj − xi − ri) · n ≥ 0,  G = [−n, −ri × n, n, rj × n],  and the rate counts (1 + e) times
    override computeB(h: number): number {
      const { ni } = this
      const separation = this.bj.position.vsub(this.bi.position).dot(ni) + ni.dot(this.rj) - ni.dot(this.ri)
      return rightHandSide(this, separation, -(1 + this.restitution) * this.getImpactVelocityAlongNormal(), h)
    }

    getImpactVelocityAlongNormal(): number {
      aimAtPoint(this.jacobianElementA, fromCentre(this.bi, this.ri), this.ni, -1)
      aimAtPoint(this.jacobianElementB, fromCentre(this.bj, this.rj), this.ni, 1)
      return 0 - this.computeGW()
    }
  }
}

/** @internal */
export function frictionEquationOn<T extends EquationTypes>(
  Equation: EquationClass<T>,
  Vector: new () => T['Vector'],
): EquationSubclass<T, FrictionEquationBase<T>> {
  return class FrictionEquation extends Equation {
    ri = new Vector()
    rj = new Vector()
    t = new Vector()

    constructor(bodyA: T['Body'], bodyB: T['Body'], slipForce = DEFAULT_MAX_FORCE) {
      super(bodyA, bodyB, -slipForce, slipForce)
    }

    // GW = 0,  G = [−t, −ri × t, t, rj × t]
    override computeB(h: number): number {
      aimAtPoint(this.jacobianElementA, fromCentre(this.bi, this.ri), this.t, -1)
      aimAtPoint(this.jacobianElementB, fromCentre(this.bj, this.rj), this.t, 1)
      return rightHandSide(this, 0, this.computeGW(), h)
    }
  }
}
