// Concave meshes on dynamic bodies.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as C from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { blocks, bowl, box, cup, mapped, paperCup, ring, times, tray } from '../geometry-3d/models.js'
import { DT, kitFor, near, record, run } from '../support/kit.js'

const { add, addGround, makeWorld, vec } = kitFor(C, 3)
const concave = ({ vertices, indices }) => new C.Trimesh(vertices, indices, { concave: true })
const about = (axis, angle) => ({ quaternion: new C.Quaternion().setFromAxisAngle(axis, angle) })

function onGround() {
  const world = makeWorld()
  addGround(world)
  return world
}

test('rings stack on a peg, and fall asleep', () => {
  const [world, shape] = [onGround(), concave(ring())]
  add(world, new C.Box(vec(0.18, 2, 0.18)), 0, 0, 2)
  const rings = times(5, (i) => add(world, shape, 1, 0.005 * i, 0.3 + 0.4 * i, about(vec(0, 1, 0), i)))
  run(world, 6)
  rings.forEach(({ position }, i) => near(position.y, 0.1 + 0.2 * i, 0.04, `ring ${i}`))
  assert.ok(rings.every(({ sleepState }) => sleepState === C.Body.SLEEPING))
})

test('a chain of rings hangs by its links', () => {
  const [world, shape] = [makeWorld(), concave(ring())]
  const links = times(5, (i) =>
    add(world, shape, i && 1, 0, -0.55 * i, about(i % 2 ? vec(1, 0, 0) : vec(0, 0, 1), Math.PI / 2)),
  )
  run(world, 5)
  near(links[4].position.y, -4 * 2 * 0.3, 0.1, 'the last link')
})

for (const [name, model, height, floor] of [
  ['a cup', cup(), 0.3, 0.04],
  ['a cup of one layer', paperCup(), 0.3, 0],
  ['a bowl of one layer', bowl(), 0.5, 0],
]) {
  test(`${name} holds every kind of shape`, () => {
    for (const [shape, rest] of [
      [new C.Sphere(0.1), 0.1],
      [new C.Box(vec(0.06, 0.06, 0.06)), 0.06],
      [new C.Capsule(0.05, 0.05), 0.05],
      [new C.SmoothCylinder(0.06, 0.06, 0.12), 0.06],
      [concave(mapped(ring(), (point) => point.map((value) => value / 5))), 0.02],
    ]) {
      const world = onGround()
      const vessel = add(world, concave(model), 5, 0, height, { angularDamping: 0.9 })
      const thing = add(world, shape, 0.3, 0.02, 1.2, { angularDamping: 0.9 })
      run(world, 5)
      near(thing.position.y, floor + rest + 0.01, 0.025, shape.constructor.name)
      assert.ok(thing.position.distanceTo(vessel.position) < height + 0.1)
    }
  })

  test(`${name} catches a fast ball in mid-air, from any side`, () => {
    for (let shot = 0; shot < 12; shot++) {
      const world = makeWorld({ gravity: vec() })
      const vessel = add(world, concave(model), 50, 0, height, { fixedRotation: true })
      const velocity = vec(Math.cos(shot), -0.2 * shot, Math.sin(shot))
        .unit()
        .scale(60)
      const ball = add(world, new C.Sphere(0.03), 0.05, 0, 0.2, { velocity })
      run(world, 0.1, () => {
        const { x, y, z } = ball.position.vsub(vessel.position)
        assert.ok(
          y > 0.25 || (y > -height && Math.hypot(x, z) < height + 0.04) || (y > 0 && height > 0.4),
          `shot ${shot}`,
        )
      })
    }
  })
}

test('cups of one layer nest', () => {
  const [world, shape] = [onGround(), concave(paperCup())]
  const cups = times(3, (i) => add(world, shape, 1, 0, 0.3 + 0.7 * i, about(vec(0, 1, 0), i)))
  run(world, 4)
  assert.ok(cups[2].position.y < 0.6, `the top one is at ${cups[2].position.y}`)
  assert.ok(cups[2].position.y > cups[1].position.y && cups[1].position.y > cups[0].position.y)
})

test('a scaled and mirrored cup holds a ball that the plain one could not, on a thicker floor', () => {
  const world = onGround()
  world.addBody(
    new C.Body({ mass: 5, position: vec(0, 0.9) }).addShape(concave(cup()), vec(), undefined, vec(-2, 3, 2)),
  )
  const ball = add(world, new C.Sphere(0.5), 1, 0, 2.5)
  run(world, 3)
  near(ball.position.y, 3 * 0.04 + 0.5, 0.01, 'height')
})

