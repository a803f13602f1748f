import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Box, Capsule, Chain, Circle, Polygon, Vec2, World } from 'clatter-physics/2d'
import { contactsOf } from './probe.js'
import {
  between,
  convexKinds,
  dot,
  edgesOf,
  encloses,
  forSeeds,
  near,
  placed,
  pointsOf,
  polar,
  times,
} from './reference.js'

const anyConvex = (random) => random.pick(Object.values(convexKinds))(random)
const lowest = ({ points, radius }) => Math.min(...points.map(({ y }) => y)) - radius
const leastGap = (contacts) => Math.min(...contacts.map(({ gap }) => gap))
const eitherWay = (random, points) => (random() < 0.5 ? points : [...points].reverse())

test('a straight chain pushes only along its normal, on both sides and at any depth', () => {
  forSeeds(600, (random) => {
    const step = random(0.1, 1.5)
    const tilt = random.pick([0, random(0, 7)])
    const chain = new Chain(
      eitherWay(
        random,
        times(81, (i) => polar(tilt, (i - 40) * step)),
      ),
    )
    const figure = anyConvex(random)
    const angle = random.pick([0, random(-0.01, 0.01), random(0, 7)])
    const gap = random.pick([0, random(-0.02, 0.02), random(0, 0.25)])
    const y = gap - lowest(placed(figure, { x: 0, y: 0, angle }))
    const [position] = placed({ points: [{ x: random(-2, 2), y }] }, { x: 0, y: 0, angle: tilt }).points
    const contacts = contactsOf(chain, figure.shape, { ...position, angle: angle + tilt }, 0.3)
    near(leastGap(contacts), gap, 1.1e-3, 'least gap')
    for (const { normal } of contacts) near(dot(normal, polar(tilt)), 0, 2e-4, 'lean of a normal')
    for (const { normal } of contacts) assert.ok(dot(normal, polar(tilt + Math.PI / 2)) > 0)
  })
})

test('a box across many segments rests on its two corners', () => {
  const chain = new Chain(times(101, (i) => ({ x: i / 10 - 5, y: 0 })))
  const contacts = contactsOf(chain, new Box(new Vec2(1, 0.5)), { x: 0.03, y: 0.499, angle: 0 }, 0.2)
  assert.deepEqual(
    contacts.map(({ x }) => Math.round(100 * x)).sort((a, b) => a - b),
    [-97, 103],
  )
})

test('near rough terrain the least gap is the true distance, and no contact is nearer', () => {
  forSeeds(500, (random) => {
    const [step, roughness] = [random(0.2, 1.5), random.pick([0.02, 0.3, 2])]
    const points = eitherWay(
      random,
      times(25, (i) => ({ x: (i - 12) * step, y: random(-roughness, roughness) })),
    )
    const segments = edgesOf(points).slice(0, -1)
    const figure = anyConvex(random)
    const pose = { x: random(-1, 1), y: random.pick([-4, 4]), angle: random(0, 7) }
    const distanceAt = () => {
      const moved = placed(figure, pose)
      const close = segments.filter(([a, b]) => Math.min(Math.abs(a.x - pose.x), Math.abs(b.x - pose.x)) < 3)
      return Math.min(...close.map((ends) => between({ points: ends, radius: 0 }, moved)))
    }
    const target = random(-0.003, 0.15)
    for (let i = 0; i < 4; i++) pose.y -= Math.sign(pose.y) * (distanceAt() - target)
    const distance = distanceAt()
    if (distance < -0.004 || distance > 0.19) return
    const gap = leastGap(contactsOf(new Chain(points), figure.shape, pose, 0.2))
    assert.ok(gap < distance + 1.1e-3, `the gap of ${gap} misses a distance of ${distance}`)
    assert.ok(gap > Math.min(distance, 0) - 5.1e-3, `the gap of ${gap} is an overlap, at a distance of ${distance}`)
  })
})

test('a box that hangs over a crest is held by the segment that it lies on', () => {
  const chain = new Chain(pointsOf([-5, 0], [0, 0], [5, -1]))
  for (const x of [-0.7, -0.5, -0.2, -0.01]) {
    for (const angle of [-1e-5, 0, 1e-5]) {
      const contacts = contactsOf(chain, new Box(new Vec2(0.5, 0.5)), { x, y: 0.4995, angle }, 0.3)
      for (const { normal } of contacts) near(normal.x, 0, 1e-4)
      assert.equal(contacts.filter(({ gap }) => gap < 0).length, 2)
    }
  }
})

test('a box that slides toward a ramp sees its face before it gets there', () => {
  const chain = new Chain(pointsOf([-5, 0], [0, 0], [4, 3]))
  const contacts = contactsOf(chain, new Box(new Vec2(0.5, 0.5)), { x: -0.6, y: 0.5, angle: 0 }, 0.2)
  const ahead = contacts.filter(({ normal }) => normal.x < -1e-4)
  assert.equal(ahead.length, 1)
  near(ahead[0].normal.x, -0.6, 1e-5)
  near(ahead[0].gap, 0.06, 1e-5)
})

