import { type Body, Capsule, Plane, type ShapeContact, type World } from 'clatter-physics/2d'
import type { Scene, Stage } from '../scene'
import { add, createWorld, rectangle } from './parts'

export const LEVELS = [2, 4, 6]
const THICKNESS = 0.2
const HALF_HEIGHT = 0.55
/** Enough to clear one level. */
const JUMP_SPEED = 7.2

export const platform: Scene<Stage<World> & { jumper: Body; feet(): number }> = {
  title: 'One-way platforms',
  description: 'The jumper passes up through each platform and lands on top. A listener vetoes the other contacts.',
  focus: { x: 0, y: 4, width: 10, height: 11 },
  create() {
    const world = createWorld()
    add(world, new Plane(), 0, 0)
    const platforms = LEVELS.map((top, i) => add(world, rectangle(6 - 1.5 * i, THICKNESS), 0, top - THICKNESS / 2))
    const jumper = add(world, new Capsule(0.3, 2 * (HALF_HEIGHT - 0.3)), 0, HALF_HEIGHT, 60)
    jumper.fixedRotation = true
    const feet = (): number => jumper.position.y - HALF_HEIGHT

    // A platform is solid only to feet that are above it.
    for (const ledge of platforms) {
      ledge.addEventListener('preSolve', (contact: ShapeContact) => (contact.enabled = feet() > ledge.position.y))
    }

    // Jump every second and a half. From the top, hop off the side, and start again.
    world.addEventListener('postStep', () => {
      if (world.stepnumber % 90 !== 10) return
      const isOnTop = feet() > LEVELS[LEVELS.length - 1] - 0.1
      if (isOnTop) jumper.velocity.set(2.8, 3)
      else jumper.velocity.set(-jumper.position.x / 1.1, JUMP_SPEED)
    })
    return { world, jumper, feet, report: () => `On level ${LEVELS.filter((top) => feet() > top - 0.1).length}` }
  },
}
