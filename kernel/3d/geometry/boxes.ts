// Two boxes: all fifteen axes in five vectors, and a clip that cuts four edges at once.
import { threadScratch } from '../../base/context'
import { Geometry } from '../../base/records/geometry'
import {
  abs4,
  choose,
  cross,
  dot,
  getX,
  getY,
  max4,
  maxF32,
  maxLane,
  min4,
  splat,
  splatW,
  splatX,
  splatY,
  splatZ,
  where,
  withW,
  yzx,
  zero,
  zipHigh,
  zipLow,
  zxy,
} from '../../base/simd'
import { FACE_WIDENING, NEARLY_FLAT, HUGE, PARALLEL_EDGES } from '../../base/tolerances'
import { axis, AxisKind } from './axis'
import { candidates, tiltSeparations } from './candidates'
import { addPointsAlongAxis, ensureNearestPoint, finishManifold, keepsFacePoints, searchExactly } from './convex'
import { toA, toB, tolerances } from './pose'
import { nearestFractions } from './segments'
import { dots, flipBy, laneMask, laneOfMax, maxAbsComponent, setVectorAt, unit, vectorAt } from './vectors'

/** Rows of identity, so that an axis of A can be looked up by its number. */
const UNIT_AXES = memory.data<f32>([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], 16)
/** Byte shuffles that turn the lanes round until x, y or z comes third. */
const BRING_TO_Z = memory.data<u32>(
  [
    0x07060504, 0x0b0a0908, 0x03020100, 0x0f0e0d0c, 0x0b0a0908, 0x03020100, 0x07060504, 0x0f0e0d0c, 0x03020100,
    0x07060504, 0x0b0a0908, 0x0f0e0d0c,
  ],
  16,
)

/**
 * The separations along one axis of A crossed with each of B's. `own`, `next` and `last` are A's axes in B's frame,
 * from that one on. `offset` and `halfExtents` are B's place and A's half extents, with their lanes turned to the same
 * order.
 * @inline
 */
function edgeSeparations(own: v128, next: v128, last: v128, offset: v128, halfExtents: v128, halfExtentsB: v128): v128 {
  const apart = abs4(splatZ(offset) * next - splatY(offset) * last)
  const extentA = splatY(halfExtents) * abs4(last) + splatZ(halfExtents) * abs4(next)
  const extentB = yzx(halfExtentsB) * zxy(abs4(own)) + zxy(halfExtentsB) * yzx(abs4(own))
  const squares = next * next + last * last
  return choose(
    f32x4.gt(squares, splat(PARALLEL_EDGES)),
    (apart - extentA - extentB) / f32x4.sqrt(squares),
    splat(-HUGE),
  )
}

/** @inline */
function towardsB(direction: v128): v128 {
  return flipBy(direction, splat(dot(direction, toA.origin)))
}

/** (axis + 1) % 3, looked up in a table of two bits for each axis. @inline */
function axisAfter(index: i32): i32 {
  return (0b00_10_01 >> (2 * index)) & 3
}

/** Sets the axis as `findAxis` does, except that `first` and `second` number the boxes' own axes. */
export function findBoxAxis(a: Geometry, b: Geometry, limit: f32, tieMargin: f32): void {
  const halfExtentsA = a.halfExtents
  const halfExtentsB = b.halfExtents
  const offset = toA.origin
  const extentOfB = dots(abs4(toA.x), abs4(toA.y), abs4(toA.z), halfExtentsB)
  const extentOfA = dots(abs4(toB.x), abs4(toB.y), abs4(toB.z), halfExtentsA)
  const separationsA = withW(abs4(offset) - halfExtentsA - extentOfB, -HUGE)
  const separationsB = withW(abs4(toB.origin) - halfExtentsB - extentOfA, -HUGE)
  const separationA = getX(maxLane(separationsA))
  const separationB = getX(maxLane(separationsB))
  const onB = separationB > separationA + tieMargin
  const face = min(2, select(laneOfMax(separationsB), laneOfMax(separationsA), onB))
  axis.kind = select(AxisKind.FaceOfB, AxisKind.FaceOfA, onB)
  axis.first = face
  axis.separation = onB ? separationB : separationA
  axis.normal = towardsB(vectorAt(select(changetype<usize>(toA), UNIT_AXES, onB), face))
  if (axis.separation > limit) return

  const alongX = edgeSeparations(toB.x, toB.y, toB.z, offset, halfExtentsA, halfExtentsB)
  const alongY = edgeSeparations(toB.y, toB.z, toB.x, yzx(offset), yzx(halfExtentsA), halfExtentsB)
  const alongZ = edgeSeparations(toB.z, toB.x, toB.y, zxy(offset), zxy(halfExtentsA), halfExtentsB)
  const separations = max4(max4(alongX, alongY), alongZ)
  const best = maxLane(separations)
  if (!(getX(best) > axis.separation + tieMargin)) return
  const bits = i32x4.bitmask(f32x4.eq(alongX, best)) | (i32x4.bitmask(f32x4.eq(alongY, best)) << 4)
  const pair = ctz(bits | (i32x4.bitmask(f32x4.eq(alongZ, best)) << 8))
  axis.kind = AxisKind.Edges
  axis.first = pair >> 2
  axis.second = pair & 3
  axis.separation = getX(best)
  axis.normal = towardsB(unit(cross(vectorAt(UNIT_AXES, pair >> 2), toA.axis(pair & 3))))
}

