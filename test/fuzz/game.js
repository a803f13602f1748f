// One seeded game: a small world, a few hundred random calls, and what must hold after each.
import assert from 'node:assert/strict'
import { near } from '../support/kit.js'
import { failAllocation } from '../support/starve.js'
import { bodyActions } from './bodies.js'
import { characterActions } from './characters.js'
import { Dice } from '../support/dice.js'
import { jointActions } from './joints.js'
import { shapeMaker } from './shapes.js'
import { Tantrum, worldActions } from './world.js'

const TURNS = 250
const WILDNESS = [0, 0.01, 0.04, 0.15]

/** The engine's own refusals start with the name of an object or a method. */
export const REFUSAL = /^(?!Kernel|Cannot|Invalid|Maximum)([A-Z][\w .]*|addEventListener): /

/** Out of reach of the vehicles' rays, which no filter stops. */
const ASIDE = 317

/** A crate on a slab and a weight on a rod, which share the solver's batches with the rest and can touch none of it. */
function addBystanders({ C, vec, box, add }, world) {
  const material = new C.Material()
  const apart = { collisionFilterGroup: 8, collisionFilterMask: 8, allowSleep: false, material }
  const slab = add(world, box(5, 1), 0, ASIDE, -1, apart)
  const crate = add(world, box(0.5), 1, ASIDE, 0.5, apart)
  const weight = add(world, box(0.5), 1, ASIDE, -4, apart)
  const door = add(world, box(0.5), 1, ASIDE + 2, -4, apart)
  world.addContactMaterial(new C.ContactMaterial(material, material, { restitution: 0 }))
  world.addConstraint(new C.DistanceConstraint(slab, weight))
  world.addConstraint(new C.PointToPointConstraint(slab, vec(2, -2), door, vec(0, 1)))
  return [slab, crate, weight, door]
}

function setUp(kit, seed, broadphaseShift) {
  const { C, is3D, box, ball, add } = kit
  const dice = new Dice(Math.imul(seed, 0x2c1b3c6d), WILDNESS[seed % WILDNESS.length])
  const world = kit.makeWorld({ broadphase: kit.broadphases()[broadphaseShift] })
  const bystanders = addBystanders(kit, world)
  const bodies = [
    add(world, box(6, 1, 6), 0, 0, -2),
    ...[0, 1, 2, 3].map((i) => add(world, i % 2 ? box(0.5) : ball(0.5), 1, 0.2 * i, i - 0.5)),
  ]
  const vector = (high, low = -high) =>
    dice.orJunk(
      Object.assign(
        kit.vec(),
        { x: dice.number(low, high), y: dice.number(low, high) },
        is3D && { z: dice.number(low / 3, high / 3) },
      ),
    )
  const quaternion = () => dice.orJunk(new C.Quaternion(...dice.list(4, 4, () => dice.number(-1, 1))))
  const body = () => dice.pick(bodies)
  const shapes = shapeMaker({ dice, kit, vector })
  return {
    ...{ dice, kit, world, bodies, bystanders, broadphaseShift, vector, body },
    other: kit.makeWorld(),
    /** Gravity, the time step and the solver are left alone, so the bystanders have no reason to move. */
    isCalm: dice.chance(0.6),
    spin: (high, low = -high) => (is3D ? vector(high, low) : dice.number(low, high)),
    turn: () =>
      !is3D ? dice.number(-4, 4) : dice.chance(0.5) ? quaternion() : kit.rotation((dice.below(8) * Math.PI) / 4),
    anyBody: () => dice.orJunk(dice.chance(dice.wildness / 4) ? new kit.foreign.Body() : body()),
    shape: () =>
      dice.orJunk(
        dice.chance(dice.wildness / 4)
          ? new kit.foreign.Capsule()
          : (dice.chance(0.2) && body().shapes[0]) || shapes.make(),
      ),
    reshape: shapes.reshape,
    misshapen: shapes.misshapen,
    remember: (list, item) => (list.push(item), item),
  }
}

function checkBodies({ world, bodies, bystanders, isCalm }) {
  for (const body of [...bodies, ...bystanders]) {
    assert.ok(Number.isFinite(body.position.length() + body.velocity.length()), 'a body is not finite')
    assert.equal(body.world === world, world.bodies.includes(body), 'a body and the world disagree')
  }
  if (!isCalm) return
  for (const [i, height] of [-1, 0.5, -4, -4].entries())
    near(bystanders[i].position.y, height, 0.02, `the height of bystander ${i}`)
}

/**
 * Returns all that the game saw, and counts its calls in `totals`. `onAction` is told the name of each.
 * `without` names the calls to leave out. With `starves`, the kernel runs out of memory every few calls.
 */
export function play(kit, seed, totals, { broadphaseShift = 0, starves = false, onAction, without = [] } = {}) {
  const trace = []
  const accidents = []
  let depth = 0

  function act() {
    if (depth > 2) return
    const [name, action] = game.dice.pick(actions)
    onAction?.(`${'  '.repeat(depth)}${name}`, game)
    totals.calls++
    depth++
    try {
      action()
    } catch (error) {
      if (error instanceof Tantrum) return
      if (REFUSAL.test(error?.message) && !(error instanceof assert.AssertionError)) totals.refusals++
      else accidents.push(error)
    } finally {
      depth--
    }
  }

  const game = { ...setUp(kit, seed, broadphaseShift), act, note: (value) => trace.push(value) }
  const actions = Object.entries({
    ...bodyActions(game),
    ...characterActions(game),
    ...jointActions(game),
    ...worldActions(game),
  }).filter(([name]) => !without.includes(name))
  game.world.addEventListener('postStep', () => (totals.steps++, trace.push(game.world.hash())))
  for (let turn = 0; turn < TURNS; turn++) {
    if (starves && game.dice.chance(0.15)) failAllocation(game.world, 1 + game.dice.below(25))
    act()
    if (accidents.length > 0) throw accidents[0]
    checkBodies(game)
  }
  return trace
}
