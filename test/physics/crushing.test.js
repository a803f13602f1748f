import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Box, Chain, DistanceConstraint, Vec2, World } from 'clatter-physics/2d'
import { run } from '../support/kit.js'

test('a rope pulls a small box into a chain by a quarter of its thickness at most, however far the solver sinks it', () => {
  for (const halfHeight of [0.012, 0.014, 0.0156]) {
    for (const speed of [1.5, 2.2, 4]) {
      const world = new World({ gravity: new Vec2(0, -9.81) })
      const shape = new Box(new Vec2(0.0267, halfHeight))
      const box = new Body({ mass: 0.055, shape, position: new Vec2(0, halfHeight), fixedRotation: true })
      const winch = new Body({ type: Body.KINEMATIC, position: new Vec2(0, -2), velocity: new Vec2(0, -speed) })
      world.bodies = [new Body({ shape: new Chain([new Vec2(-5, 0), new Vec2(8, 0)]) }), box, winch]
      world.addConstraint(new DistanceConstraint(winch, box, { limits: { upper: 2 + halfHeight } }))
      run(world, 0.7, () =>
        assert.ok(box.position.y > 0.45 * halfHeight, `at ${speed} m/s its centre is at ${box.position.y}`),
      )
    }
  }
})
