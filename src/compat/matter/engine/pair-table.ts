import type { Shape } from '../../../2d/shapes'
import type { World } from '../../../2d/world'
import { partOf } from '../bodies/shapes'
import type { BodyState } from '../bodies/state'
import { Pair } from '../collision/pair'
import { ContactCursor, touchingShapes, withPreview } from '../engine-access'
import { Events, hasListeners } from '../support/events'
import { PairState } from './pair-state'
import { variantOf } from './variant'

/** The engine: the source of the collision events, and their clock. */
export interface PairEventSource {
  readonly timing: { timestamp: number; lastDelta: number }
}

const COLLISION_EVENTS = ['collisionStart', 'collisionActive', 'collisionEnd']

export interface UpdateEvent {
  timestamp: number
  /** In milliseconds. */
  delta: number
}

const keyOf = (a: BodyState, b: BodyState): string =>
  a.rigid.id < b.rigid.id ? `${a.rigid.id} ${b.rigid.id}` : `${b.rigid.id} ${a.rigid.id}`

/** An engine's pairs, and its collision events. It stays empty and costs nothing until something asks about pairs. */
export class PairTable {
  private readonly contacts: ContactCursor
  private readonly states = new Map<string, PairState>()
  /** What the world has begun and ended since the last report. */
  private beginning: PairState[] = []
  private ending: PairState[] = []
  /** Those that had ended when this update's contacts were found. What its listeners cause is for the next to tell. */
  private parted: PairState[] = []
  /** Those with an edit that is meant for one step. */
  private readonly edited: PairState[] = []
  /** Found within the slop when tracking began. The world has yet to say that they overlap. */
  private unconfirmed = new Set<PairState>()
  private lastStarted: Pair[] = []
  private lastEnded: Pair[] = []
  private update = 0
  private isTracking = false
  private wasTrackingBeforeStep = false

  constructor(
    private readonly engine: PairEventSource,
    private readonly world: World,
  ) {
    this.contacts = new ContactCursor(world)
  }

  /** Every pair that touches, as far as listeners have been told. */
  get all(): Pair[] {
    return this.read([...this.states.values()].filter((state) => state.isReported))
  }

  /** These three are of the last update. */
  get started(): Pair[] {
    return this.lastStarted
  }

  get active(): Pair[] {
    return this.read(this.activeStates())
  }

  get ended(): Pair[] {
    return this.lastEnded
  }

  /** From here on the table follows the world's contacts. Those that there are already get no `collisionStart`. */
  track(): this {
    if (this.isTracking) return this
    type ShapeEvent = { shapeA: Shape; shapeB: Shape }
    const { world } = this
    this.isTracking = true
    for (const { shapeA, shapeB } of touchingShapes(world)) this.begin(shapeA, shapeB)
    this.unconfirmed = new Set(this.beginning.splice(0))
    for (const state of this.unconfirmed) state.isReported = true
    world.addEventListener('beginShapeContact', ({ shapeA, shapeB }: ShapeEvent) => this.begin(shapeA, shapeB))
    world.addEventListener('endShapeContact', ({ shapeA, shapeB }: ShapeEvent) => this.end(shapeA, shapeB))
    return this
  }

  /** Before the bodies' flush, which may end contacts. */
  beginUpdate(): void {
    if (!this.isTracking && COLLISION_EVENTS.some((name) => hasListeners(this.engine, name))) this.track()
    this.wasTrackingBeforeStep = this.isTracking
  }

  /** Once contacts are found, and before they are solved. */
  reportStarted(event: UpdateEvent): void {
    if (!this.isTracking) return
    this.update++
    this.dropUnconfirmed()
    this.parted = this.ending
    this.ending = []
    this.lastStarted = []
    if (this.beginning.length === 0) return
    const states = this.beginning.filter((state) => !state.hasEnded)
    this.beginning = []
    withPreview(this.world, () => this.announce(states, event))
    this.applyEdits(states, true)
  }

