// What games hold and the uniform heaps do not: unequal sizes, many small islands, compounds, detailed hulls,
// jointed figures, a violent hit, small debris and a tiled level.
import { max, mean, times } from '../lib/util.js'
import { add, length, mul, sub } from '../lib/vector.js'
import { atMost, dynamic, escaped, jointGaps, overlap, within } from './checks.js'
import { meanOverlap } from './geometry.js'
import { scatter } from './heaps.js'
import { bin, grid, ground } from './layout.js'
import { ball, body, box, polygon, polyhedron, randomTurn, ring } from './shapes.js'

/** Drops `count` bodies from a grid into a bin. `make(position)` returns one. */
function drop(dim, { count, layers, pitch, frames }, make, judge) {
  const plan = grid(dim, count / layers, pitch)
  const container = bin(dim, plan.half, layers * pitch + 4)
  const bodies = [...container.bodies, ...times(Math.round(count), (i) => make(plan.at(i, pitch)))]
  return {
    frames,
    bodies,
    judge: ({ now, complete }) => [escaped(dynamic(now), container.holds), judge(dynamic(now), complete)],
  }
}

const tossed = (dim, random, shape, [x, y, z], play) =>
  body('dynamic', shape, [x + random(-play, play), y, dim === 2 ? 0 : z + random(-play, play)], randomTurn(dim, random))

/** Sizes from 0.2 to 1.2 m in one heap: masses differ by 36 times in 2D and 216 in 3D. */
export function unequal({ dim, scale, random }) {
  const shapes = [0.1, 0.15, 0.2, 0.3, 0.45, 0.6].flatMap((size) => [ball(dim, size), box(dim, 0.8 * size)])
  const size = dim === 2 ? { count: 1200 * scale, layers: 24 } : { count: 800 * scale, layers: 16 }
  return drop(
    dim,
    { ...size, pitch: 1.8, frames: 300 },
    (at) => tossed(dim, random, random.pick(shapes), at, 0.05),
    (loose, complete) => overlap(loose, dim, complete),
  )
}

/** 300 separate stacks: a slab on a box, a crate on that, and small things on top. Half have a heavy body on a light one. */
export function props({ dim, scale, random }) {
  const sites = grid(dim, Math.round(300 * scale), 3)
  const stacks = [
    [
      [0.4, 0.4],
      [0.8, 0.05],
      [0.25, 0.25],
      [0.08, 0.08],
    ],
    [
      [0.2, 0.05],
      [0.6, 0.5],
      [0.2, 0.2],
      [0.1, 0.1],
    ],
  ].map((stack) => stack.map(([wide, high]) => box(dim, wide, high, wide)))
  const bodies = [ground(dim, sites.half + 2)]
  for (let site = 0; site < sites.size; site++) {
    let [x, y, z] = sites.at(site)
    for (const shape of stacks[site % 2]) {
      bodies.push(body('dynamic', shape, [x + random(-0.02, 0.02), y + shape.half[1], z]))
      y += 2 * shape.half[1]
    }
  }
  const judge = ({ now }) => [
    atMost('worst shift m', max(now.map((b, id) => length(sub(b.position, bodies[id].position)))), 0.05),
  ]
  return { frames: 300, bodies, judge }
}

/** Frames of four bars in 2D, and of six in 3D, each centred on its centre of mass. */
export function compounds({ dim, scale, random }) {
  const bars = [
    [box(dim, 0.4, 0.06, 0.06), [0, 0.34, 0]],
    [box(dim, 0.06, 0.28, 0.06), [0.34, 0, 0]],
  ]
  if (dim === 3) bars.push([box(dim, 0.06, 0.06, 0.18), [0, 0, 0.18]])
  const parts = bars.flatMap(([shape, offset]) => [
    { shape, offset },
    { shape, offset: mul(offset, -1) },
  ])
  const frame = { kind: 'compound', parts }
  const size = dim === 2 ? { count: 800 * scale, layers: 20 } : { count: 400 * scale, layers: 11 }
  return drop(
    dim,
    { ...size, pitch: 1.3, frames: 240 },
    (at) => tossed(dim, random, frame, at, 0.04),
    (loose) => within('mean height m', mean(loose.map((b) => b.position[1])), dim === 2 ? 4 : 0.6, dim === 2 ? 8 : 2.5),
  )
}

/** A barrel of 4 rings of 10 points, as a decimated mesh would give. In 2D, 8 points: Box2D takes no more. */
function rock(dim, wide, high) {
  if (dim === 2) return polygon(ring(8, 1).map(([x, y]) => [x * wide, y * high, 0]))
  const n = 10
  const points = [
    [-0.9, 0.45],
    [-0.35, 0.95],
    [0.35, 0.95],
    [0.9, 0.45],
  ].flatMap(([z, r]) => ring(n, r * wide).map(([x, y]) => [x, y, z * high]))
  const sides = times(3 * n, (i) => {
    const next = i - (i % n) + ((i + 1) % n)
    return [i, next, next + n, i + n]
  })
  return polyhedron(points, [times(n, (i) => n - 1 - i), times(n, (i) => 3 * n + i), ...sides])
}

