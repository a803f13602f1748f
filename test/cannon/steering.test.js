// Bodies that a program moves by writing their positions in every step.
import assert from 'node:assert/strict'
import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import * as CANNON from 'clatter-physics/cannon'
import { near } from '../joints/support.js'

function sceneOf({ Body, Box, Vec3, World }, gravity = 0) {
  const world = new World({ gravity: new Vec3(0, gravity, 0) })
  const cube = (mass, x, y) => {
    const body = new Body({ mass, shape: new Box(new Vec3(0.5, 0.5, 0.5)), position: new Vec3(x, y, 0) })
    world.addBody(body)
    return body
  }
  const run = (steps, before) => {
    for (let i = 0; i < steps; i++) {
      before?.()
      world.step(1 / 60)
    }
  }
  return { cube, run }
}

for (const [name, library] of Object.entries({ '3d': solid, cannon: CANNON })) {
  test(`${name}: a player that is walked into a wall stops there, and is not thrown back`, () => {
    for (const stride of [0.02, 0.1, 0.3]) {
      const { cube, run } = sceneOf(library)
      const player = cube(1, 0, 0)
      cube(0, 2, 0)
      run(100, () => (player.position.x += stride))
      near(player.position.x, 1, 0.1)
      assert.ok(player.velocity.length() < 0.5)
    }
  })

  test(`${name}: a static lift that rises 5 m/s carries a box`, () => {
    const { cube, run } = sceneOf(library, -10)
    const [lift, box] = [cube(0, 0, 0), cube(1, 0, 1)]
    run(60, () => (lift.position.y += 5 / 60))
    near(box.position.y - lift.position.y, 1, 0.15)
  })
}

test('a static paddle gives its speed to what it strikes in the drop-in, and only shoves it in /3d', () => {
  const [thrown, shoved] = [CANNON, solid].map((library) => {
    const { cube, run } = sceneOf(library)
    const [paddle, puck] = [cube(0, 0, 0), cube(1, 2, 0)]
    run(20, () => (paddle.position.x += 0.2))
    assert.ok(puck.position.x > paddle.position.x + 0.7)
    return puck.velocity.x
  })
  near(thrown, 12, 2)
  near(shoved, 0, 0.1)
})

test('a body that is put inside another once is eased out', () => {
  const { cube, run } = sceneOf(CANNON)
  const [block, box] = [cube(0, 5, 0), cube(1, 0, 0)]
  run(20)
  block.position.x = 0.5
  run(60)
  assert.ok(box.position.x < -0.49 && box.velocity.length() < 0.5)
})

test('in a world of centimetres, a box that starts half in the floor is out within a second', () => {
  const { Body, Box, Plane, Vec3, World } = CANNON
  const world = new World({ gravity: new Vec3(0, 0, -982) })
  const box = new Body({ mass: 1, shape: new Box(new Vec3(50, 50, 50)) })
  for (const body of [new Body({ shape: new Plane() }), box]) world.addBody(body)
  for (let i = 0; i < 60; i++) world.step(1 / 60)
  near(box.position.z, 50, 0.5)
})
