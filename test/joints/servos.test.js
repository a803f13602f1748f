import assert from 'node:assert/strict'
import test from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { DT, G, inBothDimensions, near, sceneOf } from './support.js'

inBothDimensions((engine, scene) => {
  /** A unit box on a hinge 1 m to its left. */
  function lever(options, mass = 5, Hinge = engine.HingeConstraint) {
    const stage = scene(options)
    const { add, hook, join, vec, aboutZ } = stage
    const body = add(mass, 1, 0)
    return { ...stage, body, hinge: join(new Hinge(hook(0, 0), body, { pivotB: vec(-1, 0), ...aboutZ })) }
  }

  function lift(mass) {
    const stage = scene()
    const { add, hook, join, vec } = stage
    const body = add(mass, 0, 0)
    return { ...stage, body, slider: join(new engine.PrismaticConstraint(hook(0, 0), body, { axisA: vec(0, 1) })) }
  }

  test('a servo closes its error as (1 + ω t) exp(−ω t) whatever the load, and then bears m g r cos θ', () => {
    for (const mass of [0.01, 1000]) {
      const { hinge, run } = lever({}, mass)
      hinge.setMotorTarget(0.5)
      run(0.1)
      near(hinge.angle, 0.5 * (1 - (1 + Math.PI) * Math.exp(-Math.PI)), 0.015, 'on the way')
      run(1)
      near(hinge.angle, 0.5, 1e-4)
      near(-hinge.motorEquation.multiplier / mass, G * Math.cos(0.5), 0.02, 'torque')
    }
  })

  test('a target may be whole turns away, and counts from how the bodies were placed', () => {
    const { add, hook, join, run, aboutZ, is3d, vec } = scene({ gravity: 0 })
    const turned = is3d ? { quaternion: new engine.Quaternion().setFromEuler(0, 0, 1) } : { angle: 1 }
    const joints = [join(new engine.HingeConstraint(hook(0, 0), add(1, 0, 0, turned), aboutZ))]
    if (!is3d) joints.push(join(new engine.WheelConstraint(hook(5, 0), add(1, 5, 0, turned), { axisA: vec(0, 1) })))
    for (const joint of joints) joint.setMotorTarget(-9)
    run(1.5)
    for (const joint of joints) near(joint.angle, -9, 1e-3)
  })

  test('a motor spring sags by m g / k, or by g / ω² when it is given a frequency', () => {
    const { slider, run } = lift(20)
    slider.setMotorTarget(1, { stiffness: 2000, damping: 400 })
    run(3)
    near(slider.translation, 1 - (20 * G) / 2000, 1e-3)
    slider.setMotorTarget(1, { frequency: 1, dampingRatio: 1 })
    run(3)
    near(slider.translation, 1 - G / (2 * Math.PI) ** 2, 1e-3)
  })

  test('a servo with a force of m g / 2 falls at g / 2, and one whose spring has faded to nothing at g', () => {
    const { slider, body, run } = lift(4)
    slider.setMotorTarget(1)
    slider.setMotorMaxForce(2 * G)
    run(1)
    near(body.velocity.y, -G / 2, 0.01)
    slider.setMotorTarget(1, { frequency: 0, dampingRatio: 1 })
    run(1)
    near(body.velocity.y, -1.5 * G, 0.01)
  })

  test('a limit stops a servo', () => {
    const { hinge, run, z, body } = lever()
    hinge.limits = { upper: 0.3 }
    hinge.setMotorTarget(1)
    run(2)
    near(hinge.angle, 0.3, 0.01)
    near(z(body.angularVelocity), 0, 0.01)
  })

  test('a target that moves at v is followed 2 v / ω behind', () => {
    const { slider, run, world } = lift(3)
    run(1, () => slider.setMotorTarget(world.time + DT / 2))
    near(slider.translation, 1 - 2 / (10 * Math.PI), 0.005)
  })

  test('a speed takes the place of a target, also through motorEquation, which switches and bounds the servo', () => {
    for (const stop of [(hinge) => hinge.setMotorSpeed(0), (hinge) => (hinge.motorEquation.targetVelocity = 0)]) {
      const { hinge, run } = lever()
      hinge.setMotorSpeed(3)
      hinge.setMotorTarget(1)
      assert.deepEqual([hinge.motorEquation.enabled, hinge.motorEquation.targetVelocity], [true, 0])
      run(0.05)
      stop(hinge)
      const { angle } = hinge
      run(0.5)
      near(hinge.angle, angle, 1e-3)
      hinge.setMotorTarget(0)
      run(1)
      hinge.motorEquation.minForce = -10
      run(DT)
      near(hinge.motorEquation.multiplier, -10, 1e-3)
      hinge.motorEquation.enabled = false
      run(DT)
      near(hinge.motorEquation.multiplier, 0, 0)
    }
  })

  test('a subclass with its own update has a servo too', () => {
    class Door extends engine.HingeConstraint {
      update() {
        super.update()
      }
    }
    const { hinge, run } = lever({}, 5, Door)
    run(0.1)
    hinge.setMotorTarget(0.7)
    run(1)
    near(hinge.angle, 0.7, 1e-3)
  })

  test('a target leaves a disabled joint disabled, and acts once that is enabled', () => {
    const { hinge, run } = lever({ gravity: 0 })
    hinge.disable()
    hinge.setMotorTarget(1)
    run(0.5)
    assert.deepEqual([hinge.isEnabled, hinge.angle], [false, 0])
    hinge.enable()
    run(1)
    near(hinge.angle, 1, 1e-3)
  })

  test('a servo sleeps on its target, and only a new target wakes it', () => {
    const { hinge, run, body } = lever({ allowSleep: true })
    run(3, () => hinge.setMotorTarget(0.4))
    assert.equal(body.sleepState, engine.Body.SLEEPING)
    hinge.setMotorTarget(0.41)
    run(1)
    near(hinge.angle, 0.41, 1e-4)
  })

  test('a snapshot takes back targets, of motors and of drags', () => {
    const { hinge, run, world, join, add, vec } = lever()
    const drag = join(new engine.DragConstraint(add(1, 5, 0)))
    hinge.setMotorTarget(0.5)
    run(0.1)
    const snapshots = [0.6, 0.7].map((target) => {
      hinge.setMotorTarget(target)
      drag.target = vec(5, target)
      return world.snapshot()
    })
    run(0.2)
    const hash = world.hash()
    hinge.setMotorTarget(-1)
    world.restore(snapshots[0])
    assert.equal(drag.target.y, 0.6)
    run(1)
    near(hinge.angle, 0.6, 1e-3)
    world.restore(snapshots[1])
    run(0.2)
    assert.equal(world.hash(), hash)
  })

  test('a bad target or spring is refused, and changes nothing', () => {
    const { hinge, world } = lever()
    const before = JSON.stringify(world)
    for (const [target, spring, name, message] of [
      [NaN, undefined, 'RangeError', /^Constraint \d+: motorTarget must be finite, got NaN/],
      [{ x: 0, y: 0, z: 0, w: 1 }, undefined, 'TypeError', /motorTarget must be a number, got an object/],
      [1, 5, 'TypeError', /spring must be an object, got 5/],
      [1, { stiffness: -1 }, 'RangeError', /spring.stiffness must be from 0 to 1e\+20, got -1/],
      [1, { frequency: 2, damping: 3 }, 'RangeError', /spring.damping must be left out beside a frequency, got 3/],
      [1, { stiffness: 2, dampingRatio: 1 }, 'RangeError', /spring.dampingRatio must be left out without a frequency/],
    ])
      assert.throws(() => hinge.setMotorTarget(target, spring), { name, message })
    assert.equal(JSON.stringify(world), before)
  })
})

