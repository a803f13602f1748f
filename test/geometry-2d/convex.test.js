import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Box, Capsule, Circle, Plane, Polygon, Vec2 } from 'clatter-physics/2d'
import { contactsOf, distanceOf } from './probe.js'
import { add, between, convexKinds, forSeeds, gapAlong, length, near, placed, polar } from './reference.js'
import { randomPose, times, toFigure } from './reference.js'

/** Twice the depth by which one face may be preferred to another. */
const BIAS = 1.1e-3
const box = (x, y) => new Box(new Vec2(x, y))

function manifoldsOf(...pair) {
  const points = contactsOf(...pair)
  return points.length ? [{ normal: points[0].normal, points }] : []
}

const kinds = Object.keys(convexKinds)
for (const [index, first] of kinds.entries()) {
  for (const second of kinds.slice(0, index + 1)) {
    test(`${first} against ${second}: distance and manifold agree with brute force`, () => {
      forSeeds(200, (random) => {
        const [a, b] = [convexKinds[first](random), convexKinds[second](random)]
        const pose = randomPose(random, 1.6)
        const margin = random.pick([0.02, 0.3])
        const moved = placed(b, pose)
        const distance = between(a, moved)
        near(distanceOf(a.shape, b.shape, pose), distance, 2e-5, 'distance')

        const manifolds = manifoldsOf(a.shape, b.shape, pose, margin)
        if (Math.abs(distance - margin) > BIAS) assert.equal(manifolds.length, distance < margin ? 1 : 0)
        for (const { normal, points } of manifolds) {
          near(length(normal), 1, 1e-5, 'length of the normal')
          near(Math.min(...points.map(({ gap }) => gap)), distance, BIAS, 'least gap')
          near(gapAlong(a, moved, normal), distance, BIAS, 'gap along the normal')
          for (const point of points) {
            assert.ok(point.gap <= margin + 1e-6)
            // A point where a rounded edge was clipped is on the rounding of that place, a little inside the edge's own.
            const deepest = points.every(({ gap }) => gap > point.gap - 1e-6) && distance > 0
            for (const [figure, side] of [
              [a, -0.5],
              [moved, 0.5],
            ]) {
              const off = toFigure(figure, add(point, normal, side * point.gap))
              assert.ok(
                off < BIAS && off > -BIAS - (deepest ? 0.01 : 1) * figure.radius,
                `a point is ${off} off the surface`,
              )
            }
          }
        }
      })
    })
  }

  test(`plane against ${first}: the lowest point is found`, () => {
    forSeeds(100, (random) => {
      const b = convexKinds[first](random)
      const pose = randomPose(random, 1)
      const height = Math.min(...placed(b, pose).points.map(({ y }) => y)) - b.radius
      near(distanceOf(new Plane(), b.shape, pose), height, 1e-5)
      const manifolds = manifoldsOf(new Plane(), b.shape, pose, 0.1)
      assert.equal(manifolds.length, height < 0.1 ? 1 : 0)
      for (const { normal, points } of manifolds) {
        near(normal.y, 1, 1e-6)
        near(Math.min(...points.map(({ gap }) => gap)), height, 1e-5)
      }
    })
  })
}

test('a resting face keeps both ends of the overlap, whichever way it rocks', () => {
  for (const angle of [-1e-3, -1e-6, 0, 1e-6, 1e-3]) {
    for (const y of [0.999, 1, 1.001]) {
      const [{ normal, points }] = manifoldsOf(box(0.5, 0.5), box(0.5, 0.5), { x: 0.3, y, angle }, 0.02)
      near(normal.y, 1, 1e-5)
      const [left, right] = points.map(({ x }) => x).sort((a, b) => a - b)
      near(left, -0.2, 1e-3)
      near(right, 0.5, 1e-3)
    }
  }
})

test('capsules side by side meet at two points, and end to end at one', () => {
  const capsule = new Capsule(0.25, 1)
  assert.equal(manifoldsOf(capsule, capsule, { x: 0.5, y: 0.2, angle: 0 }, 0.02)[0].points.length, 2)
  const [{ normal, points }] = manifoldsOf(capsule, capsule, { x: 0, y: 1.49, angle: 0 }, 0.02)
  near(normal.y, 1, 1e-6)
  assert.equal(points.length, 1)
  near(points[0].gap, -0.01, 1e-6)
})

test('shapes with one centre still get a unit normal', () => {
  for (const shape of [new Circle(1), new Capsule(0.5, 1), box(1, 1)]) {
    const [{ normal }] = manifoldsOf(shape, shape, { x: 0, y: 0, angle: 0 }, 0.02)
    near(length(normal), 1, 1e-6)
  }
})

test('polygons of 500 vertices meet as the circles that they trace', () => {
  const disc = new Polygon(times(500, (i) => polar((2 * Math.PI * i) / 500)))
  forSeeds(20, (random) => {
    const distance = random(1.5, 2.5)
    near(distanceOf(disc, disc, { ...polar(random(0, 7), distance), angle: random(0, 7) }), distance - 2, 1e-4)
  })
})
