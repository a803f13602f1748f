import { near, times, trimmedMean } from '../lib/figures.js'
import { stream } from '../lib/random.js'
import { drawGravity } from './stage.js'

const HANDFULS = 14
const HANDFUL = 12
const LONGEST_THROW = 420

const drawThrow = (r) => ({
  size: r.between(0.3, 0.6),
  gravity: r.between(15, 50),
  friction: r.pick(0.3, r.spread(0.01, 0.3)),
  restitution: r.pick(0, 0.3, r.between(0.1, 0.5)),
  damping: r.pick(0.01, 0.1, r.between(0.1, 0.4)),
  height: r.between(2, 4),
  speed: r.between(5, 10),
  spin: r.between(4, 12),
  batch: r.whole(0, 1e6),
})

/** Throws pieces that do not meet each other. Gives how far each went and the step from which it lay still. */
function throwHandful(s, p, shape, r) {
  s.ground()
  const options = {
    linearDamping: p.damping,
    angularDamping: p.damping,
    collisionFilterGroup: 2,
    collisionFilterMask: 1,
  }
  const pieces = times(HANDFUL, (i) => {
    const body = s.add(shape(s, p.size), 1, [0, p.height * r.between(0.9, 1.1), 3 * i], options)
    body.quaternion.setFromEuler(...times(3, () => r.between(0, 6.28)))
    body.velocity.x = p.speed
    body.angularVelocity.set(...times(3, () => p.spin * r.between(-1, 1)))
    return { body, z: 3 * i, steps: 0, travel: 0 }
  })
  for (let moving = pieces; moving.length > 0 && s.step < LONGEST_THROW;) {
    s.run(1)
    moving = moving.filter((piece) => {
      const { position, velocity, angularVelocity } = piece.body
      piece.travel = Math.hypot(position.x, position.z - piece.z)
      if (velocity.length() + p.size * angularVelocity.length() > 0.3) piece.steps = s.step
      const atRest = s.step - piece.steps > 8
      if (atRest) s.world.removeBody(piece.body)
      return !atRest
    })
  }
  return pieces
}

const throws = (name, shape) => ({
  name,
  scenes: 20,
  draw: drawThrow,
  figures: { travel: near(0.1), steps: near(3) },
  // The original turns some of the overlap into speed, and so bounces with (12 e + 1) / 13 on average. A true e is accepted too.
  truth: (p, replay) => replay({ changes: { restitution: (13 * p.restitution - 1) / 12 } }),
  play(open, p) {
    const pieces = times(HANDFULS, (i) => throwHandful(open().tune(p), p, shape, stream(`${p.batch}/${i}`))).flat()
    return {
      travel: trimmedMean(pieces.map((piece) => piece.travel)),
      steps: trimmedMean(pieces.map((piece) => piece.steps)),
    }
  },
})

export const families = [
  {
    name: 'bowling',
    draw: (r) => ({
      radius: r.spread(0.1, 0.6),
      mass: r.between(3, 8),
      friction: r.pick(0.3, r.spread(0.001, 0.05), r.spread(0.001, 0.05)),
      speed: r.between(4, 12),
      sideSpin: r.between(-2, 2),
      topSpin: r.pick(0, r.between(-2, 4)),
    }),
    figures: { way: near(0.05), hook: near(0.03) },
    play(open, p) {
      const s = open().tune(p)
      s.ground()
      const ball = s.player({ ...p, build: 'ball' })
      s.run(10)
      ball.velocity.z = p.speed
      ball.angularVelocity.set(p.topSpin / p.radius, 0, -p.sideSpin / p.radius) // The spins are speeds of the surface.
      s.run(100)
      return { way: ball.position.z, hook: ball.position.x }
    },
  },
  {
    name: 'crate-slide',
    scenes: 40,
    draw: (r) => ({
      ground: r.pick('plane', 'box'),
      half: r.between(0.3, 1),
      mass: r.spread(0.5, 50),
      gravity: drawGravity(r),
      friction: r.spread(0.0005, 0.01),
      speed: r.between(3, 10),
    }),
    figures: { way: near(0.08) },
    play(open, p) {
      const s = open().tune(p)
      s.ground(p.ground)
      const crate = s.add(s.cuboid(p.half, p.half / 4, p.half), p.mass, [0, p.half / 4, 0])
      s.run(10)
      crate.velocity.x = p.speed
      s.run(120)
      return { way: crate.position.x }
    },
  },
  {
    name: 'kick-spin',
    draw: (r) => ({
      kind: r.pick('sphere', 'box', 'cylinder'),
      halves: times(3, () => r.between(0.2, 1)),
      mass: r.spread(0.5, 20),
      axis: r.pick('x', 'y', 'z'),
      angularDamping: r.pick(0.01, r.between(0.1, 0.9)),
      kick: r.between(1, 4),
    }),
    figures: { way: near(0.03), spin: near(0.05) },
    play(open, { kind, halves: [x, y, z], mass, axis, angularDamping, kick }) {
      const s = open().tune({ gravity: 0 })
      const shape =
        kind === 'box' ? s.cuboid(x, y, z) : kind === 'sphere' ? new s.C.Sphere(x) : new s.C.Cylinder(x, x, 2 * y, 12)
      const body = s.add(shape, mass, [0, 0, 0], { angularDamping })
      const [impulse, arm] = [s.v(), s.v()]
      const [along, across] = ['x', 'y', 'z'].filter((other) => other !== axis)
      impulse[along] = mass * kick
      arm[across] = 0.2
      body.applyImpulse(impulse, arm)
      s.run(45)
      return { way: body.position.length(), spin: body.angularVelocity.length() }
    },
  },
  throws('dice', (s, size) => s.cuboid(size, size, size)),
  throws('coins', (s, size) => new s.C.Cylinder(size, size, size / 4, 12)),
]
