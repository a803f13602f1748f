// Bounces, each at its own moment within a substep. Before the substep is solved, a bouncy manifold that is about to
// close is hit: its bodies get the whole impulse at once, with its friction, and their paths are bent where they meet.
// The bodies' other bouncy manifolds then have their turn, so a blow passes along a row of balls as a series of hits.
// The solver finds the manifold opening, and never repeats the impulse.
//
// A heavy body's blow on a light one that lies on the ground is such a hit too, bouncy or not. Left to the solver, the light body
// would be squeezed for some substeps, and then spring back. So is a landing on a face or on several feet. The solver would take
// their points one after another, and repeat the blow in its warm start, which sets the body rocking and hopping.
import { AXES, DISPLACEMENT, linearAt } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { areBoth, Body, BodyFlag } from '../../base/records/body'
import { BodyType, Original, PairFlag } from '../../base/records/codes'
import { Manifold, ManifoldPoint, nextPairOf, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, getX, maxF32, minF32 } from '../../base/simd'
import { substep } from '../../base/softness'
import { HUGE } from '../../base/tolerances'
import { accelerationOf } from '../accelerations'
import { inOrder } from '../jobs/effects'
import { bodyOnGroundOf, isSolved } from '../narrowphase/manifolds'
import { reboundAsCannon, speedNotYetGained } from '../originals/rebound'
import { solveImpact } from './impact'
import { involveJointsOf } from './impact-joints'
import { addPoint, forgetPoints, openingOf, pointAt, points, startVelocityAt } from './points'
import { unconstrainedOf } from './states'

/** A light body between two heavy ones could rattle without end. After so many hits in a step, the solver takes over. */
const MAX_HITS = 32

/** The manifolds that may be hit in this step. */
const watched = sharedScratch<List>()

/** Those that are to be tried in this substep. */
const queue = sharedScratch<List>()

function watch(manifold: Manifold): void {
  if (manifold.isWatched) return
  manifold.isWatched = true
  manifold.hits = 0
  manifold.bounceImpulse = 0
  watched.push<Manifold>(manifold)
}

/** @inline */
function lighterOf(pair: Pair): Body {
  return pair.bodyA.mass < pair.bodyB.mass ? pair.bodyA : pair.bodyB
}

/** @inline */
function mayBounce(pair: Pair): bool {
  return pair.restitution > 0 || (pair.flags & PairFlag.Tumbling) !== 0
}

/** @inline */
export function isSolvedAsImpact(pair: Pair): bool {
  if (mayBounce(pair) || pair.flags & PairFlag.Landing) return true
  if (!(pair.flags & PairFlag.Blow)) return false
  return pair.stiffness === 0 && lighterOf(pair).firstFloor !== null
}

/** For a manifold of such a pair, as the step begins. */
export function watchIfApproaching(manifold: Manifold): void {
  for (let i = 0; i < <i32>manifold.count && isSolved(manifold); i++) {
    const point = pointOf(manifold, i)
    const approach = startVelocityAt(manifold.bodyA, point.anchorA) - startVelocityAt(manifold.bodyB, point.anchorB)
    if (dot(manifold.normal, approach) > world.restitutionThreshold)
      return inOrder<Manifold>(watch, manifold, manifold.graphIndex)
  }
}

/** The warm start is left out. It is only a guess, and a bounce off a guess would feed the next one. */
function openingSpeedOf(manifold: Manifold, point: ManifoldPoint): f32 {
  return openingOf(manifold, point, unconstrainedOf(manifold.bodyA), unconstrainedOf(manifold.bodyB))
}

function separationNow(manifold: Manifold, point: ManifoldPoint): f32 {
  const a = manifold.bodyA.solverState + DISPLACEMENT
  return point.separation + openingOf(manifold, point, a, manifold.bodyB.solverState + DISPLACEMENT)
}

function appliedAcceleration(body: Body): v128 {
  return accelerationOf(body, (body.flags & BodyFlag.HasForce) !== 0)
}

function closingAccelerationOf(manifold: Manifold): f32 {
  return dot(manifold.normal, appliedAcceleration(manifold.bodyA) - appliedAcceleration(manifold.bodyB))
}

/** Velocities are those of the substep's end. This is how much of the closing speed comes after a moment within it. */
function speedGainedAfter(manifold: Manifold, moment: f32): f32 {
  return closingAccelerationOf(manifold) * maxF32(0, getX(substep.duration) - moment)
}

/**
 * The seconds into this substep at which a manifold is hit hard enough to bounce, or else `HUGE`. The relax pass would brake a
 * landing that ends the substep within the slop. So that is taken now too, as of its true moment, which is a little later.
 */
function momentOfHit(manifold: Manifold): f32 {
  const h = getX(substep.duration)
  const isLanding = (manifold.pair.flags & PairFlag.Landing) !== 0 && !mayBounce(manifold.pair)
  let first = HUGE
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const speed = -openingSpeedOf(manifold, point)
    const separation = separationNow(manifold, point)
    if (!(speed > 0 && separation - speed * h <= (isLanding ? world.slop : world.closed))) continue
    const moment = minF32(isLanding ? HUGE : h, maxF32(0, separation / speed))
    if (speed - speedGainedAfter(manifold, moment) > world.restitutionThreshold) first = minF32(first, moment)
  }
  return first
}

