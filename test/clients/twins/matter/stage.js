// Units are matter-js's own: pixels, y down, and velocities in px per update of 1/60 s.
import { times } from '../lib/figures.js'

export const DELTA = 1000 / 60
/** The force on a unit of mass that adds 1 px per update to its speed in one update. */
export const UNIT_FORCE = 1 / DELTA ** 2

/**
 * An empty world. `effort` multiplies only the iterations that are a matter of convergence. matter-js applies friction once
 * in each velocity iteration and a spring once in each constraint iteration, so those counts are part of a game's tuning.
 */
export function stage(Matter, effort, { rigidLinks }) {
  const { Bodies, Body, Composite, Constraint, Engine, Events } = Matter
  const engine = Engine.create()
  engine.positionIterations *= effort
  if (rigidLinks) engine.constraintIterations *= effort

  const add = (thing) => (Composite.add(engine.world, thing), thing)
  const box = (x, y, width, height, options) => add(Bodies.rectangle(x, y, width, height, { ...options }))
  const slab = (x, y, width, height, options) => box(x, y, width, height, { isStatic: true, ...options })
  const s = {
    Matter,
    engine,
    add,
    box,
    slab,
    /** The number of updates that have begun. */
    update: 0,
    gravity: (y) => ((engine.gravity.y = y), s),
    /** Its top is at y = 0. */
    floor: () => slab(0, 50, 20000, 100),
    ball: (x, y, radius, options) => add(Bodies.circle(x, y, radius, { ...options })),
    link: (options) => add(Constraint.create(options)),
    remove: (thing) => Composite.remove(engine.world, thing),
    on: (name, listener) => Events.on(engine, name, listener),
    send: (body, x, y = body.velocity.y) => Body.setVelocity(body, { x, y }),
    /** Applies the force that adds (x, y) to the velocity in one update. */
    push: (body, x, y = 0) =>
      Body.applyForce(body, body.position, { x: x * body.mass * UNIT_FORCE, y: y * body.mass * UNIT_FORCE }),

    /** An upright player with its feet at (0, 0). */
    player({ build, width, height, foot, friction = 0.1, frictionAir = 0.01 }) {
      const trunk = (options) => Bodies.rectangle(0, -height / 2, width, height, options)
      const surface = { friction, frictionAir }
      const body =
        build === 'footed'
          ? Body.create({
              parts: [trunk({}), Bodies.rectangle(0, 0, width / 2, 2 * foot, { isSensor: true })],
              ...surface,
            })
          : trunk(build === 'chamfered' ? { chamfer: { radius: width / 5 }, ...surface } : surface)
      Body.setInertia(body, Infinity)
      return add(body)
    },

    /** Calls `before` ahead of each update. Returns what `read` gives after each. */
    run: (count, before, read) =>
      times(count, (i) => {
        s.update++
        before?.(i)
        Engine.update(engine, DELTA)
        return read?.(i)
      }),
    watch: (count, read) => s.run(count, undefined, read),
  }
  return s
}

/** A new world with a player on its floor. */
export function standing(open, p) {
  const s = open().gravity(p.gravity ?? 1)
  s.floor()
  return [s, s.player(p)]
}

export const drawPlayer = (r) => ({
  build: r.pick('box', 'chamfered', 'footed'),
  width: r.between(20, 60),
  height: r.between(30, 90),
  foot: r.between(1, 8),
})
export const drawFriction = (r) => r.pick(0, 0.1, 0.1, r.spread(0.001, 0.1), r.spread(0.001, 0.1), r.between(0.1, 1))
export const drawAir = (r) => r.pick(0, 0.01, 0.01, r.spread(0.002, 0.08))
