// One impact, by Poisson's rule. Its points are first brought to rest against each other, which takes the impulses λc.
// Then each is given at least (1 + e) λc. Throughout, the friction impulse stays within μ λ.
import { applyInverseInertia, DISPLACEMENT, linearAt } from 'dimension'
import { offsetBetween } from '../../base/precise'
import { areBoth, Body } from '../../base/records/body'
import { BodyType, FrictionModel, PairFlag } from '../../base/records/codes'
import { Manifold } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, length, maxF32, minF32, scale, zero } from '../../base/simd'
import { HUGE, IMPACT_CONVERGENCE, MAX_RESTITUTION } from '../../base/tolerances'
import { limitedOnEachTangent } from '../originals/cannon-friction'
import { finishJoints, iterateJoints } from './impact-joints'
import {
  forgetPoints,
  iteratePoints,
  Point,
  pointAt,
  points,
  pushApart,
  responseAlong,
  responseOf,
  velocityAt,
} from './points'
import { recordImpact } from './states'

/** The points of a face lean on each other, and take some iterations to agree. */
const FACE_ITERATIONS = 32

/** A light body between a heavy one and the ground hands on 1 / ratio of a blow in each iteration. This leaves e⁻⁸ of it. */
const ITERATIONS_PER_MASS_RATIO: f32 = 8
const MAX_ITERATIONS: f32 = 2000

/** How many of a manifold's points take part in the impact. */
function pointsOf(manifold: Manifold): f32 {
  let count = 0
  for (let i = 0; i < points.length; i++) count += i32(pointAt(i).manifold === manifold)
  return <f32>count
}

/** What the coefficient of friction multiplies. The drop-ins' models take a nominal load, whatever the real one. */
function loadOf(point: Point): f32 {
  const pair = point.manifold.pair
  if (!(pair.nominalLoad > 0)) return point.impulse
  // Each point has one impulse for the step, whether it pushes or not.
  if (world.frictionModel === FrictionModel.Cannon)
    return point.manifold.bounceImpulse > 0 ? 0 : pair.nominalLoad * (1 + pair.extraPoints / pointsOf(point.manifold))
  if (point.impulse === 0) return 0
  // What is driven along a contact that stays closed has its friction after the move.
  if (pair.flags & PairFlag.Driven && point.restitution === 0) return 0
  return (pair.nominalLoad * <f32>world.dt) / <f32>point.manifold.count
}

/** Returns the change of speed. */
function solveFriction(point: Point): f32 {
  const pair = point.manifold.pair
  const normal = point.manifold.normal
  const velocity = velocityAt(point) - (pair.surfaceVelocity + pair.conveyorVelocity)
  const slip = velocity - scale(normal, dot(velocity, normal))
  const speed = length(slip)
  const response = speed > 1e-15 ? responseAlong(point, scale(slip, 1 / speed)) : point.response
  if (!(response > 1e-30)) return 0
  let total = point.frictionImpulse - scale(slip, 1 / response)
  const limit = pair.friction * loadOf(point)
  if (world.frictionModel === FrictionModel.Cannon) total = limitedOnEachTangent(total, normal, limit)
  else if (length(total) > limit) total = scale(total, limit / length(total))
  const increment = total - point.frictionImpulse
  point.frictionImpulse = total
  pushApart(point, increment)
  return length(increment) * response
}

/**
 * Changes the impulses of some points of one manifold by the same amount, so that on average they stop. Points that lie close
 * together answer almost alike, so one at a time the first would take the whole blow, and its friction would spin the body.
 * Returns the change of speed.
 */
function pushEvenly(first: i32, end: i32): f32 {
  const normal = pointAt(first).manifold.normal
  let anchorA = zero()
  let anchorB = zero()
  let speed: f32 = 0
  let lowest = -HUGE
  for (let i = first; i < end; i++) {
    const point = pointAt(i)
    anchorA += point.anchorA
    anchorB += point.anchorB
    speed += dot(normal, velocityAt(point)) + point.allowed
    lowest = maxF32(lowest, point.minImpulse - point.impulse)
  }
  const share = <f32>1 / <f32>(end - first)
  const response =
    responseOf(pointAt(first).responderA, scale(anchorA, share), normal) +
    responseOf(pointAt(first).responderB, scale(anchorB, share), normal)
  if (!(response > 1e-30)) return 0
  const increment = maxF32(minF32(0, lowest), (-speed * share * share) / response)
  for (let i = first; i < end; i++) {
    pointAt(i).impulse += increment
    pushApart(pointAt(i), scale(normal, increment))
  }
  return (abs<f32>(increment) * response) / share
}

