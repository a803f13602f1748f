import { POSITION, PREVIOUS_POSITION, rememberPose, SLEEP_STATE, SPIN, VELOCITY } from '../../bridge/body-record'
import { BodyEdit, BodyType as KernelBodyType, SleepState } from '../../bridge/generated/layout'
import { acceptsNumber, acceptsVector, type Components, isWithin, refuseNumber } from '../input'
import { MAX_FACTOR, MAX_FORCE, MAX_OFFSET, MAX_POSITION, MAX_STEP } from '../limits'
import type { Material } from '../materials/material'
import type { Link, StateQuantity } from '../views'
import type { Vector, Vocabulary } from '../vocabulary'
import { BODY_TYPES, type BodyType } from './body-settings'
import { BodyShapes } from './body-shapes'
import { STATE } from './quantities'

export const BODY_SLEEP_STATES = { AWAKE: 0, SLEEPY: 1, SLEEPING: 2 } as const
export type BodySleepState = (typeof BODY_SLEEP_STATES)[keyof typeof BODY_SLEEP_STATES]

/** The options that bodies of both dimensions take. Each sets the field of its name. */
export interface SharedBodyOptions<T extends Vocabulary> {
  type?: BodyType
  mass?: number
  density?: number
  /** Added at the origin. */
  shape?: T['Shape']
  material?: Material | null
  position?: T['Vector']
  velocity?: T['Vector']
  linearDamping?: number
  angularDamping?: number
  linearFactor?: T['Vector']
  fixedRotation?: boolean
  gravityScale?: number
  allowSleep?: boolean
  sleepSpeedLimit?: number
  sleepTimeLimit?: number
  collisionFilterGroup?: number
  collisionFilterMask?: number
  collisionResponse?: boolean
  isTrigger?: boolean
  userData?: unknown
}

const WAKING_EDITS = BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Type | BodyEdit.Wake

// Forces are applied to many bodies in every step, so they are worked out in these two.
const by = [0.5, 0.5, 0.5]
const turn = [0.5, 0.5, 0.5]

/** The vectors that few bodies need. */
interface Extras {
  previousPosition?: Vector
  interpolatedPosition?: Vector
  linearFactor?: Vector
  vlambda?: Vector
}

/**
 * What the bodies of both dimensions share. Its vectors are live: write their components, call their methods, pass
 * them as targets, or assign to them, which copies. The next step and the next query see it.
 */
export abstract class BodyBase<T extends Vocabulary = Vocabulary> extends BodyShapes<T> {
  /** Moved by forces and contacts. */
  static readonly DYNAMIC = BODY_TYPES.DYNAMIC
  /** Never moves by itself. If it has a velocity, its surface drags like a conveyor belt. */
  static readonly STATIC = BODY_TYPES.STATIC
  /** Moves by its velocity, and nothing stops it. */
  static readonly KINEMATIC = BODY_TYPES.KINEMATIC
  static readonly AWAKE = BODY_SLEEP_STATES.AWAKE
  static readonly SLEEPY = BODY_SLEEP_STATES.SLEEPY
  static readonly SLEEPING = BODY_SLEEP_STATES.SLEEPING
  static readonly COLLIDE_EVENT_NAME: string = 'collide'

  /** Yours to use. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  userData: any = undefined
  /** Spares a scan of many sleepers from reaching into the kernel's memory for each. */
  #isKnownAsleep = false
  #position: Vector | null = null
  #velocity: Vector | null = null
  #force: Vector | null = null
  #extras: Extras | null = null

  get world(): T['World'] | null {
    return this.core.simulation?.world ?? null
  }

  /** Its place in `world.bodies`, or -1. */
  get index(): number {
    return this.core.simulation?.roster.indexOf(this.core) ?? -1
  }

