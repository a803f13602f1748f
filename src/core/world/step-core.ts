import type { EventRecord, SolverSettings } from '../../bridge/world-record'
import type { BroadphaseCore } from '../collision/broadphase-core'
import { PairCursor } from '../collision/pair-cursor'
import { CONVENTIONS, type WorldConventions } from '../conventions'
import type { Dimension } from '../dimension'
import { Emitter } from '../event-target'
import { EventQueue } from '../events/event-queue'
import { EventReader } from '../events/event-reader'
import type { ContactMaterial } from '../materials/contact-material'
import { Queries } from '../queries/queries'
import { Tables } from '../sync/tables'
import type { Contact } from '../types'
import { Clock } from './clock'
import type { Factory, PublicWorld, WorldContext } from './context'
import { followBodyArray } from './membership'
import { type StepObserver, Stepper } from './stepper'

/** What it takes to step and to query. It makes the parts, and passes on the few calls from a lower one to a higher. */
export abstract class StepCore extends Emitter implements WorldContext, StepObserver {
  readonly emitter: Emitter = this
  readonly conventions: WorldConventions<Contact>
  readonly clock = new Clock()
  readonly events = new EventQueue()
  readonly tables: Tables
  readonly pair: PairCursor
  readonly queries: Queries
  readonly stepper = new Stepper(this, this.clock, this)
  abstract readonly solverSettings: SolverSettings
  private readonly eventReader = new EventReader(this)

  constructor(
    readonly world: PublicWorld & { readonly [CONVENTIONS]: WorldConventions<Contact> },
    readonly dimension: Dimension,
    readonly factory: Factory,
    broadphase: BroadphaseCore,
    defaultRule: ContactMaterial,
  ) {
    super(world)
    this.conventions = world[CONVENTIONS]
    this.tables = new Tables(this, broadphase, defaultRule)
    this.pair = new PairCursor(this.tables)
    this.queries = new Queries(this)
  }

  /** Two colliders have begun or ceased to touch. It must run no user code. */
  abstract readContact(event: EventRecord, canReadPair: boolean): void

  /** Applies every edit, so that the kernel has the whole state. */
  settle(): void {
    const { tables } = this
    tables.inspect()
    tables.flush()
    tables.drainEvents()
    this.commitContacts()
  }

  // What the parts call

  /** For calls whose events are expected at once. In a step, they wait for its next round of listeners. */
  flushAndReport(): void {
    this.tables.flush()
    this.tables.drainEvents()
    if (this.clock.phase !== 'idle') return
    this.events.deliver()
    this.events.throwErrors()
  }

  drainEvents(canReadPairs: boolean): void {
    this.eventReader.drain(canReadPairs)
  }

  followBodyArray(): void {
    followBodyArray(this)
  }

  kernelReplaced(): void {
    this.pair.generation++
  }

  // Only a world that users see has anything to do for these.

  piecesChanged(): void {}
  watchListeners(_emitter: Emitter): void {}
  beforeStep(): void {}
  proposePairs(): void {}
  contactsChanged(): void {}
  commitContacts(): void {}
  preSolve(): void {}
  beforeSolve(_dt: number): void {}
  afterSolve(): void {}
  bodiesMoved(): void {}
  afterStep(): void {}
  postSolve(): void {}
}
