// Workers in real browsers: with cross-origin isolation and without, on a page and in a worker, and under a policy.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { evaluateInFirefox } from '../../tools/firefox.js'
import { ISOLATION } from '../../tools/serve.js'
import { bundle, openPage } from './support.js'

const PROGRAM = await bundle('test/browser/threads-program.js')
const files = {
  '/index.html': '<!doctype html><script type="module" src="/main.js"></script>',
  '/program.js': PROGRAM,
  '/main.js': `import { run } from '/program.js'\nglobalThis.result = run()`,
}
const WORKED = { count: 3, reason: null, sameBits: [true, true], sharedMemories: 2 }

const resultOf = async (t, options) => (await openPage(t, { files, ...options })).evaluate(() => globalThis.result)

test('on an isolated page, three threads give the bits of one', async (t) => {
  assert.deepEqual(await resultOf(t, { headers: ISOLATION }), WORKED)
})

test('and in Firefox', async () => {
  const call = async () => (await import('/program.js')).run()
  assert.deepEqual(await evaluateInFirefox({ '/program.js': PROGRAM }, call, null, ISOLATION), WORKED)
})

test('and when the world is in a worker itself', async (t) => {
  const inWorker = {
    ...files,
    '/worker.js': `import { run } from '/program.js'\nrun().then(postMessage)`,
    '/main.js': `const worker = new Worker('/worker.js', { type: 'module' })
      globalThis.result = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)))`,
  }
  assert.deepEqual(await resultOf(t, { headers: ISOLATION, files: inWorker }), WORKED)
})

test('without isolation there is one thread, and the reason names the headers', async (t) => {
  const { reason, ...rest } = await resultOf(t)
  assert.deepEqual(rest, { count: 1, sameBits: [true, true], sharedMemories: 0 })
  for (const [name, value] of Object.entries(ISOLATION)) assert.ok(reason.includes(`${name}: ${value}`))
})

test('under a policy that refuses its workers, the reason says what to allow, and that is enough', async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
  const under = (rules) => ({ ...ISOLATION, 'content-security-policy': rules })
  const refused = await resultOf(t, { headers: under(policy), expected: /Content Security Policy/ })
  assert.deepEqual([refused.count, refused.sameBits], [1, [true, true]])
  assert.match(refused.reason, /add blob: to worker-src/)
  assert.deepEqual(await resultOf(t, { headers: under(`${policy}; worker-src blob:`) }), WORKED)
})
