// Bodies that nobody steers.
import { atMost, mean, near, times } from '../lib/figures.js'
import { stream } from '../lib/random.js'
import { drawAir, drawFriction, UNIT_FORCE } from './stage.js'

/** Fills a jar over one large ball, makes that ball larger, and measures what the others do. */
function growInJar(s, { how, width, radius, growth, balls, friction, restitution }, r) {
  const surface = { friction, restitution, frictionAir: 0.005 }
  s.floor()
  for (const x of [-50, width + 50]) s.slab(x, -900, 100, 2000)
  const old = s.ball(width / 2, -radius, radius, surface)
  const place = (i) => [((i % 4) + 0.5) * (width / 4) + r.between(-5, 5), -2 * radius - 40 - 75 * Math.floor(i / 4)]
  const pile = times(balls, (i) => s.ball(...place(i), r.between(22, 34), surface))
  s.run(170)
  const before = pile.map((ball) => ball.position.y)
  if (how === 'scale') s.Matter.Body.scale(old, growth, growth)
  else {
    s.remove(old)
    s.ball(old.position.x, old.position.y, radius * growth, surface)
  }
  const rises = s.watch(45, () => Math.max(...pile.map((ball, i) => before[i] - ball.position.y)))
  return { rise: Math.max(...rises), level: -mean(pile.map((ball) => ball.position.y)) }
}

export const families = [
  {
    name: 'crate-slide',
    draw: (r) => ({
      width: r.between(30, 120),
      flatness: r.between(0.3, 0.7),
      density: r.pick(0.001, r.spread(0.0005, 0.01)),
      friction: Math.min(drawFriction(r), 0.3),
      frictionAir: drawAir(r),
      speed: r.between(2, 15),
    }),
    figures: { way: near(4) },
    play(open, { width, flatness, speed, ...surface }) {
      const s = open()
      s.floor()
      const crate = s.box(0, (-width * flatness) / 2, width, width * flatness, surface)
      s.run(20)
      s.send(crate, speed)
      s.run(180)
      return { way: crate.position.x }
    },
  },
  {
    name: 'blast',
    // One force, off centre, on a body in the air.
    draw: (r) => ({
      sides: r.whole(3, 8),
      radius: r.between(10, 50),
      frictionAir: drawAir(r),
      gravity: r.pick(1, r.between(0.3, 2)),
      kick: [r.between(2, 12), r.between(-18, -6)],
      arm: r.between(0.1, 0.8),
    }),
    figures: { way: near(2), height: near(2), angle: near(0.05) },
    play(open, { sides, radius, frictionAir, gravity, kick, arm }) {
      const s = open().gravity(gravity)
      const body = s.add(s.Matter.Bodies.polygon(0, 0, sides, radius, { frictionAir }))
      const [x, y] = kick.map((gain) => gain * body.mass * UNIT_FORCE)
      s.Matter.Body.applyForce(body, { x: arm * radius, y: 0 }, { x, y })
      const height = Math.max(...s.watch(60, () => -body.position.y))
      return { way: body.position.x, height, angle: body.angle }
    },
  },
  {
    name: 'grow-in-pile',
    scenes: 14,
    draw: (r) => ({
      how: r.pick('replace', 'scale'),
      width: r.between(320, 420),
      radius: r.between(35, 75),
      growth: r.between(1.1, 1.25),
      balls: r.whole(14, 20),
      friction: r.spread(0.002, 0.05),
      restitution: r.between(0, 0.2),
      batch: r.whole(0, 1e6),
    }),
    // Piles differ, so these are means over several. A rise of less than half a small ball is lost in the shuffle.
    figures: { rise: atMost(12), level: near(2) },
    play(open, p) {
      const jars = times(6, (i) => growInJar(open(), p, stream(`${p.batch}/${i}`)))
      return { rise: mean(jars.map((jar) => jar.rise)), level: mean(jars.map((jar) => jar.level)) }
    },
  },
  {
    name: 'fall-asleep',
    draw: (r) => ({
      how: r.pick('dropped', 'sliding', 'drifting'),
      size: r.between(20, 80),
      drop: r.between(5, 200),
      speed: r.between(1, 8),
      friction: r.pick(0.1, r.spread(0.02, 0.3)),
      frictionAir: r.spread(0.02, 0.15),
      sleepThreshold: r.pick(60, 60, r.whole(15, 120)),
    }),
    figures: { asleep: near(3) },
    play(open, { how, size, drop, speed, friction, frictionAir, sleepThreshold }) {
      const s = open().gravity(how === 'drifting' ? 0 : 1)
      s.engine.enableSleeping = true
      s.floor()
      const options = { friction, sleepThreshold, frictionAir: how === 'drifting' ? frictionAir : 0.01 }
      const body = s.box(0, -size / 2 - (how === 'sliding' ? 0 : drop), 2 * size, size, options)
      if (how !== 'dropped') s.send(body, speed)
      let asleep
      s.Matter.Events.on(body, 'sleepStart', () => (asleep ??= s.update))
      s.run(400)
      return { asleep }
    },
  },
]
