/* global playground */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { createServer } from 'vite'
import { SCENES } from '../../scenes/index.ts'
import { ROOT } from '../../tools/package/entries.js'
import {
  BIRD,
  buildPlayground,
  DESKTOP,
  drag,
  locate,
  PHONE,
  phone,
  pictures,
  root,
  step,
  touch,
} from './playground.js'

const open = await buildPlayground('gallery')
const COMPARISONS = ['matter/pile', 'matter/wall', 'cannon/pile', 'cannon/wall']

for (const name of [...Object.keys(SCENES), ...COMPARISONS]) {
  test(`${name} loads from its own link, shows its source, and moves`, async (t) => {
    const page = await open(t, name)
    await step(page, 1)
    assert.equal(await page.getAttribute('nav [aria-current]', 'href'), `#${name}`)
    assert.equal(
      await page.textContent('#source code'),
      readFileSync(join(ROOT, await page.textContent('#source h2')), 'utf8'),
    )
    const before = await pictures(page)
    await step(page, 20)
    const after = await pictures(page)
    assert.equal(after.length, COMPARISONS.includes(name) ? 2 : 1)
    assert.ok(after.every((picture, i) => picture !== before[i]))
  })
}

test('the development server opens on the slingshot, a drag topples a post, and threads work', async (t) => {
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1' } })
  await server.listen()
  const page = await open(t, '', { ...DESKTOP, url: server.resolvedUrls.local[0] }).finally(() =>
    t.after(() => server.close()),
  )
  await page.getByText('0 of 8 posts down').waitFor()
  await drag(page, await locate(page, BIRD), { x: -60, y: 14 })
  await page.locator('#status', { hasText: /[1-7] of 8 posts down|You win/ }).waitFor()

  const playPile = async () => {
    await step(page, 1)
    await page.fill('#scrubber', '0')
    await step(page, 40)
    return page.evaluate(() => [playground.stage.world.hash(), playground.stage.world.threadPool?.count])
  }
  await page.click('a[href="#2d/pile"]')
  await page.locator('#title', { hasText: 'Pile' }).waitFor()
  const [alone, none] = await playPile()
  await page.getByRole('tab', { name: 'Settings' }).click()
  await page.getByLabel('threads').selectOption('2')
  await page.getByText('2 threads are ready').waitFor()
  assert.deepEqual([none, ...(await playPile())], [undefined, alone, 2])
})

test('on a host that does not isolate the page, the threads setting says what is missing', async (t) => {
  const page = await open(t, '2d/bridge')
  await page.getByRole('tab', { name: 'Settings' }).click()
  await page.getByLabel('threads').selectOption('2')
  await page.locator('#threads-note', { hasText: /Cross-Origin-Opener-Policy/ }).waitFor()
  await step(page, 2)
  assert.equal(await page.evaluate(() => playground.stage.world.threadPool.count), 1)
})

test('settings change the running world, and choosing a broadphase shows it', async (t) => {
  const page = await open(t, '2d/bridge')
  await step(page, 1)
  await page.getByRole('tab', { name: 'Settings' }).click()
  const [plain] = await pictures(page)
  await page.getByLabel('method').selectOption('Grid')
  assert.notEqual((await pictures(page))[0], plain)
  assert.ok(await page.getByLabel('broadphase').isChecked())
  await page.getByLabel('substeps').fill('7')
  const settings = await page.evaluate(() => [
    playground.stage.world.broadphase.cellSize,
    playground.stage.world.solver.substeps,
  ])
  assert.deepEqual(settings, [1.2, 7])
})

test('no ball passes the thin wall on our side of a comparison', async (t) => {
  for (const name of ['matter/wall', 'cannon/wall']) {
    const page = await open(t, name)
    await step(page, 200)
    const [original, ours] = await page.locator('figcaption span').allTextContents()
    assert.match(original, /^[1-9]\d* of/)
    assert.match(ours, /^0 of/)
  }
})

for (const [width, height] of [
  [320, 568],
  [375, 667],
  [568, 320],
  [667, 375],
  [932, 430],
]) {
  test(`at ${width} × ${height} all fits the screen, and the stage and the slider are large enough to use`, async (t) => {
    const page = await open(t, '2d/platformer', phone(width, height))
    await step(page, 1)
    if (width > height) {
      const { y } = await page.locator('#description').boundingBox()
      assert.ok(y > height / 2, `the description begins at ${y} px, over the level`)
    }
    for (const isPanelOpen of [false, true]) {
      if (isPanelOpen) await page.getByRole('tab', { name: 'Settings' }).tap()
      const overflowing = await page.$$eval('header > *, footer > *, [role=tab], #touch-pad > *', (all) =>
        all.filter(
          (each) =>
            each.getBoundingClientRect().right > innerWidth || each.getBoundingClientRect().bottom > innerHeight,
        ),
      )
      assert.deepEqual(overflowing, [])
      const [stage, slider] = await Promise.all(['#stage', '#scrubber'].map((id) => page.locator(id).boundingBox()))
      assert.ok(stage.width * stage.height > (isPanelOpen ? 0.3 : 0.65) * width * height, JSON.stringify(stage))
      assert.ok(slider.width > (isPanelOpen ? 60 : 250), `the slider is ${slider.width} px long`)
    }
  })
}

test('on a phone it works by touch', async (t) => {
  const page = await open(t, '', PHONE)
  await step(page, 1)
  const bird = await locate(page, BIRD)
  await touch(page, [bird, { x: bird.x - 20, y: bird.y + 5 }, { x: bird.x - 45, y: bird.y + 11 }])
  await page.locator('#status', { hasText: /[1-7] of 8 posts down|You win/ }).waitFor()

  const scale = () => page.evaluate(() => playground.view.camera.scale)
  const before = await scale()
  await touch(
    page,
    [160, 140, 120].map((x) => ({ x, y: 130 })),
    [200, 220, 240].map((x) => ({ x, y: 130 })),
  )
  assert.ok(Math.abs((await scale()) / before - 3) < 0.1)

  await page.tap('#menu')
  await page.tap('a[href="#2d/car"]')
  await page.locator('#title', { hasText: 'Car on terrain' }).waitFor()
  assert.ok(await page.isHidden('nav'))
})
