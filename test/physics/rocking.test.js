// What rocks on a contact loses a little of its swing, and never gains.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, add, addGround, ball, box, makeWorld, vec }) => {
  const turnOf = (body) => (is3D ? 2 * Math.asin(body.quaternion.z) : body.angle)
  const turnBy = (angle) => (is3D ? new C.Quaternion().setFromAxisAngle(vec(0, 0, 1), angle) : angle)

  /** The widest swing after 8 s, over the widest in the first two. */
  function keptBy(world, read, dt = DT) {
    const widestIn = (seconds) =>
      Math.max(...Array.from({ length: seconds / dt }, () => (world.step(dt), Math.abs(read()))))
    const first = widestIn(2)
    widestIn(6)
    return widestIn(2) / first
  }

  /** Each sets a body up with one size, at rest and upright. */
  const rockers = {
    'a plank on a ball'(world, size) {
      add(world, ball(size), 0, 0, -size)
      return add(world, box(1.2 * size, 0.06 * size, size), 1, 0, 0.06 * size)
    },
    'a ball that is weighted below'(world, size) {
      addGround(world)
      const body = add(world, ball(size), 1, 0, size)
      body.centerOfMass.y = -size / 2
      return body
    },
    'such a ball on a loose slab'(world, size) {
      addGround(world)
      add(world, box(4 * size, size, 4 * size), 20, 0, size)
      const body = add(world, ball(size), 1, 0, 3 * size)
      body.centerOfMass.y = -size / 2
      return body
    },
    'a weight that hangs by a bar from a ball'(world, size) {
      add(world, ball(0.2 * size), 0, 0, -0.2 * size)
      const body = add(world, box(size, 0.1 * size, size), 1, 0, 0.1 * size)
      body.centerOfMass.y = -2 * size
      return body
    },
  }

  for (const [name, build] of Object.entries(rockers)) {
    test(`${name} rocks no wider than it began, at any length of step`, () => {
      for (const [size, dt] of [
        [0.1, DT],
        [0.5, DT],
        [0.5, 2 * DT],
        [0.5, DT / 2],
      ]) {
        const world = makeWorld({ allowSleep: false })
        world.defaultContactMaterial.friction = 1
        const body = build(world, size)
        body.angularVelocity = is3D ? vec(0, 0, 0.4) : 0.4
        const kept = keptBy(world, () => turnOf(body), dt)
        assert.ok(kept < 1 && (size < 0.5 || kept > 0.5), `at ${size} m and ${dt} s it keeps ${kept} of its swing`)
      }
    })
  }

  test('a weighted ball that is welded to a fitting keeps its swing', () => {
    const world = makeWorld({ allowSleep: false })
    world.defaultContactMaterial.friction = 1
    const body = rockers['a ball that is weighted below'](world, 0.3)
    world.addConstraint(new C.LockConstraint(body, add(world, ball(0.1), 0.1, 0, 0.3), { collideConnected: false }))
    body.angularVelocity = is3D ? vec(0, 0, 0.8) : 0.8
    near(
      keptBy(world, () => turnOf(body)),
      1,
      0.03,
    )
  })

  function meshAlong(points) {
    if (!is3D) return new C.Chain(points.map((point) => vec(...point)))
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner))
    return new C.Trimesh(
      points.flatMap((point) => [...point, -1, ...point, 2]),
      indices,
    )
  }

  /** A trough of some radius about the origin, of faces that each span an angle. */
  const troughs = {
    mesh(body, radius, step, count) {
      const points = Array.from({ length: 2 * count + 1 }, (_, i) => (i - count) * step).map((angle) => [
        radius * Math.sin(angle),
        -radius * Math.cos(angle),
      ])
      body.addShape(meshAlong(points))
    },
    boxes(body, radius, step, count) {
      const out = radius * Math.cos(step / 2) + 0.05
      for (let angle = (0.5 - count) * step; angle < count * step; angle += step)
        body.addShape(
          box(radius * Math.sin(step / 2), 0.05, 1),
          vec(out * Math.sin(angle), -out * Math.cos(angle)),
          turnBy(angle),
        )
    },
  }

  for (const [name, build] of Object.entries(troughs)) {
    test(`a ball in a finely cut trough of ${name} rolls no higher than it began`, () => {
      for (const radius of [0.2, 1]) {
        for (const step of [0.01, 0.03]) {
          const world = makeWorld({ allowSleep: false })
          world.defaultContactMaterial.friction = 1
          const trough = new C.Body()
          build(trough, radius, step, Math.ceil(0.6 / step))
          world.addBody(trough)
          const out = radius * Math.cos(step / 2) - 0.1
          const body = add(world, ball(0.1), 1, out * Math.sin(0.3), -out * Math.cos(0.3))
          const kept = keptBy(world, () => body.position.x)
          assert.ok(kept < 1, `in one of ${radius} m with faces of ${step} rad it keeps ${kept} of its swing`)
        }
      }
    })
  }

  test('a ball that is slow enough to dip into narrow gaps gains no speed, at any length of step', () => {
    for (const dt of [DT, DT / 4, 2 * DT]) {
      for (let speed = 0.5; speed ** 2 < 4 * G * 0.05; speed *= 1.1) {
        const world = makeWorld({ allowSleep: false })
        for (let x = 0; x < 7; x += 0.31) add(world, box(0.15, 0.1, 1), 0, x, -0.1)
        const body = add(world, ball(0.05), 1, 0, 0.05, { velocity: vec(speed) })
        body.angularVelocity = is3D ? vec(0, 0, -speed / 0.05) : -speed / 0.05
        for (let time = 0; time < 3; time += dt) world.step(dt)
        assert.ok(body.velocity.x < 1.01 * speed, `with steps of ${dt} s, ${speed} m/s becomes ${body.velocity.x}`)
      }
    }
  })

  test('a weighted ball that is struck down at the thin board it rests on stays above it', () => {
    for (let speed = 1; speed < 60; speed *= 1.05) {
      const world = makeWorld({ allowSleep: false })
      add(world, box(1, 0.005, 1), 0, 0, -0.005)
      const body = add(world, ball(0.05), 1, 0, 0.05)
      body.centerOfMass.y = -0.02
      run(world, 0.1)
      body.velocity.y = -speed
      run(world, 0.1, () => near(body.position.y, 0.05, 0.01, `at ${speed} m/s, its height`))
    }
  })

  test('a ball that slides fast along a mesh bounces off a wall of the same mesh', () => {
    for (let speed = 2; speed < 100; speed *= 1.1) {
      const world = makeWorld({ allowSleep: false })
      Object.assign(world.defaultContactMaterial, { friction: 0, restitution: 0.5 })
      const outline = [
        [-9, 0],
        [0, 0],
        [0, 1],
        [0.001, 0],
        [9, 0],
      ]
      world.addBody(new C.Body({ shape: meshAlong(outline) }))
      const body = add(world, ball(0.05), 1, -1, 0.05)
      run(world, 0.1)
      body.velocity.x = speed
      run(world, 1 / speed + 3 * DT, () => assert.ok(body.position.x < 0, `it passes at ${speed} m/s`))
      near(body.velocity.x / speed, -0.5, 0.05, `at ${speed} m/s, the share that comes back`)
    }
  })
})
