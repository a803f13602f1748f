// Threads need no worker file and no bundler setting.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ISOLATION } from '../../tools/serve.js'
import { openPage } from '../browser/support.js'
import { assertPrints, BUNDLERS, MODULE_PAGE } from './pages.js'
import { createGame, MANIFEST, withoutImports } from './support.js'

const project = createGame()

/** It never closes its pool. A worker that failed would lower the count. */
const PROGRAM = `
import { Body, Circle, Plane, Vec2, World } from '${MANIFEST.name}/2d'
import { ThreadPool } from '${MANIFEST.name}/threads'

function hashOfHeap(threadPool) {
  const world = new World({ gravity: new Vec2(0, -10), threadPool })
  const shape = new Circle(0.5)
  world.addBody(new Body({ shape: new Plane() }))
  for (let i = 0; i < 1000; i++) world.addBody(new Body({ mass: 1, shape, position: new Vec2(i % 50.3, 1 + i / 50) }))
  for (let step = 0; step < 60; step++) world.step(1 / 60)
  return world.hash()
}

const pool = new ThreadPool(3)
pool.ready.then(() => {
  const isSame = hashOfHeap(pool) === hashOfHeap(null)
  setTimeout(() => console.log(isSame, pool.count, String(pool.reason)), 100)
})
`
const OUTPUT = 'true 3 null'

test('in Node, by import and by require, and the program ends by itself', () => {
  const required = withoutImports(PROGRAM, (name) => `require('${name}')`)
  assert.equal(project.node('main.mjs', PROGRAM), OUTPUT)
  assert.equal(project.node('main.cjs', required), OUTPUT)
})

for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
  test(`built by ${bundler} with no configuration, on a page and in Node`, async (t) => {
    project.write({ 'main.js': PROGRAM })
    const code = await bundle(project.folder)
    await assertPrints(
      await openPage(t, { files: { '/index.html': MODULE_PAGE, '/main.js': code }, headers: ISOLATION }),
      OUTPUT,
    )
    assert.equal(project.node('bundle.mjs', code), OUTPUT)
  })
}
