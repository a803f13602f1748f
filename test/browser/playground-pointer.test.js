/* global playground */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { SLING } from '../../scenes/2d/slingshot.ts'
import {
  BIRD,
  buildPlayground,
  drag,
  indexOf,
  locate,
  nextFrame,
  offset,
  PHONE,
  positionOf,
  rewind,
  step,
  touchScreen,
} from './playground.js'

const open = await buildPlayground('pointer')

test('two clicks explain a pair, in metres, and by names that the stage shows', async (t) => {
  const page = await open(t, '2d/slingshot')
  await step(page, 1)
  const explain = async (...bodies) => {
    for (const body of bodies) await page.mouse.click(...Object.values(await locate(page, body)))
    await nextFrame(page)
    return page.textContent('#reason')
  }
  assert.equal(await explain(BIRD, 2), 'apart')
  const message = await page.textContent('#message')
  assert.match(message, /are [\d.]+ m apart.*Shared buckets: 0/)
  assert.deepEqual(await page.locator('.tag').allTextContents(), message.match(/Body \d+/g))
  const [tag, bird] = [await page.locator('.tag').first().boundingBox(), await locate(page, BIRD)]
  assert.ok(Math.hypot(tag.x - bird.x, tag.y + tag.height - bird.y) < 2)
  assert.match(await page.textContent('#chosen'), /Body \d+: dynamic, 1.6 kg, Shape \d+/)
  assert.equal(await explain(BIRD, -2), 'both-static')
  assert.equal(await page.locator('.tag').count(), 2)

  await page.mouse.click(...Object.values(offset(await locate(page, 0), 0, 30)))
  assert.equal(await explain(2), 'touching')
  assert.match(await page.textContent('#message'), /A plane is in no bucket/)
})

for (const name of ['2d/bridge', '3d/bridge']) {
  test(`in ${name} a body is dragged, the camera moves, and no drag outlives a scrub`, async (t) => {
    const page = await open(t, name)
    await step(page, 60)
    const joints = () => page.evaluate(() => playground.stage.world.constraints.length)
    const [start, ownJoints] = [await positionOf(page, -1), await joints()]
    await drag(page, await locate(page, -1), { x: 0, y: -90 }, () => step(page, 40))
    assert.ok((await positionOf(page, -1)).y > start.y + 1)
    await rewind(page, 3)
    assert.equal(await joints(), ownJoints)

    const seen = [await locate(page, 1)]
    await drag(page, { x: 300, y: 120 }, { x: 40, y: 10 })
    seen.push(await locate(page, 1))
    await page.mouse.wheel(0, -300)
    await nextFrame(page)
    seen.push(await locate(page, 1))
    assert.equal(new Set(seen.map(({ x }) => Math.round(x))).size, 3)
  })

  test(`in ${name} a click that slips selects its body, and leaves the scene paused`, async (t) => {
    const page = await open(t, name)
    await step(page, 60)
    const before = await positionOf(page, -1)
    await drag(page, await locate(page, -1), { x: 7, y: 7 })
    await page.locator('#message', { hasText: 'is chosen' }).waitFor()
    assert.equal(await page.textContent('#pause'), 'Play')
    assert.deepEqual(await positionOf(page, -1), before)
  })
}

for (const name of ['2d/car', '3d/car']) {
  test(`the dragged ${name} stays under the pointer, and the camera then catches up`, async (t) => {
    const page = await open(t, name)
    await step(page, 30)
    const chassis = await indexOf(page, 'follow')
    const [start, seen] = [await positionOf(page, chassis), await locate(page, chassis)]
    const distanceFrom = async ({ x, y }) => {
      const now = await locate(page, chassis)
      return Math.hypot(now.x - x, now.y - y)
    }
    await drag(page, seen, { x: 0, y: -100 }, async () => {
      await step(page, 120)
      const rise = (await positionOf(page, chassis)).y - start.y
      assert.ok(rise > 1.5 && rise < 4.5, `it rose ${rise} m`)
      assert.ok((await distanceFrom(offset(seen, 0, -100))) < 30)
    })
    await step(page, 90)
    assert.ok((await distanceFrom(seen)) < 1)
  })
}

test('a pinch that starts on a body zooms a 3D scene, and does not orbit it', async (t) => {
  const page = await open(t, '3d/bridge', PHONE)
  await step(page, 60)
  const view = async () => [
    (await locate(page, 2)).x - (await locate(page, 1)).x,
    await page.evaluate(() => playground.view.azimuth),
  ]
  const [span, azimuth] = await view()
  const crate = await locate(page, -3)
  const send = await touchScreen(page)
  await send('touchStart', crate)
  await send('touchStart', crate, offset(crate, 0, 60))
  for (const spread of [10, 20, 30]) await send('touchMove', offset(crate, 0, -spread), offset(crate, 0, 60 + spread))
  await send('touchEnd')
  const [spanAfter, azimuthAfter] = await view()
  assert.ok(spanAfter > 1.8 * span, `from ${span} px to ${spanAfter}`)
  assert.ok(Math.abs(azimuthAfter - azimuth) < 1e-6)
  assert.equal(await page.textContent('#pause'), 'Play')
})

test('a second finger or a cancelled touch puts the bird back, and fires nothing', async (t) => {
  const page = await open(t, '2d/slingshot', PHONE)
  const send = await touchScreen(page)
  const bird = await locate(page, BIRD)
  const pulled = offset(bird, -30, 8)
  for (const interrupt of [
    () => send('touchCancel'),
    () => send('touchStart', pulled, offset(bird, 100, -100)).then(() => send('touchEnd')),
  ]) {
    await send('touchStart', bird)
    await send('touchMove', pulled)
    assert.ok((await positionOf(page, BIRD)).x < SLING.x - 1)
    await interrupt()
    await step(page, 10)
    assert.deepEqual(await positionOf(page, BIRD), { ...SLING })
    assert.match(await page.textContent('#status'), /3 birds left/)
  }
})

test('the slingshot counts no post that is dragged over, and is lost with the last bird', async (t) => {
  const page = await open(t, '2d/slingshot')
  await step(page, 30)
  await drag(page, offset(await locate(page, 2), 0, -15), { x: -60, y: 25 }, () => step(page, 40))
  await step(page, 200)
  assert.match(await page.textContent('#status'), /^0 of 8 posts down \([12] dragged over, not counted\), 3 birds left/)

  const sling = await locate(page, BIRD)
  for (const status of [/2 birds left/, /1 bird left/, /you lose/]) {
    await drag(page, sling, { x: 40, y: 0 })
    await step(page, 240)
    assert.match(await page.textContent('#status'), status)
  }
  await drag(page, sling, { x: -60, y: 14 })
  await step(page, 120)
  assert.match(await page.textContent('#status'), /^0 of 8.*you lose/)
  await page.click('#restart')
  await page.getByText('0 of 8 posts down, 3 birds left').waitFor()
})
