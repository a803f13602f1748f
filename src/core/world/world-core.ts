import { hashState } from '../../bridge/body-record'
import { SleepState } from '../../bridge/generated/layout'
import { findBody } from '../body/body'
import { shownStateOf } from '../body/origin'
import { adoptClassFields } from '../class-fields'
import type { BroadphaseCore } from '../collision/broadphase-core'
import { ContactCallbacks } from '../collision/contact-callbacks'
import { ContactEquations } from '../collision/contact-equations'
import { ContactHistory } from '../collision/contact-history'
import { PairCursor } from '../collision/pair-cursor'
import { CONVENTIONS, type WorldConventions } from '../conventions'
import type { Dimension, Vector } from '../dimension'
import { Emitter } from '../event-target'
import { EventQueue } from '../events/event-queue'
import { EventReader } from '../events/event-reader'
import type { ContactMaterial } from '../materials/contact-material'
import { Queries } from '../queries/queries'
import { GSSolver } from '../solver/gs-solver'
import type { Solver } from '../solver/solver'
import { saveFields } from '../sync/table'
import { Tables } from '../sync/tables'
import type { Contact } from '../types'
import { saveAnchors } from './anchors'
import { Attachments } from './attachments'
import { Clock } from './clock'
import type { Factory, NarrowphaseHooks, PublicWorld, WorldContext } from './context'
import { followBodyArray } from './membership'
import { PoseWriter } from './poses'
import type { SnapshotCore } from './snapshot'
import { Stepper } from './stepper'
import type { Threads } from './threads'

/** The inside of a world. It makes the parts, and passes on the few calls that go from a lower one to a higher. */
export class WorldCore extends Emitter implements WorldContext {
  readonly emitter: Emitter = this
  readonly conventions: WorldConventions<Contact>
  readonly clock = new Clock()
  readonly events = new EventQueue()
  readonly tables: Tables
  readonly pair: PairCursor
  readonly equations: ContactEquations
  readonly queries: Queries
  readonly poses = new PoseWriter(this)
  readonly stepper: Stepper
  readonly attachments = new Attachments(this)
  solver: Solver = new GSSolver()
  threads: Threads | null = null
  narrowphase!: NarrowphaseHooks
  /** See `ClassFieldTarget`. */
  mayGetClassFields = false
  private isSubclassed = false
  /** The live vectors that have been asked for. */
  readonly views: { gravity?: Vector; frictionGravity?: Vector } = {}
  readonly reader: EventReader
  private keptHistory: ContactHistory | null = null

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
    this.equations = new ContactEquations(this)
    this.reader = new EventReader(this, this.equations)
    this.queries = new Queries(this)
    this.stepper = new Stepper(this, this.clock, this.equations, new ContactCallbacks(this, this.reader), this)
  }

  /** It is kept from the first time that it is asked for. */
  get history(): ContactHistory {
    return (this.keptHistory ??= new ContactHistory(this.pair, this.clock.stepCount))
  }

  /** A base class's constructor may take steps, so a subclass is looked at before each, and not only the first. */
  adoptClassFieldsForStep(): void {
    if (this.isSubclassed) adoptClassFields(this.world)
    this.isSubclassed ||= this.mayGetClassFields
    this.mayGetClassFields = false
  }

  useThreads(threads: Threads | null): void {
    if (threads !== this.threads) this.tables.kernel.moveTo(this.dimension.pool)
    threads?.prepare(this.dimension)
    this.threads = threads
  }

  // Snapshots

  /** Applies every edit, so that the kernel has the whole state. */
  settle(): void {
    const { tables } = this
    tables.inspect()
    tables.flush()
    tables.drainEvents()
    this.equations.commit()
  }

  /** Overwrites whatever moment the snapshot held. */
  save(snapshot: SnapshotCore): void {
    const { world, tables, solver } = this
    const time = world.time + this.clock.timeOwed
    this.settle()
    snapshot.tables = tables.save(snapshot.tables)
    snapshot.restorers = [
      this.clock.save(),
      this.events.save(),
      this.reader.save(),
      saveAnchors([...tables.joints.outsiders, ...this.attachments.bodies.flatMap((body) => findBody(body) ?? [])]),
      this.attachments.save(),
      saveFields<WorldCore>([this], ['solver']),
      () => (world.time = time),
      saveFields([world], ['dt', 'stepnumber', 'accumulator']),
      saveFields(solver instanceof GSSolver ? [solver] : [], ['iterations', 'tolerance', 'substeps']),
    ]
    Object.assign(snapshot.snapshot, { time, stepnumber: world.stepnumber })
  }

  /** Returns why it cannot, having changed nothing, or null. */
  restore(snapshot: SnapshotCore): string | null {
    const obstacle = snapshot.tables!.restore()
    if (obstacle !== null) return obstacle
    for (const restore of snapshot.restorers) restore()
    this.tables.settings.values.broadphase.broadphase.world = this.world
    this.keptHistory &&= new ContactHistory(this.pair, this.clock.stepCount)
    return null
  }

  /** Takes out all that it holds, with no event. Its listeners stay. */
  clear(): void {
    this.attachments.clear()
    this.tables.clear()
    this.reader.recountPieces()
    this.events.clear()
    this.clock.lag = 0
    this.keptHistory &&= new ContactHistory(this.pair, 0)
  }

  /** Of the state of each body in turn, so that no broadphase or build changes it. */
  hash(): string {
    this.tables.inspect()
    const cores = this.tables.bodies.list.upcomingCores
    const hash = Int32Array.of(cores.size, 1)
    for (const core of cores) hashState(shownStateOf(core), core.sleepState === SleepState.Sleeping, hash)
    return Array.from(hash, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('')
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
    this.reader.drain(canReadPairs)
  }

  piecesChanged(): void {
    this.reader.recountPieces()
  }

  watchListeners(emitter: Emitter): void {
    this.reader.watch(emitter)
  }

  followBodyArray(): void {
    followBodyArray(this)
  }

  kernelReplaced(): void {
    this.pair.generation++
    this.equations.forgetAll()
    this.reader.tellKernel()
  }

  beforeStep(): void {
    this.threads?.place(this.tables.kernel, this.dimension, this.tables.record.awakeBodies)
    this.poses.beforeStep()
    this.reader.startStep()
  }

  afterStep(): void {
    this.keptHistory?.tick()
  }

  protected override listenersChanged(): void {
    this.reader.watch(this)
  }
}
