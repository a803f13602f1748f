// A shape is the program's own: it may add any name, subclass it with fields, and keep it in any store.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { geometryFromShape } from 'clatter-physics/three'
import { coreOf } from '../support/internals.js'
import { STORES, WRITABLE_STORES } from '../support/stores.js'

const { Vec2 } = flat
const { Vec3, Quaternion, AABB } = solid

const triangle = (size) => [new Vec2(0, 0), new Vec2(size, 0), new Vec2(0, size)]
const tetrahedron = (size) => [new Vec3(), new Vec3(size, 0, 0), new Vec3(0, size, 0), new Vec3(0, 0, size)]
const heights = (size) => [0, 1, 2].map((i) => Float32Array.of(i, size, 0))
const corners = (size) => new Float32Array(tetrahedron(size).flatMap((vertex) => vertex.toArray()))
const FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]

/** For each class: its arguments for a size, and the geometry fields that change the size from 1. */
const FLAT = {
  Circle: [(size) => [size], (radius) => ({ radius })],
  Box: [(size) => [new Vec2(size, 1)], (size) => ({ halfExtents: new Vec2(size, 1) })],
  Capsule: [(size) => [size, size], (size) => ({ radius: size, length: size })],
  Polygon: [(size) => [triangle(size)], (size) => ({ vertices: triangle(size) })],
  Chain: [(size) => [triangle(size)], (size) => ({ vertices: triangle(size) })],
  Plane: [() => [], () => ({})],
}
const SOLID = {
  Sphere: FLAT.Circle,
  Box: [(size) => [new Vec3(size, 1, 1)], (size) => ({ halfExtents: new Vec3(size, 1, 1) })],
  Capsule: FLAT.Capsule,
  Cylinder: [(size) => [1, 1, size], (height) => ({ height })],
  ConvexPolyhedron: [(size) => [{ vertices: tetrahedron(size) }], (size) => ({ vertices: tetrahedron(size) })],
  Trimesh: [(size) => [corners(size), FACES], (size) => ({ vertices: corners(size) })],
  Heightfield: [(size) => [heights(size)], (size) => ({ data: heights(size) })],
  Plane: FLAT.Plane,
  Particle: FLAT.Plane,
}
const ENTRIES = [
  ['/2d', flat, FLAT],
  ['/3d', solid, SOLID],
  ['/cannon', cannon, SOLID],
]

/** A subclass whose fields are defined as class fields are: after the parent's constructor, and past any setter. */
function withFields(Shape, fields) {
  return class extends Shape {
    constructor(...given) {
      super(...given)
      for (const [name, value] of Object.entries(fields)) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true })
      }
    }
  }
}

function boundsOf(api, shape) {
  const bounds = new api.AABB()
  const turn = api === flat ? 0.5 : new Quaternion(0, 0.6, 0, 0.8)
  shape.calculateWorldAABB({ x: 1, y: 2, z: 3 }, turn, bounds.lowerBound, bounds.upperBound)
  return bounds
}

/** Each way in which a shape may first be needed, and what comes of it. */
const USES = {
  volume: (api, shape) => shape.volume(),
  inertia: (api, shape) => shape.calculateLocalInertia(2),
  bounds: boundsOf,
  body(api, shape) {
    const body = new api.Body({ mass: 1, shape })
    new api.World().addBody(body)
    return [body.boundingRadius, body.aabb.clone(), JSON.stringify(body.inertia)]
  },
  query(api, shape) {
    if (shape instanceof api.Plane) return null
    const world = new api.World()
    const Round = api.Sphere ?? api.Circle
    for (let x = 0.1; x < 4; x += 0.25) {
      world.addBody(new api.Body({ shape: new Round(0.1), position: { x, y: 0, z: 0 } }))
    }
    return world.overlapShape(shape, { x: 0, y: 0, z: 0 }).length
  },
  drawing: (api, shape) => api !== flat && geometryFromShape(shape).attributes.position.array,
}

/** Returns what a method has written to vectors that it was given. */
function written(count, write) {
  const vectors = Array.from({ length: count }, () => new Vec3())
  write(...vectors)
  return vectors
}

const POSE = [new Vec3(1, 2, 3), new Quaternion(0, 0.6, 0, 0.8)]

