import assert from 'node:assert/strict'
import { test } from 'node:test'
import { G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, add, addGround, ball, box, inertiaOf, makeWorld, spinning, spinOf, turned, vec }) => {
  function worldOf(friction, restitution, options) {
    const world = makeWorld({ allowSleep: false, ...options })
    Object.assign(world.defaultContactMaterial, { friction, restitution })
    return world
  }

  /** The acceleration down a slope of a body whose centre is `height` above it. */
  function onSlope(friction, angle, shape, height) {
    const world = worldOf(friction, 0)
    add(world, box(40, 1, 5), 0, -Math.sin(angle), -Math.cos(angle), turned(-angle))
    const body = add(world, shape, 1, height * Math.sin(angle), height * Math.cos(angle), turned(-angle))
    run(world, 0.5)
    const before = body.velocity.length()
    run(world, 1)
    return body.velocity.length() - before
  }

  test('a block holds on a slope while tan θ < μ, and then slides at g (sin θ − μ cos θ)', () => {
    near(onSlope(0.5, Math.atan(0.48), box(0.5, 0.15, 0.5), 0.15), 0, 1e-4)
    near(onSlope(0.5, 0.6, box(0.5, 0.15, 0.5), 0.15), G * (Math.sin(0.6) - 0.5 * Math.cos(0.6)), 0.005)
  })

  test('a ball rolls down a slope at 5/7 g sin θ, and a disc at 2/3', () => {
    near(onSlope(0.8, 0.4, ball(0.4), 0.4), (is3D ? 5 / 7 : 2 / 3) * G * Math.sin(0.4), 0.005)
  })

  test('a sliding block stops after v² / 2 μ g, on its line', () => {
    const world = worldOf(0.4, 0)
    addGround(world)
    const body = add(world, box(0.5, 0.15, 0.5), 1, 0, 0.15)
    run(world, 0.2)
    body.velocity = is3D ? vec(3.6, 0, 4.8) : vec(6)
    run(world, 2)
    near(Math.hypot(body.position.x, body.position.z ?? 0), 36 / (2 * 0.4 * G), 0.03)
    if (is3D) near(body.position.z / body.position.x, 4 / 3, 1e-3)
  })

  test('a ball bounces to e² of its height, wherever in a step it lands', () => {
    const world = worldOf(0, 0.8)
    addGround(world)
    const drops = Array.from({ length: 8 }, (_, i) => ({ body: add(world, ball(0.2), 1, i, 2.2 + 0.02 * i), apex: 0 }))
    run(world, 0.7)
    run(world, 0.8, () => drops.forEach((drop) => (drop.apex = Math.max(drop.apex, drop.body.position.y - 0.2))))
    drops.forEach(({ apex }, i) => near(apex / (2 + 0.02 * i), 0.64, 0.005))
  })

  for (const gap of [0, 0.002, 0.03]) {
    test(`in a cradle with gaps of ${gap} m, only the last ball moves on`, () => {
      const world = worldOf(0, 1, { gravity: vec() })
      const balls = [add(world, ball(0.3), 1, -1.02, 0, { velocity: vec(3) })]
      for (let i = 0; i < 4; i++) balls.push(add(world, ball(0.3), 1, i * (0.6 + gap), 0))
      run(world, 1)
      balls.forEach((body, i) => near(body.velocity.x, i === 4 ? 3 : 0, 0.01, `ball ${i}`))
    })
  }

  for (const [restitution, tolerance] of [
    [0.4, 0.002],
    [0, 0.025],
  ]) {
    test(`a glancing hit with restitution ${restitution} keeps momentum and angular momentum`, () => {
      // The spins bring corners and whole faces together, at every moment of a step.
      for (let phase = 0; phase < 60; phase++) {
        const world = worldOf(0.5, restitution, { gravity: vec() })
        const cubes = [
          add(world, box(0.5), 4, -1.5 - 0.017 * (phase % 7), -0.2, { velocity: vec(5), ...spinning(2) }),
          add(world, box(0.45), 1.5, 1.5, 0.25, { velocity: vec(-1.5), ...spinning(1 + phase / 30) }),
        ]
        const total = (of) => cubes.reduce((sum, cube) => sum + of(cube), 0)
        const momentum = () => total((cube) => cube.mass * cube.velocity.x)
        const angular = () =>
          total((cube) => {
            const { position: p, velocity: v } = cube
            return cube.mass * (p.x * v.y - p.y * v.x) + inertiaOf(cube) * spinOf(cube)
          })
        const before = [momentum(), angular()]
        run(world, 0.7)
        assert.ok(cubes[1].velocity.x > 1)
        near(momentum() / before[0], 1, 1e-5)
        near(angular() / before[1], 1, tolerance, `phase ${phase}`)
      }
    })
  }

  test('a cube that lands flat stays flat, at any speed', () => {
    for (const speed of [4, 15, 60, 200]) {
      const world = worldOf(0.3, 0)
      addGround(world)
      const cube = add(world, box(0.5), 1, 0, 0.5 + speed / 45, { velocity: vec(0, -speed) })
      run(world, 0.1)
      near(cube.velocity.length() + Math.abs(spinOf(cube)), 0, 0.05 + 0.003 * speed, `motion after ${speed} m/s`)
      near(cube.position.y, 0.5, 0.02)
    }
  })

  /** How far any cube of a stack strays, over its size. */
  function strayOfStack(masses, size, seconds) {
    const world = worldOf(0.5, 0)
    addGround(world)
    const cubes = masses.map((mass, i) =>
      add(world, box(size / 2), mass, 0.01 * size * Math.sin(5 * i), (i + 0.5) * size),
    )
    const starts = cubes.map((cube) => cube.position.clone())
    let stray = 0
    run(world, seconds, () => (stray = Math.max(stray, ...cubes.map((cube, i) => cube.position.distanceTo(starts[i])))))
    return stray / size
  }

  test('a column of twenty cubes stands', () => near(strayOfStack(Array(20).fill(1), 0.8, 10), 0, 0.1))
  test('a cube bears one a thousand times its mass', () => near(strayOfStack([1, 1000], 1, 3), 0, 0.01))
  test('a stack of centimetre cubes stands', () => near(strayOfStack(Array(5).fill(1), 0.01, 3), 0, 0.05))

  test('bodies placed in one spot ease apart', () => {
    for (const shape of [ball(0.25), box(0.25)]) {
      const world = worldOf(0.5, 0)
      addGround(world)
      const bodies = Array.from({ length: 30 }, () => add(world, shape, 1, 0, 0.7))
      run(world, 5, () => bodies.forEach((body) => assert.ok(body.velocity.length() < 10)))
      for (const a of bodies) for (const b of bodies) assert.ok(a === b || a.position.distanceTo(b.position) > 0.45)
    }
  })

  for (const [name, shape] of [
    ['a cube', box(0.4)],
    ['a ball', ball(0.4)],
  ]) {
    test(`${name} slides over flush tiles without a bump`, () => {
      for (const speed of [1, 6, 40]) {
        const world = worldOf(0, 0)
        for (let i = -2; i < 60; i++) add(world, box(0.35, 0.25, 2), 0, 0.7 * i, -0.25)
        const slider = add(world, shape, 1, 0, 0.4)
        run(world, 0.3)
        slider.velocity.x = speed
        run(world, Math.min(2, 35 / speed), () => near(slider.velocity.y, 0, 0.02, `bump at ${speed} m/s`))
        near(slider.velocity.x / speed, 1, 1e-3)
      }
    })
  }

  test('a thin capsule that is placed half through a floor comes out on top, on a seam too', () => {
    const floor = is3D
      ? new C.Trimesh([-5, 0, -5, 5, 0, -5, 5, 0, 5, -5, 0, 5], [0, 2, 1, 0, 3, 2])
      : new C.Chain([vec(-5), vec(0), vec(5)])
    for (const x of [0, 0.01, 0.05, 1]) {
      const world = worldOf(0.3, 0)
      add(world, floor, 0, 0, 0)
      const body = add(world, new C.Capsule(0.09, 0.82), 1, x, 0.2, { fixedRotation: true })
      run(world, 1)
      near(body.position.y, 0.5, 0.005)
    }
  })

  test('a kerb of 3 cm is not a seam', () => {
    const world = worldOf(0, 0)
    addGround(world)
    add(world, box(1, 0.015, 2), 0, 3, 0.015)
    const slider = add(world, box(0.4), 1, 0, 0.4, { velocity: vec(1), fixedRotation: true })
    run(world, 3)
    near(slider.position.x, 1.6, 0.01)
  })

  test('a ladder that leans on the edge of a wall keeps its foot on the floor', () => {
    const world = worldOf(1, 0)
    addGround(world)
    add(world, box(1, 1, 2), 0, 3, 1)
    const foot = vec(-1.8, -0.05)
    const ladder = add(world, box(1.8, 0.05, 0.3), 1, 1.2, 1.35, turned(Math.PI / 4))
    run(world, 3)
    near(ladder.pointToWorldFrame(foot).y, 0, 0.005)
    near(ladder.velocity.length(), 0, 0.01)
  })

  test("cannon's friction follows the length of the step, whatever it was when the contact began", () => {
    const [usual, hurried] = [1 / 60, 1e-4].map((firstStep) => {
      const world = worldOf(0.001, 0, { frictionModel: 'cannon' })
      addGround(world)
      const crate = add(world, box(0.5, 0.1, 0.5), 1, 0, 0.1)
      world.step(firstStep)
      crate.velocity.x = 3
      run(world, 0.5)
      return crate.velocity.x
    })
    assert.ok(usual < 2.9)
    near(hurried, usual, 0.02)
  })

  test('equal shapes share their geometry, and an edit to one leaves the other alone', () => {
    const world = worldOf(0.5, 0)
    addGround(world)
    const [grown, same] = [-2, 2].map((x) => add(world, box(0.5), 1, x, 0.5))
    run(world, 0.1)
    grown.shapes[0].halfExtents.y = 0.6
    grown.shapes[0].update()
    run(world, 1)
    near(grown.position.y, 0.6, 0.003)
    near(same.position.y, 0.5, 0.003)
    near(inertiaOf(same), 1 / 6, 1e-9)
  })
})
