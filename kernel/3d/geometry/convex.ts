// Contact between any two convex shapes: find the axis, then the points along it.
import { found, localManifoldAt } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { dot, maxF32, xyz, zero } from '../../base/simd'
import { NEARLY_FLAT, SAME_AXIS } from '../../base/tolerances'
import { axis, AxisKind, growAxis, setFreeAxis } from './axis'
import { addCandidate, candidates, contactPoint, deepestSeparation, reduce, tiltSeparations } from './candidates'
import { clipHull, clipRound } from './clip'
import { GeometryKind } from './codes'
import { findPenetration } from './epa'
import { findNearestPoints } from './gjk'
import { halfSegmentOf, toA, toB, tolerances } from './pose'
import { Hull, isSmooth } from './records'
import { capsuleEndAxis, capsulesAxis, hullSphereAxis, sphereAxis } from './round'
import { clipSideBySide } from './segments'
import { locateCrossing, searchAxes, takeEdges, takeFace } from './separating-axes'
import { followAxis, searchSmoothly, separationAlong } from './smooth-axis'
import { clipSmooth, clipSmoothToFace, growCandidates } from './smooth-points'
import { betweenCentroids, supportFace, supportHalfEdge } from './support'

/** With more pairs of edges than this, searching beats trying every axis. */
const MAX_EDGE_PAIRS: i32 = 2400

/** What a pair of hulls remembers: its last axis. */
@unmanaged
class AxisCache {
  kind!: i32
  first!: i32
  second!: i32
}

/** The true distance or depth of a polytope or a cylinder and another shape, as a free axis. */
export function searchExactly(a: Geometry, b: Geometry, limit: f32): void {
  if (isSmooth(a) || isSmooth(b)) {
    searchSmoothly(a, b, limit + a.convexRadius)
    return growAxis(a.convexRadius)
  }
  if (b.kind === GeometryKind.Capsule && a.kind !== GeometryKind.Hull && capsuleEndAxis(a, b, limit)) return
  if (!findNearestPoints(a, b, betweenCentroids(a, b), limit)) findPenetration(a, b)
}

/**
 * Sets the axis. It may be any whose separation is over `limit`, and a face may be preferred to an axis that is better
 * by `tieMargin`.
 */
export function findAxis(a: Geometry, b: Geometry, limit: f32, tieMargin: f32): void {
  const hullA = changetype<Hull>(a)
  const hullB = changetype<Hull>(b)
  if (isSmooth(a) || isSmooth(b)) return searchExactly(a, b, limit)
  if (b.kind === GeometryKind.Sphere) {
    if (a.kind <= GeometryKind.Box) return sphereAxis(a, toA.origin, b.convexRadius)
    if (hullSphereAxis(hullA, toA.origin, b.convexRadius, limit)) return
  } else if (a.kind === GeometryKind.Capsule) {
    return capsulesAxis(a, b)
  } else if (b.kind !== GeometryKind.Capsule) {
    const pairs = hullA.edgeCount * hullB.edgeCount
    if (pairs > 0 && pairs <= MAX_EDGE_PAIRS) return searchAxes(hullA, hullB, limit, tieMargin)
  }
  searchExactly(a, b, limit)
}

/** Adds the axis's own point, unless the candidates from `first` on already come as near. */
export function ensureNearestPoint(first: i32): void {
  if (deepestSeparation(first) > axis.separation + tolerances.tie)
    addCandidate(contactPoint(axis.point, axis.normal, axis.separation))
}

