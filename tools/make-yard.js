// Writes docs/yard.glb, the model that docs/models.md loads. It has what exporters write: nested, scaled and mirrored
// nodes, instances, shared geometry, pivots at the feet, and custom properties.
// Usage: make-yard.js [file]
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as THREE from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { ROOT } from './package/entries.js'

// The exporter reads its result back as a page would.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer()
    this.onloadend()
  }
}

const paint = (color) => new THREE.MeshStandardMaterial({ color })
const [grass, stone, wood, brass, clay] = ['#5f9463', '#9aa3ad', '#b9834f', '#e2b13c', '#c9584a'].map(paint)

function place(parent, object, name, position, userData = {}) {
  Object.assign(object, { name, userData }).position.fromArray(position)
  object.geometry?.deleteAttribute('uv')
  parent.add(object)
  return object
}

const block = (width, height, depth) => new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0)

function addLevel(scene) {
  const level = place(scene, new THREE.Group(), 'Level', [0, 0, 0])
  place(level, new THREE.Mesh(block(12, 0.4, 8), grass), 'Ground', [0, -0.4, 0])
  place(level, new THREE.Mesh(new THREE.CylinderGeometry(0.06, 0.1, 1.6, 12), stone), 'Peg', [-2, 0.8, 1.5])
  const profile = new THREE.Shape(
    [
      [0, 0],
      [3, 0],
      [3, 1],
    ].map(([x, y]) => new THREE.Vector2(x, y)),
  )
  const wedge = new THREE.ExtrudeGeometry(profile, { depth: 2, bevelEnabled: false })
  place(level, new THREE.Mesh(wedge, stone), 'Ramp', [2.5, 0, -3])
  place(level, new THREE.Mesh(wedge, stone), 'MirroredRamp', [-2.5, 0, -3]).scale.set(-1, 1.5, 1)
  const fence = place(level, new THREE.InstancedMesh(block(0.2, 1, 0.2), wood, 12), 'Fence', [0, 0, -3.7])
  for (let i = 0; i < fence.count; i++)
    fence.setMatrixAt(i, new THREE.Matrix4().makeScale(1, 1 + (i % 2) / 2, 1).setPosition(i - 5.5, 0, 0))
}

function addProps(scene) {
  const props = place(scene, new THREE.Group(), 'Props', [0, 0.5, 1.5])
  const ring = new THREE.TorusGeometry(0.35, 0.09, 8, 20).rotateX(Math.PI / 2)
  for (let i = 0; i < 3; i++)
    place(props, new THREE.Mesh(ring, brass), `Ring${i}`, [-2, 1.4 + i / 2, 0], { mass: 1, kind: 'concave' })
  const outline = [
    [0, 0],
    [0.4, 0],
    [0.5, 0.7],
    [0.45, 0.7],
    [0.36, 0.05],
    [0, 0.05],
  ]
  const cup = new THREE.LatheGeometry(
    outline.map(([x, y]) => new THREE.Vector2(x, y)),
    20,
  )
  place(props, new THREE.Mesh(cup, clay), 'Cup', [0, -0.4, 0], { mass: 2, kind: 'concave' })
  const ball = new THREE.SphereGeometry(0.2, 16, 10)
  place(props, new THREE.Mesh(ball, stone), 'Ball', [0, 1.5, 0], { mass: 0.5, kind: 'sphere' })
  const table = place(props, new THREE.Group(), 'Table', [2.5, 0, 0], { mass: 15, kind: 'box' })
  place(table, new THREE.Mesh(block(1.6, 0.1, 1), wood), 'Top', [0, 0.8, 0])
  const leg = block(0.1, 0.8, 0.1)
  for (const x of [-0.7, 0.7]) for (const z of [-0.4, 0.4]) place(table, new THREE.Mesh(leg, wood), 'Leg', [x, 0, z])
  table.rotation.y = 0.4
}

const scene = new THREE.Scene()
addLevel(scene)
addProps(scene)
const bytes = await new GLTFExporter().parseAsync(scene, { binary: true })
writeFileSync(process.argv[2] ?? join(ROOT, 'docs/yard.glb'), new Uint8Array(bytes))
