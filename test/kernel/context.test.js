// Scratch is apart from the world's state, and a second instance on the same memory can have its own.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compileKernel } from '../../tools/kernel/compile.js'
import { refuseLooseData } from '../../tools/kernel/regions.js'
import { kernelOf } from '../support/internals.js'
import { inBothDimensions } from '../support/kit.js'
import { play } from './support.js'

const PHASES = ['findPairs', 'updateContacts', 'solve', 'moveBodies', 'updateSleep']

function deadRangesOf(kernel) {
  const count = kernel.exports.listDeadRanges()
  const words = new Int32Array(kernel.heap.bytes(kernel.exports.listData(), 8 * count).slice().buffer)
  return Array.from({ length: count }, (_, i) => [words[2 * i], words[2 * i + 1]])
}

/** Has a second instance run every other phase. Returns how many it has run. */
function shareWithGuest(kernel, module, { CONTEXT_START, CONTEXT_END }) {
  const own = kernel.exports
  const size = CONTEXT_END - CONTEXT_START
  const host = {
    contextAddress: own.allocate(size),
    memoryGrew: () => kernel.memoryGrew(),
    outOfMemory: () => assert.fail('the guest ran out of memory'),
    stateRefused: () => assert.fail('the guest read a state'),
    assertionFailed: (_message, _file, line) => assert.fail(`the guest failed an assertion on line ${line}`),
  }
  const guest = new WebAssembly.Instance(module, { host, env: { memory: own.memory } }).exports
  const counts = { all: 0, guest: 0 }
  const exports = { ...own }
  for (const phase of PHASES) {
    exports[phase] = () => {
      if (counts.all++ % 2) return own[phase]()
      const before = kernel.heap.bytes(CONTEXT_START, size).slice()
      guest[phase]()
      counts.guest++
      assert.deepEqual(kernel.heap.bytes(CONTEXT_START, size), before, `${phase} leaves the other context alone`)
    }
  }
  Object.defineProperty(kernel, 'exports', { value: exports })
  return counts
}

inBothDimensions((kit) => {
  test('nothing that a snapshot leaves out is needed again', () => {
    const trace = play(kit, (world) => {
      const kernel = kernelOf(world)
      for (const [start, bytes] of deadRangesOf(kernel)) kernel.heap.bytes(start, bytes).fill(0xff)
    })
    assert.deepEqual(trace, play(kit))
  })

  test('a second instance with its own context can run any phase, and snapshots leave scratch out', async () => {
    const { bytes, bounds } = await compileKernel({ dimension: kit.is3D ? 3 : 2, checked: true, relocatable: true })
    let kernel, counts
    const trace = play(kit, (world) => {
      kernel ??= kernelOf(world)
      counts ??= shareWithGuest(kernel, new WebAssembly.Module(bytes), bounds)
    })
    assert.ok(counts.guest > 300)
    assert.deepEqual(trace, play(kit))

    const dead = deadRangesOf(kernel).map(([start, length]) => `${start} ${start + length}`)
    assert.ok(dead.includes(`${bounds.SHARED_PLAIN} ${bounds.SHARED_END}`))
    assert.ok(dead.includes(`${bounds.CONTEXT_PLAIN} ${bounds.CONTEXT_END}`))
  })
})

test('the build refuses writable data that is in no region', () => {
  for (const code of ['const SPARE = memory.data(64, 16)', 'let count = 0', 'export let count = 0']) {
    assert.throws(() => refuseLooseData('kernel/a.ts', `// A file.\n${code}\n`), /kernel\/a\.ts:2: writable data/)
  }
  refuseLooseData('kernel/a.ts', 'const TABLE = memory.data<i32>([1, 2])\nfunction f(): void {\n  let a = 0\n}\n')
})
