// Contact points where a shape is a cylinder or a rounded polytope. They are found between the cores, and then moved out to
// the surfaces.
import { withSeparation } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { dot, getX, maxF32, scale, xyz } from '../../base/simd'
import { NEARLY_FLAT } from '../../base/tolerances'
import { candidate, candidates, tiltSeparations } from './candidates'
import { clipCaps, clipCapToFace, clipSegmentToCap, lookAlong } from './caps'
import { clipHull, clipSegment } from './clip'
import { GeometryKind } from './codes'
import { featuresOfA, featuresOfB, findFeaturesOfA, findFeaturesOfB } from './features'
import { Hull } from './records'
import { clipSideBySide } from './segments'
import { setVectorAt } from './vectors'

/** Takes the candidates from `first` on from between two cores to between their surfaces. */
export function growCandidates(first: i32, normal: v128, a: Geometry, b: Geometry): void {
  const shift = withSeparation(scale(normal, 0.5 * (a.convexRadius - b.convexRadius)), -a.convexRadius - b.convexRadius)
  for (let index = first; index < candidates.length; index++)
    setVectorAt(candidates.data, index, candidate(index) + shift)
}

/** Adds the contact points of B on a face of A. */
export function clipSmoothToFace(a: Hull, face: i32, b: Geometry, margin: f32): void {
  const first = candidates.length
  const normal = xyz(a.plane(face))
  const radii = a.convexRadius + b.convexRadius
  findFeaturesOfB(b, normal)
  lookAlong(normal, margin, radii)
  if (b.kind >= GeometryKind.Box) clipHull(a, face, changetype<Hull>(b), false, margin + radii)
  else if (featuresOfB.isCap) clipCapToFace(a, face)
  else clipSegment(a, face, featuresOfB.start, featuresOfB.span, 0, margin + radii)
  growCandidates(first, normal, a, b)
}

/** How far behind an edge the line is that its surface curves round. A sharp edge is treated as if it had some depth too. @inline */
function depthOf(shape: Geometry): f32 {
  return shape.kind === GeometryKind.Cylinder ? getX(shape.halfExtents) : shape.innerRadius - shape.convexRadius
}

function clipEdges(a: Geometry, b: Geometry, normal: v128, margin: f32): void {
  const depthA = depthOf(a)
  const depthB = depthOf(b)
  const startA = featuresOfA.start - scale(normal, depthA)
  const startB = featuresOfB.start + scale(normal, depthB)
  clipSideBySide(startA, featuresOfA.span, depthA, startB, featuresOfB.span, depthB, normal, margin)
}

/** Adds the points along an axis, unless there is only one. Two flat faces of polytopes are not its job. */
export function clipSmooth(a: Geometry, b: Geometry, normal: v128, margin: f32): void {
  const first = candidates.length
  const coreMargin = margin + a.convexRadius + b.convexRadius
  findFeaturesOfA(a, normal)
  findFeaturesOfB(b, normal)
  const cosineA = dot(featuresOfA.normal, normal)
  const isPolytope = a.kind >= GeometryKind.Box
  lookAlong(normal, margin, a.convexRadius + b.convexRadius)
  if (b.kind < GeometryKind.Box && maxF32(cosineA, -dot(featuresOfB.normal, normal)) > NEARLY_FLAT) {
    if (featuresOfB.isCap) {
      if (isPolytope) clipCapToFace(changetype<Hull>(a), featuresOfA.face)
      else if (featuresOfA.isCap) clipCaps()
      else clipSegmentToCap(featuresOfB, featuresOfA.start, featuresOfA.span, false)
    } else if (!isPolytope) clipSegmentToCap(featuresOfA, featuresOfB.start, featuresOfB.span, false)
    else {
      clipSegment(changetype<Hull>(a), featuresOfA.face, featuresOfB.start, featuresOfB.span, 0, coreMargin)
      growCandidates(first, featuresOfA.normal, a, b)
      tiltSeparations(first, cosineA)
      if (candidates.length > first) return
    }
  }
  if (candidates.length === first) clipEdges(a, b, normal, coreMargin)
  growCandidates(first, normal, a, b)
}
