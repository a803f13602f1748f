// Chromium is held to the same hashes in test/browser/golden.test.js.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { BROADPHASES, playScenes } from './golden.js'

const GOLDEN = JSON.parse(readFileSync(new URL('golden.json', import.meta.url), 'utf8'))

function assertGolden(hashes) {
  try {
    assert.deepEqual(hashes, GOLDEN)
  } catch (error) {
    error.message += '\nIf the simulation was meant to change, run `npm run golden`.'
    throw error
  }
}

for (const broadphase of BROADPHASES) {
  test(`the checked kernels give the golden hashes with a ${broadphase}`, () => assertGolden(playScenes(broadphase)))
}

test('so do the released kernels', () => {
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') }
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'tools/golden.js'], { cwd: ROOT, env })
  assertGolden(JSON.parse(output))
})
