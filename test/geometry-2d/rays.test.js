import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Chain, Plane } from 'clatter-physics/2d'
import { cast, contains } from './probe.js'
import { add, convexKinds, cross, dot, edgesOf, forSeeds, length, near, polar, times, toFigure } from './reference.js'

/** Along a line, the signed distance to a convex figure falls and then rises. */
function crossings(figure, origin, direction) {
  const at = (distance) => toFigure(figure, add(origin, direction, distance))
  let [low, high] = [-10, 10]
  for (let i = 0; i < 45; i++) {
    const third = (high - low) / 3
    if (at(low + third) < at(high - third)) high -= third
    else low += third
  }
  const surface = (outside, inside = low) => {
    for (let i = 0; i < 30; i++) {
      if (at((inside + outside) / 2) < 0) inside = (inside + outside) / 2
      else outside = (inside + outside) / 2
    }
    return inside
  }
  return { clearance: at(low), entry: surface(-10), exit: surface(10) }
}

for (const [kind, make] of Object.entries(convexKinds)) {
  test(`rays and points against a ${kind} agree with its distance field`, () => {
    forSeeds(150, (random) => {
      const figure = make(random)
      const origin = { x: random(-1.2, 1.2), y: random(-1.2, 1.2) }
      const direction = random.pick([polar(random(0, 7)), polar(random(0, 7)), { x: 0, y: 1 }, { x: -1, y: 0 }])
      const [far, skipBackfaces] = [random(0.5, 4), random() < 0.5]
      assert.equal(contains(figure.shape, origin), toFigure(figure, origin) < 0)

      const { clearance, entry, exit } = crossings(figure, origin, direction)
      if (Math.abs(clearance) < 1e-3) return
      const candidates = clearance > 0 ? [] : skipBackfaces ? [entry] : [entry, exit]
      const expected = candidates.find((distance) => distance >= 0 && distance <= far)
      const hit = cast(figure.shape, origin, direction, far, skipBackfaces)
      assert.equal(hit !== null, expected !== undefined)
      if (!hit) return
      near(hit.distance, expected, 1e-4, 'distance')
      near(toFigure(figure, add(add(origin, direction, expected), hit.normal)), 1, 1e-4, 'a step along the normal')
    })
  })
}

test('a ray meets a plane from above, and from below unless backfaces are skipped', () => {
  const plane = new Plane()
  near(cast(plane, { x: 3, y: 2 }, polar(-Math.PI / 6), 10, true).distance, 4, 1e-5)
  near(cast(plane, { x: 3, y: -2 }, polar(Math.PI / 6), 10, false).normal.y, 1, 1e-6)
  assert.equal(cast(plane, { x: 3, y: -2 }, polar(Math.PI / 6), 10, true), null)
  assert.equal(cast(plane, { x: 3, y: 2 }, { x: 1, y: 0 }, 10, false), null)
  assert.deepEqual([contains(plane, { x: 9, y: -1 }), contains(plane, { x: 9, y: 1 })], [true, false])
})

test('a ray finds the nearest segment of a tangled chain, from either side', () => {
  forSeeds(200, (random) => {
    const points = times(Math.floor(random(3, 90)), () => ({ x: random(-5, 5), y: random(-5, 5) }))
    const closed = random() < 0.5
    const [origin, direction] = [polar(random(0, 7), random(0, 7)), polar(random(0, 7))]
    const hits = edgesOf(points)
      .slice(0, closed ? undefined : -1)
      .map(([a, b], face) => {
        const [along, offset] = [add(b, a, -1), add(a, origin, -1)]
        const rate = cross(direction, along)
        return { face, along, distance: cross(offset, along) / rate, fraction: cross(offset, direction) / rate }
      })
      .filter(({ distance, fraction }) => distance >= 0 && distance <= 6 && fraction >= 0 && fraction <= 1)
    const [expected] = hits.sort((a, b) => a.distance - b.distance)
    const hit = cast(new Chain(points, { closed }), origin, direction, 6, true)
    assert.equal(hit?.face, expected?.face)
    if (!hit) return
    near(hit.distance, expected.distance, 1e-3)
    near(dot(hit.normal, expected.along), 0, 1e-4)
    assert.ok(dot(hit.normal, direction) < 0)
  })
})

test('no ray leaks through a joint of a closed chain', () => {
  forSeeds(20, (random) => {
    const points = times(40, (i) => polar((Math.PI * i) / 20, random(5, 6)))
    const chain = new Chain(points, { closed: true })
    for (const point of points) {
      const hit = cast(chain, { x: 0, y: 0 }, polar(Math.atan2(point.y, point.x)), 10, false)
      near(hit.distance, length(point), 1e-4)
    }
  })
})
