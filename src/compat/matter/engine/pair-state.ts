import { frictionCoefficientOf, MAX_RESTITUTION } from '../bodies/rigid-body'
import { findContact } from '../bodies/shapes'
import type { BodyState } from '../bodies/state'
import { Pair } from '../collision/pair'
import { type Bookmark, type ContactCursor, isPreviewing, Planar, PlanarPoint } from '../engine-access'
import { ORIGIN, type Vector } from '../geometry/vector'
import { Common } from '../support/common'
import { BASE_RATE } from '../support/units'
import { PairPoints, POINT_TOLERANCE } from './pair-points'

/** In pixels. Shapes that are said to overlap are no further apart than this. */
const REFRESH_MARGIN = 2

const ownUpdate = Pair.update

const inverseMassOf = ({ isStatic, mass }: BodyState): number => (isStatic ? 0 : 1 / mass)

/** Of a point of a part. */
function speedAlong({ root }: BodyState, point: Vector, direction: Vector): number {
  const across = (point.x - root.x) * direction.y - (point.y - root.y) * direction.x
  return root.velocityX * direction.x + root.velocityY * direction.y + root.angularVelocity * across
}

/** When pairs are read. */
interface PairClock {
  readonly update: number
  readonly timestamp: number
  /** The length of the update. */
  readonly seconds: number
  /** The world has told of every contact that has ended. */
  readonly isSettled: boolean
}

/** Two parts that touch: the pair that listeners see, and the way from their edits to the solver. */
export class PairState {
  readonly pair: Pair
  /** Reported by `collisionStart`, or found touching when tracking began. */
  isReported = false
  /** The engine has said that they parted, and `collisionEnd` has not yet. */
  hasEnded = false
  /** The update in which `collisionStart` reported it, and in which `pair` was last filled in. */
  startedIn = -1
  private readonly points: PairPoints
  private readIn = -1
  private bookmark: Bookmark | null = null
  private isDisabledUntilParting = false
  private isDisabledForStep = false
  private isDisabled = false
  private wasSensor = false
  private friction = 0
  private restitution = 0

  constructor(
    private readonly contacts: ContactCursor,
    readonly a: BodyState,
    readonly b: BodyState,
    timestamp: number,
  ) {
    this.points = new PairPoints(a, b, timestamp)
    this.pair = this.points.pair
    this.updatePair(timestamp)
    this.wasSensor = this.pair.isSensor
  }

  /** Both bodies are static or asleep. */
  get isResting(): boolean {
    return this.a.root.isStaticOrAsleep && this.b.root.isStaticOrAsleep
  }

  get contact(): ContactCursor | null {
    return findContact(this.contacts, this.a, this.b)
  }

  /** Fills in the pair, once in each update. */
  read({ update, timestamp, seconds, isSettled }: PairClock): Pair {
    const { pair, a, b } = this
    if (this.readIn === update) return pair
    this.readIn = update
    const contact = isSettled ? this.settledContact() : this.contact
    const count = contact?.refresh(REFRESH_MARGIN).readManifold(POINT_TOLERANCE, this.points.numbers)
    if (count) this.readCollision(count, seconds)
    if (Pair.update === ownUpdate) this.updatePair(timestamp)
    else Pair.update(pair, pair.collision, timestamp)
    const isSensor = a.isSensor || b.isSensor || a.root.isSensor || b.root.isSensor
    if (isSensor !== this.wasSensor) pair.isSensor = this.wasSensor = isSensor
    this.friction = pair.friction
    this.restitution = pair.restitution
    return pair
  }

  /**
   * Takes what listeners did to the pair to the solver. Says whether it must be undone by `expireEdits` after a step.
   */
  applyEdits(isStart: boolean): boolean {
    const { pair } = this
    if (isStart) this.isDisabledUntilParting = !pair.isActive
    else if (!pair.isActive) this.isDisabledUntilParting = false
    this.isDisabledForStep = !isStart && !pair.isActive
    this.applyDisabled()
    if (pair.friction === this.friction && pair.restitution === this.restitution) return this.isDisabledForStep
    const { contact } = this
    if (!contact || !(pair.friction >= 0 && pair.restitution >= 0)) return this.isDisabledForStep
    const friction = frictionCoefficientOf(pair.friction)
    contact.overrideSurface(friction, Common.clamp(+pair.restitution, 0, MAX_RESTITUTION))
    return true
  }

  expireEdits(): void {
    this.isDisabledForStep = false
    this.applyDisabled()
    this.contact?.restoreSurface()
  }

  /** After the engine has made the pair afresh. */
  renew(): void {
    this.hasEnded = this.isDisabled = false
    this.bookmark = null
    this.applyDisabled()
  }

  private settledContact(): ContactCursor | null {
    if (this.bookmark && !this.hasEnded && this.contacts.returnTo(this.bookmark)) return this.contacts
    const { contact } = this
    this.bookmark = contact?.bookmark ?? null
    return contact
  }

  private readCollision(count: number, seconds: number): void {
    const { pair, points } = this
    const { collision, isSensor, slop } = pair
    const { normal, tangent, penetration } = collision
    const { numbers } = points
    const normalX = numbers[Planar.NormalX]
    const normalY = numbers[Planar.NormalY]
    const separation = numbers[Planar.First + PlanarPoint.Separation]
    // The engine's normal is of unit length only to seven digits.
    const length = Math.sqrt(normalX * normalX + normalY * normalY)
    const x = (normal.x = 0 - normalX / length)
    const y = (normal.y = 0 - normalY / length)
    tangent.x = -y
    tangent.y = x
    points.follow(count, seconds)
    // Solid shapes do not overlap here, but programs read the depth that they would have in matter-js.
    const approach = !isSensor && isPreviewing() ? this.approachSpeed() : 0
    const depth = Math.max(approach * seconds * BASE_RATE - separation, isSensor ? 0 : slop)
    penetration.x = x * depth
    penetration.y = y * depth
    collision.depth = depth
    collision.collided = true
    collision.parentA = this.a.root.body
    collision.parentB = this.b.root.body
    collision.supportCount = count
  }

  private approachSpeed(): number {
    if (!this.contact!.isSolid) return 0
    const { normal } = this.pair.collision
    const isTurning = this.a.root.angularVelocity !== 0 || this.b.root.angularVelocity !== 0
    // Unless a body turns, all its points have one velocity.
    const support = isTurning ? this.points.fill().supports[0] : ORIGIN
    return speedAlong(this.b, support, normal) - speedAlong(this.a, support, normal)
  }

  /** What `Pair.update` does, but from the bodies' states, and without reading the points. */
  private updatePair(timestamp: number): void {
    const { pair } = this
    const a = this.a.root
    const b = this.b.root
    pair.isActive = true
    pair.timeUpdated = timestamp
    pair.separation = pair.collision.depth
    pair.contactCount = pair.collision.supportCount
    pair.inverseMass = inverseMassOf(a) + inverseMassOf(b)
    pair.friction = Math.min(a.friction, b.friction)
    pair.restitution = Math.max(a.restitution, b.restitution)
    pair.frictionStatic = Math.max(a.frictionStatic, b.frictionStatic)
    pair.slop = Math.max(a.body.slop, b.body.slop)
  }

  private applyDisabled(): void {
    const isDisabled =
      this.isDisabledUntilParting || this.isDisabledForStep || (!!this.pair.isSensor && !this.wasSensor)
    if (isDisabled !== this.isDisabled) this.contact?.setEnabled(!isDisabled)
    this.isDisabled = isDisabled
  }
}
