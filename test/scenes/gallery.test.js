import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { SCENES } from '../../scenes/index.ts'
import { advance } from '../../scenes/scene.ts'

const poses = ({ world }) => world.bodies.flatMap((body) => body.position.toArray())

test('every scene file is listed under its own path', () => {
  const files = readdirSync(new URL('../../scenes', import.meta.url), { recursive: true }).map((file) =>
    file.replace('\\', '/'),
  )
  const names = files.flatMap((file) => file.match(/^(\dd\/(?!parts)[\w-]+)\.ts$/)?.[1] ?? [])
  assert.deepEqual(Object.keys(SCENES).sort(), names.sort())
})

for (const [name, scene] of Object.entries(SCENES)) {
  test(`${name} moves, and a snapshot rewinds all of it`, () => {
    const stage = scene.create()
    const start = poses(stage)
    advance(stage, 0.1)
    const [snapshot, userData] = [stage.world.snapshot(), Object.freeze(stage.world.userData)]
    advance(stage, 0.2)
    const [end, report] = [poses(stage), stage.report()]
    assert.notDeepEqual(end, start)
    stage.world.restore(snapshot)
    stage.world.userData = userData
    advance(stage, 0.2)
    assert.deepEqual([poses(stage), stage.report()], [end, report])
  })
}

for (const [name, seconds, outcome] of [
  ['2d/bullets', 20, '0 of 12 shots got out'],
  ['2d/tumbler', 3, '784 of 784 bodies inside'],
  ['3d/dominoes', 30, '150 of 150 dominoes down'],
]) {
  test(`${name} ends with ${outcome}`, () => {
    const stage = SCENES[name].create()
    advance(stage, seconds)
    assert.equal(stage.report(), outcome)
  })
}
