// Scratch is apart from the world's state.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { refuseLooseData } from '../../tools/kernel/regions.js'
import { inBothDimensions } from '../support/kit.js'
import { play, spoilDeadRanges } from './support.js'

inBothDimensions((kit) => {
  test('nothing that a snapshot leaves out is needed again', () => {
    assert.deepEqual(play(kit, spoilDeadRanges), play(kit))
  })
})

test('the build refuses writable data that is in no region', () => {
  for (const code of ['const SPARE = memory.data(64, 16)', 'let count = 0', 'export let count = 0']) {
    assert.throws(() => refuseLooseData('kernel/a.ts', `// A file.\n${code}\n`), /kernel\/a\.ts:2: writable data/)
  }
  refuseLooseData('kernel/a.ts', 'const TABLE = memory.data<i32>([1, 2])\nfunction f(): void {\n  let a = 0\n}\n')
})
