// Runs scenes without a browser, and prints what happened and how fast.
// Usage: npm run headless -- [scene]... [--seconds 5]
import { parseArgs } from 'node:util'
import { SCENES } from '../scenes/index.ts'
import { advance, TIME_STEP } from '../scenes/scene.ts'

function readCommandLine() {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: 'string', default: '5' } },
    allowPositionals: true,
  })
  const seconds = Number(values.seconds)
  if (!(seconds >= TIME_STEP && seconds < Infinity))
    throw new Error(`--seconds needs a time of at least one step, not "${values.seconds}".`)
  const unknown = positionals.find((name) => !Object.hasOwn(SCENES, name))
  if (unknown) throw new Error(`There is no scene "${unknown}". Choose from ${Object.keys(SCENES).join(', ')}.`)
  return { seconds, names: positionals.length ? positionals : Object.keys(SCENES) }
}

const printRow = (name, bodies, time, outcome) =>
  console.log(`${name.padEnd(14)}${bodies.padStart(6)}${time.padStart(13)}  ${outcome}`)

try {
  const { seconds, names } = readCommandLine()
  printRow('scene', 'bodies', 'ms per step', `after ${seconds} s`)
  for (const name of names) {
    const stage = SCENES[name].create()
    stage.autoplay?.()
    const start = performance.now()
    advance(stage, seconds)
    const stepMs = (performance.now() - start) / stage.world.stepnumber
    printRow(name, String(stage.world.bodies.length), stepMs.toFixed(3), stage.report())
  }
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
