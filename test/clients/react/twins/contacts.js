// Friction, bounce, filters, hooks and manifolds.
import { inWorld, range, rotate, times, turn, v, Y } from '../lib/maths.js'

const groups = (member, filter) => ((member << 16) | filter) >>> 0

// The rules of two colliders with values of 0.8 and 0.4, and what they make.
const RULES = [
  ['Average', 'Average', 0.6],
  ['Min', 'Average', 0.4],
  ['Min', 'Multiply', 0.32],
  ['Max', 'Multiply', 0.8],
]

export default {
  'contacts: friction and its combine rules'({ R, B, C, scene, near }) {
    for (const [first, second, friction] of RULES) {
      const { add, floor, run } = scene()
      const ground = floor()
      ground.setFriction(0.8)
      ground.setFrictionCombineRule(R.CoefficientCombineRule[first])
      const slab = C.cuboid(1, 0.1, 1).setFriction(0.4).setFrictionCombineRule(R.CoefficientCombineRule[second])
      const body = add(B.dynamic().setLinvel(3, 0, 4), [0, 0.1], slab)
      run(120)
      near(`slide with ${first} and ${second}`, body.translation(), 0.08, v(0.75 / friction, 0.1, 1 / friction))
    }
  },

  'contacts: restitution and its combine rules'({ R, B, C, scene, near }) {
    for (const [first, second, restitution] of RULES) {
      const { add, floor, run } = scene(0)
      const ground = floor()
      ground.setRestitution(0.8)
      ground.setRestitutionCombineRule(R.CoefficientCombineRule[first])
      const ball = C.ball(0.5).setRestitution(0.4).setRestitutionCombineRule(R.CoefficientCombineRule[second])
      const body = add(B.dynamic().setLinvel(0, -5, 0), [0, 1.04], ball)
      run(30)
      near(`bounce with ${first} and ${second}`, body.linvel().y, 0.15, 5 * restitution)
    }
  },

  'contacts: a stack stands, and a bullet is stopped'({ B, C, scene, near, holds }) {
    const { add, drop, put, floor, run } = scene()
    floor()
    const stack = range(5).map((i) => drop([0.05 * (i % 2), 0.5 + i]))
    put(C.cuboid(0.05, 5, 5), [10, 5, 20])
    const bullet = add(B.dynamic().setCcdEnabled(true).setLinvel(200, 0, 0), [0, 2, 20], C.ball(0.1))
    run(120)
    near('top of the stack', stack[4].translation(), 0.03, v(0, 4.5))
    holds('the bullet lies before the wall', bullet.translation().x < 10 && bullet.translation().y < 0.2)
  },

  'contacts: collision groups and solver groups'({ R, scene, near, same }) {
    const { drop, cube, floor, run } = scene()
    const ground = floor()
    ground.setCollisionGroups(groups(0x8001, 0x8002))
    ground.setSolverGroups(groups(1, 1))
    ground.setActiveEvents(R.ActiveEvents.COLLISION_EVENTS)
    const all = {
      'both accept': cube().setCollisionGroups(groups(2, 1)),
      'the top bit, as a negative number': cube().setCollisionGroups(groups(0x8000, 0x8000) | 0),
      'the floor refuses': cube().setCollisionGroups(groups(4, 1)),
      'the body refuses': cube().setCollisionGroups(groups(2, 2)),
      'the solver refuses': cube().setSolverGroups(groups(2, 0xffff)),
    }
    const made = Object.values(all).map((desc, i) => drop([3 * i, 0.6], desc))
    const [queue, touched] = [new R.EventQueue(false), new Set()]
    run(30, { queue })
    queue.drainCollisionEvents((a, b) => touched.add(a).add(b))
    Object.keys(all).forEach((name, i) => near(name, made[i].translation().y, 0.03))
    same(
      'reported',
      made.map((body) => touched.has(body.collider(0).handle)),
    )
    same('read back', [made[1].collider(0).collisionGroups(), made[4].collider(0).solverGroups()])
    made[0].collider(0).setCollisionGroups(0)
    run(30)
    near('changed while touching', made[0].translation().y, 0.1, -0.75)
  },

  'contacts: active collision types'({ R, B, scene, near, same }) {
    const pairs = [
      ['kinematicVelocityBased', 'fixed'],
      ['kinematicVelocityBased', 'kinematicPositionBased'],
    ]
    for (const types of ['DEFAULT', 'KINEMATIC_FIXED', 'KINEMATIC_KINEMATIC', 'ALL']) {
      for (const isSensor of [false, true]) {
        const { add, cube, run } = scene(0)
        const made = pairs.map(([a, b], i) => {
          add(B[b](), [0.5, 5 * i], cube().setSensor(isSensor))
          const desc = cube()
            .setActiveCollisionTypes(R.ActiveCollisionTypes[types])
            .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS)
          return add(B[a](), [0, 5 * i], desc).collider(0).handle
        })
        const [queue, touched] = [new R.EventQueue(false), new Set()]
        run(3, { queue })
        queue.drainCollisionEvents((a, b) => touched.add(a).add(b))
        same(
          `${types}${isSensor ? ', with a sensor' : ''}`,
          made.map((handle) => touched.has(handle)),
        )
      }
    }
    const { drop, cube, floor, run } = scene()
    floor().setActiveCollisionTypes(R.ActiveCollisionTypes.DYNAMIC_DYNAMIC)
    const made = ['DYNAMIC_DYNAMIC', 'DYNAMIC_FIXED'].map((types, i) =>
      drop([3 * i, 0.5], cube().setActiveCollisionTypes(R.ActiveCollisionTypes[types])),
    )
    run(30)
    near(
      'either collider may ask for the pair',
      made.map((body) => body.translation().y),
      0.03,
      [-0.75, 0.5],
    )
  },

  'contacts: physics hooks'({ R, scene, near, same, holds }) {
    const { world, drop, put, cube, floor, run } = scene()
    floor()
    const hooked = () => cube().setActiveHooks(R.ActiveHooks.FILTER_CONTACT_PAIRS)
    const made = [hooked(), hooked(), hooked(), cube()].map((desc, i) => drop([3 * i, 0.6], desc))
    const answers = [R.SolverFlags.COMPUTE_IMPULSE, R.SolverFlags.EMPTY, null, null]
    const sensors = range(2).map(() =>
      put(cube().setSensor(true).setActiveHooks(R.ActiveHooks.FILTER_INTERSECTION_PAIRS), [9, 1]),
    )
    const [asked, calls] = [new Set(), []]
    const hooks = {
      filterContactPair(collider1, collider2, body1, body2) {
        const index = made.findIndex((body) => body.handle === body1 || body.handle === body2)
        asked.add(index)
        calls.push([collider1, body1], [collider2, body2])
        return answers[index]
      },
      filterIntersectionPair: (a, b) => a === sensors[0].handle || b === sensors[0].handle,
    }
    run(30, { queue: new R.EventQueue(true), hooks })
    near(
      'solved, not solved, dropped, not asked',
      made.map((body) => body.translation().y),
      0.03,
      [0.5, -0.65, -0.65, 0.5],
    )
    same('asked about', [...asked].sort())
    holds(
      'each body goes with its collider',
      calls.every(([collider, body]) => world.getCollider(collider).parent().handle === body),
    )
    same(
      'intersections',
      sensors.map((sensor) => world.intersectionPair(sensor, made[3].collider(0))),
    )
  },

  'contacts: manifolds'({ B, C, scene, near, same }) {
    const { world, add, drop, floor, run } = scene()
    const ground = floor()
    const box = add(
      B.dynamic().setRotation(turn(Y, 0.5)),
      [2, 0.3, 1],
      C.cuboid(0.5, 0.25, 1).setMass(6).setFriction(0.9),
    ).collider(0)
    const [ball, far] = [drop([9, 0.5], C.ball(0.5).setMass(2)).collider(0), drop([20, 90]).collider(0)]
    run(60)
    const mean = (points) =>
      ['x', 'y', 'z'].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length)
    // Which of the two is a manifold's first collider is free, provided that `flipped` says so.
    for (const [name, a, b] of [
      ['floor, box', ground, box],
      ['box, floor', box, ground],
      ['ball, floor', ball, ground],
    ]) {
      let count = 0
      world.contactPair(a, b, (manifold, flipped) => {
        if (count++) return
        const [first, second] = flipped ? [b, a] : [a, b]
        const sign = flipped ? -1 : 1
        const [contacts, solved] = [range(manifold.numContacts()), range(manifold.numSolverContacts())]
        same(`${name}: points`, [contacts.length, solved.length])
        const normals = [manifold.normal(), rotate(first.rotation(), manifold.localNormal1())]
        normals.push(times(rotate(second.rotation(), manifold.localNormal2()), -1))
        near(
          `${name}: normals`,
          normals.map((normal) => times(normal, sign)),
          0.01,
        )
        near(`${name}: on the first`, mean(contacts.map((i) => inWorld(first, manifold.localContactPoint1(i)))), 0.02)
        near(`${name}: on the second`, mean(contacts.map((i) => inWorld(second, manifold.localContactPoint2(i)))), 0.02)
        near(`${name}: in the world`, mean(solved.map((i) => manifold.solverContactPoint(i))), 0.02)
        near(`${name}: gap and friction`, [manifold.contactDist(0), manifold.solverContactFriction(0)], 0.01)
        const impulse = contacts.reduce((sum, i) => sum + manifold.contactImpulse(i), 0)
        near(`${name}: impulse`, impulse, 0.03, a === ball ? 1 / 3 : 1)
      })
      same(`${name}: manifolds`, count)
    }
    const partners = []
    world.contactPairsWith(ground, (other) => partners.push([box, ball, far].indexOf(other)))
    world.contactPair(ground, far, () => partners.push('a manifold for a pair that is apart'))
    same('partners of the floor', partners.sort())
  },
}
