import Matter from 'clatter-physics/matter'

export { near } from '../support/basics.js'

export const STEP = 1000 / 60
/** The default gravity, in px per update². */
export const GRAVITY = 0.001 * STEP * STEP
export const STATIC = { isStatic: true }
export const IDEAL = { restitution: 1, friction: 0, frictionAir: 0 }

/** An engine and shorthands for filling it. The floor's top is at y = 0, and y points down. */
export function scene({ gravity = 1, library = Matter, ...options } = {}) {
  const { Bodies, Composite, Constraint, Engine, Events } = library
  const engine = Engine.create({ gravity: { y: gravity }, ...options })
  const add = (thing) => (Composite.add(engine.world, thing), thing)
  return {
    engine,
    world: engine.world,
    add,
    box: (x, y, width, height, options) => add(Bodies.rectangle(x, y, width, height, options)),
    ball: (x, y, radius, options) => add(Bodies.circle(x, y, radius, options)),
    floor: () => add(Bodies.rectangle(0, 50, 20000, 100, STATIC)),
    constrain: (options) => add(Constraint.create(options)),
    on: (names, listener) => Events.on(engine, names, listener),
    run(updates, after, delta = STEP) {
      for (let i = 0; i < updates; i++) {
        Engine.update(engine, delta)
        after?.(i)
      }
    },
  }
}

/** Collects what the library warns of during one test. */
export function captureWarnings(t) {
  const messages = []
  Matter.Common._warnedOnce = {}
  t.mock.method(console, 'warn', (...parts) => messages.push(parts.join(' ')))
  return messages
}
