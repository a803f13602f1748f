import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { Body, useKernelModule, Vec2, World } from 'clatter-physics/2d'

const moduleOf = (name) =>
  new WebAssembly.Module(readFileSync(new URL(`../../src/bridge/generated/${name}-checked.wasm`, import.meta.url)))

function forbidCompiling(t) {
  t.mock.method(WebAssembly, 'Module', function () {
    throw new WebAssembly.CompileError('refused')
  })
}

test('where compiling is forbidden, the error says what to do, and bodies still work', (t) => {
  forbidCompiling(t)
  assert.equal(new Body({ position: new Vec2(1, 2) }).position.y, 2)
  assert.throws(() => new World(), /wasm-unsafe-eval.*kernel-2d\.wasm.*useKernelModule/)
})

test('where SIMD is missing, the error says so', (t) => {
  forbidCompiling(t)
  t.mock.method(WebAssembly, 'validate', () => false)
  assert.throws(() => new World(), /needs WebAssembly SIMD.*Chrome 115, Firefox 93/)
})

for (const [constructor, word] of [
  ['Module', 'Compile'],
  ['Instance', 'Instance'],
]) {
  test(`where the main thread may not make a large ${constructor}, the error says what to do`, (t) => {
    if (constructor === 'Instance') useKernelModule(moduleOf('kernel-2d'))
    const cause = new RangeError(
      `WebAssembly.${word} is disallowed on the main thread, if the buffer size is larger than 4KB.`,
    )
    t.mock.method(WebAssembly, constructor, function () {
      throw cause
    })
    assert.throws(() => new World(), { message: /Chrome 115 or later, or run the physics in a Web Worker/, cause })
  })
}

test('a lack of memory is not blamed on the browser', (t) => {
  const error = new RangeError('WebAssembly.Instance(): Out of memory')
  t.mock.method(WebAssembly, 'Instance', function () {
    throw error
  })
  assert.throws(
    () => new World(),
    (thrown) => thrown === error,
  )
})

test('only a module of the right kernel is taken', () => {
  assert.throws(() => useKernelModule(new Uint8Array(8)), TypeError)
  assert.throws(() => useKernelModule(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))), TypeError)
  useKernelModule(moduleOf('kernel-3d'))
  assert.throws(() => new World(), /other dimension/)
})

test('a module that is handed in runs without any compiling', (t) => {
  useKernelModule(moduleOf('kernel-2d'))
  const other = moduleOf('kernel-2d')
  forbidCompiling(t)
  const world = new World({ gravity: new Vec2(0, -10) })
  const body = new Body({ mass: 1, linearDamping: 0 })
  world.addBody(body)
  world.step(0.5)
  assert.equal(body.velocity.y, -5)
  t.mock.restoreAll()
  assert.throws(() => useKernelModule(other), /before making the first World/)
})
