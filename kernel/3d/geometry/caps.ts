// The corners of the region where a cylinder's cap and another core cover each other, as seen along a contact's normal.
import { threadScratch } from '../../base/context'
import { withSeparation } from '../../base/geometry-results'
import { cross, dot, length, maxF32, minF32, scale, xyz } from '../../base/simd'
import { CHORD_DEPTH_SHARE, EDGE_ON, FACE_WIDENING, MIN_HALF_CHORD, TINY } from '../../base/tolerances'
import { addCandidate, Rim, rim } from './candidates'
import { Features, featuresOfA, featuresOfB } from './features'
import { tolerances } from './pose'
import { Hull } from './records'
import { heightAbove, setVectorAt, unit, vectorAt } from './vectors'

/** The contact whose points are being found. */
@unmanaged
class View {
  normal!: v128
  /** Between the cores. */
  margin!: f32
  radii!: f32
}

const view = threadScratch<View>()

/** Call it before the routines below. @inline */
export function lookAlong(normal: v128, margin: f32, radii: f32): void {
  view.normal = normal
  view.margin = margin + radii
  view.radii = radii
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

/** From a cap's centre to the points that stand for its rim. */
const SPOKES = threadScratch<usize>(96)
const COSINE_30: f32 = 0.8660254

/** @inline */
export function spokeAt(index: i32): v128 {
  return vectorAt(SPOKES, index)
}

/**
 * A cap whose centre is at some separation from a face. While it is pressed in all round, it rests on a square of its own. Once
 * it lifts, it rests on the chord that cuts a fixed depth off its lowest point. On that point alone it would shake, since the point
 * runs round the rim faster than steps can follow. For the same reason a point 30° to either side waits for it. Returns how many.
 *
 * A load presses the rim in over an arc of ±a, with a pressure that falls as 1 − (x / a)². Two points at ±a / √5 resist a roll just
 * as that does. So the chord cuts off at least a fifth of the overlap, and its ends are given the depth of the lowest point.
 */
export function findSpokes(cap: Features, face: v128, separation: f32): i32 {
  const depth = CHORD_DEPTH_SHARE * tolerances.tie
  const slope = scale(scale(cap.normal, dot(cap.normal, face)) - face, cap.radius)
  const dip = slope - scale(cap.normal, dot(cap.normal, slope))
  const lift = maxF32(depth, length(dip) + minF32(0, separation))
  rim.state = max<i32>(rim.state, lift > depth ? Rim.Dipping : Rim.Level)
  const ahead = scale(lift > depth ? unit(dip) : cap.spoke, cap.radius)
  const aside = cross(cap.normal, ahead)
  const cosine = maxF32(Mathf.SQRT1_2, 1 - maxF32(depth, 0.2 * (length(dip) - separation)) / lift)
  const sine = maxF32(MIN_HALF_CHORD, sqrt<f32>(1 - cosine * cosine))
  const middle = scale(ahead, cosine) - scale(face, (1 - cosine) * (lift - depth))
  setVectorAt(SPOKES, 0, middle + scale(aside, sine))
  setVectorAt(SPOKES, 1, middle - scale(aside, sine))
  setVectorAt(SPOKES, 2, scale(aside - ahead, Mathf.SQRT1_2))
  setVectorAt(SPOKES, 3, scale(aside + ahead, -Mathf.SQRT1_2))
  setVectorAt(SPOKES, 4, scale(ahead, COSINE_30) + scale(aside, 0.5))
  setVectorAt(SPOKES, 5, scale(ahead, COSINE_30) - scale(aside, 0.5))
  return lift > tolerances.tie ? 6 : 4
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
  const spokes = findSpokes(cap, xyz(plane), heightAbove(plane, cap.centre) - view.radii)
  // A bit for each of the points of the rim.
  let outside = dot(plane, view.normal) > EDGE_ON ? 0 : -1
  let previous = a.corner(face.firstCorner + face.cornerCount - 1)
  for (let index = 0; index < face.cornerCount; index++) {
    const corner = a.corner(face.firstCorner + index)
    clipSegmentToCap(cap, previous, corner - previous, true)
    const outward = cross(corner - previous, view.normal)
    const room = dot(corner - cap.centre, outward) + FACE_WIDENING * tolerances.tie * length(outward)
    for (let spoke = 0; spoke < spokes; spoke++) outside |= i32(dot(spokeAt(spoke), outward) > room) << spoke
    previous = corner
  }
  for (let spoke = 0; spoke < spokes; spoke++) {
    const point = cap.centre + spokeAt(spoke)
    if (!(outside & (1 << spoke))) addPoint(point, wayTo(previous, plane, point), false)
  }
}

function addIfOverCap(cap: Features, point: v128): void {
  if (length(seenOn(cap, point)) <= cap.radius + tolerances.tie) addOverCap(cap, point)
}

function addRimOverCap(other: Features, cap: Features): void {
  const spokes = findSpokes(other, cap.normal, dot(other.centre - cap.centre, cap.normal) - view.radii)
  for (let spoke = 0; spoke < spokes; spoke++) addIfOverCap(cap, other.centre + spokeAt(spoke))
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
