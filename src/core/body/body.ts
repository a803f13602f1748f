import { rememberPose } from '../../bridge/body-record'
import { BodyEdit, SleepState } from '../../bridge/generated/layout'
import { type BodyConventions, CONVENTIONS, NATIVE_BODY } from '../conventions'
import type { Bounds, Rotation, Vector } from '../dimension'
import { EventTarget } from '../event-target'
import { CORE, coreBehindProxy, showCoreToProxies } from '../hidden'
import { MAX_DOMINANCE, MAX_FACTOR, MAX_MASS, MAX_OFFSET, MAX_POSITION, MAX_STEP, MIN_MASS } from '../limits'
import { type Material, materialFrom } from '../materials/material'
import { outOfLine } from '../out-of-line'
import type { ShapeBase } from '../shape'
import { acceptsBits, acceptsFlag, acceptsInteger, acceptsNumber, type Components, LABEL, refuse } from '../validate'
import { INSPECT } from '../vector-view'
import { type BodyCore, FORGET_SLEEP } from './body-core'
import { moveCentre, startWithCentre } from './center-of-mass'
import { addShape, boundingRadiusOf, measureBounds, moveOriginToCentroid, removeShape } from './compound'
import { acceptsLoad, applyForce, applyImpulse, integrate, velocityAt } from './forces'
import { blendPosition } from './interpolation'
import { densityOf, inverseMassOf, massDistributionOf, massOf } from './mass'
import { Edit } from './settings'
import { STATE } from './state'

export const BODY_TYPES = { DYNAMIC: 1, STATIC: 2, KINEMATIC: 4 } as const
export type BodyType = (typeof BODY_TYPES)[keyof typeof BODY_TYPES]

export const BODY_SLEEP_STATES = { AWAKE: 0, SLEEPY: 1, SLEEPING: 2 } as const
export type BodySleepState = (typeof BODY_SLEEP_STATES)[keyof typeof BODY_SLEEP_STATES]

/** The types of a body that differ between 2D and 3D. */
export interface BodyTypes {
  Vector: Vector
  /** What will do where a vector is only read. */
  VectorLike: Components
  RotationLike: Rotation
  Bounds: Bounds
  Shape: ShapeBase
  World: object
  /** What each type of event carries. */
  BodyEvents: object
}

/** The options that bodies of both dimensions take. Each sets the field of its name. */
export interface SharedBodyOptions<T extends BodyTypes, Vector = T['VectorLike']> {
  type?: BodyType
  mass?: number
  density?: number
  centerOfMass?: Vector
  /** Added at the origin. */
  shape?: T['Shape']
  material?: Material | null
  position?: Vector
  velocity?: Vector
  linearDamping?: number
  angularDamping?: number
  linearFactor?: Vector
  fixedRotation?: boolean
  gravityScale?: number
  dominance?: number
  allowSleep?: boolean
  sleepSpeedLimit?: number
  sleepTimeLimit?: number
  collisionFilterGroup?: number
  collisionFilterMask?: number
  collisionFamily?: number
  collisionResponse?: boolean
  isTrigger?: boolean
  userData?: unknown
}

const NOT_KNOWN: number = -1

let nextId = 0

/**
 * What the bodies of both dimensions share. Anything may be written at any time, and the next step and the next query
 * see it. Its vectors are live: write their components, call their methods, pass them as targets, or assign to them,
 * which copies.
 */
export abstract class BodyBase<T extends BodyTypes = BodyTypes> extends EventTarget<T['BodyEvents']> {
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

  /** The id of the next body. */
  static get idCounter(): number {
    return nextId
  }
  static set idCounter(value: number) {
    nextId = value
  }

  /** @internal See `bodyCore`. */
  static [CORE]<Core extends BodyCore>(body: BodyBase & { readonly [CORE]: Core }): Core {
    const core = #core in body ? body.#core : coreBehindProxy<BodyCore>(body)
    if (core.mayGetClassFields) core.adoptClassFields()
    return core as Core
  }

