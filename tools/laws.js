// Tries the laws in test/laws at full size, on the released kernels. Exits with 1 if a law fails, and 2 on bad usage.
// `--scenes` sets how many scenes each law gets. `--scene` replays one, with its parameters and figures.
import { parseArgs } from 'node:util'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { DEFAULT_SEED, LAWS, appliesIn } from '../test/laws/laws/index.js'
import { range } from '../test/laws/math.js'
import { describeFailure, describeFigure, describeScene } from '../test/laws/report.js'
import { isBroken, trial, worstOf } from '../test/laws/trial.js'

const USAGE = 'Usage: npm run test:laws -- [--seed N] [--only a,b] [--dim 2|3] [--scenes N] [--scene K]'
const ENGINES = { 2: flat, 3: solid }
/** How many failing scenes are spelled out for each law and dimension. */
const MAX_LISTED = 10

function lawCalled(name) {
  const law = LAWS.find((each) => each.name === name)
  if (!law) throw new Error(`No law is called "${name}". There are ${LAWS.map((each) => each.name).join(', ')}.`)
  return law
}

/** Returns a run for each chosen law and dimension. */
function readRuns() {
  const text = { type: 'string' }
  const { values } = parseArgs({ options: { seed: text, only: text, dim: text, scenes: text, scene: text } })
  const [seed = DEFAULT_SEED, dim, scenes, scene] = ['seed', 'dim', 'scenes', 'scene'].map((name) => {
    if (values[name] === undefined) return undefined
    if (!/^\d+$/.test(values[name])) throw new Error(`--${name} must be a whole number, got "${values[name]}".`)
    return Number(values[name])
  })
  if (dim !== undefined && !ENGINES[dim]) throw new Error(`--dim must be 2 or 3, got ${dim}.`)
  if (scenes === 0) throw new Error('--scenes must be at least 1.')
  const laws = values.only?.split(',').map(lawCalled) ?? LAWS
  const runs = (dim ? [dim] : [2, 3]).flatMap((dim) =>
    laws.filter((law) => appliesIn(law, dim)).map((law) => ({ law, C: ENGINES[dim], dim, seed, scenes, scene })),
  )
  if (runs.length === 0) throw new Error(`No chosen law applies in ${dim}D.`)
  return runs
}

/**
 * Prints the verdict and returns it. A law holds with at most 1 failure in 100 scenes, or with none if it is strict.
 */
function judge({ law, scenes = law.scenes, scene, ...setting }) {
  const results = (scene === undefined ? range(scenes) : [scene]).map((k) => trial(law, setting, k))
  const failures = results.filter(({ worst }) => isBroken(worst))
  const holds = failures.length <= (law.strict ? 0 : Math.floor(results.length / 100))

  const count = `${String(failures.length).padStart(3)} of ${String(results.length).padStart(3)} failed`
  const worst = describeFigure(worstOf(results.map((result) => result.worst)))
  console.log(`${holds ? 'pass' : 'FAIL'}  ${law.name.padEnd(12)} ${setting.dim}D  ${count}; worst: ${worst}`)
  if (scene !== undefined) console.log(describeScene(results[0]))
  else for (const result of failures.slice(0, MAX_LISTED)) console.log(`  ${describeFailure(law, setting, result)}`)
  return holds
}

let runs
try {
  runs = readRuns()
} catch (error) {
  console.error(`${error.message}\n${USAGE}`)
  process.exit(2)
}
const passed = runs.filter(judge).length
console.log(`${passed} passed, ${runs.length - passed} failed`)
if (passed < runs.length) process.exitCode = 1
