// Frame time beside the peers, in Chromium. Each run has a fresh browser.
import { join, relative } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { launchChromium } from '../../tools/chromium.js'
import { ISOLATION, serve } from '../../tools/serve.js'
import { race, timeLimitMs } from '../lib/launch.js'
import { BENCH, threadsEntry } from '../lib/locate.js'
import { summarise } from '../lib/ratios.js'
import { bundle } from './footprint.js'

/** A new browser keeps a core busy for a while, which an engine with threads would miss. */
const START_UP_MS = 2000

async function playInPage({ job, script, wasm }) {
  const { play } = await import('/lib/play.js')
  return play(job, {
    clock: () => performance.now(),
    importEngine: () => import(script),
    importThreads: () => import(script),
    readWasm: async () => (await fetch(wasm)).arrayBuffer(),
  })
}

async function launchPage(job) {
  const { engine } = job
  const address = (file) => `/${relative(BENCH, file).replaceAll('\\', '/')}`
  // A script that fetches its own wasm has to stay beside it.
  const script = engine.wasm ? address(engine.browser ? join(engine.dir, engine.browser) : engine.file) : '/engine.js'
  const wasm = engine.wasm && address(join(engine.dir, engine.wasm))
  const alsoBundled = job.threads > 1 && !engine.pkg ? [threadsEntry(engine)] : []
  const files = { '/index.html': '<!doctype html>', '/engine.js': engine.wasm ? '' : bundle(engine, alsoBundled) }
  const browser = await launchChromium()
  // Isolation gives a precise clock, and the shared memory that threads and the SIMD builds of Box2D and Jolt ask for.
  const server = await serve({ folder: BENCH, files, headers: ISOLATION })
  try {
    const page = await browser.newPage()
    await page.goto(server.url)
    await setTimeout(START_UP_MS)
    const late = setTimeout(timeLimitMs(job), { status: 'timeout', reason: 'no result in time' }, { ref: false })
    return await Promise.race([page.evaluate(playInPage, { job, script, wasm }), late])
  } catch (error) {
    return { status: 'error', reason: error.message }
  } finally {
    await browser.close()
    server.close()
  }
}

export async function chromium(settings) {
  const results = []
  for (const { name, dim } of settings.scenes((scene) => scene.name === 'pile')) {
    const engines = settings.engines().filter((engine) => engine.dim === dim)
    if (engines.length)
      results.push(await race(engines, { ...settings.job, scene: name }, settings.repeats, launchPage))
  }
  const browser = await launchChromium()
  await browser.close()
  return { chromium: browser.version(), ...summarise(results) }
}
