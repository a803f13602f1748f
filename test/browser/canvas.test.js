import assert from 'node:assert/strict'
import { test } from 'node:test'
import { build } from 'esbuild'
import { ROOT } from '../../tools/package/entries.js'
import { openPage } from './support.js'

const contents = `
  export * from 'clatter-physics/2d'
  export * from 'clatter-physics/canvas'
  export const context = document.querySelector('canvas').getContext('2d', { willReadFrequently: true })
  export const pixels = () => context.getImageData(0, 0, 200, 200).data`
const { outputFiles } = await build({
  stdin: { contents, resolveDir: ROOT },
  bundle: true,
  globalName: 'kit',
  write: false,
})
const files = {
  '/index.html':
    '<!doctype html><canvas width="200" height="200" style="width: 400px"></canvas><script src="kit.js"></script>',
  '/kit.js': outputFiles[0].text,
}
const inPage = async (t, program) => (await openPage(t, { files })).evaluate(`(${program})(kit)`)

test('every solid shape covers the pixels that the engine says it contains, with y up or down', async (t) => {
  const errors = await inPage(t, ({ Body, Box, Capsule, Circle, Plane, Polygon, Vec2, World, ...kit }) => {
    const arrow = [
      [0, 0],
      [1, -1],
      [0, 1.2],
      [-1, -1],
    ].map(([x, y]) => new Vec2(x, y))
    const shapes = [
      new Circle(1),
      new Box(new Vec2(1, 0.5)),
      new Capsule(0.5, 1.5),
      new Polygon(arrow),
      new Polygon(arrow.slice(1), { radius: 0.3 }),
      new Plane(),
    ]
    return shapes.flatMap((shape) =>
      [false, true].map((yDown) => {
        const world = new World()
        world.addBody(
          new Body({ position: new Vec2(100.3, 0.2), angle: 0.4 }).addShape(shape, new Vec2(0.2, -0.1), 0.3),
        )
        const camera = { x: 100, y: 0, scale: 40, yDown }
        kit.drawWorld(kit.context, world, { camera, background: 'black', colorOf: () => 'white' })
        const [drawn, { canvas }] = [kit.pixels(), kit.context]
        const box = canvas.getBoundingClientRect()
        let [inside, wrong] = [0, 0]
        for (let i = 0; i < 200 * 200; i += 7) {
          const pointer = { clientX: box.x + 2 * (i % 200) + 1, clientY: box.y + 2 * Math.floor(i / 200) + 1 }
          const { x, y } = kit.canvasToWorld(canvas, pointer, camera)
          const isInside = world.overlapPoint(new Vec2(x, y)).length > 0
          inside += isInside
          wrong += isInside !== drawn[4 * i] > 64
        }
        return wrong / inside
      }),
    )
  })
  assert.ok(
    errors.every((share) => share < 0.06),
    String(errors),
  )
})

test('sleep, chains, sensors and each overlay change the picture, and the context is left as it was', async (t) => {
  const { pictures, lineJoin } = await inPage(t, ({ Body, Chain, Circle, Vec2, World, context, ...kit }) => {
    const world = new World()
    const [a, b] = [-0.5, 0.5].map((x) => new Body({ mass: 1, shape: new Circle(0.5), position: new Vec2(x, 0) }))
    for (const body of [a, b]) world.addBody(body)
    world.addConstraint(new kit.DistanceConstraint(a, b))
    world.step(1 / 60)
    const pictures = []
    const draw = (options) => {
      kit.drawWorld(context, world, options)
      pictures.push(context.canvas.toDataURL())
    }
    for (const options of [
      {},
      { shapes: false },
      { joints: false },
      { contacts: true },
      { bounds: true },
      { broadphase: true },
    ])
      draw(options)
    for (const Broadphase of [kit.GridBroadphase, kit.SAPBroadphase]) {
      world.broadphase = new Broadphase()
      draw({ broadphase: true })
    }
    const changes = [
      () => world.addBody(new Body({ shape: new Chain([new Vec2(-2, -2), new Vec2(2, -1)]) })),
      () => (b.isTrigger = true),
      () => a.sleep(),
    ]
    for (const change of changes) {
      change()
      draw()
    }
    return { pictures, lineJoin: context.lineJoin }
  })
  assert.equal(new Set(pictures).size, 11)
  assert.equal(lineJoin, 'miter')
})
