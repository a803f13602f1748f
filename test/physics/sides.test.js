import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inBothDimensions, near, run } from '../support/kit.js'

/** Height, angle, and whether the ground comes after the body. */
const PLACEMENTS = [0, 0.03, 0.1, 0.17].flatMap((height, i) =>
  [0, 0.4, 1.2, 2, 4].map((angle, k) => [height, angle, (i + k) % 2 === 1]),
)

inBothDimensions(({ C, add, ball, box, is3D, makeWorld, turned, vec }) => {
  /** A chain along an outline, or the mesh that it sweeps along z. */
  function surface(outline) {
    if (!is3D) return new C.Chain(outline.map(([x, y]) => vec(x, y)))
    const vertices = outline.flatMap(([x, y]) => [x, y, -9, x, y, 9])
    const indices = outline.slice(1).flatMap((_, i) => [0, 1, 3, 0, 3, 2].map((corner) => 2 * i + corner))
    return new C.Trimesh(vertices, indices)
  }

  // prettier-ignore
  const addFloor = (world) => add(world, surface([[-20, 0], [0.1, 0], [20, 0]]), 0, 0, 0)

  function addCompound(world, parts, y, options) {
    const body = add(world, undefined, 1, 0, y, options)
    for (const [shape, ...offset] of parts) body.addShape(shape, vec(...offset))
    return body
  }

  const sides = [-1, 1]
  const compounds = {
    rod: [-0.4, 0, 0.4].map((y) => [box(0.2), 0, y]),
    car: [[box(1, 0.2, 0.5), 0, 0], ...sides.map((side) => [ball(0.25), 0.7 * side, -0.4])],
    table: [[box(0.8, 0.05, 0.4), 0, 0.15], ...sides.map((side) => [box(0.05, 0.35, 0.4), 0.7 * side, -0.25])],
  }
  const bars = sides.flatMap((side) => [
    [box(0.9, 0.1), 0, 0.8 * side],
    [box(0.1, 0.9), 0.8 * side, 0],
  ])
  const lowestCentreOf = (body) => Math.min(...body.shapeOffsets.map((offset) => body.pointToWorldFrame(offset).y))

  const addTiles = (world) => {
    for (let x = -4.5; x < 5; x++) add(world, box(0.5, 0.5, 9), 0, x, -0.5)
  }
  const addBoard = (world) => add(world, box(20, 0.025, 9), 0, 0, -0.025)

  for (const [name, addGround] of Object.entries({ 'a surface': addFloor, 'a board': addBoard, tiles: addTiles })) {
    test(`a compound that is placed across ${name} comes out on the side of its centre, and is not thrown`, () => {
      for (const [kind, parts] of Object.entries(compounds)) {
        for (const [height, angle, isGroundLast] of PLACEMENTS) {
          const world = makeWorld()
          if (!isGroundLast) addGround(world)
          const body = addCompound(world, parts, height, { ...turned(angle), gravityScale: isGroundLast ? 0 : 1 })
          if (isGroundLast) {
            run(world, 0.1)
            addGround(world)
            body.gravityScale = 1
          }
          run(world, 1, () => assert.ok(body.position.y < 1.2, `it is thrown to ${body.position.y}`))
          assert.ok(lowestCentreOf(body) > 0.04, `a ${kind} from ${height} at ${angle} rad: ${lowestCentreOf(body)}`)
        }
      }
    })
  }

  test('an upright body that is placed deep in a seam between tiles comes out on top', () => {
    for (const shape of [new C.Capsule(0.2, 1.4), box(0.2, 0.9)]) {
      for (const [x, y] of [
        [0, 0.3],
        [0, 0.7],
        [0.03, 0.3],
        [-0.1, 0.5],
      ]) {
        const world = makeWorld()
        addTiles(world)
        const body = add(world, shape, 1, x, y, { fixedRotation: true })
        run(world, 1)
        near(body.position.y, 0.9, 0.005)
      }
    }
  })

  test('a crate that is placed in a flight of stairs, at any angle, eases out of it', () => {
    for (let i = 0; i < 40; i++) {
      const world = makeWorld({ gravity: vec() })
      const stairs = Array.from({ length: 8 }, (_, k) => add(world, box(3, 0.1, 3), 0, 2 + 0.3 * k, 0.2 * k - 0.7))
      const quaternion = is3D ? new C.Quaternion().setFromEuler(i, 2 * i, 3 * i) : undefined
      const crate = add(world, box(0.4), 1, 0.01 * i, 0.35, is3D ? { quaternion } : { angle: i })
      run(world, 0.7)
      for (const stair of stairs) assert.ok(world.explain(crate, stair).distance > -0.005, `try ${i}`)
    }
  })

  test('a body that is too tall for its corridor is not lifted to and fro', () => {
    for (const parts of [compounds.rod, [[box(0.1, 0.6), 0, 0]], [[new C.Capsule(0.1, 1), 0, 0]]]) {
      for (const gap of [0.5, 0.7, 0.85]) {
        const world = makeWorld()
        addTiles(world)
        for (let x = -4.5; x < 5; x++) add(world, box(0.5, 0.5, 9), 0, x, gap + 0.5)
        const body = addCompound(world, parts, 0.3, { fixedRotation: true })
        run(world, 0.5)
        run(world, 0.2, () => near(body.position.y, body.previousPosition.y, 0.01))
      }
    }
  })

  test('a sensor that hangs beneath the floor does not lift its body', () => {
    const world = makeWorld()
    addBoard(world)
    const body = addCompound(
      world,
      [
        [box(0.5), 0, 0],
        [Object.assign(box(0.1), { isTrigger: true }), 0, -2],
      ],
      0.4,
    )
    run(world, 1, () => assert.ok(body.position.y < 0.505))
    near(body.position.y, 0.5, 0.005)
  })

  test('a long shape that is stuck into a fine surface at a slant comes out on the side of its centre', () => {
    const floor = surface(Array.from({ length: 41 }, (_, i) => [0.15 * i - 3, 0]))
    const shapes = [box(0.05, 1, 0.3), new C.Capsule(0.1, 1.6), ...(is3D ? [new C.SmoothCylinder(0.8, 0.8, 0.1)] : [])]
    for (const [index, shape] of shapes.entries()) {
      for (const angle of [0.3, 0.5, 0.7, 1, 1.3]) {
        const world = makeWorld()
        const ground = add(world, floor, 0, 0, 0)
        const body = add(world, shape, 1, 0.03, 0.15, turned(angle))
        run(world, 1)
        assert.ok(body.position.y > 0.04, `shape ${index} at ${angle} rad is at ${body.position.y}`)
        assert.ok(world.explain(body, ground).distance > -0.005, `shape ${index} at ${angle} rad is stuck`)
      }
    }
  })

  test('a compound whose centre is beneath a surface goes beneath it', () => {
    const world = makeWorld({ gravity: vec() })
    addFloor(world)
    const rod = addCompound(world, compounds.rod, -0.05)
    run(world, 1)
    near(rod.position.y, -0.6, 0.01)
  })

  test('a clamp that grips a sheet, with one jaw a little way in, stays round it', () => {
    const world = makeWorld({ gravity: vec() })
    // prettier-ignore
    add(world, surface([[0, 0], [5, 0]]), 0, 0, 0)
    const jaws = sides.map((side) => [box(0.5, 0.1), 0.2, 0.2 * side])
    const clamp = addCompound(world, [...jaws, [box(0.1, 0.3), -0.4, 0]], 0.11, { fixedRotation: true })
    run(world, 1)
    near(clamp.position.y, 0.1, 0.005)
  })

  test('a ring that is placed deep in its pole stays round it, whatever sensor it has inside', () => {
    for (const half of [0.6, 0.3]) {
      const world = makeWorld({ gravity: vec() })
      // prettier-ignore
      const outline = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]
      const offset = 0.75 - half
      add(world, surface(outline.map((corner) => corner.map((sign) => sign * half))), 0, 0, 0)
      const hub = [Object.assign(ball(0.1), { isTrigger: true }), 0, 0]
      const ring = addCompound(world, [...bars, hub], offset, { fixedRotation: true })
      run(world, 1)
      near(ring.position.y, 0.7 - half, 0.01)
    }
  })

  test('a ring that is placed with one bar a little way into a thin peg stays round it', () => {
    const world = makeWorld({ gravity: vec() })
    add(world, box(0.1, 0.1, 9), 0, 0, 0)
    const ring = addCompound(world, bars, 0.65, { fixedRotation: true })
    run(world, 1)
    near(ring.position.y, 0.6, 0.01)
  })
})
