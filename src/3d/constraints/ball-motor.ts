// The motor of a ball joint, which drives all three axes to one orientation.
import type { JointFields } from '../../core/joints/definition'
import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { JointSpringOptions } from '../../core/joints/joint-spring'
import { aimMotor, idleMotor, isDriving, type Motor, type MotorCore } from '../../core/joints/motor'
import { BASIS, type Row, rowOf, UNUSED_ROW } from '../../core/joints/rows'
import { readServo } from '../../core/joints/servo'
import { MAX_POSITION } from '../../core/limits'
import type { Field } from '../../core/saved/fields'
import { acceptsVector } from '../../core/validate'
import type { QuaternionLike } from '../maths/quaternion'
import { savedRotation, unitQuaternion } from './frames'

export type BallMotor = Motor<QuaternionLike>

const NO_TURN: QuaternionLike = { x: 0, y: 0, z: 0, w: 1 }

export const BALL_MOTOR: BallMotor = /* @__PURE__ */ idleMotor({ isAngular: true, hasEquation: false }, NO_TURN)

export function aimBallMotor(
  joint: MotorCore<QuaternionLike>,
  target: QuaternionLike,
  spring?: JointSpringOptions,
): void {
  if (!acceptsVector(joint.constraint, 'motorTarget', target, 4, MAX_POSITION)) return
  const servo = readServo(joint, spring)
  if (!servo) return
  const old = joint.settings.motor.target
  const unit = unitQuaternion(target)
  aimMotor(joint, unit.x === old.x && unit.y === old.y && unit.z === old.z && unit.w === old.w ? old : unit, servo)
}

/**
 * C is the rotation vector from qA · target to qB, and each row draws one of its components to zero.
 * Before there is a target, they hold Ċ = 0.
 */
export function ballMotorRows(
  joint: { readonly settings: { readonly motor: BallMotor } },
  reachable = (target: QuaternionLike): QuaternionLike => target,
): Row[] {
  const { motor } = joint.settings
  if (!isDriving(motor)) return [UNUSED_ROW, UNUSED_ROW, UNUSED_ROW]
  const { servo, minForce, maxForce } = motor
  const readTarget = (): QuaternionLike => reachable(joint.settings.motor.target)
  const turn = {
    kind: RowKind.Turn,
    referenceA: readTarget(),
    referenceB: NO_TURN,
    minForce,
    maxForce,
    readTarget,
    ...servo,
  }
  return BASIS.map((axisA) => rowOf(turn, servo ? RowMode.Servo : RowMode.Motor, { axisA }))
}

export const savedBallMotor = (fields: JointFields): Field => fields.savedMotor(savedRotation(fields))
