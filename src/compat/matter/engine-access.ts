// All that the drop-in needs of the engine beyond its public API. Nothing here knows of matter-js's objects.
import type { Body } from '../../2d/body'
import type { DistanceConstraint, PointToPointConstraint } from '../../2d/constraints'
import type { Vec2 } from '../../2d/maths/vec2'
import type { Shape } from '../../2d/shapes'
import type { World } from '../../2d/world'
import { bodyCore } from '../../core/body/body'
import type { BodyCore } from '../../core/body/body-core'
import type { Collider } from '../../core/body/collider'
import { STATE } from '../../core/body/state'
import type { PairCursor } from '../../core/collision/pair-cursor'
import { coreOf } from '../../core/hidden'
import { isSpring } from '../../core/joints/joint-spring'
import { settingsOf } from '../../core/joints/settings'
import { MAX_SPEED } from '../../core/limits'
import { outOfLine } from '../../core/out-of-line'
import type { QueryRunner } from '../../core/queries/query-runner'
import type { BodyPreview } from '../../core/sync/body-table'
import { pow } from '../../core/trig'
import type { WorldCore } from '../../core/world/world-core'

const POSITION = STATE.position.slot
const ANGLE = STATE.angle.slot
const VELOCITY = STATE.velocity.slot
const ANGULAR_VELOCITY = STATE.angularVelocityZ.slot

interface Point {
  x: number
  y: number
}

// Worlds, bodies and joints

/** Has a world follow matter-js's rules of motion, friction, materials and events. */
export function followMatter(world: World): void {
  const { settings } = coreOf(world).tables
  settings.set('frictionModel', 'matter')
  settings.set('original', 'matter')
}

/** Only to be read, which is quicker here than through the world's live vectors. */
export const worldSettingsOf = (world: World): WorldCore['tables']['settings']['values'] =>
  coreOf(world).tables.settings.values

/** The world whose bodies show where they are about to be. Each preview has a number of its own. */
let previewed: WorldCore | null = null
let previewId = 0

export const isPreviewing = (): boolean => previewed !== null

/** Between finding contacts and solving them: for the action, a `Motion` in this world shows the end of the step. */
export function withPreview(world: World, action: () => void): void {
  const outer = previewed
  previewed = coreOf(world)
  previewId++
  try {
    action()
  } finally {
    previewed = outer
    previewId++
  }
}

/** A body's pose and velocity as numbers, so that its live vectors need not be made. */
export class Motion {
  readonly core: BodyCore
  private ahead: BodyPreview | null = null
  private previewId = 0

  constructor(readonly body: Body) {
    this.core = bodyCore(body)
  }

  /** Null unless its world is in `withPreview`. */
  get preview(): BodyPreview | null {
    return previewed === null ? null : previewOf(this)
  }

  // The plus tells the compiler that either way gives a number, which it then need not put in a box.

  get x(): number {
    return previewed === null ? this.core.read(POSITION) + 0 : +shownPose(this, POSITION, 'travelX')
  }

  get y(): number {
    return previewed === null ? this.core.read(POSITION + 1) + 0 : +shownPose(this, POSITION + 1, 'travelY')
  }

  get angle(): number {
    return previewed === null ? this.core.read(ANGLE) + 0 : +shownPose(this, ANGLE, 'turn')
  }

  get velocityX(): number {
    return previewed === null ? this.core.read(VELOCITY) : +shownSpeed(this, VELOCITY, 'velocityX')
  }

  get velocityY(): number {
    return previewed === null ? this.core.read(VELOCITY + 1) : +shownSpeed(this, VELOCITY + 1, 'velocityY')
  }

  get angularVelocity(): number {
    return previewed === null
      ? this.core.read(ANGULAR_VELOCITY)
      : +shownSpeed(this, ANGULAR_VELOCITY, 'angularVelocity')
  }

  /** Only in `withPreview`. */
  lookAhead(): BodyPreview | null {
    if (this.previewId === previewId) return this.ahead
    this.previewId = previewId
    return (this.ahead = previewed!.tables.bodies.preview(this.core))
  }

