// The game loop: turns the display's frames into updates of a fixed length.
import { Common } from '../support/common'
import { Events } from '../support/events'
import { startFrames } from '../support/frames'
import { withIdentity } from '../support/identity'
import { BASE_DELTA } from '../support/units'
import type { IRunnerOptions, Runner } from './runner'

/** A longer frame, in milliseconds, is taken for a pause such as a hidden tab, and is not caught up on. */
const MAX_FRAME_DELTA = 1000 / 15

/** Updates' worth of time that must be saved up before one runs. The spare half absorbs jitter in the frames. */
const BUFFERED_UPDATES = 1.5

interface Timed {
  timing: { timestamp: number; lastUpdatesPerFrame: number }
}

export function createRunner(options?: IRunnerOptions): Runner {
  const pacing = { frameDeltaSmoothing: true, frameDeltaSnapping: true, frameDeltaHistorySize: 100 }
  const budget = { maxUpdates: null, maxFrameTime: 2 * BASE_DELTA, lastUpdatesDeferred: 0 }
  const clock = { frameDelta: null, frameDeltaHistory: [], frameRequestId: null, timeBuffer: 0, timeLastTick: null }
  return Common.extend(
    withIdentity({ delta: BASE_DELTA, enabled: true, fps: 0, ...pacing, ...budget, ...clock }),
    options,
  )
}

/**
 * The mean of the recent frames, less the oldest and the newest tenth. Each frame weighs the same in the end, however
 * long it was, so the time of a dropped one is made up.
 */
function smoothedLength(history: number[]): number {
  const [first, end] = [Math.floor(0.1 * history.length), Math.floor(0.9 * history.length)]
  let sum = 0
  for (let i = first; i < end; i++) sum += history[i]
  return sum / (end - first)
}

function measureFrame(runner: Runner, time: number): number {
  let length = time - (runner.timeLastTick || NaN)
  runner.timeLastTick = time
  if (!(length > 0 && length <= Math.max(MAX_FRAME_DELTA, runner.maxFrameTime)))
    length = runner.frameDelta || BASE_DELTA
  if (runner.frameDeltaSmoothing) {
    runner.frameDeltaHistory.push(length)
    runner.frameDeltaHistory = runner.frameDeltaHistory.slice(-runner.frameDeltaHistorySize)
    length = smoothedLength(runner.frameDeltaHistory) || length
  }
  return runner.frameDeltaSnapping ? 1000 / Math.max(1, Math.round(1000 / length)) : length
}

/** Calls `tick` in every frame in which the runner is enabled. One runner may drive several engines. */
export function startRunner(runner: Runner, engine: Timed, tick: (time: number) => void): Runner {
  runner.timeBuffer = BASE_DELTA
  startFrames(runner, engine, (time) => runner.enabled && tick(time))
  return runner
}

/** One frame: as many updates as its time pays for and the runner's budget allows. */
export function runFrame(runner: Runner, engine: Timed, time: number, update: (delta: number) => void): void {
  const started = Common.now()
  const { delta } = runner
  runner.frameDelta = measureFrame(runner, time)
  runner.timeBuffer = Common.clamp(
    runner.timeBuffer + runner.frameDelta,
    0,
    runner.frameDelta + BUFFERED_UPDATES * delta,
  )
  runner.lastUpdatesDeferred = 0

  const event = { timestamp: engine.timing.timestamp }
  const allowed = runner.maxUpdates || Math.ceil(runner.maxFrameTime / delta)
  let updates = 0
  Events.trigger(runner, 'beforeTick tick', event)
  const updatesStarted = Common.now()
  while (delta > 0 && runner.timeBuffer >= BUFFERED_UPDATES * delta) {
    Events.trigger(runner, 'beforeUpdate', event)
    update(delta)
    Events.trigger(runner, 'afterUpdate', event)
    runner.timeBuffer -= delta
    updates++
    const now = Common.now()
    const timeAfterAnother = now - started + (now - updatesStarted) / updates
    if (updates < allowed && timeAfterAnother <= runner.maxFrameTime) continue
    runner.lastUpdatesDeferred = Math.round(Math.max(0, runner.timeBuffer / delta - BUFFERED_UPDATES))
    break
  }
  engine.timing.lastUpdatesPerFrame = updates
  Events.trigger(runner, 'afterTick', event)
}
