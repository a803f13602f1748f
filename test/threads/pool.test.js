// The life of a pool, and workers that fail.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import * as flat from 'clatter-physics/2d'
import { ThreadPool } from 'clatter-physics/threads'
import { Crew } from '../../src/threads/crew.ts'
import { DT, kitFor } from '../support/kit.js'
import { failAllocation } from '../support/starve.js'
import { hashAfter, heapOf, isShared, startPool } from './support.js'

const kit = kitFor(flat, 2)

/** Lists the workers that are made from now on. `prefixOf` gives code for each to run first. */
function watchWorkers(t, prefixOf = () => '') {
  const workers = []
  const real = process.getBuiltinModule
  class Watched extends Worker {
    constructor(source, options) {
      super(`${prefixOf(workers.length)};${source}`, options)
      workers.push(this)
    }
  }
  t.mock.method(process, 'getBuiltinModule', (name) => (/worker_threads/.test(name) ? { Worker: Watched } : real(name)))
  return workers
}

test('a pool has as many threads as there are cores, and refuses a count that is not from 1 to 64', async (t) => {
  assert.equal((await startPool(t)).count, availableParallelism())
  for (const count of [0, -1, 1.5, 65]) assert.throws(() => new ThreadPool(count), /RangeError: ThreadPool: count/)
  for (const count of ['2', null]) assert.throws(() => new ThreadPool(count), /TypeError: ThreadPool: count/)
})

test('a world takes a pool, also through a proxy, or null, and nothing else', async (t) => {
  const pool = await startPool(t, 1)
  const world = new flat.World({ threadPool: new Proxy(pool, {}) })
  for (const value of [2, undefined, { count: 2 }])
    assert.throws(() => (world.threadPool = value), /TypeError: World.*threadPool must be a ThreadPool/)
  assert.equal(world.threadPool, pool)
  assert.deepEqual([pool.count, pool.reason], [1, null])
  assert.equal(flat.World.fromJSON(world.toJSON()).threadPool, null)
})

test('a world works alone until the pool is ready, while it is small, and once the pool is closed', async (t) => {
  const workers = watchWorkers(t, () => 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300)')
  const pool = new ThreadPool(2)
  const sizes = [Crew.minAwakeBodies - 1, Crew.minAwakeBodies]
  const worlds = sizes.map((count) => Object.assign(heapOf(kit, count), { threadPool: pool }))
  const stepAll = () => worlds.map((world) => (world.step(DT), isShared(world)))
  const early = stepAll()
  assert.ok(pool.count === 2 || !early.includes(true))
  await pool.ready
  assert.deepEqual(stepAll(), [false, true])
  pool.close()
  assert.deepEqual([stepAll(), pool.count, pool.reason], [[false, false], 1, 'The pool has been closed.'])
  assert.equal(worlds[1].hash(), hashAfter(heapOf(kit, sizes[1]), 3))
  workers[0].ref()
  await once(workers[0], 'exit')
})

test('a world that has calmed down calls no workers until it is large again', async (t) => {
  const world = Object.assign(heapOf(kit, 600), { threadPool: await startPool(t, 2) })
  const calls = t.mock.method(Atomics, 'store').mock
  const callsInStep = async (minAwakeBodies) => {
    Crew.minAwakeBodies = minAwakeBodies
    calls.resetCalls()
    // A worker that is still looking for jobs needs no call.
    for (let tries = 0; tries < 5 && calls.callCount() === 0; tries++) {
      await sleep(30)
      world.step(DT)
    }
    return calls.callCount() > 0
  }
  assert.deepEqual([await callsInStep(600), await callsInStep(601), await callsInStep(600)], [true, false, true])
})

test('a listener may close the pool or take it away in the middle of a step', async (t) => {
  for (const interrupt of [(world) => world.threadPool.close(), (world) => (world.threadPool = null)]) {
    const world = Object.assign(heapOf(kit, 300), { threadPool: await startPool(t, 2) })
    world.on('preStep', () => world.stepnumber === 10 && interrupt(world))
    assert.equal(hashAfter(world, 20), hashAfter(heapOf(kit, 300), 20))
  }
})

