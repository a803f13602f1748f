import assert from 'node:assert/strict'
import { test } from 'node:test'
import { aboutZ, B, C, cube, near, nearVector, NO_TURN, R, stage, v } from './support.js'

test('a query sees a new collider and a move with no step between, and its callback may remove what it finds', () => {
  const { world, add } = stage(0)
  const bodies = [3, 6, 9].map((x) => add(B.dynamic(), v(x)))
  const ray = new R.Ray(v(), v(2))
  near(world.castRay(ray, Infinity, true).timeOfImpact, 1.25, 1e-5)
  bodies[0].setTranslation(v(12), true)
  const seen = []
  world.intersectionsWithRay(ray, 99, true, ({ collider }) => {
    seen.push(bodies.indexOf(collider.parent()))
    world.removeRigidBody(bodies[2])
  })
  assert.deepEqual(seen, [1, 0])
})

/** A capsule 1.6 m tall on the floor. */
function walker(build) {
  const scene = stage()
  const built = build(scene)
  const body = scene.add(B.kinematicPositionBased(), v(0, 0.82), C.capsule(0.5, 0.3))
  const controller = scene.world.createCharacterController(0.02)
  function walk(steps, wanted) {
    scene.run(steps, () => {
      controller.computeColliderMovement(body.collider(0), wanted)
      const [at, by] = [body.translation(), controller.computedMovement()]
      body.setNextKinematicTranslation(v(at.x + by.x, at.y + by.y, at.z + by.z))
    })
    return body.translation()
  }
  return { body, controller, walk, built }
}

test('a character rides a kinematic platform', () => {
  const { body, walk, built } = walker(({ add }) =>
    add(B.kinematicVelocityBased().setLinvel(1, 0.5, 0), v(0, 2), C.cuboid(1, 0.1, 1)),
  )
  body.setTranslation(v(0, 2.92), true)
  const { x, y } = built.translation()
  nearVector(walk(60, v(0, -0.05)), v(x + 1, y + 1.42), 0.01)
})

test('autostep wants room on the step, and leaves dynamic bodies out if told to', () => {
  const climbs = (build, includeDynamicBodies = true) => {
    const { controller, walk } = walker(build)
    controller.enableAutostep(0.5, 0.4, includeDynamicBodies)
    return walk(50, v(0.05, -0.01)).y > 1.05
  }
  const kerb = () => C.cuboid(2, 0.15, 2)
  assert.ok(climbs(({ put }) => put(kerb(), v(3, 0.15))))
  assert.ok(!climbs(({ put }) => [put(kerb(), v(3, 0.15)), put(C.cuboid(1, 2, 2), v(2.25, 2))]))
  assert.ok(climbs(({ add }) => add(B.dynamic(), v(3, 0.15), kerb())))
  assert.ok(!climbs(({ add }) => add(B.dynamic(), v(3, 0.15), kerb()), false))
})

test('a character slides down a slope that is steeper than its slide angle, and stands on a lesser one', () => {
  for (const [angle, slides] of [
    [0.3, true],
    [0.6, false],
  ]) {
    const { body, controller, walk } = walker(({ put }) => put(C.cuboid(9, 0.01, 2).setRotation(aboutZ(0.5)), v(0, 5)))
    body.setTranslation(v(0, 5.9), true)
    controller.setMinSlopeSlideAngle(angle)
    assert.equal(walk(30, v(0, -0.1)).x < -0.3, slides)
  }
})

test('two shapes meet outside any world, whichever of them is a mesh', () => {
  const mesh = new R.TriMesh(Float32Array.of(-9, 0, -9, 0, 0, 9, 9, 0, -9), Uint32Array.of(0, 1, 2))
  const { shape } = cube()
  near(mesh.contactShape(v(), NO_TURN, shape, v(0, 2), NO_TURN, 5).distance, 1.5, 1e-4)
  const contact = shape.contactShape(v(0, 2), NO_TURN, mesh, v(), NO_TURN, 5)
  nearVector(contact.normal1, v(0, -1))
  near(shape.castShape(v(0, 2), NO_TURN, v(0, -2), mesh, v(), NO_TURN, v(), 0.5, 9, true).time_of_impact, 0.5, 0.005)
})

test('a character stays on a lift that goes down faster than it asks to', () => {
  const { body, controller, walk, built } = walker(({ add }) =>
    add(B.kinematicVelocityBased(), v(0, 9), C.cuboid(1, 0.1, 1)),
  )
  body.setTranslation(v(0, 9.92), true)
  built.setLinvel(v(0, -2), true)
  for (let i = 0; i < 60; i++) {
    near(walk(1, v(0, -0.001)).y - built.translation().y, 0.92, 0.01)
    assert.ok(controller.computedGrounded())
  }
})

test("a sensor's pairs are those that it overlaps, and not those that are near", () => {
  const { world, add, put, run } = stage(0)
  const zone = put(C.ball(5).setSensor(true), v())
  const [inside] = [3, 4.5].map((x) => add(B.dynamic(), v(x, x)).collider(0))
  run(1)
  const found = []
  world.intersectionPairsWith(zone, (other) => found.push(other.handle))
  assert.deepEqual(found, [inside.handle])
})
