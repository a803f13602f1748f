import assert from 'node:assert/strict'
import { test } from 'node:test'
import { LEVELS, platform } from '../../scenes/2d/platform.ts'
import { advance } from '../../scenes/scene.ts'

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) < tolerance, `${actual} is not ${expected}`)

test('the jumper passes up through each platform and stands on it', () => {
  const stage = platform.create()
  for (const level of LEVELS) {
    advance(stage, 1.5)
    near(stage.feet(), level, 0.02)
    near(stage.jumper.velocity.y, 0, 0.05)
  }
})

test('at 100 m/s it passes all of them going up, and none coming down', () => {
  const stage = platform.create()
  stage.jumper.velocity.set(0, 100)
  advance(stage, 0.1)
  near(stage.feet(), 10, 0.2)
  stage.jumper.velocity.set(0, -100)
  advance(stage, 1 / 15)
  near(stage.feet(), LEVELS.at(-1), 0.03)
})
