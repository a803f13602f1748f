import { Vec3 } from '../../../3d/maths/vec3'
import { MAX_STEP } from '../../../core/limits'
import { checkFields, integer, number, Unwrapped } from '../checks'
import type { RigidBody } from '../dynamics/rigid-body'
import type { InteractionGroups, QueryFilterFlags } from '../enums'
import type { Collider } from '../geometry/collider'
import { live } from '../inside'
import { copyVector, type Vector } from '../maths'
import { optionsOf } from '../pipeline/query-filter'
import { turn, vec } from '../pose'
import type { ControlContext } from './context'
import { Wheel, WHEEL_CHECKS, WHEEL_DEFAULTS, type WheelSettings } from './wheel'

const OWNER = 'DynamicRayCastVehicleController'
const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z]

/** Such as `wheelRadius(i)` and `setWheelRadius(i, value)`. For a wheel that there is not, a getter gives null. */
type WheelAccessors = {
  [Key in keyof WheelSettings as `wheel${Key}`]: (i: number) => WheelSettings[Key] | null
} & {
  [Key in keyof WheelSettings as `setWheel${Key}`]: (i: number, value: WheelSettings[Key]) => void
}

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type
export interface DynamicRayCastVehicleController extends WheelAccessors {}

/** A chassis on wheels that are rays. Call `updateVehicle` before each step. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class DynamicRayCastVehicleController extends Unwrapped {
  private readonly wheels: Wheel[] = []
  private upAxis = 1
  private forwardAxis = 0
  private speed = 0
  private readonly context: ControlContext
  private readonly body: RigidBody

  /** @internal */
  constructor(context: ControlContext, chassis: RigidBody) {
    super()
    this.context = context
    this.body = chassis
  }

  static {
    for (const key of Object.keys(WHEEL_CHECKS) as (keyof WheelSettings)[]) {
      Object.assign(this.prototype, {
        [`wheel${key}`](this: DynamicRayCastVehicleController, i: number, target?: Vector): unknown {
          const value = this.wheels[i]?.settings[key] ?? null
          return value && typeof value === 'object' ? copyVector(value, target) : value
        },
        [`setWheel${key}`](this: DynamicRayCastVehicleController, i: number, value: unknown): void {
          const checked = WHEEL_CHECKS[key](OWNER, `wheel${key}`, value)
          if (this.wheels[i]) Reflect.set(this.wheels[i].settings, key, checked)
        },
      })
    }
  }

  /** The filter is for the wheels' rays, which never hit the chassis. */
  updateVehicle(
    dt: number,
    filterFlags?: QueryFilterFlags,
    filterGroups?: InteractionGroups,
    filterPredicate?: (collider: Collider) => boolean,
  ): void {
    const { wheels, body } = this
    const state = live(body)
    number(0, MAX_STEP)(OWNER, 'dt', dt)
    const options = optionsOf(this.context.simulation.bodies, [
      filterFlags,
      filterGroups,
      undefined,
      body,
      filterPredicate,
    ])
    const [up, heading] = [this.upAxis, this.forwardAxis].map((axis) => turn(state.pose.rotation, AXES[axis]))
    this.speed = vec(state.linvel).length() * (heading.dot(state.linvel) < 0 ? -1 : 1)
    for (const wheel of wheels) wheel.probe(options)
    // The springs of a parked vehicle push as gravity pulls, and a sleeper feels neither.
    if (state.isSleeping && wheels.every(({ settings }) => settings.EngineForce === 0)) return
    const onGround = wheels.filter(({ ground }) => ground).length
    for (const wheel of wheels) wheel.carry(dt)
    for (const wheel of wheels) wheel.grip(dt, onGround)
    for (const wheel of wheels) wheel.pull(up)
    for (const wheel of wheels) wheel.roll(dt, heading)
  }

  addWheel(
    chassisConnectionCs: Vector,
    directionCs: Vector,
    axleCs: Vector,
    suspensionRestLength: number,
    radius: number,
  ): void {
    const settings = checkFields(OWNER, WHEEL_CHECKS, {
      ...WHEEL_DEFAULTS,
      ChassisConnectionPointCs: chassisConnectionCs,
      DirectionCs: directionCs,
      AxleCs: axleCs,
      SuspensionRestLength: suspensionRestLength,
      Radius: radius,
    })
    this.wheels.push(new Wheel(live(this.body), settings))
  }

  numWheels(): number {
    return this.wheels.length
  }

  chassis(): RigidBody {
    return this.body
  }

  /** As the last update began. It is negative in reverse. */
  currentVehicleSpeed(): number {
    return this.speed
  }

  /** 0, 1 or 2 for the x, y or z of the chassis. */
  get indexUpAxis(): number {
    return this.upAxis
  }
  set indexUpAxis(axis: number) {
    this.upAxis = integer(0, 2)(OWNER, 'indexUpAxis', axis)
  }

  get indexForwardAxis(): number {
    return this.forwardAxis
  }
  set indexForwardAxis(axis: number) {
    this.forwardAxis = integer(0, 2)(OWNER, 'indexForwardAxis', axis)
  }

  /** Rapier's name for writing `indexForwardAxis`. */
  set setIndexForwardAxis(axis: number) {
    this.indexForwardAxis = axis
  }

  // What the last update found. Vectors are in the world's frame.

  wheelRotation(i: number): number | null {
    return this.wheels[i]?.rotation ?? null
  }

  wheelForwardImpulse(i: number): number | null {
    return this.wheels[i]?.forwardImpulse ?? null
  }

  wheelSideImpulse(i: number): number | null {
    return this.wheels[i]?.sideImpulse ?? null
  }

  wheelSuspensionForce(i: number): number | null {
    return this.wheels[i]?.suspensionForce ?? null
  }

  wheelSuspensionLength(i: number): number | null {
    return this.wheels[i]?.suspensionLength ?? null
  }

  wheelContactNormal(i: number, target?: Vector): Vector | null {
    return this.wheels[i] ? copyVector(this.wheels[i].contactNormal, target) : null
  }

  wheelContactPoint(i: number, target?: Vector): Vector | null {
    return this.wheels[i] ? copyVector(this.wheels[i].contactPoint, target) : null
  }

  /** Where its ray starts. */
  wheelHardPoint(i: number, target?: Vector): Vector | null {
    return this.wheels[i] ? copyVector(this.wheels[i].hardPoint, target) : null
  }

  wheelIsInContact(i: number): boolean {
    return !!this.wheels[i]?.ground
  }

  wheelGroundObject(i: number): Collider | null {
    const ground = this.wheels[i]?.ground
    return ground?.isValid() ? ground : null
  }

  free(): void {}
}
