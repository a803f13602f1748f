// True cylinders, cones and rounded boxes in motion.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as C from 'clatter-physics/3d'
import { range } from '../support/basics.js'
import { G, kitFor, near, run } from '../support/kit.js'
import { randomSource } from './reference.js'
import { sheet } from './support.js'

const { vec, box, add, addGround } = kitFor(C, 3)
const about = (axis, angle) => new C.Quaternion().setFromAxisAngle(axis, angle)
const LYING = { quaternion: about(vec(1), Math.PI / 2) }
const LEVEL = { quaternion: about(vec(1), -Math.PI / 2) }
const barrel = (radius, length, options) => new C.SmoothCylinder(radius, radius, length, options)

function makeWorld(options) {
  const world = new C.World({ gravity: vec(0, -G), ...options })
  world.defaultContactMaterial.friction = 0.8
  return world
}

/** Of a body of 1 kg. */
function energyOf(body) {
  const spin = body.vectorToLocalFrame(body.angularVelocity)
  return (body.velocity.lengthSquared() + spin.dot(spin.vmul(body.inertia))) / 2 + G * body.position.y
}

const FLOORS = {
  slab: (world) => addGround(world),
  plane: (world) => add(world, new C.Plane(), 0, 0, 0, LEVEL),
  mesh: (world) => add(world, new C.Trimesh(sheet(70, 100).flat(2)), 0, 0, 0, LEVEL),
  heightfield: (world) =>
    add(world, new C.Heightfield(range(101).map(() => range(9).fill(0))), 0, -50, 0, LEVEL).position.set(-50, 0, 4.2),
  tiles: (world) =>
    range(100).flatMap((x) => [-1, 1].map((z) => add(world, box(0.5, 0.5, 1), 0, 0, 0).position.set(x - 50, -0.5, z))),
}

for (const [name, lay] of Object.entries(FLOORS)) {
  test(`a barrel and a thin wheel roll over a ${name} at any speed, with no hop and no loss`, () => {
    for (const shape of [barrel(0.3, 0.9), barrel(0.3, 0.1), barrel(0.25, 0.2, { radius: 0.05 })]) {
      for (const speed of [0.5, 5, 80]) {
        const world = makeWorld()
        lay(world)
        const body = add(world, shape, 30, -45, 0.3, {
          ...LYING,
          velocity: vec(speed),
          angularVelocity: vec(0, 0, -speed / 0.3),
        })
        run(world, 1, () => near(body.position.y, 0.3, 0.001, `the height at ${speed} m/s`))
        near(body.position.x + 45, speed, 0.005 * speed, 'the way made')
        near(body.position.z, 0, 0.002 * speed, 'the way aside')
      }
    }
  })

  test(`a drum on a ${name} stands until gravity leans by r / (h / 2), whichever way`, () => {
    for (const bearing of [0, 0.4, 0.8, 2]) {
      for (const share of [0.9, 1.05]) {
        const lean = G * 0.4 * share
        const world = makeWorld({ gravity: vec(lean * Math.cos(bearing), -G, lean * Math.sin(bearing)) })
        lay(world)
        const drum = add(world, barrel(0.2, 1), 20, 0.1, 0.5)
        run(world, 1.5)
        assert.equal(
          drum.vectorToWorldFrame(vec(0, 1)).y > 0.9999,
          share < 1,
          `at ${share} of that, towards ${bearing}`,
        )
        if (share < 1) near(drum.position.distanceTo(vec(0.1, 0.5)), 0, 0.005)
      }
    }
  })
}

test('a cone rolls round its tip', () => {
  const world = makeWorld()
  addGround(world)
  const half = Math.atan(0.3)
  const cone = add(world, new C.SmoothCylinder(0, 0.3, 1), 5, 0, 0.5 * Math.sin(half), {
    quaternion: about(vec(0, 0, 1), Math.PI / 2 + half),
  })
  cone.centerOfMassFromShapes()
  const tip = cone.pointToWorldFrame(vec(0, 0.5))
  cone.angularVelocity = vec(5)
  cone.velocity = vec(5).cross(cone.pointToWorldFrame(cone.centerOfMass))
  run(world, 5, () => near(cone.pointToWorldFrame(vec(0, 0.5)).distanceTo(tip), 0, 0.05))
  near(cone.angularVelocity.length(), 5, 0.25)
})

