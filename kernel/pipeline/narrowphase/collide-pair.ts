// Computes a pair's manifolds afresh. Shapes that touch get them where they stand. An open manifold is a prediction: the
// solver takes it for an endless plane, so one that would close is kept only if the shapes' paths really meet.
import { allAxes, isRevolved, rotate, unrotate } from 'dimension'
import { threadScratch } from '../../base/context'
import { found, localManifoldAt, separationOf } from '../../base/geometry-results'
import { pointVelocityOf } from '../../base/precise'
import { areBoth, Body, BodyFlag } from '../../base/records/body'
import { BodyType, GeometryFlag, Original, PairFlag } from '../../base/records/codes'
import { Manifold, minSeparationIn, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, maxF32, minF32, scale, xyz, zero } from '../../base/simd'
import {
  BLOW_MASS_RATIO,
  NUDGE_SHARE,
  RECYCLE_DISTANCE,
  RECYCLE_SHARE,
  ROCKING_DRIFT,
  SIMILAR_NORMAL,
} from '../../base/tolerances'
import { NEVER, safeDepth, safeTravel, timeOfTouch } from '../continuous/time-of-impact'
import { buryVertices } from '../originals/buried-vertices'
import { crossLip } from '../originals/lips'
import { relativePose, setRelativePose, setRelativePoseAt } from '../poses'
import { closingTimeOf, isHit, predictedOpening, predictedTravelAt } from './closing'
import { bodyOnGroundOf } from './manifolds'
import { Change, changes, noteChange } from './pair-changes'
import { collideAtPose, minLocalSeparation, predictRelativeMotion } from './pose-tests'
import { removeManifolds, replaceManifolds, withdrawManifold } from './replace-manifolds'
import { canRock, keepsPivot, leadOf, pivotOf } from './rocking'

/** Of the first point of the local manifolds that is predicted to close. */
@unmanaged
class FirstClosing {
  /** The share of the step after which it does, or `NEVER`. */
  time!: f32
  /**
   * How far its two anchors miss each other then. If they turn with their bodies, the shapes cannot be further apart than
   * that. If they do not, as in the solver, an impulse on them changes the angular momentum by its moment over that distance.
   */
  miss!: f32
}

const firstClosing = threadScratch<FirstClosing>()

function findFirstClosing(pair: Pair, count: i32): void {
  let first: f32 = 1
  firstClosing.time = NEVER
  firstClosing.miss = 0
  for (let i = 0; i < count; i++) {
    const normal = rotate(relativePose.frame, localManifoldAt(i).normal)
    for (let k = 0; k < localManifoldAt(i).count; k++) {
      const point = localManifoldAt(i).point(k)
      const anchor = relativePose.originA + rotate(relativePose.frame, xyz(point))
      const travel = predictedTravelAt(pair.bodyA, pair.bodyB, anchor, anchor - relativePose.offset)
      const closing = -dot(normal, travel)
      // The solver takes hold of a point that comes within the slop, so that needs proof too.
      const reach = separationOf(point) > world.slop ? world.slop : world.closed
      if (!(separationOf(point) - reach < first * closing && closing > 0)) continue
      firstClosing.time = first = minF32(first, separationOf(point) / closing)
      const closed = scale(normal, closing)
      const ofCentres = pair.bodyB.predictedTravel - pair.bodyA.predictedTravel
      firstClosing.miss = first * maxF32(length(travel + closed), length(ofCentres + closed))
    }
  }
}

/**
 * How far apart shapes may pass and still be stopped. Only the ground and a bounce would show up the slop, and a character
 * keeps a skin anyway.
 * @inline
 */
function graceOf(pair: Pair): f32 {
  if ((pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Character) return world.slop
  return areBoth(BodyType.Dynamic, pair.bodyA, pair.bodyB) && pair.restitution === 0 ? world.slop : world.closed
}

/** Whether the shapes have a closed contact like this one at the time when it is predicted to close. */
function isConfirmed(pair: Pair, manifold: Manifold, time: f32): bool {
  setRelativePoseAt(pair.colliderA, pair.colliderB, time)
  const count = collideAtPose(pair, 2 * world.closed)
  for (let i = 0; i < count; i++) {
    if (dot(rotate(relativePose.frame, localManifoldAt(i).normal), manifold.normal) > SIMILAR_NORMAL) return true
  }
  return false
}

/** A cast along a mesh that the shape touches would end at once, so its other manifolds are confirmed one by one. */
function confirmOpenManifolds(pair: Pair, offset: v128): void {
  let nearest = changetype<Manifold>(pair.firstManifold)
  for (let manifold: Manifold | null = nearest.next; manifold; manifold = manifold!.next) {
    if (minSeparationIn(manifold) < minSeparationIn(nearest)) nearest = manifold
  }
  predictRelativeMotion(pair, offset)
  let previous: Manifold | null = null
  for (let manifold: Manifold | null = pair.firstManifold; manifold;) {
    const next: Manifold | null = manifold.next
    const isOpen = minSeparationIn(manifold) > world.closed && dot(manifold.normal, nearest.normal) < SIMILAR_NORMAL
    const time = isOpen ? closingTimeOf(manifold) : NEVER
    if (time < 1 && !isConfirmed(pair, manifold, time)) withdrawManifold(pair, manifold, previous)
    else previous = manifold
    manifold = next
  }
}

/** Gives the pair the local manifolds, which are of a later time, with the separations that will have come to theirs just then. */
function takeManifoldsAt(pair: Pair, count: i32, time: f32): void {
  replaceManifolds(pair, count)
  pair.impactTime = time
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    for (let i = 0; i < <i32>manifold.count; i++) {
      const point = pointOf(manifold, i)
      const separation = point.separation
      const earlier = separation - time * predictedOpening(manifold, point)
      // A point that is moving away may seem to have overlapped at the start. It did not.
      point.separation = maxF32(earlier, minF32(separation, world.closed))
    }
  }
}

