// cannon-es, its drop-in, and clatter-physics/3d. Without `sweepAndPrune`, the broadphase is left alone.
// The solver is left on its defaults for all three.
import { DT, FRICTION, GRAVITY, massOf, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

export function load(module, { sweepAndPrune, pool }) {
  const C = module.World ? module : module.default
  const { Body, Vec3 } = C
  const vec = (v) => new Vec3(v[0], v[1], v[2])
  const shapeOf = cached((shape) => {
    if (shape.kind === 'ball') return new C.Sphere(shape.radius)
    if (shape.kind === 'box') return new C.Box(vec(shape.half))
    if (shape.kind === 'hull')
      return new C.ConvexPolyhedron({ vertices: shape.points.map(vec), faces: shape.faces.map((f) => [...f]) })
    if (shape.kind === 'cylinder') return new C.SmoothCylinder(shape.radius, shape.radius, shape.height)
    return new C.Trimesh(shape.vertices, shape.indices, { concave: shape.kind === 'concave' })
  })
  const types = { static: Body.STATIC, kinematic: Body.KINEMATIC, dynamic: Body.DYNAMIC }
  const { SLEEPING } = Body

  return ({ sleep }) => {
    const world = new C.World({ gravity: new Vec3(0, -GRAVITY, 0), allowSleep: sleep })
    if (pool) world.threadPool = pool
    world.defaultContactMaterial.friction = FRICTION
    world.defaultContactMaterial.restitution = 0
    if (sweepAndPrune) {
      world.broadphase = new C.SAPBroadphase(world)
      world.broadphase.useBoundingBoxes = true
    }
    const bodies = [],
      moving = []
    const from = new Vec3(),
      to = new Vec3(),
      result = new C.RaycastResult(),
      options = { skipBackfaces: true }
    return {
      native: world,
      toBytes: () => world.toBytes(),
      fromBytes: (bytes) => C.World.fromBytes(bytes),
      add(id, { type, shape, position, quaternion, velocity, spin, restless }) {
        moving[id] = type === 'dynamic'
        const body = (bodies[id] = new Body({
          type: types[type],
          mass: moving[id] ? massOf(shape) : 0,
          position: vec(position),
          velocity: vec(velocity),
          angularVelocity: new Vec3(0, 0, spin),
          linearDamping: 0,
          angularDamping: 0,
          allowSleep: !restless,
        }))
        if (shape.parts) for (const part of shape.parts) body.addShape(shapeOf(part.shape), vec(part.offset))
        else body.addShape(shapeOf(shape))
        // Turned only now: cannon-es takes inertia from the bounding box a body has when a shape is added.
        body.quaternion.set(quaternion[0], quaternion[1], quaternion[2], quaternion[3])
        body.aabbNeedsUpdate = true
        world.addBody(body)
      },
      remove: (id) => world.removeBody(bodies[id]),
      join: ({ a, b, pivotA, pivotB }) =>
        world.addConstraint(new C.PointToPointConstraint(bodies[a], vec(pivotA), bodies[b], vec(pivotB))),
      putToSleep: (id) => bodies[id].sleep(),
      step: () => world.step(DT),
      read(out) {
        for (let id = 0, at = 0; id < bodies.length; id++, at += 7) {
          const body = bodies[id]
          if (!moving[id] || (sleep && body.sleepState === SLEEPING)) continue
          const p = body.position,
            q = body.quaternion
          out[at] = p.x
          out[at + 1] = p.y
          out[at + 2] = p.z
          out[at + 3] = q.x
          out[at + 4] = q.y
          out[at + 5] = q.z
          out[at + 6] = q.w
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          from.set(rays[r], rays[r + 1], rays[r + 2])
          to.set(from.x + rays[r + 3] * reach, from.y + rays[r + 4] * reach, from.z + rays[r + 5] * reach)
          world.raycastClosest(from, to, options, result)
          out[i] = result.hasHit ? result.distance : -1
        }
      },
    }
  }
}
