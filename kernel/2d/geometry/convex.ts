// Manifolds of convex shapes and half spaces.
import { found, LocalManifold, separationOf, splatSeparation, withSeparation } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { choose, maxF32, minF32, scale, splat, zero } from '../../base/simd'
import { TINY } from '../../base/tolerances'
import { invert, perpendicular, rotate, unrotate } from '../maths'
import { GeometryKind } from './codes'
import {
  dot2,
  edgeAgainst,
  edgeBefore,
  indexOf,
  normalOf,
  scoreOf,
  separatingEdge,
  vertexAfter,
  vertexOf,
} from './hull'
import { Hull } from './records'

/** @inline */
export function planeNormal(): v128 {
  return f32x4(0, 1, 0, 0)
}

/** @inline */
function clampToUnit(value: f32): f32 {
  return minF32(1, maxF32(0, value))
}

/** The contact point for a point of one core that is `height` along the normal from the other core. @inline */
function contactPoint(point: v128, normal: v128, height: f32, ownRadius: f32, bothRadii: f32): v128 {
  const separation = height - bothRadii
  return withSeparation(point - scale(normal, ownRadius + 0.5 * separation), separation)
}

/** @inline */
export function minSeparation(manifold: LocalManifold): f32 {
  return minF32(separationOf(manifold.point0), separationOf(manifold.point1))
}

/** A manifold of one point holds it twice, so that `minSeparation` need not look at the count. @inline */
export function setSinglePoint(manifold: LocalManifold, point: v128): void {
  manifold.point0 = point
  manifold.point1 = point
  manifold.count = 1
}

/** Drops the points beyond the margin, and says whether any is left. @inline */
export function trim(manifold: LocalManifold, margin: f32): bool {
  const near0 = f32x4.le(splatSeparation(manifold.point0), splat(margin))
  const near1 = f32x4.le(splatSeparation(manifold.point1), splat(margin))
  manifold.point0 = choose(near0, manifold.point0, manifold.point1)
  manifold.point1 = choose(near1, manifold.point1, manifold.point0)
  manifold.count = 1 + ((manifold.count >> 1) & i32x4.extract_lane(v128.and(near0, near1), 0))
  return v128.any_true(v128.or(near0, near1))
}

/**
 * Makes a manifold of the part of an edge, from `low` to `high`, that lies over a face. The face passes through
 * `origin` and spans `lower` to `upper` along its tangent. If no part does, returns false and uses the edge's nearer
 * end.
 * @inline
 */
function clipEdge(
  out: LocalManifold,
  origin: v128,
  normal: v128,
  lower: f32,
  upper: f32,
  low: v128,
  high: v128,
  edgeRadius: f32,
  bothRadii: f32,
  tolerance: f32,
): bool {
  const tangent = perpendicular(normal)
  const lowPlace = dot2(low - origin, tangent)
  const highPlace = dot2(high - origin, tangent)
  const span = maxF32(TINY, highPlace - lowPlace)
  const first = low + scale(high - low, clampToUnit((lower - lowPlace) / span))
  const second = high + scale(low - high, clampToUnit((highPlace - upper) / span))
  const point0 = contactPoint(first, normal, dot2(first - origin, normal), edgeRadius, bothRadii)
  const point1 = contactPoint(second, normal, dot2(second - origin, normal), edgeRadius, bothRadii)
  const overlap = minF32(upper, highPlace) - maxF32(lower, lowPlace)
  out.normal = normal
  out.point0 = point0
  out.point1 = point1
  out.count = 2
  if (overlap <= tolerance) setSinglePoint(out, separationOf(point1) < separationOf(point0) ? point1 : point0)
  return lowPlace <= upper && highPlace >= lower
}

/** `clipEdge` for the edge of a hull that looks toward the face. */
export function clipHull(
  out: LocalManifold,
  origin: v128,
  normal: v128,
  lower: f32,
  upper: f32,
  hull: Hull,
  rotation: v128,
  translation: v128,
  tolerance: f32,
): bool {
  const edge = edgeAgainst(hull, unrotate(rotation, normal))
  const low = rotate(rotation, vertexAfter(hull, edge)) + translation
  const high = rotate(rotation, vertexOf(hull, edge)) + translation
  return clipEdge(out, origin, normal, lower, upper, low, high, hull.convexRadius, hull.convexRadius, tolerance)
}

/** @inline */
export function collideCircle(out: LocalManifold, a: Hull, radius: f32, centre: v128): void {
  let normal = planeNormal()
  let height: f32 = 0
  let offset = centre
  if (a.kind !== GeometryKind.Circle) {
    const best = edgeBefore(a, centre)
    const edge = indexOf(best)
    const fromStart = centre - vertexOf(a, edge)
    const fromEnd = centre - vertexAfter(a, edge)
    normal = normalOf(a, edge)
    height = scoreOf(best)
    offset = zero()
    if (height > 0 || a.count === 2) {
      const tangent = perpendicular(normal)
      if (dot2(fromStart, tangent) < 0) offset = fromStart
      else if (dot2(fromEnd, tangent) > 0) offset = fromEnd
    }
  }
  const squared = dot2(offset, offset)
  if (squared > TINY) {
    height = sqrt<f32>(squared)
    normal = scale(offset, 1 / height)
  }
  out.normal = normal
  setSinglePoint(out, contactPoint(centre, normal, height, radius, radius + a.convexRadius))
}

