// From three.js's objects to bodies, and back. three.js's own rays and matrices are the reference.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { Body, Box, Material, Quaternion, RaycastResult, Vec3, World } from 'clatter-physics/3d'
import { bodyFromObject, shapeFromGeometry, syncInstances, syncMesh } from 'clatter-physics/three'
import * as THREE from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { seededRandom } from '../../scenes/scene.ts'
import { ROOT } from '../../tools/package/entries.js'
import { near, run } from '../support/kit.js'

function worldOf(...bodies) {
  const world = new World({ gravity: new Vec3(0, -10, 0) })
  for (const body of bodies) world.addBody(body)
  return world
}

function nearMatrix(actual, expected, tolerance = 1e-9) {
  actual.elements.forEach((element, i) => near(element, expected.elements[i], tolerance, `element ${i}`))
}

function rootOf(object) {
  return object.parent ? rootOf(object.parent) : object
}

function drawnMatrix(object) {
  rootOf(object).updateMatrixWorld(true)
  return object.matrixWorld.clone()
}

const poseOf = ({ position, quaternion: { x, y, z, w } }) =>
  new THREE.Matrix4().makeRotationFromQuaternion(new THREE.Quaternion(x, y, z, w)).setPosition(...position.toArray())

/** Moves, turns and scales an object: evenly or not, and mirrored along any axes. */
function scatter(object, random, isEven = random(0, 1) < 0.5) {
  const size = random(0.5, 2)
  const factor = () => (isEven ? size : random(0.5, 2)) * (random(0, 1) < 0.3 ? -1 : 1)
  object.position.set(random(-3, 3), random(-3, 3), random(-3, 3))
  object.rotation.set(random(-3, 3), random(-3, 3), random(-3, 3))
  object.scale.set(factor(), factor(), factor())
  return object
}

/** Rays through the object's bounds meet the body's front faces where they meet the object's. */
function assertSameSurface(object, body, random) {
  const [world, hit] = [worldOf(body), new RaycastResult()]
  rootOf(object).updateMatrixWorld(true)
  const bounds = new THREE.Box3().setFromObject(object)
  const inside = () => new THREE.Vector3(...['x', 'y', 'z'].map((axis) => random(bounds.min[axis], bounds.max[axis])))
  let hits = 0
  for (let i = 0; i < 5000 && hits < 20; i++) {
    const direction = new THREE.Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize()
    const caster = new THREE.Raycaster(inside().addScaledVector(direction, -100), direction)
    const [seen] = caster.intersectObject(object)
    world.raycastClosest(caster.ray.origin, caster.ray.at(200, new THREE.Vector3()), { skipBackfaces: true }, hit)
    near(hit.hasHit ? hit.distance : -1, seen?.distance ?? -1, 5e-3, 'distance')
    if (seen) hits++
  }
  assert.equal(hits, 20)
}

for (const kind of ['hull', 'mesh', 'concave', 'box']) {
  test(`a ${kind} body lies on nested, mirrored, sheared and instanced meshes, wherever they are`, () => {
    for (let seed = 1; seed <= 12; seed++) {
      const random = seededRandom(7919 * seed)
      const geometry = (kind === 'box' ? new THREE.BoxGeometry(1, 2, 3) : new THREE.ConeGeometry(1, 2, 5)).translate(
        0.5,
        1,
        0,
      )
      const mesh = () => scatter(new THREE.Mesh(geometry), random)
      const instances = scatter(new THREE.InstancedMesh(geometry, undefined, 4), random)
      for (let i = 0; i < 4; i++) instances.setMatrixAt(i, drawnMatrix(mesh()))
      instances.count = 3
      const leaning = mesh()
      leaning.matrixAutoUpdate = false
      leaning.matrix.makeShear(0.5, 0, 0, 0, 0.3, 0)
      const object = mesh().add(
        mesh().add(mesh()),
        instances,
        leaning,
        new THREE.Points(geometry.clone().scale(0, 0, 0).setIndex([])),
      )
      scatter(new THREE.Group(), random).add(object, mesh())
      const body = bodyFromObject(object, { kind })
      assert.deepEqual([body.type, body.shapes.length], [Body.STATIC, 7])
      assertSameSurface(object, body, random)
    }
  })
}

test('a sphere encloses its mesh, and stays one under an uneven scale', () => {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(1, 8, 4).translate(0, 1, 0))
  for (const [scale, radius] of [
    [[2, -2, 2], 2],
    [[1, -2, 3], 3],
  ]) {
    mesh.scale.fromArray(scale)
    const { lowerBound, upperBound } = bodyFromObject(mesh, { kind: 'sphere' }).aabb
    near(upperBound.y, radius - 2, 1e-6)
    near(lowerBound.x, -radius, 1e-6)
  }
})

