import type { SolverSettings } from '../../bridge/world-record'
import type { Clock } from './clock'
import type { Profile, WorldContext } from './context'

/** Follows the phases of a step, in this order. From `proposePairs` to `preSolve` they may be repeated. */
export interface StepObserver {
  readonly solverSettings: SolverSettings
  beforeStep(): void
  /** Only for a user's own broadphase. */
  proposePairs(): void
  contactsChanged(): void
  /** The kernel is to have the edits that users have made to contacts. */
  commitContacts(): void
  preSolve(): void
  beforeSolve(dt: number): void
  afterSolve(): void
  bodiesMoved(): void
  afterStep(): void
  postSolve(): void
}

/** How often a step looks for contacts again because listeners have moved things. */
const MAX_CONTACT_ROUNDS = 8

/** Runs the phases of a step. User code runs between them, and what it throws waits for the end. */
export class Stepper {
  /** For tests: have the kernel check all its structures after each step. */
  static validates = false

  private readonly preStepEvent = { type: 'preStep', target: null }
  private readonly postStepEvent = { type: 'postStep', target: null }
  private lapStart = 0
  private hasWarnedOfPairs = false

  constructor(
    private readonly context: WorldContext,
    private readonly clock: Clock,
    private readonly observer: StepObserver,
  ) {}

  /** One step, or with `elapsed` as many as fit. A `postStep` listener may come back here, hundreds deep. */
  step(dt: number, elapsed: number | undefined, maxSteps: number): void {
    const { clock } = this
    const { world, conventions } = this.context
    const { timeOwed } = clock
    const addsTime = !conventions.nestsSteps
    if (!addsTime) clock.timeOwed += elapsed ?? dt
    try {
      if (elapsed === undefined) {
        clock.lag = 0
        this.advance(dt, addsTime)
      } else {
        if (addsTime) world.time += elapsed
        this.stepThrough(elapsed, dt, maxSteps)
      }
    } finally {
      clock.timeOwed = timeOwed
      if (!addsTime) world.time += elapsed ?? dt
    }
  }

  /** Takes as many steps as fit into the time that has passed and what was left over. */
  private stepThrough(elapsed: number, dt: number, maxSteps: number): void {
    const { world } = this.context
    world.accumulator += elapsed
    for (let steps = 0; world.accumulator >= dt && steps < maxSteps; steps++) {
      world.accumulator -= dt
      this.advance(dt, false)
    }
    // Time that could not be caught up with is dropped, or each frame would be slower than the last.
    world.accumulator = world.accumulator % dt || 0
    this.clock.lag = 1 - world.accumulator / dt
  }

  private advance(dt: number, addsTime: boolean): void {
    const { world, emitter, events, tables } = this.context
    const { phase } = this.clock
    tables.inspect()
    this.clock.phase = 'stepping'
    try {
      this.begin(dt)
      this.findContacts()
      events.deliver()
      if (tables.settings.values.original === 'cannon') this.beginPreStep()
      emitter.emit(this.preStepEvent, events.errors)
      this.settleContacts()
      this.solve(dt)
      this.moveBodies()
      this.finish()
      if (addsTime) world.time += dt
      events.deliver()
      this.observer.postSolve()
      this.clock.phase = 'finishing'
      emitter.emit(this.postStepEvent, events.errors)
      events.deliver()
    } finally {
      this.clock.phase = phase
    }
  }

  private begin(dt: number): void {
    const { world, tables } = this.context
    world.dt = dt
    this.observer.beforeStep()
    tables.record.writeStep(dt, this.observer.solverSettings)
    tables.settings.checkBroadphase()
    if (!world.doProfiling) return
    Object.assign(world.profile, { broadphase: 0, narrowphase: 0, makeContactConstraints: 0, solve: 0, integrate: 0 })
    this.lapStart = performance.now()
  }

  /** Tells the kernel of the edits before the solve, among which are the velocities that `moveTo` asks for. */
  flush(): void {
    const { tables, world } = this.context
    tables.flush()
    if (tables.bodies.targets.isEmpty) return
    tables.bodies.targets.aim(world.dt)
    tables.flush()
  }

  private findContacts(): void {
    const { tables } = this.context
    this.flush()
    if (tables.settings.hasUserBroadphase) this.observer.proposePairs()
    tables.kernel.exports.findPairs()
    this.lap('broadphase')
    tables.kernel.exports.updateContacts()
    this.observer.contactsChanged()
    tables.drainEvents()
    this.lap('narrowphase')
  }

  private beginPreStep(): void {
    this.flush()
    this.context.tables.kernel.exports.beginPreStep()
  }

  /** Listeners may have added or moved bodies, whose contacts have listeners in their turn. */
  private settleContacts(): void {
    const { tables, events } = this.context
    const { record } = tables
    this.lap('makeContactConstraints')
    for (let round = 0; round < MAX_CONTACT_ROUNDS; round++) {
      this.flush()
      if (!record.contactsOutdated) {
        this.observer.commitContacts()
        this.observer.preSolve()
        this.flush()
      }
      if (record.contactsOutdated) this.findContacts()
      else if (events.isEmpty) return
      events.deliver()
    }
    this.flush()
  }

  private solve(dt: number): void {
    const { record, kernel, joints } = this.context.tables
    this.observer.commitContacts()
    this.observer.beforeSolve(dt)
    joints.beforeSolve(dt)
    if (record.contactsOutdated) this.findContacts()
    this.lap('makeContactConstraints')
    kernel.exports.solve()
    this.observer.afterSolve()
    this.lap('solve')
  }

  private moveBodies(): void {
    const { kernel, bodies } = this.context.tables
    kernel.exports.moveBodies()
    this.observer.bodiesMoved()
    kernel.exports.updateSleep()
    kernel.exports.clearForces()
    if (!bodies.targets.isEmpty) {
      bodies.targets.arrive()
      bodies.flush()
    }
    this.lap('integrate')
  }

  private finish(): void {
    const { world, tables } = this.context
    this.clock.stepCount++
    world.stepnumber++
    this.observer.contactsChanged()
    tables.joints.afterSolve()
    tables.drainEvents()
    this.observer.afterStep()
    if (Stepper.validates) tables.kernel.exports.validate()
    if (tables.record.droppedPairs === 0 || this.hasWarnedOfPairs) return
    this.hasWarnedOfPairs = true
    console.warn('World: so many shapes overlap that some contacts were left out. Were many bodies put in one place?')
  }

  private lap(phase: keyof Profile): void {
    const { world } = this.context
    if (!world.doProfiling) return
    const now = performance.now()
    world.profile[phase] += now - (this.lapStart || now)
    this.lapStart = now
  }
}
