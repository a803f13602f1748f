import assert from 'node:assert/strict'
import { test } from 'node:test'
import { World as World2D } from 'clatter-physics/2d'
import {
  Body,
  Box,
  Capsule,
  ConvexPolyhedron,
  Cylinder,
  DistanceConstraint,
  GridBroadphase,
  Heightfield,
  NaiveBroadphase,
  Particle,
  Plane,
  Quaternion,
  RaycastResult,
  SAPBroadphase,
  Sphere,
  TreeBroadphase,
  Trimesh,
  Vec3,
  World,
} from 'clatter-physics/3d'
import {
  drawWorld,
  geometryFromShape,
  removeDrawing,
  shapeFromGeometry,
  syncInstances,
  syncMesh,
} from 'clatter-physics/three'
import { drawOverlays } from '../../src/draw/overlays.ts'
import * as THREE from 'three'

const near = (actual, expected, tolerance = 1e-5) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`)
const turned = (angle) => new Quaternion().setFromAxisAngle(new Vec3(1, 2, 0).unit(), angle)

function worldOf(...bodies) {
  const world = new World()
  for (const body of bodies) world.addBody(body)
  return world
}

function meshesIn(scene) {
  const meshes = []
  scene.traverse((object) => object.isInstancedMesh && meshes.push(object))
  return meshes
}

const linesIn = (scene) => scene.getObjectByProperty('isLineSegments', true).geometry.drawRange.count / 2

/** How far a ray along -z goes before it meets what is drawn. */
function drawnDistance(scene, x, y) {
  const caster = new THREE.Raycaster(new THREE.Vector3(x, y, 10), new THREE.Vector3(0, 0, -1))
  return caster.intersectObjects(meshesIn(scene))[0]?.distance ?? -1
}

const SHAPES = {
  sphere: () => new Sphere(0.9),
  box: () => new Box(new Vec3(0.6, 0.8, 1)),
  capsule: () => new Capsule(0.7, 1),
  cylinder: () => new Cylinder(0.6, 0.9, 1.5, 7),
  hull: () => ConvexPolyhedron.fromPoints([2, 0, 0, -1, 2, 0, -1, -2, 0, 0, 0, 1]),
  plane: () => new Plane(),
  mesh: () => new Trimesh([-3, -3, 0, 3, -3, 1, 0, 3, 0], [0, 1, 2]),
  heightfield: () =>
    new Heightfield(
      [
        [0, 1, 0],
        [0.5, 0, 2],
      ],
      { elementSize: 2 },
    ),
}

for (const [name, make] of Object.entries(SHAPES)) {
  test(`a ${name} is drawn where rays find it`, () => {
    const body = new Body({ position: new Vec3(1, 2, 3), quaternion: turned(0.3) })
    body.addShape(make(), new Vec3(-0.2, -0.1, 0.5), turned(0.2))
    const [world, scene, hit] = [worldOf(body), new THREE.Scene(), new RaycastResult()]
    drawWorld(scene, world)
    assert.ok(world.raycastClosest(new Vec3(1.2, 2.1, 10), new Vec3(1.2, 2.1, -10), {}, hit))
    near(drawnDistance(scene, 1.2, 2.1), hit.distance, 0.03)
  })
}

test('a particle, which has no size, is drawn as a dot', () => {
  const geometry = geometryFromShape(new Particle())
  geometry.computeBoundingSphere()
  near(geometry.boundingSphere.radius, 0.04)
})

test('the drawing follows bodies that come, go and change shape, and frees what it drops', () => {
  const capsule = new Capsule(0.5, 1)
  const boxes = Array.from(
    { length: 20 },
    (_, i) => new Body({ shape: new Box(new Vec3(0.4, 0.4, 1 + i / 10)), position: new Vec3(i + 5, 0, 0) }),
  )
  const [world, scene] = [worldOf(new Body({ shape: capsule }), ...boxes), new THREE.Scene()]
  drawWorld(scene, world)
  assert.deepEqual(
    meshesIn(scene).map(({ count }) => count),
    [1, 20],
  )
  boxes.forEach((_, i) => near(drawnDistance(scene, i + 5.1, 0), 9 - i / 10))

  let freed = 0
  for (const { geometry } of meshesIn(scene)) geometry.addEventListener('dispose', () => freed++)
  for (const box of boxes) world.removeBody(box)
  capsule.radius = 2
  capsule.update()
  drawWorld(scene, world)
  near(drawnDistance(scene, 0.01, 0), 8, 0.05)
  assert.deepEqual([meshesIn(scene).length, freed], [1, 2])
  removeDrawing(scene)
  assert.deepEqual(scene.children, [])
})

test('colours show sleep, unless colorOf or a material says otherwise', () => {
  const body = new Body({ mass: 1, shape: new Sphere(1) })
  const [world, scene] = [worldOf(body), new THREE.Scene()]
  const colorWith = (options) => {
    drawWorld(scene, world, options)
    return new THREE.Color().fromArray(meshesIn(scene)[0].instanceColor.array).getHexString()
  }
  const awake = colorWith()
  body.sleep()
  assert.notEqual(colorWith(), awake)
  const material = new THREE.MeshBasicMaterial()
  assert.equal(colorWith({ colorOf: () => 'red', material }), 'ff0000')
  assert.equal(meshesIn(scene)[0].material, material)
})

test('each overlay has its own switch', () => {
  const [a, b] = [0.3, 0.7].map((x) => new Body({ mass: 1, shape: new Sphere(0.2), position: new Vec3(x, 0.6, 0.6) }))
  const [world, scene] = [worldOf(a, b), new THREE.Scene()]
  world.addConstraint(new DistanceConstraint(a, b))
  world.step(1 / 60)
  const linesWith = (options) => {
    drawWorld(scene, world, { joints: false, ...options })
    return linesIn(scene)
  }
  // A box has 12 lines, and a point 3.
  assert.deepEqual([{}, { joints: true }, { contacts: true }, { bounds: true }].map(linesWith), [0, 9, 4, 24])
  const structures = [new GridBroadphase(), new SAPBroadphase(), new NaiveBroadphase(), new TreeBroadphase()].map(
    (broadphase) => {
      world.broadphase = broadphase
      world.step(1 / 60)
      return linesWith({ broadphase: true })
    },
  )
  assert.deepEqual(structures.slice(0, 3), [12, 6, 0])
  assert.ok(structures[3] >= 12)
  linesWith({ shapes: false })
  assert.deepEqual(meshesIn(scene), [])
})

test("the grid's overlay counts a huge floor in the buckets that it shares, and a plane in none", () => {
  const ball = new Body({ mass: 1, shape: new Sphere(0.2), position: new Vec3(0.6, 0.6, 0.6) })
  const floor = new Body({ shape: new Box(new Vec3(500, 0.2, 500)) })
  const world = worldOf(ball, floor, new Body({ shape: new Plane() }))
  const grid = (world.broadphase = new GridBroadphase())
  for (const y of [0.1, -5]) {
    floor.position.y = y
    const counts = []
    drawOverlays({ bucket: (_lower, _upper, bodies) => counts.push(bodies) }, world, { broadphase: true })
    assert.deepEqual([counts, grid.sharedBuckets(ball, floor)], y > 0 ? [[2], 1] : [[1], 0])
  }
})

test('meshes and instances take the interpolated pose', () => {
  const body = new Body({ mass: 1, velocity: new Vec3(6, 0, 0), linearDamping: 0, quaternion: turned(1) })
  worldOf(body).step(0.1, 0.15)
  const mesh = new THREE.Mesh()
  syncMesh(mesh, body)
  near(mesh.position.x, 0.3)
  near(mesh.quaternion.w, Math.cos(0.5))

  const [instances, matrix] = [new THREE.InstancedMesh(undefined, undefined, 2), new THREE.Matrix4()]
  syncInstances(instances, [body], [new THREE.Vector3(1, 2, 3)])
  instances.getMatrixAt(0, matrix)
  mesh.scale.set(1, 2, 3)
  mesh.updateMatrix()
  matrix.elements.forEach((element, i) => near(element, mesh.matrix.elements[i]))
  assert.equal(instances.count, 1)
  assert.throws(() => syncInstances(instances, [body, body, body]), /RangeError.*at most the mesh's 2 instances, got 3/)
})

test('shapes fit a geometry that is off its origin and scaled, mirrored or not', () => {
  const indexed = new THREE.BoxGeometry(2, 2, 2).translate(0, 0, 3)
  for (const geometry of [indexed, indexed.toNonIndexed()]) {
    for (const [kind, top] of [
      ['hull', 8],
      ['mesh', 8],
      ['box', 8],
      ['sphere', 6 + Math.sqrt(6)],
    ]) {
      for (const x of [1, -1]) {
        const { shape, offset } = shapeFromGeometry(geometry, kind, { x, y: 1, z: 2 })
        const hit = new RaycastResult()
        worldOf(new Body().addShape(shape, offset)).raycastClosest(
          new Vec3(0.01, 0, 10),
          new Vec3(0.01, 0, 0),
          { skipBackfaces: true },
          hit,
        )
        near(hit.hitPointWorld.z, top, 1e-3)
      }
    }
  }
  assert.ok(shapeFromGeometry(new THREE.PlaneGeometry(), 'box').shape.halfExtents.z > 0)
})

test('bad arguments are named', () => {
  assert.throws(() => drawWorld(new THREE.Scene(), new World2D()), /TypeError.*world must be a 3D World, got a 2D one/)
  assert.throws(() => drawWorld(new World(), new THREE.Scene()), /TypeError.*parent must be/)
  assert.throws(() => shapeFromGeometry(new THREE.Mesh()), /TypeError.*geometry must be/)
  assert.throws(() => shapeFromGeometry(new THREE.BoxGeometry(), 'cube'), /RangeError.*kind must be/)
  assert.throws(() => geometryFromShape({}), /TypeError.*shape must be/)
})
