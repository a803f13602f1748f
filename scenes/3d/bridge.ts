import { type Body, DistanceConstraint, Vec3, type World } from 'clatter-physics/3d'
import { countAwake, type Scene, type Stage } from '../scene'
import { add, addFloor, createWorld, cuboid } from './parts'

const PLANKS = 16
const PITCH = 0.75
const PLANK_LENGTH = 0.6
const HALF_SPAN = (PLANKS * PITCH) / 2

export const bridge: Scene<Stage<World> & { cargo: Body[] }> = {
  title: 'Rope bridge',
  description: 'Each plank is tied to the next by two ropes, which pull and never push.',
  focus: { x: 0, y: -1, width: 19, height: 11 },
  create() {
    const world = createWorld()
    addFloor(world, -4)
    const [left, right] = [-1, 1].map((side) => add(world, cuboid(3, 4, 4), side * (HALF_SPAN + 1.5), -2, 0))
    const shape = cuboid(PLANK_LENGTH, 0.1, 2.6)
    const planks = Array.from({ length: PLANKS }, (_, i) => add(world, shape, (i + 0.5) * PITCH - HALF_SPAN, 0, 0, 10))

    const chain = [left, ...planks, right]
    for (let i = 0; i <= PLANKS; i++) {
      const [a, b] = [chain[i], chain[i + 1]]
      const from = a === left ? -HALF_SPAN : a.position.x + PLANK_LENGTH / 2
      const to = b === right ? HALF_SPAN : b.position.x - PLANK_LENGTH / 2
      for (const z of [-1.2, 1.2]) {
        const [pivotA, pivotB] = [a.pointToLocalFrame(new Vec3(from, 0, z)), b.pointToLocalFrame(new Vec3(to, 0, z))]
        world.addConstraint(new DistanceConstraint(a, b, { pivotA, pivotB, limits: { upper: to - from + 0.015 } }))
      }
    }

    const cargo = [-3, -1.5, 0, 1.5, 3].map((x) => add(world, cuboid(0.9, 0.9, 0.9), x, 0.6, 0, 15))
    return { world, cargo, report: () => countAwake(world) }
  },
}