test('after a step, a worker goes to sleep until it is next called', async (t) => {
  const report = `const { wait } = Atomics
    Atomics.wait = (...given) => (require('node:worker_threads').parentPort.postMessage(given[3] ?? 'for good'), wait(...given))`
  const workers = watchWorkers(t, () => report)
  const world = Object.assign(heapOf(kit, 600), { threadPool: await startPool(t, 2) })
  const naps = []
  workers[0].on('message', (nap) => naps.push(nap))
  hashAfter(world, 10)
  // A worker that went on spinning would report nothing more, and one that polled would never stop reporting.
  for (let seen = -1; seen < naps.length || naps.length === 0; await sleep(100)) seen = naps.length
  assert.equal(naps.at(-1), 'for good')
})

test('a worker that cannot start is done without', async (t) => {
  watchWorkers(t, (index) => (index === 0 ? 'throw new Error("No room.")' : ''))
  const pool = await startPool(t, 3)
  assert.deepEqual([pool.count, pool.reason], [2, 'A worker could not be started. Error: No room.'])
  assert.equal(hashAfter(Object.assign(heapOf(kit, 600), { threadPool: pool }), 20), hashAfter(heapOf(kit, 600), 20))
})

test('so is one that is ended between steps', async (t) => {
  const workers = watchWorkers(t)
  const pool = await startPool(t, 3)
  const world = Object.assign(heapOf(kit, 600), { threadPool: pool })
  for (const worker of workers) {
    hashAfter(world, 10)
    await sleep(20)
    worker.ref()
    await worker.terminate()
  }
  assert.deepEqual([pool.count, pool.reason], [1, 'A worker has stopped. It was terminated.'])
  assert.equal(hashAfter(world, 10), hashAfter(heapOf(kit, 600), 30))
})

test('where shared memory is refused, the world goes on alone', async (t) => {
  const pool = await startPool(t, 2)
  t.mock.method(WebAssembly, 'Memory', function () {
    throw new RangeError('could not allocate memory')
  })
  assert.equal(hashAfter(Object.assign(heapOf(kit, 300), { threadPool: pool }), 5), hashAfter(heapOf(kit, 300), 5))
  assert.match(pool.reason, /refused so much shared memory/)
})

/** Takes a step in whose first job an allocation fails. If it is `inWorker`, the caller holds back until then. */
function stepIntoFailure(t, world, inWorker) {
  const { store, notify } = Atomics
  const stores = t.mock.method(Atomics, 'store', (...given) => {
    const isPending = failAllocation(world, 1)
    stores.mock.restore()
    const notices = t.mock.method(Atomics, 'notify', (...bell) => {
      notices.mock.restore()
      notify(...bell)
      while (inWorker && isPending()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    })
    return inWorker ? store(...given) : 0
  })
  world.step(DT)
}

function assertGoesOn(world) {
  hashAfter(world, 120)
  assert.equal(world.bodies.length, 601)
  for (const { mass, position } of world.bodies) assert.ok(!mass || (position.y > 0.3 && position.y < 18))
}

for (const inWorker of [false, true]) {
  test(`running out of memory in ${inWorker ? "a worker's" : "the caller's"} block is the usual error`, async (t) => {
    const world = Object.assign(heapOf(kit, 600), { threadPool: await startPool(t, 2) })
    assert.throws(() => stepIntoFailure(t, world, inWorker), /RangeError: World: out of memory/)
    assertGoesOn(world)
    assert.ok(isShared(world) && world.threadPool.count === 2)
  })
}

for (const [fate, code] of Object.entries({ throws: 'throw new Error("A trap.")', vanishes: 'process.exit()' })) {
  test(`a worker that ${fate} within a block gives an error, and the world goes on without the pool`, async (t) => {
    watchWorkers(
      t,
      () => `WebAssembly.Instance = class extends WebAssembly.Instance {
        constructor(module, { host, env }) { super(module, { env, host: { ...host, outOfMemory() { ${code} } } }) }
      }`,
    )
    const world = Object.assign(heapOf(kit, 600), { threadPool: await startPool(t, 2) })
    let now = 0
    if (fate === 'vanishes') t.mock.method(performance, 'now', () => (now += 50))
    assert.throws(() => stepIntoFailure(t, world, true), /the step was cut short. A worker stopped/)
    assertGoesOn(world)
    assert.ok(!isShared(world) && world.threadPool.count === 1)
  })
}
