// 5,000 bodies at one point would make 12.5 million pairs.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { kernelBytes } from '../support/heap.js'
import { DT, inBothDimensions, near } from '../support/kit.js'

const COUNT = 5000

inBothDimensions(({ C, box, ball, add, addGround, makeWorld, broadphases }) => {
  test('5,000 kinematic bodies at one point take bounded memory too', (t) => {
    t.mock.method(console, 'warn', () => {})
    const world = makeWorld()
    for (let i = 0; i < COUNT; i++) add(world, ball(0.5), 0, 0, 0, { type: C.Body.KINEMATIC })
    world.step(DT)
    assert.ok(kernelBytes(world) < 300e6, `they took ${kernelBytes(world)} bytes`)
  })

  test('5,000 bodies at one point part gently in bounded memory, alike under every broadphase', (t) => {
    const warn = t.mock.method(console, 'warn', () => {})
    const hashes = broadphases().map((broadphase) => {
      const world = makeWorld({ broadphase })
      addGround(world)
      const bystander = add(world, box(0.5), 1, 40, 0.5)
      const shapes = [box(0.5), ball(0.5)]
      const bodies = Array.from({ length: COUNT }, (_, i) => add(world, shapes[i % 2], 1, 0, 0.5))
      world.step(DT)
      assert.ok(kernelBytes(world) < 300e6, `${broadphase.constructor.name} took ${kernelBytes(world)} bytes`)
      for (const { position, velocity } of bodies)
        assert.ok(position.y > 0.4 && velocity.length() < 30, `${position} at ${velocity}`)
      assert.ok(bodies.filter(({ position }) => position.x !== 0).length > COUNT / 2, 'most have begun to part')
      near(bystander.position.y, 0.5, 0.01)
      return world.hash()
    })
    assert.equal(new Set(hashes).size, 1)
    assert.deepEqual(
      warn.mock.calls.map((call) => /so many shapes overlap/.test(call.arguments[0])),
      Array(4).fill(true),
    )
  })
})
