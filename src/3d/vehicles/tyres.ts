// A vehicle's tyres are solved together, for the impulses that leave each one where it took hold of the ground at the
// end of the step, as far as its brake and its grip allow.
//
// A tyre has a row J along the wheel and one across it. Let v₀ be the velocities at the start of the step, and
// v₁ = v₀ + M⁻¹ (f dt + Jᵀ λ) those at its end, where f is gravity, the suspension and any other force so far. With x how
// far the tyre has strayed, Gauss-Seidel solves
//
//   along    J v₁ + rate · x = 0, with λ clamped to the engine's impulse ± the brake's
//   across   λ = w − c (J v + rate · x), where w holds the tyre's share of the vehicle's weight
//
// and scales each tyre's pair to fit in its ellipse of friction. The damper c gives a rolling tyre its slip angle. It
// takes v = v₀ for tread that has just come down, and v = v₁ for tread that stands, which therefore cannot overshoot.
//
// The term in x makes up for whatever f cannot foresee: a joint, a contact, or ground that turns or is pushed. The
// result is applied as a force, which meets gravity in every substep, and does not restart the wait for sleep as a
// change of velocity would.
import { bodyCore } from '../../core/body/body'
import { conventionsOf } from '../../core/body/solver-body'
import { BASIS } from '../../core/joints/rows'
import { type Restore, restoreAll, saveArray } from '../../core/sync/table'
import { Body } from '../body'
import { Vec3 } from '../maths/vec3'
import type { World } from '../world'
import { Footing } from './footing'
import { GripRow, Motion } from './grip-row'
import { armTo, dot, rotationOf } from './plain-maths'
import type { WheelInfo } from './wheel-info'

/** The share of its sideways slip that each tyre takes out in a step. */
const SIDE_GRIP = 0.2
/** A tyre has twice the grip along its rolling direction that it has across it. */
const FORWARD_GRIP = 2
/** Seconds in which a tyre takes back what it has strayed. Any less, and two tyres' dampers would let it swing. */
const RETURN_TIME = 0.1
const MAX_ITERATIONS = 32
/** Iteration ends when the impulses change by less than this share of their size. */
const TOLERANCE = 1e-5
/** A sleeping vehicle wakes when its suspension's forces have changed by more than this share. */
const PARKED_IMBALANCE = 0.05

/** What the tyres need of a `RaycastVehicle`. */
interface Vehicle {
  readonly chassisBody: Body
  readonly wheelInfos: readonly WheelInfo[]
  readonly world: World | null
  readonly indexRightAxis: number
  readonly indexUpAxis: number
}

const force = /* @__PURE__ */ new Vec3()
const opposite = /* @__PURE__ */ new Vec3()
const arm = /* @__PURE__ */ new Vec3()

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max)
}

/** The end of one wheel. Only its footing outlasts a step. */
class Tyre {
  readonly footing = new Footing()
  readonly forward = new GripRow()
  readonly side = new GripRow()
  /** Of its ground. Tyres on one body all use that of the first. */
  readonly groundMotion = new Motion()
  /** Where the sideways force acts on the chassis: see `rollInfluence`. */
  readonly rollPoint = new Vec3()
  /** The impulse of the engine, and the most that friction gives. */
  drive = 0
  grip = 0
  /** The impulse across is `sideBase` − `sideDamping` · J v₁. */
  sideBase = 0
  sideDamping = 0

  /** One iteration. Returns how much the impulses changed. */
  solve(wheel: WheelInfo): number {
    const { forward, side, drive, grip } = this
    const stopping = forward.holdingImpulse - drive
    const braking = clamp(stopping, -wheel.brake, wheel.brake)
    const along = braking + drive
    const across = side.dampedImpulse(this.sideBase, this.sideDamping)

    const x = along / (FORWARD_GRIP * wheel.forwardAcceleration)
    const y = across / wheel.sideAcceleration
    const wanted = Math.sqrt(x * x + y * y)
    const share = wanted > grip ? Math.max(grip, 0) / wanted || 0 : 1
    this.footing.gripShare = share
    this.footing.brakeShare = stopping === 0 ? 1 : braking / stopping
    return forward.change(along * share) + side.change(across * share)
  }
}

/** The tyres of one vehicle, in the order of its wheels. */
export class Tyres {
  private readonly tyres: Tyre[] = []
  private readonly chassisMotion = new Motion()
  private readonly weight = new Vec3()
  private readonly up = new Vec3()
  /** Whether the chassis was waiting to sleep when `review` last looked. Any force on it hides that. */
  private isSettling = false

  /** Wakes the chassis, or restarts its wait, if anything may move it. Call it before any force is applied. */
  review(vehicle: Vehicle): void {
    const { chassisBody: chassis } = vehicle
    if (chassis.sleepState !== Body.AWAKE && this.isDisturbed(vehicle)) chassis.wakeUp()
    this.isSettling = chassis.sleepState !== Body.AWAKE
  }

