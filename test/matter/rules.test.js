// The rules of matter-js that games are tuned to, each played on it and on the drop-in.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import Ours from 'clatter-physics/matter'
import Original from 'matter-js'
import { GRAVITY, near, scene, STATIC, STEP } from './support.js'

const UPRIGHT = { inertia: Infinity }

/** What `play` returns on the drop-in, and on the original. */
const onBoth = (play, options) => [Ours, Original].map((library) => play(scene({ library, ...options }), library))

function alike(play, within, options) {
  const [ours, theirs] = onBoth(play, options).map((figures) => [figures].flat())
  assert.equal(ours.length, theirs.length)
  ours.forEach((figure, i) => near(figure, theirs[i], within, `figure ${i}`))
}

function logEvents(s) {
  const log = []
  const update = ({ timestamp }) => Math.round(timestamp / STEP)
  s.on('collisionStart collisionEnd', (event) => log.push(`${event.name} ${update(event)} ${event.pairs.length}`))
  return log
}

test('a throw follows the same points, with air friction and with a force', () => {
  alike((s, { Body }) => {
    const box = s.box(0, 0, 20, 20, { frictionAir: 0.04 })
    Body.setVelocity(box, { x: 7, y: -12 })
    s.run(40, (i) => i < 5 && Body.applyForce(box, { x: 0, y: 0 }, { x: 0.0004, y: -0.0002 }))
    return [box.position.x, box.position.y, box.velocity.y, box.angle]
  }, 0.01)
})

test('a walker goes at the speed that it is given, whatever its friction', () => {
  for (const friction of [0, 0.1, 1]) {
    const s = scene()
    s.floor()
    const player = s.box(0, -30, 40, 60, { ...UPRIGHT, friction, frictionAir: 0 })
    s.run(5)
    s.on('beforeUpdate', () => Ours.Body.setVelocity(player, { x: 3, y: player.velocity.y }))
    s.run(50)
    near(player.position.x, 150, 0.01)
  }
})

test('a slide is as long, for light and heavy boxes, with more iterations and with a high frictionStatic', () => {
  const slide = (options, speed) => (s, library) => {
    s.floor()
    const box = s.box(0, -15, 80, 30, { ...UPRIGHT, ...options })
    s.run(20)
    library.Body.setVelocity(box, { x: speed, y: 0 })
    s.run(240)
    return box.position.x
  }
  for (const density of [0.0005, 0.01]) alike(slide({ density, friction: 0.02 }, 6), 3)
  alike(slide({ friction: 0.02 }, 8), 3, { velocityIterations: 10 })
  alike(slide({ density: 0.02, frictionStatic: 50 }, 2), 3)
  const [held] = onBoth(slide({ density: 0.02, frictionStatic: 50 }, 2))
  const [free] = onBoth(slide({ density: 0.02 }, 2))
  assert.ok(free > 2 * held, `${free} against ${held}`)
})

test('a box that is set down on a slope does not creep, however heavy', () => {
  for (const density of [0.0002, 0.001, 0.05]) {
    const s = scene()
    s.box(0, 0, 2000, 40, { ...STATIC, angle: 0.4 })
    const box = s.box(60 * Math.sin(0.4), -60 * Math.cos(0.4), 60, 60, { angle: 0.4, density })
    s.run(400)
    const { x } = box.position
    s.run(300)
    near(box.position.x, x, 0.1)
  }
})

test('a weak force shoves a row of crates, and a far heavier one hardly moves', () => {
  const shove = (crates, density) => (s, library) => {
    s.floor()
    const player = s.box(-25, -40, 50, 80, { ...UPRIGHT, friction: 0.002 })
    const row = Array.from({ length: crates }, (_, i) => s.box(40 + 80 * i, -40, 80, 80, { density }))
    s.run(30)
    s.run(180, () => library.Body.applyForce(player, player.position, { x: 0.005, y: 0 }))
    return row[0].position.x - 40
  }
  alike(shove(1, 0.001), 11)
  const [ours, theirs] = onBoth(shove(2, 0.001))
  near(ours / theirs, 1, 0.3)
  assert.ok(onBoth(shove(1, 10))[0] < 1)
})

