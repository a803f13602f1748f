// Snapshots leave large geometry out, and must bring it back whatever has happened to it since.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { coreOf, kernelOf, tablesOf } from '../support/internals.js'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, ball, add, makeWorld }) => {
  const list = (length, make) => Array.from({ length }, (_, i) => make(i))
  const bump = (i, seed) => ((i * seed) % 7) / 70

  /** Rough ground of about so many triangles or segments, a little above y = 0. */
  function level(size, seed = 3) {
    if (!is3D) return new C.Chain(list(size, (i) => vec((i - size / 2) / 2, bump(i, seed))))
    const side = Math.round(Math.sqrt(size / 2))
    const vertices = list(side * side, (i) => [(i % side) - side / 2, bump(i, seed), Math.floor(i / side) - side / 2])
    const cells = list(side * (side - 1), (i) =>
      i % side === side - 1 ? [] : [i, i + side, i + 1, i + 1, i + side, i + side + 1],
    )
    return new C.Trimesh(vertices.flat(), cells.flat())
  }
  function game(ground) {
    const world = makeWorld({ allowSleep: false })
    world.addBody(ground)
    for (let i = 0; i < 5; i++) add(world, ball(0.4), 1, i - 2, 0.6).velocity.x = 2
    run(world, 0.2)
    return world
  }
  const future = (world) => list(30, () => (world.step(DT), world.hash()))
  const sizeOf = (snapshot) => coreOf(snapshot).tables.image.bytes.length

  test('a snapshot is no larger for a large level, nor for one that has gone', () => {
    const [small, large] = [200, 20_000].map((size) => game(new C.Body({ shape: level(size) })))
    const limit = sizeOf(small.snapshot()) + 20_000
    assert.ok(kernelOf(large).exports.heapTop() > 5 * limit)
    assert.ok(sizeOf(large.snapshot()) < limit)
    large.removeBody(large.bodies[0])
    for (let i = 0; i < 5; i++) add(large, ball(0.4), 1, i, 9)
    assert.ok(sizeOf(large.snapshot()) < limit)
  })

  const upheavals = {
    'stays as it is': () => {},
    'has been replaced by another of its size': (world, ground) => {
      world.removeBody(ground)
      add(world, level(2000, 5), 0, 0, 0)
    },
    'has been cut up for other bodies': (world, ground) => {
      world.removeBody(ground)
      for (let i = 0; i < 300; i++) add(world, ball(0.1), 1, i, 9)
    },
    'has moved in memory': (world, ground) => {
      world.removeBody(ground)
      add(world, level(2000, 5), 0, 0, -9)
      world.addBody(ground)
    },
    'has been through a refill': (world) => {
      kernelOf(world).isFull = true
      world.removeBody(world.bodies[1])
    },
    'is in a kernel that is full': (world) => (kernelOf(world).isFull = true),
    'has been parked': (world) => {
      while (kernelOf(world).running !== null) makeWorld()
    },
  }
  const grounds = { 'a level': () => new C.Body({ shape: level(2000) }) }
  const field = () => new C.Heightfield(list(40, (i) => list(40, (j) => bump(i + j, 3))))
  const lying = (shape, scale) =>
    new C.Body().addShape(shape, vec(-20, 0, 20), new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0), scale)
  if (is3D) {
    grounds['a scaled mesh'] = () => new C.Body().addShape(level(2000), undefined, undefined, vec(2, 1, 2))
    grounds['a heightfield'] = () => lying(field())
  }
  for (const [name, makeGround] of Object.entries(grounds)) {
    test(`going back and forward is exact, whatever has become of ${name}`, () => {
      for (const [what, upset] of Object.entries(upheavals)) {
        const ground = makeGround()
        const world = game(ground)
        const before = world.snapshot()
        const expected = future(world)
        assert.ok(world.bodies[1].position.y > 0.3)
        upset(world, ground)
        world.restore(before)
        assert.deepEqual(future(world), expected, what)

        upset(world, ground)
        const after = world.snapshot()
        const later = future(world)
        world.restore(before)
        assert.deepEqual(future(world), expected, what)
        world.restore(after)
        assert.deepEqual(future(world), later, what)
      }
    })
  }

  test('snapshots share their copies of unchanged bodies, and each still goes back to its own moment', () => {
    const world = game(new C.Body({ shape: level(200) }))
    const [ground, first, second] = world.bodies
    class Tile extends (is3D ? C.Sphere : C.Circle) {}
    const tile = new Tile(1)
    add(world, tile, 0, 9, 9)
    const seen = () => [
      world.bodies.map(({ id }) => id),
      [first.world && first.mass, second.linearDamping, second.shapes[0].density, tile.collisionFilterMask],
      future(world),
    ]
    const edits = [
      () => {},
      () => (first.mass = 3),
      () => [0, 1].forEach((i) => add(world, ball(0.3), 1, i, 2)),
      () => (second.shapes[0].density = tile.collisionFilterMask = 2),
      () => (second.linearDamping = 0.5),
      () => world.removeBody(first),
      () => world.addBody(Object.assign(first, { mass: 4 })),
    ]
    const copies = new Set()
    const moments = edits.map((edit) => {
      edit()
      const snapshot = world.snapshot()
      copies.add(coreOf(ground).savedAs)
      return { snapshot, expected: seen() }
    })
    assert.deepEqual([copies.size, copies.has(null)], [1, false])
    for (const from of moments) {
      for (const { snapshot, expected } of moments) {
        world.restore(from.snapshot)
        world.restore(snapshot)
        assert.deepEqual(seen(), expected)
      }
    }
  })

  if (!is3D) return
  test('a heightfield that is dug after a snapshot keeps its present form, in place or written again', () => {
    for (const scale of [undefined, vec(1, 1, 2)]) {
      const futures = ['never stepped', 'stepped', 'replaced'].map((history) => {
        const shape = field()
        const world = game(lying(shape, scale))
        const snapshot = world.snapshot()
        for (let i = 15; i < 30; i++) for (let j = 15; j < 25; j++) shape.setHeightValueAtIndex(i, j, -0.25)
        if (history !== 'never stepped') world.step(DT)
        if (history === 'replaced') upheavals['has been cut up for other bodies'](world, world.bodies[0])
        world.restore(snapshot)
        assert.ok(tablesOf(world).colliders.isEdited)
        const hashes = future(world)
        near(world.bodies[1].position.y, 0.4 - 0.25 * (scale?.z ?? 1), 0.1)
        return hashes
      })
      assert.deepEqual(futures[1], futures[0])
      assert.deepEqual(futures[2], futures[0])
    }
  })
})
