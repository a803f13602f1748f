import { stopFrames } from '../support/frames'
import { Engine } from './engine'
import { createRunner, runFrame, startRunner } from './game-loop'

export interface Runner {
  /** The length of each update, in milliseconds. */
  delta: number
  /** While false, frames pass without ticks. */
  enabled: boolean
  /** The measured length of the last frame. */
  frameDelta: number
  /** Averages `frameDelta` over the last `frameDeltaHistorySize` frames. */
  frameDeltaSmoothing: boolean
  /** Rounds `frameDelta` to a whole number of frames a second. */
  frameDeltaSnapping: boolean
  frameDeltaHistory: number[]
  frameDeltaHistorySize: number
  frameRequestId: number | null
  /** The milliseconds that a frame may spend on updates. */
  maxFrameTime: number
  /** The most updates in a frame. With null, as many as cover `maxFrameTime`. */
  maxUpdates: number | null
  lastUpdatesDeferred: number
  timeBuffer: number
  timeLastTick: number | null
}

export type IRunnerOptions = Partial<Runner>

function run(runner: Runner, engine: Engine): Runner
function run(engine: Engine): Runner
function run(first: Runner | Engine, engine?: Engine): Runner {
  if (!engine) return run(Runner.create(), first as Engine)
  const runner = first as Runner
  return startRunner(runner, engine, (time) => Runner.tick(runner, engine, time))
}

/** A game loop that updates an engine by a fixed delta, whatever the display's rate. */
export const Runner = {
  create: createRunner,
  /** Ticks in every frame until `stop`. */
  run,
  start: (runner: Runner, engine: Engine): Runner => Runner.run(runner, engine),

  /** One frame of a loop of your own. `time` is in milliseconds, as `requestAnimationFrame` gives it. */
  tick(runner: Runner, engine: Engine, time: number): void {
    runFrame(runner, engine, time, (delta) => Engine.update(engine, delta))
  },

  stop: (runner: Runner): void => stopFrames(runner),
}
