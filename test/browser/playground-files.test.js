/* global playground */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { SCENES } from '../../scenes/index.ts'
import { BIRD, buildPlayground, DESKTOP, drag, indexOf, locate, positionOf, step } from './playground.js'

const open = await buildPlayground('files')

/** `contents` is text or bytes. */
const openFile = (page, name, contents) =>
  page.setInputFiles('#file', { name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) })
const awaitTitle = (page, hasText) => page.locator('#title', { hasText }).waitFor()
const awaitProblem = (page, hasText) => page.locator('#problem:visible p', { hasText }).waitFor()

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

/** Saves the world, drops the file on the page, and pauses at its first moment. */
async function saveAndOpen(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')])
  await page.click('a[href="#2d/platform"]')
  await awaitTitle(page, 'One-way')
  await dropFile(page, download.suggestedFilename(), readFileSync(await download.path(), 'utf8'))
  await awaitTitle(page, download.suggestedFilename())
  await pauseAtStart(page)
}

async function pauseAtStart(page) {
  await step(page, 1)
  await page.fill('#scrubber', '0')
  await page.evaluate(() => playground.draw())
}

/** How many pixels a body's diameter covers along y, or 0 if the body is off the stage. */
function sizeOnStage(page, index) {
  return page.evaluate((index) => {
    const { view, stage } = playground
    const body = stage.world.bodies.at(index)
    const [box, centre] = [view.canvas.getBoundingClientRect(), view.locate(body)]
    const edge = view.locate(body, { x: 0, y: body.boundingRadius, z: 0 })
    const isSeen = centre.x > box.left && centre.x < box.right && centre.y > box.top && centre.y < box.bottom
    return isSeen ? 2 * Math.hypot(edge.x - centre.x, edge.y - centre.y) : 0
  }, index)
}

for (const name of ['2d/bridge', '3d/bridge']) {
  test(`${name} is saved, and opened by dropping the file`, async (t) => {
    const page = await open(t, name)
    await step(page, 40)
    const poses = () => page.evaluate(() => playground.stage.world.bodies.map((body) => body.position.toArray()))
    const saved = await poses()
    await saveAndOpen(page)
    assert.deepEqual(await poses(), saved)
  })
}

test('a saved slingshot is played on, with its score and its birds', async (t) => {
  const page = await open(t, '2d/slingshot')
  await step(page, 10)
  const sling = await locate(page, BIRD)
  await drag(page, sling, { x: -50, y: -5 })
  await step(page, 400)
  const status = await page.textContent('#status')
  assert.match(status, /^[1-7] of 8 posts down, 2 birds left/)
  await saveAndOpen(page)
  assert.equal(await page.textContent('#status'), status)
  await drag(page, sling, { x: -50, y: 14 })
  await step(page, 10)
  assert.match(await page.textContent('#status'), /1 bird left/)
})

test('a saved car is followed, whether its scene is known or not', async (t) => {
  const page = await open(t, '2d/car')
  await step(page, 200)
  const chassis = await indexOf(page, 'follow')
  const [size, plain] = [await sizeOnStage(page, chassis), await page.evaluate(() => playground.stage.world.toJSON())]
  await saveAndOpen(page)
  await step(page, 200)
  assert.ok(Math.abs((await sizeOnStage(page, chassis)) - size) < 1)

  await openFile(page, 'plain.json', JSON.stringify({ ...plain, userData: undefined }))
  await awaitTitle(page, 'plain.json')
  await step(page, 200)
  assert.ok((await sizeOnStage(page, chassis)) > size / 2)
})

test('a world opens in view wherever it is, whatever its size and its up, and with no dimension given', async (t) => {
  const page = await open(t, '2d/platform')
  for (const [name, gravity, radius, place] of [
    ['far', [0, -10, 0], 0.5, [300, -40, 500]],
    ['z-up', [0, 0, -10], 0.5, [0, 0, 20]],
    ['tiny', [0, -10, 0], 0.01, [0, 0, 0]],
    ['y-down', [0, 500], 20, [400, 300]],
  ]) {
    // The second ball is above the first.
    const above = place.map((at, axis) => at - 4 * radius * Math.sign(gravity[axis]))
    const shapes = [{ id: 'ball', type: place.length === 3 ? 'Sphere' : 'Circle', radius }]
    const bodies = [place, above].map((position) => ({ mass: 1, position, shapes: [{ shape: 'ball' }] }))
    await openFile(page, `${name}.json`, JSON.stringify({ version: 1, gravity, shapes, bodies }))
    await awaitTitle(page, name)
    await pauseAtStart(page)
    assert.deepEqual(Object.values(await positionOf(page, 0)), place)
    for (const ball of [0, 1]) assert.ok((await sizeOnStage(page, ball)) > 20, name)
    const [lower, upper] = [await locate(page, 0), await locate(page, 1)]
    assert.ok(upper.y < lower.y - 40 && Math.abs(upper.x - lower.x) < 1, name)
  }
})

test('bytes open as JSON does', async (t) => {
  const page = await open(t, '2d/platform')
  for (const name of ['2d/bridge', '3d/bridge']) {
    const { world } = SCENES[name].create()
    await openFile(page, `${name.slice(0, 2)}.bin`, world.toBytes())
    await awaitTitle(page, `${name.slice(0, 2)}.bin`)
    await pauseAtStart(page)
    assert.equal(await page.evaluate(() => playground.stage.world.hash()), world.hash())
  }
})

