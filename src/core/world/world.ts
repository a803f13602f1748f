import { adoptClassFields } from '../class-fields'
import { Broadphase, type BroadphaseTypes } from '../collision/broadphase'
import { TreeBroadphase } from '../collision/broadphases'
import { NarrowphaseBase } from '../collision/narrowphase'
import { CONVENTIONS, NATIVE_WORLD, type WorldConventions } from '../conventions'
import type { Bounds, Dimension, Vector } from '../dimension'
import { EventTarget } from '../event-target'
import type { WorldEvents } from '../events/event-maps'
import { CORE, coreBehindProxy, coreOf, findCore, showCoreToProxies } from '../hidden'
import { MAX_SPEED, MAX_STEP, MIN_STEP } from '../limits'
import { ContactMaterial } from '../materials/contact-material'
import { Material } from '../materials/material'
import { toTriple } from '../matrices'
import { explain, type Explanation } from '../queries/explain'
import type {
  ClosestPointsOptions,
  OverlapOptions,
  RayOptions,
  ShapeCastOptions,
  SlideOptions,
} from '../queries/options'
import type { ClosestPoint } from '../queries/queries'
import type { SlideResult } from '../queries/slide'
import type { ArrayCollisionMatrix } from '../containers/array-collision-matrix'
import type { OverlapKeeper } from '../containers/overlap-keeper'
import type { TupleDictionary } from '../containers/tuple-dictionary'
import { type Dialect, DIALECT } from '../saved/dialect'
import { reloadWorld } from '../saved/load'
import type { LoadOptions, SaveOptions } from '../saved/options'
import { type SavedWorld, saveWorld } from '../saved/save'
import type { GSSolver } from '../solver/gs-solver'
import { type Solver, SolverCore } from '../solver/solver'
import type { Contact } from '../types'
import { acceptsFlag, acceptsNumber, acceptsObject, acceptsVector, type Components } from '../validate'
import { LABEL, refuse, reject } from '../validate'
import { bodyHashesOf, type Difference, findDifference } from './difference'
import type { Factory, Profile } from './context'
import { type BytesOptions, rereadBytes, writeBytes } from '../bytes/world-bytes'
import { addBody, removeBody, setBodies, setConstraints } from './membership'
import type { PoseOptions } from './poses'
import { Snapshot, SnapshotCore } from './snapshot'
import { type ThreadPoolLike, Threads } from './threads'
import { setUnitsPerMeter } from './units'
import { WorldCore } from './world-core'

export type FrictionModel = 'coulomb' | 'cannon'

/** Each sets the field of its name. */
export interface SharedWorldOptions<T extends BroadphaseTypes, Vector = T['VectorLike']> {
  gravity?: Vector
  frictionGravity?: Vector
  frictionModel?: FrictionModel
  unitsPerMeter?: number
  restitutionThreshold?: number
  allowSleep?: boolean
  broadphase?: Broadphase<T>
  solver?: Solver
  threadPool?: ThreadPoolLike | null
  userData?: unknown
}

const OPTIONS = [
  'unitsPerMeter',
  'gravity',
  'frictionGravity',
  'frictionModel',
  'restitutionThreshold',
  'allowSleep',
  'broadphase',
  'solver',
  'threadPool',
  'userData',
] as const

/**
 * What the worlds of both dimensions share. Anything may be written, added or removed at any time, also in listeners.
 * There is nothing to free: a world that is dropped is collected.
 */
export abstract class WorldBase<T extends BroadphaseTypes = BroadphaseTypes> extends EventTarget<WorldEvents<T>> {
  /** @internal See `worldCore`. */
  static [CORE](world: { readonly [CORE]: WorldCore }): WorldCore {
    const core = #core in world ? world.#core : coreBehindProxy<WorldCore>(world)
    if (core.mayGetClassFields) adoptClassFields(core.world)
    return core
  }

  /** @internal */
  declare readonly [CORE]: WorldCore
  readonly #core: WorldCore

