import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { unpackKernel } from '../../src/bridge/unpack.ts'
import { packKernel } from '../../tools/kernel/pack.js'

for (const name of ['kernel-2d', 'kernel-3d']) {
  const file = `../../src/bridge/generated/${name}`
  const bytes = readFileSync(new URL(`${file}.wasm`, import.meta.url))
  const { KERNEL } = await import(`${file}.ts`)

  test(`the embedded ${name} is the .wasm file, and a smaller download`, () => {
    assert.ok(bytes.equals(unpackKernel(KERNEL)))
    assert.ok(gzipSync(JSON.stringify(KERNEL)).length < 0.9 * gzipSync(bytes).length)
  })

  test(`the text of ${name} is safe in any string, script tag and character set`, () => {
    const text = KERNEL.alphabet + KERNEL.phrases + KERNEL.code + KERNEL.locals
    assert.equal(text.match(/[^ -~]|["'`\\$<]/)?.[0], undefined)
  })
}

test('packing loses no byte of a function, whatever its instructions', () => {
  const size = (length) => [(length & 127) | 128, length >> 7]
  const instruction = fc.oneof(
    fc.array(fc.nat(255), { maxLength: 4 }),
    fc.constantFrom([0x20, 5], [0x21, 0x90, 1], [0x22], [0xfd, 0xe6, 1], [0x28, 2, 16]),
  )
  const roundTrip = fc.property(fc.array(instruction, { maxLength: 600, size: 'max' }), (instructions) => {
    const body = [0, ...instructions.flat(), 0x0b]
    const section = [1, ...size(body.length), ...body]
    const bytes = Uint8Array.from([0, 97, 115, 109, 1, 0, 0, 0, 10, ...size(section.length), ...section])
    assert.deepEqual(unpackKernel(packKernel(bytes)), bytes)
  })
  fc.assert(roundTrip, { seed: 1, numRuns: 60 })
})