  /** @internal */
  declare readonly [CORE]: BodyCore
  /** `Sleeping` or `NOT_KNOWN`. It spares a scan of many sleepers from reaching into the core and the kernel's memory. */
  #knownSleepState = NOT_KNOWN
  readonly #core: BodyCore
  /** The core's, so that a loop over many bodies waits for one line of the cache less. */
  #position: Vector | null = null

  id: number
  /** Yours to use. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  userData: any

  /** @internal */
  constructor(Core: new (body: BodyBase) => BodyCore) {
    super()
    this.id = nextId++
    this.userData = undefined
    this.#core = showCoreToProxies(this, new Core(this))
  }

  get world(): T['World'] | null {
    return bodyCore(this).host?.world ?? null
  }

  /** Its place in `world.bodies`, or -1. */
  get index(): number {
    const core = bodyCore(this)
    return core.host?.indexOf(core) ?? -1
  }

  // Pose and motion

  /** Of the origin. Writing a rotation leaves it in place. */
  get position(): T['Vector'] {
    return #position in this && this.#position !== null ? this.#position : BodyBase.#findPosition(this)
  }
  set position(value: T['VectorLike']) {
    bodyCore(this).assign(STATE.position, value)
  }

  /** Of the centre of mass. */
  get velocity(): T['Vector'] {
    const core = bodyCore(this)
    return (core.velocity ??= core.vectorView(STATE.velocity))
  }
  set velocity(value: T['VectorLike']) {
    bodyCore(this).assign(STATE.velocity, value)
  }