const { Quaternion, Vec3 } = solid
const turnBy = (x, y, z) => new Quaternion().setFromAxisAngle(new Vec3(x, y, z).unit(), Math.hypot(x, y, z))

/** The angle between a ball joint's pose and a target. */
function errorOf({ bodyA, bodyB }, target) {
  const { x, y, z } = bodyA.quaternion.mult(target).inverse().mult(bodyB.quaternion)
  return 2 * Math.asin(Math.min(1, Math.hypot(x, y, z)))
}

function limb(options) {
  const stage = sceneOf(solid, options)
  const [anchor, body] = [stage.hook(0, 0), stage.add(6, 1, 0)]
  anchor.quaternion = turnBy(0.3, -1, 0.5)
  return {
    ...stage,
    body,
    joint: stage.join(new solid.PointToPointConstraint(anchor, undefined, body, stage.vec(-1, 0))),
  }
}

test("a ball joint takes an orientation relative to A, whatever the quaternion's length and sign", () => {
  const { joint, run } = limb()
  for (const [target, scale] of [
    [turnBy(1, 2, -1), 1],
    [turnBy(-2, 0.5, 0), -3],
  ]) {
    const [x, y, z, w] = target.toArray().map((component) => scale * component)
    joint.setMotorTarget({ x, y, z, w })
    run(1.5)
    near(errorOf(joint, target), 0, 1e-3)
  }
  assert.equal(joint.equations.length, 3)
  assert.throws(() => joint.setMotorTarget(1), /motorTarget must be a Quaternion, got 1/)
  assert.throws(() => joint.setMotorTarget(new Quaternion(0, 0, 0, 0)), RangeError)
})

