import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'

// Every other test runs on the kernels with assertions. The project's own tsconfig.json maps to the released ones.
test('the released kernels play the scenes of the headless run', () => {
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') }
  const command = ['--import', 'tsx', 'tools/headless.js', '2d/slingshot', '2d/bullets', '3d/dominoes']
  const output = execFileSync(process.execPath, command, { cwd: ROOT, env, encoding: 'utf8' })
  assert.match(output, /[1-8] of 8 posts down|You win/)
  assert.match(output, / 0 of 12 shots got out/)
  assert.match(output, /[1-9]\d+ of 150 dominoes down/)
})
