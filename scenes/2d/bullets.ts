import { Circle, Vec2 } from 'clatter-physics/2d'
import type { Scene } from '../scene'
import { add, createWorld, rectangle } from './parts'

const SPEED = 300

export const bullets: Scene = {
  title: 'Bullets',
  description: 'Each shot covers 5 m in a step. The walls are 4 cm thick, and no flag is set.',
  focus: { x: 0, y: 0, width: 14, height: 10 },
  create() {
    const world = createWorld()
    world.defaultContactMaterial.restitution = 0.7
    for (const side of [-1, 1]) {
      add(world, rectangle(0.04, 7.04), 6 * side, 0)
      add(world, rectangle(12.04, 0.04), 0, 3.5 * side)
    }
    for (const x of [0, 2, 4]) add(world, rectangle(0.1, 2), x, -2.48, 3)

    const shots = Array.from({ length: 12 }, (_, i) => add(world, new Circle(0.1), -5, i / 2 - 2.75, 0.02))
    // Every quarter of a second the next shot is fired again from wherever it lies.
    world.addEventListener('postStep', () => {
      if (world.stepnumber % 15 === 1) {
        shots[Math.floor(world.stepnumber / 15) % shots.length].velocity = new Vec2(SPEED, 0).rotate(world.stepnumber)
      }
    })
    const escaped = (): number => shots.filter(({ position: { x, y } }) => Math.abs(x) > 6 || Math.abs(y) > 3.5).length
    return { world, report: () => `${escaped()} of ${shots.length} shots got out` }
  },
}
