// One wheel of a vehicle: a ray with a spring. It is the model of Bullet's raycast vehicle, which programs are tuned to.
import { Quaternion } from '../../../3d/maths/quaternion'
import { Vec3 } from '../../../3d/maths/vec3'
import { MAX_FORCE } from '../../../core/limits'
import type { QueryOptions } from '../../../core/queries/options'
import { amount, type Checks, length, number, offset } from '../checks'
import type { BodyState } from '../dynamics/body-state'
import { applyImpulseAt, momentOf, spinBy, velocityAt } from '../dynamics/loads'
import type { Collider } from '../geometry/collider'
import { firstOnRay, intersectionOf, Path } from '../geometry/searches'
import { INSIDE } from '../inside'
import { clamp, type Vector } from '../maths'
import { colliderOf } from '../pipeline/query-filter'
import { isZero, toWorld, turn, vec } from '../pose'

/** Each key is the end of the names of a getter and a setter. `Cs` means in the frame of the chassis. */
export interface WheelSettings {
  ChassisConnectionPointCs: Vector
  DirectionCs: Vector
  AxleCs: Vector
  SuspensionRestLength: number
  Radius: number
  MaxSuspensionTravel: number
  /** These three are for each unit of the mass of the chassis. The last two are dampings. */
  SuspensionStiffness: number
  SuspensionCompression: number
  SuspensionRelaxation: number
  MaxSuspensionForce: number
  /** The greatest impulse of braking in one update. */
  Brake: number
  Steering: number
  EngineForce: number
  FrictionSlip: number
  SideFrictionStiffness: number
}

export const WHEEL_DEFAULTS = {
  MaxSuspensionTravel: 5,
  SuspensionStiffness: 5.88,
  SuspensionCompression: 0.83,
  SuspensionRelaxation: 0.88,
  MaxSuspensionForce: 6000,
  Brake: 0,
  Steering: 0,
  EngineForce: 0,
  FrictionSlip: 10.5,
  SideFrictionStiffness: 1,
}

const signed = number(-MAX_FORCE, MAX_FORCE)

export const WHEEL_CHECKS: Checks<WheelSettings> = {
  ChassisConnectionPointCs: offset,
  DirectionCs: offset,
  AxleCs: offset,
  SuspensionRestLength: length,
  Radius: length,
  MaxSuspensionTravel: amount,
  SuspensionStiffness: signed,
  SuspensionCompression: signed,
  SuspensionRelaxation: signed,
  MaxSuspensionForce: amount,
  Brake: signed,
  Steering: signed,
  EngineForce: signed,
  FrictionSlip: amount,
  SideFrictionStiffness: signed,
}

/** The share of its sideways speed that a wheel takes out in one update. */
const SIDE_GRIP = 0.2
/** How much a forward impulse counts towards a skid, beside a sideways one. */
const FORWARD_WEIGHT = 0.5
/** The share of the height from the ground to the centre of mass by which a sideways impulse rolls the chassis. */
const ROLL_INFLUENCE = 0.1
/** The cosine between the ground's normal and the suspension, below which the ground is taken for that steep. */
const MIN_COSINE = 0.1
/** The share of its spin that a wheel in the air keeps in one update. */
const AIR_SPIN = 0.99

/** The inverse of the mass that an impulse at a point, along a direction, meets. */
function inverseMassAlong(body: BodyState, point: Vec3, direction: Vec3): number {
  if (!body.isDynamic) return 0
  const moment = momentOf(body, direction, point)
  return moment.dot(spinBy(body, moment)) + body.body.invMass
}

export class Wheel {
  hardPoint = new Vec3()
  contactPoint = new Vec3()
  contactNormal = new Vec3()
  ground: Collider | null = null
  suspensionLength = 0
  suspensionForce = 0
  forwardImpulse = 0
  sideImpulse = 0
  rotation = 0
  private turnInUpdate = 0
  private side = new Vec3()
  private forward = new Vec3()

  constructor(
    private readonly chassis: BodyState,
    readonly settings: WheelSettings,
  ) {}

