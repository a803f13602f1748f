import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as solid from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { characters, dimensions, drives, everything, lopsided, modelled } from './support.js'

const reload = (P, world) => P.World.fromJSON(JSON.stringify(world))

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step(1 / 60)
  return world
}

/** What belongs to the process or to the last step, and not to the scene. */
const NOT_SAVED = /^(id|dt|profile|sweepsUsed|residual|lastCallTime|(previous|interpolated|reaction)[A-Z].*)$/

/** Every number, flag, string and vector that can be read from an object, found by reflection. */
function readings(object) {
  const result = { class: object.constructor.name, userData: object.userData }
  for (let owner = object; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const key of Object.getOwnPropertyNames(owner)) {
      if (NOT_SAVED.test(key) || /^(errorLabel|revision|lag|startAngle|collisionMatrix.*|.*Keeper)$/.test(key)) continue
      const value = object[key]
      if (key === 'sleepState') result.isAsleep = value === object.constructor.SLEEPING
      else if (['number', 'boolean', 'string'].includes(typeof value)) result[key] = value === 0 ? 0 : value
      else if (value?.toArray) result[key] = `${value.toArray()}`
      else if (key === 'inertiaTensor') result[key] = `${value.elements}`
      else if (/^(vertices|indices|faces|data|shapeOffsets|shapeOrientations|shapeAngles)$/.test(key))
        result[key] = `${value}`
      else if (/^(spring|limits|material|linear|angular|[xyz])$/.test(key)) result[key] = value && readings(value)
    }
  }
  return result
}

function survey(world) {
  const { broadphase, solver, defaultContactMaterial, contactmaterials, bodies, constraints } = world
  const equations = constraints.flatMap((joint) => joint.equations)
  return [
    ...[world, broadphase, solver, defaultContactMaterial, ...contactmaterials, ...bodies, ...constraints].map(
      readings,
    ),
    ...bodies.flatMap((body) => body.shapes).map(readings),
    ...equations.map(({ enabled, minForce, maxForce, a, b, eps, targetVelocity }) => [
      enabled,
      minForce,
      maxForce,
      a,
      b,
      eps,
      targetVelocity,
    ]),
  ]
}

