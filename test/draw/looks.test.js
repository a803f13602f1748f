// How shapes look in three.js: curved and scaled ones, colours, bounds and the wireframe.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Box, ConvexPolyhedron, Heightfield, Quaternion, Sphere, SmoothCylinder } from 'clatter-physics/3d'
import { RaycastResult, Trimesh, Vec3, World } from 'clatter-physics/3d'
import { drawWorld, geometryFromShape, removeDrawing } from 'clatter-physics/three'
import * as THREE from 'three'
import { seededRandom } from '../../scenes/scene.ts'
import { near } from '../support/kit.js'

const CORNERS = [2, 0, 0, -1, 2, 0, -1, -2, 0, 0, 0, 1]

function stageOf(...bodies) {
  const world = new World()
  for (const body of bodies) world.addBody(body)
  return { world, scene: new THREE.Scene() }
}

const meshesIn = (scene) => scene.getObjectsByProperty('isInstancedMesh', true)

for (const [name, shape, scale] of [
  ['cylinder', new SmoothCylinder(1, 1, 2), [1, 0.5, 1]],
  ['cone', new SmoothCylinder(0, 1, 2), [1.5, -1, 1.5]],
  ['rounded cone', new SmoothCylinder(0.8, 0, 1, { radius: 0.4 }), [-1, -1, -1]],
  ['rounded box', new Box(new Vec3(0.3, 0.6, 0.9), { radius: 0.4 }), [1.2, 1.2, -1.2]],
  ['rounded plate', new Box(new Vec3(1, 0, 0.5), { radius: 0.4 }), [1, 1, 1]],
  ['rounded hull', ConvexPolyhedron.fromPoints(CORNERS, { radius: 0.4 }), [0.7, -0.7, 0.7]],
  ['rounded triangle', ConvexPolyhedron.fromPoints(CORNERS.slice(0, 9), { radius: 0.4 }), [1, 1, 1]],
  ['hull', ConvexPolyhedron.fromPoints(CORNERS), [0.5, -1, 2]],
  ['box', new Box(new Vec3(1, 1, 1)), [0.5, -1, 2]],
  ['sphere', new Sphere(0.5), [-2, 2, 2]],
]) {
  test(`a scaled ${name} is drawn on its true surface, facing outwards`, () => {
    const body = new Body({ position: new Vec3(1, 2, 3) })
    body.addShape(shape, new Vec3(0.3, 0, 0), new Quaternion().setFromEuler(1, 2, 3), new Vec3(...scale))
    const { world, scene } = stageOf(body)
    drawWorld(scene, world, { material: new THREE.MeshBasicMaterial() })
    const [mesh] = meshesIn(scene)
    const matrix = new THREE.Matrix4().fromArray(mesh.instanceMatrix.array)
    assert.ok(matrix.determinant() > 0)
    const random = seededRandom(77)
    for (let i = 0; i < 200; i++) {
      const direction = new THREE.Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize()
      const from = new THREE.Vector3(0, 0, 0.1).applyMatrix4(matrix).addScaledVector(direction, -9)
      const [{ point, normal }] = new THREE.Raycaster(from, direction).intersectObject(mesh)
      const [nearest] = world.closestPoints(new Sphere(0.05), point)
      near(nearest.distance, -0.06, 0.011, 'depth')
      const hit = new RaycastResult()
      world.raycastClosest(from, point.clone().addScaledVector(direction, 0.1), {}, hit)
      near(hit.hitPointWorld.distanceTo(point), 0, 0.05, 'distance from the front')
      assert.ok(normal.lengthSq() > 0.9)
    }
    const { position, normal } = mesh.geometry.attributes
    for (let i = 0; i < position.count; i++) {
      const [point, outwards] = [position, normal].map((values) => new THREE.Vector3().fromBufferAttribute(values, i))
      const outside = point
        .applyMatrix4(matrix)
        .addScaledVector(outwards.applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(matrix)), 0.2)
      near(world.closestPoints(new Sphere(0.1), outside, { maxDistance: 1 })[0].distance, 0.1, 2e-3, `vertex ${i}`)
    }
  })
}

test('scaled uses of a mesh are one batch, and its mirror images another', () => {
  const ramp = new Trimesh([0, 0, -1, 0, 0, 1, 1, 1, 1, 1, 1, -1], [0, 1, 2, 0, 2, 3])
  const body = new Body()
  for (const x of [1, 2, -4]) body.addShape(ramp, new Vec3(0, 0, 3 * x), undefined, new Vec3(x, 3, 1))
  const { world, scene } = stageOf(body)
  drawWorld(scene, world, { material: new THREE.MeshBasicMaterial() })
  assert.deepEqual(
    meshesIn(scene).map(({ count }) => count),
    [2, 1],
  )
  const caster = new THREE.Raycaster(new THREE.Vector3(-1, 9, -12), new THREE.Vector3(0, -1, 0))
  near(caster.intersectObjects(meshesIn(scene))[0].point.y, 0.75, 1e-6)
})

