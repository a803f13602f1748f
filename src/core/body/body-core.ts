import { ANGULAR_VELOCITY, baseOf, copyState, FIRST_STATE_2D, FIRST_STATE_3D } from '../../bridge/body-record'
import { SLEEP_STATE, VELOCITY } from '../../bridge/body-record'
import { BodyEdit, BodyType, SleepState } from '../../bridge/generated/layout'
import { Heap } from '../../bridge/heap'
import { takePrivateState } from '../../bridge/private-state'
import { adoptClassFields } from '../class-fields'
import { type BodyConventions, CONVENTIONS } from '../conventions'
import type { Bounds, Dimension, Rotation, Vector } from '../dimension'
import { Emitter } from '../event-target'
import { MAX_FACTOR, MAX_INERTIA, MAX_POSITION } from '../limits'
import { toTriple } from '../matrices'
import type { ShapeBase } from '../shape'
import { sharedEdits } from '../shared-edits'
import { acceptsNumber, acceptsVector, type Components, refuse } from '../validate'
import type { VectorProperty } from '../vector-view'
import type { BodyBase } from './body'
import { NO_COLLIDERS } from './collider'
import { type MassCache, massOf } from './mass'
import { type BodySettings, defaultSettings, Edit, unseenOf } from './settings'
import { ShapeArrays } from './shape-arrays'
import { appended, editable, ShapeChanges } from './shape-changes'
import { ShapeUses } from './shape-uses'
import { assignOffCentre, type StateQuantity, stateView } from './state'
import { ORIGIN, type SubShape } from './sub-shape'

/** A method of a body, called when its sleep state may have changed. */
export const FORGET_SLEEP: unique symbol = Symbol('forget sleep')

/** What a body needs of the world that it is in. `BodyTable` is the one that there is. */
export interface BodyHost {
  /** The public object. */
  readonly world: object
  readonly heap: Heap
  readonly unitsPerMeter: number
  readonly gravity: readonly number[]
  readonly clock: { readonly stepCount: number; readonly lag: number }
  /** Called before the edits are added to the body's own. */
  noteEdits(core: BodyCore, edits: number): void
  noteTarget(core: BodyCore): void
  indexOf(core: BodyCore): number
  /** By the kernel's id. */
  at(id: number): BodyCore | null
  /** Throws unless there is room for these shapes. */
  reserveFor(subShapes: readonly SubShape[], isDynamic: boolean): void
  flushAndReport(): void
  watchListeners(core: BodyCore): void
}

/** What a character has beyond a body: see `character/character-state.ts`. */
export interface CharacterPart {
  /** Tells the kernel of its settings. */
  write(): void
  /** A snapshot has been restored. */
  rewind(): void
}

/** Where `moveTo` has sent a body. Without an orientation, it keeps the one that it has. */
export interface Target {
  readonly position: readonly number[]
  readonly orientation: readonly number[] | null
}

/** The vectors that few bodies need. */
interface RareVectors {
  centerOfMass?: Vector
  force?: Vector
  previousPosition?: Vector
  interpolatedPosition?: Vector
  linearFactor?: Vector
  vlambda?: Vector
  aabb?: Bounds
}

/** What wakes a body that is in no world, and what wakes one that is. */
const ROUSING_EDITS = BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Wake
const WAKING_EDITS = ROUSING_EDITS | BodyEdit.Type
/** In metres per second. */
const DEFAULT_SLEEP_SPEED = 0.1
const NO_HEAP = new Heap(new ArrayBuffer(0))

/** The inside of a body: its settings, where its state is, and which edits the kernel has yet to hear of. */
export abstract class BodyCore extends Emitter {
  // What reading a pose needs comes first, and so shares a line of the cache.

