// An overlap parts gently, and lifts nothing beyond the room that it needs.
// An intruder appears partly inside a wall, the floor or a low pile of its own density. Open space is always beside it.
import { UPRIGHT, X, Z, norm, scale, turn } from '../math.js'
import { addPile, pyramid } from '../builds.js'
import { PROPS, depthOf, furthest } from '../solids.js'
import { G, TOUCH } from '../stage.js'

/** The documented speed at which overlaps part, for bodies of up to a metre. */
const PUSH_OUT = 3

function scene({ rand, solids, stage: makeStage, note, check }) {
  const [into, how] = [rand.pick(['pile', 'pile', 'wall', 'floor']), rand.pick(['spawned', 'grown', 'teleported'])]
  const [size, ground, share] = [rand.log(0.05, 3), rand.pick(solids.grounds), rand(0.1, 0.8)]
  // In a pile, the parts of a compound or a concave mesh can be pushed in opposite ways, with no way out that is clearly right.
  const kind = rand.pick(PROPS.filter((each) => into !== 'pile' || !['compound', 'tray'].includes(each)))
  const solid = solids.prop(how === 'grown' ? 'ball' : kind, size * rand(0.7, 1.5))
  const [q, mass, height, rows] = [
    rand.pick([UPRIGHT, rand.turn()]),
    rand.mass(size),
    size * rand(0.5, 1),
    rand.int(2, 4),
  ]
  note({ into, how, size, ground, share, intruder: solid.kind, q, rows })

  const stage = makeStage({ friction: rand(0.2, 0.8) })
  const others = [stage.add(solids.slab(ground, [20 + 20 * size, 1 + size, 20 + 20 * size], 5))]
  const block = solids.box([size / 2, height / 2, size / 2])
  const pile = into === 'pile' ? addPile(stage, { block, size, height, layers: pyramid(rows), mass: () => mass }) : []
  if (into === 'wall')
    others.push(stage.add(solids.slab(ground, [8 * size, size, 8 * size]), { q: turn(Z, -Math.PI / 2) }))

  // Its centre stays out of walls and floors, so it is clear which way is out.
  const [below, beside, kept] = [depthOf(solid, q), -furthest(solid, q, scale(X, -1))[0], 1 - share]
  const inPile = [size * rand(-0.5, 0.5) * rows, below + height * rand(0, rows - 1), 0]
  const p = { floor: [0, below * kept, 0], wall: [beside * kept, below, 0], pile: inPile }[into]
  const parked = how === 'teleported' && stage.add(solid, { p: [10 * size, below, 0], q, mass })
  stage.run(0.5)

  const seed = how === 'grown' && solids.ball(solid.radius / 10)
  const body = parked || stage.add(seed || solid, { p, q, mass })
  if (parked)
    Object.assign(body, { position: stage.place(p), ...stage.attitude(q), velocity: stage.direction([0, 0, 0]) })
  if (seed) {
    stage.step()
    Object.assign(seed.parts[0].shape, { radius: solid.radius }).update()
  }

  const bodies = [body, ...pile]
  const starts = bodies.map((each) => stage.position(each)[1])
  // The room that it needs is its own width. A block that is tipped on to a corner rises by less than its own size.
  const room = 2 * solid.reach + (pile.length ? size : 0) + TOUCH
  const fall = room + (pile.length ? rows * height : 0)
  const fastest = Math.hypot(1.5 * PUSH_OUT * Math.max(1, 2 * solid.reach), Math.sqrt(2 * G * fall))
  stage.run(2.5, () => {
    const rises = bodies.map((each, i) => stage.position(each)[1] - starts[i])
    // The intruder may have to climb out on top of the pile.
    check('rise of the intruder', rises[0], fall, 'm')
    check('rise of a block', Math.max(0, ...rises.slice(1)), room, 'm')
    check('speed', Math.max(...bodies.map((each) => norm(stage.velocity(each)))), fastest, 'm/s')
  })
  const gaps = [...others, ...pile].map((other) => stage.world.explain(body, other).distance)
  check('overlap that is left', -Math.min(...gaps), 2 * TOUCH + 0.02 * size, 'm')
  for (const each of bodies) check('bodies under the floor', stage.position(each)[1] > 0 ? 0 : 1, 0.5)
}

export const overlap = { name: 'overlap', scenes: 200, sample: 15, scene }
