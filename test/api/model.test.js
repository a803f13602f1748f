// Random edits, between steps and from inside listeners, checked against a model that knows only balls and rules.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { DT, inBothDimensions } from '../support/kit.js'

const SLOP = 0.005
const BODIES = 6
const KINDS = [
  'type',
  'teleport',
  'filter',
  'shapeFilter',
  'sensor',
  'addShape',
  'removeShape',
  'add',
  'remove',
  'sleep',
  'wake',
  'push',
  'broadphase',
]
const MOMENTS = ['between', 'between', 'beginShapeContact', 'endShapeContact', 'preStep', 'preSolve', 'postStep']

const edit = fc.record({
  kind: fc.constantFrom(...KINDS),
  moment: fc.constantFrom(...MOMENTS),
  body: fc.nat(BODIES - 1),
  choice: fc.nat(11),
  x: fc.integer({ min: -150, max: 150 }),
  y: fc.integer({ min: -150, max: 150 }),
})
const script = fc.array(fc.array(edit, { maxLength: 4, size: 'max' }), { minLength: 8, maxLength: 30, size: 'max' })

inBothDimensions(({ C, vec, ball, add, broadphases }) => {
  const { Body } = C
  const passes = (a, b) =>
    a.collisionFilterGroup & b.collisionFilterMask && b.collisionFilterGroup & a.collisionFilterMask
  const keyOf = (a, b) => `${Math.min(a.id, b.id)} ${Math.max(a.id, b.id)}`

  function apply({ kind, choice, x, y }, body, world, firstBroadphase) {
    const place = vec(x / 100, y / 100)
    const shape = body.shapes[choice % body.shapes.length]
    const actions = {
      type: () => (body.type = [Body.STATIC, Body.DYNAMIC, Body.KINEMATIC][choice % 3]),
      teleport: () => body.position.copy(place),
      filter: () => Object.assign(body, { collisionFilterGroup: 1 + (choice % 3), collisionFilterMask: choice % 4 }),
      shapeFilter: () => shape && (shape.collisionFilterMask = choice % 2),
      sensor: () => (body.isTrigger = choice < 4),
      addShape: () => body.addShape(ball(0.3 + choice / 30), place.scale(0.3)),
      removeShape: () => body.removeShape(shape),
      add: () => world.addBody(body),
      remove: () => world.removeBody(body),
      sleep: () => body.sleep(),
      wake: () => body.wakeUp(),
      push: () => body.velocity.copy(place.scale(choice)),
      broadphase: () => (world.broadphase = broadphases()[(firstBroadphase + choice) % 4]),
    }
    actions[kind]()
  }

  /** Pairs that must touch, and pairs that may: those that could close their gap in this step. */
  function bruteForce(bodies) {
    const [must, may] = [new Set(), new Set()]
    const balls = bodies.flatMap((body) =>
      body.shapes.map((shape, i) => ({ body, shape, centre: body.pointToWorldFrame(body.shapeOffsets[i]) })),
    )
    const speedOf = ({ velocity, angularVelocity: spin }) => velocity.length() + 2 * (spin.length?.() ?? Math.abs(spin))
    for (const a of balls) {
      for (const b of balls) {
        if (a.body.id >= b.body.id || !passes(a.body, b.body) || !passes(a.shape, b.shape)) continue
        if (a.body.type === Body.STATIC && b.body.type === Body.STATIC) continue
        const gap = a.centre.distanceTo(b.centre) - a.shape.radius - b.shape.radius
        if (gap < SLOP / 2) must.add(keyOf(a.shape, b.shape))
        if (gap < 4 * SLOP + (speedOf(a.body) + speedOf(b.body)) * DT) may.add(keyOf(a.shape, b.shape))
      }
    }
    return { must, may }
  }

  /** Returns the hash after each step. */
  function play(steps, firstBroadphase) {
    const world = new C.World({ broadphase: broadphases()[firstBroadphase] })
    const bodies = Array.from({ length: BODIES }, (_, i) =>
      add(world, ball(0.5), 1, (i % 3) - 1, i < 3 ? -0.55 : 0.55, { sleepTimeLimit: 0.05 }),
    )
    const open = { Contact: new Set(), ShapeContact: new Set() }
    for (const [name, keys] of Object.entries(open)) {
      const key = (event) => (name === 'Contact' ? keyOf(event.bodyA, event.bodyB) : keyOf(event.shapeA, event.shapeB))
      world.addEventListener(`begin${name}`, (event) =>
        assert.ok(keys.size < keys.add(key(event)).size, 'a second begin'),
      )
      world.addEventListener(`end${name}`, (event) => assert.ok(keys.delete(key(event)), 'an end with no begin'))
    }
    let waiting = []
    const act = (moment) => {
      const due = waiting.filter((each) => each.moment === moment)
      waiting = waiting.filter((each) => each.moment !== moment)
      for (const each of due) apply(each, bodies[each.body], world, firstBroadphase)
    }
    for (const moment of MOMENTS) world.addEventListener(moment, () => act(moment))

    // This constraint does nothing. It is updated after every listener and just before the solve, as the model needs.
    const witness = new C.Constraint(new Body(), new Body())
    let expected
    witness.update = () => (expected = bruteForce(world.bodies))
    world.addConstraint(witness)

    const hashes = steps.map((edits) => {
      waiting = waiting.concat(edits)
      act('between')
      const isQuiet = !waiting.some(({ moment }) => moment === 'postStep')
      expected = null
      world.step(DT)
      if (isQuiet) {
        for (const key of expected.must) assert.ok(open.ShapeContact.has(key), 'shapes overlap and have no contact')
        for (const key of open.ShapeContact) assert.ok(expected.may.has(key), 'a contact between shapes that are apart')
        assert.deepEqual(new Set(world.contacts.map(({ si, sj }) => keyOf(si, sj))), open.ShapeContact)
        assert.deepEqual(new Set(world.contacts.map(({ bi, bj }) => keyOf(bi, bj))), open.Contact)
      }
      return world.hash()
    })
    waiting = []
    world.bodies = []
    world.step(DT)
    assert.equal(open.Contact.size + open.ShapeContact.size, 0)
    return hashes
  }

  test('contacts match brute force, begins and ends pair up, and every broadphase gives the same bits', () => {
    const property = fc.property(script, (steps) => {
      const [first, ...others] = [0, 1, 2, 3].map((broadphase) => play(steps, broadphase))
      for (const hashes of others) assert.deepEqual(hashes, first)
    })
    fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 15) })
  })
})