test('a ball or a crate crosses the joints between pieces without feeling them', () => {
  // A plate with teeth on its underside is cut into many pieces, whose tops are flush.
  const lines = [times(12, (i) => i - 5.5), [0, 0.6, 1], [-1, 1]]
  const comb = concave(blocks(lines, (i, j) => j === 1 || i % 2 === 0))
  // Round a ring of square section, the cuts must go through the top.
  const frame = concave(
    blocks(
      [
        [-6, -2, 2, 6],
        [0, 1],
        [-6, -2, 2, 6],
      ],
      (i, j, k) => i !== 1 || k !== 1,
    ),
  )
  for (const [shape, x, z, way] of [
    [comb, -5, 0, vec(4)],
    [frame, -5, 4, vec(4)],
    [frame, 4, -5, vec(0, 0, 4)],
  ]) {
    for (const friction of [0, 0.3]) {
      for (const rider of friction ? [new C.Sphere(0.2)] : [new C.Sphere(0.2), new C.Box(vec(0.2, 0.2, 0.2))]) {
        const world = onGround()
        world.defaultContactMaterial.friction = friction
        add(world, shape, 1000, 0, 0)
        const angularVelocity = friction
          ? vec(0, 1, 0)
              .cross(way)
              .scale(1 / 0.2)
          : vec()
        const body = add(world, rider, 1, 0, 0, { position: vec(x, 1.2, z), velocity: way, angularVelocity })
        run(world, 2.3, () => near(body.position.y, 1.2, 0.004, 'height'))
        near(body.velocity.distanceTo(way), 0, 0.03, 'change of velocity')
      }
    }
  }
})

test('a tray with a low rim has a level floor', () => {
  const world = onGround()
  add(world, concave(tray(0.06)), 10, 0, 0)
  const balls = [-0.38, 0, 0.38].map((x) => add(world, new C.Sphere(0.02), 0.1, x, 0.08))
  run(world, 1)
  for (const { position } of balls) near(position.y, 0.07, 0.001, 'height')
})

test('events name the mesh once, however many pieces touch', () => {
  const [world, shape] = [onGround(), concave(ring())]
  const body = add(world, shape, 1, 0, 0.2)
  const events = record(world, 'beginContact', 'beginShapeContact', 'endContact', 'endShapeContact')
  const collisions = record(body, 'collide')
  run(world, 1)
  assert.equal(world.explain(body, world.bodies[0]).shapeA, shape)
  body.velocity.y = 8
  run(world, 0.3)
  assert.deepEqual(events.map(({ type }) => type).sort(), [
    'beginContact',
    'beginShapeContact',
    'endContact',
    'endShapeContact',
  ])
  assert.ok(events.every(({ shapeA, shapeB }) => !shapeA || shapeA === shape || shapeB === shape))
  assert.equal(collisions.length, 1)
})

test('a sensor in the hole of a ring is not touched', () => {
  const world = makeWorld({ gravity: vec() })
  add(world, concave(ring()), 1, 0, 0)
  const events = record(add(world, new C.Sphere(0.2), 0, 0, 0, { isTrigger: true }), 'collide')
  run(world, 0.1)
  assert.equal(events.length, 0)
})

test('concave and the type of the body may change at any time', () => {
  const { vertices, indices } = cup()
  const [world, shape] = [onGround(), new C.Trimesh(vertices, indices, { concave: false })]
  const [vessel, ball] = [add(world, shape, 5, 0, 0.3), add(world, new C.Sphere(0.1), 1, 0, 0.8)]
  run(world, 1)
  near(ball.position.y, 0.7, 0.01, 'on the hull')
  shape.concave = true
  shape.update()
  for (const mass of [5, 0, 5]) {
    vessel.mass = mass
    run(world, 1)
    near(ball.position.y, 0.14, 0.01, 'in the cup')
  }
  assert.throws(
    () => new C.Trimesh(vertices, indices, { concave: 'yes' }),
    /Trimesh: concave must be true or false, got "yes"/,
  )
  assert.throws(() => new C.Trimesh(vertices, indices, null), /Trimesh: options must be an object/)
})

test('a class field makes a mesh concave', () => {
  class Cup extends C.Trimesh {
    concave = true
  }
  const world = onGround()
  add(world, new Cup(cup().vertices, cup().indices), 5, 0, 0.3)
  const ball = add(world, new C.Sphere(0.1), 1, 0, 0.8)
  run(world, 1)
  near(ball.position.y, 0.14, 0.01, 'height')
})

test('a saved world and a snapshot keep a mesh concave', () => {
  const world = onGround()
  add(world, concave(cup()), 5, 0, 0.3)
  add(world, new C.Sphere(0.1), 1, 0, 0.8)
  world.step(DT)
  const [snapshot, loaded] = [world.snapshot(), C.World.fromJSON(JSON.parse(JSON.stringify(world)))]
  for (const each of [world, loaded]) run(each, 1)
  near(loaded.bodies[2].position.y, 0.14, 0.01, 'loaded')
  const ending = world.bodies[2].position.toArray()
  world.restore(snapshot)
  run(world, 1)
  assert.deepEqual(world.bodies[2].position.toArray(), ending)
  near(ending[1], 0.14, 0.01, 'original')
})

test('a hull that fills a hollow is warned of once, unless the user has chosen', (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const use = (engine, { vertices, indices }, mass, options) =>
    new engine.World().addBody(new engine.Body({ mass, shape: new engine.Trimesh(vertices, indices, options) }))
  use(C, box([0, 0, 0], [1, 2, 3]), 1)
  use(C, cup(), 0)
  use(C, cup(), 1, { concave: false })
  use(cannon, cup(), 1)
  assert.equal(warn.mock.callCount(), 0)
  use(C, cup(), 1)
  use(C, ring(), 1)
  assert.equal(warn.mock.callCount(), 1)
  assert.match(warn.mock.calls[0].arguments[0], /concave: true/)
})