  /** The state is in the kernel's memory while the body is in a world, and in a private buffer otherwise. */
  heap = NO_HEAP
  base = 0
  /** See `ClassFieldTarget`. */
  mayGetClassFields = false
  /** Its `centerOfMass` is not zero, so the position in its state is not that of its origin. */
  isOffCentre = false
  position: Vector | null = null
  velocity: Vector | null = null
  host: BodyHost | null = null
  /** Of its record in the kernel, or 0. */
  address = 0
  /** What has been written since the kernel last heard: `BodyEdit` and `Edit` bits. */
  edits = 0
  settings = defaultSettings()
  readonly conventions: BodyConventions
  colliders = NO_COLLIDERS
  /** Edits to single sub-shapes. With `Edit.Colliders`, all are looked at instead. */
  shapeChanges: ShapeChanges | null = null
  massCache: MassCache | null = null
  /** Its world's copy of its settings and colliders, for snapshots, while that is up to date. */
  savedAs: object | null = null
  /** Its place in `world.bodies`, once the list has numbered them. */
  index = -1
  /** The step after which its pose was last written. It is not interpolated across that jump. */
  teleportedAt = -1
  /** Marks it as seen by a query. */
  queryMark = 0
  destination: Target | null = null
  character: CharacterPart | null = null
  private arrays: ShapeArrays | null = null
  /** Made for the first removal, unless there are arrays. */
  private uses: ShapeUses | null = null
  private rareVectors: RareVectors | null = null

  constructor(
    readonly body: BodyBase,
    readonly dimension: Dimension,
  ) {
    super(body)
    this.conventions = body[CONVENTIONS]
    takePrivateState(this)
    this.heap.f64.set(dimension.axes === 2 ? FIRST_STATE_2D : FIRST_STATE_3D, this.base)
  }

  /** Where one of its shapes is in the world. */
  abstract poseOf(subShape: SubShape): [Vector, Rotation]

  abstract boundsOf(subShape: SubShape, lower: Vector, upper: Vector): void

  /** Overwrites an angular impulse with the change of angular velocity that it makes, with or without the locks. */
  abstract angularResponse(impulse: number[], isLocked: boolean): void

  /** Turns it by its angular velocity. */
  abstract integrateRotation(dt: number): void

  /** The rotation vector that takes it to an orientation. */
  abstract turnTo(orientation: readonly number[]): number[]

  get rare(): RareVectors {
    return (this.rareVectors ??= {})
  }

  adoptClassFields(): void {
    adoptClassFields(this.body)
  }

  // Edits

  mark(edits: number): void {
    if (edits & BodyEdit.Pose) sharedEdits.poses++
    if (edits !== 0 && this.settings.isParked) edits = this.editsWhileParked(edits)
    if (this.host === null) {
      if (edits & ROUSING_EDITS && !this.settings.isParked) this.heap.f64[this.base + SLEEP_STATE] = SleepState.Awake
      return
    }
    edits |= unseenOf(edits)
    // Nothing is new if all of them are waiting already, but each write of the pose is a jump of its own.
    if ((edits & (~this.edits | BodyEdit.Pose)) === 0) return
    this.host.noteEdits(this, edits)
    this.edits |= edits
    this.body[FORGET_SLEEP]()
  }

  /** A pool places and changes its spare bodies as they sleep. The kernel wakes them for that, and so they go back to sleep. */
  private editsWhileParked(edits: number): number {
    if (!(edits & (BodyEdit.Motion | BodyEdit.Wake | BodyEdit.Type)))
      return edits & ~Edit.Arrays ? edits | BodyEdit.Sleep | Edit.Parking : edits
    this.settings.isParked = false
    this.edits &= ~BodyEdit.Sleep
    return edits | BodyEdit.Wake | Edit.Parking
  }

  /** The kernel has heard of them, or they no longer count. */
  clearEdits(): void {
    this.edits = 0
    this.shapeChanges = null
    this.body[FORGET_SLEEP]()
  }

  /** Writing what is already there wakes nothing. */
  change<Key extends keyof BodySettings>(key: Key, value: BodySettings[Key], edits: number): void {
    if (this.settings[key] === value) return
    this.settings[key] = value
    this.mark(edits)
  }

  protected override listenersChanged(): void {
    this.host?.watchListeners(this)
  }

  // State

