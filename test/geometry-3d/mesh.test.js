import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Box, Capsule, Cylinder, Heightfield, Particle, Sphere, Trimesh, Vec3 } from 'clatter-physics/3d'
import { MAKERS, signedDistance, solidOf } from './reference.js'
import { forSeeds, near, sheet, simulate, SLOP, stage, trianglesOf } from './support.js'

const meshOf = (triangles) => new Trimesh(triangles.flat(2))
const cube = (half) => new Box(new Vec3(half, half, half))
const ON_END = [Math.SQRT1_2, 0, 0, Math.SQRT1_2]

/** Shapes whose centre rests 0.25 above the ground. */
const SLIDERS = {
  sphere: () => [new Sphere(0.25)],
  box: () => [cube(0.25)],
  capsule: () => [new Capsule(0.25, 1)],
  cylinder: () => [new Cylinder(0.4, 0.4, 0.5, 12), ON_END],
  'large hull': () => [new Cylinder(0.4, 0.4, 0.5, 48), ON_END],
}

for (const [kind, make] of Object.entries(MAKERS)) {
  test(`a ${kind} on a flat mesh of mixed winding meets it as it would a plane`, () => {
    forSeeds(10, (random) => {
      const triangles = sheet(random.pick([2, 14]), 5).map((corners) => (random() < 0.5 ? corners : corners.reverse()))
      const shape = make(random)
      const scene = stage(meshOf(triangles), shape)
      const [rotation, side, depth] = [random.rotation(), random.pick([1, -1]), random.pick([-0.002, 0.001, 0.02])]
      const { points, rounding } = solidOf(shape, [0, 0, 0], rotation)
      const height = rounding - Math.min(...points.map((point) => side * point[2])) - depth
      scene.place([random.pick([0, random(-1, 1)]), random.pick([0, random(-1, 1)]), side * height], rotation)
      const contacts = scene.contacts()
      near(Math.min(...contacts.map(({ gap }) => gap)), -depth, 1e-3)
      for (const { normal } of contacts) near(normal[2], side, 1e-6)
    })
  })

  test(`a ${kind} on jagged ground is as deep as against the nearest triangle`, () => {
    const triangles = sheet(5, 4, (x, y) => 0.4 * Math.sin(91 * x + 37 * y))
    forSeeds(kind === 'large hull' ? 2 : 10, (random) => {
      const shape = make(random)
      const scene = stage(meshOf(triangles), shape)
      const [position, rotation] = [[random(-1, 1), random(-1, 1), 2], random.rotation()]
      for (let leap = 0; leap < 25; leap++) {
        scene.place(position, rotation)
        position[2] -= scene.distance() + 0.002
      }
      scene.place(position, rotation)
      const solid = solidOf(shape, position, rotation)
      const distances = triangles.map((points) => signedDistance({ points, faces: [[0, 1, 2]], rounding: 0 }, solid))
      near(Math.min(...scene.contacts().map(({ gap }) => gap)), Math.min(...distances), 0.003)
    })
  })
}

for (const [kind, make] of Object.entries(SLIDERS)) {
  test(`a frictionless ${kind} keeps its velocity across seams`, () => {
    for (const velocity of [
      [1, 0, 0],
      [6, 2.5, 0],
      [-20, 20, 0],
    ]) {
      const [shape, rotation] = make()
      const watch = (body) => near(body.velocity.distanceTo(new Vec3(...velocity)), 0, 0.05, `change from ${velocity}`)
      simulate(meshOf(sheet(50, 50)), shape, {
        position: [0, 0, 0.25],
        rotation,
        velocity,
        friction: 0,
        seconds: 1,
        watch,
      })
    }
  })

  test(`a ${kind} does not catch on the rim of a closed mesh, along it or over it`, () => {
    for (const [position, velocity] of [
      [
        [-1.5, 1.9, 2.25],
        [3, 0, 0],
      ],
      [
        [0.5, 0.3, 2.25],
        [3, 0, 0],
      ],
    ]) {
      const [shape, rotation] = make()
      const body = simulate(meshOf(trianglesOf(cube(2))), shape, {
        position,
        rotation,
        velocity,
        friction: 0,
        seconds: 1,
      })
      assert.ok(body.velocity.x > 2.97, `it slowed to ${body.velocity.x}`)
    }
  })

  test(`a fast ${kind} is stopped by either side of a mesh`, () => {
    for (const side of [1, -1]) {
      const watch = (body) => assert.ok(side * body.position.z > 0)
      simulate(meshOf(sheet(4, 40)), make()[0], {
        position: [0, 0, 3 * side],
        velocity: [0, 0, -200 * side],
        seconds: 0.3,
        watch,
      })
    }
  })

  test(`a ${kind} whose centre is under a heightfield is pushed up`, () => {
    const [shape, rotation] = make()
    const field = new Heightfield(Array.from({ length: 8 }, () => Array(8).fill(1)))
    near(simulate(field, shape, { position: [3, 3.4, 0.9], rotation, seconds: 2 }).position.z, 1.25, SLOP)
  })
}

