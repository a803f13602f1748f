import assert from 'node:assert/strict'
import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import * as CANNON from 'clatter-physics/cannon'
import { DT, G, near, sceneOf } from '../joints/support.js'

const { Body, Ray, RaycastResult, Sphere, Vec3, World } = CANNON

test('it has every export of /3d, and leaves the defaults of /3d alone', () => {
  assert.deepEqual(
    Object.keys(solid).filter((name) => !(name in CANNON)),
    [],
  )
  const defaults = ({ allowSleep, frictionModel }) => [allowSleep, frictionModel]
  assert.deepEqual(defaults(new World()), [false, 'cannon'])
  assert.deepEqual(defaults(new solid.World()), [true, 'coulomb'])
  assert.throws(() => new solid.Body({ mass: NaN }), RangeError)
  assert.equal(new solid.Body().initPosition, undefined)
})

test("cannon's hierarchy holds, and a user's subclass has only its own instances", () => {
  class Player extends Body {}
  assert.ok(new CANNON.Cylinder() instanceof CANNON.ConvexPolyhedron && !(new Sphere(1) instanceof CANNON.Box))
  assert.ok(new World().broadphase instanceof CANNON.Broadphase)
  assert.ok(new Player() instanceof Body && !(new Body() instanceof Player))
  assert.ok(new Body().position instanceof Vec3 && new Sphere(1).constructor === Sphere)
})

test("cannon's friction stops a box at once, and one line makes it Coulomb's", () => {
  const slides = ['cannon', 'coulomb'].map((frictionModel) => {
    const { add, box, run, world } = sceneOf(CANNON)
    world.frictionModel = frictionModel
    add(0, 0, -1, { shape: box(20, 1) })
    const crate = add(2, 0, 0.5, { fixedRotation: true })
    run(0.3)
    crate.velocity.x = 3
    run(1.5)
    return crate.position.x
  })
  near(slides[0], 0, 0.05)
  near(slides[1], 9 / (2 * 0.3 * G), 0.05)
})

test('maxForce bounds the impulse of a step, at whatever step length', () => {
  const { add, hook, join, world } = sceneOf(CANNON)
  const load = add(2, 0, -1)
  const rod = join(new CANNON.DistanceConstraint(hook(0, 0), load, 1, 0.1))
  for (const dt of [1 / 60, 1 / 120]) {
    for (let i = 0; i < 20; i++) world.step(dt)
    near(rod.equations[0].multiplier, -0.1 / dt, 1e-3)
  }
})

test('a rod has no pivots until it is given some', () => {
  const rod = new CANNON.DistanceConstraint(new Body(), new Body(), 1)
  assert.equal(rod.pivotA, undefined)
  rod.pivotB = new Vec3(0, 2, 0)
  assert.deepEqual([rod.pivotA.y, rod.pivotB.y, rod.currentDistance], [0, 2, 2])
})

test('a later mass does not change the type', () => {
  const body = new Body()
  body.mass = 5
  assert.equal(body.type, Body.STATIC)
})

test('bad input warns once for each kind, and changes nothing', (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const { add, hook, join, run, world } = sceneOf(CANNON)
  const bodies = [add(1, 0, 0), add(1, 5, 0)]
  const rod = join(new CANNON.DistanceConstraint(hook(0, 2), bodies[0]))
  for (const body of bodies) {
    body.velocity.x = NaN
    body.boundingRadius = 7
    rod.distance = undefined
    world.defaultContactMaterial.friction = NaN
    world.solver.tolerance = -1
    body.shapes[0].collisionFilterMask = 'all'
  }
  assert.equal(warn.mock.callCount(), 6)
  run(0.2)
  assert.deepEqual([bodies[1].velocity.x, rod.distance, world.defaultContactMaterial.friction], [0, 2, 0.3])
})

