import assert from 'node:assert/strict'
import { test } from 'node:test'
import { HingeConstraint, Vec2 } from 'clatter-physics/2d'
import { Bodies, Body, Composite, Constraint, Native, Vector } from 'clatter-physics/matter'
import Original from 'matter-js'
import { GRAVITY, near, scene, STATIC } from './support.js'

test('a body dragged by a pointer stops at a wall that the pointer passes', () => {
  for (const stiffness of [0.1, 0.6, 1]) {
    const s = scene({ gravity: 0 })
    s.box(200, 0, 12, 2000, STATIC)
    const [box, pointer] = [s.box(0, 0, 30, 30), { x: 0, y: 0 }]
    s.constrain({ pointA: pointer, bodyB: box, length: 0.01, stiffness, angularStiffness: 1 })
    s.run(60, () => (pointer.x = Math.min(700, pointer.x + 60)))
    near(box.position.x, 179, 4)
  }
})

test('a body that is given a velocity as a pointer lets go keeps that one', () => {
  const s = scene({ gravity: 0 })
  const [box, pointer] = [s.box(0, 0, 30, 30, { frictionAir: 0 }), { x: 0, y: 0 }]
  const constraint = s.constrain({ pointA: pointer, bodyB: box, length: 0 })
  s.run(10, () => (pointer.x += 10))
  Composite.remove(s.world, constraint)
  Body.setVelocity(box, { x: 0, y: 3 })
  s.run(2)
  assert.deepEqual({ ...box.velocity }, { x: 0, y: 3 })
})

test('a rope keeps its length under a weight sixty times a link', () => {
  const s = scene()
  let last = null
  for (let i = 1; i <= 12; i++) {
    const bead = s.ball(0, 25 * i, 8, { density: i === 12 ? 0.06 : 0.001 })
    s.constrain(last ? { bodyA: last, bodyB: bead } : { pointA: { x: 0, y: 0 }, bodyB: bead })
    last = bead
  }
  Body.setVelocity(last, { x: 2, y: 0 })
  s.run(200)
  near(Vector.magnitude(last.position), 300, 6)
})

test('a pendulum keeps most of its energy for ten seconds', () => {
  const s = scene()
  const bob = s.ball(400 * Math.sin(0.6), 400 * Math.cos(0.6), 15, { frictionAir: 0 })
  s.constrain({ pointA: { x: 0, y: 0 }, bodyB: bob })
  const energy = () => bob.speed ** 2 / 2 + GRAVITY * (400 - bob.position.y)
  const start = energy()
  s.run(600)
  near(energy() / start, 0.95, 0.07)
})

test('a body pinned far from its centre neither gains energy nor leaves the pin', () => {
  const s = scene()
  const body = s.add(Body.create({ parts: [-20, 20].map((y) => Bodies.rectangle(200, y, 12, 12)) }))
  const pin = s.constrain({ pointA: { x: 0, y: 0 }, bodyB: body, pointB: { x: -200, y: 0 }, length: 0, stiffness: 1 })
  let lowest = 0
  s.run(200, () => {
    assert.ok(body.position.y > -1 && Constraint.currentLength(pin) < 1)
    lowest = Math.max(lowest, body.position.y)
  })
  near(lowest, 200, 1)
})

test('a spring sags as in matter-js, whatever the mass and however many the iterations', () => {
  for (const [density, constraintIterations] of [
    [0.0001, 2],
    [1, 2],
    [0.001, 6],
  ]) {
    const [ours, theirs] = [undefined, Original].map((library) => {
      const s = scene({ library, constraintIterations })
      const box = s.box(0, 100, 30, 30, { density })
      s.constrain({ pointA: { x: 0, y: 0 }, bodyB: box, stiffness: 0.004, damping: 0.05 })
      s.run(200)
      return box.position.y - 100
    })
    near(ours / theirs, 1, 0.05)
  }
})

