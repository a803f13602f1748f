// Heaps of round and hollow props. Each shape has points on its surface and the depth of a point within it, for the judge.
import { DT } from '../lib/rules.js'
import { max, mean, times } from '../lib/util.js'
import { length, rotate, sub, toWorld } from '../lib/vector.js'
import { atMost, dynamic, escaped, pileHeight } from './checks.js'
import { bin, grid } from './layout.js'
import { body, randomTurn } from './shapes.js'

/** The others have no true cylinder, or no decomposition, in their adapters. */
const ONLY_FOR = ['clatter-3d', 'rapier3d', 'rapier3d-simd']

/** A profile of `[radius, y]` points, turned about y. */
const revolve = (profile, sides) =>
  times(sides, (i) => (2 * Math.PI * i) / sides).flatMap((a) =>
    profile.map(([r, y]) => [r * Math.cos(a), y, r * Math.sin(a)]),
  )

function cylinder(radius, height) {
  return {
    kind: 'cylinder',
    radius,
    height,
    volume: Math.PI * radius ** 2 * height,
    reach: Math.hypot(radius, height / 2),
    surface: revolve(
      times(7, (j) => [radius, height * (j / 6 - 0.5)]),
      32,
    ),
    depthAt: ([x, y, z]) => Math.min(radius - Math.hypot(x, z), height / 2 - Math.abs(y)),
  }
}

function ring(radius, tube, sides = 24, around = 12) {
  const profile = times(around, (j) => (2 * Math.PI * j) / around).map((a) => [
    radius + tube * Math.cos(a),
    tube * Math.sin(a),
  ])
  const surface = revolve(profile, sides)
  const at = (i, j) => (i % sides) * around + (j % around)
  const quad = (i, j) => [at(i, j), at(i, j + 1), at(i + 1, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)]
  return {
    kind: 'concave',
    vertices: surface.flat(),
    indices: times(sides, (i) => times(around, (j) => quad(i, j))).flat(2),
    volume: 2 * Math.PI ** 2 * radius * tube ** 2,
    reach: radius + tube,
    surface,
    depthAt: ([x, y, z]) => tube - Math.hypot(Math.hypot(x, z) - radius, y),
  }
}

/** Each body's deepest point within another, averaged. */
function meanDepth(bodies) {
  const depthIn = (other, points) => {
    const [x, y, z, w] = other.quaternion
    return max(points.map((point) => other.shape.depthAt(rotate([-x, -y, -z, w], sub(point, other.position)))))
  }
  return mean(
    bodies.map((one) => {
      const points = one.shape.surface.map((point) => toWorld(one, point))
      const isNear = (other) =>
        other !== one && length(sub(one.position, other.position)) < one.shape.reach + other.shape.reach
      return max([0, ...bodies.filter(isNear).map((other) => depthIn(other, points))])
    }),
  )
}

function heapOf(shape, { count, layers, tallest }, random) {
  const pitch = 2 * shape.reach + 0.1
  const plan = grid(3, count / layers, pitch)
  const { bodies, holds, floorArea } = bin(3, plan.half, layers * pitch + 4)
  for (let i = 0; i < Math.round(count); i++) {
    const [x, y, z] = plan.at(i, 1)
    bodies.push(body('dynamic', shape, [x + random(-0.04, 0.04), y, z + random(-0.04, 0.04)], randomTurn(3, random)))
  }
  function judge({ now, before, complete }) {
    const [loose, earlier] = [now, before].map(dynamic)
    if (!complete) return [escaped(loose, holds)]
    const speed = mean(loose.map(({ position }, i) => length(sub(position, earlier[i].position)) / DT))
    return [
      atMost('overlap m', meanDepth(loose), 0.02),
      escaped(loose, holds),
      pileHeight(loose, floorArea, 1.05, tallest),
      atMost('speed m/s', speed, 0.05),
    ]
  }
  return { frames: 360, bodies, judge, onlyFor: ONLY_FOR }
}

export const cylinders = ({ scale, random }) =>
  heapOf(cylinder(0.25, 0.6), { count: 500 * scale, layers: 10, tallest: 2.5 }, random)

export const rings = ({ scale, random }) =>
  heapOf(ring(0.4, 0.1), { count: 100 * scale, layers: 11, tallest: 5.5 }, random)
