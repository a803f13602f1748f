import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import binaryen from 'assemblyscript/binaryen'
import fc from 'fast-check'
import { unpackKernel } from '../../src/bridge/unpack.ts'
import { readModule } from '../../tools/kernel/instructions.js'
import { packKernel } from '../../tools/kernel/pack.js'

for (const name of ['kernel-2d', 'kernel-3d']) {
  const file = `../../src/bridge/generated/${name}`
  const bytes = readFileSync(new URL(`${file}.wasm`, import.meta.url))
  const { KERNEL } = await import(`${file}.ts`)

  test(`the embedded ${name} is the .wasm file, and a smaller download`, () => {
    assert.ok(bytes.equals(unpackKernel(KERNEL)))
    assert.ok(gzipSync(JSON.stringify(KERNEL)).length < 0.65 * gzipSync(bytes).length)
  })

  test(`the text of ${name} is safe in any string, script tag and character set`, () => {
    assert.equal(KERNEL.code.match(/[^ -~]|["'`\\$<]/)?.[0], undefined)
  })
}

test('packing loses no byte of a function, whatever its instructions', () => {
  const size = (length) => (length < 128 ? [length] : [(length & 127) | 128, length >> 7])
  const instruction = fc.oneof(
    fc.array(fc.nat(255), { maxLength: 4 }),
    fc.constantFrom(
      [0x20, 5],
      [0x21, 0x90, 1],
      [0x22],
      [0xfd, 0xe6, 1],
      [0x28, 2, 16],
      [0x41, 0xc0, 0],
      [0x28, 2, 0],
      [0x0e, 1, 0, 1],
      [0xfe, 0x1e, 2, 4],
    ),
  )
  const roundTrip = fc.property(fc.array(instruction, { maxLength: 600, size: 'max' }), (instructions) => {
    const body = [0, ...instructions.flat(), 0x0b]
    const section = [1, ...size(body.length), ...body]
    const bytes = Uint8Array.from([0, 97, 115, 109, 1, 0, 0, 0, 10, ...size(section.length), ...section])
    assert.deepEqual(unpackKernel(packKernel(bytes)), bytes)
  })
  fc.assert(roundTrip, { seed: 1, numRuns: 60 })
})

test('a module with a shared memory and atomic instructions is cut at its instructions, and comes back whole', () => {
  const module = binaryen.parseText(`(module
    (import "env" "memory" (memory 1 9 shared))
    (import "host" "context" (global $context i32))
    (import "host" "note" (func $note (param i32 i32)))
    (func (param $at i32)
      (call $note
        (i32.atomic.rmw.add offset=300 (local.get $at) (global.get $context))
        (memory.atomic.wait32 offset=4 (local.get $at) (i32.const 0) (i64.const -1)))
      (atomic.fence)
      (drop (memory.atomic.notify (local.get $at) (i32.atomic.load (local.get $at))))))`)
  const bytes = module.emitBinary()
  const { instructions } = readModule(bytes).functions[0]
  const atomics = instructions.filter(({ opcode }) => opcode[0] === 0xfe)
  assert.deepEqual(
    atomics.map(({ opcode, values }) => [opcode[1], ...values]),
    [
      [0x1e, 2, 300],
      [0x01, 2, 4],
      [0x03, 0],
      [0x10, 2, 0],
      [0x00, 2, 0],
    ],
  )
  assert.equal(
    instructions.reduce((depth, { pops, pushes }) => depth - pops + pushes, 0),
    0,
  )
  assert.deepEqual([...unpackKernel(packKernel(bytes))], [...bytes])
})
