// Frame time with threads: beside the peers that have them too, and beside our own time on one thread.
import { race } from '../lib/launch.js'
import { summarise } from '../lib/ratios.js'
import { ownRuns } from '../lib/settings.js'
import { printRows } from '../lib/util.js'
import { enlarged, timesOf } from './costs.js'

const SCENE_NAMES = ['pyramid', 'pile', 'tumbler', 'ragdolls', 'smash']
/** How many times as large the worlds are in which we face ourselves. */
const LARGE = 3

const isChosen = ({ name }) => SCENE_NAMES.includes(name)

function gainOf(job, count, repeats) {
  const large = enlarged(job, LARGE)
  const [alone, together] = timesOf(
    [1, count].map((threads) => ({ ...large, threads })),
    repeats,
  )
  return {
    engine: job.engine.name,
    scene: job.scene,
    bodies: alone.bodies,
    oneThreadMs: alone.ms,
    threadedMs: together.ms,
    speedUp: alone.ms / together.ms,
    passed: alone.passed && together.passed,
  }
}

export async function threads(settings) {
  const { job, repeats } = settings
  const count = Math.max(2, job.threads)
  const results = []
  for (const seed of settings.seeds) {
    for (const { name, dim } of settings.scenes(isChosen)) {
      const engines = settings.engines(({ threaded, extra }) => threaded && !extra).filter((e) => e.dim === dim)
      if (engines.length) results.push(await race(engines, { ...job, scene: name, seed, threads: count }, repeats))
    }
  }
  const summary = summarise(results)
  const gains = [...ownRuns(settings, isChosen)].map((run) => gainOf(run, count, repeats))
  return { threads: count, ...summary, gains: printRows(gains) }
}
