import { test } from 'node:test'
import { G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, add, box, is3D, makeWorld, turned, vec }) => {
  test('a compound of two boxes slides up a bend of separate slabs without catching', () => {
    for (let start = 0; start < 10; start++) {
      const world = makeWorld({ allowSleep: false })
      world.defaultContactMaterial.friction = 0
      for (let i = 0, x = 0, y = 0; i < 14; i++) {
        const [c, s] = [Math.cos(0.006 * i), Math.sin(0.006 * i)]
        add(world, box(0.25, 0.2, 2), 0, x + 0.25 * c + 0.2 * s, y + 0.25 * s - 0.2 * c, turned(0.006 * i))
        x += 0.5 * c
        y += 0.5 * s
      }
      const sled = add(world, undefined, 1, 0.05 + 0.02 * start, 0.015, { velocity: vec(12), fixedRotation: true })
      for (const x of [-0.015, 0.015]) sled.addShape(box(0.015), vec(x))
      run(world, 0.5)
      // v² = v₀² − 2 g y
      near(sled.velocity.length(), Math.sqrt(144 - 2 * G * sled.position.y), 0.1)
    }
  })

  test('a box that bridges a shallow hollow in a mesh is not pushed along it', () => {
    const world = makeWorld({ allowSleep: false })
    world.defaultContactMaterial.friction = 0
    const outline = [-4, 0, 4].map((x) => [x, 0.02 * Math.abs(x)])
    const vertices = outline.flatMap(([x, y]) => [x, y, -4, x, y, 4])
    const hollow = is3D
      ? new C.Trimesh(vertices, [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4])
      : new C.Chain(outline.map((p) => vec(...p)))
    add(world, hollow, 0, 0, 0)
    const crate = add(world, box(1, 0.25, 1), 1, 0, 0.27)
    run(world, 1, () => near(crate.velocity.x, 0, 0.002))
  })
})
