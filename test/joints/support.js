import { describe } from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { DT, G, near } from '../support/kit.js'

export { DT, G, near }

/** A world with motion in the xy plane, and words for what differs between the dimensions. */
export function sceneOf(engine, options = {}) {
  const is3d = 'Vec3' in engine
  const vec = (x, y) => (is3d ? new engine.Vec3(x, y, 0) : new engine.Vec2(x, y))
  const { gravity = G, ...rest } = options
  const world = new engine.World({ gravity: vec(0, -gravity), allowSleep: false, ...rest })
  const box = (x, y) => new engine.Box(is3d ? new engine.Vec3(x, y, 0.5) : vec(x, y))
  const about = (value) => (is3d ? new engine.Vec3(0, 0, value) : value)
  const make = (mass, x, y, more) =>
    new engine.Body({ mass, shape: box(0.5, 0.5), position: vec(x, y), linearDamping: 0, angularDamping: 0, ...more })
  return {
    engine,
    is3d,
    world,
    vec,
    box,
    about,
    make,
    ball: (radius) => new (is3d ? engine.Sphere : engine.Circle)(radius),
    /** The options that make a hinge turn about z. */
    aboutZ: is3d ? { axisA: about(1), axisB: about(1) } : {},
    z: (angular) => (is3d ? angular.z : angular),
    angleOf: (body) => (is3d ? 2 * Math.atan2(body.quaternion.z, body.quaternion.w) : body.angle),
    /** A unit square or cube, whose moment of inertia is mass / 6. */
    add(mass, x, y, more) {
      const body = make(mass, x, y, more)
      world.addBody(body)
      return body
    },
    /** A fixed body without a shape. */
    hook(x, y) {
      const body = new engine.Body({ position: vec(x, y) })
      world.addBody(body)
      return body
    },
    join(constraint) {
      world.addConstraint(constraint)
      return constraint
    },
    run(seconds, beforeStep) {
      for (let i = 0; i < Math.round(seconds / DT); i++) {
        beforeStep?.(i)
        world.step(DT)
      }
    },
  }
}

/** Declares tests twice, giving them the engine and a maker of scenes. */
export function inBothDimensions(declare) {
  describe('2D', () => declare(flat, (options) => sceneOf(flat, options)))
  describe('3D', () => declare(solid, (options) => sceneOf(solid, options)))
}
