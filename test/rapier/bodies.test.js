// What the comparisons with Rapier in test/clients leave out: sleep, odd values, and what is refused.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { reactive } from '@vue/reactivity'
import { INSIDE } from '../../src/compat/rapier3d/inside.ts'
import { range, sum } from '../laws/math.js'
import { B, C, cube, J, near, nearVector, NO_TURN, R, stage, v } from './support.js'

test('with wakeUp false a body sleeps on, and keeps a velocity if it is woken before the next step', () => {
  const { add, run } = stage()
  const body = add(B.dynamic(), v(0, 0.5))
  run(90)
  body.setGravityScale(0, false)
  run(10)
  assert.ok(body.isSleeping())
  nearVector(body.translation(), v(0, 0.5), 0.001)
  body.setLinvel(v(2), false)
  body.wakeUp()
  run(30)
  nearVector(body.translation(), v(1, 0.5), 0.01)
})

test('a body that is made asleep stays so as it gets colliders, until it is hit', () => {
  const { add, run } = stage(0)
  const sleeper = add(B.dynamic().setSleeping(true), v(), cube(), cube().setTranslation(0, 1, 0))
  add(B.dynamic().setLinvel(5, 0, 0), v(-3))
  run(10)
  assert.ok(sleeper.isSleeping())
  run(30)
  assert.ok(sleeper.linvel().x > 0.5)
})

test('a damping of any rate leaves its share of the velocity', () => {
  const { add, run } = stage(0)
  const body = add(B.dynamic().setLinearDamping(100).setLinvel(1, 0, 0), v())
  run(1)
  near(body.linvel().x, Math.exp(-100 / 60), 0.01)
})

test('mass follows the colliders at once, and the origin stays where it is', () => {
  const { world, add, run } = stage(0)
  const body = add(B.dynamic(), v(1, 2, 3))
  run(1)
  const extra = world.createCollider(cube().setTranslation(2, 0, 0).setDensity(3), body)
  assert.equal(body.mass(), 4)
  nearVector(body.worldCom(), v(2.5, 2, 3))
  run(1)
  nearVector(body.translation(), v(1, 2, 3), 1e-12)
  extra.setEnabled(false)
  body.applyImpulse(v(2), true)
  nearVector(body.linvel(), v(2))
})

test('a bad number is refused by name, and the world goes on as if it had not been tried', () => {
  const play = (misuses) => {
    const { world, add, run } = stage()
    const [body, other] = [add(B.dynamic(), v(0, 2)), add(B.dynamic(), v(0.3, 4))]
    const joint = world.createImpulseJoint(J.revolute(v(0, 1), v(0, -1), v(1)), body, other, true)
    const collider = body.collider(0)
    const attempts = [
      [() => body.setTranslation(v(NaN), true), /RigidBody 0: translation/],
      [() => body.setLinvel(null, true), /linvel/],
      [() => body.applyImpulse(v(Infinity), true), /impulse/],
      [() => body.addForceAtPoint(v(1), v(NaN), true), /point/],
      [() => body.setAdditionalMass(-1, true), /mass/],
      [() => body.setBodyType(7, true), /status/],
      [() => body.collider(1), /no collider 1/],
      [() => collider.setFriction('1'), /Collider 1: friction/],
      [() => collider.setHalfExtents(v(1, NaN, 1)), /halfExtents/],
      [() => collider.setShape(new R.TriMesh(new Float32Array(9), Uint32Array.of(0, 1, 9))), /ind/],
      [() => joint.setLimits(1, -1), /lower limit/],
      [() => joint.configureMotorPosition(NaN, 1, 1), /targetPos/],
      [() => world.createCollider(C.ball(NaN), body), /radius/],
      [() => world.createCollider(C.heightfield(2, 2, new Float32Array(4), v(1, 1, 1))), /heights.length/],
      [() => world.createRigidBody(Object.assign(B.dynamic(), { linvel: v(NaN) })), /linvel/],
      [() => world.createImpulseJoint(J.prismatic(v(), v(), v()), body, other, true), /axis/],
      [() => world.createImpulseJoint(J.spherical(v(), v()), body, body, true), /two different/],
      [() => world.castRay(new R.Ray(v(NaN), v(1)), 1, true), /origin/],
      [() => (world.timestep = -1), /dt/],
      [() => world.step({}), /EventQueue/],
    ]
    run(40, (i) => misuses && attempts[i] && assert.throws(...attempts[i]))
    return [world.bodies.len(), world.colliders.len(), world.impulseJoints.len(), body.translation(), other.rotation()]
  }
  assert.deepEqual(play(true), play(false))
})

