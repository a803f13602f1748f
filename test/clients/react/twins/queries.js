// Rays, shape casts, points and overlaps. Each program steps first, since Rapier's queries see only what a step has seen.
import { NO_TURN, turn, v, X, Y, Z, ZERO } from '../lib/maths.js'

/** Five cubes along +x, at 2, 4, 6, 8 and 10. */
function row({ B, scene }) {
  const { world, add, put, cube, run } = scene(0)
  const bodies = [B.dynamic(), B.fixed(), B.kinematicPositionBased()].map((desc, i) => add(desc, [4 + 2 * i]))
  const all = [add(B.dynamic(), [2], cube().setSensor(true)), ...bodies].map((body) => body.collider(0))
  all.push(put(cube(), [10]))
  all.forEach((collider, i) => collider.setCollisionGroups(((0x10000 << i) | (i === 3 ? 2 : 0xffff)) >>> 0))
  run(1)
  return { world, all }
}

export default {
  'queries: rays, solid and hollow'({ R, C, scene, near, same }) {
    const { world, put, run } = scene()
    const [box, ball] = [put(C.cuboid(1, 2, 3).setRotation(turn(Y, 0.3)), [5]), put(C.ball(1), [0, 9])]
    run(1)
    const long = new R.Ray(v(0, 0.5), v(2))
    const hit = world.castRayAndGetNormal(long, 10, true)
    near('time is in lengths of the direction', [hit.timeOfImpact, long.pointAt(hit.timeOfImpact), hit.normal], 0.001)
    same('collider, and too short a ray', [hit.collider === box, world.castRay(long, 1.9, true)])
    near(
      'without an end',
      [Infinity, Number.MAX_VALUE].map((limit) => world.castRay(long, limit, true)?.timeOfImpact),
      0.001,
    )
    for (const [name, from] of [
      ['box', v(5.2)],
      ['ball', v(0.2, 9)],
    ]) {
      const times = [true, false].map((solid) => world.castRay(new R.Ray(from, X), 10, solid)?.timeOfImpact)
      near(`from inside the ${name}`, times, 0.001)
    }
    const up = new R.Ray(v(0.6), Y)
    near(
      'on one collider',
      [ball.castRay(up, 20, true), ball.castRayAndGetNormal(up, 20, true).normal],
      0.001,
      [8.2, 0.6, -0.8, 0],
    )
    same('misses on one collider', [
      ball.castRay(up, 5, true) < 0,
      ball.castRayAndGetNormal(up, 5, true),
      box.intersectsRay(up, 20),
    ])
  },

  'queries: flags, groups, exclusions and predicates'(kit) {
    const { R, same } = kit
    const { world, all } = row(kit)
    const [F, none] = [R.QueryFilterFlags, undefined]
    const filters = {
      ...Object.fromEntries(
        Object.keys(F)
          .filter(isNaN)
          .map((name) => [name, [F[name]]]),
      ),
      'two flags': [F.EXCLUDE_SENSORS | F.EXCLUDE_FIXED],
      groups: [none, 0x0001_001c],
      collider: [none, none, all[0]],
      body: [F.EXCLUDE_SENSORS, none, none, all[1].parent()],
      predicate: [none, none, none, none, (collider) => collider.translation().x > 7],
    }
    const [ray, ball] = [new R.Ray(ZERO, X), new R.Ball(0.25)]
    const indexOf = (hit) => all.indexOf(hit?.collider)
    for (const [name, filter] of Object.entries(filters)) {
      const [crossed, overlapped] = [[], []]
      world.intersectionsWithRay(ray, 20, true, (hit) => crossed.push(indexOf(hit)) > 0, ...filter)
      world.intersectionsWithShape(
        v(6),
        NO_TURN,
        new R.Cuboid(6, 1, 1),
        (found) => overlapped.push(all.indexOf(found)) > 0,
        ...filter,
      )
      const nearest = [world.castRay(ray, 20, true, ...filter), world.castRayAndGetNormal(ray, 20, true, ...filter)]
      nearest.push(
        world.castShape(ZERO, NO_TURN, X, ball, 0, 20, true, ...filter),
        world.projectPoint(ZERO, true, ...filter),
      )
      same(name, [nearest.map(indexOf), crossed.sort(), overlapped.sort()])
    }
  },

  'queries: overlaps, and callbacks that stop early'(kit) {
    const { R, same } = kit
    const { world, all } = row(kit)
    const searches = {
      point: (callback) => world.intersectionsWithPoint(v(4.2, 0.4), callback),
      box: (callback) => world.collidersWithAabbIntersectingAabb(v(7), v(1, 1, 1), callback),
      'turned capsule': (callback) =>
        world.intersectionsWithShape(v(4), turn(Z, Math.PI / 2), new R.Capsule(1.5, 0.2), callback),
      ray: (callback) => world.intersectionsWithRay(new R.Ray(ZERO, X), 6, true, (hit) => callback(hit.collider)),
    }
    for (const [name, search] of Object.entries(searches)) {
      const [found, first] = [[], []]
      search((collider) => found.push(all.indexOf(collider)) > 0)
      search((collider) => first.push(collider) < 0)
      same(name, [found.sort(), first.length])
    }
    same(
      'any one',
      [v(8, 0.7), v(8.7, 0.7)].map((place) =>
        all.indexOf(world.intersectionWithShape(place, NO_TURN, new R.Ball(0.25))),
      ),
    )
    same(
      'points in one collider',
      [4.4, 4.6].map((x) => all[1].containsPoint(v(x))),
    )
    same(
      'shapes on one collider',
      [5.4, 5.6].map((x) => all[1].intersectsShape(new R.Ball(1), v(x), NO_TURN)),
    )
  },

  'queries: shape casts and their witnesses'({ R, C, scene, near, same }) {
    const { world, put, run } = scene()
    const [box, other] = [put(C.cuboid(1, 2, 3).setRotation(turn(Y, 0.3)), [5, 1]), put(C.ball(0.5), [0, 1.5])]
    run(1)
    const parts = (hit) => [hit?.time_of_impact, hit?.witness1, hit?.normal1, hit?.witness2, hit?.normal2]
    const cast = (from, shape, margin, limit, stop = true, velocity = v(2)) =>
      world.castShape(from, turn(Z, 0.4), velocity, shape, margin, limit, stop)
    // The first witness and normal are in the world, and the second in the frame of the shape that is cast.
    near('a ball', parts(cast(ZERO, new R.Ball(0.5), 0, 10)), 0.02)
    near('a cuboid, by a corner', parts(cast(ZERO, new R.Cuboid(0.3, 0.2, 0.1), 0, 10)), 0.02)
    near('with a target distance', cast(ZERO, new R.Ball(0.5), 0.25, 10)?.time_of_impact, 0.005)
    same('too short', cast(ZERO, new R.Ball(0.5), 0, 1.5))
    same(
      'leaving an overlap',
      [true, false].map((stop) => cast(v(3.6), new R.Ball(0.5), 0, 10, stop, v(-1))?.time_of_impact),
    )
    // Between two colliders, each witness and normal is in its own collider's frame.
    near('two colliders', parts(box.castCollider(v(-1), other, v(1), 0, 10, true)), 0.02)
    near('a collider and a shape', parts(box.castShape(ZERO, new R.Ball(0.5), ZERO, NO_TURN, X, 0, 10, true)), 0.02)
  },

  'queries: projected points and nearest points'({ R, C, scene, near, same }) {
    const { world, put, run } = scene()
    const [box, ball] = [put(C.cuboid(1, 2, 3).setRotation(turn(Y, 0.3)), [5]), put(C.ball(1), [0, 1])]
    run(1)
    const cases = {
      face: [v(8, 1), true],
      corner: [v(9, 5, 5), true],
      'in a solid': [v(5.5), true],
      'in a hollow': [v(5.5), false],
    }
    for (const [name, [point, solid]] of Object.entries(cases)) {
      const [found, own] = [world.projectPoint(point, solid), box.projectPoint(point, solid)]
      near(name, [found?.point, own.point], 0.005)
      same(`${name}: inside`, [found?.isInside, own.isInside, found?.collider === box])
    }
    const parts = (contact) => [contact?.distance, contact?.point1, contact?.point2, contact?.normal1, contact?.normal2]
    near('two colliders apart', parts(box.contactCollider(ball, 5)), 0.005)
    same('beyond the prediction', box.contactCollider(ball, 1))
    near('an overlap', parts(ball.contactShape(new R.Cuboid(1, 1, 1), v(1.75, 1), NO_TURN, 0)), 0.005)
    near(
      'two shapes in no world',
      parts(new R.Ball(1).contactShape(ZERO, NO_TURN, new R.Capsule(1, 0.5), v(2, 0.5), NO_TURN, 1)),
      0.005,
    )
  },
}
