// All that a world holds, and its step.
import { MAX_SPEED, MIN_STEP } from '../../../core/limits'
import { MAX_SUBSTEPS } from '../../../core/solver/settings'
import { findAwakeBodies } from '../../../core/world/moved-bodies'
import { setUnitsPerMeter } from '../../../core/world/units'
import { vector } from '../checks'
import type { BodyState } from '../dynamics/body-state'
import { applyLoads } from '../dynamics/loads'
import { jumpIfFar, noteSteering } from '../dynamics/steering'
import { ImpulseJointSet, MultibodyJointSet } from '../joints/joint-sets'
import type { Vector } from '../maths'
import { listOf } from '../pose'
import { Scene } from '../scene'
import { ColliderSet, RigidBodySet } from '../sets'
import type { EventQueue } from './event-queue'
import { type PhysicsHooks, runHooks } from './hooks'
import type { Parameters } from './parameters'
import { reportCollisions, reportForces } from './reports'

export const checkGravity = (gravity: unknown): Vector => vector(MAX_SPEED)('World', 'gravity', gravity)

export class Simulation {
  readonly scene = new Scene<BodyState>()
  readonly bodies = new RigidBodySet(this.scene)
  readonly colliders = new ColliderSet(this.scene)
  readonly impulseJoints = new ImpulseJointSet(this.bodies)
  readonly multibodyJoints = new MultibodyJointSet(this.bodies)
  /** Of the last step, in milliseconds, if it was profiled. */
  stepTime = 0
  private hooks: PhysicsHooks | undefined

  constructor() {
    this.scene.core.setListeners('preStep', [() => this.beforeSolve()])
  }

  /** Tells the engine of what has waited: the world's settings, and the masses of its bodies. */
  settle(gravity: Vector, { lengthUnit, numSolverIterations }: Parameters): void {
    const { core, unsettled } = this.scene
    const { settings } = core.tables
    const pull = listOf(checkGravity(gravity))
    if (pull.some((component, i) => component !== settings.values.gravity[i])) settings.set('gravity', pull)
    setUnitsPerMeter(core.tables, lengthUnit)
    core.solverSettings.substeps = Math.min(Math.floor(numSolverIterations), MAX_SUBSTEPS)
    for (const body of unsettled) body.settle()
  }

  /** What a hook throws is thrown from here, once the step is whole. */
  step(gravity: Vector, parameters: Parameters, queue: EventQueue | undefined, hooks: PhysicsHooks | undefined): void {
    const { scene } = this
    const { core, engine } = scene
    this.refuseInStep('step')
    const start = engine.doProfiling ? performance.now() : 0
    this.settle(gravity, parameters)
    if (queue?.autoDrain) queue.clear()
    if (parameters.dt < MIN_STEP) return
    for (const body of scene.steered) jumpIfFar(body)
    this.applyLoadsAndServos()
    this.hooks = hooks
    core.stepper.step(parameters.dt, undefined, 1)
    this.hooks = undefined
    if (scene.changedPairs.length > 0) reportCollisions(scene, queue)
    if (scene.hasForceEvents && queue) reportForces(scene, queue)
    if (engine.doProfiling) this.stepTime = performance.now() - start
    core.events.throwErrors()
  }

  refuseInStep(method: string): void {
    if (this.scene.core.clock.phase !== 'idle') throw new Error(`World: ${method} cannot be called from a hook.`)
  }

  /** Neither does anything to a sleeper. So where most of them must be asleep, it goes through the awake bodies instead. */
  private applyLoadsAndServos(): void {
    const { core, pushed, servos } = this.scene
    const count = pushed.size + servos.size
    if (count === 0) return
    const awake = findAwakeBodies(core.tables, count / 2)
    if (!awake) {
      for (const body of pushed) applyLoads(body)
      for (const joint of servos) joint.followTurns()
      return
    }
    for (const { body } of awake) {
      const state: BodyState = body.userData
      if (pushed.has(state)) applyLoads(state)
      for (const joint of state.joints ?? []) if (servos.has(joint)) joint.followTurns()
    }
  }

  private beforeSolve(): void {
    const { scene } = this
    for (const body of scene.steered) noteSteering(body)
    if (scene.hasHooks) runHooks(scene, this.hooks)
  }
}