  /** Acts at the centre of mass through the next step, and is then cleared. */
  get force(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.force ??= core.vectorView(STATE.force))
  }
  set force(value: T['VectorLike']) {
    bodyCore(this).assign(STATE.force, value)
  }

  /** Before the last step that moved it. */
  get previousPosition(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.previousPosition ??= core.vectorView(STATE.previousPosition))
  }
  set previousPosition(value: T['VectorLike']) {
    bodyCore(this).assign(STATE.previousPosition, value)
  }

  /** Where to draw it after `world.step(dt, elapsed)`. It is worked out when read, so writing it has no effect. */
  get interpolatedPosition(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.interpolatedPosition ??= core.dimension.vectorViews.of({
      owner: core.body,
      name: 'interpolatedPosition',
      limit: MAX_POSITION,
      get: () => [0, 1, 2].map((axis) => blendPosition(core, core.lag, axis)),
      read: (axis) => blendPosition(core, core.lag, axis),
    }))
  }

  /** The change of velocity that `GSSolver.solve` has built up so far. */
  get vlambda(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.vlambda ??= core.dimension.vector())
  }

  /**
   * Pushes through the next step, at a point given from the origin along the world's axes, or else at the centre of mass.
   * `world.step(dt, elapsed)` may take several steps or none, so apply a lasting force in a `preStep` listener.
   */
  applyForce(force: T['VectorLike'], relativePoint?: T['VectorLike']): void {
    applyForce(bodyCore(this), force, relativePoint)
  }

  /** Changes the velocity at once. The point is given as for `applyForce`. */
  applyImpulse(impulse: T['VectorLike'], relativePoint?: T['VectorLike']): void {
    applyImpulse(bodyCore(this), impulse, relativePoint)
  }

  /** Like `applyForce`, with both vectors in the body's frame. */
  applyLocalForce(localForce: T['VectorLike'], localPoint?: T['VectorLike']): void {
    if (!acceptsLoad(bodyCore(this), 'force', localForce, localPoint)) return
    this.applyForce(this.vectorToWorldFrame(localForce), localPoint && this.vectorToWorldFrame(localPoint))
  }

  applyLocalImpulse(localImpulse: T['VectorLike'], localPoint?: T['VectorLike']): void {
    if (!acceptsLoad(bodyCore(this), 'impulse', localImpulse, localPoint)) return
    this.applyImpulse(this.vectorToWorldFrame(localImpulse), localPoint && this.vectorToWorldFrame(localPoint))
  }

  /**
   * Sends a kinematic body to a pose. It arrives at the end of the next step, carrying and pushing what it meets, and
   * then stands still. An angle is taken as it is, whole turns included, and a quaternion is reached the short way.
   */
  moveTo(position: T['VectorLike'], rotation?: T['RotationLike']): void {
    bodyCore(this).moveTo(position, rotation)
  }

  getVelocityAtWorldPoint(worldPoint: T['VectorLike']): T['Vector']
  getVelocityAtWorldPoint(worldPoint: T['VectorLike'], result: T['Vector']): T['Vector']
  getVelocityAtWorldPoint(worldPoint: T['VectorLike'], result = bodyCore(this).dimension.vector()): T['Vector'] {
    velocityAt(bodyCore(this), worldPoint, result)
    return result
  }

  /** Moves this body alone by its force, torque and velocity, with no gravity, damping or collisions. */
  integrate(dt: number): void {
    if (acceptsNumber(this, 'dt', dt, 0, MAX_STEP)) integrate(bodyCore(this), dt)
  }

  abstract vectorToWorldFrame(localVector: T['VectorLike'], result?: T['Vector']): T['Vector']

  // Type, mass and damping

  /**
   * `Body.DYNAMIC`, `STATIC` or `KINEMATIC`. Until it is given, a body is dynamic if it has a mass and static if not.
   * A body that is made dynamic without a mass gets a density of 1.
   */
  get type(): BodyType {
    return bodyCore(this).settings.type as BodyType
  }
  set type(value: BodyType) {
    if (value === BODY_TYPES.DYNAMIC || value === BODY_TYPES.STATIC || value === BODY_TYPES.KINEMATIC) {
      bodyCore(this).setType(value, this[CONVENTIONS].couplesMassAndType)
    } else {
      const Kind = typeof value === 'number' ? RangeError : TypeError
      refuse(this, 'type', 'Body.DYNAMIC, Body.STATIC or Body.KINEMATIC', value, Kind)
    }
  }

  /** Zero, or from 1e-12 to 1e18. Writing it scales the inertia, and takes the place of a density. */
  get mass(): number {
    return massOf(bodyCore(this))
  }
  set mass(value: number) {
    if (value !== 0 && !acceptsNumber(this, 'mass', value, MIN_MASS, MAX_MASS)) return
    bodyCore(this).setMass(value, 0, this[CONVENTIONS].couplesMassAndType)
  }

  /** Mass per unit of volume, or of area in 2D, for shapes that have none of their own. Once it is written, the mass follows the shapes. */
  get density(): number {
    return densityOf(bodyCore(this))
  }
  set density(value: number) {
    if (!acceptsNumber(this, 'density', value, 0, MAX_MASS)) return
    bodyCore(this).setMass(0, value, this[CONVENTIONS].couplesMassAndType)
  }

  /**
   * The point that it balances on and spins about, in its own frame. At first it is the origin. A write moves no part of
   * the body, so if that is turning, `velocity` becomes the velocity of the new point.
   */
  get centerOfMass(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.centerOfMass ??= core.dimension.vectorViews.of({
      owner: core.body,
      name: 'centerOfMass',
      limit: MAX_OFFSET,
      get: () => core.settings.centerOfMass,
      set: (centre) => moveCentre(core, centre),
    }))
  }
  set centerOfMass(value: T['VectorLike']) {
    this.centerOfMass.copy(value)
  }

  /** Sets `centerOfMass` to where the shapes balance, as they are now. Nothing moves. */
  centerOfMassFromShapes(): this {
    const core = bodyCore(this)
    this.centerOfMass = core.dimension.vector(...massDistributionOf(core).centre)
    return this
  }

  /** Zero unless the body is dynamic and has a mass. */
  get invMass(): number {
    return inverseMassOf(bodyCore(this))
  }
  set invMass(value: number) {
    if (value !== this.invMass) this.mass = value === 0 ? 0 : 1 / value
  }

  /** The inverse mass that a solver sees: zero while the body sleeps. */
  get invMassSolve(): number {
    return this.sleepState === SleepState.Sleeping ? 0 : this.invMass
  }

  /** Goes back to the inertia of the shapes, after one has been written. No other edit needs this call. */
  updateMassProperties(): void {
    const core = bodyCore(this)
    core.settings.fullInertia = null
    core.change('inertia', null, BodyEdit.Properties)
    core.applyArrayEdits()
  }

  /** Scales its response along each of the world's axes. Zero locks an axis. */
  get linearFactor(): T['Vector'] {
    const core = bodyCore(this)
    return (core.rare.linearFactor ??= core.dimension.vectorViews.of(core.factorProperty('linearFactor')))
  }
  set linearFactor(value: T['VectorLike']) {
    this.linearFactor.copy(value)
  }

  /** If true, no contact, joint or torque turns it. */
  get fixedRotation(): boolean {
    return bodyCore(this).settings.fixedRotation
  }
  set fixedRotation(value: boolean) {
    if (acceptsFlag(this, 'fixedRotation', value)) bodyCore(this).change('fixedRotation', !!value, BodyEdit.Properties)
  }

  /** The share of the velocity that is lost each second, from 0 to 1. */
  get linearDamping(): number {
    return bodyCore(this).settings.linearDamping
  }
  set linearDamping(value: number) {
    if (acceptsNumber(this, 'linearDamping', value, 0, 1))
      bodyCore(this).change('linearDamping', value, BodyEdit.Properties)
  }

  get angularDamping(): number {
    return bodyCore(this).settings.angularDamping
  }
  set angularDamping(value: number) {
    if (!acceptsNumber(this, 'angularDamping', value, 0, 1)) return
    bodyCore(this).change('angularDamping', value, BodyEdit.Properties)
  }

  get gravityScale(): number {
    return bodyCore(this).settings.gravityScale
  }
  set gravityScale(value: number) {
    if (!acceptsNumber(this, 'gravityScale', value, -MAX_FACTOR, MAX_FACTOR)) return
    bodyCore(this).change('gravityScale', value, BodyEdit.Properties)
  }

  /** A whole number from -127 to 127. A contact between two dynamic bodies does not move the one in which it is greater. */
  get dominance(): number {
    return bodyCore(this).settings.dominance
  }
  set dominance(value: number) {
    if (!acceptsInteger(this, 'dominance', value, -MAX_DOMINANCE, MAX_DOMINANCE)) return
    bodyCore(this).change('dominance', value, BodyEdit.Properties)
  }

  // Shapes

  get shapes(): T['Shape'][] {
    return bodyCore(this).exposeArrays().shapes
  }
  set shapes(value: T['Shape'][]) {
    bodyCore(this).exposeArrays().replace('shapes', 'shapes', value)
  }

  /** Each shape's place in the body's frame. */
  get shapeOffsets(): T['Vector'][] {
    return bodyCore(this).exposeArrays().offsets
  }
  set shapeOffsets(value: readonly T['VectorLike'][]) {
    bodyCore(this).exposeArrays().replace('offsets', 'shapeOffsets', value)
  }

  /** The greatest distance from the origin to the surface of a shape, or a little more. */
  get boundingRadius(): number {
    return boundingRadiusOf(bodyCore(this))
  }

  /** The box around its shapes in the world, worked out on each read. */
  get aabb(): T['Bounds'] {
    const core = bodyCore(this)
    return measureBounds(core, (core.rare.aabb ??= core.dimension.bounds()))
  }

  /** Adds a shape, at an offset from the origin and turned. The centre of mass stays where it is. */
  addShape(shape: T['Shape'], offset?: T['VectorLike'], orientation?: T['RotationLike']): this {
    addShape(bodyCore(this), shape, offset, orientation)
    return this
  }

  /** Does nothing if the body does not have the shape. */
  removeShape(shape: T['Shape']): this {
    removeShape(bodyCore(this), shape)
    return this
  }

  /**
   * Moves both the origin and the centre of mass to where the shapes balance. They stay where they are in the world.
   * Returns how far the origin moved in the body's frame: take that from any joint anchors.
   */
  centerOfMassToOrigin(): T['Vector'] {
    const core = bodyCore(this)
    return core.dimension.vector(...moveOriginToCentroid(core))
  }

  /** Brings an `aabb` that was read earlier up to date. */
  updateAABB(): void {
    if (bodyCore(this).rare.aabb) void this.aabb
  }

  /** Takes over edits to a `shapes` array that was read before the last step. Nothing else needs this call. */
  updateBoundingRadius(): void {
    bodyCore(this).applyArrayEdits()
  }

  // Collisions

  /** For shapes that have none of their own. */
  get material(): Material | null {
    return bodyCore(this).settings.material
  }
  set material(value: Material | null) {
    const material = materialFrom(this, value)
    if (material !== undefined) bodyCore(this).change('material', material, Edit.Colliders)
  }

  /** Two bodies collide if each one's group shares a bit with the other's mask, unless `collisionFamily` decides. */
  get collisionFilterGroup(): number {
    return bodyCore(this).settings.group
  }
  set collisionFilterGroup(value: number) {
    if (acceptsBits(this, 'collisionFilterGroup', value)) bodyCore(this).change('group', value, BodyEdit.Filter)
  }

  get collisionFilterMask(): number {
    return bodyCore(this).settings.mask
  }
  set collisionFilterMask(value: number) {
    if (acceptsBits(this, 'collisionFilterMask', value)) bodyCore(this).change('mask', value, BodyEdit.Filter)
  }

  /**
   * The group index of Box2D and matter-js. Two bodies with the same positive one always collide, and with the same
   * negative one never, whatever their own groups and masks say. Those of their shapes still count. It is 0 at first.
   */
  get collisionFamily(): number {
    return bodyCore(this).settings.groupIndex
  }
  set collisionFamily(value: number) {
    if (acceptsBits(this, 'collisionFamily', value)) bodyCore(this).change('groupIndex', value, BodyEdit.Filter)
  }

  /** If false, it reports contacts and pushes nothing, and rays pass through it. */
  get collisionResponse(): boolean {
    return bodyCore(this).settings.collisionResponse
  }
  set collisionResponse(value: boolean) {
    if (!acceptsFlag(this, 'collisionResponse', value)) return
    bodyCore(this).change('collisionResponse', !!value, Edit.Colliders)
  }

  /** A sensor: it reports what enters and leaves it, and pushes nothing. */
  get isTrigger(): boolean {
    return bodyCore(this).settings.isTrigger
  }
  set isTrigger(value: boolean) {
    if (acceptsFlag(this, 'isTrigger', value)) bodyCore(this).change('isTrigger', !!value, Edit.Colliders)
  }

  // Sleep

  /** `Body.AWAKE`, `SLEEPY` or `SLEEPING`. Writing it calls `sleep` or `wakeUp`. */
  get sleepState(): BodySleepState {
    if (#knownSleepState in this && this.#knownSleepState === SleepState.Sleeping) return SleepState.Sleeping
    return BodyBase.#readSleepState(this)
  }
  set sleepState(value: BodySleepState) {
    if (!acceptsNumber(this, 'sleepState', value, 0, 2) || value === this.sleepState) return
    if (value === SleepState.Sleeping) this.sleep()
    else this.wakeUp()
  }

  /** If false, it stays awake, and so does all that it touches. */
  get allowSleep(): boolean {
    return bodyCore(this).settings.allowSleep
  }
  set allowSleep(value: boolean) {
    if (acceptsFlag(this, 'allowSleep', value)) bodyCore(this).change('allowSleep', !!value, BodyEdit.Properties)
  }

  /** It gets sleepy below this speed. Unless given, 0.1 m/s in the world's units. */
  get sleepSpeedLimit(): number {
    return bodyCore(this).sleepSpeedLimit
  }
  set sleepSpeedLimit(value: number) {
    if (!acceptsNumber(this, 'sleepSpeedLimit', value, 0, Infinity)) return
    bodyCore(this).change('sleepSpeedLimit', value, BodyEdit.Properties)
  }

  /** It falls asleep once it and all that it touches have been sleepy for so many seconds. */
  get sleepTimeLimit(): number {
    return bodyCore(this).settings.sleepTimeLimit
  }
  set sleepTimeLimit(value: number) {
    if (!acceptsNumber(this, 'sleepTimeLimit', value, 0, Infinity)) return
    bodyCore(this).change('sleepTimeLimit', value, BodyEdit.Properties)
  }

  /** Wakes it and all that rests with it, and starts its time to sleep afresh. */
  wakeUp(): void {
    bodyCore(this).wakeUp()
  }

  /** Stops it until something touches or edits it. */
  sleep(): void {
    bodyCore(this).sleep()
  }

  static readonly #findPosition = outOfLine((body: BodyBase): Vector => {
    const core = bodyCore(body)
    core.position ??= core.vectorView(STATE.position)
    if (!core.mayGetClassFields) core.body.#position = core.position
    return core.position
  })

  static #readSleepState(of: BodyBase): BodySleepState {
    const { sleepState, host, body } = bodyCore(of)
    if (sleepState === SleepState.Sleeping && host !== null) body.#knownSleepState = sleepState
    return sleepState as BodySleepState
  }

  /** @internal */
  [FORGET_SLEEP](): void {
    this.#knownSleepState = NOT_KNOWN
  }

  /** @internal */
  get [CONVENTIONS](): BodyConventions {
    return NATIVE_BODY
  }

  /** @internal */
  get [LABEL](): string {
    return `Body ${this.id}`
  }

  /** @internal Has Vue leave it unwrapped, so that a body in a store is the very one that events name. */
  get [Symbol.toStringTag](): string {
    return 'Body'
  }

  /** @internal */
  [INSPECT](): object {
    const { type, mass, position, velocity, sleepState } = this
    const shapes = bodyCore(this).subShapes.map(({ shape }) => shape[LABEL])
    return { ...this, type, mass, position, velocity, sleepState, shapes }
  }
}

