import { acceptsNumber, describe, LABEL, refuse, reject, REJECT } from '../../core/validate'
import { attachCore, CORE, coreOf } from '../../core/hidden'
import { VELOCITY } from '../../bridge/body-record'
import { bodyCore } from '../../core/body/body'
import { MAX_FORCE } from '../../core/limits'
import { BASIS } from '../../core/joints/rows'
import { axesOf, unwrapBody } from '../../core/body/solver-body'
import { type Restore, restoreAll, saveArray, saveFields } from '../../core/sync/table'
import type { Attachment } from '../../core/world/attachments'
import { Body } from '../body'
import type { Constraint } from '../constraints/constraint'
import { Quaternion } from '../maths/quaternion'
import type { Transform } from '../maths/transform'
import { Vec3, type Vec3Like } from '../maths/vec3'
import type { World } from '../world'
import { acceptsWorld, attach, detach, isSameWorld } from './attaching'
import { dot, readVector, rotationOf, toWorld, velocityAt } from './plain-maths'
import { findSuspensionForces } from './suspension'
import { Tyres } from './tyres'
import { applyWheelOptions, saveWheels, WheelInfo, type WheelInfoOptions } from './wheel-info'

export type RaycastVehicleOptions = {
  chassisBody: Body
  /** Which of the chassis's axes is which: 0 for x, 1 for y, 2 for z. */
  indexRightAxis?: number
  indexForwardAxis?: number
  indexUpAxis?: number
}

/** The share of its spin that a wheel in the air keeps from one step to the next. */
const FREE_SPIN = 0.99

const SAVED = [
  'chassisBody',
  'wheelInfos',
  'constraints',
  'world',
  'indexRightAxis',
  'indexForwardAxis',
  'indexUpAxis',
  'sliding',
  'numWheelsOnGround',
  'currentVehicleSpeedKmHour',
] as const

const axis = /* @__PURE__ */ new Vec3()
const bottom = /* @__PURE__ */ new Vec3()
const velocity = /* @__PURE__ */ new Vec3()
const turn = /* @__PURE__ */ new Quaternion()

/** The inside of a raycast vehicle. */
class RaycastVehicleCore implements Attachment {
  readonly kind = 'vehicle'
  readonly tyres = new Tyres()
  readonly rayOptions = { skipBackfaces: true, skipTriggers: true, ignoreBody: null as Body | null }

  constructor(readonly owner: RaycastVehicle) {}

  get bodies(): Body[] {
    return [this.owner.chassisBody]
  }

  get listener(): () => void {
    return this.owner.preStepCallback
  }

  save(): Restore {
    const vehicle = this.owner
    return restoreAll([
      saveFields([vehicle], SAVED),
      saveArray(vehicle.wheelInfos),
      saveArray(vehicle.constraints),
      ...saveWheels(vehicle.wheelInfos),
      this.tyres.save(vehicle),
    ])
  }

  enter(world: World): void {
    this.owner.world = world
  }

  leave(): void {
    this.owner.world = null
  }
}

/** A car that is one body. Each wheel is a ray that finds the ground, with a spring and a tyre at its end. */
export class RaycastVehicle {
  /** @internal */
  declare readonly [CORE]: RaycastVehicleCore
  chassisBody: Body
  wheelInfos: WheelInfo[] = []
  world: World | null = null
  indexRightAxis = 2
  indexForwardAxis = 0
  indexUpAxis = 1
  /** Whether any tyre slid in the last step. */
  sliding = false
  numWheelsOnGround = 0
  /** Negative while it moves backwards. */
  currentVehicleSpeedKmHour = 0
  /** Added to and removed from the world along with the chassis. */
  constraints: Constraint[] = []
  /** What `addToWorld` has the world call before each solve. */
  preStepCallback = (): void => {
    // An earlier listener of the same step may have removed it.
    if (this.world) this.updateVehicle(this.world.dt)
  }

