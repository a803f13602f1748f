// Times one engine on one scene and judges the outcome. It runs in Node and in a page alike.
import { SCENES } from '../scenes/index.js'
import { poseSize, RAY_SIZE } from './rules.js'
import { createRandom } from './util.js'
import { aboutZ } from './vector.js'

const WATCH_EVERY = 20

export function describeScene({ engine: { dim }, scene, scale, seed }) {
  const { build } = SCENES.find((candidate) => candidate.name === scene && candidate.dim === dim)
  return build({ dim, scale, random: createRandom(seed) })
}

export function buildWorld(createWorld, scene) {
  const world = createWorld({ sleep: scene.sleep ?? false, capacity: scene.bodies.length })
  scene.bodies.forEach((body, id) => world.add(id, body))
  for (const joint of scene.joints ?? []) world.join(joint, scene.bodies)
  world.ready?.()
  return world
}

/** The scene's bodies, with dynamic ones moved to where the pose array has them. */
function posed(bodies, poses, dim) {
  return bodies.map((body, id) => {
    if (body.type !== 'dynamic') return body
    const pose = [...poses.subarray(id * poseSize(dim), (id + 1) * poseSize(dim))]
    return dim === 2
      ? { ...body, position: [pose[0], pose[1], 0], quaternion: aboutZ(pose[2]) }
      : { ...body, position: pose.slice(0, 3), quaternion: pose.slice(3) }
  })
}

/** Untimed frames that let bodies fall asleep. An engine too slow to finish them is told to sleep instead. */
function settle(world, scene, poses, isLate) {
  for (let steps = 0; steps < (scene.settle ?? 0); steps++) {
    if (world.putToSleep && isLate()) {
      scene.bodies.forEach((body, id) => body.type === 'dynamic' && !body.restless && world.putToSleep(id))
      return { steps, forcedSleep: true }
    }
    world.step()
    world.read(poses)
  }
  return { steps: scene.settle ?? 0, forcedSleep: false }
}

/** Our own engines' pool, with all its threads at work. A peer's adapter starts that engine's threads itself. */
async function startPool({ engine, threads }, importThreads) {
  if (engine.pkg || threads === 1) return null
  const { ThreadPool } = await importThreads()
  const pool = new ThreadPool(threads)
  await pool.ready
  if (pool.count !== threads) throw new Error(`wanted ${threads} threads, got ${pool.count}: ${pool.reason}`)
  return pool
}

/** `host` gives `importEngine()`, `importThreads()`, `readWasm()` and a `clock()` in milliseconds. */
export async function play(job, { importEngine, importThreads, readWasm, clock }) {
  const { engine, threads, budgetMs, frameLimit = Infinity } = job
  const { dim } = engine
  const scene = describeScene(job)
  const lacking = scene.needs?.find((need) => engine.lacks?.includes(need))
  if (lacking) return { status: 'n/a', reason: `cannot collide every shape with a ${lacking}` }
  if (scene.onlyFor?.includes(engine.name) === false) return { status: 'n/a', reason: 'its adapter lacks these shapes' }
  const { load } = await import(`../adapters/${engine.adapter}.js`)

  const beforeLoad = clock()
  const module = await importEngine()
  const createWorld = await load(module, { ...engine, readWasm, threads, pool: await startPool(job, importThreads) })
  const beforeBuild = clock()
  const world = buildWorld(createWorld, scene)
  const built = clock()

  const bodies = [...scene.bodies]
  const poses = new Float32Array(bodies.length * poseSize(dim)).fill(NaN)
  const distances = new Float32Array((scene.rays?.[0].length ?? 0) / RAY_SIZE)
  const settled = settle(world, scene, poses, () => clock() > built + budgetMs)
  const planned = Math.min(scene.frames, frameLimit)
  const [frameMs, stepMs] = [[], []]
  let [spent, last, batch, previous] = [0, false]
  while (!last) {
    const frame = frameMs.length
    last = frame + 1 === planned || spent > budgetMs
    if (last) previous = poses.slice()
    const swaps = scene.swaps?.[frame] ?? []
    batch = scene.rays?.[frame % scene.rays.length]

    const start = clock()
    for (const { id } of swaps) world.remove(id)
    for (const { id, body } of swaps) world.add(id, body)
    const beforeStep = clock()
    world.step()
    const afterStep = clock()
    world.read(poses)
    if (batch) world.cast(batch, distances)
    const end = clock()

    frameMs.push(end - start)
    stepMs.push(afterStep - beforeStep)
    spent += end - start
    for (const { id, body } of swaps) bodies[id] = body
    if (scene.watch && frame % WATCH_EVERY === WATCH_EVERY - 1) scene.watch(posed(bodies, poses, dim))
  }

  const complete = frameMs.length === scene.frames
  const [now, before] = [poses, previous].map((array) => posed(bodies, array, dim))
  const checks = scene.judge({ now, before, steps: settled.steps + frameMs.length, complete, batch, distances })
  return {
    status: 'ok',
    bodies: bodies.length,
    planned: scene.frames,
    forcedSleep: settled.forcedSleep,
    checks,
    loadMs: beforeBuild - beforeLoad,
    buildMs: built - beforeBuild,
    frameMs,
    stepMs,
  }
}
