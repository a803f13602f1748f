import { found } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { abs4, choose, dot, getX, getY, getZ, length, max4, maxLane, min4, minLane } from '../../base/simd'
import { scale, splat, splatY, where, withW, xyz, zero } from '../../base/simd'
import { HUGE, RAY_WIDENING, TINY } from '../../base/tolerances'
import { axis } from './axis'
import { GeometryKind } from './codes'
import { planeNormal } from './half-space'
import { castAtMesh, MISS } from './mesh-rays'
import { distanceToPoint } from './points'
import { Hull, isSmooth, Mesh } from './records'
import { boxFace, faceAlong } from './support'
import { blockIndices, dots, flipBy, indexOfMax, laneMask, laneOfMax, unit } from './vectors'

/** A ray that grazes a surface halves its distance in each step. */
const MAX_MARCHES = 40

/** Where a ray that is inside a solid from `enter` to `leave` first meets its surface. @inline */
function firstCrossing(enter: f32, leave: f32, near: f32, far: f32, skipBackfaces: bool): f32 {
  if (!(enter <= leave)) return MISS
  if (enter >= near) return enter <= far ? enter : MISS
  return !skipBackfaces && leave >= near && leave <= far ? leave : MISS
}

/**
 * Where a line enters a ball at the origin, in lane x, and minus where it leaves, in lane y. Both `HUGE` for a miss.
 * @inline
 */
function crossBall(origin: v128, direction: v128, radius: f32): v128 {
  const square = dot(direction, direction)
  const middle = -dot(origin, direction) / square
  // Measured from the nearest point, which stays accurate for a distant origin.
  const nearest = origin + scale(direction, middle)
  const slack = radius * radius - dot(nearest, nearest)
  if (!(slack >= 0)) return splat(HUGE)
  return f32x4(middle, -middle, 0, 0) - splat(sqrt<f32>(slack / square))
}

function castAtRound(shape: Geometry, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  const radius = shape.convexRadius
  const halfExtents = shape.halfExtents
  let crossings = crossBall(origin - halfExtents, direction, radius)
  if (shape.kind === GeometryKind.Capsule) {
    crossings = min4(crossings, crossBall(origin + halfExtents, direction, radius))
    const level = f32x4(1, 0, 1, 0)
    const wall = crossBall(origin * level, direction * level, radius)
    const heights = splatY(origin) + splatY(direction) * wall * f32x4(1, -1, 0, 0)
    crossings = min4(crossings, choose(f32x4.le(abs4(heights), splatY(halfExtents)), wall, crossings))
  }
  const distance = firstCrossing(getX(crossings), -getY(crossings), near, far, skipBackfaces)
  if (distance < 0) return MISS
  const point = origin + scale(direction, distance)
  const outward = point - min4(halfExtents, max4(-halfExtents, point))
  found.normal = dot(outward, outward) > TINY ? unit(outward) : -direction
  found.face = -1
  return distance
}

function castAtBox(halfExtents: v128, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  const ahead = flipBy(halfExtents, direction)
  // A ray that runs along a face gives 0 / 0, as the spare lane does, and these drop it.
  const enters = max4(splat(-HUGE), withW((-ahead - origin) / direction, -HUGE))
  const leaves = min4(splat(HUGE), withW((ahead - origin) / direction, HUGE))
  const enter = getX(maxLane(enters))
  const distance = firstCrossing(enter, getX(minLane(leaves)), near, far, skipBackfaces)
  if (distance < 0) return MISS
  const lane = laneOfMax(distance === enter ? enters : -leaves)
  const outward = distance === enter ? -direction : direction
  found.normal = where(laneMask(lane), flipBy(splat(1), outward))
  found.face = boxFace(lane, outward)
  return distance
}

function castAtHull(hull: Hull, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  let enters = splat(-HUGE)
  let leaves = splat(HUGE)
  let entered = zero()
  let left = zero()
  for (let first = 0; first < hull.faceCount; first += 4) {
    const packet = hull.planePacket(first)
    const rates = dots(packet.x, packet.y, packet.z, direction)
    const crossings = (packet.offset - dots(packet.x, packet.y, packet.z, origin)) / rates
    const entering = i32x4.shr_s(rates, 31)
    const later = v128.and(f32x4.gt(crossings, enters), entering)
    const sooner = v128.andnot(f32x4.lt(crossings, leaves), entering)
    enters = choose(later, crossings, enters)
    leaves = choose(sooner, crossings, leaves)
    entered = choose(later, blockIndices(first), entered)
    left = choose(sooner, blockIndices(first), left)
  }
  const enter = getX(maxLane(enters))
  const distance = firstCrossing(enter, getX(minLane(leaves)), near, far, skipBackfaces)
  if (distance < 0) return MISS
  const index = distance === enter ? indexOfMax(enters, entered) : indexOfMax(-leaves, left)
  const face = min(index, hull.faceCount - 1)
  found.normal = xyz(hull.plane(face))
  found.face = hull.face(face).label
  return distance
}

/**
 * Where a ray first meets a smooth shape, by Newton's method on the distance. That is convex along the ray, so no step goes
 * too far. Sets the axis.
 */
function marchTo(shape: Geometry, origin: v128, direction: v128): f32 {
  const radius = length(shape.halfExtents) + shape.convexRadius
  const start = dot(shape.centre - origin, direction) - 1.01 * radius
  const from = origin + scale(direction, start)
  let covered: f32 = 0
  for (let step = 0; step < MAX_MARCHES && covered < 3 * radius; step++) {
    const distance = distanceToPoint(shape, from + scale(direction, covered))
    const closing = -dot(axis.normal, direction)
    if (distance <= RAY_WIDENING * radius) return start + covered + (closing > 0.01 ? distance / closing : 0)
    if (!(closing > 0)) break
    covered += distance / closing
  }
  return HUGE
}

function castAtSmooth(shape: Geometry, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  let distance = marchTo(shape, origin, direction)
  if (distance < near && !skipBackfaces) distance = -marchTo(shape, origin, -direction)
  if (!(distance >= near && distance <= far)) return MISS
  found.normal = axis.normal
  found.face = faceAlong(shape, axis.normal)
  return distance
}

/** The least distance from `near` to `far` at which a ray meets a collider's shape, or `MISS`. Sets `found.normal` and `face`. */
export function raycast(shape: Geometry, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  const kind = shape.kind
  if (isSmooth(shape)) return castAtSmooth(shape, origin, direction, near, far, skipBackfaces)
  if (kind < GeometryKind.Box) return castAtRound(shape, origin, direction, near, far, skipBackfaces)
  if (kind === GeometryKind.Box) return castAtBox(shape.halfExtents, origin, direction, near, far, skipBackfaces)
  if (kind === GeometryKind.Mesh)
    return castAtMesh(changetype<Mesh>(shape), origin, direction, near, far, skipBackfaces)
  if (kind === GeometryKind.Hull)
    return castAtHull(changetype<Hull>(shape), origin, direction, near, far, skipBackfaces)
  const distance = skipBackfaces && getZ(direction) > 0 ? MISS : -getZ(origin) / getZ(direction)
  found.normal = planeNormal()
  found.face = -1
  return distance >= near && distance <= far ? distance : MISS
}
