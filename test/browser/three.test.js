import assert from 'node:assert/strict'
import { test } from 'node:test'
import { build } from 'esbuild'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from './support.js'

const contents = `
  export { Body, Box, SmoothCylinder, Vec3, World } from 'clatter-physics/3d'
  export { drawWorld } from 'clatter-physics/three'
  import * as THREE from 'three'
  export { THREE }
  const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') })
  const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -9, 9)
  export const context = new OffscreenCanvas(100, 100).getContext('2d', { willReadFrequently: true })
  export const pixelAt = (x, y) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)]
  export function show(scene) {
    renderer.render(scene, camera)
    context.drawImage(renderer.domElement, 0, 0)
  }`
const options = { stdin: { contents, resolveDir: ROOT }, bundle: true, globalName: 'kit', write: false }
const files = {
  '/index.html': '<!doctype html><canvas width="100" height="100"></canvas><script src="kit.js"></script>',
  '/kit.js': (await build(options)).outputFiles[0].text,
}
const inPage = async (t, program) => (await openPage(t, { files })).evaluate(`(${program})(kit)`)

test('a body has the colour that the browser gives to the same CSS', async (t) => {
  const results = await inPage(t, ({ Body, Box, Vec3, World, THREE, drawWorld, show, context, pixelAt }) => {
    const [world, scene, material] = [new World(), new THREE.Scene(), new THREE.MeshBasicMaterial()]
    world.addBody(new Body({ shape: new Box(new Vec3(1, 1, 1)) }))
    return [
      'Tomato',
      'hsl(100 60% 70%)',
      'hsl(3rad 90% 20%)',
      'hwb(40 70% 60%)',
      'lab(5 3 -4)',
      'lch(70% 30% 140)',
      'oklch(70% 0.1 200)',
      'color(display-p3 0.8 0.5 0.3)',
      'color(xyz-d50 0.3 0.3 0.1)',
      'color(rec2020 0.4 0.5 0.6)',
      'color-mix(in oklab, red, blue)',
      'rgb(from teal b g calc(r + 90))',
    ].map((style) => {
      drawWorld(scene, world, { material, colorOf: () => style })
      show(scene)
      const drawn = pixelAt(50, 50)
      context.fillStyle = style
      context.fillRect(0, 0, 100, 100)
      return { style, drawn, wanted: pixelAt(50, 50) }
    })
  })
  const differs = ({ drawn, wanted }) => drawn.some((value, i) => Math.abs(value - wanted[i]) > 1)
  assert.deepEqual(results.filter(differs), [])
})

test("a wireframe shows through the user's mesh, which shows between its lines", async (t) => {
  const row = await inPage(t, ({ Body, Box, Vec3, World, THREE, drawWorld, show, pixelAt }) => {
    const [world, scene] = [new World(), new THREE.Scene()]
    world.addBody(new Body({ shape: new Box(new Vec3(0.98, 0.98, 1)) }))
    drawWorld(scene, world, { wireframe: true, colorOf: () => 'red' })
    scene.add(
      new THREE.Mesh(new THREE.BoxGeometry(5, 5, 5), new THREE.MeshBasicMaterial({ color: 'blue', transparent: true })),
    )
    show(scene)
    return Array.from({ length: 100 }, (_, x) => pixelAt(x, 40).join())
  })
  assert.deepEqual(
    row,
    row.map((_, x) => (x === 25 || x === 74 ? '255,0,0' : '0,0,255')),
  )
})

test('a mirrored shape is lit as its twin is', async (t) => {
  const [plain, mirrored] = await inPage(t, ({ Body, SmoothCylinder, Vec3, World, THREE, drawWorld, show, pixelAt }) =>
    [1, -1].map((x) => {
      const [world, scene] = [new World(), new THREE.Scene()]
      world.addBody(new Body().addShape(new SmoothCylinder(0.5, 1.5, 2), undefined, undefined, new Vec3(x, 1, 1)))
      drawWorld(scene, world, { colorOf: () => 'white' })
      show(scene)
      return pixelAt(60, 50)[0]
    }),
  )
  assert.ok(plain > 100 && Math.abs(plain - mirrored) <= 1, `${plain} and ${mirrored}`)
})
