import assert from 'node:assert/strict'
import { test } from 'node:test'
import { drawOverlays } from '../../src/draw/overlays.ts'
import { inBothDimensions } from '../joints/support.js'

inBothDimensions((engine, scene) => {
  test("a pulley's rope, a generic joint's travel and the line between a gear's axles are drawn", () => {
    const { world, add, hook, join, vec } = scene()
    join(new engine.PulleyConstraint(add(1, 0, 0), add(1, 2, 0), { groundA: vec(0, 5), groundB: vec(2, 6) }))
    join(new engine.GenericConstraint(hook(10, 0), add(1, 10, 0))).linear.y.limits.set(-1, 3)
    join(new engine.GearConstraint(...[20, 23].map((x) => join(new engine.HingeConstraint(hook(x, 0), add(1, x, 0))))))
    const lines = []
    drawOverlays({ line: (from, to) => lines.push(`${from.x},${from.y} ${to.x},${to.y}`), dot() {} }, world, {})
    for (const line of ['0,0 0,5', '0,5 2,6', '2,6 2,0', '10,-1 10,3', '20,0 23,0'])
      assert.ok(lines.includes(line), line)
    assert.ok(!lines.includes('0,0 2,0'))
  })
})
