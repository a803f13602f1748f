// Slow, plain geometry to check the kernel against. A solid is { points, faces, rounding }.
import { Box, Capsule, ConvexPolyhedron, Cylinder, Sphere, Vec3 } from 'clatter-physics/3d'
import { cross, dot, norm as length, rotate, scale, sub as subtract, unit } from '../laws/math.js'

export { cross, dot, length, rotate, scale, subtract, unit }

export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]

/** A seeded source of numbers, directions and rotations. */
export function randomSource(seed) {
  const random = (low = 0, high = 1) => {
    seed = (seed + 0x6d2b79f5) | 0
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1)
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61)
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32
  }
  random.pick = (items) => items[Math.floor(random(0, items.length))]
  random.point = (reach) => [random(-reach, reach), random(-reach, reach), random(-reach, reach)]
  random.direction = () => unit(random.point(1))
  /** Half of them are square to the axes, or very nearly, which is where ties are. */
  random.rotation = () => {
    const square = random.pick([
      [0, 0, 0, 1],
      [1, 0, 0, 1],
      [0, 1, 0, 1],
      [0, 0, 1, 1],
      [0, 1, 0, 1 + Math.SQRT2],
    ])
    const noise = random.pick([0, 1e-6, 1e-3, 0.05, 9, 9, 9, 9])
    const parts = square.map((part) => part + random(-noise, noise))
    return parts.map((part) => part / Math.hypot(...parts))
  }
  return random
}

/** Makers of each kind of convex shape, about a metre across. */
export const MAKERS = {
  sphere: (random) => new Sphere(random(0.1, 0.6)),
  capsule: (random) => new Capsule(random(0.1, 0.4), random(0.2, 1.2)),
  box: (random) => new Box(new Vec3(...[0, 1, 2].map(() => random.pick([0.5, random(0.05, 0.7)])))),
  hull: (random) => {
    const centre = random.point(0.3)
    const count = random.pick([4, 6, 12])
    return ConvexPolyhedron.fromPoints(Array.from({ length: count }, () => add(centre, random.point(0.6))).flat())
  },
  cylinder: (random) => new Cylinder(random.pick([0, 0.2, 0.4]), 0.4, random(0.2, 1), random.pick([3, 6, 9])),
  'large hull': (random) =>
    random() < 0.5
      ? new Cylinder(0.4, 0.4, random(0.2, 1), 34)
      : ConvexPolyhedron.fromPoints(Array.from({ length: 70 }, () => scale(random.direction(), 0.5)).flat()),
}

export function solidOf(shape, position = [0, 0, 0], rotation = [0, 0, 0, 1]) {
  const { vertices, faces = [] } = shape.convexPolyhedronRepresentation ?? shape
  const half = (shape.length ?? 0) / 2
  const points = vertices?.map((vertex) => vertex.toArray()) ?? [-half, half].map((y) => [0, y, 0])
  return { points: points.map((point) => add(position, rotate(rotation, point))), faces, rounding: shape.radius ?? 0 }
}

export const pointSolid = (point) => ({ points: [point, point], faces: [], rounding: 0 })

function edgesOf({ points, faces }) {
  const pairs = faces.length ? faces.flatMap((face) => face.map((from, at) => [from, face.at(at - 1)])) : [[0, 1]]
  const once = faces.length > 1 ? pairs.filter(([from, to]) => from < to) : pairs
  return once.map(([from, to]) => ({ start: points[from], span: subtract(points[to], points[from]) }))
}

export function normalsOf({ points, faces }) {
  return faces.map((face) =>
    face.reduce((sum, corner, at) => add(sum, cross(points[face.at(at - 1)], points[corner])), [0, 0, 0]),
  )
}

/** How far B is beyond A along a unit direction. */
export function gapAlong(a, b, direction) {
  let top = -Infinity
  let bottom = Infinity
  for (const point of a.points) top = Math.max(top, dot(point, direction))
  for (const point of b.points) bottom = Math.min(bottom, dot(point, direction))
  return bottom - top - a.rounding - b.rounding
}

/** The distance, or minus the depth: the widest gap along any direction that two faces, edges or corners define. */
export function signedDistance(a, b) {
  let widest = -Infinity
  const attempt = (direction) => {
    if (length(direction) < 1e-12) return
    widest = Math.max(widest, gapAlong(a, b, unit(direction)), gapAlong(a, b, scale(unit(direction), -1)))
  }
  const [edgesA, edgesB] = [edgesOf(a), edgesOf(b)]
  for (const normal of [[1, 0, 0], ...normalsOf(a), ...normalsOf(b)]) attempt(normal)
  for (const first of edgesA) for (const second of edgesB) attempt(cross(first.span, second.span))
  if (widest + a.rounding + b.rounding < 0 && a.faces.length + b.faces.length) return widest
  for (const first of a.points) for (const second of b.points) attempt(subtract(second, first))
  for (const [edges, points] of [
    [edgesA, b.points],
    [edgesB, a.points],
  ]) {
    for (const { start, span } of edges)
      for (const point of points) attempt(cross(span, cross(span, subtract(point, start))))
  }
  return widest
}
