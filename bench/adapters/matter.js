// matter-js and its drop-in. It works in pixels and in velocities per 1/60 s; y stays up, with gravity negative.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'

const PX = 40
const pixels = ([x, y]) => ({ x: x * PX, y: y * PX })

/** Query.ray lists the bodies crossed but not where, so the nearest crossing is found here. */
function crossing(vertices, from, dx, dy) {
  let nearest = Infinity
  for (let i = 0; i < vertices.length; i++) {
    const a = vertices[i],
      b = vertices[(i + 1) % vertices.length]
    const ex = b.x - a.x,
      ey = b.y - a.y,
      ox = a.x - from.x,
      oy = a.y - from.y
    const across = dx * ey - dy * ex
    const t = (ox * ey - oy * ex) / across,
      u = (ox * dy - oy * dx) / across
    if (t >= 0 && u >= 0 && u <= 1 && t < nearest) nearest = t
  }
  return nearest
}

export function load(module) {
  const { Bodies, Body, Composite, Constraint, Engine, Query, Sleeping } = module.Engine ? module : module.default
  const material = { friction: FRICTION, frictionAir: 0, restitution: 0, density: DENSITY / PX ** 2 }

  function create(shape, position) {
    const { x, y } = pixels(position)
    if (shape.kind === 'ball') return Bodies.circle(x, y, shape.radius * PX, { ...material })
    if (shape.kind === 'box')
      return Bodies.rectangle(x, y, 2 * shape.half[0] * PX, 2 * shape.half[1] * PX, { ...material })
    if (shape.kind === 'hull')
      return Body.create({ ...material, position: { x, y }, vertices: shape.points.map(pixels) })
    const parts = shape.parts.map((part) =>
      create(
        part.shape,
        part.offset.map((c, k) => c + position[k]),
      ),
    )
    return Body.create({ ...material, parts })
  }

  return ({ sleep }) => {
    const engine = Engine.create({ enableSleeping: sleep, gravity: { x: 0, y: -1, scale: (GRAVITY * PX) / 1e6 } })
    const bodies = [],
      turning = []
    return {
      add(id, { type, shape, position, angle, velocity, spin, restless }) {
        const body = (bodies[id] = create(shape, position))
        if (angle) Body.setAngle(body, angle)
        if (restless) body.sleepThreshold = 0
        if (type === 'dynamic') {
          Body.setVelocity(body, pixels([velocity[0] * DT, velocity[1] * DT]))
          if (spin) Body.setAngularVelocity(body, spin * DT)
        } else Body.setStatic(body, true)
        // There is no kinematic type: a static body is turned by hand, with its velocity updated.
        if (type === 'kinematic') turning.push({ body, spin })
        Composite.add(engine.world, body)
      },
      remove: (id) => Composite.remove(engine.world, bodies[id]),
      join({ a, b, pivotA, pivotB }) {
        const pin = {
          bodyA: bodies[a],
          bodyB: bodies[b],
          pointA: pixels(pivotA),
          pointB: pixels(pivotB),
          length: 0,
          stiffness: 0.7,
        }
        Composite.add(engine.world, Constraint.create(pin))
      },
      putToSleep: (id) => Sleeping.set(bodies[id], true),
      step() {
        for (const { body, spin } of turning) Body.setAngle(body, body.angle + spin * DT, true)
        Engine.update(engine, 1000 * DT)
      },
      read(out) {
        for (let id = 0; id < bodies.length; id++) {
          const body = bodies[id]
          if (body.isStatic || (sleep && body.isSleeping)) continue
          const p = body.position
          out[3 * id] = p.x / PX
          out[3 * id + 1] = p.y / PX
          out[3 * id + 2] = body.angle
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const from = { x: rays[r] * PX, y: rays[r + 1] * PX }
          const dx = rays[r + 3] * PX,
            dy = rays[r + 4] * PX,
            reach = rays[r + 6]
          let nearest = Infinity
          for (const { body } of Query.ray(bodies, from, { x: from.x + dx * reach, y: from.y + dy * reach })) {
            nearest = Math.min(nearest, crossing(body.vertices, from, dx, dy))
          }
          out[i] = nearest <= reach ? nearest : -1
        }
      },
    }
  }
}
