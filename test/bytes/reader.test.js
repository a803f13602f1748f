// Bytes that are damaged, or made to do harm. For a long run: FUZZ_BYTES=20000 FUZZ_SEED=7 npm test -- <this file>
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createContext, Script } from 'node:vm'
import { gzipSync } from 'node:zlib'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { Dice } from '../support/dice.js'
import { inBothDimensions } from '../support/kit.js'
import { bytesOf, resealed, sectionsOf } from './container.js'
import { match, playOn } from './match.js'

const TRIES = Number(process.env.FUZZ_BYTES ?? 250)
const SEED = Number(process.env.FUZZ_SEED ?? 1)
const REFUSAL = { message: /^World\.fromBytes: / }

const sandbox = createContext()
const call = new Script('run()')
const unlessItHangs = (run) =>
  call.runInContext(Object.assign(sandbox, { run }), { timeout: 60_000, displayErrors: false })

const FLOATS = [0, -0, 1e-45, 1e-20, 1, -1, 1e6, -1e12, 1e20, 1e30, -1e30, 3e38, Infinity, NaN]

/** One change that may well leave the rest readable. */
function spoil(dice, section) {
  const bytes = [...section]
  const at = dice.below(bytes.length)
  const isLaneMask = (byte, i) => i >= at && [1, 3, 7, 15].includes(byte)
  dice.pick([
    () => (bytes[at] ^= 1 << dice.below(8)),
    () => (bytes[at] = dice.pick([0, 1, 2, 127, 255, dice.below(64)])),
    () =>
      bytes.splice(bytes.findIndex(isLaneMask) + 1, 4, ...new Uint8Array(Float32Array.of(dice.pick(FLOATS)).buffer)),
    () => bytes.splice(bytes.findIndex(isLaneMask) + 4, 1, dice.pick([0x50, 0x60, 0x70, 0xd0, 0xe0, 0xf0])),
    () => bytes.splice(at, dice.below(3), ...dice.list(0, 2, () => dice.below(256))),
  ])()
  return Uint8Array.from(bytes)
}

/** Puts another value in the place of one of a JSON section's. */
function rewrite(dice, section) {
  const text = new TextDecoder().decode(section)
  const values = [...text.matchAll(/(?<=[:[,])(-?[\d.e-]+|true|false|"\w+")(?=[,\]}])/g)]
  const { index, 0: old } = dice.pick(values)
  const value = dice.pick([0, -1, 0.5, 3, 1e9, 1e30, 'null', '[]', 'false', dice.pick(values)[0]])
  return new TextEncoder().encode(text.slice(0, index) + value + text.slice(index + old.length))
}

inBothDimensions((kit) => {
  const { World } = kit.C
  const dimension = kit.is3D ? 3 : 2
  const bytes = match(kit).world.toBytes()

  test('the container is as the manual says', () => assert.deepEqual(bytesOf(sectionsOf(bytes), dimension), bytes))

  test('bytes that are cut short, or have any bit of the header or a few others flipped, are refused', () => {
    const dice = new Dice(SEED, 0)
    const places = [...Array(36).keys(), ...dice.list(40, 40, () => dice.below(bytes.length))]
    for (const at of places) {
      assert.throws(() => World.fromBytes(bytes.subarray(0, at)), REFUSAL)
      for (let bit = 0; bit < 8; bit++)
        assert.throws(() => World.fromBytes(bytes.with(at, bytes[at] ^ (1 << bit))), REFUSAL)
    }
  })

  test('what is not a world of this kind is refused by its cause', () => {
    const other = new (kit.is3D ? flat : solid).World().toBytes()
    assert.throws(() => World.fromBytes(other), new RegExp(`clatter-physics/${5 - dimension}d`))
    assert.throws(() => World.fromBytes(bytes.with(0, 2)), /version 2.*Update/)
    assert.throws(() => World.fromBytes(gzipSync(bytes)), /compressed/)
    assert.throws(() => World.fromBytes(Buffer.from(JSON.stringify(new World()))), /fromJSON/)
    assert.throws(() => World.fromBytes([...bytes]), /a Uint8Array or an ArrayBuffer/)
    assert.throws(() => World.fromBytes(new Uint8Array((256 << 20) + 1)), { name: 'RangeError', message: /at most/ })
  })

  test('a table of sections that does not add up is refused', () => {
    for (const word of [4, 5, 6, 7, 8]) {
      for (const value of [0, 2 ** 31 - 1, 2 ** 32 - 4]) {
        const words = new Uint32Array(bytes.slice().buffer).with(word, value)
        assert.throws(() => World.fromBytes(resealed(new Uint8Array(words.buffer))), REFUSAL)
      }
    }
  })

  test('any bytes with a valid checksum are refused, or give a world that steps and answers queries', (t) => {
    t.mock.method(console, 'warn', () => {})
    const sections = sectionsOf(bytes)
    const failures = new Map()
    let opened = 0
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const dice = new Dice(Math.imul(SEED, 0x2c1b3c6d) + 7919 * attempt, 0)
      const index = dice.pick([0, 2, 3, 3, 3, 3, 3, 3])
      let section = sections[index]
      for (let changes = dice.pick([1, 1, 3]); changes > 0; changes--)
        section = (index < 3 ? rewrite : spoil)(dice, section)
      let world = null
      try {
        unlessItHangs(() => {
          world = World.fromBytes(bytesOf(sections.with(index, section), dimension))
          opened++
          world.raycastAll(kit.vec(-40, 0.4), kit.vec(40, 0.4), {}, () => {})
          playOn(kit, world, 8)
        })
      } catch (error) {
        if (world || !REFUSAL.message.test(error.message)) failures.set(error.message, `${attempt}: ${error.stack}`)
      }
    }
    t.diagnostic(`${opened} of ${TRIES} opened`)
    assert.ok(failures.size === 0, [...failures.values()].join('\n'))
    assert.ok(opened > TRIES / 10 && opened < 0.9 * TRIES, `${opened} of ${TRIES} opened`)
  })
})
