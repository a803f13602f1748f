// Somebody who only reads a game's world, at any moment, with dice of their own.
import { Dice } from '../support/dice.js'

export function onlooker(seed) {
  let calls = 0
  return (_, { world, bodies, kit }) => {
    const dice = new Dice(Math.imul(~seed, 7919) + 104729 * calls++, 0)
    const point = () => kit.vec(dice.number(-4, 4), dice.number(-4, 4), dice.number(-1, 1))
    const reads = [
      () => [world.hash(), world.bodyHashes()],
      () => world.constraints.map(({ equations, reactionForce, angle }) => [equations, reactionForce, angle]),
      () => world.toJSON(),
      () => world.raycastClosest(point(), point(), {}, new kit.C.RaycastResult()),
      () => world.overlapShape(kit.ball(2), point()),
      () => world.slideShape(kit.ball(0.3), point(), point(), { filter: () => dice.chance(0.8) }),
      () => world.explain(dice.pick(bodies), dice.pick(bodies)),
      () => world.writePoses(new Float64Array(999), { movedOnly: true }),
      () => world.broadphase.regionOf?.(dice.pick(bodies)),
      () => world.bodies.map(({ shapes, aabb, shapeOffsets, invMass }) => [shapes, aabb, shapeOffsets, invMass]),
    ]
    try {
      dice.pick(reads)()
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError || /^(Kernel|Cannot)/.test(error.message)) throw error
    }
  }
}
