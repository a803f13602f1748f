import { ColliderOption, EventKind } from '../../bridge/generated/layout'
import { EventRecord } from '../../bridge/world-record'
import type { BodyBase } from '../body/body'
import type { EventTarget } from '../event-target'
import type { Contact } from '../vocabulary'
import type { Collider } from './colliders'
import type { Simulation } from './simulation'

const CONTACT_EVENTS = [
  'collide',
  'beginContact',
  'endContact',
  'beginShapeContact',
  'endShapeContact',
  'sensorEnter',
  'sensorLeave',
]

const BODY_EVENTS: Record<number, string> = {
  [EventKind.Sleepy]: 'sleepy',
  [EventKind.Sleep]: 'sleep',
  [EventKind.Wake]: 'wakeup',
  [EventKind.BlewUp]: 'blowUp',
}

/** Listeners that keep undoing each other's work are cut off after so many rounds, and go on in the next step. */
const MAX_ROUNDS = 100

interface Touch {
  readonly begins: boolean
  readonly a: Collider
  readonly b: Collider
  readonly wholeBodies: boolean
  /** False while other pieces of the same two shapes touch. */
  readonly wholeShapes: boolean
  readonly sensor: boolean
  readonly contact: Contact | null
}

export type Happening = Touch | { readonly target: EventTarget; readonly event: object }

/**
 * Turns the kernel's events into objects at once, while its ids still hold, and calls listeners later, when it is
 * safe for them to do anything. What they throw waits for `throwErrors`, so that no event is lost.
 */
export class EventQueue {
  pending: Happening[] = []
  /** For two shapes of which one has several pieces: how many pairs of pieces touch. */
  pieceCounts = new Map<string, number>()
  /** Each turns true with the first listener that needs it. */
  wantsContacts = false
  wantsPreSolve = false
  wantsPostSolve = false
  private worldWantsContacts = false
  private readonly record = new EventRecord()
  /** How many of the kernel's events are done with. Making a contact for one may run out of memory. */
  private drained = 0
  isDelivering = false

  constructor(private readonly simulation: Simulation) {}

  /** Notes what a world or one of its bodies listens for. */
  watch(target: EventTarget): void {
    if (!target.hasListeners) return
    this.wantsPreSolve ||= target.hasAnyEventListener('preSolve')
    this.wantsPostSolve ||= target.hasAnyEventListener('postSolve')
    const wantsContacts = CONTACT_EVENTS.some((type) => target.hasAnyEventListener(type))
    if (target === this.simulation.world) this.worldWantsContacts = wantsContacts
    this.wantsContacts ||= wantsContacts
    this.simulation.record.reportsContacts = this.wantsContacts
  }

  /** Runs no user code. `collide` needs the pairs' points, so it is left out if those cannot be read. */
  drain(canReadPairs = true): void {
    const { kernel } = this.simulation
    const count = kernel.exports.eventCount()
    if (count === 0) return
    const data = kernel.exports.eventData()
    for (; this.drained < count; this.drained++)
      this.resolve(this.record.read(kernel.heap, data, this.drained), canReadPairs)
    this.drained = 0
    kernel.exports.clearEvents()
  }

  /** Queues an event for the next round of listeners. */
  post(target: EventTarget, event: object): void {
    this.pending.push({ target, event })
  }

  deliver(): void {
    if (this.pending.length === 0 || this.isDelivering) return
    this.isDelivering = true
    for (let round = 0; round < MAX_ROUNDS && this.pending.length > 0; round++) {
      const batch = this.pending
      this.pending = []
      for (const happening of batch) if ('contact' in happening && happening.contact) this.sendCollide(happening)
      for (const happening of batch) {
        if ('contact' in happening) this.sendTouch(happening)
        else happening.target.dispatchSafely(happening.event, this.simulation.errors)
      }
    }
    this.isDelivering = false
  }

  /** Throws the first error that a listener threw. Any others go to the console. */
  throwErrors(): void {
    if (this.simulation.errors.length === 0 || this.isDelivering) return
    const [first, ...others] = this.simulation.errors.splice(0)
    if (others.length > 0) console.error(`World: listeners threw ${others.length} more errors, such as:`, others[0])
    throw first
  }

