// Settled piles and chains stay at rest, whatever the lengths of the steps.
// A scene settles at 60 steps a second with sleep off, since a sleeper would pass unseen. Then the steps change.
import { distance, norm, range } from '../math.js'
import { addChain, addPile, column, pyramid } from '../builds.js'
import { FLAT_SIDED } from '../solids.js'
import { DT, TOUCH } from '../stage.js'

const [SHORTEST, LONGEST, HICCUP] = [1e-5, 1 / 30, 0.1]

const SEQUENCES = {
  'one short': (rand) => [rand.log(SHORTEST, DT / 4)],
  scattered: (rand) => range(120).map(() => rand.log(SHORTEST, LONGEST)),
  jittery: (rand) => range(120).map(() => rand(1 / 240, LONGEST)),
  'changes of rate': (rand) => range(4).flatMap(() => Array(30).fill(rand.log(1e-3, LONGEST))),
  'remainder of the frame': (rand) => range(60).flatMap(() => [DT, Math.max(SHORTEST, DT * rand() ** 3)]),
  hiccup: () => [HICCUP],
}

function hang(stage, { rand, solids, note }, { count, size, mass }) {
  return addChain(stage, solids, note({ links: count, size, mass, load: rand.pick([0, rand.log(1, 30)]) }))
}

function pileUp(stage, { rand, solids, note }, { build, count, size, height, mass }) {
  const { ground, kind } = note({ height, ground: rand.pick(solids.grounds), kind: rand.pick(FLAT_SIDED) })
  stage.add(solids.slab(ground, [8 * size, 1, 8 * size], 3))
  const layers = build === 'heap' ? pyramid(count) : column(count)
  const block = solids.prop(kind, size, height)
  return addPile(stage, { block, size, height, layers, mass: () => mass * rand.log(0.5, 2) })
}

function scene(tools) {
  const { rand, note, check } = tools
  const [build, sequence] = [rand.pick(['column', 'heap', 'chain']), rand.pick(Object.keys(SEQUENCES))]
  const size = rand.log(0.05, build === 'chain' ? 1 : 5)
  const [height, mass] = [size * rand(0.3, 0.7), rand.mass(size)]
  const count = { column: rand.int(2, 8), heap: rand.int(2, 5), chain: rand.int(3, 20) }[build]
  note({ build, sequence, size, count, mass })

  const stage = tools.stage({ sleep: false, friction: rand(0.4, 0.9) })
  const bodies = (build === 'chain' ? hang : pileUp)(stage, tools, { build, count, size, height, mass })
  stage.run(2)

  const starts = bodies.map(stage.position)
  const drawn = SEQUENCES[sequence](rand)
  // At rest is under the documented sleeping speed.
  // In a hiccup, gravity alone adds 1 m/s: more than that has been thrown.
  const limit = sequence === 'hiccup' ? 1 : 0.1
  for (const dt of [...drawn, ...Array(45).fill(DT)]) {
    stage.step(dt)
    for (const body of bodies) check('speed', norm(stage.velocity(body)), limit, 'm/s')
  }
  bodies.forEach((body, i) =>
    check('displacement', distance(stage.position(body), starts[i]), TOUCH + 0.02 * size, 'm'),
  )
}

export const anyStep = { name: 'any-step', scenes: 100, sample: 10, strict: true, scene }
