import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { assertSameFigures, openPhaser, VERSIONS } from './support.js'

/* global program */

/** With the real mouse: lifts the parcel, carries it over the ledge, and drops it there. */
async function dragParcel(page) {
  const from = await page.evaluate(() => program.parcelPosition())
  const frames = (count) => page.evaluate((count) => program.frames(count), count)
  const note = (name) => page.evaluate(([name, from]) => program.noteParcel(name, from), [name, from])
  await page.mouse.move(740, 390)
  await page.mouse.down()
  await frames(2)
  for (let i = 1; i <= 10; i++) {
    await page.mouse.move(740, 390 - 22 * i)
    await frames(2)
  }
  await note('lifted')
  for (let i = 1; i <= 4; i++) {
    await page.mouse.move(740 - 17 * i, 170)
    await frames(2)
  }
  await frames(60)
  await note('held')
  await page.mouse.up()
  await frames(90)
  await note('dropped')
}

async function play(t, version, isOurs) {
  const page = await openPhaser(t, { version, isOurs, name: 'platformer' })
  await page.evaluate(() => program.playKeys())
  await dragParcel(page)
  await page.evaluate(() => program.show())
  await page.screenshot({ path: join(ROOT, `.cache/screenshots/phaser-${version}-${isOurs ? 'ours' : 'own'}.png`) })
  const figures = await page.evaluate(() => program.report())
  const brief = (_, figure) => (figure.floor ? +figure.value.toFixed(2) : figure)
  t.diagnostic(`${isOurs ? 'ours' : 'own'}: ${JSON.stringify(figures, brief)}`)
  return figures
}

for (const version of VERSIONS) {
  test(`a platformer gives the same figures on Phaser ${version}'s physics and on ours`, async (t) => {
    const own = await play(t, version, false)
    assert.deepEqual([own.coins, own.landings, own.dragStarts, own.dragEnds], [2, 3, 1, 1], 'the level is played')
    assert.ok(own.shoved.value > 40 && own.dropped.up.value > 150, 'both crates are moved')
    assertSameFigures(own, await play(t, version, true))
  })
}
