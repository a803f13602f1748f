import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertSameFigures, openPhaser, VERSIONS } from './support.js'

/* global program */

for (const version of VERSIONS) {
  test(`Phaser ${version}'s Matter layer does the same on our physics`, async (t) => {
    const [own, ours] = await Promise.all(
      [false, true].map((isOurs) => openPhaser(t, { version, isOurs, name: 'features' })),
    )
    const names = await own.evaluate(() => Object.keys(program))
    // A plugin cannot be taken out again, so that feature comes last.
    for (const name of [...names.filter((name) => name !== 'plugins'), 'plugins']) {
      await t.test(name, async () => {
        const run = (page) => page.evaluate((name) => program[name](), name)
        const results = await Promise.allSettled([run(own), run(ours)])
        assertSameFigures(...results.map(({ value, reason }) => value ?? assert.fail(reason)))
      })
    }
  })
}
