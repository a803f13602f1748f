// Closest points, slides, filters, and casts that start in touch.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

const SKIN = 0.004

inBothDimensions(({ C, is3D, vec, box, ball, add, addGround, makeWorld, turned, rotation }) => {
  const same = (actual, expected, tolerance = 1e-4) =>
    assert.ok(actual.almostEquals(expected, tolerance), `${actual} is not ${expected}`)

  /** A mesh or a chain through some points of the x-y plane, from left to right. */
  function surface(points) {
    if (!is3D) return new C.Chain(points.map(([x, y]) => vec(x, y)))
    const vertices = points.flatMap(([x, y]) => [x, y, -2, x, y, 2])
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner))
    return new C.Trimesh(vertices, indices)
  }

  // Closest points

  test('closestPoints lists what is within maxDistance, nearest first, with a point and a normal on each', () => {
    const world = new C.World()
    const [far, nearest, middle] = [
      add(world, box(1), 0, -6, 0),
      add(world, ball(1), 1, 1.8, 2.4),
      add(world, box(1), 0, 4, -5),
    ]
    const find = (maxDistance) => world.closestPoints(ball(0.5), vec(), { maxDistance })
    const expected = [
      [nearest, 1.5, vec(1.2, 1.6), vec(-0.6, -0.8)],
      [middle, 4.5, vec(3, -4), vec(-0.6, 0.8)],
      [far, 4.75, vec(-5.25, 0), vec(1, 0)],
    ]
    far.position.x = -6.25
    const points = find(Infinity)
    assert.equal(points.length, 3)
    expected.forEach(([body, distance, point, normal], i) => {
      assert.deepEqual(Object.keys(points[i]).sort(), ['body', 'distance', 'normal', 'point', 'shape'])
      assert.ok(points[i].body === body && points[i].shape === body.shapes[0])
      near(points[i].distance, distance, 1e-4)
      same(points[i].point, point)
      same(points[i].normal, normal)
    })
    assert.deepEqual(
      [undefined, 1.49, 1.51, 4.6].map((each) => find(each).length),
      [0, 0, 1, 2],
    )
  })

  test('an overlap has a negative distance, and the way out as its normal', () => {
    for (const floor of [() => box(5, 1, 5), () => surface([-5, 0.1, 5].map((x) => [x, 1]))]) {
      for (const shape of [ball(0.5), box(0.5), new C.Capsule(0.2, 0.6)]) {
        const world = new C.World()
        add(world, floor(), 0, 0, -1)
        const [{ distance, normal, point }, ...rest] = world.closestPoints(shape, vec(2, 0.4, 1))
        near(distance, -0.1, 1e-4)
        near(point.y, 0, 1e-4)
        same(normal, vec(0, 1))
        assert.equal(rest.length, 0)
      }
    }
  })

  test('closestPoints gives one point for a mesh, one for each shape of a body, and turns both sides', () => {
    const world = new C.World()
    const valley = add(world, surface([-4, -2, 0, 2, 4].map((x) => [x, Math.abs(x)])), 0, 0, 0)
    const [onValley, ...rest] = world.closestPoints(ball(0.5), vec(1, 4), { maxDistance: 9 })
    near(onValley.distance, 3 / Math.SQRT2 - 0.5, 1e-4)
    same(onValley.point, vec(2.5, 2.5))
    assert.equal(rest.length, 0)
    world.removeBody(valley)

    const pair = add(world, box(1), 0, 1e4, 0, turned(Math.PI / 2))
    pair.addShape(ball(1), vec(0, -3))
    const points = world.closestPoints(box(1), vec(1e4 - 5, 0), { maxDistance: 9, ...turned(Math.PI / 4) })
    assert.deepEqual(
      points.map(({ shape }) => shape),
      pair.shapes,
    )
    near(points[0].distance, 4 - Math.SQRT2, 1e-4)
    near(points[1].distance, 7 - Math.SQRT2, 1e-4)
    same(points[1].point, vec(1e4 + 2, 0))
  })

  test('closestPoints finds a plane at any distance', () => {
    const world = new C.World()
    const plane = add(world, new C.Plane(), 0, 0, 0)
    const normal = is3D ? vec(0, 0, 1) : vec(0, 1)
    for (const height of [-3, 700]) {
      const [found] = world.closestPoints(ball(1), normal.scale(height), { maxDistance: Infinity })
      assert.equal(found.body, plane)
      near(found.distance, height - 1, 1e-3)
      same(found.normal, normal)
    }
  })

  // Slides

  const walker = new C.Capsule(0.3, 1.2)
  const standingAt = (x, y = 0) => vec(x, y + 0.9 + SKIN)

  function floored() {
    const world = makeWorld()
    return { world, ground: addGround(world) }
  }

  test('slideShape stops a skin short of a wall, slides along it, and says what it met', () => {
    const { world, ground } = floored()
    const wall = add(world, box(0.5, 5, 20), 0, 2.5, 0)
    const slide = world.slideShape(walker, standingAt(0), vec(4, 0, 1))
    same(slide.displacement, vec(1.7 - SKIN, 0, 1), 1e-3)
    assert.ok(slide.isGrounded && slide.groundBody === ground)
    same(slide.groundNormal, vec(0, 1))
    assert.deepEqual(
      slide.hits.map(({ body }) => body),
      [ground, wall],
    )
    assert.equal(slide.hits[1].shape, wall.shapes[0])
    same(slide.hits[1].normal, vec(-1, 0))
    near(slide.hits[1].point.x, 2, 1e-4)
  })

  test('a slide that goes up leaves the ground, and one that comes down lands', () => {
    const { world } = floored()
    const rising = world.slideShape(walker, standingAt(0), vec(1, 0.1))
    same(rising.displacement, vec(1, 0.1))
    assert.deepEqual([rising.isGrounded, rising.groundBody, rising.groundNormal.isZero()], [false, null, true])
    const falling = world.slideShape(walker, standingAt(0, 1), vec(1, -3))
    same(falling.displacement, vec(1, -1), 1e-3)
    assert.ok(falling.isGrounded)
  })

  test("each of slideShape's options changes the outcome", () => {
    const { world } = floored()
    const step = add(world, box(2, 0.3, 2), 0, 3, 0)
    add(world, box(4, 0.5, 2), 0, -14, 0.2, turned(-0.5))
    const moved = (from, by, options) => world.slideShape(walker, from, by, options).displacement
    const climb = (options) => moved(standingAt(0), vec(2, 0), options)
    const descend = (options) => moved(standingAt(2, 0.3), vec(-2, 0), options)
    same(climb(), vec(2, 0.3), 1e-3)
    assert.ok(climb({ stepHeight: 0.2 }).x < 0.75)
    same(descend(), vec(-2, -0.3), 1e-3)
    for (const options of [{ snapDistance: 0 }, { stepHeight: 0 }]) assert.ok(descend(options).y > -0.15)
    near(descend({ stepHeight: 0, snapDistance: 0.4 }).y, -0.3, 1e-3)
    assert.ok(moved(standingAt(-11), vec(-4, 0)).y > 1)
    assert.ok(moved(standingAt(-11), vec(-4, 0), { maxSlope: 0.3 }).y < 0.01)
    assert.equal(world.slideShape(walker, standingAt(0), vec(), { up: vec(0, -1) }).isGrounded, false)
    near(moved(standingAt(-2), vec(0, -2), turned(Math.PI / 2)).y, -0.6, 1e-3)
    for (const options of [{ ignoreBody: step }, { collisionFilterMask: 1 }, { filter: (body) => body !== step }]) {
      step.collisionFilterGroup = 2
      same(climb(options), vec(2, 0), 1e-3)
    }
    step.isTrigger = true
    same(climb(), vec(2, 0), 1e-3)
  })

  test("a slide's defaults follow the world's gravity and scale", () => {
    const world = makeWorld({ gravity: vec(900, 0), unitsPerMeter: 100 })
    add(world, box(100, 900, 900), 0, 100, 0)
    add(world, box(35, 200, 200), 0, 0, 300)
    const slide = world.slideShape(ball(50), vec(-50.4, 0), vec(0, 200))
    same(slide.displacement, vec(-35, 200), 0.1)
    same(slide.groundNormal, vec(-1, 0))
  })

  test('slides and closest points change nothing in the world, nor any later bit', () => {
    const [asked, untouched] = [true, false].map((asks) => {
      const { world } = floored()
      const crates = [0, 1, 2].map((i) => add(world, box(0.4), 1, 1.5 + 0.1 * i, 0.4 + i))
      const sleeper = add(world, box(0.4), 1, -2, 0.4)
      sleeper.sleep()
      world.addBody(new C.Character({ shape: walker, position: standingAt(0), walkVelocity: vec(2, 0) }))
      function ask() {
        world.slideShape(walker, standingAt(5), vec(-9, 0), { filter: (body) => !crates.includes(body) })
        world.slideShape(walker, standingAt(-4), vec(9, 0))
        world.closestPoints(walker, standingAt(1), { maxDistance: 5 })
      }
      if (asks) world.on('preStep', ask)
      run(world, 0.6, () => asks && ask())
      assert.equal(sleeper.sleepState, C.Body.SLEEPING)
      return world.hash()
    })
    assert.equal(asked, untouched)
  })

  test('bad arguments to closestPoints and slideShape are refused by name', () => {
    const { world } = floored()
    const slide = (options) => world.slideShape(walker, vec(), vec(), options)
    const cases = [
      [
        () => world.closestPoints(walker, vec(), { maxDistance: -1 }),
        /RangeError: World: maxDistance must be at least/,
      ],
      [() => world.closestPoints(walker, vec(NaN)), /RangeError: World: position\.x must be finite/],
      [() => world.closestPoints(null, vec()), /TypeError: World: shape must be/],
      [() => world.closestPoints(new C.Plane(), vec()), /TypeError: .*must be bounded/],
      [() => world.closestPoints(walker, vec(), 5), /TypeError: World: options must be an object/],
      [() => world.slideShape(new C.Plane(), vec(), vec()), /TypeError: .*must be bounded/],
      [() => world.slideShape(walker, vec()), /TypeError: World: displacement must be a Vec/],
      [() => slide({ up: vec() }), /RangeError: World: up's length/],
      [() => slide({ stepHeight: -1 }), /RangeError: World: stepHeight must be/],
      [() => slide({ snapDistance: '1' }), /TypeError: World: snapDistance must be/],
      [() => slide({ maxSlope: 45 }), /RangeError: World: maxSlope must be/],
    ]
    if (!is3D) {
      const dart = new C.Polygon([vec(0, 0), vec(2, -1), vec(1, 0), vec(2, 1)])
      cases.push([() => world.slideShape(dart, vec(), vec()), /TypeError: .*must be convex/])
    }
    for (const [call, message] of cases) assert.throws(call, message)
  })

  // Filters

  const [from, to] = [vec(0, 0), vec(20, 0)]
  const probe = ball(0.2)

  function firstBy(method, ...shapes) {
    return (world, options) => {
      const result = new C.RaycastResult()
      assert.equal(world[method](...shapes, from, to, options, result), result.hasHit)
      return result.body
    }
  }

  function allBy(method, ...shapes) {
    return (world, options) => {
      const bodies = []
      assert.equal(
        world[method](...shapes, from, to, options, ({ body }) => bodies.push(body)),
        bodies.length > 0,
      )
      return bodies
    }
  }

  /** Each finds one or all of the bodies of `nest`. */
  const QUERIES = {
    raycastClosest: firstBy('raycastClosest'),
    raycastAny: firstBy('raycastAny'),
    raycastAll: allBy('raycastAll'),
    shapeCastClosest: firstBy('shapeCastClosest', probe),
    shapeCastAny: firstBy('shapeCastAny', probe),
    shapeCastAll: allBy('shapeCastAll', probe),
    overlapPoint: (world, options) => world.overlapPoint(vec(10, 0), options),
    overlapAABB: (world, options) => world.overlapAABB({ lowerBound: from, upperBound: to }, options),
    overlapShape: (world, options) => world.overlapShape(probe, vec(10, 0), options),
    closestPoints: (world, options) => world.closestPoints(probe, vec(10, 0), options).map(({ body }) => body),
    slideShape: (world, options) => world.slideShape(probe, from, to, options).hits.map(({ body }) => body),
  }
  const eachQuery = (check) => {
    for (const [name, query] of Object.entries(QUERIES))
      check((...parameters) => [query(...parameters) ?? []].flat(), name)
  }

  /** Three boxes about x = 10, the largest first. */
  function nest() {
    const world = new C.World()
    return { world, bodies: [3, 2, 1].map((size) => add(world, box(size), 0, 10, 0)) }
  }

  test('every query leaves out what its filter refuses, and asks only about what the other options let through', () => {
    eachQuery((find, name) => {
      const { world, bodies } = nest()
      function filter(body, shape) {
        assert.ok(body !== bodies[0] && shape === body.shapes[0], name)
        return body === bodies[2]
      }
      assert.deepEqual(find(world, { filter, ignoreBody: bodies[0] }), [bodies[2]], name)
      assert.deepEqual(find(world, { filter: () => false }), [], name)
      if (!name.endsWith('Any')) assert.deepEqual(find(world, { filter: () => true }), find(world, { filter: null }))
      assert.throws(() => find(world, { filter: true }), /TypeError: World: filter must be a function, got true/)
      assert.throws(() => find(world, []), /TypeError: World: options must be an object, got an array/)
    })
  })

  test('a filter tells the shapes of one body apart, and leaves the rest of the result as it would be', () => {
    const world = new C.World()
    const body = add(world, box(2), 0, 10, 0).addShape(ball(1))
    const options = { filter: (_, shape) => shape === body.shapes[1], shapes: [] }
    const [filtered, alone] = [new C.RaycastResult(), new C.RaycastResult()]
    assert.deepEqual([world.overlapPoint(vec(10, 0), options), options.shapes], [[body], [body.shapes[1]]])
    near(world.slideShape(probe, from, to, options).displacement.x, 8.8 - SKIN, 1e-3)
    world.raycastClosest(from, to, options, filtered)
    body.removeShape(body.shapes[0])
    world.raycastClosest(from, to, {}, alone)
    assert.deepEqual(filtered, alone)
  })

  test("a filter's error reaches the caller, and leaves nothing behind", () => {
    eachQuery((find, name) => {
      const { world, bodies } = nest()
      const before = find(world, {})
      let calls = 0
      const filter = () => calls++ > 0 && assert.fail('from the filter')
      assert.throws(() => find(world, { filter }), /from the filter/, name)
      assert.deepEqual(find(world, {}), before, name)
      assert.deepEqual(find(world, { filter: (body) => body === bodies[1] }), [bodies[1]], name)
    })
  })

  test('a filter may run any query, edit the world and step it', () => {
    const acts = {
      queries: (world) => eachQuery((find) => find(world, { filter: (body) => body.index === 0 })),
      removal: (world, body) => (world.removeBody(body), add(world, box(1), 0, 0, 50), world.step(DT)),
      reshaping(_, body, shape) {
        shape.halfExtents.y += 0.01
        shape.update()
        body.removeShape(shape).addShape(shape)
      },
    }
    for (const [kind, act] of Object.entries(acts)) {
      eachQuery((find, name) => {
        const { world, bodies } = nest()
        let calls = 0
        function filter(body, shape) {
          assert.ok(calls++ < 20, `${name} goes on asking`)
          if (body !== bodies[2]) act(world, body, shape)
          return body === bodies[2]
        }
        assert.deepEqual(find(world, { filter }), [bodies[2]], `${name} with ${kind}`)
      })
    }
  })

  // Casts that start in touch

  const seams = Array.from({ length: 9 }, (_, i) => i - 4)
  const FLOORS = {
    'a slab': (world) => addGround(world),
    tiles: (world) => seams.forEach((x) => add(world, box(0.5, 0.5, 2), 0, x, -0.5)),
    'a mesh': (world) => add(world, surface(seams.map((x) => [x, 0])), 0, 0, 0),
  }
  /** Each reaches 0.5 below its origin. */
  const SLIDERS = { ball: ball(0.5), box: box(0.5), capsule: new C.Capsule(0.2, 0.6) }

  test('a cast that starts in touch is free along the floor, over its seams and away from it, but not into it', () => {
    const result = new C.RaycastResult()
    for (const [floor, build] of Object.entries(FLOORS)) {
      const world = new C.World()
      build(world)
      const wall = add(world, box(0.5, 5, 5), 0, 3.5, 0)
      for (const [name, shape] of Object.entries(SLIDERS)) {
        for (const gap of [0, 1e-4, -2e-4]) {
          const what = `a ${name} on ${floor}, with a gap of ${gap}`
          const start = vec(-3, 0.5 + gap, 0.3)
          const cast = (x, y) => world.shapeCastClosest(shape, start, start.vadd(vec(x, y)), {}, result)
          assert.ok(!cast(5, 0) && !cast(0, 1) && !cast(5, 0.01), what)
          assert.ok(cast(9, 0) && result.body === wall, what)
          near(result.distance, name === 'capsule' ? 5.8 : 5.5, 1e-3, what)
          for (const x of [0, 2]) {
            assert.ok(cast(x, -1), what)
            near(result.distance, 0, 1e-3, what)
            same(result.hitNormalWorld, vec(0, 1), 1e-2)
          }
        }
      }
    }
  })

  test('a body at rest can be cast along and away from its floor', () => {
    for (const [floor, build] of Object.entries(FLOORS)) {
      const world = makeWorld()
      build(world)
      const crate = add(world, box(0.5), 1, -3, 0.6)
      run(world, 0.5)
      const { position, shapes } = crate
      for (const way of [vec(5, 0), vec(0, 1)])
        assert.ok(!world.shapeCastAny(shapes[0], position, position.vadd(way), { ignoreBody: crate }), floor)
    }
  })

  test('an overlap deeper than a body rests at hits at distance 0, whichever way the cast goes', () => {
    const result = new C.RaycastResult()
    for (const build of Object.values(FLOORS)) {
      const world = new C.World()
      build(world)
      for (const shape of Object.values(SLIDERS)) {
        for (const end of [vec(3, 0.49), vec(0, 5)]) {
          assert.ok(world.shapeCastClosest(shape, vec(0, 0.49), end, {}, result))
          assert.equal(result.distance, 0)
        }
      }
    }
  })

  test('a graze of under a quarter of a millimetre is free, and one of over a half is a hit', () => {
    const world = new C.World()
    add(world, box(1), 0, 0, -1)
    for (const shape of Object.values(SLIDERS)) {
      const hits = (depth) => world.shapeCastAny(shape, vec(-5, 0.5 - depth), vec(5, 0.5 - depth))
      assert.deepEqual([-1e-3, 0, 2.4e-4, 5.1e-4].map(hits), [false, false, false, true])
    }
  })

  // Options for starts and ends

  test('with hitFromInside, a ray that starts in a shape hits it there', () => {
    const world = new C.World()
    add(world, box(1), 0, 0, 0)
    const hit = new C.RaycastResult()
    const distance = (x, hitFromInside) =>
      world.raycastClosest(vec(x, 0), vec(5, 0), { hitFromInside }, hit) && hit.distance
    near(distance(0, false), 1, 1e-5)
    near(distance(-3, true), 2, 1e-5)
    assert.equal(distance(0, true), 0)
    same(hit.hitNormalWorld, vec())
  })

  test('a cast stops its targetDistance short, with its point on the shape in the way', () => {
    for (const shape of [
      box(5, 1, 5),
      surface([
        [-5, 1],
        [5, 1],
      ]),
    ]) {
      const world = new C.World()
      add(world, shape, 0, 0, 0)
      const hit = new C.RaycastResult()
      world.shapeCastClosest(ball(0.5), vec(1, 5), vec(1, 0), { targetDistance: 0.25 }, hit)
      near(hit.distance, 3.25, 0.002)
      same(hit.hitPointWorld, vec(1, 1), 0.002)
      assert.throws(() => world.shapeCastAny(ball(1), vec(), vec(1, 0), { targetDistance: -1 }), /targetDistance/)
    }
  })

  test('with skipLeaving, a cast may leave an overlap, but go no deeper', () => {
    const world = new C.World()
    addGround(world)
    const hits = (y, skipLeaving) => world.shapeCastAny(ball(0.5), vec(0, 0.2), vec(1, y), { skipLeaving })
    assert.deepEqual([hits(2, false), hits(2, true), hits(0, true)], [true, false, true])
  })

  // Shapes in no world

  test('a PlacedShape answers about rays, points and other shapes, and follows edits to its shape', () => {
    const shape = ball(1)
    const [placed, bar] = [
      new C.PlacedShape(shape, vec(5, 0)),
      new C.PlacedShape(box(2, 0.5), vec(), rotation(Math.PI / 2)),
    ]
    const hit = new C.RaycastResult()
    assert.ok(placed.raycast(vec(), vec(9, 0), {}, hit) && hit.shape === shape && hit.body === null)
    near(hit.distance, 4, 1e-5)
    assert.deepEqual([bar.containsPoint(vec(0, 1.5)), bar.containsPoint(vec(1.5, 0))], [true, false])
    assert.ok(placed.shapeCast(box(0.5), vec(), vec(9, 0), {}, hit))
    near(hit.distance, 3.5, 0.002)
    shape.radius = 2
    shape.update()
    const { point, normal, distance } = placed.closestPoint(ball(1), vec())
    same(point, vec(3, 0))
    same(normal, vec(-1, 0))
    near(distance, 2, 1e-4)
    assert.equal(placed.closestPoint(ball(1), vec(), { maxDistance: 1 }), null)
    assert.throws(() => new C.PlacedShape({}), /PlacedShape: shape/)
  })
})
