import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, add, addGround, ball, box, makeWorld, vec }) => {
  function addColumn(shape, height, masses, solver) {
    const world = makeWorld({ allowSleep: false })
    Object.assign(world.solver, solver)
    addGround(world)
    return { world, top: masses.map((mass, i) => add(world, shape, mass, 0, height * (i + 0.5))).at(-1) }
  }

  function peakSpeed(world, body, seconds) {
    let peak = 0
    run(world, seconds, () => (peak = Math.max(peak, body.velocity.length())))
    return peak
  }

  test('a column does not jump when a pebble makes its island take more substeps', () => {
    const { world, top } = addColumn(box(0.5), 1, Array(7).fill(100))
    run(world, 5)
    const [sweeps, height] = [world.solver.sweepsUsed, top.position.y]
    add(world, ball(0.02), 0.1, 0, height + 0.52)
    near(peakSpeed(world, top, 1), 0, 0.02, 'its top')
    assert.ok(world.solver.sweepsUsed >= 4 * sweeps, `${world.solver.sweepsUsed} iterations, after ${sweeps}`)
    // The overlap that the stiffer contacts do not need is given up, all the same.
    near(top.position.y, 6.5, 0.4 * (6.5 - height), 'its height')
  })

  test('a column does not jump when its own weight makes it take more substeps', () => {
    let refined = 0
    for (let half = 0.1; half < 0.3; half *= 1.1) {
      const { world, top } = addColumn(box(2 * half, half, 2 * half), 2 * half, Array(8).fill(20))
      run(world, 1)
      const sweeps = world.solver.sweepsUsed
      near(peakSpeed(world, top, 3), 0, 0.03, `the top of boxes ${2 * half} m high`)
      if (world.solver.sweepsUsed > sweeps) refined++
    }
    assert.ok(refined > 0)
  })

  test('the sway of a heavy cube on light ones dies away', () => {
    for (const masses of [
      [1, 100],
      [1, 300],
      [1, 1000],
      [1, 3000],
      [1, 1, 500],
    ]) {
      const { world, top } = addColumn(box(0.5), 1, masses)
      top.position.x += 0.01
      run(world, 1)
      const first = peakSpeed(world, top, 1)
      run(world, 8)
      const last = peakSpeed(world, top, 1)
      assert.ok(last < Math.max(first, 1e-4), `the top of ${masses} goes from ${first} to ${last} m/s`)
    }
  })

  for (const solver of [{}, { iterations: 1 }, { substeps: 8 }]) {
    test(`the sway of a column dies away, with ${JSON.stringify(solver)}`, () => {
      // Hexagons: a narrow face under a wide body is the hardest on Gauss-Seidel.
      const outline = [-0.7, 0.7, 1, 0.7, -0.7, -1].map((x, i) => [0.5 * x, 0.25 * [-1, -1, 0, 1, 1, 0][i]])
      const shape = is3D
        ? C.ConvexPolyhedron.fromPoints([-0.35, 0.35].flatMap((z) => outline.flatMap(([x, y]) => [x, y, z])))
        : new C.Polygon(outline.map(([x, y]) => vec(x, y)))
      const { world, top } = addColumn(shape, 0.5, [60, 110, 50, 120, 90, 130], solver)
      run(world, 1)
      top.velocity.copy(vec(0.1, 0, 0.1))
      const first = peakSpeed(world, top, 1)
      run(world, 4)
      near(peakSpeed(world, top, 1), 0, 0.01 * first)
    })
  }
})
