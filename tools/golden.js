// Prints the hashes of the golden scenes on the released kernels, once all four broadphases agree on them.
// Usage: tsx tools/golden.js [--write]
// `--write` makes them the ones that the tests expect.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { BROADPHASES, playScenes } from '../test/hardening/golden.js'
import { ROOT, write } from './package/entries.js'

const [hashes, ...others] = BROADPHASES.map(playScenes)
for (const other of others) assert.deepEqual(other, hashes)
if (process.argv.includes('--write')) write(join(ROOT, 'test/hardening/golden.json'), hashes)
console.log(JSON.stringify(hashes, null, 2))
