// Bodies on springs and joints, and bodies that the program moves by hand.
import { atMost, mean, near, swing, times } from '../lib/figures.js'
import { drawGravity, drawPlayer, DT } from './stage.js'

/** Moves a kinematic body by one step at this velocity: by setting the velocity, or by writing its position. */
function move(body, how, axis, speed) {
  if (how === 'velocity') body.velocity[axis] = speed
  else body.position[axis] += speed * DT
}

/** A square of particles, 1 m wide, that hangs from its top row at y = 0. */
function hangCloth(s, { cells, mass, linearDamping }) {
  const [pitch, each] = [1 / cells, mass / cells ** 2]
  const particle = (x, y) =>
    s.add(new s.C.Particle(), y ? each : 0, [x * pitch - 0.5, -y * pitch, 0], { linearDamping })
  const rows = times(cells + 1, (y) => times(cells + 1, (x) => particle(x, y)))
  const join = (a, b) => b && s.world.addConstraint(new s.C.DistanceConstraint(a, b, pitch))
  rows.forEach((row, y) =>
    row.forEach((body, x) => [row[x + 1], rows[y + 1]?.[x]].forEach((other) => join(body, other))),
  )
  return rows
}

export const families = [
  {
    name: 'spring',
    draw: (r) => ({
      mass: r.spread(0.5, 20),
      hertz: r.spread(0.5, 3),
      dampingRatio: r.spread(0.03, 0.3),
      pull: r.between(0.3, 1),
    }),
    figures: { rest: near(0.02), period: near(1), overshoot: near(0.02) },
    play(open, { mass, hertz, dampingRatio, pull }) {
      const s = open().tune()
      const rate = 2 * Math.PI * hertz
      const [hook, body] = [
        s.add(undefined, 0, [0, 3, 0]),
        s.add(new s.C.Sphere(0.2), mass, [0, -9.82 / rate ** 2 - pull, 0]),
      ]
      const spring = new s.C.Spring(hook, body, {
        restLength: 3,
        stiffness: mass * rate ** 2,
        damping: 2 * dampingRatio * mass * rate,
      })
      s.world.addEventListener('postStep', () => spring.applyForce())
      const readings = s.watch(240, () => body.position.y)
      body.linearDamping = 0.99
      s.run(240)
      return { rest: body.position.y, ...swing(readings, body.position.y) }
    },
  },
  {
    name: 'cloth-and-ball',
    scenes: 14,
    draw: (r) => ({
      how: r.pick('position', 'position', 'velocity'),
      cells: r.whole(6, 9),
      mass: r.spread(0.5, 4),
      linearDamping: r.between(0.3, 0.7),
      radius: r.between(0.2, 0.3),
      depth: r.between(0.45, 0.6),
      reach: r.between(0.05, 0.2),
      steps: r.whole(45, 90),
    }),
    // The ball presses into the cloth and stays. The cloth must drape over it, and neither slip through nor fly off.
    figures: { bulge: near(0.03), hem: near(0.03), peak: atMost(0.05), unrest: atMost(0.1) },
    play(open, p) {
      const s = open().tune({ friction: 0 })
      const rows = hangCloth(s, p)
      const cloth = rows.flat()
      const ball = s.add(new s.C.Sphere(p.radius), 0, [0.01, -p.depth, -p.radius - 0.05], { type: s.C.Body.KINEMATIC })
      const front = () => Math.max(...cloth.map((body) => body.position.z))
      const press = (i) => move(ball, p.how, 'z', i < p.steps ? (p.radius + 0.05 + p.reach) / (p.steps * DT) : 0)
      const peak = Math.max(...s.run(p.steps + 90, press, front))
      const hem = () => mean(rows.at(-1).map((body) => body.position.y))
      const readings = s.watch(45, () => [front(), hem(), mean(cloth.map((body) => body.velocity.length()))])
      const column = (index) => mean(readings.map((reading) => reading[index]))
      return { peak, bulge: column(0), hem: column(1), unrest: column(2) }
    },
  },
  {
    name: 'ride-platform',
    scenes: 40,
    draw: (r) => ({
      ...drawPlayer(r, 'sphere', 'box', 'ball'),
      how: r.pick('velocity', 'velocity', 'position'),
      friction: r.pick(0.3, r.spread(0.002, 0.3)),
      speed: r.between(0.5, 4),
      sway: r.whole(0, 1),
    }),
    figures: { way: near(0.05), sank: near(0.03) },
    play(open, p) {
      const s = open().tune(p)
      const platform = s.add(s.cuboid(12, 0.5, 4), 0, [0, -0.6, 0], { type: s.C.Body.KINEMATIC })
      const rider = s.player(p)
      const start = rider.position.y
      s.run(30)
      s.run(90, (i) => move(platform, p.how, 'x', p.speed * (p.sway ? Math.sin(i / 30) : 1)))
      return { way: rider.position.x, sank: start - rider.position.y }
    },
  },
  {
    name: 'ride-lift',
    scenes: 40,
    draw: (r) => ({
      ...drawPlayer(r, 'sphere', 'box'),
      how: r.pick('velocity', 'position'),
      gravity: drawGravity(r),
      speed: r.pick(-1, 1, 1) * r.between(0.5, 3),
      steps: r.whole(50, 90),
    }),
    figures: { way: near(0.05), hop: near(0.08) },
    play(open, p) {
      const s = open().tune(p)
      const [lift, rider] = [s.add(s.cuboid(2, 0.5, 2), 0, [0, -0.5, 0], { type: s.C.Body.KINEMATIC }), s.player(p)]
      const start = rider.position.y
      s.run(10)
      s.run(p.steps, () => move(lift, p.how, 'y', p.speed))
      const [way, aboard] = [rider.position.y - start, start + lift.position.y + 0.5]
      const hops = s.run(
        40,
        () => move(lift, p.how, 'y', 0),
        () => rider.position.y - aboard,
      )
      return { way, hop: Math.max(0, ...hops) }
    },
  },
  {
    name: 'pointer-throw',
    draw: (r) => ({
      half: r.between(0.25, 0.8),
      mass: r.spread(1, 20),
      speed: r.between(2, 10),
      aim: r.between(0, 1),
      steps: r.whole(20, 40),
    }),
    figures: { speed: near(0.1), way: near(0.1) },
    play(open, p) {
      const s = open().tune()
      const body = s.add(s.cuboid(p.half, p.half, p.half), p.mass, [0, 0, 0])
      const hand = s.add(undefined, 0, [0, 0, 0])
      const joint = new s.C.PointToPointConstraint(body, s.v(), hand, s.v())
      s.world.addConstraint(joint)
      s.run(10)
      s.run(p.steps, (i) => {
        const stride = p.speed * DT * Math.min(1, (i + 1) / 8)
        hand.position.x += stride * Math.cos(p.aim)
        hand.position.y += stride * Math.sin(p.aim)
      })
      s.world.removeConstraint(joint)
      const speed = body.velocity.length()
      s.run(40)
      return { speed, way: body.position.x }
    },
  },
]
