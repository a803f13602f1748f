// A mesh's tree, and handing it over as bytes.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { Worker } from 'node:worker_threads'
import { Body, RaycastResult, Sphere, Trimesh, Vec3, World } from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { dimension } from '../../src/3d/dimension.ts'
import { MeshField, MeshLimit, MeshNodeField } from '../../src/bridge/generated/layout-3d.ts'
import { coreOf } from '../support/internals.js'
import { cup, ring, times } from './models.js'
import { randomSource } from './reference.js'

/** Walks the tree, checking that each box holds all beneath it. Returns its triangles and its depth. */
function walkTree(shape) {
  const [{ geometry }] = coreOf(shape).encode(false)
  const [words, floats] = [new Int32Array(geometry), new Float32Array(geometry)]
  const triangles = []
  function walk(node, boxes) {
    const start = (words[MeshField.nodes >> 2] + node * MeshNodeField.SIZE) >> 2
    const depths = times(4, (lane) => {
      const child = words[start + (MeshNodeField.children >> 2) + lane]
      const around = [...boxes, times(6, (side) => floats[start + 4 * side + lane])]
      if (child >= 0) return child && walk(child, around)
      triangles.push(~child)
      for (const corner of shape.indices.subarray(3 * ~child, 3 * ~child + 3)) {
        const point = shape.getVertex(corner).toArray()
        assert.ok(around.every((box) => point.every((value, axis) => box[axis] <= value && value <= box[axis + 3])))
      }
      return 0
    })
    return 1 + Math.max(...depths)
  }
  return { depth: walk(0, []), triangles: triangles.sort((a, b) => a - b) }
}

const triangleAt = ([x, y, z], size) => [x, y, z, x + size, y, z, x, y + size, z]

test('the tree holds every triangle once and fits the stack, however they are spread', () => {
  const random = randomSource(1)
  const spreads = {
    scattered: () =>
      triangleAt(
        times(3, () => random(-9, 9)),
        1,
      ),
    'in one place': () => triangleAt([1, 2, 3], 1),
    'with a stray': (i) => triangleAt(i ? times(3, () => random(0, 1)) : [1e6, 0, 0], i ? 0.01 : 100),
    'ever closer': (i) =>
      triangleAt(
        times(3, (axis) => (axis === i % 3) * 2 ** (28 - ((i / 3) % 52))),
        2 ** (26 - ((i / 3) % 52)),
      ),
  }
  for (const [name, make] of Object.entries(spreads)) {
    for (const count of [1, 2, 4, 5, 17, 156, 5000]) {
      const { depth, triangles } = walkTree(new Trimesh(times(count, make).flat()))
      assert.deepEqual(
        triangles,
        times(count, (i) => i),
        `${count} ${name}`,
      )
      assert.ok(depth <= (name === 'ever closer' ? MeshLimit.Levels : 11), `${count} ${name}: ${depth} levels`)
    }
  }
})

test("a mesh's bytes do not depend on what was built before it", () => {
  const bytesOf = ({ vertices, indices }) => new Trimesh(vertices, indices).toBytes()
  const first = bytesOf(cup(7))
  bytesOf(ring(50))
  assert.deepEqual(bytesOf(cup(7)), first)
})

test("where the runtime refuses another memory, a mesh is built beyond a world's heap, which is unharmed", (t) => {
  const { vertices, indices } = ring(60)
  const wanted = new Trimesh(vertices, indices).toBytes()
  const world = new World()
  world.addBody(new Body({ mass: 1, shape: new Sphere(1), velocity: new Vec3(6, 0, 0), linearDamping: 0 }))
  world.step(1 / 60)
  const { pool } = dimension
  const { capacity } = pool
  t.after(() => (pool.capacity = capacity))
  pool.spare = undefined
  const refusal = t.mock.method(WebAssembly, 'Instance', function () {
    throw new RangeError('WebAssembly.Instance(): Out of memory')
  })
  assert.deepEqual(new Trimesh(vertices, indices).toBytes(), wanted)
  assert.equal(refusal.mock.callCount(), 1)
  world.step(1 / 60)
  assert.ok(Math.abs(world.bodies[0].position.x - 0.2) < 1e-6)
})