test('uses of one geometry share a shape, also between calls, until either is edited', () => {
  const geometry = new THREE.ConeGeometry()
  const random = seededRandom(5)
  const group = new THREE.Group().add(...Array.from({ length: 20 }, () => scatter(new THREE.Mesh(geometry), random)))
  const shapesOf = (kind) => new Set(bodyFromObject(group, { kind }).shapes)
  const [first] = shapesOf('mesh')
  assert.deepEqual(
    [...shapesOf('mesh')].map((shape) => shape === first),
    [true],
  )
  assert.ok(!shapesOf('concave').has(first))
  first.isTrigger = true
  const [second] = shapesOf('mesh')
  assert.equal(second.isTrigger, false)
  geometry.attributes.position.setY(40, 7)
  assert.equal([...shapesOf('mesh')][0].aabb.upperBound.y, 7)
})

test('instances that are scaled to nothing are left out, and a flattened mesh is kept', () => {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3)
  mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0))
  mesh.setMatrixAt(1, new THREE.Matrix4().makeScale(4, 0, 4))
  for (const kind of ['hull', 'mesh', 'box', 'sphere']) {
    const body = bodyFromObject(mesh, { kind })
    assert.equal(body.shapes.length, 2)
    assert.ok(body.aabb.upperBound.x >= 2)
  }
})

test('interleaved and quantised positions count as what they stand for', () => {
  const plain = new THREE.OctahedronGeometry()
  const { array, count } = plain.attributes.position
  const packed = new Int16Array(6 * count).map((_, i) =>
    i % 6 < 2 || i % 6 > 4 ? 99 : 32767 * array[3 * Math.floor(i / 6) + (i % 6) - 2],
  )
  for (const isNormalized of [true, false]) {
    const position = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 6), 3, 2, isNormalized)
    const mesh = new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position))
    mesh.scale.setScalar(isNormalized ? 3 : 3 / 32767)
    for (const kind of ['hull', 'mesh', 'concave']) {
      assertSameSurface(mesh, bodyFromObject(mesh, { kind }), seededRandom(3))
      // An octahedron's volume is 4/3 r³.
      near(bodyFromObject(mesh, { kind, density: 1 }).mass, 36, 1e-3)
    }
  }
})

test('a shape has only what the index and the draw range reach', () => {
  const [small, large] = [1, 9].map((radius) => new THREE.OctahedronGeometry(radius).attributes.position.array)
  const whole = new THREE.BufferGeometry().setAttribute(
    'position',
    new THREE.Float32BufferAttribute([...large, ...small, ...large], 3),
  )
  const every = [...Array(72).keys()]
  const parts = [
    whole.clone(),
    whole.clone().setIndex(every.slice(24, 48)),
    whole.clone().setIndex([...every.slice(48), ...every.slice(0, 48)]),
  ]
  parts[0].setDrawRange(24, 24)
  parts[2].setDrawRange(48, 1000)
  for (const geometry of parts) {
    for (const kind of ['hull', 'mesh', 'concave', 'box', 'sphere']) {
      const { shape, offset } = shapeFromGeometry(geometry, kind)
      near(new Body().addShape(shape, offset).aabb.upperBound.x, 1, 1e-6, kind)
    }
    assert.equal(shapeFromGeometry(geometry, 'mesh').shape.indices.length, 24)
  }
  whole.setDrawRange(0, 0)
  assert.throws(() => shapeFromGeometry(whole), /RangeError.*drawRange/)
  assert.throws(
    () => shapeFromGeometry(parts[1].setIndex([0, 1, 99])),
    /RangeError.*index\[2\] must be from 0 to 71, got 99/,
  )
})

test('a post whose pivot is at its foot has its centre half way up, and falls over', () => {
  const post = new THREE.Mesh(new THREE.BoxGeometry(0.2, 1, 0.2).translate(0, 0.5, 0))
  post.scale.y = 2
  post.position.y = 0.1
  post.rotation.z = 1
  const body = bodyFromObject(post, { mass: 10 })
  near(body.centerOfMass.distanceTo(new Vec3(0, 1, 0)), 0, 1e-6)
  near(body.position.distanceTo(post.position), 0, 1e-9)
  run(worldOf(body, new Body({ shape: new Box(new Vec3(9, 1, 9)), position: new Vec3(0, -1, 0) })), 3)
  syncMesh(post, body)
  near(post.localToWorld(new THREE.Vector3(0, 1, 0)).y, 0.1, 0.01)
})

