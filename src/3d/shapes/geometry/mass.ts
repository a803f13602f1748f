import type { Polytope } from '../../../bridge/geometry-3d'
import type { MassData } from '../../../core/geometry'
import { cross, dot, minus, plus, type Point, times } from './points'

/** For a shape that is symmetric about its own axes. */
export function symmetricMass(volume: number, xx: number, yy: number, zz: number): MassData {
  return { volume, centre: [0, 0, 0], inertia: [xx, yy, zz, 0, 0, 0] }
}

/**
 * From ∫ 1, ∫ x and ∫ x xᵀ over a solid, the last as xx, yy, zz, xy, yz, zx. The inertia is about the centroid, and is
 * scaled as if each unit of length were `unit` long.
 */
export function massFromMoments(volume: number, first: Point, second: readonly number[], unit = 1): MassData {
  const centre = times(first, 1 / volume)
  const [xx, yy, zz, xy, yz, zx] = second.map(
    (product, at) => (product / volume - centre[at % 3] * centre[at < 3 ? at : (at + 1) % 3]) * unit * unit,
  )
  return { volume, centre, inertia: [yy + zz, zz + xx, xx + yy, -xy, -yz, -zx] }
}

/**
 * The solid inside a closed surface of either winding, as a sum of signed tetrahedra from `apex`, a point nearby.
 * With corners 0, a, b, c and s = a + b + c, one has ∫ x xᵀ = (a aᵀ + b bᵀ + c cᵀ + s sᵀ) × volume / 20.
 */
export function enclosedMass(
  apex: Point,
  forEachTriangle: (visit: (a: Point, b: Point, c: Point) => void) => void,
): MassData {
  let volume = 0
  let moment: Point = [0, 0, 0]
  // As xx, yy, zz, xy, yz, zx.
  const products = [0, 0, 0, 0, 0, 0]
  forEachTriangle((...corners) => {
    const [a, b, c] = corners.map((corner) => minus(corner, apex))
    const sum = plus(plus(a, b), c)
    const share = dot(a, cross(b, c)) / 6
    volume += share
    moment = plus(moment, times(sum, share / 4))
    for (const point of [a, b, c, sum]) {
      for (let axis = 0; axis < 3; axis++) {
        products[axis] += (share / 20) * point[axis] * point[axis]
        products[axis + 3] += (share / 20) * point[axis] * point[(axis + 1) % 3]
      }
    }
  })
  const { centre, inertia } = massFromMoments(volume, moment, products)
  return { volume: Math.abs(volume), centre: plus(centre, apex), inertia }
}

export function polytopeMass({ points, faces }: Polytope): MassData {
  return enclosedMass(points[0], (visit) => {
    for (const face of faces) {
      for (let at = 2; at < face.length; at++) visit(points[face[0]], points[face[at - 1]], points[face[at]])
    }
  })
}
