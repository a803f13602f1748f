import assert from 'node:assert/strict'
import { test } from 'node:test'
import { reactive } from '@vue/reactivity'
import * as cannon from 'clatter-physics/cannon'
import { DT, inBothDimensions, near, record, run } from '../support/kit.js'

const nearVector = (actual, expected, tolerance, what = 'distance') =>
  near(actual.distanceTo(expected), 0, tolerance, what)
const centreOf = (body) => body.pointToWorldFrame(body.centerOfMass)

inBothDimensions((kit) => {
  const { C, is3D, vec, box, ball, add, makeWorld, addGround, rotation, turned, spinning, spinOf, inertiaOf } = kit
  const ROTATION = is3D ? 'quaternion' : 'angle'
  const space = () => makeWorld({ gravity: vec() })
  const same = (actual, expected) => assert.deepEqual(actual.toArray(), expected.toArray())
  /** Two metres tall, with its origin at its foot. */
  const post = (world, x, y, options) =>
    add(world, undefined, 10, x, y, options).addShape(box(0.1, 1), vec(0, 1)).centerOfMassFromShapes()

  test('the centre of mass is a live vector, zero at first, and an option', () => {
    const body = new C.Body({ mass: 1 })
    const { centerOfMass, position } = body
    same(centerOfMass, vec())
    body.centerOfMass = { x: 1, y: 2, z: 3 }
    centerOfMass.y = 5
    same(body.centerOfMass, vec(1, 5, 3))
    same(position, vec())
    const made = new C.Body({ centerOfMass: vec(1, 2), velocity: vec(3, 0), position: vec(0.1, 0), ...spinning(2) })
    same(made.centerOfMass, vec(1, 2))
    same(made.velocity, vec(3, 0))
    same(made.previousPosition, vec(0.1, 0))
    same(new C.Body({ centerOfMass: vec(1, 2), ...spinning(2) }).velocity, vec())
  })

  test('a bad centre of mass is refused, and changes nothing', () => {
    const body = new C.Body({ centerOfMass: vec(1, 2) })
    assert.throws(() => (body.centerOfMass.x = NaN), /RangeError: Body \d+: centerOfMass.x must be finite, got NaN/)
    assert.throws(() => body.centerOfMass.set(5, 1e10, 0), /RangeError.*centerOfMass.y/)
    assert.throws(() => (body.centerOfMass = null), /TypeError.*centerOfMass/)
    assert.throws(() => new C.Body({ centerOfMass: { x: '1' } }), /TypeError.*centerOfMass.x/)
    same(body.centerOfMass, vec(1, 2))
  })

  test('it can be a class field, and be written through a proxy', () => {
    class Keel extends C.Body {
      centerOfMass = vec(0, -1)
      position = vec(0.1, 0.3)
    }
    for (const wrap of [(body) => body, (body) => new Proxy(body, {}), reactive]) {
      const [world, body] = [space(), wrap(new Keel({ mass: 1, shape: ball(1), angularDamping: 0 }))]
      world.addBody(body)
      body.centerOfMass.x = 2
      Object.assign(body, spinning(3))
      run(world, 1)
      nearVector(centreOf(body), vec(2.1, -0.7), 1e-6)
    }
  })

  test('a post whose origin is at its foot falls over from a tilt, and spins about its middle', () => {
    const [ground, air] = [makeWorld(), space()]
    addGround(ground)
    const [tilted, thrown] = [post(ground, 0, 0.1, turned(1)), post(air, 0, 0)]
    Object.assign(thrown, spinning(5))
    for (const world of [ground, air]) run(world, 3)
    near(centreOf(tilted).y, 0.1, 0.01)
    nearVector(centreOf(thrown), vec(0, 1), 1e-6)
    near(thrown.position.distanceTo(vec(0, 1)), 1, 1e-6)
  })

  test('the inertia of the shapes is about the centre of mass: I + m d²', () => {
    const body = post(space(), 0, 0)
    const own = (10 * (0.2 ** 2 + 2 ** 2)) / 12
    near(inertiaOf(body), own, 1e-9)
    body.centerOfMass.y = 0.25
    near(inertiaOf(body), own + 10 * 0.75 ** 2, 1e-9)
    const shape = ball(1)
    const [plain, loaded] = [vec(), vec(0.5, 0)].map((centerOfMass) => new C.Body({ mass: 2, shape, centerOfMass }))
    near(inertiaOf(loaded) - inertiaOf(plain), 2 * 0.5 ** 2, 1e-9)
  })

  test('a written position reads back exactly, and a written rotation leaves it in place', () => {
    const world = space()
    const body = add(world, ball(1), 1, 0, 0, { centerOfMass: vec(0.7, -12.3, 0.1), ...turned(0.4) })
    for (let i = 1; i < 50; i++) {
      const place = vec(i / 1000, 0.1 * i, -1 / i)
      body.position = place
      same(body.position, place)
      body[ROTATION] = rotation(i)
      if (is3D) for (const axis of 'xyzw') body.quaternion[axis] = 0
      if (is3D) for (const axis of 'xyzw') body.quaternion[axis] = Math.sin(i + axis.charCodeAt(0))
      same(body.position, place)
      body.position.x = place.x = 1e-9 * i
      body.centerOfMass.x += 0.1
      world.step(DT)
      same(body.position, place)
      same(body.previousPosition, place)
      body.previousPosition = vec(0.3, 0.01)
      body[is3D ? 'previousQuaternion' : 'previousAngle'] = rotation(-i)
      body.position.y = 7
      same(body.previousPosition, vec(0.3, 0.01))
    }
    const place = body.position.clone()
    world.removeBody(body)
    same(body.position, place)
    body.centerOfMass.setZero()
    same(body.position, place)
  })

  test('moving the centre moves no point of a body, and changes the velocity of none', () => {
    for (const type of [C.Body.DYNAMIC, C.Body.KINEMATIC, C.Body.STATIC]) {
      const world = space()
      const body = add(world, box(1), 1, 1, 2, { type, velocity: vec(1, 2, 3), ...spinning(4), ...turned(1) })
      world.step(DT)
      const survey = () => [
        body.position.clone(),
        body.previousPosition.clone(),
        body.aabb.upperBound.clone(),
        body.getVelocityAtWorldPoint(vec(3, 1, 2)),
        world.closestPoints(ball(0.1), vec(5, 2), { maxDistance: 9 })[0].point,
      ]
      const before = survey()
      for (const centre of [vec(0.5, -3, 1), vec(2, 0), vec()]) {
        body.centerOfMass = centre
        survey().forEach((value, i) => nearVector(value, before[i], i < 4 ? 1e-12 : 1e-5))
        nearVector(body.velocity, body.getVelocityAtWorldPoint(centreOf(body)), 1e-5)
      }
    }
  })

  test('moving the centre gives no velocity along a locked axis', () => {
    const wheel = new C.Body({ mass: 1, shape: ball(1), linearFactor: vec(1, 0, 1), ...spinning(2) })
    wheel.centerOfMass.set(1, 1, 0)
    same(wheel.velocity, vec(-2, 0))
  })

  test('a resting crate keeps its contact and its place when its centre moves, and tips once that is past its edge', () => {
    const world = makeWorld({ allowSleep: true })
    addGround(world)
    const crate = add(world, box(0.5), 1, 0, 0.5)
    run(world, 2)
    assert.equal(crate.sleepState, C.Body.SLEEPING)
    crate.centerOfMass = vec()
    assert.equal(crate.sleepState, C.Body.SLEEPING)
    const [events, rest] = [record(world, 'beginContact', 'endContact'), crate.position.clone()]
    run(world, 2, (i) => crate.centerOfMass.set(0.4 * Math.sin(i / 5), -0.3, 0))
    nearVector(crate.position, rest, 2e-3)
    assert.equal(events.length, 0)
    run(world, 2)
    assert.equal(crate.sleepState, C.Body.SLEEPING)
    crate.centerOfMass.set(0.8, 0.5, 0)
    run(world, 2)
    assert.ok(kit.angleOf(crate) < -1)
  })

  test('a hinged body hangs with its centre under the pivot, wherever that or its anchor’s centre is moved to', () => {
    for (const isAnchorInWorld of [true, false]) {
      const world = makeWorld({ allowSleep: true })
      const anchor = new C.Body({ position: vec(0, 4) })
      if (isAnchorInWorld) world.addBody(anchor)
      const sign = add(world, box(0.3), 2, 0, 4, { linearDamping: 0.95, angularDamping: 0.95, sleepSpeedLimit: 0.005 })
      const pivots = { pivotA: vec(0, 1), pivotB: vec(0, 1), axisA: vec(0, 0, 1), axisB: vec(0, 0, 1) }
      const hinge = new C.HingeConstraint(anchor, sign, pivots)
      world.addConstraint(hinge)
      run(world, 2)
      anchor.centerOfMass.set(3, 3, 0)
      run(world, 0.5)
      sign.centerOfMass.set(1, 0, 0)
      run(world, 8, () => nearVector(hinge.getWorldPivotB(), vec(0, 5), 2e-3))
      nearVector(centreOf(sign), vec(0, 5 - Math.SQRT2), 0.01)
      nearVector(hinge.reactionForce, vec(0, 20), 0.1)
    }
  })

  test('a load acts at the centre, or at a point that is given from the origin', () => {
    const body = post(space(), 0, 0, turned(Math.PI / 2))
    body.applyForce(vec(0, 3))
    body.applyLocalForce(vec(3, 0), body.centerOfMass)
    body.applyImpulse(vec(0, 10))
    body.applyImpulse(vec(0, 10), vec(-1, 0))
    near(is3D ? body.torque.z : body.torque, 0, 1e-12)
    near(spinOf(body), 0, 1e-12)
    body.applyForce(vec(0, 3), vec())
    body.applyLocalImpulse(vec(10, 0), vec())
    near(is3D ? body.torque.z : body.torque, 3, 1e-12)
    near(spinOf(body), 10 / inertiaOf(body), 1e-12)
    nearVector(body.velocity, vec(0, 3), 1e-12)
  })

  test('integrate moves the centre straight', () => {
    const body = post(space(), 0, 0)
    Object.assign(body, { velocity: vec(1, 0), ...spinning(Math.PI) })
    body.integrate(0.5)
    nearVector(body.position, vec(1.5, 1), 1e-12)
    same(body.previousPosition, vec())
  })

  test('the pose to draw swings round the centre, and writePoses gives the origin', () => {
    const world = space()
    const body = Object.assign(post(world, 0, 0), spinning(40))
    const poses = new Float64Array(7)
    const written = (options) => world.writePoses(poses, options) && vec(...poses)
    world.step(DT, 1.5 * DT)
    near(body.interpolatedPosition.distanceTo(vec(0, 1)), 1, 1e-6)
    near(body.interpolatedPosition.x, Math.sin(20 * DT), 1e-4)
    same(written({ interpolated: true }), body.interpolatedPosition)
    same(written({}), body.position)
    body.centerOfMass.y += 1e-6
    near(body.interpolatedPosition.x, Math.sin(20 * DT), 1e-4)
    body.position.set(0.1, 0.2, 0.3)
    same(body.interpolatedPosition, vec(0.1, 0.2, 0.3))
  })

  test('moveTo sends the origin, and it is no jump', () => {
    const world = makeWorld()
    const deck = add(world, box(3, 0.2, 3), 0, 0, -0.2, { type: C.Body.KINEMATIC, centerOfMass: vec(2, -5, 1) })
    const crate = add(world, box(0.3), 1, 0, 0.3)
    run(world, 3, (i) => {
      const way = (1 - Math.cos((Math.PI * (i + 1)) / 180)) / 2
      deck.moveTo(vec(way, -0.2), i % 2 ? rotation(0.002 * way) : undefined)
    })
    same(deck.position, vec(1, -0.2))
    near(crate.position.x, 1, 0.02)
    deck.moveTo(vec(1, -0.2), rotation(0.1))
    world.step(DT, 1.5 * DT)
    same(deck.position, vec(1, -0.2))
    same(deck.velocity, vec())
    near(is3D ? 2 * deck.interpolatedQuaternion.z : deck.interpolatedAngle, 0.051, 1e-3)
  })

  test('centerOfMassToOrigin brings both points to the centroid', () => {
    const body = post(space(), 1, 1, { ...turned(Math.PI / 2), ...spinning(2) })
    body.centerOfMass.set(0.3, 0.2, 0)
    const velocity = body.getVelocityAtWorldPoint(vec(0, 1))
    nearVector(body.centerOfMassToOrigin(), vec(0, 1), 1e-12)
    same(body.centerOfMass, vec())
    nearVector(body.position, vec(0, 1), 1e-12)
    nearVector(body.velocity, velocity, 1e-12)
  })

  test('a character with a low or a lopsided centre walks up steps, and crouches with its feet in place', () => {
    const ends = [vec(), vec(0, -0.7), vec(0.2, 0.5, 0.1)].map((centerOfMass) => {
      const world = makeWorld()
      addGround(world)
      add(world, box(10, 0.15, 10), 0, 12, 0.15)
      const player = new C.Character({ shape: new C.Capsule(0.3, 1.2), position: vec(0, 1), centerOfMass })
      world.addBody(player)
      player.walkVelocity.x = 2
      run(world, 3)
      assert.ok(player.setShape(new C.Capsule(0.3, 0.4)))
      run(world, 0.5)
      assert.ok(player.isGrounded)
      return player.position
    })
    near(ends[0].y, 0.8, 0.01)
    for (const end of ends) nearVector(end, ends[0], 1e-3)
  })

  function playground() {
    const world = makeWorld()
    addGround(world)
    const [first, second] = [post(world, 0.1, 0.3, turned(0.5)), post(world, 1.7, 0.1)]
    world.addConstraint(new C.DistanceConstraint(first, second, { pivotA: vec(0, 2), pivotB: vec(0, 1.5) }))
    return { world, first, second }
  }

  test('a snapshot brings back the centre, and a position to its last bit', () => {
    const { world, first, second } = playground()
    const snapshot = world.snapshot()
    const play = () => {
      run(world, 1, (i) => i === 20 && second.centerOfMass.set(0.3, 0.2, 0))
      return world.hash()
    }
    const expected = play()
    for (const edit of [() => first.centerOfMass.setZero(), () => first.position.set(9, 9, 9), () => {}]) {
      edit()
      world.step(DT)
      world.restore(snapshot)
      same(first.position, vec(0.1, 0.3))
      nearVector(second.centerOfMass, vec(0, 1), 1e-15)
      assert.equal(play(), expected)
    }
  })

  test('reading a pose, or writing back what was read, changes no later bit', () => {
    const [left, watched] = [playground(), playground()]
    run(left.world, 1)
    run(watched.world, 1, () => {
      for (const body of watched.world.bodies) {
        void [body.aabb, body.interpolatedPosition.x, watched.world.contacts, watched.world.hash()]
        for (const key of ['position', 'previousPosition', 'centerOfMass']) body[key] = body[key].clone()
        body.position.x += 0
        if (is3D) Object.assign(body, { inertiaTensor: body.inertiaTensor })
        body[ROTATION] = is3D ? body.quaternion.clone() : body.angle
      }
      watched.first.centerOfMassFromShapes()
    })
    assert.equal(watched.world.hash(), left.world.hash())
  })

  test('a saved world has the same hash, also in mid-flight', () => {
    const world = space()
    Object.assign(post(world, 0.1, 0.3, { allowSleep: false }), { velocity: vec(1, -2, 3), ...spinning(7) })
    for (let i = 0; i < 20; i++) {
      world.step(DT)
      assert.equal(C.World.fromJSON(JSON.stringify(world)).hash(), world.hash())
    }
  })
})

test('in /cannon, initPosition is the origin, and a ray meets a body that is in no world', () => {
  const { Body, Ray, RaycastResult, Sphere, Vec3 } = cannon
  const body = new Body({ shape: new Sphere(1), position: new Vec3(0, 0.1, 0), centerOfMass: new Vec3(5, 5, 5) })
  assert.deepEqual(body.initPosition.toArray(), [0, 0.1, 0])
  const result = new RaycastResult()
  new Ray(new Vec3(0, 9, 0), new Vec3(0, 0.5, 0)).intersectBody(body, result)
  near(result.hitPointWorld.y, 1.1, 1e-5)
})
