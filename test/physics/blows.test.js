import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import { inBothDimensions, kitFor, near, run } from '../support/kit.js'

inBothDimensions(({ vec, box, ball, add, makeWorld, addGround, spinOf }) => {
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

  test('a table that is dropped flat lands on all its feet at once, and neither hops nor rocks', () => {
    for (const height of [0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5]) {
      const world = makeWorld()
      addGround(world)
      const table = add(world, undefined, 2, 0, 0.5 + height).addShape(box(1, 0.05, 0.6), vec(0, 0.5))
      for (const x of [-0.9, 0.9]) for (const z of [-0.5, 0.5]) table.addShape(box(0.05, 0.5), vec(x, 0, z))
      run(world, 1.5, () => {
        near(Math.max(0, table.velocity.y), 0, 0.02, `the rebound from ${height} m`)
        near(spinOf(table), 0, 0.03, `the spin from ${height} m`)
      })
    }
  })

  test('a slender brick with another on top stays standing when the two are dropped', () => {
    for (const height of [0.2, 0.4, 0.7, 1]) {
      const world = makeWorld()
      addGround(world)
      const bricks = [0.4, 1.2].map((y) => add(world, box(0.2, 0.4), 1, 0, y + height))
      run(world, 2.5)
      near(bricks[1].position.y, 1.2, 0.01, `the height after a drop of ${height} m`)
    }
  })

  test('a tall box that is dropped flat neither hops nor rocks, on one floor or across two tiles', () => {
    for (const tiles of [[0], [-1.9, 2.1]]) {
      for (const height of [0.1, 0.3, 1, 2.5, 4]) {
        const world = makeWorld()
        for (const x of tiles) add(world, box(2, 0.5, 2), 0, x, -0.5)
        const post = add(world, box(0.5, 1.5), 1, 0, 1.5 + height)
        run(world, 1.5, () => {
          near(Math.max(0, post.velocity.y), 0, 0.02, `the rebound from ${height} m`)
          near(spinOf(post), 0, 0.03, `the spin from ${height} m`)
        })
      }
    }
  })
})

test('a post that comes down on its end while moving sideways turns about no other axis, bouncy or not', () => {
  const { vec, box, add, makeWorld, addGround } = kitFor(solid, 3)
  for (const restitution of [0, 0.5]) {
    for (const halfWidth of [0.02, 0.05, 0.15]) {
      const world = makeWorld()
      world.defaultContactMaterial.restitution = restitution
      addGround(world)
      const { angularVelocity } = add(world, box(halfWidth, 1), 1, 0, 1.2, { velocity: vec(3, -6) })
      run(world, 0.07)
      near(Math.hypot(angularVelocity.x, angularVelocity.y), 0, 0.2, `the spin of a post ${2 * halfWidth} m wide`)
    }
  }
})