test('shapes that cannon-es would take are mended', (t) => {
  t.mock.method(console, 'warn', () => {})
  assert.equal(`${new CANNON.Box(new Vec3(-1, 2, NaN)).halfExtents}`, '1,2,0')
  assert.equal(new CANNON.Cylinder(1, 1, -2, 7.5).height, 2)
  assert.deepEqual([...new CANNON.Trimesh([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2, 0, 1, 9]).indices], [0, 1, 2])
  assert.deepEqual(new CANNON.Heightfield([[1, 2], [undefined]]).data.flat(), [1, 2, 0, 0])
  const vertices = [Vec3.ZERO, Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z, new Vec3(NaN)]
  near(new CANNON.ConvexPolyhedron({ vertices, faces: [[0, 1, 7]] }).volume(), 1 / 6, 1e-6)
  assert.throws(() => new Sphere(-1), RangeError)
})

test("edits to a shape take effect after cannon's own calls", () => {
  const { add, box, run } = sceneOf(CANNON)
  add(0, 0, -1, { shape: box(20, 1) })
  const [ball, crate] = [add(1, 0, 0.5, { shape: new Sphere(0.5) }), add(1, 3, 0.5)]
  run(0.2)
  ball.shapes[0].radius = 0.2
  crate.shapes[0].halfExtents.y = 0.1
  crate.updateBoundingRadius()
  run(1)
  near(ball.position.y, 0.2, 0.01)
  near(crate.position.y, 0.1, 0.01)
})

test('the init vectors hold the state in which a body was added', () => {
  const { make, run, world } = sceneOf(CANNON)
  const body = make(1, 1, 2)
  const { initPosition } = body
  body.position.x = 3
  body.angularVelocity.y = 4
  world.addBody(body)
  run(0.2)
  assert.deepEqual([initPosition, body.initAngularVelocity, body.initQuaternion].map(String), [
    '3,2,0',
    '0,4,0',
    '0,0,0,1',
  ])
  assert.deepEqual(Object.entries(world.idToBodyMap), [[`${body.id}`, body]])
})

test('a contact material can be spliced out of the array, or pushed on to it', () => {
  const { add, run, world } = sceneOf(CANNON, { gravity: 0 })
  const material = new CANNON.Material()
  const bouncy = new CANNON.ContactMaterial(material, material, { restitution: 1 })
  add(0, 0, 0, { material })
  const crate = add(1, 0, 0, { material })
  const rebound = () => {
    crate.position.y = 1.2
    crate.velocity.y = -2
    run(0.3)
    return crate.velocity.y
  }
  world.contactmaterials.push(bouncy)
  near(rebound(), 2, 0.05)
  world.contactmaterials.splice(0, 1)
  near(rebound(), 0, 0.2)
})

test('listeners see the time at which the step began', () => {
  const world = new World()
  const seen = []
  let snapshot
  world.addEventListener('postStep', () => (seen.push(world.time), (snapshot ??= world.snapshot())))
  world.step(0.5)
  world.step(0.5, 1)
  assert.deepEqual([...seen, world.time], [0, 0.5, 0.5, 1.5])
  world.restore(snapshot)
  assert.equal(world.time, 0.5)
})

test('a body that is dragged by a static one can be thrown', () => {
  const { add, hook, join, run, vec, world } = sceneOf(CANNON)
  const [hand, crate] = [hook(0, 0), add(5, 0, 0)]
  const pin = join(new CANNON.PointToPointConstraint(crate, vec(0, 0), hand, vec(0, 0)))
  run(0.5, () => (hand.position.x += 6 * DT))
  near(crate.position.y, 0, 0.001)
  world.removeConstraint(pin)
  near(crate.velocity.x, 6, 1)
})

