// Each limit in docs/limits.md: the value at it is taken, and one beyond it is refused by name.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, inBothDimensions } from '../support/kit.js'

const refusalOf = (field) => (error) => error instanceof RangeError && error.message.includes(field)

/** A list that has only a length. Reading an item fails, so a refusal cannot have cost a pass over them. */
const hollow = (length) =>
  new Proxy([], {
    get(list, key) {
      assert.ok(typeof key !== 'string' || !/^\d/.test(key), 'an item was read')
      return key === 'length' ? length : list[key]
    },
  })

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld }) => {
  const setter = (field, owner) => [field, (value, scene) => (owner(scene)[field] = value)]
  const ofBody = (field) => setter(field, ({ body }) => body)
  const alongX = (field, owner) => [field, (value, scene) => (scene[owner][field] = vec(value, 0))]
  const ranges = [
    [...alongX('position', 'body'), -1e12, 1e12],
    [...alongX('velocity', 'body'), -1e9, 1e9],
    [...alongX('force', 'body'), -1e30, 1e30],
    [...alongX('gravity', 'world'), -1e9, 1e9],
    ['angularVelocity', (value, { body }) => (body.angularVelocity = is3D ? vec(value) : value), -1e9, 1e9],
    ['offset', (value, { body }) => body.addShape(ball(1), vec(value, 0)), -1e9, 1e9],
    ['radius', (value, { body }) => body.addShape(ball(value)), is3D ? 0 : 1e-6, 1e9],
    [...ofBody('mass'), 1e-12, 1e18],
    [...ofBody('linearDamping'), 0, 1],
    [...ofBody('gravityScale'), -1e9, 1e9],
    [...ofBody('dominance'), -127, 127],
    [...setter('contactSkin', () => ball(1)), 0, 1e9],
    [...setter('friction', ({ world }) => world.defaultContactMaterial), 0, 1e9],
    [...setter('restitution', ({ world }) => world.defaultContactMaterial), 0, 1e9],
    [...setter('unitsPerMeter', ({ world }) => world), 1e-6, 1e6],
    [...setter('substeps', ({ world }) => world.solver), 1, 256],
    [...setter('iterations', ({ world }) => world.solver), 1, 100_000],
    ['cellSize', (cellSize, { world }) => (world.broadphase = new C.GridBroadphase({ cellSize })), 1e-6, 1e9],
    ['dt', (value, { world }) => world.step(value), 0, 1000],
  ]

  for (const [field, write, low, high] of ranges) {
    test(`${field} runs from ${low} to ${high}`, (t) => {
      t.mock.method(console, 'warn', () => {})
      for (const [limit, beyond] of [
        [low, low - (Math.abs(low) / 2 || 1)],
        [high, high * 1.5],
      ]) {
        const world = makeWorld()
        add(world, box(5, 1), 0, 0, -1)
        const body = add(world, box(0.5), 1, 0, 0.5)
        const before = world.hash()
        assert.throws(() => write(beyond, { world, body }), refusalOf(field))
        assert.equal(world.hash(), before)
        write(limit, { world, body })
        world.step(DT)
        assert.ok(Number.isFinite(body.position.length() + body.velocity.length()))
      }
    })
  }

  test('a shape with too many parts is refused before any of them is read', () => {
    const cases = is3D
      ? [
          ['indices.length', () => new C.Trimesh([0, 0, 0], hollow(3 * 4_000_001))],
          ['vertices.length', () => new C.Trimesh(hollow(3 * 12_000_001), [])],
          ['vertices.length', () => new C.ConvexPolyhedron({ vertices: hollow(1_000_001) })],
          ['cells', () => new C.Heightfield(Array(2002).fill(hollow(1001)))],
          ['numSegments', () => new C.Cylinder(1, 1, 1, 4097)],
        ]
      : [
          ['vertices.length', () => new C.Polygon(hollow(10_001))],
          ['vertices.length', () => new C.Chain(hollow(2_000_001))],
        ]
    for (const [field, make] of cases) assert.throws(make, refusalOf(field))
  })

  test(`${is3D ? 'a cylinder of 4,096 segments' : 'a polygon of 10,000 points'} rests on the ground`, () => {
    const around = (_, i) => vec(Math.cos((i * Math.PI) / 5000), Math.sin((i * Math.PI) / 5000))
    const shape = is3D ? new C.Cylinder(1, 1, 2, 4096) : new C.Polygon(Array.from({ length: 10_000 }, around))
    const world = makeWorld()
    add(world, box(5, 1, 5), 0, 0, -1)
    const body = add(world, shape, 1, 0, 1.05)
    for (let i = 0; i < 30; i++) world.step(DT)
    assert.ok(Math.abs(body.position.y - 1) < 0.01, `its height is ${body.position.y}`)
  })

  // The count is kept by code that the dimensions share, and a million bodies take long to make.
  if (is3D) return

  test('a world takes a million bodies, and then another only in place of one', () => {
    const world = makeWorld()
    let last
    for (let i = 0; i < 1_000_000; i++) world.addBody((last = new C.Body()))
    const extra = new C.Body({ mass: 1 })
    assert.throws(() => world.addBody(extra), /RangeError: World: cannot add Body \d+, because 1000000 bodies is/)
    assert.equal(extra.world, null)
    world.removeBody(last)
    world.addBody(extra)
    world.step(DT)
    assert.ok(extra.velocity.y < 0)
  })
})
