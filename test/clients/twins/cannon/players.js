// Players go along an axis: on a diagonal, cannon's friction is stronger by up to √2, which no game asks for.
import { exactly, near } from '../lib/figures.js'
import { drawDamping, drawFriction, drawGravity, drawPlayer, DT } from './stage.js'

const drawWalker = (r, ...builds) => ({
  ...drawPlayer(r, ...builds),
  gravity: drawGravity(r),
  friction: drawFriction(r),
  linearDamping: drawDamping(r),
  angularDamping: drawDamping(r),
  steps: r.whole(30, 90),
})
const WALK = { way: near(0.05), stop: near(0.08) }

function standing(open, p) {
  const s = open().tune(p)
  s.ground()
  const player = s.player(p)
  s.run(10)
  return [s, player]
}

/** The way while `drive` acts, and the way in the two seconds after it stops. */
function walk(open, p, drive) {
  const [s, player] = standing(open, p)
  s.run(p.steps, () => drive(player, s))
  const way = player.position.x
  s.run(120)
  return { way, stop: player.position.x - way }
}

/** The most speed that friction takes from an upright player in one step: μ g at each point of contact. */
const grip = (p) => p.friction * p.gravity * (p.build === 'box' ? 4 : 1)

export const families = [
  {
    name: 'walk-by-velocity',
    draw: (r) => ({ ...drawWalker(r, 'sphere', 'box', 'ball'), speed: r.between(2, 10) }),
    figures: WALK,
    // A game that walks this way has a speed that outruns friction.
    play(open, p) {
      const friction = p.friction * Math.min(1, (0.75 * p.speed) / grip(p))
      return walk(open, { ...p, friction }, (body) => (body.velocity.x = p.speed))
    },
  },
  {
    name: 'walk-by-force',
    draw: (r) => ({
      ...drawWalker(r, 'sphere', 'box'),
      friction: r.pick(0, r.spread(0.0005, 0.02)),
      margin: r.between(1.3, 2),
      acceleration: r.spread(4, 40),
      cap: r.between(3, 10),
    }),
    figures: WALK,
    play(open, p) {
      const force = p.mass * ((p.margin * grip(p)) / DT + p.acceleration)
      return walk(open, p, (body, s) => body.velocity.x < p.cap && body.applyForce(s.v(force)))
    },
  },
  {
    name: 'roll-ball',
    draw: (r) => ({
      ...drawWalker(r, 'ball'),
      friction: r.pick(0.3, r.spread(0.003, 1)),
      drive: r.pick('force', 'torque', 'spin'),
      effort: r.spread(3, 15),
    }),
    figures: WALK,
    play: (open, p) =>
      walk(open, p, (ball, s) => {
        if (p.drive === 'force') ball.applyForce(s.v(p.mass * p.effort))
        else if (p.drive === 'torque') ball.applyTorque(s.v(0, 0, -p.mass * p.effort * p.radius))
        else ball.angularVelocity.z = -p.effort / p.radius
      }),
  },
  {
    name: 'hop',
    // The jump key is held. A collide event with an upward normal allows the next jump.
    draw: (r) => ({ ...drawWalker(r, 'sphere', 'box', 'ball'), leap: r.between(5, 12) }),
    figures: { height: near(0.03), interval: near(1), doubleJumps: exactly },
    play(open, p) {
      const [s, player] = standing(open, p)
      const [start, jumps] = [player.position.y, []]
      let canJump = true
      player.addEventListener(
        'collide',
        ({ contact }) => (canJump ||= (contact.bi === player ? -contact.ni.y : contact.ni.y) > 0.5),
      )
      const jump = () => {
        if (!canJump) return
        canJump = false
        player.velocity.y = p.leap
        jumps.push(s.step)
      }
      const height = Math.max(...s.run(320, jump, () => player.position.y - start))
      return {
        height,
        interval: (jumps[2] - jumps[0]) / 2,
        doubleJumps: jumps.filter((step, i) => step - jumps[i - 1] < 5).length,
      }
    },
  },
  {
    name: 'low-lip',
    // A lip well under one step's way is crossed, and a high step blocks.
    draw(r) {
      const speed = r.between(3, 9)
      const [low, high] = [r.between(0.005, Math.min(0.04, 0.4 * speed * DT)), r.between(0.6, 1)]
      const player = { ...drawPlayer(r, 'box', 'box', 'sphere'), radius: r.between(0.25, 0.55) }
      return { ...player, friction: 0, speed, lip: r.pick(low, low, low, high), gap: r.between(0.5, 2) }
    },
    scenes: 40,
    figures: { way: near(0.15) },
    truth: (p) => (p.lip > 0.5 ? { way: p.gap } : {}), // The original lets a walker sink into a wall.
    play(open, p) {
      const [s, player] = standing(open, p)
      s.add(s.cuboid(20, 1, 5), 0, [p.radius + p.gap + 20, p.lip - 1, 0])
      s.run(90, () => (player.velocity.x = p.speed))
      return { way: player.position.x }
    },
  },
  {
    name: 'shove-crate',
    scenes: 40,
    draw: (r) => ({
      ...drawPlayer(r, 'sphere'),
      friction: r.pick(0, r.spread(0.001, 0.02)),
      speed: r.between(2, 6),
      massRatio: r.spread(0.1, 2),
    }),
    figures: { way: near(0.08) },
    // The original shoots a light crate out of the overlap, faster than the player walks.
    truth: (p, replay) => ({ way: Math.min(replay({}).way, 75 * DT * p.speed) }),
    play(open, p) {
      const [s, player] = standing(open, p)
      const start = 3 * p.radius
      const crate = s.add(s.cuboid(2 * p.radius, 1.2 * p.radius, 2 * p.radius), p.mass * p.massRatio, [
        start,
        1.2 * p.radius,
        0,
      ])
      s.run(10)
      s.run(75, () => (player.velocity.x = p.speed))
      return { way: crate.position.x - start }
    },
  },
]
