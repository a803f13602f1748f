import { frictionCoefficientOf } from '../bodies/rigid-body'
import { findContact } from '../bodies/shapes'
import type { BodyState } from '../bodies/state'
import { Collision } from '../collision/collision'
import { Pair } from '../collision/pair'
import { POINT_TOLERANCE, readManifold } from '../collision/read-manifold'
import { type ContactCursor, isPreviewing, type Manifold } from '../engine-access'
import type { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import { BASE_RATE } from '../support/units'

/** In pixels. Shapes that are said to overlap are no further apart than this. */
const REFRESH_MARGIN = 2

const isResting = (state: BodyState): boolean => state.isStatic || state.isSleeping

/** Of a point of a part. */
function speedAlong({ root }: BodyState, point: Vector, direction: Vector): number {
  const across = (point.x - root.x) * direction.y - (point.y - root.y) * direction.x
  return root.velocityX * direction.x + root.velocityY * direction.y + root.angularVelocity * across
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
  private readIn = -1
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
    this.pair = Pair.create(Collision.create(a.body, b.body), timestamp)
    this.wasSensor = this.pair.isSensor
  }

  /** Both bodies are static or asleep. */
  get isResting(): boolean {
    return isResting(this.a.root) && isResting(this.b.root)
  }

  get contact(): ContactCursor | null {
    return findContact(this.contacts, this.a, this.b)
  }

  /** Fills in the pair, once in each update. */
  read(update: number, timestamp: number, seconds: number): Pair {
    const { pair, a, b } = this
    if (this.readIn === update) return pair
    this.readIn = update
    const manifold = this.contact?.refresh(REFRESH_MARGIN).readManifold(POINT_TOLERANCE)
    const isRead = manifold && readManifold(manifold, pair.collision) !== null
    if (isRead && !pair.isSensor) this.deepen(manifold, seconds)
    Pair.update(pair, pair.collision, timestamp)
    for (let i = 0; isRead && i < pair.contactCount; i++) {
      const { normalForce, frictionForce } = manifold.points[i]
      const { tangent } = pair.collision
      const along = (manifold.isSwapped ? -1 : 1) * (frictionForce.x * tangent.x + frictionForce.y * tangent.y)
      pair.contacts[i].normalImpulse = -normalForce * seconds * seconds
      pair.contacts[i].tangentImpulse = along * seconds * seconds
    }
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
    contact.overrideSurface(friction, Common.clamp(+pair.restitution, 0, 1000))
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
    this.applyDisabled()
  }

  /** Solid shapes do not overlap here, but programs read the depth that they would have in matter-js. */
  private deepen({ points: [{ separation }] }: Manifold, seconds: number): void {
    const { collision, slop } = this.pair
    const { normal, penetration, supports } = collision
    const isAhead = isPreviewing() && this.contact!.isSolid
    const approach = isAhead ? speedAlong(this.b, supports[0], normal) - speedAlong(this.a, supports[0], normal) : 0
    collision.depth = Math.max(approach * seconds * BASE_RATE - separation, slop)
    penetration.x = normal.x * collision.depth
    penetration.y = normal.y * collision.depth
  }

  private applyDisabled(): void {
    const isDisabled =
      this.isDisabledUntilParting || this.isDisabledForStep || (!!this.pair.isSensor && !this.wasSensor)
    if (isDisabled !== this.isDisabled) this.contact?.setEnabled(!isDisabled)
    this.isDisabled = isDisabled
  }
}
