import assert from 'node:assert/strict'
import test from 'node:test'
import fc from 'fast-check'
import * as trig from '../../src/core/trig.ts'

const between = (min, max) => fc.double({ min, max, noNaN: true })
const evenly = (min, max) => fc.nat(1e9).map((n) => min + ((max - min) * n) / 1e9)
const domains = {
  sin: [evenly(-1000, 1000)],
  cos: [evenly(-1000, 1000)],
  asin: [evenly(-1, 1)],
  acos: [evenly(-1, 1)],
  atan2: [evenly(-5, 5), evenly(-5, 5)],
  exp: [evenly(-700, 700)],
  log: [between(5e-324, 1e308)],
  pow: [evenly(0.1, 2), evenly(-2, 2)],
}

for (const [name, inputs] of Object.entries(domains)) {
  test(`${name} agrees with Math.${name} to the last few bits`, () => {
    const agrees = (...x) => Math.abs(trig[name](...x) - Math[name](...x)) <= 2e-15 * Math.abs(Math[name](...x))
    fc.assert(fc.property(...inputs, agrees), { seed: 1, numRuns: 2000 })
  })
}

test('special values come out as the language defines them', () => {
  for (const x of [0, -0, NaN, Infinity, -Infinity]) {
    for (const name of ['sin', 'cos', 'asin', 'acos', 'exp', 'log']) assert.equal(trig[name](x), Math[name](x), name)
    for (const y of [0, -0, 1, -Infinity]) assert.equal(trig.atan2(y, x), Math.atan2(y, x))
  }
  assert.deepEqual([trig.pow(0, 0.5), trig.pow(1, 0.3), trig.pow(-2, 3), trig.pow(0, 0)], [0, 1, -8, 1])
  assert.deepEqual([trig.sin(Math.PI / 2), trig.cos(Math.PI)], [1, -1])
})

test('a cosine and sine that are found together have the bits of cos and sin', () => {
  const agrees = (angle) => {
    const list = [angle, NaN, NaN]
    trig.addCosineAndSine(list, 0)
    assert.deepEqual(list, [angle, trig.cos(angle), trig.sin(angle)])
  }
  fc.assert(fc.property(fc.oneof(evenly(-10, 10), between(-1e9, 1e9)), agrees), { seed: 1, numRuns: 2000 })
})
