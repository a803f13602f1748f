// Handles, snapshots and debug lines.
import { bounds, range, turn, v, Y, Z, ZERO } from '../lib/maths.js'

export default {
  'world: handles after removal'({ B, C, J, scene, near, same, holds }) {
    const { world, drop, cube, floor, run } = scene()
    const ground = floor()
    const [lower, upper, other] = [drop([0, 0.5], cube(), C.ball(0.1)), drop([0, 1.5]), drop([5, 0.5])]
    const [collider, joint] = [lower.collider(0), world.createImpulseJoint(J.rope(9, ZERO, ZERO), lower, other, true)]
    const counts = () => [world.bodies.len(), world.colliders.len(), world.impulseJoints.len()]
    run(10)
    same('counts', counts())
    holds(
      'a handle is a number',
      [lower, collider, joint].every(({ handle }) => Number.isFinite(handle)),
    )
    holds(
      'and finds the same object',
      world.getRigidBody(lower.handle) === lower && world.getCollider(collider.handle) === collider,
    )
    world.removeRigidBody(lower)
    same('its colliders and joints go with it', [
      counts(),
      lower.isValid(),
      collider.isValid(),
      joint.isValid(),
      ground.isValid(),
    ])
    same('look-ups', [
      world.getRigidBody(lower.handle),
      world.getCollider(collider.handle),
      world.getImpulseJoint(joint.handle),
    ])
    same('contains', [world.bodies.contains(lower.handle), world.bodies.contains(upper.handle)])
    const later = world.createRigidBody(B.fixed())
    holds('a new body has a new handle', later.handle !== lower.handle && later.isValid() && !lower.isValid())
    world.removeCollider(other.collider(0), true)
    const visited = []
    world.forEachRigidBody((body) => visited.push([upper, other, later].indexOf(body)))
    same('what is left', [counts(), other.numColliders(), visited.sort()])
    run(60)
    near('what stood on it falls', upper.translation().y, 0.02, 0.5)
    world.forEachRigidBody((body) => world.removeRigidBody(body))
    same('removed while iterating', counts())
    world.free()
  },

  'world: a restored snapshot goes on exactly as the original'({ R, B, C, J, scene, near, same, holds }) {
    const { world, add, drop, cube, floor, run } = scene()
    floor()
    world.timestep = 1 / 50
    world.removeRigidBody(drop([0, 9]))
    const stack = range(3).map((i) =>
      drop([0.1 * i, 0.6 + 1.1 * i], cube().setFriction(0.75).setCollisionGroups(0x3_0005)),
    )
    const [post, arm] = [
      add(B.fixed(), [5, 3], C.ball(0.1)),
      add(B.dynamic().setLinearDamping(0.5), [5, 3, 2], C.cylinder(0.5, 0.25)),
    ]
    const joint = world.createImpulseJoint(J.revolute(v(0, 0, 2), ZERO, Z), post, arm, true)
    joint.configureMotorVelocity(1, 10)
    const pushed = add(B.dynamic().setGravityScale(0), [9, 5])
    pushed.addForce(Y, true)
    run(20)
    const bytes = world.takeSnapshot()
    holds('it is bytes', bytes instanceof Uint8Array)
    const state = (of) =>
      [...stack, arm, pushed].map(({ handle }) => of.getRigidBody(handle)).map((b) => [b.translation(), b.rotation()])
    run(50)
    const expected = JSON.stringify(state(world))
    const colliderHandle = stack[1].collider(0).handle
    world.free()
    const copy = R.World.restoreSnapshot(Uint8Array.from(bytes))
    const collider = copy.getCollider(colliderHandle)
    same('counts', [copy.bodies.len(), copy.colliders.len(), copy.impulseJoints.len()])
    holds('a parent', collider.parent().handle === stack[1].handle)
    same('a collider', [collider.friction(), collider.collisionGroups(), collider.shape.type])
    holds('a joint', copy.getImpulseJoint(joint.handle).body2() === copy.getRigidBody(arm.handle))
    near('settings', [copy.gravity, copy.timestep, copy.getRigidBody(arm.handle).linearDamping()], 1e-6)
    for (let step = 0; step < 50; step++) copy.step()
    holds('the same poses, bit for bit', JSON.stringify(state(copy)) === expected)
    near('the force lasts', copy.getRigidBody(pushed.handle).translation().y, 0.02, 5.98)
    near('and the motor', copy.getRigidBody(arm.handle).angvel(), 0.02, Z)
  },

  'world: debug lines'({ R, B, C, scene, near, same, holds }) {
    const shapes = {
      cuboid: [1, 2, 3],
      ball: [1],
      capsule: [1, 0.75],
      cylinder: [1, 2],
      cone: [1, 2],
      roundCuboid: [1, 2, 3, 0.5],
    }
    for (const [name, args] of Object.entries(shapes)) {
      const { world, add, run } = scene(0)
      add(
        B.kinematicVelocityBased()
          .setLinvel(2, 0, 0)
          .setRotation(turn(Y, Math.PI / 2)),
        [3, 4, 5],
        C[name](...args),
      )
      run(30)
      const { vertices, colors } = world.debugRender()
      holds(`${name}: typed arrays`, vertices instanceof Float32Array && colors instanceof Float32Array)
      holds(`${name}: a colour for each end`, vertices.length % 6 === 0 && colors.length === (vertices.length / 3) * 4)
      near(`${name}: bounds`, bounds(vertices), 0.1)
    }
    const { world, put, cube, run } = scene()
    same('an empty world', world.debugRender().vertices.length)
    const [, right] = [put(cube(), [-5]), put(cube(), [5]), put(cube().setSensor(true), [0, 9])]
    run(1)
    near(
      'filtered',
      bounds(world.debugRender(R.QueryFilterFlags.EXCLUDE_SENSORS, (collider) => collider !== right).vertices),
      0.01,
    )
  },
}
