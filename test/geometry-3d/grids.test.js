// Heightfields: the search of their cells, edits and holes.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as C from 'clatter-physics/3d'
import { range } from '../support/basics.js'
import { G, kitFor, near, run } from '../support/kit.js'
import { forSeeds } from './support.js'

const { vec, box, ball, add } = kitFor(C, 3)
const flat = (size) => new C.Heightfield(range(size).map(() => range(size).fill(0)))

function worldWith(shape, scale) {
  const world = new C.World({ gravity: vec(0, 0, -G) })
  world.addBody(new C.Body().addShape(shape, undefined, undefined, scale))
  return world
}

const drop = (world, shape, ...at) => add(world, shape, 1, 0, 0, { position: vec(...at) })

function heightIn(world, x, y) {
  const hit = new C.RaycastResult()
  return world.raycastClosest(vec(x, y, 99), vec(x, y, -99), {}, hit) ? hit.hitPointWorld.z : NaN
}

test('rays and shapes find on a grid with holes what they find on its triangles', () => {
  forSeeds(20, (random) => {
    const [columns, rows, size] = [random.pick([2, 9, 30]), random.pick([2, 7]), random.pick([1, 0.37, 250])]
    const rise = size * random.pick([0, 0.1, 3])
    const field = new C.Heightfield(
      range(columns).map(() => range(rows).map(() => random(-rise, rise))),
      { elementSize: size },
    )
    const corners = [vec(), vec(), vec()]
    const triangles = range(2 * (columns - 1) * (rows - 1)).map((index) => {
      const cell = [Math.floor(index / 2 / (rows - 1)), (index >> 1) % (rows - 1)]
      if (index > 1 && index % 2 === 0) field.setHole(...cell, random() < 0.2)
      field.getTriangle(...cell, index % 2 === 1, ...corners)
      return corners.flatMap((corner) => (field.isHole(...cell) ? [0, 0, 0] : corner.toArray()))
    })
    const worlds = [worldWith(field), worldWith(new C.Trimesh(triangles.flat()))]
    const anywhere = () => vec(random(-1, columns) * size, random(-1, rows) * size, random(-1, 1) * (rise + size))
    for (const trial of range(60)) {
      const [from, to] = [anywhere(), anywhere()]
      for (const axis of ['x', 'y']) if (trial % 3 === 0 && random() < 0.6) to[axis] = from[axis]
      const [ours, theirs] = worlds.map((world) => {
        const hits = []
        world.raycastAll(from, to, {}, (hit) => hits.push(hit))
        return hits
      })
      assert.deepEqual(
        ours.map((hit) => hit.hitFaceIndex),
        theirs.map((hit) => hit.hitFaceIndex),
      )
      for (const { hitFaceIndex, hitBarycentric, hitPointWorld } of [...ours, ...theirs]) {
        const at = (corner) => vec(...triangles[hitFaceIndex].slice(3 * corner))
        const point = hitBarycentric.toArray().reduce((sum, weight, i) => sum.addScaledVector(weight, at(i)), vec())
        near(point.distanceTo(hitPointWorld), 0, 1e-4 * size)
      }
      const [a, b] = worlds.map(
        (world) => world.closestPoints(box(0.3 * size), from, { maxDistance: size })[0]?.distance ?? size,
      )
      near(a, b, 1e-4 * size)
    }
  })
})

test('no ray slips between the cells', () => {
  const world = worldWith(flat(50), vec(0.1, -0.3, 1))
  forSeeds(300, (random) => {
    const point = vec(0.1 * Math.floor(random(1, 48)), -0.3 * random.pick([7, random(1, 48)]))
    const away = vec(random.pick([0, random(-9, 9)]), random.pick([0, random(-9, 9)]), random(0.1, 9))
    assert.ok(world.raycastAny(point.vadd(away), point.vsub(away)))
  })
})

test('an edit wakes only what lies near it, in every world and under any scale', () => {
  const field = flat(20)
  const scenes = [1, 2].map((factor) => {
    const world = worldWith(field, vec(factor, -factor, factor))
    const crates = [3, 15].map((x) => drop(world, box(0.2), x * factor, -3 * factor, 0.2))
    run(world, 2)
    return { world, crates, factor }
  })
  for (const i of range(9)) field.setHeightValueAtIndex(2 + (i % 3), 2 + Math.floor(i / 3), -3)
  for (const { world, crates, factor } of scenes) {
    run(world, 2, () => assert.equal(crates[1].sleepState, C.Body.SLEEPING))
    near(crates[0].position.z, 0.2 - 3 * factor, 0.005)
  }
})

