// crashcat, on its default solver settings, with separate layers for moving and static bodies.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'
import { toWorld } from '../lib/vector.js'

export function load(C) {
  C.registerAll()
  const { MotionType, rigidBody } = C
  const shapeOf = cached((shape) => {
    if (shape.kind === 'ball') return C.sphere.create({ radius: shape.radius, density: DENSITY })
    if (shape.kind === 'box') return C.box.create({ halfExtents: [...shape.half], density: DENSITY })
    if (shape.kind === 'hull') return C.convexHull.create({ positions: shape.points.flat(), density: DENSITY })
    if (shape.kind === 'mesh') return C.triangleMesh.create({ positions: shape.vertices, indices: shape.indices })
    const children = shape.parts.map((part) => ({
      shape: shapeOf(part.shape),
      position: [...part.offset],
      quaternion: [0, 0, 0, 1],
    }))
    return C.staticCompound.create({ children })
  })
  const types = { static: MotionType.STATIC, kinematic: MotionType.KINEMATIC, dynamic: MotionType.DYNAMIC }

  return ({ sleep }) => {
    const settings = C.createWorldSettings()
    const [movingLayer, staticLayer] = [0, 1].map(() => C.addObjectLayer(settings, C.addBroadphaseLayer(settings)))
    C.enableCollision(settings, movingLayer, movingLayer)
    C.enableCollision(settings, movingLayer, staticLayer)
    settings.gravity = [0, -GRAVITY, 0]
    settings.sleeping.allowSleeping = sleep
    const world = C.createWorld(settings)
    const bodies = [],
      moving = []
    const collector = C.createClosestCastRayCollector(),
      raySettings = C.createDefaultCastRaySettings()
    const filter = C.filter.create(world.settings.layers),
      origin = [0.5, 0.5, 0.5],
      direction = [0.5, 0.5, 0.5]
    return {
      add(id, { type, shape, position, quaternion, velocity, spin, restless }) {
        moving[id] = type === 'dynamic'
        const body = (bodies[id] = rigidBody.create(world, {
          shape: shapeOf(shape),
          motionType: types[type],
          objectLayer: type === 'static' ? staticLayer : movingLayer,
          position,
          quaternion,
          friction: FRICTION,
          restitution: 0,
          linearDamping: 0,
          angularDamping: 0,
          allowSleeping: sleep && !restless,
        }))
        if (velocity.some(Boolean)) rigidBody.setLinearVelocity(world, body, velocity)
        if (spin) rigidBody.setAngularVelocity(world, body, [0, 0, spin])
      },
      remove: (id) => rigidBody.remove(world, bodies[id]),
      join({ a, b, pivotA, pivotB }, scene) {
        C.pointConstraint.create(world, {
          bodyIdA: bodies[a].id,
          bodyIdB: bodies[b].id,
          space: C.ConstraintSpace.WORLD,
          pointA: toWorld(scene[a], pivotA),
          pointB: toWorld(scene[b], pivotB),
        })
      },
      putToSleep: (id) => rigidBody.sleep(world, bodies[id]),
      step: () => C.updateWorld(world, undefined, DT),
      read(out) {
        for (let id = 0, at = 0; id < bodies.length; id++, at += 7) {
          const body = bodies[id]
          if (!moving[id] || body.sleeping) continue
          const p = body.position,
            q = body.quaternion
          out[at] = p[0]
          out[at + 1] = p[1]
          out[at + 2] = p[2]
          out[at + 3] = q[0]
          out[at + 4] = q[1]
          out[at + 5] = q[2]
          out[at + 6] = q[3]
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          for (let k = 0; k < 3; k++) {
            origin[k] = rays[r + k]
            direction[k] = rays[r + 3 + k]
          }
          collector.reset()
          C.castRay(world, collector, raySettings, origin, direction, rays[r + 6], filter)
          out[i] = collector.hit.status === C.CastRayStatus.COLLIDING ? collector.hit.fraction * rays[r + 6] : -1
        }
      },
    }
  }
}
