// The flat face and the straight edge of a core that lie furthest along a direction, in A's frame. A cylinder's are a cap and
// a line on its side.
import { threadScratch } from '../../base/context'
import { Geometry } from '../../base/records/geometry'
import { dot, getY, vector, xyz, zero } from '../../base/simd'
import { GeometryKind } from './codes'
import { bottomRimOf, radialOf, sideNormalOf, topRimOf } from './cylinder'
import { toA, toB } from './pose'
import { Cylinder, Hull } from './records'
import { supportFace, supportHalfEdge } from './support'

@unmanaged
export class Features {
  /** Of the face, outward. Zero if there is none. */
  normal!: v128
  /** The edge. */
  start!: v128
  span!: v128
  /** Of a cap. The spoke is of unit length, and turns with it. */
  centre!: v128
  spoke!: v128
  radius!: f32
  /** Of a polytope. */
  face!: i32
  /** The face is a cap, and is turned further towards the direction than the side is. */
  isCap!: bool
}

export const featuresOfA = threadScratch<Features>()
export const featuresOfB = threadScratch<Features>()

function describe(features: Features, shape: Geometry, direction: v128): void {
  features.isCap = false
  features.spoke = f32x4(1, 0, 0, 0)
  features.normal = features.centre = zero()
  if (shape.kind < GeometryKind.Cylinder) {
    features.start = -shape.halfExtents
    features.span = shape.halfExtents + shape.halfExtents
  } else if (shape.kind === GeometryKind.Cylinder) {
    const cylinder = changetype<Cylinder>(shape)
    const radial = radialOf(direction)
    features.start = bottomRimOf(cylinder, radial)
    features.span = topRimOf(cylinder, radial) - features.start
    const isTop = getY(direction) > 0
    features.radius = isTop ? cylinder.topRadius : cylinder.bottomRadius
    features.isCap = features.radius > 0 && abs<f32>(getY(direction)) > dot(sideNormalOf(cylinder, radial), direction)
    if (!features.isCap) return
    features.normal = vector(0, isTop ? 1 : -1, 0)
    features.centre = features.normal * shape.halfExtents
  } else {
    const hull = changetype<Hull>(shape)
    const halfEdge = hull.halfEdge(supportHalfEdge(hull, direction))
    features.face = supportFace(hull, direction)
    features.normal = xyz(hull.plane(features.face))
    features.start = hull.vertex(halfEdge.from)
    features.span = hull.vertex(halfEdge.to) - features.start
  }
}

/** @inline */
export function findFeaturesOfA(a: Geometry, normal: v128): void {
  describe(featuresOfA, a, normal)
}

/** The normal is from A to B. */
export function findFeaturesOfB(b: Geometry, normal: v128): void {
  describe(featuresOfB, b, -toB.rotate(normal))
  featuresOfB.normal = toA.rotate(featuresOfB.normal)
  featuresOfB.start = toA.transform(featuresOfB.start)
  featuresOfB.span = toA.rotate(featuresOfB.span)
  featuresOfB.spoke = toA.x
  featuresOfB.centre = toA.transform(featuresOfB.centre)
}