test('a car on hinged cylinders keeps its speed, and its height', () => {
  const world = makeWorld()
  FLOORS.mesh(world)
  const velocity = vec(25)
  const chassis = add(world, box(2, 0.2, 0.7), 1000, -45, 0.7, { velocity })
  for (const pivotA of [vec(-1.4, -0.35, -1), vec(-1.4, -0.35, 1), vec(1.4, -0.35, -1), vec(1.4, -0.35, 1)]) {
    const wheel = add(world, barrel(0.35, 0.25), 25, 0, 0, {
      ...LYING,
      velocity,
      angularVelocity: vec(0, 0, -25 / 0.35),
    })
    wheel.position = chassis.position.vadd(pivotA)
    world.addConstraint(new C.HingeConstraint(chassis, wheel, { pivotA, axisA: vec(0, 0, 1), axisB: vec(0, 1) }))
  }
  run(world, 3, () => near(chassis.position.y, 0.7, 0.005))
  near(chassis.velocity.x, 25, 0.25)
  near(chassis.position.z, 0, 0.4)
})

test('logs stack in a cradle, a drum bridges a gap, and a plank lies on a drum', () => {
  const world = makeWorld()
  addGround(world)
  for (const x of [-0.7, 0.7]) add(world, box(0.1, 0.2, 2), 0, x, 0)
  const logs = range(3).flatMap((row) =>
    range(3 - row).map((i) => add(world, barrel(0.2, 2), 50, 0.4 * i - 0.4 + 0.2 * row, 0.2 + 0.35 * row, LYING)),
  )
  for (const x of [4.15, 5.85]) add(world, box(0.5), 0, x, 0.5)
  const drum = add(world, barrel(0.4, 0.5), 20, 5, 1.25)
  const plank = add(world, box(0.05, 0.02, 2), 5, 5.33, 1.52)
  run(world, 4)
  near(logs[5].position.y, 0.2 + 0.4 * Math.sqrt(3), 0.005)
  near(drum.position.y, 1.25, 0.002)
  near(plank.position.y, 1.52, 0.002)
  assert.equal(world.hasActiveBodies, false)
})

test('a column of drums stays still, and one that stands far out on another falls asleep there', () => {
  for (const offsets of [
    Array(8).fill(0),
    [0, 0.03, -0.02, 0.04, 0, 0.01],
    [0, 0.25, 0.3],
    [0, 0.36],
    [0, 0.1, 0.3, 0.45],
  ]) {
    const world = makeWorld({ allowSleep: offsets.at(-1) > 0.2 })
    addGround(world)
    const drums = offsets.map((x, i) =>
      add(world, barrel(0.4, 0.4), 60, 0, 0, { position: vec(0.8 * x, 0.2 + 0.4 * i, 0.6 * x) }),
    )
    run(world, 6)
    run(world, 1, () => drums.forEach((drum) => near(drum.velocity.length(), 0, 0.01, `a speed in ${offsets}`)))
    near(drums.at(-1).position.x, 0.8 * offsets.at(-1), 0.005)
  }
})

test('a disc whose rim a heavy plate presses on lies still', () => {
  for (const [mass, x] of [
    [60, 0.63],
    [120, 0.63],
    [120, 0.665],
  ]) {
    for (const tilt of [0.01, 0.02, 0.04]) {
      const world = makeWorld({ allowSleep: false })
      addGround(world)
      const disc = add(world, barrel(0.35, 0.1), 5, 0, 0.05 + 0.35 * tilt, {
        quaternion: about(vec(0.2, 0, -0.98), tilt),
      })
      const press = { quaternion: about(vec(0, 0, 1), 0.1), fixedRotation: true, linearFactor: vec(0, 1, 0) }
      add(world, barrel(0.35, 0.1), mass, x, 0.19, press)
      run(world, 2)
      run(world, 1, () => near(disc.angularVelocity.length(), 0, 0.05, `under ${mass} kg, its spin`))
    }
  }
})

