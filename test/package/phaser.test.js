import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from '../browser/support.js'
import { assertPrints, BUNDLERS, html, openBundled } from './pages.js'
import { createGame, tool } from './support.js'

const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'test/phaser/package.json'), 'utf8'))
const project = createGame()
project.install(...['phaser3', 'phaser4'].map((alias) => `${alias}@${dependencies[alias]}`))

/** On Phaser's own physics the bullet passes through the wall. */
const GAME = `
  new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'matter', matter: { gravity: { x: 0, y: 0 } } },
    scene: class extends Phaser.Scene {
      create() {
        this.matter.add.rectangle(250, 0, 2, 100, { isStatic: true })
        const bullet = this.matter.add.circle(0, 0, 3)
        this.matter.setVelocity(bullet, 100, 0)
        for (let i = 0; i < 10; i++) this.matter.step(1000 / 60)
        console.log(bullet.position.x < 250 ? 'stopped' : 'passed')
      }
    },
  })`

for (const phaser of ['phaser3', 'phaser4']) {
  const program = (imported) =>
    `import ${imported} from '${phaser}'\nimport { install } from 'clatter-physics/phaser'\ninstall(Phaser)\n${GAME}`

  // webpack would spend half a minute on minifying Phaser.
  for (const [bundler, imported] of [
    ['esbuild', '* as Phaser'],
    ['Vite', 'Phaser'],
  ]) {
    test(`${phaser} is switched when built by ${bundler} with no configuration`, async (t) => {
      project.write({ 'main.js': program(imported) })
      await assertPrints(await openBundled(t, bundler, project.folder), 'stopped')
    })
  }

  test(`${phaser} is switched from script tags`, async (t) => {
    const tags = [`${phaser}/dist/phaser.min.js`, 'clatter-physics/dist/script/phaser.js']
      .map((path) => `<script src="node_modules/${path}"></script>`)
      .join('')
    const files = { '/index.html': html(`${tags}<script>ClatterPhaser.install(Phaser)\n${GAME}</script>`) }
    await assertPrints(await openPage(t, { folder: project.folder, files }), 'stopped')
  })

  test(`install takes the types of ${phaser}, and not those of a game`, () => {
    const aliased = program('Phaser').replace(`import Phaser from '${phaser}'`, "import Phaser from 'phaser'")
    const types = `/// <reference path="node_modules/${phaser}/types/phaser.d.ts" />`
    project.write({ 'game.ts': `${types}\n${aliased}\n// @ts-expect-error\ninstall(new Phaser.Game())` })
    const options = '--noEmit --strict --skipLibCheck --target es2022 --module esnext --moduleResolution bundler'
    project.run(tool('tsc'), ...options.split(' '), 'game.ts')
  })
}

test('a bundle of /matter has nothing of /phaser', async () => {
  project.write({ 'main.js': "import Matter from 'clatter-physics/matter'\nwindow.Matter = Matter" })
  assert.doesNotMatch(await BUNDLERS.esbuild(project.folder), /Phaser|onCollideWith/)
})
