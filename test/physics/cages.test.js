// Fast, thin, spinning bodies in a closed cage with thin walls, where they also knock each other into the walls.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { inBothDimensions, run } from '../support/kit.js'

const between = (low, high) => fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => low + ((high - low) * n) / 1e6)
const oneOf = (...values) => fc.noBias(fc.constantFrom(...values))
const HALF = 3
const WALL = 0.01
/** Pairs of triangles between the corners of a cube, which are numbered by their signs as bits. */
const CUBE = '013032467475045051237276026064157173'

inBothDimensions(({ C, is3D, add, ball, box, makeWorld, spinning, vec }) => {
  function addSlabs(world, mass, options) {
    const cage = add(world, undefined, mass, 0, 0, options)
    for (const axis of is3D ? [0, 1, 2] : [0, 1]) {
      const along = (size, otherwise) => [0, 1, 2].map((k) => (k === axis ? size : otherwise))
      for (const side of [-1, 1]) cage.addShape(box(...along(WALL, HALF + 0.1)), vec(...along(side * HALF, 0)))
    }
    return cage
  }

  function addSurface(world) {
    const corner = (bits) => [1, 2, 4].map((bit) => (bits & bit ? HALF : -HALF))
    const shape = is3D
      ? new C.Trimesh([0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner), [...CUBE].map(Number))
      : new C.Chain(
          [0, 1, 3, 2].map((bits) => vec(...corner(bits))),
          { closed: true },
        )
    return add(world, shape, 0, 0, 0)
  }

  const captive = fc.record({
    shape: oneOf(ball(0.05), ball(0.2), box(0.1), box(0.8, 0.02), box(0.3, 0.01, 0.3), new C.Capsule(0.03, 0.3)),
    mass: oneOf(0.05, 0.3, 1, 5),
    heading: fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1)),
    spin: oneOf(0, 20, -100),
  })
  const riot = fc.record({
    captives: fc.array(captive, { minLength: 8, maxLength: 8 }),
    speed: oneOf(30, 100, 500),
    restitution: oneOf(0, 0.5, 1),
    friction: oneOf(0, 0.5),
  })

  for (const [name, addCage] of Object.entries({
    'static slabs': (world) => addSlabs(world, 0),
    'a mesh or a chain': addSurface,
    'kinematic slabs': (world) => addSlabs(world, 0, { type: C.Body.KINEMATIC, velocity: vec(7, 4), ...spinning(3) }),
    'dynamic slabs': (world) => addSlabs(world, 40),
  })) {
    test(`nothing gets out of a cage of ${name}`, () => {
      const staysIn = fc.property(riot, ({ captives, speed, ...surface }) => {
        const world = makeWorld()
        Object.assign(world.defaultContactMaterial, surface)
        const cage = addCage(world)
        const bodies = captives.map(({ shape, mass, heading, spin }, i) => {
          const velocity = vec(...heading).scale(speed)
          return add(world, shape, mass, 1.8 * ((i % 3) - 1), 1.8 * (Math.floor(i / 3) - 1), {
            velocity,
            ...spinning(spin),
          })
        })
        run(world, 1)
        for (const { position } of bodies) {
          const place = cage.pointToLocalFrame(position)
          assert.ok(Math.max(...place.toArray().map(Math.abs)) < HALF + 0.1, `a body is at ${place}`)
        }
      })
      fc.assert(staysIn, { seed: 11, numRuns: 25 })
    })
  }
})
