// Units are SI, y is up, and a step is 1/60 s.
import { times } from '../lib/figures.js'

export const DT = 1 / 60

/** An empty world. `effort` multiplies the solver's iterations. */
export function stage(C, effort) {
  const v = (x = 0, y = 0, z = 0) => new C.Vec3(x, y, z)
  const world = new C.World()
  world.solver.iterations *= effort

  // Bodies are made unturned, because cannon takes their inertia from the bounding box that they have at that moment.
  const add = (shape, mass, position, options) => {
    const body = new C.Body({ mass, shape, position: v(...position), ...options })
    world.addBody(body)
    return body
  }
  const cuboid = (...halves) => new C.Box(v(...halves))
  const s = {
    C,
    world,
    v,
    add,
    cuboid,
    /** The number of steps that have begun. */
    step: 0,
    tune({ gravity = 9.82, friction = 0.3, restitution = 0 } = {}) {
      world.gravity.set(0, -gravity, 0)
      Object.assign(world.defaultContactMaterial, { friction, restitution })
      return s
    },
    /** Its top is at y = 0. */
    ground: (kind = 'plane') =>
      kind === 'plane'
        ? add(new C.Plane(), 0, [0, 0, 0], { quaternion: new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0) })
        : add(cuboid(80, 1, 80), 0, [0, -1, 0]),

    /** A player with its feet at the origin. Only a 'ball' can turn. */
    player({ build, radius, mass, linearDamping = 0.01, angularDamping = 0.01 }) {
      const [shape, y] =
        build === 'box' ? [cuboid(radius, 2 * radius, radius), 2 * radius] : [new C.Sphere(radius), radius]
      return add(shape, mass, [0, y, 0], { linearDamping, angularDamping, fixedRotation: build !== 'ball' })
    },

    /** Calls `before` ahead of each step. Returns what `read` gives after each. */
    run: (count, before, read) =>
      times(count, (i) => {
        s.step++
        before?.(i)
        world.step(DT)
        return read?.(i)
      }),
    watch: (count, read) => s.run(count, undefined, read),
  }
  return s
}

export const drawGravity = (r) => r.pick(9.82, 9.82, r.between(10, 30))
export const drawFriction = (r) => r.pick(0, 0.3, r.spread(0.001, 0.05), r.spread(0.001, 0.4))
export const drawDamping = (r) => r.pick(0.01, r.between(0.1, 0.95))
export const drawPlayer = (r, ...builds) => ({
  build: r.pick(...builds),
  radius: r.between(0.25, 1),
  mass: r.spread(1, 80),
})
