// planck, with its default 8 velocity and 3 position iterations.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

const xy = ([x, y]) => ({ x, y })

export function load({ Box, Circle, Polygon, RevoluteJoint, World }) {
  const shapesOf = cached((shape) => {
    if (shape.kind === 'ball') return [new Circle(shape.radius)]
    if (shape.kind === 'box') return [new Box(shape.half[0], shape.half[1])]
    if (shape.kind === 'hull') return [new Polygon(shape.points.map(xy))]
    return shape.parts.map(({ shape: { half }, offset }) => new Box(half[0], half[1], xy(offset), 0))
  })

  return ({ sleep }) => {
    const world = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: sleep })
    const bodies = []
    const from = { x: 0, y: 0 },
      to = { x: 0, y: 0 }
    let nearest
    const clip = (fixture, point, normal, fraction) => (nearest = fraction)
    return {
      add(id, { type, shape, position, angle, velocity, spin, restless }) {
        const motion = type === 'static' ? {} : { linearVelocity: xy(velocity), angularVelocity: spin }
        bodies[id] = world.createBody({ type, position: xy(position), angle, allowSleep: !restless, ...motion })
        for (const part of shapesOf(shape)) bodies[id].createFixture(part, { density: DENSITY, friction: FRICTION })
      },
      remove: (id) => world.destroyBody(bodies[id]),
      join({ a, b, pivotA, pivotB }) {
        const anchors = { localAnchorA: xy(pivotA), localAnchorB: xy(pivotB), referenceAngle: 0 }
        world.createJoint(new RevoluteJoint({ bodyA: bodies[a], bodyB: bodies[b], collideConnected: true, ...anchors }))
      },
      putToSleep: (id) => bodies[id].setAwake(false),
      step: () => world.step(DT, 8, 3),
      read(out) {
        for (let id = 0; id < bodies.length; id++) {
          const body = bodies[id]
          if (!body.isDynamic() || !body.isAwake()) continue
          const p = body.getPosition()
          out[3 * id] = p.x
          out[3 * id + 1] = p.y
          out[3 * id + 2] = body.getAngle()
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          to.x = (from.x = rays[r]) + rays[r + 3] * reach
          to.y = (from.y = rays[r + 1]) + rays[r + 4] * reach
          nearest = -1
          world.rayCast(from, to, clip)
          out[i] = nearest < 0 ? -1 : nearest * reach
        }
      },
    }
  }
}
