import { Capsule, Circle, Polygon, Vec2 } from 'clatter-physics/2d'
import { countAwake, type Scene, seededRandom } from '../scene'
import { add, createWorld, rectangle } from './parts'

const COUNT = 4000
const COLUMNS = 80

export const pile: Scene = {
  title: 'Pile of 4,000',
  description: 'Circles, boxes, capsules and pentagons. Drag one through the rest.',
  focus: { x: 0, y: 15, width: 66, height: 38 },
  create() {
    const world = createWorld()
    add(world, rectangle(62, 1), 0, -0.5)
    for (const x of [-30.5, 30.5]) add(world, rectangle(1, 30), x, 15)

    // Any number of bodies may share one shape.
    const pentagon = new Polygon([0, 1, 2, 3, 4].map((corner) => new Vec2(0.3, 0).rotate(corner * 0.4 * Math.PI)))
    const shapes = [new Circle(0.27), rectangle(0.46, 0.46), new Capsule(0.16, 0.32), pentagon]
    const random = seededRandom(1)
    for (let i = 0; i < COUNT; i++) {
      const x = ((i % COLUMNS) - COLUMNS / 2) * 0.7 + random(0.3, 0.4)
      const body = add(world, shapes[Math.floor(random(0, 4))], x, 2 + Math.floor(i / COLUMNS) * 0.8, 1)
      body.angle = random(0, Math.PI)
    }
    return { world, report: () => countAwake(world) }
  },
}
