// The corners of the region where a cylinder's cap and another core cover each other, as seen along a contact's normal.
import { threadScratch } from '../../base/context'
import { withSeparation } from '../../base/geometry-results'
import { cross, dot, length, maxF32, minF32, scale } from '../../base/simd'
import { CAP_TILT_SHARE, FACE_WIDENING } from '../../base/tolerances'
import { addCandidate } from './candidates'
import { Features, featuresOfA, featuresOfB } from './features'
import { tolerances } from './pose'
import { Hull } from './records'
import { perpendicular, TINY, unit } from './vectors'

/** The contact whose points are being found. */
@unmanaged
class View {
  normal!: v128
  margin!: f32
}

const view = threadScratch<View>()

/** Call it before the routines below. @inline */
export function lookAlong(normal: v128, margin: f32): void {
  view.normal = normal
  view.margin = margin
}

/** How far along the normal a point is from the plane through `origin`. @inline */
function wayTo(origin: v128, plane: v128, point: v128): f32 {
  return dot(origin - point, plane) / dot(view.normal, plane)
}

/** For a point of one core, and the way from there to the other. */
function addPoint(point: v128, way: f32, isOnA: bool): void {
  const separation = isOnA ? way : -way
  if (separation <= view.margin) addCandidate(withSeparation(point + scale(view.normal, 0.5 * way), separation))
}

/** From a cap's centre to where a point is seen on its plane. @inline */
function seenOn(cap: Features, point: v128): v128 {
  return point + scale(view.normal, wayTo(cap.centre, cap.normal, point)) - cap.centre
}

/** @inline */
function widenedRadiusOf(cap: Features): f32 {
  return cap.radius + FACE_WIDENING * tolerances.tie
}

/** For a point of the other core. */
function addOverCap(cap: Features, point: v128): void {
  addPoint(point, wayTo(cap.centre, cap.normal, point), cap === featuresOfB)
}

/**
 * The spoke of a cap that dips furthest towards a face. The rim is stood for by that one and the three at right angles, so the
 * cap is always held up at the very point that it is tipping over. A level cap has a spoke of its own.
 */
export function lowestSpokeOf(cap: Features, face: v128): v128 {
  const dip = scale(scale(cap.normal, dot(cap.normal, face)) - face, cap.radius)
  const spoke = dip + scale(perpendicular(cap.normal), CAP_TILT_SHARE * tolerances.tie)
  const along = spoke - scale(cap.normal, dot(cap.normal, spoke))
  return scale(dot(along, along) > TINY ? unit(along) : perpendicular(cap.normal), cap.radius)
}

/** Adds where a segment begins within a cap's rim, and where it ends there unless another goes on from that point. */
export function clipSegmentToCap(cap: Features, start: v128, span: v128, isJoined: bool): void {
  const from = seenOn(cap, start)
  const along = seenOn(cap, start + span) - from
  const square = dot(along, along) + TINY
  const middle = -dot(from, along) / square
  const nearest = from + scale(along, middle)
  const slack = widenedRadiusOf(cap) * widenedRadiusOf(cap) - dot(nearest, nearest)
  if (!(slack >= 0)) return
  const enter = maxF32(0, middle - sqrt<f32>(slack / square))
  const leave = minF32(1, middle + sqrt<f32>(slack / square))
  if (!(enter <= leave)) return
  addOverCap(cap, start + scale(span, enter))
  if (leave < 1 || !isJoined) addOverCap(cap, start + scale(span, leave))
}

/** B's cap, and a face of A. */
export function clipCapToFace(a: Hull, faceIndex: i32): void {
  const cap = featuresOfB
  const face = a.face(faceIndex)
  const plane = a.plane(faceIndex)
  const first = lowestSpokeOf(cap, plane * f32x4(1, 1, 1, 0))
  const second = cross(cap.normal, first)
  // A bit for each of the four points of the rim. A face that is seen edge on covers none.
  let outside = dot(plane, view.normal) > 0.01 ? 0 : 15
  let previous = a.corner(face.firstCorner + face.cornerCount - 1)
  for (let index = 0; index < face.cornerCount; index++) {
    const corner = a.corner(face.firstCorner + index)
    clipSegmentToCap(cap, previous, corner - previous, true)
    const outward = cross(corner - previous, view.normal)
    const room = dot(corner - cap.centre, outward) + FACE_WIDENING * tolerances.tie * length(outward)
    const reaches = f32x4(dot(first, outward), dot(second, outward), -dot(first, outward), -dot(second, outward))
    outside |= i32x4.bitmask(f32x4.gt(reaches, f32x4.splat(room)))
    previous = corner
  }
  for (let index = 0, spoke = first; index < 4; index++, spoke = cross(cap.normal, spoke)) {
    if (!(outside & (1 << index))) addPoint(cap.centre + spoke, wayTo(previous, plane, cap.centre + spoke), false)
  }
}

function addIfOverCap(cap: Features, point: v128): void {
  if (length(seenOn(cap, point)) <= cap.radius + tolerances.tie) addOverCap(cap, point)
}

function addRimOverCap(rim: Features, cap: Features): void {
  for (let index = 0, spoke = lowestSpokeOf(rim, cap.normal); index < 4; index++, spoke = cross(rim.normal, spoke))
    addIfOverCap(cap, rim.centre + spoke)
}

/** Where two rims cross, the region is a lens, with two corners and a bulge on each side. */
export function clipCaps(): void {
  const a = featuresOfA
  const b = featuresOfB
  addRimOverCap(a, b)
  addRimOverCap(b, a)
  const offset = seenOn(a, b.centre)
  const apart = length(offset)
  if (!(apart > abs<f32>(a.radius - b.radius) + tolerances.tie && apart < a.radius + b.radius)) return
  const towards = scale(offset, 1 / apart)
  const toChord = (apart * apart + (a.radius - b.radius) * (a.radius + b.radius)) / (2 * apart)
  const halfChord = scale(cross(a.normal, towards), sqrt<f32>(maxF32(0, (a.radius - toChord) * (a.radius + toChord))))
  addIfOverCap(b, a.centre + scale(towards, toChord) + halfChord)
  addIfOverCap(b, a.centre + scale(towards, toChord) - halfChord)
  addIfOverCap(b, a.centre + scale(towards, a.radius))
  addIfOverCap(a, b.centre - scale(unit(towards - scale(b.normal, dot(b.normal, towards))), b.radius))
}
