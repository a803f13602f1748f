import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Box, ConvexPolyhedron, Vec3 } from 'clatter-physics/3d'
import { add, dot, rotate } from './reference.js'
import { forSeeds, near, stage, trianglesOf } from './support.js'

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index))

const CLOUDS = {
  'a lattice': () => many(125, (index) => [index % 5, Math.floor(index / 5) % 5, Math.floor(index / 25)]),
  'the sides of a cube': (random) => many(150, (index) => random.point(1).with(index % 3, random.pick([-1, 1]))),
  'a sphere': (random) => many(150, () => random.direction()),
  'a plane': (random) => many(30, () => [random(), random(), 0]),
  'a wafer': (random, depth = 10 ** random(-7, -3)) => many(30, () => [random(), random(), random(0, depth)]),
  'a needle': (random, width = 10 ** random(-5, -2)) => many(30, () => [random(), random(0, width), random(0, width)]),
  'two fine circles': () =>
    many(400, (index) => [Math.cos(index * 0.01 * Math.PI), Math.sin(index * 0.01 * Math.PI), +(index < 200)]),
  'near twins': (random, corners = many(6, () => random.point(1))) =>
    many(60, () => add(random.pick(corners), random.point(10 ** random(-9, -4)))),
}

for (const [name, make] of Object.entries(CLOUDS)) {
  test(`the hull of points on ${name} is closed, convex and as wide as they are`, () => {
    forSeeds(8, (random) => {
      const [rotation, offset, noise] = [random.rotation(), random.point(5), random.pick([0, 1e-7, 3e-5])]
      const cloud = make(random).map((point) => add(add(rotate(rotation, point), offset), random.point(noise)))
      const { vertices, faces, faceNormals } = ConvexPolyhedron.fromPoints(cloud.flat())
      const points = vertices.map((vertex) => vertex.toArray())
      const reach = (among, direction) => Math.max(...among.map((point) => dot(point, direction)))

      const edges = new Set(faces.flatMap((face) => face.map((corner, at) => `${face.at(at - 1)} ${corner}`)))
      for (const edge of edges) assert.ok(edges.has(edge.split(' ').reverse().join(' ')))
      assert.equal(vertices.length - edges.size / 2 + faces.length, 2)
      for (const [index, normal] of faceNormals.entries()) {
        near(reach(points, normal.toArray()), normal.dot(vertices[faces[index][0]]), 5e-4, 'height above a face')
      }
      for (const direction of many(30, random.direction)) near(reach(points, direction), reach(cloud, direction), 5e-4)
    })
  })
}

test('a turned lattice, rounded to 32 bits, gives six faces and eight corners', () => {
  forSeeds(10, (random) => {
    const rotation = random.rotation()
    const cloud = new Float32Array(CLOUDS['a lattice']().flatMap((point) => rotate(rotation, point)))
    const { vertices, faces } = ConvexPolyhedron.fromPoints(cloud)
    assert.deepEqual([vertices.length, faces.length], [8, 6])
  })
})

test('a cube of unwelded, reversed triangles away from its origin collides as one solid', () => {
  const corners = trianglesOf(new Box(new Vec3(1, 1, 1))).flatMap((triangle) => triangle.reverse())
  const vertices = corners.map((corner) => new Vec3(...add(corner, [7, 0, 0])))
  const shape = new ConvexPolyhedron({ vertices, faces: many(12, (face) => many(3, (at) => 3 * face + at)) })
  assert.equal(shape.vertices, vertices)
  near(shape.faceNormals[0].z, -1, 1e-12)
  const scene = stage(shape, new Box(new Vec3(3, 3, 1)))
  scene.place([7, 0, 1.999])
  assert.equal(scene.contacts().length, 4)
})

test('a dent is filled in', () => {
  const { vertices } = new Box(new Vec3(1, 1, 1)).convexPolyhedronRepresentation
  const dented = new ConvexPolyhedron({ vertices: [...vertices, new Vec3(0, 0, 0.2)], faces: [[4, 5, 8]] })
  near(dented.volume(), 8, 1e-9)
  near(stage(dented).cast([0, 0, 3], [0, 0, -1], 9).distance, 2, 1e-6)
})
