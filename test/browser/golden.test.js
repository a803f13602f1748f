import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { BROWSERS, bundle } from './support.js'

const GOLDEN = JSON.parse(readFileSync(join(ROOT, 'test/hardening/golden.json'), 'utf8'))

for (const [kernels, tsconfig] of [
  ['released', 'tsconfig.json'],
  ['checked', 'test/tsconfig.json'],
]) {
  for (const [browser, evaluate] of Object.entries(BROWSERS)) {
    test(`${browser} gives the golden hashes on the ${kernels} kernels, with every broadphase`, async (t) => {
      const files = { '/golden.js': await bundle('test/hardening/golden.js', tsconfig) }
      const results = await evaluate(t, files, async () => {
        const { BROADPHASES, playScenes } = await import('/golden.js')
        return BROADPHASES.map(playScenes)
      })
      assert.deepEqual(results, Array(4).fill(GOLDEN))
    })
  }
}
