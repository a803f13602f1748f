// Body types, forces, damping, locks and flags.
import { angleOf, NO_TURN, turn, v, X, Y, Z, ZERO } from '../lib/maths.js'

export default {
  'bodies: gravity and the timestep'({ B, scene, near }) {
    const { world, add, drop, run } = scene()
    const [thrown, light] = [add(B.dynamic().setLinvel(2, 5, -1), [0]), add(B.dynamic().setGravityScale(-0.5), [9])]
    const late = drop([18])
    run(60)
    near('thrown', thrown.translation(), 0.03, v(2, 0, -1))
    near('gravity scale', light.translation(), 0.03, v(9, 2.5))
    world.gravity = v(3)
    run(30)
    world.gravity.z = 4
    world.timestep = 1 / 30
    run(15)
    near('velocity after both are changed', late.linvel(), 0.01, v(3, -10, 2))
  },

  'bodies: the four types'({ R, B, scene, near, same }) {
    const { add, run } = scene()
    const names = ['dynamic', 'fixed', 'kinematicPositionBased', 'kinematicVelocityBased']
    const all = names.map((name, i) => add(B[name](), [0, 0, 5 * i]))
    for (const body of [all[0], all[3]]) body.setLinvel(X, true)
    all[3].setAngvel(Y, true)
    for (const body of all) body.applyImpulse(v(2), true)
    run(60)
    all.forEach((body, i) => {
      same(`${names[i]} is`, [body.bodyType(), body.isDynamic(), body.isFixed(), body.isKinematic()])
      near(names[i], body.translation(), 0.03)
    })
    near('kinematic turn', all[3].rotation(), 0.005, turn(Y, 1))
    const before = all[0].translation()
    all[0].setBodyType(R.RigidBodyType.Fixed, true)
    all[1].setBodyType(R.RigidBodyType.Dynamic, true)
    run(30)
    near('made fixed, falls', before.y - all[0].translation().y, 0.001, 0)
    near('made dynamic', all[1].translation(), 0.03, v(0, -1.25, 5))
  },

  'bodies: next kinematic pose'({ B, scene, near }) {
    const { add, run } = scene()
    const body = add(B.kinematicPositionBased(), [0])
    body.setNextKinematicTranslation(v(0.1, 0.2))
    body.setNextKinematicRotation(turn(Z, 0.05))
    near('before the step', [body.translation(), body.nextTranslation(), body.nextRotation()], 1e-5)
    run(1)
    near('after it', [body.translation(), angleOf(body)], 1e-4, [0.1, 0.2, 0, 0.05])
    near('its velocities', [body.linvel(), body.angvel()], 0.02, [6, 12, 0, 0, 0, 3])
    run(5)
    near('then it stays', [body.translation(), body.linvel()], 1e-4, [0.1, 0.2, 0, 0, 0, 0])
    body.setTranslation(v(7), true)
    run(2)
    near('teleported', [body.translation(), body.linvel()], 1e-4, [7, 0, 0, 0, 0, 0])
  },

  'bodies: a kinematic lift carries and a kinematic wall pushes'({ B, C, scene, near }) {
    const { add, drop, floor, run } = scene()
    floor()
    const [lift, rider] = [add(B.kinematicPositionBased(), [0, 2], C.cuboid(2, 0.5, 2)), drop([0, 3])]
    const [wall, crate] = [add(B.kinematicVelocityBased().setLinvel(1, 0, 0), [0, 0.6, 9]), drop([1.5, 0.5, 9])]
    run(120, { before: (step) => lift.setNextKinematicTranslation(v((step / 60) ** 2 / 2, 2 + (step / 60) ** 2 / 4)) })
    near('rider', rider.translation(), 0.05, v(2, 4))
    near('wall and crate', [wall.translation(), crate.translation()], 0.03, [2, 0.6, 9, 3, 0.5, 9])
  },

  'bodies: forces last until they are reset'({ scene, near }) {
    const { drop, run } = scene(0)
    const [body, levered] = [drop([0]), drop([0, 9])]
    for (const force of [v(1), v(1, 0, 3)]) body.addForce(force, true)
    body.addTorque(v(0, 0.5), true)
    levered.addForceAtPoint(v(0.5), v(0, 9.5), true)
    run(60)
    near('read back', [body.userForce(), body.userTorque(), levered.userTorque()], 1e-4)
    near('after a second', [body.linvel(), body.angvel()], 0.02, [2, 0, 3, 0, 3, 0])
    near('at a point, the torque stays as it was', [levered.linvel(), levered.angvel()], 0.02, [0.5, 0, 0, 0, 0, -1.5])
    body.resetForces(true)
    run(30)
    near('resetForces leaves the torque', [body.linvel(), body.angvel()], 0.02, [2, 0, 3, 0, 4.5, 0])
    body.resetTorques(true)
    run(30)
    near('resetTorques', body.angvel(), 0.02, v(0, 4.5))
  },

  'bodies: impulses act at once, in the world’s frame'({ B, C, scene, near }) {
    const { add, run } = scene(0)
    const body = add(B.dynamic().setRotation(turn(Y, Math.PI / 2)), [1, 2, 3], C.cuboid(1, 0.5, 0.25).setDensity(2))
    body.applyImpulse(v(4), true)
    body.applyTorqueImpulse(v(1), true)
    near('at the centre', [body.linvel(), body.angvel()], 0.001, [2, 0, 0, 1.2, 0, 0])
    body.applyImpulseAtPoint(v(0, 1), v(1, 2, 4), true)
    body.applyTorqueImpulse(v(0.5), true)
    near('at a point', [body.linvel(), body.angvel(), body.velocityAtPoint(v(1, 3, 3))], 0.001)
    run(60)
    near('position', body.translation(), 0.01, v(3, 2.5, 3))
    near('rotation', body.rotation(), 0.005)
  },

  'bodies: damping is a rate'({ B, scene, near }) {
    const { add, run } = scene(0)
    const rates = [0, 0.5, 2, 10]
    const all = rates.map((rate, i) =>
      add(B.dynamic().setLinearDamping(rate).setLinvel(10, 0, 0).setAngvel(v(0, 5)), [0, 5 * i]),
    )
    all.forEach((body, i) => body.setAngularDamping(rates[i] / 2))
    run(30)
    rates.forEach((rate, i) => {
      near(`speeds at ${rate}`, [all[i].linvel().x, all[i].angvel().y], 0.03, [
        10 * Math.exp(-rate / 2),
        5 * Math.exp(-rate / 4),
      ])
      near(`distance at ${rate}`, all[i].translation().x, 0.05, rate ? (10 * (1 - Math.exp(-rate / 2))) / rate : 5)
    })
  },

  'bodies: locks are along the world’s axes'({ B, scene, near }) {
    const { add, drop, run } = scene()
    const all = {
      'no translation': add(B.dynamic().lockTranslations(), [0]),
      'no rotation': add(B.dynamic().lockRotations(), [9]),
      'in a plane': add(B.dynamic().setRotation(turn(X, 1)).enabledTranslations(true, true, false), [18]),
      unlocked: drop([27]),
    }
    all['in a plane'].setEnabledRotations(false, false, true, true)
    for (const locked of [true, false]) all.unlocked.lockTranslations(locked, true)
    run(1)
    for (const body of Object.values(all)) {
      body.applyImpulse(v(1, 2, 3), true)
      body.applyTorqueImpulse(v(0.1, 0.2, 0.3), true)
    }
    all['no rotation'].setAngvel(v(0, 2), true)
    run(30)
    for (const [name, body] of Object.entries(all))
      near(name, [body.translation(), body.angvel(), body.effectiveInvMass()], 0.03)
    near('a spin that is set turns a locked body', all['no rotation'].rotation(), 0.01, turn(Y, 1))
  },

  'bodies: dominance'({ B, C, scene, near }) {
    const { add, drop, put, run } = scene(0)
    const pairs = [5, 0, -5].map((group, i) => [
      add(B.dynamic().setDominanceGroup(group).setLinvel(2, 0, 0), [0, 5 * i], C.ball(0.5).setMass(1)),
      drop([1.5, 5 * i], C.ball(0.5).setMass(3)),
    ])
    const walled = add(B.dynamic().setDominanceGroup(127).setLinvel(2, 0, 0), [0, 20])
    put(C.cuboid(0.5, 2, 2), [1.5, 20])
    run(60)
    const textbook = [
      [2, 3],
      [0.875, 1.875],
      [0.5, 1.5],
    ]
    pairs.forEach(([a, b], i) =>
      near(`group ${a.dominanceGroup()}`, [a.translation().x, b.translation().x], 0.08, textbook[i]),
    )
    near('a wall outranks all', walled.translation().x, 0.05, 0.5)
  },

  'bodies: enabled flags'({ R, B, scene, near, same }) {
    const { world, add, drop, put, cube, floor, run } = scene()
    floor()
    const [off, faller, ledge] = [add(B.dynamic().setEnabled(false), [0, 2]), drop([0, 4]), put(cube(), [5, 2])]
    const sitter = drop([5, 3])
    run(90)
    near('a disabled body stays and is passed through', [off.translation().y, faller.translation().y], 0.02, [2, 0.5])
    near('and a ray misses it', world.castRay(new R.Ray(v(0, 9), v(0, -1)), 20, true).timeOfImpact, 0.02, 8)
    near('on a ledge', sitter.translation().y, 0.02, 3)
    ledge.setEnabled(false)
    off.setEnabled(true)
    run(90)
    same('flags', [off.isEnabled(), ledge.isEnabled(), ledge.isValid(), world.bodies.len()])
    near('after both are switched', [off.translation().y, sitter.translation().y], 0.02, [1.5, 0.5])
  },

  'bodies: sleep'({ B, scene, near, same }) {
    const { world, cube, floor, run } = scene()
    floor()
    const descs = [B.dynamic(), B.dynamic().setCanSleep(false), B.dynamic().setSleeping(true)]
    const all = descs.map((desc, i) => world.createRigidBody(desc.setTranslation(5 * i, 0.6, 0)))
    for (const body of all.slice(0, 2)) world.createCollider(cube(), body)
    run(240)
    const active = new Set()
    world.forEachActiveRigidBody((body) => active.add(body))
    same(
      'asleep, active',
      all.map((body) => [body.isSleeping(), active.has(body)]),
    )
    all[0].applyImpulse(v(0, 5), true)
    run(30)
    near('woken by an impulse', all[0].translation().y, 0.03, 1.75)
    all[0].sleep()
    run(30)
    near('put to sleep in the air', all[0].translation().y, 0.03, 1.75)
    all[0].wakeUp()
    run(60)
    near('woken again', all[0].translation().y, 0.02, 0.5)
  },

  'bodies: poses are copied in and out, and settings read back'({ B, scene, near, same, holds }) {
    const { world, add, cube, run } = scene(0)
    const userData = {}
    const desc = B.dynamic()
      .setCcdEnabled(true)
      .setSoftCcdPrediction(2)
      .setAdditionalSolverIterations(3)
      .setUserData(userData)
    const body = add(
      desc.setLinearDamping(0).setAngularDamping(2.5).setGravityScale(0.5),
      [0],
      cube().setTranslation(1, 0, 0),
    )
    const [place, earlier] = [v(1, 2, 3), body.translation()]
    body.setTranslation(place, true)
    body.setRotation(turn(Z, Math.PI / 2), true)
    place.x = body.translation().y = 99
    world.propagateModifiedBodyPositionsToColliders()
    near(
      'earlier, now, collider',
      [earlier, body.translation(), body.collider(0).translation()],
      1e-4,
      [0, 0, 0, 1, 2, 3, 1, 3, 3],
    )
    same('settings', [
      body.isCcdEnabled(),
      body.softCcdPrediction(),
      body.additionalSolverIterations(),
      body.angularDamping(),
    ])
    holds('userData is kept', body.userData === userData)
    body.setRotation(NO_TURN, true)
    body.setLinvel(Y, true)
    body.setAngvel(ZERO, true)
    run(60)
    near('it goes on from there', body.translation(), 0.01, v(1, 3, 3))
  },
}
