import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  Box,
  Capsule,
  ConvexPolyhedron,
  Cylinder,
  Particle,
  Plane,
  RaycastResult,
  Sphere,
  Vec3,
} from 'clatter-physics/3d'
import {
  add,
  gapAlong,
  length,
  MAKERS,
  pointSolid,
  scale,
  signedDistance,
  solidOf,
  subtract,
  unit,
} from './reference.js'
import { forSeeds, near, simulate, SLOP, stage } from './support.js'

/** How much worse than the best axis a face may be and still be preferred, with the tilt that this allows. */
const BIAS = 0.003
const kinds = Object.keys(MAKERS)
const cube = (half) => new Box(new Vec3(half, half, half))

for (const [index, first] of kinds.entries()) {
  for (const second of kinds.slice(0, index + 1)) {
    const seeds = second === 'large hull' ? 2 : first === 'large hull' ? 5 : 24
    test(`${first} against ${second}: distance, contacts and casts agree with brute force`, () => {
      forSeeds(seeds, (random) => {
        const [shapeA, shapeB] = [MAKERS[first](random), MAKERS[second](random)]
        const scene = stage(shapeA, shapeB)
        const a = solidOf(shapeA)
        const rotation = random.rotation()
        const heading = unit(random.point(1).map((part, axis) => (axis && random() < 0.3 ? 0 : part)))
        const target = random.pick([0.001, -0.001, -0.004, -0.03, -0.2])

        // Closes in by the distance that is left, which passes through every kind of nearest feature.
        let position = scale(heading, 2.5)
        for (let leap = 0; leap < 3; leap++) {
          for (let repeat = 0; repeat <= 2 * leap; repeat++) {
            scene.place(position, rotation)
            position = add(position, scale(heading, target - scene.distance()))
          }
          scene.place(position, rotation)
          const b = solidOf(shapeB, position, rotation)
          const distance = signedDistance(a, b)
          near(scene.distance(), distance, 1e-4, 'distance')

          const contacts = scene.contacts()
          if (Math.abs(distance - SLOP) > BIAS) assert.equal(contacts.length > 0, distance < SLOP)
          if (!contacts.length) continue
          near(Math.min(...contacts.map(({ gap }) => gap)), distance, BIAS, 'least gap')
          near(gapAlong(a, b, contacts[0].normal), distance, BIAS, 'gap along the normal')
          for (const { onA, onB, gap } of contacts) {
            const off = Math.max(signedDistance(a, pointSolid(onA)), signedDistance(b, pointSolid(onB)))
            assert.ok(off < 1e-3 + 0.11 * Math.abs(gap), `a point is ${off} outside its shape`)
          }
        }

        const hit = new RaycastResult()
        const [from, to] = [3, 0].map((along) => new Vec3(...scale(heading, along)))
        if (scene.world.shapeCastClosest(shapeB, from, to, { ignoreBody: scene.world.bodies[1] }, hit)) {
          near(signedDistance(a, solidOf(shapeB, scale(heading, 3 - hit.distance))), 0, SLOP, 'gap after a cast')
        } else assert.ok(signedDistance(a, solidOf(shapeB)) > 0)
      })
    })
  }

  test(`plane against ${first}: the lowest point is found`, () => {
    forSeeds(12, (random) => {
      const shape = MAKERS[first](random)
      const scene = stage(new Plane(), shape)
      const rotation = random.rotation()
      const { points, rounding } = solidOf(shape, [0, 0, 0], rotation)
      const depth = random(0, 0.1)
      scene.place([3, -2, rounding - Math.min(...points.map((point) => point[2])) - depth], rotation)
      near(scene.distance(), -depth, 1e-5)
      near(Math.min(...scene.contacts().map(({ gap }) => gap)), -depth, 2e-4)
    })
  })

  test(`two of one ${first} at the same place have a unit normal and their true depth`, () => {
    forSeeds(2, (random) => {
      const shape = MAKERS[first](random)
      const [{ normal, gap }] = stage(shape, shape)
        .contacts()
        .sort((a, b) => a.gap - b.gap)
      near(length(normal), 1, 1e-5)
      near(gap, signedDistance(solidOf(shape), solidOf(shape)), 0.02)
    })
  })
}

