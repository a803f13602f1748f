import { PairSelection } from '../../bridge/generated/layout'
import type { Collider } from '../body/collider'
import { MAX_FACTOR, MAX_SPEED } from '../limits'
import { acceptsNumber, acceptsVector } from '../validate'
import type { ContactContext } from '../world/context'
import type { PairHandle } from './pair-cursor'
import { flipShapeContact, readShapeContact, type ShapeContact } from './shape-contact'

/** A `postSolve` event that waits for the end of the step. It is used again in later ones. */
interface Report {
  contact: ShapeContact
  a: Collider
  b: Collider
}

/** Gives `preSolve` listeners and a user's narrowphase their say on each pair, and reports impulses to `postSolve`. */
export class ContactCallbacks {
  /** Some pair may carry an edit that was meant for one step. */
  private hasEdited = false
  /** The serials of the pairs that have had their turn in this step. */
  private readonly offered = new Set<number>()
  private preSolveEvent: ShapeContact | undefined
  private readonly reports: Report[] = []
  private reportCount = 0

  constructor(
    private readonly context: ContactContext,
    private readonly listeners: { wants(type: 'preSolve' | 'postSolve'): boolean },
  ) {}

  /** Listeners' edits may bring new pairs, so a step may call this several times. */
  preSolve(): void {
    const { pair, events, narrowphase } = this.context
    const { isCustom } = narrowphase
    if (!this.listeners.wants('preSolve') && !isCustom && !this.hasEdited) return
    const handles: PairHandle[] = []
    for (const address of pair.list(PairSelection.Solvable)) {
      if (this.offered.has(pair.at(address).serial)) continue
      pair.expireStepEdits()
      if (isCustom || this.isHeard('preSolve')) handles.push(pair.handle)
    }
    for (const handle of handles) {
      this.offered.add(handle.serial)
      try {
        if (isCustom && pair.returnTo(handle)) this.consultNarrowphase(handle)
        if (pair.returnTo(handle) && this.isHeard('preSolve')) this.offer(handle)
      } catch (error) {
        events.errors.push(error)
      }
    }
  }

  /** Reads the impulses while the pairs are as they were solved. */
  collectImpulses(): void {
    const { context, reports } = this
    const { pair } = context
    if (!this.listeners.wants('postSolve')) return
    for (const address of pair.list(PairSelection.Solvable)) {
      if (pair.at(address).isVetoed || !(pair.impulse > 0) || !this.isHeard('postSolve')) continue
      const contact = readShapeContact(context, 'postSolve', reports[this.reportCount]?.contact)
      if (!contact) continue
      const { a, b } = pair
      const report = (reports[this.reportCount++] ??= { contact, a, b })
      report.a = a
      report.b = b
    }
  }

  postSolve(): void {
    for (let i = 0; i < this.reportCount; i++) {
      const { contact, a, b } = this.reports[i]
      this.send(contact, a, b)
    }
    this.reportCount = 0
  }

  startStep(): void {
    if (this.offered.size > 0) this.offered.clear()
  }

  private isHeard(type: string): boolean {
    const { pair, emitter } = this.context
    return emitter.hears(type) || pair.a.core.hears(type) || pair.b.core.hears(type)
  }

  /** A pair for which it yields no enabled contact is not solved, and its restitution counts. */
  private consultNarrowphase(handle: PairHandle): void {
    const { pair, world, tables, narrowphase } = this.context
    if (pair.isVetoed || pair.readPoints(0) === 0) return
    const margin = Math.max(pair.points[0].separation, 0) + tables.record.margin
    const verdict = narrowphase.evaluate(pair.a, pair.b, margin)
    if (!pair.returnTo(handle)) return
    this.hasEdited = true
    if (verdict === null) return pair.veto(true, 'step')
    const friction = verdict.hasFriction ? pair.friction : 0
    if (verdict.restitution === pair.restitution && friction === pair.friction) return
    if (acceptsNumber(world, 'contact.restitution', verdict.restitution, 0, MAX_FACTOR))
      pair.override(friction, verdict.restitution, 'step')
  }

  private offer(handle: PairHandle): void {
    const { context } = this
    const { pair, world, dimension } = context
    const contact = readShapeContact(context, 'preSolve', this.preSolveEvent)
    if (contact === null) return
    this.preSolveEvent = contact
    this.send(contact, pair.a, pair.b)
    if (!pair.returnTo(handle)) return
    const { enabled, friction, restitution, surfaceVelocity } = contact
    if (!!enabled === pair.isVetoed) {
      pair.veto(!enabled, 'step')
      this.hasEdited = true
    }
    if (!acceptsVector(world, 'preSolve surfaceVelocity', surfaceVelocity, dimension.axes, MAX_SPEED)) return
    const { x, y, z = 0 } = surfaceVelocity
    const slides = x !== pair.surfaceVelocity(0) || y !== pair.surfaceVelocity(1) || z !== pair.surfaceVelocity(2)
    if (!slides && friction === pair.friction && restitution === pair.restitution) return
    if (!acceptsNumber(world, 'preSolve friction', friction, 0, MAX_FACTOR)) return
    if (!acceptsNumber(world, 'preSolve restitution', restitution, 0, MAX_FACTOR)) return
    pair.override(friction, restitution, 'step')
    pair.setSurfaceVelocity(x, y, z)
    this.hasEdited = true
  }

  private send(contact: ShapeContact, a: Collider, b: Collider): void {
    const { emitter, events } = this.context
    a.core.emit(contact, events.errors)
    if (b.core.hears(contact.type)) {
      flipShapeContact(contact)
      b.core.emit(contact, events.errors)
      flipShapeContact(contact)
    }
    emitter.emit(contact, events.errors)
  }
}
