import { Body as RigidBody } from '../../../2d/body'
import type { Shape } from '../../../2d/shapes'
import type { World } from '../../../2d/world'
import { findCore, showCoreToProxies, PrivateFieldsOn } from '../../../core/hidden'
import { MAX_SPEED } from '../../../core/limits'
import { type ContactCursor, Motion, type PosedShape } from '../engine-access'
import type { Bounds } from '../geometry/bounds'
import { ORIGIN, Vector } from '../geometry/vector'
import { Common } from '../support/common'
import type { Loose } from '../support/loose'
import { BASE_DELTA, BASE_RATE } from '../support/units'
import type { BodyData, ICollisionFilter } from './body-data'
import { Outline, type Pose, toWorld } from './outline'

/** What has changed since the last flush to the engine's body. */
export const enum Edit {
  Geometry = 1,
  /** Whether it moves, its air friction or how it sleeps. */
  Dynamics = 2,
  Surface = 4,
  /** The pose or velocity of an immovable body. */
  Motion = 8,
  Mass = 16,
  All = 31,
}

/** The table that a body is in, as the body and the queries on it see it. */
export interface BodyHost {
  readonly world: World
  readonly contacts: ContactCursor
  /** The length of the last update that moved anything, in milliseconds. */
  readonly lastDelta: number
  /** Goes up when bodies are added or removed, or change in a way that joints and queries depend on. */
  readonly revision: number
  /** The body has its first edit since the last flush. */
  enqueue(state: BodyState): void
  /** The body has plain fields, which each flush must look at. */
  watch(state: BodyState): void
  /** If a listener is being called ahead of the solve, the body is to end the step where it now seems to be. */
  keepPosition(state: BodyState): void
  keepAngle(state: BodyState): void
  /** For queries, which see edited shapes at once. */
  flushGeometry(): void
  /** Another table is taking the body. This one takes it back in its next update, if its world still has it. */
  release(state: BodyState): void
}

/** Bodies are read so often that they have a private field of their own, whose every reader sees one kind of object. */
class StateField extends PrivateFieldsOn {
  readonly #state: BodyState

  constructor(body: BodyData) {
    super(body)
    this.#state = showCoreToProxies(body, new BodyState(body))
  }

  static read(body: object): BodyState {
    return #state in body ? body.#state : findCore(body, BodyState)!
  }
}

export function attachState(body: BodyData): void {
  new StateField(body)
}

/** For input: the state of any value, if it is a body or a proxy of one. */
export const findState = (value: unknown): BodyState | undefined =>
  typeof value === 'object' && value !== null ? stateOf(value) : undefined

/** Of a body, or of a proxy of one. */
export const stateOf: (body: object) => BodyState = StateField.read

const NO_SHAPES: readonly PosedShape[] = []

export const clampSpeed = (speed: number): number => Common.clamp(speed, -MAX_SPEED, MAX_SPEED)

/**
 * What is behind a body's fields. Its pose and velocity live in the engine's body, so an update has nothing to copy.
 * The rest lives here, and reaches the engine in the next update if it was edited.
 */
export class BodyState {
  // What reading a body needs comes first, and so shares a line of the cache.

  readonly motion = new Motion(new RigidBody())
  /**
   * The compound that it is a part of, or else itself. `outline`, `offset` and `angleOffset` are in that body's frame.
   */
  root: BodyState = this
  readonly outline = new Outline()
  boundsView: Bounds | null = null
  vertexViews: Vector[] | null = null
  positionView: Vector | null = null
  velocityView: Vector | null = null
  positionPrevView: Vector | null = null

  readonly rigid = this.motion.body
  host: BodyHost | null = null
  edits: number = Edit.All
  offset: Vector = ORIGIN
  angleOffset = 0
  circleRadius = NaN
  shape: Shape | null = null
  /** What the engine's body has been given. */
  shapes = NO_SHAPES

  /** A static body keeps its true mass and inertia here. */
  area = NaN
  mass = NaN
  inertia = NaN
  density = 0.001
  friction = 0.1
  frictionStatic = 0.5
  restitution = NaN
  frictionAir = 0.01
  timeScale = 1
  /** The share of gravity that it feels. Only forks of matter-js have a field for it. */
  gravityScale = 1
  sleepThreshold = 60
  isStatic = false
  isSensor = false
  /** Made static by `Body.setStatic`, which put these aside. */
  surfaceWhenDynamic: { friction: number; restitution: number } | null = null
  /** Put to sleep by hand, and not yet taken over by an engine that has sleeping enabled. */
  isForcedAsleep = false
  /** What the last sleep event said. */
  reportedAsleep = false

  /** As last written, per base update. While the body is immovable, this is its velocity. */
  writtenX = NaN
  writtenY = NaN
  writtenAngularVelocity = NaN
  /** Where a static body was in the last update, if it has been moved since. */
  movedFrom: Pose | null = null
  /** Its velocity is only that of its last move, and ends when the moves do. */
  hasVelocityFromMoves = false
  /** The last step before its position or velocity was written. */
  stepOfLastWrite = -1

  /** Plain objects, made on first use. From then on the body is `isWatched`, and each update looks at them. */
  force: Vector | null = null
  filter: ICollisionFilter | null = null
  torque = NaN
  isWatched = false

  events: Loose = null