  /** Both materials of the first `defaultContactMaterial`. */
  defaultMaterial = new Material('default')
  /** The seconds that have been given to `step`. */
  time: number
  /** The length of the present or the last step, or -1 before the first. */
  dt = -1
  stepnumber = 0
  /** Seconds that `step(dt, elapsed)` has been given and has not yet simulated. */
  accumulator = 0
  /** When `fixedStep` was last called, in seconds. */
  lastCallTime?: number
  /** Each one's `update` is called at the start of every step, where it can apply forces. */
  subsystems: { update(): void }[] = []
  /** Whether steps fill in `profile`. */
  doProfiling = false
  profile: Profile = { broadphase: 0, narrowphase: 0, makeContactConstraints: 0, solve: 0, integrate: 0 }
  /** Yours to use. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  userData: any = undefined

  /** @internal */
  constructor(dimension: Dimension, factory: Factory, options: SharedWorldOptions<T>) {
    super()
    const broadphase = new TreeBroadphase()
    const rule = coreOf(new ContactMaterial(this.defaultMaterial, this.defaultMaterial, { restitution: 0 })).use()
    this.#core = showCoreToProxies(this, new WorldCore(this, dimension, factory, coreOf(broadphase), rule))
    this.time = 0
    this.#core.narrowphase = coreOf(factory.narrowphase(this) as NarrowphaseBase)
    broadphase.setWorld(this)
    if (!acceptsObject(this, 'options', options)) return
    for (const name of OPTIONS) if (options[name] !== undefined) this[name] = options[name] as never
  }

  // Stepping

  /**
   * With `dt` alone, takes one step of so many seconds. With `elapsed`, takes as many as fit into that time and what
   * was left over, up to `maxSubSteps`, and sets up the bodies' interpolated poses.
   * If a listener throws, the step is finished first and then the error is thrown from here.
   */
  step(dt: number, elapsed?: number, maxSubSteps = 10): void {
    const core = worldCore(this)
    if (!(mayNestStep(core) || isBetweenSteps(core, 'step')) || !acceptsNumber(this, 'dt', dt, 0, MAX_STEP)) return
    if (elapsed !== undefined && !acceptsNumber(this, 'elapsed', elapsed, 0)) return
    if (elapsed !== undefined && !acceptsNumber(this, 'maxSubSteps', maxSubSteps, 0, Infinity)) return
    if (dt < MIN_STEP) return
    core.adoptClassFieldsForStep()
    core.stepper.step(dt, elapsed, maxSubSteps)
    core.events.throwErrors()
  }

  /** Call it once a frame. It steps by `dt` as often as the clock says that it should. */
  fixedStep(dt = 1 / 60, maxSubSteps = 10): void {
    const now = performance.now() / 1000
    const last = this.lastCallTime
    this.lastCallTime = now
    if (last === undefined) this.step(dt)
    else this.step(dt, Math.max(0, now - last), maxSubSteps)
  }

  /** Zeroes every body's force and torque, as each step does at its end. */
  clearForces(): void {
    const { tables } = worldCore(this)
    tables.flush()
    tables.kernel.exports.clearForces()
  }

  /** Whether any body is awake. */
  get hasActiveBodies(): boolean {
    const { tables } = worldCore(this)
    tables.flush()
    return tables.record.awakeBodies > 0
  }

  /**
   * Writes the pose of each of `bodies` into an array, for instanced drawing: x, y, z and the quaternion's x, y, z, w
   * in 3D, and x, y, angle in 2D. Returns how many it wrote.
   */
  writePoses(target: Float32Array | Float64Array, options: PoseOptions = {}): number {
    return worldCore(this).poses.write(target, options)
  }

  // Bodies and constraints

  /** In the order in which they were added. */
  get bodies(): T['Body'][] {
    return worldCore(this).tables.bodies.list.expose()
  }
  set bodies(value: T['Body'][]) {
    setBodies(worldCore(this), value)
  }

  /** Does nothing if it is here already. A body is in one world at a time, so it leaves any other. */
  addBody(body: T['Body']): void {
    addBody(worldCore(this), body)
  }

  /** Does nothing if it is not here. Its contacts' end events come in the next step, or in this one if it is running. */
  removeBody(body: T['Body']): void {
    removeBody(worldCore(this), body)
  }

  /** Undefined if there is none. */
  getBodyById(id: number): T['Body'] {
    return worldCore(this).tables.bodies.list.find(id)!
  }

  getShapeById(id: number): T['Shape'] | null {
    for (const { subShapes } of worldCore(this).tables.bodies.list.cores) {
      for (const { shape } of subShapes) if (shape.id === id) return shape
    }
    return null
  }