  /** Writes `x`, `y` and `angle` into a list. */
  copyPose(target: number[], at: number): void {
    const { f64 } = this.core.heap
    const { base } = this.core
    const { preview } = this
    target[at] = f64[base + POSITION] + (preview ? preview.travelX : 0)
    target[at + 1] = f64[base + POSITION + 1] + (preview ? preview.travelY : 0)
    target[at + 2] = f64[base + ANGLE] + (preview ? preview.turn : 0)
  }

  setPosition(x: number, y: number): void {
    const { preview } = this
    if (preview) preview.travelX = preview.travelY = 0
    this.body.position = { x, y }
  }

  setAngle(angle: number): void {
    const { preview } = this
    if (preview) preview.turn = 0
    this.body.angle = angle
  }

  /** The components must be within the engine's limit. */
  setVelocity(x: number, y: number): void {
    const { preview } = this
    if (!preview) return this.writeVelocity(x, y)
    this.writeVelocity(
      this.leadingTo(x, preview.velocityX, VELOCITY),
      this.leadingTo(y, preview.velocityY, VELOCITY + 1),
    )
    preview.velocityX = x
    preview.velocityY = y
  }

  setAngularVelocity(value: number): void {
    const { preview } = this
    this.body.angularVelocity = preview ? this.leadingTo(value, preview.angularVelocity, ANGULAR_VELOCITY) : value
    if (preview) preview.angularVelocity = value
  }

  private writeVelocity(x: number, y: number): void {
    const { core } = this
    if (core.read(VELOCITY) === x && core.read(VELOCITY + 1) === y) return
    core.write(VELOCITY, x)
    core.write(VELOCITY + 1, y)
    core.mark(STATE.velocity.edit)
  }

  /** The speed to start a step with, so that its damping and forces give the wanted one in place of the one shown. */
  private leadingTo(wanted: number, shown: number, slot: number): number {
    const kept = 1 - (1 - pow(1 - this.body.linearDamping, 1 / 60)) * 60 * previewed!.world.dt
    const speed = this.core.read(slot) + (wanted - shown) / Math.max(kept, 1e-6)
    return Math.max(-MAX_SPEED, Math.min(speed, MAX_SPEED))
  }
}

// Programs read poses in their inner loops, and few of those reads are in a preview.

const previewOf = outOfLine((motion: Motion) => motion.lookAhead())

const shownPose = outOfLine(
  (motion: Motion, slot: number, move: keyof BodyPreview) => motion.core.read(slot) + (motion.lookAhead()?.[move] ?? 0),
)

const shownSpeed = outOfLine(
  (motion: Motion, slot: number, speed: keyof BodyPreview) => motion.lookAhead()?.[speed] ?? motion.core.read(slot),
)

type PivotJoint = DistanceConstraint | PointToPointConstraint

/** Only to be read. No live vector is made for it. */
export const pivotOf = (joint: PivotJoint, field: 'pivotA' | 'pivotB'): Readonly<Point> => settingsOf(joint)[field]

/** Whether `joint.spring` is set. Reading that would make an object. */
export const hasSpring = (joint: PivotJoint): boolean => isSpring(settingsOf(joint).spring)

/** What `computeB` returns for an equation with this position error, which changes at this rate. */
export { rightHandSide } from '../../core/solver/equation'

// Contacts

export { Planar, PlanarPoint } from '../../core/collision/pair-cursor'

function colliderOf({ tables }: WorldCore, { host, colliders }: BodyCore, shape: Shape | null): Collider | null {
  if (host !== tables.bodies) return null
  for (let i = 0; i < colliders.length; i++) if (colliders[i].shape === shape) return colliders[i]
  return null
}

export interface Bookmark {
  readonly address: number
  readonly isSwapped: boolean
  readonly generation: number
}

/** Reads and edits one of a world's contacts at a time: the one last selected, until the world is next used. */
export class ContactCursor {
  private readonly world: WorldCore
  private address = 0
  private isSwapped = false

  constructor(world: World) {
    this.world = coreOf(world)
  }

  /** Selects the contact as the solver has it. False if there is none. */
  find(bodyA: Motion, shapeA: Shape | null, bodyB: Motion, shapeB: Shape | null): boolean {
    const a = colliderOf(this.world, bodyA.core, shapeA)
    const b = colliderOf(this.world, bodyB.core, shapeB)
    if (!a || !b) return false
    const { pair } = this.world
    pair.find(a, b)
    this.address = pair.address
    if (!this.address) return false
    this.isSwapped = this.record.colliderA !== a.id
    return true
  }

