// How our own costs behave: with ten times the bodies, with more sleepers, in garbage, and for snapshots.
import { launchOrThrow, measure } from '../lib/launch.js'
import { ownRuns } from '../lib/settings.js'
import { mean, median, printRows, times } from '../lib/util.js'

const named =
  (...names) =>
  (scene) =>
    names.includes(scene.name)
const label = ({ engine, scene }) => ({ engine: engine.name, scene })
export const enlarged = (job, factor) => ({
  ...job,
  scale: job.scale * factor,
  budgetMs: job.budgetMs * Math.max(1, factor),
})

/** The mean frame time of each job. Their repeats take turns, so that slow spells on the machine are shared out. */
export function timesOf(jobs, repeats) {
  const rounds = times(repeats, () => jobs.map((job) => launchOrThrow(job)))
  return jobs.map((_, i) => {
    const runs = rounds.map((round) => round[i])
    const passed = runs.every((run) => run.frameMs.length === run.planned && run.checks.every((check) => check.pass))
    return { bodies: runs[0].bodies, ms: median(runs.map((run) => mean(run.frameMs))), passed }
  })
}

export function scale(settings) {
  const rows = [...ownRuns(settings)].map((job) => {
    const [one, ten] = timesOf([job, enlarged(job, 10)], settings.repeats)
    const { bytesPerBody } = launchOrThrow({ ...enlarged(job, 10), probe: 'memory' })
    return {
      ...label(job),
      bodies: ten.bodies,
      frameMsAt1: one.ms,
      frameMsAt10: ten.ms,
      timePerBodyRatio: ten.ms / ten.bodies / (one.ms / one.bodies),
      bytesPerBody,
      passed: one.passed && ten.passed,
    }
  })
  return { rows: printRows(rows) }
}

export function sleepers(settings) {
  const jobs = [...ownRuns(settings)].filter(({ scene }) => scene === 'sleeping')
  const rows = jobs.flatMap((job) =>
    [0.1, 1, 10].map((factor) => ({
      ...label(job),
      ...measure({ ...enlarged(job, factor), probe: 'steps' }, settings.repeats),
    })),
  )
  return { rows: printRows(rows) }
}

export function allocation(settings) {
  // It takes thousands of steps to warm up, so the scenes are a tenth of their size.
  const rows = [...ownRuns(settings, named('pile', 'tumbler', 'joints', 'sleeping'))].map((job) => {
    const { bytesPerStep } = launchOrThrow({ ...enlarged(job, 0.1), probe: 'allocation' })
    return { ...label(job), bytesPerStep }
  })
  return { rows: printRows(rows) }
}

export function snapshot(settings) {
  const rows = [...ownRuns(settings, named('small', 'pile', 'joints', 'sleeping'))].map((job) => {
    // The pile is cut to 1,000 bodies, the size of a game that rolls back.
    const share = job.scene === 'pile' ? 1 / (job.engine.dim === 2 ? 3 : 2) : 1
    return { ...label(job), ...measure({ ...enlarged(job, share), probe: 'snapshot' }, settings.repeats) }
  })
  return { rows: printRows(rows) }
}
