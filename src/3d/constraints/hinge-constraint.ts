import { BodyType, RowKind } from '../../bridge/generated/layout'
import { CORE } from '../../core/hidden'
import { constraintCore } from '../../core/joints/constraint-core'
import { DEFINITION, type JointDefinition, type JointSettings, type JointState } from '../../core/joints/definition'
import { addDrivenAxis, type DrivenAxis } from '../../core/joints/driven-axis'
import { equationOf, type JointOptions } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import { type JointLimitsOptions, limitRows, type Limits, NO_LIMITS } from '../../core/joints/joint-limits'
import type { JointSpringOptions } from '../../core/joints/joint-spring'
import { ANGULAR_MOTOR, type Motor, MOTOR_EQUATION, motorRow } from '../../core/joints/motor'
import { directions, settingsOf } from '../../core/joints/settings'
import { expected } from '../../core/saved/errors'
import { type Field, number, optional, text } from '../../core/saved/fields'
import { finiteAngle, hiddenSetting, savedLimits, savedMotor } from '../../core/saved/joint-fields'
import { checkOptions } from '../../core/validate'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { RotationalEquation } from '../equations/rotational-equation'
import type { RotationalMotorEquation } from '../equations/rotational-motor-equation'
import type { Quaternion } from '../maths/quaternion'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { referencesAcross, relativeRotation, rightAngleRow, savedRotation } from './frames'
import { TURN, type TwistFrame, twistOf, withTurns } from './frames'
import { HINGE_EQUATIONS } from './joint-equations'
import { PointToPointConstraint } from './point-to-point-constraint'
import type { Types } from './types'

export type HingeConstraintOptions<Vector extends Vec3Like = Vec3> = JointOptions<Vector> & {
  /** The axis in each body's frame. Both are +x by default. */
  axisA?: Vector
  axisB?: Vector
  limits?: JointLimitsOptions
}

interface HingeSettings extends JointSettings<Types> {
  axisA: Vec3
  axisB: Vec3
  /** Takes `bodyB`'s frame to `bodyA`'s at an angle of zero. */
  rotationBToA: Quaternion
  /** The whole turns that it has made, while the kernel does not count them. */
  startTurns: number
  /** As its rows were last built. That depended on the poses then, so an exact save has it. */
  reversedAxis: ReversedAxis
  /** A load is building the rows as they were in the saved world. */
  keepsReversedAxis: boolean
  limits: Limits
  motor: Motor
}

type ReversedAxis = 'A' | 'B' | 'neither'

type Hinge = JointState<Types, HingeSettings>

const HINGE: JointDefinition<Types, HingeSettings> = {
  dimension,
  hasPointConstraint: true,
  settings: (bodyA, bodyB) => ({
    collideConnected: false,
    axisA: new Vec3(1, 0, 0),
    axisB: new Vec3(1, 0, 0),
    rotationBToA: relativeRotation(bodyA, bodyB),
    startTurns: 0,
    reversedAxis: 'neither',
    keepsReversedAxis: false,
    limits: NO_LIMITS,
    motor: ANGULAR_MOTOR,
  }),

  // t₁ · b = 0 and t₂ · b = 0, where t₁ and t₂ lie across A's axis and b is B's.
  // The motor drives the twist about the axis, and the limits bound it.
  rows(hinge) {
    const { axisA, axisB, limits } = hinge.settings
    const reversedAxis = hinge.settings.keepsReversedAxis ? hinge.settings.reversedAxis : findReversedAxis(hinge)
    Object.assign(hinge.settings, { reversedAxis })
    const frame = twistFrameOf(hinge, reversedAxis)
    const twist = { kind: RowKind.Twist, ...frame, value: angleOf(hinge, frame) }
    const [first, second] = [new Vec3(), new Vec3()]
    axisA.tangents(first, second)
    return [
      motorRow(hinge, { isMeasured: true, ...twist }),
      ...limitRows(limits, twist),
      rightAngleRow(first, axisB.unit(), axisA.unit(), 3),
      rightAngleRow(second, axisB.unit(), axisA.unit(), 4),
    ]
  },
  turnsToKeep: (hinge) => ({ startTurns: Math.round(countOf(hinge) / TURN) }),
  coordinate: { read: angleOf },

  saved: (common, vector, fields) => ({
    ...common,
    axisA: vector,
    axisB: vector,
    restRotation: hiddenSetting<HingeSettings>('rotationBToA', savedRotation(fields)),
    limits: savedLimits(),
    motor: savedMotor(),
    // A `RigidVehicle` notes this on its hinges.
    motorTargetVelocity: number,
    turns: {
      ...hiddenSetting<HingeSettings>('startTurns', optional(finiteAngle, 0)),
      get: ({ angle }: HingeConstraint) => Math.round(angle / TURN),
    },
    reversedAxis: savedReversedAxis(),
  }),
  finishLoad: (settings) => (settings.keepsReversedAxis = false),
  equations: HINGE_EQUATIONS,
}

