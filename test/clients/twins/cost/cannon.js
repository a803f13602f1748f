// Each workload sets a game up and returns one frame of it. A frame includes the step.
import { times } from '../lib/figures.js'

const DT = 1 / 60

/** Boxes, spheres and cylinders in turn, 25 to a row, none touching. */
function piece(C, i, mass, size = 1) {
  const shape = [
    () => new C.Box(new C.Vec3(0.5 * size, 0.4, 0.3)),
    () => new C.Sphere(0.5 * size),
    () => new C.Cylinder(0.4, 0.4, 0.8 * size, 8),
  ][i % 3]()
  return new C.Body({ mass, shape, angularDamping: 0, position: new C.Vec3(3 * (i % 25), 0, 3 * Math.floor(i / 25)) })
}

/** A level without gravity, with the broadphase that games of this size choose. One body in `movingEvery` turns on the spot. */
function level(C, count, movingEvery, drawSize) {
  const world = new C.World()
  world.broadphase = new C.SAPBroadphase(world)
  const bodies = times(count, (i) => piece(C, i, i % movingEvery ? 0 : 1, drawSize?.()))
  for (const body of bodies) {
    if (body.mass > 0) body.angularVelocity.y = 1
    world.addBody(body)
  }
  return { world, bodies, step: () => world.step(DT) }
}

/** Twenty queries a frame in a level of 200 bodies, each at another place. */
const queries = (prepare) => (C) => {
  const { world, step } = level(C, 200, 4)
  const ask = prepare(C, world)
  let asked = 0
  return () => {
    step()
    return times(20, () => {
      const [x, z] = [(++asked * 6.85) % 72, (asked * 3.05) % 21]
      return ask(new C.Vec3(x, -0.2, z), new C.Vec3(x + 10, 0.2, z + 5))
    })
  }
}

/** One call on each of 200 moving bodies in every frame. */
const eachBody = (prepare) => (C) => {
  const { bodies, step } = level(C, 200, 1)
  const call = prepare(C)
  let frame = 0
  return () => {
    const sign = frame++ % 2 ? 1 : -1
    for (const body of bodies) call(body, sign)
    step()
  }
}

function onGround(C) {
  const world = new C.World({ gravity: new C.Vec3(0, -9.82, 0) })
  world.addBody(new C.Body({ shape: new C.Plane(), quaternion: new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0) }))
  return world
}

/** Pieces at rest on the ground, in a row. */
function resting(C, count) {
  const world = onGround(C)
  const bodies = times(count, (i) => piece(C, i, 1))
  for (const body of bodies) {
    body.position.y = 0.5
    world.addBody(body)
  }
  return { world, bodies }
}

