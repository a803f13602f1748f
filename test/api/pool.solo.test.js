import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as pause } from 'node:timers/promises'
import * as C from '../../src/2d/index.ts'
import { Kernel } from '../../src/bridge/kernel.ts'
import { KernelPool } from '../../src/bridge/kernel-pool.ts'
import { collectGarbage } from '../support/heap.js'
import { coreOf } from '../support/internals.js'

const { packed } = coreOf(new C.World()).dimension.pool

/** A pool of its own, in a runtime that grants so many memories and has these `process.versions`. */
function setUp(t, { memories = Infinity, versions = process.versions } = {}) {
  const { Instance } = WebAssembly
  const counts = { made: 0, refused: 0, parked: 0 }
  t.mock.method(WebAssembly, 'Instance', function (...given) {
    // Unpacking the kernel runs a module too.
    if (!given[1]?.host) return new Instance(...given)
    if (counts.made < memories) return (counts.made++, new Instance(...given))
    counts.refused++
    throw new RangeError('Out of memory: Cannot allocate Wasm memory for new instance')
  })
  const real = Object.getOwnPropertyDescriptor(process, 'versions')
  Object.defineProperty(process, 'versions', { value: versions })
  const pool = new KernelPool(packed, 2)
  Object.defineProperty(process, 'versions', real)

  class Room extends Kernel {
    uses = 0
    tally = this.exports.allocate(4) >> 2
    use() {
      this.touch()
      assert.ok(this.exports.heapTop() > 0)
      assert.equal(this.heap.i32[this.tally]++, this.uses++)
    }
    evict() {
      counts.parked++
      super.evict()
    }
  }
  const make = (length) => Array.from({ length }, () => new Room(pool, pool))
  /** Uses each in turn, and returns how many were parked in a round once that has settled. */
  function parkedPerRound(rooms) {
    for (let round = 0; round < 4; round++) rooms.forEach((room) => room.use())
    counts.parked = 0
    for (let round = 0; round < 10; round++) rooms.forEach((room) => room.use())
    return counts.parked / 10
  }
  return { pool, counts, make, parkedPerRound }
}

test('in Node, a thousand worlds that are in use have an instance each', (t) => {
  const { counts, make, parkedPerRound } = setUp(t)
  assert.equal(parkedPerRound(make(1000)), 0)
  assert.equal(counts.made, 1000)
})

test('new worlds take over from those that are no longer used, without waiting for the collector', (t) => {
  const { counts, make, parkedPerRound } = setUp(t)
  for (let match = 0; match < 10; match++) assert.equal(parkedPerRound(make(100)), 0)
  assert.equal(counts.made, 100)
})

for (const [name, versions] of Object.entries({ 'a page': {}, Electron: { node: '20', electron: '30' } })) {
  test(`in ${name} there are 24 instances, and only the worlds beyond them take turns`, (t) => {
    const { counts, make, parkedPerRound } = setUp(t, { versions })
    assert.ok(parkedPerRound(make(25)) <= 2)
    assert.ok(parkedPerRound(make(30)) <= 10)
    assert.ok(parkedPerRound(make(200)) <= 200)
    assert.equal(parkedPerRound(make(24)), 0)
    assert.equal(counts.made, 24)
  })
}

for (const [memories, kept] of [
  [125, 62],
  [30, 24],
  [3, 3],
]) {
  test(`a runtime that grants ${memories} memories refuses once, and the pool keeps ${kept}`, (t) => {
    const { pool, counts, make, parkedPerRound } = setUp(t, { memories })
    parkedPerRound(make(200))
    assert.deepEqual([counts.refused, pool.instances.length], [1, kept])
  })
}

test('a shape that outlives its worlds forgets them', async () => {
  const shape = new C.Circle(1)
  for (let round = 0; round < 10; round++) {
    for (let i = 0; i < 50; i++) new C.World().addBody(new C.Body({ shape }))
    collectGarbage()
    await pause(5)
  }
  assert.ok(coreOf(shape).audience.size < 200, `${coreOf(shape).audience.size} of 500 are left`)
})
