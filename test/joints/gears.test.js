import assert from 'node:assert/strict'
import test from 'node:test'
import { Dice } from '../support/dice.js'
import { failAllocation } from '../support/starve.js'
import { DT, G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, scene) => {
  const { GearConstraint, HingeConstraint, PrismaticConstraint } = engine

  /** Two wheels, whose moments of inertia are 1 and 4, geared 2 : 1. The second was turned when its hinge was made. */
  function train(options, sceneOptions) {
    const stage = scene(sceneOptions)
    const { add, hook, join, aboutZ, is3d } = stage
    const turned = is3d ? { quaternion: new engine.Quaternion().setFromEuler(0, 0, 1) } : { angle: 1 }
    const a = join(new HingeConstraint(hook(0, 0), add(6, 0, 0), aboutZ))
    const b = join(new HingeConstraint(hook(3, 0), add(24, 3, 0, turned), aboutZ))
    const gear = join(new GearConstraint(a, b, { ratio: 2, ...options }))
    const spinOf = (joint) => stage.z(joint.bodyB.angularVelocity)
    const turn = (seconds, torque) => stage.run(seconds, () => (a.bodyB.torque = stage.about(torque)))
    return { ...stage, a, b, gear, spinOf, turn, slip: () => a.angle + gear.ratio * b.angle }
  }

  test('a torque turns geared wheels at τ / (I₁ + I₂ / ratio²), and the second takes I₂ α₂', () => {
    const { a, b, gear, spinOf, turn, slip, z } = train()
    turn(2, 10)
    near(spinOf(a), (2 * 10) / 2, 0.01)
    near(spinOf(b), -5, 0.01)
    near(slip(), 0, 1e-3)
    near(z(gear.reactionTorque), -10, 0.05)
  })

  test('a pinion holds its rack with the torque m g / ratio', () => {
    const { add, hook, join, run, vec, aboutZ } = scene()
    const pinion = join(new HingeConstraint(hook(0, 0), add(1, 0, 0), aboutZ))
    const rack = join(new PrismaticConstraint(hook(3, 0), add(50, 3, 0), { axisA: vec(0, 1) }))
    join(new GearConstraint(pinion, rack, { ratio: -5 }))
    pinion.setMotorTarget(10)
    run(2)
    near(rack.translation, 2, 1e-3)
    near(-pinion.motorEquation.multiplier, (50 * G) / 5, 0.5)
  })

  test('gears on a free carrier keep its angular momentum at zero', () => {
    const { add, join, run, aboutZ, z } = scene({ gravity: 0 })
    const bodies = [30, 6, 12].map((mass) => add(mass, 0, 0, { collisionFilterMask: 0 }))
    const [a, b] = [
      new HingeConstraint(bodies[0], bodies[1], aboutZ),
      new HingeConstraint(bodies[2], bodies[0], aboutZ),
    ].map(join)
    join(new GearConstraint(a, b, { ratio: 3 }))
    a.enableMotor()
    a.setMotorSpeed(-6)
    run(2)
    near(a.angle, 12, 0.1)
    near(a.angle + 3 * b.angle, 0, 1e-3)
    near(
      bodies.reduce((sum, body) => sum + (body.mass / 6) * z(body.angularVelocity), 0),
      0,
      0.01,
    )
  })

  test('a gear slips at its maxForce, winds up its spring by τ / k, and breaks', () => {
    const slipping = train({ maxForce: 1 })
    slipping.turn(1, 10)
    near(slipping.spinOf(slipping.a), 9, 0.01)
    const sprung = train({ spring: { stiffness: 100, damping: 20 } })
    sprung.b.setMotorTarget(0)
    sprung.turn(3, 10)
    near(sprung.slip(), 0.1, 1e-3)
    const brittle = train({ breakTorque: 5 })
    brittle.turn(0.1, 10)
    assert.ok(brittle.gear.isBroken)
  })

  test('it lets go while it or either joint is off, and then meshes where the wheels are', () => {
    const switches = [
      ({ gear }, on) => (on ? gear.enable() : gear.disable()),
      ({ b }, on) => (on ? b.enable() : b.disable()),
      ({ world, gear }, on) => (on ? world.addConstraint(gear) : world.removeConstraint(gear)),
      ({ world, b }, on) => (on ? world.addConstraint(b) : world.removeConstraint(b)),
      ({ world, b }, on) => (on ? world.addBody(b.bodyB) : world.removeBody(b.bodyB)),
    ]
    for (const toggle of switches) {
      const stage = train({}, { gravity: 0 })
      const { a, b, spinOf, turn, slip } = stage
      turn(DT, 0)
      toggle(stage, false)
      turn(2, 5)
      near(spinOf(b), 0, 1e-6)
      const offset = slip()
      toggle(stage, true)
      turn(1, 0)
      // The impulse shares out the angular momentum 10 between the inertias 1 and 4 / 2².
      near(spinOf(a), 5, 0.05, `${toggle}`)
      near(slip(), offset, 1e-3)
    }
  })

  test('it stays in mesh when its joints are made anew, and when its ratio is written in every step', () => {
    const { a, b, gear, world, spinOf, turn, slip, run } = train()
    turn(2, 10)
    b.limits = { lower: -1000 }
    world.removeBody(a.bodyA)
    turn(0.5, 0)
    near(slip(), 0, 1e-3)
    a.enableMotor()
    a.setMotorSpeed(-12)
    run(1, (i) => (gear.ratio = 2 + (i + 1) * DT))
    near(spinOf(b), -4, 0.01)
  })

  test('a kinematic wheel drives it, and it follows a change of type', () => {
    const { a, b, gear, run, about, spinOf } = train({}, { gravity: 0 })
    a.bodyB.type = engine.Body.KINEMATIC
    a.bodyB.angularVelocity = about(2)
    run(1)
    near(spinOf(b), -1, 1e-3)
    const [wheel, frame] = [b.bodyB, b.bodyA]
    frame.addShape(wheel.shapes[0])
    frame.mass = 3
    wheel.type = engine.Body.STATIC
    wheel.angularVelocity = about(0)
    assert.equal(gear.bodyB, frame)
    run(1)
    near(a.angle + 2 * b.angle, 0, 1e-3)
    near(a.angle, 4, 0.01)
  })

  test('geared wheels sleep and wake together', () => {
    const { a, b, run, world } = train({}, { allowSleep: true })
    run(2)
    assert.equal(world.hasActiveBodies, false)
    a.setMotorTarget(1)
    run(1)
    near(b.angle, -0.5, 1e-3)
  })

  test('a snapshot takes back a gear, its joints and its mesh', () => {
    const { a, b, gear, world, turn } = train()
    for (let round = 0; round < 2; round++) {
      const snapshot = world.snapshot()
      turn(0.5, 10)
      const hash = world.hash()
      gear.ratio = 5
      world.removeConstraint(b)
      world.addConstraint(new GearConstraint(b, a))
      turn(0.5, 10)
      world.restore(snapshot)
      turn(0.5, 10)
      assert.equal(world.hash(), hash)
    }
  })

  test('no run of edits, queries and rollbacks leaves a gear out of mesh', () => {
    for (let seed = 0; seed < 30; seed++) {
      const dice = new Dice(seed, 0)
      const { a, b, gear, world, vec, run, slip } = train({}, { gravity: 0 })
      const joint = () => dice.pick([a, b, gear])
      const body = () => dice.pick([a.bodyA, a.bodyB, b.bodyA, b.bodyB])
      let snapshot = world.snapshot()
      const edits = [
        () => joint()[dice.pick(['enable', 'disable'])](),
        () => world[dice.pick(['addConstraint', 'removeConstraint'])](joint()),
        () => world[dice.pick(['addBody', 'removeBody'])](body()),
        () => (dice.pick([a, b]).limits = dice.pick([{}, { lower: -1000 }, { upper: 1000 }])),
        () => (gear.ratio = dice.number(1, 3)),
        () => a.setMotorTarget(dice.number(-10, 10)),
        () => world.constraints.reverse(),
        () => world.overlapPoint(vec(0, 0)),
        () => (snapshot = world.snapshot()),
        () => world.restore(snapshot),
        () => world.step(dice.pick([DT, DT / 2])),
      ]
      for (let i = 0; i < 80; i++) dice.pick(edits)()
      for (const each of [a.bodyB, b.bodyB]) world.addBody(each)
      for (const each of [gear, a, b]) each.enable()
      for (const each of [gear, a, b]) world.addConstraint(each)
      a.setMotorTarget(20)
      run(1)
      const offset = slip()
      a.setMotorTarget(15)
      run(1)
      near(slip(), offset, 1e-3, `the slip of seed ${seed}`)
      near(a.angle, 15, 1e-3, `the angle of seed ${seed}`)
    }
  })

  test('it keeps its count of turns when the kernel runs out of memory', () => {
    const { a, b, world, run, add } = train({}, { gravity: 0 })
    a.setMotorTarget(20)
    run(1)
    failAllocation(world, 1)
    assert.throws(() => add(1, 9, 9), /memory/)
    run(1)
    near(b.angle, -10, 1e-3)
    near(a.angle, 20, 1e-3)
  })

  test('it takes only two different hinges or sliders', () => {
    const { a, b, gear, vec } = train()
    const lock = new engine.LockConstraint(a.bodyA, a.bodyB)
    assert.throws(() => new GearConstraint(a, lock), /jointB must be a \dD HingeConstraint or PrismaticConstraint/)
    assert.throws(() => new GearConstraint(a.bodyA, b), TypeError)
    assert.throws(() => new GearConstraint(a, a), /must be different joints/)
    assert.throws(() => new GearConstraint(a, b, { pivotA: vec(0, 0) }), /pivotA must be left out/)
    assert.throws(() => (gear.ratio = Infinity), /ratio must be finite/)
    assert.throws(() => (gear.bodyA = b.bodyB), /bodyA must be written to jointA/)
  })
})
