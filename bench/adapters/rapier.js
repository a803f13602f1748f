// Rapier 2D and 3D, every build, on default integration parameters.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

const xyz = ([x, y, z]) => ({ x, y, z })

export async function load(module, { dim }) {
  const R = module.default ?? module
  await R.init()
  const { ColliderDesc, JointData, RigidBodyDesc } = R
  const flat = dim === 2

  function describe(shape) {
    if (shape.kind === 'ball') return [ColliderDesc.ball(shape.radius)]
    if (shape.kind === 'box') return [ColliderDesc.cuboid(...shape.half)]
    if (shape.kind === 'hull')
      return [ColliderDesc.convexHull(Float32Array.from(shape.points.flatMap((p) => p.slice(0, dim))))]
    if (shape.kind === 'mesh')
      return [ColliderDesc.trimesh(Float32Array.from(shape.vertices), Uint32Array.from(shape.indices))]
    if (shape.kind === 'cylinder') return [ColliderDesc.cylinder(shape.height / 2, shape.radius)]
    if (shape.kind === 'concave')
      return [ColliderDesc.convexDecomposition(Float32Array.from(shape.vertices), Uint32Array.from(shape.indices))]
    return shape.parts.map((part) => describe(part.shape)[0].setTranslation(...part.offset))
  }
  const collidersOf = cached((shape) => describe(shape).map((desc) => desc.setDensity(DENSITY).setFriction(FRICTION)))
  const factories = { static: 'fixed', kinematic: 'kinematicVelocityBased', dynamic: 'dynamic' }

  return ({ sleep }) => {
    const world = new R.World(xyz([0, -GRAVITY, 0]))
    world.timestep = DT
    const bodies = [],
      moving = []
    const point = xyz([0, 0, 0]),
      turn = { x: 0, y: 0, z: 0, w: 1 }
    const ray = new R.Ray(xyz([0, 0, 0]), xyz([0, 0, 0]))
    let out

    function copy2(body) {
      const p = body.translation(point),
        at = 3 * body.userData
      out[at] = p.x
      out[at + 1] = p.y
      out[at + 2] = body.rotation()
    }
    function copy3(body) {
      const p = body.translation(point),
        q = body.rotation(turn),
        at = 7 * body.userData
      out[at] = p.x
      out[at + 1] = p.y
      out[at + 2] = p.z
      out[at + 3] = q.x
      out[at + 4] = q.y
      out[at + 5] = q.z
      out[at + 6] = q.w
    }
    const copy = flat ? copy2 : copy3

    // In 0.21, world.step() ends by visiting every body in JavaScript for the sake of soft bodies. This skips that.
    const stepPipeline = () =>
      world.physicsPipeline.step(
        world.gravity,
        world.integrationParameters,
        world.islands,
        world.broadPhase,
        world.narrowPhase,
        world.bodies,
        world.colliders,
        world.softBodies,
        world.impulseJoints,
        world.multibodyJoints,
        world.ccdSolver,
      )

    return {
      toBytes: () => world.takeSnapshot(),
      fromBytes: (bytes) => R.World.restoreSnapshot(bytes),
      add(id, { type, shape, position, angle, quaternion: [x, y, z, w], velocity, spin, restless }) {
        const desc = RigidBodyDesc[factories[type]]()
          .setTranslation(...position)
          .setRotation(flat ? angle : { x, y, z, w })
          .setLinvel(...velocity)
          .setAngvel(flat ? spin : xyz([0, 0, spin]))
          .setCanSleep(sleep && !restless)
          .setUserData(id)
        bodies[id] = world.createRigidBody(desc)
        for (const collider of collidersOf(shape)) world.createCollider(collider, bodies[id])
        moving[id] = type === 'dynamic'
      },
      remove: (id) => world.removeRigidBody(bodies[id]),
      join({ a, b, pivotA, pivotB }) {
        world.createImpulseJoint(
          JointData[flat ? 'revolute' : 'spherical'](xyz(pivotA), xyz(pivotB)),
          bodies[a],
          bodies[b],
          true,
        )
      },
      step: world.softBodies ? stepPipeline : () => world.step(),
      read(poses) {
        out = poses
        if (sleep) world.forEachActiveRigidBody(copy)
        else for (let id = 0; id < bodies.length; id++) if (moving[id]) copy(bodies[id])
      },
      cast(rays, distances) {
        const { origin, dir } = ray
        for (let i = 0, r = 0; i < distances.length; i++, r += RAY_SIZE) {
          origin.x = rays[r]
          origin.y = rays[r + 1]
          origin.z = rays[r + 2]
          dir.x = rays[r + 3]
          dir.y = rays[r + 4]
          dir.z = rays[r + 5]
          distances[i] = world.castRay(ray, rays[r + 6], true)?.timeOfImpact ?? -1
        }
      },
    }
  }
}
