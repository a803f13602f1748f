import test from 'node:test'
import { inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ box, ball, add, makeWorld, addGround }) => {
  test('without restitution, a heavy ball stays down on a light crate as it would on the ground', () => {
    for (const mass of [0.5, 5, 25]) {
      for (const x of [0, 0.25]) {
        const world = makeWorld()
        addGround(world)
        const crate = add(world, box(0.4), mass, 0, 0.4)
        const heavy = add(world, ball(0.3), 70, x, 2.3)
        run(world, 1, () => near(Math.max(0, heavy.velocity.y), 0, 0.15, `the rebound from ${mass} kg`))
        near(crate.position.x, 0, 0.01)
      }
    }
  })
})
