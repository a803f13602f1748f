// A half space is everything below z = 0.
import { withSeparation } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { getZ, scale, xyz } from '../../base/simd'
import { setFreeAxis } from './axis'
import { addCandidate } from './candidates'
import { findSpokes, spokeAt } from './caps'
import { GeometryKind } from './codes'
import { featuresOfB, findFeaturesOfB } from './features'
import { halfSegmentOf, toA, toB } from './pose'
import { Hull } from './records'
import { supportFace, supportPoint } from './support'
import { heightAbove } from './vectors'

/** @inline */
export function planeNormal(): v128 {
  return f32x4(0, 0, 1, 0)
}

export function findHalfSpaceAxis(b: Geometry): void {
  const lowest = toA.transform(supportPoint(b, -toB.z))
  setFreeAxis(planeNormal(), lowest * f32x4(1, 1, 0, 0), getZ(lowest) - b.convexRadius)
}

/** @inline */
function addPointOver(plane: v128, point: v128, convexRadius: f32, margin: f32): void {
  const separation = heightAbove(plane, point) - convexRadius
  if (separation <= margin)
    addCandidate(withSeparation(point - scale(plane, convexRadius + 0.5 * separation), separation))
}

function addCylinderPoints(plane: v128, b: Geometry, margin: f32): void {
  const features = featuresOfB
  findFeaturesOfB(b, xyz(plane))
  if (!features.isCap) {
    addPointOver(plane, features.start, b.convexRadius, margin)
    return addPointOver(plane, features.start + features.span, b.convexRadius, margin)
  }
  const spokes = findSpokes(features, xyz(plane), heightAbove(plane, features.centre) - b.convexRadius)
  for (let spoke = 0; spoke < spokes; spoke++)
    addPointOver(plane, features.centre + spokeAt(spoke), b.convexRadius, margin)
}

/** Adds the points of B's underside that are near a plane in A's frame, or beneath it. */
export function addPointsOverPlane(plane: v128, b: Geometry, margin: f32): void {
  if (b.kind === GeometryKind.Cylinder) return addCylinderPoints(plane, b, margin)
  if (b.kind < GeometryKind.Box) {
    const half = halfSegmentOf(b)
    addPointOver(plane, toA.origin - half, b.convexRadius, margin)
    if (b.kind === GeometryKind.Capsule) addPointOver(plane, toA.origin + half, b.convexRadius, margin)
    return
  }
  const hull = changetype<Hull>(b)
  const face = hull.face(supportFace(hull, -toB.rotate(plane)))
  for (let index = 0; index < face.cornerCount; index++) {
    addPointOver(plane, toA.transform(hull.corner(face.firstCorner + index)), b.convexRadius, margin)
  }
}
