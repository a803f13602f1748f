import { constraintCore } from '../../core/joints/constraint-core'
import { DEFINITION, type JointDefinition, type JointSettings } from '../../core/joints/definition'
import { equationOf, Joint, type JointOptions } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import type { JointSpringOptions } from '../../core/joints/joint-spring'
import { changeMotor, type MotorCore, setMotorMaxForce } from '../../core/joints/motor'
import { pointToPointJoint, withPivots } from '../../core/joints/point-to-point'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { ContactEquation } from '../equations/contact-equation'
import type { QuaternionLike } from '../maths/quaternion'
import type { Vec3, Vec3Like } from '../maths/vec3'
import { aimBallMotor, BALL_MOTOR, type BallMotor, ballMotorRows, savedBallMotor } from './ball-motor'
import { POINT_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type PointToPointConstraintOptions<Vector extends Vec3Like = Vec3> = JointOptions<Vector>

interface BallSettings extends JointSettings<Types> {
  motor: BallMotor
}

const ballJoint = (): JointDefinition<Types, BallSettings> => ({
  ...pointToPointJoint<Types>(dimension, POINT_EQUATIONS),
  settings: () => ({ motor: BALL_MOTOR }),
  rows: ballMotorRows,
  saved: (common, _vector, fields) => ({ ...common, motor: savedBallMotor(fields) }),
})

const POINT_TO_POINT = /* @__PURE__ */ ballJoint()

/** Only the ball joints come here: a hinge has a motor of its own, and a lock has none. */
function ballOf(joint: PointToPointConstraint): MotorCore<QuaternionLike> {
  return constraintCore(joint) as JointCore<Types, BallSettings>
}

/** Holds a point of one body to a point of another, and leaves them free to turn unless its motor is on. */
export class PointToPointConstraint extends Joint<Types> {
  /** The last argument is `maxForce`, or any of the options. */
  constructor(
    bodyA: Body,
    pivotA: Vec3Like | undefined,
    bodyB: Body,
    pivotB?: Vec3Like,
    options?: number | PointToPointConstraintOptions<Vec3Like>,
  ) {
    super(bodyA, bodyB, withPivots(pivotA, pivotB, options))
  }

  /**
   * Switches the motor on, and turns `bodyB` the shortest way to `bodyA.quaternion` × `target`. Without a `spring`, it
   * closes the error as a critically damped 5 Hz spring would and then holds exactly, within its greatest torque.
   */
  setMotorTarget(target: QuaternionLike, spring?: JointSpringOptions): void {
    aimBallMotor(ballOf(this), target, spring)
  }

  /** A motor that has never had a target resists turning, as friction does. */
  enableMotor(): void {
    changeMotor(ballOf(this), 'enabled', true)
  }

  disableMotor(): void {
    changeMotor(ballOf(this), 'enabled', false)
  }

  /** The motor's greatest torque about each axis. */
  setMotorMaxForce(maxForce: number): void {
    setMotorMaxForce(ballOf(this), maxForce)
  }

  get equationX(): ContactEquation {
    return equationOf(this, 0)
  }

  get equationY(): ContactEquation {
    return equationOf(this, 1)
  }

  get equationZ(): ContactEquation {
    return equationOf(this, 2)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types> {
    return POINT_TO_POINT
  }
}
