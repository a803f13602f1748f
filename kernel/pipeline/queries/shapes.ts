// Shape casts, nearest points and overlap tests. Each works in the frame of the collider that it is testing.
import {
  allAxes,
  boundsOf,
  compose,
  containsPoint,
  findParts,
  invert,
  partOf,
  planeNormal,
  rotate,
  unrotate,
} from 'dimension'
import { threadScratch } from '../../base/context'
import { found, foundParts } from '../../base/geometry-results'
import { List } from '../../base/list'
import { difference, loadVector, positionOf } from '../../base/precise'
import { GeometryFlag, QueryOption } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { abs4, boxesOverlap, dot, length, max4, maxF32, min4, minF32, scale, splat, zero } from '../../base/simd'
import { CAST_CONVERGENCE, FLUSH_SHARE, HUGE, LEVEL_SLOPE } from '../../base/tolerances'
import { colliderOrigin, colliderRotation, isUnbounded } from '../poses'
import { queriedWithId } from '../tables'
import { distanceFrom, separationFrom } from './distances'
import { addHit, finishQuery, hits, isAnswered, passesFilter, query, queryEnd, queryStart, startInFrame } from './hits'
import { collectQueried } from './stand-ins'

const MAX_ITERATIONS = 64

const nearby = threadScratch<List>()

@unmanaged
class Cast {
  /** It stops so far short of touching. */
  targetDistance!: f32
}

const cast = threadScratch<Cast>()

/** As `boundsOf`, of all that is within a distance of the shape. */
function boundsWithin(distance: f32, shape: Geometry, rotation: v128): void {
  boundsOf(shape, rotation)
  found.lower -= allAxes(distance)
  found.upper += allAxes(distance)
}

/** Starts a query by listing the colliders that pass its filter and may reach a box. */
function listNearby(lower: v128, upper: v128): void {
  hits.length = 0
  collectQueried(lower, upper, nearby)
  let kept = 0
  for (let i = 0; i < nearby.length; i++) {
    if (passesFilter(queriedWithId(nearby.at<i32>(i)))) nearby.set<i32>(kept++, nearby.at<i32>(i))
  }
  nearby.length = kept
}

/**
 * Whether a shape that touches an obstacle would go into it, and not along its surface, over its seam or away from it. The path
 * is taken on far enough for the least slope to show.
 */
function goesInto(obstacle: Geometry, shape: Geometry, rotation: v128, start: v128, heading: v128, rest: f32): bool {
  const graze = minF32(world.closed, FLUSH_SHARE * maxF32(shape.innerRadius, world.closed))
  let covered: f32 = 0
  let goal: f32 = 0
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const place = start + scale(heading, covered)
    const separation =
      cast.targetDistance > 0
        ? distanceFrom(obstacle, shape, rotation, place) - cast.targetDistance
        : separationFrom(obstacle, shape, rotation, place)
    if (iteration === 0) goal = minF32(0, separation) - graze
    if (separation < goal + 0.5 * graze) return true
    const closing = -dot(found.normal, heading)
    if (!(separation - goal < closing * (rest + graze / LEVEL_SLOPE - covered))) return false
    covered += (separation - goal) / closing
  }
  return covered < rest
}

/** How far the shape goes along `heading` before it is stopped, or -1. One that starts deeper than a body rests is stopped at once. */
function advance(
  obstacle: Geometry,
  shape: Geometry,
  rotation: v128,
  start: v128,
  heading: v128,
  maxDistance: f32,
): f32 {
  let covered: f32 = 0
  let separation: f32 = 0
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    separation = distanceFrom(obstacle, shape, rotation, start + scale(heading, covered)) - cast.targetDistance
    const closing = -dot(found.normal, heading)
    if (separation <= 0 || (closing > 0 && separation < CAST_CONVERGENCE * world.slop + 1e-6 * covered)) break
    if (!(separation <= closing * (maxDistance - covered))) return -1
    covered += separation / closing
  }
  const resting = maxF32(world.closed, minF32(world.slop, FLUSH_SHARE * shape.innerRadius))
  const isStuck = covered === 0 && separation < -resting && !(query.options & QueryOption.SkipLeaving)
  if (isStuck || !v128.any_true(heading)) return covered
  const point = found.point
  const normal = found.normal
  if (!goesInto(obstacle, shape, rotation, start + scale(heading, covered), heading, maxDistance - covered)) return -1
  found.point = point
  found.normal = normal
  return covered
}

