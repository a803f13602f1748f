import assert from 'node:assert/strict'
import { test } from 'node:test'
import Matter, { Bodies, Body, Composite, Detector, Engine, Events, Grid, Pairs } from 'clatter-physics/matter'
import { captureWarnings, IDEAL, near, scene, STATIC } from './support.js'

/** A ball that flies up at a static slab, whose underside is at y = 0. */
function shotAtSlab(options) {
  const s = scene({ gravity: 0 })
  const slab = s.box(0, -30, 400, 60, STATIC)
  return { ...s, slab, shot: s.ball(0, 55, 10, { ...IDEAL, velocity: { x: 0, y: -10 }, ...options }) }
}

test('collisionStart sees the speed of impact, the normal and the place', () => {
  const s = shotAtSlab()
  const seen = []
  s.on('collisionStart', ({ pairs: [{ collision }] }) =>
    seen.push(s.shot.velocity.y, collision.normal.y, Math.round(collision.supports[0].y) + 0),
  )
  s.run(10)
  assert.deepEqual(seen, [-10, -1, 0])
})

test('a pair that is switched off lets the body through', () => {
  const ways = {
    collisionStart: [(pair) => (pair.isActive = false), (pair) => (pair.isSensor = true)],
    'collisionStart collisionActive': [(pair) => (pair.isActive = false)],
  }
  for (const [names, edits] of Object.entries(ways)) {
    for (const edit of edits) {
      const s = shotAtSlab()
      s.on(names, ({ pairs }) => pairs.forEach(edit))
      s.run(20)
      near(s.shot.position.y, -145, 1e-3)
    }
  }
})

test('a pair that collisionActive stops switching off is solid again', () => {
  const s = scene()
  s.floor()
  const box = s.box(0, -20, 40, 40)
  let isOpen = true
  s.on('collisionActive', ({ pairs }) => (pairs[0].isActive = !isOpen))
  s.run(10)
  assert.ok(box.position.y > -14)
  isOpen = false
  s.run(40)
  near(box.position.y, -20, 0.5)
})

test("a listener can set a pair's restitution and friction", () => {
  const bounce = shotAtSlab()
  bounce.on('collisionStart', ({ pairs }) => (pairs[0].restitution = 0.5))
  bounce.run(10)
  near(bounce.shot.velocity.y, 5, 0.1)

  const s = scene()
  s.floor()
  const box = s.box(0, -15, 60, 30, { frictionAir: 0, velocity: { x: 3, y: 0 } })
  const ice = s.on('collisionStart collisionActive', ({ pairs }) => (pairs[0].friction = 0))
  s.run(30)
  near(box.velocity.x, 3, 0.3)
  Events.off(s.engine, ice)
  s.run(30)
  near(box.velocity.x, 0, 0.01)
})

test('a brick that is removed in collisionStart still turns the ball back', () => {
  const s = shotAtSlab()
  s.on('collisionStart', () => Composite.remove(s.world, s.slab))
  s.run(10)
  near(s.shot.velocity.y, 10, 0.1)
})

test('an arrow that is made static in collisionStart sticks at the surface', () => {
  const s = shotAtSlab({ restitution: 0 })
  s.on('collisionStart', () => Body.setStatic(s.shot, true))
  s.run(10)
  near(s.shot.position.y, 10, 0.5)
})

test('a body that is moved in collisionStart ends the update where it was put', () => {
  const s = shotAtSlab()
  s.on('collisionStart', () => Body.setPosition(s.shot, { x: 7, y: 500 }))
  s.run(5)
  assert.deepEqual(s.shot.position, { x: 7, y: 500 })
})

test('a sensor reports a body that crosses it within one update', () => {
  const s = shotAtSlab({ velocity: { x: 0, y: -300 } })
  s.slab.isSensor = true
  const log = []
  s.on('collisionStart collisionEnd', ({ name }) => log.push(name))
  s.run(4)
  assert.deepEqual(log, ['collisionStart', 'collisionEnd'])
})

