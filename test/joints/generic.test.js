import assert from 'node:assert/strict'
import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import { G, inBothDimensions, near, sceneOf } from './support.js'

inBothDimensions((engine, scene) => {
  const is3d = 'Vec3' in engine
  const turn = (angle) => (is3d ? new engine.Quaternion().setFromEuler(0, 0, angle) : angle)
  const aboutZOf = (joint) => (is3d ? joint.angular.z : joint.angular)

  /** A unit box, turned a little, 1 m to the right of the joint. */
  function arm(options, sceneOptions) {
    const stage = scene(sceneOptions)
    const body = stage.add(6, 1, 0, { [is3d ? 'quaternion' : 'angle']: turn(0.4) })
    const joint = new engine.GenericConstraint(stage.hook(0, 0), body, { pivotA: stage.vec(0, 0), ...options })
    return { ...stage, body, joint: stage.join(joint) }
  }

  test('a generic joint holds its bodies as they were placed, with the force m g and the torque m g r', () => {
    for (const options of [{}, { orientationA: turn(1) }, { orientationB: turn(-2) }]) {
      const { joint, body, run, angleOf, z } = arm(options)
      run(1)
      near(body.position.y, 0, 1e-3)
      near(angleOf(body), 0.4, 1e-3)
      near(joint.reactionForce.y, 6 * G, 0.1)
      near(z(joint.reactionTorque), 6 * G, 0.1)
    }
  })

  test('along an open axis of a tilted frame it slides at g sin θ, as far as the limit', () => {
    const { joint, run } = arm({ orientationA: turn(-0.5) })
    joint.linear.x.limits.upper = 3
    run(1)
    near(joint.linear.x.value, (G * Math.sin(0.5)) / 2, 0.03)
    run(1)
    near(joint.linear.x.value, 3, 0.005)
    near(joint.linear.y.value, 0, 1e-3)
    joint.linear.x.limits.set(0, 0)
    run(4)
    near(joint.linear.x.value, 0, 1e-3)
  })

  test('with one angular axis open it swings as a hinge does', () => {
    const { joint, body, add, hook, join, run, vec, aboutZ } = arm()
    aboutZOf(joint).limits = {}
    const twin = add(6, 11, 0)
    const hinge = join(new engine.HingeConstraint(hook(10, 0), twin, { pivotB: vec(-1, 0), ...aboutZ }))
    run(2)
    near(aboutZOf(joint).value, hinge.angle, 1e-3)
    near(body.position.y, twin.position.y, 1e-3)
  })

  test('each axis has a motor of its own, which waits while the axis is locked', () => {
    const { joint, run, world, body } = arm()
    const [{ x, y }, angular] = [joint.linear, aboutZOf(joint)]
    y.setMotorTarget(0.5)
    angular.setMotorTarget(8)
    x.enableMotor()
    x.setMotorSpeed(1)
    run(0.5)
    near(Math.hypot(x.value, y.value, angular.value), 0, 1e-3)
    for (const axis of [x, y, angular]) axis.limits = {}
    run(1)
    const start = x.value
    run(1)
    near(x.value - start, 1, 1e-3)
    near(y.value, 0.5, 1e-3)
    near(angular.value, 8, 1e-3)
    world.removeBody(body)
    world.addBody(body)
    near(angular.value, 8, 1e-3, 'the count of turns')
    y.setMotorTarget(-0.5)
    angular.setMotorSpeed(1)
    run(1)
    near(y.value, -0.5, 1e-3)
    near(angular.value, 7, 0.02)
  })

  test('its spring softens the locked linear axes, its maxForce bounds its motors, and its frames can be written', () => {
    const { joint, run, body, angleOf } = arm({ spring: { stiffness: 600, damping: 120 } })
    for (const upper of [0, 1]) {
      joint.linear.x.limits.upper = upper
      run(2)
      near(joint.linear.y.value, (-6 * G) / 600, 1e-3)
    }
    joint.orientationA = turn(0.2)
    run(1)
    near(angleOf(body), 0.6, 1e-3)

    const weak = scene()
    const load = weak.add(6, 0, 0)
    const { y } = weak.join(new engine.GenericConstraint(weak.hook(0, 0), load, { maxForce: 3 * G })).linear
    y.limits = {}
    y.setMotorTarget(1)
    weak.run(1)
    near(load.velocity.y, -G / 2, 0.01)
  })

  test('an error names the axis', () => {
    const { joint } = arm()
    assert.throws(() => (joint.linear.y.limits.lower = 1), /Constraint \d+: linear.y.limits.lower must not be above/)
    assert.throws(() => aboutZOf(joint).setMotorTarget('1'), /angular.(z.)?motorTarget must be a number, got "1"/)
    assert.throws(() => (joint.orientationB = null), /orientationB must be/)
    assert.deepEqual({ ...joint.linear.y.limits }, { lower: 0, upper: 0 })
  })
})

function gimbal() {
  const stage = sceneOf(solid, { gravity: 0 })
  const [anchor, body] = [stage.hook(0, 0), stage.add(2, 0, 0)]
  anchor.quaternion.setFromEuler(0.3, 1, -0.7)
  const orientationA = new solid.Quaternion().setFromEuler(1, 0.2, 0.5)
  return { ...stage, body, joint: stage.join(new solid.GenericConstraint(anchor, body, { orientationA })) }
}

test('any one angular axis is a hinge that counts whole turns', () => {
  for (const name of 'xyz') {
    const { joint, body, run } = gimbal()
    joint.angular[name].limits = {}
    const axis = joint.bodyA.vectorToWorldFrame(joint.orientationA.vmult(solid.Vec3[`UNIT_${name.toUpperCase()}`]))
    body.angularVelocity = axis.scale(10).vadd(axis.cross(new solid.Vec3(1, 1, 1)))
    run(1)
    for (const other of 'xyz') near(joint.angular[other].value, other === name ? 10 : 0, other === name ? 0.05 : 1e-3)
  }
})

test('three servos reach their values together, whichever axis is the twist', () => {
  for (const [twist, first, second] of ['xyz', 'yzx', 'zxy']) {
    const { joint, run } = gimbal()
    const targets = { [twist]: 4, [first]: 0.9, [second]: -1.2 }
    for (const name of 'xyz') {
      joint.angular[name].limits = name === twist ? {} : { lower: -1.5, upper: 1.5 }
      joint.angular[name].setMotorTarget(targets[name])
    }
    run(2)
    for (const name of 'xyz') near(joint.angular[name].value, targets[name], 1e-3, name)
  }
})

test('a swing stops at its limit, and the axis that is locked stays at zero', () => {
  const { joint, body, run } = gimbal()
  joint.angular.x.limits = {}
  joint.angular.z.limits.set(-0.4, 0.4)
  const axis = joint.bodyA.vectorToWorldFrame(joint.orientationA.vmult(solid.Vec3.UNIT_Z))
  run(1, () => body.applyTorque(axis))
  near(joint.angular.z.value, 0.4, 0.005)
  near(joint.angular.y.value, 0, 1e-3)
})