export const workloads = {
  'build-level': (C) => () => level(C, 500, 4).step(),
  'build-varied-level': (C) => () => level(C, 500, 4, () => 0.5 + Math.random()).step(),

  'small-world'(C) {
    const { world } = resting(C, 2)
    return () => world.step(DT)
  },

  force: eachBody((C) => {
    const [force, point] = [new C.Vec3(), new C.Vec3(0, 0.1, 0)]
    return (body, sign) => body.applyForce(force.set(sign, 0, 0), point)
  }),
  impulse: eachBody((C) => {
    const [impulse, point] = [new C.Vec3(), new C.Vec3(0, 0.1, 0)]
    return (body, sign) => body.applyLocalImpulse(impulse.set(0, 0.1 * sign, 0), point)
  }),
  'write-velocity': eachBody(() => (body, sign) => body.velocity.set(sign, 0, 0)),
  'write-position': eachBody(() => (body, sign) => (body.position.y += 0.1 * sign)),
  'read-bounds': eachBody(() => (body) => (body.updateAABB(), body.aabb.upperBound.y)),

  interpolate(C) {
    const { world, bodies } = level(C, 200, 1)
    const [position, quaternion] = [new C.Vec3(), new C.Quaternion()]
    return () => {
      world.step(DT, DT / 2)
      for (const body of bodies) {
        position.copy(body.interpolatedPosition)
        quaternion.copy(body.interpolatedQuaternion)
      }
    }
  },

  springs(C) {
    const { world, bodies, step } = level(C, 200, 1)
    const springs = bodies.slice(1).map((body, i) => {
      return new C.Spring(bodies[i], body, { restLength: body.position.distanceTo(bodies[i].position) })
    })
    world.addEventListener('postStep', () => springs.forEach((spring) => spring.applyForce()))
    return step
  },

  'read-contacts'(C) {
    const { world, bodies } = resting(C, 24)
    return () => {
      world.step(DT)
      return world.contacts.filter(({ bi, bj, ni }) => (bi === bodies[0] || bj === bodies[0]) && Math.abs(ni.y) > 0.5)
    }
  },

  'raycast-car'(C) {
    const world = onGround(C)
    const shape = new C.Box(new C.Vec3(2, 0.3, 1))
    const car = new C.RaycastVehicle({ chassisBody: new C.Body({ mass: 150, shape, position: new C.Vec3(0, 1, 0) }) })
    const wheel = {
      radius: 0.5,
      suspensionRestLength: 0.3,
      directionLocal: new C.Vec3(0, -1, 0),
      axleLocal: new C.Vec3(0, 0, 1),
    }
    times(4, (i) =>
      car.addWheel({ ...wheel, chassisConnectionPointLocal: new C.Vec3(i < 2 ? -1 : 1, 0, i % 2 ? -1 : 1) }),
    )
    car.addToWorld(world)
    for (const front of [0, 1]) car.setSteeringValue(0.3, front)
    return () => {
      for (const rear of [2, 3]) car.applyEngineForce(car.chassisBody.velocity.length() < 5 ? 200 : 0, rear)
      world.step(DT)
      for (let i = 0; i < 4; i++) car.updateWheelTransform(i)
    }
  },

  'build-chain': (C) => () => {
    const { world, bodies, step } = level(C, 25, 1)
    const [pivotA, pivotB] = [new C.Vec3(1.5, 0, 0), new C.Vec3(-1.5, 0, 0)]
    for (let i = 1; i < bodies.length; i++)
      world.addConstraint(new C.HingeConstraint(bodies[i - 1], bodies[i], { pivotA, pivotB }))
    step()
  },

  bullets(C) {
    const { world, step } = level(C, 100, 4)
    const volleys = []
    return () => {
      const place = (i) => ({ position: new C.Vec3(3 * i + 1.5, 0, 12), velocity: new C.Vec3(0, 0, -30) })
      const volley = times(20, (i) => new C.Body({ mass: 0.1, shape: new C.Sphere(0.1), ...place(i) }))
      for (const bullet of volley) world.addBody(bullet)
      if (volleys.push(volley) > 10) for (const bullet of volleys.shift()) world.removeBody(bullet)
      step()
    }
  },

  scale(C) {
    const { bodies, step } = level(C, 225, 1)
    const resized = bodies.filter((_, i) => i % 3 < 2)
    let frame = 0
    return () => {
      const factor = frame++ % 40 < 20 ? 0.99 : 1 / 0.99
      for (const body of resized) {
        const [shape] = body.shapes
        if (shape.halfExtents) {
          shape.halfExtents.scale(factor, shape.halfExtents)
          shape.updateConvexPolyhedronRepresentation()
        } else shape.radius *= factor
        shape.updateBoundingSphereRadius()
        body.updateBoundingRadius()
        body.updateMassProperties()
      }
      step()
    }
  },

  'ray-closest': queries((C, world) => {
    const result = new C.RaycastResult()
    return (from, to) => world.raycastClosest(from, to, { skipBackfaces: true }, result) && result.hitPointWorld.x
  }),
  'ray-all': queries((C, world) => (from, to) => world.raycastAll(from, to, {}, (result) => result.distance)),
  'aabb-query': queries((C, world) => (lowerBound, upperBound) => {
    return world.broadphase.aabbQuery(world, new C.AABB({ lowerBound, upperBound }), [])
  }),

  'custom-renderer'(C) {
    const { world, step } = level(C, 200, 2)
    return () => {
      step()
      let sum = 0
      for (const { position: p, quaternion: q } of world.bodies) sum += p.x + p.y + p.z + q.x + q.y + q.z + q.w
      return sum
    }
  },

  listeners(C) {
    const world = new C.World({ gravity: new C.Vec3(0, -9.82, 0) })
    world.addBody(new C.Body({ shape: new C.Plane(), quaternion: new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0) }))
    const grounded = new Set()
    const hoppers = times(30, (i) => {
      const body = new C.Body({ mass: 1, shape: new C.Sphere(0.5), position: new C.Vec3(2 * i, 0.6 + 0.05 * i, 0) })
      body.addEventListener(
        'collide',
        ({ contact }) => contact.getImpactVelocityAlongNormal() * contact.ni.y !== 0 && grounded.add(body),
      )
      world.addBody(body)
      return body
    })
    let frame = 0
    world.addEventListener('preStep', () => frame++)
    return () => {
      hoppers.forEach((body, i) => {
        body.velocity.x = 2 * i - body.position.x
        if ((frame + 2 * i) % 60 === 0 && grounded.delete(body)) body.velocity.y = 2.5
      })
      world.step(DT)
    }
  },
}
