import { coreOf } from '../../core/hidden'
import { DEFAULT_MAX_FORCE, rightHandSide } from '../../core/solver/equation'
import { cos } from '../../core/trig'
import type { Body } from '../body'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { Equation } from './equation'

export type RotationalEquationOptions<Vector extends Vec3Like = Vec3> = {
  axisA?: Vector
  axisB?: Vector
  maxAngle?: number
  maxForce?: number
}

/** Keeps two axes `maxAngle` apart. A positive force opens the angle. */
export class RotationalEquation extends Equation {
  /** Of length 1, in the world's frame. */
  axisA = new Vec3(1, 0, 0)
  axisB = new Vec3(0, 1, 0)

  constructor(bodyA: Body, bodyB: Body, options: RotationalEquationOptions<Vec3Like> = {}) {
    const { axisA, axisB, maxAngle, maxForce = DEFAULT_MAX_FORCE } = options
    super(bodyA, bodyB, -maxForce, maxForce)
    if (axisA) this.axisA.copy(axisA)
    if (axisB) this.axisB.copy(axisB)
    if (maxAngle !== undefined) this.maxAngle = maxAngle
  }

  get maxAngle(): number {
    return coreOf(this).settings.maxAngle
  }
  set maxAngle(value: number) {
    const core = coreOf(this)
    if (core.acceptsEdit('maxAngle', core.settings.maxAngle, value, -1e9, 1e9)) core.settings.maxAngle = value
  }

  // C = cos maxAngle − a · b = 0,  G = [0, −a × b, 0, a × b]
  override computeB(h: number): number {
    this.axisA.cross(this.axisB, this.jacobianElementB.rotational).negate(this.jacobianElementA.rotational)
    return rightHandSide(this, cos(this.maxAngle) - this.axisA.dot(this.axisB), this.computeGW(), h)
  }
}

/** The limit on a cone-twist joint's swing. */
export class ConeEquation extends RotationalEquation {
  /** The same as `maxAngle`. */
  get angle(): number {
    return this.maxAngle
  }
  set angle(value: number) {
    this.maxAngle = value
  }
}