test('a wheel that is tilted rolls in a curve, and never gains energy', () => {
  const world = makeWorld()
  addGround(world)
  const coin = add(world, barrel(0.3, 0.02), 1, 0, 0.29, { quaternion: about(vec(1), 1.25), velocity: vec(3) })
  coin.angularVelocity = coin.vectorToWorldFrame(vec(0, -10))
  const energy = () => energyOf(coin)
  const start = energy()
  run(world, 6, () => assert.ok(energy() < 1.02 * start, `it has ${energy() / start} of its energy`))
  assert.ok(coin.position.y > 0.2 && energy() > 0.7 * start, `it has ${energy() / start} of its energy`)
})

test('a coin or a drum that wobbles on its rim gains no energy, and comes to rest', () => {
  for (const [height, tilt] of [
    [0.02, 0.02],
    [0.02, 0.3],
    [0.9, 0.02],
    [0.9, 0.2],
  ]) {
    const world = makeWorld()
    addGround(world)
    const start = 0.3 * Math.sin(tilt) + (height / 2) * Math.cos(tilt)
    const body = add(world, barrel(0.3, height), 1, 0, start, { quaternion: about(vec(0, 0, 1), tilt) })
    body.angularVelocity = body.vectorToWorldFrame(vec(-0.3, -height / 2)).scale(10 * Math.sqrt(tilt))
    const energy = () => energyOf(body) - (G * height) / 2
    const given = energy()
    run(world, 10, () => assert.ok(energy() < 1.1 * given, `it has ${energy() / given} of its energy`))
    assert.equal(world.hasActiveBodies, false)
  }
})

/** Checks that nothing has sunk in after ten seconds, and says whether all is asleep. */
function settleHeap(seed) {
  const random = randomSource(seed)
  const world = makeWorld()
  addGround(world)
  for (const turn of range(4)) {
    const quaternion = about(vec(0, 1), (turn * Math.PI) / 2)
    add(world, box(0.1, 9, 2), 0, 0, 0, { quaternion, position: quaternion.vmult(vec(1.1)) })
  }
  const shapes = [
    barrel(0.25, 0.6),
    barrel(0.35, 0.1),
    new C.SmoothCylinder(0, 0.3, 0.5),
    new C.Box(vec(0.2, 0.1, 0.2), { radius: 0.08 }),
  ]
  const heap = range(40).map((i) => {
    const position = vec(random(-0.5, 0.5), 0.5 + 0.4 * i, random(-0.5, 0.5))
    const options = { position, quaternion: new C.Quaternion(...random.rotation()), angularDamping: 0.5 }
    return add(world, shapes[i % 4], 5, 0, 0, options)
  })
  run(world, 10)
  for (const body of heap) {
    const [deepest] = world.closestPoints(body.shapes[0], body.position, {
      quaternion: body.quaternion,
      ignoreBody: body,
      maxDistance: 1,
    })
    near(deepest.distance, 0, 0.005)
  }
  return !world.hasActiveBodies
}

// In some heaps a cone or a cylinder goes on rocking: see docs/limits.md.
test('heaps of cylinders, cones and rounded boxes do not sink in, and most come to rest', () => {
  const asleep = [1, 2, 3, 4, 5, 6, 7].filter(settleHeap)
  assert.ok(asleep.length >= 4, `only those of the seeds ${asleep}`)
})

test('a spinning disc at 300 m/s does not pass a thin wall', () => {
  const random = randomSource(2)
  for (const shot of range(40)) {
    const world = makeWorld({ gravity: vec() })
    add(world, shot % 2 ? box(9, 9, 0.005) : new C.Trimesh(sheet(5, 18).flat(2)), 0, 0, 0)
    const disc = add(world, new C.SmoothCylinder(random.pick([0, 0.1]), 0.1, 0.01), 0.1, 0, 0, {
      position: vec(0, 0, random(1, 6)),
      quaternion: new C.Quaternion(...random.rotation()),
      velocity: vec(0, 0, -300),
    })
    disc.angularVelocity = disc.vectorToWorldFrame(vec(random(0, 30), 200))
    run(world, 0.1, () => assert.ok(disc.position.z > 0 || disc.position.length() > 9))
  }
})
