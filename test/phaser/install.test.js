import assert from 'node:assert/strict'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { build } from 'esbuild'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from '../browser/support.js'
import { HERE, SCRIPT, VERSIONS } from './support.js'

/* global Phaser, Matter, install, startGame, ClatterPhaser */

async function bundleFor(version) {
  const { outputFiles } = await build({
    ...{ bundle: true, format: 'esm', write: false, absWorkingDir: HERE, entryPoints: ['pages/module.js'] },
    alias: { phaser: `phaser${version}` },
    tsconfig: join(ROOT, 'tsconfig.json'),
  })
  return outputFiles[0].text
}

/** Runs in the page: all that a program of plain `/matter` could notice. */
function playPlainMatter() {
  const { Bodies, Body, Common, Composite, Engine } = Matter
  const engine = Engine.create()
  const ball = Bodies.circle(0, 0, 10, { restitution: 0.8, ignoreGravity: true })
  const concave = Bodies.fromVertices(100, 0, Matter.Vertices.fromPath('0 0 20 0 20 40 60 40 60 60 0 60'))
  Composite.add(engine.world, [ball, concave, Bodies.rectangle(0, 80, 400, 20, { isStatic: true })])
  for (let i = 0; i < 90; i++) Engine.update(engine)
  const members = Object.values(Matter).map((module) => Object.keys(module))
  const counters = [Common.random(), Common.nextId(), Body.nextGroup(), Body.nextCategory()]
  return [{ ...ball.position }, concave.inertia, Object.keys(ball), ball.render, members, counters]
}

for (const version of VERSIONS) {
  const files = {
    '/index.html': '<!doctype html><script type="module" src="main.js"></script>',
    '/main.js': await bundleFor(version),
  }

  describe(`Phaser ${version} as a module`, () => {
    test('a bullet passes through a thin wall until the install, and not after it or after more of them', async (t) => {
      const page = await openPage(t, { files })
      const isStopped = () =>
        page.evaluate(async () => {
          const { scene, step, stop } = await startGame({ matter: { gravity: { x: 0, y: 0 } } })
          scene.matter.add.rectangle(250, 0, 2, 100, { isStatic: true })
          const bullet = scene.matter.add.circle(0, 0, 3)
          scene.matter.setVelocity(bullet, 100, 0)
          step(10)
          stop()
          return bullet.position.x < 250
        })
      assert.equal(await isStopped(), false)
      await page.evaluate(() => install(Phaser))
      assert.equal(await isStopped(), true)

      await page.addScriptTag({ path: SCRIPT })
      const isUntouched = await page.evaluate(() => {
        const fork = Phaser.Physics.Matter.Matter
        fork.use({ name: 'patch', version: '1.0.0', silent: true, install: () => fork.after('Body.create', () => {}) })
        const { create } = fork.Body
        install(Phaser)
        ClatterPhaser.install(Phaser)
        return fork.Body.create === create
      })
      assert.deepEqual([isUntouched, await isStopped()], [true, true])
    })

    test('plain /matter is the same with a game beside it, and its plugins do not reach the game', async (t) => {
      const [alone, beside] = [await openPage(t, { files }), await openPage(t, { files })]
      const patchedCalls = await beside.evaluate(async () => {
        let calls = 0
        const { canCollide } = Matter.Detector
        Matter.Detector.canCollide = () => ++calls
        Matter.after('Body.create', () => void calls++)
        Matter.after('Engine.update', () => void calls++)
        install(Phaser)
        const { scene, step } = await startGame({ matter: { restingThresh: 30, setBounds: true } })
        scene.matter.add.car(100, 100, 150, 30, 20)
        scene.matter.world.nextCategory()
        scene.matter.intersectRay(0, 0, 100, 100)
        step(5)
        Matter.Detector.canCollide = canCollide
        return calls
      })
      assert.equal(patchedCalls, 0)
      assert.deepEqual(await beside.evaluate(playPlainMatter), await alone.evaluate(playPlainMatter))
    })

    test('what Phaser cannot do on its own physics', async (t) => {
      const page = await openPage(t, { files })
      const [svgArea, fall, picked, hasWorld] = await page.evaluate(async () => {
        install(Phaser)
        const { scene, step } = await startGame({ matter: { gravity: false } })
        const { add, world, vertices, body } = scene.matter
        const svg = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M 0 0 L 90 0 L 90 60 L 0 60 Z"/></svg>'
        const drawn = add.fromSVG(300, 0, new DOMParser().parseFromString(svg, 'image/svg+xml'))
        const mirrored = add.polygon(0, 0, 5, 30)
        body.scale(mirrored, -1, 1)
        step(10)
        const hasWorld = Matter.Native.body(drawn).world === Matter.Native.world(world.engine)
        return [drawn.area, drawn.position.y, vertices.contains(mirrored.vertices, mirrored.position), hasWorld]
      })
      assert.ok(Math.abs(svgArea - 90 * 60) < 1, `an SVG needs no polyfill: ${svgArea}`)
      assert.equal(fall, 0, '`gravity: false` is none')
      assert.ok(picked, 'a mirrored body contains its centre')
      assert.ok(hasWorld, 'Native leads to the 2D world')
    })

    test('a wrong argument, an unknown version and a late call get clear errors', async (t) => {
      const page = await openPage(t, { files })
      const errors = await page.evaluate(async () => {
        const errorOf = (call) => {
          try {
            call()
          } catch (error) {
            return String(error)
          }
        }
        const { game, step } = await startGame()
        const { Physics, VERSION } = Phaser
        const withPlugin = { Matter: { Matter: { ...Physics.Matter.Matter, used: ['matter-wrap'] } } }
        const wrong = [undefined, game, ...['3.80.1', '5.0.0'].map((VERSION) => ({ VERSION, Physics }))]
        wrong.push({ VERSION, Physics: { Arcade: Physics.Arcade } }, { VERSION, Physics: withPlugin })
        const errors = wrong.map((argument) => errorOf(() => install(argument)))
        step(2)
        install(Phaser)
        return [...errors, errorOf(step)]
      })
      const expected = [
        /^TypeError: install: the argument must be Phaser itself.*got undefined/,
        /^TypeError: install: the argument must be Phaser itself/,
        /^RangeError: install: Phaser.VERSION must be 3.90 or 4, got .3\.80\.1/,
        /^RangeError: .*5\.0\.0/,
        /^TypeError: .*no Matter physics/,
        /^Error: .*before Matter.use.*matter-wrap/,
        /^TypeError: .*older than install\(Phaser\)/,
      ]
      expected.forEach((pattern, i) => assert.match(errors[i], pattern))
    })
  })
}
