// Rigid joints keep their lengths, whatever they carry. Half a percent is about what an eye can see.
import { X, Z, ZERO, distance, dot, fromLocal, middle, range, scale, sub, sum, turn } from '../math.js'
import { addChain } from '../builds.js'
import { G, startMotor } from '../stage.js'

/** The sum of the gaps at the joints of a chain, which is how much it has stretched. */
function gapsOf(stage, bodies, { links, size }) {
  const states = bodies.map(stage.state)
  const end = (i, side) => (i < 0 ? ZERO : fromLocal(states[i], [0, i < links ? (side * size) / 2 : 0, 0]))
  return sum(range(bodies.length).map((i) => distance(end(i - 1, -1), end(i, 1))))
}

function drawLinks({ rand, note }, most) {
  const [links, load] = [Math.round(rand.log(5, most)), rand.chance(0.2) ? 0 : rand.log(1, 1e4)]
  const size = rand.log(0.05, Math.min(2, 50 / links))
  return note({ size, mass: rand.mass(size) / 10, links, load })
}

function chain(tools, swings) {
  const { rand, solids, note, check } = tools
  const { links, size, mass, load } = drawLinks(tools, 200)
  const { angle, joint } = note({ angle: swings ? rand(0.3, 1) : 0, joint: rand.pick(['pin', 'hinge']) })
  const stage = tools.stage({ sleep: false })
  const bodies = addChain(stage, solids, { links, size, mass, load, joint, q: turn(Z, angle) })
  // A load that is let go on unstretched joints may dip at first.
  stage.run(0.5)
  stage.run(1.5, () => check('stretch', (100 * gapsOf(stage, bodies, { links, size })) / (links * size), 0.5, '%'))
  if (!swings) return

  // Energy above that of hanging straight down. The links' spin is left out: it is under 1% of the whole.
  const depth = (i) => size * Math.min(i + 0.5, links)
  const start = sum(bodies.map((body, i) => body.mass * G * depth(i) * (1 - Math.cos(angle))))
  const energy = sum(
    bodies.map(stage.state).map(({ p, v }, i) => bodies[i].mass * (G * (p[1] + depth(i)) + dot(v, v) / 2)),
  )
  check("change of the swing's energy", 100 * Math.abs(1 - energy / start), 25, '%')
}

function beam(tools) {
  const { links, size, mass, load: drawn } = drawLinks(tools, 50)
  // A beam is a lever, so the longer it is, the less it is asked to carry.
  const { load } = tools.note({ load: Math.min(drawn, 1e4 / links) })
  const stage = tools.stage({ sleep: false })
  const tip = addChain(stage, tools.solids, {
    links,
    size,
    mass,
    load,
    joint: 'lock',
    width: size,
    q: turn(Z, Math.PI / 2),
  }).at(-1)
  const start = stage.position(tip)
  stage.run(0.5)
  stage.run(1.5, () => tools.check('droop', (100 * distance(stage.position(tip), start)) / (links * size), 0.5, '%'))
}

/** A crank and rocker. Its coupler and rocker never come within 30° of a straight line, so it has no dead point. */
function linkage({ rand, solids, stage: makeStage, note, check }) {
  const [size, speed, crank, arm] = [rand.log(0.2, 5), rand.sign() * rand.log(1, 12), rand(0.15, 0.3), rand(0.75, 1)]
  const ratio = rand.log(1, 100)
  const masses = range(3).map(() => size ** 3 * 5 * rand.log(1, ratio))
  note({ size, speed, crank, arm, masses })
  const corner = [(1 + crank) / 2, Math.sqrt(arm ** 2 - ((1 - crank) / 2) ** 2), 0]
  const points = [ZERO, scale(X, crank), corner, X].map((point) => scale(point, size))

  const stage = makeStage({})
  const bars = range(3).map((i) => {
    const [x, y] = sub(points[i + 1], points[i])
    const bar = solids.box([Math.hypot(x, y) / 2, size / 40, size / 40])
    return stage.add(bar, {
      p: middle(points[i], points[i + 1]),
      q: turn(Z, Math.atan2(y, x)),
      mass: masses[i],
      ghost: true,
    })
  })
  const loop = [stage.add(), ...bars]
  const hinges = points.map((at, i) => stage.join('hinge', loop[i], loop[(i + 1) % 4], { at }))
  // A hundred times the torque that the weight and the inertia of all three bars could ask for.
  startMotor(hinges[0], -speed, 100 * sum(masses) * size * (G + size * speed ** 2))
  stage.run(0.5)
  const start = hinges[0].angle
  stage.run(3, () => {
    const gaps = hinges.map((hinge) => hinge.getWorldPivotA().distanceTo(hinge.getWorldPivotB()))
    check('gap at a pin', (100 * Math.max(...gaps)) / size, 0.5, '%')
  })
  check("error in the crank's turn", 100 * Math.abs((hinges[0].angle - start) / (3 * speed) - 1), 1, '%')
}

const BUILDS = { hanging: (tools) => chain(tools, false), swinging: (tools) => chain(tools, true), beam, linkage }

function scene(tools) {
  const { build } = tools.note({ build: tools.rand.pick(Object.keys(BUILDS)) })
  BUILDS[build](tools)
}

export const taut = { name: 'taut', scenes: 100, sample: 12, scene }
