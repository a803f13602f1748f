// Judges a scene by its outcome, against a small ensemble of runs of the original library.
import { Worker } from 'node:worker_threads'
import { brief, options, reporter, say } from './env.js'
import { distance, mean, play } from './play.js'

// The original as it is, nudged, and made more accurate. How far these disagree is how chaotic the scene is.
const ENSEMBLE = [undefined, { nudge: 1e-2, seed: 1 }, { nudge: 1e-3, seed: 2, iterations: 3, substeps: 2 }]

// For --calibrate. None of these is in the ensemble. Those without a fault must pass every scene.
const CONTROLS = {
  'nudged by 1e-6': { nudge: 1e-6, seed: 7 },
  'nudged by 1e-3': { nudge: 1e-3, seed: 8 },
  '5x iterations': { iterations: 5 },
  '4 substeps': { substeps: 4 },
  frozen: { fault: 'frozen' },
  'no collisions': { fault: 'no collisions' },
  'no constraints': { fault: 'no constraints' },
}

// Allowed distance from the nearest ensemble run, as shares of: the size of a body, the distance bodies
// have travelled, and the disagreement within the ensemble.
const TOLERANCE = {
  start: {},
  early: { centre: [0.25, 0.2, 1.5], extent: [0.5, 0.3, 1.5] },
  late: { centre: [0.5, 0.3, 2], extent: [1, 0.6, 2] },
}
const TIME_LIMIT = 120_000

const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.round(q * (values.length - 1))] ?? 0
const axes = (points) => (points[0] ?? []).map((_, k) => points.map((p) => p[k]))
const show = (value) =>
  [value]
    .flat()
    .map((x) => Number(x.toPrecision(3)))
    .join(', ')

/** The box in which the original keeps all but its strays, with a wide margin. */
function sceneBox(samples, size) {
  const box = axes(samples.flatMap((s) => s.positions)).map((values) => [
    quantile(values, 0.05),
    quantile(values, 0.95),
  ])
  const margin = 2 * size + Math.hypot(...box.map(([low, high]) => high - low)) / 2
  return box.map(([low, high]) => [low - margin, high + margin])
}

/** Strays count as being at the edge of the box, so one body flung far away does not decide the verdict. */
function summary({ positions }, box) {
  const clamped = positions.map((p) => p.map((x, k) => Math.min(box[k][1], Math.max(box[k][0], x))))
  return {
    inside: clamped.filter((p, i) => distance(p, positions[i]) === 0).length,
    centre: axes(clamped).map(mean),
    extent: axes(clamped).map((values) => quantile(values, 0.9) - quantile(values, 0.1)),
  }
}

/** Yields [aspect, share of the tolerance used, explanation] for one moment. */
function* compare(moment, run, ensemble) {
  const [got, samples] = [run[moment], ensemble.map((r) => r[moment])]
  const [first] = samples
  const range = (values) => [Math.min(...values), Math.max(...values)]
  const [fewest, most] = range(samples.map((s) => s.count))
  const slack = 2 * (most - fewest)
  yield [
    'count',
    got.count < fewest - slack || got.count > most + slack ? Infinity : 0,
    `${got.count} bodies, expected ${first.count}`,
  ]
  yield [
    'clock',
    Math.abs(got.seconds - first.seconds) / 0.05,
    `${show(got.seconds)} s simulated, expected ${show(first.seconds)}`,
  ]
  if (got.inconsistency && !samples.some((s) => s.inconsistency)) yield ['geometry', Infinity, got.inconsistency]
  if (!first.positions.length || (moment === 'start' && first.seconds)) return // some pages step while loading
  if (!got.positions.length) return yield ['count', Infinity, 'no moving bodies']

  const size = first.size || 0.2 // particles have none
  const box = sceneBox([ensemble[0].start, ...samples], size)
  const [mine, theirs] = [summary(got, box), samples.map((s) => summary(s, box))]
  const [kept] = range(theirs.map((s) => s.inside))
  yield [
    'inside',
    (kept - mine.inside) / (1.5 + 0.1 * kept),
    `${mine.inside} bodies within the scene, expected ${kept}`,
  ]

  const reach = Math.hypot(...box.map(([low, high]) => high - low))
  const travel = mean(samples.map((s) => mean(s.travel.map((d) => Math.min(d, reach)))))
  for (const [aspect, [bySize, byTravel, bySpread]] of Object.entries(TOLERANCE[moment])) {
    const values = theirs.map((s) => s[aspect])
    const spread = Math.max(...values.flatMap((a) => values.map((b) => distance(a, b))))
    const allowed = bySize * size + byTravel * travel + bySpread * spread
    const off = Math.min(...values.map((value) => distance(value, mine[aspect])))
    yield [
      aspect,
      off / allowed,
      `${aspect} (${show(mine[aspect])}), expected within ${show(allowed)} of (${show(values[0])})`,
    ]
  }
  if (moment === 'start') {
    const misplaced = got.positions.findIndex((p, i) => !(distance(p, first.positions[i] ?? []) < 0.02 * size))
    yield ['layout', misplaced < 0 ? 0 : Infinity, `moving body ${misplaced} is not where the original puts it`]
  }
  const [, loosest] = range(ensemble.flatMap((r) => [r.start, r.early, r.late].map((s) => s.jointError)))
  yield [
    'joints',
    got.jointError / (3 * loosest + 0.1 * size),
    `joints are off by ${show(got.jointError)}, expected at most about ${show(loosest)}`,
  ]
  const [least, greatest] = range(samples.map((s) => s.turn))
  if (least > 1 && greatest < 2 * least)
    yield ['turn', least / 10 / got.turn, `bodies turned ${show(got.turn)} rad, expected about ${show(first.turn)}`]
}