test('what has been removed says so, and removing it again does nothing', () => {
  const { world, add, run } = stage()
  const [body, other] = [add(B.dynamic(), v(0, 0.5)), add(B.dynamic(), v(3, 2))]
  const [collider, joint] = [body.collider(0), world.createImpulseJoint(J.rope(1, v(), v()), body, other, true)]
  world.removeRigidBody(body)
  const uses = [
    () => body.translation(),
    () => collider.setSensor(true),
    () => joint.anchor1(),
    () => world.createCollider(cube(), body),
    () => world.createImpulseJoint(J.spherical(v(), v()), other, body, true),
    () => world.createCharacterController(0.01).computeColliderMovement(collider, v()),
  ]
  for (const use of uses) assert.throws(use, /has been removed from its world/)
  world.removeRigidBody(body)
  world.removeCollider(collider, true)
  world.removeImpulseJoint(joint, true)
  world.free()
  run(60)
  nearVector(other.translation(), v(3, 0.5), 0.01)
})

test('what is left out is an error that names it', () => {
  const { world, floor } = stage()
  assert.throws(() => C.voxels(new Int32Array(3), v(1, 1, 1)), /has no voxels/)
  assert.throws(() => floor.setVoxel(0, 0, 0, true), /has no voxels/)
  assert.throws(() => C.convexDecomposition(), /has no convexDecomposition/)
  assert.throws(() => world.physicsPipeline.step(), /Use world.step/)
  assert.throws(() => world.broadPhase.castRay(), /Use world.castRay/)
  assert.throws(() => world.timingCcdSolver(), /has no World.timingCcdSolver/)
})

test('bodies, colliders and joints take any field, and a store leaves them as they are', () => {
  const { world, add, run } = stage()
  const [body, other] = [add(B.dynamic(), v(0, 2)), add(B.dynamic(), v(2, 2))]
  const joint = world.createImpulseJoint(J.fixed(v(1), NO_TURN, v(-1), NO_TURN), body, other, true)
  for (const item of [body, body.collider(0), joint]) {
    Object.assign(item, { label: 1, state: 2, settings: 3, link: 4, set: 5 })
    assert.equal(reactive({ item }).item, item)
  }
  body.setGravityScale(2, true)
  joint.setContactsEnabled(false)
  run(60)
  near(body.collider(0).translation().y, 0.5, 0.01)
})

test('a servo takes the short way after its wheel has spun, and so do new limits', () => {
  const { world, add, run } = stage(0)
  const wheel = add(B.dynamic(), v())
  const joint = world.createImpulseJoint(
    J.revolute(v(), v(), v(0, 0, 1)),
    world.createRigidBody(B.fixed()),
    wheel,
    true,
  )
  const angle = () => 2 * Math.atan(wheel.rotation().z / wheel.rotation().w)
  const spin = () => {
    joint.configureMotorVelocity(4 * Math.PI, 0)
    run(60)
    joint.configureMotorVelocity(0, 0)
    run(1)
  }
  const calmly = () => assert.ok(Math.abs(wheel.angvel().z) < 3)
  spin()
  joint.configureMotorPosition(0.5, 100, 20)
  run(90, calmly)
  near(angle(), 0.5, 0.01)
  spin()
  joint.setLimits(-1, 1)
  joint.configureMotorVelocity(1, 50)
  run(60, calmly)
  near(angle(), 1, 0.01)
})

test('the joints of a disabled body hold nothing, and hold again once it is enabled', () => {
  const { world, add, run } = stage()
  const [post, bob] = [add(B.fixed(), v(0, 9)), add(B.dynamic(), v(0, 7))]
  world.createImpulseJoint(J.rope(2, v(), v()), post, bob, true)
  post.setEnabled(false)
  run(20)
  assert.ok(bob.translation().y < 6.5)
  post.setEnabled(true)
  run(120)
  assert.ok(bob.translation().y > 6.99)
})

