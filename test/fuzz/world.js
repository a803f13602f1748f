// Steps, settings, queries, snapshots and listeners.
import assert from 'node:assert/strict'
import { DT } from '../support/kit.js'

const EVENTS = [
  ...['collide', 'beginContact', 'endContact', 'beginShapeContact', 'endShapeContact', 'sensorEnter', 'sensorLeave'],
  ...[
    'preStep',
    'preSolve',
    'postSolve',
    'postStep',
    'sleepy',
    'sleep',
    'wakeup',
    'addBody',
    'removeBody',
    'blowUp',
    'break',
  ],
]

/** What the listeners throw. */
export class Tantrum extends Error {}

export function worldActions(game) {
  const { dice, kit, world, other, bystanders, vector, turn, body, anyBody, shape, remember, act, note } = game
  const { C, is3D } = kit
  const snapshots = [world.snapshot()]
  const result = new C.RaycastResult()
  const isFairGame = (each) => !bystanders.includes(each)

  class EveryPair extends C.Broadphase {
    collisionPairs({ bodies }, firsts, seconds) {
      bodies.forEach((first, i) => bodies.slice(0, i).forEach((second) => (firsts.push(first), seconds.push(second))))
    }
  }

  class OwnNarrowphase extends C.Narrowphase {
    getContacts(...parameters) {
      super.getContacts(...parameters)
    }
  }

  function broadphase() {
    const choices = kit.broadphases()
    if (dice.chance(0.5)) choices[2].cellSize = dice.number(0.2, 5)
    else choices[2] = new C.GridBroadphase({ cellSize: dice.number(0.2, 5) })
    return dice.chance(0.1) ? new EveryPair() : choices[(dice.below(4) + game.broadphaseShift) % 4]
  }

  /** It only reads, or does anything else once. */
  function filter() {
    let isBusy = dice.chance(0.3)
    const kept = dice.pick([C.Body.DYNAMIC, C.Body.STATIC])
    return (found) => {
      const isKept = found.type === kept
      if (isBusy) {
        isBusy = false
        act()
      }
      return isKept
    }
  }

  const queryOptions = (more) =>
    dice.orJunk(
      dice.some({
        collisionFilterMask: () => dice.orJunk(dice.below(4)),
        skipBackfaces: () => dice.flag(),
        skipTriggers: () => dice.flag(),
        ignoreBody: anyBody,
        [is3D ? 'quaternion' : 'angle']: turn,
        filter: () => dice.orJunk(filter()),
        ...more,
      }),
    )

  function checkHit(hit) {
    if (!hit.hasHit) return
    assert.ok(Number.isFinite(hit.distance + hit.hitPointWorld.length()), `a hit at a distance of ${hit.distance}`)
    assert.ok(Math.abs(hit.hitNormalWorld.length() - 1) < 1e-2, `a hit with a normal of ${hit.hitNormalWorld}`)
  }

  function cast(method, ...shapes) {
    const mode = dice.pick(['Closest', 'Any', 'All'])
    const receiver = mode === 'All' ? (hit) => (checkHit(hit), act()) : result
    result.reset()
    note(world[method + mode](...shapes, vector(4), vector(4), queryOptions(), dice.orJunk(receiver)))
    checkHit(result)
  }

  function checkSurfaces(surfaces) {
    for (const { point, normal, distance = 0 } of surfaces) {
      assert.ok(Number.isFinite(distance + point.length()), `a surface at ${point}, ${distance} away`)
      assert.ok(Math.abs(normal.length() - 1) < 1e-2, `a surface with a normal of ${normal}`)
    }
    note(surfaces.map(({ body }) => body.index).join())
  }

  function slide() {
    const height = () => dice.number(0, 1)
    const options = queryOptions({ up: () => vector(1), stepHeight: height, snapDistance: height, maxSlope: height })
    const { displacement, hits } = world.slideShape(shape(), vector(3), vector(4), options)
    assert.ok(Number.isFinite(displacement.length()), `a slide of ${displacement}`)
    checkSurfaces(hits)
    note(`${displacement}`)
  }

  function listener() {
    let calls = 0
    const reaction = dice.pick([
      act,
      act,
      ({ bodyA, bodyB, body = bodyA ?? bodyB }) => body && isFairGame(body) && world.removeBody(body),
      (event) =>
        event.surfaceVelocity &&
        isFairGame(event.bodyA) &&
        dice.edit(event, {
          enabled: () => dice.flag(),
          friction: () => dice.number(0, 1),
          restitution: () => dice.number(0, 1),
        }),
      (event) => event.surfaceVelocity && isFairGame(event.bodyA) && (event.surfaceVelocity.x = dice.number(-3, 3)),
      () => {
        throw new Tantrum()
      },
    ])
    return (event) => calls++ < 12 && reaction(event)
  }

  /** Saving may be refused, but what has been saved must load. */
  function reload(text) {
    let copy
    assert.doesNotThrow(() => (copy = C.World.fromJSON(text)))
    assert.ok(copy.bodies.length >= world.bodies.length, 'a saved world has lost bodies')
  }

  const physics = {
    gravity: () => vector(20),
    frictionGravity: () => vector(20),
    unitsPerMeter: () => dice.number(0.5, 5),
    restitutionThreshold: () => dice.number(0, 2),
  }
  const count = (most) => (dice.chance(dice.wildness) ? dice.number(0, 9) : 1 + dice.below(most))
  const solver = { substeps: () => count(8), iterations: () => count(30), tolerance: () => dice.number(0, 0.1) }
  const step = () => world.step(game.isCalm || dice.chance(0.6) ? DT : dice.number(0.001, 0.1))

  return {
    ...Object.fromEntries(Array.from({ length: 14 }, (_, i) => [`step${i}`, step])),
    catchUp: () => world.step(DT, dice.number(0, 0.05), 3),
    stepOther: () => other.step(DT),
    editWorld: () =>
      dice.edit(world, {
        allowSleep: () => dice.flag(),
        frictionModel: () => dice.orJunk(dice.pick(['coulomb', 'cannon'])),
        narrowphase: () =>
          dice.orJunk(new (dice.pick([C.Narrowphase, OwnNarrowphase]))(dice.pick([world, world, other]))),
      }),
    editPhysics: () =>
      game.isCalm ||
      dice.edit(
        ...dice.pick([
          [world, physics],
          [world.solver, solver],
        ]),
      ),
    swapBroadphase: () => (world.broadphase = dice.orJunk(broadphase())),
    ray: () => cast('raycast'),
    shapeCast: () => cast('shapeCast', shape()),
    overlapShape: () => note(world.overlapShape(shape(), vector(3), queryOptions()).length),
    overlapPoint: () => note(world.overlapPoint(vector(3), queryOptions()).length),
    overlapAABB: () =>
      note(world.overlapAABB(dice.orJunk({ lowerBound: vector(0, -3), upperBound: vector(3, 0) })).length),
    closestPoints: () =>
      checkSurfaces(world.closestPoints(shape(), vector(3), queryOptions({ maxDistance: () => dice.number(0, 5) }))),
    slide,
    explain: () => note(world.explain(anyBody(), anyBody()).reason),
    editContact: () =>
      dice.edit(dice.pick(world.contacts.filter(({ bi }) => isFairGame(bi))), {
        enabled: () => dice.flag(),
        restitution: () => dice.number(0, 1),
      }),
    readWorld: () => world[dice.pick(['frictionEquations', 'collisionMatrix', 'hasActiveBodies', 'bodyOverlapKeeper'])],
    clearForces: () => world.clearForces(),
    writePoses: () =>
      world.writePoses(
        dice.orJunk(new Float32Array(dice.pick([3, 999]))),
        dice.some({ interpolated: () => dice.flag() }),
      ),
    snapshot: () =>
      remember(
        snapshots,
        dice.chance(0.1) ? other.snapshot() : world.snapshot(dice.chance(0.3) ? dice.pick(snapshots) : undefined),
      ),
    save: () => dice.chance(0.3) && game.misshapen.size === 0 && reload(JSON.stringify(world)),
    restore: () => dice.chance(0.5) && world.restore(dice.orJunk(dice.pick(snapshots.slice(-3)))),
    listen: () =>
      dice
        .pick([world, world, body(), dice.pick(world.constraints.filter(({ bodyB }) => isFairGame(bodyB))) ?? world])
        .addEventListener(dice.pick(EVENTS), dice.orJunk(listener())),
  }
}