/** The worst aspect of a run. It passes when `used`, the share of the tolerance used, is at most 1. */
function judge(scene, run, ensemble) {
  if (run.error) return { used: Infinity, problem: run.error }
  const thrown = Math.min(...ensemble.map((r) => r.kick))
  const share = ensemble[0].late.jointError ? 0.02 : 0.4 // a rigid joint may absorb nearly all of a throw
  const checks = [
    [
      'kick',
      thrown && (share * thrown) / run.kick,
      `thrown bodies moved ${show(run.kick)}, expected about ${show(thrown)}`,
    ],
  ]
  for (const moment of Object.keys(TOLERANCE)) {
    for (const [aspect, used, text] of compare(moment, run, ensemble))
      checks.push([`${moment} ${aspect}`, used, `${moment}: ${text}`])
  }
  const judged = checks.filter(([aspect]) => !scene.waive?.test(aspect))
  const failures = judged.filter(([, used]) => !(used <= 1))
  return {
    used: Math.max(...judged.map(([, used]) => used)),
    problem: failures
      .slice(0, 2)
      .map(([, , text]) => text)
      .join('; '),
  }
}

/** A new thread for each scene: no state leaks between scenes, and a hang or a crash fails only one. */
function playIsolated(scene, engine) {
  const worker = new Worker(new URL('play.js', import.meta.url), { workerData: { scene, engine } })
  let timer
  return new Promise((resolve) => {
    timer = setTimeout(resolve, TIME_LIMIT, { error: `no result after ${TIME_LIMIT / 1000} s` })
    worker.on('message', resolve)
    worker.on('error', (error) => resolve({ error: brief(error) }))
    worker.on('exit', () => setImmediate(resolve, { error: 'ended without a result' }))
  }).finally(() => (clearTimeout(timer), worker.terminate()))
}

/** `notes` is a list of { scenes: RegExp, reason, waive?: RegExp }. Without `waive` the scene is left out. */
export async function judgeScenes(scenes, notes, { product, calibrate, only, verbose }, report) {
  const tally = Object.fromEntries(Object.keys(CONTROLS).map((name) => [name, []]))
  for (const listed of scenes.filter(({ name }) => only.test(name))) {
    const note = notes.find((n) => n.scenes.test(listed.name))
    if (note) report.skip(note.waive ? `${listed.name} (only ${note.waive.source})` : listed.name, note.reason)
    if (note && !note.waive) continue
    const scene = { ...listed, waive: note?.waive }
    const pending = calibrate ? null : playIsolated(scene, { product })
    const ensemble = []
    for (const variant of ENSEMBLE) ensemble.push(await play(scene, { variant }))
    const [run, broken] = [await pending, ensemble.find((r) => r.error)]
    if (broken) report.record(scene.name, `the original library fails here: ${broken.error}`)
    else if (!calibrate) report.record(scene.name, judge(scene, run, ensemble).problem)
    else {
      const wrong = []
      for (const [name, variant] of Object.entries(CONTROLS)) {
        const { used, problem } = judge(scene, await play(scene, { variant }), ensemble)
        tally[name].push({ scene: scene.name, used })
        if (problem && !variant.fault) wrong.push(`${name} should pass, but ${problem}`)
        if (!problem && variant.fault === 'frozen' && ensemble[0].kick) wrong.push('a frozen engine passes')
      }
      report.record(scene.name, wrong.join('; '))
    }
  }
  for (const [name, results] of calibrate ? Object.entries(tally) : []) {
    const passing = results.filter(({ used }) => used <= 1)
    const detail = !CONTROLS[name].fault
      ? `, using at most ${show(Math.max(...results.map((r) => r.used)))} of the tolerance`
      : verbose
        ? `: ${passing.map((r) => r.scene).join(', ')}`
        : ''
    say(`${name}: passes ${passing.length} of ${results.length}${detail}`)
  }
}

export async function main(listScenes, notes) {
  const settings = options()
  const report = reporter(settings)
  await judgeScenes(await listScenes(), notes, settings, report)
  report.finish()
}
