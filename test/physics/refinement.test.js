import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ add, addGround, box, makeWorld, vec }) => {
  /** A cube on a lighter one. */
  function stack(ratio) {
    const world = makeWorld({ allowSleep: false })
    world.solver.iterations = 1
    addGround(world)
    add(world, box(0.5), 1, 0, 0.5)
    return { world, top: add(world, box(0.5), ratio, 0, 1.5) }
  }

  function sweepsAfter(world, dt) {
    world.step(dt)
    return world.solver.sweepsUsed
  }

  test('a long step takes more substeps in proportion, and a short one no fewer', () => {
    const { world } = stack(1)
    assert.deepEqual(
      [DT, DT / 10, 1.01 * DT, 3 * DT].map((dt) => sweepsAfter(world, dt)),
      [8, 8, 8, 24],
    )
  })

  test('a box that is thrown off a pile does not keep the strain that the pile put up with', () => {
    const world = makeWorld({ allowSleep: false })
    world.solver.iterations = 1
    addGround(world)
    const boxes = []
    for (let row = 0; row < 20; row++)
      for (let i = row; i < 20; i++) boxes.push(add(world, box(0.1), 1, 0.2 * i - 0.1 * row, 0.1 + 0.2 * row))
    run(world, 3)
    assert.equal(world.solver.sweepsUsed, 8)
    boxes.at(-1).velocity.y = 8
    run(world, 1, () => assert.equal(world.solver.sweepsUsed, 8))
  })

  test('an island takes more substeps while it bears a heavy load, and gives them up afterwards', () => {
    const { world, top } = stack(1000)
    run(world, 1)
    assert.ok(world.solver.sweepsUsed >= 32)
    near(top.position.y, 1.5, 0.01)
    top.mass = 1
    run(world, 10)
    assert.equal(world.solver.sweepsUsed, 8)
  })

  test('a heavy cube that is set down on two light ones squashes them together by under 1% of their inner radius', () => {
    for (let ratio = 3; ratio < 700; ratio *= 1.3) {
      const world = makeWorld()
      addGround(world)
      const [lower, upper] = [1, 1, ratio].map((mass, i) => add(world, box(0.25), mass, 0, 0.25 + 0.5 * i))
      run(world, 0.25, () => near(upper.position.y - lower.position.y, 0.5, 0.01 * 0.25, `under ${ratio} kg, the gap`))
    }
  })

  test('a wall that is moved by writes to its position pushes a crate along, and gives it no speed', () => {
    const world = makeWorld({ gravity: vec() })
    const wall = add(world, box(0.5, 2, 2), 0, -1.2, 0)
    const crate = add(world, box(0.5), 1, 0, 0)
    run(world, 1, () => (wall.position.x += 6 * DT))
    near(crate.position.x - wall.position.x, 1, 0.1)
    run(world, 1)
    near(crate.position.x - wall.position.x, 1, 0.005)
    near(crate.velocity.x, 0, 0.01)
  })
})