test('ground that is raised under a crate lifts it, and does not throw it', () => {
  const field = flat(4)
  const world = worldWith(field)
  const crate = drop(world, box(0.2), 1.5, 1.5, 0.2)
  run(world, 2)
  for (const step of range(30)) {
    for (const i of range(16)) field.setHeightValueAtIndex(i % 4, i >> 2, (step + 1) / 30)
    world.step(1 / 60)
  }
  run(world, 1, () => assert.ok(crate.position.z < 1.21))
  near(crate.position.z, 1.2, 0.005)
})

test('ground that rises right over a ball brings it up, and leaves one in a cave alone', () => {
  for (const side of [1, -1]) {
    const field = flat(6)
    field.setHeightValueAtIndex(5, 5, -9)
    const world = worldWith(field, vec(1, 1, side))
    world.gravity.z *= side
    const [above, beneath] = [0.05, -3].map((z) => drop(world, ball(0.05), 1.5, 1.4, side * z))
    beneath.gravityScale = 0
    run(world, 2)
    for (const i of range(16)) field.setHeightValueAtIndex(i % 4, i >> 2, 2)
    run(world, 1)
    near(above.position.z, side * 2.05, 0.005)
    assert.equal(beneath.position.z, side * -3)
  }
})

test('a world that has missed many edits, or goes back before some, has them all', () => {
  const field = flat(5)
  const world = worldWith(field)
  const snapshot = world.snapshot()
  field.setHeightValueAtIndex(1, 1, 2)
  assert.equal(heightIn(world, 1, 1), 2)
  world.restore(snapshot)
  assert.equal(heightIn(world, 1, 1), 2)
  for (const i of range(3000)) field.setHeightValueAtIndex(3, i ? 3 : 2, i + 1 - 2990 * +(i > 0))
  assert.deepEqual([heightIn(world, 3, 2), heightIn(world, 3, 3)], [1, 10])
})

test('holes outlast an update and a save, and can be filled', () => {
  const field = flat(5)
  const world = worldWith(field)
  field.setHole(1, 2, true)
  field.data[0][0] = 1
  field.update()
  for (const each of [world, C.World.fromJSON(JSON.stringify(world))]) {
    assert.deepEqual([heightIn(each, 1.5, 2.4), heightIn(each, 2.5, 2.4)], [NaN, 0])
  }
  field.setHole(1, 2, false)
  assert.equal(heightIn(world, 1.5, 2.4), 0)
  assert.throws(() => field.setHole(4, 0, true), /RangeError: Heightfield: xi must be/)
})

test('the rim of a hole holds a ball that is too large for it, and is a roof to one that has gone through', () => {
  const field = flat(9)
  field.setHole(4, 4, true)
  const world = worldWith(field)
  const large = drop(world, ball(1), 4.5, 4.5, 1)
  run(world, 1)
  near(large.position.z, Math.sqrt(0.75), 0.005)
  world.removeBody(large)
  const small = drop(world, ball(0.2), 3.6, 4.5, -0.5)
  small.velocity.z = 6
  run(world, 0.5, () => assert.ok(small.position.z < -0.19))
})

test('a bad height is named wherever it is in a row, and the range is that of the good ones', () => {
  for (const rows of [4, 5]) {
    for (const row of range(rows)) {
      const dataWith = (height) => range(3).map((i) => range(rows).map((j) => (i === 1 && j === row ? height : j % 2)))
      for (const bad of [NaN, Infinity, -2e9, '1', null]) {
        assert.throws(() => new C.Heightfield(dataWith(bad)), new RegExp(`data\\[1\\]\\[${row}\\] must be`))
      }
      assert.equal(new C.Heightfield(dataWith(-0.1)).minValue, -0.1)
      assert.equal(new C.Heightfield(dataWith(1.1)).maxValue, 1.1)
    }
  }
})

test("a ray with a filter gives the weights of its triangle's corners too", () => {
  const world = worldWith(flat(2))
  for (const method of ['raycastClosest', 'raycastAny']) {
    const hit = new C.RaycastResult()
    world[method](vec(0.2, 0.3, 1), vec(0.2, 0.3, -1), { filter: () => true }, hit)
    near(hit.hitBarycentric.distanceTo(vec(0.5, 0.2, 0.3)), 0, 1e-6, method)
  }
})
