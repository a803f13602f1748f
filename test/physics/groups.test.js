// The solver takes the islands of a large world in groups, and gives hard islands more substeps.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, add, box, makeWorld, vec }) => {
  test('thousands of stacks on one lift stand and ride as a single one does, and so does a lopsided one', () => {
    const world = makeWorld({ allowSleep: false })
    const stacks = is3D ? 2400 : 6500
    const lift = add(world, box(stacks, 1, 2), 0, 0, -1, { type: C.Body.KINEMATIC, velocity: vec(0, 0.5) })
    const shape = box(0.25)
    const tops = Array.from({ length: stacks }, (_, i) => {
      const masses = [1, 1, i === 7 ? 500 : 1]
      return masses.map((mass, k) =>
        add(world, shape, mass, i - stacks / 2, 0.25 + 0.5 * k, { velocity: vec(0, 0.5) }),
      )[2]
    })
    run(world, 8 * DT)
    near(lift.position.y, -1 + 0.5 * 8 * DT, 1e-6, 'the lift')
    tops.forEach(({ position }, i) => near(position.y - lift.position.y, 2.25, 0.001, `the top of stack ${i}`))
    assert.ok(world.solver.sweepsUsed > 2 * world.solver.iterations, 'the lopsided stack took more substeps')
  })
})
