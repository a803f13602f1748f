// What bodies share, and what is worked out late, must not show.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { reactive } from '@vue/reactivity'
import Matter from 'clatter-physics/matter'
import { near, scene } from './support.js'

const { Bodies, Body, Native, Pair, Pairs, Query } = Matter

const cornersOf = ({ vertices }) => vertices.map(({ x, y }) => [x, y])

test('reshaping a body leaves its twins, and those made later, as they were', () => {
  const make = () => Bodies.rectangle(5, 5, 20, 10)
  const wanted = cornersOf(make())
  for (const reshape of [
    (body) => Body.scale(body, 2, 2),
    (body) => Body.scale(body, 2, 3),
    (body) => Body.setCentre(body, { x: 3, y: 0 }, true),
    (body) => (body.vertices[0].x -= 4),
    (body) => Body.create({ parts: [body, Bodies.circle(40, 0, 5)] }),
    (body) => (Body.setAngle(body, 1), Body.setVertices(body, make().vertices)),
  ]) {
    const twin = make()
    reshape(make())
    assert.deepEqual([cornersOf(twin), cornersOf(make())], [wanted, wanted])
  }
})

test('a scaled circle rests at its new radius, to the same bit whether or not a query saw it first', () => {
  const [plain, queried] = [false, true].map((isQueried) => {
    const s = scene()
    s.floor()
    const ball = s.add(Bodies.circle(0, -40, 10))
    for (const factor of [1.7, -1.1, 0.9]) {
      if (isQueried) Query.point([ball], ball.position)
      Body.scale(ball, factor, factor)
    }
    s.run(90)
    return ball.position.y
  })
  near(plain, -10 * 1.7 * 1.1 * 0.9, 0.1)
  assert.equal(queried, plain)
})

/** A spinning box lands, and is shrunk and thrown up again. Returns its pair's points, as `view` shows them when it ends. */
function pointsAtEnd(onActive, view = (pair) => pair) {
  const s = scene()
  s.floor()
  const box = s.box(0, -30, 20, 20, { angle: 0.2 })
  let points
  s.on('collisionActive', ({ pairs }) => onActive(pairs[0]))
  s.on('collisionEnd', ({ pairs }) => {
    const { contacts, collision } = view(pairs[0])
    const [{ vertex, normalImpulse }] = contacts
    points = [collision.supports.map(({ x, y, index }) => [x, y, index]), vertex.index, normalImpulse]
  })
  s.run(90)
  points = undefined
  Body.scale(box, 0.8, 0.8)
  Body.setVelocity(box, { x: 3, y: -8 })
  Body.setAngularVelocity(box, 0.1)
  s.run(5)
  return points
}

test("a pair's points are those of its last contact, however late they are first read", () => {
  const eager = pointsAtEnd((pair) => pair.collision.supports)
  near(eager[0][0][1], 0, 0.1)
  assert.deepEqual(
    pointsAtEnd(() => {}),
    eager,
  )
  for (const view of [reactive, (pair) => ({ ...pair, collision: { ...pair.collision } })]) {
    assert.deepEqual(
      pointsAtEnd(() => {}, view),
      eager,
    )
  }
})

test('a list of supports that was kept follows the contact', () => {
  const s = scene()
  s.floor()
  const box = s.box(0, -10, 20, 20, { friction: 0, frictionAir: 0 })
  let supports
  s.on('collisionActive', ({ pairs }) => (supports ??= pairs[0].collision.supports))
  Body.setVelocity(box, { x: 1, y: 0 })
  s.run(50)
  near((supports[0].x + supports[1].x) / 2, box.position.x, 1.5)
})

test("an engine's collisions can be given to a Pairs of the program's own", () => {
  const s = scene()
  s.floor()
  s.box(0, -10, 20, 20)
  s.run(20)
  const pairs = Pairs.create()
  Pairs.update(pairs, s.engine.detector.collisions, 0)
  near(Math.abs(pairs.list[0].contacts[0].vertex.x), 10, 0.1)
})

test('patches of Pair.create and Pair.update see the pairs of an engine', (t) => {
  const [create, update] = ['create', 'update'].map((name) => t.mock.method(Pair, name))
  const s = scene()
  s.floor()
  s.box(0, -10, 20, 20)
  let pair
  s.on('collisionActive', ({ pairs }) => ([pair] = pairs))
  s.run(20)
  assert.equal(create.mock.calls[0].result, pair)
  assert.ok(update.mock.callCount() > 15)
  near(Math.abs(pair.contacts[0].vertex.x), 10, 0.1)
})

test('a pair reads its own contact after the world underneath has gone back', () => {
  const s = scene()
  s.floor()
  const [first, second] = [0, 100].map((x) => s.box(x, -10, 20, 20))
  const places = new Map()
  s.on('collisionActive', ({ pairs }) => {
    for (const { bodyB, contacts } of pairs) places.set(bodyB, contacts[0].normalImpulse)
  })
  Body.setMass(second, 10 * first.mass)
  s.run(20)
  const saved = Native.world(s.engine).snapshot()
  // They land in the other order, and so their contacts trade places in memory.
  Body.translate(first, { x: 0, y: -200 })
  s.run(3)
  Body.translate(second, { x: 0, y: -100 })
  s.run(3)
  Body.translate(first, { x: 0, y: 150 })
  s.run(90)
  Native.world(s.engine).restore(saved)
  s.run(3)
  near(places.get(second) / places.get(first), 10, 1)
})
