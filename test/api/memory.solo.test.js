import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as pause } from 'node:timers/promises'
import { Stepper } from '../../src/core/world/stepper.ts'
import { collectGarbage, usedBytes } from '../support/heap.js'
import { DT, inBothDimensions, near, run } from '../support/kit.js'
import { coreOf, kernelOf } from '../support/internals.js'

inBothDimensions(({ C, vec, box, ball, add, addGround, makeWorld }) => {
  const shape = ball(0.5)
  function drop(height) {
    const world = makeWorld()
    addGround(world)
    return add(world, shape, 1, 0, height)
  }

  test('a world may be parked by its own listener, in the middle of a step', () => {
    const [troubled, calm] = [drop(0.5), drop(0.5)]
    const kernel = kernelOf(troubled.world)
    const park = () => {
      for (let i = 0; kernel.running !== null; i++) assert.ok(makeWorld() && i < 5000)
    }
    for (const type of ['collide', 'preStep', 'preSolve', 'postSolve']) {
      troubled.world.addEventListener(type, park)
    }
    for (const body of [troubled, calm]) run(body.world, 0.1, () => body.applyForce(vec(9, 0)))
    assert.equal(troubled.world.hash(), calm.world.hash())
  })

  test('worlds that are made and dropped in one loop leave nothing behind', () => {
    const before = usedBytes()
    for (let i = 0; i < 1000; i++) {
      const world = makeWorld()
      add(world, shape, 1, 0, 0)
    }
    assert.ok(usedBytes() - before < 8e6)
  })

  test('a dropped world is collected, though its shape and material live on', async () => {
    const material = new C.Material()
    const dropped = (() => {
      const body = drop(1)
      body.material = material
      body.world.step(DT)
      return new WeakRef(body.world)
    })()
    // A shape's `body` is the last that it was added to.
    new C.Body({ shape, material })
    await pause(0)
    collectGarbage()
    assert.equal(dropped.deref(), undefined)
  })

  test('memory stays flat while bodies, shapes and materials come and go', () => {
    const world = makeWorld()
    addGround(world)
    world.addEventListener('collide', () => {})
    const live = []
    const churn = (cycles) => {
      for (let i = 0; i < cycles; i++) {
        const own = i % 8 ? { shape } : { shape: box(0.3 + i / 1e6), material: new C.Material() }
        live.push(add(world, undefined, 1, (i % 40) - 20, 0.3, own))
        live.at(-1).position.y = 0.31
        if (live.length > 30) world.removeBody(live.shift())
        if (i % 50 === 0) world.step(DT)
      }
      return [kernelOf(world).exports.heapTop(), usedBytes()]
    }
    const [kernelBefore, before] = churn(2000)
    const [kernelAfter, after] = churn(6000)
    assert.ok(kernelAfter - kernelBefore < 16384, `the kernel grew by ${kernelAfter - kernelBefore}`)
    assert.ok(after - before < 1e6, `the heap grew by ${after - before}`)
  })

  test('running out of memory is a clear error that changes nothing', (t) => {
    const { world } = drop(0.5)
    const kernel = kernelOf(world)
    const greedy = ball(1)
    t.mock.method(coreOf(greedy), 'encode', () => [{ geometry: { byteLength: 2 ** 31 } }])
    const body = new C.Body({ shape: greedy })
    const [hash, top] = [world.hash(), kernel.exports.heapTop()]
    assert.throws(() => world.addBody(body), /RangeError: World: out of memory/)
    assert.throws(() => world.bodies[1].addShape(greedy), /out of memory/)
    assert.deepEqual([world.hash(), kernel.exports.heapTop(), body.world], [hash, top, null])
    run(world, 0.2)
    near(world.bodies[1].position.y, 0.5, 0.01)
  })

  test('steady steps and rays allocate next to nothing', (t) => {
    Stepper.validates = false
    t.after(() => (Stepper.validates = true))
    const body = drop(0.5)
    body.allowSleep = false
    const [{ world }, from, to, options, result] = [body, vec(0.1, 5), vec(0.1, -5), {}, new C.RaycastResult()]
    const bytesPerFrame = () => {
      const before = process.memoryUsage().heapUsed
      for (let i = 0; i < 2000; i++) {
        world.step(DT)
        world.raycastClosest(from, to, options, result)
      }
      return (process.memoryUsage().heapUsed - before) / 2000
    }
    // Code that has not been optimised yet boxes its numbers, and a collection makes a round look negative.
    const rounds = []
    const isNextToNothing = (bytes) => bytes >= 0 && bytes < 8
    while (rounds.length < 100 && !rounds.some(isNextToNothing)) rounds.push(bytesPerFrame())
    assert.ok(rounds.some(isNextToNothing), `bytes per frame: ${rounds}`)
  })

  // Last, since it leaves the pool large.
  test('a thousand worlds live and step at once, as each would alone', () => {
    const alone = drop(0.52)
    alone.velocity.x = 1
    run(alone.world, 3 * DT)
    const bodies = Array.from({ length: 1000 }, () => drop(0.52))
    for (const body of bodies) body.velocity.x = 1
    for (let i = 0; i < 3; i++) for (const { world } of bodies) world.step(DT)
    assert.ok(bodies.every((body) => body.position.x === alone.position.x && body.world.hash() === alone.world.hash()))
  })
})
