import { type Collider, isSensor } from '../body/collider'
import type { Emitter } from '../event-target'
import type { Contact } from '../types'
import type { QueuedEvent } from './event-queue'

/** The events that a `ContactEvent` may become. */
export const CONTACT_EVENT_TYPES = [
  'collide',
  'beginContact',
  'endContact',
  'beginShapeContact',
  'endShapeContact',
  'sensorEnter',
  'sensorLeave',
]

function sendPairTo(target: Emitter, type: string, a: Collider, b: Collider, errors: unknown[]): void {
  if (!target.hears(type)) return
  target.emit({ type, bodyA: a.core.body, bodyB: b.core.body, shapeA: a.shape, shapeB: b.shape }, errors)
}

/** Two colliders have begun or ceased to touch. Their bodies hear of it first, and then the world. */
export class ContactEvent implements QueuedEvent {
  constructor(
    private readonly world: { readonly emitter: Emitter; readonly conventions: { readonly ordersById: boolean } },
    private readonly begins: boolean,
    private readonly a: Collider,
    private readonly b: Collider,
    /** False while other colliders of the same two bodies touch. */
    private readonly isOfBodies: boolean,
    /** False while other pieces of the same two shapes touch. */
    private readonly isOfShapes: boolean,
    private readonly hasSensor: boolean,
    /** For `collide`, if anybody hears that. */
    private readonly contacts: readonly Contact[],
  ) {}

  sendFirst(errors: unknown[]): void {
    const { a, b } = this
    for (const contact of this.contacts) {
      const [first, second] = contact.bi === a.core.body ? [a.core, b.core] : [b.core, a.core]
      first.emit({ type: 'collide', body: second.body, contact }, errors)
      second.emit({ type: 'collide', body: first.body, contact }, errors)
      this.world.emitter.emit({ type: 'collide', bodyA: first.body, bodyB: second.body, contact }, errors)
    }
  }

  send(errors: unknown[]): void {
    const { begins, a, b } = this
    if (this.isOfBodies) this.sendPair(begins ? 'beginContact' : 'endContact', a.core.body.id < b.core.body.id, errors)
    if (!this.isOfShapes) return
    this.sendPair(begins ? 'beginShapeContact' : 'endShapeContact', a.shape.id <= b.shape.id, errors)
    if (!this.hasSensor) return
    const [sensor, visitor] = isSensor(b) && !isSensor(a) ? [b, a] : [a, b]
    this.sendSensor(sensor, visitor, errors)
    if (isSensor(visitor)) this.sendSensor(visitor, sensor, errors)
  }

  /** For a body's listener, A is that body. */
  private sendPair(type: string, isInOrder: boolean, errors: unknown[]): void {
    const { a, b } = this
    sendPairTo(a.core, type, a, b, errors)
    sendPairTo(b.core, type, b, a, errors)
    const { emitter, conventions } = this.world
    if (isInOrder || !conventions.ordersById) sendPairTo(emitter, type, a, b, errors)
    else sendPairTo(emitter, type, b, a, errors)
  }

  private sendSensor({ core, shape: sensorShape }: Collider, visitor: Collider, errors: unknown[]): void {
    const type = this.begins ? 'sensorEnter' : 'sensorLeave'
    const event = { type, sensor: core.body, sensorShape, body: visitor.core.body, shape: visitor.shape }
    core.emit({ ...event }, errors)
    this.world.emitter.emit(event, errors)
  }
}
