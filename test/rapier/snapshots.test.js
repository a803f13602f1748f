import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { describeBodies, newGame, play } from './random-game.js'
import { near, nearVector, R, v } from './support.js'

const SEEDS = Number(process.env.RAPIER_SEEDS ?? 4)
const asText = (value) => JSON.stringify(value)

test('a snapshot at any moment of a random game goes on as the game does, with the same events', () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const world = newGame()
    const touching = new Set()
    for (let round = 0; round < 8; round++) {
      const copy = R.World.restoreSnapshot(world.takeSnapshot())
      assert.equal(asText(describeBodies(copy)), asText(describeBodies(world)))
      const [expected, actual] = [world, copy].map((each) => play(each, 1000 * seed + 20 * round, 20))
      expected.forEach((step, i) =>
        assert.equal(asText(actual[i]), asText(step), `seed ${seed}, round ${round}, step ${i}`),
      )
      for (const [a, b, started] of expected.flatMap(({ touches }) => touches)) {
        assert.equal(touching.delete(`${a} ${b}`), !started, `seed ${seed}: starts and ends take turns`)
        if (started) touching.add(`${a} ${b}`)
      }
    }
  }
})

test('a snapshot of the first version opens whole', () => {
  const world = R.World.restoreSnapshot(readFileSync(new URL('version-1.bin', import.meta.url)))
  const expected = JSON.parse(readFileSync(new URL('version-1.json', import.meta.url), 'utf8'))
  assert.deepEqual(
    world.bodies.getAll().map(({ handle }) => handle),
    expected.bodies.map(([handle]) => handle),
  )
  describeBodies(world).forEach(([, ...vectors], i) => {
    for (const k of [0, 1, 2]) nearVector(vectors[k], expected.bodies[i][k + 1], 1e-6)
  })
  assert.deepEqual([world.colliders.len(), world.impulseJoints.len(), world.multibodyJoints.len()], expected.counts)
  world.bodies.getAll().forEach((body, i) => near(body.mass(), expected.masses[i], 1e-6))
  nearVector(world.gravity, v(0, -10))
  assert.equal(play(world, 1, 10).length, 10)
})

test('bytes that are not a whole snapshot are refused with the cause', () => {
  const bytes = newGame().takeSnapshot()
  const changed = (at) => bytes.map((byte, i) => byte + (i === at))
  assert.throws(() => R.World.restoreSnapshot('text'), /Uint8Array/)
  assert.throws(() => R.World.restoreSnapshot(new Uint8Array(99)), /Rapier's own cannot be read/)
  assert.throws(() => R.World.restoreSnapshot(changed(0)), /later version/)
  assert.throws(() => R.World.restoreSnapshot(changed(200)), /damaged/)
  assert.throws(() => R.World.restoreSnapshot(bytes.subarray(0, 400)), /cut short/)
})