  /** Whether a body under the wheels feels them. One that has fallen asleep under a settling vehicle is left so. */
  canPush(ground: Body): boolean {
    return ground.type === Body.DYNAMIC && !(this.isSettling && ground.sleepState === Body.SLEEPING)
  }

  /** A sleeping vehicle still weighs on ground that has yet to fall asleep, which would otherwise spring back. */
  lean({ wheelInfos: wheels }: Vehicle): void {
    for (let i = 0; i < wheels.length; i++) {
      const { ground, reaction, point } = this.at(i).footing
      if (ground && this.canPush(ground)) ground.applyForce(reaction, armTo(bodyCore(ground), point, arm))
    }
  }

  /** A force and not an impulse, so that it meets gravity in every substep and a parked car reads as still. */
  carry({ chassisBody: chassis, wheelInfos: wheels }: Vehicle): void {
    for (let i = 0; i < wheels.length; i++) {
      const { raycastResult: hit, suspensionForce, maxSuspensionForce } = wheels[i]
      const { reaction } = this.at(i).footing
      reaction.setZero()
      if (!hit.body) continue
      hit.hitNormalWorld.scale(Math.min(suspensionForce, maxSuspensionForce), force)
      chassis.applyForce(force, armTo(bodyCore(chassis), hit.hitPointWorld, arm))
      if (conventionsOf(chassis).wheelsLoadGround) this.pushGround(hit.body, hit.hitPointWorld, force, reaction)
    }
  }

  /** Applies the engine, the brakes and the grip, and tells each wheel what its tyre did. */
  grip(vehicle: Vehicle, dt: number): void {
    const { chassisBody: chassis, wheelInfos: wheels, world } = vehicle
    for (let i = 0; i < wheels.length; i++) {
      const wheel = wheels[i]
      wheel.sideImpulse = wheel.forwardImpulse = 0
      wheel.skidInfo = wheel.slipInfo = 1
      wheel.sliding = false
    }
    if (!(dt > 0)) return
    if (world) world.gravity.scale(chassis.mass * chassis.gravityScale, this.weight)
    else this.weight.setZero()
    rotationOf(bodyCore(chassis)).vmult(BASIS[vehicle.indexUpAxis], this.up)
    this.chassisMotion.copy(bodyCore(chassis))
    for (let i = 0; i < wheels.length; i++) if (wheels[i].raycastResult.body) this.aim(vehicle, i, dt)
    this.prepare(vehicle, dt)
    this.chassisMotion.accelerate(bodyCore(chassis), this.weight, dt)
    this.solve(wheels)
    for (let i = 0; i < wheels.length; i++) {
      if (wheels[i].raycastResult.body) this.apply(this.at(i), wheels[i], chassis, dt)
      this.at(i).footing.plant(wheels[i], chassis)
    }
  }

  save({ chassisBody: chassis, wheelInfos: wheels }: Vehicle): Restore {
    for (let i = 0; i < wheels.length; i++) this.at(i)
    return restoreAll([saveArray(this.tyres), ...this.tyres.map(({ footing }) => footing.save(chassis))])
  }

  footingAt(index: number): Footing {
    return this.at(index).footing
  }

  /** A wheel that is added later starts afresh. */
  keepOnly(count: number): void {
    this.tyres.splice(count)
  }

  private at(index: number): Tyre {
    return (this.tyres[index] ??= new Tyre())
  }

  /** Whether it is driven, or what held it in its last step awake may hold it no longer. */
  private isDisturbed({ chassisBody: chassis, wheelInfos: wheels }: Vehicle): boolean {
    let isBraked = false
    let isSteered = false
    let load = 0
    let change = 0
    for (let i = 0; i < wheels.length; i++) {
      const wheel = wheels[i]
      const { footing } = this.at(i)
      if (wheel.engineForce !== 0 || wheel.raycastResult.body !== footing.ground) return true
      if (!footing.ground) continue
      if (footing.isGroundRestless || wheel.brake < footing.brake || wheel.frictionSlip < footing.frictionSlip)
        return true
      isBraked ||= wheel.brake > 0
      isSteered ||= wheel.steering !== footing.steering
      load += footing.load
      change += Math.abs(Math.min(wheel.suspensionForce, wheel.maxSuspensionForce) - footing.load)
    }
    return (isSteered && !isBraked) || (chassis.sleepState === Body.SLEEPING && change > PARKED_IMBALANCE * load)
  }

