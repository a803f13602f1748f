import { RowKind, RowMode } from '../../bridge/generated/layout'
import { CORE } from '../../core/hidden'
import { DEFINITION, type JointDefinition, type JointSettings } from '../../core/joints/definition'
import { equationOf, type JointOptions } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import { rowOf } from '../../core/joints/rows'
import { setNumber, settingsOf, vectors } from '../../core/joints/settings'
import { number } from '../../core/saved/fields'
import { checkOptions } from '../../core/validate'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { ConeEquation, RotationalEquation } from '../equations/rotational-equation'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { BALL_MOTOR, type BallMotor, ballMotorRows, savedBallMotor } from './ball-motor'
import { eitherWay, referencesAlongTangents, withinCone } from './frames'
import { CONE_TWIST_EQUATIONS } from './joint-equations'
import { PointToPointConstraint } from './point-to-point-constraint'
import type { Types } from './types'

export type ConeTwistConstraintOptions<Vector extends Vec3Like = Vec3> = JointOptions<Vector> & {
  /** The cone's axis in each body's frame. */
  axisA?: Vector
  axisB?: Vector
  angle?: number
  twistAngle?: number
}

interface ConeTwistSettings extends JointSettings<Types> {
  axisA: Vec3
  axisB: Vec3
  angle: number
  twistAngle: number
  motor: BallMotor
}

const CONE_TWIST: JointDefinition<Types, ConeTwistSettings> = {
  dimension,
  hasPointConstraint: true,
  settings: () => ({
    collideConnected: false,
    axisA: new Vec3(),
    axisB: new Vec3(),
    angle: 0,
    twistAngle: 0,
    motor: BALL_MOTOR,
  }),

  // −twistAngle ≤ twist ≤ twistAngle, and swing = acos(a · b) ≤ angle, where a and b are the two axes.
  // A cone of no width has no direction to push in. It keeps 0 ≤ t · b ≤ 0 instead, for each t across A's axis.
  rows(joint) {
    const { axisA, axisB, angle, twistAngle } = joint.settings
    const frame = referencesAlongTangents(axisA, axisB)
    const hasAxes = !axisA.isZero() && !axisB.isZero()
    const when = (isUsed: boolean, mode: RowMode): RowMode => (isUsed && hasAxes ? mode : RowMode.Off)
    const twist = { kind: RowKind.Twist, ...frame, equation: 4 }
    const swing = { kind: RowKind.Swing, ...frame, equation: 3 }
    const across = [frame.referenceA, frame.axisA.cross(frame.referenceA)].flatMap((tangent) => {
      const align = { kind: RowKind.Align, axisA: tangent, axisB: frame.axisB, ...eitherWay(frame.axisA), equation: 3 }
      return [
        rowOf(align, when(angle === 0, RowMode.AtMost)),
        rowOf(align, when(angle === 0, RowMode.AtLeast), { sign: -1 }),
      ]
    })
    return [
      ...ballMotorRows(joint, (target) => (hasAxes ? withinCone(target, frame, angle, twistAngle) : target)),
      rowOf(twist, when(twistAngle < Math.PI, RowMode.AtLeast), { target: -twistAngle, sign: -1 }),
      rowOf(twist, when(twistAngle < Math.PI, RowMode.AtMost), { target: twistAngle }),
      rowOf(swing, when(angle > 0 && angle < Math.PI, RowMode.AtMost), { target: angle }),
      ...across,
    ]
  },

  saved: (common, vector, fields) => ({
    ...common,
    axisA: vector,
    axisB: vector,
    angle: number,
    twistAngle: number,
    motor: savedBallMotor(fields),
  }),
  equations: CONE_TWIST_EQUATIONS,
}

/** A ball joint whose axes stay within a cone and twist only so far, as a shoulder does. */
export class ConeTwistConstraint extends PointToPointConstraint {
  /** @internal */
  declare readonly [CORE]: JointCore<Types, ConeTwistSettings>

  constructor(bodyA: Body, bodyB: Body, options: ConeTwistConstraintOptions<Vec3Like> = {}) {
    super(bodyA, undefined, bodyB, undefined, checkOptions('Constraint', options))
    if (options.axisA != null) vectors.set(this, 'axisA', options.axisA)
    if (options.axisB != null) vectors.set(this, 'axisB', options.axisB)
    if (options.angle !== undefined) this.angle = options.angle
    if (options.twistAngle !== undefined) this.twistAngle = options.twistAngle
  }

  /** The axis in `bodyA`'s frame. While either axis is zero, the joint turns freely. */
  get axisA(): Vec3 {
    return vectors.get(this, 'axisA')
  }
  set axisA(value: Vec3Like) {
    vectors.set(this, 'axisA', value)
  }

  get axisB(): Vec3 {
    return vectors.get(this, 'axisB')
  }
  set axisB(value: Vec3Like) {
    vectors.set(this, 'axisB', value)
  }

  /** The greatest angle between the axes. From π on there is no limit. */
  get angle(): number {
    return settingsOf(this).angle
  }
  set angle(value: number) {
    setNumber(this, 'angle', value, 0, Infinity)
  }

  /** The greatest twist about the axes, either way. From π on there is no limit. */
  get twistAngle(): number {
    return settingsOf(this).twistAngle
  }
  set twistAngle(value: number) {
    setNumber(this, 'twistAngle', value, 0, Infinity)
  }

  get coneEquation(): ConeEquation {
    return equationOf(this, 3)
  }

  get twistEquation(): RotationalEquation {
    return equationOf(this, 4)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, ConeTwistSettings> {
    return CONE_TWIST
  }
}
