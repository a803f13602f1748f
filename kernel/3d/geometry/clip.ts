// Finds the corners of the manifold where a shape lies over a face.
import { threadScratch } from '../../base/context'
import { withSeparation } from '../../base/geometry-results'
import { List } from '../../base/list'
import { Geometry } from '../../base/records/geometry'
import {
  choose,
  cross,
  dot,
  getX,
  getY,
  getZ,
  joinHigh,
  joinLow,
  length,
  max4,
  maxF32,
  min4,
  minF32,
  scale,
  splat,
  splatW,
  xyz,
  zero,
  zipLow,
} from '../../base/simd'
import { EDGE_ON, FACE_WIDENING } from '../../base/tolerances'
import { addCandidate, contactPoint } from './candidates'
import { Frame, halfSegmentOf, toA, toB, tolerances } from './pose'
import { Hull } from './records'
import { supportFace } from './support'
import { heightAbove, perpendicular, setVectorAt, usedLanes, vectorAt } from './vectors'

/** Into the frame of the reference face, where x and y lie in the face and z is the height above it. */
const toFace = threadScratch<Frame>()
/** From there to A's frame. */
const fromFace = threadScratch<Frame>()
const scratch = threadScratch<List>()
/** Where each of four edges enters the reference face, then where each leaves it, as fractions of their lengths. */
const CROSSINGS = threadScratch<usize>(32)

/** One side of the reference face, in the face's frame. */
@unmanaged
class Side {
  x!: f32
  y!: f32
  spanX!: f32
  spanY!: f32
  /** The widening, times the side's length. */
  allowance!: f32
  /** Nonzero if the side's first corner is outside the incident face. */
  uncovered!: i32
}

/** @inline */
function sideAt(sides: usize, index: i32): Side {
  return changetype<Side>(sides + index * offsetof<Side>())
}

/** How far four points lie outside the widened side, times its length. They are given from its first corner. @inline */
function beyond(side: Side, x: v128, y: v128): v128 {
  return splat(side.spanY) * x - splat(side.spanX) * y - splat(side.allowance)
}

/** @inline */
function addFacePoint(point: v128, margin: f32): void {
  const separation = getZ(point)
  if (separation <= margin) addCandidate(withSeparation(fromFace.transform(point * f32x4(1, 1, 0.5, 0)), separation))
}

/** Cuts four edges of the incident face, which start at `corners`, to the reference face. Marks uncovered corners. */
function clipEdges(corners: usize, lanes: i32, sides: usize, sideCount: i32, margin: f32): void {
  const low = zipLow(vectorAt(corners, 0), vectorAt(corners, 1))
  const high = zipLow(vectorAt(corners, 2), vectorAt(corners, 3))
  const x = joinLow(low, high)
  const y = joinHigh(low, high)
  const endX = v128.shuffle<f32>(x, vectorAt(corners, 4), 1, 2, 3, 4)
  const endY = v128.shuffle<f32>(y, vectorAt(corners, 4), 1, 2, 3, 5)
  const spanX = endX - x
  const spanY = endY - y
  let endOutside = zero()
  let enter = zero()
  let leave = splat(1)
  for (let index = 0; index < sideCount; index++) {
    const side = sideAt(sides, index)
    const fromX = x - splat(side.x)
    const fromY = y - splat(side.y)
    const outside = beyond(side, fromX, fromY)
    endOutside = max4(endOutside, beyond(side, endX - splat(side.x), endY - splat(side.y)))
    const inward = splat(side.spanX) * spanY - splat(side.spanY) * spanX
    // A parallel edge crosses at an infinity, whose sign keeps or drops the whole edge.
    const crossing = outside / inward
    const leaving = i32x4.shr_s(inward, 31)
    enter = max4(enter, v128.andnot(crossing, leaving))
    leave = min4(leave, choose(leaving, crossing, leave))
    side.uncovered |= i32x4.bitmask(f32x4.gt(spanY * fromX, spanX * fromY))
  }
  setVectorAt(CROSSINGS, 0, enter)
  setVectorAt(CROSSINGS, 1, leave)
  const kept = i32x4.bitmask(f32x4.le(enter, leave)) & lanes
  // An edge that ends inside leaves its last point to the next edge. So it must judge that point just as the next edge does:
  // `leave` can round to 1 for a corner that the next finds outside, and then neither would add it.
  const cutShort = kept & i32x4.bitmask(f32x4.gt(endOutside, zero()))
  for (let bits = kept | (cutShort << 4); bits; bits &= bits - 1) {
    const bit = ctz(bits)
    const start = vectorAt(corners, bit & 3)
    const fraction = v128.load32_splat(CROSSINGS + ((<usize>bit) << 2))
    addFacePoint(start + (vectorAt(corners, (bit & 3) + 1) - start) * fraction, margin)
  }
}