/** Adds those of four points on the incident face that `kept` marks. See `clipBoxes` for the frame. @inline */
function addPoints(x: v128, y: v128, separations: v128, kept: v128): void {
  const bits = i32x4.bitmask(kept)
  if (!bits) return
  const across = vectorAt(FACE_FRAME, 0)
  const along = vectorAt(FACE_FRAME, 1)
  const rise = vectorAt(FACE_FRAME, 2)
  const origin = vectorAt(FACE_FRAME, 3)
  const low = zipLow(x, y)
  const high = zipHigh(x, y)
  const data = candidates.data
  let count = candidates.length
  setVectorAt(data, count, origin + across * splatX(low) + along * splatY(low) + rise * splatX(separations))
  count += bits & 1
  setVectorAt(data, count, origin + across * splatZ(low) + along * splatW(low) + rise * splatY(separations))
  count += (bits >> 1) & 1
  setVectorAt(data, count, origin + across * splatX(high) + along * splatY(high) + rise * splatZ(separations))
  count += (bits >> 2) & 1
  setVectorAt(data, count, origin + across * splatZ(high) + along * splatW(high) + rise * splatW(separations))
  candidates.length = count + (bits >> 3)
}

/** What x, y and the separation each add to a contact point, and the point at the middle of the reference face. */
const FACE_FRAME = threadScratch<usize>(64)

/** @inline */
function nextLanes(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 3, 0)
}

