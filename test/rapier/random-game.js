// Seeded edits to a world, through handles alone, so that the same ones can be made to a restored copy.
import { randomFrom } from '../saved/random-world.js'
import { aboutZ, B, C, J, R, v } from './support.js'

const TETRAHEDRON = [
  Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
  Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3),
]

export function newGame() {
  const world = new R.World(v(0, -10))
  world.createCollider(
    C.heightfield(
      2,
      3,
      Float32Array.from({ length: 12 }, (_, i) => i % 5),
      v(30, 0.05, 30),
    ),
  )
  return world
}

/** Makes one edit, which depends on nothing but the seed and the world. */
function edit(world, seed) {
  const number = randomFrom(seed)
  const { pick } = number
  const any = (size) => v(number(-size, size), number(-size, size), number(-size, size))
  const flag = () => number(0, 1) < 0.5
  const [body, other] = [pick(world.bodies.getAll()), pick(world.bodies.getAll())]
  const collider = pick(world.colliders.getAll().slice(1))
  const joint = pick(world.impulseJoints.getAll())
  const shape = () =>
    pick([
      () => C.ball(number(0.2, 0.6)),
      () => C.cuboid(0.5, number(0.2, 0.6), 0.4).setTranslation(number(0, 0.5), 0, 0),
      () => C.roundCylinder(0.3, 0.4, 0.05).setContactSkin(0.02),
      () => C.capsule(0.3, 0.2).setRotation(aboutZ(1)).setSensor(flag()),
      () => C.convexHull(TETRAHEDRON[0]).setMass(2),
      () => C.trimesh(...TETRAHEDRON),
    ])().setActiveEvents(pick([0, 1, 3]))
  const data = () =>
    pick([
      J.spherical(any(1), any(1)),
      J.revolute(any(1), any(1), any(1)),
      J.prismatic(v(), any(1), v(1)),
      J.rope(2, v(), v()),
      J.spring(1, 50, 1, v(), v()),
    ])
  function spawn() {
    const desc = new B(pick([0, 0, 0, 0, 1, 2, 3])).setTranslation(number(-2, 2), number(0.5, 3), number(-2, 2))
    world.createCollider(shape(), world.createRigidBody(desc.setSleeping(number(0, 1) < 0.1)))
  }
  if (!body || body === other || !collider) return spawn()
  pick([
    spawn,
    spawn,
    spawn,
    () => world.createCollider(shape(), flag() ? body : undefined),
    () => world.removeRigidBody(body),
    () => world.removeCollider(collider, true),
    () => world[flag() ? 'createImpulseJoint' : 'createMultibodyJoint'](data(), body, other, true),
    () => joint && world.removeImpulseJoint(joint, true),
    () => joint?.setLimits?.(-0.5, 1),
    () => joint instanceof R.UnitImpulseJoint && joint.configureMotor(number(-1, 1), number(-9, 9), pick([0, 50]), 5),
    () => body.setBodyType(pick([0, 0, 1, 2, 3]), true),
    () => body.setEnabled(number(0, 1) < 0.7),
    () => body.setTranslation(v(number(-2, 2), 2, 0), flag()),
    () => body.setNextKinematicRotation(aboutZ(number(0, 1))),
    () => body.applyImpulseAtPoint(any(1), any(1), flag()),
    () => body.addForce(any(3), flag()),
    () => body.setAdditionalMass(number(0, 2), flag()),
    () => body.setEnabledRotations(flag(), flag(), flag(), flag()),
    () => body.setDominanceGroup(pick([-1, 0, 1])),
    () => body.setLinearDamping(number(0, 3)),
    () => body.sleep(),
    () => collider.setEnabled(flag()),
    () => collider.setShape(shape().shape),
    () => collider.setTranslationWrtParent(any(0.5)),
    () => collider.setSolverGroups(pick([0x10001, 0x20002, -1])),
    () => collider.setActiveEvents(pick([0, 1, 3])),
    () => collider.setActiveHooks(pick([0, 1, 3])),
    () => collider.setActiveCollisionTypes(pick([15, 0xee2f])),
    () => (world.timestep = pick([1 / 60, 1 / 100])),
  ])()
}

const HOOKS = {
  filterContactPair: (a, b) => [1, 1, 0, null][(a + b) % 4],
  filterIntersectionPair: (a, b) => a % 2 === b % 2,
}

/** Takes a step and then makes an edit, so many times. Returns all that a program could see of it. */
export function play(world, firstSeed, steps) {
  const queue = new R.EventQueue(true)
  return Array.from({ length: steps }, (_, i) => {
    const [touches, forces] = [[], []]
    world.step(queue, HOOKS)
    queue.drainCollisionEvents((...event) => touches.push(event))
    queue.drainContactForceEvents((event) => forces.push([event.collider1(), event.collider2(), event.totalForce()]))
    edit(world, firstSeed + i)
    return { touches, forces, bodies: describeBodies(world) }
  })
}

export const describeBodies = (world) =>
  world.bodies
    .getAll()
    .map((body) => [body.handle, body.translation(), body.rotation(), body.linvel(), body.isSleeping()])