function addCapsulePoints(a: Geometry, b: Geometry, margin: f32): void {
  const normal = axis.normal
  const first = candidates.length
  let start = -a.halfExtents
  let end = a.halfExtents
  if (a.kind !== GeometryKind.Capsule) {
    const hull = changetype<Hull>(a)
    const face = supportFace(hull, normal)
    const cosine = dot(hull.plane(face), normal)
    if (cosine > NEARLY_FLAT) {
      clipRound(hull, face, b, margin)
      tiltSeparations(first, cosine)
      if (candidates.length > first) return
    }
    const halfEdge = hull.halfEdge(supportHalfEdge(hull, normal))
    start = hull.vertex(halfEdge.from)
    end = hull.vertex(halfEdge.to)
  }
  const half = halfSegmentOf(b)
  clipSideBySide(start, end - start, a.convexRadius, toA.origin - half, half + half, b.convexRadius, normal, margin)
}

/** For an axis that is not known to be a face's. */
function addNearlyFlatPoints(a: Hull, b: Hull, margin: f32): void {
  const first = candidates.length
  const againstB = -toB.rotate(axis.normal)
  const faceA = supportFace(a, axis.normal)
  const faceB = supportFace(b, againstB)
  const cosineA = dot(a.plane(faceA), axis.normal)
  const cosineB = dot(b.plane(faceB), againstB)
  const cosine = maxF32(cosineA, cosineB)
  if (!(cosine > NEARLY_FLAT)) return
  const onB = cosineB > cosineA && cosineA < SAME_AXIS
  clipHull(onB ? b : a, onB ? faceB : faceA, onB ? a : b, onB, margin + a.convexRadius + b.convexRadius)
  const normal = onB ? -toA.rotate(b.plane(faceB)) : xyz(a.plane(faceA))
  if (a.convexRadius + b.convexRadius > 0) growCandidates(first, normal, a, b)
  tiltSeparations(first, cosine)
  if (cosine < SAME_AXIS || candidates.length === first) return
  axis.kind = onB ? AxisKind.FaceOfB : AxisKind.FaceOfA
  axis.first = onB ? faceB : faceA
  axis.normal = normal
}

function addSmoothPoints(a: Geometry, b: Geometry, margin: f32): void {
  const first = candidates.length
  if (b.kind >= GeometryKind.Box) addNearlyFlatPoints(changetype<Hull>(a), changetype<Hull>(b), margin)
  if (candidates.length === first) clipSmooth(a, b, axis.normal, margin)
}

/** @inline */
function addFacePoints(a: Hull, b: Hull, margin: f32): void {
  const onB = axis.kind === AxisKind.FaceOfB
  clipHull(onB ? b : a, axis.first, onB ? a : b, onB, margin)
}

/** Drops a face's points if the shapes are about to touch and the points are much further apart than the face is. */
export function keepsFacePoints(first: i32): bool {
  const isClose = axis.separation > 0 && axis.separation < 2 * tolerances.shallow
  if (isClose && deepestSeparation(first) > axis.separation + tolerances.shallow) candidates.length = first
  return candidates.length > first
}

/**
 * Adds the contact points for an axis whose separation is within the margin. Where the nearest parts turn out to be a
 * corner and an edge or another corner, which no separating axis describes, the axis is replaced. There may then be no
 * points.
 */
export function addPointsAlongAxis(a: Geometry, b: Geometry, margin: f32): void {
  const first = candidates.length
  const hullA = changetype<Hull>(a)
  const hullB = changetype<Hull>(b)
  if (axis.kind !== AxisKind.Free) {
    if (axis.kind !== AxisKind.Edges) {
      addFacePoints(hullA, hullB, margin)
      if (keepsFacePoints(first)) return
    }
    if (axis.kind !== AxisKind.Edges || (!locateCrossing(hullA, hullB) && axis.separation > 0))
      searchExactly(a, b, margin)
    if (!(axis.separation <= margin)) return
  }
  if (isSmooth(a) || isSmooth(b)) addSmoothPoints(a, b, margin)
  else if (b.kind === GeometryKind.Capsule) addCapsulePoints(a, b, margin)
  else if (b.kind !== GeometryKind.Sphere) addNearlyFlatPoints(hullA, hullB, margin)
  ensureNearestPoint(first)
}

/**
 * Tries the last step's axis, and says whether it settles the matter. It does if it still parts the hulls. It also
 * does if they have points that are as near as the axis allows, since no other axis can then show a wider separation.
 */
