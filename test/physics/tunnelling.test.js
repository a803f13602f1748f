import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { DT, G, inBothDimensions, near, record, run } from '../support/kit.js'

const between = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((n) => low + ((high - low) * n) / 1e6)
const check = (numRuns, ...rest) => fc.assert(fc.property(...rest), { seed: 7, numRuns })

inBothDimensions(({ C, add, addGround, ball, box, is3D, makeWorld, spinning, turned, vec }) => {
  const weightless = () => makeWorld({ gravity: vec() })
  const shots = fc.record({
    shape: fc.constantFrom(ball(0.05), box(0.06), box(0.3, 0.02), new C.Capsule(0.03, 0.2)),
    speed: between(1, 3).map((power) => 10 ** power),
    heading: between(-0.4, 0.4),
    angle: between(0, 3),
    spin: between(-20, 20),
    range: between(2, 4),
  })
  const fire = (world, { shape, speed, heading, angle, spin, range }) => {
    const velocity = vec(speed * Math.cos(heading), speed * Math.sin(heading))
    return add(world, shape, 0.1, -range, -range * Math.tan(heading), { velocity, ...turned(angle), ...spinning(spin) })
  }

  for (const [name, mass, options] of [
    ['static', 0],
    ['kinematic and oncoming', 0, { type: C.Body.KINEMATIC, velocity: vec(-50) }],
    ['loose', 2000],
    ['loose and oncoming', 2000, { velocity: vec(-200) }],
  ]) {
    test(`no shot passes a 2 cm board that is ${name}, and each reports its hit`, () => {
      check(60, shots, (shot) => {
        const world = weightless()
        const board = add(world, box(0.01, 100, 100), mass, 0, 0, options)
        const body = fire(world, shot)
        const hits = record(body, 'collide')
        run(world, shot.range / shot.speed + 0.1, () => assert.ok(body.position.x < board.position.x))
        assert.ok(hits.length > 0)
      })
    })
  }

  test('a shot wakes a sleeping board and shares its momentum', () => {
    const world = weightless()
    const board = add(world, box(0.01, 1, 1), 0.9, 0, 0)
    board.sleep()
    const shot = add(world, ball(0.05), 0.1, -3, 0, { velocity: vec(400) })
    run(world, 0.1)
    near(board.velocity.x, 40, 0.1)
    assert.ok(shot.position.x < board.position.x)
  })

  test('a body that is knocked on in the same step does not pass the next wall', () => {
    check(40, between(50, 900), between(0.3, 3), (speed, range) => {
      const world = weightless()
      add(world, box(0.01, 100, 100), 0, 0.5, 0)
      const struck = add(world, ball(0.05), 0.1, 0, 0)
      const striker = add(world, ball(0.05), 0.5, -range, 0, { velocity: vec(speed) })
      run(world, 0.3, () => assert.ok(struck.position.x < 0.5 && striker.position.x < 0.5))
      assert.ok(struck.position.x !== 0)
    })
  })

  test('shots in single file do not pass each other when the first is stopped', () => {
    const world = weightless()
    add(world, box(0.01, 100, 100), 0, 0, 0)
    const file = [0, 1, 2].map((i) =>
      add(world, box(0.1), 1, -2 - 0.5 * i, 0, { velocity: vec(300), fixedRotation: true }),
    )
    run(world, 0.3, () => file.forEach((body, i) => assert.ok(body.position.x < (i ? file[i - 1].position.x : 0))))
  })

  test('a force too sudden to foresee does not push a body through a wall', () => {
    const world = weightless()
    add(world, box(0.01, 100, 100), 0, 1, 0)
    const body = add(world, ball(0.05), 1, 0, 0)
    world.addEventListener('preStep', () => body.applyForce(vec(2e4)))
    run(world, 0.5, () => assert.ok(body.position.x < 1))
    near(body.position.x, 0.94, 0.03)
  })

  test('a shot that misses by 3 cm is not deflected', () => {
    check(60, between(3, 500), between(2, 4), fc.constantFrom(ball(0.1), box(0.1)), (speed, range, shape) => {
      const world = weightless()
      add(world, box(0.5), 0, 0, -0.63)
      const body = add(world, shape, 1, -range, 0, { velocity: vec(speed) })
      run(world, (range + 1) / speed + DT)
      assert.deepEqual([body.velocity.x, body.velocity.y], [speed, 0])
    })
  })

  test('a spinning rod neither digs into the ground nor gains energy', () => {
    check(8, between(0, 3), between(25, 45), (angle, spin) => {
      const world = makeWorld()
      addGround(world)
      const rod = add(world, box(1, 0.02), 1, 0, 1.3, { ...turned(angle), ...spinning(spin) })
      // In 3D a corner's friction can turn it out of its plane, so ω · I ω is taken in its own frame.
      const ownSpin = () => rod.vectorToLocalFrame(rod.angularVelocity)
      const twiceSpinEnergy = () =>
        is3D ? ownSpin().vmul(rod.inertia).dot(ownSpin()) : rod.inertia * rod.angularVelocity ** 2
      const energy = () => G * rod.position.y + (rod.velocity.lengthSquared() + twiceSpinEnergy()) / 2
      const before = energy()
      run(world, 2, () => {
        assert.ok(energy() < 1.02 * before)
        for (const end of [-1, 1]) assert.ok(rod.pointToWorldFrame(vec(end)).y > -0.01)
      })
    })
  })

  test('a plank that slaps down on a board, about one of its corners, touches nothing behind it', () => {
    check(20, between(0.05, 0.6), between(30, 50), (angle, spin) => {
      const world = weightless()
      add(world, box(5, 0.01, 5), 0, 0, -0.01)
      const target = add(world, box(1, 0.5, 1), 1, 0, -0.55)
      const touches = record(target, 'beginContact')
      const [c, s] = [Math.cos(angle), Math.sin(angle)]
      // The lowest corner is at rest on the board: v = −ω × r.
      const velocity = vec(0, -spin * (0.5 * c - 0.1 * s))
      add(world, box(0.5, 0.1), 1, 0, 0.5 * s + 0.1 * c, { velocity, ...turned(angle), ...spinning(-spin) })
      run(world, 4 * DT)
      assert.equal(target.velocity.length(), 0)
      assert.equal(touches.length, 0)
    })
  })

  test('a spinning paddle hits a ball that it would step over', () => {
    check(20, between(0.5, 2.5), between(30, 120), (bearing, spin) => {
      const world = weightless()
      add(world, box(1, 0.01, 1), 0, 0, 0, { type: C.Body.KINEMATIC, ...spinning(spin) })
      const body = add(world, ball(0.04), 1, 0.7 * Math.cos(bearing), 0.7 * Math.sin(bearing))
      run(world, bearing / spin + DT)
      assert.ok(body.velocity.length() > 0.5 * 0.7 * spin)
    })
  })
})