  /** Sets up the rows of a tyre that is on the ground. */
  private aim({ chassisBody: chassis, wheelInfos: wheels, indexRightAxis }: Vehicle, index: number, dt: number): void {
    const { chassisMotion, up } = this
    const wheel = wheels[index]
    const { forward, side, footing, rollPoint } = this.at(index)
    const { hitNormalWorld: normal, hitPointWorld: point } = wheel.raycastResult
    const ground = wheel.raycastResult.body!

    const axle = wheel.worldTransform.vectorToWorldFrame(BASIS[indexRightAxis], side.direction)
    axle.addScaledVector(-dot(axle, normal), normal, side.direction).normalize()
    normal.cross(side.direction, forward.direction)
    point.addScaledVector((wheel.rollInfluence - 1) * dot(point.vsub(chassisMotion.position, arm), up), up, rollPoint)

    let first = 0
    while (wheels[first].raycastResult.body !== ground) first++
    const { groundMotion } = this.at(first)
    if (first === index) groundMotion.copy(bodyCore(ground))
    const groundPoint = this.canPush(ground) ? point : null
    forward.chassis.aim(chassisMotion, point, point)
    forward.ground.aim(groundMotion, point, conventionsOf(chassis).wheelsLoadGround ? groundPoint : null)
    side.chassis.aim(chassisMotion, point, rollPoint)
    side.ground.aim(groundMotion, point, groundPoint)
    forward.findMass()
    side.findMass()

    footing.follow(wheel, chassis, forward.direction, side.direction, dt)
    forward.bias = footing.forwardStray / (RETURN_TIME + dt)
    side.bias = footing.sideStray / (RETURN_TIME + dt)
  }

  /** Sets each tyre's terms, and starts each row from its share of the weight, which goes by the load on its wheel. */
  private prepare({ chassisBody: chassis, wheelInfos: wheels }: Vehicle, dt: number): void {
    let load = 0
    let brakedLoad = 0
    for (let i = 0; i < wheels.length; i++) {
      if (!wheels[i].raycastResult.body) continue
      load += wheels[i].suspensionForce
      if (wheels[i].brake > 0) brakedLoad += wheels[i].suspensionForce
    }
    for (let i = 0; i < wheels.length; i++) {
      const { raycastResult: hit, suspensionForce, brake, engineForce, frictionSlip } = wheels[i]
      if (!hit.body) continue
      const tyre = this.at(i)
      const { forward, side } = tyre
      const along = -dot(this.weight, forward.direction) * dt
      const across = -dot(this.weight, side.direction) * dt
      forward.impulse = brakedLoad > 0 ? clamp((along * suspensionForce) / brakedLoad, -brake, brake) : 0
      side.impulse = load > 0 ? (across * suspensionForce) / load : 0
      const inverseMass = chassis.invMass + hit.body.invMass
      const damping = inverseMass > 0 ? SIDE_GRIP / inverseMass : 0
      const { oldTread } = tyre.footing
      tyre.sideBase = side.impulse - damping * ((1 - oldTread) * side.slip + side.bias)
      tyre.sideDamping = damping * oldTread
      tyre.drive = engineForce * dt
      tyre.grip = suspensionForce * dt * frictionSlip || 0
    }
  }

  private solve(wheels: readonly WheelInfo[]): void {
    for (let i = 0; i < wheels.length; i++) {
      if (!wheels[i].raycastResult.body) continue
      this.at(i).forward.start()
      this.at(i).side.start()
    }
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      let change = 0
      let size = 0
      for (let i = 0; i < wheels.length; i++) {
        if (!wheels[i].raycastResult.body) continue
        const tyre = this.at(i)
        change += tyre.solve(wheels[i])
        size += Math.abs(tyre.forward.impulse) + Math.abs(tyre.side.impulse)
      }
      if (change <= TOLERANCE * size) return
    }
  }

  private apply({ forward, side, footing, rollPoint }: Tyre, wheel: WheelInfo, chassis: Body, dt: number): void {
    const { body: ground, hitPointWorld: point } = wheel.raycastResult
    wheel.forwardImpulse = forward.impulse
    wheel.sideImpulse = side.impulse
    wheel.slipInfo = footing.brakeShare
    wheel.skidInfo = footing.gripShare
    wheel.sliding = footing.gripShare < 1
    if (footing.brakeShare === 1 && !wheel.sliding) {
      // Brakes that have strayed apart cannot all go back, and would pull at each other. Keep what the solve takes back.
      const { forwardStray: stray } = footing
      footing.forwardStray = clamp(-forward.slip * (RETURN_TIME + dt), Math.min(stray, 0), Math.max(stray, 0))
    }

    chassis.applyForce(forward.direction.scale(forward.impulse / dt, force), armTo(bodyCore(chassis), point, arm))
    if (conventionsOf(chassis).wheelsLoadGround) this.pushGround(ground!, point, force, footing.reaction)
    chassis.applyForce(side.direction.scale(side.impulse / dt, force), armTo(bodyCore(chassis), rollPoint, arm))
    this.pushGround(ground!, point, force, footing.reaction)
  }

  /** Gives the ground the opposite of a force on the chassis, and adds that to `total`. */
  private pushGround(ground: Body, point: Vec3, force: Vec3, total: Vec3): void {
    total.vsub(force, total)
    if (this.canPush(ground)) ground.applyForce(force.negate(opposite), armTo(bodyCore(ground), point, arm))
  }
}
