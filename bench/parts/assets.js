// What art from a modelling tool costs, beside Rapier: adding ground, heaps of props, and scaled uses of one mesh.
import { launchOrThrow, race } from '../lib/launch.js'
import { median, printRows, times } from '../lib/util.js'

/** The task, the samples along a side of its grid, and Rapier's task where that differs. */
const STREAMING = {
  'add a heightfield of 128²': ['heightfield', 128],
  'edit one height': ['edit', 128],
  'add a mesh of 5,000 triangles': ['mesh', 51],
  'add a mesh of 100,000 triangles': ['mesh', 225],
  'add that mesh from bytes': ['handover', 225, 'mesh'],
}

/** The medians of two jobs' figures, from fresh processes that take turns. */
function sideBySide(jobs, repeats) {
  const runs = times(repeats, () => jobs.map(launchOrThrow))
  return (key) => jobs.map((_, side) => median(runs.map((run) => run[side][key])))
}

export async function assets(settings) {
  const engines = settings.engines(({ name }) => ['clatter-3d', 'rapier3d-simd'].includes(name))
  const own = engines.find(({ name }) => name === 'clatter-3d')
  const peer = engines.find(({ adapter }) => adapter === 'rapier')
  if (!own || peer?.dim !== 3) {
    console.log('Left out: it needs clatter-3d and a 3D build of Rapier.\n')
    return { rows: [] }
  }
  const { job, repeats } = settings
  const rows = []
  const add = (measure, against, [ours, theirs], passed = true) =>
    rows.push({ measure, against, ours, theirs, ratio: ours / theirs, passed })

  for (const [scene, [task, side, peerTask = task]] of Object.entries(STREAMING)) {
    const common = { ...job, scene, side, probe: 'streaming' }
    const figures = sideBySide(
      [
        { ...common, engine: own, task },
        { ...common, engine: peer, task: peerTask },
      ],
      repeats,
    )
    add(`${scene}, ms`, peer.name, figures('ms'))
    add(`${scene}, first time, ms`, peer.name, figures('firstMs'))
  }

  for (const scene of ['cylinders', 'rings']) {
    const result = await race([own, peer], { ...job, scene }, repeats)
    const both = [own, peer].map(({ name }) => result.rows.find(({ engine }) => engine === name))
    const passed = both.every(({ verdict }) => verdict === 'pass')
    add(
      `heap of ${scene}, frame ms`,
      peer.name,
      both.map(({ meanMs }) => meanMs),
      passed,
    )
    if (scene === 'rings')
      add(
        'heap of rings, preparation ms',
        peer.name,
        both.map(({ buildMs }) => buildMs),
        passed,
      )
  }

  const uses = [true, false].map((isScaled) => ({
    ...job,
    engine: own,
    scene: 'uses',
    probe: 'uses',
    side: 72,
    isScaled,
  }))
  const figures = sideBySide(uses, repeats)
  add('200 scaled uses of a mesh, ms', 'plain uses', figures('ms'))
  add('200 scaled uses of a mesh, kB', 'plain uses', figures('kB'))
  return { rows: printRows(rows) }
}
