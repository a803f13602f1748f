// The joints that programs hold. Impulse joints and multibody joints are the same inside, and both are exact.
import { checkInteger } from '../../../core/validate'
import { Unwrapped } from '../checks'
import type { RigidBody } from '../dynamics/rigid-body'
import { JointAxis, JointType, type MotorModel } from '../enums'
import { INSIDE, live } from '../inside'
import { copyRotation, copyVector, type Rotation, type Vector } from '../maths'
import { type Drive, freeAxisOf, IDLE } from './joint-data'
import type { JointState } from './joint-state'

export class Joint extends Unwrapped {
  /** @internal */
  readonly [INSIDE]: JointState

  /** @internal */
  constructor(
    state: JointState,
    public handle: number,
  ) {
    super()
    this[INSIDE] = state
  }

  isValid(): boolean {
    return !this[INSIDE].isRemoved
  }

  /** Whether the two bodies collide with each other. At first they do. */
  contactsEnabled(): boolean {
    return live(this).settings.contactsEnabled
  }

  setContactsEnabled(contactsEnabled: boolean): void {
    live(this).set({ contactsEnabled })
  }
}

export class ImpulseJoint extends Joint {
  body1(): RigidBody {
    return live(this).body1.owner as RigidBody
  }

  body2(): RigidBody {
    return live(this).body2.owner as RigidBody
  }

  /** As in Rapier, it goes by the axes that are locked, and so a spherical joint, a rope and a spring are generic. */
  type(): JointType {
    const { jointType } = live(this).settings
    return jointType > JointType.Prismatic ? JointType.Generic : jointType
  }

  frameX1(target?: Rotation): Rotation {
    return copyRotation(live(this).settings.frame1, target)
  }

  frameX2(target?: Rotation): Rotation {
    return copyRotation(live(this).settings.frame2, target)
  }

  anchor1(target?: Vector): Vector {
    return copyVector(live(this).settings.anchor1, target)
  }

  anchor2(target?: Vector): Vector {
    return copyVector(live(this).settings.anchor2, target)
  }

  setAnchor1(anchor1: Vector): void {
    live(this).set({ anchor1 })
  }

  setAnchor2(anchor2: Vector): void {
    live(this).set({ anchor2 })
  }

  setFrameX1(frame1: Rotation): void {
    live(this).set({ frame1 })
  }

  setFrameX2(frame2: Rotation): void {
    live(this).set({ frame2 })
  }

  setLocalFrame1(anchor1: Vector, frame1: Rotation): void {
    live(this).set({ anchor1, frame1 })
  }

  setLocalFrame2(anchor2: Vector, frame2: Rotation): void {
    live(this).set({ anchor2, frame2 })
  }
}

function unitDrive(joint: Joint): Readonly<Drive> {
  const { drives, jointType } = live(joint).settings
  return drives[freeAxisOf(jointType)] ?? IDLE
}

function driveUnit(joint: Joint, edits: Partial<Drive>): void {
  live(joint).drive(freeAxisOf(live(joint).settings.jointType), edits)
}

function driveAbout(joint: Joint, axis: JointAxis, edits: Partial<Drive>): void {
  live(joint).drive(checkInteger(live(joint).label, 'axis', axis, JointAxis.AngX, JointAxis.AngZ), edits)
}

/** A joint with one free axis, whose zero is where the two frames agree. */
export class UnitImpulseJoint extends ImpulseJoint {
  limitsEnabled(): boolean {
    return unitDrive(this).hasLimits
  }

  limitsMin(): number {
    return unitDrive(this).min
  }

  limitsMax(): number {
    return unitDrive(this).max
  }

  setLimits(min: number, max: number): void {
    driveUnit(this, { hasLimits: true, min, max })
  }

  configureMotorModel(model: MotorModel): void {
    driveUnit(this, { model })
  }

  setMotorMaxForce(maxForce: number): void {
    driveUnit(this, { maxForce })
  }

  configureMotorVelocity(targetVel: number, factor: number): void {
    driveUnit(this, { hasMotor: true, targetVel, stiffness: 0, damping: factor })
  }

  configureMotorPosition(targetPos: number, stiffness: number, damping: number): void {
    this.configureMotor(targetPos, 0, stiffness, damping)
  }

  /** It gives stiffness × (targetPos − position) + damping × (targetVel − velocity), as a force or as an acceleration. */
  configureMotor(targetPos: number, targetVel: number, stiffness: number, damping: number): void {
    driveUnit(this, { hasMotor: true, targetPos, targetVel, stiffness, damping })
  }
}

export class RevoluteImpulseJoint extends UnitImpulseJoint {}
export class PrismaticImpulseJoint extends UnitImpulseJoint {}
export class FixedImpulseJoint extends ImpulseJoint {}
export class GenericImpulseJoint extends ImpulseJoint {}
export class RopeImpulseJoint extends GenericImpulseJoint {}
export class SpringImpulseJoint extends GenericImpulseJoint {}

/** Each of its three angular axes has a motor, as a `UnitImpulseJoint`'s has. */
export class SphericalImpulseJoint extends GenericImpulseJoint {
  configureMotorModel(axis: JointAxis, model: MotorModel): void {
    driveAbout(this, axis, { model })
  }

  setMotorMaxForce(axis: JointAxis, maxForce: number): void {
    driveAbout(this, axis, { maxForce })
  }

  configureMotorVelocity(axis: JointAxis, targetVel: number, factor: number): void {
    driveAbout(this, axis, { hasMotor: true, targetVel, stiffness: 0, damping: factor })
  }

  configureMotorPosition(axis: JointAxis, targetPos: number, stiffness: number, damping: number): void {
    this.configureMotor(axis, targetPos, 0, stiffness, damping)
  }

  configureMotor(axis: JointAxis, targetPos: number, targetVel: number, stiffness: number, damping: number): void {
    driveAbout(this, axis, { hasMotor: true, targetPos, targetVel, stiffness, damping })
  }
}

export class MultibodyJoint extends Joint {}
export class UnitMultibodyJoint extends MultibodyJoint {}
export class RevoluteMultibodyJoint extends UnitMultibodyJoint {}
export class PrismaticMultibodyJoint extends UnitMultibodyJoint {}
export class FixedMultibodyJoint extends MultibodyJoint {}
export class SphericalMultibodyJoint extends MultibodyJoint {}
