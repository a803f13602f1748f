/* global playground */
// What the playground's tests do, as a user would.
import { join } from 'node:path'
import { build } from 'vite'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from './support.js'

export const root = join(ROOT, 'playground')
export const DESKTOP = { viewport: { width: 1000, height: 600 } }
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true })
export const PHONE = phone(375, 667)
/** Its place among the slingshot's bodies. */
export const BIRD = 1

/** Gives a function that opens a scene. Each test file builds in a folder of its own, since they run side by side. */
export async function buildPlayground(name) {
  const folder = join(ROOT, `.cache/playground-${name}`)
  await build({ root, logLevel: 'error', build: { outDir: folder, emptyOutDir: true } })
  return async (t, scene, options = DESKTOP) => {
    const page = await openPage(t, { folder, path: scene && `#${scene}`, ...options })
    // Without a graphics card, a frame of a large 3D scene can take seconds.
    page.setDefaultTimeout(120_000)
    await page.waitForFunction('window.playground')
    return page
  }
}

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))))
export const hash = (page) => page.evaluate(() => playground.stage.world.hash())
export const locate = (page, index) =>
  page.evaluate((i) => playground.view.locate(playground.stage.world.bodies.at(i)), index)
export const positionOf = (page, index) =>
  page.evaluate((i) => ({ ...playground.stage.world.bodies.at(i).position }), index)
export const indexOf = (page, name) =>
  page.evaluate((name) => playground.stage.world.bodies.indexOf(playground.stage[name]), name)
export const offset = ({ x, y }, right, down) => ({ x: x + right, y: y + down })

/** Pauses, and presses Step. */
export async function step(page, count) {
  await page.$eval('#step', (button, count) => Array.from({ length: count }, () => button.click()), count)
  await nextFrame(page)
}

/** Moves the slider, to so many stops before its end. */
export async function rewind(page, stops) {
  await page.fill('#scrubber', String((await page.getAttribute('#scrubber', 'max')) - stops))
  await nextFrame(page)
}

/** What each canvas of the stage shows. It is read in the frame that drew it, after which WebGL's is gone. */
export function pictures(page) {
  return page.evaluate(() => {
    playground.draw()
    return [...document.querySelectorAll('#stage canvas')].map((canvas) => canvas.toDataURL())
  })
}

export async function drag(page, from, by, beforeRelease) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 3 })
  await beforeRelease?.()
  await page.mouse.up()
}

/** Gives a function that sends a `touchStart`, `touchMove`, `touchEnd` or `touchCancel`, with the fingers that are down. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page)
  return async (type, ...fingers) => {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map((at, id) => ({ ...at, id })) })
    await nextFrame(page)
  }
}

/** Each finger is a list of the points that it goes through. */
export async function touch(page, ...fingers) {
  const send = await touchScreen(page)
  for (let i = 0; i < fingers[0].length; i++)
    await send(i ? 'touchMove' : 'touchStart', ...fingers.map((points) => points[i]))
  await send('touchEnd')
}
