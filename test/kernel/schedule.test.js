// What threads rely on: the size and the order of blocks of work change nothing.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { kernelOf } from '../support/internals.js'
import { inBothDimensions, run } from '../support/kit.js'
import { play, setScheduleSeed } from './support.js'

/** Some of the context is still rubbish after the last block of a step. */
const hasRubbish = (world) =>
  Buffer.from(kernelOf(world).heap.bytes(0, kernelOf(world).exports.stateStart() + (1 << 15))).includes(
    Buffer.alloc(256, 0xff),
  )

/** Rolling, soft, bouncy and driven contacts side by side, with tops, and with chains of joints that spin or stand still. */
function hashOfMedley({ C, is3D, vec, box, ball, add, makeWorld, turned }, seed) {
  const world = makeWorld()
  const floor = new C.Material()
  const materials = [{}, { rollingResistance: 0.05 }, { restitution: 0.7 }, { contactEquationStiffness: 2e3 }].map(
    (rule) => {
      const material = new C.Material()
      world.addContactMaterial(new C.ContactMaterial(floor, material, rule))
      return material
    },
  )
  add(world, box(90, 0.5, 90), 0, 0, -0.5, { material: floor })
  let last
  for (let i = 0; i < 150; i++) {
    const shape = [ball(0.3), box(0.3), box(0.3, 0.1, 0.3)][i % 3]
    const body = add(world, shape, 1 + (i % 5), (i % 75) - 37, 0.4 + 2 * Math.floor(i / 75), turned(i % 7 && i))
    body.material = materials[i % 4]
    body.velocity.y = -(i % 11)
    body.angularVelocity = is3D ? vec(0, i % 7 ? 0 : 70, 0) : i % 7 ? 0 : 70
    const pivots = { pivotA: vec(0.5, 0), pivotB: vec(-0.5, 0) }
    if (i > 75 && i % 3) world.addConstraint(new C.HingeConstraint(last, body, pivots))
    if (i > 75 && i % 4 === 0)
      world.addConstraint(
        Object.assign(new C.DistanceConstraint(last, body), { spring: { frequency: 2, dampingRatio: 0.5 } }),
      )
    last = body
  }
  setScheduleSeed(world, seed)
  run(world, 1.5)
  return world.hash()
}

inBothDimensions((kit) => {
  test('blocks of any size, in any order and with rubbish in the context, give the same bits and events', () => {
    const expected = play(kit, (world) => assert.ok(!hasRubbish(world)))
    for (const type of ['beginContact', 'endContact', 'sleep', 'wakeup']) {
      assert.ok(expected.filter((line) => line.startsWith(type)).length > 50, `the scene has ${type} events`)
    }
    for (const seedOf of [() => 7, () => 14, (step) => 1 + 37 * step]) {
      const trace = play(kit, (world, step) => {
        assert.equal(hasRubbish(world), step > 0, 'the seed takes effect')
        setScheduleSeed(world, seedOf(step))
      })
      assert.deepEqual(trace, expected)
    }
  })

  test('no constraint depends on the others in its batch, whatever their kinds', () => {
    assert.equal(hashOfMedley(kit, 7), hashOfMedley(kit, 0))
  })
})
