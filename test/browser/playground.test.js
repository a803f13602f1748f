/* global playground */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { build, createServer } from 'vite'
import { SCENES } from '../../scenes/index.ts'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from './support.js'

const root = join(ROOT, 'playground')
const folder = join(ROOT, '.cache/playground')
await build({ root, logLevel: 'error', build: { outDir: folder, emptyOutDir: true } })

const DESKTOP = { viewport: { width: 1000, height: 600 } }
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true }

async function open(t, name, options = DESKTOP) {
  const page = await openPage(t, { folder, path: name && `#${name}`, ...options })
  // Without a graphics card, a frame of a large 3D scene can take seconds.
  page.setDefaultTimeout(120_000)
  await page.waitForFunction('window.playground')
  return page
}

const press = (page, id) => page.dispatchEvent(`#${id}`, 'click')
const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))))
const hash = (page) => page.evaluate(() => playground.stage.world.hash())
const locate = (page, index) => page.evaluate((i) => playground.view.locate(playground.stage.world.bodies.at(i)), index)
const positionOf = (page, index) => page.evaluate((i) => ({ ...playground.stage.world.bodies.at(i).position }), index)

/** Pauses, and presses Step. */
async function step(page, count) {
  await page.$eval('#step', (button, count) => Array.from({ length: count }, () => button.click()), count)
  await nextFrame(page)
}

/** What each canvas of the stage shows. It is read in the frame that drew it, after which WebGL's is gone. */
function pictures(page) {
  return page.evaluate(() => {
    playground.draw()
    return [...document.querySelectorAll('#stage canvas')].map((canvas) => canvas.toDataURL())
  })
}

async function drag(page, from, by, beforeRelease) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 3 })
  await beforeRelease?.()
  await page.mouse.up()
}

/** Each finger is a list of the points that it goes through. */
async function touch(page, ...fingers) {
  const session = await page.context().newCDPSession(page)
  for (let i = 0; i < fingers[0].length; i++) {
    const touchPoints = fingers.map((points, id) => ({ ...points[i], id }))
    await session.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints })
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
}

function dropFile(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    },
    [name, text],
  )
}

const BIRD = 1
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

test('the development server opens on the slingshot, and a drag topples a post', async (t) => {
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1' } })
  await server.listen()
  const page = await open(t, '', { ...DESKTOP, url: server.resolvedUrls.local[0] }).finally(() =>
    t.after(() => server.close()),
  )
  await page.getByText('0 of 8 posts down').waitFor()
  await drag(page, await locate(page, BIRD), { x: -60, y: 14 })
  await page.locator('#status', { hasText: /[1-7] of 8 posts down|You win/ }).waitFor()
})

test('two clicks explain a pair', async (t) => {
  const page = await open(t, '2d/slingshot')
  await step(page, 1)
  const explain = async (...bodies) => {
    for (const body of bodies) await page.mouse.click(...Object.values(await locate(page, body)))
    await nextFrame(page)
    return page.textContent('#reason')
  }
  assert.equal(await explain(BIRD, 2), 'apart')
  assert.match(await page.textContent('#message'), /Shared buckets: 0/)
  assert.equal(await explain(BIRD, -2), 'both-static')
})

test('scrubbing goes back in time, and stepping from there gives the same future', async (t) => {
  const page = await open(t, '2d/ragdoll')
  await step(page, 1)
  await page.fill('#scrubber', '0')
  await step(page, 30)
  const future = await hash(page)
  await step(page, 30)
  await page.fill('#scrubber', '5')
  await nextFrame(page)
  assert.equal(await page.textContent('#time'), '0.17 s')
  await step(page, 20)
  assert.equal(await hash(page), future)
})

for (const name of ['2d/bridge', '3d/bridge']) {
  test(`in ${name} a body is dragged, the camera moves, and no drag outlives a scrub`, async (t) => {
    const page = await open(t, name)
    await step(page, 60)
    const joints = () => page.evaluate(() => playground.stage.world.constraints.length)
    const [start, ownJoints] = [await positionOf(page, -1), await joints()]
    await drag(page, await locate(page, -1), { x: 0, y: -90 }, () => step(page, 40))
    assert.ok((await positionOf(page, -1)).y > start.y + 1)
    await page.fill('#scrubber', String((await page.getAttribute('#scrubber', 'max')) - 3))
    assert.equal(await joints(), ownJoints)

    const seen = [await locate(page, 1)]
    await drag(page, { x: 300, y: 120 }, { x: 40, y: 10 })
    seen.push(await locate(page, 1))
    await page.mouse.wheel(0, -300)
    await nextFrame(page)
    seen.push(await locate(page, 1))
    assert.equal(new Set(seen.map(({ x }) => Math.round(x))).size, 3)
  })

  test(`${name} is saved, and opened by dropping the file`, async (t) => {
    const page = await open(t, name)
    await step(page, 40)
    const poses = () => page.evaluate(() => playground.stage.world.bodies.map((body) => body.position.toArray()))
    const saved = await poses()
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'save')])
    await page.click('a[href="#2d/platform"]')
    await dropFile(page, download.suggestedFilename(), readFileSync(await download.path(), 'utf8'))
    await page.locator('#title', { hasText: 'Rope bridge.json' }).waitFor()
    await step(page, 1)
    await page.fill('#scrubber', '0')
    assert.deepEqual(await poses(), saved)
  })
}

test('a bad file shows its message as text, and the scene plays on', async (t) => {
  const page = await open(t, '2d/platform')
  const saved = JSON.parse(await page.evaluate(() => JSON.stringify(playground.stage.world)))
  saved.bodies[0].mass = '<img src=x>'
  for (const [text, message] of [
    [JSON.stringify(saved), /bodies\[0\]\.mass.*<img src=x>/],
    ['{ "bodies": [', /cut off/],
    ['null', /null/],
  ]) {
    await dropFile(page, '<b>bad.json', text)
    await page.locator('#problem p', { hasText: message }).waitFor()
    assert.equal(await page.locator('#problem p *').count(), 0)
  }
  assert.equal(await page.textContent('#title'), 'One-way platforms')
})

test('settings change the running world and the picture', async (t) => {
  const page = await open(t, '2d/bridge')
  await step(page, 1)
  await page.getByRole('tab', { name: 'Settings' }).click()
  const [plain] = await pictures(page)
  await page.getByLabel('method').selectOption('Grid')
  await page.getByLabel('broadphase').check()
  await page.getByLabel('substeps').fill('7')
  assert.notEqual((await pictures(page))[0], plain)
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

test('on a phone it fits the screen, and works by touch', async (t) => {
  const page = await open(t, '', PHONE)
  await step(page, 1)
  const overflowing = await page.$$eval('header > *, footer > *, [role=tab]', (all) =>
    all.filter((element) => element.getBoundingClientRect().right > innerWidth).map((element) => element.id),
  )
  assert.deepEqual(overflowing, [])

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
