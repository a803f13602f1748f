import { Circle, Plane } from 'clatter-physics/2d'
import { countAwake, type Scene } from '../scene'
import { add, createWorld, rectangle } from './parts'

const ROWS = 40

export const pyramid: Scene = {
  title: 'Pyramid',
  description: 'Forty rows stand firm, until the ball comes down.',
  focus: { x: 0, y: 24, width: 70, height: 58 },
  create() {
    const world = createWorld()
    add(world, new Plane(), 0, 0)
    const box = rectangle(1, 1)
    for (let row = 0; row < ROWS; row++) {
      for (let i = 0; i < ROWS - row; i++) add(world, box, (i - (ROWS - row - 1) / 2) * 1.05, row + 0.5, 1)
    }
    add(world, new Circle(2.5), -32, 22, 400).velocity.set(5.5, 24)
    return { world, report: () => countAwake(world) }
  },
}
