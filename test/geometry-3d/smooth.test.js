// Cylinders, cones and rounded polytopes against brute force. A normal is its own proof: the gap along it is easy to measure.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Plane, Quaternion, RaycastResult, Trimesh, Vec3 } from 'clatter-physics/3d'
import { add, dot, MAKERS, scale, unit } from './reference.js'
import { gapAlong, reachOf, reachOfPoints, SMOOTH_MAKERS, widestGap } from './smooth-reference.js'
import { forSeeds, near, sheet, SLOP, stage } from './support.js'

const SEEDS = Number(process.env.SMOOTH_SEEDS ?? 5)
const ALL = { ...MAKERS, ...SMOOTH_MAKERS }
const kinds = Object.keys(ALL)

function checkContacts(contacts, a, b, distance, random) {
  if (Math.abs(distance - SLOP) > 0.001) assert.equal(contacts.length > 0, distance < SLOP)
  if (!contacts.length) return
  const { normal } = contacts[0]
  near(Math.min(...contacts.map(({ gap }) => gap)), distance, 0.001, 'least gap')
  near(gapAlong(a, b, normal), distance, 0.001, 'gap along the normal')
  for (const { onA, onB, gap } of contacts) {
    const off = Math.max(widestGap(a, reachOfPoints([onA]), random), widestGap(b, reachOfPoints([onB]), random))
    assert.ok(off < 0.002 + 0.2 * Math.abs(gap), `a point is ${off} outside its shape`)
  }
}

for (const first of Object.keys(SMOOTH_MAKERS)) {
  for (const second of kinds.slice(0, kinds.indexOf(first) + 1)) {
    test(`${first} against ${second}: distance, contacts and casts agree with brute force`, () => {
      forSeeds(SEEDS, (random) => {
        const [shapeA, shapeB] = [ALL[first](random), ALL[second](random)]
        const scene = stage(shapeA, shapeB)
        const a = reachOf(shapeA)
        const rotation = random.rotation()
        const lane = random.pick([0, 1, 2])
        const heading = unit(random.point(1).map((part, axis) => (axis !== lane && random() < 0.3 ? 0 : part)))
        const target = random.pick([0.05, 0.001, -0.0002, -0.004, -0.03, -0.2])
        const options = { ignoreBody: scene.world.bodies[1], quaternion: new Quaternion(...rotation) }

        let position = scale(heading, 3)
        for (let leap = 0; leap < 8 && dot(position, heading) > 0; leap++) {
          scene.place(position, rotation)
          position = add(position, scale(heading, target - scene.distance()))
        }
        scene.place(position, rotation)
        const b = reachOf(shapeB, position, rotation)
        const [nearest] = scene.world.closestPoints(shapeB, new Vec3(...position), { ...options, maxDistance: 9 })
        const normal = nearest.normal.toArray()
        const tolerance = 1e-4 + 0.005 * Math.max(0, -nearest.distance)
        near(gapAlong(a, b, normal), nearest.distance, 1e-4, 'gap along the nearest normal')
        near(widestGap(a, b, random, [normal]), nearest.distance, tolerance, 'widest gap')
        near(scene.distance(), nearest.distance, tolerance, 'distance')
        checkContacts(scene.contacts(), a, b, scene.distance(), random)

        const hit = new RaycastResult()
        if (!scene.world.shapeCastClosest(shapeB, new Vec3(...scale(heading, 3)), new Vec3(), options, hit)) return
        const stopped = reachOf(shapeB, scale(heading, 3 - hit.distance), rotation)
        near(widestGap(a, stopped, random, [hit.hitNormalWorld.toArray()]), 0, 0.001, 'gap after a cast')
      })
    })
  }

  test(`a ${first} has its lowest point on a plane and on a mesh`, () => {
    forSeeds(4 * SEEDS, (random) => {
      const shape = ALL[first](random)
      const rotation = random.rotation()
      const depth = random(0, 0.004)
      const position = [...random.point(1).slice(1), reachOf(shape, [0, 0, 0], rotation)([0, 0, -1]) - depth]
      for (const ground of [new Plane(), new Trimesh(sheet(random.pick([1, 12]), 6).flat(2))]) {
        const scene = stage(ground, shape)
        scene.place(position, rotation)
        const contacts = scene.contacts()
        near(Math.min(...contacts.map(({ gap }) => gap)), -depth, 6e-4)
        for (const { normal } of contacts) near(normal[2], 1, 1e-5)
      }
    })
  })

  test(`rays meet a ${first} on its surface, from outside and from within, and miss only beside it`, () => {
    forSeeds(8 * SEEDS, (random) => {
      const shape = ALL[first](random)
      const scene = stage(shape)
      const solid = reachOf(shape)
      const direction = random.pick([random.direction(), random.direction(), [0, -1, 0], [1, 0, 0]])
      const through = random.point(0.5)
      const origin = add(through, scale(direction, -random.pick([0, 3, 100])))
      const isInside = scene.world.overlapPoint(new Vec3(...origin)).length > 0
      assert.ok(!isInside || widestGap(solid, reachOfPoints([origin]), random) < 1e-5)
      const hit = scene.cast(origin, direction, 200)
      if (!hit) return assert.ok(!isInside && !scene.world.overlapPoint(new Vec3(...through)).length)
      const point = add(origin, scale(direction, hit.distance))
      near(dot(point, hit.normal), solid(hit.normal), 1e-4, 'height over the tangent plane')
      assert.ok(widestGap(solid, reachOfPoints([point]), random) < 1e-4)
      assert.equal(dot(hit.normal, direction) > 0, isInside)
    })
  })

  test(`a ${first} has the bounds that it reaches to`, () => {
    forSeeds(SEEDS, (random) => {
      const [shape, rotation] = [ALL[first](random), random.rotation()]
      const { aabb } = new Body({ shape, quaternion: new Quaternion(...rotation) })
      near(aabb.upperBound.x, reachOf(shape, [0, 0, 0], rotation)([1, 0, 0]), 1e-9)
      near(aabb.lowerBound.y, -reachOf(shape, [0, 0, 0], rotation)([0, -1, 0]), 1e-9)
    })
  })

  test(`a ${first} has the mass of the points that are in it`, () => {
    forSeeds(1, (random) => {
      const shape = ALL[first](random)
      const { world } = stage(shape)
      const body = new Body({ shape, mass: 1 })
      const { lowerBound, upperBound } = body.aabb
      const size = upperBound.vsub(lowerBound)
      // A sequence of low discrepancy, from the powers of the root of x⁴ = x + 1.
      const pointAt = (i) =>
        size.vmul(new Vec3(...[1, 2, 3].map((k) => (i / 1.22074408460576 ** k) % 1))).vadd(lowerBound)
      const inside = Array.from({ length: 30000 }, (_, i) => pointAt(i)).filter((p) => world.overlapPoint(p).length)
      const mean = (value) => inside.reduce((sum, point) => sum + value(point), 0) / inside.length
      near(((inside.length / 30000) * size.x * size.y * size.z) / shape.volume(), 1, 0.015, 'volume')
      near(mean(({ y, z }) => y * y + z * z) / body.inertia.x, 1, 0.015, 'moment about x')
      near(mean(({ x, z }) => x * x + z * z) / body.inertia.y, 1, 0.015, 'moment about y')
      body.centerOfMassFromShapes()
      near(
        mean(({ y }) => y),
        body.centerOfMass.y,
        0.003,
        'centre',
      )
    })
  })
}
