// Faults of matter-js in what happens when bodies meet.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Vector } from 'clatter-physics/matter'
import { GRAVITY, IDEAL, near, scene, STATIC } from './support.js'

test('no shot crosses a thin wall, whatever its shape, speed and slant', () => {
  for (const shape of ['ball', 'box']) {
    for (const speed of [25, 90, 400]) {
      for (const slant of [0, 0.7]) {
        const s = scene({ gravity: 0 })
        s.box(500, 0, 3, 40000, STATIC)
        const shot = shape === 'ball' ? s.ball(3, 0, 4, IDEAL) : s.box(3, 0, 8, 8, IDEAL)
        Body.setVelocity(shot, { x: speed, y: speed * slant })
        s.run(25, () => assert.ok(shot.position.x < 500, `${shape} at ${speed}`))
        assert.ok(shot.velocity.x < 0.5 * speed, 'it reached the wall')
      }
    }
  }
})

test('a fast shot shares its momentum with a loose plank', () => {
  for (const start of [0, 30, 60]) {
    const s = scene({ gravity: 0 })
    const plank = s.box(500, 0, 6, 150, { frictionAir: 0 })
    const shot = s.ball(start, 0, 5, { frictionAir: 0 })
    Body.setVelocity(shot, { x: 95, y: 0 })
    s.run(12)
    near(plank.velocity.x, (95 * shot.mass) / (shot.mass + plank.mass), 0.4)
  }
})

test('an elastic ball returns to its height', () => {
  for (const height of [60, 400]) {
    const s = scene()
    s.floor()
    const ball = s.ball(0, -12 - height, 12, IDEAL)
    const period = Math.round(2 * Math.sqrt((2 * height) / GRAVITY))
    let top = 0
    s.run(Math.round(5.5 * period))
    s.run(period, () => (top = Math.max(top, -12 - ball.position.y)))
    near(top / height, 1, 0.08)
  }
})

test('a slow ball rebounds at restitution times its speed', () => {
  for (const [speed, restitution] of [
    [0.4, 1],
    [1.8, 0.6],
  ]) {
    const s = scene({ gravity: 0 })
    s.box(80, 0, 100, 1000, STATIC)
    const ball = s.ball(0, 0, 15, { ...IDEAL, restitution })
    Body.setVelocity(ball, { x: speed, y: 0 })
    s.run(60)
    near(ball.velocity.x, -speed * restitution, 0.02 * speed)
  }
})

test('circles are round: a struck one leaves along the line of centres at v cos θ', () => {
  for (const cut of [0.1, 0.5, 0.9]) {
    const s = scene({ gravity: 0 })
    const target = s.ball(0, 0, 10, IDEAL)
    const cue = s.ball(-20 * Math.cos(cut) - 30.2, -20 * Math.sin(cut), 10, IDEAL)
    Body.setVelocity(cue, { x: 3, y: 0 })
    s.run(20)
    near(Math.atan2(target.velocity.y, target.velocity.x), cut, 0.04)
    near(target.speed, 3 * Math.cos(cut), 0.12)
  }
})

test('a cut shot keeps its angle wherever in an update the balls meet', () => {
  for (const speed of [2, 3, 20]) {
    for (let updates = 5; updates < 6; updates += 0.1) {
      const s = scene({ gravity: 0 })
      const target = s.ball(0, 0, 12, IDEAL)
      const cue = s.ball(-24 * Math.cos(1) - updates * speed, -24 * Math.sin(1), 12, IDEAL)
      Body.setVelocity(cue, { x: speed, y: 0 })
      s.run(10)
      near(Math.atan2(target.velocity.y, target.velocity.x), 1, 0.04)
    }
  }
})

test('a column of fifteen boxes keeps its height and stays upright', () => {
  const s = scene()
  s.floor()
  const top = Array.from({ length: 15 }, (_, i) => s.box(0, -16 - 30 * i, 45, 30)).at(-1)
  s.run(300)
  near(top.position.y, -435, 3)
  near(top.position.x, 0, 2)
})

test('light blocks bear a slab a hundred times as heavy', () => {
  const s = scene()
  s.floor()
  const blocks = [-50, 50].map((x) => s.box(x, -10, 20, 20))
  const slab = s.box(12, -45, 180, 40, { density: (100 * blocks[0].mass) / (180 * 40) })
  s.run(200)
  near(slab.position.y, -40, 1.5)
  near(blocks[0].position.x, -50, 1.5)
})

test('a heavy slab that is dropped on light blocks does not squeeze them out', () => {
  for (const size of [15, 30, 60]) {
    const s = scene()
    s.floor()
    const blocks = [-60, 60].map((x) => s.box(x, -size / 2, size, size))
    s.box(15, -size - 40, 200, 60, { density: (200 * blocks[0].mass) / (200 * 60) })
    s.run(200)
    for (const block of blocks) near(Math.abs(block.position.x), 60, size / 10)
  }
})

test('a light body moves a heavy one only by its momentum', () => {
  const s = scene({ gravity: 0 })
  const heavy = s.box(0, 0, 100, 100, { density: 2, frictionAir: 0 })
  const light = s.box(-170, 0, 16, 16, { frictionAir: 0 })
  Body.setVelocity(light, { x: 22, y: 0 })
  s.run(30)
  near(heavy.velocity.x, (22 * light.mass) / heavy.mass, 1e-4)
  assert.ok(heavy.position.x < 0.05)
})

test('a box does not creep down a slope that its friction holds it on', () => {
  const s = scene()
  const angle = 0.45
  s.box(0, 0, 1000, 20, { ...STATIC, angle })
  const start = Vector.rotate({ x: 0, y: -26 }, angle)
  const box = s.box(start.x, start.y, 50, 30, { angle, friction: 0.5 })
  s.run(40)
  const rest = { ...box.position }
  s.run(300)
  near(Vector.magnitude(Vector.sub(box.position, rest)), 0, 0.1)
})

test('a box slides over the seams between tiles', () => {
  const s = scene()
  for (let x = 0; x < 600; x += 24) s.box(x, 12, 24, 24, STATIC)
  const slider = s.box(20, -22, 20, 20, { friction: 0, frictionAir: 0, inertia: Infinity })
  Body.setVelocity(slider, { x: 4, y: 0 })
  s.run(120)
  near(slider.position.x, 500, 2)
  near(slider.position.y, -10, 0.5)
})

test('a static paddle that is moved with its velocity strikes what lies in its way', () => {
  const s = scene({ gravity: 0 })
  const paddle = s.box(0, 0, 8, 100, STATIC)
  const ball = s.ball(130, 0, 6, { frictionAir: 0 })
  s.run(6, (i) => Body.setPosition(paddle, { x: 50 * (i + 1), y: 0 }, true))
  assert.deepEqual(paddle.position, { x: 300, y: 0 })
  near(ball.velocity.x, 50, 2)
  s.run(2)
  assert.deepEqual([paddle.position.x, paddle.velocity.x], [300, 0])
})
