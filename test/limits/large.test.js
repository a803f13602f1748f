// Worlds and shapes of the sizes that docs/limits.md promises.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { kernelBytes } from '../support/heap.js'
import { DT, G, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld }) => {
  test('200,000 bodies land, are found by rays and can be removed', () => {
    const [count, row] = [200_000, 500]
    const world = makeWorld()
    const shapes = [box(0.5), ball(0.5)]
    // In 2D, rows stand on shelves above each other. In 3D they lie side by side.
    const floorOf = (line) => (is3D ? vec(0, 0, 2 * line) : vec(0, 4 * line))
    const bodies = []
    for (let line = 0; line < count / row; line++) {
      add(world, box(row, 0.5), 0, 0, 0, { position: floorOf(line).vadd(vec(row - 1, -0.5)) })
      for (let i = 0; i < row; i++)
        bodies.push(add(world, shapes[i % 2], 1, 0, 0, { position: floorOf(line).vadd(vec(2 * i, 0.505)) }))
    }
    run(world, 3 * DT)
    for (const [i, body] of bodies.entries()) near(body.position.y - floorOf(Math.floor(i / row)).y, 0.5, 0.003)
    const result = new C.RaycastResult()
    for (let i = 0; i < count; i += 997) {
      world.raycastClosest(bodies[i].position.vadd(vec(0, 1.5)), bodies[i].position, {}, result)
      assert.ok(result.body === bodies[i])
    }
    assert.ok(kernelBytes(world) < 2500 * count, `${kernelBytes(world) / count} bytes for each body`)
    for (const body of bodies) world.removeBody(body)
    world.step(DT)
    assert.equal(world.bodies.length, count / row)
  })

  const heightAt = (x, z) => 0.2 * Math.sin(x / 7) * Math.cos(z / 5)

  function hills() {
    if (!is3D)
      return new C.Chain(Array.from({ length: 2_000_000 }, (_, i) => vec(i / 2000 - 500, heightAt(i / 2000 - 500, 0))))
    const side = 1001
    const vertices = new Float32Array(3 * side * side)
    const indices = new Uint32Array(6 * (side - 1) ** 2)
    for (let i = 0, at = 0; i < side * side; i++) {
      const [x, z] = [(i % side) - 500, Math.floor(i / side) - 500]
      vertices.set([x, heightAt(x, z), z], 3 * i)
      if (x < 500 && z < 500) indices.set([i, i + side, i + 1, i + 1, i + side, i + side + 1], 6 * at++)
    }
    assert.equal(indices.length / 3, 2_000_000)
    return new C.Trimesh(vertices, indices)
  }

  test(`a ${is3D ? 'mesh of 2 million triangles' : 'chain of 2 million points'} stops bodies and rays`, () => {
    const world = makeWorld()
    add(world, hills(), 0, 0, 0)
    const places = Array.from({ length: 40 }, (_, i) => [24.7 * i - 490, is3D ? 480 - 23.3 * i : 0])
    const result = new C.RaycastResult()
    for (const [x, z] of places) {
      assert.ok(world.raycastClosest(vec(x, 9, z), vec(x, -9, z), {}, result))
      near(result.hitPointWorld.y, heightAt(x, z), 0.005, 'the ground under a ray')
    }
    // Without the mesh they would fall G / 2 in this second, and the fast ones far more.
    const bodies = places.map(([x, z], i) =>
      add(world, i % 2 ? box(0.5) : ball(0.5), 1, 0, 0, {
        position: vec(x, 2, z),
        velocity: vec(0, i % 3 ? 0 : -10 * G),
      }),
    )
    run(world, 1)
    for (const [i, { position }] of bodies.entries()) {
      const height = position.y - heightAt(position.x, position.z ?? 0)
      if (i % 3) near(height, 0.5, 0.03, 'a dropped body')
      else assert.ok(height > 0.47, `a body that glanced off at 100 m/s is at ${height}`)
    }
  })
})
