// Runs the chosen parts of the benchmark, and saves each one's results. README.md describes the flags.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { join } from 'node:path'
import { ROOT, write } from '../tools/package/entries.js'
import { BENCH } from './lib/locate.js'
import { readSettings } from './lib/settings.js'
import { assets } from './parts/assets.js'
import { chain } from './parts/chain.js'
import { chromium } from './parts/chromium.js'
import { allocation, scale, sleepers, snapshot } from './parts/costs.js'
import { footprint } from './parts/footprint.js'
import { bytes, rooms } from './parts/server.js'
import { speed } from './parts/speed.js'
import { threads } from './parts/threads.js'

const PARTS = {
  speed,
  threads,
  scale,
  sleepers,
  chain,
  allocation,
  footprint,
  chromium,
  snapshot,
  bytes,
  rooms,
  assets,
}

try {
  const settings = readSettings(Object.keys(PARTS))
  if (!existsSync(join(BENCH, 'node_modules'))) execSync('npm ci', { cwd: BENCH, stdio: 'inherit' })
  if (!settings.package) execSync('npm run build', { cwd: ROOT, stdio: 'inherit' })
  const save = (file, contents) => write(join(settings.out, file), contents)
  for (const part of settings.parts) {
    console.log(`== ${part}\n`)
    const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length, loadAtStart: loadavg()[0] }
    const { repeats, seeds, job } = settings
    save(`${part}.json`, { machine, settings: { ...job, seeds, repeats }, ...(await PARTS[part](settings, save)) })
  }
  console.log(`Results are in ${settings.out}`)
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
