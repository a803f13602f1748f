// Each test file has a process of its own, so no kernel has been unpacked yet, and the flag affects no other.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setFlagsFromString } from 'node:v8'
import { DT, inBothDimensions } from '../support/kit.js'

inBothDimensions(({ makeWorld }) => {
  test('the first world says so if there is no memory to unpack its kernel, and can be made once there is', () => {
    setFlagsFromString('--wasm-max-mem-pages=32')
    assert.throws(() => makeWorld(), /^RangeError: World: out of memory/)
    setFlagsFromString('--wasm-max-mem-pages=65536')
    const world = makeWorld()
    world.step(DT)
    assert.equal(world.stepnumber, 1)
  })
})
