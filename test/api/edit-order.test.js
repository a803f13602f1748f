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

  test('a read halfway through an edit of `shapes` sees it, and changes nothing of what follows', () => {
    const [quiet, asking] = [stack(), stack()]
    const arm = box(0.25)
    for (const { world, crates } of [quiet, asking]) {
      crates[2].addShape(arm, vec(1, 0))
      world.step(DT)
      crates[2].shapes.pop()
    }
    assert.deepEqual(asking.world.overlapPoint(vec(1, 2.5)), [])
    assert.ok(asking.crates[2].aabb.upperBound.x < 0.6)
    assert.equal(asking.world.toJSON().bodies.at(-1).shapes.length, 1)
    for (const { world, crates } of [quiet, asking]) {
      crates[2].shapes.push(arm)
      assert.equal(world.overlapPoint(vec(1, 2.5)).length, 1)
      run(world, 0.2)
      assert.equal(crates[2].shapeOffsets[1].x, 1)
    }
    assert.equal(asking.world.hash(), quiet.world.hash())
  })
})