/** It may keep the closing speed that is `gained` after the hit. */
function addHitPoint(manifold: Manifold, point: ManifoldPoint, gained: f32): void {
  const a = unconstrainedOf(manifold.bodyA)
  const b = unconstrainedOf(manifold.bodyB)
  const restitution = manifold.pair.restitution
  if (!world.original) return addPoint(manifold, point, a, b, gained, restitution)
  const speed = -openingSpeedOf(manifold, point) - gained
  const acceleration = closingAccelerationOf(manifold)
  if (world.original === Original.Matter)
    return addPoint(manifold, point, a, b, gained - speedNotYetGained(acceleration, restitution * speed), restitution)
  const ofCentres = dot(manifold.normal, linearAt(a) - linearAt(b)) - gained
  addPoint(manifold, point, a, b, gained - reboundAsCannon(restitution, ofCentres, speed, acceleration))
}

/**
 * Adds a manifold's closed points to the impact. A bouncy one that is not being hit has its turn afterwards, unless it is
 * with the ground. That, and any that is not bouncy, bears the blow together with the hit, as the floor does under a crate.
 */
function addClosedPoints(manifold: Manifold, moment: f32): void {
  const isBouncy = mayBounce(manifold.pair)
  const isHit = isBouncy && momentOfHit(manifold) < HUGE
  if (isBouncy && !isHit && areBoth(BodyType.Dynamic, manifold.bodyA, manifold.bodyB)) return
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    // Twice the separation at which it was found closed, so that rounding cannot leave that point out.
    if (separationNow(manifold, point) + openingSpeedOf(manifold, point) * moment > 2 * world.closed) continue
    watch(manifold)
    if (isHit) addHitPoint(manifold, point, speedGainedAfter(manifold, moment))
    else addPoint(manifold, point, unconstrainedOf(manifold.bodyA), unconstrainedOf(manifold.bodyB), 0)
  }
}

/** The joints and the closed manifolds of the two bodies take part in the impact. */
function involveConstraintsOf(body: Body, other: Body | null, moment: f32): void {
  if (body.motionType !== BodyType.Dynamic) return
  involveJointsOf(body, other)
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (pair.bodyA === other || pair.bodyB === other) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (isSolved(manifold)) addClosedPoints(manifold, moment)
    }
  }
}

/** Other bodies give way, so only the floor and joints bear a blow that has no bounce. Returns whether there is a floor. */
function involveFloorUnder(blow: Manifold, moment: f32): bool {
  addClosedPoints(blow, moment)
  const struck = points.length
  // The floor comes last, so that what is left unsolved is in the heavy body's speed, and not in the light one's spin.
  for (let floor = lighterOf(blow.pair).firstFloor; floor; floor = floor!.nextFloor) {
    if (floor !== blow && isSolved(floor)) addClosedPoints(floor, moment)
  }
  if (points.length === struck) {
    forgetPoints()
    return false
  }
  involveJointsOf(blow.bodyA, null)
  involveJointsOf(blow.bodyB, blow.bodyA)
  return true
}

/** Returns whether it lands flat, or on several manifolds at once. The solver sees to a lone corner or edge. */
function involveFeetOf(body: Body, moment: f32): bool {
  for (let floor = body.firstFloor; floor; floor = floor!.nextFloor) {
    if (isSolved(floor) && bodyOnGroundOf(floor.pair)) addClosedPoints(floor, moment)
  }
  if (points.length < 2 || (points.length < AXES && pointAt(0).manifold === pointAt(1).manifold)) {
    forgetPoints()
    return false
  }
  involveJointsOf(body, null)
  return true
}

/** A body that takes part in an impact may then hit any of its neighbours. */
function enqueueManifoldsOf(body: Body): void {
  if (body.motionType !== BodyType.Dynamic) return
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (!(pair.restitution > 0)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (!isSolved(manifold)) continue
      watch(manifold)
      enqueue(manifold)
    }
  }
}

function enqueue(manifold: Manifold): void {
  if (manifold.isQueued || <i32>manifold.hits >= MAX_HITS || !isSolvedAsImpact(manifold.pair)) return
  manifold.isQueued = true
  queue.push<Manifold>(manifold)
}

/** Runs once the bodies have the substep's velocities, and before it is solved. */
export function applyBounces(): void {
  substep.hasBentPaths = false
  for (let i = 0; i < watched.length; i++) enqueue(watched.at<Manifold>(i))
  for (let i = 0; i < queue.length; i++) {
    const manifold = queue.at<Manifold>(i)
    manifold.isQueued = false
    const moment = momentOfHit(manifold)
    if (!(moment < HUGE)) continue
    manifold.hits++
    const a = manifold.bodyA
    if (mayBounce(manifold.pair)) {
      involveConstraintsOf(a, null, moment)
      involveConstraintsOf(manifold.bodyB, a.motionType === BodyType.Dynamic ? a : null, moment)
    } else if (manifold.pair.flags & PairFlag.Landing) {
      if (!involveFeetOf(bodyOnGroundOf(manifold.pair)!, moment)) continue
    } else if (!involveFloorUnder(manifold, moment)) continue
    for (let k = 0; k < points.length; k++) {
      if (k && pointAt(k).manifold === pointAt(k - 1).manifold) continue
      enqueueManifoldsOf(pointAt(k).manifold.bodyA)
      enqueueManifoldsOf(pointAt(k).manifold.bodyB)
    }
    solveImpact(moment)
  }
  queue.length = 0
}

/** Adds the bounces to the manifolds' impulses, once those are stored. */
export function finishBounces(): void {
  while (watched.length) {
    const manifold = watched.pop<Manifold>()
    manifold.isWatched = false
    manifold.impulse += manifold.bounceImpulse
  }
}