test('a particle stays on a mesh', () => {
  const body = simulate(meshOf(sheet(8, 8)), new Particle(), { position: [0, 0, 1], velocity: [1, 1, 0], seconds: 3 })
  near(body.position.z, SLOP, 0.001)
})

test('a ball settles in a groove, r / cos 45° above its bottom', () => {
  const body = simulate(meshOf(sheet(4, 8, Math.abs)), new Sphere(0.5), { position: [0.2, 0.3, 1.5], seconds: 3 })
  near(body.position.z, 0.5 * Math.SQRT2, SLOP)
})

test('a plank rests across two ridges', () => {
  const ridges = meshOf(sheet(4, 4, (x) => (Math.abs(x) === 1 ? 1 : 0)))
  const body = simulate(ridges, new Box(new Vec3(1.6, 0.3, 0.05)), { position: [0.2, 0.1, 1.2], seconds: 2 })
  near(body.position.distanceTo(new Vec3(0.2, 0.1, 1.05)), 0, SLOP)
})

test('a dynamic mesh rests on a static one, and rays see its hole', () => {
  const ring = Trimesh.createTorus(1, 0.25, 8, 12)
  const body = simulate(meshOf(sheet(3, 9)), ring, { position: [0, 0, 1], seconds: 2 })
  near(body.position.z, 0.25, SLOP)
  const hits = (x) => body.world.raycastAny(new Vec3(x, 0, 2), new Vec3(x, 0, 0.1))
  assert.deepEqual([hits(0), hits(1)], [false, true])
})

test('triangles without area are skipped, and the others keep their indices', () => {
  const [first, second] = sheet(1, 2)
  const line = [
    [0, 0, 0],
    [1, 1, 0],
    [2, 2, 0],
  ]
  const scene = stage(meshOf([line, [first[0], first[0], first[1]], first, second]), new Sphere(0.5))
  assert.equal(scene.cast([0.7, 0.7, 1], [0, 0, -1], 2).face, 3)
  scene.place([0, 0, 0.49])
  assert.deepEqual(
    scene.contacts().map(({ gap }) => gap.toFixed(4)),
    ['-0.0100'],
  )
  assert.equal(stage(meshOf([line])).cast([1, 1, 1], [0, 0, -1], 2), null)
})

test('indices past 16 bits reach the right vertices, and a mirrored mesh keeps its front', () => {
  const vertices = new Float32Array(3 * 70_003)
  vertices.set([0, 0, 1, 1, 0, 1, 0, 1, 1], 3 * 70_000)
  const mesh = new Trimesh(vertices, new Uint32Array([70_000, 70_001, 70_002]))
  const scene = stage(mesh)
  near(scene.cast([0.2, 0.2, 5], [0, 0, -1], 9, true).distance, 4, 1e-6)
  mesh.setScale(new Vec3(-2, 1, 3))
  near(scene.cast([-1.2, 0.2, 5], [0, 0, -1], 9, true).distance, 2, 1e-6)
})

test('a plank and a sheet come to rest on rolling and on rough ground', () => {
  const rolling = meshOf(sheet(8, 8, (x, y) => 0.3 * Math.sin(0.6 * x + 1) * Math.cos(0.5 * y)))
  const rough = meshOf(sheet(30, 3, (x, y) => 0.01 * Math.sin(911 * x * y + 377 * y)))
  for (const ground of [rolling, rough]) {
    for (const thickness of [0.02, 0]) {
      forSeeds(2, (random) => {
        const position = [random(-0.3, 0.3), random(-0.3, 0.3), 0.4]
        const body = simulate(ground, new Box(new Vec3(0.9, 0.2, thickness)), { position, friction: 0.8, seconds: 2 })
        assert.ok(body.position.z > -0.01 && body.velocity.length() < 0.02, `${body.position} at ${body.velocity}`)
      })
    }
  }
})

test('fast particles stay above jagged ground', () => {
  const ground = meshOf(sheet(40, 20, (x, y) => 0.25 * Math.sin(911 * x * y + 377 * y)))
  forSeeds(12, (random) => {
    const watch = (body) => assert.ok(body.position.z > -0.25)
    simulate(ground, new Particle(), {
      position: [random(-2, 2), random(-2, 2), 1],
      velocity: [0, 0, -15],
      seconds: 0.7,
      watch,
    })
  })
})
