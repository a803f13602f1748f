import { acceptsNumber, checkOptions, describe, LABEL, refuse, reject, REJECT } from '../../core/validate'
import { attachCore, CORE, coreOf } from '../../core/hidden'
import { MAX_FORCE, MAX_SPEED } from '../../core/limits'
import { axesOf, unwrapBody } from '../../core/body/solver-body'
import { type Restore, restoreAll, saveArray, saveFields } from '../../core/sync/table'
import { atan2, cos, sin } from '../../core/trig'
import type { Attachment } from '../../core/world/attachments'
import { Body } from '../body'
import { HingeConstraint } from '../constraints/hinge-constraint'
import { Quaternion } from '../maths/quaternion'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { Box } from '../shapes/box'
import { Sphere } from '../shapes/sphere'
import type { World } from '../world'
import { acceptsWorld, attach, detach, isSameWorld } from './attaching'

export type RigidVehicleOptions<Vector extends Vec3Like = Vec3> = { coordinateSystem?: Vector; chassisBody?: Body }

export type RigidWheelOptions<Vector extends Vec3Like = Vec3> = {
  body?: Body
  /** In the chassis's frame, as are the other two. */
  position?: Vector
  axis?: Vector
  /** The vertical, about which the wheel steers. By default y, or z if the axis is y. */
  direction?: Vector
}

interface RigidVehicleCore extends Attachment {
  readonly owner: RigidVehicle
  /** For each wheel. One that has never been steered has no angle. */
  readonly steering: { vertical: Vec3; angle?: number }[]
}

/** @internal A method of a rigid vehicle, which makes the bodies that it is not given. */
export const MAKE_BODY: unique symbol = Symbol('make body')

/** A car whose wheels are bodies on hinges. */
export class RigidVehicle {
  /** @internal */
  declare readonly [CORE]: RigidVehicleCore
  chassisBody: Body
  /** A label for your own use. Each wheel's `axis` and `direction` decide how it turns. */
  coordinateSystem = new Vec3(1, 2, 3)
  wheelBodies: Body[] = []
  constraints: (HingeConstraint & { motorTargetVelocity?: number })[] = []
  /** Before steering, in the chassis's frame. */
  wheelAxes: Vec3[] = []
  /** The torque on each wheel, in every step. */
  wheelForces: number[] = []

  constructor(options: RigidVehicleOptions<Vec3Like> = {}) {
    const listener = (): void => this.wheelForces.forEach((torque, index) => this.applyWheelForce(torque, index))
    attachCore<RigidVehicleCore>(this, {
      kind: 'vehicle',
      owner: this,
      get bodies() {
        const { chassisBody, wheelBodies } = this.owner
        return [chassisBody, ...wheelBodies]
      },
      steering: [],
      listener,
      save: () => save(this),
    })
    const chassis =
      checkOptions('RigidVehicle', options).chassisBody ??
      this[MAKE_BODY]({ mass: 1, shape: new Box(new Vec3(5, 0.5, 2)) })
    if (axesOf(chassis) !== 3) refuse('RigidVehicle', 'chassisBody', 'a Body', chassis)
    this.chassisBody = unwrapBody(chassis)
    if (options.coordinateSystem) this.coordinateSystem.copy(options.coordinateSystem)
  }

  /** Puts the wheel in its place on the chassis, and returns its index. */
  addWheel(options: RigidWheelOptions<Vec3Like> = {}): number {
    const { chassisBody: chassis } = this
    const { body = this[MAKE_BODY]({ mass: 1, shape: new Sphere(1.2) }), position } = checkOptions(
      'RigidVehicle',
      options,
    )
    const axis = options.axis ?? new Vec3(0, 0, 1)
    const joint = { pivotA: position, axisA: axis, axisB: axis }
    // Made first to check the options, while nothing has been changed.
    body.position = new HingeConstraint(chassis, body, joint).getWorldPivotA()
    if (body.quaternion.w === 1) body.quaternion = chassis.quaternion
    const hinge = new HingeConstraint(chassis, body, joint)
    this.constraints.push(hinge)
    this.wheelAxes.push(new Vec3().copy(axis))
    coreOf(this).steering.push({ vertical: verticalOf(options.direction, hinge.axisA) })
    this.wheelForces.push(0)
    return this.wheelBodies.push(hinge.bodyB) - 1
  }

  /**
   * Turns a wheel's axle about the vertical by so many radians. Wheels that are given the same angle are linked as
   * in a real car: the inner one turns further and the outer one less, so that neither has to scrub.
   */
  setSteeringValue(value: number, wheelIndex: number): void {
    hingeAt(this, wheelIndex)
    if (!acceptsNumber(this, 'steering', value, -1e6, 1e6)) return
    coreOf(this).steering[wheelIndex].angle = value
    coreOf(this).steering.forEach(({ vertical, angle }, index) => {
      if (angle === undefined) return
      const turn = new Quaternion().setFromAxisAngle(vertical, linkedAngle(this, index, angle))
      turn.vmult(this.wheelAxes[index].unit(), this.constraints[index].axisA)
    })
  }

