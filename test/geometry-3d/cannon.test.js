import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as original from 'cannon-es'
import * as ours from 'clatter-physics/cannon'

/** Numbers to five places, with typed arrays as plain ones. */
function plain(value) {
  if (typeof value === 'number') return Number(value.toFixed(5)) + 0
  if (typeof value !== 'object' || value === null) return value
  return (value.toArray?.() ?? Object.values(value)).map(plain)
}

const heights = () => [
  [5, 6, 9],
  [7, 12, 8],
]
const turned = ({ Quaternion }) => new Quaternion().setFromEuler(0.3, 1, -0.5)

/** Each reads a shape as programs do, and is run on both libraries. */
const READINGS = {
  "a cylinder's vertices and faces"({ Cylinder }) {
    const { vertices, faces, faceNormals } = new Cylinder(1, 2, 3, 5)
    return [vertices, faces, faceNormals]
  },
  "a box's corners and sides"(library) {
    const box = new library.Box(new library.Vec3(1, 2, 3))
    const corners = []
    box.forEachWorldCorner(new library.Vec3(4, 0, 0), turned(library), (...corner) => corners.push(corner))
    return [
      corners,
      box.getSideNormals(
        Array.from({ length: 6 }, () => new library.Vec3()),
        turned(library),
      ),
    ]
  },
  'a moved polyhedron'(library) {
    const shape = new library.Box(new library.Vec3(1, 2, 3)).convexPolyhedronRepresentation
    shape.transformAllPoints(new library.Vec3(0.2, 0, 0), turned(library))
    shape.computeWorldVertices(new library.Vec3(0, 7, 0), turned(library))
    const inside = [0, 9].map((x) => shape.pointIsInside(new library.Vec3(x, 0, 0)))
    return [shape.worldVertices, shape.getAveragePointLocal(), shape.getPlaneConstantOfFace(2), inside]
  },
  "a torus's triangles and edges"({ Trimesh, Vec3 }) {
    const torus = Trimesh.createTorus(2, 0.5, 4, 5)
    const edge = new Vec3()
    torus.getEdgeVector(7, edge)
    return [torus.vertices, torus.indices, torus.normals, torus.edges, edge]
  },
  "a heightfield's pillars"({ Heightfield }) {
    const field = new Heightfield(heights(), { elementSize: 2 })
    return [false, true].map((upper) => {
      field.getConvexTrianglePillar(0, 1, upper)
      return [field.pillarConvex.vertices, field.pillarOffset]
    })
  },
  "a heightfield's heights"({ Heightfield }) {
    const field = new Heightfield(heights(), { elementSize: 2 })
    const range = []
    field.getRectMinMax(0, 1, 1, 2, range)
    return [range, field.getHeightAt(0.3, 0.4, true), field.getHeightAt(1.7, 1.5, true)]
  },
}

for (const [name, read] of Object.entries(READINGS)) {
  test(`${name}: the same as in cannon-es`, () => assert.deepEqual(plain(read(ours)), plain(read(original))))
}

test("each of cannon's update calls reaches the world", () => {
  const { Body, Box, Cylinder, Heightfield, RaycastResult, Sphere, Trimesh, Vec3, World } = ours
  const raise = ({ vertices }) => vertices.forEach((vertex) => (vertex.z += 1))
  const triangle = () => new Trimesh([-1, -1, 1, 1, -1, 1, 0, 1, 1], [0, 1, 2])
  const level = () =>
    new Heightfield([
      [1, 1],
      [1, 1],
    ])
  for (const [shape, edit, call] of [
    [new Sphere(1), (shape) => (shape.radius = 2), 'updateBoundingSphereRadius'],
    [new Box(new Vec3(1, 1, 1)), (shape) => (shape.halfExtents.z = 2), 'updateConvexPolyhedronRepresentation'],
    [new Cylinder(), raise, 'computeNormals'],
    [new Cylinder(), (shape) => shape.transformAllPoints(new Vec3(0, 0, 1))],
    [triangle(), (shape) => (shape.scale.z = 2), 'updateTree'],
    [triangle(), (shape) => shape.setScale(new Vec3(1, 1, 2))],
    [level(), (shape) => (shape.data[0][0] = 2), 'updateMaxValue'],
    [level(), (shape) => shape.setHeightValueAtIndex(0, 0, 2)],
  ]) {
    const world = new World()
    world.addBody(new Body({ shape }))
    world.step(1 / 60)
    edit(shape)
    if (call) shape[call]()
    const hit = new RaycastResult()
    world.raycastClosest(new Vec3(0, 0, 5), new Vec3(), {}, hit)
    assert.equal(hit.hitPointWorld.z.toFixed(4), '2.0000', call ?? String(edit))
  }
})
