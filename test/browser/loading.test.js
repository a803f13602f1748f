// Real Content Security Policies, and Chromium's real limit on WebAssembly memories.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bundle, openPage } from './support.js'

const files = {
  '/index.html': '<!doctype html><script type="module" src="/main.js"></script>',
  '/2d.js': await bundle('src/2d/index.ts'),
  '/3d.js': await bundle('src/3d/index.ts'),
}

const PRELUDE = `
import * as flat from '/2d.js'
import * as solid from '/3d.js'

/** A ball that rolls along the ground. */
function roll(engine) {
  const Vector = engine.Vec3 ?? engine.Vec2
  const world = new engine.World({ gravity: new Vector(0, -10, 0) })
  world.addBody(new engine.Body({ shape: new engine.Box(new Vector(9, 1, 9)), position: new Vector(0, -1, 0) }))
  const shape = new (engine.Sphere ?? engine.Circle)(0.5)
  world.addBody(new engine.Body({ mass: 1, shape, position: new Vector(0, 0.6, 0), velocity: new Vector(1, 0, 0) }))
  return world
}

/** The ball's height in centimetres once it has landed, or else the error. */
function tryOut(engine) {
  try {
    const world = roll(engine)
    for (let i = 0; i < 30; i++) world.step(1 / 60)
    return Math.round(100 * world.bodies[1].position.y)
  } catch (error) {
    return error.message
  }
}
`

/** Runs the body of a function as the page's own script, since Playwright's scripts are exempt from the policy. */
async function resultOf(t, policy, source) {
  const main = `${PRELUDE}\nglobalThis.result = (async () => {${source}})()`
  const headers = policy ? { 'content-security-policy': policy } : {}
  const page = await openPage(t, { files: { ...files, '/main.js': main }, headers })
  return page.evaluate(() => globalThis.result)
}

const BOTH = 'return [flat, solid].map(tryOut)'

test('under a strict policy, importing works and the first world says what to do', async (t) => {
  const [flat, solid] = await resultOf(t, "default-src 'self'", BOTH)
  assert.match(flat, /add 'wasm-unsafe-eval' to script-src.*kernel-2d\.wasm.*useKernelModule/)
  assert.match(solid, /add 'wasm-unsafe-eval' to script-src.*kernel-3d\.wasm.*useKernelModule/)
})

test('doing what it says is enough', async (t) => {
  assert.deepEqual(await resultOf(t, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'", BOTH), [50, 50])
})

test('where bytes cannot be compiled, the shipped files serve instead', async (t) => {
  const source = `
    const load = (name) => WebAssembly.compileStreaming(fetch('/src/bridge/generated/' + name))
    const modules = [await load('kernel-2d.wasm'), await load('kernel-3d.wasm')]
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new WebAssembly.CompileError('refused') } })
    const before = tryOut(flat)
    flat.useKernelModule(modules[0])
    solid.useKernelModule(modules[1])
    return [before, tryOut(flat), tryOut(solid)]`
  const [before, ...after] = await resultOf(t, null, source)
  assert.match(before, /useKernelModule/)
  assert.deepEqual(after, [50, 50])
})

const CROWD = `
  return [flat, solid].map((engine) => {
    const alone = roll(engine)
    for (let i = 0; i < 20; i++) alone.step(1 / 60)
    const worlds = Array.from({ length: 1000 }, () => roll(engine))
    for (let i = 0; i < 20; i++) for (const world of worlds) world.step(1 / 60)
    return worlds.filter((world) => world.hash() === alone.hash() && world.bodies[1].position.x > 0.2).length
  })`

test('a thousand worlds of each dimension live and step at once, as each would alone', async (t) => {
  assert.deepEqual(await resultOf(t, null, CROWD), [1000, 1000])
})

const HOG = `
  globalThis.memories = []
  try {
    while (memories.length < 2000) memories.push(new WebAssembly.Memory({ initial: 1 }))
  } catch {}`

test('and still do when other code takes all the memories that are left', async (t) => {
  assert.deepEqual(await resultOf(t, null, `globalThis.kept = [flat, solid].map(roll);${HOG}${CROWD}`), [1000, 1000])
})

test('20,000 worlds are made, stepped and dropped in one loop', async (t) => {
  const source = `
    let fallen = 0
    for (let i = 0; i < 20000; i++) {
      const world = roll(i % 2 ? flat : solid)
      world.step(1 / 60)
      if (world.bodies[1].position.y < 0.6) fallen++
    }
    return fallen`
  assert.equal(await resultOf(t, null, source), 20000)
})
