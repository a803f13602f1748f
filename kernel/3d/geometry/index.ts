// What the pipeline asks of shapes. B's pose is given in A's frame, results are in A's frame, and A's kind is never
// less than B's.
import { found, localManifoldAt } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { abs4, getZ, maxF32, xyz } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { axis } from './axis'
import { collideBoxes, findBoxAxis } from './boxes'
import { clearCandidates, contactPoint } from './candidates'
import { GeometryKind } from './codes'
import { collideConvex, findAxis, finishManifold, searchExactly } from './convex'
import { addPointsOverPlane, findHalfSpaceAxis, planeNormal } from './half-space'
import { collideMesh, skinOf } from './mesh-contact'
import { distanceToPoint, findSphereAxis } from './points'
import { findNearestPoints } from './gjk'
import { separationAlong } from './smooth-axis'
import { betweenCentroids } from './support'
import { setPose, setTolerances, sizeOf } from './pose'
import { raycast } from './raycast'
import { Hull, isSmooth, Mesh } from './records'
import { highestFace } from './round'
import { flipBy, heightAbove } from './vectors'

export { boundsOf } from './bounds'
export { planeNormal } from './half-space'
export { findParts, partOf } from './mesh'
export { buildMesh } from './mesh-build'
export { distanceToPoint } from './points'
export { raycast } from './raycast'
export { centroidOf, faceAlong } from './support'

export const MAX_POINTS: i32 = 4

/** @inline */
function areSharpBoxes(a: Geometry, b: Geometry): bool {
  return a.kind === GeometryKind.Box && b.kind === a.kind && a.convexRadius + b.convexRadius === 0
}

/**
 * Returns the number of manifolds, which hold the points whose separation is within the margin. With none,
 * `found.separation` is a lower bound on the distance. `cache` is 16 bytes that the pair keeps, zeros at first.
 */
export function collide(a: Geometry, b: Geometry, rotation: v128, translation: v128, margin: f32, cache: usize): i32 {
  if (b.kind === GeometryKind.Sphere && a.kind !== GeometryKind.Mesh) {
    findSphereAxis(a, b, translation, margin)
    found.separation = maxF32(0, axis.separation)
    if (!(axis.separation <= margin)) return 0
    const manifold = localManifoldAt(0)
    manifold.normal = axis.normal
    manifold.point0 = contactPoint(axis.point, axis.normal, axis.separation)
    manifold.count = 1
    return 1
  }
  if (b.kind >= GeometryKind.HalfSpace) {
    found.separation = 0
    return 0
  }
  setPose(rotation, translation)
  clearCandidates()
  const size = sizeOf(b)
  if (a.kind < GeometryKind.HalfSpace) {
    setTolerances(sizeOf(a), size)
    return areSharpBoxes(a, b) ? collideBoxes(a, b, margin) : collideConvex(a, b, margin, cache)
  }
  // A particle has no size to scale by.
  setTolerances(size || world.slop, size || world.slop)
  if (a.kind === GeometryKind.Mesh) return collideMesh(changetype<Mesh>(a), b, rotation, margin)
  findHalfSpaceAxis(b)
  if (axis.separation <= margin) addPointsOverPlane(planeNormal(), b, margin)
  return finishManifold()
}

function measure(a: Geometry, b: Geometry, rotation: v128, translation: v128, exactly: bool): f32 {
  if (b.kind === GeometryKind.Sphere) findSphereAxis(a, b, translation, HUGE)
  else {
    setPose(rotation, translation)
    if (a.kind === GeometryKind.HalfSpace) findHalfSpaceAxis(b)
    else if (exactly && a.kind >= GeometryKind.Box) searchExactly(a, b, HUGE)
    else if (areSharpBoxes(a, b)) findBoxAxis(a, b, HUGE, 0)
    else findAxis(a, b, HUGE, 0)
  }
  found.normal = axis.normal
  return axis.separation
}

/**
 * The separation along `found.normal`: minus the depth of an overlap, or else at most the distance. It counts a mesh's
 * skin.
 */
export function separationBound(a: Geometry, b: Geometry, rotation: v128, translation: v128): f32 {
  return measure(a, b, rotation, translation, false) - (a.kind === GeometryKind.Triangle ? skinOf(b) : 0)
}

/**
 * For two hulls, whose best axis is dear: the separation along one that is cheap, which is left in `found.normal`. That is
 * `guess` unless it is zero. For other shapes it is minus `HUGE`.
 */
export function roughSeparation(a: Geometry, b: Geometry, rotation: v128, translation: v128, guess: v128): f32 {
  if (a.kind !== GeometryKind.Hull || b.kind < GeometryKind.Box) return -HUGE
  setPose(rotation, translation)
  found.normal = guess
  if (!v128.any_true(guess)) {
    if (!findNearestPoints(a, b, betweenCentroids(a, b), 0)) return -HUGE
    found.normal = axis.normal
    return axis.separation - a.convexRadius
  }
  return separationAlong(a, b, guess) - a.convexRadius
}

/** The distance, or minus the depth of an overlap. Sets `found.normal` and `found.point`. B is convex. */
export function distance(a: Geometry, b: Geometry, rotation: v128, translation: v128): f32 {
  const separation = measure(a, b, rotation, translation, true)
  found.point = axis.point
  return separation
}

/**
 * A mesh is a surface and contains nothing, but a heightfield contains what is beneath it, down to its lowest point.
 */
export function containsPoint(shape: Geometry, point: v128): bool {
  if (shape.kind <= GeometryKind.Box || isSmooth(shape)) return distanceToPoint(shape, point) <= 0
  if (shape.kind === GeometryKind.HalfSpace) return getZ(point) <= 0
  if (shape.kind === GeometryKind.Mesh) {
    const mesh = changetype<Mesh>(shape)
    if (!mesh.source.rows || getZ(abs4(point - shape.centre)) > getZ(shape.halfExtents)) return false
    return raycast(shape, point, flipBy(planeNormal(), mesh.scale), 0, HUGE, false) >= 0
  }
  const hull = changetype<Hull>(shape)
  return heightAbove(hull.plane(highestFace(hull, point)), point) <= 0
}

/** Whether turning it about its y axis moves its core and leaves its surface as it is. @inline */
export function isRevolved(shape: Geometry): bool {
  return shape.kind === GeometryKind.Cylinder
}

/** Of a sharp hull that is not a box, or else zero. @inline */
export function vertexCountOf(shape: Geometry): i32 {
  return shape.kind === GeometryKind.Hull && shape.convexRadius === 0 ? changetype<Hull>(shape).vertexCount : 0
}

/** @inline */
export function vertexOfHull(shape: Geometry, index: i32): v128 {
  return xyz(changetype<Hull>(shape).vertex(index))
}
