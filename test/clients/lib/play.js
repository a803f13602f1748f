// Plays one scene on one library and records what happened. Also the entry point of the thread that isolates a product.
import { isMainThread, parentPort, workerData } from 'node:worker_threads'
import * as cannon from './cannon.js'
import { brief, library } from './env.js'
import * as matter from './matter.js'
import { openPage, seeded } from './page.js'

const MOMENTS = { start: 0, early: 30, late: 180 } // frames at 60 Hz
const KICK_FRAMES = 6

export const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]))
export const mean = (values) => values.reduce((sum, x) => sum + x, 0) / (values.length || 1)
const angleBetween = (a, b) =>
  2 * Math.acos(Math.min(1, Math.abs(a.reduce((sum, x, i) => sum + x * b[i], 0)) / Math.hypot(...a) / Math.hypot(...b)))

/** Builds a scene. `scene.runner` is the URL of a module whose `start(lib, page, scene)` runs the program. */
export async function build(scene, { product, variant } = {}) {
  const page = openPage()
  const driver = { cannon, matter }[scene.api].drive(await library(scene.api, product), variant)
  const { start } = await import(scene.runner)
  Math.random = seeded(12345)
  return { page, driver, program: await start(driver.lib, page, scene) }
}

async function record(scene, engine) {
  const { page, driver, program } = await build(scene, engine)
  const moving = () => driver.bodies(program).filter(driver.moves)
  const history = new Map()
  const track = () => {
    for (const body of moving()) {
      const [position, rotation] = [driver.position(body), driver.rotation(body)]
      if (![...position, ...rotation, ...driver.velocity(body)].every(Number.isFinite))
        throw new Error('a body is not finite')
      const past = history.get(body) ?? { origin: position, position, rotation, turn: 0 }
      const [stride, turn] = [distance(past.position, position), past.turn + angleBetween(past.rotation, rotation)]
      history.set(body, { origin: past.origin, position, rotation, stride, turn })
    }
  }
  const result = {}
  let frame = 0
  track()
  for (const [moment, until] of Object.entries(MOMENTS)) {
    for (; frame < until; frame++) {
      page.frame()
      track()
    }
    const bodies = moving()
    const inconsistency = bodies.map((body) => driver.inconsistency(body, history.get(body).stride)).find(Boolean)
    result[moment] = {
      inconsistency,
      seconds: driver.seconds(program),
      count: driver.bodies(program).length,
      positions: bodies.map(driver.position),
      size: mean(bodies.map(driver.size)),
      travel: bodies.map((body) => distance(driver.position(body), history.get(body).origin)),
      jointError: mean(driver.jointErrors(program)),
      turn: mean(bodies.map((body) => history.get(body).turn)),
    }
  }
  // A scene at rest looks the same on an engine that does nothing, so finish by throwing every body.
  const kicked = moving().map((body) => (driver.kick(body), [body, driver.position(body)]))
  for (let i = 0; i < KICK_FRAMES; i++) {
    page.frame()
    track()
  }
  return { ...result, kick: mean(kicked.map(([body, from]) => distance(driver.position(body), from))) }
}

export const play = (scene, engine) => record(scene, engine).catch((error) => ({ error: brief(error) }))

// Not awaited: the runner that `build` imports itself imports this module.
if (!isMainThread && workerData?.scene)
  play(workerData.scene, workerData.engine).then((result) => parentPort.postMessage(result))
