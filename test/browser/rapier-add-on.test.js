// three.js's RapierPhysics add-on imports Rapier from a CDN. An import map gives it the built drop-in instead.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from './support.js'

const ADD_ON = readFileSync(join(ROOT, 'node_modules/three/examples/jsm/physics/RapierPhysics.js'), 'utf8')
const CDN_URL = 'https://cdn.jsdelivr.net/npm/@dimforge/rapier3d-compat@0.21.0/dist/rapier.mjs'
const imports = {
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  [CDN_URL]: '/dist/esm/rapier3d.js',
}
const files = { '/index.html': `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>` }

/** Drops a box, a ball and three instanced boxes, each half a metre from its centre to its foot. Gives their heights. */
async function dropUntilAsleep() {
  const THREE = await import('three')
  const { RapierPhysics } = await import('three/addons/physics/RapierPhysics.js')
  const physics = await RapierPhysics()
  const floor = new THREE.Mesh(new THREE.BoxGeometry(20, 2, 20)).translateY(-1)
  const box = new THREE.Mesh(new THREE.BoxGeometry()).translateX(-3).translateY(2)
  const ball = new THREE.Mesh(new THREE.SphereGeometry(0.5)).translateX(3).translateY(2)
  const stack = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3)
  for (let i = 0; i < 3; i++) stack.setMatrixAt(i, new THREE.Matrix4().setPosition(0, 1 + 1.2 * i, 0))
  floor.userData.physics = { mass: 0 }
  for (const mesh of [box, ball, stack]) mesh.userData.physics = { mass: 1 }
  physics.addScene(new THREE.Scene().add(floor, box, ball, stack))

  const bodies = [box, ball, stack].flatMap((mesh) => mesh.userData.physics.body)
  while (!bodies.every((body) => body.isSleeping())) await new Promise((resume) => setTimeout(resume, 50))
  return [box.position.y, ball.position.y, ...[0, 1, 2].map((i) => stack.instanceMatrix.array[16 * i + 13])]
}

test(
  'with an import map, the boxes of RapierPhysics fall and rest, and no request leaves the server',
  { timeout: 120_000 },
  async (t) => {
    assert.ok(ADD_ON.includes(`'${CDN_URL}'`), 'the add-on imports the address that the map names')
    const page = await openPage(t, { files })
    const { origin } = new URL(page.url())
    const requested = []
    await page.route('**', (route) => {
      const url = new URL(route.request().url())
      requested.push(url)
      return url.origin === origin ? route.continue() : route.abort()
    })

    const heights = await page.evaluate(dropUntilAsleep)
    for (const [i, wanted] of [0.5, 0.5, 0.5, 1.5, 2.5].entries())
      assert.ok(Math.abs(heights[i] - wanted) < 0.02, `${heights}`)
    assert.ok(requested.some(({ pathname }) => pathname === imports[CDN_URL]))
    assert.deepEqual(requested.filter((url) => url.origin !== origin).map(String), [])
  },
)
