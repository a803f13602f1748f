// A rigid joint closes an error at 15 m/s at most. Whatever the joints ask for, speeds stay of that order.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inBothDimensions, near, record, run } from '../support/kit.js'
import { Dice } from '../support/dice.js'

const CLOSING_SPEED = 15

inBothDimensions(({ C, is3D, vec, box, add, makeWorld }) => {
  const kinds = {
    pin: (a, b, { pivotA, pivotB }) => new C.PointToPointConstraint(a, pivotA, b, pivotB),
    rod: (a, b, options) => new C.DistanceConstraint(a, b, { ...options, distance: 2 }),
    hinge: (a, b, options) => new C.HingeConstraint(a, b, options),
    lock: (a, b, options) => new C.LockConstraint(a, b, options),
    slider: (a, b, options) => new C.PrismaticConstraint(a, b, options),
  }

  function twiceTheEnergy(body) {
    const linear = body.mass * body.velocity.lengthSquared()
    if (!is3D) return linear + body.inertia * body.angularVelocity ** 2
    const spin = body.vectorToLocalFrame(body.angularVelocity)
    return linear + body.inertia.dot(spin.vmul(spin))
  }

  /** Weightless boxes at rest, the first of them fixed for odd seeds, and a way to join two at random points. */
  function scatter(seed, count, size) {
    const dice = new Dice(seed, 0)
    const between = (low, high) => low + (high - low) * dice.next()
    const point = (range) => vec(...dice.list(3, 3, () => between(-range, range)))
    const world = makeWorld({ gravity: vec(), allowSleep: false })
    const bodies = dice.list(count, count, (i) => {
      const shape = box(...dice.list(3, 3, () => size * between(0.3, 1.5)))
      const mass = i === 0 && seed % 2 ? 0 : between(0.5, 5)
      return add(world, shape, mass, 0, 0, { position: point(3), collisionFilterMask: 0 })
    })
    const join = (kind, a, b) =>
      world.addConstraint(kind(a, b, { pivotA: point(1), pivotB: point(1), axisA: point(1), axisB: point(1) }))
    return { dice, world, bodies, point, join }
  }

  /** The speed at which all the mass would have the greatest energy of the run. */
  function assertBounded({ world, bodies }, most, what) {
    const blowUps = record(world, 'blowUp')
    const mass = bodies.reduce((sum, body) => sum + body.mass, 0)
    let peak = 0
    run(
      world,
      4,
      () =>
        (peak = Math.max(
          peak,
          bodies.reduce((sum, body) => sum + twiceTheEnergy(body), 0),
        )),
    )
    const speed = Math.sqrt(peak / mass)
    assert.ok(speed < most && blowUps.length === 0, `${what}: ${speed} m/s and ${blowUps.length} blow-ups`)
  }

  test('a joint that starts 30 m open closes at just under 15 m/s, and leaves no speed behind', () => {
    const world = makeWorld({ gravity: vec() })
    const [hook, body] = [add(world, undefined, 0, 0, 0), add(world, box(0.5), 1, 30, 0)]
    world.addConstraint(kinds.pin(hook, body, {}))
    run(world, 1)
    const closed = 30 - body.position.x
    assert.ok(closed > 0.8 * CLOSING_SPEED && closed <= CLOSING_SPEED, `it closed by ${closed} m`)
    run(world, 2)
    near(body.position.length(), 0, 1e-3)
    near(body.velocity.length(), 0, 1e-3)
  })

  for (const [name, kind] of Object.entries(kinds)) {
    test(`a ${name} whose body is thrown far out of place gains a bounded energy`, () => {
      for (let seed = 0; seed < 8; seed++) {
        const scene = scatter(seed, 2, 0.5)
        scene.join(kind, ...scene.bodies)
        scene.bodies[1].position = scene.point(50)
        assertBounded(scene, 10 * CLOSING_SPEED, `seed ${seed}`)
      }
    })
  }

  // Levers much longer than their bodies are the hard case: a small sideways force spins such a body fast.
  for (const size of [0.5, 0.05, 0.01]) {
    test(`joints that contradict each other gain a bounded energy, on bodies of ${size} m`, () => {
      for (let seed = 0; seed < 16; seed++) {
        const scene = scatter(seed, 4, size)
        const { dice, bodies } = scene
        for (let i = 0; i < 7; i++) {
          const first = dice.below(4)
          scene.join(dice.pick(Object.values(kinds)), bodies[first], bodies[(first + 1 + dice.below(3)) % 4])
        }
        assertBounded(scene, 20 * CLOSING_SPEED, `seed ${seed}`)
      }
    })
  }
})