/** A hinge holds its axes in line either way round. If they are opposed, turns are counted about a dynamic body's. */
function findReversedAxis({ bodyA, bodyB, settings }: Hinge): ReversedAxis {
  const cosine = bodyA.vectorToWorldFrame(settings.axisA.unit()).dot(bodyB.vectorToWorldFrame(settings.axisB.unit()))
  return !(cosine < -1e-6) ? 'neither' : bodyB.type === BodyType.Dynamic ? 'A' : 'B'
}

function twistFrameOf(hinge: Hinge, reversedAxis = findReversedAxis(hinge)): TwistFrame {
  const axes = { A: hinge.settings.axisA.unit(), B: hinge.settings.axisB.unit() }
  if (reversedAxis !== 'neither') axes[reversedAxis].negate(axes[reversedAxis])
  return referencesAcross(axes.A, axes.B, hinge.settings.rotationBToA)
}

const savedReversedAxis = (): Field => ({
  write: text.write,
  read: (data, path) =>
    data === 'A' || data === 'B' || data === 'neither' ? data : expected(path, 'A, B or neither', data),
  get: (hinge: HingeConstraint, { isExact }) => (isExact ? settingsOf(hinge).reversedAxis : undefined),
  set: (hinge: HingeConstraint, reversedAxis) =>
    Object.assign(settingsOf(hinge), { reversedAxis, keepsReversedAxis: true }),
})

/** The first row counts the whole turns. */
function countOf(hinge: Hinge): number {
  return hinge.measureOf(0) ?? TURN * hinge.settings.startTurns
}

function angleOf(hinge: Hinge, frame = twistFrameOf(hinge)): number {
  return withTurns(twistOf(hinge.bodyA, hinge.bodyB, frame), countOf(hinge))
}

export interface HingeConstraint extends DrivenAxis {
  /**
   * Switches the motor on, and drives to a value of `angle`. Without a `spring`, it closes the error as a critically
   * damped 5 Hz spring would and then holds exactly, within its greatest force.
   */
  setMotorTarget(target: number, spring?: JointSpringOptions): void
  /** A hinge takes no quaternion. This form only keeps it a `PointToPointConstraint` for the type checker. */
  setMotorTarget(target: never, spring?: JointSpringOptions): void
}

/** Lets two bodies turn about one shared axis, with limits and a motor. */
export class HingeConstraint extends PointToPointConstraint {
  static {
    addDrivenAxis(this)
  }

  /** @internal */
  declare readonly [CORE]: JointCore<Types, HingeSettings>

  constructor(bodyA: Body, bodyB: Body, options: HingeConstraintOptions<Vec3Like> = {}) {
    super(bodyA, undefined, bodyB, undefined, checkOptions('Constraint', options))
    for (const key of ['axisA', 'axisB'] as const) {
      if (options[key] != null) directions.set(this, key, options[key])
      const axis = settingsOf(this)[key].clone()
      axis.normalize()
      directions.set(this, key, axis)
    }
    if (options.limits !== undefined) this.limits = options.limits
  }

  /** The axis in `bodyA`'s frame. */
  get axisA(): Vec3 {
    return directions.get(this, 'axisA')
  }
  set axisA(value: Vec3Like) {
    directions.set(this, 'axisA', value)
  }

  get axisB(): Vec3 {
    return directions.get(this, 'axisB')
  }
  set axisB(value: Vec3Like) {
    directions.set(this, 'axisB', value)
  }

  /** How far `bodyB` has turned relative to `bodyA` since the hinge was made, in radians. It counts whole turns. */
  get angle(): number {
    return angleOf(constraintCore(this))
  }

  get rotationalEquation1(): RotationalEquation {
    return equationOf(this, 3)
  }

  get rotationalEquation2(): RotationalEquation {
    return equationOf(this, 4)
  }

  get motorEquation(): RotationalMotorEquation {
    return equationOf(this, MOTOR_EQUATION)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, HingeSettings> {
    return HINGE
  }
}
