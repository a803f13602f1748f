import assert from 'node:assert/strict'
import test from 'node:test'
import { Stepper } from '../../src/core/world/stepper.ts'
import { DT, inBothDimensions } from './support.js'

inBothDimensions((engine, scene) => {
  test('joints that nobody edits allocate nothing in a step, on anchors and with equations too', (t) => {
    Stepper.validates = false
    t.after(() => (Stepper.validates = true))
    const { add, join, vec, world } = scene()
    for (let i = 0; i < 8; i++) {
      const hinge = join(new engine.HingeConstraint(new engine.Body({ position: vec(3 * i, 0) }), add(1, 3 * i, 0)))
      hinge.motorEquation.enabled = true
    }
    assert.equal(world.constraints.length, 8)
    const bytesPerStep = () => {
      const before = process.memoryUsage().heapUsed
      for (let i = 0; i < 1000; i++) world.step(DT)
      return (process.memoryUsage().heapUsed - before) / 1000
    }
    // A collection makes a round look negative.
    const rounds = []
    const isNothing = (bytes) => bytes >= 0 && bytes < 8
    while (rounds.length < 100 && !rounds.some(isNothing)) rounds.push(bytesPerStep())
    assert.ok(rounds.some(isNothing), `bytes per step: ${rounds}`)
  })
})