  constructor(options: RaycastVehicleOptions) {
    attachCore(this, new RaycastVehicleCore(this))
    const chassis = options?.chassisBody
    if (axesOf(chassis) !== 3) refuse('RaycastVehicle', 'chassisBody', 'a Body', chassis)
    this.chassisBody = unwrapBody(chassis)
    for (const field of ['indexRightAxis', 'indexForwardAxis', 'indexUpAxis'] as const) {
      const index = options[field] ?? this[field]
      if (index === 0 || index === 1 || index === 2) this[field] = index
      else refuse(this, field, '0, 1 or 2', index, RangeError)
    }
  }

  /** Returns the wheel's index. */
  addWheel(options: WheelInfoOptions<Vec3Like> = {}): number {
    const wheel = new WheelInfo()
    applyWheelOptions(wheel, options, this)
    return this.wheelInfos.push(wheel) - 1
  }

  setSteeringValue(value: number, wheelIndex: number): void {
    control(this, 'steering', value, wheelIndex)
  }

  /** The force lasts until it is set again. */
  applyEngineForce(value: number, wheelIndex: number): void {
    control(this, 'engineForce', value, wheelIndex)
  }

  setBrake(brake: number, wheelIndex: number): void {
    control(this, 'brake', brake, wheelIndex)
  }

  addToWorld(world: World): void {
    if (!acceptsWorld(this, world)) return
    detach(coreOf(this), this.world)
    world.addBody(this.chassisBody)
    for (const constraint of this.constraints) world.addConstraint(constraint)
    attach(coreOf(this), world)
    this.world = world
  }

  removeFromWorld(world: World): void {
    if (!acceptsWorld(this, world)) return
    for (const constraint of this.constraints) world.removeConstraint(constraint)
    world.removeBody(this.chassisBody)
    detach(coreOf(this), world)
    if (isSameWorld(world, this.world)) this.world = null
  }

  /** One step's work: find the ground, carry the chassis, grip, and turn the wheels. */
  updateVehicle(timeStep: number): void {
    const { chassisBody: chassis, wheelInfos: wheels } = this
    readVector(bodyCore(chassis), VELOCITY, velocity)
    const isBackwards = dot(axisInWorld(this, this.indexForwardAxis), velocity) < 0
    this.currentVehicleSpeedKmHour = (isBackwards ? -3.6 : 3.6) * Math.sqrt(dot(velocity, velocity))
    for (let i = 0; i < wheels.length; i++) {
      this.updateWheelTransform(i)
      this.castRay(wheels[i])
    }
    this.updateSuspension(timeStep)
    const { tyres } = coreOf(this)
    tyres.review(this)
    if (chassis.sleepState === Body.SLEEPING) return tyres.lean(this)
    tyres.carry(this)
    this.updateFriction(timeStep)
    for (let i = 0; i < wheels.length; i++) roll(this, wheels[i], timeStep)
  }

  /** Finds the ground under a wheel. Returns its distance from the top of the suspension, or -1. */
  castRay(wheel: WheelInfo): number {
    this.updateWheelTransformWorld(wheel)
    const { chassisConnectionPointWorld: top, raycastResult: hit, suspensionRestLength: rest } = wheel
    const { rayOptions } = coreOf(this)
    rayOptions.ignoreBody = this.chassisBody
    top.addScaledVector(rest + wheel.radius, wheel.directionWorld, bottom)
    hit.reset()
    this.world?.raycastClosest(top, bottom, rayOptions, hit)
    wheel.isInContact = hit.hasHit
    const stretch = hit.distance - wheel.radius - rest
    wheel.suspensionLength = rest + Math.min(Math.max(stretch, -wheel.maxSuspensionTravel), wheel.maxSuspensionTravel)
    wheel.updateWheel(this.chassisBody)
    return hit.distance
  }

  /** Sets each wheel's `suspensionForce`. A suspension pushes and never pulls. */
  updateSuspension(timeStep: number): void {
    findSuspensionForces(this.chassisBody, this.wheelInfos, timeStep)
  }

  /** Applies the engine, the brakes and the tyres' grip, as forces for the coming step. */
  updateFriction(timeStep: number): void {
    coreOf(this).tyres.grip(this, timeStep)
    this.numWheelsOnGround = 0
    this.sliding = false
    for (const wheel of this.wheelInfos) {
      if (wheel.raycastResult.body) this.numWheelsOnGround++
      this.sliding ||= wheel.sliding
    }
  }

