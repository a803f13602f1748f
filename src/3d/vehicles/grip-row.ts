// The linear algebra of a tyre's grip: how bodies move, and how a push along the ground changes that.
import { ANGULAR_VELOCITY, FORCE, POSITION, TORQUE, VELOCITY } from '../../bridge/body-record'
import type { BodyCore } from '../../core/body/body-core'
import { inverseMassOf, invertInertia, movedMassOf } from '../../core/body/mass'
import { Quaternion } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'
import { dot, readVector, rotationOf } from './plain-maths'

const load = /* @__PURE__ */ new Vec3()

/** A copy of a body's motion, on which impulses can be tried. */
export class Motion {
  /** Of the centre of mass. */
  readonly position = new Vec3()
  readonly velocity = new Vec3()
  readonly spin = new Vec3()
  /** Along each of the world's axes, with the locks. */
  readonly inverseMass = new Vec3()
  private readonly inverseMoments = [0.5, 0.5, 0.5]
  private readonly toWorld = new Quaternion()
  private readonly toPrincipal = new Quaternion()
  private readonly lockRoots = new Vec3()

  copy(core: BodyCore): void {
    const { linearFactor: linear, angularFactor: angular } = core.settings
    readVector(core, POSITION, this.position)
    readVector(core, VELOCITY, this.velocity)
    readVector(core, ANGULAR_VELOCITY, this.spin)
    this.inverseMass.set(linear[0], linear[1], linear[2]).scale(inverseMassOf(core), this.inverseMass)
    this.lockRoots.set(Math.sqrt(angular[0]), Math.sqrt(angular[1]), Math.sqrt(angular[2]))
    const axes = invertInertia(core, movedMassOf(core), this.inverseMoments)
    rotationOf(core)
      .mult(this.toWorld.set(axes[0], axes[1], axes[2], axes[3]), this.toWorld)
      .conjugate(this.toPrincipal)
  }

  /** Adds what a step of the body's weight, and of the force and torque that it has been given so far, will do. */
  accelerate(core: BodyCore, weight: Vec3, dt: number): void {
    readVector(core, FORCE, load).vadd(weight, load).vmul(this.inverseMass, load)
    this.velocity.addScaledVector(dt, load, this.velocity)
    this.spin.addScaledVector(dt, this.applyInverseInertia(readVector(core, TORQUE, load)), this.spin)
  }

  /** L ← √F R I⁻¹ Rᵀ √F L, with F the angular factors and R the principal axes. */
  applyInverseInertia(moment: Vec3): Vec3 {
    const { inverseMoments, lockRoots } = this
    this.toPrincipal.vmult(moment.vmul(lockRoots, moment), moment)
    moment.set(moment.x * inverseMoments[0], moment.y * inverseMoments[1], moment.z * inverseMoments[2])
    return this.toWorld.vmult(moment, moment).vmul(lockRoots, moment)
  }
}

/** One body's half of a row. */
class RowEnd {
  private motion!: Motion
  /** r × d, at the point of contact. */
  private readonly moment = new Vec3()
  /** M⁻¹Jᵀ: what a unit impulse adds to the velocity and to the spin. */
  private readonly linear = new Vec3()
  private readonly angular = new Vec3()

  constructor(private readonly direction: Vec3) {}

  /** Speed is measured at `point`, and the impulse acts at `pushedAt`. Null means that the body does not feel it. */
  aim(motion: Motion, point: Vec3, pushedAt: Vec3 | null): void {
    const { direction, moment, linear, angular } = this
    this.motion = motion
    point.vsub(motion.position, moment).cross(direction, moment)
    if (pushedAt) {
      direction.vmul(motion.inverseMass, linear)
      motion.applyInverseInertia(pushedAt.vsub(motion.position, angular).cross(direction, angular))
    } else {
      linear.setZero()
      angular.setZero()
    }
  }

  get speed(): number {
    return dot(this.direction, this.motion.velocity) + dot(this.moment, this.motion.spin)
  }

  get mobility(): number {
    return dot(this.direction, this.linear) + dot(this.moment, this.angular)
  }

  push(impulse: number): void {
    const { velocity, spin } = this.motion
    velocity.addScaledVector(impulse, this.linear, velocity)
    spin.addScaledVector(impulse, this.angular, spin)
  }
}

/** One direction in which a tyre pushes the chassis along the ground, and the ground back. */
export class GripRow {
  readonly direction = new Vec3()
  readonly chassis = new RowEnd(this.direction)
  readonly ground = new RowEnd(this.direction)
  /** The impulse that changes the slip by one: 1 / J M⁻¹ Jᵀ. Zero if none can. */
  mass = 0
  /** The speed at which the tyre is to take back what it has strayed. */
  bias = 0
  /** On the chassis, in this step. */
  impulse = 0

  /** Call it once both ends have been aimed. */
  findMass(): void {
    const mobility = this.chassis.mobility + this.ground.mobility
    this.mass = mobility > 0 ? 1 / mobility : 0
  }

  get slip(): number {
    return this.chassis.speed - this.ground.speed
  }

  /** The whole impulse that would hold the tyre, given those of all the other rows: λ − (J v + bias) / J M⁻¹ Jᵀ */
  get holdingImpulse(): number {
    return this.impulse - this.mass * (this.slip + this.bias)
  }

  /** The whole impulse for which λ = base − damping · J v, given those of all the other rows. */
  dampedImpulse(base: number, damping: number): number {
    const { impulse, mass } = this
    return mass > 0 ? impulse + (base - damping * this.slip - impulse) / (1 + damping / mass) : base
  }

  /** Takes `impulse` as the first guess. What carries the ground is taken to bear it, so it moves the chassis alone. */
  start(): void {
    this.chassis.push(this.impulse)
  }

  /** Returns the size of the change. */
  change(impulse: number): number {
    const increment = impulse - this.impulse
    this.impulse = impulse
    this.chassis.push(increment)
    this.ground.push(-increment)
    return Math.abs(increment)
  }
}
