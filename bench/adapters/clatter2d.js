// clatter-physics/2d, on its defaults.
import { DT, FRICTION, GRAVITY, massOf, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

export function load({ Body, Box, Circle, HingeConstraint, Polygon, RaycastResult, Vec2, World }, { pool }) {
  const vec = (v) => new Vec2(v[0], v[1])
  const shapeOf = cached((shape) => {
    if (shape.kind === 'ball') return new Circle(shape.radius)
    if (shape.kind === 'box') return new Box(vec(shape.half))
    return new Polygon(shape.points.map(vec))
  })
  const types = { static: Body.STATIC, kinematic: Body.KINEMATIC, dynamic: Body.DYNAMIC }
  const { SLEEPING } = Body

  return ({ sleep }) => {
    const world = new World({ gravity: new Vec2(0, -GRAVITY), allowSleep: sleep })
    if (pool) world.threadPool = pool
    world.defaultContactMaterial.friction = FRICTION
    world.defaultContactMaterial.restitution = 0
    const bodies = [],
      moving = []
    const from = new Vec2(0, 0),
      to = new Vec2(0, 0),
      result = new RaycastResult(),
      options = {}
    return {
      native: world,
      toBytes: () => world.toBytes(),
      fromBytes: (bytes) => World.fromBytes(bytes),
      add(id, { type, shape, position, angle, velocity, spin, restless }) {
        moving[id] = type === 'dynamic'
        const body = (bodies[id] = new Body({
          type: types[type],
          mass: moving[id] ? massOf(shape) : 0,
          position: vec(position),
          angle,
          velocity: vec(velocity),
          angularVelocity: spin,
          linearDamping: 0,
          angularDamping: 0,
          allowSleep: !restless,
        }))
        if (shape.parts) for (const part of shape.parts) body.addShape(shapeOf(part.shape), vec(part.offset))
        else body.addShape(shapeOf(shape))
        world.addBody(body)
      },
      remove: (id) => world.removeBody(bodies[id]),
      join({ a, b, pivotA, pivotB }) {
        world.addConstraint(
          new HingeConstraint(bodies[a], bodies[b], {
            pivotA: vec(pivotA),
            pivotB: vec(pivotB),
            collideConnected: true,
          }),
        )
      },
      step: () => world.step(DT),
      read(out) {
        for (let id = 0; id < bodies.length; id++) {
          const body = bodies[id]
          if (!moving[id] || (sleep && body.sleepState === SLEEPING)) continue
          const p = body.position
          out[3 * id] = p.x
          out[3 * id + 1] = p.y
          out[3 * id + 2] = body.angle
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          to.x = (from.x = rays[r]) + rays[r + 3] * reach
          to.y = (from.y = rays[r + 1]) + rays[r + 4] * reach
          world.raycastClosest(from, to, options, result)
          out[i] = result.hasHit ? result.distance : -1
        }
      },
    }
  }
}