  /** Brings a wheel's mounting into the world's frame. */
  updateWheelTransformWorld(wheel: WheelInfo): void {
    const chassis = bodyCore(this.chassisBody)
    toWorld(chassis, wheel.chassisConnectionPointLocal, wheel.chassisConnectionPointWorld)
    rotationOf(chassis).vmult(wheel.directionLocal, wheel.directionWorld)
    rotationOf(chassis).vmult(wheel.axleLocal, wheel.axleWorld)
  }

  /** Brings a wheel's `worldTransform` up to date with the chassis. Call it before drawing. */
  updateWheelTransform(wheelIndex: number): void {
    const wheel = wheelAt(this, wheelIndex)
    this.updateWheelTransformWorld(wheel)
    const { position, quaternion } = wheel.worldTransform
    rotationOf(bodyCore(this.chassisBody)).mult(
      turn.setFromAxisAngle(wheel.directionLocal.negate(axis), wheel.steering),
      quaternion,
    )
    axis.copy(wheel.axleLocal).normalize()
    quaternion.mult(turn.setFromAxisAngle(axis, wheel.rotation), quaternion).normalize()
    wheel.chassisConnectionPointWorld.addScaledVector(wheel.suspensionLength, wheel.directionWorld, position)
  }

  getWheelTransformWorld(wheelIndex: number): Transform {
    return wheelAt(this, wheelIndex).worldTransform
  }

  /** @internal */
  get [LABEL](): string {
    return 'RaycastVehicle'
  }

  /** @internal */
  [REJECT](error: Error): void {
    reject(this.chassisBody, error)
  }
}

function wheelAt(vehicle: RaycastVehicle, index: number): WheelInfo {
  if (vehicle.wheelInfos[index]) return vehicle.wheelInfos[index]
  throw new RangeError(`RaycastVehicle: wheelIndex must be below ${vehicle.wheelInfos.length}, got ${describe(index)}.`)
}

function control(
  vehicle: RaycastVehicle,
  field: 'steering' | 'engineForce' | 'brake',
  value: number,
  index: number,
): void {
  const wheel = wheelAt(vehicle, index)
  if (
    acceptsNumber(vehicle, field, value, field === 'brake' ? 0 : -MAX_FORCE, field === 'brake' ? Infinity : MAX_FORCE)
  )
    wheel[field] = value
}

/** Only until the next call. */
function axisInWorld(vehicle: RaycastVehicle, index: number): Vec3 {
  return rotationOf(bodyCore(vehicle.chassisBody)).vmult(BASIS[index], axis)
}

/** Only for show: the turning of a wheel has no effect on the car. */
function roll(vehicle: RaycastVehicle, wheel: WheelInfo, timeStep: number): void {
  if (wheel.isInContact) {
    const { hitNormalWorld: normal, hitPointWorld: point, body: ground } = wheel.raycastResult
    const forward = axisInWorld(vehicle, vehicle.indexForwardAxis)
    forward.addScaledVector(-dot(forward, normal), normal, forward)
    const groundSpeed = ground ? dot(velocityAt(bodyCore(ground), point, velocity), forward) : 0
    velocityAt(bodyCore(vehicle.chassisBody), wheel.chassisConnectionPointWorld, velocity)
    const speed = dot(velocity, forward) - groundSpeed
    wheel.deltaRotation = ((vehicle.indexUpAxis === 1 ? -speed : speed) * timeStep) / wheel.radius
  }
  if (wheel.useCustomSlidingRotationalSpeed && wheel.engineForce !== 0 && (wheel.sliding || !wheel.isInContact)) {
    wheel.deltaRotation = Math.sign(wheel.engineForce) * wheel.customSlidingRotationalSpeed * timeStep
  }
  if (wheel.brake > Math.abs(wheel.engineForce)) wheel.deltaRotation = 0
  wheel.rotation += wheel.deltaRotation
  wheel.deltaRotation *= FREE_SPIN
}
