// Which way a body that was placed deep in the ground comes out. Each manifold knows one shape and one piece of ground, and
// pushes the nearest way out of that piece. That may be into the next tile, or through a mesh that another shape of the body
// is pushed back through. So the body goes by what can be seen from its centre: a point of it that lies behind the ground's
// surface is first lifted through the face that hides it. What is left of the overlap then eases out.
import { AXES, centroidOf, containsPoint, raycast, rotate, unrotate } from 'dimension'
import { sharedScratch } from '../../base/context'
import { found } from '../../base/geometry-results'
import { List } from '../../base/list'
import { addToVector, loadVector, positionOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, BroadphaseKind, Refusal } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { isBoundedConvex } from '../../base/records/geometry'
import { anchorOn, colliderIn, isRigid, Manifold, nextPairOf, normalInto, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { abs4, dot, length, max4, maxF32, min4, scale, splat, xyz, zero } from '../../base/simd'
import { SAFE_TRAVEL_SHARE, SIMILAR_NORMAL, TINY } from '../../base/tolerances'
import { collectBounded, updateBodyBounds } from '../broadphase/proxies'
import { safeDepth, safeTravel } from '../continuous/time-of-impact'
import { refusalOf } from '../narrowphase/filters'
import { pairBetween } from '../narrowphase/pair-set'
import { isSensing } from '../narrowphase/pairs'
import { colliderRotation, pointInFrame } from '../poses'
import { colliderWithId } from '../tables'

const pieces = sharedScratch<List>()

function isGroundTo(shape: Collider, piece: Collider): bool {
  if (piece.body.motionType === BodyType.Dynamic || isSensing(shape, piece) || refusalOf(shape, piece) !== Refusal.None)
    return false
  const pair = pairBetween(shape, piece)
  return pair ? isRigid(pair) : world.broadphase !== BroadphaseKind.User
}

/** Whether it is a solid that is too wide for the body to go round, as a floor is, however thin. */
function isSlabTo(body: Body, piece: Collider): bool {
  const wider = i32x4.bitmask(f32x4.gt(xyz(piece.geometry.halfExtents), splat(body.maxExtent)))
  return isBoundedConvex(piece.geometry) && popcnt(wider) >= AXES - 1
}

/**
 * The move that brings one point of a shape's body back through the face that hides it from another, and `room` beyond. Both
 * are given from the body's centre. It is zero if the line starts inside the ground, or only goes through a post.
 */
function liftIntoView(shape: Collider, eye: v128, point: v128, room: f32): v128 {
  const body = shape.body
  if (!(length(point - eye) > 0)) return zero()
  const heading = scale(point - eye, 1 / length(point - eye))
  // A point in the surface counts as behind it.
  const far = length(point - eye) + world.closed
  const centre = loadVector(positionOf(body))
  collectBounded(centre + min4(eye, point), centre + max4(eye, point), pieces)
  let nearest = far
  let nearestId = -1
  let normal = zero()
  let isHidden = false
  for (let i = 0; i < pieces.length; i++) {
    const piece = colliderWithId(pieces.at<i32>(i))
    if (!isGroundTo(shape, piece)) continue
    const frame = colliderRotation(piece, piece.body.rotation)
    const start = pointInFrame(positionOf(body), piece, frame) + unrotate(frame, eye)
    const direction = unrotate(frame, heading)
    if (containsPoint(piece.geometry, start)) return zero()
    const entry = raycast(piece.geometry, start, direction, 0, far, false)
    if (entry < 0) continue
    // A tie goes by id, so that the order of the tree has no say.
    if (entry < nearest || (entry === nearest && piece.id < nearestId)) {
      normal = rotate(frame, found.normal)
      nearest = entry
      nearestId = piece.id
    }
    if (isSlabTo(body, piece) || raycast(piece.geometry, start, direction, entry + world.closed, far, false) < 0)
      isHidden = true
  }
  const depth = dot(normal, heading) * (nearest - far)
  return isHidden ? scale(normal, depth + copysign<f32>(room, depth)) : zero()
}

function centroidIn(shape: Collider): v128 {
  return rotate(shape.body.rotation, shape.offset + rotate(shape.rotation, centroidOf(shape.geometry)))
}

/** Whether a move would take a shape's body into ground on its far side, from which it would only be lifted back. */
function isBarred(shape: Collider, travel: v128): bool {
  const body = shape.body
  const heading = scale(travel, 1 / length(travel))
  const extent = dot(abs4(unrotate(body.rotation, heading)), body.halfExtents) + body.maxExtent - body.coreExtent
  return length(liftIntoView(shape, scale(heading, world.closed), travel + scale(heading, extent), 0)) > 0
}

/** Says whether it moves. Its manifolds were made where it was, so until the next step they push nothing, and it is cast. */
function lift(shape: Collider, move: v128): bool {
  const body = shape.body
  const travel = move * body.linearFactor
  if (!(length(travel) > 0) || isBarred(shape, travel)) return false
  addToVector(positionOf(body), travel)
  updateBodyBounds(body, body.predictedTravel, body.predictedArc)
  body.flags |= <u16>BodyFlag.Fast
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    pair.recycleDistance = 0
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      const room = maxF32(0, -dot(travel, normalInto(body, manifold)))
      for (let i = 0; i < <i32>manifold.count; i++)
        pointOf(manifold, i).separation = maxF32(0, pointOf(manifold, i).separation) + room
    }
  }
  return true
}

/** Lifts a compound until its centre sees every shape's centroid. */
export function liftShapes(body: Body): bool {
  if (!(body.flags & BodyFlag.Compound)) return false
  // A centre that is in the surface counts as above it.
  const eye = scale(world.gravity, -world.closed / maxF32(TINY, length(world.gravity)))
  let longest = zero()
  let deepest = changetype<Collider>(body.firstCollider)
  for (let shape = body.firstCollider; shape; shape = shape!.next) {
    if (!isBoundedConvex(shape.geometry)) continue
    const move = liftIntoView(shape, eye, centroidIn(shape), safeTravel(shape, shape))
    if (!(length(move) > length(longest))) continue
    longest = move
    deepest = shape
  }
  return lift(deepest, longest)
}

function isAlong(vector: v128, normal: v128): bool {
  return dot(vector, normal) >= SIMILAR_NORMAL * length(vector)
}

/** Lifts a body whose manifold pushes another way than the face that hides its furthest point from the shape's centroid. */
export function liftPoints(body: Body, manifold: Manifold): bool {
  const shape = colliderIn(manifold.pair, body)
  if (!isBoundedConvex(shape.geometry)) return false
  const eye = centroidIn(shape)
  let point = eye
  for (let i = 0; i < <i32>manifold.count; i++) {
    if (length(xyz(anchorOn(body, manifold, i)) - eye) > length(point - eye)) point = xyz(anchorOn(body, manifold, i))
  }
  const normal = normalInto(body, manifold)
  // A push along the line of sight, as on a ball, is right. And a round end must clear a seam, or its two sides would pinch it.
  if (isAlong(eye - point, normal)) return false
  const move = liftIntoView(shape, eye, point, SAFE_TRAVEL_SHARE * shape.geometry.convexRadius)
  // A lift takes the place of this step's easing, so a slight one would hold the body where it is.
  return (
    length(move) > safeDepth(manifold.pair.colliderA, manifold.pair.colliderB) &&
    !isAlong(move, normal) &&
    lift(shape, move)
  )
}