  /** For `returnTo`. Null unless the world is bound to tell of this contact's end. */
  get bookmark(): Bookmark | null {
    const { record, address, isSwapped } = this
    return record.isOverlapping ? { address, isSwapped, generation: record.generation } : null
  }

  /** Selects a contact that has not ended, which is quicker than to find it. False if it must be found afresh. */
  returnTo({ address, isSwapped, generation }: Bookmark): boolean {
    this.address = address
    this.isSwapped = isSwapped
    return generation === this.world.pair.generation
  }

  /**
   * The solver keeps only its own manifolds up to date. For any other contact, this selects what the shapes give where they
   * are shown, if they are within the margin there.
   */
  refresh(margin: number): this {
    const { record } = this
    if (record.isSolid) return this
    const { a, b } = record
    if (record.probe(a, b, margin, isPreviewing()).readPoints(0) === 0) return this
    this.isSwapped = this.isSwapped !== (record.colliderA !== a.id)
    this.address = record.address
    return this
  }

  /** Of the last step. */
  get normalImpulse(): number {
    return this.record.impulse
  }

  /** As the events last said, if anybody listens for them. */
  get isOverlapping(): boolean {
    return this.record.isOverlapping
  }

  /** Whether the solver has it, or would if it were enabled. */
  get isSolid(): boolean {
    return this.record.isSolid
  }

  /** Up to two points that carry a load, overlap, or are within `slop` of being the nearest. Returns how many. */
  readManifold(slop: number, target: number[]): number {
    return this.record.readPlanar(slop, this.isSwapped, target)
  }

  /** The solver passes over a disabled contact, until it is enabled or ends. */
  setEnabled(isEnabled: boolean): void {
    this.record.veto(!isEnabled, 'contact')
  }

  /** Lasts until `restoreSurface`. */
  overrideSurface(friction: number, restitution: number): void {
    this.record.override(friction, restitution, 'step')
  }

  /** Takes back `overrideSurface`, if it was called, and mixes the two materials again. */
  restoreSurface(): void {
    this.record.expireStepEdits()
  }

  private get record(): PairCursor {
    return this.world.pair.at(this.address)
  }
}

/** Every two shapes that touched when the narrowphase last ran, asleep or not. */
export const touchingShapes = (world: World): { shapeA: Shape; shapeB: Shape }[] =>
  coreOf(world)
    .pair.listTouching()
    .map(([a, b]) => ({ shapeA: a.shape as Shape, shapeB: b.shape as Shape }))

// Queries

export interface RayHit {
  point: Point
  normal: Point
  distance: number
}

export interface RayCollector {
  /** The ray starts inside this shape. */
  addContaining(shape: Shape): void
  /** The ray enters this shape. Returns the record to fill in, or null to pass over it. */
  addEntered(shape: Shape): RayHit | null
}

const FRONT_FACES = { skipBackfaces: true }
const RAY_ENDS = ['start', 'end']

/** Casts rays through a world's tree, and reads the hits in place: a result for each would cost more than the cast. */
export class RayCaster {
  private readonly runner: QueryRunner

  constructor(world: World) {
    this.runner = coreOf(world).queries.runner
  }

  /** Reports the shapes that contain `from`, then those that the ray enters. The collector must not use the world. */
  castAll(from: Vec2, to: Vec2, collector: RayCollector): void {
    const { runner } = this
    runner.prepare('all', from, to, FRONT_FACES, RAY_ENDS)
    for (let i = 0, count = runner.overlapPoint(); i < count; i++) collector.addContaining(this.shapeOfHit(i))
    for (let i = 0, count = runner.castRay(); i < count; i++) {
      const target = collector.addEntered(this.shapeOfHit(i))
      if (!target) continue
      runner.readHit(runner.hit(i), target.point, target.normal, target)
    }
  }

  private shapeOfHit(index: number): Shape {
    return this.runner.colliderAt(this.runner.hit(index)).shape as Shape
  }
}

/** A shape at an offset in the frame of its body. */
export interface PosedShape {
  readonly shape: Shape
  readonly offset: Point
}
