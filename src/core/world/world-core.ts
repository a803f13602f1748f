import { hashState } from '../../bridge/body-record'
import { SleepState } from '../../bridge/generated/layout'
import type { EventRecord, SolverSettings } from '../../bridge/world-record'
import { findBody } from '../body/body'
import { shownStateOf } from '../body/origin'
import { adoptClassFields } from '../class-fields'
import { ContactCallbacks } from '../collision/contact-callbacks'
import { ContactEquations } from '../collision/contact-equations'
import { ContactHistory } from '../collision/contact-history'
import type { Vector } from '../dimension'
import type { Emitter } from '../event-target'
import { ContactReader } from '../events/contact-reader'
import { Scripts } from '../joints/equations/scripts'
import type { GroundBodies } from '../joints/ground-bodies'
import { GSSolver } from '../solver/gs-solver'
import type { Solver } from '../solver/solver'
import { saveFields } from '../sync/table'
import { saveOutsiders } from './outsiders'
import { Attachments } from './attachments'
import type { ContactContext, NarrowphaseHooks } from './context'
import { proposePairs, runSubsystems, runUserSolver, solverSettingsOf } from './extensions'
import { PoseWriter } from './poses'
import type { SnapshotCore } from './snapshot'
import { StepCore } from './step-core'
import type { Threads } from './threads'

/** The inside of a world that users see. To the stepping, it adds contacts, events, extensions, snapshots and threads. */
export class WorldCore extends StepCore implements ContactContext {
  readonly equations = new ContactEquations(this)
  readonly reader = new ContactReader(this, this.equations)
  private readonly callbacks = new ContactCallbacks(this, this.reader)
  readonly poses = new PoseWriter(this)
  readonly attachments = new Attachments(this)
  solver: Solver = new GSSolver()
  threads: Threads | null = null
  narrowphase!: NarrowphaseHooks
  /** See `ClassFieldTarget`. */
  mayGetClassFields = false
  private isSubclassed = false
  /** The live vectors that have been asked for. */
  readonly views: { gravity?: Vector; frictionGravity?: Vector } = {}
  private keptHistory: ContactHistory | null = null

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
      saveOutsiders([...tables.joints.outsiders, ...this.attachments.bodies.flatMap((body) => findBody(body) ?? [])]),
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

  scriptsFor(groundBodies: GroundBodies): Scripts {
    return new Scripts(this, groundBodies)
  }

  readContact(event: EventRecord, canReadPair: boolean): void {
    this.reader.read(event, canReadPair)
  }

  override piecesChanged(): void {
    this.reader.recountPieces()
  }

  override watchListeners(emitter: Emitter): void {
    this.reader.watch(emitter)
  }

  override kernelReplaced(): void {
    super.kernelReplaced()
    this.equations.forgetAll()
    this.reader.tellKernel()
  }

  override beforeStep(): void {
    this.equations.startStep()
    this.callbacks.startStep()
    this.threads?.place(this.tables.kernel, this.dimension, this.tables.record.awakeBodies)
    this.poses.beforeStep()
    this.reader.startStep()
    runSubsystems(this)
  }

  get solverSettings(): SolverSettings {
    return solverSettingsOf(this.solver)
  }

  override proposePairs(): void {
    proposePairs(this)
  }

  override contactsChanged(): void {
    this.equations.invalidate()
  }

  override commitContacts(): void {
    this.equations.commit()
  }

  override preSolve(): void {
    this.callbacks.preSolve()
  }

  override beforeSolve(dt: number): void {
    runUserSolver(this, dt)
  }

  override afterSolve(): void {
    if (this.solver instanceof GSSolver) this.tables.record.readSolverReport(this.solver)
  }

  override bodiesMoved(): void {
    this.callbacks.collectImpulses()
  }

  override postSolve(): void {
    this.callbacks.postSolve()
  }

  override afterStep(): void {
    this.keptHistory?.tick()
  }

  protected override listenersChanged(): void {
    this.reader.watch(this)
  }
}
