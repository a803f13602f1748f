// Runs one job in this fresh process and prints the result as the last line of stdout.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { clockOf } from './clock.js'
import { threadsEntry } from './locate.js'
import { play } from './play.js'
import * as probes from './probes.js'

const job = JSON.parse(process.argv[2])
const { engine } = job

const host = {
  clock: clockOf(job),
  // Importing CommonJS would add a scan for export names, which no browser pays for.
  importEngine: () =>
    engine.commonjs ? createRequire(import.meta.url)(engine.file) : import(pathToFileURL(engine.file)),
  importThreads: () => import(pathToFileURL(threadsEntry(engine))),
  readWasm: () => readFileSync(join(engine.dir, engine.wasm)),
}

async function probe() {
  const { load } = await import(`../adapters/${engine.adapter}.js`)
  const module = await host.importEngine()
  return { status: 'ok', ...probes[job.probe](job, await load(module, engine), module) }
}

const result = await (job.probe ? probe() : play(job, host)).catch((error) => ({
  status: 'error',
  reason: String(error?.stack ?? error),
}))
process.stdout.write(`\n${JSON.stringify(result)}\n`, () => process.exit())