/** Adds the corners of the overlap between a face and the face of the other hull that is turned to it. */
export function clipHull(reference: Hull, faceIndex: i32, incident: Hull, referenceIsB: bool, margin: f32): void {
  const toReference = referenceIsB ? toB : toA
  const toIncident = referenceIsB ? toA : toB
  const plane = reference.plane(faceIndex)
  const normal = xyz(plane)
  const face = reference.face(faceIndex)
  const incidentIndex = supportFace(incident, -toIncident.rotate(normal))
  const incidentFace = incident.face(incidentIndex)
  const sideCount = face.cornerCount
  const cornerCount = incidentFace.cornerCount
  const corners = scratch.reserve(((<usize>(cornerCount + 4)) << 4) + sideCount * offsetof<Side>())
  const sides = corners + ((<usize>(cornerCount + 4)) << 4)

  const across = perpendicular(normal)
  const along = cross(normal, across)
  const origin = normal * splatW(plane)
  toFace.setTransposed(across, along, normal)
  fromFace.x = referenceIsB ? toA.rotate(across) : across
  fromFace.y = referenceIsB ? toA.rotate(along) : along
  fromFace.z = referenceIsB ? toA.rotate(normal) : normal
  fromFace.origin = referenceIsB ? toA.transform(origin) : origin

  const widening = FACE_WIDENING * tolerances.tie
  let start = toFace.rotate(reference.corner(face.firstCorner + sideCount - 1))
  for (let index = 0; index < sideCount; index++) {
    const end = toFace.rotate(reference.corner(face.firstCorner + index))
    const span = end - start
    const side = sideAt(sides, index)
    v128.store(changetype<usize>(side), joinLow(start, span))
    side.allowance = widening * (abs(getX(span)) + abs(getY(span)))
    side.uncovered = 0
    start = end
  }

  const x = toFace.rotate(toReference.x)
  const y = toFace.rotate(toReference.y)
  const z = toFace.rotate(toReference.z)
  toFace.origin = toFace.rotate(toReference.origin - origin)
  toFace.x = x
  toFace.y = y
  toFace.z = z
  for (let index = 0; index < cornerCount; index++) {
    setVectorAt(corners, index, toFace.transform(incident.corner(incidentFace.firstCorner + index)))
  }
  const first = vectorAt(corners, 0)
  for (let index = 0; index < 4; index++) setVectorAt(corners, cornerCount + index, first)
  for (let index = 0; index < cornerCount; index += 4) {
    clipEdges(corners + ((<usize>index) << 4), usedLanes(cornerCount - index), sides, sideCount, margin)
  }

  const slope = toFace.rotate(incident.plane(incidentIndex))
  if (getZ(slope) > -EDGE_ON) return
  for (let index = 0; index < sideCount; index++) {
    const side = sideAt(sides, index)
    if (side.uncovered) continue
    const corner = v128.load64_zero(changetype<usize>(side))
    addFacePoint(f32x4.replace_lane(corner, 2, dot(first - corner, slope) / getZ(slope)), margin)
  }
}

/** Adds the ends of the part of a rounded segment that lies over a face of A. */
export function clipSegment(a: Hull, faceIndex: i32, start: v128, span: v128, radius: f32, margin: f32): void {
  const plane = a.plane(faceIndex)
  const normal = xyz(plane)
  const face = a.face(faceIndex)
  let enter: f32 = 0
  let leave: f32 = 1
  let previous = a.corner(face.firstCorner + face.cornerCount - 1)
  for (let index = 0; index < face.cornerCount; index++) {
    const corner = a.corner(face.firstCorner + index)
    const outward = cross(corner - previous, normal)
    const outside = dot(start - corner, outward) - FACE_WIDENING * tolerances.tie * length(outward)
    const rate = dot(span, outward)
    if (rate < 0) enter = maxF32(enter, -outside / rate)
    else if (rate > 0) leave = minF32(leave, -outside / rate)
    else if (outside > 0) return
    previous = corner
  }
  if (enter > leave) return
  for (let end = v128.any_true(span) ? 0 : 1; end < 2; end++) {
    const point = start + scale(span, end ? leave : enter)
    const height = heightAbove(plane, point)
    const separation = height - radius
    if (separation <= margin) addCandidate(contactPoint(point - scale(normal, height), normal, separation))
  }
}

/** The same for B, a sphere or a capsule. @inline */
export function clipRound(a: Hull, faceIndex: i32, b: Geometry, margin: f32): void {
  const half = halfSegmentOf(b)
  clipSegment(a, faceIndex, toA.origin - half, half + half, b.convexRadius, margin)
}
