import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import fc from 'fast-check'
import { randomWorld } from './random-world.js'
import { characters, dimensions, drives, eachValue, lopsided, modelled } from './support.js'
import { kernelOf } from '../support/internals.js'

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8')
const isRefusal = (error) =>
  (error instanceof TypeError || error instanceof RangeError) && error.message.startsWith('Saved world: ')
/** A slip in our own code that was caught on the way and given a path. */
const ACCIDENT = /Cannot (read|set|destructure|convert)|is not (a function|iterable)|call stack|Invalid (typed )?array/

function refusalOf(P, source) {
  try {
    P.World.fromJSON(source)
  } catch (error) {
    assert.ok(isRefusal(error) && !ACCIDENT.test(error.message), error.stack)
    return error.message
  }
  assert.fail('It was accepted.')
}

/** One place for each key of each kind of thing. */
function placesIn(data) {
  const places = new Map()
  eachValue(data, (owner, key, path) => places.set(`${owner.type} ${path.replace(/\d+/g, '')}`, { owner, key, path }))
  return [...places.values()]
}

for (const [axes, P] of dimensions) {
  const text = read(`version-1-${axes}d.json`)
  const driven = drives(axes, P)
  for (let i = 0; i < 60; i++) driven.step(1 / 60)
  const peopled = characters(axes, P)
  peopled.step(1 / 60)
  peopled.bodies[3].jump(4)
  const files = Object.entries({
    'the version 1 file': text,
    'a file of drives': JSON.stringify(driven),
    'a file of characters': JSON.stringify(peopled),
    'a file of lopsided bodies': JSON.stringify(lopsided(axes, P)),
    'a file of a whole game': JSON.stringify(randomWorld(axes, P, 1)),
    ...(axes === 3 && { 'a file of modelled shapes': JSON.stringify(modelled(P)) }),
  })
  const resaved = (source) => JSON.stringify(P.World.fromJSON(source))

  test(`${axes}D: a byte-order mark, CRLF and any order of keys give the same world`, () => {
    const reversed = JSON.parse(text, (key, value) =>
      value?.constructor === Object && key !== 'userData' ? Object.fromEntries(Object.entries(value).reverse()) : value,
    )
    const expected = resaved(text)
    for (const source of [`\uFEFF${text.replaceAll('\n', '\r\n')}`, reversed, JSON.stringify(reversed)]) {
      assert.equal(resaved(source), expected)
    }
  })

  test(`${axes}D: what is left out takes the API's default`, () => {
    const world = new P.World()
    world.bodies = [
      new P.Body({ shape: new P.Capsule() }),
      new P.Body({ mass: 1, position: new P[`Vec${axes}`](1, 1, 1) }),
      new P.Character(),
    ]
    const types = ['Hinge', 'Lock', 'Distance', 'Prismatic', 'Generic', axes === 2 ? 'Wheel' : 'ConeTwist']
    world.constraints = types.map((type) => new P[`${type}Constraint`](...world.bodies.slice(0, 2)))
    const bare = {
      version: 1,
      shapes: [{ id: 's', type: 'Capsule' }],
      bodies: [
        { id: 'a', shapes: [{ shape: 's' }], material: null },
        { id: 'b', mass: 1, position: Array(axes).fill(1) },
        { character: {} },
      ],
      constraints: types.map((type) => ({ type, bodyA: 'a', bodyB: 'b' })),
    }
    assert.equal(resaved(bare), JSON.stringify(world))
  })

  for (const [name, text] of files)
    test(`${axes}D: any misspelt key or wrong type in ${name} is refused with its path`, () => {
      const data = JSON.parse(text)
      for (const { owner, key, path } of placesIn(data)) {
        const value = owner[key]
        if (key !== 'userData') {
          owner[key] = typeof value === 'boolean' ? 'true' : true
          assert.ok(refusalOf(P, data).includes(`${path} must be`), path)
        }
        if (!Array.isArray(owner)) {
          delete owner[key]
          owner[`${key}x`] = value
          assert.ok(refusalOf(P, data).includes(`${path}x is not a known key`), path)
          delete owner[`${key}x`]
        }
        owner[key] = value
      }
    })

  test(`${axes}D: other mistakes are refused with the path and the cause`, () => {
    const ball = { id: 's', type: axes === 2 ? 'Circle' : 'Sphere' }
    const bodies = [{ id: 'a' }, { id: 'b', mass: 1 }]
    const hinge = { type: 'Hinge', bodyA: 'a', bodyB: 'b' }
    const cases = [
      [{ version: 2, future: 1 }, /version is 2, which is newer/],
      [{ version: undefined }, /version must be 1/],
      [
        JSON.parse(read(`version-1-${5 - axes}d.json`)),
        new RegExp(`dimension is ${5 - axes}.*clatter-physics/${5 - axes}d`),
      ],
      [{ gravity: [0] }, /gravity must be an array of \d, got an array of 1/],
      [{ bodies: [{ centerOfMass: Array(axes).fill(1e10) }] }, /bodies\[0\]\.centerOfMass.* must be from/],
      [{ bodies: [{ density: 1, shapeDensity: 2 }] }, /shapeDensity cannot be given along with density/],
      [{ bodies: [{ mass: 1, shapeDensity: 0 }] }, /bodies\[0\]\.shapeDensity must be/],
      [{ shapes: [{ ...ball, density: -1 }] }, /shapes\[0\]\.density must be from/],
      [
        { bodies: [{ inertiaTensor: [1, 0, 0, 0, 1, 0, 0, 0, 9] }] },
        axes === 2 ? /inertiaTensor is not a known key/ : /bodies\[0\]\.inertiaTensor must be that of a real body/,
      ],
      [{ time: -1 }, /: time must be/],
      [{ solver: { substeps: 0.5 } }, /solver\.substeps must be/],
      [{ bodies: [{}, { mass: -1 }] }, /bodies\[1\]\.mass must be from/],
      [{ bodies: [{ mass: 1, density: 1 }] }, /bodies\[0\]\.mass cannot be given along with density/],
      [{ bodies: [{ position: Array(axes).fill('Infinity') }] }, /bodies\[0\]\.position\.x must be finite/],
      [
        { bodies: [{ shapes: [{ shape: 'lost' }] }] },
        /bodies\[0\]\.shapes\[0\]\.shape must be the id of a shape.*"lost"/,
      ],
      [{ bodies: [{ shapes: [{}] }] }, /bodies\[0\]\.shapes\[0\].*shape must be/],
      [{ bodies: [{ material: 'constructor' }] }, /bodies\[0\]\.material must be the id/],
      [{ bodies: [{ character: null }] }, /bodies\[0\]\.character must be a plain object/],
      [{ bodies: [{ charcter: {} }] }, /bodies\[0\]\.charcter is not a known key.*character/],
      [{ bodies: [{ character: { stepHeight: -1 } }] }, /: bodies\[0\]\.character\.stepHeight must be from 0/],
      [{ bodies: [{ character: { maxSlope: 45 } }] }, /: bodies\[0\]\.character\.maxSlope must be from 0 to 1\.57/],
      [{ bodies: [{ character: { up: Array(axes).fill(0) } }] }, /: bodies\[0\]\.character\.up's length must be/],
      [
        { bodies: [{ character: { velocityParts: { walked: Array(axes).fill('Infinity') } } }] },
        /: bodies\[0\]\.character\.velocityParts\.walked\.x must be finite/,
      ],
      [{ bodies: [{ character: {}, fixedRotation: false }] }, /: bodies\[0\]\.fixedRotation must be true/],
      [{ shapes: [ball, ball] }, /shapes\[1\]\.id must be unlike/],
      [{ shapes: [{ ...ball, radius: -1 }] }, /shapes\[0\]\.radius must be/],
      [{ shapes: [{ type: 'toString' }] }, /shapes\[0\]\.type must be one of/],
      [{ shapes: [{ type: 'Box' }] }, /shapes\[0\]\.halfExtents must be/],
      [{ bodies, constraints: [{ ...hinge, bodyB: 'c' }] }, /constraints\[0\]\.bodyB must be the id of a body/],
      [{ bodies, constraints: [{ ...hinge, bodyB: 'a' }] }, /constraints\[0\].*different/],
      [
        { bodies, constraints: [{ ...hinge, limits: { lower: 2, upper: 1 } }] },
        /constraints\[0\]\.limits\.lower must not/,
      ],
      [
        { bodies, constraints: [{ ...hinge, equations: [{ eps: -1 }] }] },
        /constraints\[0\]\.equations\[0\]\.eps must be/,
      ],
      [
        {
          bodies,
          constraints: [
            { type: 'Gear', jointA: 'h', jointB: 'lost' },
            { ...hinge, id: 'h' },
          ],
        },
        /constraints\[0\]\.jointB must be the id of a joint/,
      ],
      [
        { bodies, constraints: [{ ...hinge, motor: { spring: { stiffness: 1 } } }] },
        /constraints\[0\]\.motor.*motorTarget must be/,
      ],
      [
        { bodies, constraints: [{ ...hinge, type: 'Generic', linear: { y: { limits: { lower: 2, upper: 1 } } } }] },
        /constraints\[0\]\.linear.*y\.limits\.lower must not/,
      ],
    ]
    for (const [data, message] of cases) assert.match(refusalOf(P, { version: 1, ...data }), message)
    for (const source of [null, undefined, 5, [], '[]', new Uint8Array(2)])
      assert.match(refusalOf(P, source), /must be a JSON object/)
  })

  test(`${axes}D: a file that is cut off anywhere says so, and broken JSON gets its line`, () => {
    for (let end = 0; end < text.trimEnd().length; end += 53)
      assert.match(refusalOf(P, text.slice(0, end)), /is cut off, at line \d+/)
    const cases = [
      ['{"bodies": [{}, {"position": [1, ', /bodies\[1\]\.position\[1\] is cut off/],
      ['{"solver": {\r\n "substeps": 1,\r\n "substeps": 2}}', /solver\.substeps is given twice, at line 3, column 2/],
      ['{"bodies": [{},]}', /bodies\[1\] is not JSON: expected a value but found "]"/],
      ['{\n// note\n}', /expected a key in double quotes but found "\/", at line 2/],
      ['{"version": 1} {}', /expected the end/],
      ['['.repeat(1e5), /nested too deeply/],
    ]
    for (const [source, message] of cases) assert.match(refusalOf(P, source), message)
  })

  test(`${axes}D: __proto__ is only data`, () => {
    const userData = '{"__proto__":{"polluted":true},"constructor":{"prototype":1}}'
    const source = `{"version":1,"materials":[{"id":"__proto__"}],"bodies":[{"material":"__proto__","userData":${userData}}]}`
    for (const world of [source, JSON.parse(source)].map((each) => P.World.fromJSON(each))) {
      assert.equal(world.bodies[0].userData.polluted, undefined)
      assert.equal(JSON.stringify(world.toJSON().bodies[0].userData), userData)
    }
    assert.match(refusalOf(P, '{"version":1,"__proto__":{"polluted":true}}'), /__proto__ is not a known key/)
    assert.equal({}.polluted, undefined)
  })

  for (const [name, text] of files)
    test(`${axes}D: ${name}, once damaged, is refused clearly, or loads as a world that steps and saves`, () => {
      const numbers = [0, -1, 0.5, 2, 1e-7, 5e-324, 1e6, 1e9, 1e30, -1e30, 2 ** 32, 'Infinity', '-Infinity', NaN]
      const others = [
        undefined,
        null,
        true,
        false,
        '',
        'body1',
        'shape2',
        'joint0',
        'Plane',
        'Lock',
        'kinematic',
        [],
        {},
        [[]],
        [0, 0, 0],
      ]
      const edit = fc.tuple(fc.nat(), fc.constantFrom(...numbers), fc.constantFrom(...others), fc.nat(3))
      const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), fc.nat(9), (edits, textEdit) => {
        const data = JSON.parse(text)
        const places = placesIn(data)
        for (const [place, number, other, choice] of edits) {
          const { owner, key } = places[place % places.length]
          owner[key] = typeof owner[key] === 'number' && choice ? number : structuredClone(other)
        }
        const at = edits[0][0] % text.length
        const source = textEdit === 5 ? text.slice(0, at) + text.slice(at + 1 + edits[0][3]) : data
        let world
        try {
          world = P.World.fromJSON(source)
        } catch {
          return void refusalOf(P, source)
        }
        for (let i = 0; i < 2; i++) world.step(1 / 60)
        kernelOf(world).exports.validate()
        assert.ok(world.bodies.every(({ position }) => Number.isFinite(position.length())))
        assert.equal(P.World.fromJSON(JSON.stringify(world)).bodies.length, world.bodies.length)
      })
      fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 150) })
    })
}

test('the file in the docs loads, and its rope holds', () => {
  const [[, P]] = dimensions
  const world = P.World.fromJSON(/```json\n([^`]*)/.exec(read('../../docs/saving.md'))[1])
  for (let i = 0; i < 120; i++) world.step(1 / 60)
  assert.ok(Math.abs(world.bodies[1].position.y - 1) < 0.02)
})
