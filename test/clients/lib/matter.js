// Driving a matter-js program: the globals it expects, what is observed, and altered engines.
import { dirname, join } from 'node:path'
import { clientPath, clientRequire, loadCommonJs, read } from './env.js'
import { seeded } from './page.js'
import { pathsOf } from './svg.js'

/** A plugin package, loaded so that its require('matter-js') gives `Matter`. */
export const loadPlugin = (Matter, name) =>
  loadCommonJs(read(clientPath(name, 'build', `${name}.js`)), { 'matter-js': Matter })

/** Runs an example file and returns its function. Its fetch and $.get read the demo folder beside the examples. */
export function loadExample(Matter, page, { file, key }, extra) {
  const asset = (url) => read(join(dirname(file), '../demo', url))
  const $ = (svg) => ({ find: () => ({ each: (visit) => pathsOf(svg).forEach((path, i) => visit(i, path)) }) })
  $.get = (url) => ({ done: (use) => use(asset(url)) })
  page.window.SVGPathSeg = {}
  page.window.DOMParser = class {
    parseFromString(svg) {
      return { querySelectorAll: () => pathsOf(svg) }
    }
  }
  page.window.decomp = clientRequire('poly-decomp')
  Object.assign(page.window, { Matter })
  const require = (name) => (name.startsWith('matter-') ? loadPlugin(Matter, name) : clientRequire(name))
  const fetch = async (url) => ({ text: async () => asset(url) })
  return page.run(`${read(file)}\n;return Example`, { Matter, Example: {}, require, $, fetch, ...extra })[key]
}

/** Changes a copy of the original library. See ENSEMBLE and CONTROLS in outcome.js. */
function alter(Matter, { nudge = 0, seed = 1, iterations = 1, substeps = 1, fault }) {
  const { Body, Composite, Engine, Events } = Matter
  const [update, seen, random] = [Engine.update, new WeakSet(), seeded(seed)]
  if (fault === 'no collisions') Matter.Detector.collisions = () => []
  if (fault === 'no constraints') Matter.Constraint.solveAll = () => {}
  Engine.update = (engine, delta = 1000 / 60) => {
    const { timing, events, positionIterations, velocityIterations } = engine
    const scaled = delta * timing.timeScale
    const event = { timestamp: (timing.timestamp += scaled), delta: scaled }
    Events.trigger(engine, 'beforeUpdate', event)
    const bodies = Composite.allBodies(engine.world)
    for (const body of bodies) {
      if (seen.has(body) || body.isStatic) continue
      seen.add(body)
      const shift = () => nudge * Math.sqrt(body.area / 4) * (2 * random() - 1)
      if (nudge) Body.translate(body, { x: shift(), y: shift() })
    }
    Object.assign(engine, {
      events: { ...events, beforeUpdate: [], afterUpdate: [] },
      positionIterations: positionIterations * iterations,
      velocityIterations: velocityIterations * iterations,
    })
    const loads = bodies.map((b) => [b, { ...b.force }, b.torque])
    timing.timestamp -= scaled
    for (let i = 0; i < substeps && fault !== 'frozen'; i++) {
      for (const [body, force, torque] of loads) {
        Object.assign(body.force, force)
        body.torque = torque
      }
      update(engine, delta / substeps)
    }
    timing.timestamp = event.timestamp
    Object.assign(engine, { events, positionIterations, velocityIterations })
    Events.trigger(engine, 'afterUpdate', event)
    return engine
  }
}

export function drive(Matter, variant) {
  if (variant) alter(Matter, variant)
  return {
    lib: Matter,
    seconds: (engine) => engine.timing.timestamp / 1000,
    bodies: (engine) => Matter.Composite.allBodies(engine.world),
    moves: (body) => !body.isStatic,
    position: ({ position: p }) => [p.x, p.y],
    rotation: ({ angle }) => [Math.sin(angle / 2), Math.cos(angle / 2)],
    velocity: ({ velocity: v, angularVelocity }) => [v.x, v.y, angularVelocity],
    size: (body) => Math.sqrt(body.area),
    jointErrors: (engine) =>
      Matter.Composite.allConstraints(engine.world)
        .filter((c) => c.bodyA || c.bodyB)
        .map((c) => Math.abs(Matter.Constraint.currentLength(c) - c.length)),
    kick(body) {
      Matter.Sleeping.set(body, false)
      Matter.Body.setVelocity(body, { x: 4, y: -4 })
    },
    /** Renderers and plugins read these every frame, so they must follow the body. */
    inconsistency(body) {
      const inside = (p) => ['x', 'y'].every((k) => p[k] > body.bounds.min[k] - 2 && p[k] < body.bounds.max[k] + 2)
      if (!inside(body.position)) return 'position lies outside bounds'
      if (!body.parts.every((part) => part.vertices.every(inside))) return 'vertices lie outside bounds'
    },
  }
}
