import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DragConstraint } from 'clatter-physics/2d'
import { platformer } from '../../scenes/2d/platformer.ts'
import { walker } from '../../scenes/3d/walker.ts'
import { advance, TIME_STEP } from '../../scenes/scene.ts'

const IDLE = { x: 0, z: 0, jump: false, crouch: false }

/** Plays a level through its `control` alone. Each move fails if it has not ended in ten seconds. */
function play(scene) {
  const stage = scene.create()
  const { player } = stage
  const step = (input) => {
    stage.control({ ...IDLE, ...input })
    stage.world.step(TIME_STEP)
  }
  const until = (isDone, inputOf = () => IDLE) => {
    for (let steps = 0; !isDone(); steps++) {
      assert.ok(steps < 600, `stuck at ${player.position.toArray()}, waiting for ${isDone}`)
      step(inputOf())
    }
  }
  const hold = (seconds, input) => {
    for (let i = 0; i < seconds / TIME_STEP; i++) step(input)
  }
  const walkTo = (x, z = 0, input = {}) => {
    const way = () => [x - player.position.x, z - (player.position.z ?? 0)]
    const distance = () => Math.hypot(...way())
    until(
      () => distance() < 0.06,
      () => ({ x: way()[0] / distance(), z: way()[1] / distance(), ...input }),
    )
    until(() => player.isGrounded)
  }
  const jumpTo = (x, z) => {
    step({ jump: true })
    walkTo(x, z)
  }
  /** Until a platform has just come to a place, so that it will stay a moment. */
  const meet = (platform, axis, value) => {
    const isThere = () => Math.abs(platform.position[axis] - value) < 0.01
    until(() => !isThere())
    until(isThere)
  }
  const feet = () => player.position.y - player.shape.radius - player.shape.length / 2
  until(() => player.isGrounded)
  return { ...stage, step, until, hold, walkTo, jumpTo, meet, feet }
}

const near = (actual, expected, tolerance = 0.03) =>
  assert.ok(Math.abs(actual - expected) < tolerance, `${actual} is not ${expected}`)

/** From the middle of a level, such as a test needs to try one obstacle. */
function playFrom(scene, ...position) {
  const game = play(scene)
  game.player.position.set(...position)
  game.hold(0.5)
  return game
}

test('the platformer can be played to its flag, with every coin', () => {
  const { player, crates, ferry, lift, report, until, hold, walkTo, jumpTo, meet, feet } = play(platformer)
  walkTo(4.7)
  near(feet(), 1.25)
  walkTo(12.4)
  jumpTo(crates[0].position.x)
  // The crate has been pushed up the slope, and is still tumbling back.
  hold(0.6)
  assert.equal(player.groundBody, crates[0])
  jumpTo(15.5)
  walkTo(17)
  meet(ferry, 'x', 18.8)
  walkTo(18.8)
  until(() => player.position.x > 20.4)
  hold(0.1, { jump: true })
  meet(ferry, 'x', 24.2)
  assert.equal(player.groundBody, ferry)
  walkTo(27.5)
  meet(lift, 'y', 1.95)
  walkTo(29.3)
  meet(lift, 'y', 7.35)
  walkTo(26.2)
  jumpTo(23.5)
  walkTo(14.5)
  walkTo(10, 0, { crouch: true })
  walkTo(7)
  for (const ledge of [8.6, 9.7]) {
    jumpTo(7)
    near(feet(), ledge)
  }
  jumpTo(4.5)
  assert.equal(report(), '6 of 6 coins')
  walkTo(1.5)
  assert.equal(report(), 'You reached the flag with 6 of 6 coins!')
})

