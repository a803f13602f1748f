import assert from 'node:assert/strict'
import test from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { G, near, sceneOf } from './support.js'

const { ConeTwistConstraint, HingeConstraint, PrismaticConstraint, Quaternion, Vec3 } = solid
const UP = new Vec3(0, 1, 0)

test('a 2D car sags by m g / 2k on its wheels and drives at ω r', () => {
  const { add, ball, box, join, run, world } = sceneOf(flat)
  world.defaultContactMaterial.friction = 1
  add(0, 0, -1, { shape: box(100, 1) })
  const chassis = add(20, 0, 1, { shape: box(1.5, 0.2) })
  const spring = { stiffness: 1000, damping: 150 }
  const axles = [-1, 1].map((x) =>
    join(new flat.WheelConstraint(chassis, add(1, x, 0.5, { shape: ball(0.5) }), { spring })),
  )
  run(2)
  near(axles[0].translation, (20 * G) / 2000, 0.003)
  for (const axle of axles) {
    axle.enableMotor()
    axle.setMotorSpeed(6)
    axle.setMotorMaxForce(20)
    axle.limits.upper = 0.05
  }
  run(3)
  near(chassis.velocity.x, 3, 0.03)
  near(axles[0].translation, 0.05, 0.005)
})

function shoulder(options) {
  const scene = sceneOf(solid, { gravity: 0 })
  const arm = scene.add(6, 0, 0, { angularDamping: 0.99 })
  const joint = scene.join(new ConeTwistConstraint(scene.hook(0, 0), arm, { axisA: UP, axisB: UP, ...options }))
  const turnAfter = (torque) => {
    scene.run(2, () => arm.applyTorque(torque))
    return arm.quaternion.toAxisAngle()[1]
  }
  return { arm, joint, turnAfter }
}

test('a cone-twist joint swings as far as its angle in any direction', () => {
  for (const torque of [new Vec3(5, 0, 0), new Vec3(-3, 0, 4)]) {
    const { arm, joint, turnAfter } = shoulder({ angle: 0.6, twistAngle: 0.1 })
    near(turnAfter(torque), 0.6, 0.01)
    near(joint.coneEquation.multiplier, -5, 0.1)
    joint.angle = 0
    turnAfter(torque)
    near(arm.vectorToWorldFrame(UP).distanceTo(UP), 0, 0.01)
  }
})

test('a cone-twist joint twists as far as its twistAngle either way', () => {
  for (const torque of [5, -5]) near(shoulder({ angle: 1, twistAngle: 0.4 }).turnAfter(UP.scale(torque)), 0.4, 0.01)
})

test('a hinge on a slanted axis turns about that axis alone, and follows a new one', () => {
  const { add, hook, join, run } = sceneOf(solid, { gravity: 0 })
  const axis = new Vec3(1, 2, 2).unit()
  const wheel = add(6, 0, 0, { angularVelocity: new Vec3(3, 0, 0) })
  const hinge = join(new HingeConstraint(hook(0, 0), wheel, { axisA: axis, axisB: axis }))
  run(1)
  near(wheel.angularVelocity.distanceTo(axis), 0, 0.01)
  near(hinge.angle, 1, 0.02)
  hinge.axisA.set(0, 3, 0)
  run(1)
  near(wheel.vectorToWorldFrame(axis).distanceTo(UP), 0, 0.01)
})

test("a hinge's motor works when the axes point opposite ways", () => {
  const { add, hook, join, run } = sceneOf(solid)
  const wheel = add(6, 0, 0)
  const hinge = join(new HingeConstraint(hook(0, 0), wheel, { axisA: UP.negate(), axisB: UP }))
  hinge.enableMotor()
  hinge.setMotorSpeed(-2)
  run(1)
  near(wheel.angularVelocity.distanceTo(UP.scale(2)), 0, 0.01)
  near(hinge.angle, 2, 0.02)
})

test('a slider between turned bodies keeps them as they were', () => {
  const { add, join, run } = sceneOf(solid)
  const turned = (x, y, z) => ({ quaternion: new Quaternion().setFromEuler(x, y, z) })
  const [rail, block] = [add(0, 0, 0, turned(0.3, 1, -0.4)), add(2, 1, 2, turned(2, -1, 0.5))]
  const [start, axis] = [block.position.clone(), rail.vectorToWorldFrame(Vec3.UNIT_X)]
  const slider = join(new PrismaticConstraint(rail, block))
  run(1, () => block.applyTorque(new Vec3(1, 2, 3)))
  near(slider.translation, (-G * axis.y) / 2, 0.03)
  assert.ok(block.position.almostEquals(start.addScaledVector(slider.translation, axis), 0.01))
  assert.ok(block.vectorToWorldFrame(UP).almostEquals(turned(2, -1, 0.5).quaternion.vmult(UP), 0.01))
})
