// One small case for each kind of fault that the fuzzer has found.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { DT, inBothDimensions, near, record, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, add, addGround, makeWorld }) => {
  /** The least inertia on the longest lever: the response of a soft pin, which is iterated, does not fit in 32 bits. */
  function addOverflow(world, anchor, x) {
    const body = add(world, box(1e-6), 1e-12, x, 9, { collisionFilterMask: 0 })
    const pin = new C.PointToPointConstraint(anchor, vec(), body, vec(1e9, 1e9))
    pin.spring = { frequency: 10, dampingRatio: 1 }
    world.addConstraint(pin)
    return body
  }

  for (const type of ['STATIC', 'KINEMATIC']) {
    test(`islands whose impulses overflow spare those on the same ${type.toLowerCase()} ground`, () => {
      const world = makeWorld({ allowSleep: false })
      const speed = type === 'STATIC' ? 0 : 1
      const ground = addGround(world, { type: C.Body[type], velocity: vec(speed, 0) })
      const crates = Array.from({ length: 20 }, (_, i) =>
        add(world, box(0.5), 1, 2 * i - 20, 0.5, { velocity: vec(speed, 0) }),
      )
      run(world, 0.5)
      const culprits = [addOverflow(world, ground, 0), addOverflow(world, ground, 5)]
      const events = record(world, 'blowUp')
      world.step(DT)
      assert.deepEqual(new Set(events.map(({ body }) => body.id)), new Set(culprits.map(({ id }) => id)))
      near(ground.position.x, speed * world.time, 1e-5)
      for (const [i, crate] of crates.entries()) {
        near(crate.position.x, 2 * i - 20 + speed * world.time, 1e-3)
        near(crate.velocity.x, speed, 1e-3)
      }
    })
  }

  test('the contacts of bodies that blew up in mid-air stay finite', () => {
    const world = makeWorld()
    const carrier = add(world, box(0.5), 1, 0, 0)
    add(world, box(0.5), 1, 0, 1)
    addOverflow(world, carrier, 5)
    const events = record(world, 'blowUp')
    world.step(DT)
    assert.ok(events.some(({ body }) => body === carrier))
    assert.ok(world.contacts.length > 0)
    for (const { ri, multiplier } of world.contacts) assert.ok(Number.isFinite(ri.length() + multiplier))
  })

  test('a body that has flown beyond what may be written to it is saved at the limit', () => {
    const world = makeWorld({ gravity: vec(1e9, 0) })
    const body = add(world, box(0.5), 1, 1e12, 0, { velocity: vec(1e9, 3) })
    world.step(DT)
    assert.ok(body.position.x > 1e12 && body.velocity.x > 1e9)
    const [{ position, velocity }] = C.World.fromJSON(JSON.stringify(world)).bodies
    assert.deepEqual([position.x, velocity.x, velocity.y], [1e12, 1e9, 3])
  })

  test('null in place of options is refused by name', () => {
    const [a, b] = [new C.Body({ mass: 1 }), new C.Body({ mass: 1 })]
    const joints = [C.HingeConstraint, C.LockConstraint, C.PrismaticConstraint, C.Spring]
    const calls = [
      ...[...joints, C.ConeTwistConstraint ?? C.WheelConstraint].map((Kind) => () => new Kind(a, b, null)),
      () => new C.DragConstraint(a, null),
    ]
    if (is3D) {
      calls.push(() => new C.Heightfield(Array(2).fill([0, 0]), null))
      calls.push(() => new C.RigidVehicle(null))
      for (const Kind of [C.RigidVehicle, C.RaycastVehicle])
        calls.push(() => new Kind({ chassisBody: a }).addWheel(null))
    }
    for (const call of calls) assert.throws(call, /TypeError: \w+: options must be an object, got null/)
  })

  test('a corner of a box query that is no number is refused by name', () => {
    for (const x of [1n, Symbol('x'), '1']) {
      const bounds = { lowerBound: { x, y: -Infinity, z: 0 }, upperBound: vec(1, 1, 1) }
      assert.throws(() => makeWorld().overlapAABB(bounds), /TypeError: (World|Vec\d): .*x must be a number/)
    }
  })

  test('what updating a shape does is the same whichever other shapes the program has made', () => {
    const hashes = [0, 1000].map((others) => {
      const world = makeWorld()
      addGround(world)
      const shape = box(0.5)
      add(world, shape, 1, 0, 0.5)
      run(world, 2)
      for (let i = 0; i < others; i++) makeWorld().addBody(new C.Body({ shape: box(1 + i) }))
      shape.update()
      world.step(DT)
      return world.hash()
    })
    assert.equal(hashes[0], hashes[1])
  })

  test('a rod loads however far apart its bodies have flown', () => {
    const world = makeWorld()
    const [a, b] = [add(world, box(1), 1, -1e12, 0), add(world, box(1), 1, 1e12, 0)]
    world.addConstraint(new C.DistanceConstraint(a, b, 5))
    assert.equal(C.World.fromJSON(JSON.stringify(world)).constraints[0].distance, 5)
  })

  if (!is3D) return

  test('a hinge whose bodies blow up keeps its count of turns, and so can be saved', () => {
    const file = JSON.parse(readFileSync(new URL('../saved/version-1-3d.json', import.meta.url), 'utf8'))
    let blowUps = 0
    for (let radius = 1e8; radius <= 1e9; radius += 5e7) {
      file.shapes[2].radius = radius
      const world = C.World.fromJSON(file)
      world.on('blowUp', () => blowUps++)
      run(world, 4 * DT)
      assert.ok(Number.isFinite(world.constraints[0].angle), `with a radius of ${radius}`)
      assert.equal(C.World.fromJSON(JSON.stringify(world)).bodies.length, world.bodies.length)
    }
    assert.ok(blowUps > 0)
  })

  test('a wheel that no step could take is refused, as an option and in a file', () => {
    const world = makeWorld()
    const vehicle = new C.RaycastVehicle({ chassisBody: new C.Body({ mass: 1 }) })
    vehicle.addWheel()
    vehicle.addToWorld(world)
    const far = [1e30, 0, 0]
    const faults = { radius: 1e30, suspensionRestLength: -1e30, maxSuspensionForce: -Infinity }
    for (const [field, value] of Object.entries({ ...faults, chassisConnectionPointLocal: far, directionLocal: far })) {
      const option = value === far ? vec(...far) : value
      assert.throws(() => vehicle.addWheel({ [field]: option }), new RegExp(`Error: RaycastVehicle: ${field}`))
      const file = world.toJSON()
      file.attachments[0].wheels[0][field] = value
      assert.throws(() => C.World.fromJSON(file), new RegExp(`RangeError: Saved world: .*wheels\\[0\\].${field}`))
    }
  })

  test("a wheel's axis may be of any length, and a vehicle may be removed by an earlier listener", () => {
    const world = makeWorld()
    assert.equal(new C.RigidVehicle().addWheel({ axis: vec(1e-5, 0, 0) }), 0)
    const vehicle = new C.RaycastVehicle({ chassisBody: new C.Body({ mass: 1 }) })
    world.addEventListener('preStep', () => vehicle.removeFromWorld(world))
    vehicle.addToWorld(world)
    world.step(DT)
    assert.equal(world.bodies.length, 0)
  })

  test('vehicles refuse what is not a world, and take a null axis for none', () => {
    for (const Kind of [C.RigidVehicle, C.RaycastVehicle]) {
      const vehicle = new Kind({ chassisBody: new C.Body({ mass: 1 }) })
      assert.equal(vehicle.addWheel({ axis: null }), 0)
      for (const method of ['addToWorld', 'removeFromWorld'])
        assert.throws(() => vehicle[method]({}), /TypeError: \w+Vehicle: world must be a 3D World/)
    }
  })
})
