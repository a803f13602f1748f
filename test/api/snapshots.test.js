import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions, near, record, run } from '../support/kit.js'

inBothDimensions(({ C, vec, box, ball, add, addGround, makeWorld, broadphases }) => {
  function pile(options) {
    const world = makeWorld(options)
    const ground = addGround(world)
    const material = new C.Material({ friction: 0.7 })
    ground.material = material
    const bodies = Array.from({ length: 15 }, (_, i) =>
      add(world, i % 2 ? box(0.4) : ball(0.4), 1, 0.5 * (i % 3), 0.5 + 0.9 * i, { material }),
    )
    const joint = new C.DistanceConstraint(bodies[13], bodies[14])
    world.addConstraint(joint)
    run(world, 0.6)
    return { world, ground, bodies, material, joint }
  }

  /** All that can be seen of the next half second. */
  function future(world) {
    const log = []
    const listener = ({ type, bodyA, bodyB }) => log.push(`${type} ${bodyA.id} ${bodyB.id}`)
    for (const type of ['beginContact', 'endContact']) world.addEventListener(type, listener)
    for (let i = 0; i < 20; i++) {
      world.step(DT, 0.025)
      log.push(world.hash(), world.time, world.accumulator, world.stepnumber, world.contacts.length)
    }
    for (const type of ['beginContact', 'endContact']) world.removeEventListener(type, listener)
    return log
  }

  test('a restored world repeats its future exactly, whatever was done in between', () => {
    const { world, ground, bodies, material, joint } = pile()
    world.step(DT, 0.01)
    const snapshot = world.snapshot()
    const expected = future(world)
    const meddlings = [
      () => {},
      () => bodies.slice(0, 14).forEach((body) => world.removeBody(body)),
      () => Array.from({ length: 600 }, (_, i) => add(world, ball(0.1), 1, i, 30)),
      () => (world.removeConstraint(joint), world.addConstraint(new C.DistanceConstraint(bodies[0], bodies[5], 1))),
      () => Object.assign(bodies[2], { mass: 50, linearDamping: 0.9, collisionFilterMask: 0, type: C.Body.KINEMATIC }),
      () => (bodies[3].addShape(ball(2)), ground.removeShape(ground.shapes[0]), (bodies[4].shapeOffsets[0].x = 1)),
      () => (
        (material.friction = 0),
        (world.defaultContactMaterial.restitution = 1),
        (bodies[1].shapes[0].isTrigger = true)
      ),
      () => world.addContactMaterial(new C.ContactMaterial(material, material, { restitution: 0.9 })),
      () =>
        Object.assign(world, {
          gravity: vec(5, 5),
          allowSleep: false,
          broadphase: new C.GridBroadphase(),
          unitsPerMeter: 2,
        }),
      () => Object.assign(world.solver, { substeps: 2, iterations: 30 }),
    ]
    for (const [i, meddle] of meddlings.entries()) {
      meddle()
      if (i % 2) world.step(DT)
      world.restore(snapshot)
      assert.deepEqual(future(world), expected, `after ${meddle}`)
      meddle()
      if (i % 2 === 0) world.step(DT)
      world.restore(snapshot)
    }
    assert.deepEqual(future(world), expected)
  })

  test('the same objects come back, and later ones leave with their state', () => {
    const { world, bodies, joint } = pile()
    const [body] = bodies
    const { position } = body
    const { y } = position
    const before = world.snapshot()
    world.removeBody(body)
    world.removeConstraint(joint)
    const newcomer = add(world, ball(1), 1, 20, 20)
    Object.assign(body, { mass: 9, position: vec(0, 99) })
    const after = world.snapshot()
    const events = record(world, 'addBody', 'removeBody')
    world.restore(before)
    assert.ok(world.bodies[1] === body && body.world === world && world.constraints[0] === joint)
    assert.deepEqual([position.y, body.mass, body.index, newcomer.world, newcomer.position.x], [y, 1, 1, null, 20])
    world.restore(after)
    assert.ok(body.world === null && newcomer.world === world && events.length === 0)
  })

  test('a ring of reused snapshots holds the latest moments of a growing world', () => {
    const { world } = pile()
    const ring = []
    const hashes = []
    for (let i = 0; i < 12; i++) {
      for (let k = 0; k < 20; k++) add(world, ball(0.1), 1, k, 30 + i)
      world.step(DT)
      const old = ring[i % 3]
      ring[i % 3] = world.snapshot(old)
      assert.equal(ring[i % 3], old ?? ring[i % 3])
      hashes[i % 3] = world.hash()
    }
    for (const i of [0, 2, 1]) {
      world.restore(ring[i])
      assert.deepEqual([world.hash(), world.stepnumber], [hashes[i], ring[i].stepnumber])
    }
  })

  test('sleep goes back too', () => {
    const world = makeWorld()
    addGround(world)
    const crate = add(world, box(0.5), 1, 0, 0.5)
    const awake = world.snapshot()
    run(world, 1.5)
    assert.equal(crate.sleepState, C.Body.SLEEPING)
    world.restore(awake)
    assert.equal(crate.sleepState, C.Body.AWAKE)
  })

  test('a snapshot from postStep is as good as one from after the step', () => {
    const { world } = pile()
    let snapshot
    world.addEventListener('postStep', () => (snapshot ??= world.snapshot()))
    world.step(DT)
    const expected = future(world)
    world.restore(snapshot)
    assert.deepEqual(future(world), expected)
  })

  test('geometry that was edited in place stays edited', () => {
    const world = makeWorld()
    addGround(world)
    const body = add(world, ball(0.5), 1, 0, 0.5)
    const snapshot = world.snapshot()
    Object.assign(body.shapes[0], { radius: 0.2 }).update()
    world.step(DT)
    world.restore(snapshot)
    run(world, 1)
    near(body.position.y, 0.2, 0.01)
  })

  test('a snapshot that cannot be restored changes nothing', () => {
    const { world, bodies } = pile()
    const snapshot = world.snapshot()
    makeWorld().addBody(bodies[0])
    const hash = world.hash()
    assert.throws(() => world.restore(snapshot), /is now in another world/)
    assert.throws(() => world.restore(makeWorld().snapshot()), TypeError)
    assert.throws(() => world.restore({}), TypeError)
    assert.equal(world.hash(), hash)
  })

  test('the hash is the same under every broadphase, and sees the least difference', () => {
    const worlds = broadphases().map((broadphase) => pile({ broadphase }).world)
    assert.equal(new Set(worlds.map((world) => world.hash())).size, 1)
    worlds[0].bodies[7].position.y *= 1 + Number.EPSILON
    assert.notEqual(worlds[0].hash(), worlds[1].hash())
  })
})