for (const [axes, P] of dimensions) {
  const Vector = P[`Vec${axes}`]

  test(`${axes}D: everything that can be read is the same after loading, also in mid-flight`, () => {
    for (const steps of [0, 20]) {
      const world = everything(axes, P)
      world.constraints.at(-2).bodyB.velocity.y = 1
      run(world, steps)
      const copy = reload(P, world)
      assert.equal(JSON.stringify(copy), JSON.stringify(world))
      const expected = survey(world)
      survey(copy).forEach((actual, index) => assert.deepEqual(actual, expected[index]))
      assert.equal(copy.constraints.at(-2).isBroken, steps > 0)
    }
  })

  test(`${axes}D: a world saved before its first step runs bit for bit like the original`, () => {
    const world = everything(axes, P)
    assert.equal(run(reload(P, world), 40).hash(), run(world, 40).hash())
  })

  test(`${axes}D: centres of mass, tensors and shapes’ densities come back, also in mid-flight`, () => {
    const world = lopsided(axes, P)
    assert.equal(run(reload(P, world), 20).hash(), run(world, 20).hash())
    const copy = reload(P, world)
    assert.equal(JSON.stringify(copy), JSON.stringify(world))
    const expected = survey(world)
    survey(copy).forEach((actual, index) => assert.deepEqual(actual, expected[index]))
  })

  test(`${axes}D: drives come back, with gears before their joints and joints that are in no world`, () => {
    const world = drives(axes, P)
    assert.equal(run(reload(P, world), 60).hash(), run(world, 60).hash())
    const copy = reload(P, world)
    assert.equal(JSON.stringify(copy), JSON.stringify(world))
    const expected = survey(world)
    survey(copy).forEach((actual, index) => assert.deepEqual(actual, expected[index]))
    assert.equal(copy.constraints[0].jointB, copy.constraints[2])
    assert.equal(copy.constraints[6].jointB, copy.constraints[1])
  })

  test(`${axes}D: characters come back whole, and know their ground before any step, asleep or not`, () => {
    const grounds = ({ bodies }) => bodies.slice(2).map(({ groundBody }) => groundBody?.index)
    for (const steps of [0, 20]) {
      const world = run(characters(axes, P), steps)
      const copy = reload(P, world)
      assert.equal(JSON.stringify(copy), JSON.stringify(world))
      if (steps > 0) {
        assert.deepEqual(grounds(copy), [0, 1, 0, undefined, undefined])
        assert.equal(copy.bodies[2].sleepState, P.Body.SLEEPING)
      }
      // What was not given still follows the world.
      for (const each of [world, copy]) Object.assign(each, { unitsPerMeter: 2, gravity: new Vector(10, 0, 0) })
      const expected = survey(world)
      survey(copy).forEach((actual, index) => assert.deepEqual(actual, expected[index]))
    }
  })

  test(`${axes}D: a character goes on along the same path, whatever it was doing when it was saved`, () => {
    const doings = {
      walking() {},
      'about to jump': (character) => character.jump(4),
      'in mid-jump': (character, world) => (character.jump(4), run(world, 8)),
      'turning in mid-jump': (character, world) => (character.jump(4), run(world, 8), (character.walkVelocity.x = -1)),
      'just thrown': (character) => character.applyImpulse(new Vector(-100, 200, 0)),
      'just shoved': (character, world) => (character.applyImpulse(new Vector(200, 0, 0)), run(world, 2)),
    }
    for (const [name, act] of Object.entries(doings)) {
      for (const index of [3, 4]) {
        const world = run(characters(axes, P), 3)
        act(world.bodies[index], world)
        const copy = reload(P, world)
        assert.equal(JSON.stringify(copy), JSON.stringify(world), name)
        const [expected, actual] = [world, copy].map((each) => run(each, 25).bodies[index].position)
        assert.ok(actual.almostEquals(expected, 1e-4), `${name}: ${actual} is not ${expected}`)
      }
    }
  })

  test(`${axes}D: saving does not change how a world goes on`, () => {
    const [saved, untouched] = [0, 1].map(() => run(everything(axes, P), 10))
    saved.toJSON()
    assert.equal(run(saved, 10).hash(), run(untouched, 10).hash())
  })

  test(`${axes}D: shared shapes and materials are still shared, and data is copied`, () => {
    const world = everything(axes, P)
    const data = world.toJSON()
    const copy = P.World.fromJSON(data)
    const compound = copy.bodies.find(({ userData }) => userData?.name === 'compound')
    assert.equal(compound.shapes[1], copy.bodies[1].shapes[0])
    assert.equal(copy.getContactMaterial(compound.material, copy.bodies[0].material), copy.contactmaterials[0])
    assert.equal(new Set([world, data, copy].map(({ userData }) => userData.level)).size, 3)
  })

  test(`${axes}D: each broadphase comes back, and defaults that follow the scale still do`, () => {
    const sweep = Object.assign(new P.SAPBroadphase(), { axisIndex: 1, useBoundingBoxes: true })
    for (const broadphase of [new P.TreeBroadphase(), new P.NaiveBroadphase(), sweep, new P.GridBroadphase()]) {
      const world = new P.World({ broadphase, allowSleep: false })
      world.addBody(new P.Body())
      const copy = reload(P, world)
      copy.unitsPerMeter = world.unitsPerMeter = 50
      assert.deepEqual(survey(copy), survey(world))
    }
  })

  test(`${axes}D: a hinge keeps its whole turns, and a disabled motor comes back on`, () => {
    const world = new P.World()
    const shape = new P.Box(new Vector(1, 1, 1))
    world.bodies = [new P.Body(), new P.Body({ mass: 1, shape })]
    const hinge = new P.HingeConstraint(...world.bodies)
    world.addConstraint(hinge)
    hinge.enableMotor()
    hinge.setMotorSpeed(-15)
    run(world, 60)
    hinge.disable()
    const copy = reload(P, world)
    copy.constraints[0].enable()
    run(copy, 60)
    assert.ok(Math.abs(copy.constraints[0].angle - 30) < 0.3, `${copy.constraints[0].angle}`)
  })

  test(`${axes}D: a jointed pile that was asleep stays asleep`, () => {
    const world = new P.World({ gravity: new Vector(0, -10, 0) })
    const shape = new P.Box(new Vector(0.5, 0.5, 0.5))
    world.bodies = [0, 1, 2, 3].map((y) => new P.Body({ mass: y, shape, position: new Vector(0, y, 0) }))
    world.addConstraint(new P.LockConstraint(world.bodies[1], world.bodies[2]))
    assert.equal(run(world, 120).hasActiveBodies, false)
    const copy = run(reload(P, world), 2)
    assert.equal(copy.hasActiveBodies, false)
    copy.removeBody(copy.bodies[0])
    for (const body of run(copy, 20).bodies) assert.ok(body.velocity.y < -1)
  })

  test(`${axes}D: what cannot be saved is an error that says where it is`, () => {
    class Gear extends P.Constraint {}
    class Door extends P.HingeConstraint {
      update() {}
    }
    const loop = {}
    loop.self = loop
    const cases = [
      [(world) => world.addConstraint(new Gear(...world.bodies)), /constraints\[1\] .*Gear/],
      [(world) => world.addConstraint(new Door(...world.bodies)), /constraints\[1\] .*update/],
      [(world) => (world.constraints[0].update = () => {}), /constraints\[0\] .*update/],
      [(world) => world.constraints[0].equations.pop(), /constraints\[0\] .*equations/],
      [(world) => (world.broadphase = new (class Mine extends P.TreeBroadphase {})()), /broadphase .*Mine/],
      [(world) => (world.narrowphase = new (class extends P.Narrowphase {})(world)), /narrowphase/],
      [(world) => (world.solver = new (class Own extends P.GSSolver {})()), /solver .*Own/],
      [(world) => world.subsystems.push({ update() {} }), /subsystems/],
      [(world) => (world.bodies[1].userData = { seen: [new Map()] }), /bodies\[1\]\.userData\.seen\[0\]/],
      [(world) => (world.userData = { health: Infinity }), /userData\.health/],
      [(world) => (world.userData = loop), /userData\.self.*contains itself/],
    ]
    for (const [spoil, message] of cases) {
      const world = new P.World()
      world.bodies = [new P.Body(), new P.Body({ mass: 1 })]
      world.addConstraint(new P.LockConstraint(...world.bodies))
      spoil(world)
      assert.throws(() => world.toJSON(), { name: 'TypeError', message })
    }
  })

  // The files are never made again: they stand for those that users have kept.
  test(`${axes}D: the version 1 file still opens as the world that it was made from`, () => {
    const copy = P.World.fromJSON(readFileSync(new URL(`version-1-${axes}d.json`, import.meta.url), 'utf8'))
    const expected = survey(everything(axes, P))
    survey(copy).forEach((actual, index) => assert.deepEqual(actual, expected[index]))
    assert.ok(run(copy, 10).bodies[1].velocity.y < -1)
  })
}

test('rounded, scaled, concave and holed shapes come back, and go on alike', () => {
  for (const P of [solid, cannon]) {
    const world = modelled(P)
    const copy = reload(P, world)
    assert.deepEqual(survey(copy), survey(world))
    assert.equal(copy.bodies[0].shapes[0].isHole(0, 1), true)
    assert.equal(run(copy, 60).hash(), run(world, 60).hash())
  }
})

test("a world of the cannon drop-in comes back as one, with the drop-in's classes", () => {
  for (const world of [everything(3, cannon), characters(3, cannon)]) {
    const copy = reload(cannon, world)
    const classesIn = (each) => [each, ...each.bodies].map(({ constructor }) => constructor)
    assert.deepEqual(classesIn(copy), classesIn(world))
    assert.equal(JSON.stringify(copy), JSON.stringify(world))
    assert.equal(run(copy, 40).hash(), run(world, 40).hash())
  }
})
