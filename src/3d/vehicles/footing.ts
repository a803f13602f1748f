import { ANGULAR_VELOCITY, VELOCITY } from '../../bridge/body-record'
import { bodyCore } from '../../core/body/body'
import { type Restore, restoreAll, saveFields } from '../../core/sync/table'
import { Body } from '../body'
import { Vec3 } from '../maths/vec3'
import { dot, readVector, toLocal, toWorld, velocityAt } from './plain-maths'
import type { WheelInfo } from './wheel-info'

/**
 * The share of its radius that a wheel rolls while fresh tread takes the place of what had strayed sideways. It is
 * short, so that a rolling tyre is as good as a damper alone, and wheels that are steered alike scrub without binding.
 */
const TREAD_LENGTH = 0.01

const FIELDS = [
  'ground',
  'step',
  'placedAt',
  'forwardStray',
  'sideStray',
  'brakeShare',
  'gripShare',
  'load',
  'brake',
  'frictionSlip',
  'steering',
] as const

const here = /* @__PURE__ */ new Vec3()
const there = /* @__PURE__ */ new Vec3()

/** All that a tyre remembers from one step to the next: where it stood, and how it was held there. */
export class Footing {
  ground: Body | null = null
  /** How far the tyre has strayed from where it took hold, along the wheel and across it. */
  forwardStray = 0
  sideStray = 0
  /** The shares of the wanted impulse that the brake and the grip gave. It keeps only so much of what it has strayed. */
  brakeShare = 0
  gripShare = 0
  /** The share of its tread that was on the ground a step ago: 1 while it stands, and next to 0 once it rolls. */
  oldTread = 0
  /** The force that it put on the ground. */
  readonly reaction = new Vec3()
  /** The force of the wheel's suspension, and its settings. */
  load = 0
  brake = 0
  frictionSlip = 0
  steering = 0
  /** The point of contact, in the world and in the frames of the two bodies. */
  readonly point = new Vec3()
  readonly onChassis = new Vec3()
  readonly onGround = new Vec3()
  /** The gap between those last two, seen in the world. Rotations are rounded to 32 bits, and that must not add up. */
  readonly rounding = new Vec3()
  /** The world's count of steps then, and when either body's pose was last known to be written. */
  step = 0
  placedAt = 0

  /** Notes where the wheel stands now. */
  plant(wheel: WheelInfo, chassis: Body): void {
    const { body: ground, hitPointWorld: point } = wheel.raycastResult
    this.step = bodyCore(chassis).host?.clock.stepCount ?? 0
    if (ground !== this.ground) this.placedAt = this.step
    this.ground = ground
    this.load = Math.min(wheel.suspensionForce, wheel.maxSuspensionForce)
    this.brake = wheel.brake
    this.frictionSlip = wheel.frictionSlip
    this.steering = wheel.steering
    if (!ground) return
    this.point.copy(point)
    toLocal(bodyCore(chassis), point, this.onChassis)
    toLocal(bodyCore(ground), point, this.onGround)
    this.rounding.copy(this.gap(ground, chassis))
  }

  /** Adds how far the tyre has gone over the ground since it was planted. */
  follow(wheel: WheelInfo, chassis: Body, forward: Vec3, side: Vec3, dt: number): void {
    const { ground } = this
    if (!ground || ground !== wheel.raycastResult.body) {
      this.forwardStray = this.sideStray = this.oldTread = 0
      return
    }
    const travel = this.travelOver(ground, chassis, dt)
    const rolled = dot(travel, forward)
    this.oldTread = 1 / (1 + Math.abs(rolled) / (TREAD_LENGTH * wheel.radius)) || 0
    this.forwardStray = (this.forwardStray + rolled) * this.gripShare * this.brakeShare
    this.sideStray = (this.sideStray + dot(travel, side)) * this.gripShare * this.oldTread
  }

  /** Whether the ground has moved since, or is moving. Of a dynamic body, its own sleep is the judge. */
  get isGroundRestless(): boolean {
    const { ground } = this
    if (!ground) return false
    if (ground.type === Body.DYNAMIC) return ground.sleepState === Body.AWAKE
    const core = bodyCore(ground)
    if (!readVector(core, VELOCITY, here).isZero() || !readVector(core, ANGULAR_VELOCITY, here).isZero()) return true
    return !toLocal(bodyCore(ground), this.point, there).almostEquals(this.onGround, 0)
  }

  save(chassis: Body): Restore {
    // A restore makes bodies forget that their poses were written.
    this.notePlacing(chassis)
    return restoreAll([
      saveFields<Footing>([this], FIELDS),
      saveFields([this.reaction, this.point, this.onChassis, this.onGround, this.rounding], ['x', 'y', 'z']),
    ])
  }

  /** Whether either body's pose has been written since it was planted. */
  wasPlaced(chassis: Body): boolean {
    const { ground, placedAt, step } = this
    return !!ground && Math.max(placedAt, bodyCore(chassis).teleportedAt, bodyCore(ground).teleportedAt) >= step
  }

  /** After a load, it counts as planted in the last step. */
  resume(chassis: Body, wasPlaced: boolean): void {
    this.step = (bodyCore(chassis).host?.clock.stepCount ?? 0) - 1
    this.placedAt = wasPlaced ? this.step : this.step - 1
  }

  private notePlacing(chassis: Body): void {
    if (!this.ground) return
    this.placedAt = Math.max(this.placedAt, bodyCore(chassis).teleportedAt, bodyCore(this.ground).teleportedAt)
  }

  private gap(ground: Body, chassis: Body): Vec3 {
    return toWorld(bodyCore(chassis), this.onChassis, here).vsub(toWorld(bodyCore(ground), this.onGround, there), here)
  }

  /** Only to be read, and only until the next call. */
  private travelOver(ground: Body, chassis: Body, dt: number): Vec3 {
    this.notePlacing(chassis)
    if (this.placedAt >= this.step) {
      // A written pose is no slip, and must not be taken back. The velocities still tell what was.
      const point = toWorld(bodyCore(chassis), this.onChassis, there)
      velocityAt(bodyCore(chassis), point, here)
      return here.vsub(velocityAt(bodyCore(ground), point, there), here).scale(dt, here)
    }
    this.gap(ground, chassis).vsub(this.rounding, here)
    // A conveyor's surface moves though its pose does not.
    if (ground.type === Body.STATIC) here.addScaledVector(-dt, velocityAt(bodyCore(ground), this.point, there), here)
    return here
  }
}
