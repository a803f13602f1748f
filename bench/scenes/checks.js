// A scene's judge returns a list of checks. NaN fails every one of them.
import { mean } from '../lib/util.js'
import { length, sub, toWorld } from '../lib/vector.js'
import { meanOverlap } from './geometry.js'

export const atMost = (name, value, limit) => ({ name, value, limit: `<= ${limit}`, pass: value <= limit })
export const within = (name, value, lo, hi) => ({
  name,
  value,
  limit: `${lo}..${hi}`,
  pass: value >= lo && value <= hi,
})
export const shown = (name, value) => ({ name, value, limit: 'a number', pass: !Number.isNaN(value) })

export const dynamic = (bodies) => bodies.filter((b) => b.type === 'dynamic')

/** How far each joint has come apart. */
export const jointGaps = (joints, bodies) =>
  joints.map(({ a, b, pivotA, pivotB }) => length(sub(toWorld(bodies[a], pivotA), toWorld(bodies[b], pivotB))))

export const escaped = (bodies, holds) => atMost('escaped', bodies.filter((b) => !holds(b.position)).length, 0)

/** 5 cm is a tenth of a typical body: plain to see. A run cut short may end mid-impact, so there it is only shown. */
export function overlap(bodies, dim, complete) {
  const depth = meanOverlap(bodies, dim)
  return complete ? atMost('overlap m', depth, 0.05) : shown('overlap m', depth)
}

/** Height of the pile's centre of mass over that of the same volume with no gaps: catches squashed and floating piles. */
export function pileHeight(bodies, floorArea, lo, hi) {
  const volume = mean(bodies.map((b) => b.shape.volume))
  const height = mean(bodies.map((b) => b.position[1] * b.shape.volume)) / volume
  return within('height', height / ((volume * bodies.length) / floorArea / 2), lo, hi)
}