  /** After the step. */
  reportActiveAndEnded(event: UpdateEvent): void {
    if (!this.wasTrackingBeforeStep) return
    if (this.edited.length > 0) for (const state of this.edited.splice(0)) state.expireEdits()
    const isSettled = this.beginning.length === 0
    if (!isSettled) this.reportLateHits(event)
    this.removeEnded()
    const states = hasListeners(this.engine, 'collisionActive') ? this.heardStates() : []
    if (states.length > 0) {
      this.send('collisionActive', this.read(states, isSettled), event)
      this.applyEdits(states, false)
    }
    if (this.lastEnded.length > 0) this.send('collisionEnd', this.lastEnded.slice(), event)
  }

  /** Every pair that still touches will start again, and the others end without an event. */
  reset(): void {
    this.beginning = [...this.states.values()]
    for (const state of this.beginning) state.isReported = false
    this.lastStarted = []
    this.lastEnded = []
  }

  private announce(states: PairState[], event: UpdateEvent): void {
    for (const state of states) {
      state.isReported = true
      state.startedIn = this.update
    }
    const pairs = this.read(states)
    this.lastStarted = this.lastStarted.concat(pairs)
    if (pairs.length > 0) this.send('collisionStart', pairs, event)
  }

  private send(name: string, pairs: Pair[], { timestamp, delta }: UpdateEvent): void {
    Events.trigger(this.engine, name, { pairs, timestamp, delta })
  }

  /** Those that another hit brought about within the step. By the next update they may be far apart. */
  private reportLateHits(event: UpdateEvent): void {
    const states = this.beginning.filter((state) => !state.hasEnded && state.contact?.normalImpulse)
    for (const state of states) state.isReported = true
    this.beginning = this.beginning.filter((state) => !state.isReported)
    this.announce(states, event)
    this.applyEdits(states, true)
  }

  private dropUnconfirmed(): void {
    if (this.unconfirmed.size === 0) return
    for (const state of this.unconfirmed) {
      // The world says nothing of sleepers.
      if (state.isResting && state.contact) continue
      this.unconfirmed.delete(state)
      state.hasEnded = true
      this.ending.push(state)
    }
  }

  private removeEnded(): void {
    this.lastEnded = []
    const { parted } = this
    this.parted = []
    for (const state of parted) {
      if (!state.hasEnded || !this.states.delete(keyOf(state.a, state.b)) || !state.isReported) continue
      Pair.setActive(state.pair, false, 0)
      this.lastEnded.push(state.pair)
    }
  }

  private activeStates(): PairState[] {
    const active: PairState[] = []
    for (const state of this.states.values())
      if (state.isReported && state.startedIn !== this.update && !state.isResting) active.push(state)
    return active
  }

  private heardStates(): PairState[] {
    const isHeard = variantOf(this.engine)?.heardParts(this.engine)
    return isHeard ? this.activeStates().filter(({ a, b }) => isHeard(a.body) || isHeard(b.body)) : this.activeStates()
  }

  private read(states: PairState[], isSettled = false): Pair[] {
    const { timestamp, lastDelta } = this.engine.timing
    const clock = { update: this.update, timestamp, seconds: lastDelta / 1000, isSettled }
    return states.map((state) => state.read(clock))
  }

  private applyEdits(states: PairState[], isStart: boolean): void {
    for (const state of states) if (state.applyEdits(isStart)) this.edited.push(state)
  }

  private begin(shapeA: Shape, shapeB: Shape): void {
    let [a, b] = [partOf(shapeA), partOf(shapeB)]
    if (!a || !b || (a.root.isImmovable && b.root.isImmovable)) return
    const key = keyOf(a, b)
    const known = this.states.get(key)
    // An edit may make the engine end a pair and begin it again at once. To listeners it has only gone on.
    if (known) {
      this.unconfirmed.delete(known)
      known.renew()
      if (!known.isReported && !this.beginning.includes(known)) this.beginning.push(known)
      return
    }
    if (!(a.body.id < b.body.id)) [a, b] = [b, a]
    const state = new PairState(this.contacts, a, b, this.engine.timing.timestamp)
    this.states.set(key, state)
    this.beginning.push(state)
  }

  private end(shapeA: Shape, shapeB: Shape): void {
    const [a, b] = [partOf(shapeA), partOf(shapeB)]
    const state = a && b && this.states.get(keyOf(a, b))
    if (!state) return
    state.hasEnded = true
    this.ending.push(state)
  }
}