test("a ball joint's motor without a target is friction, and slows a spin at τ / I", () => {
  const { add, hook, join, run, about } = sceneOf(solid, { gravity: 0 })
  const body = add(6, 0, 0, { angularVelocity: about(3) })
  const joint = join(new solid.PointToPointConstraint(hook(0, 0), undefined, body))
  joint.setMotorMaxForce(2)
  joint.enableMotor()
  run(1)
  near(body.angularVelocity.z, 1, 0.01)
  joint.disable()
  joint.disableMotor()
  joint.enable()
  run(1)
  near(body.angularVelocity.z, 1, 0.01)
})

test('a cone stops a ball motor', () => {
  const { add, hook, join, run } = sceneOf(solid)
  const axes = { axisA: Vec3.UNIT_Y, axisB: Vec3.UNIT_Y, angle: 0.5, twistAngle: 1 }
  const joint = join(new solid.ConeTwistConstraint(hook(0, 0), add(1, 0, 0), axes))
  joint.setMotorTarget(turnBy(1.2, 0, 0), { frequency: 5, dampingRatio: 1 })
  run(2)
  near(errorOf(joint, turnBy(0.5, 0, 0)), 0, 0.01)
})

test('a ball motor whose target is beyond both the cone and the twist rests on both, however strong it is', () => {
  const { add, hook, join, run } = sceneOf(solid)
  const limb = add(2, 0, -0.25, { shape: new solid.Capsule(0.05, 0.4) })
  const options = { pivotB: new Vec3(0, 0.25, 0), axisA: Vec3.UNIT_Y, axisB: Vec3.UNIT_Y, angle: 0.5, twistAngle: 0.3 }
  const joint = join(new solid.ConeTwistConstraint(hook(0, 0), limb, options))
  joint.setMotorTarget(turnBy(1.2, 0, 0).mult(turnBy(0, 0.8, 0)))
  run(2)
  near(errorOf(joint, turnBy(0.5, 0, 0).mult(turnBy(0, 0.3, 0))), 0, 0.002)
  near(limb.angularVelocity.length(), 0, 0.001)
})

