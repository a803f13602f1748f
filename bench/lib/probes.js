// Measurements other than frame time. Each needs a fresh process with `gc` exposed.
import { gzipSync } from 'node:zlib'
import { loadedChain } from '../scenes/chain.js'
import { clockOf } from './clock.js'
import { buildWorld, describeScene } from './play.js'
import { DT, poseSize } from './rules.js'
import { useMesh } from './streaming.js'
import { max, mean, median, times } from './util.js'

export { streaming } from './streaming.js'

function repeat(count, action) {
  for (let i = 0; i < count; i++) action()
}

function timed(action, clock) {
  const start = clock()
  action()
  return clock() - start
}

/** Bytes held in the JavaScript heap, in array buffers and in WebAssembly memories. */
function liveBytes() {
  repeat(3, globalThis.gc)
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

/** What a world holds once it has run the whole scene and every pose has been read. */
export function memory(job, createWorld) {
  const scene = describeScene(job)
  const poses = new Float32Array(scene.bodies.length * poseSize(job.engine.dim))
  const before = liveBytes()
  const world = buildWorld(createWorld, scene)
  world.read(poses)
  for (let frame = 0; frame < (scene.settle ?? 0) + scene.frames; frame++) {
    for (const { id } of scene.swaps?.[frame] ?? []) world.remove(id)
    for (const { id, body } of scene.swaps?.[frame] ?? []) world.add(id, body)
    world.step()
  }
  world.read(poses)
  const bytes = liveBytes() - before
  // Used after the measurement, so that neither is collected before it.
  world.read(poses)
  return { bytesPerBody: bytes / scene.bodies.length }
}

/** Growth of the JavaScript heap per step, once the step's code has been optimised. */
export function allocation(job, createWorld) {
  const [WARM_UP, WINDOW, WINDOWS] = [5000, 200, 9]
  const { step } = buildWorld(createWorld, describeScene(job))
  const growth = (action) => {
    globalThis.gc({ type: 'minor' })
    const before = process.memoryUsage().heapUsed
    repeat(WINDOW, action)
    return process.memoryUsage().heapUsed - before
  }
  repeat(WARM_UP, step)
  const [busy, idle] = [step, () => {}].map((action) => median(times(WINDOWS, () => growth(action))))
  return { bytesPerStep: (busy - idle) / WINDOW }
}

/** The step alone. Reading every body between steps would push the moving ones out of the cache. */
export function steps(job, createWorld) {
  const scene = describeScene(job)
  const { step } = buildWorld(createWorld, scene)
  repeat(scene.settle, step)
  const start = performance.now()
  repeat(scene.frames, step)
  return { bodies: scene.bodies.length, stepMs: (performance.now() - start) / scene.frames }
}

/** The step alone, on one chain of `job.links` links. Its shape is read between batches of steps, and is not timed. */
export function chain({ engine: { dim }, links }, createWorld) {
  const [WARM_UP_MS, BATCH, BATCHES] = [500, 10, 24]
  const scene = loadedChain(dim, links)
  // A short chain would be done before its code had been optimised.
  const { step } = buildWorld(createWorld, scene)
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end;) step()

  const world = buildWorld(createWorld, scene)
  // The first step makes the joints and orders them.
  world.step()
  const batches = times(BATCHES, () => {
    const start = performance.now()
    repeat(BATCH, world.step)
    const stepMs = (performance.now() - start) / BATCH
    return { stepMs, ...scene.measure(world.native) }
  })
  return {
    stepMs: mean(batches.map(({ stepMs }) => stepMs)),
    stretch: max(batches.map(({ stretch }) => stretch)),
    travel: max(batches.map(({ travel }) => travel)),
  }
}

/** The cost of saving and restoring a world in mid-scene, with a step between the two. */
export function snapshot(job, createWorld) {
  const scene = describeScene(job)
  const { native: world, step } = buildWorld(createWorld, scene)
  repeat(scene.settle ?? scene.frames / 2, step)
  let saved
  const actions = {
    snapshotMs: () => (saved = world.snapshot()),
    reusingMs: () => world.snapshot(saved),
    stepMs: step,
    restoreMs: () => world.restore(saved),
  }
  const rounds = times(60, () => Object.values(actions).map((action) => timed(action, clockOf(job))))
  const medians = Object.keys(actions).map((name, column) => [name, median(rounds.map((round) => round[column]))])
  return { bodies: scene.bodies.length, ...Object.fromEntries(medians) }
}

/** The cost of turning a world in mid-scene into bytes, and of making a new world from them. */
export function bytes(job, createWorld) {
  const scene = describeScene(job)
  const { step, toBytes, fromBytes } = buildWorld(createWorld, scene)
  repeat(scene.settle ?? scene.frames / 2, step)
  const clock = clockOf(job)
  let saved, loaded
  const rounds = times(21, () => {
    const round = [timed(() => (saved = toBytes()), clock), timed(() => (loaded = fromBytes(saved)), clock)]
    loaded.free?.()
    return round
  })
  return {
    bodies: scene.bodies.length,
    toBytesMs: median(rounds.map(([ms]) => ms)),
    fromBytesMs: median(rounds.map(([, ms]) => ms)),
    kB: saved.length / 1000,
    gzippedKB: gzipSync(saved).length / 1000,
  }
}

/** A step of one room among `job.rooms` that are stepped in turn. Each is a copy of one pile that has landed, all awake. */
export function rooms(job, createWorld) {
  // Landing also warms the code up, so that the same few steps can be timed however many rooms there are.
  const [LANDING, WARM_UP, ROUNDS] = [3000, 3, 11]
  const { step, toBytes, fromBytes } = buildWorld(createWorld, describeScene(job))
  repeat(LANDING, step)
  const saved = toBytes()
  const worlds = times(job.rooms, () => fromBytes(saved))
  const stepAll = () => worlds.forEach((world) => world.step(DT))
  repeat(WARM_UP, stepAll)
  const rounds = times(ROUNDS, () => timed(stepAll, clockOf(job)))
  return { stepMs: median(rounds) / job.rooms }
}

/** Time and memory for 200 uses of one mesh, from making the mesh to the end of the first step. */
export function uses({ side, isScaled }, _createWorld, module) {
  const build = useMesh(module, side, isScaled)
  const worlds = []
  const before = liveBytes()
  const rounds = times(41, () => {
    const start = performance.now()
    worlds.push(build())
    return performance.now() - start
  })
  return { ms: median(rounds), kB: (liveBytes() - before) / worlds.length / 1000 }
}
