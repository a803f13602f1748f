// Hostile values at every door of the API. Set RUNS and SEED for a longer run.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { DT, inBothDimensions, near } from '../support/kit.js'

const NUMBERS = [
  0,
  -0,
  1,
  -1,
  2,
  4,
  0.5,
  0.01,
  3.7,
  -2.2,
  60,
  -900,
  1e-12,
  5e-324,
  1e6,
  1e9,
  -1e9,
  1e12,
  1e18,
  1e30,
  NaN,
  Infinity,
]
const JUNK = [undefined, null, 'text', {}, [], true, false, () => {}]
const EVENTS = [
  'collide',
  'beginContact',
  'endShapeContact',
  'sensorEnter',
  'preStep',
  'preSolve',
  'postSolve',
  'postStep',
  'wakeup',
  'sleep',
  'addBody',
  'removeBody',
  'blowUp',
]
const BODY_FIELDS = [
  'type',
  'mass',
  'density',
  'linearDamping',
  'angularDamping',
  'gravityScale',
  'fixedRotation',
  'allowSleep',
  'sleepSpeedLimit',
  'sleepTimeLimit',
  'sleepState',
  'isTrigger',
  'collisionResponse',
]
const BODY_VECTORS = ['position', 'velocity', 'force', 'linearFactor']
const BODY_SPINS = ['angularVelocity', 'torque', 'inertia', 'angularFactor']
const RULE_FIELDS = [
  'friction',
  'restitution',
  'rollingResistance',
  'contactEquationStiffness',
  'contactEquationRelaxation',
  'frictionEquationStiffness',
]
/** How the engine's own refusals start. */
const REFUSAL = /^([A-Z][\w ]*|addEventListener): /

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld, rotation, broadphases }) => {
  function play(dice) {
    let next = 0
    const pick = (list) => list[dice[next++ % dice.length] % list.length]
    const chance = (odds) => pick(Array.from({ length: odds }, (_, i) => i)) === 0
    const orJunk = (value) => (chance(12) ? pick(JUNK) : value)
    const number = () => (chance(2) ? pick([0.3, 1, -0.7, 2]) : pick(NUMBERS))
    const vector = () => orJunk(vec(number(), number(), number()))
    const spin = () => (is3D ? vector() : number())
    const turn = () =>
      is3D && chance(2) ? new C.Quaternion(number(), number(), number(), number()) : rotation(number())
    const materials = [new C.Material(), new C.Material()]
    const rule = new C.ContactMaterial(...materials)
    const shape = () =>
      orJunk(
        pick([
          () => ball(number()),
          () => box(number(), number()),
          () => new C.Plane(),
          () => new C.Capsule(number(), number()),
          () => pick(bodies).shapes[0],
        ])(),
      )

    const world = makeWorld()
    const other = makeWorld()
    // The bystanders are in a collision group of their own.
    const apart = { collisionFilterGroup: 2, collisionFilterMask: 2 }
    add(world, box(5, 1), 0, 0, -1, apart)
    const bystander = add(world, box(0.5), 1, 0, 0.5, { ...apart, allowSleep: false })
    const bodies = [
      add(world, box(5, 1), 0, 0, -1),
      ...[0, 1, 2, 3].map((i) => add(world, i % 2 ? box(0.5) : ball(0.5), 1, 0.2 * i, 0.5 + i)),
    ]
    const body = () => orJunk(pick(bodies))
    const snapshots = [world.snapshot()]
    const result = new C.RaycastResult()
    let depth = 0

    const actions = [
      () => (pick(bodies)[pick(BODY_FIELDS)] = orJunk(number())),
      () => (pick(bodies)[pick(BODY_VECTORS)] = vector()),
      () => (pick(bodies)[pick(BODY_VECTORS)][pick(['x', 'y'])] = orJunk(number())),
      () => (pick(bodies)[pick(BODY_SPINS)] = spin()),
      () => (pick(bodies)[is3D ? 'quaternion' : 'angle'] = turn()),
      () =>
        pick(bodies)[pick(['applyForce', 'applyImpulse', 'applyLocalForce', 'applyLocalImpulse'])](vector(), vector()),
      () =>
        pick(bodies)[
          pick(['sleep', 'wakeUp', 'updateMassProperties', 'centerOfMassToOrigin', 'updateAABB', 'integrate'])
        ](number()),
      () => pick(bodies).addShape(shape(), vector(), turn()),
      () => pick(bodies).removeShape(shape()),
      () => pick(bodies).shapes.pop(),
      () => Object.assign(pick(bodies).shapes[0] ?? {}, { radius: number() }).update?.(),
      () => (pick(bodies).material = orJunk(pick(materials))),
      () => (pick(materials)[pick(['friction', 'restitution', 'rollingResistance'])] = number()),
      () => (rule[pick(RULE_FIELDS)] = number()),
      () => world[pick(['addContactMaterial', 'removeContactMaterial'])](orJunk(rule)),
      () => pick([world, world, other]).addBody(body()),
      () => world.removeBody(body()),
      () => world.addConstraint(new C.DistanceConstraint(pick(bodies), pick(bodies))),
      () => world.removeConstraint(orJunk(world.constraints[0])),
      () => (world.broadphase = orJunk(pick([...broadphases(), new C.GridBroadphase({ cellSize: number() })]))),
      () => world[pick(['raycastClosest', 'raycastAny'])](vector(), vector(), orJunk({}), orJunk(result)),
      () => world.raycastAll(vector(), vector(), {}, act),
      () => world.shapeCastClosest(shape(), vector(), vector(), {}, result),
      () => world.overlapShape(shape(), vector()),
      () => world.overlapAABB({ lowerBound: vector(), upperBound: vector() }),
      () => world.explain(body(), body()),
      () => world.contacts.forEach((contact) => contact.bi.collisionFilterGroup === 1 && (contact.enabled = chance(2))),
      () => snapshots.push(world.snapshot()),
      () => world.restore(orJunk(pick(snapshots))),
      () => pick([world, ...bodies]).addEventListener(pick(EVENTS), chance(4) ? complain : () => act()),
      ...Array(6).fill(() => world.step(DT)),
      () => world.step(DT, orJunk(number()), 2),
    ]

    function complain() {
      throw new Error('Listener: no')
    }

    function act() {
      if (depth > 2 || next > 20 * dice.length) return
      depth++
      try {
        pick(actions)()
      } catch (error) {
        if (
          !REFUSAL.test(error.message) ||
          error.message.startsWith('Kernel') ||
          error instanceof WebAssembly.RuntimeError
        )
          accidents.push(error)
      }
      depth--
    }

    const accidents = []
    while (next < dice.length) act()
    if (accidents.length > 0) throw accidents[0]
    near(bystander.position.y, 0.5, 0.01, "the bystander's height")
    for (const each of bodies)
      assert.ok(Number.isFinite(each.position.length() + each.velocity.length()), 'a body is not finite')
  }

  test('nothing traps, fails by accident or harms a bystander', (t) => {
    for (const method of ['warn', 'error']) t.mock.method(console, method, () => {})
    const dice = fc.noBias(fc.noShrink(fc.array(fc.nat(99999), { minLength: 600, maxLength: 600 })))
    fc.assert(fc.property(dice, play), { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) })
  })
})