/** As `clipHull`, for the face on one of a box's axes. Works with x and y in that face and z the height above it. */
function clipBoxes(a: Geometry, b: Geometry, onB: bool, face: i32, margin: f32): void {
  const toReference = onB ? toB : toA
  const ownAxes = select(changetype<usize>(toA), UNIT_AXES, onB)
  const order = vectorAt(BRING_TO_Z, face)
  const halfExtents = v128.swizzle((onB ? b : a).halfExtents, order)
  const incidentHalfExtents = changetype<usize>(onB ? a : b) + offsetof<Geometry>('halfExtents')
  const outward = flipBy(vectorAt(ownAxes, face), splat(dot(vectorAt(ownAxes, face), onB ? -axis.normal : axis.normal)))
  const up = splat(dot(outward, vectorAt(ownAxes, face)))
  const mirror = where(laneMask(2), up)

  const facing = (onB ? toA : toB).axis(face)
  const normalAxis = min(2, laneOfMax(abs4(facing)))
  const firstAxis = axisAfter(normalAxis)
  const secondAxis = 3 - normalAxis - firstAxis
  const normal = flipBy(v128.swizzle(toReference.axis(normalAxis), order), mirror)
  const first = flipBy(v128.swizzle(toReference.axis(firstAxis), order), mirror)
  const second = flipBy(v128.swizzle(toReference.axis(secondAxis), order), mirror)
  const halfFirst = first * v128.load32_splat(incidentHalfExtents + ((<usize>firstAxis) << 2))
  const halfSecond = second * v128.load32_splat(incidentHalfExtents + ((<usize>secondAxis) << 2))
  const halfDepth = flipBy(normal, splatZ(normal)) * v128.load32_splat(incidentHalfExtents + ((<usize>normalAxis) << 2))
  const centre = flipBy(v128.swizzle(toReference.origin, order), mirror) - halfDepth - where(laneMask(2), halfExtents)

  const acrossAxis = axisAfter(face)
  setVectorAt(FACE_FRAME, 0, vectorAt(ownAxes, acrossAxis))
  setVectorAt(FACE_FRAME, 1, vectorAt(ownAxes, 3 - face - acrossAxis))
  setVectorAt(FACE_FRAME, 2, withW(outward * splat(0.5), 1))
  setVectorAt(FACE_FRAME, 3, outward * splatZ(halfExtents) + (onB ? toA.origin : zero()))
  candidates.reserve(16 * 16)

  const signsFirst = f32x4(1, -1, -1, 1)
  const signsSecond = f32x4(1, 1, -1, -1)
  const x = splatX(centre) + signsFirst * splatX(halfFirst) + signsSecond * splatX(halfSecond)
  const y = splatY(centre) + signsFirst * splatY(halfFirst) + signsSecond * splatY(halfSecond)
  const z = splatZ(centre) + signsFirst * splatZ(halfFirst) + signsSecond * splatZ(halfSecond)
  const spanX = nextLanes(x) - x
  const spanY = nextLanes(y) - y
  const spanZ = nextLanes(z) - z
  const widened = halfExtents + splat(FACE_WIDENING * tolerances.tie)
  // A parallel edge crosses at infinities, whose signs keep or drop the whole edge.
  const aheadX = flipBy(splatX(widened), spanX)
  const aheadY = flipBy(splatY(widened), spanY)
  const enter = max4(max4(zero(), (-aheadX - x) / spanX), (-aheadY - y) / spanY)
  const leave = min4(min4(splat(1), (aheadX - x) / spanX), (aheadY - y) / spanY)
  const kept = f32x4.le(enter, leave)
  const limit = splat(margin)
  const enterZ = z + enter * spanZ
  addPoints(x + enter * spanX, y + enter * spanY, enterZ, v128.and(kept, f32x4.le(enterZ, limit)))
  const leaveZ = z + leave * spanZ
  const startsOutside = v128.or(f32x4.gt(abs4(x), splatX(widened)), f32x4.gt(abs4(y), splatY(widened)))
  const cutShort = v128.and(v128.and(kept, nextLanes(startsOutside)), f32x4.le(leaveZ, limit))
  addPoints(x + leave * spanX, y + leave * spanY, leaveZ, cutShort)

  // The reference face's corners, in the incident face's own coordinates, where it spans -1 to 1.
  const cornerX = signsFirst * splatX(halfExtents)
  const cornerY = signsSecond * splatY(halfExtents)
  const fromX = cornerX - splatX(centre)
  const fromY = cornerY - splatY(centre)
  const inverse = splat(1) / splatZ(cross(halfFirst, halfSecond))
  const u = (fromX * splatY(halfSecond) - fromY * splatX(halfSecond)) * inverse
  const v = (fromY * splatX(halfFirst) - fromX * splatY(halfFirst)) * inverse
  const cornerZ = splatZ(centre) + u * splatZ(halfFirst) + v * splatZ(halfSecond)
  const covered = f32x4.lt(max4(abs4(u), abs4(v)), splat(1))
  addPoints(cornerX, cornerY, cornerZ, v128.and(covered, f32x4.le(cornerZ, limit)))
}

/**
 * Adds the points of an `Edges` axis, unless the boxes are apart and the edges end before they pass each other.
 * @inline
 */
function addEdgePoints(a: Geometry, b: Geometry, margin: f32): void {
  const againstB = -toB.rotate(axis.normal)
  const maskA = laneMask(axis.first)
  const maskB = laneMask(axis.second)
  const start = choose(maskA, -a.halfExtents, flipBy(a.halfExtents, axis.normal))
  const span = where(maskA, a.halfExtents + a.halfExtents)
  const startB = toA.transform(choose(maskB, -b.halfExtents, flipBy(b.halfExtents, againstB)))
  const fractions = nearestFractions(span, toA.rotate(where(maskB, b.halfExtents + b.halfExtents)), startB - start)
  const inside = fractions * (splat(1) - fractions)
  if (axis.separation > 0 && !(getX(inside) > 0 && getY(inside) > 0)) return
  axis.point = start + span * splatX(fractions)
  const cosineA = maxAbsComponent(axis.normal)
  const cosineB = maxAbsComponent(againstB)
  if (maxF32(cosineA, cosineB) > NEARLY_FLAT) {
    const onB = cosineB > cosineA
    clipBoxes(a, b, onB, min(2, laneOfMax(abs4(onB ? againstB : axis.normal))), margin)
    tiltSeparations(0, maxF32(cosineA, cosineB))
  }
  ensureNearestPoint(0)
}

export function collideBoxes(a: Geometry, b: Geometry, margin: f32): i32 {
  findBoxAxis(a, b, margin, tolerances.tie)
  if (axis.separation <= margin) {
    if (axis.kind === AxisKind.Edges) addEdgePoints(a, b, margin)
    else clipBoxes(a, b, axis.kind === AxisKind.FaceOfB, axis.first, margin)
    if (!keepsFacePoints(0)) {
      searchExactly(a, b, margin)
      if (axis.separation <= margin) addPointsAlongAxis(a, b, margin)
    }
  }
  return finishManifold()
}