test('a shoved crate creeps on only while its correction is carried over, and breaks free when it lurches', () => {
  const shove = (player, crate, force) => (s, library) => {
    s.floor()
    const [pusher, pushed] = [player, crate].map(({ x, width, height, ...options }) =>
      s.box(x, -height / 2, width, height, options),
    )
    s.run(20)
    s.run(120, () => pusher.velocity.x < 5.5 && library.Body.applyForce(pusher, pusher.position, { x: force, y: 0 }))
    return pushed.position.x - crate.x
  }
  const heavy = { x: 74, width: 70, height: 47, friction: 0.04, density: 0.00386 }
  alike(shove({ x: 0, width: 57.5, height: 79.6, friction: 0.01, ...UPRIGHT }, heavy, 0.00522), 4)
  const light = { x: 83, width: 97, height: 64.7, friction: 0.1, density: 0.000441 }
  alike(shove({ x: 0, width: 49, height: 89, friction: 0.01, ...UPRIGHT }, light, 0.01226), 70)
})

test('a walker crosses a lip, of a slab or of a loose plank, and not a step', () => {
  const walk = (height, options) => (s, library) => {
    s.floor()
    s.box(560, -height / 2, 1000, height, options)
    const player = s.box(0, -30, 40, 60, { ...UPRIGHT, friction: 0 })
    s.run(10)
    s.run(40, () => library.Body.setVelocity(player, { x: 6, y: player.velocity.y }))
    return [player.position.x, player.position.y]
  }
  alike(walk(2, STATIC), 7)
  alike(walk(25, STATIC), 1.5)
  const [[x, y]] = onBoth(walk(2, { density: 1 }))
  assert.ok(x > 200)
  near(y, -32, 0.2)
})

test('a fast box that clips the corner of a wall by more than a lip is stopped', () => {
  const s = scene({ gravity: 0 })
  s.box(300, 100, 200, 200, STATIC)
  const box = s.box(0, -4, 20, 20, { ...UPRIGHT, frictionAir: 0, velocity: { x: 70, y: 0 } })
  s.run(10)
  near(box.position.x, 190, 0.1)
})

test('events come in the same updates, for a jump over tiles and through a sensor', () => {
  const [ours, theirs] = onBoth((s, { Body }) => {
    for (let x = 0; x < 500; x += 50) s.box(x, 25, 50, 50, STATIC)
    s.box(201, -70, 30, 30, { ...STATIC, isSensor: true })
    const player = s.box(1, -43, 30, 50, { ...UPRIGHT, friction: 0 })
    const log = logEvents(s)
    s.run(110, (i) => Body.setVelocity(player, { x: 3.3, y: i === 40 ? -6.3 : player.velocity.y }))
    return log
  })
  assert.ok(theirs.length > 10)
  assert.deepEqual(ours, theirs)
})

test('a piece that slides edge to edge past its neighbours meets none of them', () => {
  const s = scene({ gravity: 0 })
  for (let i = 1; i < 8; i++) s.box(40 * i, i % 2 ? 40 : -40, 40, 40, { ...STATIC, isSensor: i > 4 })
  const piece = s.box(-33, 0, 40, 40, { frictionAir: 0, velocity: { x: 4, y: 0 } })
  const log = logEvents(s)
  s.run(100)
  assert.deepEqual(log, [])
  near(piece.position.x, 367, 0.01)
})

test('a sensor that is crossed within one update still starts and ends', () => {
  const s = scene({ gravity: 0 })
  s.box(150, 0, 4, 100, { ...STATIC, isSensor: true })
  s.ball(0, 0, 3, { frictionAir: 0, velocity: { x: 100, y: 0 } })
  const log = logEvents(s)
  s.run(5)
  assert.deepEqual(log, ['collisionStart 2 1', 'collisionEnd 3 1'])
})

test('a hit that another hit brings about in the same update is told too', () => {
  const s = scene({ gravity: 0 })
  const balls = [-100, 0, 20.3].map((x) => s.ball(x, 0, 10, { restitution: 1, frictionAir: 0, friction: 0 }))
  const met = []
  s.on('collisionStart', ({ pairs }) => met.push(...pairs.map(({ bodyA }) => balls.indexOf(bodyA))))
  Ours.Body.setVelocity(balls[0], { x: 13, y: 0 })
  s.run(20)
  assert.deepEqual(met, [0, 1])
})

