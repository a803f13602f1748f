import type { World } from '../../../2d/world'
import { MAX_STEP, MIN_STEP } from '../../../core/limits'
import type { Body } from '../bodies/body'
import { Composite } from '../composites/composite'
import { originalOf } from '../support/identity'
import { BASE_RATE } from '../support/units'
import { BodyTable } from './body-table'
import { ConstraintTable } from './constraint-table'
import { type PairEventSource, PairTable, type UpdateEvent } from './pair-table'
import { applySettings, constraintIterationsOf, createWorld, type EngineSettings } from './settings'
import { variantOf } from './variant'

/** What a simulation needs of its engine. */
export interface SimulatedEngine extends EngineSettings, PairEventSource {
  readonly world: Composite
  readonly detector: { bodies: Body[] }
}

/** Runs an engine's world on the 2D engine. It only puts the work of its tables in order. */
export class Simulation {
  readonly world: World = createWorld()
  readonly pairs: PairTable
  private readonly bodies = new BodyTable(this.world)
  private readonly constraints = new ConstraintTable(this.bodies)
  /** Of the step that is under way. */
  private event: UpdateEvent | null = null

  constructor(private readonly engine: SimulatedEngine) {
    this.pairs = new PairTable(engine, this.world)
    this.world.addEventListener('preStep', () => this.beforeSolve())
  }

  get isStepping(): boolean {
    return this.event !== null
  }

  step(event: UpdateEvent): void {
    const { bodies, pairs } = this
    const seconds = Math.min(event.delta / 1000, MAX_STEP)
    pairs.beginUpdate()
    if (!(seconds >= MIN_STEP)) return this.flush(0)
    this.flush(seconds)
    this.constraints.beginStep(seconds * BASE_RATE)
    bodies.beginStep(event.delta)
    this.event = event
    try {
      // It finds contacts, calls `beforeSolve`, then solves and moves.
      this.world.step(seconds)
    } finally {
      this.event = null
      bodies.endStep()
    }
    pairs.reportActiveAndEnded(event)
  }

  /** Writes to the world underneath all that has changed, for a step of this many seconds or for none. */
  flush(seconds: number): void {
    const { engine, world, bodies, constraints } = this
    const stepLength = seconds || bodies.lastDelta / 1000
    const allowedSleep = world.allowSleep
    applySettings(engine, world)
    if (world.allowSleep && !allowedSleep) bodies.markSleepAllowed()

    const root = originalOf(engine.world)
    const allBodies = Composite.allBodies(root)
    if (bodies.setMembers(allBodies, root)) engine.detector.bodies = allBodies
    if (root.isModified) Composite.setModified(root, false, false, true)
    bodies.flush(seconds, variantOf(engine)?.Detector)

    constraints.setMembers(Composite.allConstraints(root))
    // A step of more than one base update takes more substeps in proportion.
    constraints.flush(constraintIterationsOf(engine), Math.min(1, stepLength * BASE_RATE) / world.solver.substeps)
  }

  /** Lets go of every pair, body and constraint. The next update takes on those that the world then has. */
  reset(): void {
    this.pairs.reset()
    if (this.isStepping) return
    this.constraints.reset()
    this.bodies.reset()
    this.engine.detector.bodies = []
  }

  private beforeSolve(): void {
    this.bodies.beginSolve()
    this.pairs.reportStarted(
      this.event ?? { timestamp: this.engine.timing.timestamp, delta: this.engine.timing.lastDelta },
    )
  }
}
