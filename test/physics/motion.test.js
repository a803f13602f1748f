import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as solid from 'clatter-physics/3d'
import { DT, G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, add, ball, box, makeWorld, spinOf, inertiaOf, turned, vec }) => {
  test('a thrown ball follows x = v t + g t² / 2', () => {
    const world = makeWorld()
    const body = add(world, ball(0.3), 1, 0, 0, { velocity: vec(7, 12) })
    run(world, 2)
    near(body.position.x, 14, 1e-4)
    near(body.position.y, 24 - (G * 4) / 2, 1e-4)
  })

  test('a velocity that nothing acts on keeps all its bits', () => {
    const world = makeWorld({ gravity: vec() })
    const body = add(world, ball(0.3), 1, 0, 0, { velocity: vec(0.123456789012345) })
    run(world, 0.5)
    assert.equal(body.velocity.x, 0.123456789012345)
  })

  test('a force of m g holds a body still', () => {
    const world = makeWorld({ allowSleep: false })
    const body = add(world, ball(0.3), 2, 0, 5)
    run(world, 3, () => body.applyForce(vec(0, 2 * G)))
    near(body.position.y, 5, 1e-5)
  })

  test('a spring that a program applies as a force keeps its amplitude', () => {
    const world = makeWorld({ gravity: vec() })
    const body = add(world, ball(0.3), 1, 1, 0)
    let amplitude = 0
    run(world, 20, (i) => {
      body.applyForce(vec(-50 * body.position.x))
      if (i > 1100) amplitude = Math.max(amplitude, body.position.x)
    })
    near(amplitude, 1, 0.01)
  })

  test('damping leaves (1 − d)^t of the speed', () => {
    const world = makeWorld({ gravity: vec() })
    const body = add(world, ball(0.3), 1, 0, 0, { velocity: vec(10), linearDamping: 0.6 })
    run(world, 2)
    near(body.velocity.x, 10 * 0.4 ** 2, 1e-3)
  })

  test('10 km from the origin, 5 cm/s is still 5 cm/s', () => {
    const world = makeWorld({ gravity: vec(), allowSleep: false })
    const body = add(world, ball(0.3), 1, 10000, 0, { velocity: vec(0.05) })
    run(world, 4)
    near(body.position.x, 10000.2, 1e-6)
  })

  const pin = (a, pivotA, b, pivotB) => new C.PointToPointConstraint(a, pivotA, b, pivotB)

  for (const [name, hang] of [
    ['a pin', (anchor, bob) => pin(anchor, vec(), bob, vec(0, 1.5))],
    ['a rod', (anchor, bob) => new C.DistanceConstraint(anchor, bob, 1.5)],
  ]) {
    test(`a pendulum on ${name} keeps its energy`, () => {
      const world = makeWorld()
      const anchor = add(world, undefined, 0, 0, 0)
      const bob = add(world, ball(0.2), 1, 1.5 * Math.sin(1), -1.5 * Math.cos(1), turned(1))
      world.addConstraint(hang(anchor, bob))
      const energy = () =>
        G * (bob.position.y + 1.5) + (bob.velocity.lengthSquared() + inertiaOf(bob) * spinOf(bob) ** 2) / 2
      const before = energy()
      run(world, 10)
      near(energy() / before, 1, 0.02)
    })
  }

  test('a chain that swings a weight of 100 links stretches by less than 1%', () => {
    const world = makeWorld()
    let previous = add(world, undefined, 0, 0, 0)
    const pins = Array.from({ length: 20 }, (_, i) => {
      const link = add(world, box(0.25, 0.06), i === 19 ? 100 : 1, 0.25 + i / 2, 0)
      const joint = pin(previous, vec(i ? 0.25 : 0), link, vec(-0.25))
      joint.collideConnected = false
      world.addConstraint(joint)
      previous = link
      return joint
    })
    const gapOf = ({ bodyA, pivotA, bodyB, pivotB }) =>
      bodyA.pointToWorldFrame(pivotA).distanceTo(bodyB.pointToWorldFrame(pivotB))
    let lowest = 0
    run(world, 2, () => {
      assert.ok(pins.reduce((sum, joint) => sum + gapOf(joint), 0) < 0.1)
      lowest = Math.min(lowest, previous.position.y)
    })
    assert.ok(lowest < -9.5)
  })

  if (!is3D) return

  function tumble(spin) {
    const world = makeWorld({ gravity: vec() })
    const body = add(world, new solid.Box(vec(0.12, 0.4, 0.8)), 1, 0, 0, { angularVelocity: spin })
    const localSpin = () => body.vectorToLocalFrame(body.angularVelocity)
    return { world, body, localSpin, momentum: () => body.vectorToWorldFrame(localSpin().vmul(body.inertia)) }
  }

  test('a tumbling box keeps L and ω · L / 2', () => {
    const { world, body, momentum } = tumble(vec(3, 2, 4))
    const before = momentum()
    const energy = before.dot(body.angularVelocity)
    run(world, 10)
    near(momentum().distanceTo(before) / before.length(), 0, 0.005)
    near(momentum().dot(body.angularVelocity) / energy, 1, 0.001)
  })

  test('a box spun about its middle axis flips over, and about its longest does not', () => {
    for (const [spin, axis, flips] of [
      [vec(0.1, 5, 0), 'y', true],
      [vec(0.1, 0, 5), 'z', false],
    ]) {
      const { world, localSpin } = tumble(spin)
      let least = Infinity
      for (let time = 0; time < 4; time += DT) {
        world.step(DT)
        least = Math.min(least, localSpin()[axis])
      }
      assert.equal(least < -4, flips)
    }
  })
})