  get constraints(): T['Constraint'][] {
    return worldCore(this).tables.joints.expose()
  }
  set constraints(value: T['Constraint'][]) {
    setConstraints(worldCore(this), value)
  }

  addConstraint(constraint: T['Constraint']): void {
    worldCore(this).tables.joints.add(constraint)
  }

  removeConstraint(constraint: T['Constraint']): void {
    worldCore(this).tables.joints.remove(constraint)
  }

  // Settings

  /** Zero at first. Changing it wakes every body. */
  get gravity(): T['Vector'] {
    return viewOfSetting(worldCore(this), 'gravity')
  }
  set gravity(value: T['VectorLike']) {
    writeVectorSetting(worldCore(this), 'gravity', value)
  }

  /** With the `'cannon'` friction model, takes the place of gravity in the bound on friction. */
  get frictionGravity(): T['Vector'] | undefined {
    const core = worldCore(this)
    return core.tables.settings.values.frictionGravity ? viewOfSetting(core, 'frictionGravity') : undefined
  }
  set frictionGravity(value: T['VectorLike'] | undefined) {
    if (value == null) worldCore(this).tables.settings.set('frictionGravity', null)
    else writeVectorSetting(worldCore(this), 'frictionGravity', value)
  }

  /** How many of your units of length make a metre, such as 50 for pixels. Every tolerance follows it. */
  get unitsPerMeter(): number {
    return worldCore(this).tables.settings.values.unitsPerMeter
  }
  set unitsPerMeter(value: number) {
    if (acceptsNumber(this, 'unitsPerMeter', value, 1e-6, 1e6)) setUnitsPerMeter(worldCore(this).tables, value)
  }

  /** Whether bodies at rest may sleep. A sleeping body costs nothing. */
  get allowSleep(): boolean {
    return worldCore(this).tables.settings.values.allowSleep
  }
  set allowSleep(value: boolean) {
    if (acceptsFlag(this, 'allowSleep', value)) worldCore(this).tables.settings.set('allowSleep', !!value)
  }

  /**
   * `'coulomb'`: friction is at most the coefficient × the normal force. `'cannon'`: each contact point's impulse in a
   * step is at most the coefficient × gravity × the reduced mass, whatever the load.
   */
  get frictionModel(): FrictionModel {
    return worldCore(this).tables.settings.values.frictionModel === 'cannon' ? 'cannon' : 'coulomb'
  }
  set frictionModel(value: FrictionModel) {
    if (value === 'coulomb' || value === 'cannon') worldCore(this).tables.settings.set('frictionModel', value)
    else refuse(this, 'frictionModel', "'coulomb' or 'cannon'", value, RangeError)
  }

  /** Slower impacts do not bounce. Unless given, 0.5 m/s in the world's units. */
  get restitutionThreshold(): number {
    return worldCore(this).tables.settings.restitutionThreshold
  }
  set restitutionThreshold(value: number) {
    if (!acceptsNumber(this, 'restitutionThreshold', value, 0, Infinity)) return
    worldCore(this).tables.settings.set('restitutionThreshold', value)
  }

  get broadphase(): Broadphase<T> {
    return worldCore(this).tables.settings.values.broadphase.broadphase as Broadphase<T>
  }
  set broadphase(value: Broadphase<T>) {
    if (!(value instanceof Broadphase)) refuse(this, 'broadphase', 'a Broadphase', value)
    else worldCore(this).tables.settings.set('broadphase', coreOf(value).useIn(worldCore(this).world))
  }

  get narrowphase(): T['Narrowphase'] {
    return worldCore(this).narrowphase.narrowphase
  }
  set narrowphase(value: T['Narrowphase']) {
    const core = worldCore(this)
    if (value instanceof NarrowphaseBase && findCore(value.world, WorldCore) === core) core.narrowphase = coreOf(value)
    else refuse(this, 'narrowphase', 'a Narrowphase made for this world', value)
  }

  /** Holds the settings of the solver's loop, and reports on it. A `GSSolver` at first. */
  get solver(): GSSolver {
    return worldCore(this).solver as GSSolver
  }
  set solver(value: Solver) {
    const solver = findCore(value, SolverCore)?.use()
    if (solver) worldCore(this).solver = solver
    else refuse(this, 'solver', 'a Solver', value)
  }

