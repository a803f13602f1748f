// The ways to put clatter-physics/rapier3d in the place of Rapier, under the real @react-three/rapier.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { assertPrints, BUNDLERS, openBundled, openViteServer } from './pages.js'
import { createGame, tool } from './support.js'

const RAPIER = '@dimforge/rapier3d-compat'

const ADD_ON = `exports.api = require('${RAPIER}')`
/** Loads Rapier in every way, and drops a ball for a second. Only the drop-in's `World` is `ours.World`. */
const PROGRAM = `
  import RAPIER, { World } from '${RAPIER}'
  import * as namespace from '${RAPIER}'
  import * as ours from 'clatter-physics/rapier3d'
  import addOn from 'add-on'

  import('${RAPIER}').then(async (loaded) => {
    await loaded.init()
    const world = new loaded.World({ x: 0, y: -10, z: 0 })
    const ball = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic())
    world.createCollider(addOn.api.ColliderDesc.ball(1), ball)
    for (let step = 0; step < 60; step++) world.step()
    const names = Object.keys(ours.default).filter((name) => name !== 'default')
    const ways = [RAPIER, namespace, loaded, loaded.default, addOn.api, addOn.api.default]
    console.log(ball.linvel().y.toFixed(2), World === ours.World)
    console.log(ways.map((way) => names.every((name) => way[name] === ours[name])).join(' '))
  })`
const PRINTS = '-10.00 true\ntrue true true true true true'

function testBundlers(game, alias) {
  for (const bundler of Object.keys(BUNDLERS)) {
    test(`every way to load it gives the one drop-in: ${bundler}`, async (t) => {
      await assertPrints(await openBundled(t, bundler, game.folder, alias), PRINTS)
    })
  }

  test("every way to load it gives the one drop-in: Vite's development server", async (t) => {
    await assertPrints(await openViteServer(t, game.folder, alias), PRINTS)
  })
}

/** A project that has Rapier itself, by a CommonJS add-on that asks for a later version than the drop-in's. */
function createGameOnRapier(...packages) {
  const game = createGame()
  game.write({
    'add-on/package.json': { name: 'add-on', version: '1.0.0', dependencies: { [RAPIER]: '0.21.0' } },
    'add-on/index.js': ADD_ON,
    'main.js': PROGRAM,
  })
  game.run('npm', 'pack', './add-on')
  game.install('./add-on-1.0.0.tgz', ...packages)
  return game
}

describe('with a bundler alias', () => {
  testBundlers(createGameOnRapier(), { [RAPIER]: 'clatter-physics/rapier3d' })
})

describe('with the forwarding package and an override', () => {
  const game = createGameOnRapier('--legacy-peer-deps', '@react-three/rapier@2.2.0')
  game.run('npm', 'pack', `./node_modules/clatter-physics/dist/aliases/${RAPIER}`)
  game.install('--legacy-peer-deps', './dimforge-rapier3d-compat-0.19.2.tgz')
  game.run('npm', 'pkg', 'set', `overrides.${RAPIER}=$${RAPIER}`)
  // `npm install` does not replace a nested copy that is already in the lock file.
  game.run('npm', 'dedupe', '--legacy-peer-deps', '--prefer-offline', '--no-audit', '--no-fund')

  test('no copy of Rapier is left, and npm is content', () => {
    const { packages } = JSON.parse(readFileSync(join(game.folder, 'package-lock.json'), 'utf8'))
    const copies = Object.entries(packages).filter(([path]) => path.endsWith(RAPIER))
    assert.deepEqual(
      copies.map(([path, { version, resolved }]) => [path, version, resolved]),
      [[`node_modules/${RAPIER}`, '0.19.2', 'file:dimforge-rapier3d-compat-0.19.2.tgz']],
    )
    game.run('npm', 'ls', RAPIER)
  })

  testBundlers(game)

  test('every way to load it gives the one drop-in: Node', () => assert.equal(game.node('main.mjs', PROGRAM), PRINTS))

  test("and where Node cannot require an ES module, for all that use Rapier's name", () => {
    const program = PROGRAM.replace('clatter-physics/rapier3d', RAPIER)
    assert.equal(game.node('main.mjs', program, '--no-experimental-require-module'), PRINTS)
  })

  test('code that was compiled to CommonJS finds the default export', () => {
    const program = `const api = require('${RAPIER}')\nconsole.log(api.__esModule, api.default.World === api.World)`
    assert.equal(game.node('main.cjs', program), 'true true')
  })

  test('TypeScript follows', () => {
    const program = `
      import RAPIER, { type RigidBody, World } from '${RAPIER}'
      import type { Vector } from '${RAPIER}/math.js'
      const gravity: Vector = new RAPIER.Vector3(0, -10, 0)
      const world: RAPIER.World = new World(gravity)
      export const body: Promise<RigidBody> = import('${RAPIER}').then((api) => world.createRigidBody(api.RigidBodyDesc.fixed()))
      // @ts-expect-error: it has no z
      export const flat: Vector = { x: 0, y: 0 }`
    game.write({ 'main.mts': program, 'main.cts': program, 'main.ts': program })
    const tsc = (...flags) => game.run(tool('tsc'), '--noEmit', '--strict', '--target', 'es2022', ...flags)
    for (const module of ['node16', 'preserve']) tsc('--module', module, 'main.mts', 'main.cts')
    tsc('--module', 'commonjs', 'main.ts')
  })
})