test("locks, and a 2D point constraint, have no motor's methods", () => {
  for (const { prototype } of [solid.LockConstraint, flat.LockConstraint, flat.PointToPointConstraint]) {
    for (const name of ['setMotorTarget', 'enableMotor', 'disableMotor', 'setMotorMaxForce'])
      assert.equal(prototype[name], undefined)
  }
})

test('a ragdoll follows an animation through its motors, is knocked off it, comes back, and goes limp', () => {
  const { world, join, run } = sceneOf(solid)
  const part = (x, top, bottom, radius, mass) => {
    const position = new Vec3(x, (top + bottom) / 2, 0)
    const shape = new solid.Capsule(radius, top - bottom - radius)
    const body = new solid.Body({ shape, mass, position, collisionFilterMask: 0, angularDamping: 0.9 })
    world.addBody(body)
    return body
  }
  const tracks = []
  const link = (Joint, a, b, x, y, options, pose) => {
    const [pivotA, pivotB] = [a, b].map((body) => body.pointToLocalFrame(new Vec3(x, y, 0)))
    const joint = join(new Joint(a, b, { pivotA, pivotB, ...options }))
    joint.setMotorMaxForce(150)
    tracks.push({ joint, pose, isHinge: Joint === solid.HingeConstraint })
  }
  const socket = (a, b, x, y, pose) =>
    link(
      solid.ConeTwistConstraint,
      a,
      b,
      x,
      y,
      { axisA: Vec3.UNIT_Y, axisB: Vec3.UNIT_Y, angle: 2.4, twistAngle: 1 },
      pose,
    )
  const hinge = (a, b, x, y, pose) =>
    link(solid.HingeConstraint, a, b, x, y, { limits: { lower: -2.3, upper: 2.3 } }, pose)

  // It is held by the chest, and runs on the spot with its arms out.
  const [chest, hips] = [part(0, 1.45, 1.15, 0.15, 0), part(0, 1.15, 0.92, 0.14, 12)]
  socket(chest, hips, 0, 1.15, (swing) => turnBy(0.05, 0.3 * swing, 0))
  const hands = [-1, 1].map((side) => {
    const [arm, forearm] = [part(0.22 * side, 1.45, 1.15, 0.05, 3), part(0.22 * side, 1.15, 0.85, 0.045, 2)]
    const [thigh, shin] = [part(0.09 * side, 0.88, 0.46, 0.075, 7), part(0.09 * side, 0.46, 0.03, 0.06, 4)]
    socket(chest, arm, 0.22 * side, 1.45, (swing) => turnBy(0.5 * side * swing, 0, 1.3 * side))
    hinge(arm, forearm, 0.22 * side, 1.15, (swing) => -0.8 + 0.4 * swing)
    socket(hips, thigh, 0.09 * side, 0.88, (swing) => turnBy(-0.6 * side * swing, 0, 0.1 * side))
    hinge(thigh, shin, 0.09 * side, 0.46, (swing) => 0.7 + 0.5 * side * swing)
    return forearm
  })

  /** Plays the animation, and returns the worst error against the pose of 2 / ω ago, by which a servo lags. */
  function play(seconds) {
    let worst = 0
    run(seconds, () => {
      for (const { joint, pose, isHinge } of tracks) {
        const due = pose(Math.sin(3 * (world.time - 2 / (10 * Math.PI))))
        worst = Math.max(worst, isHinge ? Math.abs(joint.angle - due) : errorOf(joint, due))
        joint.setMotorTarget(pose(Math.sin(3 * (world.time + DT / 2))))
      }
    })
    return worst
  }

  play(1)
  near(play(2), 0, 0.02, 'following')
  hands[0].applyImpulse(new Vec3(0, 0, 60))
  assert.ok(play(1) > 0.3, 'knocked off')
  near(play(1), 0, 0.02, 'following again')
  for (const hand of hands) assert.ok(hand.position.y > 1.15)
  for (const { joint } of tracks) joint.disableMotor()
  run(12)
  for (const hand of hands) near(hand.position.y, 1, 0.02, 'a hanging hand')
})