/** Gives the pair the manifolds of its impact. */
function collideAtImpact(pair: Pair, offset: v128, margin: f32): void {
  predictRelativeMotion(pair, offset)
  // The time at which the nearest manifold closes is mostly right, and spares the cast.
  let time = firstClosing.time
  let count = 0
  if (time <= 1) {
    setRelativePoseAt(pair.colliderA, pair.colliderB, time)
    count = collideAtPose(pair, margin)
  }
  if (!count || abs<f32>(minLocalSeparation(count)) > graceOf(pair)) {
    time = timeOfTouch(pair.colliderA, pair.colliderB)
    if (time === NEVER) return removeManifolds(pair)
    setRelativePoseAt(pair.colliderA, pair.colliderB, time)
    count = collideAtPose(pair, margin)
  }
  takeManifoldsAt(pair, count, time)
  if (!pair.firstManifold) markFast(pair)
}

/** Gives a pair that rocks the manifolds of a later pose: see `rocking.ts`. Says whether the shapes still rest on each other there. */
function collideAhead(pair: Pair, offset: v128, travel: f32, safe: f32, margin: f32): bool {
  const pivot = pivotOf(pair)
  if (!pivot) return false
  const time = leadOf(pair, travel)
  // A mesh may have a wall on the way.
  if (pair.colliderA.geometry.flags & GeometryFlag.Parts && time * travel > safe) return false
  predictRelativeMotion(pair, offset)
  setRelativePoseAt(pair.colliderA, pair.colliderB, time)
  const count = collideAtPose(pair, margin)
  const separation = minLocalSeparation(count)
  if (separation > world.slop || separation < -world.margin || !keepsPivot(pivot, count)) return false
  takeManifoldsAt(pair, count, time)
  if (count > 1) confirmOpenManifolds(pair, offset)
  return true
}

/** The manifolds may not stop these bodies for a whole step, so their paths are to be cast afterwards. */
function markFast(pair: Pair): void {
  const smaller = pair.bodyA.maxExtent < pair.bodyB.maxExtent ? pair.bodyA : pair.bodyB
  changes.fastBody = smaller.awakeIndex < 0 ? (smaller === pair.bodyA ? pair.bodyB : pair.bodyA) : smaller
  noteChange(Change.Fast)
}

/**
 * Shapes with one centre have no direction to part in. Each pair gets its own, mostly sideways, so that no tower forms.
 */
function nudgeFor(pair: Pair): v128 {
  let bits = i32x4.mul(i32x4.splat(pair.serial), i32x4(0x2545f491, 0x4f6cdd1d, 0x1b873593, 0))
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x2c1b3c6d))
  // About 2⁻³¹, for a number from −1 to 1 along each axis.
  const nudge = f32x4.convert_i32x4_s(bits) * allAxes(4.6e-10)
  const square = dot(world.gravity, world.gravity)
  return square > 1e-20 ? nudge - scale(world.gravity, (dot(nudge, world.gravity) * 0.8) / square) : nudge
}

/** The points on a cylinder's cap stand for its whole rim, and are chosen for the way that it dips. @inline */
function isOnCap(pair: Pair, manifold: Manifold): bool {
  return manifold.count > 2 && (isRevolved(pair.colliderA.geometry) || isRevolved(pair.colliderB.geometry))
}

/** An open manifold is looked at again before it can close, and one that can rock as soon as it is not at rest. */
function recycleDistanceOf(pair: Pair, travel: f32, safe: f32): f32 {
  // A body at rest is predicted to fall, so its travel is not zero.
  const atRest = minF32(travel, world.slop) + ROCKING_DRIFT * world.unitsPerMeter
  let distance = minF32(RECYCLE_DISTANCE * world.unitsPerMeter, 2 * RECYCLE_SHARE * safe)
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    const separation = minSeparationIn(manifold)
    if (separation > graceOf(pair)) distance = minF32(distance, maxF32(separation, 0.5 * world.slop))
    else if (canRock(manifold)) distance = minF32(distance, atRest)
    else if (isOnCap(pair, manifold)) distance = minF32(distance, world.closed)
  }
  return distance
}