/** A call of every method that only reads a shape. */
const READERS = {
  volume: (shape) => shape.volume(),
  calculateLocalInertia: (shape) => shape.calculateLocalInertia(2),
  calculateWorldAABB: (shape, api) => boundsOf(api, shape),
  getVertex: (shape) => shape.getVertex(1),
  getNormal: (shape) => shape.getNormal(3),
  getTriangleVertices: (shape) => written(3, (...abc) => shape.getTriangleVertices(1, ...abc)),
  getIndexOfPosition: (shape) => shape.getIndexOfPosition(1, 1, []),
  getTriangle: (shape) => written(3, (...abc) => shape.getTriangle(0, 1, true, ...abc)),
  getTriangleAt: (shape) => written(3, (...abc) => shape.getTriangleAt(0.2, 1.1, false, ...abc)),
  isHole: (shape) => shape.isHole(0, 1),
  getNormalAt: (shape) => shape.getNormalAt(0.2, 1.1),
  getHeightAt: (shape) => shape.getHeightAt(0.2, 1.1),
  getFaceNormal: (shape) => written(1, (normal) => shape.getFaceNormal(1, normal)),
  getPlaneConstantOfFace: (shape) => shape.getPlaneConstantOfFace(1),
  getAveragePointLocal: (shape) => shape.getAveragePointLocal(),
  pointIsInside: (shape) => shape.pointIsInside(new Vec3(0.1, 0.1, 0.1)),
  computeLocalAABB: (shape) =>
    written(2, (lowerBound, upperBound) =>
      shape.computeLocalAABB(...(shape.indices ? [{ lowerBound, upperBound }] : [lowerBound, upperBound])),
    ),
  getSideNormals: (shape) => written(6, (...normals) => shape.getSideNormals(normals)),
  forEachWorldCorner: (shape) => written(1, (sum) => shape.forEachWorldCorner(...POSE, (x) => (sum.x += x * x))),
  getTrianglesInAABB: (shape) => shape.getTrianglesInAABB(new AABB(), []),
  getEdgeVertex: (shape) => written(1, (vertex) => shape.getEdgeVertex(1, 1, vertex)),
  getEdgeVector: (shape) => written(1, (edge) => shape.getEdgeVector(1, edge)),
  getWorldVertex: (shape) => shape.getWorldVertex(1, ...POSE, new Vec3()),
  getRectMinMax: (shape) => written(1, (result) => shape.getRectMinMax(0, 0, 1, 1, result)),
  getAabbAtIndex: (shape) =>
    written(2, (lowerBound, upperBound) => shape.getAabbAtIndex(0, 1, { lowerBound, upperBound })),
  getCacheConvexTrianglePillarKey: (shape) => shape.getCacheConvexTrianglePillarKey(0, 1, true),
  getCachedConvexTrianglePillar: (shape) => shape.getCachedConvexTrianglePillar(0, 1, true),
}

/** The arguments of every other method that takes any. */
const WRITERS = {
  transformAllPoints: POSE,
  setScale: [new Vec3(1, 2, 3)],
  setHeightValueAtIndex: [1, 1, 5],
  setHole: [0, 1, true],
  computeWorldVertices: POSE,
  computeWorldFaceNormals: [POSE[1]],
  computeWorldNormal: [POSE[1]],
  getConvexTrianglePillar: [0, 1, true],
  setCachedConvexTrianglePillar: [1, 1, true, null, null],
  clearCachedConvexTrianglePillar: [1, 1, true],
}
const NEEDS_A_PAGE = ['setHeightsFromImage']

function descriptorsOf(object) {
  if (object === Object.prototype) return {}
  return { ...descriptorsOf(Object.getPrototypeOf(object)), ...Object.getOwnPropertyDescriptors(object) }
}

/** Without ids, which differ from one shape to the next. */
const asText = (value) => JSON.stringify(value, (key, item) => (key === 'id' ? undefined : item))