  read(slot: number): number {
    return this.heap.f64[this.base + slot]
  }

  write(slot: number, value: number): void {
    this.heap.f64[this.base + slot] = value
  }

  readAll(slot: number, count: number): number[] {
    const values = []
    for (let i = 0; i < count; i++) values.push(this.read(slot + i))
    return values
  }

  vectorView(quantity: StateQuantity): Vector {
    return stateView(this, this.dimension.vectorViews, quantity, this.dimension.axes)
  }

  /** Checks and writes a quantity, without making a view of it. */
  assign(quantity: StateQuantity, value: Components, size: number = this.dimension.axes): void {
    const { name, slot, limit, edit } = quantity
    if (!acceptsVector(this.body, name, value, size, limit)) return
    const { f64 } = this.heap
    const at = this.base + slot
    const { x, y } = value
    const z = size > 2 ? value.z! : 0
    if (this.isOffCentre && quantity.pose)
      return assignOffCentre(this, quantity, size > 3 ? [x, y, z, value.w!] : [x, y, z])
    if (f64[at] === x && f64[at + 1] === y && f64[at + 2] === z && (size < 4 || f64[at + 3] === value.w)) return
    f64[at] = x
    f64[at + 1] = y
    f64[at + 2] = z
    if (size === 4) f64[at + 3] = value.w!
    this.mark(edit)
  }

  assignNumber(quantity: StateQuantity, value: number): void {
    const { name, slot, limit, edit } = quantity
    const { f64 } = this.heap
    const at = this.base + slot
    if (value === f64[at] || !acceptsNumber(this.body, name, value, -limit, limit)) return
    if (this.isOffCentre && quantity.pose) return assignOffCentre(this, quantity, [value])
    f64[at] = value
    this.mark(edit)
  }

  moveTo(position: Components, rotation: unknown): void {
    const { body, dimension } = this
    if (this.settings.type !== BodyType.Kinematic) {
      return void refuse(body, 'type', 'Body.KINEMATIC for moveTo', this.settings.type)
    }
    if (!acceptsVector(body, 'position', position, dimension.axes, MAX_POSITION)) return
    const written = rotation === undefined ? null : dimension.readOrientation(body, dimension.rotationName, rotation)
    if (rotation !== undefined && written === null) return
    this.destination = {
      position: toTriple(position, dimension.axes),
      orientation: written && dimension.axes === 3 ? dimension.rotationOf(written) : written,
    }
    this.host?.noteTarget(this)
  }

  /** How far the pose to draw is from the present one towards the previous, from 0 to 1. */
  get lag(): number {
    const clock = this.host?.clock
    return !clock || this.teleportedAt === clock.stepCount || this.isStaticOrAsleep ? 0 : clock.lag
  }

  // Sleep

  /** With the edits that the kernel has yet to hear of. */
  get sleepState(): number {
    if (this.edits & BodyEdit.Sleep) return SleepState.Sleeping
    return this.edits & WAKING_EDITS ? SleepState.Awake : this.read(SLEEP_STATE) | 0
  }

  /** It starts no contact by itself. */
  get isStaticOrAsleep(): boolean {
    return this.settings.type === BodyType.Static || this.sleepState === SleepState.Sleeping
  }

  get sleepSpeedLimit(): number {
    return this.settings.sleepSpeedLimit ?? DEFAULT_SLEEP_SPEED * (this.host?.unitsPerMeter ?? 1)
  }

  wakeUp(): void {
    const wasAsleep = this.read(SLEEP_STATE) === SleepState.Sleeping
    this.mark(BodyEdit.Wake)
    if (wasAsleep) this.host?.flushAndReport()
  }

  sleep(): void {
    this.sleepUnreported()
    this.host?.flushAndReport()
  }

