// A character as an object: its settings, its shape, and coming and going. How it moves is in test/characters.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as cannon from 'clatter-physics/cannon'
import { DT, G, inBothDimensions, near, record, run } from '../support/kit.js'
import { WRITABLE_STORES } from '../support/stores.js'

const SKIN = 0.004

inBothDimensions(({ C, vec, box, add, addGround, makeWorld, turned }) => {
  /** They are 1.8 and 1 high. */
  const tall = () => new C.Capsule(0.3, 1.2)
  const short = () => new C.Capsule(0.3, 0.4)
  const same = (actual, expected, tolerance = 1e-6) =>
    assert.ok(actual.almostEquals(expected, tolerance), `${actual} is not ${expected}`)

  /** A character that stands at x = 0. */
  function standing(options, Class = C.Character) {
    const world = makeWorld()
    const ground = addGround(world)
    const player = new Class({ shape: tall(), position: vec(0, 0.9 + SKIN), ...options })
    world.addBody(player)
    world.step(DT)
    return { world, ground, player }
  }

  /** It has ducked under a roof at a height of 1.2. */
  function ducking(roofOptions) {
    const scene = standing()
    assert.ok(scene.player.setShape(short()))
    const roof = add(scene.world, box(2, 0.5, 2), 0, 0, 1.7, roofOptions)
    return { ...scene, roof }
  }

  test('a new character is a dynamic body of 70 kg that neither turns nor is damped', () => {
    const player = new C.Character()
    assert.ok(player instanceof C.Body)
    const { type, mass, linearDamping, fixedRotation, stepHeight, maxSlope, pushForce, shape } = player
    assert.deepEqual(
      [type, mass, linearDamping, fixedRotation, stepHeight, maxSlope, pushForce, shape],
      [C.Body.DYNAMIC, 70, 0, true, 0.4, Math.PI / 4, 500, null],
    )
    assert.deepEqual([player.isGrounded, player.groundBody], [false, null])
    assert.ok(player.walkVelocity.isZero() && player.groundNormal.isZero())
    same(player.up, vec(0, 1))
    assert.equal(new C.Character({ shape: box(0.5), density: 3 }).mass, 3)
  })

  test('each setting is an option and a field, and vectors are copied', () => {
    const numbers = { stepHeight: 0.25, maxSlope: 1, pushForce: 0, mass: 50, linearDamping: 0.1 }
    const options = { ...numbers, walkVelocity: vec(1, 2, 3), up: vec(0, 2), shape: tall() }
    for (const player of [new C.Character(options), Object.assign(new C.Character(), options)]) {
      for (const [name, value] of Object.entries(numbers)) assert.equal(player[name], value, name)
      assert.deepEqual(player.shapes, [options.shape])
      assert.equal(options.shape.body?.shape, player.shape)
      for (const name of ['walkVelocity', 'up']) {
        same(player[name], options[name], 0)
        assert.ok(player[name] !== options[name] && player[name] === player[name])
      }
    }
  })

  test('each setting changes the outcome, also when it is written to a sleeper', () => {
    const ramp = (world) => add(world, box(3, 0.5, 3), 0, 2, 0.2, turned(0.5))
    const cases = [
      ['stepHeight', 0.1, (world) => add(world, box(2, 0.3, 2), 0, 2.5, 0)],
      ['maxSlope', 0.3, ramp],
      ['pushForce', 0, (world) => add(world, box(0.5), 5, 1, 0.5)],
    ]
    for (const [name, value, build] of cases) {
      const [free, held] = [{}, { [name]: value }].map((settings) => {
        const { world, player } = standing()
        build(world)
        player.sleep()
        Object.assign(player, settings).walkVelocity.x = 3
        run(world, 0.7)
        return player.position.x
      })
      assert.ok(free > 1.7 && held < 1.2, `${name}: ${free} and ${held}`)
    }
  })

  test('bad input is refused with the field and the value, and changes nothing', () => {
    const [{ world, player }, twin] = [0, 1].map(() => standing({ walkVelocity: vec(1, 0) }))
    const before = JSON.stringify(world)
    const cases = [
      ['stepHeight', -1, RangeError, /^Body \d+: stepHeight must be from 0 to .*, got -1\./],
      ['stepHeight', '1', TypeError, /stepHeight must be a number, got "1"/],
      ['maxSlope', 45, RangeError, /maxSlope must be from 0 to 1\.57.*, got 45/],
      ['pushForce', NaN, RangeError, /pushForce must be finite, got NaN/],
      ['pushForce', null, TypeError, /pushForce must be a number, got null/],
      ['walkVelocity', vec(5, NaN), RangeError, /walkVelocity\.y must be finite/],
      ['walkVelocity', 4, TypeError, /walkVelocity must be a Vec\d, got 4/],
      ['up', vec(0, 0), RangeError, /up's length must be above zero/],
      ['up', 'y', TypeError, /up must be a Vec\d/],
      ['shape', {}, TypeError, /shape must be a \dD Shape/],
      ['shape', new C.Plane(), TypeError, /shape must be bounded, got a Plane/],
      ['fixedRotation', false, RangeError, /fixedRotation must be true for a character/],
    ]
    for (const [name, value, Kind, message] of cases) {
      assert.throws(() => (player[name] = value), { name: Kind.name, message })
      assert.throws(() => new C.Character({ [name]: value }), { name: Kind.name, message })
    }
    assert.throws(() => new C.Character(null), /TypeError: Character: options must be an object, got null/)
    assert.throws(() => player.jump(), /TypeError: .*the speed of a jump must be a number, got undefined/)
    assert.throws(() => player.jump(-1), /RangeError: .*the speed of a jump must be from 0/)
    assert.throws(() => player.setShape(null), /TypeError: .*shape must be a \dD Shape, got null/)
    assert.throws(() => player.setShape(new C.Plane()), /TypeError: .*must be bounded/)
    assert.throws(() => (player.isGrounded = false), TypeError)
    player.groundNormal.set(1, 0, 0)
    same(player.groundNormal, vec(0, 1))
    assert.equal(JSON.stringify(world), before)
    for (const each of [world, twin.world]) run(each, 0.1)
    assert.equal(world.hash(), twin.world.hash())
  })

  test('writing what is already there wakes nothing', () => {
    const { player } = standing({ stepHeight: 0.3, up: vec(0, 1) })
    player.sleep()
    const { walkVelocity, up, stepHeight, maxSlope, shape, fixedRotation } = player
    Object.assign(player, { walkVelocity, up, stepHeight, maxSlope, shape, fixedRotation })
    assert.ok(player.setShape(shape))
    assert.equal(player.sleepState, C.Body.SLEEPING)
  })

  test("a subclass's fields take effect, and its own names are left alone", () => {
    class Player extends C.Character {
      stepHeight = 0.5
      walkVelocity = vec(2, 0)
      shape = box(0.3, 0.9, 0.3)
      mass = 80
      character = 'knight'
      settings = 'mine'
      jump(speed) {
        super.jump(2 * speed)
      }
    }
    const { world, player } = standing({}, Player)
    add(world, box(2, 0.48, 2), 0, 2.5, 0)
    run(world, 0.5)
    near(player.position.y, 0.48 + 0.9 + SKIN, 1e-3)
    assert.ok(player.shapes.length === 1 && player.shapes[0] instanceof C.Box)
    assert.deepEqual([player.invMass, player.character, player.settings], [1 / 80, 'knight', 'mine'])
    player.jump(1)
    near(player.velocity.y, 2, 1e-6)
  })

  test('a character in a proxy or a store behaves as itself', () => {
    function play(wrap) {
      const world = makeWorld()
      const ground = addGround(world)
      const player = wrap(new C.Character({ shape: tall(), position: vec(0, 0.9 + SKIN) }))
      world.addBody(player)
      Object.assign(player, { stepHeight: 0.2, maxSlope: 1, pushForce: 9, up: wrap(vec(0, 3)) })
      player.walkVelocity.set(1, 0, 0)
      player.walkVelocity.x = 2
      run(world, 0.05)
      assert.ok(player.isGrounded && player.groundBody.id === ground.id)
      same(player.groundNormal, vec(0, 1))
      assert.ok(player.setShape(wrap(short())))
      player.jump(3)
      run(world, 0.05)
      return world.hash()
    }
    const expected = play((object) => object)
    for (const [name, wrap] of Object.entries(WRITABLE_STORES)) assert.equal(play(wrap), expected, name)
  })

  test('up is against gravity until it is given, and again after null', () => {
    const world = makeWorld({ gravity: vec(-G, 0) })
    const player = new C.Character({ shape: tall() })
    const { up } = player
    const acceleration = () => {
      const before = player.velocity.clone()
      world.step(DT)
      return player.velocity.vsub(before).scale(1 / DT)
    }
    world.addBody(player)
    same(up, vec(1, 0))
    same(acceleration(), vec(-G, 0), 1e-3)
    same(player.vectorToWorldFrame(vec(0, 1)), up, 1e-4)
    // It is given, though it is what it was.
    player.up = vec(1, 0)
    world.gravity.set(0, -G, 0)
    same(up, vec(1, 0))
    same(acceleration(), vec(-G, 0), 1e-3)
    player.up = null
    same(up, vec(0, 1))
    same(acceleration(), vec(0, -G), 1e-3)
    world.gravity.setZero()
    same(up, vec(0, 1))
  })

  test('up may pass through zero while its components are written', () => {
    const { player } = standing()
    player.up.y = 0
    player.up.x = 1
    same(player.up, vec(1, 0), 0)
    vec(0, -5).unit(player.up)
    same(player.up, vec(0, -1), 0)
  })

  test("stepHeight and pushForce follow the world's scale unless they are given", () => {
    const world = makeWorld({ unitsPerMeter: 100, gravity: vec(0, -100 * G) })
    add(world, box(5000, 100, 5000), 0, 0, -100)
    add(world, box(200, 35, 200), 0, 250, 0)
    const player = new C.Character({ shape: new C.Capsule(30, 120), position: vec(0, 91), walkVelocity: vec(300, 0) })
    world.addBody(player)
    assert.deepEqual([player.stepHeight, player.pushForce], [40, 50000])
    run(world, 0.5)
    near(player.position.y, 35 + 90 + 100 * SKIN, 0.1)
    Object.assign(player, { stepHeight: 40, pushForce: 7 })
    world.unitsPerMeter = 10
    assert.deepEqual([player.stepHeight, player.pushForce], [40, 7])
  })

  test('jump sets the speed along up, adds nothing when called twice, and does not move a kinematic character', () => {
    const { world, player } = standing({ walkVelocity: vec(2, 0) })
    player.jump(4)
    player.jump(4)
    same(player.velocity, vec(2, 4), 1e-4)
    assert.ok(player.isGrounded, 'as of the last step')
    world.step(DT)
    assert.ok(!player.isGrounded && player.groundNormal.isZero())
    Object.assign(player, { type: C.Body.KINEMATIC, velocity: vec() }).jump(4)
    assert.ok(player.velocity.isZero())
  })

  test('setShape keeps the feet in place, and writing shape keeps the origin', () => {
    const { world, player } = standing()
    const events = record(world, 'beginContact', 'endContact')
    const [old, low] = [player.shape, new C.Capsule(0.2, 0.1)]
    assert.equal(player.setShape(low), true)
    near(player.position.y, 0.25 + SKIN, 1e-5)
    assert.deepEqual([player.shapes, low.body, old.body, player.mass], [[low], player, null, 70])
    run(world, 0.1)
    assert.equal(player.setShape(old), true)
    run(world, 0.1)
    near(player.position.y, 0.9 + SKIN, 1e-5)
    assert.ok(player.isGrounded && events.length === 0)
    player.shape = low
    near(player.position.y, 0.9 + SKIN, 1e-5)
  })

  test('setShape changes nothing where there is no room, and writing shape does not ask', () => {
    const [{ world, player }, twin] = [ducking(), ducking()]
    const [before, wanted] = [player.shape, tall()]
    assert.equal(player.setShape(wanted), false)
    assert.deepEqual([player.shape, wanted.body], [before, null])
    for (const each of [world, twin.world]) run(each, 0.1)
    assert.equal(world.hash(), twin.world.hash())
    assert.equal(player.setShape(new C.Capsule(0.3, 0.59)), true)
    player.shape = wanted
    assert.equal(player.shape, wanted)
  })

  test('only what would block the character takes up room', () => {
    const cases = {
      'a sensor': ({ roof }) => (roof.isTrigger = true),
      'a shape that is a sensor': ({ roof }) => (roof.shapes[0].isTrigger = true),
      'no response': ({ roof }) => (roof.collisionResponse = false),
      "the roof's mask": ({ roof }) => (roof.collisionFilterMask = 2),
      "the character's mask": ({ roof, player }) => ((roof.collisionFilterGroup = 2), (player.collisionFilterMask = 1)),
      "the new shape's mask": ({ roof }, shape) => {
        roof.shapes[0].collisionFilterGroup = 2
        shape.collisionFilterMask = 1
      },
      'a new shape that is a sensor': (_, shape) => (shape.isTrigger = true),
      'a family': ({ roof, player }) => (roof.collisionFamily = player.collisionFamily = -1),
      'a joint': ({ world, roof, player }) =>
        world.addConstraint(new C.DistanceConstraint(roof, player, { collideConnected: false })),
      'a veto': ({ world, roof }) => {
        roof.position.y = 1.4
        world.on('preSolve', (contact) => (contact.enabled = contact.bodyA !== roof && contact.bodyB !== roof))
        world.step(DT)
      },
      'no world': ({ world, player }) => world.removeBody(player),
    }
    for (const [name, edit] of Object.entries(cases)) {
      const [scene, shape] = [ducking(), tall()]
      edit(scene, shape)
      assert.equal(scene.player.setShape(shape), true, name)
      near(scene.player.position.y, 0.9 + SKIN, 1e-4, name)
    }
  })

  test('a roof blocks a new shape that it collides with, whatever let the old one through', () => {
    const cases = {
      "the old shape's mask": ({ roof, player }) => {
        roof.shapes[0].collisionFilterGroup = 2
        player.shape.collisionFilterMask = 1
      },
      'an old shape that is a sensor': ({ player }) => (player.shape.isTrigger = true),
      'no old shape': ({ player }) => player.removeShape(player.shape),
    }
    for (const [name, edit] of Object.entries(cases)) {
      const scene = ducking()
      edit(scene)
      assert.equal(scene.player.setShape(tall()), false, name)
    }
  })

  test('a character that is taken out has no ground, keeps its settings, and walks on when put back', () => {
    const { world, player, ground } = standing({ walkVelocity: vec(2, 0), stepHeight: 0.1 })
    world.removeBody(player)
    assert.deepEqual([player.isGrounded, player.groundBody, player.groundNormal.isZero()], [false, null, true])
    const start = player.position.x
    world.addBody(player)
    run(world, 0.5)
    near(player.position.x - start, 1, 1e-3)
    assert.deepEqual([player.groundBody, player.stepHeight], [ground, 0.1])
  })

  test('a ground that is taken out is forgotten at once, and a sleeper falls', () => {
    const { world, player, ground } = standing()
    player.sleep()
    world.removeBody(ground)
    add(world, box(1), 0, 20, 0)
    assert.deepEqual([player.isGrounded, player.groundBody], [false, null])
    run(world, 0.5)
    near(player.velocity.y, -G * 0.5, 1e-3)
  })

  test('a restore gives the same bits, whatever was done to the character in between', () => {
    const { world, player, ground } = standing({ walkVelocity: vec(2, 0) })
    add(world, box(0.5), 5, 1.5, 0.5)
    const { shape } = player
    const readings = () => [JSON.stringify(world), `${player.up}`, player.groundBody?.id]
    function play() {
      run(world, 0.4, (step) => step === 5 && player.setShape(short()))
      return world.hash()
    }
    const detours = [
      () => player.jump(9),
      () =>
        Object.assign(player, { walkVelocity: vec(-1, 0), up: vec(1, 1), stepHeight: 0, maxSlope: 0, pushForce: 1 }),
      () => player.setShape(box(0.2)),
      () => (world.removeBody(player), player.jump(2), (player.walkVelocity.x = 7)),
      () => world.removeBody(ground),
    ]
    for (const hasJumped of [false, true]) {
      if (hasJumped) player.jump(1)
      const [snapshot, before, expected] = [world.snapshot(), readings(), play()]
      for (const [i, detour] of detours.entries()) {
        world.restore(snapshot)
        detour()
        if (i % 2 === +hasJumped) world.step(DT)
        world.restore(snapshot)
        assert.deepEqual([readings(), player.shape, shape.body], [before, shape, player])
        assert.equal(play(), expected, `detour ${i}`)
      }
      world.restore(snapshot)
    }
  })

  test('it is drawn between its last two places, also as it crouches', () => {
    const { world, player } = standing({ walkVelocity: vec(6, 0) })
    world.step(DT, 1.25 * DT)
    const drawn = player.position.x - 0.75 * 6 * DT
    same(player.interpolatedPosition, vec(drawn, 0.9 + SKIN), 1e-5)
    player.setShape(short())
    same(player.interpolatedPosition, vec(drawn, 0.5 + SKIN), 1e-5)
    player.position.x = 5
    player.setShape(tall())
    same(player.interpolatedPosition, vec(5, 0.9 + SKIN), 1e-5)
  })

  test('explain says that it touches the floor and the wall that it rests against', () => {
    for (const shape of [tall(), box(0.3, 0.9, 0.3)]) {
      const { world, player, ground } = standing({ shape, walkVelocity: vec(4, 0) })
      const wall = add(world, box(0.5, 3, 3), 0, 1.5, 0)
      assert.equal(world.explain(player, wall).reason, 'apart')
      run(world, 0.3)
      for (const other of [ground, wall]) {
        const { reason, distance } = world.explain(player, other)
        assert.equal(reason, 'touching')
        near(distance, SKIN, 5e-4)
      }
    }
  })
})

test('a character walks, jumps and is seen in a world of the cannon drop-in', () => {
  const { Body, Box, Capsule, Character, Plane, RaycastResult, Vec3, World } = cannon
  const world = new World({ gravity: new Vec3(0, 0, -G) })
  const ground = new Body({ mass: 0, shape: new Plane() })
  const player = new Character({ shape: new Capsule(0.3, 1.2), position: new Vec3(0, 0, 1) })
  for (const body of [ground, player]) world.addBody(body)
  const collisions = record(player, 'collide')
  player.walkVelocity.set(2, 0, 0)
  run(world, 0.5)
  assert.ok(player instanceof Body && player.groundBody === ground && collisions[0].body === ground)
  assert.ok(player.position.almostEquals(new Vec3(1, 0, 0.9 + SKIN), 1e-3), `${player.position}`)
  assert.ok(player.setShape(new Box(new Vec3(0.3, 0.5, 0.3))))
  const hit = new RaycastResult()
  world.raycastClosest(new Vec3(1, 0, 5), new Vec3(1, 0, 0), {}, hit)
  near(hit.hitPointWorld.z, 1 + SKIN, 1e-3)
  player.jump(5)
  run(world, 0.5)
  near(player.position.z, 0.5 + SKIN + 5 ** 2 / (2 * G), 1e-3)
})
