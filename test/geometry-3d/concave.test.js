// The pieces, the mass and the queries of concave meshes, against brute force on their triangles.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, RaycastResult, Sphere, Trimesh, Vec3, World } from 'clatter-physics/3d'
import { coreOf } from '../support/internals.js'
import { blocks, bowl, box, cup, inverted, mapped, merged, paperCup, ring, SPOILERS } from './models.js'
import { table, times, tray, trianglesOf } from './models.js'
import { add, cross, dot, length, randomSource, rotate, scale, subtract, unit } from './reference.js'
import { forSeeds, near } from './support.js'

const concave = ({ vertices, indices }) => new Trimesh(vertices, indices, { concave: true })
const hullsOf = (shape) => coreOf(shape).geometry.concaveSolid.hulls
const massOf = (shape) => coreOf(shape).massData()
const vec = (point) => new Vec3(...point)

/** Of a point from a hull's planes. Negative inside it. */
const heightOver = ({ planes }, point) => Math.max(...planes.map((plane) => dot(plane, point) - plane[3]))

function distanceToTriangle(point, corners) {
  const normal = unit(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])))
  const edges = corners.map((from, at) => [subtract(point, from), subtract(corners[(at + 1) % 3], from)])
  if (edges.every(([offset, edge]) => dot(cross(edge, offset), normal) > 0)) return Math.abs(dot(edges[0][0], normal))
  const toEdge = ([offset, edge]) =>
    length(subtract(offset, scale(edge, Math.min(1, Math.max(0, dot(offset, edge) / (dot(edge, edge) || 1))))))
  return Math.min(...edges.map(toEdge))
}

const distanceTo = (triangles, point) => Math.min(...triangles.map((corners) => distanceToTriangle(point, corners)))

/** By the solid angle of a closed surface that faces out. */
function isInside(triangles, point) {
  const angleOf = (corners) => {
    const [a, b, c] = corners.map((corner) => unit(subtract(corner, point)))
    return 2 * Math.atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a))
  }
  return triangles.reduce((sum, corners) => sum + angleOf(corners), 0) > 2 * Math.PI
}

function pointAmong(corners, random) {
  const weights = corners.map(() => random(0, 1) ** 4)
  return scale(corners.map((corner, at) => scale(corner, weights[at])).reduce(add), 1 / weights.reduce((a, b) => a + b))
}

/** No piece stands far out from the model, and no part of the model is far outside all the pieces. */
function checkFit(shape, model, size, { isClosed = true, random = randomSource(1) } = {}) {
  const [hulls, triangles] = [hullsOf(shape), trianglesOf(model)]
  const pick = (list) => list[Math.floor(random(0, list.length))]
  const gapAt = (point) => Math.min(...hulls.map((hull) => heightOver(hull, point)))
  const bounds = [shape.aabb.lowerBound.toArray(), shape.aabb.upperBound.toArray()]
  for (let sample = 0; sample < 150; sample++) {
    assert.ok(gapAt(pointAmong(pick(triangles), random)) < 0.004 * size, 'the surface is covered')
    const anywhere = bounds[0].map((low, axis) => random(low, bounds[1][axis]))
    if (isClosed && isInside(triangles, anywhere)) assert.ok(gapAt(anywhere) < 0.004 * size, 'the solid is filled')
    const { points, faces } = pick(hulls)
    const point = pointAmong(
      pick(faces).map((corner) => points[corner]),
      random,
    )
    const excess = distanceTo(triangles, point) / size
    assert.ok(excess < 0.03 || (isClosed && isInside(triangles, point)), `a piece stands out by ${excess} of the size`)
  }
}

const hollowCube = () =>
  merged(box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]), inverted(box([-0.4, -0.4, -0.4], [0.4, 0.4, 0.4])))

