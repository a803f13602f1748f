/* global playground */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { SLING } from '../../scenes/2d/slingshot.ts'
import { BIRD, buildPlayground, drag, hash, locate, nextFrame, positionOf, rewind, step } from './playground.js'

const open = await buildPlayground('history')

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

test('a rewind into a pull gives the bird back, in the sling and ready to be shot', async (t) => {
  const page = await open(t, '2d/slingshot')
  await step(page, 10)
  const sling = await locate(page, BIRD)
  let inPull
  await drag(page, sling, { x: -60, y: 14 }, async () => {
    await step(page, 20)
    inPull = (await page.inputValue('#scrubber')) - 2
  })
  await step(page, 120)
  assert.match(await page.textContent('#status'), /^[1-7] of 8 posts down, 2 birds left|You win/)
  await page.fill('#scrubber', String(inPull))
  await step(page, 5)
  assert.deepEqual(await positionOf(page, BIRD), { ...SLING })
  assert.equal(await page.textContent('#status'), '0 of 8 posts down, 3 birds left')
  await drag(page, sling, { x: -60, y: 14 })
  await step(page, 20)
  assert.ok((await positionOf(page, BIRD)).x > SLING.x + 1)
})

test('a rewind keeps the joints that a scene has made since its start', async (t) => {
  const page = await open(t, '3d/robot-arm')
  await step(page, 1)
  await page.fill('#scrubber', '0')
  await step(page, 170)
  const future = await hash(page)
  await rewind(page, 10)
  await step(page, 20)
  assert.equal(await hash(page), future)
})

test('the end of the slider is the moment of the pause, however seldom a large world is recorded', async (t) => {
  const page = await open(t, '2d/pile')
  await step(page, 1)
  await page.fill('#scrubber', '0')
  for (const steps of [57, 3]) {
    await step(page, steps)
    const paused = await hash(page)
    await rewind(page, 1)
    assert.notEqual(await hash(page), paused)
    await rewind(page, 0)
    assert.equal(await hash(page), paused)
  }
})

test('settings outlast a rewind and a restart, until they are reset or the scene is changed', async (t) => {
  const page = await open(t, '2d/bridge')
  await step(page, 20)
  const settings = () =>
    page.evaluate(() => {
      const { broadphase, solver, gravity, defaultContactMaterial, allowSleep } = playground.stage.world
      return [broadphase.cellSize, solver.substeps, gravity.y, defaultContactMaterial.friction, allowSleep]
    })
  const own = await settings()
  await page.getByRole('tab', { name: 'Settings' }).click()
  await page.getByLabel('method').selectOption('Grid')
  for (const [label, value] of Object.entries({ 'grid cell': 2, substeps: 7, gravity: -2, friction: 1 }))
    await page.getByLabel(label).fill(String(value))
  await page.getByLabel('allowSleep').uncheck()
  const chosen = [2, 7, -2, 1, false]

  await step(page, 20)
  await page.fill('#scrubber', '0')
  assert.deepEqual(await settings(), chosen)
  await page.click('#restart')
  assert.deepEqual(await settings(), chosen)
  assert.equal(await page.getByLabel('gravity').inputValue(), '-2')

  await step(page, 20)
  await page.getByRole('button', { name: 'Reset' }).click()
  assert.deepEqual(await settings(), own)
  await rewind(page, 3)
  assert.deepEqual(await settings(), own)

  await page.getByLabel('gravity').fill('3')
  await page.click('a[href="#2d/pyramid"]')
  await page.locator('#title', { hasText: 'Pyramid' }).waitFor()
  assert.equal((await settings())[2], -9.81)
})
