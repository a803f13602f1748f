import { Capsule, ConvexPolyhedron, Sphere, Vec3 } from 'clatter-physics/3d'
import { countAwake, type Scene, seededRandom } from '../scene'
import { add, addFloor, createWorld, cuboid } from './parts'

const COUNT = 2000
const SIDE = 11

export const pile: Scene = {
  title: 'Pile of 2,000',
  description: 'Spheres, boxes, capsules and rocks. Drag a body to move it, or the background to orbit.',
  focus: { x: 0, y: 3, width: 22, height: 17 },
  create() {
    const world = createWorld()
    addFloor(world)
    for (const edge of [-8, 8]) {
      add(world, cuboid(0.4, 2, 16.4), edge, 1, 0)
      add(world, cuboid(15.6, 2, 0.4), 0, 1, edge)
    }

    const random = seededRandom(1)
    const direction = (): Vec3 => new Vec3(random(-1, 1), random(-1, 1), random(-1, 1)).unit()
    const half = Array.from({ length: 6 }, () => direction().scale(0.4))
    const rock = ConvexPolyhedron.fromPoints([...half, ...half.map((point) => point.negate())])
    const shapes = [new Sphere(0.3), cuboid(0.48, 0.48, 0.48), new Capsule(0.2, 0.4), rock]
    for (let i = 0; i < COUNT; i++) {
      const [x, z] = [i % SIDE, Math.floor(i / SIDE) % SIDE].map((cell) => (cell - (SIDE - 1) / 2) * 0.9)
      const body = add(world, shapes[Math.floor(random(0, 4))], x, 1 + Math.floor(i / (SIDE * SIDE)) * 0.9, z, 1)
      body.quaternion.setFromAxisAngle(direction(), random(0, Math.PI))
    }
    return { world, report: () => countAwake(world) }
  },
}
