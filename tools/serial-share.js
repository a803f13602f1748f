// Measures the share of a step that only the caller can do, by sampling. The pool's worker is ended first, so that the caller runs
// every block of every job, and the sampler has a core to itself. It needs kernels that were built with `--names`.
// Usage: npm run serial-share -- [scene] [scale]
import { Session } from 'node:inspector/promises'
import { ThreadPool } from 'clatter-physics/threads'
import { ENGINES } from '../bench/engines.js'
import { buildWorld, describeScene } from '../bench/lib/play.js'
import { coreOf } from '../src/core/hidden.ts'

const [name = 'pile', scale = 10] = process.argv.slice(2)
const SHOWN_FUNCTIONS = 8

/** The samples under a node, by function. Those within a job's blocks are under the key `null`. */
function tally(nodes, id, counts = new Map(), isInBlock = false) {
  const { callFrame, hitCount, children = [] } = nodes.get(id)
  const isShared = isInBlock || /jobs\/seats\/(runAllBlocks|runBlocksOf|finishJob)/.test(callFrame.functionName)
  const key = isShared ? null : callFrame.functionName.replace(/.*\//, '')
  counts.set(key, (counts.get(key) ?? 0) + hitCount)
  for (const child of children) tally(nodes, child, counts, isShared)
  return counts
}

async function profileOf(engine) {
  const pool = new ThreadPool(2)
  await pool.ready
  const { load } = await import(`../bench/adapters/${engine.adapter}.js`)
  const scene = describeScene({ engine, scene: name, scale: Number(scale), seed: 1 })
  const world = buildWorld(load(await import(`clatter-physics/${engine.dim}d`), { ...engine, pool }), scene)
  world.step()
  await new Promise((resolve) => setTimeout(resolve, 100))
  coreOf(pool).threads[0].terminate()
  const session = new Session()
  session.connect()
  await session.post('Profiler.enable')
  await session.post('Profiler.start')
  for (let frame = 1; frame < scene.frames; frame++) world.step()
  const { profile } = await session.post('Profiler.stop')
  session.disconnect()
  return profile
}

for (const engine of ENGINES.filter((each) => /^clatter-[23]d$/.test(each.name))) {
  const { nodes } = await profileOf(engine)
  const counts = tally(new Map(nodes.map((node) => [node.id, node])), nodes[0].id)
  const all = [...counts.values()].reduce((sum, count) => sum + count)
  const share = 1 - (counts.get(null) ?? 0) / all
  const percent = (part) => `${(100 * part).toFixed(1)}%`
  const limits = [2, 4, 8].map((threads) => `${(1 / (share + (1 - share) / threads)).toFixed(1)} times with ${threads}`)
  const serial = [...counts].filter(([key]) => key !== null).sort((a, b) => b[1] - a[1])
  console.log(`${engine.name}: ${percent(share)} is serial, which allows ${limits.join(', ')}`)
  for (const [key, count] of serial.slice(0, SHOWN_FUNCTIONS)) console.log(`  ${percent(count / all)} ${key}`)
}
