import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as cannon from 'clatter-physics/cannon'
import * as solid from 'clatter-physics/3d'
import { Matrix3 } from 'three'
import { DT, inBothDimensions, kitFor, near, run } from '../support/kit.js'

inBothDimensions(({ C, vec, box, add, makeWorld, addGround, inertiaOf, angleOf }) => {
  /** Two unit cubes, at x = −1 and x = 1. */
  function dumbbell(options, leftDensity, rightDensity) {
    const body = new C.Body({ linearDamping: 0, ...options })
    body.addShape(Object.assign(box(0.5), { density: leftDensity }), vec(-1, 0))
    return body.addShape(Object.assign(box(0.5), { density: rightDensity }), vec(1, 0))
  }

  test('a shape’s density takes the place of its body’s, for mass, centre and inertia', () => {
    const body = dumbbell({ density: 2 }, null, 6).centerOfMassFromShapes()
    near(body.mass, 8, 1e-12)
    near(body.centerOfMass.x, 0.5, 1e-12)
    near(inertiaOf(body), 8 / 6 + 2 * 1.5 ** 2 + 6 * 0.5 ** 2, 1e-12)
    body.density = 6
    near(body.mass, 12, 1e-12)
    body.shapes[1].density = 0
    near(body.mass, 6, 1e-12)
    near(body.centerOfMassFromShapes().centerOfMass.x, -1, 1e-12)
  })

  test('a body’s mass is shared as the densities say, and writing it scales every shape alike', () => {
    const given = dumbbell({ mass: 20 }, null, 3).centerOfMassFromShapes()
    assert.equal(given.mass, 20)
    near(given.centerOfMass.x, 0.5, 1e-12)
    const body = dumbbell({ density: 2 }, null, 6)
    const inertia = inertiaOf(body)
    body.mass *= 2
    near(inertiaOf(body), 2 * inertia, 1e-12)
    near(body.centerOfMassFromShapes().centerOfMass.x, 0.5, 1e-12)
  })

  test('a shape’s density makes no body dynamic, and leaves none without a mass', () => {
    const body = dumbbell({}, 4, 6)
    assert.deepEqual([body.type, body.mass], [C.Body.STATIC, 0])
    body.type = C.Body.DYNAMIC
    near(body.mass, 10, 1e-12)
    near(dumbbell({ density: 3 }, 0, 0).mass, 6, 1e-12)
  })

  test('bodies that share a shape follow its density, and others of its size do not', () => {
    const shape = box(0.5)
    const bodies = [shape, shape, box(0.5)].map((each) => new C.Body({ density: 2, shape: each }))
    const masses = () => bodies.map(({ mass }) => Math.round(mass))
    assert.deepEqual(masses(), [2, 2, 2])
    shape.density = 5
    assert.deepEqual(masses(), [5, 5, 2])
    for (const bad of [-1, NaN, '2', undefined]) assert.throws(() => (shape.density = bad), /\w+ \d+: density must/)
    assert.equal(shape.density, 5)
    class Lead extends C.Box {
      density = 11
    }
    near(new C.Body({ density: 1, shape: new Lead(vec(0.5, 0.5, 0.5)) }).mass, 11, 1e-12)
  })

  test('a new density wakes a see-saw and tips it, and a snapshot takes it back', () => {
    const world = makeWorld({ allowSleep: true })
    addGround(world)
    add(world, box(0.3, 0.5, 2), 0, 0, 0.5)
    add(world, box(2, 0.05, 1), 5, 0, 1.05)
    const [left, right] = [-1.5, 1.5].map((x) => add(world, box(0.25), undefined, x, 1.35, { density: 10 }))
    run(world, 3)
    assert.equal(right.sleepState, C.Body.SLEEPING)
    const [snapshot, atRest] = [world.snapshot(), world.hash()]
    right.shapes[0].density = 100
    run(world, 1)
    assert.ok(left.position.y > 1.6 && angleOf(world.bodies[2]) < -0.3)
    world.restore(snapshot)
    assert.equal(right.shapes[0].density, null)
    run(world, 1)
    assert.equal(world.hash(), atRest)
  })
})

const { Body, Mat3, Quaternion, Vec3 } = solid
const { box, ball, add, makeWorld } = kitFor(solid, 3)
const TENSOR = [2, 0.5, 0, 0.5, 3, -0.25, 0, -0.25, 4]

