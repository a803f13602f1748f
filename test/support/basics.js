// What tests of every kind use. It loads no engine.
import assert from 'node:assert/strict'

export function near(actual, expected, tolerance, what = 'value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} ± ${tolerance}`)
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))
export const range = (count) => times(count, (i) => i)
