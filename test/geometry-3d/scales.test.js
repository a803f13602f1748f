// A scaled use of a shape is the shape that has the scale built in.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as C from 'clatter-physics/3d'
import { range } from '../support/basics.js'
import { kitFor, near, run } from '../support/kit.js'
import { kernelOf } from '../support/internals.js'
import { MAKERS } from './reference.js'
import { forSeeds, sheet } from './support.js'

const { vec, box, ball, add, makeWorld, addGround } = kitFor(C, 3)
const anyScale = (random) => vec(...range(3).map(() => random.pick([1, -1]) * random(0.3, 3)))
const bumps = (random) => range(6).map(() => range(5).map(() => random(-0.3, 0.3)))

function baked(mesh, scale) {
  const copy = new C.Trimesh(mesh.vertices, mesh.indices)
  copy.setScale(scale)
  return copy
}

function meshOf(field) {
  const corners = [vec(), vec(), vec()]
  const cells = range(field.data.length - 1).flatMap((i) => range(field.data[0].length - 1).map((j) => [i, j]))
  const triangleOf = (cell, isUpper) => (
    field.getTriangle(...cell, isUpper, ...corners),
    corners.flatMap((v) => v.toArray())
  )
  return new C.Trimesh(cells.flatMap((cell) => [false, true].flatMap((isUpper) => triangleOf(cell, isUpper))))
}

/** Each gives a shape, a scale, and their twin. */
const TWINS = {
  box: (random, scale = anyScale(random)) => [
    box(0.5, 0.3, 0.2),
    scale,
    new C.Box(vec(...vec(0.5, 0.3, 0.2).vmul(scale).toArray().map(Math.abs))),
  ],
  hull(random, scale = anyScale(random)) {
    const hull = MAKERS[random.pick(['hull', 'large hull'])](random)
    return [hull, scale, C.ConvexPolyhedron.fromPoints(hull.vertices.map((vertex) => vertex.vmul(scale)))]
  },
  cone: () => [new C.SmoothCylinder(0.1, 0.4, 1), vec(2, -0.5, -2), new C.SmoothCylinder(0.8, 0.2, 0.5)],
  capsule: () => [new C.Capsule(0.2, 0.5), vec(2, -2, 2), new C.Capsule(0.4, 1)],
  'rounded box': () => [
    new C.Box(vec(0.1, 0.2, 0.3), { radius: 0.1 }),
    vec(-2, 2, 2),
    new C.Box(vec(0.2, 0.4, 0.6), { radius: 0.2 }),
  ],
  mesh(random, scale = anyScale(random)) {
    const mesh = C.Trimesh.createTorus(0.6, 0.25, 6, 9)
    return [mesh, scale, baked(mesh, scale)]
  },
  heightfield(random, scale = anyScale(random)) {
    const field = new C.Heightfield(bumps(random), { elementSize: 0.3 })
    return [field, scale, baked(meshOf(field), scale)]
  },
}

for (const [kind, make] of Object.entries(TWINS)) {
  test(`a scaled ${kind} has its twin's rays, distances and mass`, () => {
    forSeeds(8, (random) => {
      const [shape, scale, twin] = make(random)
      const place = [vec(...random.point(0.3)), new C.Quaternion(...random.rotation())]
      for (const mass of [0, 2]) {
        const bodies = [
          new C.Body({ mass }).addShape(shape, ...place, scale),
          new C.Body({ mass }).addShape(twin, ...place),
        ]
        const worlds = bodies.map(() => new C.World())
        bodies.forEach((body, i) => worlds[i].addBody(body))
        for (const skipBackfaces of range(20).map((i) => i % 2 === 0)) {
          const [from, to] = [vec(...random.point(3)), vec(...random.point(0.5))]
          const hits = worlds.map(() => new C.RaycastResult())
          worlds.forEach((world, i) => world.raycastClosest(from, to, { skipBackfaces }, hits[i]))
          near(hits[0].distance, hits[1].distance, 1e-4, 'distance along a ray')
          near(hits[0].hitNormalWorld.distanceTo(hits[1].hitNormalWorld), 0, 1e-3, 'normal')
          const [a, b] = worlds.map((world) => world.closestPoints(ball(0.1), from, { maxDistance: 9 })[0].distance)
          near(a, b, 1e-4, 'distance')
        }
        near(bodies[0].inertia.distanceTo(bodies[1].inertia), 0, 1e-3, 'inertia')
        const outer = bodies[0].aabb.clone()
        for (const bound of ['lowerBound', 'upperBound'])
          near(outer[bound].distanceTo(bodies[1].aabb[bound]), 0, 1e-4, bound)
      }
    })
  })
}