  private resolve(event: EventRecord, canReadPairs: boolean): void {
    const { simulation } = this
    if (event.kind === EventKind.Begin || event.kind === EventKind.End) return this.resolveTouch(event, canReadPairs)
    if (event.kind === EventKind.JointBroke) return simulation.world.joints.broke(event.first)
    // The joints' fixed anchors are bodies that only the kernel has.
    const body = simulation.bodiesById[event.first]?.body
    if (!body) return
    const type = BODY_EVENTS[event.kind]
    body.forgetSleep()
    if (this.isHeard(type, body)) {
      this.post(body, { type, body })
      this.post(simulation.world, { type, body })
    } else if (event.kind === EventKind.BlewUp) {
      console.warn(`${body.errorLabel} was stopped, because its motion was no longer finite. Check the forces on it.`)
    }
  }

  private resolveTouch(
    { kind, first, second, pair, serial, wholeBodies, sensor }: EventRecord,
    canReadPairs: boolean,
  ): void {
    const { colliders, equations } = this.simulation
    const a = colliders.byId[first]!
    const b = colliders.byId[second]!
    const begins = kind === EventKind.Begin
    const collides =
      canReadPairs && begins && wholeBodies && (this.isHeard('collide', a.body) || this.isHeard('collide', b.body))
    const contact = collides ? equations.forEvent(a, b, pair, serial) : null
    const wholeShapes = this.countPieces(a, b, begins)
    if (!this.worldWantsContacts && !a.body.hasListeners && !b.body.hasListeners) return
    this.pending.push({ begins, a, b, wholeBodies, wholeShapes, sensor, contact })
  }

  /** Says whether these are the first pieces of their shapes to touch, or the last to part. */
  private countPieces(a: Collider, b: Collider, begins: boolean): boolean {
    if (a.pieceCount === 1 && b.pieceCount === 1 && this.pieceCounts.size === 0) return true
    const key = `${Math.min(a.placement.key, b.placement.key)} ${Math.max(a.placement.key, b.placement.key)}`
    const before = this.pieceCounts.get(key) ?? 0
    const after = before + (begins ? 1 : -1)
    if (after > 0) this.pieceCounts.set(key, after)
    else this.pieceCounts.delete(key)
    return begins ? before === 0 : after <= 0
  }

  private isHeard(type: string, body: BodyBase): boolean {
    return body.hasAnyEventListener(type) || this.simulation.world.hasAnyEventListener(type)
  }

  private sendCollide({ contact }: Touch): void {
    const { bi: bodyA, bj: bodyB } = contact!
    bodyA.dispatchSafely({ type: 'collide', body: bodyB, contact }, this.simulation.errors)
    bodyB.dispatchSafely({ type: 'collide', body: bodyA, contact }, this.simulation.errors)
    this.simulation.world.dispatchSafely({ type: 'collide', bodyA, bodyB, contact }, this.simulation.errors)
  }

  private sendTouch({ begins, a, b, wholeBodies, wholeShapes, sensor }: Touch): void {
    if (wholeBodies) this.sendPair(begins ? 'beginContact' : 'endContact', a, b)
    if (!wholeShapes) return
    this.sendPair(begins ? 'beginShapeContact' : 'endShapeContact', a, b)
    if (!sensor) return
    const [own, other] = b.options & ColliderOption.Sensor && !(a.options & ColliderOption.Sensor) ? [b, a] : [a, b]
    this.sendSensor(begins, own, other)
    if (other.options & ColliderOption.Sensor) this.sendSensor(begins, other, own)
  }

  /** To each body, which is then A, and to the world. */
  private sendPair(type: string, a: Collider, b: Collider): void {
    this.sendPairTo(a.body, type, a, b)
    this.sendPairTo(b.body, type, b, a)
    this.sendPairTo(this.simulation.world, type, a, b)
  }

  private sendPairTo(target: EventTarget, type: string, a: Collider, b: Collider): void {
    if (!target.hasAnyEventListener(type)) return
    target.dispatchSafely(
      { type, bodyA: a.body, bodyB: b.body, shapeA: a.shape, shapeB: b.shape },
      this.simulation.errors,
    )
  }

  private sendSensor(begins: boolean, own: Collider, other: Collider): void {
    const type = begins ? 'sensorEnter' : 'sensorLeave'
    const event = { type, sensor: own.body, sensorShape: own.shape, body: other.body, shape: other.shape }
    event.sensor.dispatchSafely({ ...event }, this.simulation.errors)
    this.simulation.world.dispatchSafely(event, this.simulation.errors)
  }
}
