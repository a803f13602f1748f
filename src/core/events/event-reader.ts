import { EventKind } from '../../bridge/generated/layout'
import { EventRecord } from '../../bridge/world-record'
import { FORGET_SLEEP } from '../body/body-core'
import { LABEL } from '../validate'
import type { WorldContext } from '../world/context'

const BODY_EVENT_TYPES: Record<number, string> = {
  [EventKind.Sleepy]: 'sleepy',
  [EventKind.Sleep]: 'sleep',
  [EventKind.Wake]: 'wakeup',
  [EventKind.BlewUp]: 'blowUp',
}

/** Reads the kernel's events at once, while its ids still hold, and queues those of bodies that anybody hears. */
export class EventReader {
  private readonly record = new EventRecord()
  /** How many of the kernel's events are done with. Making a contact for one may run out of memory. */
  private drained = 0

  constructor(
    private readonly context: WorldContext & { readContact(event: EventRecord, canReadPair: boolean): void },
  ) {}

  /** Runs no user code. */
  drain(canReadPairs: boolean): void {
    const { kernel } = this.context.tables
    const count = kernel.exports.eventCount()
    if (count === 0) return
    const data = kernel.exports.eventData()
    for (; this.drained < count; this.drained++) {
      const event = this.record.read(kernel.heap, data, this.drained)
      if (event.kind === EventKind.Begin || event.kind === EventKind.End) this.context.readContact(event, canReadPairs)
      else if (event.kind === EventKind.JointBroke) this.context.tables.joints.broke(event.first)
      else this.readBodyEvent(event)
    }
    this.drained = 0
    kernel.exports.clearEvents()
  }

  private readBodyEvent({ kind, first }: EventRecord): void {
    const { tables, events, emitter } = this.context
    const core = tables.bodies.at(first)
    if (!core) return
    const { body } = core
    const type = BODY_EVENT_TYPES[kind]
    body[FORGET_SLEEP]()
    if (core.settings.isParked && (kind === EventKind.Sleep || tables.bodies.staysParked(core))) return
    if (core.hears(type) || emitter.hears(type)) {
      events.post(core, { type, body })
      events.post(emitter, { type, body })
    } else if (kind === EventKind.BlewUp) {
      console.warn(`${body[LABEL]} was stopped, because its motion was no longer finite. Check the forces on it.`)
    }
  }
}