test('engine.pairs lists what touches, from whenever it is first read', () => {
  const s = scene()
  s.floor()
  const box = s.box(0, -20, 40, 40)
  s.run(10)
  const [pair, ...others] = s.engine.pairs.list
  assert.deepEqual([pair.bodyB === box, pair.contactCount, others.length], [true, 2, 0])
  near(pair.contacts[0].normalImpulse + pair.contacts[1].normalImpulse, -box.mass / 3.6, 0.02, 'm g dt²')
  let starts = 0
  s.on('collisionStart', () => starts++)
  s.run(2)
  assert.deepEqual([s.engine.pairs.table[pair.id] === pair, starts], [true, 0])
  Pairs.clear(s.engine.pairs)
  s.run(2)
  assert.equal(starts, 1)
})

test('a listener that throws or updates leaves the engine working', (t) => {
  const warnings = captureWarnings(t)
  const s = shotAtSlab()
  s.on('collisionStart', () => {
    Engine.update(s.engine)
    throw new Error('from a listener')
  })
  assert.throws(() => s.run(10), /from a listener/)
  s.run(5)
  near(s.shot.velocity.y, 10, 0.1)
  assert.equal(warnings.length, 1)
})

test('a detector, pairs and a grid work without an engine', () => {
  const bodies = [0, 30, 200].map((x) => Bodies.circle(x, 0, 20))
  const [pairs, grid] = [Pairs.create(), Grid.create()]
  const detector = Detector.create({ bodies, pairs })
  const counts = () => {
    Pairs.update(pairs, Detector.collisions(detector), 0)
    Grid.update(grid, bodies)
    return [pairs.collisionStart, pairs.collisionActive, pairs.collisionEnd, grid.pairsList].map((list) => list.length)
  }
  assert.deepEqual(
    [counts(), counts()],
    [
      [1, 0, 0, 1],
      [0, 1, 0, 1],
    ],
  )
  Body.translate(bodies[0], { x: -300, y: 0 })
  assert.deepEqual(counts(), [0, 0, 1, 0])
})

test('plugins are installed after what they use, and patch what the library itself calls', (t) => {
  t.mock.method(console, 'info', () => {})
  const log = []
  const plugin = (name, install, uses) => ({
    name,
    version: '1.0.0',
    for: 'matter-js@^0.20.0',
    uses,
    install: (base) => (log.push(name), install(base)),
  })
  Matter.Plugin.register(
    plugin('tags', (base) =>
      base.after('Body.create', function () {
        this.plugin.tag = 'seen'
      }),
    ),
  )
  const counter = plugin('counter', (base) => base.before('Engine.update', () => void log.push('update')), [
    'tags@^1.0.0',
  ])
  Matter.use(counter)
  Matter.use('counter')
  const [engine, runner] = [Engine.create(), Matter.Runner.create()]
  for (const time of [0, 17]) Matter.Runner.tick(runner, engine, time)
  assert.deepEqual(
    [log, Matter.used, Bodies.circle(0, 0, 1).plugin.tag],
    [['tags', 'counter', 'update'], ['tags', 'counter'], 'seen'],
  )
})

test('a runner keeps time on a fast display, and does not catch up on a pause', () => {
  const [engine, runner] = [Engine.create(), Matter.Runner.create()]
  for (let frame = 1; frame <= 144; frame++) Matter.Runner.tick(runner, engine, (frame * 1000) / 144)
  near(engine.timing.timestamp, 1000, 25)
  Matter.Runner.tick(runner, engine, 60000)
  near(engine.timing.timestamp, 1000, 40)
})

test('a runner works without a display, until it is stopped', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const engine = Engine.create()
  const runner = Matter.Runner.run(engine)
  t.mock.timers.tick(17)
  Matter.Runner.stop(runner)
  t.mock.timers.tick(100)
  assert.equal(engine.timing.timestamp, 1000 / 60)
})
