// Joints whose bodies start far out of line.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as C from 'clatter-physics/3d'
import { kitFor, near, record, run } from '../support/kit.js'

const { vec, box, add, makeWorld } = kitFor(C, 3)
const axes = { pivotA: vec(), pivotB: vec(), axisA: vec(0, 0, 1), axisB: vec(0, 0, 1) }
const JOINTS = {
  hinge: (a, b) => new C.HingeConstraint(a, b, axes),
  'closed cone': (a, b) => new C.ConeTwistConstraint(a, b, axes),
  lock: (a, b) => new C.LockConstraint(a, b),
  slider: (a, b) => new C.PrismaticConstraint(a, b),
  'generic joint': (a, b) => new C.GenericConstraint(a, b),
}

function closed(make, axis, angle) {
  const world = makeWorld({ gravity: vec() })
  const blowUps = record(world, 'blowUp')
  const body = add(world, box(0.3), 1, 0, 0)
  world.addConstraint(make(add(world, undefined, 0, 0, 0), body))
  body.quaternion.setFromAxisAngle(axis, angle)
  run(world, 0.75)
  assert.deepEqual(blowUps, [])
  return body.vectorToWorldFrame(vec(0, 0, 1)).z
}

for (const [name, make] of Object.entries(JOINTS)) {
  test(`a ${name} closes from a right angle, and from beyond one`, () => {
    for (const axis of [vec(1, 0), vec(0, 1), vec(0.6, 0.8)])
      for (const angle of [Math.PI / 2, -Math.PI / 2, 2.1]) near(closed(make, axis, angle), 1, 1e-3)
  })
}

test('a hinge whose axes are opposite stays so, and a generic joint turns round', () => {
  near(closed(JOINTS.hinge, vec(1, 0), Math.PI), -1, 1e-3)
  near(closed(JOINTS['generic joint'], vec(1, 0), Math.PI), 1, 1e-3)
  near(closed(JOINTS['generic joint'], vec(0, 1), Math.PI), 1, 1e-3)
})
