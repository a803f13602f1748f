/* global playground */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { buildPlayground, DESKTOP, offset, phone, step, touchScreen } from './playground.js'

const openScene = await buildPlayground('levels')

const placeOf = (page) => page.evaluate(() => ({ z: 0, ...playground.stage.player.position }))
const speedOf = (page) => page.evaluate(() => playground.stage.player.walkVelocity.length())
const locate = (page) => page.evaluate(() => (playground.draw(), playground.view.locate(playground.stage.player)))

async function centreOf(page, selector) {
  const box = await page.locator(selector).boundingBox()
  return offset(box, box.width / 2, box.height / 2)
}

/** Paused, with the player on the ground. */
async function open(t, name, options = DESKTOP) {
  const page = await openScene(t, name, options)
  await step(page, 30)
  return page
}

/** How far the player goes while a key is held for some steps. */
async function hold(page, key, steps) {
  const from = await placeOf(page)
  await page.keyboard.down(key)
  await step(page, steps)
  await page.keyboard.up(key)
  const to = await placeOf(page)
  return { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z }
}

for (const name of ['2d/platformer', '3d/walker']) {
  test(`in ${name} the keys walk, crouch and jump`, async (t) => {
    const page = await open(t, name)
    assert.match(await page.textContent('#description'), /A .*D walk, Space jumps, C crouches/)
    assert.ok(await page.isHidden('#touch-pad'))
    for (const [key, sign] of Object.entries({ ArrowRight: 1, ArrowLeft: -1, KeyD: 1, KeyA: -1 }))
      assert.ok((await hold(page, key, 10)).x * sign > 0.7, key)
    assert.ok((await hold(page, 'KeyC', 2)).y < -0.3)
    await step(page, 2)

    // The click leaves the focus on the button, which Space must not press again. The briefest tap counts.
    const { y } = await placeOf(page)
    await page.click('#pause')
    await page.keyboard.press('Space')
    await page.waitForFunction((y) => playground.stage.player.position.y > y + 1, y)
    assert.equal(await page.textContent('#pause'), 'Pause')
  })

  test(`in ${name} one thumb walks while the other crouches and jumps`, async (t) => {
    const page = await open(t, name, phone(667, 375))
    const [stick, crouch, jump] = await Promise.all(['#stick', '#crouch', '#jump'].map((id) => centreOf(page, id)))
    const send = await touchScreen(page)
    const start = await placeOf(page)
    await send('touchStart', stick)
    // A thumb is never quite level, and slides off the stick.
    const pushed = offset(stick, 80, 10)
    await send('touchMove', pushed)
    await step(page, 10)
    const walked = await placeOf(page)
    assert.ok(walked.x > start.x + 0.7 && Math.abs(walked.z - start.z) < 0.01)
    await send('touchStart', pushed, crouch)
    await step(page, 2)
    assert.ok((await placeOf(page)).y < start.y - 0.3 && (await speedOf(page)) > 2)
    await send('touchCancel')
    await step(page, 2)
    assert.equal(await speedOf(page), 0)
    await send('touchStart', jump)
    await step(page, 20)
    assert.ok((await placeOf(page)).y > start.y + 1)
  })

  test(`in ${name} the player can be rewound, inspected, dragged and restarted`, async (t) => {
    const page = await open(t, name)
    const start = await placeOf(page)
    const moment = await page.evaluate(() => (playground.draw(), document.querySelector('#scrubber').value))
    await hold(page, 'KeyD', 12)
    await page.fill('#scrubber', moment)
    assert.deepEqual(await placeOf(page), start)

    const { x, y } = await locate(page)
    await page.mouse.click(x, y)
    await page.locator('#message', { hasText: 'is chosen' }).waitFor()
    await page.mouse.down()
    await page.mouse.move(x, y - 80, { steps: 3 })
    await step(page, 20)
    assert.ok((await placeOf(page)).y > start.y + 1)
    await page.mouse.up()

    await page.click('#restart')
    await step(page, 30)
    assert.ok(Math.abs((await placeOf(page)).y - start.y) < 0.01)
    assert.ok((await hold(page, 'KeyA', 10)).x < -0.7)
  })
}

test('in 3D, Up walks away from the camera, wherever that is', async (t) => {
  const page = await open(t, '3d/walker')
  assert.ok((await hold(page, 'ArrowUp', 10)).z < -0.7)
  assert.ok((await hold(page, 'KeyS', 10)).z > 0.7)
  // A drag of a quarter of the canvas's height takes the camera a quarter of the way round, to +x.
  const box = await page.locator('#stage canvas').boundingBox()
  await page.mouse.move(box.x + box.width - 20, box.y + 10)
  await page.mouse.down()
  await page.mouse.move(box.x + box.width - 20 - box.height / 4, box.y + 10)
  await page.mouse.up()
  const { x, z } = await hold(page, 'KeyW', 10)
  assert.ok(x < -0.7 && Math.abs(z) < 0.05, `it went ${x}, ${z}`)
})

test("the keys move the crane's trolley across the screen", async (t) => {
  const page = await open(t, '3d/crane')
  const seen = () => page.evaluate(() => playground.view.locate(playground.stage.trolley).x)
  const before = await seen()
  await page.keyboard.down('ArrowLeft')
  await step(page, 60)
  assert.ok((await seen()) < before - 30)
})

test('keys do not stick, and are taken only from a level that is being played', async (t) => {
  const page = await open(t, '2d/platformer')
  await page.keyboard.down('KeyD')
  await step(page, 1)
  assert.ok((await speedOf(page)) > 0)
  await page.evaluate(() => dispatchEvent(new Event('blur')))
  await step(page, 1)
  assert.equal(await speedOf(page), 0)
  await page.keyboard.up('KeyD')

  await page.evaluate(() => addEventListener('keydown', (event) => (window.wasTaken = event.defaultPrevented)))
  const isTaken = async (key) => {
    await page.keyboard.press(key)
    return page.evaluate(() => window.wasTaken)
  }
  for (const key of ['Space', 'ArrowDown', 'ArrowUp']) assert.ok(await isTaken(key), `${key} does not scroll`)
  assert.ok(!(await isTaken('Control+KeyC')))
  await step(page, 1)
  assert.ok(await page.evaluate(() => playground.stage.player.isGrounded), 'a tap while paused is forgotten')

  await page.focus('#scrubber')
  assert.ok(!(await isTaken('ArrowLeft')))
  await page.getByRole('tab', { name: 'Settings' }).click()
  await page.getByLabel('substeps').focus()
  assert.equal((await hold(page, 'ArrowLeft', 5)).x, 0)
  await page.getByLabel('contacts').click()
  assert.ok(await isTaken('Space'), 'a box that has been clicked gives the keys back')
  await page.getByLabel('method').focus()
  await page.getByLabel('method').selectOption('Grid')
  assert.ok(await isTaken('ArrowRight'), 'and so does a list')

  await page.click('a[href="#2d/car"]')
  await page.locator('#title', { hasText: 'Car on terrain' }).waitFor()
  assert.ok(!(await isTaken('Space')))
})