test("a spherical joint's motors turn it about one axis each", () => {
  const { world, add, run } = stage(0)
  const body = add(B.dynamic(), v())
  const joint = world.createImpulseJoint(J.spherical(v(), v()), world.createRigidBody(B.fixed()), body, true)
  run(1)
  joint.configureMotorPosition(R.JointAxis.AngY, 0.6, 100, 20)
  run(120)
  nearVector(body.rotation(), v(0, Math.sin(0.3)), 0.01)
})

test('an edit to the colliders or the pose of a sleeper wakes it', () => {
  const edits = [
    [(body) => body.collider(0).setHalfExtents(v(0.5, 0.2, 0.5)), 0.2],
    [(body, world) => world.createCollider(C.ball(0.8), body), 0.8],
    [(body) => body.collider(0).setTranslationWrtParent(v(0, 0.3)), 0.2],
    [(body) => body.setTranslation(v(0, 2), false), 0.5],
  ]
  for (const [edit, height] of edits) {
    const { world, add, run } = stage()
    const body = add(B.dynamic(), v(0, 0.5))
    run(80)
    assert.ok(body.isSleeping())
    edit(body, world)
    run(60)
    near(body.translation().y, height, 0.01)
  }
})

test('a next pose that is far away is a jump, unless the body has CCD', () => {
  for (const hasCcd of [false, true]) {
    const { add, run } = stage(0)
    const [pointer, crate] = [add(B.kinematicPositionBased().setCcdEnabled(hasCcd), v()), add(B.dynamic(), v(5))]
    pointer.setNextKinematicTranslation(v(10))
    run(1)
    nearVector(pointer.translation(), v(10))
    assert.equal(crate.isMoving(), hasCcd)
  }
})

test('a sprung hinge that has been spun round comes back the short way', () => {
  const { world, add, run } = stage(0)
  const door = add(B.dynamic(), v())
  const joint = world.createImpulseJoint(J.revolute(v(), v(), v(0, 0, 1)), world.createRigidBody(B.fixed()), door, true)
  joint.configureMotorPosition(0, 4, 4)
  run(60, () => door.setAngvel(v(0, 0, 30), true))
  door.setAngvel(v(), true)
  run(240, () => assert.ok(Math.abs(door.angvel().z) < 3))
  near(door.rotation().z, 0, 0.02)
})

test("an acceleration-based motor goes by its body's own inertia, wherever the hinge is", () => {
  const { world, add, run } = stage(0)
  const arm = add(B.dynamic(), v(1))
  const joint = world.createImpulseJoint(
    J.revolute(v(), v(-1), v(0, 0, 1)),
    world.createRigidBody(B.fixed()),
    arm,
    true,
  )
  joint.configureMotorVelocity(2, 7)
  run(60)
  // The cube has 1/6 about its centre, and 7/6 about the hinge.
  near(arm.angvel().z, 2 * (1 - Math.exp(-1)), 0.02)
})

test('a step does not visit sleepers that have a lasting force or a servo, and both act again once they wake', (t) => {
  const { world, add, run } = stage()
  const crates = range(20).map((i) => add(B.dynamic(), v(2 * i, 0.5)))
  for (const crate of crates) crate.addForce(v(0, -30), true)
  const post = world.createRigidBody(B.fixed())
  const doors = range(20).map((i) => {
    const door = add(B.dynamic(), v(2 * i, 5, 5))
    const hinge = world.createImpulseJoint(J.revolute(v(2 * i, 5, 5), v(), v(0, 0, 1)), post, door, true)
    hinge.configureMotorPosition(0, 20, 9)
    return door
  })
  run(90)
  const spies = [...crates, ...doors].map((body) => t.mock.getter(body[INSIDE].core, 'isStaticOrAsleep'))
  run(2)
  assert.equal(sum(spies.map(({ mock }) => mock.callCount())), 0)
  t.mock.restoreAll()

  // v = (g + F / m) t, from the first step on.
  crates[3].setTranslation(v(6, 20), false)
  run(30)
  near(crates[3].linvel().y, -20, 1e-3)
  // After several turns, the servo goes back the short way.
  run(60, () => doors[3].setAngvel(v(0, 0, 30), true))
  doors[3].setAngvel(v(), true)
  run(240, () => assert.ok(Math.abs(doors[3].angvel().z) < 6))
  near(doors[3].rotation().z, 0, 0.02)
})
