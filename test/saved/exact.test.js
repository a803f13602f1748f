import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as cannon from 'clatter-physics/cannon'
import { MeshField } from '../../src/bridge/generated/layout-3d.ts'
import { DIALECT } from '../../src/core/saved/dialect.ts'
import { saveWorld } from '../../src/core/saved/save.ts'
import { coreOf, kernelOf } from '../support/internals.js'
import { edit, playOn, randomFrom, randomWorld } from './random-world.js'
import { dimensions } from './support.js'

const FIRST = Number(process.env.FUZZ_SEED ?? 1)
const seeds = Array.from({ length: Number(process.env.FUZZ_RUNS ?? 6) }, (_, i) => FIRST + i)
const entries = [...dimensions.map(([axes, P]) => [`${axes}D`, axes, P]), ['cannon', 3, cannon]]

const exactText = (world) => JSON.stringify(saveWorld(coreOf(world), world[DIALECT](), undefined, true))

/** A heightfield's bytes count its edits, by which worlds catch up with it. That is no part of its surface. */
function bytesOf(buffer, shape) {
  const bytes = new Uint8Array(buffer).slice()
  return Buffer.from(shape.isHole ? bytes.fill(0, MeshField.editCount, MeshField.shownCount + 4) : bytes).toString(
    'hex',
  )
}

function settingsOfBody(body) {
  const { settings, subShapes, destination, character, isOffCentre } = coreOf(body)
  const { material, writtenOrigin, writtenPreviousOrigin, ...rest } = settings
  const describe = ({ shape, offset, orientation, rotation, scaling }) => ({
    place: [offset, orientation, rotation, scaling?.factors],
    mass: ['volume', 'centre', 'inertia'].map((key) => coreOf(shape).massData(scaling)[key]),
    pieces: coreOf(shape)
      .encode(body.type === 1, scaling)
      .map(({ geometry }) => bytesOf(geometry, shape)),
  })
  return {
    ...rest,
    material: material && coreOf(material).values,
    written: isOffCentre && [writtenOrigin, writtenPreviousOrigin],
    subShapes: subShapes.map(describe),
    destination: body.type === 4 && destination,
    character: character?.settings,
  }
}

/** The kernel counts the turns while a joint is in it, and a motor's target means nothing without its servo. */
function settingsOfJoint(joint) {
  const plain = (key, value) => {
    if (key === 'startTurns') return undefined
    if (value?.servo === null) return { ...value, target: undefined }
    return Object.is(value, -0) ? '-0' : typeof value === 'number' ? `${value}` : value
  }
  return JSON.parse(JSON.stringify(coreOf(joint).settings, plain))
}

function assertSameSettings(copy, world, seed) {
  world.bodies.forEach((body, i) => assert.deepEqual(settingsOfBody(copy.bodies[i]), settingsOfBody(body)))
  world.constraints.forEach((joint, i) =>
    assert.deepEqual(settingsOfJoint(copy.constraints[i]), settingsOfJoint(joint)),
  )
  assert.deepEqual(copy.gravity.toArray(), world.gravity.toArray(), `seed ${seed}`)
}

function memoryOf(world) {
  const kernel = kernelOf(world)
  return kernel.heap.bytes(0, kernel.exports.heapTop()).slice()
}

for (const [name, axes, P] of entries) {
  test(`${name}: an exact scene has the very bits of every setting, and the bytes of every shape`, () => {
    for (const seed of seeds) {
      const world = randomWorld(axes, P, seed)
      coreOf(world).settle()
      assertSameSettings(P.World.fromJSON(exactText(world)), world, seed)
      const other = randomWorld(axes, P, seed + 100)
      other.loadJSON(exactText(world))
      assertSameSettings(other, world, seed)
    }
  })

  test(`${name}: a loaded world has the hash of the saved one`, () => {
    for (const seed of seeds) {
      const world = randomWorld(axes, P, seed)
      assert.equal(P.World.fromJSON(JSON.stringify(world)).hash(), world.hash(), `seed ${seed}`)
    }
  })

  test(`${name}: saving between edits changes no later bit`, () => {
    for (const seed of seeds.slice(0, 3)) {
      const [quiet, saving] = [false, true].map((saves) => {
        const [world, random] = [randomWorld(axes, P, seed), randomFrom(seed)]
        for (let i = 0; i < 24; i++) {
          const body = random.pick(world.bodies)
          body.collisionFilterMask = 0
          edit(axes, P, world, random)
          if (saves) world.toJSON()
          body.collisionFilterMask = -1
          if (i % 3 === 0) world.step(1 / 60)
        }
        return world.hash()
      })
      assert.equal(saving, quiet, `seed ${seed}`)
    }
  })

  test(`${name}: a whole game goes on bit for bit from its bytes, in a new world and in one that was in use`, () => {
    for (const seed of seeds) {
      const world = randomWorld(axes, P, seed)
      const bytes = world.toBytes()
      const [twin, stranger] = [seed, seed + 100].map((each) => randomWorld(axes, P, each))
      playOn(axes, P, twin, 7, 10)
      for (const each of [twin, stranger]) each.loadBytes(bytes)
      const wanted = playOn(axes, P, world, seed)
      for (const [i, copy] of [P.World.fromBytes(bytes), twin, stranger].entries())
        assert.deepEqual(playOn(axes, P, copy, seed), wanted, `seed ${seed}, copy ${i}`)
    }
  })

  test(`${name}: after loading in place, the kernel is that of a new world`, () => {
    for (const seed of seeds.slice(0, 3)) {
      const text = JSON.stringify(randomWorld(axes, P, seed))
      const [fresh, used] = [P.World.fromJSON(text), randomWorld(axes, P, seed + 100)]
      used.loadJSON(text)
      assert.equal(JSON.stringify(used), JSON.stringify(fresh))
      assert.equal(memoryOf(used).length, memoryOf(fresh).length)
      assert.deepEqual(playOn(axes, P, used, seed), playOn(axes, P, fresh, seed), `seed ${seed}`)
    }
  })

  test(`${name}: a snapshot takes the whole game back, also across a load`, () => {
    for (const seed of seeds.slice(0, 3)) {
      const world = randomWorld(axes, P, seed)
      world.step(1 / 60)
      world.step(1 / 60)
      const [snapshot, text] = [world.snapshot(), JSON.stringify(world)]
      const wanted = playOn(axes, P, world, seed)
      world.restore(snapshot)
      assert.equal(JSON.stringify(world), text, `seed ${seed}`)
      assert.deepEqual(playOn(axes, P, world, seed), wanted, `seed ${seed}`)
      world.loadBytes(randomWorld(axes, P, seed + 100).toBytes())
      world.restore(snapshot)
      assert.deepEqual(playOn(axes, P, world, seed), wanted, `seed ${seed}`)
    }
  })
}
