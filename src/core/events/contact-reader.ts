import { EventKind } from '../../bridge/generated/layout'
import type { EventRecord } from '../../bridge/world-record'
import type { BodyCore } from '../body/body-core'
import type { Collider } from '../body/collider'
import type { ContactEquations } from '../collision/contact-equations'
import type { Emitter } from '../event-target'
import type { Restore } from '../sync/table'
import type { Contact } from '../types'
import type { WorldContext } from '../world/context'
import { CONTACT_EVENT_TYPES, ContactEvent } from './contact-event'

const NO_CONTACTS: readonly Contact[] = []

/** Turns the kernel's events of contacts into objects, and queues those that anybody hears. */
export class ContactReader {
  /** Each turns true with the first listener that needs it. */
  private readonly wanted = { contacts: false, preSolve: false, postSolve: false }
  private worldHearsContacts = false
  /** For two shapes of which one has several pieces: how many pairs of pieces touch. */
  private pieceCounts = new Map<string, number>()
  /** The pairs of bodies, one of them a compound, that have met since the step began. */
  private readonly metInStep = new Set<string>()

  constructor(
    private readonly context: WorldContext,
    private readonly equations: ContactEquations,
  ) {}

  /** Whether anybody in this world has ever listened for it. */
  wants(type: 'preSolve' | 'postSolve'): boolean {
    return this.wanted[type]
  }

  /** Notes what the world or one of its bodies listens for. */
  watch(emitter: Emitter): void {
    if (!emitter.hasListeners) return
    const { wanted } = this
    const hearsContacts = CONTACT_EVENT_TYPES.some((type) => emitter.hears(type))
    if (emitter === this.context.emitter) this.worldHearsContacts = hearsContacts
    wanted.preSolve ||= emitter.hears('preSolve')
    wanted.postSolve ||= emitter.hears('postSolve')
    if (hearsContacts && !wanted.contacts) this.recountPieces()
    wanted.contacts ||= hearsContacts
    this.tellKernel()
  }

  startStep(): void {
    if (this.metInStep.size > 0) this.metInStep.clear()
  }

  /** Unless told, the kernel leaves out the events of contacts. */
  tellKernel(): void {
    this.context.tables.record.reportsContacts = this.wanted.contacts
  }

  save(): Restore {
    const pieceCounts = new Map(this.pieceCounts)
    const wereCounted = this.wanted.contacts
    return () => {
      if (wereCounted) this.pieceCounts = new Map(pieceCounts)
      else if (this.wanted.contacts) this.recountPieces()
    }
  }

  /** For contacts whose beginning was not reported, or not counted. */
  recountPieces(): void {
    this.pieceCounts.clear()
    for (const [a, b] of this.context.pair.listTouching()) this.countPieces(a, b, true)
  }

  /** `collide` needs the pair's points, so it is left out unless those `canRead`. */
  read({ kind, first, second, pair, serial, wholeBodies, sensor }: EventRecord, canRead: boolean): void {
    const { tables, events } = this.context
    const a = tables.colliders.at(first)
    const b = tables.colliders.at(second)
    const begins = kind === EventKind.Begin
    const isHeard = canRead && begins && (this.isHeard('collide', a.core) || this.isHeard('collide', b.core))
    const collides = isHeard && this.isMeeting(a.core, b.core, wholeBodies)
    const contacts = collides ? this.equations.forEvent(a, b, pair, serial) : NO_CONTACTS
    const wholeShapes = this.countPieces(a, b, begins)
    if (!this.worldHearsContacts && !a.core.hasListeners && !b.core.hasListeners) return
    events.push(new ContactEvent(this.context, begins, a, b, wholeBodies, wholeShapes, sensor, contacts))
  }

  /** Whether two colliders that begin to touch are the first of their bodies, or by convention came in the same step. */
  private isMeeting(a: BodyCore, b: BodyCore, areFirst: boolean): boolean {
    if (!this.context.conventions.collidesByFace || a.colliders.length + b.colliders.length <= 2) return areFirst
    const key = `${Math.min(a.address, b.address)} ${Math.max(a.address, b.address)}`
    if (areFirst) this.metInStep.add(key)
    return this.metInStep.has(key)
  }

  /** Says whether these are the first pieces of their shapes to touch, or the last to part. */
  private countPieces(a: Collider, b: Collider, begins: boolean): boolean {
    if (a.pieceCount === 1 && b.pieceCount === 1 && this.pieceCounts.size === 0) return true
    const key = `${Math.min(a.subShape.key, b.subShape.key)} ${Math.max(a.subShape.key, b.subShape.key)}`
    const before = this.pieceCounts.get(key) ?? 0
    const after = before + (begins ? 1 : -1)
    if (after > 0) this.pieceCounts.set(key, after)
    else this.pieceCounts.delete(key)
    return begins ? before === 0 : after <= 0
  }

  private isHeard(type: string, core: BodyCore): boolean {
    return core.hears(type) || this.context.emitter.hears(type)
  }
}