/** @internal `coreOf` for a body: quicker, and with a subclass's fields taken over. */
export const bodyCore: (typeof BodyBase)[typeof CORE] = BodyBase[CORE]

/** @internal For input: the core of a body, or of the body behind a Proxy. */
export function findBody(value: unknown): BodyCore | undefined {
  return value instanceof BodyBase ? bodyCore(value) : undefined
}

/** @internal The constructor's last act. The dimension's own options have been applied. */
export function applyOptions<T extends BodyTypes>(body: BodyBase<T>, options: SharedBodyOptions<T>): void {
  if (options.type !== undefined) body.type = options.type
  if (options.density !== undefined) body.density = options.density
  if (options.mass !== undefined) body.mass = options.mass
  if (options.centerOfMass != null) startWithCentre(bodyCore(body), options.centerOfMass)
  if (options.position != null) body.position = options.position
  if (options.velocity != null) body.velocity = options.velocity
  if (options.material !== undefined) body.material = options.material
  if (options.linearDamping !== undefined) body.linearDamping = options.linearDamping
  if (options.angularDamping !== undefined) body.angularDamping = options.angularDamping
  if (options.linearFactor != null) body.linearFactor = options.linearFactor
  if (options.fixedRotation !== undefined) body.fixedRotation = options.fixedRotation
  if (options.gravityScale !== undefined) body.gravityScale = options.gravityScale
  if (options.dominance !== undefined) body.dominance = options.dominance
  if (options.allowSleep !== undefined && options.allowSleep !== true) body.allowSleep = options.allowSleep
  if (options.sleepSpeedLimit !== undefined) body.sleepSpeedLimit = options.sleepSpeedLimit
  if (options.sleepTimeLimit !== undefined) body.sleepTimeLimit = options.sleepTimeLimit
  if (options.collisionFilterGroup !== undefined) body.collisionFilterGroup = options.collisionFilterGroup
  if (options.collisionFilterMask !== undefined) body.collisionFilterMask = options.collisionFilterMask
  if (options.collisionFamily !== undefined) body.collisionFamily = options.collisionFamily
  if (options.collisionResponse !== undefined) body.collisionResponse = options.collisionResponse
  if (options.isTrigger !== undefined) body.isTrigger = options.isTrigger
  if (options.shape != null) body.addShape(options.shape)
  body.userData = options.userData
  const core = bodyCore(body)
  core.inferType()
  rememberPose(core)
}