/** @inline */
function noteHit(pair: Pair): void {
  const a = pair.bodyA
  const b = pair.bodyB
  noteChange(Change.Hit)
  if (areBoth(BodyType.Dynamic, a, b) && maxF32(a.mass, b.mass) > BLOW_MASS_RATIO * minF32(a.mass, b.mass))
    pair.flags |= PairFlag.Blow
  const body = world.original === Original.Cannon && pair.stiffness === 0 ? bodyOnGroundOf(pair) : null
  if (body !== null && body.predictedArc > world.slop) pair.flags |= PairFlag.Tumbling
}

/** The solver takes hold of a point once it touches, so a landing begins there. @inline */
function isLanding(manifold: Manifold): bool {
  const pair = manifold.pair
  return !world.original && pair.stiffness === 0 && bodyOnGroundOf(pair) !== null && isHit(manifold, world.slop)
}

/** The velocity that a static body's surface has. */
function conveyorAt(body: Body, anchor: v128): v128 {
  return body.flags & BodyFlag.Conveyor ? pointVelocityOf(body, anchor) : zero()
}

/** Returns the drift that the result survives. @inline */
function collideAtStart(pair: Pair, offset: v128, travel: f32, safe: f32, margin: f32): f32 {
  setRelativePose(pair.colliderA, pair.colliderB, pair.bodyA.rotation, pair.bodyB.rotation, offset)
  if (!v128.any_true(f32x4.ne(relativePose.translation, zero())))
    relativePose.translation = unrotate(relativePose.frame, scale(nudgeFor(pair), safe * NUDGE_SHARE))
  const count = collideAtPose(pair, margin)
  const separation = count ? minLocalSeparation(count) : found.separation
  if (separation > maxF32(world.margin, travel + world.slop) || (!count && separation > travel)) {
    // Out of reach in this step, and not worth a look until they have drifted most of the way.
    removeManifolds(pair)
    return separation - 0.5 * world.margin
  }

  const isNear = count > 0 && separation <= world.margin
  const grace = graceOf(pair)
  findFirstClosing(pair, separation > grace ? count : 0)
  const isOutOfSight = !isNear && firstClosing.time === NEVER
  if (firstClosing.miss > grace || (isOutOfSight && travel > safe)) collideAtImpact(pair, offset, margin)
  else if (isOutOfSight) removeManifolds(pair)
  else {
    // They touch, or will meet head on, or are near enough for a push that nobody has predicted to bring them together.
    replaceManifolds(pair, count)
    if (count > 1) confirmOpenManifolds(pair, offset)
    return recycleDistanceOf(pair, travel, safe)
  }
  return 0
}

/**
 * `travel` bounds how far the surfaces move relative to each other in this step, and `arc` is the part of it that
 * comes from turning. Returns the drift that the result survives.
 */
export function collidePair(pair: Pair, offset: v128, travel: f32, arc: f32): f32 {
  const a = pair.colliderA
  const b = pair.colliderB
  const safe = safeTravel(a, b)
  const margin = world.margin + minF32(travel, safe)
  pair.impactTime = 0
  pair.flags &= ~(PairFlag.Blow | PairFlag.Tumbling | PairFlag.Landing)
  let recycleDistance: f32 = collideAhead(pair, offset, travel, safe, margin)
    ? recycleDistanceOf(pair, travel, safe)
    : collideAtStart(pair, offset, travel, safe, margin)

  const mayBeHit = pair.firstManifold !== null && travel > world.slop
  const isOnLip = mayBeHit && world.original !== 0 && isHit(pair.firstManifold!) && crossLip(pair, offset)
  const manifold = pair.firstManifold
  for (let each = manifold; each && mayBeHit; each = each!.next) {
    if (isHit(each)) noteHit(pair)
    if (isLanding(each)) pair.flags |= PairFlag.Landing
  }
  const isBuried =
    !isOnLip &&
    manifold !== null &&
    world.original === Original.Cannon &&
    buryVertices(pair, mayBeHit && isHit(manifold!))
  if (isOnLip || isBuried) recycleDistance = 0
  if (!isOnLip && manifold !== null && travel > safeDepth(a, b)) {
    const point = pointOf(manifold, 0)
    const closing = -predictedOpening(manifold, point)
    // A manifold says nothing of the corner that turns in next, or of the mesh's next wall. And the solver may fail it.
    if (arc > safeDepth(a, b) || a.geometry.flags & GeometryFlag.Parts || closing - point.separation > safeDepth(a, b))
      markFast(pair)
  }
  if (manifold && (pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Conveyor) {
    const point = pointOf(manifold, 0)
    pair.conveyorVelocity = conveyorAt(pair.bodyA, point.anchorA) - conveyorAt(pair.bodyB, point.anchorB)
  }
  return recycleDistance
}