test('collisionStart shows every body after its move, with the speed and the depth of the impact', () => {
  const [ours, theirs] = onBoth((s) => {
    s.floor()
    const [box, bystander] = [s.box(0, -120, 40, 40), s.ball(300, -900, 10)]
    let seen
    s.on('collisionStart', ({ pairs: [{ collision }] }) => {
      seen ??= { y: box.position.y, figures: [box.velocity.y, collision.depth, bystander.position.y] }
    })
    s.run(60)
    return seen
  })
  ours.figures.forEach((figure, i) => near(figure, theirs.figures[i], 0.01))
  near(ours.y, -20, 0.01)
})

test('a velocity that collisionStart writes is the one that the update ends with, from the place of the hit', () => {
  const s = scene()
  s.floor()
  const box = s.box(0, -120, 40, 40)
  const log = logEvents(s)
  let after
  s.on('collisionStart', () => Ours.Body.setVelocity(box, { x: 1, y: -10 }))
  s.run(40, () => log.length === 1 && (after ??= [box.position.y, box.velocity.x, box.velocity.y]))
  ;[-20, 1, -10].forEach((wanted, i) => near(after[i], wanted, 1e-4))
  assert.equal(log.length, 2)
})

test('a body that collisionStart stops on the ground has one start, and one that it freezes stays where it hit', () => {
  const stops = [(box) => Ours.Body.setVelocity(box, { x: 0, y: 0 }), (box) => Ours.Body.setStatic(box, true)]
  for (const stop of stops) {
    const s = scene()
    s.floor()
    const box = s.box(0, -300, 40, 40)
    const log = logEvents(s)
    s.on('collisionStart', () => stop(box))
    s.run(90)
    assert.equal(log.filter((line) => line.startsWith('collisionStart')).length, 1)
    near(box.position.y, -20, 0.05)
  }
})

test('the next tile of a floor is met from above, and not as a wall', () => {
  const s = scene()
  for (let x = 0; x < 400; x += 32) s.box(x, 16, 32, 32, STATIC)
  const player = s.box(0, -20, 24, 40, UPRIGHT)
  const normals = []
  s.run(5)
  s.on('collisionStart collisionActive', ({ pairs }) => normals.push(...pairs.map((pair) => pair.collision.normal.y)))
  s.run(60, () => Ours.Body.setVelocity(player, { x: 4.7, y: player.velocity.y }))
  assert.ok(normals.length > 60)
  assert.deepEqual(
    normals.filter((y) => Math.abs(y) < 0.99),
    [],
  )
})

test('a stack stands under a gravity that the program applies as a force, and one that it cancels floats', () => {
  const s = scene({ gravity: 0 })
  s.floor()
  const boxes = Array.from({ length: 10 }, (_, i) => s.box(0, -20 - 40 * i, 60, 40))
  s.on('beforeUpdate', () => boxes.forEach((box) => (box.force.y += 0.001 * box.mass)))
  s.run(300)
  near(boxes[9].position.y, -380, 1)
  near(Math.max(...boxes.map((box) => box.speed)), 0, 0.01 * GRAVITY)

  const t = scene()
  t.box(70, 0, 100, 2000, STATIC)
  const floater = t.box(0, 0, 40, 40, { friction: 0 })
  t.on('beforeUpdate', () => Ours.Body.applyForce(floater, floater.position, { x: 0.002, y: -0.001 * floater.mass }))
  t.run(200)
  near(floater.position.y, 0, 0.05)
})

test('a replaced Detector.canCollide decides, for as long as it is there', (t) => {
  const s = scene()
  s.floor()
  const ghost = s.box(0, -100, 40, 40, { collisionFilter: { isGhost: true } })
  const masked = s.box(100, -100, 40, 40, { collisionFilter: { mask: 0 } })
  const rule = t.mock.method(Ours.Detector, 'canCollide', (a, b) => !a.isGhost && !b.isGhost)
  s.run(60)
  assert.ok(ghost.position.y > 100)
  near(masked.position.y, -20, 0.1)
  rule.mock.restore()
  s.run(60)
  assert.ok(masked.position.y > 100)
})