  /** A `ThreadPool` from `clatter-physics/threads`, whose workers help with each step. It changes no result, and is not saved. */
  get threadPool(): ThreadPoolLike | null {
    return worldCore(this).threads?.pool ?? null
  }
  set threadPool(value: ThreadPoolLike | null) {
    const threads = value === null ? null : findCore(value, Threads)
    if (threads !== undefined) worldCore(this).useThreads(threads)
    else refuse(this, 'threadPool', 'a ThreadPool from clatter-physics/threads, or null', value)
  }

  // Contact materials

  /** For shapes whose materials have no contact material. At first its friction is 0.3 and its restitution 0. */
  get defaultContactMaterial(): ContactMaterial {
    return worldCore(this).tables.materials.defaultRule
  }
  set defaultContactMaterial(value: ContactMaterial) {
    if (value instanceof ContactMaterial) worldCore(this).tables.materials.defaultRule = coreOf(value).use()
    else refuse(this, 'defaultContactMaterial', 'a ContactMaterial', value)
  }

  /** Use `addContactMaterial` and `removeContactMaterial` to change it. */
  get contactmaterials(): ContactMaterial[] {
    return worldCore(this).tables.materials.listed.list
  }

  /** The contact materials by the ids of their two materials. */
  get contactMaterialTable(): TupleDictionary<ContactMaterial> {
    return worldCore(this).tables.materials.listed.table
  }

  /** Of two for the same materials, the later one counts. */
  addContactMaterial(source: ContactMaterial): void {
    if (!(source instanceof ContactMaterial)) return void refuse(this, 'contactMaterial', 'a ContactMaterial', source)
    const [first, second] = source.materials
    for (const material of [first, second]) {
      if (material instanceof Material) continue
      return void refuse(this, 'contactMaterial.materials', 'two of Material', material)
    }
    worldCore(this).tables.materials.addRule(coreOf(source).use(), [coreOf(first).use(), coreOf(second).use()])
  }

  removeContactMaterial(source: ContactMaterial): void {
    if (source instanceof ContactMaterial) worldCore(this).tables.materials.removeRule(coreOf(source).material)
  }

  /** The one that was added for two materials, in either order. Undefined if there is none. */
  getContactMaterial(first: Material, second: Material): ContactMaterial {
    return this.contactMaterialTable.get(first?.id, second?.id)!
  }

  // Contacts

  /** One equation for each point at which shapes touch. They are made when first read, and reused after the next step. */
  get contacts(): T['Contact'][] {
    return worldCore(this).equations.allContacts
  }

  get frictionEquations(): T['Friction'][] {
    return worldCore(this).equations.allFrictions
  }

  /** Which bodies touched in the last step. This and the next three are kept from the first read of any of them. */
  get collisionMatrix(): ArrayCollisionMatrix {
    return worldCore(this).history.matrix
  }
  set collisionMatrix(value: ArrayCollisionMatrix) {
    if (acceptsMatrix(this, 'collisionMatrix', value)) worldCore(this).history.matrix = value
  }

  /** Which bodies touched in the step before the last. */
  get collisionMatrixPrevious(): ArrayCollisionMatrix {
    return worldCore(this).history.previousMatrix
  }
  set collisionMatrixPrevious(value: ArrayCollisionMatrix) {
    if (acceptsMatrix(this, 'collisionMatrixPrevious', value)) worldCore(this).history.previousMatrix = value
  }

  get bodyOverlapKeeper(): OverlapKeeper {
    return worldCore(this).history.bodies
  }

  get shapeOverlapKeeper(): OverlapKeeper {
    return worldCore(this).history.shapes
  }

  /** Says why two bodies do or do not collide, by running the real filters and geometry on them as they stand. */
  explain(bodyA: T['Body'], bodyB: T['Body']): Explanation<T> {
    return explain(worldCore(this), bodyA, bodyB) as Explanation<T>
  }

  // Queries. Each sees the edits that were made since the last step.

  /** Finds the nearest hit between two points, and says whether there is one. */
  raycastClosest(
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: RayOptions<T>,
    result?: T['RaycastResult'],
  ): boolean {
    return worldCore(this).queries.castRay('closest', from, to, options, result)
  }

  /** Stops at the first hit that it finds, which need not be the nearest. */
  raycastAny(
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: RayOptions<T>,
    result?: T['RaycastResult'],
  ): boolean {
    return worldCore(this).queries.castRay('any', from, to, options, result)
  }