for (const [name, model, size, most, isClosed] of [
  ['ring', ring(), 1, 13],
  ['cup', cup(), 0.7, 28],
  ['table', table(), 1.2, 5],
  ['tray', tray(), 1, 5],
  ['sealed box', hollowCube(), 1, 6],
  ['cup of one layer', paperCup(), 0.7, 28, false],
  ['bowl of one layer', bowl(), 1, 70, false],
]) {
  test(`the pieces of a ${name} fit it and are few, at any size, place and angle`, () =>
    forSeeds(3, (random) => {
      const [factor, turn] = [10 ** random(-2.5, 2.5), random.rotation()]
      const moved = mapped(model, (point) => scale(add(rotate(turn, point), [3, -2, 1]), factor))
      const shape = concave(moved)
      checkFit(shape, moved, 1.3 * size * factor, { isClosed, random })
      assert.ok(hullsOf(shape).length <= most, `${hullsOf(shape).length} pieces`)
    }))
}

for (const [flaw, spoil] of Object.entries(SPOILERS)) {
  test(`a model that is ${flaw} has the same solid and the same mass`, () => {
    for (const [model, size] of [
      [ring(), 1],
      [cup(), 0.7],
      [table(), 1.2],
    ]) {
      const [sound, spoilt] = [model, spoil(model)].map(concave)
      checkFit(spoilt, model, 1.3 * size)
      const [wanted, found] = [sound, spoilt].map(massOf)
      near(found.volume / wanted.volume, 1, 0.01, 'volume')
      near(length(subtract(found.centre, wanted.centre)), 0, 0.005, 'centre')
      found.inertia.forEach((moment, at) => near(moment, wanted.inertia[at], 0.01 * wanted.inertia[0], 'inertia'))
    }
  })
}

test('random blocks are filled, and their hollows are not', () =>
  forSeeds(12, (random) => {
    const lines = times(3, () => times(4, (at) => at + random(-0.3, 0.3)))
    const isFilled = times(27, (cell) => cell === 13 || random(0, 1) < 0.55)
    const shape = concave(blocks(lines, (i, j, k) => isFilled[9 * i + 3 * j + k]))
    let volume = 0
    isFilled.forEach((wanted, cell) => {
      const sides = [Math.floor(cell / 9), Math.floor(cell / 3) % 3, cell % 3].map((at, axis) =>
        lines[axis].slice(at, at + 2),
      )
      if (wanted) volume += sides.reduce((product, [low, high]) => product * (high - low), 1)
      for (let sample = 0; sample < 10; sample++) {
        const point = sides.map(([low, high]) => random(low + 0.1, high - 0.1))
        assert.equal(
          hullsOf(shape).some((hull) => heightOver(hull, point) < 1e-3),
          wanted,
          `cell ${cell}`,
        )
      }
    })
    near(shape.volume() / volume, 1, 0.01, 'volume')
  }))

test('a ring of 100,000 triangles has as few pieces as a coarse one, and the mass of a torus', () => {
  const shape = concave(ring(320, 160))
  checkFit(shape, ring(48, 24), 1)
  assert.ok(hullsOf(shape).length <= 13)
  near(shape.volume(), 2 * Math.PI ** 2 * 0.4 * 0.1 ** 2, 1e-4, 'volume')
  near(massOf(shape).inertia[1], 0.4 ** 2 + 0.75 * 0.1 ** 2, 1e-4, 'R² + ¾ r²')
})

test('a convex mesh is one piece, and so is a flat one', () => {
  assert.equal(hullsOf(concave(box([0, 0, 0], [1, 2, 3]))).length, 1)
  assert.equal(hullsOf(concave({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] })).length, 1)
})

test('overlapping shells count once, a cavity is taken off, and a buried shell adds nothing', () => {
  near(concave(table()).volume(), 1.2 * 0.1 * 0.8 + 4 * 0.1 * 0.1 * 0.7, 3e-4, 'table')
  near(concave(hollowCube()).volume(), 1 - 0.8 ** 3, 1e-5, 'sealed box')
  near(concave(inverted(hollowCube())).volume(), 1 - 0.8 ** 3, 1e-5, 'sealed box, inside out')
  near(concave(merged(box([0, 0, 0], [1, 1, 1]), box([0.2, 0.2, 0.2], [0.7, 0.7, 0.7]))).volume(), 1, 0.003, 'buried')
})

test('a bowl of one layer has the centroid and the inertia of a thin shell', () => {
  const { centre, inertia } = massOf(concave(bowl(64, 16)))
  near(centre[1], -0.5 / 2, 0.002, 'r / 2')
  near(inertia[1], (2 / 3) * 0.5 ** 2, 0.002, '⅔ r²')
})

