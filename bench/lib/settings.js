// The command line. README.md describes the flags.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { ENGINES } from '../engines.js'
import { SCENES } from '../scenes/index.js'
import { BENCH, locate } from './locate.js'

function positive(flag, text) {
  if (!(Number(text) > 0)) throw new Error(`--${flag} needs a positive number, not "${text}".`)
  return Number(text)
}

/** The names in a comma-separated list; every known one for "all", and `undefined` for no list. */
function names(flag, list, known) {
  const chosen = list === 'all' ? known : list?.split(',')
  const unknown = chosen?.find((name) => !known.includes(name))
  if (unknown !== undefined)
    throw new Error(`--${flag} has no "${unknown}". Choose from ${[...new Set(known)].join(', ')}.`)
  return chosen
}

export function readSettings(partNames) {
  const text = (fallback) => ({ type: 'string', ...(fallback && { default: fallback }) })
  const { values } = parseArgs({
    options: {
      parts: text('all'),
      dim: text('all'),
      scenes: text(),
      engines: text(),
      seeds: text('1,2'),
      repeats: text('3'),
      scale: text('1'),
      threads: text('1'),
      budget: text('15'),
      clock: text('wall'),
      package: text(),
      out: text(join(BENCH, 'results')),
    },
  })
  const dims = names('dim', values.dim, ['2', '3']).map(Number)
  const seeds = values.seeds.split(',').map((seed) => positive('seeds', seed))
  const chooser = (flag, items) => {
    const chosen = names(
      flag,
      values[flag],
      items.map(({ name }) => name),
    )
    return (byDefault = (item) => !item.extra) =>
      items.filter((item) => dims.includes(item.dim) && (chosen ? chosen.includes(item.name) : byDefault(item)))
  }
  const chooseEngines = chooser('engines', ENGINES)
  return {
    parts: names('parts', values.parts, partNames),
    out: values.out,
    package: values.package,
    seeds,
    repeats: positive('repeats', values.repeats),
    job: {
      seed: seeds[0],
      scale: positive('scale', values.scale),
      threads: positive('threads', values.threads),
      budgetMs: 1000 * positive('budget', values.budget),
      clock: names('clock', values.clock, ['wall', 'cpu'])[0],
    },
    /** These two give what the flag names or, without it, what passes the part's own test. */
    scenes: chooser('scenes', SCENES),
    engines: (byDefault) =>
      chooseEngines(byDefault).map((engine) => locate(engine, values.package ?? join(BENCH, '..'))),
  }
}

/** Neither a peer nor a drop-in. */
export const isOwn = ({ pkg, replaces }) => !pkg && !replaces

export const ownEngines = (settings) => settings.engines().filter(isOwn)

/** Each chosen scene with each of our two engines that has its dimension. */
export function* ownRuns(settings, byDefault) {
  for (const engine of ownEngines(settings)) {
    for (const { name, dim } of settings.scenes(byDefault)) {
      if (dim === engine.dim) yield { ...settings.job, engine, scene: name }
    }
  }
}