test("a body's other options pass through, and a function chooses each mesh's kind", () => {
  const [solid, glow] = [1, 5].map((y) => new THREE.Mesh(new THREE.BoxGeometry().translate(0, y, 0)))
  const [group, material] = [new THREE.Group().add(solid, glow), new Material()]
  const kind = (mesh) => (mesh === solid ? 'box' : null)
  const motion = { velocity: new Vec3(1, 2, 3), angularVelocity: new Vec3(0, 0, 5) }
  const body = bodyFromObject(group, { kind, density: 4, material, ...motion })
  assert.deepEqual([body.mass, body.centerOfMass.y, body.velocity.toArray()], [4, 1, [1, 2, 3]])
  assert.ok(body.material === material && body.shapes[0] instanceof Box)
  assert.equal(bodyFromObject(group, { mass: 1, centerOfMass: new Vec3(0, -1, 0) }).centerOfMass.y, -1)
})

test('what cannot be a body is refused by name', () => {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name: 'Crate' })
  assert.throws(() => bodyFromObject({ scene: mesh }), /TypeError: bodyFromObject: object must be/)
  assert.throws(() => bodyFromObject(mesh, { kind: 'cube' }), /RangeError.*kind must be .* got "cube"/)
  assert.throws(() => bodyFromObject(mesh, { kind: () => undefined }), /RangeError.*mesh "Crate": kind must be/)
  assert.throws(() => bodyFromObject(mesh, { mass: -1 }), /RangeError.*mass must be/)
  assert.throws(() => bodyFromObject(mesh, { position: new Vec3() }), /TypeError.*options.position must be left out/)
  assert.throws(() => bodyFromObject(new THREE.Group()), /RangeError.*meshes must be above zero/)
  assert.throws(() => bodyFromObject(new THREE.BatchedMesh(1, 9)), /TypeError.*BatchedMesh/)
  mesh.geometry.attributes.position.setX(0, NaN)
  assert.throws(() => bodyFromObject(mesh), /RangeError: bodyFromObject: mesh "Crate": .*NaN/)
})

test('a synced object moves rigidly with its body, under any parents', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seededRandom(7919 * seed)
    const isEven = seed % 2 === 0
    const mesh = scatter(new THREE.Mesh(new THREE.BoxGeometry()), random)
    const parent = scatter(new THREE.Group(), random, isEven).add(mesh)
    const top = scatter(new THREE.Group(), random, isEven).add(parent)
    if (seed % 5 === 0) mesh.pivot = new THREE.Vector3(1, 2, 3)
    const [body, scale] = [bodyFromObject(mesh), mesh.scale.clone()]
    const inBody = poseOf(body).invert().multiply(drawnMatrix(mesh))
    for (let i = 0; i < 4; i++) {
      syncMesh(mesh, body)
      nearMatrix(drawnMatrix(mesh), poseOf(body).multiply(inBody))
      body.position.set(random(-9, 9), random(-9, 9), random(-9, 9))
      body.quaternion.setFromEuler(random(-3, 3), random(-3, 3), random(-3, 3))
      top.rotateY(1).translateX(2)
    }
    assert.deepEqual([mesh.scale, mesh.matrixAutoUpdate], [scale, isEven])
    for (const group of [parent, top]) group.scale.setScalar(1)
    syncMesh(mesh, body)
    assert.ok(mesh.matrixAutoUpdate)
  }
})

test('an object whose matrix is set by hand keeps its shear', () => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry())
  mesh.matrixAutoUpdate = false
  mesh.matrix.makeShear(0.5, 0, 0.2, 0, 0, 0).scale(new THREE.Vector3(1, -2, 1))
  const body = bodyFromObject(mesh)
  body.position.x = 4
  body.quaternion.setFromEuler(1, 2, 3)
  syncMesh(mesh, body)
  assertSameSurface(mesh, body, seededRandom(9))
})

test('instances are at their bodies wherever their mesh is, at the size that it has', () => {
  const random = seededRandom(11)
  const mesh = new THREE.InstancedMesh(undefined, undefined, 1)
  const parent = scatter(new THREE.Group(), random).add(scatter(mesh, random))
  parent.scale.setScalar(2)
  mesh.scale.set(1, 3, 1)
  const body = new Body({ position: new Vec3(1, 2, 3), quaternion: new Quaternion().setFromEuler(1, 2, 3) })
  syncInstances(mesh, [body], [new Vec3(1, 1, 5)])
  const drawn = drawnMatrix(mesh).multiply(new THREE.Matrix4().fromArray(mesh.instanceMatrix.array))
  nearMatrix(drawn, poseOf(body).scale(new THREE.Vector3(2, 6, 10)), 1e-5)
})

test("the manual's model is what its script makes, and its level collides where it is drawn", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'yard-'))
  t.after(() => rmSync(folder, { recursive: true }))
  execFileSync(process.execPath, [join(ROOT, 'tools/make-yard.js'), join(folder, 'yard.glb')])
  const load = async (file) => (await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, '')).scene
  const [made, kept] = await Promise.all([folder, join(ROOT, 'docs')].map((from) => load(join(from, 'yard.glb'))))
  assertSameSurface(made, bodyFromObject(kept, { kind: 'mesh' }), seededRandom(1))
})
