// The tests of Matter physics that Phaser ships on npm, unchanged, on our physics.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { HERE, SCRIPT } from './support.js'

/** These must fail, which also shows that it is our physics that is tested. docs/phaser.md has the same table. */
const CANNOT_APPLY = {
  'should not change speed, which is calculated by updateVelocities':
    'It writes `speed` and expects a stale number. Here the write sets the velocity, which air friction then slows.',
}

test('Phaser 3.90 ships no tests', () => {
  const files = readdirSync(join(HERE, 'node_modules/phaser3'), { recursive: true })
  assert.deepEqual(
    files.filter((file) => /\.(test|spec)\.[jt]s$/.test(file)),
    [],
  )
})

test("Phaser 4's tests of Matter physics", async (t) => {
  const report = `${SCRIPT}.json`
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json', `--outputFile=${report}`]
  const env = {
    ...process.env,
    CLATTER_SCRIPT: SCRIPT,
    PHASER_PACKAGE: join(HERE, 'node_modules/phaser4/package.json'),
  }
  const { stdout, stderr } = spawnSync(process.execPath, vitest, { cwd: HERE, env, encoding: 'utf8' })
  assert.ok(existsSync(report), stdout + stderr)
  const files = JSON.parse(readFileSync(report, 'utf8')).testResults
  assert.equal(files.length, 12)
  for (const { name, message, assertionResults } of files) {
    assert.ok(assertionResults.length > 0, `${name}: ${message}`)
    for (const { title, fullName, status, failureMessages } of assertionResults) {
      const reason = CANNOT_APPLY[title]
      await t.test(reason ? `cannot apply: ${fullName}` : fullName, () =>
        assert.equal(status, reason ? 'failed' : 'passed', reason ?? failureMessages.join('\n')),
      )
    }
  }
})