test('the walker can be played to its flag, with every coin', () => {
  const { player, crates, turntable, lift, ferry, report, until, walkTo, jumpTo, meet, feet } = play(walker)
  walkTo(-4, 1.5)
  jumpTo(crates[0].position.x, crates[0].position.z)
  jumpTo(-6.3, 1.5)
  near(feet(), 2.1)
  walkTo(-4.4, -0.3)
  walkTo(-4.4, -5.75)
  near(feet(), 1.8)
  walkTo(4.6, -5.75)
  // An arm comes round every quarter of a turn.
  const isArmComing = () => Math.abs(((turntable.angularVelocity.y * player.world.time) % (Math.PI / 2)) - 1.45) < 0.02
  until(isArmComing)
  walkTo(8, -5.75)
  assert.equal(player.groundBody, turntable)
  until(isArmComing)
  walkTo(12.5, -5.75)
  walkTo(12.5, -7)
  meet(lift, 'y', 1.65)
  walkTo(12.5, -8.8)
  meet(lift, 'y', 4.45)
  walkTo(12.5, -11)
  walkTo(10, -11)
  walkTo(5, -11, { crouch: true })
  walkTo(3.5, -11.1)
  meet(ferry, 'x', 1.8)
  walkTo(1.8, -11.1)
  meet(ferry, 'x', -2.8)
  assert.equal(report(), '6 of 6 coins')
  walkTo(-6, -11.1)
  assert.equal(report(), 'You reached the flag with 6 of 6 coins!')
})

test('a player who is dragged to the flag has not won', () => {
  const { world, player, hold, report } = playFrom(platformer, 3.5, 11.7)
  world.addConstraint(new DragConstraint(player))
  world.constraints.at(-1).target.x = 1.5
  hold(1)
  assert.match(report(), /^You were carried/)
})

test("the walker's gentle slope leads up to the terrace", () => {
  const { walkTo, feet } = playFrom(walker, -2.7, 1, -3)
  walkTo(1.9, -3)
  near(feet(), 1.8)
})

test('Down drops the player through a ledge, and not through the floor', () => {
  const { hold, feet } = playFrom(platformer, 7, 10.6)
  near(feet(), 9.7)
  hold(0.15, { z: 1 })
  hold(1)
  near(feet(), 8.6)
  hold(2, { z: 1 })
  near(feet(), 7.5)
})

for (const { scene, steep, roof, edge } of [
  {
    scene: platformer,
    steep: { from: [13, 1], way: { x: 1 } },
    roof: { from: [14.5, 8.4], begins: 13.5 },
    edge: { from: [17, 3], way: { x: 1 }, home: [16.2, 2.9] },
  },
  {
    scene: walker,
    steep: { from: [4.4, 1, -3], way: { x: -1 } },
    roof: { from: [10, 5.5, -11], begins: 9 },
    edge: { from: [13, 2.7, -5], way: { x: 1 }, home: [12.5, 2.6, -5.75] },
  },
]) {
  test(`${scene.title}: the steep slope can be neither walked nor jumped`, () => {
    const { hold, feet } = playFrom(scene, ...steep.from)
    hold(2, steep.way)
    near(feet(), 0)
    hold(4, { ...steep.way, jump: true })
    hold(2, steep.way)
    near(feet(), 0)
  })

  test(`${scene.title}: the roof stops a player who stands, and keeps one down who crouches`, () => {
    const { player, hold } = playFrom(scene, ...roof.from)
    const standing = player.shape
    hold(1, { x: -1 })
    near(player.position.x, roof.begins + 0.3)
    hold(0.7, { x: -1, crouch: true })
    hold(0.2)
    assert.notEqual(player.shape, standing)
    hold(1, { x: -1 })
    assert.equal(player.shape, standing)
  })

  test(`${scene.title}: the player and a crate come back after a fall`, () => {
    const { player, crates, until, hold } = playFrom(scene, ...edge.from)
    until(
      () => player.position.y < 0,
      () => edge.way,
    )
    const start = crates[0].position.clone()
    crates[0].position.x = -20
    hold(3)
    player.position.toArray().forEach((component, i) => near(component, edge.home[i]))
    near(crates[0].position.distanceTo(start), 0)
  })

  test(`${scene.title}: a snapshot rewinds coins, crouching and platforms`, () => {
    const game = playFrom(scene, ...roof.from)
    const { world, report, hold } = game
    const snapshot = world.snapshot()
    const future = () => {
      hold(0.5, { x: -1 })
      hold(1, { x: -1, crouch: true })
      advance(game, 0.5)
      return [world.hash(), report()]
    }
    const first = future()
    assert.equal(report(), '1 of 6 coins')
    world.restore(snapshot)
    assert.equal(report(), '0 of 6 coins')
    assert.deepEqual(future(), first)
  })
}
