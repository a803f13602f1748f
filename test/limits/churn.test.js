// What a server does for weeks.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { kernelBytes, usedBytes } from '../support/heap.js'
import { DT, inBothDimensions, near } from '../support/kit.js'

inBothDimensions(({ C, box, ball, add, addGround, makeWorld }) => {
  const shape = ball(0.5)

  test('a million bodies come and go, with shapes, materials and joints, and memory stays flat', () => {
    const world = makeWorld()
    const ground = addGround(world)
    let open = 0
    world.addEventListener('beginContact', () => open++)
    world.addEventListener('endContact', () => open--)
    const live = []
    let made = 0
    function churn(cycles) {
      for (const end = made + cycles; made < end; made++) {
        const own = made % 32 ? { shape } : { shape: box(0.3 + made / 1e8), material: new C.Material() }
        const body = add(world, undefined, 1, 2 * (made % 40) - 40, 0.3, own)
        const joint = made % 32 === 1 && new C.DistanceConstraint(ground, body)
        if (joint) world.addConstraint(joint)
        if (live.push({ body, joint }) > 30) {
          const old = live.shift()
          if (old.joint) world.removeConstraint(old.joint)
          world.removeBody(old.body)
        }
        if (made % 200 === 0) world.step(DT)
      }
      return [kernelBytes(world), usedBytes()]
    }
    const [kernelBefore, before] = churn(20_000)
    const [kernelAfter, after] = churn(1_000_000)
    assert.ok(kernelAfter - kernelBefore < 16384, `the kernel grew by ${kernelAfter - kernelBefore}`)
    assert.ok(after - before < 1e6, `the heap grew by ${after - before}`)
    world.step(DT)
    assert.equal(open, 30)
  })

  test('20,000 worlds are made, stepped and dropped in one loop, and leave nothing behind', () => {
    const before = usedBytes()
    for (let i = 0; i < 20_000; i++) {
      const world = makeWorld()
      addGround(world)
      const body = add(world, shape, 1, 0, 0.5)
      world.step(DT)
      near(body.position.y, 0.5, 0.001)
    }
    assert.ok(usedBytes() - before < 8e6, `the heap grew by ${usedBytes() - before}`)
  })
})
