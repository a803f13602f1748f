// What the geometries share in taking a scale.
import type { MassData } from '../../core/geometry'
import type { Hull } from './geometry/hull'
import { dot, type Point, unit } from './geometry/points'

/** A scale that was taken out of a matrix has the rounding errors of 32 bits. */
const SAME_FACTOR = 1e-5

export const stretch = (point: Point, scale: Point): Point => point.map((value, axis) => value * scale[axis])

export const isMirror = ([x, y, z]: Point): boolean => x * y * z < 0

export function areEqualFactors(a: number, b: number): boolean {
  return Math.abs(Math.abs(a) - Math.abs(b)) <= SAME_FACTOR * Math.abs(a)
}

/** For `Geometry.scaleNeeded`. */
export function uniformScaleNeeded([x, y, z]: Point, what: string): string | undefined {
  return areEqualFactors(x, y) && areEqualFactors(x, z) ? undefined : `of one size along all three axes for ${what}`
}

/** A shape may be given a radius after its scale was checked. The least factor then counts. */
export const roundFactorOf = (scale: Point): number => Math.min(...scale.map(Math.abs))

/** Each second moment ∫ xᵢ xⱼ grows by the factors of its two axes. */
export function scaledMass({ volume, centre, inertia: [xx, yy, zz, xy, yz, zx] }: MassData, scale: Point): MassData {
  const [x, y, z] = scale
  const [a, b, c] = [xx, yy, zz].map((moment, axis) => ((xx + yy + zz) / 2 - moment) * scale[axis] * scale[axis])
  return {
    volume: volume * Math.abs(x * y * z),
    centre: stretch(centre, scale),
    inertia: [b + c, c + a, a + b, xy * x * y, yz * y * z, zx * z * x],
  }
}

/** It has the same faces, so nothing is searched for again. */
export function scaledHull(hull: Hull, scale: Point): Hull {
  const points = hull.points.map((point) => stretch(point, scale))
  const faces = isMirror(scale) ? hull.faces.map((face) => [...face].reverse()) : hull.faces
  const planes = hull.planes.map((plane, index) => {
    const normal = unit(scale.map((factor, axis) => plane[axis] / factor))
    return [...normal, faces[index].reduce((max, corner) => Math.max(max, dot(normal, points[corner])), -Infinity)]
  })
  return { points, faces, planes, sources: hull.sources }
}
