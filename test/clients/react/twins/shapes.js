// Every collider shape, and the mass that bodies get from them.
import { angleOf, boxMesh, inWorld, NO_TURN, range, turn, v, X, Y, Z, ZERO } from '../lib/maths.js'

const [corners, triangles] = boxMesh(0.5, 0.25, 0.75)

// The arguments of each maker, and the height at which it rests on a floor.
const SOLIDS = {
  ball: [[0.4], 0.4],
  cuboid: [[0.5, 0.25, 0.75], 0.25],
  capsule: [[0.6, 0.3], 0.9],
  cylinder: [[0.3, 0.6], 0.3],
  cone: [[0.4, 0.7], 0.4],
  convexHull: [[new Float32Array([...corners, 0, 0.1, 0])], 0.25],
  convexMesh: [[corners, triangles], 0.25],
  trimesh: [[corners, triangles], 0.25],
  roundCuboid: [[0.5, 0.25, 0.75, 0.1], 0.35],
  roundCylinder: [[0.3, 0.6, 0.1], 0.4],
  roundCone: [[0.4, 0.7, 0.1], 0.5],
  roundConvexHull: [[corners, 0.1], 0.35],
  roundConvexMesh: [[corners, triangles, 0.1], 0.35],
}
const tensor = ({ m11, m12, m13, m22, m23, m33 }) => [m11, m22, m33, m12, m13, m23]

