// A point or a sphere, and a convex shape.
import { threadScratch } from '../../base/context'
import { clearRecord } from '../../base/memory'
import { Geometry } from '../../base/records/geometry'
import { getZ } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { noRotation } from '../maths'
import { axis, growAxis, setFreeAxis } from './axis'
import { GeometryKind } from './codes'
import { searchExactly } from './convex'
import { cylinderSphereAxis } from './cylinder'
import { planeNormal } from './half-space'
import { setPose } from './pose'
import { Cylinder, Hull } from './records'
import { hullSphereAxis, sphereAxis } from './round'

/** Sets the axis, which does not depend on how the sphere is turned. @inline */
export function findSphereAxis(a: Geometry, b: Geometry, centre: v128, limit: f32): void {
  if (a.kind === GeometryKind.Cylinder) cylinderSphereAxis(changetype<Cylinder>(a), centre, b.convexRadius)
  else if (a.kind <= GeometryKind.Box) return sphereAxis(a, centre, b.convexRadius)
  else if (a.kind === GeometryKind.HalfSpace)
    return setFreeAxis(planeNormal(), centre * f32x4(1, 1, 0, 0), getZ(centre) - b.convexRadius)
  else if (!hullSphereAxis(changetype<Hull>(a), centre, b.convexRadius, limit + a.convexRadius)) {
    setPose(noRotation(), centre)
    return searchExactly(a, b, limit)
  }
  growAxis(a.convexRadius)
}

const particle = threadScratch<Geometry>()

/** From a convex shape or a half space. Negative inside it. Sets the axis. */
export function distanceToPoint(shape: Geometry, point: v128): f32 {
  clearRecord(changetype<usize>(particle), offsetof<Geometry>())
  findSphereAxis(shape, particle, point, HUGE)
  return axis.separation
}
