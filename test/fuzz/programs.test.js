// Random programs against the whole API, on the kernels with assertions, which check their structures after each step.
// For a long run: FUZZ_GAMES=5000 FUZZ_SEED=1000 npm test -- <this file>
// To see the calls of one game: FUZZ_GAMES=1 FUZZ_SEED=<its seed> FUZZ_LOG=1
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Script, createContext } from 'node:vm'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { inBothDimensions } from '../support/kit.js'
import { play } from './game.js'

const GAMES = Number(process.env.FUZZ_GAMES ?? 24)
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0)
const onAction = process.env.FUZZ_LOG ? (name) => console.log(name) : undefined

/** A game takes some milliseconds. Only a script's timeout can interrupt one that never ends. */
const HANG_MS = 60_000
const sandbox = createContext()
const call = new Script('run()')
const unlessItHangs = (run) =>
  call.runInContext(Object.assign(sandbox, { run }), { timeout: HANG_MS, displayErrors: false })

inBothDimensions((ownKit) => {
  const kit = { ...ownKit, foreign: ownKit.is3D ? flat : solid }

  test('no program traps, hangs, fails by accident, harms a bystander or depends on the broadphase', (t) => {
    const { warn, error } = console
    t.after(() => Object.assign(console, { warn, error }))
    console.warn = console.error = () => {}
    const totals = { calls: 0, refusals: 0, steps: 0 }
    const failures = new Map()
    for (let seed = FIRST_SEED; seed < FIRST_SEED + GAMES; seed++) {
      try {
        const first = unlessItHangs(() => play(kit, seed, totals, { onAction }))
        const second = unlessItHangs(() => play(kit, seed, totals, { broadphaseShift: 1 + (seed % 3) }))
        const parting = first.findIndex((seen, i) => seen !== second[i])
        assert.ok(parting < 0, `another broadphase gave ${second[parting]}, not ${first[parting]}, at ${parting}`)
        unlessItHangs(() => play(kit, seed, totals, { broadphaseShift: seed % 4, starves: true, onAction }))
      } catch (failure) {
        const kind = String(failure.message).replace(/[-\d.]+/g, '')
        if (!failures.has(kind)) failures.set(kind, { seeds: [], stack: failure.stack })
        failures.get(kind).seeds.push(seed)
      }
    }
    t.diagnostic(`${GAMES} games, each played three times: ${JSON.stringify(totals)}`)
    const reports = [...failures.values()].map(({ seeds, stack }) => `seeds ${seeds.join(' ')}: ${stack}`)
    assert.ok(reports.length === 0, reports.join('\n'))
    assert.ok(totals.steps > 20 * GAMES && totals.refusals < totals.calls / 2, 'most calls get through')
  })
})
