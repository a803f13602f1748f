// Driving a cannon program: the Demo stand-in, the 0.6.2 names, what is observed, and altered engines.
import { seeded } from './page.js'

/** The renames a user makes when moving from cannon 0.6.2 to cannon-es, done as patches and one subclass. */
export function withOldNames(CANNON) {
  const alias = (Class, old, now) =>
    (Class.prototype[old] ??= function (...args) {
      return this[now](...args)
    })
  alias(CANNON.World, 'add', 'addBody')
  alias(CANNON.World, 'remove', 'removeBody')
  alias(CANNON.Body, 'computeAABB', 'updateAABB')
  alias(CANNON.Vec3, 'norm', 'length')
  alias(CANNON.Vec3, 'norm2', 'lengthSquared')
  alias(CANNON.Vec3, 'mult', 'scale')
  class ConvexPolyhedron extends CANNON.ConvexPolyhedron {
    constructor(vertices, faces) {
      super({ vertices, faces })
    }
  }
  return { ...CANNON, ConvexPolyhedron }
}

/** Reads a shape the way the demos' renderers do when they build its mesh. */
function outline(CANNON, shape) {
  const { types } = CANNON.Shape
  if (shape.type === types.BOX) return [shape.halfExtents]
  if (shape.type === types.CONVEXPOLYHEDRON) return shape.faces.flat().map((i) => shape.vertices[i])
  if (shape.type === types.HEIGHTFIELD) {
    shape.getConvexTrianglePillar(0, 0, true)
    return [shape.pillarOffset, ...shape.pillarConvex.vertices]
  }
  if (shape.type !== types.TRIMESH) return []
  const corners = [0, 1, 2].map(() => new CANNON.Vec3())
  shape.getTriangleVertices(0, ...corners)
  return corners
}

/** Stand-in for the Demo class of cannon and cannon-es. Builds scene number `index` and lists all in `titles`. */
export function demoClass(CANNON, index, titles) {
  return class Demo extends CANNON.EventTarget {
    world = new CANNON.World()
    #scenes = []
    getWorld() {
      return this.world
    }
    addScene(title, build) {
      titles.push(title)
      this.#scenes.push(build)
    }
    addVisual(body) {
      if (!(body instanceof CANNON.Body)) throw new Error('addVisual: not an instance of Body')
      const points = body.shapes.flatMap((shape, i) => [
        body.shapeOffsets[i],
        body.shapeOrientations[i],
        ...outline(CANNON, shape),
      ])
      if (!points.every((p) => Number.isFinite(p.x + p.y + p.z)))
        throw new Error('addVisual: shape geometry is not finite')
    }
    addVisuals(bodies) {
      bodies.forEach((body) => this.addVisual(body))
    }
    addVisualsInstanced(bodies) {
      this.addVisuals(bodies)
    }
    removeVisual() {}
    start() {
      this.#scenes[index]()
      const animate = () => {
        requestAnimationFrame(animate)
        for (const body of this.world.bodies) body.preStep?.() // a 0.6.2 callback that cannon-es dropped
        this.world.step(1 / 60, 1 / 60, 3)
      }
      requestAnimationFrame(animate)
    }
  }
}

/** Holds the accelerator down from one second on; only the vehicle programs listen. */
export function pressForward(page) {
  page.window.setTimeout(() => page.document.fire('keydown', { key: 'ArrowUp', code: 'ArrowUp', keyCode: 38 }), 1000)
}

/** Changes one world of the original library. See ENSEMBLE and CONTROLS in outcome.js. */
function alter(CANNON, world, { nudge = 0, seed = 1, iterations = 1, substeps = 1, fault }) {
  const [step, dispatch, seen, random] = [world.internalStep, world.dispatchEvent, new WeakSet(), seeded(seed)]
  world.internalStep = (dt) => {
    if (fault === 'frozen') return ['preStep', 'postStep'].forEach((type) => world.dispatchEvent({ type }))
    if (fault === 'no collisions') world.broadphase.collisionPairs = () => {}
    if (fault === 'no constraints') world.constraints.forEach((c) => c.disable())
    for (const body of world.bodies) {
      if (seen.has(body) || body.type !== CANNON.Body.DYNAMIC) continue
      seen.add(body)
      for (const k of 'xyz') body.position[k] += nudge * (body.boundingRadius || 0.1) * (2 * random() - 1)
    }
    const solver = world.solver
    const settings = { iterations: solver.iterations, tolerance: solver.tolerance }
    if (iterations > 1)
      Object.assign(solver, { iterations: solver.iterations * iterations, tolerance: solver.tolerance / iterations })
    const loads = substeps > 1 ? world.bodies.map((b) => [b, b.force.clone(), b.torque.clone()]) : []
    for (let left = substeps - 1; left >= 0; left--) {
      for (const [body, force, torque] of loads) {
        body.force.copy(force)
        body.torque.copy(torque)
      }
      world.dispatchEvent = (event) => (left && event.type === 'postStep' ? world : dispatch.call(world, event))
      step.call(world, dt / substeps)
    }
    Object.assign(solver, settings)
  }
}

export function drive(CANNON, variant) {
  let world
  class World extends CANNON.World {
    constructor(...args) {
      super(...args)
      // eslint-disable-next-line @typescript-eslint/no-this-alias -- the program keeps its world to itself
      world = this
      if (variant) alter(CANNON, this, variant)
    }
  }
  return {
    lib: { ...CANNON, World },
    seconds: () => world.time,
    bodies: () => world.bodies,
    moves: (body) => body.type !== CANNON.Body.STATIC,
    position: ({ position: p }) => [p.x, p.y, p.z],
    rotation: ({ quaternion: q }) => [q.x, q.y, q.z, q.w],
    velocity: ({ velocity: v, angularVelocity: w }) => [v.x, v.y, v.z, w.x, w.y, w.z],
    size: (body) => 2 * body.boundingRadius,
    jointErrors: () =>
      world.constraints.map(({ bodyA, bodyB, pivotA, pivotB, distance }) =>
        pivotA
          ? bodyA.pointToWorldFrame(pivotA).distanceTo(bodyB.pointToWorldFrame(pivotB))
          : Math.abs(bodyA.position.distanceTo(bodyB.position) - distance),
      ),
    kick(body) {
      body.wakeUp()
      body.velocity.set(3, 3, 3)
    },
    /** Renderers draw this, so it must follow the body. `stride` is how far the body went in the last frame. */
    inconsistency(body, stride) {
      if (!(body.interpolatedPosition.distanceTo(body.position) < 2 * stride + body.boundingRadius + 0.1))
        return 'interpolatedPosition is far from position'
    },
  }
}