  /** Of the origin, which is the centre of mass. */
  get position(): T['Vector'] {
    return (this.#position ??= this.core.view(this.core.space.StateVector, STATE.position))
  }
  set position(value: T['Vector']) {
    this.writeVector(STATE.position, value, this.core.space.axes)
  }

  get velocity(): T['Vector'] {
    return (this.#velocity ??= this.core.view(this.core.space.StateVector, STATE.velocity))
  }
  set velocity(value: T['Vector']) {
    this.writeVector(STATE.velocity, value, this.core.space.axes)
  }

  /** Acts through the next step, and is then cleared. */
  get force(): T['Vector'] {
    return (this.#force ??= this.core.view(this.core.space.StateVector, STATE.force))
  }
  set force(value: T['Vector']) {
    this.writeVector(STATE.force, value, this.core.space.axes)
  }

  /** Before the last step that moved it. */
  get previousPosition(): T['Vector'] {
    return ((this.#extras ??= {}).previousPosition ??= this.core.view(
      this.core.space.StateVector,
      STATE.previousPosition,
    ))
  }
  set previousPosition(value: T['Vector']) {
    this.writeVector(STATE.previousPosition, value, this.core.space.axes)
  }

  /** Where to draw it after `world.step(dt, elapsed)`. It is worked out when read, so writing it has no effect. */
  get interpolatedPosition(): T['Vector'] {
    const { core } = this
    const blend = (now: number, i: number): number => now + this.lag * (core.read(PREVIOUS_POSITION + i) - now)
    return ((this.#extras ??= {}).interpolatedPosition ??= new core.space.LinkedVector(
      this.link('interpolatedPosition', MAX_POSITION, () => core.readAll(POSITION, 3).map(blend)),
    ))
  }

  /** Scales its response along each of the world's axes. Zero locks an axis. */
  get linearFactor(): T['Vector'] {
    return ((this.#extras ??= {}).linearFactor ??= new this.core.space.LinkedVector(this.factorLink('linearFactor')))
  }
  set linearFactor(value: T['Vector']) {
    this.linearFactor.copy(value)
  }

  /** `Body.AWAKE`, `SLEEPY` or `SLEEPING`. Writing it calls `sleep` or `wakeUp`. */
  get sleepState(): BodySleepState {
    if (this.#isKnownAsleep) return SleepState.Sleeping
    const { core } = this
    if (core.edits & WAKING_EDITS) return SleepState.Awake
    const state = core.read(SLEEP_STATE) | 0
    if (state === SleepState.Sleeping && core.simulation !== null) this.#isKnownAsleep = true
    return state as BodySleepState
  }
  set sleepState(value: BodySleepState) {
    if (!acceptsNumber(this, 'sleepState', value, 0, 2) || value === this.sleepState) return
    if (value === SleepState.Sleeping) this.sleep()
    else this.wakeUp()
  }

  /** The inverse mass that a solver sees: zero while the body sleeps. */
  get invMassSolve(): number {
    return this.sleepState === SleepState.Sleeping ? 0 : this.invMass
  }

  /** The change of velocity that `GSSolver.solve` has built up so far. */
  get vlambda(): T['Vector'] {
    return ((this.#extras ??= {}).vlambda ??= this.core.space.vector())
  }

  /** Wakes it and all that rests with it, and starts its time to sleep afresh. */
  wakeUp(): void {
    const wasAsleep = this.core.read(SLEEP_STATE) === SleepState.Sleeping
    this.core.mark(BodyEdit.Wake)
    if (wasAsleep) this.core.simulation?.flushAndReport()
  }

  /** Stops it until something touches or edits it. */
  sleep(): void {
    const { core } = this
    for (let i = 0; i < 3; i++) {
      if (core.read(VELOCITY + i) !== 0 || core.read(SPIN + i) !== 0) core.mark(BodyEdit.Motion)
      core.write(VELOCITY + i, 0)
      core.write(SPIN + i, 0)
    }
    if (core.simulation === null) return core.write(SLEEP_STATE, SleepState.Sleeping)
    core.mark(BodyEdit.Sleep)
    core.simulation.flushAndReport()
  }

  /** Pushes through the next step, at a point given from the origin along the world's axes. */
  applyForce(force: T['Vector'], relativePoint?: T['Vector']): void {
    if (!this.#acceptsPush('force', force, relativePoint) || this.type !== KernelBodyType.Dynamic) return
    this.#resolvePush(force, relativePoint)
    this.addToState(STATE.force, by, STATE.torque, turn)
  }

  /** Changes the velocity at once. The point is given as for `applyForce`. */
  applyImpulse(impulse: T['Vector'], relativePoint?: T['Vector']): void {
    if (!this.#acceptsPush('impulse', impulse, relativePoint) || this.type !== KernelBodyType.Dynamic) return
    this.#resolvePush(impulse, relativePoint)
    // The kernel applies the locks to forces, but an impulse reaches it as a velocity.
    for (let i = 0; i < 3; i++) by[i] *= this.invMass * this.core.settings.linearFactor[i]
    this.addToState(STATE.velocity, by, STATE.angularVelocity, relativePoint == null ? turn : this.spinFrom(turn))
  }

  /** Like `applyForce`, with both vectors in the body's frame. */
  applyLocalForce(localForce: T['Vector'], localPoint?: T['Vector']): void {
    if (!this.#acceptsPush('force', localForce, localPoint)) return
    this.applyForce(this.vectorToWorldFrame(localForce), localPoint && this.vectorToWorldFrame(localPoint))
  }

  applyLocalImpulse(localImpulse: T['Vector'], localPoint?: T['Vector']): void {
    if (!this.#acceptsPush('impulse', localImpulse, localPoint)) return
    this.applyImpulse(this.vectorToWorldFrame(localImpulse), localPoint && this.vectorToWorldFrame(localPoint))
  }

  getVelocityAtWorldPoint(worldPoint: T['Vector']): T['Vector']
  getVelocityAtWorldPoint(worldPoint: T['Vector'], result: T['Vector']): T['Vector']
  getVelocityAtWorldPoint(worldPoint: T['Vector'], result: T['Vector'] = this.core.space.vector()): T['Vector'] {
    const { core } = this
    const x = worldPoint.x - core.read(POSITION)
    const y = worldPoint.y - core.read(POSITION + 1)
    const z = (worldPoint.z ?? 0) - core.read(POSITION + 2)
    result.set(
      core.read(VELOCITY) + core.read(SPIN + 1) * z - core.read(SPIN + 2) * y,
      core.read(VELOCITY + 1) + core.read(SPIN + 2) * x - core.read(SPIN) * z,
      core.read(VELOCITY + 2) + core.read(SPIN) * y - core.read(SPIN + 1) * x,
    )
    return result
  }

  /** Moves this body alone by its force, torque and velocity, with no gravity, damping or collisions. */
  integrate(dt: number): void {
    const { core } = this
    if (!acceptsNumber(this, 'dt', dt, 0, MAX_STEP)) return
    rememberPose(core)
    if (this.type === KernelBodyType.Static || this.sleepState === SleepState.Sleeping) return
    const { linearFactor } = core.settings
    const linear = core.readAll(STATE.force.slot, 3).map((force, i) => force * dt * this.invMass * linearFactor[i])
    const angular = this.spinFrom(core.readAll(STATE.torque.slot, 3).map((torque) => torque * dt))
    if (!this.addToState(STATE.velocity, linear, STATE.angularVelocity, angular)) return
    for (let i = 0; i < 3; i++) core.write(POSITION + i, core.read(POSITION + i) + core.read(VELOCITY + i) * dt)
    this.turnFor(dt)
    core.mark(BodyEdit.Pose)
  }

  abstract vectorToWorldFrame(localVector: T['Vector'], result?: T['Vector']): T['Vector']

  /** @internal The change of spin that an angular impulse makes, with the locks applied. */
  abstract spinFrom(impulse: number[]): number[]

  /** @internal Turns it by its spin. */
  abstract turnFor(dt: number): void

  /** @internal Its sleep state may have changed. */
  forgetSleep(): void {
    this.#isKnownAsleep = false
  }

  /** @internal How far the pose to draw is from the present one towards the previous, from 0 to 1. */
  get lag(): number {
    const { simulation, placedAt } = this.core
    if (simulation === null || placedAt === simulation.stepCount || this.type === KernelBodyType.Static) return 0
    return this.sleepState === SleepState.Sleeping ? 0 : simulation.lag
  }

  /** @internal */
  override listenersChanged(): void {
    this.core.simulation?.events.watch(this)
  }

  /** @internal The dimension's own options have been applied. */
  applyOptions(options: SharedBodyOptions<T>): void {
    if (options.type !== undefined) this.type = options.type
    if (options.density !== undefined) this.density = options.density
    if (options.mass !== undefined) this.mass = options.mass
    if (options.position != null) this.position = options.position
    if (options.velocity != null) this.velocity = options.velocity
    if (options.material !== undefined) this.material = options.material
    if (options.linearDamping !== undefined) this.linearDamping = options.linearDamping
    if (options.angularDamping !== undefined) this.angularDamping = options.angularDamping
    if (options.linearFactor != null) this.linearFactor = options.linearFactor
    if (options.fixedRotation !== undefined) this.fixedRotation = options.fixedRotation
    if (options.gravityScale !== undefined) this.gravityScale = options.gravityScale
    if (options.allowSleep !== undefined && options.allowSleep !== true) this.allowSleep = options.allowSleep
    if (options.sleepSpeedLimit !== undefined) this.sleepSpeedLimit = options.sleepSpeedLimit
    if (options.sleepTimeLimit !== undefined) this.sleepTimeLimit = options.sleepTimeLimit
    if (options.collisionFilterGroup !== undefined) this.collisionFilterGroup = options.collisionFilterGroup
    if (options.collisionFilterMask !== undefined) this.collisionFilterMask = options.collisionFilterMask
    if (options.collisionResponse !== undefined) this.collisionResponse = options.collisionResponse
    if (options.isTrigger !== undefined) this.isTrigger = options.isTrigger
    if (options.shape != null) this.addShape(options.shape)
    this.userData = options.userData
    this.inferType()
    rememberPose(this.core)
  }

  /** @internal Writes a quantity without making a view of it. */
  writeVector({ name, slot, limit, edit }: StateQuantity, value: Components, size: number): void {
    if (!acceptsVector(this, name, value, size, limit)) return
    const { f64 } = this.core.heap
    const at = this.core.base + slot
    const { x, y } = value
    const z = size > 2 ? value.z! : 0
    if (f64[at] === x && f64[at + 1] === y && f64[at + 2] === z && (size < 4 || f64[at + 3] === value.w)) return
    f64[at] = x
    f64[at + 1] = y
    f64[at + 2] = z
    if (size === 4) f64[at + 3] = value.w!
    this.core.mark(edit)
  }

  /** @internal Adds to a linear and an angular quantity, or to neither. */
  addToState(linear: StateQuantity, by: readonly number[], angular: StateQuantity, turn: readonly number[]): boolean {
    const { core } = this
    for (let i = 0; i < 3; i++) {
      if (!this.#holds(linear, core.read(linear.slot + i) + by[i])) return false
      if (!this.#holds(angular, core.read(angular.slot + i) + turn[i])) return false
    }
    for (let i = 0; i < 3; i++) {
      if (by[i] === 0 && turn[i] === 0) continue
      core.write(linear.slot + i, core.read(linear.slot + i) + by[i])
      core.write(angular.slot + i, core.read(angular.slot + i) + turn[i])
      core.mark(BodyEdit.Motion)
    }
    return true
  }

  /** @internal Without `write`, writes are dropped. */
  link(name: string, limit: number, read: Link['read'], write: Link['write'] = () => {}): Link {
    return { owner: this, name, limit, read, write }
  }

  /** @internal */
  factorLink(name: 'linearFactor' | 'angularFactor'): Link {
    const write = (factors: number[]): void => {
      if (factors.every((factor) => acceptsNumber(this, name, factor, 0, MAX_FACTOR)))
        this.change(name, factors, BodyEdit.Mass)
    }
    return this.link(name, MAX_FACTOR, () => this.core.settings[name], write)
  }

  #holds({ name, limit }: StateQuantity, value: number): boolean {
    return isWithin(value, limit) || refuseNumber(this, `the resulting ${name}`, value, -limit, limit)
  }

  #acceptsPush(field: string, push: Vector, point: Vector | undefined): boolean {
    const { axes } = this.core.space
    if (!acceptsVector(this, field, push, axes, MAX_FORCE)) return false
    return point == null || acceptsVector(this, `the point of the ${field}`, point, axes, MAX_OFFSET)
  }

  /** Fills `by` and `turn` with a push and its moment. */
  #resolvePush(push: Vector, point: Vector | undefined): void {
    const hasZ = this.core.space.axes === 3
    const x = point?.x ?? 0
    const y = point?.y ?? 0
    const z = hasZ ? (point?.z ?? 0) : 0
    by[0] = push.x
    by[1] = push.y
    by[2] = hasZ ? push.z! : 0
    turn[0] = y * by[2] - z * by[1]
    turn[1] = z * by[0] - x * by[2]
    turn[2] = x * by[1] - y * by[0]
  }
}