test("the drawing follows a heightfield's holes and heights", () => {
  const field = new Heightfield([0, 1, 2].map(() => [0, 0, 0, 0]))
  const { world, scene } = stageOf(new Body({ shape: field }))
  const heightAt = (x, y) => {
    drawWorld(scene, world)
    return new THREE.Raycaster(new THREE.Vector3(x, y, 9), new THREE.Vector3(0, 0, -1)).intersectObjects(
      meshesIn(scene),
    )[0]?.point.z
  }
  assert.equal(heightAt(1.3, 2.4), 0)
  field.setHole(1, 2, true)
  assert.deepEqual([heightAt(1.3, 2.4), heightAt(1.7, 2.6), heightAt(0.3, 2.4)], [undefined, undefined, 0])
  assert.equal(geometryFromShape(field).attributes.position.count, 5 * 6)
  field.setHeightValueAtIndex(0, 0, 2)
  near(heightAt(0.25, 0.25), 1, 1e-6)
})

test('the bounds of the drawing follow the world, overlays and all', () => {
  const body = new Body({ shape: new Box(new Vec3(1, 2, 3)) })
  const { world, scene } = stageOf(body)
  for (const [x, options] of [
    [10, {}],
    [20, { bounds: true }],
    [30, { wireframe: true }],
    [40, {}],
  ]) {
    body.position.x = x
    drawWorld(scene, world, options)
    const { min, max } = new THREE.Box3().setFromObject(scene)
    assert.deepEqual(
      [min.toArray(), max.toArray()],
      [
        [x - 1, -2, -3],
        [x + 1, 2, 3],
      ],
    )
  }
})

test("a wireframe is the shapes' edges, over the user's meshes and out of the way of their rays", () => {
  const { world, scene } = stageOf(new Body({ shape: new Box(new Vec3(1, 2, 3)) }))
  drawWorld(scene, world)
  drawWorld(scene, world, { wireframe: true })
  const [mesh, ...others] = meshesIn(scene)
  const { wireframe, depthTest, transparent } = mesh.material
  assert.deepEqual([others.length, wireframe, depthTest, transparent, mesh.castShadow], [0, true, false, true, false])
  assert.equal(mesh.geometry.index.count / 3, 12)
  const other = stageOf(new Body({ shape: new Trimesh([-1, -1, 0, 1, -1, 0, 0, 1, 0]) }))
  drawWorld(other.scene, other.world, { wireframe: true })
  const caster = new THREE.Raycaster(new THREE.Vector3(0, 0, 9), new THREE.Vector3(0, 0, -1))
  assert.deepEqual([meshesIn(other.scene).length, caster.intersectObjects(meshesIn(other.scene))], [1, []])
  let freed = 0
  for (const resource of [mesh.geometry, mesh.material]) resource.addEventListener('dispose', () => freed++)
  removeDrawing(scene)
  assert.equal(freed, 2)
})

test('colorOf takes the ways of CSS to write a colour', (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const { world, scene } = stageOf(new Body({ shape: new Sphere(1) }))
  const shown = (style) => {
    drawWorld(scene, world, { colorOf: () => style })
    return meshesIn(scene).map((mesh) => new THREE.Color().fromArray(mesh.instanceColor.array).getHexString())[0]
  }
  for (const style of [
    ' RebeccaPurple ',
    '#639',
    '#639c',
    '#66339980',
    'rgb(102, 51, 153)',
    'RGBA(102,51,153,.5)',
    'rgb(40% 20% 60% / 50%)',
    'rgb(1.02e2 51.2 153)',
    'hsl(270, 50%, 40%)',
    'hsl(-0.25turn 50 40 / 0.3)',
    'hwb(300grad 20% 40%)',
    'lab(32.39 38.42 -47.69)',
    'lch(32.39% 61.24 308.86deg)',
    'oklab(44.03% 0.0882 -0.1339)',
    'oklch(0.4403 0.1603 303.37)',
    'color(srgb 0.4 0.2 0.6)',
    'color(srgb-linear 0.1329 0.0331 0.3185)',
    'color(display-p3 0.3737 0.2103 0.5791)',
    'color(xyz-d65 0.1241 0.0749 0.3093)',
  ])
    assert.equal(shown(style), '663399', style)
  assert.deepEqual(['rgb(300 none -5)', 'transparent', '#fff0'].map(shown), ['ff0000', undefined, undefined])
  assert.equal(warn.mock.callCount(), 0)
  assert.deepEqual([shown('no colour'), shown('no colour'), warn.mock.callCount()], ['ffffff', 'ffffff', 1])
})
