import { RowKind } from '../../bridge/generated/layout'
import { DEFINITION, type JointDefinition } from '../../core/joints/definition'
import { NO_LIMITS } from '../../core/joints/joint-limits'
import { LINEAR_MOTOR } from '../../core/joints/motor'
import {
  SliderBase,
  type SliderOptions,
  sliderRows,
  type SliderSettings,
  translationOf,
} from '../../core/joints/slider'
import { finiteAngle, hiddenSetting, savedLimits, savedMotor } from '../../core/saved/joint-fields'
import { dimension } from '../dimension'
import { Vec2, type Vec2Like } from '../maths/vec2'
import { PRISMATIC_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type PrismaticConstraintOptions<Vector extends Vec2Like = Vec2> = SliderOptions<Vector>

interface PrismaticSettings extends SliderSettings<Types> {
  /** θB − θA when it was made. */
  restAngle: number
}

const PRISMATIC: JointDefinition<Types, PrismaticSettings> = {
  dimension,
  settings: (bodyA, bodyB) => ({
    collideConnected: false,
    axisA: new Vec2(1, 0),
    limits: NO_LIMITS,
    motor: LINEAR_MOTOR,
    restAngle: bodyB.angle - bodyA.angle,
  }),

  // (pB − pA) · n = 0, with n across the axis, and θB − θA = restAngle
  rows: (slider) =>
    sliderRows(slider, [
      { kind: RowKind.Slide, axisA: slider.settings.axisA.unit().perpendicular() },
      { kind: RowKind.Twist, target: slider.settings.restAngle },
    ]),
  coordinate: { read: translationOf },

  saved: (common, vector) => ({
    ...common,
    restAngle: hiddenSetting<PrismaticSettings>('restAngle', finiteAngle),
    axisA: vector,
    limits: savedLimits(),
    motor: savedMotor(),
  }),
  equations: PRISMATIC_EQUATIONS,
}

/** Lets `bodyB` slide along an axis of `bodyA`, turned as it was at the start. */
export class PrismaticConstraint extends SliderBase<Types> {
  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, PrismaticSettings> {
    return PRISMATIC
  }
}
