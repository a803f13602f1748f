// Turns the repeats of each engine on one scene into rows, and rows into a table.
import { figure, max, median, quantile, table, times } from './util.js'

function accumulate(list) {
  let sum = 0
  return list.map((x) => (sum += x))
}

function summarise(engine, runs) {
  const id = { engine: engine.name, version: engine.version, peer: Boolean(engine.pkg), replaces: engine.replaces }
  const broken = runs.find((run) => run.status !== 'ok')
  if (broken) return { ...id, status: broken.status, reason: broken.reason }
  const frames = Math.min(...runs.map((run) => run.frameMs.length))
  const medianCumulative = (key) => {
    const sums = runs.map((run) => accumulate(run[key]))
    return times(frames, (frame) => median(sums.map((sum) => sum[frame])))
  }
  const [cumulativeMs, cumulativeStepMs] = ['frameMs', 'stepMs'].map(medianCumulative)
  const repeatMs = runs.map((run) => accumulate(run.frameMs)[frames - 1] / frames)
  const failed = runs.find((run) => run.checks.some((check) => !check.pass))
  const { bodies, planned, checks } = failed ?? runs[0]
  return {
    ...id,
    status: 'ok',
    bodies,
    frames,
    planned,
    checks,
    verdict: failed ? 'FAIL' : frames < planned ? 'cut' : 'pass',
    forcedSleep: runs.some((run) => run.forcedSleep),
    meanMs: cumulativeMs.at(-1) / frames,
    p99Ms: median(runs.map((run) => quantile(run.frameMs.slice(0, frames), 0.99))),
    stepMs: cumulativeStepMs.at(-1) / frames,
    loadMs: median(runs.map((run) => run.loadMs)),
    buildMs: median(runs.map((run) => run.buildMs)),
    repeatMs,
    cumulativeMs,
  }
}

/** Ratios are against the fastest engine that passed, over the frames that both engines ran. */
export function compare(engines, runsByEngine) {
  const rows = engines.map((engine, i) => summarise(engine, runsByEngine[i]))
  const timed = rows.filter((row) => row.status === 'ok')
  const passed = timed.filter((row) => row.verdict === 'pass')
  const longest = timed.filter((row) => row.frames === max(timed.map((other) => other.frames)))
  const [reference] = (passed.length ? passed : longest).sort((a, b) => a.meanMs - b.meanMs)
  for (const row of timed) row.ratio = row.cumulativeMs.at(-1) / reference.cumulativeMs[row.frames - 1]
  rows.sort((a, b) => (a.ratio ?? 1e12) - (b.ratio ?? 1e12))
  return {
    bodies: reference?.bodies,
    reference: reference?.engine,
    winner: passed.length ? reference.engine : null,
    rows,
  }
}

function cells(row) {
  if (row.status !== 'ok')
    return [row.engine, ...times(8, () => ''), row.status, row.reason.split('\n')[0].slice(0, 120)]
  const quality = row.checks.map((c) => `${c.name} ${figure(c.value)}${c.pass ? '' : ` (needs ${c.limit})`}`)
  if (row.forcedSleep) quality.push('told to sleep')
  const spread = (max(row.repeatMs) - Math.min(...row.repeatMs)) / row.meanMs
  return [
    row.engine,
    ...[row.meanMs, row.p99Ms, row.stepMs].map(figure),
    `${figure(row.ratio)}x`,
    row.repeatMs.length > 1 ? `${Math.round(100 * spread)}%` : '-',
    Math.round(row.loadMs),
    Math.round(row.buildMs),
    `${row.frames}/${row.planned}`,
    row.verdict,
    quality.join(', '),
  ]
}

export function format({ dim, scene, bodies, winner, rows }) {
  const head = ['engine', 'frame ms', 'p99', 'step', 'ratio', 'spread', 'load', 'build', 'frames', 'verdict', 'quality']
  const title = `${dim}D ${scene}, ${bodies ?? '?'} bodies. Fastest passing: ${winner ?? 'none'}`
  return `${title}\n${table([head, ...rows.map(cells)], [0, 9, 10])}\n`
}
