// Random programs against the whole API. For a long run: FUZZ_GAMES=2000 FUZZ_SEED=1000 npm test -- <this file>
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { playOn } from '../bytes/match.js'
import { setScheduleSeed } from '../kernel/support.js'
import { coreOf, tablesOf } from '../support/internals.js'
import { inBothDimensions } from '../support/kit.js'
import { play, REFUSAL } from './game.js'
import { onlooker } from './onlooker.js'
import { Tantrum } from './world.js'

const GAMES = Number(process.env.FUZZ_GAMES ?? 24)
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0)
const totals = () => ({ calls: 0, refusals: 0, steps: 0 })

function forEachGame(t, check) {
  t.mock.method(console, 'warn', () => {})
  t.mock.method(console, 'error', () => {})
  const failures = []
  for (let seed = FIRST_SEED; seed < FIRST_SEED + GAMES; seed++) {
    try {
      check(seed)
    } catch (failure) {
      failures.push(`seed ${seed}: ${failure instanceof assert.AssertionError ? failure.message : failure.stack}`)
    }
  }
  assert.ok(failures.length === 0, `${failures.length} games failed:\n${failures.slice(0, 12).join('\n')}`)
}

function assertSame(seen, wanted) {
  const parting = wanted.findIndex((line, i) => line !== seen[i])
  assert.ok(parting < 0 && seen.length === wanted.length, `${seen[parting]}, not ${wanted[parting]}, at ${parting}`)
}

/** Null if the world cannot be saved, or an edit is refused only now, or a joint holds another world's body, which is saved as a copy. */
function bytesOf({ world, misshapen }) {
  const joints = world.constraints.flatMap((joint) => [joint, joint.jointA ?? joint, joint.jointB ?? joint])
  const isForeign = (body) => body.world && body.world !== world
  if (misshapen.size > 0 || joints.some(({ bodyA, bodyB }) => isForeign(bodyA) || isForeign(bodyB))) return null
  try {
    // Events and errors that are waiting are no part of the bytes.
    coreOf(world).settle()
    coreOf(world).flushAndReport()
    return world.toBytes()
  } catch (error) {
    if (error instanceof Tantrum || REFUSAL.test(error.message)) return null
    throw error
  }
}

inBothDimensions((ownKit) => {
  const kit = { ...ownKit, foreign: ownKit.is3D ? flat : solid }

  test('reading a world between any two calls changes no later bit', (t) =>
    forEachGame(t, (seed) =>
      assertSame(play(kit, seed, totals(), { onAction: onlooker(seed) }), play(kit, seed, totals())),
    ))

  test('cutting the jobs into blocks, as threads do, changes no bit', (t) =>
    forEachGame(t, (seed) => {
      const onAction = (_name, { world }) => setScheduleSeed(world, 7 * (1 + seed))
      assertSame(play(kit, seed, totals(), { onAction }), play(kit, seed, totals()))
    }))

  test('a query sees the edits that are waiting as it will once they are applied', (t) =>
    forEachGame(t, (seed) => {
      const { vec, ball } = kit
      let calls = 0
      function ask(name, { world, misshapen }) {
        if (name.startsWith(' ') || misshapen.size > 0) return
        const label = ({ body, shape, distance }) => `${body.id} ${shape.id} ${distance}`
        const answer = () => {
          const hits = []
          for (const y of [-1, 0.2, 1.5])
            world.raycastAll(vec(-6, y, 0.1), vec(6, -y), {}, (hit) => hits.push(label(hit)))
          return [...hits, ...world.closestPoints(ball(1), vec(0.5, 1), { maxDistance: 3 }).map(label)].sort()
        }
        const places = () => world.bodies.map(({ position }) => position).join()
        const [before, placesBefore] = [answer(), places()]
        if (++calls % 7 !== 0) return
        tablesOf(world).flush()
        // Ground that has been raised lifts what lies on it.
        if (places() === placesBefore) assertSame(before, answer())
      }
      play(kit, 4 * seed, totals(), { onAction: ask, without: ['listen'] })
    }))

  test('a game whose world loads its own bytes from time to time goes on as if it had not', (t) =>
    forEachGame(t, (seed) => {
      const playWith = (load) => {
        let calls = 0
        function onAction(name, game) {
          const bytes = !name.startsWith(' ') && ++calls % 25 === 0 && bytesOf(game)
          if (bytes) load(game.world, bytes)
        }
        return play(kit, seed, totals(), { onAction, without: ['editWorld', 'swapBroadphase'] })
      }
      assertSame(
        playWith((world, bytes) => world.loadBytes(bytes)),
        playWith(() => {}),
      )
    }))

  test('a world made from bytes goes on as the first does, whatever that has been through', (t) => {
    let joined = 0
    function futureOf(world) {
      try {
        return playOn(kit, world, 12)
      } catch (error) {
        // A vehicle that has been flung far away cannot cast its rays.
        assert.match(error.message, REFUSAL)
        return [error.message]
      }
    }
    forEachGame(t, (seed) => {
      let calls = 0
      function join(name, game) {
        const { world } = game
        const bytes = !name.startsWith(' ') && ++calls % 25 === 0 && bytesOf(game)
        if (!bytes) return
        const joiner = kit.C.World.fromBytes(bytes)
        const snapshot = world.snapshot()
        assertSame(futureOf(joiner), futureOf(world))
        world.restore(snapshot)
        joined++
      }
      play(kit, seed, totals(), { onAction: join, without: ['listen', 'editWorld', 'swapBroadphase'] })
    })
    assert.ok(joined > 2 * GAMES, `only ${joined} worlds could be saved`)
  })
})
