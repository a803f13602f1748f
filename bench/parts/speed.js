// Frame time beside the peers, in Node.
import { drawChart } from '../lib/chart.js'
import { race } from '../lib/launch.js'
import { summarise } from '../lib/ratios.js'

/** These pay for every sleeper. That scene would take them minutes, and swamp their drop-ins' means. */
const SLOW_SLEEPERS = ['cannon-es', 'matter-js']

const isTimedOn = ({ name, replaces }, scene) => scene !== 'sleeping' || !SLOW_SLEEPERS.includes(replaces ?? name)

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
