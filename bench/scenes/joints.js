// Hinges in 2D, ball joints in 3D. Joined bodies still collide, since not every engine can turn that off.
import { max } from '../lib/util.js'
import { length, mul, sub } from '../lib/vector.js'
import { atMost, jointGaps, within } from './checks.js'
import { ball, body } from './shapes.js'

function link(bodies, a, b) {
  const pivotA = mul(sub(bodies[b].position, bodies[a].position), 0.5)
  return { a, b, pivotA, pivotB: mul(pivotA, -1) }
}

/** 50 rows hung from every seventh body of the top row, and shoved sideways. */
function net(scale) {
  const [rows, columns] = [50, Math.max(2, Math.round(50 * scale))]
  const shape = ball(2, 0.4)
  const [bodies, joints] = [[], []]
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const type = row === 0 && column % 7 === 0 ? 'static' : 'dynamic'
      const id = bodies.push(body(type, shape, [column - columns / 2, -row, 0], { velocity: [row / 25, 0, 0] })) - 1
      if (row > 0) joints.push(link(bodies, id - 1, id))
      if (column > 0) joints.push(link(bodies, id - rows, id))
    }
  }
  return { frames: 360, bodies, joints }
}

/** Chains of 15 links let go 60 degrees from the vertical, each on its own heading. */
function chains(scale, random) {
  const count = Math.max(1, Math.round(100 * scale))
  const side = Math.ceil(Math.sqrt(count))
  const shape = ball(3, 0.4)
  const [bodies, joints] = [[], []]
  for (let chain = 0; chain < count; chain++) {
    const heading = random(0, 2 * Math.PI)
    const along = [Math.cos(heading) * 0.866, -0.5, Math.sin(heading) * 0.866]
    const [x, z] = [chain % side, Math.floor(chain / side)].map((k) => (k - side / 2) * 32)
    for (let i = 0; i <= 15; i++) {
      const id =
        bodies.push(body(i ? 'dynamic' : 'static', shape, [x + along[0] * i, along[1] * i, z + along[2] * i])) - 1
      if (i > 0) joints.push(link(bodies, id - 1, id))
    }
  }
  return { frames: 480, bodies, joints }
}

export function joints({ dim, scale, random }) {
  const scene = dim === 2 ? net(scale) : chains(scale, random)
  let [gap, travel] = [0, 0]
  const watch = (now) => {
    gap = Math.max(gap, max(jointGaps(scene.joints, now)))
    travel = Math.max(travel, max(now.map((b, id) => length(sub(b.position, scene.bodies[id].position)))))
  }
  const judge = ({ now, complete }) => {
    watch(now)
    // Links are 1 m long. Travel shows that the rig swung and did not fly apart.
    return [
      atMost('worst gap m', gap, 0.25),
      ...(complete ? [within('travel m', travel, dim === 2 ? 0.01 : 20, 30)] : []),
    ]
  }
  return { ...scene, watch, judge }
}
