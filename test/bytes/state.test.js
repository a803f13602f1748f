import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import * as CANNON from 'clatter-physics/cannon'
import { DT, inBothDimensions, kitFor, near, record, run } from '../support/kit.js'
import { bytesOf, sectionsOf } from './container.js'
import { match, playOn } from './match.js'

inBothDimensions((kit) => {
  const { C, is3D, vec, box, ball, add, addGround, makeWorld } = kit
  const dimension = is3D ? 3 : 2

  for (const steps of [0, 1, 31, 75, 400]) {
    test(`a world made from bytes after ${steps} steps has the first one's hashes and events, at second hand too`, () => {
      const { world } = match(kit, steps)
      const joiner = C.World.fromBytes(world.toBytes())
      const next = C.World.fromBytes(joiner.toBytes().buffer)
      const wanted = playOn(kit, match(kit, steps).world, 120)
      for (const each of [world, joiner, next]) assert.deepEqual(playOn(kit, each, 120), wanted)
    })
  }

  test('edits that are waiting go with the bytes', () => {
    const { world, heap, sleeper } = match(kit)
    sleeper.applyForce(vec(0, 900))
    heap[0].position.y += 0.1
    heap[3].mass = 40
    world.constraints[0].disable()
    assert.deepEqual(playOn(kit, C.World.fromBytes(world.toBytes()), 30), playOn(kit, world, 30))
  })

  test('the order of a sorted list of bodies or constraints is kept', () => {
    const { world } = match(kit)
    world.bodies.reverse()
    world.constraints.reverse()
    const joiner = C.World.fromBytes(world.toBytes())
    assert.deepEqual(joiner.toJSON(), world.toJSON())
    assert.equal(C.World.fromJSON(world.toJSON()).hash(), world.hash())
    assert.deepEqual(playOn(kit, joiner, 40), playOn(kit, world, 40))
  })

  test('a contact that has begun does not begin again, and its veto holds', () => {
    const world = makeWorld()
    addGround(world)
    add(world, box(0.5), 1, 0, 0.5, { allowSleep: false })
    add(world, box(2, 0.1), 0, 9, 5)
    add(world, ball(0.5), 1, 9, 5.6).addEventListener('collide', ({ contact }) => (contact.enabled = false))
    run(world, 0.2)
    const joiner = C.World.fromBytes(world.toBytes())
    const events = record(joiner, 'beginContact')
    for (const each of [world, joiner]) run(each, 0.5)
    assert.equal(events.length, 0)
    assert.ok(joiner.bodies[3].position.y < 4)
    assert.equal(joiner.hash(), world.hash())
  })

  test("a pair that a user's broadphase leaves out ends in the first step, as it does in the first world", () => {
    class Blind extends C.NaiveBroadphase {
      needBroadphaseCollision() {
        return false
      }
    }
    const world = makeWorld()
    addGround(world)
    const crate = add(world, box(0.5), 1, 0, 0.5)
    run(world, 0.2)
    const joiner = C.World.fromBytes(world.toBytes())
    for (const each of [world, joiner]) Object.assign(each, { broadphase: new Blind() }).step(DT)
    assert.ok(crate.velocity.y < -0.1)
    assert.equal(joiner.hash(), world.hash())
  })

  test('bytes can be taken in postStep, and not within a step', () => {
    const { world } = match(kit, 20)
    let bytes
    world.addEventListener('preStep', () => assert.throws(() => world.toBytes(), /in the middle of a step/))
    world.addEventListener('postStep', () => (bytes ??= world.toBytes()))
    world.step(DT)
    const joiner = C.World.fromBytes(bytes)
    assert.equal(joiner.time, world.time)
    assert.deepEqual(playOn(kit, joiner, 20), playOn(kit, world, 20))
  })

  test('a joiner can roll back', () => {
    const joiner = C.World.fromBytes(match(kit).world.toBytes())
    const snapshot = joiner.snapshot()
    const first = playOn(kit, joiner, 30)
    joiner.restore(snapshot)
    assert.deepEqual(playOn(kit, joiner, 30), first)
  })

  test("another release's bytes open as their scene, whatever their state looks like", () => {
    const { world } = match(kit)
    const [scene] = sectionsOf(world.toBytes())
    const copy = C.World.fromBytes(
      bytesOf([scene, Uint8Array.of(1, 2, 3, 4), Uint8Array.of(9), Uint8Array.of(9)], dimension),
    )
    assert.equal(copy.hash(), world.hash())
    assert.deepEqual(copy.toJSON(), C.World.fromJSON(world.toJSON()).toJSON())
  })

  test("with exact, another release's bytes are refused", () => {
    const bytes = match(kit, 5).world.toBytes()
    const foreign = bytesOf(sectionsOf(bytes).with(1, Uint8Array.of(1, 2, 3, 4)), dimension)
    const world = C.World.fromBytes(bytes, { exact: true })
    assert.throws(() => C.World.fromBytes(foreign, { exact: true }), /^RangeError: World.fromBytes: .*another release/)
    assert.throws(() => world.loadBytes(foreign, { exact: true }), /^RangeError: World.loadBytes: .*another release/)
  })

  test('the bytes of version 1 open whole', () => {
    const bytes = readFileSync(new URL(`version-1-${dimension}d.bin`, import.meta.url))
    const scene = JSON.parse(new TextDecoder().decode(sectionsOf(bytes)[0]))
    const world = C.World.fromBytes(bytes)
    const inWorld = scene.bodies.filter((body) => body.inWorld !== false)
    assert.deepEqual([world.bodies.length, world.constraints.length, world.stepnumber], [44, 6, 75])
    for (const [i, { position = [0, 0], mass = 0, shapes }] of inWorld.entries()) {
      const body = world.bodies[i]
      assert.deepEqual(
        [body.position.x, body.position.y, body.mass, body.shapes.length],
        [+position[0], +position[1], mass, shapes.length],
      )
    }
    assert.equal(world.bodies[9].sleepState, C.Body.SLEEPING)
    assert.ok(world.bodies.at(-2) instanceof C.Character)
    // A little later the chain's load slams into a limit, which opens the joints for some steps.
    run(world, 0.8)
    for (const joint of world.constraints.slice(0, 5))
      near(joint.getWorldPivotA().distanceTo(joint.getWorldPivotB()), 0, 0.001)
  })

  test('a gear whose joint is in no world has bytes that load, whichever of its bodies came and went', () => {
    const world = makeWorld()
    const [left, right, leftPost, rightPost] = [0, 2, 4, 6].map((x) => add(world, ball(0.5), 1, x, 0))
    const [inside, outside] = [new C.HingeConstraint(left, leftPost), new C.HingeConstraint(right, rightPost)]
    world.addConstraint(inside)
    world.addConstraint(new C.GearConstraint(inside, outside))
    world.step(DT)
    for (const body of [right, rightPost]) world.removeBody(body)
    world.step(DT)
    world.addBody(right)
    world.step(DT)
    assert.deepEqual(playOn(kit, C.World.fromBytes(world.toBytes()), 10), playOn(kit, world, 10))
  })

  test('a resting heap takes under 500 bytes a body in 2D, and 1,000 in 3D, once gzipped', () => {
    const world = makeWorld({ allowSleep: false })
    addGround(world)
    for (let i = 0; i < 200; i++)
      add(world, i % 3 ? box(0.25) : ball(0.3), 1, 0, 0, {
        position: vec(0.6 * (i % 7) + i / 700, 0.4 + 0.3 * Math.floor(i / 7), 0.6 * (i % 3)),
      })
    run(world, 2)
    assert.ok(gzipSync(world.toBytes()).length / 200 < (is3D ? 1000 : 500))
  })
})

test('a world of /cannon goes on bit for bit too', () => {
  const kit = kitFor(CANNON, 3)
  const world = kit.makeWorld()
  kit.addGround(world)
  const crates = Array.from({ length: 12 }, (_, i) => kit.add(world, kit.box(0.3), 1, 0.2 * (i % 3), 0.5 + 0.7 * i))
  world.addConstraint(new CANNON.DistanceConstraint(crates[10], crates[11]))
  run(world, 1.2)
  assert.deepEqual(playOn(kit, CANNON.World.fromBytes(world.toBytes()), 90), playOn(kit, world, 90))
})