  sleepUnreported(): void {
    for (let i = 0; i < 3; i++) {
      if (this.read(VELOCITY + i) !== 0 || this.read(ANGULAR_VELOCITY + i) !== 0) this.mark(BodyEdit.Motion)
      this.write(VELOCITY + i, 0)
      this.write(ANGULAR_VELOCITY + i, 0)
    }
    this.settings.isParked = this.conventions.parksSleepers && this.isDynamic
    if (this.host === null) this.write(SLEEP_STATE, SleepState.Sleeping)
    else this.mark(BodyEdit.Sleep)
  }

  /** It also takes back a `keepAsleep`. */
  wakeUnreported(): void {
    this.edits &= ~BodyEdit.Sleep
    this.mark(BodyEdit.Motion | BodyEdit.Wake)
  }

  /** After edits to a body that was asleep: it sleeps on, and the next flush takes away any velocity that it was given. */
  keepAsleep(): void {
    this.edits &= ~(BodyEdit.Motion | BodyEdit.Wake)
    if (this.host === null) this.write(SLEEP_STATE, SleepState.Sleeping)
    else if (this.edits !== 0) this.mark(BodyEdit.Sleep)
  }

  // Type and mass

  get isDynamic(): boolean {
    return this.settings.type === BodyType.Dynamic
  }

  /** With `impliesMass`, a body that becomes dynamic without a mass gets a density of 1. */
  setType(type: number, impliesMass: boolean): void {
    const { settings } = this
    if (type === settings.type) return this.change('typeFollowsMass', false, Edit.Bookkeeping)
    settings.typeFollowsMass = false
    if (type === BodyType.Dynamic && impliesMass && massOf(this) === 0) settings.density = settings.shapeDensity = 1
    settings.type = type
    this.mark(BodyEdit.Type | BodyEdit.Properties | Edit.Colliders)
  }

  /** One of the two is zero. With `impliesType`, a type that was never given follows. */
  setMass(mass: number, density: number, impliesType: boolean): void {
    const { settings } = this
    if (settings.mass === mass && settings.density === density) return
    settings.mass = mass
    settings.density = density
    if (density > 0) settings.shapeDensity = density
    this.mark(BodyEdit.Properties)
    if (impliesType && settings.typeFollowsMass) this.inferType()
  }

  inferType(): void {
    const { typeFollowsMass, mass, density } = this.settings
    const type = mass > 0 || density > 0 ? BodyType.Dynamic : BodyType.Static
    if (typeFollowsMass) this.change('type', type, BodyEdit.Type | BodyEdit.Properties | Edit.Colliders)
  }

  /** Call it when `settings.centerOfMass` has been replaced. */
  followCentre(): void {
    this.isOffCentre = this.settings.centerOfMass !== ORIGIN
  }

  /** Zero and infinity both stop an axis from turning. */
  setInertia(moments: readonly number[]): void {
    const { settings } = this
    let isNew = false
    for (let i = 0; i < moments.length; i++) {
      if (moments[i] !== Infinity && !acceptsNumber(this.body, 'inertia', moments[i], 0, MAX_INERTIA)) return
      isNew ||= moments[i] !== settings.inertia?.[i]
    }
    if (!isNew) return
    settings.fullInertia = null
    settings.inertia = moments
    this.mark(BodyEdit.Properties)
  }

  setFactor(name: 'linearFactor' | 'angularFactor', factors: readonly number[]): void {
    const accepts = (factor: number): boolean => acceptsNumber(this.body, name, factor, 0, MAX_FACTOR)
    if (factors.every(accepts)) this.change(name, factors, BodyEdit.Properties)
  }

  /** Per second. A rate above 37 leaves a share of the velocity that 1 − `linearDamping` is too coarse for. */
  setDampingRates(linear: number, angular: number): void {
    this.change('linearDamping', 0 - linear, BodyEdit.Properties)
    this.change('angularDamping', 0 - angular, BodyEdit.Properties)
  }

  factorProperty(name: 'linearFactor' | 'angularFactor'): VectorProperty {
    const set = (factors: number[]): void => this.setFactor(name, factors)
    return { owner: this.body, name, limit: MAX_FACTOR, get: () => this.settings[name], set }
  }

  // Shapes

