// The same seeded calls on cannon-es and on the drop-in must give the same answers.
import assert from 'node:assert/strict'
import test from 'node:test'
import * as original from 'cannon-es'
import * as CANNON from 'clatter-physics/cannon'
import { DT } from '../support/kit.js'

/** Makes random things of one library. The same seed gives the same things in the other. */
function diceFor(C, seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const next = () => (state = (Math.imul(state ^ (state >>> 15), 0x85ebca6b) + 0x165667b1) >>> 0) / 2 ** 32
  const between = (low, high) => low + (high - low) * next()
  const pick = (...choices) => choices[Math.floor(next() * choices.length)]
  const size = () => between(0.3, 1.2)
  const vector = (reach = 2) => new C.Vec3(between(-reach, reach), between(-reach, reach), between(-reach, reach))
  const rotation = () => new C.Quaternion().setFromEuler(...vector(3).toArray())
  const shape = () =>
    pick(
      () => new C.Sphere(size()),
      () => new C.Box(new C.Vec3(size(), size(), size())),
      () => new C.Cylinder(size(), size(), size(), pick(5, 8, 12)),
    )()
  function body(options) {
    const made = new C.Body({ mass: size(), shape: shape(), position: vector(), ...options })
    made.quaternion.copy(rotation())
    made.updateInertiaWorld(true)
    made.aabbNeedsUpdate = true
    return made
  }
  return { C, between, pick, size, vector, rotation, shape, body }
}

const numbersOf = (value) => [value].flat(9).flatMap((item) => item?.toArray?.() ?? item?.elements ?? Number(item))

function agree(name, seeds, tolerance, play) {
  test(name, () => {
    for (let seed = 0; seed < seeds; seed++) {
      const [ours, theirs] = [CANNON, original].map((C) => numbersOf(play(diceFor(C, seed))))
      const isClose = (value, i) => Math.abs(value - theirs[i]) <= tolerance * (1 + Math.abs(theirs[i]))
      assert.ok(ours.length === theirs.length && ours.every(isClose), `seed ${seed}: ${ours} for ${theirs}`)
    }
  })
}

agree('rotations', 200, 1e-9, ({ C, between, pick, vector, rotation }) => {
  const [p, q, angles] = [rotation(), rotation(), new C.Vec3()]
  const order = pick('XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY')
  const euler = new C.Quaternion().setFromEuler(...vector(7).toArray(), order)
  new C.Quaternion().setFromEuler(between(-3, 3), between(-3, 3), between(-1.4, 1.4), 'YZX').toEuler(angles)
  return [
    euler,
    angles,
    p.slerp(q, between(0, 1)),
    p.vmult(vector()),
    new C.Quaternion().setFromVectors(vector(), vector()),
  ]
})

agree('forces, impulses, frames and bounds, whatever the factors', 100, 1e-9, ({ C, pick, vector, body: make }) => {
  const factor = () => new C.Vec3(pick(0, 0.5, 1), pick(0, 1), 1)
  const body = make({ linearFactor: factor(), angularFactor: factor(), fixedRotation: pick(false, false, true) })
  for (let i = 0; i < 6; i++) {
    const method = pick('applyForce', 'applyLocalForce', 'applyImpulse', 'applyLocalImpulse', 'applyTorque')
    body[method](vector(), pick(vector(), undefined))
  }
  body.updateAABB()
  const frames = ['pointToLocalFrame', 'pointToWorldFrame', 'vectorToLocalFrame', 'vectorToWorldFrame']
  const { force, torque, velocity, angularVelocity, aabb, boundingRadius } = body
  const state = [force, torque, velocity, angularVelocity, aabb.lowerBound, aabb.upperBound, boundingRadius]
  return [state, frames.map((method) => body[method](vector())), body.getVelocityAtWorldPoint(vector(), new C.Vec3())]
})

agree('springs, also with options of zero', 50, 1e-9, ({ C, pick, size, vector, body }) => {
  const ends = [0, 1].map(() => body({ velocity: vector(), angularVelocity: vector() }))
  const [restLength, stiffness, damping] = [0, 1, 2].map(() => pick(0, undefined, size()))
  new C.Spring(...ends, { restLength, stiffness, damping, localAnchorA: vector(), worldAnchorB: vector() }).applyForce()
  return ends.map(({ force, torque }) => [force, torque])
})

agree('rays, from inside and outside, with filters', 300, 1e-3, ({ C, pick, vector, body }) => {
  const world = new C.World()
  for (let i = 0; i < 4; i++) {
    const filter = { collisionFilterGroup: pick(1, 2), collisionFilterMask: pick(-1, -1, 1) }
    world.addBody(body({ ...filter, collisionResponse: pick(true, true, false), isTrigger: pick(true, false) }))
  }
  const [from, to] = [pick(vector(3), world.bodies[0].position.vadd(vector(0.1))), vector(3)]
  const filter = { collisionFilterGroup: pick(-1, 2), collisionFilterMask: pick(-1, -1, 1) }
  const options = { ...filter, skipBackfaces: pick(true, false), checkCollisionResponse: pick(true, false, undefined) }
  const read = ({ body, distance, hitPointWorld, hitNormalWorld }) => [
    distance,
    body?.index ?? -1,
    hitPointWorld.toArray(),
    hitNormalWorld.toArray(),
  ]
  const [closest, all] = [new C.RaycastResult(), []]
  world.raycastClosest(from, to, { ...options }, closest)
  world.raycastAll(from, to, { ...options }, (hit) => all.push([...read(hit), hit.hitFaceIndex]))
  return [world.raycastAny(from, to, { ...options }), read(closest), all.sort((a, b) => a[0] - b[0])]
})

