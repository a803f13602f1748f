import { RowKind } from '../../bridge/generated/layout'
import { CORE } from '../../core/hidden'
import { constraintCore } from '../../core/joints/constraint-core'
import { DEFINITION, type JointDefinition, type JointSettings, type JointState } from '../../core/joints/definition'
import { addDrivenAxis, type DrivenAxis } from '../../core/joints/driven-axis'
import { equationOf, type JointOptions } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import { type JointLimitsOptions, limitRows, type Limits, NO_LIMITS } from '../../core/joints/joint-limits'
import { ANGULAR_MOTOR, type Motor, MOTOR_EQUATION, motorRow } from '../../core/joints/motor'
import { finiteAngle, hiddenSetting, savedLimits, savedMotor } from '../../core/saved/joint-fields'
import { checkOptions } from '../../core/validate'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { RotationalMotorEquation } from '../equations/rotational-motor-equation'
import type { Vec2, Vec2Like } from '../maths/vec2'
import { HINGE_EQUATIONS } from './joint-equations'
import { PointToPointConstraint } from './point-to-point-constraint'
import type { Types } from './types'

export type HingeConstraintOptions<Vector extends Vec2Like = Vec2> = JointOptions<Vector> & {
  limits?: JointLimitsOptions
}

interface HingeSettings extends JointSettings<Types> {
  /** θB − θA when it was made. */
  restAngle: number
  limits: Limits
  motor: Motor
}

const HINGE: JointDefinition<Types, HingeSettings> = {
  dimension,
  hasPointConstraint: true,
  settings: (bodyA, bodyB) => ({
    collideConnected: false,
    restAngle: bodyB.angle - bodyA.angle,
    limits: NO_LIMITS,
    motor: ANGULAR_MOTOR,
  }),

  // C = θB − θA. The motor drives C − restAngle, and the limits bound it.
  rows(hinge) {
    const { restAngle, limits } = hinge.settings
    const twist = { kind: RowKind.Twist }
    return [motorRow(hinge, twist, restAngle), ...limitRows(limits, twist, restAngle)]
  },
  coordinate: { read: angleOf, zeroOf: ({ restAngle }) => restAngle },

  saved: (common) => ({
    ...common,
    restAngle: hiddenSetting<HingeSettings>('restAngle', finiteAngle),
    limits: savedLimits(),
    motor: savedMotor(),
  }),
  equations: HINGE_EQUATIONS,
}

function angleOf({ bodyA, bodyB, settings }: JointState<Types, HingeSettings>): number {
  return bodyB.angle - bodyA.angle - settings.restAngle
}

export interface HingeConstraint extends DrivenAxis {}

/** Lets two bodies turn about one shared point, with limits and a motor. */
export class HingeConstraint extends PointToPointConstraint {
  static {
    addDrivenAxis(this)
  }

  /** @internal */
  declare readonly [CORE]: JointCore<Types, HingeSettings>

  constructor(bodyA: Body, bodyB: Body, options: HingeConstraintOptions<Vec2Like> = {}) {
    super(bodyA, undefined, bodyB, undefined, checkOptions('Constraint', options))
    if (options.limits !== undefined) this.limits = options.limits
  }

  /** How far `bodyB` has turned relative to `bodyA` since the hinge was made, in radians. It counts whole turns. */
  get angle(): number {
    return angleOf(constraintCore(this))
  }

  get motorEquation(): RotationalMotorEquation {
    return equationOf(this, MOTOR_EQUATION)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, HingeSettings> {
    return HINGE
  }
}
