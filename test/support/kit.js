// The same few helpers for both dimensions, so that a test is written once. Scenes lie in the x-y plane.
// Importing this also has the kernel check its structures after every step.
import { describe } from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { Stepper } from '../../src/core/world/stepper.ts'

export { near } from './basics.js'

Stepper.validates = true

export const DT = 1 / 60
export const G = 10

export function run(world, seconds, eachStep) {
  for (let i = 0; i < Math.round(seconds / DT); i++) {
    eachStep?.(i)
    world.step(DT)
  }
}

/** Returns the list that the events will be added to. */
export function record(target, ...types) {
  const events = []
  for (const type of types) target.addEventListener(type, (event) => events.push({ ...event }))
  return events
}

export function kitFor(C, dimension) {
  const is3D = dimension === 3
  const vec = (x = 0, y = 0, z = 0) => (is3D ? new C.Vec3(x, y, z) : new C.Vec2(x, y))
  const rotation = (angle) => (is3D ? new C.Quaternion().setFromAxisAngle(vec(0, 0, 1), angle) : angle)
  const box = (x, y = x, z = Math.min(x, y)) => new C.Box(vec(x, y, z))

  function add(world, shape, mass, x, y, options) {
    const body = new C.Body({ shape, mass, position: vec(x, y), linearDamping: 0, angularDamping: 0, ...options })
    world.addBody(body)
    return body
  }

  return {
    C,
    is3D,
    vec,
    rotation,
    box,
    add,
    ball: (radius) => (is3D ? new C.Sphere(radius) : new C.Circle(radius)),
    /** Options for a turn about z. */
    turned: (angle) => (is3D ? { quaternion: rotation(angle) } : { angle }),
    spinning: (speed) => ({ angularVelocity: is3D ? vec(0, 0, speed) : speed }),
    spinOf: (body) => (is3D ? body.angularVelocity.z : body.angularVelocity),
    angleOf: (body) => (is3D ? 2 * Math.atan2(body.quaternion.z, body.quaternion.w) : body.angle),
    inertiaOf: (body) => (is3D ? body.inertia.z : body.inertia),
    makeWorld: (options) => new C.World({ gravity: vec(0, -G), ...options }),
    /** A static slab whose top is at y = 0. */
    addGround: (world, options) => add(world, box(50, 1, 50), 0, 0, -1, options),
    broadphases: () => [new C.TreeBroadphase(), new C.SAPBroadphase(), new C.GridBroadphase(), new C.NaiveBroadphase()],
  }
}

export function inBothDimensions(define) {
  describe('2D', () => define(kitFor(flat, 2)))
  describe('3D', () => define(kitFor(solid, 3)))
}
