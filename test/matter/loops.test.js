import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Engine, Events, Runner } from 'clatter-physics/matter'
import { near, STEP } from './support.js'

test('a runner keeps real time when every tenth frame is dropped', () => {
  const [engine, runner] = [Engine.create(), Runner.create()]
  let time = 0
  for (let frame = 1; frame <= 1200; frame++) Runner.tick(runner, engine, (time += frame % 10 ? STEP : 2 * STEP))
  near(engine.timing.timestamp / time, 1, 0.02)
})

test('a runner has one loop for each engine, and stops them all', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const [runner, first, second] = [Runner.create(), Engine.create(), Engine.create()]
  let ticks = 0
  Events.on(runner, 'tick', () => ticks++)
  for (const engine of [first, second, first]) Runner.run(runner, engine)
  t.mock.timers.tick(17)
  Runner.stop(runner)
  t.mock.timers.tick(100)
  assert.equal(ticks, 2)
  assert.ok(first.timing.timestamp > 0 && second.timing.timestamp > 0)
})