function reuseAxis(a: Hull, b: Hull, margin: f32, cached: AxisCache): bool {
  const kind = cached.kind
  if (kind <= AxisKind.Free || kind > AxisKind.Edges) return false
  // The shapes may have been edited since, or the cache read from bytes, so the indices are checked.
  if (kind === AxisKind.Edges) {
    if (<u32>cached.first >= <u32>a.halfEdgeCount || <u32>cached.second >= <u32>b.halfEdgeCount) return false
    if (!takeEdges(a, cached.first, b, cached.second)) return false
    if (axis.separation > margin) return true
    if (!(axis.separation > -tolerances.shallow && locateCrossing(a, b))) return false
    addNearlyFlatPoints(a, b, margin)
    ensureNearestPoint(0)
    return true
  }
  const owner = kind === AxisKind.FaceOfA ? a : b
  if (<u32>cached.first >= <u32>owner.faceCount) return false
  takeFace(owner, cached.first, kind === AxisKind.FaceOfA ? b : a, kind)
  if (axis.separation > margin) return true
  if (!(axis.separation > -tolerances.shallow)) return false
  addFacePoints(a, b, margin)
  if (deepestSeparation(0) <= axis.separation + tolerances.tie) return true
  candidates.length = 0
  return false
}

/** Makes the candidates into a manifold along the axis, and returns the number of manifolds. */
export function finishManifold(): i32 {
  if (!candidates.length) {
    found.separation = maxF32(0, axis.separation)
    return 0
  }
  reduce(localManifoldAt(0), axis.normal, 0, true)
  return 1
}

/** As `reuseAxis` does, for a smooth shape on a face of A that the axis is the normal of. */
function restsOnFace(a: Hull, b: Geometry, margin: f32): bool {
  const face = supportFace(a, axis.normal)
  const separation = axis.separation - a.convexRadius
  if (!(separation > -tolerances.shallow) || v128.any_true(f32x4.ne(xyz(a.plane(face)), axis.normal))) return false
  clipSmoothToFace(a, face, b, margin)
  if (deepestSeparation(0) <= separation + 0.1 * tolerances.tie) return true
  candidates.length = 0
  return false
}

/** The pair remembers its last normal. */
function collideSmooth(a: Geometry, b: Geometry, margin: f32, cache: usize): i32 {
  const last = v128.load(cache)
  const limit = margin + a.convexRadius
  // It is zero at first, and may be anything if it was read from bytes.
  const isKnown = abs<f32>(dot(last, last) - 1) < 1e-4
  if (isKnown) setFreeAxis(last, zero(), separationAlong(a, b, last))
  if (!(isKnown && axis.separation > limit)) {
    if (isKnown && a.kind >= GeometryKind.Box && restsOnFace(changetype<Hull>(a), b, margin)) return finishManifold()
    if (!(isKnown && followAxis(a, b, limit))) searchSmoothly(a, b, limit)
  }
  growAxis(a.convexRadius)
  if (axis.separation <= margin) addPointsAlongAxis(a, b, margin)
  v128.store(cache, axis.normal)
  return finishManifold()
}

export function collideConvex(a: Geometry, b: Geometry, margin: f32, cache: usize): i32 {
  if (isSmooth(a) || isSmooth(b)) return collideSmooth(a, b, margin, cache)
  const cached = changetype<AxisCache>(cache)
  if (b.kind < GeometryKind.Box || !reuseAxis(changetype<Hull>(a), changetype<Hull>(b), margin, cached)) {
    findAxis(a, b, margin, tolerances.tie)
    if (axis.separation <= margin) addPointsAlongAxis(a, b, margin)
    cached.kind = axis.kind
    cached.first = axis.kind === AxisKind.Free ? 0 : axis.first
    cached.second = axis.kind === AxisKind.Edges ? axis.second : 0
  }
  return finishManifold()
}
