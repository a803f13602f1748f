import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Bodies, Body, Collision, Common, Native, Query, Vector } from 'clatter-physics/matter'
import { near, scene, STATIC } from './support.js'

test('a ray gives the point, normal and distance on a true circle', () => {
  const [hit] = Query.ray([Bodies.circle(100, 0, 10)], { x: 0, y: 6 }, { x: 200, y: 6 })
  const figures = [hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.distance]
  ;[92, 6, -0.8, 0.6, 92].forEach((want, i) => near(figures[i], want, 1e-3))
})

test('a ray names the nearest part of a compound, and a wide one hits what a thin one passes', () => {
  const parts = [200, 100].map((x) => Bodies.rectangle(x, 0, 20, 20))
  const bodies = [Body.create({ parts })]
  assert.ok(Query.ray(bodies, { x: 0, y: 0 }, { x: 300, y: 0 })[0].body === parts[1])
  const distances = (width) =>
    Query.ray(bodies, { x: 0, y: 14 }, { x: 300, y: 14 }, width).map((hit) => Math.round(hit.distance))
  assert.deepEqual([distances(0), distances(10)], [[], [90]])
})

test("rays through the engine's tree agree with rays cast body by body, through every kind of edit", () => {
  Common._seed = 1
  const s = scene({ gravity: 0 })
  const anywhere = () => ({ x: Common.random(0, 400), y: Common.random(0, 400) })
  const make = ({ x, y }, i) => Bodies.polygon(x, y, 2 + (i % 4), 25, { ...STATIC, isSensor: i % 7 === 0 })
  const bodies = Array.from({ length: 40 }, (_, i) => s.add(make(anywhere(), i)))
  const edits = [
    () => s.run(1),
    () => bodies.forEach((body) => Body.setPosition(body, anywhere())),
    () => bodies.forEach((body) => Body.scale(body, 1.2, 0.9)),
    () => (bodies[3] = Bodies.rectangle(200, 200, 300, 10)),
    () => (bodies.slice(20).forEach((body) => (body.collisionFilter.mask = 0)), s.run(1)),
    () => bodies.reverse().pop(),
  ]
  let hits = 0
  for (const edit of edits) {
    edit()
    for (let i = 0; i < 12; i++) {
      const ends = [anywhere(), anywhere()]
      const [known, fresh] = [bodies, [...bodies]].map((list) => Query.ray(list, ...ends))
      assert.deepEqual(
        known.map((hit) => hit.body.id),
        fresh.map((hit) => hit.body.id),
      )
      known.forEach((hit, k) => near(Vector.magnitude(Vector.sub(hit.point, fresh[k].point)), 0, 1e-2))
      hits += known.length
    }
  }
  assert.ok(hits > 100)
})

test('a point is tested against the true shape, mirrored or not', () => {
  const [ball, wedge] = [Bodies.circle(0, 0, 10), Bodies.polygon(100, 0, 3, 20)]
  Body.scale(wedge, -1, 1)
  const count = (x) => Query.point([ball, wedge], { x, y: 0 }).length
  assert.deepEqual([9.9, 10.1, 85, 115].map(count), [1, 0, 0, 1])
})

test('a body at rest collides with its support, and one that is only beside another does not', () => {
  const s = scene()
  const [floor, box] = [s.floor(), s.box(0, -40, 40, 40)]
  assert.equal(Query.collides(box, [floor]).length, 0)
  s.run(15)
  s.run(60, () => assert.equal(Query.collides(box, [floor]).length, 1))
  assert.equal(Collision.collides(Bodies.rectangle(0, 0, 10, 10), Bodies.rectangle(10, 0, 10, 10)), null)
})

test('a true circle has its exact depth, normal and point against a face, a corner and a circle', () => {
  const figuresOf = (other, x, y) => {
    const { depth, normal, supports, supportCount } = Collision.collides(Bodies.circle(x, y, 10), other)
    return [depth, normal.x, normal.y, supports[0].x, supports[0].y, supportCount].map((value) => +value.toFixed(6) + 0)
  }
  const box = Bodies.rectangle(0, 0, 40, 40)
  assert.deepEqual(figuresOf(box, 5, 28), [2, 0, -1, 5, 18, 1])
  assert.deepEqual(figuresOf(box, 23, 24), [5, -0.6, -0.8, 20, 20, 1])
  assert.deepEqual(figuresOf(Bodies.circle(0, 0, 10), 9, 12), [5, -0.6, -0.8, 3, 4, 1])
  assert.equal(Collision.collides(Bodies.circle(27.1, 27.1, 10), box), null)
})

test('a body at rest touches its support with its own two corners, and so does a compound', () => {
  const s = scene()
  const parts = [100, 120].map((x) => Bodies.rectangle(x, -20, 20, 40))
  const [floor, box, compound] = [s.floor(), s.box(0, -20, 40, 40), s.add(Body.create({ parts }))]
  s.run(60)
  const xsOf = (body) => Query.collides(body, [floor])[0].supports.map(({ x }) => Math.round(x))
  assert.deepEqual([new Set(xsOf(box)), new Set(xsOf(compound))], [new Set([-20, 20]), new Set([90, 130])])
})

test('a wide ray meets a corner with its front, and a slope with its side', () => {
  const diamond = Bodies.rectangle(100, 0, 20 * Math.SQRT2, 20 * Math.SQRT2, { angle: Math.PI / 4 })
  const figuresAt = (y) => {
    const [{ point, normal, distance }] = Query.ray([diamond], { x: 0, y }, { x: 200, y }, 10)
    return [point.x, point.y, normal.x, normal.y, distance].map((value) => +value.toFixed(2) + 0)
  }
  assert.deepEqual(figuresAt(3), [80, 0, -1, 0, 80])
  assert.deepEqual(figuresAt(12), [87, 7, -0.71, 0.71, 87])
})

test('a vertex that is kept, and a list that is asked again, follow every kind of move', () => {
  const s = scene()
  const box = s.box(0, -100, 40, 40, { inertia: Infinity })
  const bodies = [box, s.floor(), ...Array.from({ length: 30 }, (_, i) => s.box(900 + 50 * i, -99, 9, 9, STATIC))]
  const [corner] = box.vertices
  let checks = 0
  const check = () => {
    near(corner.x, box.position.x - 20, 1e-9)
    near(corner.y, box.position.y - 20, 1e-9)
    for (let i = 0; i < 2; i++) assert.ok(Query.point(bodies, { x: corner.x + 0.1, y: corner.y + 0.1 })[0] === box)
    checks++
  }
  s.on('beforeUpdate beforeSolve collisionStart collisionActive afterUpdate', check)
  s.run(40, check)
  const saved = Native.world(s.engine).snapshot()
  const moves = [
    () => Body.translate(box, { x: 99, y: -99 }),
    () => (box.position.x += 99),
    () => (Native.body(box).position.x += 99),
    () => Native.world(s.engine).restore(saved),
  ]
  for (const move of moves) {
    move()
    check()
  }
  assert.ok(checks > 170)
})
