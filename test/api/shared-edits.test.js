import assert from 'node:assert/strict'
import { test } from 'node:test'
import { coreOf, tablesOf } from '../support/internals.js'
import { DT, inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, ball, add, addGround, makeWorld }) => {
  function room(shape = ball(0.5), options = {}) {
    const world = makeWorld()
    addGround(world)
    const body = add(world, shape, 1, 0, 0.5, options)
    world.step(DT)
    return { world, body, shape }
  }
  const hasWork = ({ world }) => tablesOf(world).colliders.isEdited || tablesOf(world).materials.isEdited
  function resize(shape, radius) {
    shape.radius = radius
    shape.update()
  }

  test('an edit of a shape, a material or a rule is work only for the worlds that use it', () => {
    const [shape, material] = [ball(0.5), new C.Material()]
    const rule = new C.ContactMaterial(new C.Material(), new C.Material())
    const users = [room(shape, { material }), room(shape, { material })]
    const other = room(ball(0.5), { material: new C.Material() })
    for (const { world } of users) world.addContactMaterial(rule)
    const edits = [
      () => resize(shape, 0.6),
      () => (shape.collisionFilterGroup = 2),
      () => (material.friction = 0.9),
      () => (rule.restitution = 0.1),
      () => (rule.materials[1].friction = 0.2),
    ]
    for (const edit of edits) {
      for (const { world } of users) world.step(DT)
      edit()
      assert.deepEqual([...users, other].map(hasWork), [true, true, false], String(edit))
    }
    for (const { world } of users) world.step(DT)
    other.world.defaultContactMaterial.friction = 0.7
    assert.deepEqual([...users, other].map(hasWork), [false, false, true])
  })

  if (is3D) {
    test('digging in a heightfield is work only for the worlds that use it', () => {
      const rooms = [0, 1].map(() => room())
      const fields = rooms.map(() => new C.Heightfield([0, 1, 2].map(() => [0, 0, 0])))
      rooms.forEach(({ world }, i) => add(world, fields[i], 0, 9, 9))
      fields[0].setHeightValueAtIndex(1, 1, 1)
      assert.deepEqual(rooms.map(hasWork), [true, false])
    })
  }

  test('every world that shares a shape follows it', () => {
    const shape = ball(0.5)
    const rooms = Array.from({ length: 20 }, () => room(shape))
    resize(shape, 0.7)
    for (const { world, body } of rooms) {
      run(world, 1)
      near(body.position.y, 0.7, 0.01)
    }
  })

  test('the bodies of an edited shape are found as they come, go and are rolled back, and finding changes nothing', () => {
    const { world, body, shape } = room()
    const found = (since) =>
      tablesOf(world)
        .colliders.findReshaped(since)
        .map(({ body }) => body.id)
    const second = add(world, ball(0.5), 1, 3, 0.5)
    resize(shape, 0.6)
    const mark = tablesOf(world).editLog.shapes
    resize(second.shapes[0], 0.6)
    assert.deepEqual([found(), found(mark), found()], [[body.id, second.id], [second.id], [body.id, second.id]])
    const snapshot = world.snapshot()
    assert.deepEqual(found(), [])

    world.removeBody(body)
    const third = add(world, shape, 1, 6, 0.5)
    resize(shape, 0.7)
    assert.deepEqual(found(), [third.id])
    world.step(DT)
    world.restore(snapshot)
    assert.deepEqual(found(), [body.id])
  })

  test('an edit is not lost behind thousands of others', () => {
    const { world, body, shape } = room()
    const busy = add(world, ball(0.5), 0, 9, 9).shapes[0]
    resize(shape, 0.7)
    for (let i = 0; i < 5000; i++) busy.collisionFilterGroup = i
    run(world, 1)
    near(body.position.y, 0.7, 0.01)
  })

  test("a body's mass is worked out again only when one of its own shapes is edited", () => {
    const [shape, other] = [ball(1), room().shape]
    const body = new C.Body({ density: 1 }).addShape(shape).addShape(shape, vec(3, 0))
    const { mass } = body
    const { massCache } = coreOf(body)
    resize(other, 2)
    assert.equal(body.mass, mass)
    assert.equal(coreOf(body).massCache, massCache)
    resize(shape, 2)
    near(body.mass / mass, is3D ? 8 : 4, 1e-6)
  })
})
