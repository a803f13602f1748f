// Axes for spheres and capsules that need no search.
import { Geometry } from '../../base/records/geometry'
import {
  abs4,
  choose,
  cross,
  dot,
  getX,
  getY,
  max4,
  maxLane,
  min4,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  where,
  withW,
  xyz,
  zero,
} from '../../base/simd'
import { HUGE, TINY } from '../../base/tolerances'
import { axis, setFreeAxis } from './axis'
import { GeometryKind } from './codes'
import { halfSegmentOf, toA } from './pose'
import { Hull } from './records'
import { centroidOf } from './support'
import { nearestFraction, nearestFractions } from './segments'
import { blockIndices, clampToUnit, dots, flipBy, heightAbove, indexOfMax, laneMask, laneOfMax, unit } from './vectors'

/** Between points of the two cores. `fallback` is the normal if they are too close to give one. @inline */
function setAxisBetween(onA: v128, onB: v128, radiusA: f32, radiusB: f32, fallback: v128): void {
  const apart = onB - onA
  const square = dot(apart, apart)
  const distance = sqrt<f32>(square)
  const normal = square > TINY + 1e-12 * dot(onA, onA) ? apart / splat(distance) : fallback
  setFreeAxis(normal, onA + scale(normal, radiusA), distance - radiusA - radiusB)
}

/** A is a sphere, a capsule or a box. */
export function sphereAxis(a: Geometry, centre: v128, radius: f32): void {
  const halfExtents = a.halfExtents
  const outside = withW(abs4(centre) - halfExtents, -HUGE)
  const height = getX(maxLane(outside))
  if (height > 0) {
    const apart = flipBy(max4(zero(), outside), centre)
    const distance = sqrt<f32>(dot(apart, apart))
    if (distance > 1e-15) {
      const normal = apart / splat(distance)
      setFreeAxis(normal, centre - apart + scale(normal, a.convexRadius), distance - a.convexRadius - radius)
      return
    }
  }
  const normal = xyz(flipBy(where(laneMask(laneOfMax(outside)), splat(1)), centre))
  setFreeAxis(normal, centre + scale(normal, a.convexRadius - height), height - a.convexRadius - radius)
}

export function capsulesAxis(a: Geometry, b: Geometry): void {
  const halfB = halfSegmentOf(b)
  const spanA = a.halfExtents + a.halfExtents
  const spanB = halfB + halfB
  const startB = toA.origin - halfB
  const fractions = nearestFractions(spanA, spanB, startB + a.halfExtents)
  const onA = scale(spanA, getX(fractions)) - a.halfExtents
  const onB = startB + scale(spanB, getY(fractions))
  const across = cross(f32x4(0, 1, 0, 0), toA.y)
  const fallback = dot(across, across) > 1e-10 ? unit(across) : f32x4(1, 0, 0, 0)
  // Cores that cross are apart only by rounding errors, which point anywhere.
  const crossing = dot(onB - onA, onB - onA) < 1e-11 * (dot(spanA, spanA) + dot(spanB, spanB))
  setAxisBetween(onA, crossing ? onA : onB, a.convexRadius, b.convexRadius, fallback)
}

/** The face whose plane a point is highest above, or least deep below. */
export function highestFace(hull: Hull, point: v128): i32 {
  let best = splat(-HUGE)
  let indices = zero()
  for (let first = 0; first < hull.faceCount; first += 4) {
    const packet = hull.planePacket(first)
    const heights = dots(packet.x, packet.y, packet.z, point) - packet.offset
    indices = choose(f32x4.gt(heights, best), blockIndices(first), indices)
    best = max4(best, heights)
  }
  return min(indexOfMax(best, indices), hull.faceCount - 1)
}

/** @inline */
function liesOverFace(hull: Hull, faceIndex: i32, point: v128): bool {
  const face = hull.face(faceIndex)
  const normal = hull.plane(faceIndex)
  let previous = hull.corner(face.firstCorner + face.cornerCount - 1) - point
  let inside = splat(HUGE)
  for (let index = 0; index < face.cornerCount; index++) {
    const corner = hull.corner(face.firstCorner + index) - point
    inside = min4(inside, splat(dot(cross(previous, corner - previous), normal)))
    previous = corner
  }
  return getX(inside) >= 0
}

/** @inline */
function nearestOnEdges(hull: Hull, point: v128): v128 {
  let best = splat(HUGE)
  let halfEdges = zero()
  for (let first = 0; first < hull.edgeCount; first += 4) {
    const packet = hull.edgePacket(first)
    const spanX = packet.spanX
    const spanY = packet.spanY
    const spanZ = packet.spanZ
    let x = splatX(point) - packet.startX
    let y = splatY(point) - packet.startY
    let z = splatZ(point) - packet.startZ
    const along = clampToUnit((x * spanX + y * spanY + z * spanZ) / (spanX * spanX + spanY * spanY + spanZ * spanZ))
    x = x - along * spanX
    y = y - along * spanY
    z = z - along * spanZ
    const squares = x * x + y * y + z * z
    halfEdges = choose(f32x4.lt(squares, best), packet.halfEdge, halfEdges)
    best = min4(best, squares)
  }
  const halfEdge = hull.halfEdge(indexOfMax(-best, halfEdges))
  const start = hull.vertex(halfEdge.from)
  const span = hull.vertex(halfEdge.to) - start
  return start + scale(span, nearestFraction(span, point - start))
}

/**
 * May stop at any axis whose separation is over `limit`. Says whether it found one: a large hull's edges need a search.
 */
export function hullSphereAxis(hull: Hull, centre: v128, radius: f32, limit: f32): bool {
  const face = highestFace(hull, centre)
  const normal = xyz(hull.plane(face))
  const height = heightAbove(hull.plane(face), centre)
  setFreeAxis(normal, centre - scale(normal, height), height - radius)
  if (height < 0 || axis.separation > limit || liesOverFace(hull, face, centre)) return true
  if (!hull.edgeCount) return false
  setAxisBetween(nearestOnEdges(hull, centre), centre, 0, radius, normal)
  return true
}

/**
 * A is a box or a triangle. The axis of a capsule's nearer end is the capsule's own, if its core leads away along that axis.
 * Says whether it does.
 */
export function capsuleEndAxis(a: Geometry, capsule: Geometry, limit: f32): bool {
  const half = halfSegmentOf(capsule)
  const away = dot(half, toA.origin - centroidOf(a)) < 0 ? -half : half
  if (a.kind === GeometryKind.Box) sphereAxis(a, toA.origin - away, capsule.convexRadius)
  else hullSphereAxis(changetype<Hull>(a), toA.origin - away, capsule.convexRadius, limit)
  return axis.separation > -0.5 * capsule.convexRadius && dot(axis.normal, away) >= 0
}
