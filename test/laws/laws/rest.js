// Heaps come to rest.
// Props and ragdolls are dropped into a bin. Friction and soft impacts take their energy, so they must fall asleep.
// A round thing can spin on a point and a limb can dangle, with no loss.
// So those get damping, which leaves 0.2% of a swing after 35 s.
import { X, Y, Z, add, norm, range, rotate, scale, turn } from '../math.js'
import { FLAT_SIDED, PROPS } from '../solids.js'

const SECONDS = 40
const damping = (share) => ({ linearDamping: share, angularDamping: share })

/**
 * [parent, joint, place of the joint, place of the part, radius, length, mass], for a doll 1.8 m tall with its arms
 * out.
 */
const DOLL = [
  [undefined, undefined, undefined, [0, 0], 0.12, 0.04, 12],
  [0, 'cone', [0, 0.14], [0, 0.35], 0.14, 0.14, 22],
  [1, 'cone', [0, 0.57], [0, 0.7], 0.1, 0.04, 5],
  ...[-1, 1].flatMap((side, i) => [
    [0, 'cone', [0.1 * side, -0.1], [0.1 * side, -0.33], 0.07, 0.28, 8],
    [3 + 4 * i, 'hinge', [0.1 * side, -0.55], [0.1 * side, -0.78], 0.05, 0.34, 4],
    [1, 'cone', [0.17 * side, 0.45], [0.32 * side, 0.45], 0.045, 0.2, 2],
    [5 + 4 * i, 'hinge', [0.47 * side, 0.45], [0.62 * side, 0.45], 0.04, 0.22, 1.5],
  ]),
]

function addDoll(stage, { dim, rand, solids }, centre, material) {
  const [q, v, parts] = [rand.turn(), scale(rand.level(), rand(0, 3)), []]
  const place = ([x, y]) => add(centre, rotate(q, [x, y, 0]))
  for (const [parent, joint, at, p, radius, length, mass] of DOLL) {
    const isArm = Math.abs(p[0]) > 0.2
    const part = stage.add(undefined, { p: place(p), q, v, mass, material, ...damping(0.3) })
    stage.attach(part, solids.capsule(radius, length), undefined, turn(Z, isArm ? Math.PI / 2 : 0))
    const options =
      joint === 'cone' && dim === 3
        ? ['cone', { axis: rotate(q, isArm ? X : Y), angle: rand(0.5, 1.2), twistAngle: 0.4 }]
        : [
            'hinge',
            { axis: rotate(q, Z), limits: joint === 'cone' ? { lower: -0.8, upper: 0.8 } : { lower: 0, upper: 2.3 } },
          ]
    if (joint) stage.join(options[0], parts[parent], part, { at: place(at), ...options[1] })
    parts.push(part)
  }
  return parts
}

function scene(tools) {
  const { C, dim, rand, solids, note, check } = tools
  const dolls = rand.pick([0, 0, 1, 2])
  const size = dolls ? rand.log(0.2, 0.8) : rand.log(0.08, 3)
  const [props, kinds] = [rand.int(dolls ? 0 : 5, 20), rand.pick([FLAT_SIDED, PROPS])]
  const [friction, restitution, ground] = [rand(0.3, 1), rand.pick([0, rand(0, 0.5)]), rand.pick(solids.grounds)]
  const [half, density] = [Math.max(dolls ? 1.5 : 0, size * rand(2.5, 4)), rand.log(100, 500)]
  note({ dolls, props, size, kinds, friction, restitution, ground, half })

  const stage = tools.stage({ friction, restitution })
  stage.add(solids.slab(ground, [2 * half, 1, 2 * half], 6))
  for (const axis of dim === 3 ? [X, Z] : [X]) {
    const wall = solids.box(axis === X ? [half / 2, 20 * half, 2 * half] : [2 * half, 20 * half, half / 2])
    for (const side of [-1, 1]) stage.add(wall, { p: scale(axis, 1.5 * side * half) })
  }
  const material = Object.assign(new C.Material(), { rollingResistance: 0.05 })
  // Two to a layer, too far apart to overlap at the start.
  const bodies = range(props).map((i) => {
    const own = size * rand(0.6, 1.2)
    const solid = solids.prop(rand.pick(kinds), own)
    const p = add(
      [size * (i % 2 ? 1.2 : -1.2), size * (1.1 + 2.3 * Math.floor(i / 2)), 0],
      scale(rand.level(), 0.1 * size),
    )
    const losses = solid.rolls ? { material, ...damping(0.3) } : damping(0.01)
    return stage.add(solid, { p, q: rand.turn(), mass: density * own ** 3 * rand.log(0.5, 2), ...losses })
  })
  const top = 2.3 * size * Math.ceil(props / 2)
  for (const i of range(dolls)) bodies.push(...addDoll(stage, tools, [0, top + 1.2 + 2.2 * i, 0], material))

  const awake = () => bodies.filter((body) => body.sleepState !== C.Body.SLEEPING)
  while (awake().length && stage.time < SECONDS - 0.25) stage.run(0.5)
  note({ seconds: stage.time, fastest: Math.max(...bodies.map((body) => norm(stage.velocity(body)))) })
  check('bodies awake', awake().length, 0.5)
  check('bodies under the floor', bodies.filter((body) => stage.position(body)[1] < 0).length, 0.5)
}

export const rest = { name: 'rest', scenes: 100, sample: 6, scene }
