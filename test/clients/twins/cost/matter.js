// Each workload sets a game up and returns one frame of it. A frame includes the update.
import { times } from '../lib/figures.js'

const DELTA = 1000 / 60

/** Boxes, circles and hexagons in turn, 25 to a row, none touching. */
function piece({ Bodies }, i, options) {
  const [x, y] = [60 * (i % 25), 60 * Math.floor(i / 25)]
  if (i % 3 === 0) return Bodies.rectangle(x, y, 36, 24, options)
  return i % 3 === 1 ? Bodies.circle(x, y, 16, options) : Bodies.polygon(x, y, 6, 18, options)
}

/** A top-down level without gravity. One body in `movingEvery` moves, by turning on the spot. */
function level(Matter, count, movingEvery) {
  const engine = Matter.Engine.create({ gravity: { y: 0 } })
  const bodies = times(count, (i) => piece(Matter, i, i % movingEvery ? { isStatic: true } : { frictionAir: 0 }))
  Matter.Composite.add(engine.world, bodies)
  for (const body of bodies) if (!body.isStatic) Matter.Body.setAngularVelocity(body, 0.02)
  return { engine, bodies, update: () => Matter.Engine.update(engine, DELTA) }
}

/** Twenty queries a frame in a level of 200 bodies, each at another place. */
const queries = (prepare) => (Matter) => {
  const { bodies, update } = level(Matter, 200, 4)
  const ask = prepare(Matter, bodies)
  let asked = 0
  return () => {
    update()
    return times(20, () => ask((++asked * 137) % 1440, (asked * 61) % 420).length)
  }
}

export const workloads = {
  'build-level': (Matter) => () => level(Matter, 500, 4).update(),

  bullets(Matter) {
    const { engine, update } = level(Matter, 100, 4)
    const volleys = []
    return () => {
      const volley = times(20, (i) => Matter.Bodies.circle(60 * i + 30, 330, 4, { frictionAir: 0 }))
      for (const bullet of volley) {
        Matter.Body.setVelocity(bullet, { x: 0, y: -15 })
        Matter.Composite.add(engine.world, bullet)
      }
      if (volleys.push(volley) > 10) for (const bullet of volleys.shift()) Matter.Composite.remove(engine.world, bullet)
      update()
    }
  },

  scale(Matter) {
    const { bodies, update } = level(Matter, 150, 1)
    let frame = 0
    return () => {
      const factor = frame++ % 40 < 20 ? 0.99 : 1 / 0.99
      for (const body of bodies) Matter.Body.scale(body, factor, factor)
      update()
    }
  },

  'query-collides': queries(({ Bodies, Body, Query }, bodies) => {
    const probe = Bodies.rectangle(0, 0, 50, 50)
    return (x, y) => (Body.setPosition(probe, { x, y }), Query.collides(probe, bodies))
  }),
  'query-point': queries(
    ({ Query }, bodies) =>
      (x, y) =>
        Query.point(bodies, { x, y }),
  ),
  'query-ray': queries(
    ({ Query }, bodies) =>
      (x, y) =>
        Query.ray(bodies, { x, y }, { x: x + 300, y: y + 100 }),
  ),
  'query-region': queries(
    ({ Query }, bodies) =>
      (x, y) =>
        Query.region(bodies, { min: { x, y }, max: { x: x + 200, y: y + 150 } }),
  ),

  'custom-renderer'(Matter) {
    const { engine, update } = level(Matter, 200, 2)
    return () => {
      update()
      let sum = 0
      for (const { bounds, vertices } of Matter.Composite.allBodies(engine.world)) {
        if (bounds.max.x < -100 || bounds.min.x > 2000 || bounds.max.y < -100 || bounds.min.y > 2000) continue
        for (const { x, y } of vertices) sum += x + y
      }
      return sum
    }
  },

  listeners(Matter) {
    const { Bodies, Body, Composite, Engine, Events } = Matter
    const engine = Engine.create()
    const hoppers = times(30, (i) =>
      Bodies.rectangle(60 * i, -20 - 5 * i, 30, 40, { inertia: Infinity, label: 'hopper' }),
    )
    Composite.add(engine.world, [Bodies.rectangle(900, 50, 4000, 100, { isStatic: true }), ...hoppers])
    const grounded = new Set()
    const listen = (name, note) =>
      Events.on(engine, name, ({ pairs }) => {
        for (const { bodyA, bodyB, collision } of pairs)
          if (collision.normal.y !== 0) note(bodyA.label === 'hopper' ? bodyA : bodyB)
      })
    listen('collisionStart', (body) => grounded.add(body))
    listen('collisionActive', (body) => grounded.add(body))
    listen('collisionEnd', (body) => grounded.delete(body))
    let frame = 0
    Events.on(engine, 'beforeUpdate', () => {
      frame++
      hoppers.forEach((body, i) => {
        const jumps = grounded.has(body) && (frame + 2 * i) % 60 === 0
        Body.setVelocity(body, { x: 0.1 * (60 * i - body.position.x), y: jumps ? -4 : body.velocity.y })
      })
    })
    return () => Engine.update(engine, DELTA)
  },
}