test('queries find on a dynamic concave mesh just what they find on a static one', () =>
  forSeeds(3, (random) => {
    const [shape, turn, stretch] = [concave(cup()), random.rotation(), new Vec3(-1.5, 1, random(0.5, 2))]
    const worlds = [0, 1].map((mass) => {
      const world = new World()
      const body = new Body({ mass }).addShape(shape).addShape(shape, new Vec3(0.5, 0, 0), undefined, stretch)
      body.quaternion.set(...turn)
      world.addBody(body)
      return world
    })
    const ball = new Sphere(0.05)
    const plain = (hit) => [hit.distance, hit.hitFaceIndex, hit.hitNormalWorld.toArray(), hit.shape === shape]
    let hits = 0
    for (let sample = 0; sample < 100; sample++) {
      const [from, to] = times(2, () => vec(times(3, () => random(-0.7, 0.7))))
      const [wanted, found] = worlds.map((world) => {
        const [all, closest, cast, shapes] = [[], new RaycastResult(), new RaycastResult(), []]
        world.raycastAll(from, to, {}, (hit) => all.push(plain(hit)))
        world.raycastClosest(from, to, {}, closest)
        world.shapeCastClosest(ball, from, to, {}, cast)
        world.overlapShape(ball, from, { shapes })
        const distances = world.closestPoints(ball, from, { maxDistance: 1 }).map(({ distance }) => distance)
        const slid = world.slideShape(ball, from, to).displacement.toArray()
        return { all, closest: plain(closest), cast: plain(cast), overlaps: new Set(shapes).size, distances, slid }
      })
      assert.deepEqual(found, wanted)
      hits += found.all.length
    }
    assert.ok(hits > 50)
  }))

test('as the shape of a query, a ring passes over a peg and lands on a ball', () => {
  const [world, hit, shape] = [new World(), new RaycastResult(), concave(ring())]
  world.addBody(new Body({ shape: new Sphere(0.25) }))
  assert.equal(world.overlapShape(shape, new Vec3()).length, 0)
  near(world.closestPoints(shape, new Vec3(), { maxDistance: 1 })[0].distance, 0.05, 0.025, 'gap')
  world.addBody(new Body({ shape: new Sphere(0.4), position: new Vec3(0, -2, 0) }))
  assert.ok(world.shapeCastClosest(shape, new Vec3(0, 1, 0), new Vec3(0, -3, 0), {}, hit))
  near(hit.distance, 3 - Math.sqrt(0.5 ** 2 - 0.4 ** 2), 0.04, 'way')
})

test('a mesh is decomposed only when its pieces are needed, and once for all its uses', () => {
  const model = ring(20)
  const [shape, world] = [concave(model), new World()]
  world.addBody(new Body({ shape }))
  world.step(1 / 60)
  assert.equal(coreOf(shape).geometry.knownSolid, undefined)
  const hulls = hullsOf(shape)
  world.addBody(new Body({ mass: 1 }).addShape(shape, undefined, undefined, new Vec3(1, 2, 3)))
  assert.equal(hullsOf(shape), hulls)
  assert.equal(hullsOf(concave(model)), hulls)
})

test('any heap of triangles gives pieces within its box, and a mass', () =>
  forSeeds(40, (random) => {
    const count = Math.floor(random(3, 14))
    const flatten = [1, 1, 1e-4, 0][Math.floor(random(0, 4))]
    const vertices = times(3 * count, (at) => Math.round(random(-3, 3)) * (at % 3 ? 1 : flatten))
    const shape = concave({ vertices, indices: times(6 * count, () => Math.floor(random(0, count))) })
    const world = new World()
    world.addBody(new Body({ mass: 1, shape, angularVelocity: new Vec3(1, 2, 3) }))
    world.step(1 / 60)
    assert.ok(Number.isFinite(world.bodies[0].angularVelocity.length() + shape.volume()))
    for (const { points } of coreOf(shape).geometry.concaveSolid?.hulls ?? [])
      assert.ok(points.flat().every((value) => Math.abs(value) < 3.05))
  }))
