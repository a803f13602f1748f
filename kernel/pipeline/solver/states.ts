// The solver's own copy of each body's motion, packed so that gathering four of them is cheap.
import {
  angularAt,
  applyGyroscopicTorque,
  DISPLACEMENT,
  linearAt,
  SPATIAL_BYTES,
  storeSpatial,
  unlockedAngularVelocity,
} from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { addToVector, angularVelocityOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { abs4, dot, getX, scale, splat, splatX, splatY, zero } from '../../base/simd'
import { substep } from '../../base/softness'
import { FREE_FLIGHT_SHARE } from '../../base/tolerances'
import { accelerationOf, angularAccelerationOf, dampingOver } from '../accelerations'
import { inOrder } from '../jobs/effects'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from '../jobs/jobs'
import { isSane, stopDiverged } from './divergence'

/** A state is a velocity and the displacement so far. Each dimension's `motion.ts` lays it out. */
const STATE_BYTES: usize = 2 * SPATIAL_BYTES

/**
 * An integration record is what a substep adds to the velocity, what it multiplies it by, and the velocity before
 * constraints.
 */
const INTEGRATION_BYTES: usize = 3 * SPATIAL_BYTES
const DAMPING: usize = SPATIAL_BYTES
const UNCONSTRAINED: usize = 2 * SPATIAL_BYTES

/** Shared by all bodies that do not move. It stays at zero. */
export const STATIC_STATE = sharedScratch<usize>(64)

export const states = sharedScratch<List>()
const integrations = sharedScratch<List>()

/** The bodies with `BodyFlag.Gyroscope`. */
export const gyroscopes = sharedScratch<List>()

/** @inline */
function stateAt(index: i32): usize {
  return states.data + <usize>index * STATE_BYTES
}

function listGyroscope(body: Body): void {
  gyroscopes.push<Body>(body)
}

/** Fills a body's state and integration record, and takes its first substep's acceleration. @inline */
function loadBody(body: Body, state: usize, integration: usize): void {
  const dt = <f32>world.dt
  const h = substep.duration
  let velocity = loadVector(velocityOf(body))
  let angularVelocity = unlockedAngularVelocity(body, loadVector(angularVelocityOf(body)))
  let acceleration = accelerationOf(body, (body.flags & BodyFlag.HasForce) !== 0)
  let angularAcceleration = angularAccelerationOf(body)
  if (!isSane(velocity + scale(acceleration, dt), angularVelocity + scale(angularAcceleration, dt), dt)) {
    stopDiverged(body)
    velocity = angularVelocity = acceleration = angularAcceleration = zero()
  }
  // A drop-in's bodies have been damped already.
  const damping = world.original ? splat(1) : dampingOver(body, getX(h))
  if (body.motionType === BodyType.Dynamic) {
    if (body.flags & BodyFlag.Gyroscope) inOrder<Body>(listGyroscope, body, 0)
    else angularVelocity = applyGyroscopicTorque(body, angularVelocity, body.rotation, body.rotation, 0.5 * dt)
  }
  storeSpatial(integration, acceleration * h, angularAcceleration * h)
  storeSpatial(integration + DAMPING, splatX(damping), splatY(damping))
  velocity = velocity * splatX(damping) + acceleration * h
  angularVelocity = angularVelocity * splatY(damping) + angularAcceleration * h
  storeSpatial(integration + UNCONSTRAINED, velocity, angularVelocity)
  storeSpatial(state, velocity, angularVelocity)
  storeSpatial(state + DISPLACEMENT, zero(), zero())
  body.solverState = state
}

function loadRange(first: i32, end: i32): void {
  for (let i = first; i < end; i++)
    loadBody(itemAt<Body>(i), stateAt(i), integrations.data + <usize>i * INTEGRATION_BYTES)
}

/** Gives each of the bodies a state. */
export function loadBodies(list: List): void {
  states.reserve(<usize>list.length * STATE_BYTES)
  integrations.reserve(<usize>list.length * INTEGRATION_BYTES)
  states.length = list.length
  clearRecord(STATIC_STATE, 64)
  gyroscopes.length = 0
  runJobOn(loadRange, list, BODIES_PER_GRAIN)
  substep.hasGyroscopes = gyroscopes.length > 0
}

/**
 * Starts a later substep. Warm starting would apply every constraint's impulse again. But their sum on a body is
 * just what they changed its velocity by in the last substep, so that is added instead, with no pass over them:
 *   v* ← damping · v + h a,   v ← v* + (v − the last v*)
 */
export function integrateVelocities(first: i32, end: i32): void {
  let integration = integrations.data + <usize>first * INTEGRATION_BYTES
  for (
    let state = stateAt(first), last = stateAt(end);
    state < last;
    state += STATE_BYTES, integration += INTEGRATION_BYTES
  ) {
    for (let at: usize = 0; at < SPATIAL_BYTES; at += 16) {
      const velocity = v128.load(state + at)
      const warmStart = velocity - v128.load(integration + at, UNCONSTRAINED)
      const unconstrained = velocity * v128.load(integration + at, DAMPING) + v128.load(integration + at)
      v128.store(integration + at, unconstrained, UNCONSTRAINED)
      v128.store(state + at, unconstrained + warmStart)
    }
  }
}

/** @inline */
export function addToSpatial(address: usize, linear: v128, angular: v128): void {
  storeSpatial(address, linearAt(address) + linear, angularAt(address) + angular)
}

/** The address of a body's velocity in this substep, before any constraint has acted. */
export function unconstrainedOf(body: Body): usize {
  if (body.awakeIndex < 0) return STATIC_STATE
  return integrations.data + ((body.solverState - states.data) / STATE_BYTES) * INTEGRATION_BYTES + UNCONSTRAINED
}

/**
 * Gives the state a change that an impact has made to that velocity, so many seconds into the substep. Both then have it, so the
 * warm start does not repeat it. The body did not move at its new velocity before then.
 */
export function recordImpact(body: Body, linear: v128, angular: v128, moment: f32): void {
  if (body.motionType !== BodyType.Dynamic) return
  substep.hasBentPaths = true
  addToSpatial(body.solverState, linear, angular)
  addToSpatial(body.solverState + DISPLACEMENT, scale(linear, -moment), scale(angular, -moment))
}

/** displacement ← displacement + h v */
export function integratePositions(first: i32, end: i32): void {
  const h = substep.duration
  for (let state = stateAt(first), last = stateAt(end); state < last; state += STATE_BYTES) {
    for (let at: usize = 0; at < SPATIAL_BYTES; at += 16) {
      v128.store(state + at, v128.load(state + at, DISPLACEMENT) + v128.load(state + at) * h, DISPLACEMENT)
    }
  }
}

/**
 * Substeps overshoot a parabola by half a substep's acceleration, which a body in free flight has taken back. With
 * an applied force it instead moves by its final velocity for the whole step: a spring or an orbit that a program
 * drives with a force from the last position is stable only that way. So does every body of a drop-in.
 * @inline
 */
function freeFlightCorrection(body: Body, acceleration: v128, dt: f32): v128 {
  const isEuler = (body.flags & BodyFlag.HasForce) | world.original
  return scale(acceleration, isEuler ? 0.5 * dt * (dt * getX(substep.rate) - 1) : -0.5 * dt)
}

/** A body under gravity alone is in free flight if its constraints took next to none of its weight at the end. @inline */
export function isInFreeFlight(body: Body): bool {
  if (!body.constraintCount) return true
  const integration = unconstrainedOf(body) - UNCONSTRAINED
  const held = linearAt(body.solverState) - linearAt(integration + UNCONSTRAINED)
  return (
    dot(held, held) < FREE_FLIGHT_SHARE * FREE_FLIGHT_SHARE * dot(linearAt(integration), linearAt(integration)) &&
    !(body.flags & BodyFlag.HasForce)
  )
}

/** Where a body with `BodyFlag.Shifted` keeps its shift, as a spatial vector, until the solver stores its travel. */
export function shiftOf(body: Body): usize {
  return body.flags & BodyFlag.Shifted ? changetype<usize>(body) + offsetof<Body>('travel') : STATIC_STATE
}

function storeRange(first: i32, end: i32): void {
  const dt = <f32>world.dt
  for (let i = first; i < end; i++) {
    const body = itemAt<Body>(i)
    const state = body.solverState
    if (body.flags & BodyFlag.Shifted) {
      addToSpatial(state + DISPLACEMENT, linearAt(shiftOf(body)), angularAt(shiftOf(body)))
      body.flags &= ~(<u16>BodyFlag.Shifted)
    }
    body.travel = linearAt(state + DISPLACEMENT)
    body.turn = angularAt(state + DISPLACEMENT)
    if (body.motionType !== BodyType.Dynamic) continue
    if (!isSane(abs4(linearAt(state)) + abs4(body.travel), abs4(angularAt(state)) + abs4(body.turn), dt)) {
      stopDiverged(body)
      continue
    }
    const integration = integrations.data + <usize>i * INTEGRATION_BYTES
    if (body.flags & BodyFlag.Held) body.flags &= ~(<u16>BodyFlag.Held)
    else if (isInFreeFlight(body)) {
      body.travel += freeFlightCorrection(body, linearAt(integration), dt)
      body.turn += freeFlightCorrection(body, angularAt(integration), dt)
    }
    // Adding the change keeps all 64 bits of a velocity that nothing acted on.
    addToVector(velocityOf(body), linearAt(state) - loadVector(velocityOf(body)))
    addToVector(angularVelocityOf(body), angularAt(state) - loadVector(angularVelocityOf(body)))
  }
}

/** Gives the bodies their new velocities, and the motion that `moveBodies` is to carry out. */
export function storeBodies(list: List): void {
  runJobOn(storeRange, list, BODIES_PER_GRAIN)
}
