import { outOfLine } from '../../../core/out-of-line'
import { whileBodiesMove } from '../bodies/pose-clock'
import { Sleeping } from '../bodies/sleeping'
import type { Detector } from '../collision/detector'
import type { Grid } from '../collision/legacy'
import type { Pairs } from '../collision/pairs'
import { Composite, World } from '../composites/composite'
import type { Render } from '../render/render'
import { Common } from '../support/common'
import { Events } from '../support/events'
import { acceptsNonNegative, acceptsNumber, ENGINE, reject } from '../support/input'
import type { Loose } from '../support/loose'
import {
  BASE_DELTA,
  CONSTRAINT_ITERATIONS,
  GRAVITY_SCALE,
  POSITION_ITERATIONS,
  VELOCITY_ITERATIONS,
} from '../support/units'
import { createRunner, runFrame, startRunner } from './game-loop'
import type { Gravity } from './gravity'
import { attachLivePairs } from './live-pairs'
import type { Runner } from './runner'
import { attachState, simulationOf, startedSimulationOf } from './state'
import { variantOf } from './variant'

export interface IEngineTimingOptions {
  /** Scales each delta. With 0 the world stands still. */
  timeScale: number
  /** The simulated time, in milliseconds. */
  timestamp: number
  lastDelta: number
  /** How long the last update took to compute. */
  lastElapsed: number
  lastUpdatesPerFrame: number
}

export interface Engine {
  world: World
  gravity: Gravity
  timing: IEngineTimingOptions
  enableSleeping: boolean
  /** These two add up to the solver's budget of iterations. Sliding friction grows with the second. */
  positionIterations: number
  velocityIterations: number
  /** Springs grow stiffer with these. Each also gives two substeps in an update of up to 1/60 s, of at least four. */
  constraintIterations: number
  /** The pairs that touch, as `Pairs`. They are kept up only once something has read or listened for them. */
  pairs: Loose
  detector: Detector
  plugin: Loose
  /** @deprecated Not used, as in matter-js 0.20. */
  grid: Grid
  /** @deprecated Not used, as in matter-js 0.20. */
  broadphase: Grid
  /** @deprecated Not used, as in matter-js 0.20. */
  enabled: boolean
  /** Not set by the engine. Old programs keep their own here. */
  render: Render
}

export type IEngineDefinition = Partial<Omit<Engine, 'gravity' | 'timing' | 'pairs'>> & {
  gravity?: Partial<Gravity>
  timing?: Partial<IEngineTimingOptions>
  pairs?: Pairs
}

const isTime = (field: string, value: number): boolean =>
  acceptsNumber(ENGINE, field, value) && acceptsNonNegative(ENGINE, field, value)

/** Copies settings, but not the parts that belong to one engine alone. */
function copySettings(engine: Engine, options: Loose): void {
  const settings = { ...options }
  for (const own of ['world', 'pairs', 'detector', 'render']) delete settings[own]
  Common.extend(engine, settings)
  if (options.render) engine.render = options.render
  engine.world = options.world ?? engine.world ?? World.create({ label: 'World' })
  engine.world.gravity = engine.gravity
}

const advance = outOfLine((engine: Engine, delta: number): void => {
  const { timing } = engine
  const simulation = simulationOf(engine)
  if (simulation.isStepping) reject(ENGINE, 'update', 'must be called outside collisionStart and sleep listeners')
  if (simulation.isStepping || !isTime('delta', delta) || !isTime('timing.timeScale', timing.timeScale)) return
  const started = Common.now()
  timing.lastDelta = delta * timing.timeScale
  timing.timestamp += timing.lastDelta
  const event = { timestamp: timing.timestamp, delta: timing.lastDelta }
  Events.trigger(engine, 'beforeUpdate', event)
  variantOf(engine)?.beforeMove(engine)
  Events.trigger(engine, 'beforeSolve', event)
  whileBodiesMove(() => simulation.step(event))
  Events.trigger(engine, 'afterUpdate', event)
  timing.lastElapsed = Common.now() - started
})

/** Simulates a world. */
export const Engine = {
  create(options?: IEngineDefinition): Engine {
    const grid = { buckets: [] }
    const engine: Loose = {
      positionIterations: POSITION_ITERATIONS,
      velocityIterations: VELOCITY_ITERATIONS,
      constraintIterations: CONSTRAINT_ITERATIONS,
      enableSleeping: false,
      gravity: { x: 0, y: 1, scale: GRAVITY_SCALE },
      timing: { timestamp: 0, timeScale: 1, lastDelta: 0, lastElapsed: 0, lastUpdatesPerFrame: 0 },
      events: [],
      plugin: {},
      grid,
      broadphase: grid,
      metrics: {},
    }
    copySettings(engine, options ?? {})
    attachState(engine)
    attachLivePairs(engine, options?.pairs, options?.detector)
    return engine
  },

  /**
   * Advances by `delta` milliseconds. The events come in this order: `beforeUpdate`, `beforeSolve`, `collisionStart`,
   * then after the bodies have moved, `collisionActive`, `collisionEnd` and `afterUpdate`.
   */
  update(engine: Engine, delta: number = BASE_DELTA, _correction?: number): Engine {
    advance(engine, delta)
    return engine
  },

  /** Gives the first engine the second's settings and world. */
  merge(engine: Engine, other: Engine): void {
    copySettings(engine, other)
    Engine.clear(engine)
    for (const body of Composite.allBodies(engine.world)) {
      Sleeping.set(body, false)
      body.id = Common.nextId()
    }
  },

  /** Forgets every pair, without `collisionEnd`. The world keeps its contents. */
  clear: (engine: Engine): void => startedSimulationOf(engine)?.reset(),

  /** @deprecated Use `Runner.run`. */
  run(first: Engine | Runner, second?: Engine): Runner {
    const [runner, engine] = second ? [first as Runner, second] : [createRunner(), first as Engine]
    return startRunner(runner, engine, (time) =>
      runFrame(runner, engine, time, (delta) => Engine.update(engine, delta)),
    )
  },
}
