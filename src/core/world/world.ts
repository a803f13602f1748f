import { listTreeNodes } from '../../bridge/lists'
import type { Broadphase } from '../collision/broadphase'
import { NarrowphaseBase } from '../collision/narrowphase'
import { acceptsNumber, acceptsObject, describe, refuse } from '../input'
import { MAX_STEP, MIN_STEP } from '../limits'
import type { ArrayCollisionMatrix } from '../records/array-collision-matrix'
import type { OverlapKeeper } from '../records/overlap-keeper'
import { GSSolver } from '../solver/gs-solver'
import { Solver } from '../solver/solver'
import type { Parts, Space, Vocabulary } from '../vocabulary'
import { ContactRecords } from './contact-records'
import { explain, type Explanation } from './explain'
import { type PoseOptions, PoseWriter } from './poses'
import { hashOf, Snapshot } from './snapshot'
import { type Profile, Stepper } from './stepper'
import { WorldContents } from './world-contents'
import type { FrictionModel } from './world-settings'

/** Each sets the field of its name. */
export interface SharedWorldOptions<T extends Vocabulary> {
  gravity?: T['Vector']
  frictionGravity?: T['Vector']
  frictionModel?: FrictionModel
  unitsPerMeter?: number
  restitutionThreshold?: number
  allowSleep?: boolean
  broadphase?: Broadphase<T>
  solver?: Solver
  userData?: unknown
}

const OPTIONS = [
  'unitsPerMeter',
  'gravity',
  'frictionGravity',
  'frictionModel',
  'restitutionThreshold',
  'allowSleep',
  'broadphase',
  'solver',
  'userData',
] as const

/** What the worlds of both dimensions share. There is nothing to free: a world that is dropped is collected. */
export abstract class WorldBase<T extends Vocabulary = Vocabulary> extends WorldContents<T> {
  /** The seconds that have been given to `step`. */
  time = 0
  /** The length of the present or the last step, or -1 before the first. */
  dt = -1
  stepnumber = 0
  /** Seconds that `step(dt, elapsed)` has been given and has not yet simulated. */
  accumulator = 0
  /** When `fixedStep` was last called, in seconds. */
  lastCallTime?: number
  /** Each one's `update` is called at the start of every step, where it can apply forces. */
  subsystems: { update(): void }[] = []
  /** Whether steps fill in `profile`. */
  doProfiling = false
  profile: Profile = { broadphase: 0, narrowphase: 0, makeContactConstraints: 0, solve: 0, integrate: 0 }
  /** Yours to use. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  userData: any = undefined
  #solver: Solver = new GSSolver()
  #narrowphase: NarrowphaseBase
  readonly #stepper = new Stepper(this.simulation)

  /** @internal */
  constructor(space: Space, parts: Parts, options: SharedWorldOptions<T>) {
    super(space, parts)
    this.#narrowphase = parts.narrowphase(this)
    this.broadphase.setWorld(this)
    if (!acceptsObject(this, 'options', options)) return
    for (const name of OPTIONS) if (options[name] !== undefined) this[name] = options[name] as never
  }

  /** Holds the settings of the solver's loop, and reports on it. A `GSSolver` at first. */
  get solver(): GSSolver {
    return this.#solver as GSSolver
  }
  set solver(value: Solver) {
    if (value instanceof Solver) this.#solver = value
    else refuse(this, 'solver', 'a Solver', value)
  }

  get narrowphase(): T['Narrowphase'] {
    return this.#narrowphase
  }
  set narrowphase(value: T['Narrowphase']) {
    if (value instanceof NarrowphaseBase && value.world === this) this.#narrowphase = value
    else refuse(this, 'narrowphase', 'a Narrowphase made for this world', value)
  }

  /** Whether any body is awake. */
  get hasActiveBodies(): boolean {
    this.simulation.flush()
    return this.simulation.record.awakeBodies > 0
  }

  /** One equation for each point at which shapes touch. They are made when first read, and reused after the next step. */
  get contacts(): T['Contact'][] {
    return this.simulation.equations.allContacts
  }

  get frictionEquations(): T['Friction'][] {
    return this.simulation.equations.allFrictions
  }

