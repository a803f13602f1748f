import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as flat from 'clatter-physics/2d'
import { DT, G, inBothDimensions, near, record, run } from '../support/kit.js'

const typesOf = (events) => events.map(({ type }) => type)

inBothDimensions(({ C, is3D, vec, box, ball, add, addGround, makeWorld }) => {
  function drop(height = 1, options) {
    const world = makeWorld(options)
    return { world, ground: addGround(world), body: add(world, ball(0.5), 2, 0, 0.5 + height) }
  }

  test('collide fires once, before the solve, with the speed of impact', () => {
    const { world, ground, body } = drop(2)
    const speeds = []
    body.addEventListener('collide', ({ body: other, target, contact }) => {
      assert.ok(other === ground && target === body && contact instanceof C.ContactEquation)
      speeds.push(contact.getImpactVelocityAlongNormal())
    })
    run(world, 2)
    assert.equal(speeds.length, 1)
    near(speeds[0], Math.sqrt(2 * G * 2), G * DT * 1.5)
  })

  test("a contact's arms end on the two surfaces, at any speed", () => {
    for (const speed of [0.5, 5, 12, 300]) {
      for (const shape of [ball(0.5), box(0.5)]) {
        const world = new C.World()
        addGround(world)
        const body = add(world, shape, 1, 0, 0.57, { velocity: vec(0, -speed) })
        const events = record(body, 'collide')
        while (events.length === 0) world.step(DT)
        const [{ contact }] = events
        const [own, other] = contact.bi === body ? [contact.ri, contact.rj] : [contact.rj, contact.ri]
        near(own.y, -0.5, 0.005)
        near(other.y, 1, 0.005)
      }
    }
  })

  test('the events of a step come in order', () => {
    const { world } = drop(0)
    const order = ['collide', 'beginContact', 'beginShapeContact', 'preStep', 'preSolve', 'postSolve', 'postStep']
    const events = record(world, ...order)
    world.step(DT)
    assert.deepEqual(typesOf(events), order)
  })

  test('shapes that are merely near do not touch', () => {
    const { world } = drop(0.012, { gravity: vec() })
    const events = record(world, 'beginContact')
    run(world, 0.1)
    assert.deepEqual([events.length, world.contacts.length], [0, 0])
  })

  test('bodies report once, and their shapes each', () => {
    const { world, body } = drop(0)
    body.addShape(ball(0.5), vec(1, 0)).addShape(ball(0.5), vec(-1, 0))
    const events = record(body, 'beginContact', 'endContact', 'beginShapeContact', 'endShapeContact')
    run(world, 1.5)
    assert.equal(body.sleepState, C.Body.SLEEPING)
    world.removeBody(body)
    world.step(DT)
    const count = (type) => events.filter((event) => event.type === type && event.bodyA === body).length
    assert.deepEqual(['beginContact', 'endContact', 'beginShapeContact', 'endShapeContact'].map(count), [1, 1, 3, 3])
  })

  test('a body gets sleepy, sleeps and wakes', () => {
    const { world, body } = drop(0)
    const events = record(body, 'sleepy', 'sleep', 'wakeup')
    run(world, 1.5)
    body.wakeUp()
    assert.deepEqual(typesOf(events), ['sleepy', 'sleep', 'wakeup'])
  })

  test('a sensor reports what enters and leaves, and pushes nothing', () => {
    const ways = [
      (gate) => (gate.isTrigger = true),
      (gate) => (gate.shapes[0].isTrigger = true),
      (gate) => (gate.collisionResponse = false),
    ]
    for (const makeSensor of ways) {
      const world = new C.World()
      const gate = add(world, box(0.05, 1, 1), 0, 0, 0)
      makeSensor(gate)
      const bodies = [3, 500].map((speed, i) => add(world, ball(0.1), 1, -2, i / 2, { velocity: vec(speed, 0) }))
      const events = record(gate, 'sensorEnter', 'sensorLeave')
      const collisions = record(gate, 'collide')
      run(world, 1.5)
      for (const body of bodies)
        assert.deepEqual(typesOf(events.filter((event) => event.body === body)), ['sensorEnter', 'sensorLeave'])
      assert.deepEqual([collisions.length, bodies[0].velocity.x, events[0].sensor === gate], [2, 3, true])
    }
  })

  test('listeners may remove, add and move bodies', () => {
    const { world, ground, body } = drop()
    const events = record(world, 'beginContact', 'endContact')
    let heir
    body.addEventListener('collide', () => {
      world.removeBody(body)
      heir = add(world, ball(0.5), 1, 5, 0.6, { velocity: vec(0, -200) })
      ground.position.x = 1
    })
    run(world, 1.5)
    near(heir.position.y, 0.5, 0.02)
    assert.deepEqual(typesOf(events).slice(0, 3), ['beginContact', 'endContact', 'beginContact'])
  })

  test('a listener that throws spoils neither the step nor the other events', () => {
    const [troubled, calm] = [drop(0), drop(0)]
    const fail = () => assert.fail('from a listener')
    troubled.body.addEventListener('collide', fail)
    const events = record(troubled.body, 'collide', 'beginContact')
    assert.throws(() => troubled.world.step(DT), /from a listener/)
    calm.world.step(DT)
    for (const { world } of [troubled, calm]) run(world, 0.2)
    assert.deepEqual([typesOf(events), troubled.world.hash()], [['collide', 'beginContact'], calm.world.hash()])
  })

  test('stepping or restoring from a listener is a clear error', () => {
    const { world } = drop()
    const snapshot = world.snapshot()
    for (const misuse of [() => world.step(DT), () => world.restore(snapshot), () => world.snapshot()]) {
      world.addEventListener('preStep', misuse)
      assert.throws(() => world.step(DT), /World: \w+ cannot be called/)
      world.removeEventListener('preStep', misuse)
    }
    assert.equal(world.stepnumber, 3)
  })

  test('edits to the contact of a collide event reach the solver', () => {
    const [ghost, bouncer] = [drop(), drop()]
    ghost.body.addEventListener('collide', ({ contact }) => (contact.enabled = false))
    bouncer.body.addEventListener('collide', ({ contact }) => (contact.restitution = 1))
    run(ghost.world, 0.6)
    near(ghost.body.velocity.y, -0.6 * G, 1e-3)
    assert.equal(ghost.world.explain(ghost.body, ghost.ground).reason, 'vetoed')
    run(bouncer.world, 0.9)
    near(bouncer.body.position.y, 1.5, 0.1)
  })

  test('world.contacts shows forces, and edits to it in preStep reach the solver', () => {
    const { world, body } = drop(0, { gravity: vec(1, -G) })
    Object.assign(body, { fixedRotation: true, allowSleep: false })
    run(world, 0.5)
    const [contact] = world.contacts
    near(contact.multiplier, 2 * G, 0.1)
    near(Math.hypot(...world.frictionEquations.map(({ multiplier }) => multiplier)), 2, 0.05)
    world.addEventListener('preStep', () => world.frictionEquations.forEach((equation) => (equation.enabled = false)))
    run(world, 1)
    near(body.velocity.x, 1, 0.02)
    assert.equal(world.contacts[0], contact)
    world.addEventListener('preStep', () => world.contacts.forEach((equation) => (equation.enabled = false)))
    run(world, 0.3)
    near(body.velocity.y, -0.3 * G, 0.01)
  })

  test('a one-way platform lets a body up and holds it from above, at any speed', () => {
    for (const speed of [8, 100, 900]) {
      const world = makeWorld()
      const platform = add(world, box(2, 0.05, 2), 0, 0, 0)
      platform.addEventListener(
        'preSolve',
        (contact) => (contact.enabled = contact.normal.y > 0.7 && contact.separation > -0.05),
      )
      const body = add(world, ball(0.25), 1, 0, -2, { velocity: vec(0, speed) })
      run(world, 0.5)
      near(body.velocity.y, speed - G / 2, 0.01, `the speed from ${speed}`)
      body.velocity.y = -speed
      run(world, 1.5)
      near(body.position.y, 0.3, 0.01)
    }
  })

  test('preSolve makes a conveyor belt from either side, for as long as it says so', () => {
    for (const side of ['ground', 'body']) {
      const scene = drop(0)
      const { world, body } = scene
      body.fixedRotation = true
      const drive = (contact) => {
        contact.surfaceVelocity.x = side === 'ground' ? 2 : -2
        contact.friction *= 2
      }
      scene[side].addEventListener('preSolve', drive)
      run(world, 0.2)
      near(body.velocity.x, 0.6 * G * 0.2, 0.1)
      run(world, 0.3)
      near(body.velocity.x, 2, 0.01)
      scene[side].removeEventListener('preSolve', drive)
      run(world, 0.5)
      near(body.velocity.x, 2 - 0.3 * G * 0.5, 0.06)
    }
  })

  test('preSolve can change the bounce, and a bad value is refused', () => {
    const { world, body } = drop()
    let restitution = 1
    world.addEventListener('preSolve', (contact) => (contact.restitution = restitution))
    run(world, 0.9)
    near(body.position.y, 1.5, 0.1)
    restitution = NaN
    assert.throws(() => run(world, 1), /preSolve restitution must be finite/)
  })

  test('the impulses of postSolve add up to the change of momentum', () => {
    const { world, body } = drop(1, { gravity: vec() })
    body.velocity.y = -7
    let total = 0
    body.addEventListener('postSolve', ({ impulse, normal, point }) => {
      total += impulse
      assert.ok(normal.almostEquals(vec(0, -1), 1e-5) && point.almostEquals(vec(0, 0), 0.02))
    })
    run(world, 0.5)
    near(total, 2 * (7 + body.velocity.y), 0.1)
  })

  test('a body that blows up is stopped and reported, alone', () => {
    const { world, body } = drop(0)
    const mote = add(world, ball(0.5), 1e-12, 9, 9)
    const events = record(world, 'blowUp')
    mote.force.x = 1e30
    run(world, 0.2)
    assert.ok(events.length === 1 && events[0].body === mote && Number.isFinite(mote.position.x))
    near(body.position.y, 0.5, 0.01)
  })

  test("the records hold this step's contacts and the last's", () => {
    const { world, ground, body } = drop(0)
    const flags = () => [world.collisionMatrix, world.collisionMatrixPrevious].map((matrix) => matrix.get(ground, body))
    world.step(DT)
    assert.deepEqual(flags(), [1, 0])
    body.position.y = 5
    world.step(DT)
    assert.deepEqual(flags(), [0, 1])
    const [bodies, shapes] = [[], []]
    world.bodyOverlapKeeper.getDiff([], bodies)
    world.shapeOverlapKeeper.getDiff([], shapes)
    assert.deepEqual(
      [bodies, shapes],
      [
        [ground.id, body.id],
        [ground.shapes[0].id, body.shapes[0].id],
      ],
    )
  })

  const join = ({ world, ground, body }) =>
    world.addConstraint(Object.assign(new C.DistanceConstraint(ground, body), { collideConnected: false }))
  const explanations = [
    ['touching', /solver/, () => {}],
    ['apart', /are 2 m apart/, ({ body }) => (body.position.y = 2.5)],
    [
      'apart',
      /are 2 units \(0.2 m\) apart/,
      ({ world, body }) => ((world.unitsPerMeter = 10), (body.position.y = 2.5)),
    ],
    ['not-in-world', /addBody/, ({ world, body }) => world.removeBody(body)],
    ['no-shapes', /addShape/, ({ body }) => (body.shapes = [])],
    ['both-static', /type/, ({ body }) => (body.mass = 0)],
    ['filtered', /Body \d+'s collisionFilterMask \(2\)/, ({ body }) => (body.collisionFilterMask = 2)],
    ['filtered', /collisionFilterGroup \(0\)/, ({ body }) => (body.shapes[0].collisionFilterGroup = 0)],
    ['jointed', /collideConnected/, join],
    ['asleep', /wakeUp/, ({ body }) => body.sleep()],
    ['sensor', /isTrigger/, ({ ground }) => (ground.isTrigger = true)],
    ['sensor', /collisionResponse/, ({ body }) => (body.shapes[0].collisionResponse = false)],
  ]
  for (const [reason, words, setUp] of explanations) {
    test(`explain says ${reason}, with ${words.source}`, () => {
      const scene = drop(0)
      setUp(scene)
      const explanation = scene.world.explain(scene.body, scene.ground)
      assert.equal(explanation.reason, reason)
      assert.match(explanation.message, words)
      if (reason === 'apart') near(explanation.distance, 2, 1e-5)
    })
  }

  test('explain speaks of the shapes that meet', () => {
    const { world, ground, body } = drop(5)
    const foot = Object.assign(is3D ? new C.Sphere(1) : new C.Circle(1), { collisionFilterMask: 0 })
    body.addShape(foot, vec(0, -5))
    const { reason, shapeB } = world.explain(ground, body)
    assert.ok(reason === 'filtered' && shapeB === foot)
  })
})

test('a concave outline begins and ends its contact once, whatever its pieces do', () => {
  const { Body, Plane, Polygon, Vec2, World } = flat
  const world = new World({ gravity: new Vec2(0, -G) })
  const arch = [
    [-2, 0],
    [-1, 0],
    [-1, 1],
    [1, 1],
    [1, 0],
    [2, 0],
    [2, 2],
    [-2, 2],
  ].map(([x, y]) => new Vec2(x, y))
  const body = new Body({ mass: 1, shape: new Polygon(arch) })
  world.addBody(new Body({ shape: new Plane() }))
  world.addBody(body)
  const events = record(world, 'beginShapeContact', 'endShapeContact')
  run(world, 0.2)
  body.position.y = 9
  run(world, 0.1)
  assert.deepEqual(typesOf(events), ['beginShapeContact', 'endShapeContact'])
})
