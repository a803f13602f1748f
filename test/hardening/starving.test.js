// Fails each allocation of a busy scene in turn: bodies, shapes, joints, tree nodes, pairs, patches, solver pages,
// events and queries. test/limits/ has the same against a memory that really cannot grow.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near, run } from '../support/kit.js'
import { failAllocation } from '../support/starve.js'

const OUT_OF_MEMORY = /^RangeError: World: out of memory/

inBothDimensions(({ C, vec, box, ball, add, addGround, makeWorld, broadphases }) => {
  /** Keeps the pairs that have begun and not ended, and fails on any event out of turn. */
  function followContacts(world) {
    const open = new Set()
    const keyOf = ({ bodyA, bodyB }) => [bodyA.id, bodyB.id].sort().join()
    world.addEventListener('beginContact', (event) => {
      assert.ok(!open.has(keyOf(event)), 'a contact began twice')
      open.add(keyOf(event))
    })
    world.addEventListener('endContact', (event) => assert.ok(open.delete(keyOf(event)), 'a contact ended twice'))
    world.addEventListener('collide', ({ contact }) => near(contact.ni.length(), 1, 1e-3))
    return open
  }

  /** Returns how many calls ran out of memory. Each is simply made again. */
  function play(count, broadphase) {
    const world = makeWorld({ broadphase })
    const open = followContacts(world)
    const shape = box(0.5)
    const make = (x, y, options) => new C.Body({ shape, mass: 1, position: vec(x, y), ...options })
    const crates = Array.from({ length: 6 }, (_, i) =>
      make(2 * (i >> 1), 0.5 + (i % 2), { material: new C.Material() }),
    )
    const [bob, passer] = [make(9, 3, { shape: ball(0.2) }), make(-3, 0.5)]
    const rope = new C.DistanceConstraint(make(9, 5, { mass: 0 }), bob)
    const steps = Array(3).fill(() => world.step(DT))
    addGround(world)
    const start = world.snapshot()
    const calls = [
      ...[...crates, bob, passer].map((body) => () => world.addBody(body)),
      () => world.addConstraint(rope),
      ...steps,
      () => assert.equal(world.overlapShape(shape, vec(0.2, 1)).length, 2),
      () => world.removeBody(passer),
      () => world.snapshot(),
      ...steps,
    ]
    let failures = 0
    failAllocation(world, count)
    for (const call of calls) {
      try {
        call()
      } catch (error) {
        assert.match(String(error), OUT_OF_MEMORY)
        failures++
        call()
      }
    }
    failAllocation(world, 0)
    run(world, 0.2)
    for (const [i, crate] of crates.entries()) near(crate.position.y, 0.5 + (i % 2), 0.01, `crate ${i} after ${count}`)
    near(bob.position.y, 3, 0.01)
    assert.deepEqual([world.bodies.length, open.size, passer.world], [8, 6, null])
    world.restore(start)
    assert.equal(world.bodies.length, 1)
    return failures
  }

  for (const [index, { constructor }] of broadphases().entries()) {
    test(`whichever allocation fails, the world goes on and every contact ends once: ${constructor.name}`, () => {
      let count = 1
      while (play(count, broadphases()[index]) > 0) count++
      assert.ok(count > 50, `only ${count} allocations were tried`)
    })
  }

  test('a body that could not be added is in no world, and a snapshot from before comes back exactly', () => {
    const world = makeWorld()
    addGround(world)
    add(world, box(0.5), 1, 0, 0.6, { velocity: vec(3, 0) })
    run(world, 0.1)
    const snapshot = world.snapshot()
    run(world, 0.2)
    const hash = world.hash()
    const late = new C.Body({ shape: ball(1), mass: 1, position: vec(5, 5) })
    failAllocation(world, 2)
    assert.throws(() => world.addBody(late), OUT_OF_MEMORY)
    assert.deepEqual([late.world, late.position.x, world.bodies.length], [null, 5, 2])
    world.restore(snapshot)
    run(world, 0.2)
    assert.equal(world.hash(), hash)
  })

  test('a world that has run out may be parked before it is used again', () => {
    const world = makeWorld()
    addGround(world)
    const crate = add(world, box(0.5), 1, 0, 0.5)
    failAllocation(world, 3)
    assert.throws(() => world.step(DT), OUT_OF_MEMORY)
    for (let i = 0; i < 30; i++) makeWorld()
    run(world, 0.5)
    near(crate.position.y, 0.5, 0.01)
  })
})