agree("a contact's friction and bounce, whichever materials there are", 200, 1e-5, ({ C, pick, size }) => {
  const world = new C.World({ gravity: new C.Vec3(0, -10, 0) })
  const materials = [0, 1, 2].map(
    () => new C.Material({ friction: pick(-1, size()), restitution: pick(-1, size() / 2) }),
  )
  for (let i = 0; i < 3; i++) {
    const rule = { friction: size(), restitution: size() / 2 }
    world.addContactMaterial(new C.ContactMaterial(pick(...materials), pick(...materials), rule))
  }
  // In any other order, cannon-es pairs each shape with the other's body.
  for (const y of [0, 0.99]) {
    const shape = y ? new C.Sphere(0.5) : new C.Box(new C.Vec3(0.5, 0.5, 0.5))
    shape.material = pick(null, null, ...materials)
    world.addBody(new C.Body({ mass: 2, shape, position: new C.Vec3(0, y, 0), material: pick(null, ...materials) }))
  }
  world.step(DT)
  return [world.contacts[0].restitution, world.frictionEquations[0].maxForce]
})

agree('which pairs of overlapping bodies begin a contact, and which are solved', 200, 0, ({ C, pick }) => {
  const world = new C.World()
  const heard = new Set()
  for (const x of [0, 0.9]) {
    const type = x ? C.Body.DYNAMIC : pick(C.Body.DYNAMIC, C.Body.STATIC, C.Body.KINEMATIC)
    const filter = () => ({ collisionFilterGroup: pick(1, 1, 2), collisionFilterMask: pick(-1, -1, -1, 1) })
    const shape = Object.assign(new C.Sphere(0.5), filter(), { collisionResponse: pick(true, true, false) })
    const flags = { isTrigger: pick(false, false, true), collisionResponse: pick(true, true, false) }
    const mass = type === C.Body.DYNAMIC ? 1 : 0
    world.addBody(new C.Body({ type, mass, shape, position: new C.Vec3(x, 0, 0), ...filter(), ...flags }))
  }
  const [first, second] = world.bodies
  second.velocity.x = -1
  first.addEventListener('collide', ({ type }) => heard.add(type))
  world.addEventListener('beginContact', ({ type }) => heard.add(type))
  world.step(DT)
  const isSolved = second.velocity.x > -0.9
  return [heard.size, world.contacts.length, world.contacts[0]?.enabled ?? -1, isSolved, world.hasActiveBodies]
})

test("every field of cannon-es's objects can be assigned in strict mode", (t) => {
  t.mock.method(console, 'warn', () => {})
  const objectsOf = ({ C, body, vector }) => {
    const [world, a, b] = [new C.World(), body(), body()]
    const joints = ['Hinge', 'Lock', 'ConeTwist', 'Distance'].map((kind) => new C[`${kind}Constraint`](a, b))
    const plain = [
      'Sphere',
      'Plane',
      'Particle',
      'Cylinder',
      'Ray',
      'RaycastResult',
      'Material',
      'GSSolver',
      'WheelInfo',
    ]
    return [
      ...[world, world.narrowphase, world.defaultContactMaterial, a, ...joints, ...plain.map((name) => new C[name]())],
      ...[
        new C.Box(new C.Vec3(1, 1, 1)),
        C.Trimesh.createTorus(),
        new C.Heightfield([vector(), vector()].map(numbersOf)),
      ],
      ...[new C.SAPBroadphase(world), new C.GridBroadphase(), new C.NaiveBroadphase(), new C.Spring(a, b)],
      ...[new C.ContactEquation(a, b), new C.RotationalMotorEquation(a, b), new C.RotationalEquation(a, b)],
      ...[new C.RaycastVehicle({ chassisBody: a }), new C.RigidVehicle(), new C.SPHSystem()],
    ]
  }
  const [ours, theirs] = [CANNON, original].map((C) => objectsOf(diceFor(C, 0)))
  const refused = ours.flatMap((object, i) =>
    Object.keys(theirs[i]).filter((field) => !Reflect.set(object, field, object[field])),
  )
  assert.deepEqual(refused, [])
})

test("a joint keeps an equation that is assigned to one of cannon's names", () => {
  const [a, b] = [new CANNON.Body(), new CANNON.Body({ mass: 1 })]
  const [hinge, motor] = [new CANNON.HingeConstraint(a, b), new CANNON.RotationalMotorEquation(a, b)]
  hinge.motorEquation = motor
  assert.equal(hinge.motorEquation, motor)
})
