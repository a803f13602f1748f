import { Quaternion } from '../../../3d/maths/quaternion'
import { MAX_SPRING } from '../../../core/joints/joint-spring'
import { MAX_OFFSET } from '../../../core/limits'
import { atan2 } from '../../../core/trig'
import { acceptsObject, refuseZeroLength } from '../../../core/validate'
import {
  type Check,
  checkEdits,
  checkFields,
  type Checks,
  flag,
  integer,
  length,
  number,
  offset,
  rotation,
} from '../checks'
import { JointAxesMask, JointAxis, JointType, MotorModel } from '../enums'
import { clamp, type Rotation, type Vector } from '../maths'
import { isZero, NO_TURN, vec } from '../pose'

/** What a joint is made of. Anchors, axes and frames are in the frames of the two bodies. */
export class JointData {
  declare anchor1: Vector
  declare anchor2: Vector
  declare axis: Vector
  declare axis1: Vector
  declare axis2: Vector
  declare frame1: Rotation
  declare frame2: Rotation
  declare jointType: JointType
  declare limitsEnabled: boolean
  declare limits: number[]
  /** The axes that are locked. */
  declare axesMask: JointAxesMask
  declare stiffness: number
  declare damping: number
  declare length: number

  static fixed(anchor1: Vector, frame1: Rotation, anchor2: Vector, frame2: Rotation): JointData {
    return dataOf({ anchor1, anchor2, frame1, frame2, jointType: JointType.Fixed })
  }

  static spring(rest_length: number, stiffness: number, damping: number, anchor1: Vector, anchor2: Vector): JointData {
    return dataOf({ anchor1, anchor2, length: rest_length, stiffness, damping, jointType: JointType.Spring })
  }

  static rope(length: number, anchor1: Vector, anchor2: Vector): JointData {
    return dataOf({ anchor1, anchor2, length, jointType: JointType.Rope })
  }

  /** `axis` is the x of the joint's frame. */
  static generic(anchor1: Vector, anchor2: Vector, axis: Vector, axesMask: JointAxesMask): JointData {
    return dataOf({ anchor1, anchor2, axis, axesMask, jointType: JointType.Generic })
  }

  static spherical(anchor1: Vector, anchor2: Vector): JointData {
    return dataOf({ anchor1, anchor2, jointType: JointType.Spherical })
  }

  static prismatic(anchor1: Vector, anchor2: Vector, axis: Vector): JointData {
    return dataOf({ anchor1, anchor2, axis, jointType: JointType.Prismatic })
  }

  static revolute(anchor1: Vector, anchor2: Vector, axis: Vector): JointData {
    return dataOf({ anchor1, anchor2, axis, jointType: JointType.Revolute })
  }

  static revoluteWithAxes(anchor1: Vector, anchor2: Vector, axis1: Vector, axis2: Vector): JointData {
    return dataOf({ anchor1, anchor2, axis1, axis2, jointType: JointType.Revolute })
  }
}

const dataOf = (fields: Partial<JointData>): JointData => Object.assign(new JointData(), fields)

/** @internal The limits and the motor of one axis. */
export interface Drive {
  hasLimits: boolean
  min: number
  max: number
  hasMotor: boolean
  model: MotorModel
  targetPos: number
  targetVel: number
  stiffness: number
  damping: number
  maxForce: number
  /** Whole turns to add to the limits and the target. The engine counts a joint's turns, and Rapier does not. */
  turns: number
}

/** @internal */
export interface JointSettings {
  jointType: JointType
  anchor1: Vector
  anchor2: Vector
  frame1: Rotation
  frame2: Rotation
  axesMask: JointAxesMask
  length: number
  stiffness: number
  damping: number
  contactsEnabled: boolean
  /** By `JointAxis`. */
  drives: (Drive | null)[]
}

/** As a `JointAxesMask`. */
const ALL_AXES = 0b111111

/** The greatest 32-bit float. */
const NO_LIMIT = 3.4028234663852886e38

/** @internal */
export const IDLE: Readonly<Drive> = {
  hasLimits: false,
  min: -NO_LIMIT,
  max: NO_LIMIT,
  hasMotor: false,
  model: MotorModel.AccelerationBased,
  targetPos: 0,
  targetVel: 0,
  stiffness: 0,
  damping: 0,
  maxForce: NO_LIMIT,
  turns: 0,
}

