// Prints the times in docs/phaser.md: the least of five runs. Usage: npm test -- test/phaser/cost.js
import { test } from 'node:test'
import { openPhaser } from './support.js'

/* global program */

test('milliseconds on the physics of Phaser 4, and on ours', async (t) => {
  const pages = await Promise.all([false, true].map((isOurs) => openPhaser(t, { version: 4, isOurs, name: 'cost' })))
  for (const name of await pages[0].evaluate(() => Object.keys(program.WORKLOADS))) {
    const least = [Infinity, Infinity]
    for (let run = 0; run < 5; run++) {
      for (const [i, page] of pages.entries()) {
        least[i] = Math.min(least[i], await page.evaluate((name) => program.milliseconds(name), name))
      }
    }
    t.diagnostic(`${name}: ${least.map(Math.round).join(', ')}`)
  }
})
