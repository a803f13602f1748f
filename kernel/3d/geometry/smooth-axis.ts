// The axis of two cores, where one is a cylinder's or a rounded polytope's. A search on a curved surface ends only near the
// answer. So the axes that flat faces and straight edges would have are tried afterwards, since those are exact.
import { Geometry } from '../../base/records/geometry'
import { cross, dot, maxF32, scale } from '../../base/simd'
import { NEARLY_FLAT, SEPARATION_ROUNDING, TINY } from '../../base/tolerances'
import { axis, setFreeAxis } from './axis'
import { findPenetration } from './epa'
import { featuresOfA, featuresOfB, findFeaturesOfA, findFeaturesOfB } from './features'
import { findNearestPoints } from './gjk'
import { sizeOf, toA, tolerances } from './pose'
import { betweenCentroids, supportAgainst, supportPoint } from './support'
import { unit } from './vectors'

const MAX_SHIFTS = 3

/** Of A's core and the whole of B, as the searches give it. */
export function separationAlong(a: Geometry, b: Geometry, normal: v128): f32 {
  return dot(supportAgainst(b, normal) - supportPoint(a, normal), normal) - b.convexRadius
}

/** Takes a direction near the axis in its place, if that shows as wide a separation. */
function offer(a: Geometry, b: Geometry, direction: v128, noise: f32): void {
  const square = dot(direction, direction)
  const along = dot(direction, axis.normal)
  if (!(square > TINY && along * along > NEARLY_FLAT * NEARLY_FLAT * square)) return
  const normal = unit(along > 0 ? direction : -direction)
  const separation = separationAlong(a, b, normal)
  if (separation >= axis.separation - noise) setFreeAxis(normal, axis.point, separation)
}

/** @inline */
function acrossEdge(span: v128): v128 {
  return axis.normal - scale(span, dot(span, axis.normal) / (dot(span, span) + TINY))
}

/** The later axes need less of the search to be right, so they win a tie. */
function polish(a: Geometry, b: Geometry): void {
  const noise: f32 = SEPARATION_ROUNDING * (sizeOf(a) + sizeOf(b))
  findFeaturesOfA(a, axis.normal)
  findFeaturesOfB(b, axis.normal)
  axis.separation = separationAlong(a, b, axis.normal)
  offer(a, b, acrossEdge(featuresOfA.span), noise)
  offer(a, b, acrossEdge(featuresOfB.span), noise)
  offer(a, b, cross(featuresOfA.span, featuresOfB.span), noise)
  offer(a, b, featuresOfB.normal, noise)
  offer(a, b, featuresOfA.normal, noise)
}

/** It may stop at any axis whose separation is over `limit`. */
export function searchSmoothly(a: Geometry, b: Geometry, limit: f32): void {
  if (!findNearestPoints(a, b, betweenCentroids(a, b), limit)) findPenetration(a, b)
  if (axis.separation <= limit) polish(a, b)
}

/**
 * Improves on the present axis, and says whether that has settled it. Cores that overlap a little are drawn apart along it, so
 * that they have nearest points: the normal there is a better axis. That is much cheaper than the expanding polytope.
 */
export function followAxis(a: Geometry, b: Geometry, limit: f32): bool {
  const origin = toA.origin
  const clearance: f32 = 2 * tolerances.tie - b.convexRadius
  for (let shifts = 0; shifts < MAX_SHIFTS && axis.separation > -b.innerRadius; shifts++) {
    const shift = maxF32(0, clearance - axis.separation)
    toA.origin = origin + scale(axis.normal, shift)
    const areApart = findNearestPoints(a, b, axis.normal, limit + shift)
    toA.origin = origin
    if (!areApart) return false
    axis.separation = separationAlong(a, b, axis.normal)
    if (axis.separation > limit) return true
    if (shift > 0 && (shift > tolerances.shallow || axis.separation > clearance)) continue
    polish(a, b)
    return true
  }
  return false
}
