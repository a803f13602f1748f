// Slow, plain geometry for curved shapes. A solid is its support function: how far it reaches along a unit direction.
import { Box, ConvexPolyhedron, SmoothCylinder, Vec3 } from 'clatter-physics/3d'
import { add, cross, dot, length, MAKERS, rotate, scale, solidOf, unit } from './reference.js'

const rounding = (random) => ({ radius: random.pick([0.002, random(0.02, 0.3)]) })

export const SMOOTH_MAKERS = {
  'true cylinder': (random) => {
    const radius = random.pick([0.4, random(0.1, 0.7)])
    return new SmoothCylinder(radius, radius, random.pick([0.05, random(0.2, 1.4)]))
  },
  cone: (random) => {
    const radii = [random.pick([0, random(0.05, 0.5)]), random(0.2, 0.7)]
    return new SmoothCylinder(...(random() < 0.5 ? radii : radii.reverse()), random(0.2, 1.2))
  },
  'rounded cylinder': (random) => new SmoothCylinder(random.pick([0, 0.3]), 0.3, random(0.1, 1), rounding(random)),
  'rounded box': (random) => new Box(new Vec3(random(0.05, 0.5), random(0.05, 0.5), 0.3), rounding(random)),
  'rounded hull': (random) => ConvexPolyhedron.fromPoints(MAKERS.hull(random).vertices, rounding(random)),
}

export function reachOf(shape, position = [0, 0, 0], rotation = [0, 0, 0, 1]) {
  const grown = shape.convexRadius ?? shape.radius
  if (shape instanceof SmoothCylinder) {
    const axis = rotate(rotation, [0, 1, 0])
    return (direction) => {
      const [along, across] = [(dot(axis, direction) * shape.height) / 2, length(cross(axis, direction))]
      const rims = [shape.radiusTop * across + along, shape.radiusBottom * across - along]
      return dot(position, direction) + Math.max(...rims) + grown
    }
  }
  return reachOfPoints(solidOf(shape, position, rotation).points, grown)
}

export function reachOfPoints(points, grown = 0) {
  return (direction) => points.reduce((most, point) => Math.max(most, dot(point, direction)), -Infinity) + grown
}

export const gapAlong = (a, b, direction) => -b(scale(direction, -1)) - a(direction)

/** The widest gap that a random search finds, from the best of many directions. The true one is no less. */
export function widestGap(a, b, random, hints = []) {
  const starts = [...hints, ...Array.from({ length: 60 }, random.direction)]
  let best = starts.reduce((p, q) => (gapAlong(a, b, q) > gapAlong(a, b, p) ? q : p))
  let widest = gapAlong(a, b, best)
  for (let step = 0.5; step > 1e-5; step *= 0.975) {
    const direction = unit(add(best, random.point(step)))
    const gap = gapAlong(a, b, direction)
    if (gap > widest) [best, widest] = [direction, gap]
  }
  return widest
}