  /** Up to date with removals and with the arrays that the user may have edited, which `settings.subShapes` need not be. */
  get subShapes(): readonly SubShape[] {
    if (this.uses) this.applyArrayEdits()
    return this.hasArrayEdits ? this.arrays!.read() : this.settings.subShapes
  }

  get hasArrayEdits(): boolean {
    return this.arrays !== null && this.arrays.isEdited
  }

  setSubShapes(subShapes: readonly SubShape[]): void {
    this.settings.subShapes = subShapes
    this.uses = null
    this.arrays?.show()
    this.mark(BodyEdit.Properties | Edit.Colliders)
  }

  appendSubShape(subShape: SubShape): void {
    this.arrays?.append(subShape)
    this.uses?.add(subShape)
    this.editSubShapes(appended(this.settings.subShapes, subShape))?.add(subShape)
  }

  usesShape(shape: ShapeBase): boolean {
    if (this.arrays) return this.arrays.indexOf(shape) >= 0
    return (this.uses ??= new ShapeUses(this.settings.subShapes)).has(shape)
  }

  /** Returns whether it had the shape. Arrays that a user may hold close up at once. */
  removeFirstUse(shape: ShapeBase): boolean {
    if (!this.usesShape(shape)) return false
    const { arrays, uses } = this
    if (arrays) {
      const index = arrays.indexOf(shape)
      const subShapes = editable(this.settings.subShapes)
      const [{ key }] = subShapes.splice(index, 1)
      arrays.remove(index)
      this.editSubShapes(subShapes)?.note(key, null)
    } else {
      const key = uses!.take(shape)
      this.editSubShapes(this.settings.subShapes)?.note(key, null)
    }
    return true
  }

  /** By one with the same key and shape. The arrays do this, and so know of it. */
  replaceSubShape(index: number, subShape: SubShape): void {
    const subShapes = editable(this.settings.subShapes)
    subShapes[index] = subShape
    this.editSubShapes(subShapes)?.note(subShape.key, subShape)
  }

  /** Returns where to note what has changed, if it is in a world. */
  private editSubShapes(subShapes: readonly SubShape[]): ShapeChanges | null {
    this.settings.subShapes = subShapes
    this.massCache = null
    // The kernel keeps no mass for a static body, and would go over all its colliders for nothing.
    this.mark(Edit.UnseenChanges | (this.settings.type === BodyType.Static ? Edit.Bookkeeping : BodyEdit.Properties))
    return this.host && (this.shapeChanges ??= new ShapeChanges())
  }

  /** For handing to the user: the next flush looks for edits to them. */
  exposeArrays(): ShapeArrays {
    this.mark(Edit.Arrays)
    if (this.uses) this.applyArrayEdits()
    this.uses = null
    return (this.arrays ??= new ShapeArrays(this))
  }

  applyArrayEdits(): void {
    if (this.uses) this.settings.subShapes = this.uses.compact(this.settings.subShapes)
    else this.arrays?.applyEdits()
  }

  // Entering and leaving a world

  /** Its state is already at the address. */
  enter(host: BodyHost, address: number): void {
    this.host = host
    this.address = address
    this.heap = host.heap
    this.base = baseOf(address)
    this.index = -1
    this.savedAs = null
    this.clearEdits()
  }

  /** Takes its state out of the kernel. With a host, it stays in that world, and waits to be put back. */
  leave(host: BodyHost | null): void {
    const { heap, base } = this
    takePrivateState(this)
    copyState(heap, base, this.heap, this.base)
    this.write(SLEEP_STATE, this.settings.isParked ? SleepState.Sleeping : SleepState.Awake)
    this.host = host
    this.address = 0
    this.colliders = NO_COLLIDERS
    this.index = -1
    this.savedAs = null
    this.clearEdits()
  }

  /** A snapshot has been restored, and with it the body's state. */
  rewind(): void {
    sharedEdits.poses++
    this.teleportedAt = -1
    this.destination = null
    this.character?.rewind()
    this.uses = null
    this.arrays?.show()
    this.clearEdits()
  }
}
