// Every joint, with limits and motors.
import { angleOf, distance, inWorld, NO_TURN, range, rotate, turn, v, X, Y, Z, ZERO } from '../lib/maths.js'

/** A body of its own world, joined as the second body to a fixed one at the origin. A cube at the origin unless given. */
function rig({ B, scene }, data, { gravity = 0, place = [0], mass = 1, desc = B.dynamic() } = {}) {
  const { world, add, cube, run } = scene(gravity)
  const [base, body] = [world.createRigidBody(B.fixed()), add(desc, place, cube().setMass(mass))]
  return { world, base, body, run, joint: world.createImpulseJoint(data, base, body, true) }
}

// The two joints with one free axis, how to read their value, and the inertia of a 1 kg cube along that axis.
const UNIT = { revolute: [angleOf, 1 / 6], prismatic: [(body) => body.translation().z, 1] }

export default {
  'joints: fixed, with frames'(kit) {
    const { J, near, same } = kit
    const data = J.fixed(v(1), turn(Z, 0.3), v(-0.5), turn(Y, 0.2))
    const { base, body, joint, run } = rig(kit, data, { gravity: 10, place: [1.5] })
    run(90)
    near('the anchors meet', inWorld(body, v(-0.5)), 0.01, X)
    near('the frames agree', rotate(body.rotation(), rotate(turn(Y, 0.2), X)), 0.01, rotate(turn(Z, 0.3), X))
    near('rotation', body.rotation(), 0.01)
    near('read back', [joint.anchor1(), joint.anchor2(), joint.frameX1(), joint.frameX2()], 1e-5)
    same('what it is', [joint.type(), joint.body1() === base, joint.body2() === body, joint.contactsEnabled()])
    joint.setAnchor1(v(1, 0.5))
    run(60)
    near('an anchor is moved', inWorld(body, v(-0.5)), 0.01, v(1, 0.5))
  },

  'joints: spherical and revolute pendulums'(kit) {
    const { B, J, near } = kit
    for (const [name, data] of [
      ['spherical', J.spherical(ZERO, v(0, 2))],
      ['revolute', J.revolute(ZERO, v(0, 2), Z)],
    ]) {
      const { body, run } = rig(kit, data, { gravity: 10, place: [0, -2], desc: B.dynamic() })
      body.applyImpulse(v(1.5, 0, 1), true)
      run(45)
      near(`${name} at the top`, body.translation(), 0.03)
      run(65)
      near(`${name} on the way back`, body.translation(), 0.04)
    }
  },

  'joints: limits, and where zero is'(kit) {
    const { R, B, J, near, same } = kit
    for (const [name, [valueOf]] of Object.entries(UNIT)) {
      for (const sign of [1, -1]) {
        // Zero is where the two frames agree, and not where the joint was made.
        const start = name === 'revolute' ? { desc: B.dynamic().setRotation(turn(Z, 0.2)) } : { place: [0, 0, 0.2] }
        const { body, joint, run } = rig(kit, J[name](ZERO, ZERO, Z), start)
        joint.setLimits(-0.25, 0.75)
        if (name === 'revolute') body.addTorque(v(0, 0, sign), true)
        else body.addForce(v(3, 3, 3 * sign), true)
        run(90)
        near(`${name} pushed by ${sign}`, [valueOf(body), body.translation().x], 0.02, [sign > 0 ? 0.75 : -0.25, 0])
        same(`${name} ${sign} read back`, [joint.limitsEnabled(), joint.limitsMin(), joint.limitsMax(), joint.type()])
        same(
          `${name} ${sign} class`,
          joint instanceof (name === 'revolute' ? R.RevoluteImpulseJoint : R.PrismaticImpulseJoint),
        )
      }
    }
    const data = Object.assign(J.prismatic(ZERO, ZERO, v(0.6, 0.8)), { limitsEnabled: true, limits: [-1, 2] })
    const { body, run } = rig(kit, data, { gravity: 10 })
    run(90)
    near('limits in the data, on a slanted axis', body.translation(), 0.02, v(-0.6, -0.8))
  },

  'joints: velocity motors in both models'(kit) {
    const { R, J, near } = kit
    for (const [name, [, inertia]] of Object.entries(UNIT)) {
      for (const [model, target] of [
        ['AccelerationBased', 2],
        ['ForceBased', -2],
      ]) {
        const { body, joint, run } = rig(kit, J[name](ZERO, ZERO, Z), { mass: 12 })
        if (model === 'ForceBased') joint.configureMotorModel(R.MotorModel.ForceBased)
        joint.configureMotorVelocity(target, 4)
        const rate = model === 'ForceBased' ? 4 / (12 * inertia) : 4
        for (const seconds of [0.5, 1]) {
          run(30)
          const speed = name === 'revolute' ? body.angvel().z : body.linvel().z
          near(`${name}, ${model}, at ${seconds} s`, speed, 0.05, target * (1 - Math.exp(-rate * seconds)))
        }
      }
    }
  },

  'joints: position motors in both models'(kit) {
    const { R, J, near } = kit
    for (const [name, [valueOf]] of Object.entries(UNIT)) {
      for (const [model, target] of [
        ['AccelerationBased', 1],
        ['ForceBased', -1],
      ]) {
        const { body, joint, run } = rig(kit, J[name](ZERO, ZERO, Z), { mass: 3 })
        joint.configureMotorModel(R.MotorModel[model])
        joint.configureMotorPosition(target, 25, 10)
        run(24)
        near(`${name}, ${model}, on its way`, valueOf(body), 0.04)
        run(156)
        near(`${name}, ${model}, arrived`, valueOf(body), 0.02, target)
        joint.configureMotor(0, 1, 25, 10)
        run(180)
        near(`${name}, ${model}, with both targets`, valueOf(body), 0.02, 0.4)
      }
    }
    for (const [model, sag] of [
      ['AccelerationBased', 0.1],
      ['ForceBased', 0.4],
    ]) {
      const { body, joint, run } = rig(kit, J.prismatic(ZERO, ZERO, Y), { gravity: 10, mass: 4 })
      joint.configureMotorModel(R.MotorModel[model])
      joint.configureMotorPosition(0, 100, 30)
      run(180)
      near(`sag, ${model}`, body.translation().y, 0.01, -sag)
    }
  },

  'joints: a motor turns the second body against the first'({ J, scene, near }) {
    const { world, drop, cube, run } = scene(0)
    const [first, second] = [drop([0], cube().setMass(3)), drop([0, 0, 2])]
    world.createImpulseJoint(J.revolute(Z, v(0, 0, -1), Z), first, second, true).configureMotorVelocity(4, 50)
    run(60)
    near('spins', [first.angvel(), second.angvel()], 0.03, [0, 0, -1, 0, 0, 3])
  },

  'joints: rope and spring'(kit) {
    const { J, near } = kit
    const rope = rig(kit, J.rope(3, ZERO, v(0, 0.5)), { gravity: 10, place: [0, -1] })
    rope.run(30)
    near('a slack rope', rope.body.translation().y, 0.03, -2.25)
    rope.run(90)
    near('a taut rope', rope.body.translation().y, 0.02, -3.5)
    const spring = rig(kit, J.spring(2, 50, 8, ZERO, ZERO), { gravity: 10, place: [0, -2], mass: 2 })
    spring.run(40)
    near('a spring overshoots', spring.body.translation().y, 0.02, -2.5)
    spring.run(200)
    near('and settles', spring.body.translation().y, 0.01, -2.4)
    const pressed = rig(kit, J.spring(2, 50, 20, ZERO, ZERO), { place: [1] })
    pressed.run(180)
    near('a spring pushes too', pressed.body.translation(), 0.01, v(2))
  },

  'joints: generic, whose mask names the locked axes'(kit) {
    const { R, J, near } = kit
    const { LinX, LinY, LinZ, AngX, AngY, AngZ } = R.JointAxesMask
    const cases = {
      cylindrical: [X, LinY | LinZ | AngY | AngZ],
      'cylindrical along y': [Y, LinY | LinZ | AngY | AngZ],
      planar: [Z, LinX | AngY | AngZ],
      'no turning': [X, AngX | AngY | AngZ],
    }
    for (const [name, [axis, mask]] of Object.entries(cases)) {
      const { body, run } = rig(kit, J.generic(ZERO, ZERO, axis, mask))
      body.applyImpulse(v(0.1, 0.2, 0.3), true)
      body.applyTorqueImpulse(v(0.1, 0.15, 0.2), true)
      run(30)
      near(name, [body.translation(), body.angvel()], 0.03)
    }
  },

  'joints: joined bodies collide until told not to, and part on removal'({ B, C, J, scene, near, same }) {
    const { world, add, drop, run } = scene()
    const [base, body] = [add(B.fixed(), [0], C.cuboid(1, 0.5, 1)), drop([0, 1.2])]
    const joint = world.createImpulseJoint(J.prismatic(ZERO, ZERO, Y), base, body, true)
    joint.setLimits(-2, 2)
    run(60)
    near('with contacts', body.translation().y, 0.02, 1)
    const other = drop([0, 0.2])
    const free = world.createImpulseJoint(J.prismatic(ZERO, ZERO, Y), base, other, true)
    free.setContactsEnabled(false)
    free.setLimits(-2, -0.5)
    other.setTranslation(v(0, -0.5), true)
    run(90)
    near('without', other.translation().y, 0.02, -2)
    world.removeImpulseJoint(free, true)
    run(30)
    near('removed', other.translation().y, 0.04, -3.25)
    same('left', [free.isValid(), joint.isValid(), world.impulseJoints.len()])
  },

  'joints: multibody'({ B, C, J, scene, near, same }) {
    const { world, add, run } = scene()
    const links = [world.createRigidBody(B.fixed()), ...range(3).map((i) => add(B.dynamic(), [0, -1 - i], C.ball(0.3)))]
    const data = [J.revolute(ZERO, Y, Z), J.spherical(ZERO, Y), J.fixed(ZERO, NO_TURN, Y, NO_TURN)]
    const joints = data.map((each, i) => world.createMultibodyJoint(each, links[i], links[i + 1], true))
    world.gravity = v(2, -10)
    run(45)
    near('the end swings', links[3].translation(), 0.05)
    near(
      'the links keep their length',
      range(3).map((i) => distance(links[i].translation(), links[i + 1].translation())),
      0.01,
      [1, 1, 1],
    )
    same('listed', [
      world.multibodyJoints.len(),
      world.impulseJoints.len(),
      world.getMultibodyJoint(joints[1].handle) === joints[1],
    ])
  },
}
