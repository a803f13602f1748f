import type { Body } from '../body'
import { Equation } from './equation'

/** Keeps the spin of `bi`, less that of `bj`, at `targetVelocity`. */
export class RotationalMotorEquation extends Equation {
  #targetVelocity = 0

  constructor(bodyA: Body, bodyB: Body, maxForce = 1e6) {
    super(bodyA, bodyB, -maxForce, maxForce)
  }

  /** In radians per second. */
  get targetVelocity(): number {
    return this.#targetVelocity
  }
  set targetVelocity(value: number) {
    this.#targetVelocity = this.revise('targetVelocity', this.#targetVelocity, value, -1e9, 1e9)
  }

  override computeB(h: number): number {
    this.jacobianElementA.rotational = 1
    this.jacobianElementB.rotational = -1
    return this.rightHandSide(0, this.computeGW() - this.targetVelocity, h)
  }

  /** @internal */
  override saveSettings(): number[] {
    return [this.#targetVelocity, ...super.saveSettings()]
  }

  /** @internal */
  override restoreSettings(saved: readonly number[]): void {
    this.#targetVelocity = saved[0]
    super.restoreSettings(saved.slice(1))
  }
}
