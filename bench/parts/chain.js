// The time per link of one chain, which does not grow with its length if the direct solver's cost is linear.
import { launchOrThrow } from '../lib/launch.js'
import { ownEngines } from '../lib/settings.js'
import { median, printRows, times } from '../lib/util.js'

const LENGTHS = [100, 1000, 10_000]

/** Iteration stretches these chains by about ten times this or more, so one that holds was solved directly. */
const MAX_STRETCH = 1e-4

/** In metres. A chain that hung still would hold too easily. */
const MIN_TRAVEL = 1

export function chain(settings) {
  const rows = ownEngines(settings).flatMap((engine) => {
    const results = LENGTHS.map((length) => {
      const links = Math.ceil(length * settings.job.scale)
      const job = { ...settings.job, engine, scene: 'chain', probe: 'chain', links }
      const runs = times(settings.repeats, () => launchOrThrow(job))
      return { ...runs[0], links, stepMs: median(runs.map(({ stepMs }) => stepMs)) }
    })
    return results.map(({ links, stepMs, stretch, travel }) => ({
      engine: engine.name,
      scene: 'chain',
      links,
      stepMs,
      microsecondsPerLink: (1000 * stepMs) / links,
      timePerLinkRatio: stepMs / links / (results[0].stepMs / results[0].links),
      stretchPercent: 100 * stretch,
      passed: stretch < MAX_STRETCH && travel > MIN_TRAVEL,
    }))
  })
  return { rows: printRows(rows) }
}
