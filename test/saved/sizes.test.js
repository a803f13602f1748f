import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, World } from 'clatter-physics/2d'

const refuses = (source, message) => assert.throws(() => World.fromJSON(source), { message })

test('a list of over a million is refused before anything is built, as text and as data', () => {
  const { idCounter } = Body
  for (const key of ['bodies', 'shapes', 'constraints', 'materials', 'contactMaterials', 'attachments']) {
    const message = new RegExp(`${key} must have at most 1000000 entries`)
    refuses(`{"version":1,"${key}":[${'{},'.repeat(1e6)}{}]}`, message)
    refuses({ version: 1, bodies: [{}], [key]: Array(1e6 + 1).fill({}) }, message)
  }
  assert.equal(Body.idCounter, idCounter)
})

test('data that is far larger than its memory is refused', () => {
  refuses(
    { version: 1, shapes: [{ type: 'Chain', vertices: Array(2 ** 31) }] },
    /shapes\[0\]\.vertices must have at most/,
  )
  refuses({ version: 1, userData: Array(2 ** 31) }, /userData must have at most/)
  let doubled = Array(2000).fill(0)
  for (let i = 0; i < 60; i++) doubled = [doubled, doubled]
  refuses({ version: 1, userData: doubled }, /has more than 100000000 values/)
})

test('a long string loads, and long faults are found, with no overflow of the stack', () => {
  const userData = '"\\'.repeat(3e6)
  assert.ok(World.fromJSON(JSON.stringify({ version: 1, userData })).userData === userData)
  refuses(`{"userData":${JSON.stringify(userData)},}`, /expected a key in double quotes/)
  refuses(`{"userData":"${'\\n'.repeat(3e6)}`, /is cut off/)
  refuses(`{"userData":"${'\n'.repeat(3e6)}`, /is cut off/)
  refuses(`${' '.repeat(3e6)}${'9x'.repeat(3e6)}`, /is not JSON/)
  refuses('{"a":'.repeat(1e6), /nested too deeply/)
  refuses(`{"${'k'.repeat(3e6)}":1}`, /k… is not a known key/)
})
