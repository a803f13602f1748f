// Threads change no bit and no event.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as CANNON from 'clatter-physics/cannon'
import { Bodies, Composite, Engine, Events, Native } from 'clatter-physics/matter'
import { play, setScheduleSeed, spoilDeadRanges } from '../kernel/support.js'
import { kernelOf } from '../support/internals.js'
import { DT, inBothDimensions } from '../support/kit.js'
import { hashAfter, heapOf, isShared, startPool } from './support.js'

inBothDimensions((kit) => {
  let alone
  const expected = () => (alone ??= play(kit))

  for (const count of [2, 7]) {
    test(`${count} threads on tiny blocks give the bits, events and bytes of one`, async (t) => {
      const pool = await startPool(t, count)
      const trace = play(kit, (world, step) => {
        assert.equal(isShared(world), step > 0)
        world.threadPool = pool
        setScheduleSeed(world, 1 + step)
        spoilDeadRanges(world)
      })
      assert.deepEqual(trace, expected())
      assert.equal(pool.count, count)
    })
  }

  test('pools may be given, swapped, taken away and closed between steps', async (t) => {
    const pools = [null, await startPool(t, 2), await startPool(t, 3)]
    const trace = play(kit, (world, step) => {
      world.threadPool = pools[Math.floor(step / 7) % 3]
      setScheduleSeed(world, 3)
      if (step === 100) pools[2].close()
    })
    assert.deepEqual(trace, expected())
  })

  test('a heap grows the memory from any thread, and two of them share a pool', async (t) => {
    const pool = await startPool(t, 3)
    const worlds = [1200, 300].map((count) => Object.assign(heapOf(kit, count), { threadPool: pool }))
    hashAfter(worlds[0], 1)
    const sizeOf = () => kernelOf(worlds[0]).heap.f64.length
    const firstSize = sizeOf()
    hashAfter(worlds[0], 59, () => worlds[1].step(DT))
    assert.ok(worlds.every(isShared) && sizeOf() > firstSize)
    assert.equal(worlds[0].hash(), hashAfter(heapOf(kit, 1200), 60))
    assert.equal(worlds[1].hash(), hashAfter(heapOf(kit, 300), 59))
  })

  test('jobs too small to share keep the order of bounces and of events', async (t) => {
    const traceOf = (threadPool) => {
      const world = Object.assign(heapOf(kit, 900), { threadPool, allowSleep: true })
      const trace = []
      world.defaultContactMaterial.restitution = 0.7
      for (const body of world.bodies) body.on('sleepy', () => trace.push(body.index))
      trace.push(hashAfter(world, 80))
      for (const body of world.bodies.slice(70)) world.removeBody(body)
      for (const body of world.bodies) body.sleepSpeedLimit = 100
      return [hashAfter(world, 3), ...trace]
    }
    assert.deepEqual(traceOf(await startPool(t, 2)), traceOf(null))
  })

  test('a snapshot and bytes from either side of a pool go on exactly on the other', async (t) => {
    const pool = await startPool(t, 2)
    const world = heapOf(kit, 400)
    hashAfter(world, 20)
    const early = world.snapshot()
    const wanted = hashAfter(world, 30)
    for (const threadPool of [pool, pool, null]) {
      world.threadPool = threadPool
      hashAfter(world, 3)
      world.restore(early)
      hashAfter(world, 10)
      const [middle, bytes] = [world.snapshot(), world.toBytes()]
      assert.equal(hashAfter(world, 20), wanted)
      world.threadPool = threadPool ? null : pool
      world.restore(middle)
      assert.equal(hashAfter(world, 20), wanted)
      world.loadBytes(bytes)
      assert.equal(hashAfter(world, 20), wanted)
    }
  })

  test('a crowd in one place keeps the same sample of its pairs', async (t) => {
    t.mock.method(console, 'warn', () => {})
    const threadPool = await startPool(t, 3)
    const crowd = (options) => {
      const world = kit.makeWorld(options)
      for (let i = 0; i < 400; i++) kit.add(world, kit.ball(0.5), 1, i / 1000, 0, { isTrigger: true })
      return hashAfter(world, 3) + world.toBytes().join()
    }
    assert.ok(crowd({ threadPool }) === crowd({}))
    assert.equal(console.warn.mock.callCount(), 2)
  })
})

test('the matter-js drop-in gives the same poses and events', async (t) => {
  const run = (threadPool) => {
    const engine = Engine.create()
    const shapes = Array.from({ length: 300 }, (_, i) => [22 * (i % 30) + (i % 7), -25 * Math.floor(i / 30), 20])
    const bodies = shapes.map(([x, y, size], i) =>
      i % 2 ? Bodies.circle(x, y, 10) : Bodies.rectangle(x, y, size, size),
    )
    Composite.add(engine.world, [Bodies.rectangle(300, 60, 2000, 50, { isStatic: true, angle: 0.05 }), ...bodies])
    const world = Object.assign(Native.world(engine), { threadPool })
    const met = []
    Events.on(engine, 'collisionStart', ({ pairs }) => met.push(pairs.map(({ bodyA }) => bodies.indexOf(bodyA))))
    for (let i = 0; i < 90; i++) Engine.update(engine)
    assert.equal(isShared(world), threadPool !== null)
    return [world.hash(), met]
  }
  assert.deepEqual(run(await startPool(t, 2)), run(null))
})

test('so does the cannon drop-in', async (t) => {
  const { Body, Box, Plane, Vec3, World } = CANNON
  const run = (threadPool) => {
    const world = new World({ gravity: new Vec3(0, 0, -10), threadPool })
    const met = []
    world.addBody(new Body({ shape: new Plane() }))
    for (let i = 0; i < 300; i++) {
      const position = new Vec3(i % 10, Math.floor(i / 10) % 10, 0.6 + Math.floor(i / 100))
      const die = new Body({ mass: 1, shape: new Box(new Vec3(0.3, 0.3, 0.3)), position })
      die.angularVelocity.set(i % 5, i % 7, i % 11)
      die.addEventListener('collide', ({ body }) => met.push([i, body.index]))
      world.addBody(die)
    }
    const hash = hashAfter(world, 60)
    assert.equal(isShared(world), threadPool !== null)
    return [hash, met]
  }
  assert.deepEqual(run(await startPool(t, 2)), run(null))
})
