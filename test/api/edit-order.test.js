import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, run } from '../support/kit.js'

inBothDimensions(({ C, vec, box, add, addGround, makeWorld }) => {
  function stack() {
    const world = makeWorld()
    addGround(world)
    const crates = [0, 1, 2].map((i) => add(world, box(0.5), 1, 0, 0.5 + i))
    run(world, 0.3)
    return { world, crates }
  }

  test('a body that is put to sleep is not woken by an earlier edit of its neighbour, whichever was added first', () => {
    for (const neighbour of [0, 2]) {
      const { crates } = stack()
      crates[neighbour].isTrigger = true
      crates[1].sleep()
      assert.equal(crates[1].sleepState, C.Body.SLEEPING)
    }
  })

  test('a query sees an edit, and one that is then taken back has ended no contact', () => {
    const [quiet, asking] = [stack(), stack()]
    for (const { crates } of [quiet, asking]) crates[0].collisionFilterMask = 0
    assert.deepEqual(asking.world.overlapPoint(vec(0, 0.5)), [])
    for (const { world, crates } of [quiet, asking]) {
      crates[0].collisionFilterMask = -1
      world.addEventListener('endContact', () => assert.fail('a contact ended'))
      world.step(DT)
    }
    assert.equal(asking.world.hash(), quiet.world.hash())
  })
})