export default {
  'shapes: each solid rests on a floor'({ B, C, scene, near, same }) {
    const { add, floor, run } = scene()
    floor()
    const made = Object.entries(SOLIDS).map(([name, [args, height]], i) => {
      const desc = name === 'capsule' ? B.dynamic().lockRotations() : B.dynamic()
      return [name, height, add(desc, [4 * i, height + 0.1], C[name](...args))]
    })
    run(90)
    for (const [name, height, body] of made) near(name, body.translation().y, 0.015, height)
    same(
      'types',
      made.map(([, , body]) => body.collider(0).shape.type),
    )
  },

  'shapes: outlines, by rays from all round'({ R, C, scene, near }) {
    const { world, put, run } = scene()
    const made = Object.entries(SOLIDS).map(([name, [args]], i) => [name, 9 * i, put(C[name](...args), [9 * i])])
    run(1)
    // The slanted rays meet the corners and rims, where a round shape differs from a sharp one.
    const starts = [v(3, 0.1, 0.2), v(0.1, 3, 0.2), v(1.8, 1.05, 2.55), v(2.1, 1.2, 0.1), v(-2.3, -1.5, 0.4)]
    for (const [name, x] of made) {
      const reach = (from) =>
        world.castRay(new R.Ray(v(x + from.x, from.y, from.z), v(-from.x, -from.y, -from.z)), 1, true)
      near(
        name,
        starts.map((from) => 3 * reach(from)?.timeOfImpact),
        0.01,
      )
    }
  },

  'shapes: mass, centre and inertia of each solid'({ C, scene, near }) {
    const { drop, run } = scene(0)
    const made = Object.entries(SOLIDS).map(([name, [args]], i) => [
      name,
      drop([4 * i], C[name](...args).setDensity(3)),
    ])
    run(1)
    // Rapier leaves the border of a round shape out of its mass, and programs tune their impulses to that.
    for (const [name, body] of made) {
      near(`${name} mass`, [body.mass(), body.collider(0).mass(), 3 * body.collider(0).volume()], 0.02)
      near(`${name} centre and inertia`, [body.localCom(), tensor(body.effectiveAngularInertia())], 0.005)
    }
  },

  'shapes: round things roll down a slope'({ B, C, scene, near }) {
    const { world, add, floor, run } = scene()
    floor()
    world.gravity = v(2, -10)
    const lying = (z, collider) => add(B.dynamic().setRotation(turn(X, Math.PI / 2)), [0, 0.5, z], collider)
    const [ball, cylinder, capsule] = [
      lying(0, C.ball(0.5)),
      lying(5, C.cylinder(0.5, 0.5)),
      lying(10, C.capsule(0.5, 0.5)),
    ]
    run(90)
    near('ball', [ball.linvel().x, ball.translation().y], 0.05, [15 / 7, 0.5])
    near('cylinder', [cylinder.linvel().x, cylinder.translation().y], 0.05, [2, 0.5])
    near('capsule', [capsule.linvel().x, capsule.translation().y], 0.05, [3 / 1.46, 0.5])
  },

  'shapes: surfaces and lines hold a body up'({ R, B, C, scene, near }) {
    const { add, put, run } = scene()
    const triangle = [v(-2, 0, -2), v(0, 0, 2), v(2, 0, -2)]
    const holders = {
      trimesh: [C.trimesh(...boxMesh(2, 0.5, 2), R.TriMeshFlags.FIX_INTERNAL_EDGES), 0.5],
      triangle: [C.triangle(...triangle), 0],
      roundTriangle: [C.roundTriangle(...triangle, 0.2), 0.2],
      segment: [C.segment(v(-2), v(2)), 0],
      polyline: [C.polyline(new Float32Array([-2, 1, 0, -1, 0, 0, 1, 0, 0, 2, 1, 0])), 0],
      halfSpace: [new C(new R.HalfSpace(Y)), 0],
    }
    const made = Object.entries(holders).map(([name, [desc, top]], i) => {
      put(desc, [9 * i, -2 * i])
      return [
        name,
        top - 2 * i,
        add(B.dynamic().lockRotations().enabledTranslations(false, true, false), [9 * i, 1.2 - 2 * i]),
      ]
    })
    run(90)
    for (const [name, top, body] of made) near(name, body.translation().y - top, 0.015, 0.5)
  },

  'shapes: a heightfield’s orientation and scale'({ R, B, C, scene, near, same }) {
    const { world, add, put, run } = scene()
    const heights = new Float32Array([0, 1, 0.2, 2, 0.5, 1.5, 0.1, 0.1, 0.9, 1.2, 0.3, 0])
    const field = put(C.heightfield(2, 3, heights, v(12, 0.5, 4)), [1, 2, 3])
    const probe = add(B.dynamic().lockRotations().enabledTranslations(false, true, false), [-1, 4, 1], C.ball(0.2))
    run(90)
    const hit = (x, z) =>
      world.castRayAndGetNormal(new R.Ray(v(1 + x, 9, 3 + z), v(0, -1)), 20, true, 0, undefined, undefined, probe)
    // Two points in each cell, on either side of both diagonals.
    for (const z of [-1.7, -0.4, 0.3, 1.6])
      near(
        `row at z = ${z}`,
        [-4.5, 0.6, 3.4].map((x) => 9 - hit(x, z)?.timeOfImpact),
        0.005,
      )
    near('a normal', hit(3.4, 0.3)?.normal, 0.005)
    same('beyond the edges', [hit(6.1, 0), hit(0, -2.1)])
    near('a ball on the highest corner', probe.translation().y, 0.02, 3.2)
    near(
      'read back',
      [field.heightfieldNRows(), field.heightfieldNCols(), field.heightfieldScale(), field.heightfieldHeights()],
      1e-5,
    )
  },

  'shapes: a dynamic trimesh keeps its hollow'({ C, scene, near }) {
    const { drop, floor, run } = scene()
    floor()
    const [vertices, faces] = boxMesh(1, 0.5, 1)
    const tray = drop(
      [0, 0.55],
      C.trimesh(vertices, faces.slice(0, -6)).setMassProperties(5, ZERO, v(3, 3, 3), NO_TURN),
    )
    const ball = drop([0.3, 1.5, 0.1], C.ball(0.3).setMass(1))
    run(120)
    near('tray and ball', [tray.translation().y, ball.translation().y], 0.03, [0.5, 0.3])
  },

  'shapes: resized, replaced and moved in place'({ R, C, scene, near }) {
    const { drop, cube, floor, run } = scene()
    floor()
    const all = [C.ball(0.5), cube(), C.cylinder(0.5, 1), cube(), cube(), cube()].map((desc, i) =>
      drop([5 * i, 1], desc),
    )
    run(10)
    const [ball, box, cylinder, swapped, shifted, skinned] = all.map((body) => body.collider(0))
    ball.setRadius(0.25)
    box.setHalfExtents(v(1, 0.25, 1))
    cylinder.setHalfHeight(0.25)
    swapped.setShape(new R.Ball(0.25))
    shifted.setTranslationWrtParent(v(0, 0.25))
    skinned.setContactSkin(0.1)
    run(90)
    near(
      'heights',
      all.map((body) => body.translation().y),
      0.015,
      [0.25, 0.25, 0.25, 0.25, 0.25, 0.6],
    )
    near(
      'read back',
      [ball.radius(), box.halfExtents(), cylinder.halfHeight(), swapped.shapeType(), shifted.translationWrtParent()],
      1e-5,
    )
  },

  'mass: a body turns about its off-centre colliders'({ C, scene, near }) {
    const { drop, cube, run } = scene(0)
    const body = drop(
      [0],
      cube().setTranslation(4, 0, 0).setDensity(3),
      C.cuboid(1, 0.25, 0.5).setRotation(turn(Z, 0.5)),
    )
    body.setAngvel(Z, true)
    run(1)
    near('mass and centre', [body.mass(), body.localCom()], 0.001, [4, 3, 0, 0])
    near('inertia', tensor(body.effectiveAngularInertia()), 0.02)
    run(59)
    near('the centre stays', [body.worldCom(), body.linvel()], 0.01, [3, 0, 0, 0, 0, 0])
    near('the origin goes round it', body.translation(), 0.01, v(3 - 3 * Math.cos(1), -3 * Math.sin(1)))
    near('a collider’s pose', inWorld(body.collider(1), X), 0.01)
  },

  'mass: given outright'({ B, C, scene, near }) {
    const { world, add, drop, cube, floor, run } = scene()
    floor()
    const all = {
      setMass: drop([0, 9], cube().setMass(6)),
      setMassProperties: drop([5, 9], cube().setMassProperties(2, v(0.1, 0.2, 0.3), v(1, 2, 2.5), turn(Z, 0.5))),
      setAdditionalMass: add(B.dynamic().setAdditionalMass(2), [10, 9]),
      setAdditionalMassProperties: add(B.dynamic().setAdditionalMassProperties(3, X, v(1, 1, 1), NO_TURN), [15, 9]),
      'with a sensor': drop([20, 9], cube(), cube().setSensor(true).setTranslation(0, 1, 0)),
      'a collider removed': drop([25, 9], cube(), cube().setTranslation(1, 0, 0)),
      'density changed': drop([30, 9]),
    }
    const massless = range(2).map((i) =>
      world.createRigidBody(
        B.dynamic()
          .setTranslation(40 + 5 * i, 9, 0)
          .setLinvel(1, 0, 0),
      ),
    )
    world.createCollider(cube().setDensity(0), massless[1])
    const weighted = add(
      B.dynamic().setAngularDamping(2),
      [0, 0.5, 9],
      C.ball(0.5).setMassProperties(1, v(0.3), v(0.1, 0.1, 0.1), NO_TURN),
    )
    world.removeCollider(all['a collider removed'].collider(0), true)
    all['density changed'].collider(0).setDensity(4)
    run(1)
    for (const [name, body] of Object.entries(all))
      near(name, [body.mass(), body.localCom(), tensor(body.effectiveAngularInertia())], 0.01)
    run(359)
    near(
      'without mass, gravity does nothing',
      massless.map((body) => body.translation()),
      0.01,
    )
    near('a weighted ball turns its weight down', angleOf(weighted), 0.05, -Math.PI / 2)
  },
}
