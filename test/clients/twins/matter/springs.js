import { near, swing } from '../lib/figures.js'

const drawBob = (r) => ({
  size: r.between(20, 60),
  density: r.pick(0.001, r.spread(0.0005, 0.01)),
  frictionAir: r.pick(0.01, r.spread(0.005, 0.03)),
})
const bob = (s, x, y, { size, density, frictionAir }) => s.box(x, y, size, size, { density, frictionAir })

/** Lets the body swing, then calms it to find where it rests. */
function release(s, body, axis) {
  const readings = s.watch(300, () => body.position[axis])
  body.frictionAir = 0.1
  s.run(300)
  return { rest: body.position[axis], ...swing(readings, body.position[axis]) }
}

export const families = [
  {
    name: 'spring',
    draw: (r) => ({
      ...drawBob(r),
      stiffness: r.spread(0.001, 0.05),
      damping: r.pick(0, 0, r.spread(0.002, 0.02)),
      length: r.between(150, 300),
      pull: r.between(30, 100),
    }),
    figures: { rest: near(2), period: near(1), overshoot: near(3) },
    play(open, p) {
      const s = open()
      const body = bob(s, 0, p.pull + 0.04 / p.stiffness, p)
      s.link({
        pointA: { x: 0, y: -p.length },
        bodyB: body,
        length: p.length,
        stiffness: p.stiffness,
        damping: p.damping,
      })
      return release(s, body, 'y')
    },
  },
  {
    name: 'spring-pair',
    draw: (r) => ({
      ...drawBob(r),
      stiffness: r.spread(0.001, 0.03),
      ratio: r.pick(1, r.spread(0.3, 3)),
      length: r.between(40, 120),
      stretch: r.between(80, 200),
      pull: r.between(50, 80),
    }),
    figures: { rest: near(2), period: near(1) },
    truth: (p) => ({ rest: (p.stretch * (p.ratio - 1)) / (p.ratio + 1) }), // The original favours the spring that was added last.
    play(open, p) {
      const s = open().gravity(0)
      const body = bob(s, (p.stretch * (p.ratio - 1)) / (p.ratio + 1) - p.pull * Math.sign(p.ratio - 0.999), 0, p)
      for (const [side, stiffness] of [
        [-1, p.stiffness],
        [1, p.stiffness * p.ratio],
      ]) {
        s.link({ pointA: { x: side * (p.length + p.stretch), y: 0 }, bodyB: body, length: p.length, stiffness })
      }
      return release(s, body, 'x')
    },
  },
  {
    name: 'sling',
    // The band is cut once the rock has passed the anchor, or on a timer while it still gains speed.
    draw: (r) => ({
      ...drawBob(r),
      cut: r.pick('passed', 'timer'),
      stiffness: r.spread(0.004, 0.05),
      damping: r.pick(0, 0.01),
      length: r.pick(0.01, r.between(1, 30)),
      pull: r.between(80, 180),
      aim: r.between(0, 0.9),
      timer: r.between(0.6, 1),
    }),
    figures: { speed: near(0.2), way: near(2) },
    play(open, p) {
      const s = open()
      const rock = bob(s, -p.pull * Math.cos(p.aim), p.pull * Math.sin(p.aim), p)
      const band = s.link({
        pointA: { x: 0, y: 0 },
        bodyB: rock,
        length: p.length,
        stiffness: p.stiffness,
        damping: p.damping,
      })
      const quarterPeriod = 0.6 / Math.sqrt(p.stiffness)
      if (p.cut === 'timer') s.run(Math.round(p.timer * quarterPeriod))
      else while (rock.position.x < 0 && s.update < 60) s.run(1)
      s.remove(band)
      s.run(1)
      const speed = Math.hypot(rock.velocity.x, rock.velocity.y)
      s.run(40)
      return { speed, way: rock.position.x }
    },
  },
  {
    name: 'tow',
    draw: (r) => ({
      ...drawBob(r),
      frictionAir: r.spread(0.02, 0.15),
      stiffness: r.spread(0.001, 0.05),
      speed: r.between(2, 8),
    }),
    figures: { way: near(2), stretch: near(2), peak: near(2) },
    play(open, p) {
      const s = open().gravity(0)
      const [tug, load] = [s.box(0, 0, 60, 60, { density: 0.004 }), bob(s, -150, 0, p)]
      s.link({ bodyA: tug, bodyB: load, stiffness: p.stiffness })
      const stretches = s.run(
        180,
        () => s.send(tug, p.speed, 0),
        () => tug.position.x - load.position.x - 150,
      )
      return { way: load.position.x + 150, stretch: stretches.at(-1), peak: Math.max(...stretches) }
    },
  },
]