test('a face that rests on an equal face keeps its four corners', () => {
  for (const [below, above] of [
    [cube(0.5), cube(0.5)],
    [cube(0.5).convexPolyhedronRepresentation, cube(0.5)],
    [cube(0.5).convexPolyhedronRepresentation, cube(0.5).convexPolyhedronRepresentation],
  ]) {
    const scene = stage(below, above)
    forSeeds(30, (random) => {
      const noise = random.pick([0, 1e-7, 1e-5])
      scene.place(add([0, 0, 0.999], random.point(noise)), [...random.point(noise), 1])
      const corners = scene.contacts().map(({ onA }) =>
        onA
          .slice(0, 2)
          .map((part) => part.toFixed(2))
          .join(),
      )
      assert.deepEqual(corners.sort(), ['-0.50,-0.50', '-0.50,0.50', '0.50,-0.50', '0.50,0.50'])
    })
  }
})

test('a face with hundreds of corners rests on four that are spread round it', () => {
  const disc = new Cylinder(1, 1, 0.2, 400)
  const scene = stage(disc, disc)
  scene.place([0, 0.199, 0])
  const points = scene.contacts().map(({ onA }) => onA)
  assert.equal(points.length, 4)
  for (const [index, point] of points.entries()) {
    for (const other of points.slice(0, index)) assert.ok(length(subtract(point, other)) > 1)
  }
})

test('a capsule has two contacts along a face, an edge or another capsule', () => {
  const offset = 0.5 + 0.199 * Math.SQRT1_2
  for (const [shape, position] of [
    [cube(0.5), [0, 0, 0.699]],
    [cube(0.5), [offset, 0, offset]],
    [new Capsule(0.3, 1), [0, 0, 0.499]],
  ]) {
    const scene = stage(shape, new Capsule(0.2, 3))
    scene.place(position)
    assert.deepEqual(
      scene
        .contacts()
        .map(({ onA }) => onA[1].toFixed(2))
        .sort(),
      ['-0.50', '0.50'],
    )
  }
})

test('a particle inside a solid is pushed out through the nearest face', () => {
  for (const shape of [cube(1), cube(1).convexPolyhedronRepresentation, new Sphere(1)]) {
    const scene = stage(shape, new Particle())
    scene.place([0, -0.9, 0])
    const [{ normal, gap }] = scene.contacts()
    near(normal[1], -1, 1e-6)
    near(gap, -0.1, 1e-6)
  }
})

test('a hull of two thousand vertices comes to rest on another', () => {
  forSeeds(1, (random) => {
    const pebble = (width) =>
      ConvexPolyhedron.fromPoints(
        Array.from({ length: 2000 }, () => random.direction()).flatMap(([x, y, z]) => [width * x, width * y, 0.2 * z]),
      )
    const body = simulate(pebble(5), pebble(1), { position: [0, 0, 0.6], seconds: 4 })
    near(body.position.z, 0.4, 0.015)
    assert.ok(body.velocity.length() < 0.02)
  })
})

test('a flat hull lies on a box and carries one', () => {
  const flat = () => ConvexPolyhedron.fromPoints([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0])
  near(simulate(cube(2), flat(), { position: [0, 0, 2.5], seconds: 1.5 }).position.z, 2, SLOP)
  near(simulate(flat(), cube(0.2), { position: [0, 0, 1], seconds: 1.5 }).position.z, 0.2, SLOP)
})

test('a face on its twin keeps all four corners, however nearly their edges line up', () => {
  const box = new Box(new Vec3(0.648, 0.2, 0.789))
  for (const shape of [box, box.convexPolyhedronRepresentation]) {
    const scene = stage(shape, shape)
    // Faces are widened by about 25 µm for clipping. Rounding decides whether a corner at that distance is inside.
    for (let x = 2.4e-5; x < 2.7e-5; x += 1e-8) {
      for (const z of [-1e-5, 1e-5]) {
        scene.place([x, 0.4, z])
        assert.equal(scene.contacts().length, 4, `${x} m aside`)
      }
    }
  }
})