test('a point turns with its body', () => {
  const s = scene({ gravity: 0 })
  const box = s.box(0, 0, 40, 40)
  const constraint = s.constrain({ pointA: { x: 200, y: 0 }, bodyB: box, pointB: { x: 20, y: 0 }, stiffness: 1e-9 })
  Body.setAngularVelocity(box, 0.05)
  s.run(20)
  near(Math.atan2(constraint.pointB.y, constraint.pointB.x), box.angle, 1e-9)
  assert.ok(box.angle > 0.5)
})

test('its bodies, points and length can be written at any time', () => {
  const s = scene()
  const [first, second] = [s.ball(0, 100, 10), s.ball(300, 100, 10, { frictionAir: 0.2 })]
  const rod = s.constrain({ pointA: { x: 0, y: 0 }, bodyB: first })
  s.run(10)
  rod.bodyB = second
  rod.pointA.x = 300
  rod.length = 50
  s.run(60)
  assert.ok(first.position.y > 400)
  near(Vector.magnitude(Vector.sub(second.position, { x: 300, y: 50 })), 0, 0.5)
  rod.pointB.y = -30
  s.run(60)
  near(second.position.y, 80, 0.5)
  rod.bodyB = null
  s.run(30)
  assert.ok(second.position.y > 100)
})

test('it holds on to a static body outside the world, and to no other body that has left', () => {
  const s = scene()
  const [hook, loose] = [Bodies.circle(0, 0, 5, STATIC), s.ball(200, 0, 5)]
  const [held, dropped] = [s.ball(0, 50, 10, { frictionAir: 0.2 }), s.ball(200, 50, 10)]
  s.constrain({ bodyA: hook, bodyB: held })
  s.constrain({ bodyA: loose, bodyB: dropped })
  s.run(2)
  Composite.remove(s.world, loose)
  Body.setPosition(hook, { x: 0, y: -20 })
  s.run(60)
  near(held.position.y, 30, 0.5)
  assert.ok(dropped.position.y > 300)
})

test('an angularStiffness of 1 keeps a constraint from turning its bodies', () => {
  const turns = [0, 1].map((angularStiffness) => {
    const s = scene()
    const [first, second] = [s.box(50, 0, 80, 10), s.box(150, 0, 80, 10)]
    s.constrain({ pointA: { x: 0, y: 0 }, bodyB: first, pointB: { x: -50, y: 0 }, length: 0, angularStiffness })
    s.constrain({
      bodyA: first,
      pointA: { x: 50, y: 0 },
      bodyB: second,
      pointB: { x: -50, y: 0 },
      length: 0,
      angularStiffness,
    })
    s.run(30)
    return Math.abs(first.angle) + Math.abs(second.angle)
  })
  assert.ok(turns[0] > 0.5)
  near(turns[1], 0, 1e-3)
})

test('the engine underneath lends motors, and explains a miss', () => {
  const s = scene()
  const [axle, wheel] = [s.ball(0, 0, 5, { ...STATIC, collisionFilter: { mask: 0 } }), s.ball(0, 0, 40)]
  const hinge = new HingeConstraint(Native.body(axle), Native.body(wheel), { pivotA: new Vec2(), pivotB: new Vec2() })
  Native.world(s.engine).addConstraint(hinge)
  hinge.enableMotor()
  hinge.setMotorSpeed(3)
  hinge.setMotorMaxForce(1e12)
  s.run(30)
  near(wheel.angularSpeed, 3 / 60, 1e-3)
  near(wheel.position.y, 0, 0.1)
  assert.equal(Native.explain(s.engine, axle, wheel).reason, 'filtered')
})

test('a constraint that two worlds list acts in whichever engine updates', () => {
  const [first, second] = [scene(), scene()]
  const ball = first.ball(0, 100, 10)
  const constraint = first.constrain({ pointA: { x: 0, y: 0 }, bodyB: ball })
  second.add([ball, constraint])
  for (const [s, other] of [
    [first, second],
    [second, first],
    [first, second],
  ]) {
    const [otherWorld, world] = [Native.world(other.engine), Native.world(s.engine)]
    s.run(30)
    near(ball.position.y, 100, 0.1)
    assert.deepEqual([world.constraints.length, otherWorld.constraints.length], [1, 0])
  }
})
