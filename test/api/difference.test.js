import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as flat from '../../src/2d/index.ts'
import * as solid from '../../src/3d/index.ts'
import { tablesOf } from '../support/internals.js'
import { inBothDimensions, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, add, addGround, makeWorld }) => {
  function twins() {
    return [0, 1].map(() => {
      const world = makeWorld()
      addGround(world)
      for (let i = 0; i < 4; i++) add(world, box(0.4), 1, 2 * i, 3, i === 3 ? { centerOfMass: vec(0.1, 0) } : {})
      run(world, 0.1)
      return world
    })
  }
  const sent = (world) => JSON.parse(JSON.stringify(world.bodyHashes()))

  test('worlds with one hash have no difference, whatever the sign of a zero', () => {
    const [a, b] = twins()
    a.bodies[1].force.x = 1
    a.bodies[1].force.x = -0
    assert.equal(a.hash(), b.hash())
    for (const other of [a, b, new Proxy(b, {}), sent(b), Int32Array.from(sent(b)), C.World.fromBytes(b.toBytes())])
      assert.equal(a.firstDifference(other), null)
  })

  test('the least change of any quantity is found, and named', () => {
    const components = (name, axes) => Array.from(axes, (axis) => `${name}.${axis}`)
    const quantities = [
      ...['position', 'velocity', 'force'].flatMap((name) => components(name, is3D ? 'xyz' : 'xy')),
      ...['angularVelocity', 'torque'].flatMap((name) => (is3D ? components(name, 'xyz') : name)),
      ...(is3D ? components('quaternion', 'xyzw') : ['angle']),
    ]
    for (const quantity of quantities) {
      const [a, b] = twins()
      const [name, axis] = quantity.split('.')
      const [holder, key] = axis ? [b.bodies[2][name], axis] : [b.bodies[2], name]
      const value = holder[key]
      holder[key] = value * (1 + Number.EPSILON) || Number.MIN_VALUE
      b.bodies[3].velocity.x = 9
      assert.notEqual(a.hash(), b.hash())
      const { body, ...named } = a.firstDifference(b)
      assert.equal(body, a.bodies[2])
      assert.deepEqual(named, { index: 2, quantity, values: [value, holder[key]] })
      assert.deepEqual(a.firstDifference(sent(b)), { index: 2, body, quantity: null, values: null })
    }
  })

  test('a position is that of the origin, and sleep counts', () => {
    const [a, b] = twins()
    b.bodies[4].position.x = 7
    assert.deepEqual(a.firstDifference(b).values, [a.bodies[4].position.x, 7])
    a.bodies[1].velocity.y = 0
    b.bodies[1].sleep()
    const { index, quantity, values } = a.firstDifference(b)
    assert.deepEqual([index, quantity, values], [1, 'sleepState', [C.Body.AWAKE, C.Body.SLEEPING]])
    assert.equal(a.firstDifference(sent(b)).index, 1)
  })

  test('a body that only one world has is a difference', () => {
    const [a, b] = twins()
    const body = add(b, box(1), 1, 20, 20)
    for (const given of [(world) => world, sent]) {
      assert.deepEqual(a.firstDifference(given(b)), { index: 5, body: null, quantity: 'bodies.length', values: [5, 6] })
      assert.deepEqual(b.firstDifference(given(a)), { index: 5, body, quantity: 'bodies.length', values: [6, 5] })
    }
  })

  test('comparing sees `bodies` as the hash does, and applies no edit', () => {
    const [a, b] = twins()
    for (const world of [a, b]) world.bodies[1].velocity.x = 1
    b.bodies.reverse()
    assert.deepEqual([b.hash(), b.bodyHashes(), a.firstDifference(b)], [a.hash(), a.bodyHashes(), null])
    b.bodies.splice(1, 1)
    assert.deepEqual(b.bodyHashes(), a.bodyHashes().toSpliced(3, 1))
    assert.equal(a.firstDifference(b).index, 3)
    assert.ok(tablesOf(a).bodies.isEdited && tablesOf(b).bodies.isEdited)
  })

  test('anything but a world of the same dimension or its hashes is refused', () => {
    const [world] = twins()
    for (const bad of [undefined, null, world.hash(), {}, new (is3D ? flat : solid).World()])
      assert.throws(() => world.firstDifference(bad), /TypeError: World: other must be a \dD World, or the result of/)
    assert.throws(() => world.firstDifference([1, '2']), /TypeError: World: other\[1\] must be a number/)
    assert.throws(() => world.firstDifference([0.5]), /RangeError: World: other\[0\] must be a 32-bit integer/)
  })
})
