// Which face, triangle or segment a contact is on.
import assert from 'node:assert/strict'
import test from 'node:test'
import { G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld, addGround, turned }) => {
  /** Along a list of [x, y]. In 3D each stretch is two triangles. */
  function strip(world, profile) {
    const indices = profile.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner))
    const shape = is3D
      ? new C.Trimesh(
          profile.flatMap(([x, y]) => [x, y, -5, x, y, 9]),
          indices,
        )
      : new C.Chain(profile.map(([x, y]) => vec(x, y)))
    return add(world, shape, 0, 0, 0)
  }
  const stretchOf = (face) => (is3D ? face >> 1 : face)
  const sideOf = (contact, body) => (contact.bi === body ? contact.faceIndexA : contact.faceIndexB)

  test('each point of a crate in a corner names the floor or the wall, whichever it bears on', () => {
    const world = makeWorld({ gravity: vec(G, -G) })
    const ground = strip(world, [
      [-5, 0],
      [-0.5, 0],
      [0, 0],
      [0, 5],
    ])
    add(world, box(0.5), 1, -0.5, 0.5)
    run(world, 0.2)
    assert.ok(world.contacts.length >= 4)
    for (const contact of world.contacts) {
      const { x } = contact.bi === ground ? contact.ri : contact.rj
      const stretch = stretchOf(sideOf(contact, ground))
      if (Math.abs(contact.ni.x) > 0.9) assert.equal(stretch, 2)
      else if (Math.abs(x + 0.5) > 0.01) assert.equal(stretch, x < -0.5 ? 0 : 1)
    }
  })

  test('a box names the face that a ray does, and a corner or a ball has none', () => {
    const world = makeWorld()
    const ground = addGround(world, turned(Math.PI))
    const hit = new C.RaycastResult()
    world.raycastClosest(vec(0, 1), vec(0, -1), {}, hit)
    const found = []
    for (const body of [add(world, ball(0.5), 1, 0, 1), add(world, box(0.5), 1, 5, 1, turned(0.6))])
      body.on('collide', ({ contact }) => found.push([sideOf(contact, ground), sideOf(contact, body)]))
    run(world, 0.4)
    assert.deepEqual(found, Array(2).fill([hit.hitFaceIndex, -1]))
  })

  test('preSolve sets friction by triangle: a crate glides over ice, and then stops in v² / 2μg', () => {
    for (const listensOnCrate of [false, true]) {
      const world = makeWorld()
      const ground = strip(world, [
        [-1, 0],
        [5, 0],
        [20, 0],
      ])
      const crate = add(world, box(0.1, 0.02, 0.1), 1, 0, 0.02, { velocity: vec(4) })
      ;(listensOnCrate ? crate : ground).on('preSolve', (contact) => {
        contact.friction = stretchOf(listensOnCrate ? contact.faceIndexB : contact.faceIndexA) === 0 ? 0 : 0.5
      })
      run(world, 3)
      near(crate.position.x, 5 + 16 / (2 * 0.5 * G), 0.2)
    }
  })
})
