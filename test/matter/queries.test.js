import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Bodies, Body, Collision, Common, Query, Vector } from 'clatter-physics/matter'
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