/** Drops a ball into a use of the shape, and casts a ray at that. */
function tryOut(shape, mass, scale) {
  const [world, hit] = [new World({ gravity: new Vec3(0, -10, 0) }), new RaycastResult()]
  world.addBody(new Body({ mass }).addShape(shape, undefined, undefined, scale))
  world.addBody(new Body({ mass: 1, shape: new Sphere(0.1), velocity: new Vec3(1, -3, 0) }))
  for (let step = 0; step < 20; step++) world.step(1 / 60)
  world.raycastClosest(new Vec3(0.1, -9, 0.1), new Vec3(0, 9, 0), {}, hit)
  assert.ok(hit.hasHit)
  return [
    world.bodies.map((body) => [body.position.toArray(), body.quaternion.toArray()]),
    hit.hitFaceIndex,
    shape.volume(),
  ]
}

test('a mesh that a worker has built acts as one built here, bit for bit, and nothing is built again', async (t) => {
  const { vertices, indices } = cup()
  for (const concave of [false, true]) {
    const worker = new Worker(new URL('mesh-worker.js', import.meta.url), {
      workerData: { vertices, indices, options: { concave } },
    })
    const [bytes] = await once(worker, 'message')
    const uses = [[0], [2], [2, new Vec3(-1, 2, 1)]]
    const wanted = uses.map((use) => tryOut(new Trimesh(vertices, indices, { concave }), ...use))
    const building = t.mock.method(dimension.pool, 'workspace')
    const shape = Trimesh.fromBytes(bytes)
    bytes.fill(0)
    assert.equal(shape.concave, concave)
    assert.deepEqual(
      uses.map((use) => tryOut(shape, ...use)),
      wanted,
    )
    assert.equal(building.mock.callCount(), 0)
    building.mock.restore()
  }
})

test('a mesh from bytes has its fields, and can be edited and handed on', () => {
  const large = ring(300, 120)
  for (const { vertices, indices } of [cup(), large, { vertices: [], indices: [] }]) {
    const original = new Trimesh(vertices, indices, { concave: vertices !== large.vertices })
    original.setScale(new Vec3(1, -2, 3))
    const bytes = original.toBytes()
    const unaligned = new Uint8Array(bytes.length + 1).subarray(1)
    unaligned.set(bytes)
    for (const copy of [bytes, bytes.buffer, unaligned].map((each) => Trimesh.fromBytes(each))) {
      for (const field of ['vertices', 'indices', 'scale', 'aabb', 'concave', 'boundingSphereRadius'])
        assert.deepEqual(copy[field], original[field], field)
      assert.deepEqual(copy.toBytes(), bytes)
      copy.setScale(new Vec3(2, 2, 2))
      assert.equal(copy.aabb.upperBound.x, 2 * original.aabb.upperBound.x)
    }
    assert.ok(cannon.Trimesh.fromBytes(bytes) instanceof cannon.Trimesh)
  }
})

test('bytes that are damaged, cut short, foreign or of another release are refused', () => {
  const { vertices, indices } = cup(5)
  const bytes = new Trimesh(vertices, indices, { concave: true }).toBytes()
  const refuses = (given, message, name = 'RangeError') =>
    assert.throws(() => Trimesh.fromBytes(given), { name, message })
  for (let at = 0; at < bytes.length; at += at < 128 ? 1 : 7)
    refuses(bytes.with(at, bytes[at] ^ (1 << (at % 8))), at < 8 ? /another release|not made by/ : /damaged/)
  for (const length of [1, 19, 20, 21, bytes.length - 4, bytes.length - 1])
    refuses(bytes.subarray(0, length), /^Trimesh.fromBytes: /)
  refuses(Uint8Array.of(...bytes, 0, 0, 0, 0), /damaged/)
  refuses(bytes.with(4, ~bytes[4]), /another release/)
  refuses(new Uint8Array(1000), /not made by trimesh.toBytes/)
  for (const junk of [undefined, null, 'mesh', [1, 2], {}]) refuses(junk, /bytes must be a Uint8Array/, 'TypeError')
  structuredClone(bytes, { transfer: [bytes.buffer] })
  refuses(bytes, /transferred/)
})