/** Programs write Infinity for the greatest that there is. */
const capped =
  (low: number, high: number): Check<number> =>
  (owner, field, value) =>
    clamp(number(low && -Infinity, Infinity)(owner, field, value), low, high)

const target = number(-MAX_OFFSET, MAX_OFFSET)

const DRIVE_CHECKS: Checks<Drive> = {
  hasLimits: flag,
  min: capped(-NO_LIMIT, MAX_OFFSET),
  max: capped(-MAX_OFFSET, NO_LIMIT),
  hasMotor: flag,
  model: integer(0, MotorModel.ForceBased),
  targetPos: target,
  targetVel: target,
  stiffness: capped(0, MAX_SPRING),
  damping: capped(0, MAX_SPRING),
  maxForce: capped(0, NO_LIMIT),
  turns: target,
}

/** @internal Returns the drive with some fields changed. */
export function editDrive(owner: string, drive: Drive | null, edits: Partial<Drive>): Drive {
  const edited = { ...(drive ?? IDLE), ...checkEdits(owner, DRIVE_CHECKS, edits) }
  if (edited.min <= edited.max) return edited
  throw new RangeError(`${owner}: the lower limit must not be above the upper, got ${edited.min} and ${edited.max}.`)
}

/** @internal */
export const JOINT_CHECKS: Checks<JointSettings> = {
  jointType: integer(0, JointType.Generic),
  anchor1: offset,
  anchor2: offset,
  frame1: rotation,
  frame2: rotation,
  axesMask: integer(0, ALL_AXES),
  length,
  stiffness: DRIVE_CHECKS.stiffness,
  damping: DRIVE_CHECKS.damping,
  contactsEnabled: flag,
  drives: (owner, _field, value) => (value as (Drive | null)[]).map((drive) => drive && editDrive(owner, null, drive)),
}

/** The frame whose x is an axis. Its y and z are the orthonormal basis of Duff and others (2017), as Rapier's are. */
function frameAlong(given: Vector): Rotation {
  if (isZero(offset('JointData', 'axis', given))) refuseZeroLength('JointData', 'axis')
  const axis = vec(given).unit()
  const { x, y, z } = axis
  const sign = z < 0 || Object.is(z, -0) ? -1 : 1
  const a = -1 / (sign + z)
  const second = { x: 1 + sign * x * x * a, y: sign * x * y * a, z: -sign * x }
  // The shortest turn that takes x to the axis, and then the twist about it that takes y to the second.
  const swing = new Quaternion().setFromVectors({ x: 1, y: 0, z: 0 }, axis)
  const turned = swing.vmult({ x: 0, y: 1, z: 0 })
  const twist = new Quaternion().setFromAxisAngle(axis, atan2(turned.cross(second).dot(axis), turned.dot(second)))
  return twist.mult(swing)
}

const { LinX, LinY, LinZ, AngX } = JointAxesMask
/** By `JointType`. */
const LOCKED_AXES = [ALL_AXES & ~AngX, ALL_AXES, ALL_AXES & ~LinX, 0, 0, LinX | LinY | LinZ]

/** @internal The one axis of a revolute or a prismatic joint. */
export const freeAxisOf = (type: JointType): number => (type === JointType.Revolute ? JointAxis.AngX : JointAxis.LinX)

/** @internal */
export function settingsFrom(data: JointData): JointSettings {
  acceptsObject('World', 'the joint data', data, 'a JointData')
  const { jointType, axis, axis1 = axis, axis2 = axis } = data
  const isUnit = jointType === JointType.Revolute || jointType === JointType.Prismatic
  const hasAxis = isUnit || jointType === JointType.Generic
  const drives: (Drive | null)[] = []
  if (isUnit && data.limitsEnabled) {
    const limited = editDrive('JointData', null, { hasLimits: true, min: data.limits?.[0], max: data.limits?.[1] })
    drives.push(...Array<null>(freeAxisOf(jointType)).fill(null), limited)
  }
  return checkFields('JointData', JOINT_CHECKS, {
    ...data,
    frame1: hasAxis ? frameAlong(axis1) : (data.frame1 ?? NO_TURN),
    frame2: hasAxis ? frameAlong(axis2) : (data.frame2 ?? NO_TURN),
    axesMask: LOCKED_AXES[jointType] ?? data.axesMask,
    length: data.length ?? 0,
    stiffness: data.stiffness ?? 0,
    damping: data.damping ?? 0,
    contactsEnabled: true,
    drives,
  })
}