  /** Which bodies touched in the last step. This and the next three are kept from the first read of any of them. */
  get collisionMatrix(): ArrayCollisionMatrix {
    return this.#stepper.trackRecords().matrix
  }
  set collisionMatrix(value: ArrayCollisionMatrix) {
    if (this.#acceptsMatrix('collisionMatrix', value)) this.#stepper.trackRecords().matrix = value
  }

  /** Which bodies touched in the step before the last. */
  get collisionMatrixPrevious(): ArrayCollisionMatrix {
    return this.#stepper.trackRecords().previousMatrix
  }
  set collisionMatrixPrevious(value: ArrayCollisionMatrix) {
    if (this.#acceptsMatrix('collisionMatrixPrevious', value)) this.#stepper.trackRecords().previousMatrix = value
  }

  get bodyOverlapKeeper(): OverlapKeeper {
    return this.#stepper.trackRecords().bodies
  }

  get shapeOverlapKeeper(): OverlapKeeper {
    return this.#stepper.trackRecords().shapes
  }

  /**
   * With `dt` alone, takes one step of so many seconds. With `elapsed`, takes as many as fit into that time and what
   * was left over, up to `maxSubSteps`, and sets up the bodies' interpolated poses.
   * If a listener throws, the step is finished first and then the error is thrown from here.
   */
  step(dt: number, elapsed?: number, maxSubSteps = 10): void {
    const { simulation } = this
    if (!this.#isIdle('step') || !acceptsNumber(this, 'dt', dt, 0, MAX_STEP)) return
    if (elapsed === undefined) {
      if (dt < MIN_STEP) return
      simulation.lag = 0
      this.#stepper.advance(dt, true)
    } else {
      if (!acceptsNumber(this, 'elapsed', elapsed, 0, Number.MAX_VALUE)) return
      if (!acceptsNumber(this, 'maxSubSteps', maxSubSteps, 0, Infinity) || dt < MIN_STEP) return
      this.#accumulate(dt, elapsed, maxSubSteps)
    }
    simulation.events.throwErrors()
  }

  /** Call it once a frame. It steps by `dt` as often as the clock says that it should. */
  fixedStep(dt = 1 / 60, maxSubSteps = 10): void {
    const now = performance.now() / 1000
    const last = this.lastCallTime
    this.lastCallTime = now
    if (last === undefined) this.step(dt)
    else this.step(dt, Math.max(0, now - last), maxSubSteps)
  }

  /** Says why two bodies do or do not collide, by running the real filters and geometry on them as they stand. */
  explain(bodyA: T['Body'], bodyB: T['Body']): Explanation<T> {
    for (const body of [bodyA, bodyB])
      if (!body?.core) throw new TypeError(`World: explain takes two of Body, got ${describe(body)}.`)
    if (bodyA === bodyB)
      throw new RangeError(`World: explain takes two different bodies, got ${bodyA.errorLabel} twice.`)
    return explain(this.simulation, bodyA, bodyB) as Explanation<T>
  }

  /**
   * Writes the pose of each of `bodies` into an array, for instanced drawing: x, y, z and the quaternion's x, y, z, w
   * in 3D, and x, y, angle in 2D. Returns how many it wrote.
   */
  writePoses(target: Float32Array | Float64Array, options: PoseOptions = {}): number {
    const { simulation } = this
    simulation.flush()
    const length = simulation.roster.members.size * PoseWriter.strideOf(simulation.space.axes)
    if (!(target instanceof Float32Array || target instanceof Float64Array)) {
      return +refuse(this, 'target', 'a Float32Array or a Float64Array', target)
    }
    if (target.length < length) return +refuse(this, 'target.length', `at least ${length}`, target.length, RangeError)
    return acceptsObject(this, 'options', options) ? simulation.poses.write(target, options) : 0
  }

  /**
   * Keeps this moment, to go back to any number of times. Call it between steps or in a `postStep` listener.
   * Given an old snapshot of this world, it overwrites and returns that one, which spares new memory.
   */
  snapshot(reused?: Snapshot): Snapshot {
    if (this.simulation.isStepping && !this.#stepper.isFinishing) {
      throw new Error(
        'World: snapshot cannot be called in the middle of a step. Call it after the step, or in postStep.',
      )
    }
    return (reused != null && this.#acceptsSnapshot(reused) ? reused : new Snapshot(this.simulation)).take()
  }

  /** Goes back, or forward, to a snapshot of this world, with the same objects. No events are sent for the jump. */
  restore(snapshot: Snapshot): void {
    if (!this.#isIdle('restore') || !this.#acceptsSnapshot(snapshot)) return
    const obstacle = snapshot.restore()
    if (obstacle !== null) return this.reject(new Error(`World: cannot restore the snapshot: ${obstacle}.`))
    if (this.#stepper.records) this.#stepper.records = new ContactRecords(this.simulation)
  }

  /** Sixteen hex digits that sum up every body's pose, motion and sleep. Equal on every platform while in sync. */
  hash(): string {
    this.simulation.flush()
    return hashOf(this.simulation)
  }

  /** @internal The boxes of the trees' nodes, for debug drawing. */
  treeNodes(): { lowerBound: T['Vector']; upperBound: T['Vector']; depth: number }[] {
    const { space, kernel } = this.simulation
    this.simulation.flush()
    return listTreeNodes(kernel).map((node) => ({
      lowerBound: space.vector(node[0], node[1], node[2]),
      upperBound: space.vector(node[3], node[4], node[5]),
      depth: node[6],
    }))
  }

  /** @internal May swap the two sides of a contact that a user is about to see. */
  orient(contact: T['Contact']): T['Contact'] {
    return contact
  }

  /** @internal Whether `contacts` includes those of sleeping bodies. */
  get listsSleepingContacts(): boolean {
    return true
  }

  #accumulate(dt: number, elapsed: number, maxSubSteps: number): void {
    const { simulation } = this
    this.time += elapsed
    this.accumulator += elapsed
    for (let steps = 0; this.accumulator >= dt && steps < maxSubSteps; steps++) {
      this.accumulator -= dt
      this.#stepper.advance(dt, false)
    }
    // Time that could not be caught up with is dropped, or each frame would be slower than the last.
    this.accumulator = this.accumulator % dt || 0
    simulation.lag = 1 - this.accumulator / dt
  }

  #isIdle(method: string): boolean {
    if (!this.simulation.isStepping && !this.simulation.events.isDelivering) return true
    this.reject(
      new Error(`World: ${method} cannot be called from a listener, while a step is running. Call it afterwards.`),
    )
    return false
  }

  #acceptsSnapshot(value: Snapshot): boolean {
    return (
      (value instanceof Snapshot && value.isOf(this.simulation)) ||
      refuse(this, 'snapshot', "one from this world's snapshot()", value)
    )
  }

  #acceptsMatrix(field: string, value: ArrayCollisionMatrix): boolean {
    return (
      (typeof value?.set === 'function' && typeof value.reset === 'function') ||
      refuse(this, field, 'a collision matrix', value)
    )
  }
}