test('a bad file gets its true cause, as text, and the scene plays on', async (t) => {
  const page = await open(t, '2d/platform')
  const saved = JSON.parse(await page.evaluate(() => JSON.stringify(playground.stage.world)))
  saved.bodies[0].mass = '<img src=x>'
  const foreign = /This is not a saved world/
  const files = [
    [JSON.stringify(saved), /bodies\[0\]\.mass.*<img src=x>/],
    ['{ "bodies": [', /cut off/],
    ['{ "version": 2, "dimension": 3 }', /newer/],
    ['{ "version": 1, "dimension": "3" }', /"dimension" must be the number 2 or 3/],
    ['{ "version": 1, "gravity": [0, -1, 0], "bodies": [{ "mass": -1 }] }', /As 3D: .*bodies\[0\]\.mass/],
    [SCENES['2d/bridge'].create().world.toBytes().slice(0, 200), /cut short/],
    [readFileSync(new URL('../../package.json', import.meta.url)), foreign],
    [readFileSync(new URL('../../docs/playground.png', import.meta.url)), foreign],
    ['{ "version": 3, "sources": ["a.js"], "names": ["bodies"], "mappings": "AAAA" }', foreign],
    ['null', foreign],
    ['', /This is not a saved world. It is empty/],
  ]
  for (const [i, [contents, message]] of files.entries()) {
    await openFile(page, `<b>bad ${i}.json`, contents)
    await awaitProblem(page, `<b>bad ${i}.json`)
    assert.match(await page.textContent('#problem p'), message)
    assert.equal(await page.locator('#problem p *').count(), 0)
  }
  assert.equal(await page.textContent('#title'), 'One-way platforms')
})

test('Back and Forward lead to opened files, and a link that leads nowhere says so', async (t) => {
  const page = await open(t, '2d/platform')
  for (const name of ['first.json', 'second.json']) {
    await openFile(page, name, '{ "version": 1, "dimension": 2 }')
    await awaitTitle(page, name)
  }
  for (const [move, title] of [
    ['goBack', 'first.json'],
    ['goBack', 'One-way'],
    ['goForward', 'first.json'],
  ]) {
    await page[move]()
    await awaitTitle(page, title)
  }
  await page.reload()
  await awaitProblem(page, 'Open it again')
  await awaitTitle(page, 'Slingshot')

  await page.click('a[href="#2d/car"]')
  await awaitTitle(page, 'Car')
  await page.evaluate(() => (location.hash = '2d/nothing'))
  await awaitProblem(page, 'There is no scene at #2d/nothing')
  assert.equal(await page.textContent('#title'), 'Car on terrain')
  assert.match(page.url(), /#2d\/car$/)
  await page.evaluate(() => (window.before = playground))
  await page.goBack()
  await step(page, 1)
  assert.ok(await page.evaluate(() => playground === window.before))
})

test('a save that has been edited beyond the rules of its scene opens as a plain world', async (t) => {
  const page = await open(t, '2d/slingshot')
  const saved = await page.evaluate(() => playground.stage.world.toJSON())
  for (const [i, edit] of [
    { bodies: saved.bodies.map((body) => ({ ...body, userData: undefined })) },
    { userData: { ...saved.userData, birds: 'many' } },
    { userData: { scene: '3d/pile' } },
  ].entries()) {
    await openFile(page, `${i}.json`, JSON.stringify({ ...saved, ...edit }))
    await awaitTitle(page, `${i}.json`)
    await page.locator('#status', { hasText: 'bodies awake' }).waitFor()
  }
})

function withoutWebGL() {
  const { getContext } = HTMLCanvasElement.prototype
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === '2d' ? getContext.call(this, kind, options) : null
  }
}

for (const [cause, sabotage, message] of [
  ['WebGL is missing', (page) => page.evaluate(withoutWebGL), '3D needs WebGL 2'],
  ['the download fails', (page) => page.route('**/*.js', (route) => route.abort()), 'could not be downloaded'],
]) {
  test(`when ${cause}, a 3D page says so, and the world on show goes on`, async (t) => {
    const page = await open(t, '2d/bridge', { ...DESKTOP, expected: /Failed to load resource/ })
    await page.evaluate(() => (window.before = playground))
    await sabotage(page)
    for (const name of ['3d/bridge', 'cannon/pile']) {
      await page.click(`a[href="#${name}"]`)
      await awaitProblem(page, message)
      await page.click('#problem button')
      assert.match(page.url(), /#2d\/bridge$/)
      assert.equal(await page.locator('#stage canvas').count(), 1)
      const time = await page.evaluate(() => window.before.stage.world.time)
      await page.waitForFunction((time) => playground === window.before && playground.stage.world.time > time, time)
    }
    await page.click('#restart')
    assert.ok(await page.evaluate(() => playground !== window.before && playground.stage.joints.length === 21))
  })
}

test('a link to a 3D scene, without WebGL, gives the reason over the front page', async (t) => {
  const page = await open(t, '3d/bridge')
  await page.addInitScript(withoutWebGL)
  await page.reload()
  await awaitProblem(page, /Rope bridge could not be started. 3D needs WebGL 2/)
  assert.equal(await page.textContent('#title'), 'Slingshot')
})

test('a step that throws pauses the scene, and shows why', async (t) => {
  const page = await open(t, '2d/bridge')
  await page.evaluate(() => playground.stage.world.on('postStep', () => void (playground.stage.world.gravity = 'down')))
  await awaitProblem(page, /The scene has stopped.*gravity/)
  assert.equal(await page.textContent('#pause'), 'Play')
})
