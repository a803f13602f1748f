// The inside of a joint: Rapier's settings, and the engine's constraint that follows them.
import { DistanceConstraint } from '../../../3d/constraints/distance-constraint'
import { TURN } from '../../../3d/constraints/frames'
import { GenericConstraint } from '../../../3d/constraints/generic-constraint'
import { PointToPointConstraint } from '../../../3d/constraints/point-to-point-constraint'
import { ANGULAR, countOf } from '../../../3d/constraints/swing-twist'
import { coreOf } from '../../../core/hidden'
import type { JointAxis } from '../../../core/joints/joint-axis'
import { changeMotor } from '../../../core/joints/motor'
import { isSameServo, servoOf } from '../../../core/joints/servo'
import { MAX_OFFSET } from '../../../core/limits'
import { checkEdits } from '../checks'
import type { AttachedJoint, BodyState } from '../dynamics/body-state'
import { JointType, MotorModel } from '../enums'
import { type Entrant, OUTSIDE } from '../scene'
import { type Drive, editDrive, IDLE, JOINT_CHECKS, type JointSettings } from './joint-data'

const AXES = [0, 1, 2, 3, 4, 5]

/** Limits that are a whole turn apart leave out no angle. */
const isUnlimited = ({ min, max }: Drive, index: number): boolean => index >= ANGULAR && max - min >= TURN
const isFreeServo = (drive: Drive, index: number): boolean => drive.stiffness > 0 && isUnlimited(drive, index)

export class JointState implements Entrant, AttachedJoint {
  entry = OUTSIDE
  isRemoved = false
  private constraint: DistanceConstraint | PointToPointConstraint | GenericConstraint

  constructor(
    readonly body1: BodyState,
    readonly body2: BodyState,
    readonly settings: JointSettings,
    readonly handle: number,
    private readonly list: Map<number, unknown>,
  ) {
    this.constraint = this.make()
    this.applySettings()
    for (const body of [body1, body2]) (body.joints ??= new Set()).add(this)
  }

  get label(): string {
    return `Joint ${this.handle}`
  }

  /** The whole turns that it has made about each angular axis. */
  get turns(): number[] {
    return [0, 1, 2].map((axis) => Math.round((this.axisAt(ANGULAR + axis)?.value ?? 0) / TURN))
  }
  set turns(turns: number[]) {
    if (this.constraint instanceof GenericConstraint) coreOf(this.constraint).settings.startTurns = turns
  }

  enter(): void {
    const { scene } = this.body1
    scene.engine.addConstraint(this.constraint)
    this.entry = scene.entries++
  }

  followBodies(): void {
    const isWanted = !this.isRemoved && this.body1.entry !== OUTSIDE && this.body2.entry !== OUTSIDE
    if (!isWanted) this.leave()
    else if (this.entry === OUTSIDE) this.enter()
  }

  remove(): void {
    this.isRemoved = true
    this.leave()
    for (const { joints } of [this.body1, this.body2]) joints!.delete(this)
    this.body1.scene.servos.delete(this)
    this.list.delete(this.handle)
  }

  set(edits: Partial<JointSettings>): void {
    Object.assign(this.settings, checkEdits(this.label, JOINT_CHECKS, edits))
    this.applySettings()
  }

  private applySettings(): void {
    const { constraint, settings } = this
    constraint.pivotA = settings.anchor1
    constraint.pivotB = settings.anchor2
    constraint.collideConnected = settings.contactsEnabled
    if (!(constraint instanceof GenericConstraint)) return
    constraint.orientationA = settings.frame1
    constraint.orientationB = settings.frame2
    for (const axis of AXES) this.applyDrive(axis)
  }

  drive(index: number, edits: Partial<Drive>): void {
    const { drives } = this.settings
    const drive = editDrive(this.label, drives[index] ?? null, edits)
    while (drives.length < index) drives.push(null)
    drives[index] = drive
    if (this.constraint instanceof PointToPointConstraint) {
      this.leave()
      this.constraint = this.make()
      this.applySettings()
      this.followBodies()
    }
    if (index >= ANGULAR && 'hasLimits' in edits)
      this.wrap(drive, this.axisAt(index)!.value, (drive.min + drive.max) / 2)
    this.applyDrive(index)
  }

  /** Call it before each step in which one of its bodies is awake. A second call changes nothing. */
  followTurns(): void {
    const { constraint, settings, body1, body2 } = this
    if (this.entry === OUTSIDE || (body1.core.isStaticOrAsleep && body2.core.isStaticOrAsleep)) return
    settings.drives.forEach((drive, index) => {
      if (!drive || !isFreeServo(drive, index)) return
      if (this.wrap(drive, countOf(coreOf(constraint as GenericConstraint), index - ANGULAR), drive.targetPos))
        this.applyDrive(index)
    })
  }

  /** Of all the angles that are the same to Rapier, the nearest is meant. Returns whether that is a new one. */
  private wrap(drive: Drive, value: number, angle: number): boolean {
    const { turns } = drive
    return turns !== (drive.turns = Math.round((value - angle) / TURN))
  }

  private leave(): void {
    if (this.entry !== OUTSIDE) this.body1.scene.engine.removeConstraint(this.constraint)
    this.entry = OUTSIDE
  }

  private make(): typeof this.constraint {
    const [a, b] = [this.body1.body, this.body2.body]
    const { jointType, length, stiffness, damping, frame1, frame2, drives } = this.settings
    if (jointType === JointType.Rope)
      return new DistanceConstraint(a, b, { distance: length, limits: { upper: length } })
    if (jointType === JointType.Spring) {
      // Without a spring the engine would make it a rod, and with limits that are never met it is slack.
      const give = stiffness + damping > 0 ? { spring: { stiffness, damping } } : { limits: { upper: MAX_OFFSET } }
      return new DistanceConstraint(a, b, { distance: length, ...give })
    }
    if (jointType === JointType.Spherical && drives.length === 0) return new PointToPointConstraint(a, undefined, b)
    return new GenericConstraint(a, b, { orientationA: frame1, orientationB: frame2 })
  }

  private axisAt(index: number): JointAxis | undefined {
    const { constraint } = this
    if (!(constraint instanceof GenericConstraint)) return undefined
    return (index < ANGULAR ? constraint.linear : constraint.angular)[(['x', 'y', 'z'] as const)[index % 3]]
  }

  private applyDrive(index: number): void {
    if (this.settings.axesMask & (1 << index)) return
    const axis = this.axisAt(index)!
    const drive = this.settings.drives[index] ?? IDLE
    const { min, max, stiffness, damping } = drive
    const shift = TURN * drive.turns
    const [lower, upper] = [min < -MAX_OFFSET ? -Infinity : min + shift, max > MAX_OFFSET ? Infinity : max + shift]
    axis.limits = isUnlimited(drive, index) ? {} : { lower, upper }
    if (isFreeServo(drive, index)) this.body1.scene.servos.add(this)
    if (!drive.hasMotor) return
    const core = coreOf(axis)
    // With neither a stiffness nor a damping, Rapier's motor holds its speed.
    const servo =
      stiffness + damping > 0 ? servoOf(stiffness, damping, drive.model === MotorModel.AccelerationBased) : null
    if (!servo || !isSameServo(servo, core.settings.motor.servo)) changeMotor(core, 'servo', servo)
    changeMotor(core, 'target', drive.targetPos + shift)
    changeMotor(core, 'speed', index < ANGULAR ? drive.targetVel : 0 - drive.targetVel)
    axis.setMotorMaxForce(drive.maxForce)
    axis.enableMotor()
  }
}