export function rocks({ dim, scale, random }) {
  const shapes = [
    [0.36, 0.25],
    [0.3, 0.36],
    [0.25, 0.3],
    [0.34, 0.34],
  ].map(([wide, high]) => rock(dim, wide, high))
  const size = dim === 2 ? { count: 2000 * scale, layers: 25 } : { count: 800 * scale, layers: 10 }
  return drop(
    dim,
    { ...size, pitch: 0.85, frames: 200 },
    (at) => tossed(dim, random, random.pick(shapes), at, 0.04),
    (loose, complete) => overlap(loose, dim, complete),
  )
}

/** Figures of 10 boxes on 9 pins, dropped on each other. */
export function ragdolls({ dim, scale, random }) {
  const [torso, head, arm, leg] = [
    [0.2, 0.3, 0.12],
    [0.11, 0.11, 0.11],
    [0.13, 0.05, 0.05],
    [0.07, 0.18, 0.07],
  ].map((half) => box(dim, ...half))
  // Shape, centre, index of the parent part, pivot.
  const figure = [
    [torso, [0, 0, 0]],
    [head, [0, 0.47, 0], 0, [0, 0.33, 0]],
  ]
  for (const side of [-1, 1]) {
    const first = figure.length
    figure.push(
      [arm, [side * 0.41, 0.24, 0], 0, [side * 0.24, 0.24, 0]],
      [arm, [side * 0.75, 0.24, 0], first, [side * 0.58, 0.24, 0]],
      [leg, [side * 0.12, -0.56, 0], 0, [side * 0.12, -0.34, 0]],
      [leg, [side * 0.12, -1, 0], first + 2, [side * 0.12, -0.78, 0]],
    )
  }
  const count = Math.round((dim === 2 ? 200 : 128) * scale)
  const plan = grid(dim, count / 8, 2.1)
  const container = bin(dim, plan.half, 22)
  const [bodies, joints] = [[...container.bodies], []]
  for (let i = 0; i < count; i++) {
    const origin = add(plan.at(i, 1.5), [random(-0.1, 0.1), 0, dim === 2 ? 0 : random(-0.5, 0.5)])
    const velocity = [random(-1, 1), 0, dim === 2 ? 0 : random(-1, 1)]
    const first = bodies.length
    for (const [shape, centre, parent, pivot] of figure) {
      const b = bodies.push(body('dynamic', shape, add(origin, centre), { velocity })) - 1
      if (pivot)
        joints.push({ a: first + parent, b, pivotA: sub(pivot, figure[parent][1]), pivotB: sub(pivot, centre) })
    }
  }
  const judge = ({ now }) => [
    escaped(dynamic(now), container.holds),
    atMost('mean gap m', mean(jointGaps(joints, now)), 0.02),
  ]
  return { frames: 300, bodies, joints, judge }
}

/** A 4 m block hits a wall of small boxes at 30 m/s. */
export function smash({ dim, scale }) {
  const [deep, high] = dim === 2 ? [Math.round(100 * scale), 20] : [Math.round(10 * scale), 10]
  const wide = dim === 2 ? 1 : 15
  const brick = box(dim, 0.25)
  const bricks = times(deep * high * wide, (i) =>
    body('dynamic', brick, [
      0.51 * (i % deep),
      0.25 + 0.5 * (Math.floor(i / deep) % high),
      0.51 * (Math.floor(i / deep / high) - (wide - 1) / 2),
    ]),
  )
  const bodies = [
    ground(dim, 600 * scale),
    body('dynamic', box(dim, 2), [-6, 2.5, 0], { velocity: [30, 0, 0] }),
    ...bricks,
  ]
  const judge = ({ now, complete }) => [
    escaped(dynamic(now), ([, y]) => y > 0),
    overlap(dynamic(now).slice(1), dim, complete),
  ]
  return { frames: 200, bodies, judge }
}

/** Dice and marbles of 6 to 10 cm. */
export function debris({ dim, scale, random }) {
  const shapes = [0.03, 0.04, 0.05].flatMap((size) => [ball(dim, size), box(dim, 0.8 * size)])
  return drop(
    dim,
    { count: (dim === 2 ? 600 : 500) * scale, layers: dim === 2 ? 15 : 10, pitch: 0.15, frames: 240 },
    (at) => tossed(dim, random, random.pick(shapes), at, 0.005),
    (loose) => atMost('overlap m', meanOverlap(loose, dim), 0.01),
  )
}

/** 600 bodies slide and roll over a floor of 10,000 static tiles. */
export function tiles({ dim, scale, random }) {
  const floor = grid(dim, 10000 * scale, 1)
  const tile = box(dim, 0.5)
  const plan = grid(dim, 600 * scale, dim === 2 ? 15 : 2.2)
  const make = scatter(dim, random)
  const thrown = () => ({ velocity: [random(-6, 6), 0, dim === 2 ? 0 : random(-6, 6)] })
  const bodies = [
    ...times(floor.size, (i) => body('static', tile, floor.at(i, -0.5))),
    ...times(plan.size, (i) => make(plan.at(i, 1), thrown())),
  ]
  return { frames: 200, bodies, judge: ({ now }) => [escaped(dynamic(now), ([, y]) => y > 0.1)] }
}