  /** Finds the ground, and the force of the spring. */
  probe(options: QueryOptions): void {
    const { chassis, settings } = this
    const { SuspensionRestLength: rest, MaxSuspensionTravel: travel, Radius: radius } = settings
    const { pose } = chassis
    const down = turn(pose.rotation, settings.DirectionCs)
    this.hardPoint = toWorld(pose, settings.ChassisConnectionPointCs)
    const path = new Path(this.hardPoint, down, rest + radius)
    const hit = firstOnRay(chassis.scene.core.queries, path, true, options)
    const found = hit && intersectionOf(path, hit)
    const distance = found?.timeOfImpact ?? rest + radius
    this.ground = hit && colliderOf(hit.shape)
    this.contactPoint = this.hardPoint.addScaledVector(distance, down)
    this.contactNormal = found && !isZero(found.normal) ? vec(found.normal) : down.negate()
    this.suspensionLength = clamp(distance - radius, rest - travel, rest + travel)
    this.suspensionForce = this.forwardImpulse = this.sideImpulse = 0
    if (!found) return

    const steered = new Quaternion().setFromAxisAngle(down.negate().unit(), settings.Steering)
    const axle = steered.vmult(turn(pose.rotation, settings.AxleCs))
    this.side = axle.addScaledVector(-axle.dot(this.contactNormal), this.contactNormal).unit()
    this.forward = this.contactNormal.cross(this.side).unit()
    const cosine = -this.contactNormal.dot(down)
    const rate = cosine > MIN_COSINE ? this.contactNormal.dot(velocityAt(chassis, this.contactPoint)) / cosine : 0
    const spring = (settings.SuspensionStiffness * (rest - this.suspensionLength)) / Math.max(cosine, MIN_COSINE)
    const damping = rate < 0 ? settings.SuspensionCompression : settings.SuspensionRelaxation
    this.suspensionForce = Math.max((spring - damping * rate) * chassis.mass.mass, 0)
  }

  carry(dt: number): void {
    const force = Math.min(this.suspensionForce, this.settings.MaxSuspensionForce)
    if (force > 0) applyImpulseAt(this.chassis, this.contactNormal.scale(force * dt), this.contactPoint)
  }

  /** Works out the impulses of the tyre. All wheels do so before any applies its own. */
  grip(dt: number, wheelsOnGround: number): void {
    if (!this.ground?.isValid()) return
    const { chassis, settings, contactPoint: point, side, forward } = this
    const ground = this.ground[INSIDE].body
    const slip = velocityAt(chassis, point).vsub(velocityAt(ground, point))
    // Sideways, Rapier counts the square of the spin that an impulse makes, and not its work.
    const sideInverseMass = (body: BodyState): number =>
      body.isDynamic ? spinBy(body, momentOf(body, side, point)).lengthSquared() + body.body.invMass : 0
    const across =
      (-SIDE_GRIP * settings.SideFrictionStiffness * slip.dot(side)) /
        (sideInverseMass(chassis) + sideInverseMass(ground)) || 0
    const halt =
      -slip.dot(forward) / (inverseMassAlong(chassis, point, forward) + inverseMassAlong(ground, point, forward)) || 0
    const brake = Math.abs(settings.Brake)
    const along = settings.EngineForce ? settings.EngineForce * dt : clamp(halt / wheelsOnGround, -brake, brake)
    const asked = new Vec3(FORWARD_WEIGHT * along, across, 0).length()
    const limit = this.suspensionForce * dt * settings.FrictionSlip
    const share = asked > limit ? limit / asked : 1
    this.sideImpulse = across * share
    this.forwardImpulse = along * (across === 0 ? 1 : share)
  }

  /** `up` is that of the chassis, in the world. */
  pull(up: Vec3): void {
    if (!this.ground) return
    const { chassis, contactPoint: point } = this
    const height = up.dot(point.vsub(chassis.centre))
    applyImpulseAt(chassis, this.forward.scale(this.forwardImpulse), point)
    applyImpulseAt(
      chassis,
      this.side.scale(this.sideImpulse),
      point.addScaledVector(-height * (1 - ROLL_INFLUENCE), up),
    )
  }

  /** `heading` is that of the chassis, in the world. */
  roll(dt: number, heading: Vec3): void {
    if (this.ground) {
      const along = heading.addScaledVector(-heading.dot(this.contactNormal), this.contactNormal)
      this.turnInUpdate =
        this.settings.Radius && (along.dot(velocityAt(this.chassis, this.hardPoint)) * dt) / this.settings.Radius
    }
    this.rotation += this.turnInUpdate
    this.turnInUpdate *= AIR_SPIN
  }
}
