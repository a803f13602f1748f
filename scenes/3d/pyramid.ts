import { Sphere } from 'clatter-physics/3d'
import { countAwake, type Scene } from '../scene'
import { add, addFloor, createWorld, cuboid } from './parts'

const LAYERS = 12

export const pyramid: Scene = {
  title: 'Pyramid',
  description: 'Twelve layers stand firm and fall asleep, until the ball comes down.',
  focus: { x: 0, y: 6, width: 30, height: 22 },
  create() {
    const world = createWorld()
    addFloor(world)
    const box = cuboid(1, 1, 1)
    for (let layer = 0; layer < LAYERS; layer++) {
      const offsets = Array.from({ length: LAYERS - layer }, (_, i) => (i - (LAYERS - layer - 1) / 2) * 1.05)
      for (const x of offsets) for (const z of offsets) add(world, box, x, layer + 0.5, z, 1)
    }
    add(world, new Sphere(1.6), -24, 2, 0, 200).velocity.set(8, 15.5, 0)
    return { world, report: () => countAwake(world) }
  },
}
