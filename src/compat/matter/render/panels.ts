// The two panels of figures at the top of the canvas.
import { Composite } from '../composites/composite'
import { Common } from '../support/common'
import { BASE_DELTA } from '../support/units'
import { type Context, stroke } from './paths'

type TimingFigure = 'historySize' | 'delta' | 'lastTime' | 'lastTimestamp' | 'lastElapsed' | 'timestampElapsed'
type TimingSeries = 'delta' | 'timestampElapsed' | 'elapsed' | 'engineDelta' | 'engineElapsed' | 'engineUpdates'

export type RenderTiming = Record<TimingFigure, number> & Record<`${TimingSeries}History`, number[]>

/** What the panels read of a renderer. */
interface Measured {
  timing: RenderTiming
  engine: {
    world: Composite
    pairs: { list: unknown[] }
    timing: Record<'timestamp' | 'lastDelta' | 'lastElapsed' | 'lastUpdatesPerFrame', number>
  }
}

const BACKGROUND = '#0e0f19'

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length || 0

export function createTiming(): RenderTiming {
  return {
    ...{ historySize: 60, delta: 0, lastTime: 0, lastTimestamp: 0, lastElapsed: 0, timestampElapsed: 0 },
    ...{ deltaHistory: [], timestampElapsedHistory: [], elapsedHistory: [] },
    ...{ engineDeltaHistory: [], engineElapsedHistory: [], engineUpdatesHistory: [] },
  }
}

/** Adds this frame to the histories that the performance panel plots, newest first. */
export function recordFrame({ timing, engine }: Measured, time: number): void {
  timing.delta = timing.lastTime ? time - timing.lastTime : BASE_DELTA
  timing.lastTime = time
  timing.timestampElapsed = engine.timing.timestamp - timing.lastTimestamp
  timing.lastTimestamp = engine.timing.timestamp
  const remember = (history: number[], value: number): void => {
    history.length = Math.min(history.unshift(value), timing.historySize)
  }
  remember(timing.deltaHistory, timing.delta)
  remember(timing.timestampElapsedHistory, timing.timestampElapsed)
  remember(timing.elapsedHistory, timing.lastElapsed)
  remember(timing.engineDeltaHistory, engine.timing.lastDelta)
  remember(timing.engineElapsedHistory, engine.timing.lastElapsed)
  remember(timing.engineUpdatesHistory, engine.timing.lastUpdatesPerFrame)
}

export function stats({ engine }: Measured, context: Context): void {
  const bodies = Composite.allBodies(engine.world)
  const counts = Object.entries({
    Part: bodies.reduce((count, body) => count + body.parts.length, 0),
    Body: bodies.length,
    Cons: Composite.allConstraints(engine.world).length,
    Comp: Composite.allComposites(engine.world).length,
    Pair: engine.pairs.list.length,
  })
  context.save()
  Object.assign(context, { fillStyle: BACKGROUND, font: '12px Arial', textBaseline: 'top', textAlign: 'right' })
  context.fillRect(0, 0, 55 * counts.length + 25, 44)
  counts.forEach(([name, count], i) => {
    context.fillStyle = '#aaa'
    context.fillText(name, 55 * (i + 1), 8)
    context.fillStyle = '#eee'
    context.fillText(`${count}`, 55 * (i + 1), 26)
  })
  context.restore()
}

export function performance({ timing, engine }: Measured, context: Context): void {
  const frame = mean(timing.deltaHistory) || BASE_DELTA
  const speeds = timing.timestampElapsedHistory.map((elapsed) => elapsed / frame)
  const [delta, updates] = [mean(timing.engineDeltaHistory), mean(timing.engineUpdatesHistory)]
  const [updating, drawing] = [mean(timing.engineElapsedHistory), mean(timing.elapsedHistory)]
  const gauges: [text: string, health: number, history: number[]][] = [
    [`${Math.round(1000 / frame)} fps`, BASE_DELTA / frame, timing.deltaHistory],
    [`${engine.timing.lastDelta.toFixed(2)} dt`, BASE_DELTA / delta, timing.engineDeltaHistory],
    [`${engine.timing.lastUpdatesPerFrame} upf`, (updates * delta) / frame, timing.engineUpdatesHistory],
    [`${updating.toFixed(2)} ut`, 1 - updating / BASE_DELTA, timing.engineElapsedHistory],
    [`${drawing.toFixed(2)} rt`, 1 - drawing / BASE_DELTA, timing.elapsedHistory],
    [`${mean(speeds).toFixed(2)} x`, mean(speeds), speeds],
  ]
  context.save()
  Object.assign(context, { fillStyle: BACKGROUND, font: '12px Arial', textBaseline: 'middle', textAlign: 'right' })
  context.fillRect(0, 50, 72 * gauges.length + 10, 34)
  gauges.forEach(([text, health, history], i) => {
    const [left, usual] = [10 + 72 * i, mean(history) || 1]
    context.fillStyle = `hsl(${120 * Common.clamp(health || 0, 0, 1)},100%,60%)`
    context.fillRect(left, 58, 4, 4)
    context.fillStyle = '#eee'
    context.fillText(text, left + 60, 61)
    stroke(context, '#888', 1, () => {
      history.forEach((value, age) => {
        context.lineTo(left + 60 * (1 - age / timing.historySize), 75 - 5 * Common.clamp(value / usual - 1, -1, 1))
      })
    })
  })
  context.restore()
}
