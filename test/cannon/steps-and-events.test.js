import assert from 'node:assert/strict'
import test from 'node:test'
import * as original from 'cannon-es'
import * as solid from 'clatter-physics/3d'
import * as CANNON from 'clatter-physics/cannon'
import { DT, near, sceneOf } from '../joints/support.js'

test('a postStep listener may step the world, hundreds deep, and sees what it sees in cannon-es', () => {
  const [ours, theirs] = [CANNON, original].map((engine) => {
    const { add, vec, world } = sceneOf(engine, { gravity: 0 })
    const body = add(1, 0, 0, { velocity: vec(6, 0) })
    const times = new Set()
    world.addEventListener('postStep', () => {
      times.add(world.time)
      if (world.stepnumber % 800 !== 0) world.step(DT)
    })
    world.step(DT)
    world.step(DT)
    return [world.stepnumber, world.time, Math.round(body.position.x), ...times]
  })
  assert.deepEqual(ours, theirs)
})

test('a snapshot from a nested step holds the time of all the steps so far', () => {
  const { world } = sceneOf(CANNON)
  let snapshot
  world.addEventListener('postStep', () => (world.stepnumber < 3 ? world.step(0.5) : (snapshot = world.snapshot())))
  world.step(0.5)
  world.time = 9
  world.restore(snapshot)
  assert.deepEqual([world.time, world.stepnumber], [1.5, 3])
})

test("a nested step's error comes out of the outermost, and the world steps on", () => {
  const { world } = sceneOf(CANNON)
  const stop = world.on('postStep', () => (world.stepnumber < 5 ? world.step(DT) : assert.fail('deep')))
  assert.throws(() => world.step(DT), /deep/)
  stop()
  world.step(DT)
  assert.equal(world.stepnumber, 6)
})

test('no other listener may step, nor any in /3d', (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const [dropIn, native] = [new CANNON.World(), new solid.World()]
  dropIn.addEventListener('preStep', () => dropIn.step(DT))
  dropIn.step(DT)
  assert.deepEqual([dropIn.stepnumber, warn.mock.callCount()], [1, 1])
  native.addEventListener('postStep', () => native.step(DT))
  assert.throws(() => native.step(DT), /cannot be called from a listener/)
})

const ROOMS = {
  compound: ({ box, vec }, room) => room.addShape(box(0.5, 5), vec(1, 5)).addShape(box(5, 0.5), vec(0, -0.5)),
  mesh({ engine }, room) {
    const vertices = [-5, 0, -3, -5, 0, 5, 0.5, 0, 5, 0.5, 0, -3, 0.5, 5, 5, 0.5, 5, -3]
    room.addShape(new engine.Trimesh(vertices, [0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5]))
  },
}

/** The normals, towards a ball that starts at a place in a room, of all its `collide` events. */
function normalsHeard(engine, build, x, speed) {
  const scene = sceneOf(engine)
  build(scene, scene.hook(0, 0))
  const ball = scene.add(1, x, 0.49, { shape: scene.ball(0.5), velocity: scene.vec(speed, 0) })
  const normals = []
  ball.addEventListener('collide', ({ contact }) => {
    const { x, y } = contact.ni.scale(contact.bi === ball ? -1 : 1)
    normals.push(`${Math.round(x) + 0} ${Math.round(y) + 0}`)
  })
  scene.run(0.5)
  return normals.sort()
}

for (const [name, build] of Object.entries(ROOMS)) {
  test(`each face of a ${name} that is met in the first step gets a collide, and no later one does`, () => {
    assert.deepEqual(normalsHeard(CANNON, build, 0.01, 0), ['-1 0', '0 1'])
    assert.deepEqual(normalsHeard(CANNON, build, -0.5, 4), ['0 1'])
    assert.equal(normalsHeard(solid, build, 0.01, 0).length, 1)
  })
}

test("the world's contact events name the lower id first", () => {
  for (const kinds of [
    ['ball', 'box'],
    ['box', 'ball'],
  ]) {
    const scene = sceneOf(CANNON, { gravity: 0 })
    const bodies = kinds.map((kind, i) => scene.add(1, 0.9 * i, 0, { shape: scene[kind](0.5, 0.5) }))
    const firsts = []
    for (const type of ['beginContact', 'beginShapeContact']) scene.world.on(type, ({ bodyA }) => firsts.push(bodyA))
    scene.world.step(DT)
    assert.deepEqual(firsts, [bodies[0], bodies[0]])
  }
})

const JOINTS = {
  pin: ({ engine, vec }, body, hand) => new engine.PointToPointConstraint(body, vec(0, 0), hand, vec(1, 0).negate()),
  rod: ({ engine }, body, hand) => new engine.DistanceConstraint(hand, body, 1),
}

for (const [name, join] of Object.entries(JOINTS)) {
  test(`a body on a ${name} follows a hand as in cannon-es, step for step, whether or not that is in the world`, () => {
    for (const isAdded of [true, false]) {
      const [ours, theirs] = [CANNON, original].map((engine) => {
        const scene = sceneOf(engine, { gravity: 0 })
        const [body, hand] = [scene.add(5, 0, 0), isAdded ? scene.hook(1, 0) : scene.make(0, 1, 0)]
        scene.join(join(scene, body, hand))
        return Array.from({ length: 30 }, (_, i) => {
          if (i < 20 && i % 3 > 0) hand.position.x += 0.1
          scene.world.step(DT)
          return [body.position.x, body.velocity.x]
        }).flat()
      })
      ours.forEach((value, i) => near(value, theirs[i], 0.01))
    }
  })
}

test('a haul goes back with a snapshot, and ends with the body at rest on the hand', () => {
  const scene = sceneOf(CANNON, { allowSleep: true })
  const { run, world } = scene
  const [body, hand] = [scene.add(5, 0, 0), scene.hook(1, 0)]
  scene.join(JOINTS.pin(scene, body, hand))
  run(0.1, () => (hand.position.x += 0.1))
  const snapshot = world.snapshot()
  run(3)
  const hash = world.hash()
  near(body.position.x, 0.6, 1e-3)
  assert.equal(body.sleepState, CANNON.Body.SLEEPING)
  world.restore(snapshot)
  run(3)
  assert.equal(world.hash(), hash)
})
