// A motor's settings, the writes to them, and its row.
import { RowMode } from '../../bridge/generated/layout'
import { acceptsNumber, type Components } from '../validate'
import { type Measure, type Row, rowOf } from './rows'
import { isSameServo, isSlack, type Servo } from './servo'
import type { SettingsHolder } from './settings'

/** An angle or a length, or for a ball joint a unit quaternion. */
export type MotorTarget = number | Components

export interface Motor<Target extends MotorTarget = number> {
  /** As in cannon, a motor that turns counts its speed and its torque as A's relative to B. Its row does the reverse. */
  readonly isAngular: boolean
  /** Whether the last of its joint's equations stands for it. */
  readonly hasEquation: boolean
  readonly enabled: boolean
  /** What `enabled` was when the whole joint was disabled, which switches its equation off. */
  readonly wasEnabled: boolean
  readonly speed: number
  /** Means nothing without a servo. */
  readonly target: Target
  /** How it draws towards `target` and `speed` together. Without one, it holds `speed`. */
  readonly servo: Servo | null
  readonly minForce: number
  readonly maxForce: number
}

/** A joint with a motor, or one axis of a joint that has several. */
export interface MotorCore<Target extends MotorTarget = number> extends SettingsHolder<{
  motor: Motor<Target>
  readonly isDisabled: boolean
}> {
  /** In place of `markEdited`, when nothing but a servo's target is new. */
  markRetargeted(): void
}

/** The index of a motor's equation: the last. */
export const MOTOR_EQUATION = -1

/** A motor that is given no limit has this one: without any, it would tear its joint apart against a stop. */
export const DEFAULT_MOTOR_FORCE = 1e6

export function idleMotor<Target extends MotorTarget>(
  { isAngular, hasEquation }: Pick<Motor, 'isAngular' | 'hasEquation'>,
  target: Target,
): Motor<Target> {
  return {
    isAngular,
    hasEquation,
    enabled: false,
    wasEnabled: false,
    speed: 0,
    target,
    servo: null,
    minForce: -DEFAULT_MOTOR_FORCE,
    maxForce: DEFAULT_MOTOR_FORCE,
  }
}

export const LINEAR_MOTOR: Motor = /* @__PURE__ */ idleMotor({ isAngular: false, hasEquation: true }, 0)
export const ANGULAR_MOTOR: Motor = /* @__PURE__ */ idleMotor({ isAngular: true, hasEquation: true }, 0)

/** The value must have been checked. */
export function changeMotor<Target extends MotorTarget, Key extends keyof Motor>(
  joint: MotorCore<Target>,
  key: Key,
  value: Motor<Target>[Key],
): void {
  const { settings } = joint
  if (settings.motor[key] === value) return
  settings.motor = { ...settings.motor, [key]: value }
  joint.markEdited()
}

export function setMotorMaxForce(joint: MotorCore<MotorTarget>, maxForce: number): void {
  if (!acceptsNumber(joint.constraint, `the ${joint.fieldPrefix}motor's maxForce`, maxForce, 0, Infinity)) return
  changeMotor(joint, 'minForce', -maxForce)
  changeMotor(joint, 'maxForce', maxForce)
}

/** The setting that says whether the motor runs while its joint is enabled. */
export function switchOf({ settings }: MotorCore<MotorTarget>): 'enabled' | 'wasEnabled' {
  return settings.isDisabled && settings.motor.hasEquation ? 'wasEnabled' : 'enabled'
}

/** Switches the motor on, to come to rest at a target that has been checked. A disabled joint stays disabled. */
export function aimMotor<Target extends MotorTarget>(joint: MotorCore<Target>, target: Target, servo: Servo): void {
  const { settings } = joint
  changeMotor(joint, switchOf(joint), true)
  changeMotor(joint, 'speed', 0)
  if (!isSameServo(servo, settings.motor.servo)) changeMotor(joint, 'servo', servo)
  if (target === settings.motor.target) return
  settings.motor = { ...settings.motor, target }
  joint.markRetargeted()
}

/** Whether it has any force to give. */
export function isDriving({ enabled, servo }: Motor<MotorTarget>): boolean {
  return enabled && !(servo && isSlack(servo))
}

/** Ċ = speed, or with a servo F = k (zero + target − C) + c (speed − Ċ). Either has a force between the bounds. */
export function motorRow(joint: { readonly settings: { readonly motor: Motor } }, measure: Measure, zero = 0): Row {
  const { motor } = joint.settings
  if (!isDriving(motor)) return rowOf(measure, RowMode.Off)
  const { isAngular, hasEquation, servo, minForce, maxForce } = motor
  const speed = isAngular ? -motor.speed : motor.speed
  const equation = hasEquation ? MOTOR_EQUATION : undefined
  const drive = isAngular
    ? { target: speed, minForce: -maxForce, maxForce: -minForce, equation, sign: -1 }
    : { target: speed, minForce, maxForce, equation, sign: 1 }
  if (!servo) return rowOf(measure, RowMode.Motor, drive)
  const readTarget = (): number => zero + joint.settings.motor.target
  return rowOf(measure, RowMode.Servo, Object.assign(drive, servo, { target: readTarget(), speed, readTarget }))
}
