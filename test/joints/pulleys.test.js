import assert from 'node:assert/strict'
import test from 'node:test'
import { G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, scene) => {
  function weights(massA, massB, options) {
    const stage = scene()
    const { add, join, vec } = stage
    const [a, b] = [add(massA, -2, 0), add(massB, 2, 0)]
    const pulley = join(new engine.PulleyConstraint(a, b, { groundA: vec(-2, 10), groundB: vec(2, 10), ...options }))
    return { ...stage, a, b, pulley }
  }

  test('a block and tackle falls at g (m₁ − m₂ / r) / (m₁ + m₂ / r²), and lifts with r times the tension', () => {
    const { a, b, pulley, run } = weights(5, 8, { ratio: 2 })
    run(1)
    const fall = G / 7
    near(a.velocity.y, -fall, 0.005)
    near(b.velocity.y, fall / 2, 0.005)
    near(pulley.reactionForce.y, 2 * 5 * (G - fall), 0.1)
    near(pulley.currentLength, 30, 1e-3)
  })

  test('a rope does not push, and catches its weights at its length', () => {
    const { a, pulley, run } = weights(1, 1, { length: 23 })
    run(0.5)
    near(a.velocity.y, -G / 2, 1e-3)
    run(1)
    near(a.position.y, -1.5, 0.01)
    near(pulley.currentLength, 23, 0.005)
  })

  test('an elastic rope stretches by m g / k', () => {
    const { pulley, run } = weights(3, 3, { spring: { stiffness: 100, damping: 25 } })
    run(3)
    near(pulley.currentLength - pulley.length, (3 * G) / 100, 2e-3)
  })

  test('a new ratio moves nothing, and a shorter rope or a higher pulley lifts', () => {
    const { a, b, pulley, run } = weights(1, 0)
    pulley.ratio = 3
    run(0.5)
    near(a.position.y, 0, 1e-3)
    pulley.length -= 0.1
    pulley.groundB.y += 0.1
    run(2)
    near(a.position.y, 0.4, 5e-3)
    near(b.position.y, 0, 0)
  })

  test('it needs both fixed points and a ratio above zero', () => {
    assert.throws(
      () => weights(1, 1, { groundB: undefined }),
      /PulleyConstraint: groundB must be a Vec\d, got undefined/,
    )
    assert.throws(() => weights(1, 1, { ratio: 0 }), { name: 'RangeError', message: /ratio must be from/ })
  })
})