test('inertiaTensor reads the shapes’ products: −m x y off the diagonal', () => {
  const body = new Body({ mass: 2 }).addShape(ball(1), new Vec3(1, 2, 0)).addShape(ball(1), new Vec3(-1, -2, 0))
  const expected = [8.8, -4, 0, -4, 2.8, 0, 0, 0, 10.8]
  body.inertiaTensor.elements.forEach((element, i) => near(element, expected[i], 1e-12))
  assert.deepEqual(body.inertiaTensor.getTrace(), body.inertia.clone())
})

test('a written tensor reads back, turns an impulse into I⁻¹ L, and gives way to inertia and updateMassProperties', () => {
  const body = new Body({ mass: 5, shape: ball(1) })
  body.inertiaTensor = new Matrix3().fromArray(TENSOR)
  body.mass = 10
  assert.deepEqual(body.inertiaTensor.elements, TENSOR)
  assert.deepEqual(body.inertia.toArray(), [2, 3, 4])
  body.applyImpulse(new Vec3(0, 0, 1), new Vec3(0, 1, 0))
  near(body.inertiaTensor.vmult(body.angularVelocity).distanceTo(new Vec3(1, 0, 0)), 0, 1e-9)
  body.inertia.x = Infinity
  const diagonal = body.inertiaTensor
  assert.deepEqual(diagonal.elements, [Infinity, 0, 0, 0, 3, 0, 0, 0, 4])
  body.inertiaTensor = diagonal
  body.inertiaTensor = new Mat3(TENSOR)
  body.updateMassProperties()
  body.inertiaTensor.elements.forEach((element, i) => near(element, i % 4 ? 0 : 4, 1e-12))
})

test('a ball with the tensor of a slanting slab tumbles as the slab does', () => {
  const world = makeWorld({ gravity: new Vec3() })
  const slab = add(world, undefined, 3, 0, 0).addShape(box(1, 0.5, 0.1), undefined, new Quaternion(1, 2, 3, 4))
  const twin = add(world, ball(1), 3, 9, 0)
  world.step(DT)
  const snapshot = world.snapshot()
  twin.inertiaTensor = slab.inertiaTensor
  for (const body of [slab, twin]) body.angularVelocity.set(1, 2, 3)
  run(world, 2, () => [slab, twin].forEach((body) => body.applyTorque(new Vec3(0.3, 0, 0))))
  near(twin.angularVelocity.distanceTo(slab.angularVelocity), 0, 1e-3)
  assert.ok(slab.angularVelocity.distanceTo(new Vec3(1, 2, 3)) > 0.5)
  world.restore(snapshot)
  assert.equal(twin.inertiaTensor.elements[1], 0)
})

test('a tensor that no body can have is refused, and one that is rounded to four digits is not', (t) => {
  const body = new Body({ mass: 1 })
  body.inertiaTensor = new Mat3(TENSOR)
  const refused = [
    [null, /TypeError.*inertiaTensor must be a Mat3/],
    [new Vec3(), /TypeError.*elements must be nine numbers/],
    [new Mat3([1, 0, 0, 0, NaN, 0, 0, 0, 1]), /RangeError.*elements\[4\] must be finite/],
    [new Mat3([-1, 0, 0, 0, 1, 0, 0, 0, 1]), /RangeError.*elements\[0\]/],
    [new Mat3([1, 0.2, 0, 0, 1, 0, 0, 0, 1]), /RangeError.*symmetric, got 0.2 at \[1\] and 0 at \[3\]/],
    [new Mat3([1, 0, 0, 0, 1, 0, 0, 0, 3]), /RangeError.*real body.*got 3 of a total of 5/],
    [new Mat3([1, 2, 0, 2, 1, 0, 0, 0, 1]), /RangeError.*real body/],
    [new Mat3([0, 1, 0, 1, 0, 0, 0, 0, 0]), /RangeError.*real body/],
  ]
  for (const [value, error] of refused) assert.throws(() => (body.inertiaTensor = value), error)
  assert.deepEqual(body.inertiaTensor.elements, TENSOR)
  body.inertiaTensor = new Mat3([0.08333, 0, 0, 0, 0.08333, 0, 0, 0, 0.1667])
  assert.equal(body.inertia.z, 0.1667)

  const warn = t.mock.method(console, 'warn', () => {})
  const lenient = new cannon.Body({ mass: 1 })
  for (const [value] of refused) lenient.inertiaTensor = value
  assert.ok(warn.mock.callCount() > 0 && lenient.inertia.isZero())
})
