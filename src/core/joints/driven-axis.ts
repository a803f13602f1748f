import { CORE } from '../hidden'
import { MAX_POSITION, MAX_SPEED } from '../limits'
import { mixIn } from '../mix-in'
import { acceptsNumber } from '../validate'
import { constraintCore } from './constraint-core'
import { type JointLimits, type JointLimitsOptions, type Limits, limitsOf, setLimits } from './joint-limits'
import type { JointSpringOptions } from './joint-spring'
import { aimMotor, changeMotor, type Motor, type MotorCore, setMotorMaxForce } from './motor'
import { readServo } from './servo'
import type { SettingsHolder } from './settings'

/** @internal */
export interface AxisSettings {
  limits: Limits
  motor: Motor
}

/** The members of an axis with limits and a motor: that of a hinge, a slider or a wheel, or one of a generic joint. */
export abstract class DrivenAxis {
  /** @internal */
  declare readonly [CORE]: SettingsHolder<AxisSettings> & MotorCore & { adoptClassFields(): void }

  /** The range of `angle`, `translation` or `value`. */
  get limits(): JointLimits {
    return limitsOf(constraintCore(this))
  }
  set limits(options: JointLimitsOptions) {
    setLimits(constraintCore(this), options)
  }

  enableMotor(): void {
    changeMotor(constraintCore(this), 'enabled', true)
  }

  disableMotor(): void {
    changeMotor(constraintCore(this), 'enabled', false)
  }

  /**
   * For a slider, the rate of `translation`. For a hinge or a wheel, the spin of `bodyA` relative to `bodyB`, in radians
   * per second. So a positive speed lowers a hinge's `angle`, and drives a 2D car towards +x when +y is up.
   * It takes the place of a target.
   */
  setMotorSpeed(speed: number): void {
    const core = constraintCore(this)
    const limit = core.settings.motor.isAngular ? MAX_SPEED : MAX_POSITION
    if (!acceptsNumber(core.constraint, `${core.fieldPrefix}motorSpeed`, speed, -limit, limit)) return
    changeMotor(core, 'speed', speed)
    changeMotor(core, 'servo', null)
  }

  /**
   * Switches the motor on, and drives to a value of `angle`, `translation` or `value`. Without a `spring`, it closes the
   * error as a critically damped 5 Hz spring would and then holds exactly, within its greatest force.
   */
  setMotorTarget(target: number, spring?: JointSpringOptions): void {
    const core = constraintCore(this)
    if (!acceptsNumber(core.constraint, `${core.fieldPrefix}motorTarget`, target, -MAX_POSITION, MAX_POSITION)) return
    const servo = readServo(core, spring)
    if (servo) aimMotor(core, target, servo)
  }

  /** The motor's greatest force, or torque. */
  setMotorMaxForce(maxForce: number): void {
    setMotorMaxForce(constraintCore(this), maxForce)
  }
}

/** @internal A class cannot inherit those members, because a hinge is a `PointToPointConstraint`. */
export function addDrivenAxis(Class: { prototype: DrivenAxis }): void {
  mixIn(Class, DrivenAxis)
}
