// Closest-hit rays among static shapes. Rays start in empty space: engines disagree about starting inside a shape.
import { RAY_SIZE } from '../lib/rules.js'
import { times } from '../lib/util.js'
import { unit } from '../lib/vector.js'
import { atMost, shown } from './checks.js'
import { place, rayDistance } from './geometry.js'
import { body, mixedShapes, randomTurn } from './shapes.js'

const RAYS = 2000
const LENGTH = 20

export function rays({ dim, scale, random }) {
  const count = Math.round(2000 * scale)
  const side = Math.ceil(count ** (1 / dim))
  const pitch = dim === 2 ? 2.5 : 1.5
  const play = pitch / 2 - 0.45 // keeps every shape off the borders of its cell
  const vector = (make) => times(3, (axis) => (axis < dim ? make(axis) : 0))
  const shapes = mixedShapes(dim)
  const bodies = times(count, (i) => {
    const position = vector((axis) => ((Math.floor(i / side ** axis) % side) + 0.5) * pitch + random(-play, play))
    return body('static', random.pick(shapes), position, randomTurn(dim, random))
  })
  const ray = () => {
    const origin = vector((axis) => (axis === 0 ? Math.floor(random(0, side)) : random(0, side)) * pitch)
    return [...origin, ...unit(vector(() => random(-1, 1))), LENGTH]
  }
  const batches = times(8, () => Float32Array.from(times(RAYS, ray).flat()))
  const judge = ({ batch, distances }) => {
    const solids = bodies.map(place)
    let wrong = 0
    distances.forEach((found, i) => {
      const [origin, direction] = [0, 3].map((at) => [...batch.subarray(i * RAY_SIZE + at, i * RAY_SIZE + at + 3)])
      const exact = solids.reduce((best, solid) => Math.min(best, rayDistance(solid, origin, direction)), Infinity)
      if (!(Math.abs(found - (exact <= LENGTH ? exact : -1)) < 0.05)) wrong++
    })
    const hits = distances.filter((d) => d >= 0).length
    // Some engines round corners or facet circles, which changes a few grazing rays.
    return [atMost('wrong %', (100 * wrong) / RAYS, 2), shown('hits', hits)]
  }
  return { frames: 200, bodies, rays: batches, judge }
}
