// Frame time beside the peers, in Node.
import { ENGINES } from '../engines.js'
import { drawChart } from '../lib/chart.js'
import { race } from '../lib/launch.js'
import { summarise } from '../lib/ratios.js'

const ORIGINALS = ENGINES.flatMap(({ replaces }) => replaces ?? [])

/** The originals pay for every sleeper. That scene would take them minutes, and swamp a drop-in's mean. */
const isTimedOn = ({ name, replaces }, scene) => scene !== 'sleeping' || !(replaces || ORIGINALS.includes(name))

export async function speed(settings, save) {
  const results = []
  for (const seed of settings.seeds) {
    for (const { name, dim } of settings.scenes()) {
      const engines = settings.engines().filter((engine) => engine.dim === dim && isTimedOn(engine, name))
      if (engines.length) results.push(await race(engines, { ...settings.job, scene: name, seed }, settings.repeats))
    }
  }
  const summary = summarise(results)
  const charted = summary.ratios.filter(({ seed }) => seed === settings.seeds[0])
  if (charted.length) save('speed.svg', drawChart(charted))
  return summary
}