test('the open end of a chain and the outside of a joint are round corners', () => {
  for (const points of [pointsOf([-5, 0], [0, 0]), pointsOf([-5, 0], [0, 0], [0, -5])]) {
    const contacts = contactsOf(new Chain(points), new Circle(0.5), { x: 0.3, y: 0.4, angle: 0 }, 0.02)
    assert.equal(contacts.length, 1)
    near(contacts[0].normal.x, 0.6, 1e-5)
  }
})

test('a narrow box that has sunk deep at a joint is pushed back the way it came', () => {
  for (const drop of [-0.5, 0, 0.5]) {
    const chain = new Chain(pointsOf([-5, drop], [0, 0], [5, drop]))
    for (const x of [-0.02, 0, 0.02]) {
      const contacts = contactsOf(chain, new Box(new Vec2(0.05, 0.5)), { x, y: 0.3, angle: 0 }, 0.02)
      near(leastGap(contacts), -0.2, 0.02)
      for (const { normal } of contacts) assert.ok(normal.y > 0.99)
    }
  }
})

function worldWith(chain, body) {
  const world = new World({ gravity: new Vec2(0, -10), allowSleep: false })
  world.defaultContactMaterial.friction = 0
  world.bodies = [new Body({ shape: chain }), body]
  return world
}

test('with no friction, any shape keeps its speed over hundreds of joints', () => {
  const chain = new Chain(times(400, (i) => ({ x: 0.3 * i - 5, y: 0 })))
  for (const shape of [new Circle(0.5), new Box(new Vec2(0.5, 0.5)), new Capsule(0.5, 1)]) {
    for (const speed of [2, 40]) {
      const start = { position: new Vec2(0, 0.5), angle: Math.PI / 2, velocity: new Vec2(speed, 0) }
      const body = new Body({ mass: 1, shape, linearDamping: 0, ...start })
      const world = worldWith(chain, body)
      for (let i = 0; i < 120; i++) {
        world.step(1 / 60)
        near(body.position.y, 0.5, 2e-3, 'height')
      }
      near(body.velocity.x, speed, 1e-3, 'speed')
    }
  }
})

test('a fast body stays inside a closed chain', () => {
  forSeeds(20, (random) => {
    const points = times(24, (i) => polar((Math.PI * i) / 12, random(4, 6)))
    const { shape, points: corners } = anyConvex(random)
    const body = new Body({ mass: 1, shape, velocity: polar(random(0, 7), random(5, 300)) })
    const world = worldWith(new Chain(eitherWay(random, points), { closed: true }), body)
    world.defaultContactMaterial.restitution = 0.8
    // The body's origin need not lie in its shape.
    const mean = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length
    for (let i = 0; i < 90; i++) {
      world.step(1 / 60)
      assert.ok(encloses(points, body.pointToWorldFrame({ x: mean('x'), y: mean('y') })))
    }
  })
})

test('a chain on a dynamic body rests on another chain by its hull', () => {
  const body = new Body({
    mass: 1,
    shape: new Chain(pointsOf([-1, 1], [-1, -1], [1, -1], [1, 1])),
    position: new Vec2(0, 2),
  })
  const world = worldWith(new Chain(pointsOf([-9, 0], [0.2, 0], [9, 0])), body)
  for (let i = 0; i < 90; i++) world.step(1 / 60)
  near(body.position.y, 1, 6e-3)
})

test('a large box passes close by a small closed chain, and is not caught by its far side', () => {
  const corners = pointsOf([-0.02, -0.011], [0.02, -0.011], [0.028, 0], [0.02, 0.011], [-0.02, 0.011], [-0.028, 0])
  forSeeds(40, (random) => {
    const start = { position: new Vec2(random(-1.1, -1), 0.261 + random(0.01, 0.04)), velocity: new Vec2(1.3, 0) }
    const body = new Body({
      mass: 1,
      shape: new Box(new Vec2(0.46, 0.25)),
      gravityScale: 0,
      linearDamping: 0,
      ...start,
    })
    const world = worldWith(new Chain(eitherWay(random, corners), { closed: true }), body)
    for (let i = 0; i < 90; i++) world.step(1 / 60)
    near(body.velocity.x, 1.3, 1e-6, 'speed')
  })
})

test('a hull that passes a small closed chain is not held by the far segment that its centroid is over', () => {
  const hexagon = (size) =>
    pointsOf([-0.7, -0.37], [0.7, -0.37], [1, 0], [0.7, 0.37], [-0.7, 0.37], [-1, 0]).map(
      ({ x, y }) => new Vec2(size * x, size * y),
    )
  forSeeds(100, (random) => {
    const start = { position: new Vec2(random(-0.6, -0.5), 0.085 + random(0.01, 0.02)), velocity: new Vec2(1.4, 0) }
    const body = new Body({ mass: 1, shape: new Polygon(hexagon(0.2)), gravityScale: 0, linearDamping: 0, ...start })
    const world = worldWith(new Chain(eitherWay(random, hexagon(0.029)), { closed: true }), body)
    for (let i = 0; i < 50; i++) world.step(1 / 60)
    near(body.velocity.x, 1.4, 1e-6, 'speed')
  })
})
