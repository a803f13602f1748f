import { DT, inBothDimensions as inBoth } from '../support/kit.js'

export { DT, G, near, record } from '../support/kit.js'

/** The gap that a character keeps, and the height of the usual one's origin over its soles. */
export const SKIN = 0.004
export const HALF_HEIGHT = 0.9

/** A world, with builders that take bounds in the x-y plane. */
function stageFor(kit, worldOptions) {
  const { C, vec, is3D } = kit
  const world = kit.makeWorld(worldOptions)
  const add = (...args) => kit.add(world, ...args)
  const block = ([left, right], [bottom, top], { mass = 0, depth = 5, ...options } = {}) =>
    add(kit.box((right - left) / 2, (top - bottom) / 2, depth), mass, (left + right) / 2, (bottom + top) / 2, options)
  const figures = { capsule: () => new C.Capsule(0.3, 1.2), box: () => kit.box(0.3, HALF_HEIGHT, 0.3) }

  function run(seconds, eachStep, dt = DT) {
    for (let i = 0; i < Math.round(seconds / dt); i++) {
      world.step(dt)
      eachStep?.(i)
    }
  }

  return {
    ...kit,
    world,
    add,
    block,
    run,
    floor: () => block([-50, 50], [-1, 0]),
    /** A mesh or a chain along a list of [x, y]. */
    terrain(profile) {
      const shape = is3D
        ? new C.Trimesh(
            profile.flatMap(([x, y]) => [x, y, -5, x, y, 5.3]),
            profile.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner)),
          )
        : new C.Chain(profile.map(([x, y]) => vec(x, y)))
      return add(shape, 0, 0, 0)
    },
    /** A character with its soles at a point, after a moment to find the ground. */
    spawn(x = 0, y = 0, { figure = 'capsule', ...options } = {}) {
      const hero = new C.Character({ shape: figures[figure](), position: vec(x, y + HALF_HEIGHT + SKIN), ...options })
      world.addBody(hero)
      run(2 * DT)
      return hero
    },
    soleOf: (hero) => hero.position.y - HALF_HEIGHT - SKIN,
  }
}

export const FIGURES = ['capsule', 'box']

export function inBothDimensions(define) {
  inBoth((kit) => define((options) => stageFor(kit, options), kit))
}
