// Many moving contacts. Larger scales widen the bins rather than deepen the piles.
import { times } from '../lib/util.js'
import { dynamic, escaped, overlap, pileHeight } from './checks.js'
import { bin, drum, grid } from './layout.js'
import { body, mixedShapes, randomTurn } from './shapes.js'

const PITCH = 0.85

/** Returns a function that makes a random body near a position, clear of its grid neighbours. */
export function scatter(dim, random) {
  const shapes = mixedShapes(dim)
  const nudge = () => random(-0.04, 0.04)
  return ([x, y, z], rest) =>
    body('dynamic', random.pick(shapes), [x + nudge(), y, dim === 2 ? 0 : z + nudge()], {
      ...randomTurn(dim, random),
      ...rest,
    })
}

const judgeBin =
  (dim, { holds, floorArea }, tallest) =>
  ({ now, complete }) => {
    const loose = dynamic(now)
    return [
      overlap(loose, dim, complete),
      escaped(loose, holds),
      ...(complete ? [pileHeight(loose, floorArea, 1.05, tallest)] : []),
    ]
  }

function pour({ dim, random }, { count, layers, frames, tallest }) {
  const plan = grid(dim, count / layers, PITCH)
  const container = bin(dim, plan.half, layers * PITCH + 4)
  const make = scatter(dim, random)
  const bodies = [...container.bodies, ...times(Math.round(count), (i) => make(plan.at(i, 1)))]
  return { frames, bodies, judge: judgeBin(dim, container, tallest) }
}

export const pile = (options) =>
  pour(
    options,
    options.dim === 2
      ? { count: 3000 * options.scale, layers: 30, frames: 300, tallest: 1.6 }
      : { count: 2000 * options.scale, layers: 14, frames: 180, tallest: 2.5 },
  )

/** A shallow pile packs loosely, hence the wider height limit. */
export const small = (options) =>
  pour(options, { count: 60 * options.scale, layers: 4, frames: 600, tallest: options.dim === 2 ? 2 : 3.2 })

export function tumbler({ dim, scale }) {
  const { bodies, holds } = drum(dim, Math.round((dim === 2 ? 1500 : 1000) * scale))
  const judge = ({ now, steps, complete }) => [
    overlap(dynamic(now), dim, complete),
    escaped(dynamic(now), (p) => holds(p, steps)),
  ]
  return { frames: dim === 2 ? 480 : 300, bodies, judge }
}

/** Each frame, 2% of the bodies, chosen at random, are removed and as many are thrown in from above. */
export function churn({ dim, scale, random }) {
  const perFrame = Math.max(1, Math.round(20 * scale))
  const count = perFrame * 50
  const plan = grid(dim, count / 5, PITCH)
  const container = bin(dim, plan.half, 10)
  const make = scatter(dim, random)
  const thrown = { velocity: [0, -5, 0] }
  const bodies = [...container.bodies, ...times(count, (i) => make(plan.at(i, 0.5), thrown))]
  const frames = dim === 2 ? 600 : 300
  let lane = 0
  const swaps = times(frames, () => {
    const ids = new Set()
    while (ids.size < perFrame) ids.add(container.bodies.length + Math.floor(random(0, count)))
    return [...ids].map((id) => ({ id, body: make(plan.at(lane++ % plan.size, 5), thrown) }))
  })
  return { frames, bodies, swaps, judge: judgeBin(dim, container, dim === 2 ? 4 : 8) }
}
