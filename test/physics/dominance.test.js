import assert from 'node:assert/strict'
import test from 'node:test'
import { inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, vec, box, ball, add, makeWorld, addGround, spinOf }) => {
  test('a dominant body meets a lesser one as a kinematic body would, at any speed and with any bounce', () => {
    for (const [speed, restitution] of [
      [2, 0],
      [2, 1],
      [300, 0],
    ]) {
      const world = new C.World()
      world.defaultContactMaterial.restitution = restitution
      const ram = add(world, box(0.5), 1, 0, 0, { dominance: 1, velocity: vec(speed, 0) })
      const heavy = add(world, ball(0.5), 1000, 2, 0.2)
      run(world, 1, () => assert.ok(heavy.position.x - ram.position.x > 0.98))
      near(ram.velocity.x, speed, 1e-4 * speed)
      near(spinOf(ram), 0, 1e-5)
      near(heavy.velocity.x, speed * (1 + restitution), 0.02 * speed)
    }
  })

  test('the ground stops it, and a change of dominance acts on a contact that there already is', () => {
    const world = makeWorld()
    addGround(world)
    const [lower, upper] = [0.5, 1.5].map((y) => add(world, box(0.5), 1, 0, y, { dominance: 127 }))
    upper.dominance = 0
    run(world, 0.5)
    near(lower.position.y, 0.5, 0.005)
    world.gravity = vec()
    world.removeBody(world.bodies[0])
    upper.velocity = vec(0, -2)
    run(world, 0.1)
    near(lower.velocity.y, 0, 0.01)
    lower.dominance = 0
    upper.velocity = vec(0, -2)
    run(world, 0.1)
    near(lower.velocity.y, -1, 0.01)
  })
})
