// RigidBody and its props, automatic and explicit colliders, and instances.
import { range, v } from '../lib/maths.js'

/** Drops a body from under a scaled and turned parent. Its mesh is scaled and off its origin. */
const automatic = (colliders, kind, args, textbook) =>
  async function ({ h, body, mesh, floor, mount, ref, near, same }) {
    const made = ref()
    const shape = mesh(kind, args, {
      name: 'mesh',
      position: [0.5, 0, 0.25],
      scale: colliders === 'ball' ? 0.5 : [1, 0.5, 1.5],
    })
    const parent = { position: [3, 1, 0], rotation: [0, Math.PI / 2, 0], scale: 2 }
    const app = await mount([floor(), h('group', parent, body({ ref: made, colliders, position: [1, 0, 0] }, shape))])
    near('where it starts', [made.current.translation(), made.current.rotation()], 1e-4)
    await app.frames(90)
    near('where its mesh is drawn', app.placeOf('mesh'), 0.02, v(3.5, textbook, -3))
    near('mass and centre', [made.current.mass(), made.current.localCom()], 0.02)
    same('collider', [made.current.numColliders(), made.current.collider(0).shape.type])
  }

export default {
  'automatic: cuboid': automatic('cuboid', 'box', [1, 1, 1], 0.5),
  'automatic: ball': automatic('ball', 'sphere', [0.5], 0.5),
  'automatic: hull': automatic('hull', 'cone', [0.6, 1, 12], 0.5),
  'automatic: trimesh': automatic('trimesh', 'box', [1, 1, 1], 0.5),

  async 'automatic: a ball drops through a trimesh ring and not through its hull'({
    h,
    P,
    body,
    mesh,
    floor,
    mount,
    near,
  }) {
    const ring = (x, type) => {
      const torus = mesh('torus', [0.5, 0.1, 8, 16], { rotation: [Math.PI / 2, 0, 0] })
      return h(
        'group',
        { position: [x, 2, 0], scale: 2 },
        body({ type: 'fixed', colliders: false }, h(P.MeshCollider, { type }, torus)),
      )
    }
    const ball = (x, name) => body({ name, colliders: 'ball', position: [x, 3, 0] }, mesh('sphere', [0.5]))
    const app = await mount([floor(), ring(0, 'trimesh'), ring(5, 'hull'), ball(0, 'through'), ball(5, 'on')])
    await app.frames(90)
    near('heights', [app.placeOf('through').y, app.placeOf('on').y], 0.02, [0.5, 2.7])
  },

  async 'colliders: each component'({ h, P, body, floor, mount, near }) {
    const all = {
      Cuboid: [[1, 0.25, 1], 0.25],
      RoundCuboid: [[1, 0.25, 1, 0.1], 0.35],
      Ball: [[0.4], 0.4],
      Capsule: [[0.5, 0.3], 0.8],
      Cylinder: [[0.3, 0.6], 0.3],
      RoundCylinder: [[0.3, 0.6, 0.1], 0.4],
      Cone: [[0.4, 0.7], 0.4],
      RoundCone: [[0.4, 0.7, 0.1], 0.5],
      ConvexHull: [[[-1, -0.2, -1, 1, -0.2, -1, 0, -0.2, 1, 0, 0.5, 0]], 0.2],
    }
    const dropped = (name, position, collider) =>
      body({ name, position, colliders: false, lockRotations: true }, collider)
    const made = Object.entries(all).map(([name, [args]], i) =>
      dropped(name, [4 * i, 1, 0], h(P[`${name}Collider`], { args })),
    )
    const terrain = h(P.HeightfieldCollider, { args: [2, 2, range(9).map(() => 1), v(4, 2, 4)], position: [0, 0, 9] })
    const app = await mount([
      floor(),
      terrain,
      dropped('hiker', [0.3, 3, 9.4], h(P.BallCollider, { args: [0.5] })),
      ...made,
    ])
    await app.frames(90)
    for (const [name, [, height]] of Object.entries(all)) near(name, app.placeOf(name).y, 0.02, height)
    near('on a heightfield without a body', app.placeOf('hiker').y, 0.02, 2.5)
  },

  async 'props: motion, mass and groups'({ P, body, floor, mount, ref, near }) {
    const heavy = ref()
    const all = {
      thrown: { linearVelocity: [0, 2, 3], linearDamping: 1, gravityScale: 0.2 },
      locked: { linearVelocity: [0, 0, 0], enabledTranslations: [true, false, true] },
      belt: { type: 'kinematicVelocity', linearVelocity: [0, 1, 2] },
      ghost: { collisionGroups: P.interactionGroups(15, [1]) },
      slider: { linearVelocity: [0, 0, 2], friction: 0, frictionCombineRule: 1 },
      heavy: {
        ref: heavy,
        density: 7,
        ccd: true,
        additionalSolverIterations: 2,
        dominanceGroup: 1,
        softCcdPrediction: 1,
      },
    }
    const made = Object.entries(all).map(([name, props], i) => body({ name, position: [3 * i, 1, 0], ...props }))
    const app = await mount([floor({ collisionGroups: P.interactionGroups(0) }), ...made])
    await app.frames(60)
    for (const name of Object.keys(all)) near(name, app.placeOf(name), 0.04)
    near('mass', heavy.current.mass(), 0.001, 7)
  },

  async 'props: changed while running'({ body, floor, mount, near }) {
    const nodes = (props) => [floor(), body({ name: 'box', position: [0, 3, 0], ...props })]
    const app = await mount(nodes({ type: 'fixed' }))
    const after = async (name, frames, props, physics, textbook) => {
      await app.update(nodes(props), physics)
      await app.frames(frames)
      near(name, app.placeOf('box'), 0.04, textbook)
    }
    await after('fixed', 30, { type: 'fixed' }, {}, v(0, 3))
    await after('paused', 30, { type: 'dynamic' }, { paused: true }, v(0, 3))
    await after('dynamic', 60, { type: 'dynamic' }, {}, v(0, 0.5))
    await after(
      'moved, in less gravity',
      60,
      { type: 'dynamic', position: [4, 5, 0] },
      { gravity: [0, -2, 0] },
      v(4, 4),
    )
  },

  async 'props: a kinematic platform moved before each step'({ h, P, body, box, mount, ref, near }) {
    const platform = ref()
    let time = 0
    function move(world) {
      time += world.timestep
      platform.current.setNextKinematicTranslation(v(time ** 2 / 2, time ** 2 / 4))
    }
    const Mover = () => P.useBeforePhysicsStep(move)
    const slab = body({ ref: platform, type: 'kinematicPosition' }, box([4, 1, 4]))
    const app = await mount([slab, body({ name: 'rider', position: [0, 1, 0] }), h(Mover)], {
      timeStep: 1 / 120,
      interpolate: true,
    })
    await app.frames(120)
    near('rider', app.placeOf('rider'), 0.05, v(2, 2))
  },

  async 'instances: fall, and take an impulse'({ h, P, THREE, floor, mount, ref, near, same }) {
    const [made, drawn] = [ref(), ref()]
    const instances = range(24).map((key) => ({
      key,
      position: [3 * (key % 6), 1.5, 3 * Math.floor(key / 6)],
      scale: 1 + (key % 2),
    }))
    const cubes = h('instancedMesh', { ref: drawn, args: [undefined, undefined, 24] }, h('boxGeometry'))
    const app = await mount([floor(), h(P.InstancedRigidBodies, { ref: made, instances, colliders: 'cuboid' }, cubes)])
    const placeOf = (i) => new THREE.Vector3().fromArray(drawn.current.instanceMatrix.array, 16 * i + 12)
    await app.frames(90)
    same('bodies', [made.current.length, app.context.world.bodies.len()])
    near('at rest', [placeOf(0), placeOf(7), placeOf(23)], 0.02, [0, 0.5, 0, 3, 1, 3, 15, 1, 9])
    made.current[7].applyImpulse(v(0, 40), true)
    await app.frames(30)
    near('one jumps', [placeOf(6).y, placeOf(7).y], 0.03, [0.5, 2.25])
  },
}
