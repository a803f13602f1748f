// What rocks on a contact loses a little of its swing, and never gains.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near } from '../support/kit.js'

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

  /** A trough of some radius about the origin, of faces that each span an angle. */
  const troughs = {
    mesh(body, radius, step, count) {
      const points = Array.from({ length: 2 * count + 1 }, (_, i) => (i - count) * step).map((angle) => [
        radius * Math.sin(angle),
        -radius * Math.cos(angle),
      ])
      if (!is3D) return body.addShape(new C.Chain(points.map((point) => vec(...point))))
      const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner))
      body.addShape(
        new C.Trimesh(
          points.flatMap((point) => [...point, -1, ...point, 2]),
          indices,
        ),
      )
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
})