test("a contact's first body is the one with the simpler shape, or else the older one", () => {
  const { add, ball, run, world } = sceneOf(CANNON)
  const stack = [add(0, 0, 0), add(1, 0, 1), add(1, 0, 2, { shape: ball(0.5) })]
  const sides = ({ bi, bj, ni }) => `${stack.indexOf(bi)} ${stack.indexOf(bj)} ${Math.round(ni.y)}`
  const seen = new Set()
  stack[1].addEventListener('collide', ({ contact }) => seen.add(sides(contact)))
  run(0.2)
  for (const list of [seen, new Set(world.contacts.map(sides))]) assert.deepEqual([...list].sort(), ['0 1 1', '2 1 -1'])
})

test('a bouncy ball comes to rest', () => {
  const { add, ball, run, world } = sceneOf(CANNON)
  world.defaultContactMaterial.restitution = 0.8
  add(0, 0, -0.5)
  const body = add(1, 0, 0.5, { shape: ball(0.2) })
  run(5)
  run(0.5, () => near(body.velocity.y, 0, 0.01))
})

test('a ray reports where it enters and leaves, in each mode, in a world or out of one', () => {
  const world = new World()
  const bodies = [4, 0].map((x) => new Body({ shape: new Sphere(1), position: new Vec3(x, 0, 0) }))
  const ray = new Ray(new Vec3(-5, 0, 0), new Vec3(9, 0, 0))
  const distances = []
  const callback = ({ distance }) => distances.push(Math.round(distance))
  const result = new RaycastResult()
  ray.mode = Ray.CLOSEST
  ray.intersectBodies(bodies, result)
  assert.deepEqual([result.body, Math.round(result.distance), result.hitNormalWorld.x], [bodies[1], 4, -1])
  for (const body of bodies) world.addBody(body)
  ray.intersectWorld(world, { mode: Ray.ALL, callback })
  world.rayTest(ray.from, ray.to, callback)
  world.raycastAll(ray.from, ray.to, {}, (hit) => callback(hit) && hit.abort())
  assert.deepEqual(distances, [4, 6, 8, 10, 4, 8, 4])
})

test('a SplitSolver solves each island, and steps a world', () => {
  const { add, hook, join, make, run, vec, world } = sceneOf(CANNON)
  const solver = (world.solver = new CANNON.SplitSolver(new CANNON.GSSolver()))
  const [wall, ...pucks] = [0, 1, 1, 1].map((mass) => make(mass, 0, 0, { velocity: vec(mass, 0) }))
  for (const [a, b] of [
    [wall, pucks[0]],
    [wall, pucks[1]],
    [pucks[1], pucks[2]],
  ]) {
    solver.addEquation(Object.assign(new CANNON.FrictionEquation(a, b, 1e6), { t: vec(1, 0), b: 1 }))
  }
  assert.equal(solver.solve(DT, world), 2)
  near(pucks[0].velocity.x, 0, 1e-3)
  solver.removeAllEquations()
  const rod = join(new CANNON.DistanceConstraint(hook(0, 0), add(1, 2, 0)))
  run(1)
  near(rod.currentDistance, 2, 0.01)
})

test("a grid's box and counts set the size of its buckets", () => {
  const grid = new CANNON.GridBroadphase(new Vec3(-4, 0, 0), new Vec3(4, 1, 1), 4, 1, 1)
  assert.equal(grid.cellSize, 2)
  grid.nx = 2
  assert.equal(grid.cellSize, 4)
  assert.equal(new CANNON.GridBroadphase({ cellSize: 3 }).cellSize, 3)
})

test("a fluid's particles push each other and keep their momentum", () => {
  const { add, run, world } = sceneOf(CANNON, { gravity: 0 })
  const fluid = new CANNON.SPHSystem()
  world.subsystems.push(fluid)
  for (const x of [0, 0.2, 0.7]) fluid.add(add(0.01, x, x * x, { shape: new CANNON.Particle() }))
  run(0.1)
  assert.ok(fluid.particles[0].velocity.x < -0.1)
  near(fluid.particles.reduce((sum, { velocity }) => sum.vadd(velocity), new Vec3()).length(), 0, 1e-4)
})
