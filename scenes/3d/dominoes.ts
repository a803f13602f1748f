import { Quaternion, Vec3 } from 'clatter-physics/3d'
import type { Scene } from '../scene'
import { add, addFloor, createWorld, cuboid } from './parts'

const COUNT = 150
const SPACING = 0.55

export const dominoes: Scene = {
  title: 'Dominoes',
  description: 'Each one sleeps until the one before it strikes.',
  focus: { x: 0, y: 0, width: 16, height: 11 },
  create() {
    const world = createWorld()
    world.defaultContactMaterial.friction = 0.3
    addFloor(world)
    const shape = cuboid(0.55, 1, 0.14)
    let angle = 0
    const pieces = Array.from({ length: COUNT }, () => {
      const radius = 6.5 - 0.22 * angle
      const turn = new Quaternion().setFromAxisAngle(Vec3.UNIT_Y, angle)
      const { x, z } = turn.vmult(new Vec3(radius, 0, 0))
      const piece = add(world, shape, x, 0.5, z, 1)
      piece.quaternion = turn
      angle += SPACING / radius
      return piece
    })
    pieces[0].applyImpulse(new Vec3(0, 0, -0.8), new Vec3(0, 0.5, 0))
    const fallen = (): number => pieces.filter((piece) => piece.position.y < 0.42).length
    return { world, report: () => `${fallen()} of ${COUNT} dominoes down` }
  },
}
