import assert from 'node:assert/strict'
import test from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { DT, G, inBothDimensions, near } from './support.js'

/** The mean time between upward crossings of zero. */
function periodOf(run, read) {
  const crossings = []
  let last = read()
  run(6, (i) => {
    const now = read()
    if (last < 0 && now >= 0) crossings.push((i - now / (now - last)) * DT)
    last = now
  })
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1)
}

inBothDimensions((engine, scene) => {
  const { DistanceConstraint, DragConstraint, HingeConstraint, LockConstraint } = engine
  const { PointToPointConstraint, PrismaticConstraint, Spring } = engine

  test('a pinned body swings with the period 2π √(I / m g l)', () => {
    const { add, hook, join, run, vec } = scene()
    const bob = add(2, 0, -1)
    join(new PointToPointConstraint(hook(0, 0), vec(0, 0), bob, vec(0, 1)))
    bob.velocity.x = 0.1
    near(
      periodOf(run, () => bob.position.x),
      2 * Math.PI * Math.sqrt((1 + 1 / 6) / G),
      0.01,
    )
  })

  test('a pin carries the weight, and reports it in newtons, however heavy', () => {
    for (const mass of [3, 3e6]) {
      const { add, hook, join, run, vec } = scene()
      const pin = join(new PointToPointConstraint(hook(0, 0), vec(0, 0), add(mass, 0, -1), vec(0, 1)))
      run(1)
      near(pin.reactionForce.y / (mass * G), 1, 0.005)
      near(pin.equationY.multiplier / (mass * G), 1, 0.005)
      near(pin.getWorldPivotB().distanceTo(pin.getWorldPivotA()), 0, 0.002)
    }
  })

  test('a pin weaker than the weight lets it fall at g − F / m', () => {
    const { add, hook, join, run, vec } = scene()
    const load = add(2, 0, 0)
    join(new PointToPointConstraint(hook(0, 0), vec(0, 0), load, vec(0, 0), 15))
    run(1)
    near(load.velocity.y, -(G - 15 / 2), 0.1)
  })

  test('a rod keeps its length and has the tension m v² / r', () => {
    const { add, hook, join, run, vec } = scene({ gravity: 0 })
    const stone = add(2, 3, 0, { velocity: vec(0, 3) })
    const rod = join(new DistanceConstraint(hook(0, 0), stone))
    run(1)
    near(rod.currentDistance, 3, 0.002)
    near(rod.distanceEquation.multiplier, (-2 * 9) / 3, 0.1)
  })

  for (const [name, join] of Object.entries({
    distance: (s, a, b, spring) => new DistanceConstraint(a, b, { spring }),
    pin: (s, a, b, spring) => new PointToPointConstraint(a, s.vec(0, -2), b, s.vec(0, 0), { spring }),
    prismatic: (s, a, b, spring) => new PrismaticConstraint(a, b, { axisA: s.vec(0, 1), spring }),
  })) {
    test(`a ${name} joint's spring stretches by m g / k`, () => {
      const s = scene()
      const load = s.add(3, 0, -2)
      s.join(join(s, s.hook(0, 0), load, { stiffness: 200, damping: 40 }))
      s.run(3)
      near(load.position.y, -2 - (3 * G) / 200, 0.002)
    })

    test(`a ${name} joint's spring has its frequency whatever the mass`, () => {
      for (const mass of [0.1, 50]) {
        const s = scene({ gravity: 0 })
        const load = s.add(mass, 0, -2, { velocity: s.vec(0, 1) })
        s.join(join(s, s.hook(0, 0), load, { frequency: 1.25 }))
        near(
          periodOf(s.run, () => load.position.y + 2),
          0.8,
          0.01,
        )
      }
    })
  }

  test('a Spring stretches by m g / k', () => {
    const { add, hook, run } = scene()
    const load = add(3, 0, -2)
    const spring = new Spring(hook(0, 0), load, { restLength: 2, stiffness: 200, damping: 40 })
    run(3, () => spring.applyForce())
    near(load.position.y, -2 - (3 * G) / 200, 0.002)
  })

  test('a rope is slack between its limits and holds at either', () => {
    const { add, hook, join, run, world } = scene()
    const load = add(1, 0, -1.5)
    const rope = join(new DistanceConstraint(hook(0, 0), load, { limits: { lower: 1, upper: 3 } }))
    run(0.4)
    near(load.velocity.y, -0.4 * G, 1e-3)
    run(1)
    near(load.position.y, -3, 0.005)
    near(rope.reactionForce.y, G, 0.1)
    world.gravity.y = G
    run(1.5)
    near(load.position.y, -1, 0.005)
  })

  test("a hinge's motor turns at its speed, and the angle counts whole turns", () => {
    const { aboutZ, add, hook, join, run, z } = scene()
    const wheel = add(6, 0, 0)
    const hinge = join(new HingeConstraint(hook(0, 0), wheel, aboutZ))
    hinge.enableMotor()
    hinge.setMotorSpeed(-5)
    run(3)
    near(z(wheel.angularVelocity), 5, 1e-3)
    near(hinge.angle, 15, 0.05)
    hinge.disableMotor()
    run(2)
    near(hinge.angle, 25, 0.1)
  })

  test('a hinge without a motor counts whole turns too', () => {
    const { about, aboutZ, add, hook, join, run } = scene()
    const hinge = join(new HingeConstraint(hook(0, 0), add(6, 0, 0, { angularVelocity: about(-5) }), aboutZ))
    run(3)
    near(hinge.angle, -15, 0.05)
  })

  test('a motor at its limit gives the spin τ t / I', () => {
    const { aboutZ, add, hook, join, run, z } = scene()
    const wheel = add(6, 0, 0)
    const hinge = join(new HingeConstraint(hook(0, 0), wheel, aboutZ))
    hinge.enableMotor()
    hinge.setMotorSpeed(100)
    hinge.setMotorMaxForce(2)
    run(1.5)
    near(z(wheel.angularVelocity), -3, 0.02)
    near(hinge.motorEquation.multiplier, 2, 1e-3)
  })

  test('an arm rests on the limit of its hinge with the torque m g l cos θ', () => {
    const { aboutZ, add, hook, join, run, vec, z } = scene()
    const limits = { lower: -0.5, upper: 0.25 }
    const hinge = join(new HingeConstraint(hook(0, 0), add(2, 1, 0), { ...aboutZ, pivotB: vec(-1, 0), limits }))
    run(2)
    near(hinge.angle, -0.5, 0.01)
    near(z(hinge.reactionTorque), 2 * G * Math.cos(0.5), 0.3)
    hinge.enableMotor()
    hinge.setMotorSpeed(-2)
    hinge.setMotorMaxForce(60)
    run(1)
    near(hinge.angle, 0.25, 0.01)
  })

  test("a hinge's limits count from the pose in which it was made", () => {
    const { about, aboutZ, add, angleOf, hook, join, run } = scene()
    const door = add(1, 0, 0, { angularVelocity: about(2) })
    run(0.5)
    door.position.setZero()
    const hinge = join(new HingeConstraint(hook(0, 0), door, { ...aboutZ, limits: { upper: 0.5 } }))
    near(hinge.angle, 0, 1e-6)
    let furthest = 0
    run(0.5, () => (furthest = Math.max(furthest, angleOf(door))))
    near(furthest, 1.5, 0.02)
  })

  test('a slider runs down its axis at g sin θ without turning, and stops at its limit', () => {
    const { about, add, angleOf, hook, join, run, vec } = scene()
    const block = add(2, 0, 0, { angularVelocity: about(1) })
    const slider = join(new PrismaticConstraint(hook(0, 0), block, { axisA: vec(4, -3), limits: { upper: 5 } }))
    run(1)
    near(slider.translation, 0.5 * 0.6 * G, 0.03)
    near(angleOf(block), 0, 0.005)
    run(1)
    near(block.position.distanceTo(vec(4, -3)), 0, 0.01)
  })

  test("a slider's motor lifts at its speed with the force m g, or fails if it is too weak", () => {
    const { add, hook, join, run, vec } = scene()
    const lift = add(4, 0, 0)
    const slider = join(new PrismaticConstraint(hook(0, 0), lift, { axisA: vec(0, 1) }))
    slider.enableMotor()
    slider.setMotorSpeed(2)
    run(1)
    near(slider.translation, 2, 0.02)
    near(slider.motorEquation.multiplier, 4 * G, 0.1)
    slider.setMotorMaxForce(20)
    run(1)
    near(lift.velocity.y, 2 - (G - 20 / 4), 0.05)
  })

  test('a locked beam carries the force m g and the moment m g l', () => {
    const { add, hook, join, run, z } = scene()
    const beam = add(2, 2, 0)
    const lock = join(new LockConstraint(hook(0, 0), beam))
    run(2)
    near(beam.position.y, 0, 0.01)
    near(lock.reactionForce.y, 2 * G, 0.1)
    near(z(lock.reactionTorque), 2 * G * 1, 0.2)
  })

  test('joined bodies keep their momentum', () => {
    const { add, join, run, vec } = scene({ gravity: 0 })
    const [a, b] = [add(1, 0, 0, { velocity: vec(2, 4) }), add(3, 2, 0)]
    join(new LockConstraint(a, b))
    run(2)
    near(a.velocity.addScaledVector(3, b.velocity).distanceTo(vec(2, 4)), 0, 1e-3)
  })

  test('a dragged body follows the target with no more than maxForce', () => {
    const { add, join, run, vec } = scene({ gravity: 0 })
    const crate = add(2, 0, 0)
    const drag = join(new DragConstraint(crate, { target: vec(0.25, 0), maxForce: 10 }))
    drag.target.x = 100
    run(1)
    near(crate.velocity.x, 10 / 2, 0.05)
    drag.maxForce = 2000
    drag.target = vec(3, 1)
    run(2)
    near(crate.pointToWorldFrame(vec(0.25, 0)).distanceTo(vec(3, 1)), 0, 0.02)
  })

  test('a body cannot be dragged through a wall', () => {
    const { add, box, join, run } = scene({ gravity: 0 })
    add(0, 2, 0, { shape: box(0.05, 20) })
    const crate = add(1, 0, 0)
    join(new DragConstraint(crate)).target.x = 30
    run(2)
    near(crate.position.x, 1.45, 0.1)
  })

  test('a chain of short rods that is stretched between two hooks comes to rest', () => {
    const { add, box, hook, join, run, vec } = scene()
    const options = { shape: box(0.2, 0.05), collisionFilterMask: 0, linearDamping: 0.5, angularDamping: 0.5 }
    const links = Array.from({ length: 10 }, (_, i) => add(1, 0.2 + 0.4 * i, 0, options))
    const chain = [hook(-0.2, 0), ...links, hook(5.4, 0)]
    const rod = { distance: 0.02, pivotA: vec(0.2, 0), pivotB: vec(-0.2, 0) }
    chain.slice(1).forEach((body, i) => join(new DistanceConstraint(chain[i], body, rod)))
    run(8)
    for (const link of links) near(link.velocity.length(), 0, 0.3, 'speed')
  })

  test('a beam of six locked cubes droops by less than a hundredth of its length', () => {
    const { add, join, run } = scene()
    const cubes = Array.from({ length: 7 }, (_, i) => add(i && 1, 1.1 * i, 0))
    cubes.slice(1).forEach((cube, i) => join(new LockConstraint(cubes[i], cube)))
    run(3)
    near(cubes[6].position.y, 0, 0.066)
  })
})

test('a Spring refuses bodies of two dimensions', () => {
  assert.throws(
    () => new solid.Spring(new solid.Body(), new flat.Body()),
    /bodyB must be a Body of the other's dimension/,
  )
})
