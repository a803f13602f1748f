// Boils the tables of a run down to our time over the peer's, per scene and as a geometric mean.
import { figure, geometricMean, max, table } from './util.js'

/** A drop-in faces its original. Our own engines face the fastest peer that passed. */
function rivalOf(ours, rows) {
  if (ours.replaces) return rows.find((row) => row.engine === ours.replaces && row.status === 'ok')
  return rows.filter((row) => row.peer && row.verdict === 'pass').sort((a, b) => a.meanMs - b.meanMs)[0]
}

function sceneRatio({ scene, rows }, ours) {
  const rival = rivalOf(ours, rows)
  if (!rival) return []
  if (ours.status !== 'ok') return { scene, rival: rival.engine, ratio: NaN, verdict: ours.status }
  // An engine that ran out of time is compared on the frames that both ran.
  const frames = Math.min(ours.frames, rival.frames)
  const [ourMs, rivalMs] = [ours, rival].map((row) => row.cumulativeMs[frames - 1] / frames)
  const builds = { ourBuildMs: ours.buildMs, rivalBuildMs: rival.buildMs }
  return {
    scene,
    rival: rival.engine,
    frames,
    ourMs,
    rivalMs,
    ratio: ourMs / rivalMs,
    ...builds,
    verdict: ours.verdict,
  }
}

/** One entry per engine of ours and seed. */
function ratiosOf(results) {
  const groups = new Map()
  for (const result of results) {
    for (const row of result.rows.filter(({ peer }) => !peer)) {
      const key = `${row.engine} ${result.seed}`
      if (!groups.has(key))
        groups.set(key, { engine: row.engine, replaces: row.replaces, seed: result.seed, scenes: [] })
      groups.get(key).scenes.push(...[sceneRatio(result, row)].flat())
    }
  }
  return [...groups.values()]
    .filter(({ scenes }) => scenes.length)
    .map((group) => {
      const ratios = group.scenes.map(({ ratio }) => ratio)
      return { ...group, geometricMean: geometricMean(ratios), worst: max(ratios) }
    })
}

function formatRatios({ engine, seed, scenes, geometricMean }) {
  const both = (ratio) => [figure(ratio), `${figure(1 / ratio)}x`]
  return `${engine}, seed ${seed}\n${table(
    [
      ['scene', 'against', 'our ms', 'their ms', 'ratio', 'speed-up', 'our build', 'their build', 'verdict'],
      ...scenes.map((row) => [
        row.scene,
        row.rival,
        figure(row.ourMs),
        figure(row.rivalMs),
        ...both(row.ratio),
        figure(row.ourBuildMs),
        figure(row.rivalBuildMs),
        row.verdict,
      ]),
      ['geometric mean', '', '', '', ...both(geometricMean)],
    ],
    [0, 1, 8],
  )}\n`
}

/** What a part that times scenes saves: the ratios, and the tables without their per-frame times. */
export function summarise(results) {
  const ratios = ratiosOf(results)
  for (const group of ratios) console.log(formatRatios(group))
  for (const row of results.flatMap(({ rows }) => rows)) delete row.cumulativeMs
  return { ratios, results }
}