/**
 * The edge of greatest separation is the face, and the other hull's opposing edge is clipped to it. If the cores are
 * apart, their nearest points are on those two edges too, though maybe past the face's end: then corner meets corner.
 * Returns false, with a lower bound in `found.separation`, for hulls that are clearly beyond the margin.
 * @inline
 */
function collideHulls(
  out: LocalManifold,
  a: Hull,
  b: Hull,
  rotation: v128,
  translation: v128,
  margin: f32,
  tolerance: f32,
): bool {
  const bothRadii = a.convexRadius + b.convexRadius
  const bestA = separatingEdge(a, b, rotation, translation)
  found.separation = scoreOf(bestA) - bothRadii
  if (found.separation > margin) return false
  const bestB = separatingEdge(b, a, invert(rotation), -unrotate(rotation, translation))
  const coreSeparation = maxF32(scoreOf(bestA), scoreOf(bestB))
  found.separation = coreSeparation - bothRadii
  if (found.separation > margin) return false

  // A's face wins ties, so that two faces at rest do not take turns.
  // Which one wins is a coin toss in a pile, so masks do the choosing and not branches.
  const flipped = scoreOf(bestB) > scoreOf(bestA) + tolerance
  const flip = i32x4.splat(-i32(flipped))
  const face = indexOf(choose(flip, bestB, bestA))
  const opposing = select<Hull>(a, b, flipped)
  const ownNormal = normalOf(select<Hull>(b, a, flipped), face)
  const turned = rotate(choose(flip, rotation, invert(rotation)), ownNormal)
  const normal = choose(flip, turned, ownNormal)
  const edge = edgeAgainst(opposing, turned)
  const edgeA = select<i32>(edge, face, flipped)
  const edgeB = select<i32>(face, edge, flipped)
  const startA = vertexOf(a, edgeA)
  const endA = vertexAfter(a, edgeA)
  const startB = rotate(rotation, vertexOf(b, edgeB)) + translation
  const endB = rotate(rotation, vertexAfter(b, edgeB)) + translation
  const start = choose(flip, startB, startA)
  const end = choose(flip, endB, endA)
  const low = choose(flip, endA, endB)
  const high = choose(flip, startA, startB)
  const tangent = perpendicular(normal)
  const width = dot2(end - start, tangent)
  const overlaps = clipEdge(out, start, normal, 0, width, low, high, opposing.convexRadius, bothRadii, tolerance)

  // Two segments on one line have no separating edge, however far apart they are.
  if (
    overlaps
      ? minSeparation(out) > found.separation + tolerance && coreSeparation > 0
      : coreSeparation > 0 || a.count + b.count === 4
  ) {
    const along = high - low
    const pastEnd = overlaps ? dot2(along, normal) < 0 : dot2(low - start, tangent) > 0
    const corner = pastEnd ? end : start
    const nearest = low + scale(along, clampToUnit(dot2(corner - low, along) / dot2(along, along)))
    const distance = sqrt<f32>(dot2(nearest - corner, nearest - corner))
    if (distance > tolerance && (!overlaps || distance - bothRadii + tolerance < minSeparation(out))) {
      out.normal = scale(nearest - corner, 1 / distance)
      setSinglePoint(out, contactPoint(nearest, out.normal, distance, opposing.convexRadius, bothRadii))
    }
  }
  out.normal = choose(flip, zero() - out.normal, out.normal)
  return true
}

/**
 * Fills in the manifold of a hull or a half space with a hull, and says whether it has a point within the margin.
 * Either way `found.separation` is a lower bound on their distance. Lengths within `tolerance` of each other count as
 * equal.
 */
export function collideConvex(
  out: LocalManifold,
  a: Geometry,
  b: Hull,
  rotation: v128,
  translation: v128,
  margin: f32,
  tolerance: f32,
): bool {
  if (a.kind === GeometryKind.HalfSpace) {
    clipHull(out, zero(), planeNormal(), -Infinity, Infinity, b, rotation, translation, tolerance)
    found.separation = minSeparation(out)
  } else if (b.kind === GeometryKind.Circle) {
    collideCircle(out, changetype<Hull>(a), b.convexRadius, translation)
    found.separation = separationOf(out.point0)
    return found.separation <= margin
  } else if (!collideHulls(out, changetype<Hull>(a), b, rotation, translation, margin, tolerance)) return false
  return trim(out, margin)
}
