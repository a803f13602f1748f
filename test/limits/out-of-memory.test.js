// A WebAssembly memory that really cannot grow. Each test file has a process of its own, so the flag affects no other.
// test/hardening/starving.test.js fails each single allocation of a step in turn.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setFlagsFromString } from 'node:v8'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

const PAGES = 96
const OUT_OF_MEMORY = /^RangeError: World: out of memory/

// Unpacking a kernel takes more than that for a moment, so it is done first. See no-room-to-start.test.js.
for (const { World } of [flat, solid]) new World()
setFlagsFromString(`--wasm-max-mem-pages=${PAGES}`)

/** Returns how many calls got through. */
function untilFull(call) {
  let count = 0
  assert.throws(() => {
    for (; count < 1e6; count++) call(count)
  }, OUT_OF_MEMORY)
  return count
}

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld, broadphases }) => {
  const shape = box(0.5)

  /** A world with a crate at rest and a weight on a rod, and a check that both are as they were and that it all works. */
  function setUp(options) {
    const world = makeWorld(options)
    const ground = add(world, box(2e4, 1, 5), 0, 0, -1)
    const crate = add(world, shape, 1, -5, 0.5)
    const weight = add(world, shape, 1, -9, -4)
    world.addConstraint(new C.DistanceConstraint(ground, weight, { pivotA: vec(-9, 0) }))
    let touches = 0
    world.addEventListener('beginContact', () => touches++)
    world.addEventListener('endContact', () => touches--)
    run(world, 0.1)
    function assertUsable() {
      const dropped = add(world, ball(0.5), 1, -5, 1.6)
      run(world, 0.5)
      near(crate.position.y, 0.5, 0.01, 'the crate')
      near(dropped.position.y, 1.5, 0.01, 'the ball on it')
      near(weight.position.y, -4, 0.01, 'the weight')
      assert.equal(touches, 2, 'contacts that began and did not end')
      assert.equal(world.overlapPoint(crate.position)[0], crate)
    }
    const removeRest = () =>
      world.bodies
        .slice(3)
        .reverse()
        .forEach((body) => world.removeBody(body))
    return { world, crate, assertUsable, removeRest }
  }

  test('adding bodies is refused, and the room of those that are removed can be used again', () => {
    const { world, assertUsable, removeRest } = setUp()
    const fill = () => untilFull((i) => add(world, shape, 1, 2 * i, 0.5))
    const count = fill()
    assert.ok(count > 3000, `only ${count} fitted`)
    assert.equal(world.bodies.length, 3 + count)
    removeRest()
    assert.ok(fill() > 0.95 * count)
    removeRest()
    assertUsable()
  })

  test('adding shapes is refused, by the call or by the next step', () => {
    const { world, assertUsable, removeRest } = setUp()
    const count = untilFull((i) => {
      const body = add(world, undefined, 0, 3 * i, 9)
      for (let k = 0; k < 20; k++) body.addShape(box(0.5 + i / 1e4 + k / 1e6), vec(0, 2 * k))
      if (i % 20 === 0) world.step(DT)
    })
    assert.ok(count > 100, `only ${count} fitted`)
    removeRest()
    assertUsable()
  })

  test('a shape that is too large is refused, and the world goes on untouched', () => {
    const { world, crate, assertUsable } = setUp()
    const large = is3D
      ? C.Trimesh.createTorus(9, 1, 300, 300)
      : new C.Chain(Array.from({ length: 600_000 }, (_, i) => vec(i, i % 2)))
    const hash = world.hash()
    assert.throws(() => add(world, large, 0, 0, 50), OUT_OF_MEMORY)
    assert.throws(() => world.bodies[0].addShape(large), OUT_OF_MEMORY)
    assert.deepEqual([world.hash(), world.bodies.length, world.contacts[0].bi.world], [hash, 3, crate.world])
    assertUsable()
  })

  test('too many joints fail each step until some are removed', () => {
    const { world, assertUsable, removeRest } = setUp()
    const links = Array.from({ length: 100 }, (_, i) => add(world, undefined, 1, i, 9))
    const joints = Array.from({ length: 40_000 }, (_, i) => new C.LockConstraint(links[i % 99], links[(i % 99) + 1]))
    for (const joint of joints) world.addConstraint(joint)
    for (let i = 0; i < 2; i++) assert.throws(() => world.step(DT), OUT_OF_MEMORY)
    for (const joint of joints.slice(99).reverse()) world.removeConstraint(joint)
    links[0].velocity.x = 100
    run(world, 0.1)
    near(links[1].position.x - links[0].position.x, 1, 0.05, 'a joint that is left')
    removeRest()
    assertUsable()
  })

  for (const [index, { constructor }] of broadphases().entries()) {
    test(`a step that runs out throws, wherever that happens: ${constructor.name}`, () => {
      const places = new Set()
      // The more bodies there are, the earlier in the step the memory ends.
      for (let count = 1200, isRefused = false; !isRefused; count = Math.round(count * 1.15)) {
        const { world, assertUsable, removeRest } = setUp({ broadphase: broadphases()[index] })
        const { time } = world
        const bodies = []
        try {
          for (let i = 0; i < count; i++) bodies.push(add(world, shape, 1, i >> 2, 0.5 + (i % 4)))
        } catch (error) {
          assert.match(String(error), OUT_OF_MEMORY)
          isRefused = true
        }
        try {
          world.step(DT)
        } catch (error) {
          assert.match(String(error), OUT_OF_MEMORY)
          assert.equal(world.time, time)
          places.add(error.stack.match(/kernel\/pipeline\/[\w/-]+/)?.[0])
        }
        for (const [i, body] of bodies.entries()) near(body.position.y, 0.5 + (i % 4), 0.01)
        removeRest()
        assertUsable()
      }
      assert.ok(places.size >= 3, `it ran out only in ${[...places]}`)
    })
  }

  test('a snapshot from before brings back a world that has run out', () => {
    const { world, assertUsable } = setUp()
    const [snapshot, hash] = [world.snapshot(), world.hash()]
    for (let i = 0; i < 2000; i++) add(world, shape, 1, 9, 9)
    assert.throws(() => world.step(DT), OUT_OF_MEMORY)
    world.restore(snapshot)
    assert.equal(world.hash(), hash)
    assertUsable()
  })
})
