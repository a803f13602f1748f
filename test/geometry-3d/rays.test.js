import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Heightfield, Plane, Trimesh, Vec3 } from 'clatter-physics/3d'
import {
  add,
  cross,
  dot,
  MAKERS,
  normalsOf,
  pointSolid,
  scale,
  signedDistance,
  solidOf,
  subtract,
  unit,
} from './reference.js'
import { forSeeds, near, sheet, stage } from './support.js'

/** A function that is negative inside the solid, convex, and the distance to its surface close to a face. */
function fieldOf(solid) {
  if (!solid.faces.length) return (point) => signedDistance(solid, pointSolid(point))
  const planes = normalsOf(solid).map((normal, face) => [unit(normal), solid.points[solid.faces[face][0]]])
  const solidPlanes = planes.filter(([normal]) => Number.isFinite(normal[0]))
  return (point) => Math.max(...solidPlanes.map(([normal, corner]) => dot(normal, subtract(point, corner))))
}

/** Along a line the field falls and then rises, so its least value and its zeros can be bracketed. */
function crossings(field, origin, direction) {
  const at = (distance) => field(add(origin, scale(direction, distance)))
  let [low, high] = [-5, 5]
  for (let step = 0; step < 30; step++) {
    const third = (high - low) / 3
    if (at(low + third) < at(high - third)) high -= third
    else low += third
  }
  const surface = (outside, inside = low) => {
    for (let step = 0; step < 22; step++) {
      if (at((inside + outside) / 2) < 0) inside = (inside + outside) / 2
      else outside = (inside + outside) / 2
    }
    return inside
  }
  return { clearance: at(low), enter: surface(-5), leave: surface(5) }
}

for (const [kind, make] of Object.entries(MAKERS)) {
  test(`rays and points against a ${kind} agree with bisection`, () => {
    forSeeds(8, (random) => {
      const shape = make(random)
      const scene = stage(shape)
      const field = fieldOf(solidOf(shape))
      for (let ray = 0; ray < 10; ray++) {
        const origin = random.point(0.7)
        const direction = random.pick([
          unit(subtract(random.point(0.3), origin)),
          random.direction(),
          [0, -1, 0],
          [1, 0, 0],
        ])
        const [far, skipBackfaces] = [random(0.3, 3), random() < 0.5]
        assert.equal(scene.world.overlapPoint(new Vec3(...origin)).length, field(origin) < 0 ? 1 : 0)

        const { clearance, enter, leave } = crossings(field, origin, direction)
        if (Math.abs(clearance) < 1e-3) continue
        const expected = (clearance > 0 ? [] : skipBackfaces ? [enter] : [enter, leave]).find(
          (at) => at >= 0 && at <= far,
        )
        const hit = scene.cast(origin, direction, far, skipBackfaces)
        assert.equal(hit !== null, expected !== undefined)
        if (!hit) continue
        near(hit.distance, expected, 1e-4, 'distance')
        near(field(add(add(origin, scale(direction, expected)), hit.normal)), 1, 1e-3, 'a step along the normal')
        const { faceNormals } = shape.convexPolyhedronRepresentation ?? shape
        if (faceNormals) near(dot(faceNormals[hit.face].toArray(), hit.normal), 1, 1e-5, 'the face that is named')
      }
    })
  })
}

test('a ray meets a plane from above, and from below unless backfaces are skipped', () => {
  const { cast } = stage(new Plane())
  near(cast([3, 1, 2], [0.6, 0, -0.8], 9, true).distance, 2.5, 1e-6)
  near(cast([3, 1, -2], [0.6, 0, 0.8], 9, false).distance, 2.5, 1e-6)
  assert.equal(cast([3, 1, -2], [0.6, 0, 0.8], 9, true), null)
  assert.equal(cast([3, 1, 2], [1, 0, 0], 9, false), null)
})

test('a ray finds the nearest triangle of a tangle', () => {
  forSeeds(25, (random) => {
    const triangles = Array.from({ length: random.pick([1, 4, 5, 17, 200]) }, () => {
      const centre = random.point(2)
      return [0, 1, 2].map(() => add(centre, random.point(1)))
    })
    const scene = stage(new Trimesh(triangles.flat(2)))
    for (let ray = 0; ray < 12; ray++) {
      const origin = random.point(3)
      const direction = unit(subtract(add(random.pick(triangles)[0], random.point(0.3)), origin))
      const skipBackfaces = random() < 0.5
      const distances = triangles.map((corners) => {
        const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]))
        const distance = dot(normal, subtract(corners[0], origin)) / dot(normal, direction)
        const point = add(origin, scale(direction, distance))
        const isInside = corners.every(
          (corner, at) => dot(cross(subtract(corners.at(at - 1), point), subtract(corner, point)), normal) >= 0,
        )
        return isInside && distance >= 0 && !(skipBackfaces && dot(normal, direction) > 0) ? distance : Infinity
      })
      const nearest = Math.min(...distances)
      const hit = scene.cast(origin, direction, 20, skipBackfaces)
      assert.equal(hit?.face, nearest < Infinity ? distances.indexOf(nearest) : undefined)
      if (hit) near(hit.distance, nearest, 1e-3)
    }
  })
})

test('no ray slips through the seams or corners of a mesh', () => {
  const triangles = sheet(9, 70, (x, y) => Math.sin(x) * Math.cos(y))
  const scene = stage(new Trimesh(triangles.flat(2)))
  forSeeds(400, (random) => {
    const [start, end] = random.pick(triangles.filter((corners) => corners.flat().every((part) => Math.abs(part) < 34)))
    const target = add(start, scale(subtract(end, start), random.pick([0, random()])))
    const direction = random.pick([[0, 0, -1], unit(add([0, 0, -2], random.point(1)))])
    const distance = random.pick([1, 300])
    near(scene.cast(add(target, scale(direction, -distance)), direction, 400)?.distance, distance, 1e-3)
  })
})

test('rays find the heights and normals that a heightfield reports, after edits too', () => {
  forSeeds(6, (random) => {
    const data = Array.from({ length: 4 }, () => Array.from({ length: 11 }, () => random(-1, 1)))
    const field = new Heightfield(data, { elementSize: 0.5 })
    const scene = stage(field)
    for (let ray = 0; ray < 25; ray++) {
      const [x, y] = [random(0, 1.5), random(0, 5)]
      if (ray % 3 === 1) field.setHeightValueAtIndex(Math.round(2 * x), Math.round(2 * y), random(-3, 3))
      const hit = scene.cast([x, y, 5], [0, 0, -1], 10, true)
      near(5 - hit.distance, field.getHeightAt(x, y), 1e-4)
      near(dot(hit.normal, field.getNormalAt(x, y).toArray()), 1, 1e-5)
    }
  })
})