function castAt(collider: Collider, shape: Geometry, direction: v128, maxDistance: f32): void {
  const frame = colliderRotation(collider, collider.body.rotation)
  const rotation = compose(invert(frame), query.rotation)
  const start = startInFrame(collider, frame)
  const heading = unrotate(frame, direction)
  const surface = collider.queryGeometry
  const hasParts = (surface.flags & GeometryFlag.Parts) !== 0
  if (hasParts) {
    boundsWithin(cast.targetDistance, shape, rotation)
    const path = scale(heading, maxDistance)
    findParts(surface, start + found.lower + min4(zero(), path), start + found.upper + max4(zero(), path))
  }
  let nearest: f32 = -1
  let point = zero()
  let normal = zero()
  let face = -1
  const parts = hasParts ? foundParts.length : 1
  for (let i = 0; i < parts && nearest !== 0; i++) {
    const part = hasParts ? foundParts.at<i32>(i) : -1
    const covered = advance(
      hasParts ? partOf(surface, part) : surface,
      shape,
      rotation,
      start,
      heading,
      nearest < 0 ? maxDistance : nearest,
    )
    if (covered < 0) continue
    nearest = covered
    point = found.point
    normal = found.normal
    face = part
  }
  if (nearest >= 0) addHit(collider, nearest, rotate(frame, point - start), rotate(frame, normal), face)
}

function castAlong(shape: Geometry, path: v128, targetDistance: f32): i32 {
  cast.targetDistance = targetDistance
  const maxDistance = length(path)
  const start = loadVector(queryStart())
  boundsWithin(targetDistance, shape, query.rotation)
  listNearby(start + found.lower + min4(zero(), path), start + found.upper + max4(zero(), path))
  const direction = maxDistance > 0 ? scale(path, 1 / maxDistance) : zero()
  for (let i = 0; i < nearby.length && !isAnswered(); i++)
    castAt(queriedWithId(nearby.at<i32>(i)), shape, direction, maxDistance)
  return finishQuery()
}

export function castShape(shape: Geometry, targetDistance: f32): i32 {
  return castAlong(shape, difference(queryEnd(), queryStart()), targetDistance)
}

export function overlapShape(shape: Geometry): i32 {
  return castAlong(shape, zero(), 0)
}

function addNearestPoint(collider: Collider, shape: Geometry, maxDistance: f32): void {
  const frame = colliderRotation(collider, collider.body.rotation)
  const rotation = compose(invert(frame), query.rotation)
  const start = startInFrame(collider, frame)
  const surface = collider.queryGeometry
  const hasParts = (surface.flags & GeometryFlag.Parts) !== 0
  if (hasParts) {
    boundsWithin(maxDistance, shape, rotation)
    findParts(surface, start + found.lower, start + found.upper)
  }
  const earlier = hits.length
  const parts = hasParts ? foundParts.length : 1
  for (let i = 0, nearest = maxDistance; i < parts; i++) {
    const part = hasParts ? foundParts.at<i32>(i) : -1
    const separation = distanceFrom(hasParts ? partOf(surface, part) : surface, shape, rotation, start)
    if (!(separation <= nearest)) continue
    hits.length = earlier
    addHit(collider, (nearest = separation), rotate(frame, found.point - start), rotate(frame, found.normal), part)
  }
}

export function closestPoints(shape: Geometry, maxDistance: f32): i32 {
  const start = loadVector(queryStart())
  boundsWithin(maxDistance, shape, query.rotation)
  listNearby(start + found.lower, start + found.upper)
  for (let i = 0; i < nearby.length; i++) addNearestPoint(queriedWithId(nearby.at<i32>(i)), shape, maxDistance)
  return finishQuery()
}

export function overlapPoint(): i32 {
  listNearby(loadVector(queryStart()), loadVector(queryStart()))
  for (let i = 0; i < nearby.length && !isAnswered(); i++) {
    const collider = queriedWithId(nearby.at<i32>(i))
    const point = startInFrame(collider, colliderRotation(collider, collider.body.rotation))
    if (containsPoint(collider.queryGeometry, point)) addHit(collider, 0, zero(), zero(), -1)
  }
  return finishQuery()
}

export function overlapBounds(): i32 {
  const lower = max4(splat(-HUGE), loadVector(queryStart()))
  const upper = min4(splat(HUGE), loadVector(queryEnd()))
  listNearby(lower, upper)
  for (let i = 0; i < nearby.length && !isAnswered(); i++) {
    const collider = queriedWithId(nearby.at<i32>(i))
    const frame = colliderRotation(collider, collider.body.rotation)
    const origin = loadVector(positionOf(collider.body)) + colliderOrigin(collider, collider.body.rotation)
    if (isUnbounded(collider)) {
      const normal = rotate(frame, planeNormal())
      if (dot(lower + upper - origin - origin, normal) > dot(upper - lower, abs4(normal))) continue
    } else {
      boundsOf(collider.queryGeometry, frame)
      if (!boxesOverlap(lower, upper, origin + found.lower, origin + found.upper)) continue
    }
    addHit(collider, 0, zero(), zero(), -1)
  }
  return finishQuery()
}
