// What threads rely on: the size and the order of blocks of work change nothing.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { kernelOf } from '../support/internals.js'
import { inBothDimensions } from '../support/kit.js'
import { play, setScheduleSeed } from './support.js'

/** Some of the context is still rubbish after the last block of a step. */
const hasRubbish = (world) =>
  Buffer.from(kernelOf(world).heap.bytes(0, kernelOf(world).exports.stateStart() + (1 << 15))).includes(
    Buffer.alloc(256, 0xff),
  )

inBothDimensions((kit) => {
  test('blocks of any size, in any order and with rubbish in the context, give the same bits and events', () => {
    const expected = play(kit, (world) => assert.ok(!hasRubbish(world)))
    for (const type of ['beginContact', 'endContact', 'sleep', 'wakeup']) {
      assert.ok(expected.filter((line) => line.startsWith(type)).length > 50, `the scene has ${type} events`)
    }
    for (const seedOf of [() => 7, () => 14, (step) => 1 + 37 * step]) {
      const trace = play(kit, (world, step) => {
        assert.equal(hasRubbish(world), step > 0, 'the seed takes effect')
        setScheduleSeed(world, seedOf(step))
      })
      assert.deepEqual(trace, expected)
    }
  })
})
