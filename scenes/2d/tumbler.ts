import { Body, Circle, Vec2 } from 'clatter-physics/2d'
import type { Scene } from '../scene'
import { add, createWorld, rectangle } from './parts'

const RADIUS = 10

export const tumbler: Scene = {
  title: 'Tumbler',
  description: 'A kinematic drum of six walls turns by its own velocity, whatever is inside.',
  focus: { x: 0, y: 0, width: 26, height: 29 },
  create() {
    const world = createWorld()
    const drum = new Body({ type: Body.KINEMATIC, angularVelocity: 0.5 })
    for (let side = 0; side < 6; side++) {
      const angle = (side * Math.PI) / 3
      drum.addShape(rectangle(0.5, 1.18 * RADIUS), new Vec2(RADIUS, 0).rotate(angle), angle)
      drum.addShape(rectangle(2.5, 0.3), new Vec2(RADIUS - 1.25, 0).rotate(angle), angle)
    }
    world.addBody(drum)

    const shapes = [rectangle(0.34, 0.34), new Circle(0.18)]
    const load = Array.from({ length: 784 }, (_, i) =>
      add(world, shapes[i % 3 ? 0 : 1], ((i % 28) - 13.5) * 0.38, (Math.floor(i / 28) - 13.5) * 0.38, 0.1),
    )
    const inside = (): number => load.filter((body) => body.position.length() < 1.16 * RADIUS).length
    return { world, report: () => `${inside()} of ${load.length} bodies inside` }
  },
}
