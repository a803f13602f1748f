import assert from 'node:assert/strict'
import { test } from 'node:test'
import { drawOverlays } from '../../src/draw/overlays.ts'
import { inBothDimensions } from '../support/kit.js'

inBothDimensions(({ vec, box, add, makeWorld, addGround }) => {
  test('the centre of mass of each dynamic body is drawn when asked for', () => {
    const world = makeWorld()
    addGround(world)
    add(world, box(1), 1, 3, 4, { centerOfMass: vec(0.5, -1) })
    const drawn = []
    const pen = { line: (from, to) => drawn.push([from.x, from.y, to.x, to.y]), dot: ({ x, y }) => drawn.push([x, y]) }
    drawOverlays(pen, world, {})
    drawOverlays(pen, world, { centersOfMass: true })
    assert.deepEqual(drawn, [
      [3, 4, 3.5, 3],
      [3.5, 3],
    ])
  })
})
