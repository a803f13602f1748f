import { cos } from '../../core/trig'
import type { Body } from '../body'
import { Vec3 } from '../maths/vec3'
import { Equation } from './equation'

export type RotationalEquationOptions = { axisA?: Vec3; axisB?: Vec3; maxAngle?: number; maxForce?: number }

/** Keeps two axes `maxAngle` apart. A positive force opens the angle. */
export class RotationalEquation extends Equation {
  /** Of length 1, in the world's frame. */
  axisA = new Vec3(1, 0, 0)
  axisB = new Vec3(0, 1, 0)
  #maxAngle = Math.PI / 2

  constructor(bodyA: Body, bodyB: Body, options: RotationalEquationOptions = {}) {
    const { axisA, axisB, maxAngle, maxForce = 1e6 } = options
    super(bodyA, bodyB, -maxForce, maxForce)
    if (axisA) this.axisA.copy(axisA)
    if (axisB) this.axisB.copy(axisB)
    if (maxAngle !== undefined) this.maxAngle = maxAngle
  }

  get maxAngle(): number {
    return this.#maxAngle
  }
  set maxAngle(value: number) {
    this.#maxAngle = this.revise('maxAngle', this.#maxAngle, value, -1e9, 1e9)
  }

  override computeB(h: number): number {
    this.axisA.cross(this.axisB, this.jacobianElementB.rotational).negate(this.jacobianElementA.rotational)
    return this.rightHandSide(cos(this.maxAngle) - this.axisA.dot(this.axisB), this.computeGW(), h)
  }

  /** @internal Sets `maxAngle` on behalf of its own constraint, for which that is no edit. */
  aimAt(angle: number): void {
    this.#maxAngle = angle
  }

  /** @internal */
  override saveSettings(): number[] {
    return [this.#maxAngle, ...super.saveSettings()]
  }

  /** @internal */
  override restoreSettings(saved: readonly number[]): void {
    this.#maxAngle = saved[0]
    super.restoreSettings(saved.slice(1))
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
