// The joints that programs hold. Impulse joints and multibody joints are the same inside, and both are exact.
import { checkInteger } from '../../../core/validate'
import { checkFields, staleError, Unwrapped } from '../checks'
import type { RigidBody } from '../dynamics/rigid-body'
import { JointAxis, JointType, type MotorModel } from '../enums'
import { copyRotation, copyVector, type Rotation, type Vector } from '../maths'
import { type Drive, freeAxisOf, IDLE, JOINT_CHECKS, type JointSettings } from './joint-data'
import type { Link } from './link'

export class Joint extends Unwrapped {
  /** @internal */
  readonly inside: Link

  /** @internal */
  constructor(
    link: Link,
    public handle: number,
  ) {
    super()
    this.inside = link
  }

  isValid(): boolean {
    return !this.inside.isRemoved
  }

  /** Whether the two bodies collide with each other. At first they do. */
  contactsEnabled(): boolean {
    return this.link.settings.contactsEnabled
  }

  setContactsEnabled(contactsEnabled: boolean): void {
    this.set({ contactsEnabled })
  }

  /** @internal */
  get link(): Link {
    if (this.inside.isRemoved) throw staleError(this.label)
    return this.inside
  }

  /** @internal */
  get label(): string {
    return `Joint ${this.handle}`
  }

  /** @internal */
  protected set(edits: Partial<JointSettings>): void {
    Object.assign(this.link.settings, checkFields(this.label, JOINT_CHECKS, edits, Object.keys(edits)))
    this.link.applySettings()
  }
}

export class ImpulseJoint extends Joint {
  body1(): RigidBody {
    return this.link.body1.owner as RigidBody
  }

  body2(): RigidBody {
    return this.link.body2.owner as RigidBody
  }

  /** As in Rapier, it goes by the axes that are locked, and so a spherical joint, a rope and a spring are generic. */
  type(): JointType {
    const { jointType } = this.link.settings
    return jointType > JointType.Prismatic ? JointType.Generic : jointType
  }

  frameX1(target?: Rotation): Rotation {
    return copyRotation(this.link.settings.frame1, target)
  }

  frameX2(target?: Rotation): Rotation {
    return copyRotation(this.link.settings.frame2, target)
  }

  anchor1(target?: Vector): Vector {
    return copyVector(this.link.settings.anchor1, target)
  }

  anchor2(target?: Vector): Vector {
    return copyVector(this.link.settings.anchor2, target)
  }

  setAnchor1(anchor1: Vector): void {
    this.set({ anchor1 })
  }

  setAnchor2(anchor2: Vector): void {
    this.set({ anchor2 })
  }

  setFrameX1(frame1: Rotation): void {
    this.set({ frame1 })
  }

  setFrameX2(frame2: Rotation): void {
    this.set({ frame2 })
  }

  setLocalFrame1(anchor1: Vector, frame1: Rotation): void {
    this.set({ anchor1, frame1 })
  }

  setLocalFrame2(anchor2: Vector, frame2: Rotation): void {
    this.set({ anchor2, frame2 })
  }
}

/** A joint with one free axis, whose zero is where the two frames agree. */
export class UnitImpulseJoint extends ImpulseJoint {
  limitsEnabled(): boolean {
    return this.axis.hasLimits
  }

  limitsMin(): number {
    return this.axis.min
  }

  limitsMax(): number {
    return this.axis.max
  }

  setLimits(min: number, max: number): void {
    this.drive({ hasLimits: true, min, max })
  }

  configureMotorModel(model: MotorModel): void {
    this.drive({ model })
  }

  setMotorMaxForce(maxForce: number): void {
    this.drive({ maxForce })
  }

  configureMotorVelocity(targetVel: number, factor: number): void {
    this.drive({ hasMotor: true, targetVel, stiffness: 0, damping: factor })
  }

  configureMotorPosition(targetPos: number, stiffness: number, damping: number): void {
    this.configureMotor(targetPos, 0, stiffness, damping)
  }

  /** It gives stiffness × (targetPos − position) + damping × (targetVel − velocity), as a force or as an acceleration. */
  configureMotor(targetPos: number, targetVel: number, stiffness: number, damping: number): void {
    this.drive({ hasMotor: true, targetPos, targetVel, stiffness, damping })
  }

  private get axis(): Readonly<Drive> {
    const { drives, jointType } = this.link.settings
    return drives[freeAxisOf(jointType)] ?? IDLE
  }

  private drive(edits: Partial<Drive>): void {
    this.link.drive(this.label, freeAxisOf(this.link.settings.jointType), edits)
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
    this.drive(axis, { model })
  }

  setMotorMaxForce(axis: JointAxis, maxForce: number): void {
    this.drive(axis, { maxForce })
  }

  configureMotorVelocity(axis: JointAxis, targetVel: number, factor: number): void {
    this.drive(axis, { hasMotor: true, targetVel, stiffness: 0, damping: factor })
  }

  configureMotorPosition(axis: JointAxis, targetPos: number, stiffness: number, damping: number): void {
    this.configureMotor(axis, targetPos, 0, stiffness, damping)
  }

  configureMotor(axis: JointAxis, targetPos: number, targetVel: number, stiffness: number, damping: number): void {
    this.drive(axis, { hasMotor: true, targetPos, targetVel, stiffness, damping })
  }

  private drive(axis: JointAxis, edits: Partial<Drive>): void {
    this.link.drive(this.label, checkInteger(this.label, 'axis', axis, JointAxis.AngX, JointAxis.AngZ), edits)
  }
}

export class MultibodyJoint extends Joint {}
export class UnitMultibodyJoint extends MultibodyJoint {}
export class RevoluteMultibodyJoint extends UnitMultibodyJoint {}
export class PrismaticMultibodyJoint extends UnitMultibodyJoint {}
export class FixedMultibodyJoint extends MultibodyJoint {}
export class SphericalMultibodyJoint extends MultibodyJoint {}
