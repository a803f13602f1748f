// What the program moves by hand: platforms, paddles, the pointer and the clock.
import { near, times } from '../lib/figures.js'
import { DELTA, drawPlayer } from './stage.js'

const drawMover = (r) => ({ call: r.pick('setPosition', 'translate'), updateVelocity: r.pick(true, false) })

function move({ Matter: { Body } }, body, { call, updateVelocity }, x, y) {
  const to = call === 'translate' ? { x, y } : { x: body.position.x + x, y: body.position.y + y }
  Body[call](body, to, updateVelocity)
}

/** Runs `action` while the clocks stand still, since a runner skips updates when the machine is slow. */
function withoutWallClock({ Common }, action) {
  const { now } = Common
  Common.now = performance.now = () => 0
  try {
    action()
  } finally {
    Common.now = now
    delete performance.now
  }
}

export const families = [
  {
    name: 'ride-platform',
    draw: (r) => ({
      ...drawPlayer(r),
      ...drawMover(r),
      friction: r.pick(0.1, 1, r.spread(0.02, 1)),
      speed: r.between(0.5, 4),
      sway: r.whole(0, 1),
    }),
    figures: { way: near(4), sank: near(2) },
    play(open, p) {
      const s = open()
      const [platform, rider] = [s.slab(0, 25, 1200, 30), s.player(p)]
      const start = rider.position.y
      s.run(30)
      s.run(90, (i) => move(s, platform, p, p.speed * (p.sway ? Math.sin(i / 30) : 1), 0))
      return { way: rider.position.x, sank: rider.position.y - start }
    },
  },
  {
    name: 'ride-lift',
    // The lift stops dead. A rider that was given its speed hops, and one that was only pushed out of it does not.
    draw: (r) => ({
      ...drawPlayer(r),
      ...drawMover(r),
      speed: r.pick(-1, -1, 1) * r.between(0.5, 5),
      updates: r.whole(40, 80),
    }),
    figures: { way: near(2), hop: near(4) },
    truth: (p) => (p.updateVelocity ? {} : { hop: 0 }), // The original's correction of overlaps runs on after the stop.
    play(open, p) {
      const s = open()
      const [lift, rider] = [s.slab(0, 20, 300, 40), s.player(p)]
      s.run(20)
      const start = rider.position.y
      s.run(p.updates, () => move(s, lift, p, 0, p.speed))
      const stop = rider.position.y
      const hops = s.run(
        40,
        () => move(s, lift, p, 0, 0),
        () => stop - rider.position.y,
      )
      return { way: stop - start, hop: Math.max(0, ...hops) }
    },
  },
  {
    name: 'paddle-hit',
    draw: (r) => ({
      ...drawMover(r),
      size: r.between(20, 50),
      speed: r.between(2.5, 10),
      updates: r.whole(12, 25),
      gap: r.between(5, 20),
      restitution: r.pick(0, r.between(0.2, 1)),
      frictionAir: r.pick(0.01, r.spread(0.002, 0.03)),
    }),
    figures: { way: near(4), speed: near(0.3) },
    truth: (p) => (p.updateVelocity ? {} : { way: p.speed * p.updates - p.gap }), // As for the lift.
    play(open, p) {
      const s = open().gravity(0)
      const paddle = s.slab(-p.size / 2 - p.gap - 20, 0, 40, 200)
      const puck = s.box(0, 0, p.size, p.size, {
        restitution: p.restitution,
        frictionAir: p.frictionAir,
        inertia: Infinity,
      })
      s.run(2)
      s.run(p.updates + 30, (i) => move(s, paddle, p, i < p.updates ? p.speed : 0, 0))
      return { way: puck.position.x, speed: puck.velocity.x }
    },
  },
  {
    name: 'mouse-throw',
    draw: (r) => ({
      size: r.between(30, 90),
      grip: [r.between(-0.4, 0.4), r.between(-0.4, 0.4)],
      stiffness: r.pick(0.1, 0.2, 0.2, r.spread(0.02, 0.9)),
      speed: r.between(4, 30),
      aim: r.between(0, 1.2),
      updates: r.whole(12, 30),
    }),
    figures: { lag: near(4), speed: near(0.3), way: near(4), angle: near(0.1) },
    play(open, p) {
      const s = open()
      const { Mouse, MouseConstraint } = s.Matter
      const body = s.box(0, 0, p.size, p.size)
      const mouse = Mouse.create({ style: {}, getAttribute() {}, addEventListener() {} })
      s.add(MouseConstraint.create(s.engine, { mouse, constraint: { stiffness: p.stiffness } }))
      const [x, y] = p.grip.map((share) => share * p.size)
      Object.assign(mouse.position, { x, y })
      mouse.button = 0
      s.run(20)
      s.run(p.updates, (i) => {
        const stride = p.speed * Math.min(1, (i + 1) / 8) // A hand takes some updates to get up to speed.
        mouse.position.x += stride * Math.cos(p.aim)
        mouse.position.y -= stride * Math.sin(p.aim)
      })
      const lag = mouse.position.x - x - body.position.x
      mouse.button = -1
      s.run(1)
      const speed = Math.hypot(body.velocity.x, body.velocity.y)
      s.run(30)
      return { lag, speed, way: body.position.x, angle: body.angle }
    },
  },
  {
    name: 'runner-pace',
    scenes: 30,
    draw: (r) => ({
      hertz: r.pick(60, 60, 60, 75, 90, 120, 144),
      delta: r.pick(DELTA, DELTA, DELTA / 2),
      jitter: r.between(0, 0.4),
      dropEvery: r.pick(0, r.whole(3, 12), r.whole(3, 12), r.whole(12, 40)),
    }),
    // Simulated time over real time. It sets the speed of everything else, so it gets less room than other figures.
    figures: { pace: near(0.03, 0) },
    truth: () => ({ pace: 1 }),
    play(open, { hertz, delta, jitter, dropEvery }) {
      const s = open().gravity(0)
      const runner = s.Matter.Runner.create({ delta })
      const body = s.box(0, 0, 20, 20, { frictionAir: 0 })
      s.send(body, 1, 0)
      const frames = times(6 * hertz + 1, (i) => i).filter((i) => !dropEvery || i % dropEvery !== 1)
      withoutWallClock(s.Matter, () => {
        for (const i of frames)
          s.Matter.Runner.tick(runner, s.engine, 1000 + (1000 * i) / hertz + jitter * Math.sin(i * i))
      })
      return { pace: body.position.x / 360 }
    },
  },
]
