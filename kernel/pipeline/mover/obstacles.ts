// The convex pieces of the world that are near the mover: colliders, and single triangles or segments.
//
// A convex piece lies wholly behind the plane of its nearest point. So each keeps the plane from where it was last
// measured, which bounds its separation from below wherever the mover is. Most are then ruled out by a dot product.
import { allAxes, boundsOf, collide, compose, findParts, invert, partOf, raycast } from 'dimension'
import { rotate, rotateExtents, unrotate } from 'dimension'
import { threadScratch } from '../../base/context'
import { found, foundParts, localManifoldAt, separationOf } from '../../base/geometry-results'
import { List } from '../../base/list'
import { loadVector } from '../../base/precise'
import { BroadphaseKind, GeometryFlag, PairFlag, Refusal } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { Geometry, isBoundedConvex } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { abs4, boxContains, boxesOverlap, dot, max4, min4, scale, splat, xyz, zero } from '../../base/simd'
import { keyAt, sortKeys } from '../../base/sort'
import { BOUNDS_ROUNDING, HUGE } from '../../base/tolerances'
import { refusalOf } from '../narrowphase/filters'
import { pairBetween } from '../narrowphase/pair-set'
import { isSensing } from '../narrowphase/pairs'
import { colliderOrigin, colliderRotation, pointInFrame } from '../poses'
import { distanceFrom, separationFrom } from '../queries/distances'
import { passesFilter } from '../queries/hits'
import { collectQueried, rankOf } from '../queries/stand-ins'
import { queriedWithId } from '../tables'
import { mover } from './mover'

/** One piece of the world, with one shape of the mover. */
@unmanaged
export class Obstacle {
  /** The piece's rotation in the world. */
  frame!: v128
  /** In that frame: where the mover's origin starts, where its shape's does, and that shape's rotation. */
  origin!: v128
  shapeOrigin!: v128
  rotation!: v128
  /** With the mover at x, the separation is at least `offset` + `normal` · x. It is just that at `measuredAt`. */
  normal!: v128
  measuredAt!: v128
  offset!: f32
  collider!: Collider
  own!: Collider
  /** The triangle or segment, or -1. */
  part!: i32
}

export const obstacles = threadScratch<List>()

/** The box of the mover's positions that `obstacles` serves. */
@unmanaged
class Region {
  lower!: v128
  upper!: v128
}

/** The ids of those that a query has listed, for its `filter`. */
export const nearColliders = threadScratch<List>()

const region = threadScratch<Region>()
const nearby = threadScratch<List>()
const blockers = threadScratch<List>()

export function obstacleAt(index: i32): Obstacle {
  return changetype<Obstacle>(obstacles.data + <usize>index * offsetof<Obstacle>())
}

function blocks(collider: Collider, own: Collider): bool {
  if (isSensing(own, collider)) return false
  if (!mover.body) return passesFilter(collider)
  const pair = pairBetween(own, collider)
  if (pair) return !(pair.flags & PairFlag.Vetoed)
  return world.broadphase !== BroadphaseKind.User && refusalOf(own, collider) === Refusal.None
}

/** Lists the colliders that may reach a box and that stop a shape, by rank, so that the trees' shape has no say. */
function listBlockers(own: Collider, lower: v128, upper: v128): void {
  const start = loadVector(mover.start)
  const rounding = abs4(start) * splat(BOUNDS_ROUNDING)
  const low = start + lower - rounding
  const high = start + upper + rounding
  collectQueried(low, high, nearby)
  blockers.length = 0
  for (let i = 0; i < nearby.length; i++) {
    const collider = queriedWithId(nearby.at<i32>(i))
    if (collider.body === mover.body || !boxesOverlap(low, high, collider.lower, collider.upper)) continue
    if (!blocks(collider, own)) continue
    store<u64>(blockers.append(8), ((<u64>rankOf(collider)) << 32) | (<u64>collider.id))
    if (!mover.body) nearColliders.push<i32>(collider.id)
  }
  if (blockers.length > 1) sortKeys(blockers)
}

function blockerAt(index: i32): Collider {
  return queriedWithId(<i32>keyAt(blockers, index))
}

function addPiecesOf(collider: Collider, own: Collider, lower: v128, upper: v128): void {
  const frame = colliderRotation(collider, collider.body.rotation)
  const origin = pointInFrame(mover.start, collider, frame)
  const shapeOrigin = origin + unrotate(frame, colliderOrigin(own, mover.rotation))
  const rotation = compose(invert(frame), colliderRotation(own, mover.rotation))
  const hasParts = (collider.geometry.flags & GeometryFlag.Parts) !== 0
  if (hasParts) {
    const centre = origin + unrotate(frame, scale(lower + upper, 0.5))
    const halfExtents = rotateExtents(invert(frame), scale(upper - lower, 0.5))
    findParts(collider.geometry, centre - halfExtents, centre + halfExtents)
  }
  const parts = hasParts ? foundParts.length : 1
  for (let i = 0; i < parts; i++) {
    const obstacle = changetype<Obstacle>(obstacles.append(offsetof<Obstacle>()))
    obstacle.frame = frame
    obstacle.origin = origin
    obstacle.shapeOrigin = shapeOrigin
    obstacle.rotation = rotation
    obstacle.normal = zero()
    obstacle.measuredAt = splat(HUGE)
    obstacle.offset = -HUGE
    obstacle.collider = collider
    obstacle.own = own
    obstacle.part = hasParts ? foundParts.at<i32>(i) : -1
  }
}

