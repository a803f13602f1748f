import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { bundle, openPage } from './support.js'

const GOLDEN = JSON.parse(readFileSync(join(ROOT, 'test/hardening/golden.json'), 'utf8'))

for (const [kernels, tsconfig] of [
  ['released', 'tsconfig.json'],
  ['checked', 'test/tsconfig.json'],
]) {
  test(`Chromium gives the golden hashes on the ${kernels} kernels, with every broadphase`, async (t) => {
    const files = { '/index.html': '<!doctype html>', '/golden.js': await bundle('test/hardening/golden.js', tsconfig) }
    const page = await openPage(t, { files })
    const results = await page.evaluate(async () => {
      const { BROADPHASES, playScenes } = await import('/golden.js')
      return BROADPHASES.map(playScenes)
    })
    assert.deepEqual(results, Array(4).fill(GOLDEN))
  })
}
