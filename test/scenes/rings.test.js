import assert from 'node:assert/strict'
import { test } from 'node:test'
import { rings } from '../../scenes/3d/rings.ts'
import { advance } from '../../scenes/scene.ts'
import { near } from '../support/kit.js'

test('the rings come to rest round their pegs, one on another, and the cups hold their balls', () => {
  const stage = rings.create()
  advance(stage, 8)
  assert.equal(stage.report(), '10 of 10 rings on pegs, 15 of 15 balls in cups')
  // Five rings, each 0.22 m thick. Those that lie off centre nest a little.
  near(Math.max(...stage.rings.map(({ position }) => position.y)), 4.5 * 0.22, 0.12)
  for (const body of [...stage.rings, ...stage.cups]) near(body.velocity.length(), 0, 0.02)
  for (const cup of stage.cups) near(cup.position.y, 0, 0.005)
})

test('the barrels roll down their ramp at 2/3 g sin θ, straight and without slipping', () => {
  const stage = rings.create()
  advance(stage, 1.5)
  for (const { velocity, angularVelocity, position } of stage.barrels) {
    near(velocity.length(), (2 / 3) * 9.81 * Math.sin(0.16) * 1.5, 0.03)
    near(-0.4 * angularVelocity.z, velocity.length(), 0.01)
    near(position.z, -1.8, 0.005)
  }
})
