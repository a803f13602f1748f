import { near } from '../lib/figures.js'
import { drawAir, drawFriction, drawPlayer, standing } from './stage.js'

const drawWalker = (r) => ({
  ...drawPlayer(r),
  friction: drawFriction(r),
  frictionAir: drawAir(r),
  gravity: r.pick(1, r.between(0.6, 2.5)),
})
const drawJumper = (r) => ({ ...drawWalker(r), flag: r.pick('start-and-end', 'active-and-end', 'active-only') })

/** The way while `drive` acts, and the way in the two seconds after it stops. */
function walk(s, player, updates, drive) {
  s.run(20)
  s.run(updates, drive)
  const way = player.position.x
  s.run(120)
  return { way, stop: player.position.x - way }
}

/** Holds the jump key for `hold` updates. `act` runs in those in which the collision events say that the player stands. */
function jump(open, p, act) {
  const [s, player] = standing(open, p)
  const counts = ({ pairs }) => pairs.some((pair) => p.build !== 'footed' || pair.isSensor)
  let grounded = false
  s.on(p.flag === 'start-and-end' ? 'collisionStart' : 'collisionActive', (event) => (grounded ||= counts(event)))
  if (p.flag === 'active-only') s.on('beforeUpdate', () => (grounded = false))
  else s.on('collisionEnd', (event) => (grounded &&= !counts(event)))
  s.run(30)
  const start = player.position.y
  const heights = s.run(
    180,
    (i) => i < p.hold && grounded && act(s, player, i),
    () => start - player.position.y,
  )
  return { height: Math.max(...heights), airtime: heights.findIndex((height, i) => i > 3 && height < 1) }
}

export const families = [
  {
    name: 'walk-by-velocity',
    draw: (r) => ({ ...drawWalker(r), speed: r.between(1.5, 10), updates: r.whole(20, 90) }),
    figures: { way: near(2), stop: near(4) },
    play(open, p) {
      const [s, player] = standing(open, p)
      return walk(s, player, p.updates, () => s.send(player, p.speed))
    },
  },
  {
    name: 'walk-by-force',
    // Friction takes about 4 × `friction` from the speed in each update, so a game's force is well above that.
    draw: (r) => ({
      ...drawWalker(r),
      margin: r.between(1.5, 3),
      gain: r.spread(0.1, 1),
      cap: r.between(3, 10),
      updates: r.whole(20, 90),
    }),
    figures: { way: near(2), stop: near(4) },
    play(open, p) {
      const friction = Math.min(p.friction, 0.2)
      const [s, player] = standing(open, { ...p, friction })
      return walk(
        s,
        player,
        p.updates,
        () => player.velocity.x < p.cap && s.push(player, 4 * friction * p.margin + p.gain),
      )
    },
  },
  {
    name: 'walk-over-tiles',
    draw: (r) => ({ ...drawWalker(r), speed: r.between(1.5, 8), tile: r.pick(16, 24, 32, 48, 64) }),
    figures: { way: near(2) },
    truth: (p) => ({ way: 60 * p.speed * (1 - p.frictionAir) }), // The original can catch on a seam.
    play(open, p) {
      const s = open().gravity(p.gravity)
      for (let x = -64; x < 60 * p.speed + 128; x += p.tile) s.slab(x, p.tile / 2, p.tile, p.tile)
      const player = s.player(p)
      s.run(20)
      s.run(60, () => s.send(player, p.speed))
      return { way: player.position.x }
    },
  },
  {
    name: 'jump-held-force',
    draw: (r) => ({ ...drawJumper(r), hold: r.whole(3, 12), gain: r.between(4, 11) }),
    figures: { height: near(2), airtime: near(1) },
    play: (open, p) => jump(open, p, (s, player) => s.push(player, 0, -p.gain)),
  },
  {
    name: 'jump-ground-drag',
    draw: (r) => ({ ...drawJumper(r), hold: 10, speed: r.between(6, 15), kept: r.between(0.7, 0.95) }),
    figures: { height: near(2), airtime: near(1) },
    play: (open, p) =>
      jump(open, p, (s, player, i) => s.send(player, 0, i === 0 ? -p.speed : p.kept * player.velocity.y)),
  },
  {
    name: 'top-down',
    draw: (r) => ({
      drive: r.pick('velocity', 'force'),
      round: r.pick(true, false),
      size: r.between(16, 60),
      frictionAir: r.spread(0.04, 0.5),
      speed: r.between(2, 10),
      heading: r.between(0, 6.28),
      turn: r.between(0.02, 0.1),
      updates: r.whole(10, 60),
    }),
    figures: { way: near(2), stop: near(2), angle: near(0.05) },
    play(open, { drive, round, size, frictionAir, speed, heading, turn, updates }) {
      const s = open().gravity(0)
      const body = round ? s.ball(0, 0, size / 2, { frictionAir }) : s.box(0, 0, size, size, { frictionAir })
      const [x, y] = [speed * Math.cos(heading), speed * Math.sin(heading)]
      const gone = () => Math.hypot(body.position.x, body.position.y)
      s.run(updates, () => {
        if (drive === 'force') s.push(body, x * frictionAir, y * frictionAir)
        else s.send(body, x, y)
        s.Matter.Body.setAngularVelocity(body, turn)
      })
      const way = gone()
      s.run(90)
      return { way, stop: gone() - way, angle: body.angle }
    },
  },
]
