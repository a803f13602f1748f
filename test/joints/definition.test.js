// A joint that is nothing but a definition and a class, with none of cannon's equations, has all that the others have.
import assert from 'node:assert/strict'
import test from 'node:test'
import * as engine from 'clatter-physics/2d'
import { dimension } from '../../src/2d/dimension.ts'
import { RowKind } from '../../src/bridge/generated/layout.ts'
import { DEFINITION } from '../../src/core/joints/definition.ts'
import { addDrivenAxis } from '../../src/core/joints/driven-axis.ts'
import { Joint } from '../../src/core/joints/joint.ts'
import { limitRows, NO_LIMITS } from '../../src/core/joints/joint-limits.ts'
import { LINEAR_MOTOR, motorRow } from '../../src/core/joints/motor.ts'
import { DIALECT } from '../../src/core/saved/dialect.ts'
import { savedLimits, savedMotor } from '../../src/core/saved/joint-fields.ts'
import { jointKinds } from '../../src/core/saved/joints.ts'
import { DT, G, near, sceneOf } from './support.js'

const WINCH = {
  dimension,
  settings: () => ({ limits: NO_LIMITS, motor: LINEAR_MOTOR }),
  rows(winch) {
    const length = { kind: RowKind.Distance }
    return [motorRow(winch, length), ...limitRows(winch.settings.limits, length)]
  },
  saved: (common) => ({ ...common, limits: savedLimits(), motor: savedMotor() }),
}

/** Pays a rope in or out. */
class Winch extends Joint {
  get [DEFINITION]() {
    return WINCH
  }
}
addDrivenAxis(Winch)

class WinchWorld extends engine.World {
  [DIALECT]() {
    const dialect = super[DIALECT]()
    return { ...dialect, joints: jointKinds(dialect.vector, { Winch }) }
  }
}

/** A 2 kg load, 4 m down, that is being raised at 1 m/s to a stop at 1 m. */
function hoisting() {
  const s = sceneOf({ ...engine, World: WinchWorld })
  const load = s.add(2, 0, -4)
  const winch = s.join(new Winch(s.hook(0, 0), load, {}))
  winch.limits.lower = 1
  winch.setMotorSpeed(-1)
  winch.setMotorMaxForce(100)
  winch.enableMotor()
  s.run(1)
  return { ...s, load, winch }
}

test('its motor drives within its force, and its limit stops it', () => {
  const { load, run, winch } = hoisting()
  near(load.position.y, -3, 0.02)
  near(winch.reactionForce.y, 2 * G, 0.01)
  run(3)
  near(load.position.y, -1, 0.01)
  winch.setMotorMaxForce(G)
  run(0.5)
  // a = (F − m g) / m
  near(load.velocity.y, (-G / 2) * 0.5, 0.05)
})

test('it can be disabled, broken and mended', () => {
  const { load, run, winch } = hoisting()
  for (const stop of [() => winch.disable(), () => (winch.breakForce = G)]) {
    stop()
    run(0.5)
    assert.ok(!winch.isEnabled && load.velocity.y < -3)
    winch.breakForce = Infinity
    winch.enable()
    run(0.5)
    near(load.velocity.y, 1, 1e-3)
  }
})

test('a snapshot and a saved world keep its settings', () => {
  const { run, winch, world } = hoisting()
  const [snapshot, saved] = [world.snapshot(), world.toJSON()]
  run(0.5)
  const hash = world.hash()
  winch.disableMotor()
  winch.limits.set(0, 9)
  world.restore(snapshot)
  run(0.5)
  assert.equal(world.hash(), hash)

  const loaded = WinchWorld.fromJSON(saved)
  assert.deepEqual(saved.constraints[0].motor, { enabled: true, speed: -1, maxForce: 100 })
  assert.deepEqual(loaded.toJSON(), saved)
  for (let i = 0; i < 30; i++) loaded.step(DT)
  near(loaded.constraints[0].bodyB.position.y, -2.5, 0.02)
})

test("it has no equations, and solves a user's along with its rows", () => {
  const { load, run, winch } = hoisting()
  assert.equal(winch.equations.length, 0)
  const spin = new engine.RotationalMotorEquation(load, winch.bodyA)
  spin.targetVelocity = 2
  winch.equations.push(spin)
  run(0.5)
  near(load.angularVelocity, 2, 1e-3)
  near(load.velocity.y, 1, 1e-3)
})
