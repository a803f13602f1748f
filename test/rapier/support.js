import assert from 'node:assert/strict'
import R from 'clatter-physics/rapier3d'
import { near } from '../support/kit.js'

export { near, R }
export const { RigidBodyDesc: B, ColliderDesc: C, JointData: J } = R

export const v = (x = 0, y = 0, z = 0) => ({ x, y, z })
export const NO_TURN = { x: 0, y: 0, z: 0, w: 1 }
export const aboutZ = (angle) => ({ x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) })
export const cube = () => C.cuboid(0.5, 0.5, 0.5)
export const loud = (desc) => desc.setActiveEvents(R.ActiveEvents.COLLISION_EVENTS)

export function nearVector(actual, expected, tolerance = 1e-4) {
  const gap = Math.hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z)
  assert.ok(gap <= tolerance, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)} ± ${tolerance}`)
}

/** A world with a gravity of 10 and, unless that is 0, a floor whose top is at y = 0. */
export function stage(gravity = 10) {
  const world = new R.World(v(0, -gravity))
  const queue = new R.EventQueue(false)
  return {
    world,
    queue,
    floor: gravity ? world.createCollider(C.cuboid(50, 1, 50).setTranslation(0, -1, 0)) : null,
    add(desc, { x, y, z }, ...colliders) {
      const body = world.createRigidBody(desc.setTranslation(x, y, z))
      for (const collider of colliders.length > 0 ? colliders : [cube()]) world.createCollider(collider, body)
      return body
    },
    put: (desc, { x, y, z }) => world.createCollider(desc.setTranslation(x, y, z)),
    /** Returns the collision events, as `[handle, handle, started]`. */
    run(steps, before, hooks) {
      for (let i = 0; i < steps; i++) {
        before?.(i)
        world.step(queue, hooks)
      }
      const events = []
      queue.drainCollisionEvents((...event) => events.push(event))
      return events
    },
  }
}
