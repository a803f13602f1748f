// The example, built and on the development server, played by its keys in Chromium.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build, createServer } from 'vite'
import { openPage } from '../../../test/browser/support.js'
import { serve } from '../../../tools/serve.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const { output } = await build({ root, logLevel: 'error' })
const chunks = output.filter(({ type }) => type === 'chunk')

test("the bundle has the drop-in, and none of Rapier's code", (t) => {
  const modules = chunks.flatMap(({ moduleIds }) => moduleIds)
  for (const name of ['@react-three/rapier/', 'ecctrl/', 'dist/esm/rapier3d.js'])
    assert.ok(
      modules.some((id) => id.includes(name)),
      name,
    )
  assert.deepEqual(
    modules.filter((id) => id.includes('@dimforge')),
    [],
  )
  for (const { fileName, code } of chunks) {
    // The prefixes of the functions that Rapier's WebAssembly imports and exports.
    assert.equal(code.match(/__wbindgen|rawrigidbodyset_/)?.[0], undefined, fileName)
    t.diagnostic(`${fileName}: ${gzipSync(code).length} bytes gzipped`)
  }
})

/** Opens the game on a clock that moves only by `play`, so that a slow machine sees every frame. */
async function openGame(t, url) {
  const page = await openPage(t, {
    url: 'about:blank',
    // React Three Fiber 9 still makes one.
    expected: /THREE\.Clock: This module has been deprecated/,
    viewport: { width: 320, height: 200 },
  })
  page.setDefaultTimeout(90_000)
  await page.clock.install({ time: 0 })
  await page.clock.pauseAt(60_000)
  // three.js announces each scene to its browser extension.
  await page.addInitScript(() => {
    globalThis.scenes = []
    globalThis.__THREE_DEVTOOLS__ = { dispatchEvent: ({ detail }) => detail.isScene && globalThis.scenes.push(detail) }
  })
  await page.goto(url)
  const placeOf = (name) =>
    page.evaluate((name) => {
      const object = globalThis.scenes.map((scene) => scene.getObjectByName(name)).find(Boolean)
      return object && { ...object.getWorldPosition(object.position.clone()) }
    }, name)
  const play = (seconds) => page.clock.runFor(1000 * seconds)
  while (!(await placeOf('player'))) await play(0.05)
  return { page, placeOf, play }
}

async function walksAndPushes(t, url) {
  const { page, placeOf, play } = await openGame(t, url)
  await play(0.5)
  const [player, crate] = [await placeOf('player'), await placeOf('crate')]
  assert.ok(Math.hypot(player.x, player.z - 4) < 0.05, `the player stands at ${JSON.stringify(player)}`)
  assert.ok(Math.hypot(crate.x, crate.y - 0.5, crate.z - 1) < 0.02, `the crate rests at ${JSON.stringify(crate)}`)
  assert.match(await page.getByRole('status').textContent(), /^0 of 6/)

  await page.keyboard.down('KeyW')
  await play(2.5)
  const [walked, pushed] = [await placeOf('player'), await placeOf('crate')]
  t.diagnostic(
    `the player walked ${(player.z - walked.z).toFixed(2)} m, the crate went ${(crate.z - pushed.z).toFixed(2)} m`,
  )
  assert.ok(
    player.z - walked.z > 4 && Math.abs(walked.y - player.y) < 0.2,
    `the player is at ${JSON.stringify(walked)}`,
  )
  assert.ok(crate.z - pushed.z > 2.5 && pushed.z < walked.z, `the crate is at ${JSON.stringify(pushed)}`)
  await page.getByText('1 of 6 crates on the green').waitFor()
}

test('built, the player walks and pushes a crate onto the green', { timeout: 300_000 }, async (t) => {
  const server = await serve({ folder: join(root, 'dist') })
  await walksAndPushes(t, server.url).finally(() => t.after(() => server.close()))
})

test('and on the development server', { timeout: 300_000 }, async (t) => {
  const server = await createServer({
    root,
    logLevel: 'error',
    optimizeDeps: { force: true },
    server: { host: '127.0.0.1' },
  })
  await server.listen()
  await walksAndPushes(t, server.resolvedUrls.local[0]).finally(() => t.after(() => server.close()))
})
