import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import * as flat from 'clatter-physics/2d'
import { kernelOf } from '../support/internals.js'
import { DT, kitFor } from '../support/kit.js'
import { heapOf, startPool } from './support.js'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')

test('workers let go of the memory of a world that has left', async (t) => {
  const pool = await startPool(t, 2)
  const world = heapOf(kitFor(flat, 2), 50)
  kernelOf(world).exports.allocate(16 << 20)
  const megabytesAfter = async (visits) => {
    for (let i = 0; i < visits; i++) {
      world.threadPool = pool
      world.step(DT)
      world.threadPool = null
      await sleep(10)
      collect()
    }
    return process.memoryUsage.rss() / 2 ** 20
  }
  const before = await megabytesAfter(4)
  const growth = (await megabytesAfter(20)) - before
  assert.ok(growth < 0.5 * 20 * 20, `${growth} MB more, after 20 copies of 20 MB`)
})
