// Bodies of many shapes and worlds of many contact materials: each edit costs its own share, and none is lost.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as cannon from 'clatter-physics/cannon'
import { seededRandom } from '../../scenes/scene.ts'
import { DT, inBothDimensions, near, record, run } from '../support/kit.js'

function cpuTime(work) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return user + system
}

/** Work that grows as the square would take sixteen times as long in one piece as in sixteen. */
function assertLinear(work, count = 16000) {
  const ratio = () => cpuTime(() => work(count)) / cpuTime(() => Array.from({ length: 16 }, () => work(count / 16)))
  work(count / 16)
  assert.ok(ratio() < 4 || ratio() < 4)
}

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld }) => {
  const tile = box(0.5)

  function heightAt(world, x) {
    const hit = new C.RaycastResult()
    return world.raycastClosest(vec(x, 99), vec(x, -99), {}, hit) ? hit.hitPointWorld.y : null
  }

  function tiled(count, options, afterEach) {
    const world = makeWorld()
    const body = add(world, undefined, 0, 0, 0, options)
    for (let i = 0; i < count; i++) {
      body.addShape(tile, vec(i))
      afterEach?.(body, i, world)
    }
    near(heightAt(world, count - 1), 0.5, 1e-4)
    return { world, body }
  }

  for (const [name, options, afterEach] of [
    ['to a static body', {}],
    ['to a dynamic body', { mass: 1 }],
    ['while its arrays are read', { mass: 1 }, (body, i) => body.shapes.length + body.shapeOffsets[i].x + body.mass],
    ['to a static body with a ray after each', {}, (_, i, world) => heightAt(world, i)],
  ]) {
    test(`adding shapes ${name} takes linear time`, () => assertLinear((count) => tiled(count, options, afterEach)))
  }

  test('removing shapes takes linear time, whether they are one or many', () => {
    assertLinear((count) => {
      const { world, body } = tiled(count)
      const others = Array.from({ length: count }, () => box(0.5))
      for (const shape of others) body.addShape(shape, vec(-5))
      for (const shape of others.reverse()) body.removeShape(shape).removeShape(tile)
      assert.deepEqual([heightAt(world, 0), heightAt(world, -5), body.shapes], [null, null, []])
    })
  })

  test('moving, replacing or giving a material to every shape of a body takes linear time', () => {
    assertLinear((count) => {
      const { world, body } = tiled(count)
      for (const offset of body.shapeOffsets) offset.y = 1
      near(heightAt(world, 7), 1.5, 1e-4)
      body.material = new C.Material()
      heightAt(world, 7)
      body.material.friction = 1
      heightAt(world, 7)
      body.shapes = []
      assert.equal(heightAt(world, 7), null)
    }, 8000)
  })

  test('tiles that come and go leave the contacts on the others alone, and drop what lay on them', () => {
    const world = makeWorld()
    const level = add(world, undefined, 0, 0, 0)
    const tiles = Array.from({ length: 10 }, () => box(0.5))
    tiles.forEach((shape, i) => level.addShape(shape, vec(2 * i)))
    const [first, last] = [0, 18].map((x) => add(world, ball(0.3), 1, x, 0.8))
    run(world, 2)
    const events = record(world, 'beginShapeContact', 'endShapeContact')
    level.removeShape(tiles[0]).removeShape(tiles[1]).addShape(tiles[1], vec(20))
    run(world, 0.5)
    assert.deepEqual(
      events.map(({ type, shapeA, shapeB }) => [type, [shapeA, shapeB].includes(tiles[0])]),
      [['endShapeContact', true]],
    )
    assert.ok(first.position.y < 0)
    assert.equal(last.sleepState, C.Body.SLEEPING)
    assert.deepEqual([tiles[0].body, tiles[1].body], [null, level])
  })

  test('after any edits, steps and snapshots, rays and the arrays show the shapes that a body should have', () => {
    for (let seed = 1; seed <= 30; seed++) {
      const random = seededRandom(7919 * seed)
      const below = (count) => Math.floor(random(0, count))
      const shapes = [0.1, 0.2, 0.3].map((half) => box(0.4, half, 0.4))
      const world = makeWorld({ gravity: vec() })
      const body = add(world, undefined, seed % 2, 0, 0)
      let [wanted, columns, saved] = [[], 0, null]
      const edits = [
        () => {
          wanted = [...wanted, { shape: shapes[below(3)], x: columns++, y: 0 }]
          body.addShape(wanted.at(-1).shape, vec(columns - 1))
        },
        () => edits[0](),
        (shape = shapes[below(3)]) => {
          const index = wanted.findIndex((each) => each.shape === shape)
          wanted = wanted.filter((_, i) => i !== index)
          body.removeShape(shape)
        },
        () => world.step(DT),
        () => (saved = [world.snapshot(), wanted]),
        () => saved && (world.restore(saved[0]), (wanted = saved[1])),
        (i = below(wanted.length)) =>
          wanted[i] && (wanted = wanted.with(i, { ...wanted[i], y: ++body.shapeOffsets[i].y })),
        (i = below(wanted.length), shape = shapes[below(3)]) =>
          wanted[i] && ((body.shapes[i] = shape), (wanted = wanted.with(i, { ...wanted[i], shape }))),
        () => {
          for (const array of [body.shapes, body.shapeOffsets, is3D ? body.shapeOrientations : body.shapeAngles])
            array.reverse()
          wanted = wanted.toReversed()
        },
      ]
      for (let round = 0; round < 25; round++) {
        // The last three edits hand out the arrays, which the first rounds do without.
        for (let i = below(8); i >= 0; i--) edits[below(round < 12 ? 6 : 9)]()
        for (let column = 0; column < columns; column++) {
          const found = wanted.find(({ x }) => x === column)
          if (found) near(heightAt(world, column), found.y + found.shape.halfExtents.y, 1e-4, `seed ${seed}`)
          else assert.equal(heightAt(world, column), null, `seed ${seed}`)
        }
      }
      assert.deepEqual(
        body.shapes.map(({ id }, i) => [id, body.shapeOffsets[i].x]),
        wanted.map(({ shape, x }) => [shape.id, x]),
      )
    }
  })

  test('of contact materials for one pair the last counts, and the one before once that has gone', () => {
    const [world, a, b] = [makeWorld(), new C.Material(), new C.Material()]
    const rules = [new C.ContactMaterial(a, b), new C.ContactMaterial(b, a), new C.ContactMaterial(a, a)]
    const listed = () => [
      world.contactmaterials.map((rule) => rules.indexOf(rule)),
      rules.indexOf(world.getContactMaterial(a, b)),
    ]
    assert.deepEqual(listed(), [[], -1])
    for (const rule of rules) world.addContactMaterial(rule)
    assert.deepEqual(listed(), [[0, 1, 2], 1])
    const before = world.snapshot()
    world.addContactMaterial(rules[0])
    assert.deepEqual(listed(), [[1, 2, 0], 0])
    world.removeContactMaterial(rules[0])
    assert.deepEqual(listed(), [[1, 2], 1])
    world.removeContactMaterial(rules[1])
    assert.deepEqual(listed(), [[2], -1])
    for (let i = 0; i < 2; i++) {
      world.restore(before)
      assert.deepEqual(listed(), [[0, 1, 2], 1])
      world.removeContactMaterial(rules[2])
    }
  })

  test('a contact material that came before a sleeping body does not wake it', () => {
    const [world, material] = [makeWorld(), new C.Material()]
    world.step(DT)
    world.addContactMaterial(new C.ContactMaterial(material, material))
    const body = new C.Body({ mass: 1, shape: tile, material })
    body.sleep()
    world.addBody(body)
    world.step(DT)
    assert.equal(body.sleepState, C.Body.SLEEPING)
  })
})

test('adding contact materials takes linear time, with a look-up before each and a body after it', () => {
  assertLinear((count) => {
    const [world, ground] = [new cannon.World(), new cannon.Material()]
    for (let i = 0; i < count; i++) {
      const material = new cannon.Material()
      if (!world.getContactMaterial(ground, material))
        world.addContactMaterial(new cannon.ContactMaterial(ground, material))
      world.addBody(new cannon.Body({ material }))
    }
    world.step(DT)
    assert.equal(world.contactmaterials.length, count)
  }, 8000)
})