for (const [entry, api, classes] of ENTRIES) {
  describe(entry, () => {
    for (const [name, [argumentsFor, fieldsFor]] of Object.entries(classes)) {
      const make = (size, Shape = api[name]) => new Shape(...argumentsFor(size))
      const members = Object.entries(descriptorsOf(make(1))).filter(([key]) => !/^(constructor|id)$/.test(key))
      const methods = members.filter(([, { value }]) => typeof value === 'function').map(([key]) => key)
      const fields = members.map(([key]) => key).filter((key) => !methods.includes(key))
      const readAll = (shape) => [
        fields.map((key) => asText(shape[key])),
        methods.map((key) => asText(READERS[key]?.(shape, api))),
      ]

      test(`${name}: a subclass's geometry fields take effect, whatever first needs them`, () => {
        for (const [way, use] of Object.entries(USES)) {
          assert.deepEqual(use(api, make(1, withFields(api[name], fieldsFor(3)))), use(api, make(3)), way)
        }
      })

      test(`${name}: fields that replace nothing, or are only declared, build nothing again`, () => {
        const declared = Object.fromEntries(Object.keys(fieldsFor(1)).map((key) => [key, undefined]))
        const shape = make(3, withFields(api[name], { ...declared, isTrigger: true, collisionFilterMask: 4 }))
        new api.Body({ shape })
        assert.equal(coreOf(shape).geometryRevision, 0)
        assert.deepEqual(coreOf(shape).settings, {
          ...coreOf(make(3)).settings,
          isTrigger: true,
          collisionFilterMask: 4,
        })
        shape.update()
        assert.equal(shape.volume(), make(3).volume())
      })

      test(`${name}: names that an engine might want are the user's`, () => {
        const names = ['rebuild', 'build', 'encode', 'massData', 'define', 'checkSize', 'geometry', 'revision', 'core']
        assert.deepEqual(
          names.filter((key) => key in make(1)),
          [],
        )
        const shape = make(3, withFields(api[name], Object.fromEntries(names.map((key) => [key, 7]))))
        shape.update()
        assert.deepEqual(USES.body(api, shape), USES.body(api, make(3)))
      })

      test(`${name}: every field, getter and method can be read through any store`, () => {
        for (const [store, wrap] of Object.entries(STORES)) {
          assert.deepEqual(readAll(wrap(make(3))), readAll(make(3)), store)
          for (const use of Object.values(USES)) assert.deepEqual(use(api, wrap(make(3))), use(api, make(3)), store)
        }
      })

      test(`${name}: every edit can be made through any store`, () => {
        const edit = (shape) => {
          Object.assign(shape, fieldsFor(3), { isTrigger: true })
          shape.update()
          const writers = methods.filter((key) => !READERS[key] && !NEEDS_A_PAGE.includes(key))
          for (const key of writers) shape[key](...(WRITERS[key] ?? []))
        }
        const expected = make(1)
        edit(expected)
        for (const [store, wrap] of Object.entries(WRITABLE_STORES)) {
          const shape = make(1)
          edit(wrap(shape))
          assert.deepEqual(readAll(shape), readAll(expected), store)
        }
      })
    }

    test('a built-in shape still waits for update(), and so does a subclass once it has been through a step', () => {
      const [plain, derived] = [new api.Capsule(1, 1), new (class extends api.Capsule {})(1, 1)]
      const volume = plain.volume()
      const world = new api.World()
      world.addBody(new api.Body({ shape: derived }))
      world.step(1 / 60)
      plain.radius = derived.radius = 2
      assert.deepEqual([plain.volume(), derived.volume()], [volume, volume])
    })
  })
}

test('a field that comes after the first use in a constructor still counts', () => {
  class Ball extends solid.Sphere {
    before = this.volume()
    radius = 2
  }
  const ball = new Ball()
  assert.equal(ball.volume(), 8 * ball.before)
})

test('a bad class field is refused each time, until it is mended', () => {
  class Ball extends solid.Sphere {
    radius = -1
  }
  const [ball, body] = [new Ball(), new solid.Body()]
  for (let i = 0; i < 2; i++) assert.throws(() => body.addShape(ball), /Sphere: radius must be/)
  assert.equal(body.shapes.length, 0)
  ball.radius = 2
  assert.equal(body.addShape(ball).boundingRadius, 2)
})

test("/cannon: a sphere's radius is live, after a class field and through any store", () => {
  const Ball = withFields(cannon.Sphere, { radius: 2 })
  for (const wrap of Object.values(WRITABLE_STORES)) {
    const [ball, world] = [wrap(new Ball()), new cannon.World()]
    world.addBody(new cannon.Body({ shape: ball }))
    const hits = () => [1.5, 2.5].map((x) => world.overlapPoint({ x, y: 0, z: 0 }).length)
    assert.deepEqual(hits(), [1, 0])
    ball.radius = 3
    assert.deepEqual(hits(), [1, 1])
    assert.equal({ ...ball }.radius, 3)
  }
})

test('/cannon: a bad class field is ignored, with one warning', (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  class Crate extends cannon.Box {
    halfExtents = new Vec3(1, -1, 1)
  }
  assert.equal(new cannon.Body({ shape: new Crate(new Vec3(1, 1, 1)) }).shapes[0].volume(), 8)
  assert.equal(warn.mock.callCount(), 1)
})

test("/cannon: the shapes that the engine makes have cannon's members", () => {
  const box = new cannon.RigidVehicle().chassisBody.shapes[0]
  assert.equal(written(6, (...normals) => box.getSideNormals(normals))[0].x, box.halfExtents.x)
  assert.equal(box.convexPolyhedronRepresentation.uniqueEdges.length, 6)
})
