// Runs jobs, each in a fresh process.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { compare, format } from './report.js'
import { median, times } from './util.js'

const CHILD = fileURLToPath(new URL('child.js', import.meta.url))
// The young generation is made large so that no collection hides what a probe is counting.
const PROBE_FLAGS = ['--expose-gc', '--min-semi-space-size=128', '--max-semi-space-size=128']

export const timeLimitMs = (job) => 60_000 + 4 * job.budgetMs

function launch(job) {
  const flags = ['--max-old-space-size=3072', ...(job.probe ? PROBE_FLAGS : [])]
  const timeout = timeLimitMs(job)
  const child = spawnSync(process.execPath, [...flags, CHILD, JSON.stringify(job)], {
    encoding: 'utf8',
    timeout,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 28,
  })
  if (child.error?.code === 'ETIMEDOUT') return { status: 'timeout', reason: `no result within ${timeout / 1000} s` }
  try {
    return JSON.parse(child.stdout.trimEnd().split('\n').at(-1))
  } catch {
    const clue = child.stderr?.split('\n').find((line) => line.length < 300 && /error/i.test(line)) ?? ''
    return { status: 'error', reason: `exited with ${child.signal ?? child.status} ${clue}` }
  }
}

/** For jobs without which a part has no result. */
export function launchOrThrow(job) {
  const result = launch(job)
  if (result.status !== 'ok') throw new Error(`${job.engine.name} on ${job.scene}: ${result.reason}`)
  return result
}

/** The median of each figure of a probe, over fresh processes. */
export function measure(job, repeats) {
  const runs = times(repeats, () => launchOrThrow(job))
  const keys = Object.keys(runs[0]).filter((key) => key !== 'status')
  return Object.fromEntries(keys.map((key) => [key, median(runs.map((run) => run[key]))]))
}

/** Runs every engine on one scene `repeats` times, prints the table, and returns the comparison. */
export async function race(engines, job, repeats, run = launch) {
  const runs = engines.map(() => [])
  for (let repeat = 0; repeat < repeats; repeat++) {
    // Each repeat starts one engine later, so that slow spells on the machine are shared out.
    for (let turn = 0; turn < engines.length; turn++) {
      const i = (turn + repeat) % engines.length
      if (runs[i].every(({ status }) => status === 'ok')) runs[i].push(await run({ ...job, engine: engines[i] }))
    }
  }
  const result = { dim: engines[0].dim, scene: job.scene, seed: job.seed, ...compare(engines, runs) }
  console.log(format(result))
  return result
}
