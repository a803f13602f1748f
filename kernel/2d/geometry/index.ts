// What the pipeline asks of shapes. B's pose is given in A's frame, results are in A's frame, and a.kind >= b.kind.
import { threadScratch } from '../../base/context'
import { found, LocalManifold, localManifoldAt, separationOf } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { getY, maxF32, minF32, scale, xyz, zero } from '../../base/simd'
import { HUGE, SAME_FACE } from '../../base/tolerances'
import { collideChain } from './chain-contacts'
import { GeometryKind } from './codes'
import { collideCircle, collideConvex } from './convex'
import { dot2, normalOf } from './hull'
import { Chain, Hull } from './records'

export { boundsOf } from './bounds'
export { findParts, partOf } from './chain'
export { centroidOf } from './hull'
export { planeNormal } from './convex'
export { raycast } from './raycast'

export const MAX_POINTS: i32 = 2

const nearest = threadScratch<LocalManifold>()

/**
 * Returns how many manifolds have points within the margin. With none, `found.separation` bounds the distance from
 * below.
 */
export function collide(a: Geometry, b: Geometry, rotation: v128, translation: v128, margin: f32, _cache: usize): i32 {
  if (b.kind >= GeometryKind.HalfSpace) {
    found.separation = 0
    return 0
  }
  // A tenth of the slop is too little to see. Shapes that are not much larger than the slop get less.
  const tolerance = minF32(0.1 * world.slop, maxF32(0.001 * world.slop, 0.01 * minF32(a.innerRadius, b.innerRadius)))
  const hull = changetype<Hull>(b)
  if (a.kind === GeometryKind.Chain) {
    return collideChain(changetype<Chain>(a), hull, rotation, translation, margin, tolerance)
  }
  return collideConvex(localManifoldAt(0), a, hull, rotation, translation, margin, tolerance) ? 1 : 0
}

/**
 * The distance from a hull or a half space to a hull, negative for an overlap. Sets `found.normal` and `found.point`.
 */
export function distance(a: Geometry, b: Geometry, rotation: v128, translation: v128): f32 {
  // Shapes that all but touch take their normal from a face, because the line between their nearest points is noise.
  const tolerance: f32 = 1e-6 * sqrt<f32>(dot2(translation, translation))
  collideConvex(nearest, a, changetype<Hull>(b), rotation, translation, Infinity, tolerance)
  const point = separationOf(nearest.point1) < separationOf(nearest.point0) ? nearest.point1 : nearest.point0
  found.normal = nearest.normal
  found.point = xyz(point) - scale(nearest.normal, 0.5 * separationOf(point))
  return separationOf(point)
}

/** In 2D the exact distance costs little more than a bound on it would. @inline */
export function separationBound(a: Geometry, b: Geometry, rotation: v128, translation: v128): f32 {
  return distance(a, b, rotation, translation)
}

/** From a hull or a half space. Negative inside it. */
export function distanceToPoint(geometry: Geometry, point: v128): f32 {
  if (geometry.kind === GeometryKind.HalfSpace) return getY(point)
  collideCircle(nearest, changetype<Hull>(geometry), 0, point)
  return separationOf(nearest.point0)
}

/** A chain has no inside, even when it is closed. */
export function containsPoint(geometry: Geometry, point: v128): bool {
  return geometry.kind !== GeometryKind.Chain && distanceToPoint(geometry, point) <= 0
}

/** The edge of a hull that has this normal, or -1. */
export function faceAlong(shape: Geometry, normal: v128): i32 {
  if (shape.kind !== GeometryKind.Polygon && shape.kind !== GeometryKind.Segment) return -1
  const hull = changetype<Hull>(shape)
  let best = 0
  for (let edge = 1; edge < hull.count; edge++)
    if (dot2(normalOf(hull, edge) - normalOf(hull, best), normal) > 0) best = edge
  return dot2(normalOf(hull, best), normal) > SAME_FACE ? best : -1
}

/** In 2D the only such shape is a circle, whose core is a point. @inline */
export function isRevolved(_shape: Geometry): bool {
  return false
}

/** A chain's segments are in order already, so the API builds its tree. */
export function buildMesh(_build: usize): i32 {
  return 0
}

/** In 2D the best axis is cheap, so there is no other. */
export function roughSeparation(_a: Geometry, _b: Geometry, _rotation: v128, _translation: v128, _guess: v128): f32 {
  return -HUGE
}

/** Only cannon asks, and it has three dimensions. @inline */
export function vertexCountOf(_shape: Geometry): i32 {
  return 0
}

/** @inline */
export function vertexOfHull(_shape: Geometry, _index: i32): v128 {
  return zero()
}
