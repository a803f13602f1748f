import assert from 'node:assert/strict'
import { test } from 'node:test'
import { B, C, cube, loud, near, R, stage, v } from './support.js'

const hooked = (desc) => desc.setActiveHooks(R.ActiveHooks.FILTER_CONTACT_PAIRS)

test('a collider of many pieces starts once and ends once, and reshaping it in touch is no event', () => {
  const { world, floor, add, run } = stage()
  const rail = C.polyline(Float32Array.of(-1, 0, 0, 0, 0, 1, 1, 0, 0, -1, 0, 0)).setMassProperties(1, v(), v(1, 1, 1), {
    x: 0,
    y: 0,
    z: 0,
    w: 1,
  })
  const [thin, box] = [add(B.dynamic(), v(0, 0.2), loud(rail)), add(B.dynamic(), v(5, 0.5), loud(cube()))]
  const pairs = [box, thin].map((body) => [floor.handle, body.collider(0).handle])
  assert.deepEqual(
    run(30),
    pairs.map((pair) => [...pair, true]),
  )
  box.collider(0).setHalfExtents(v(1, 0.5, 1))
  assert.deepEqual(run(5), [])
  world.removeCollider(floor, true)
  assert.deepEqual(run(5).sort(), pairs.map((pair) => [...pair, false]).sort())
})

test('a touch ends when its collider is disabled or stops asking, and starts again', () => {
  const { add, run } = stage()
  const body = add(B.dynamic(), v(0, 0.5), loud(cube()))
  const started = () => run(2).map((event) => event[2])
  assert.deepEqual(started(), [true])
  for (const item of [body, body.collider(0)]) {
    item.setEnabled(false)
    assert.deepEqual(started(), [false])
    item.setEnabled(true)
    assert.deepEqual(started(), [true])
  }
  body.collider(0).setActiveEvents(R.ActiveEvents.NONE)
  assert.deepEqual(started(), [false])
})

test('events after one whose callback throws stay in the queue', () => {
  const { world, queue, add, run } = stage()
  for (const x of [0, 2, 4]) add(B.dynamic(), v(x, 0.5), loud(cube()))
  world.step(queue)
  assert.throws(() => queue.drainCollisionEvents(() => assert.fail('oops')), /oops/)
  assert.equal(run(0).length, 2)
})

test('a hook makes a one-way platform, and is asked only about the pairs that want it', () => {
  const { add, put, run } = stage()
  const platform = put(hooked(C.cuboid(2, 0.1, 2)), v(0, 2))
  const jumper = add(B.dynamic().setLinvel(0, 9, 0), v(0, 0.5))
  add(B.dynamic(), v(9, 0.5))
  const filterContactPair = (a, b) => {
    assert.deepEqual([a, b], [platform.handle, jumper.collider(0).handle])
    return jumper.translation().y > 2.55 ? R.SolverFlags.COMPUTE_IMPULSE : null
  }
  run(150, null, { filterContactPair })
  near(jumper.translation().y, 2.6, 0.01)
})

test('a veto is lifted when the hook is no longer wanted, or no longer given', () => {
  for (const dropsFlag of [true, false]) {
    const { add, run } = stage()
    const body = add(B.dynamic(), v(0, 0.5), hooked(loud(cube())))
    const hooks = { filterContactPair: () => null }
    assert.deepEqual(run(5, null, hooks), [])
    if (dropsFlag) body.collider(0).setActiveHooks(R.ActiveHooks.NONE)
    assert.equal(run(60, null, dropsFlag ? hooks : undefined).length, 1)
    near(body.translation().y, 0.5, 0.01)
  }
})

test('a hook may remove a body, and what it throws comes after a whole step', () => {
  const { world, add } = stage()
  const [doomed, faller] = [add(B.dynamic(), v(0, 0.5), hooked(cube())), add(B.dynamic(), v(0, 9))]
  const filterContactPair = () => {
    world.removeRigidBody(doomed)
    world.step()
  }
  assert.throws(() => world.step(undefined, { filterContactPair }), /step cannot be called from a hook/)
  world.step()
  near(faller.linvel().y, -20 / 60, 1e-4)
})

test("a contact force event has an impact's whole impulse", () => {
  const { world, queue, add, run } = stage()
  world.gravity = v()
  const desc = C.ball(0.5).setMass(2).setRestitution(1).setActiveEvents(R.ActiveEvents.CONTACT_FORCE_EVENTS)
  const ball = add(B.dynamic().setLinvel(0, -6, 0), v(0, 1.03), desc)
  run(20)
  let impulse = 0
  queue.drainContactForceEvents((event) => (impulse += event.totalForce().y / 60))
  near(impulse, 2 * (ball.linvel().y + 6), 0.05)
  near(ball.linvel().y, 3, 0.05)
})
