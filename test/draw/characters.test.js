import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as canvas from 'clatter-physics/canvas'
import * as three from 'clatter-physics/three'
import { Scene } from 'three'
import { DT, inBothDimensions } from '../support/kit.js'

function canvasCalls(world) {
  const calls = []
  const note =
    (name) =>
    (...parameters) =>
      calls.push([name, ...parameters])
  const context = new Proxy({ canvas: { width: 400, height: 400 } }, { get: (own, name) => own[name] ?? note(name) })
  canvas.drawWorld(context, world, { bounds: true })
  return calls
}

function instancesIn(scene, world) {
  three.drawWorld(scene, world)
  const instances = []
  scene.traverse(({ isInstancedMesh, count, geometry, instanceMatrix }) => {
    for (let i = 0; isInstancedMesh && i < count; i++)
      instances.push([geometry.attributes.position.array, instanceMatrix.array.slice(16 * i, 16 * i + 16)])
  })
  return instances
}

inBothDimensions(({ C, is3D, vec, box, add, makeWorld }) => {
  test('a character is drawn as a body of its shape is, also after setShape', () => {
    const world = makeWorld()
    const player = new C.Character({ shape: new C.Capsule(0.3, 1.2), walkVelocity: vec(3, 0) })
    world.addBody(player)
    const scene = new Scene()
    const drawingOf = (each, into = new Scene()) => (is3D ? instancesIn(into, each) : canvasCalls(each))
    for (const shape of [player.shape, box(0.3, 0.5)]) {
      player.setShape(shape)
      world.step(DT)
      const twin = makeWorld()
      assert.notDeepEqual(drawingOf(world, scene), drawingOf(twin))
      add(twin, shape, 1, player.position.x, player.position.y)
      assert.deepEqual(drawingOf(world, scene), drawingOf(twin))
    }
  })
})