  /** Drives a wheel at so many radians per second about its axis, relative to the chassis. */
  setMotorSpeed(value: number, wheelIndex: number): void {
    const hinge = hingeAt(this, wheelIndex)
    if (!acceptsNumber(this, 'motor speed', value, -MAX_SPEED, MAX_SPEED)) return
    hinge.motorTargetVelocity = value
    hinge.setMotorSpeed(-value)
    hinge.enableMotor()
  }

  disableMotor(wheelIndex: number): void {
    hingeAt(this, wheelIndex).disableMotor()
  }

  /** Sets a torque that lasts until it is set again. */
  setWheelForce(value: number, wheelIndex: number): void {
    hingeAt(this, wheelIndex)
    if (acceptsNumber(this, 'wheel force', value, -MAX_FORCE, MAX_FORCE)) this.wheelForces[wheelIndex] = value
  }

  /** Applies a torque for the next step. */
  applyWheelForce(value: number, wheelIndex: number): void {
    const wheel = hingeAt(this, wheelIndex).bodyB
    if (value !== 0) wheel.applyTorque(wheel.vectorToWorldFrame(this.wheelAxes[wheelIndex]).scale(value))
  }

  /** Its spin about its unsteered axis, in radians per second. */
  getWheelSpeed(wheelIndex: number): number {
    return hingeAt(this, wheelIndex).bodyB.angularVelocity.dot(
      this.chassisBody.vectorToWorldFrame(this.wheelAxes[wheelIndex]),
    )
  }

  addToWorld(world: World): void {
    if (!acceptsWorld(this, world)) return
    if (!isSameWorld(world, this.chassisBody.world)) detach(coreOf(this), this.chassisBody.world)
    for (const body of [...this.wheelBodies, this.chassisBody]) world.addBody(body)
    for (const hinge of this.constraints) world.addConstraint(hinge)
    attach(coreOf(this), world)
  }

  removeFromWorld(world: World): void {
    if (!acceptsWorld(this, world)) return
    detach(coreOf(this), world)
    for (const hinge of this.constraints) world.removeConstraint(hinge)
    for (const body of [...this.wheelBodies, this.chassisBody]) world.removeBody(body)
  }

  /** @internal */
  [MAKE_BODY](options: ConstructorParameters<typeof Body>[0]): Body {
    return new Body(options)
  }

  /** @internal */
  get [LABEL](): string {
    return 'RigidVehicle'
  }

  /** @internal */
  [REJECT](error: Error): void {
    reject(this.chassisBody, error)
  }
}

/** Its bodies and hinges go back with the world's. */
function save(vehicle: RigidVehicle): Restore {
  const { steering } = coreOf(vehicle)
  const { wheelBodies, constraints, wheelAxes, wheelForces } = vehicle
  return restoreAll([
    saveFields([vehicle], ['chassisBody', 'wheelBodies', 'constraints', 'wheelAxes', 'wheelForces']),
    ...[wheelBodies, constraints, wheelAxes, wheelForces, steering].map(saveArray<unknown>),
    saveFields(steering, ['angle']),
    saveFields([vehicle.coordinateSystem, ...wheelAxes], ['x', 'y', 'z']),
    saveFields(constraints, ['motorTargetVelocity']),
  ])
}

/** Ackermann's rule: every axle points at one centre, on the line of the wheels that are not steered. */
function linkedAngle(vehicle: RigidVehicle, index: number, angle: number): number {
  const middleOf = (wanted: number): Vec3 | undefined => {
    const hinges = vehicle.constraints.filter((_, i) => (coreOf(vehicle).steering[i].angle ?? 0) === wanted)
    return hinges.length > 0
      ? hinges.reduce((sum, { pivotA }) => sum.addScaledVector(1 / hinges.length, pivotA), new Vec3())
      : undefined
  }
  const [steered, fixed] = [middleOf(angle)!, middleOf(0)]
  const axle = vehicle.wheelAxes[index].unit()
  const wheelbase = fixed ? steered.vsub(fixed).dot(coreOf(vehicle).steering[index].vertical.cross(axle)) : 0
  const offset = vehicle.constraints[index].pivotA.vsub(steered).dot(axle)
  if (Math.abs(wheelbase) <= 1e-6 * Math.abs(offset)) return angle
  return atan2(sin(angle), cos(angle) + (offset / wheelbase) * sin(angle))
}

function hingeAt(vehicle: RigidVehicle, index: number): RigidVehicle['constraints'][number] {
  if (vehicle.constraints[index]) return vehicle.constraints[index]
  throw new RangeError(`RigidVehicle: wheelIndex must be below ${vehicle.constraints.length}, got ${describe(index)}.`)
}

/** Up or down, `direction` gives the same sense of steering. One that lies along the axle is no vertical. */
function verticalOf(direction: Vec3Like | undefined, axle: Vec3): Vec3 {
  const candidates = [new Vec3().copy(direction ?? new Vec3()), new Vec3(0, 1, 0), new Vec3(0, 0, 1)]
  const vertical = candidates.find((candidate) => candidate.cross(axle.unit()).length() > 1e-3)!.unit()
  return vertical.x + vertical.y + vertical.z < 0 ? vertical.negate() : vertical
}