/** Lists the obstacles afresh, for the positions in a box. */
export function gatherObstacles(lower: v128, upper: v128): void {
  const room = allAxes(world.margin)
  region.lower = lower - room
  region.upper = upper + room
  obstacles.length = 0
  for (let own = mover.firstCollider; own; own = own!.next) {
    if (!isBoundedConvex(own.geometry)) continue
    boundsOf(own.geometry, colliderRotation(own, mover.rotation))
    const offset = colliderOrigin(own, mover.rotation)
    const low = region.lower + offset + found.lower - allAxes(mover.skin)
    const high = region.upper + offset + found.upper + allAxes(mover.skin)
    listBlockers(own, low, high)
    for (let i = 0; i < blockers.length; i++) addPiecesOf(blockerAt(i), own, low, high)
  }
}

/** Sees to it that `obstacles` has all that lies along a path. */
export function cover(from: v128, to: v128): void {
  const lower = min4(from, to)
  const upper = max4(from, to)
  if (!boxContains(region.lower, region.upper, lower, upper)) gatherObstacles(lower, upper)
}

function geometryOf(obstacle: Obstacle): Geometry {
  const geometry = obstacle.collider.geometry
  return obstacle.part < 0 ? geometry : partOf(geometry, obstacle.part)
}

function translationAt(obstacle: Obstacle, position: v128): v128 {
  return obstacle.shapeOrigin + unrotate(obstacle.frame, position)
}

export function minSeparationAt(obstacle: Obstacle, position: v128): f32 {
  return obstacle.offset + dot(obstacle.normal, position)
}

/** Returns the separation with the mover at a position, and gives the obstacle its plane from there. */
export function measure(obstacle: Obstacle, position: v128): f32 {
  if (v128.any_true(f32x4.ne(position, obstacle.measuredAt))) {
    const separation = separationFrom(
      geometryOf(obstacle),
      obstacle.own.geometry,
      obstacle.rotation,
      translationAt(obstacle, position),
    )
    obstacle.normal = xyz(rotate(obstacle.frame, found.normal))
    obstacle.offset = separation - dot(obstacle.normal, position)
    obstacle.measuredAt = position
  }
  return minSeparationAt(obstacle, position)
}

/** The obstacle's nearest point to the mover. */
export function nearestPointOn(obstacle: Obstacle): v128 {
  distanceFrom(geometryOf(obstacle), obstacle.own.geometry, obstacle.rotation, translationAt(obstacle, mover.position))
  return xyz(rotate(obstacle.frame, found.point - obstacle.origin))
}

/**
 * The mover's depth in the whole mesh that an obstacle is part of, or `-HUGE`. Sets `found.normal`, in the world. The
 * shortest way out of one triangle may lead into the next.
 */
export function depthInMeshOf(obstacle: Obstacle): f32 {
  const translation = translationAt(obstacle, mover.position)
  const count = collide(
    obstacle.collider.geometry,
    obstacle.own.geometry,
    obstacle.rotation,
    translation,
    mover.skin,
    0,
  )
  let depth = -HUGE
  for (let i = 0; i < count; i++) {
    const manifold = localManifoldAt(i)
    for (let k = 0; k < manifold.count; k++) {
      if (-separationOf(manifold.point(k)) <= depth) continue
      depth = -separationOf(manifold.point(k))
      found.normal = xyz(rotate(obstacle.frame, manifold.normal))
    }
  }
  return depth
}

/** The distance to the first thing along a ray that stops the mover, or -1. Sets `found.normal`, which faces the ray. */
export function probe(from: v128, direction: v128, length: f32): f32 {
  const to = from + scale(direction, length)
  let nearest: f32 = -1
  let normal = zero()
  for (let own = mover.firstCollider; own; own = own!.next) {
    listBlockers(own, min4(from, to), max4(from, to))
    for (let i = 0; i < blockers.length; i++) {
      const collider = blockerAt(i)
      const frame = colliderRotation(collider, collider.body.rotation)
      const origin = pointInFrame(mover.start, collider, frame) + unrotate(frame, from)
      const far = nearest < 0 ? length : nearest
      const distance = raycast(collider.geometry, origin, unrotate(frame, direction), 0, far, false)
      if (!(distance >= 0)) continue
      nearest = distance
      normal = xyz(rotate(frame, found.normal))
    }
  }
  found.normal = dot(normal, direction) > 0 ? -normal : normal
  return nearest
}
