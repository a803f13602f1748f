import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { bundleScript } from '../../tools/package/bundle.js'
import { ENTRIES } from '../../tools/package/entries.js'
import { openPage } from './support.js'

/* global Matter, game */

const folder = mkdtempSync(join(tmpdir(), 'clatter-matter-'))
await bundleScript(
  ENTRIES.find(({ name }) => name === 'matter'),
  folder,
)
const script = readFileSync(join(folder, 'matter.js'), 'utf8')
rmSync(folder, { recursive: true })

/** Runs in the page. The canvas is 30 px from the left and 20 px from the top. */
function startGame(options) {
  const { Bodies, Composite, Constraint, Engine, Events, Mouse, MouseConstraint, Render, Runner, Svg } = Matter
  const engine = Engine.create()
  const canvas = document.createElement('canvas')
  canvas.getContext('2d', { willReadFrequently: true })
  const render = Render.create({ element: document.body, canvas, engine, options: { wireframes: false, ...options } })
  const paint = (fillStyle, more) => ({ render: { fillStyle }, ...more })
  const swatch = Object.assign(document.createElement('canvas'), { width: 10, height: 10 })
  Object.assign(swatch.getContext('2d'), { fillStyle: '#f0f' }).fillRect(0, 0, 10, 10)
  const crate = Bodies.rectangle(200, 520, 60, 60, paint('#f00'))
  const ball = Bodies.circle(700, 200, 30, paint('#0f0'))
  const outline = Svg.pathToVertices(document.querySelector('path'), 10)
  const mouse = (render.mouse = Mouse.create(render.canvas))
  const dragger = MouseConstraint.create(engine, { mouse, constraint: { stiffness: 0.2 } })
  Composite.add(engine.world, [
    crate,
    ball,
    dragger,
    Constraint.create({ pointA: { x: 700, y: 100 }, bodyB: ball, stiffness: 0.05 }),
    Bodies.rectangle(400, 575, 800, 50, paint('#00f', { isStatic: true })),
    Bodies.rectangle(550, 300, 10, 600, paint('#888', { isStatic: true })),
    Bodies.fromVertices(100, 250, outline, paint('#ff0', { isStatic: true }), true),
    Bodies.circle(640, 530, 20, { render: { sprite: { texture: swatch.toDataURL(), xScale: 4, yScale: 4 } } }),
  ])
  const log = []
  Events.on(dragger, 'mousedown mouseup startdrag enddrag', ({ name }) => log.push(name))
  Render.run(render)
  Runner.run(Runner.create(), engine)
  const colourAt = ([x, y]) => {
    const ratio = render.options.pixelRatio
    return [...render.context.getImageData(x * ratio, y * ratio, 1, 1).data].join()
  }
  window.game = { engine, render, crate, outline, log, colourAt }
}

async function openGame(t, options, browserOptions) {
  const html = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 20px 30px">
    <svg width="0" height="0" style="position: absolute"><path d="M0 0h20v60q30 40 60 0V0l20 0v100a10 10 0 01-10 10H0z"/></svg>
    <script src="matter.js"></script>`
  const files = { '/index.html': html, '/matter.js': script }
  const page = await openPage(t, { files, viewport: { width: 900, height: 650 }, ...browserOptions })
  await page.evaluate(startGame, options)
  await page.waitForFunction(() => game.engine.timing.timestamp > 300)
  return page
}

const coloursAt = (page, ...points) => page.evaluate((list) => list.map(game.colourAt), points)
const crateReaches = (page, x, y) =>
  page.waitForFunction((at) => Matter.Vector.magnitude(Matter.Vector.sub(game.crate.position, at)) < 3, { x, y })

const [RED, GREEN, BLUE, YELLOW, MAGENTA] = ['255,0,0', '0,255,0', '0,0,255', '255,255,0', '255,0,255'].map(
  (rgb) => `${rgb},255`,
)
const CLEAR = '0,0,0,0'

test('bodies, sprites and an SVG outline are drawn, and the mouse drags a body up to a wall', async (t) => {
  const page = await openGame(t, {})
  const colours = await coloursAt(page, [200, 520], [690, 215], [400, 575], [640, 530], [62, 220], [100, 200])
  assert.deepEqual(colours, [RED, GREEN, BLUE, MAGENTA, YELLOW, CLEAR])
  const corners = await page.evaluate(() => game.outline.map(({ x, y }) => `${x},${y}`))
  for (const corner of ['0,0', '20,60', '80,60', '100,100', '90,110', '0,110'])
    assert.ok(corners.includes(corner), corner)

  await page.mouse.move(230, 540)
  await page.mouse.down()
  await page.waitForFunction(() => game.log.includes('startdrag'))
  await page.mouse.move(380, 220, { steps: 5 })
  await crateReaches(page, 350, 200)
  await page.mouse.move(800, 220)
  await page.waitForFunction(() => game.crate.position.x > 512)
  const now = await page.evaluate(() => game.engine.timing.timestamp)
  await page.waitForFunction((then) => game.engine.timing.timestamp > then + 400, now)
  assert.ok((await page.evaluate(() => game.crate.position.x)) < 519)
  assert.deepEqual(await coloursAt(page, [200, 520], [500, 215]), [CLEAR, RED])

  await page.mouse.up()
  await page.waitForFunction(() => game.crate.position.y > 500)
  assert.deepEqual(await page.evaluate(() => game.log), ['startdrag', 'mousedown', 'enddrag', 'mouseup'])
})

test('on a dense display and in a zoomed view, the picture and the mouse agree', async (t) => {
  const page = await openGame(t, { pixelRatio: 'auto' }, { deviceScaleFactor: 1.5 })
  await page.evaluate(() => {
    Matter.Render.lookAt(game.render, { min: { x: 100, y: 300 }, max: { x: 500, y: 600 } })
    Matter.Render.world(game.render)
  })
  assert.deepEqual(await coloursAt(page, [145, 385], [135, 385]), [RED, CLEAR])
  await page.mouse.move(230, 460)
  await page.mouse.down()
  await page.waitForFunction(() => game.log.includes('startdrag'))
  await page.mouse.move(430, 220, { steps: 5 })
  await crateReaches(page, 300, 400)
})

test('each overlay changes the picture', async (t) => {
  const page = await openGame(t, { wireframes: true })
  await page.mouse.move(300, 300)
  const unchanged = await page.evaluate(() => {
    const { render, engine, crate } = game
    const picture = () => (Matter.Render.run(render), Matter.Render.stop(render), render.canvas.toDataURL())
    Matter.Body.translate(crate, { x: 0, y: 12 })
    Matter.Engine.update(engine, 1)
    Matter.Body.setVelocity(crate, { x: 9, y: 0 })
    const plain = picture()
    return Object.keys(render.options).filter((name) => {
      if (render.options[name] !== false || !name.startsWith('show')) return false
      render.options[name] = true
      const isSame = picture() === plain
      render.options[name] = false
      return isSame
    })
  })
  assert.deepEqual(unchanged, ['showBroadphase'])
})
