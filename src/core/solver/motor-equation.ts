import { coreOf } from '../hidden'
import { MAX_SPEED } from '../limits'
import { acceptsNumber } from '../validate'
import {
  DEFAULT_MAX_FORCE,
  type EquationBase,
  type EquationClass,
  type EquationSubclass,
  type EquationTypes,
} from './equation'
import { rightHandSide } from './equation'

export interface MotorEquationBase<T extends EquationTypes = EquationTypes> extends EquationBase<T> {
  /** In radians per second. On a joint's `motorEquation`, writing it is the same as `setMotorSpeed`. */
  targetVelocity: number
  computeB(h: number): number
}

/** @internal All of a `RotationalMotorEquation` but its Jacobian, as a subclass of a dimension's `Equation`. */
export function motorEquationOn<T extends EquationTypes>(
  Equation: EquationClass<T>,
): EquationSubclass<T, MotorEquationBase<T>> {
  return class MotorEquation extends Equation {
    constructor(bodyA: T['Body'], bodyB: T['Body'], maxForce = DEFAULT_MAX_FORCE) {
      super(bodyA, bodyB, -maxForce, maxForce)
    }

    get targetVelocity(): number {
      return coreOf(this).settings.targetVelocity
    }
    set targetVelocity(value: number) {
      const core = coreOf(this)
      if (!acceptsNumber(this, 'targetVelocity', value, -MAX_SPEED, MAX_SPEED)) return
      core.settings.targetVelocity = value
      core.holder?.dropMotorTarget()
    }

    // GW = targetVelocity
    override computeB(h: number): number {
      return rightHandSide(this, 0, this.computeGW() - this.targetVelocity, h)
    }
  }
}
