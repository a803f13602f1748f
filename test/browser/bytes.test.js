import assert from 'node:assert/strict'
import { test } from 'node:test'
import { SCENES } from '../../scenes/index.ts'
import { advance } from '../../scenes/scene.ts'
import { handOver, playOn, takeOver } from './handover.js'
import { BROWSERS, bundle } from './support.js'

/** Stacks, meshes and joints, all still moving. No listener drives them, since bytes hold none. */
const NAMES = ['2d/pyramid', '2d/ragdoll', '2d/bridge', '3d/rings', '3d/dominoes', '3d/ragdoll']

const played = NAMES.map((name) => {
  const stage = SCENES[name].create()
  stage.autoplay?.()
  advance(stage, 0.75)
  const saved = { name, text: handOver(stage.world) }
  return { saved, hashes: playOn(stage.world), later: playOn(stage.world) }
})

for (const [browser, evaluate] of Object.entries(BROWSERS)) {
  test(`bytes written in Node go on bit for bit in ${browser}, and so do its bytes in Node`, async (t) => {
    // The kernels that Node has here: another build counts as another release.
    const files = { '/handover.js': await bundle('test/browser/handover.js', 'test/tsconfig.json') }
    const inBrowser = async (saves) => {
      const { handOver, playOn, takeOver } = await import('/handover.js')
      return saves.map(takeOver).map((world) => ({ hashes: playOn(world), text: handOver(world) }))
    }
    const saves = played.map(({ saved }) => saved)
    const results = await evaluate(t, files, inBrowser, saves)
    played.forEach(({ saved: { name }, hashes, later }, i) => {
      assert.notEqual(hashes[0], hashes[1], `${name} moves`)
      assert.deepEqual(results[i].hashes, hashes, name)
      assert.deepEqual(playOn(takeOver({ name, text: results[i].text })), later, `${name}, back in Node`)
    })
  })
}
