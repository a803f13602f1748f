// cannon finds a hull only once it is in the ground, and makes a contact of every vertex that is under the surface, each with
// friction of its own. So a coin or a barrel grips harder than a box does, and a hit takes most of its spin.
import { distanceToPoint, MAX_POINTS, rotate, unrotate, vertexCountOf, vertexOfHull } from 'dimension'
import { threadScratch } from '../../base/context'
import { withSeparation } from '../../base/geometry-results'
import { List } from '../../base/list'
import { offsetBetween } from '../../base/precise'
import { GeometryFlag } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { colliderIn, Manifold, normalFrom, otherColliderIn, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, maxF32, minF32, scale, xyz } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { bodyOnGroundOf } from '../narrowphase/manifolds'
import { colliderOrigin, colliderRotation } from '../poses'

@unmanaged
class Buried {
  /** From the body's origin. */
  arm!: v128
  separation!: f32
  /** In this step. */
  closing!: f32
}

/** A vertex bears a hit if it is buried at least this share as deep as the deepest. It is from how soon thrown coins rest. */
const BEARING_SHARE: f32 = 0.5

const BURIED_BYTES: usize = 32

const buried = threadScratch<List>()

/** @inline */
function buriedAt(index: i32): Buried {
  return changetype<Buried>(buried.data + <usize>index * BURIED_BYTES)
}

function swap(i: i32, j: i32): void {
  for (let at: usize = 0; at < BURIED_BYTES; at += 16) {
    const moved = v128.load(changetype<usize>(buriedAt(i)) + at)
    v128.store(changetype<usize>(buriedAt(i)) + at, v128.load(changetype<usize>(buriedAt(j)) + at))
    v128.store(changetype<usize>(buriedAt(j)) + at, moved)
  }
}

/** Lists the vertices that are predicted to end the step on the ground or in it. */
function findBuried(manifold: Manifold, hull: Collider, ground: Collider): void {
  const body = hull.body
  const down = normalFrom(body, manifold)
  const offset = offsetBetween(ground.body, body)
  const surface = manifold.bodyA === body ? pointOf(manifold, 0).anchorB : pointOf(manifold, 0).anchorA
  const level = dot(down, xyz(surface) - offset)
  const rotation = colliderRotation(hull, body.rotation)
  const origin = colliderOrigin(hull, body.rotation)
  const groundRotation = colliderRotation(ground, ground.body.rotation)
  const groundOrigin = colliderOrigin(ground, ground.body.rotation)
  buried.length = 0
  for (let i = 0; i < vertexCountOf(hull.geometry); i++) {
    const arm = origin + rotate(rotation, vertexOfHull(hull.geometry, i))
    const separation = level - dot(down, arm)
    const travel = body.predictedTravel - ground.body.predictedTravel + cross(body.predictedTurn, arm)
    const closing = dot(down, travel - cross(ground.body.predictedTurn, offset + arm))
    if (separation - closing > 0) continue
    const foot = unrotate(groundRotation, offset + arm + scale(down, separation) - groundOrigin)
    if (distanceToPoint(ground.geometry, foot) > world.slop) continue
    const vertex = changetype<Buried>(buried.append(BURIED_BYTES))
    vertex.arm = arm
    vertex.separation = separation
    vertex.closing = closing
  }
}

/** Moves to a place in the list the vertex, from there on, that is furthest from a point along a direction, or in any. */
function bringForward(place: i32, from: v128, direction: v128, inAny: bool): v128 {
  let best = place
  let furthest = -HUGE
  for (let i = place; i < buried.length; i++) {
    const apart = buriedAt(i).arm - from
    const distance = dot(apart, inAny ? apart : direction)
    if (distance > furthest) best = i
    furthest = maxF32(furthest, distance)
  }
  swap(place, best)
  return buriedAt(place).arm
}

/** Pushing the deepest vertex out lifts the shallow ones clear. */
function dropShallow(): void {
  let deepest: f32 = 0
  for (let i = 0; i < buried.length; i++) deepest = maxF32(deepest, buriedAt(i).closing - buriedAt(i).separation)
  for (let i = buried.length - 1; i >= 0; i--) {
    const vertex = buriedAt(i)
    if (vertex.separation > world.closed && vertex.closing - vertex.separation < BEARING_SHARE * deepest)
      swap(i, --buried.length)
  }
}

/** Makes the outermost of them the manifold's points. Those that are still open close together, when the first does. */
function hitTogether(manifold: Manifold, hull: Collider, ground: Collider): void {
  const down = normalFrom(hull.body, manifold)
  let time: f32 = 1
  for (let i = 0; i < buried.length; i++) {
    if (buriedAt(i).separation > world.closed) time = minF32(time, buriedAt(i).separation / buriedAt(i).closing)
  }
  const deepest = bringForward(0, down, down, false)
  const across = cross(down, bringForward(1, deepest, down, true) - deepest)
  const count = min(MAX_POINTS, buried.length)
  for (let i = 2; i < count; i++) bringForward(i, deepest, i === 2 ? across : -across, false)

  let force: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) force += pointOf(manifold, i).normalForce
  const isA = manifold.bodyA === hull.body
  const offset = offsetBetween(ground.body, hull.body)
  manifold.count = <u16>count
  for (let i = 0; i < count; i++) {
    const vertex = buriedAt(i)
    const onGround = offset + vertex.arm + scale(down, vertex.separation)
    const separation = vertex.separation > world.closed ? time * vertex.closing : vertex.separation
    pointOf(manifold, i).anchorA = withSeparation(isA ? vertex.arm : onGround, separation)
    pointOf(manifold, i).anchorB = xyz(isA ? onGround : vertex.arm)
  }
  pointOf(manifold, 0).addNormalForce(force)
}

/** For a pair with a fresh manifold. Returns whether its points were changed, for this step only. */
export function buryVertices(pair: Pair, isHit: bool): bool {
  const manifold = changetype<Manifold>(pair.firstManifold)
  const body = bodyOnGroundOf(pair)
  pair.extraPoints = 0
  if (!body) return false
  const hull = colliderIn(pair, body)
  const ground = otherColliderIn(pair, body)
  if (!vertexCountOf(hull.geometry) || ground.geometry.flags & GeometryFlag.Parts) return false
  findBuried(manifold, hull, ground)
  const gripping = buried.length
  if (isHit) dropShallow()
  pair.extraPoints = <f32>(gripping - min(buried.length, MAX_POINTS))
  if (!isHit || buried.length < 2) return false
  hitTogether(manifold, hull, ground)
  return true
}
