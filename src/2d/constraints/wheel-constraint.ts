import { RowKind } from '../../bridge/generated/layout'
import { CORE } from '../../core/hidden'
import { DEFINITION, type JointDefinition } from '../../core/joints/definition'
import { equationOf } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import { NO_LIMITS } from '../../core/joints/joint-limits'
import { ANGULAR_MOTOR, MOTOR_EQUATION, motorRow } from '../../core/joints/motor'
import { settingsOf } from '../../core/joints/settings'
import { SliderBase, type SliderOptions, sliderRows, type SliderSettings } from '../../core/joints/slider'
import { finiteAngle, hiddenSetting, savedLimits, savedMotor, savedSpring } from '../../core/saved/joint-fields'
import { checkOptions } from '../../core/validate'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { RotationalMotorEquation } from '../equations/rotational-motor-equation'
import { Vec2, type Vec2Like } from '../maths/vec2'
import { WHEEL_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type WheelConstraintOptions<Vector extends Vec2Like = Vec2> = SliderOptions<Vector>

interface WheelSettings extends SliderSettings<Types> {
  /** θB − θA when it was made. */
  restAngle: number
}

const DEFAULT_SUSPENSION = { frequency: 4, dampingRatio: 0.7 }

const WHEEL: JointDefinition<Types, WheelSettings> = {
  dimension,
  settings: (chassis, wheel) => ({
    collideConnected: false,
    axisA: new Vec2(0, 1),
    limits: NO_LIMITS,
    motor: ANGULAR_MOTOR,
    restAngle: wheel.angle - chassis.angle,
  }),

  // (pB − pA) · n = 0, with n across the axis. The motor drives θB − θA − restAngle.
  rows(wheel) {
    const { axisA, restAngle } = wheel.settings
    const guide = { kind: RowKind.Slide, axisA: axisA.unit().perpendicular() }
    return sliderRows(wheel, [guide], motorRow(wheel, { kind: RowKind.Twist }, restAngle))
  },

  saved: (common, vector) => ({
    ...common,
    spring: savedSpring(),
    restAngle: hiddenSetting<WheelSettings>('restAngle', finiteAngle),
    axisA: vector,
    limits: savedLimits(),
    motor: savedMotor(),
  }),
  equations: WHEEL_EQUATIONS,
}

/** A wheel that turns freely, and rides on a `spring` along an axis of the chassis: +y by default. */
export class WheelConstraint extends SliderBase<Types> {
  /** @internal */
  declare readonly [CORE]: JointCore<Types, WheelSettings>

  constructor(chassis: Body, wheel: Body, options: WheelConstraintOptions<Vec2Like> = {}) {
    super(chassis, wheel, { ...checkOptions('Constraint', options), spring: options.spring ?? DEFAULT_SUSPENSION })
  }

  /** How far the wheel has turned relative to the chassis since the joint was made. A motor's target is a value of it. */
  get angle(): number {
    return this.bodyB.angle - this.bodyA.angle - settingsOf(this).restAngle
  }

  override get motorEquation(): RotationalMotorEquation {
    return equationOf(this, MOTOR_EQUATION)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, WheelSettings> {
    return WHEEL
  }
}