  /** Calls back with each hit, nearest first, until `result.abort()`. */
  raycastAll(
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: RayOptions<T>,
    callback?: (result: T['RaycastResult']) => void,
  ): boolean {
    return worldCore(this).queries.castRayAll(from, to, options, callback)
  }

  /** Slides a shape from one place to another without turning it, and finds what it meets first. */
  shapeCastClosest(
    shape: T['Shape'],
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: ShapeCastOptions<T> & T['RotationOption'],
    result?: T['RaycastResult'],
  ): boolean {
    return worldCore(this).queries.castShape('closest', shape, from, to, options, result)
  }

  shapeCastAny(
    shape: T['Shape'],
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: ShapeCastOptions<T> & T['RotationOption'],
    result?: T['RaycastResult'],
  ): boolean {
    return worldCore(this).queries.castShape('any', shape, from, to, options, result)
  }

  /** Calls back with the first meeting of each shape on the way, nearest first, until `result.abort()`. */
  shapeCastAll(
    shape: T['Shape'],
    from: T['VectorLike'],
    to: T['VectorLike'],
    options?: ShapeCastOptions<T> & T['RotationOption'],
    callback?: (result: T['RaycastResult']) => void,
  ): boolean {
    return worldCore(this).queries.castShapeAll(shape, from, to, options, callback)
  }

  /** The bodies that contain a point. `result` is overwritten and returned. */
  overlapPoint(point: T['VectorLike'], options?: OverlapOptions<T>, result: T['Body'][] = []): T['Body'][] {
    return worldCore(this).queries.overlapPoint(point, options, result)
  }

  /** The bodies that have a shape whose bounds overlap a box. For an exact test, give `overlapShape` a `Box`. */
  overlapAABB(aabb: Bounds<T['VectorLike']>, options?: OverlapOptions<T>, result: T['Body'][] = []): T['Body'][] {
    return worldCore(this).queries.overlapBounds(aabb, options, result)
  }

  /** The bodies that a shape would overlap at a position. */
  overlapShape(
    shape: T['Shape'],
    position: T['VectorLike'],
    options?: OverlapOptions<T> & T['RotationOption'],
    result: T['Body'][] = [],
  ): T['Body'][] {
    return worldCore(this).queries.overlapShape(shape, position, options, result)
  }

  /** The nearest point of each shape that is within `options.maxDistance` of a shape at a position, nearest first. */
  closestPoints(
    shape: T['Shape'],
    position: T['VectorLike'],
    options?: ClosestPointsOptions<T> & T['RotationOption'],
  ): ClosestPoint<T>[] {
    return worldCore(this).queries.closestPoints(shape, position, options ?? {}) as ClosestPoint<T>[]
  }

  /** Works out how a character of a convex shape would move: along walls, up steps and down slopes. It changes nothing. */
  slideShape(
    shape: T['Shape'],
    position: T['VectorLike'],
    displacement: T['VectorLike'],
    options?: SlideOptions<T> & T['RotationOption'],
  ): SlideResult<T> {
    return worldCore(this).queries.slideShape(shape, position, displacement, options ?? {}) as SlideResult<T>
  }

  // Going back, and saving

  /**
   * Keeps this moment, to go back to any number of times. Call it between steps or in a `postStep` listener.
   * Given an old snapshot of this world, it overwrites and returns that one, which spares new memory.
   */
  snapshot(reused?: Snapshot): Snapshot {
    const core = worldCore(this)
    checkStateIsWhole(core, 'snapshot')
    const snapshot = (reused != null && snapshotOf(core, reused)) || coreOf(new Snapshot(core))
    core.save(snapshot)
    return snapshot.snapshot
  }

  /** Goes back, or forward, to a snapshot of this world, with the same objects. No events are sent for the jump. */
  restore(snapshot: Snapshot): void {
    const core = worldCore(this)
    const saved = isBetweenSteps(core, 'restore') && snapshotOf(core, snapshot)
    const obstacle = saved && core.restore(saved)
    if (obstacle) reject(this, new Error(`World: cannot restore the snapshot: ${obstacle}.`))
  }

  /** Sixteen hex digits that sum up every body's pose, motion and sleep. Equal on every platform while in sync. */
  hash(): string {
    return worldCore(this).hash()
  }

  /** A hash of each body's share of `hash()`, in the order of adding: what to send to a peer that is out of sync. */
  bodyHashes(): number[] {
    return bodyHashesOf(worldCore(this))
  }