  constructor(readonly body: BodyData) {
    // NaN has these hold floats from the start. The first fraction in a field of integers undoes all that V8 has compiled.
    this.circleRadius = this.area = this.restitution = this.torque = 0
    this.writtenX = this.writtenY = this.writtenAngularVelocity = 0
    this.mass = this.inertia = 1
  }

  /** Nothing but the program moves it. */
  get isImmovable(): boolean {
    return this.isStatic || this.isForcedAsleep || this.timeScale === 0
  }

  get isSleeping(): boolean {
    return this.isForcedAsleep || (!this.isStatic && this.motion.core.sleepState === RigidBody.SLEEPING)
  }

  get isStaticOrAsleep(): boolean {
    return this.isStatic || this.isSleeping
  }

  /** The last update's length, in base updates. */
  get deltaRatio(): number {
    return this.body.deltaTime / BASE_DELTA
  }

  private get lastStep(): number {
    return this.host?.world.stepnumber ?? -1
  }

  private get positionAsPart(): Vector {
    return toWorld(this.root, this.offset)
  }

  /** The parts that collide: those of a compound, or else the body itself. */
  get collidingParts(): BodyState[] {
    const { parts } = this.body
    if (parts.length < 2) return [this]
    return parts.map(stateOf).filter((part) => part !== this && part.root === this)
  }

  get x(): number {
    return this.root === this ? this.motion.x : this.positionAsPart.x
  }

  get y(): number {
    return this.root === this ? this.motion.y : this.positionAsPart.y
  }

  get angle(): number {
    return this.root === this ? this.motion.angle : this.root.angle + this.angleOffset
  }

  /** A copy. */
  get position(): Vector {
    return { x: this.x, y: this.y }
  }

  /** Its bounds and vertices in the world, laid out as `At` says. */
  get worldCoordinates(): number[] {
    this.refreshOutline()
    return this.outline.coordinates
  }

  get velocityX(): number {
    return this.perUpdate(this.motion.velocityX, this.writtenX)
  }

  get velocityY(): number {
    return this.perUpdate(this.motion.velocityY, this.writtenY)
  }

  get speed(): number {
    const { velocityX: x, velocityY: y } = this
    return Math.sqrt(x * x + y * y)
  }

  get angularVelocity(): number {
    return this.perUpdate(this.motion.angularVelocity, this.writtenAngularVelocity)
  }

  setVelocity(x: number, y: number): void {
    const rate = BASE_RATE * this.timeScale
    this.writtenX = x
    this.writtenY = y
    this.stepOfLastWrite = this.lastStep
    this.hasVelocityFromMoves = false
    if (this.motion.preview) this.host!.keepPosition(this)
    if (this.isImmovable) this.markEdited(Edit.Motion)
    else this.motion.setVelocity(clampSpeed(x * rate), clampSpeed(y * rate))
  }

  setAngularVelocity(angularVelocity: number): void {
    this.writtenAngularVelocity = angularVelocity
    this.hasVelocityFromMoves = false
    if (this.motion.preview) this.host!.keepAngle(this)
    if (this.isImmovable) this.markEdited(Edit.Motion)
    else this.motion.setAngularVelocity(clampSpeed(angularVelocity * BASE_RATE * this.timeScale))
  }

  /** Makes a change that may alter whether the body moves, or its time scale, and keeps its velocity through it. */
  withVelocityKept(change: () => void): void {
    const { velocityX, velocityY, angularVelocity } = this
    change()
    this.setVelocity(velocityX, velocityY)
    this.setAngularVelocity(angularVelocity)
    this.markEdited(Edit.Dynamics | Edit.Motion)
  }

  /** For a whole body. */
  moveTo(x: number, y: number): void {
    this.beforeMove()
    this.motion.setPosition(x, y)
    this.stepOfLastWrite = this.lastStep
    this.host?.keepPosition(this)
  }

  /** For a whole body. */
  turnTo(angle: number): void {
    this.beforeMove()
    this.motion.setAngle(angle)
    this.host?.keepAngle(this)
  }

  /**
   * When a pointer lets go, the body flies on as it moved in the last update. Its own velocity will not do: a stiff
   * joint has brought it to the pointer, and to rest, before the update ends.
   */
  setVelocityFromLastMove(): void {
    if (!this.host || this.isImmovable || this.isSleeping || this.stepOfLastWrite === this.lastStep) return
    const { x, y } = Vector.div(Vector.sub(this.position, this.rigid.previousPosition), this.deltaRatio)
    this.setVelocity(x, y)
  }

  /** Brings `outline.coordinates` up to date. */
  refreshOutline(): void {
    const { outline } = this
    if (!outline.isCurrent) outline.follow(this.root.motion)
  }

  markReshaped(): void {
    this.outline.invalidate()
    this.root.markEdited(Edit.Geometry)
  }

  markEdited(edits: number): void {
    if (this.edits === 0) this.host?.enqueue(this)
    this.edits |= edits
  }

  watch(): void {
    if (!this.isWatched) this.host?.watch(this)
    this.isWatched = true
  }

  private beforeMove(): void {
    if (!this.isStatic || !this.host || this.movedFrom) return
    this.movedFrom = { position: this.position, angle: this.angle }
    this.markEdited(Edit.Motion)
  }

  /** Scaling there and back may round, so a speed that has not changed is given as it was written. */
  private perUpdate(perSecond: number, written: number): number {
    const rate = BASE_RATE * this.timeScale
    return perSecond === written * rate || this.isImmovable ? written : perSecond / rate
  }
}
