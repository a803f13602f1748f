// test/hardening/golden.test.js plays the golden scenes on these same kernels.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { readModule } from '../../tools/kernel/instructions.js'

const VECTOR_CONSTANT = '253,12'

function countCostlyConstants(name) {
  const bytes = readFileSync(new URL(`../../src/bridge/generated/${name}.wasm`, import.meta.url))
  const instructions = readModule(bytes).functions.flatMap((each) => each.instructions)
  const constants = instructions.filter(({ opcode }) => String(opcode) === VECTOR_CONSTANT)
  return constants.filter(({ values }) => ![0, 255].some((free) => values.every((byte) => byte === free))).length
}

for (const name of ['kernel-2d', 'kernel-3d']) {
  test(`the released ${name} loads its vector constants from the pool`, () => {
    assert.ok(countCostlyConstants(`${name}-checked`) > 100)
    assert.equal(countCostlyConstants(name), 0)
  })
}