  /** The first body that differs from its counterpart in another world, or in that world's `bodyHashes()`. Null if none does. */
  firstDifference(other: WorldBase<T> | ArrayLike<number>): Difference<T['Body']> | null {
    return findDifference(worldCore(this), other) as Difference<T['Body']> | null
  }

  /** Its settings and all that it holds, as plain data. Throws if any of it cannot be saved. */
  toJSON(options?: SaveOptions<T['Shape']> | string): SavedWorld {
    // `JSON.stringify` passes a key.
    return saveWorld(worldCore(this), this[DIALECT](), typeof options === 'string' ? undefined : options)
  }

  /**
   * Becomes the world that `toJSON` gave, as text or as an object. It keeps its listeners, and each of its objects that
   * matches one in the file. No events are sent. A bad file is an error, and changes nothing.
   */
  loadJSON(saved: string | object, options?: LoadOptions<T['Shape']>): void {
    const core = worldCore(this)
    if (isBetweenSteps(core, 'loadJSON')) reloadWorld(core, this[DIALECT](), saved, options)
  }

  /** All that `toJSON` gives, and the exact state: a world made by `World.fromBytes` goes on bit for bit as this one does. */
  toBytes(options?: SaveOptions<T['Shape']>): Uint8Array<ArrayBuffer> {
    const core = worldCore(this)
    checkStateIsWhole(core, 'toBytes')
    return writeBytes(core, this[DIALECT](), options)
  }

  /** As `loadJSON`, from what `toBytes` gave. In the release that wrote them, it goes on bit for bit as that world does. */
  loadBytes(bytes: Uint8Array | ArrayBuffer, options?: BytesOptions<T['Shape']>): void {
    const core = worldCore(this)
    if (isBetweenSteps(core, 'loadBytes')) rereadBytes(core, this[DIALECT](), bytes, options)
  }

  /** @internal The classes that a saved world is made of. */
  abstract [DIALECT](): Dialect

  /** @internal */
  get [CONVENTIONS](): WorldConventions<Contact> {
    return NATIVE_WORLD
  }

  /** @internal */
  get [LABEL](): string {
    return 'World'
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'World'
  }
}

/** @internal `coreOf` for a world: quicker, and with a subclass's fields taken over. */
export const worldCore: (typeof WorldBase)[typeof CORE] = WorldBase[CORE]

type VectorSetting = 'gravity' | 'frictionGravity'

function viewOfSetting({ views, dimension, world, tables: { settings } }: WorldCore, name: VectorSetting): Vector {
  return (views[name] ??= dimension.vectorViews.of({
    owner: world,
    name,
    limit: MAX_SPEED,
    get: () => settings.values[name] ?? [0, 0, 0],
    set: (components) => settings.set(name, components),
  }))
}

function writeVectorSetting({ world, dimension, tables }: WorldCore, name: VectorSetting, value: Components): void {
  if (!acceptsVector(world, name, value, dimension.axes, MAX_SPEED)) return
  tables.settings.set(name, toTriple(value, dimension.axes))
}

function mayNestStep({ conventions, clock, events }: WorldCore): boolean {
  return conventions.nestsSteps && clock.phase === 'finishing' && !events.isDelivering
}

function isBetweenSteps({ world, clock, events }: WorldCore, method: string): boolean {
  if (clock.phase === 'idle' && !events.isDelivering) return true
  const message = `World: ${method} cannot be called from a listener, while a step is running. Call it afterwards.`
  return reject(world, new Error(message))
}

function checkStateIsWhole({ clock }: WorldCore, method: string): void {
  if (clock.phase !== 'stepping') return
  throw new Error(`World: ${method} cannot be called in the middle of a step. Call it after the step, or in postStep.`)
}

function snapshotOf(core: WorldCore, value: Snapshot): SnapshotCore | false {
  const snapshot = findCore(value, SnapshotCore)
  return snapshot?.owner === core ? snapshot : refuse(core.world, 'snapshot', "one from this world's snapshot()", value)
}

function acceptsMatrix(world: WorldCore['world'], field: string, value: ArrayCollisionMatrix): boolean {
  const isMatrix = typeof value?.set === 'function' && typeof value.reset === 'function'
  return isMatrix || refuse(world, field, 'a collision matrix', value)
}