/** Returns the greatest change of speed. */
function iterate(): f32 {
  let change: f32 = 0
  for (let first = 0, end = 1; first < points.length; first = end++) {
    while (end < points.length && pointAt(end).manifold === pointAt(first).manifold) end++
    if (end - first > 1) change = maxF32(change, pushEvenly(first, end))
  }
  change = maxF32(change, maxF32(iteratePoints(), iterateJoints()))
  for (let i = 0; i < points.length; i++) {
    if (pointAt(i).manifold.pair.friction > 0) change = maxF32(change, solveFriction(pointAt(i)))
  }
  return change
}

function allowedIterations(): i32 {
  let ratio: f32 = 1
  for (let i = 0; i < points.length; i++) {
    const a = pointAt(i).manifold.bodyA
    const b = pointAt(i).manifold.bodyB
    if (areBoth(BodyType.Dynamic, a, b) && a.mass * b.mass > 0)
      ratio = maxF32(ratio, maxF32(a.mass / b.mass, b.mass / a.mass))
  }
  return FACE_ITERATIONS + <i32>minF32(MAX_ITERATIONS, ITERATIONS_PER_MASS_RATIO * ratio)
}

function converge(): void {
  const agreement = IMPACT_CONVERGENCE * iterate()
  for (let left = allowedIterations() - 1; left > 0 && iterate() > agreement;) left--
}

function recordImpulse(body: Body, anchor: v128, impulse: v128, moment: f32): void {
  recordImpact(body, impulse * body.inverseMass, applyInverseInertia(body, cross(anchor, impulse)), moment)
}

/**
 * Bodies have moved and turned since their anchors were found, and an impulse on two different points would change their
 * angular momentum. So the anchors are brought together, each by its core's share: a ball's must stay on the normal.
 */
function joinAnchors(point: Point, moment: f32): void {
  const a = point.manifold.bodyA
  const b = point.manifold.bodyB
  const extents = a.coreExtent + b.coreExtent
  if (!areBoth(BodyType.Dynamic, a, b) || extents === 0) return
  const moved = linearAt(b.solverState + DISPLACEMENT) - linearAt(a.solverState + DISPLACEMENT)
  const offset = offsetBetween(a, b) + moved + scale(linearAt(point.motionB) - linearAt(point.motionA), moment)
  const miss = offset + point.anchorB - point.anchorA
  point.anchorA += scale(miss, a.coreExtent / extents)
  point.anchorB -= scale(miss, b.coreExtent / extents)
  point.response = responseAlong(point, point.manifold.normal)
}

/** Solves the points and joints that have been added, as of so many seconds into the substep. */
export function solveImpact(moment: f32): void {
  for (let i = 0; i < points.length; i++) joinAnchors(pointAt(i), moment)
  converge()
  let hasBounce = false
  for (let i = 0; i < points.length; i++) {
    const point = pointAt(i)
    point.minImpulse = point.impulse * (1 + minF32(MAX_RESTITUTION, point.restitution))
    if (point.restitution > 0) hasBounce = true
  }
  if (hasBounce) converge()
  for (let i = 0; i < points.length; i++) {
    const point = pointAt(i)
    const manifold = point.manifold
    const impulse = scale(manifold.normal, point.impulse) + point.frictionImpulse
    manifold.bounceImpulse += point.impulse
    manifold.pair.recycleDistance = 0
    recordImpulse(point.responderA, point.anchorA, -impulse, moment)
    recordImpulse(point.responderB, point.anchorB, impulse, moment)
  }
  forgetPoints()
  finishJoints(moment)
}