test('a box slides over the seams of a mirrored mesh and of a mirrored heightfield, which also lifts it out', () => {
  const flat = range(30).map(() => range(30).fill(0))
  for (const shape of [new C.Trimesh(sheet(20, 40).flat(2)), new C.Heightfield(flat)]) {
    for (const scale of [vec(-0.7, 1.3, 2), vec(-1, 0.5, -1)]) {
      const world = makeWorld({ gravity: vec(0, 0, -10 * Math.sign(scale.z)) })
      world.defaultContactMaterial.friction = 0
      world.addBody(new C.Body().addShape(shape, undefined, undefined, scale))
      const height = shape instanceof C.Heightfield ? -0.1 : 0.3
      const crate = add(world, box(0.3), 1, 0, 0, {
        position: vec(-1, 1, height * Math.sign(scale.z)),
      })
      run(world, 0.5)
      crate.velocity = vec(-3, 1)
      run(world, 2)
      near(crate.position.distanceTo(vec(-7, 3, 0.3 * Math.sign(scale.z))), 0, 0.01)
    }
  }
})

test('scaled uses of a mesh share its memory, and give it back', () => {
  const mesh = new C.Trimesh(sheet(60, 1).flat(2))
  const world = makeWorld()
  const used = () => (world.step(1 / 60), kernelOf(world).exports.heapTop())
  const place = (i) =>
    world.addBody(new C.Body({ position: vec(9 * i) }).addShape(mesh, undefined, undefined, vec(2 + i, 1, 1)))
  const empty = used()
  place(0)
  const one = used()
  range(50).forEach((i) => place(i + 1))
  const all = used()
  assert.ok(all - one < (one - empty) / 4)
  for (const body of [...world.bodies]) world.removeBody(body)
  add(world, new C.Trimesh(sheet(60, 2).flat(2)), 0, 0, 0)
  assert.equal(used(), all)
})

test('a scale can be read and written at any time, goes with its shape, and is saved', () => {
  const world = makeWorld()
  addGround(world)
  const body = add(world, ball(0.1), 1, 0, 2).addShape(box(0.5), undefined, undefined, vec(1, 2, 1))
  run(world, 2)
  near(body.position.y, 1, 0.002)
  const snapshot = world.snapshot()
  body.shapeScales[1].y = 0.5
  for (const array of [body.shapes, body.shapeOffsets, body.shapeOrientations]) array.shift()
  run(world, 2)
  near(body.position.y, 0.25, 0.002)
  assert.deepEqual(C.World.fromJSON(world.toJSON()).bodies[1].shapeScales[0].toArray(), [1, 0.5, 1])
  world.restore(snapshot)
  assert.deepEqual(
    body.shapeScales.map(({ y }) => y),
    [1, 2],
  )
  body.shapes[1].halfExtents.y = 0.25
  body.shapes[1].update()
  run(world, 2)
  near(body.position.y, 0.5, 0.002)
})

test('a scale that a shape cannot take is refused, and changes nothing', () => {
  const body = new C.Body({ shape: ball(1) })
  const refused = [
    [ball(1), vec(1, 2, 1), /RangeError: Body \d+: scale must be of one size along all three axes for a Sphere/],
    [new C.Capsule(), vec(1, 2, 1), /RangeError.*Capsule/],
    [new C.SmoothCylinder(), vec(1, 1, 2), /RangeError.*x and z/],
    [new C.Box(vec(1, 1, 1), { radius: 0.1 }), vec(1, 1, 2), /RangeError.*with a radius/],
    [new C.Plane(), vec(1, 1, -1), /RangeError.*Plane/],
    [box(1), vec(1, 0, 1), /RangeError.*at least/],
    [box(1e6), vec(1e5, 1, 1), /RangeError.*small enough/],
    [box(1), vec(1, NaN, 1), /RangeError.*scale.y/],
    [box(1), 2, /TypeError.*scale/],
  ]
  for (const [shape, scale, message] of refused)
    assert.throws(() => body.addShape(shape, undefined, undefined, scale), message)
  assert.throws(() => (body.shapeScales[0].x = 2), /RangeError.*Sphere/)
  body.shapeScales[0].set(2, 2, 2)
  assert.deepEqual([body.shapes.length, body.boundingRadius], [1, 2])
})
