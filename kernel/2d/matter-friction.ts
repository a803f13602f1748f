// matter-js's sliding friction. It acts after the move, in four rounds with the normal impulses, and takes no notice of the
// load. With m the mean mass of the points along the normal, each round adds the impulse μ g m dt / 4 against the slip.
// While the slip is slow that impulse lasts into the next step, and so grows until it is that of a damper: as many units
// of mass, in a nominal step, as the body stands on points. Against the very slowest it grows without bound.
//
// By that rule everything creeps. So a contact that is at rest, and that nothing drives, sticks by Coulomb's law within the
// substeps, and one that is sliding to rest is also held against gravity. Only balls in a heap go on creeping, which
// is how it levels out.
import { ContactBatch, lanesWith } from '../base/contact-batch'
import { threadScratch } from '../base/context'
import { clampBetween } from '../base/limits'
import { angularVelocityOf, loadVector, velocityOf } from '../base/precise'
import { Body } from '../base/records/body'
import { PairFlag } from '../base/records/codes'
import { Manifold, Pair } from '../base/records/pair'
import { world } from '../base/records/world'
import { abs4, choose, getX, getY, length, max4, min4, reciprocal, splat, where, zero } from '../base/simd'
import { substep } from '../base/softness'
import { MIN_OVERLAP, NOMINAL_STEP, STICKING_SPEED } from '../base/tolerances'
import {
  BODIES_A,
  BODIES_B,
  bodyInLane,
  EXTENDED_PAIRS,
  gather,
  gatherField,
  PAIRS,
  scatter,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  transposeInto,
  Wide,
} from '../base/wide'
import { Contacts, inverseMassesOf, rowAt, Sliding, slidingOf } from './contact-layout'
import { iterateContacts } from './solve-contacts'

const ROUNDS = 4

/** A pass before the rounds starts them, and one after has the normal impulses alone. */
export const SLIDING_PASSES = ROUNDS + 2

/** A slip is fast from here on, in m/s: matter-js's √6 px an update. */
const FAST_SLIP: f32 = 1.4696938

/**
 * In matter-js a box rises on to one point at about this many times the friction that would tip it, and at the second it rocks
 * and loses its hold. Both scatter by a third with the masses.
 */
const RISING: f32 = 1.35
const ROCKING: f32 = 2.3

const first = threadScratch<Wide>()
const second = threadScratch<Wide>()

/** The velocity in x and y, and the angular velocity in z. @inline */
function motionIn(bodies: usize, lane: i32): v128 {
  const body = bodyInLane(bodies, lane)
  return body.awakeIndex < 0 ? zero() : loadVector(velocityOf(body)) + loadVector(angularVelocityOf(body))
}

function gatherMotion(target: Wide, bodies: usize): void {
  transposeInto(target, motionIn(bodies, 0), motionIn(bodies, 1), motionIn(bodies, 2), motionIn(bodies, 3))
}

/** Of the motions in `first` and `second`. @inline */
function slipOf(batch: Contacts): v128 {
  const tangent = rowAt(batch, batch.count)
  const along = batch.normalX * (second.y - first.y) - batch.normalY * (second.x - first.x)
  return along + (tangent.angularB * second.z - tangent.angularA * first.z) - tangent.surfaceSpeed
}

/** @inline */
function isFast(slip: v128): v128 {
  return f32x4.gt(abs4(slip), substep.meter * splat(FAST_SLIP))
}

/** @inline */
function lanesOnGround(batch: Contacts): v128 {
  return f32x4.eq(inverseMassesOf(batch, 0).x * inverseMassesOf(batch, 1).x, zero())
}

/** @inline */
function lanesWithBall(): v128 {
  const extent = offsetof<Body>('coreExtent')
  return f32x4.eq(gatherField(BODIES_A, extent) * gatherField(BODIES_B, extent), zero())
}

/** The impulse that keeps gravity from adding to a slip in a step. Two dynamic bodies fall alike. @inline */
function holdAgainstGravity(batch: Contacts, slip: v128): v128 {
  const along = batch.normalX * splat(getY(world.gravity)) - batch.normalY * splat(getX(world.gravity))
  const gain = choose(f32x4.gt(inverseMassesOf(batch, 1).x, zero()), along, -along) * splat(<f32>world.dt)
  const isDownhill = v128.and(lanesOnGround(batch), f32x4.ge(gain * slip, zero()))
  return where(isDownhill, abs4(gain) * reciprocal(batch.linearResponse))
}

/** In matter-js a point counts while it is no higher than a step of gravity, and the slop, sink the body. @inline */
function supportsOf(batch: Contacts): v128 {
  const first = rowAt(batch, 0)
  const last = rowAt(batch, batch.count - 1)
  const across = batch.normalX * splat(getX(world.gravity)) + batch.normalY * splat(getY(world.gravity))
  const sinking = abs4(across) * splat(<f32>(world.dt * world.dt)) + splat(world.closed)
  const isFlat = v128.and(f32x4.gt(last.mass, zero()), f32x4.lt(abs4(last.separation - first.separation), sinking))
  return splat(1) + where(isFlat, splat(<f32>(batch.count - 1)))
}

/** The friction, over the load, at which either body would rise on to one point if it were pushed at its centre. @inline */
function tippingRatioOf(batch: Contacts): v128 {
  const tangent = rowAt(batch, batch.count)
  const last = rowAt(batch, batch.count - 1)
  const ofA = max4(abs4(rowAt(batch, 0).angularA), abs4(last.angularA)) * reciprocal(abs4(tangent.angularA))
  const ofB = max4(abs4(rowAt(batch, 0).angularB), abs4(last.angularB)) * reciprocal(abs4(tangent.angularB))
  const never = splat(1e6)
  return min4(
    choose(f32x4.gt(inverseMassesOf(batch, 0).angular, zero()), ofA, never),
    choose(f32x4.gt(inverseMassesOf(batch, 1).angular, zero()), ofB, never),
  )
}

/**
 * Returns the lanes that are to have no friction in the substeps. They are judged as the step begins, since in the
 * iterations a light block under a heavy slab slips until the solver has converged. The impulses are those of the warm start.
 */
export function prepareSliding(batch: Contacts, pointMass: v128, normal: v128, friction: v128): v128 {
  const sliding = slidingOf(batch)
  const coefficient = gatherField(PAIRS, offsetof<Pair>('friction'))
  const creeps = v128.or(lanesWith(PairFlag.Driven), v128.andnot(lanesWithBall(), lanesOnGround(batch)))
  gatherMotion(first, BODIES_A)
  gatherMotion(second, BODIES_B)
  const slip = slipOf(batch)
  const substeps = splat(<f32>world.dt) * substep.rate
  // A load beyond its own weight, which could squeeze a body out, also holds it by Coulomb's law.
  const weight = splat(length(world.gravity) * <f32>world.dt) * reciprocal(batch.linearResponse)
  const stopped = coefficient * max4(zero(), normal * substeps - weight) * batch.linearResponse
  const slips = f32x4.gt(abs4(slip), substep.meter * splat(STICKING_SPEED) + stopped)
  const isOverloaded = f32x4.gt(abs4(friction), coefficient * normal)
  sliding.lanes = v128.and(v128.or(v128.or(slips, isOverloaded), creeps), f32x4.gt(pointMass, zero()))
  if (!v128.any_true(sliding.lanes)) return zero()

  sliding.grip = coefficient * pointMass * splat((world.frictionGravity * <f32>world.dt) / <f32>ROUNDS)
  sliding.supports = supportsOf(batch)
  sliding.tipping = tippingRatioOf(batch)
  sliding.hold = v128.andnot(min4(holdAgainstGravity(batch, slip), coefficient * normal * substeps), creeps)
  sliding.slowestSlip = coefficient * gatherField(EXTENDED_PAIRS, offsetof<Pair>('staticSlip'))
  sliding.impulse = where(f32x4.gt(coefficient, zero()), friction * substeps)
  // The first round sees the slip before any new hit, but after the impulses that have lasted, of which a shove is one.
  sliding.wasStill = v128.andnot(f32x4.le(abs4(slip), sliding.slowestSlip), isOverloaded)
  const wasFast = isFast(slip + sliding.impulse * reciprocal(rowAt(batch, batch.count).mass))
  // A driven box that rises on to one point loses the other's half of its friction, and lurches forward by as much.
  const rises = v128.and(lanesWith(PairFlag.Driven), f32x4.gt(abs4(friction), sliding.tipping * normal * splat(RISING)))
  const lurchesFast = v128.and(rises, isFast(abs4(slip) + abs4(sliding.impulse) * batch.linearResponse * splat(0.5)))
  sliding.wasFast = v128.andnot(v128.or(wasFast, lurchesFast), lanesWith(PairFlag.UnderShover))
  return sliding.lanes
}

/** To the motions in `first` and `second`, and from there to the bodies. */
function applyFriction(batch: Contacts, impulse: v128): void {
  const a = inverseMassesOf(batch, 0)
  const b = inverseMassesOf(batch, 1)
  const tangent = rowAt(batch, batch.count)
  const x = -(batch.normalY * impulse)
  const y = batch.normalX * impulse
  const turnA = a.angular * tangent.angularA * impulse
  const turnB = b.angular * tangent.angularB * impulse
  scatter(sinksOfA(batch), 0, first.x - a.x * x, first.y - a.y * y, first.z - turnA, zero())
  scatter(sinksOfB(batch), 0, second.x + b.x * x, second.y + b.y * y, second.z + turnB, zero())
}

/** Starts from the impulse that has lasted. The points may give back as much as they pushed in the whole step. */
function beginRounds(batch: Contacts): void {
  const sliding = slidingOf(batch)
  const prevented = batch.totalImpulse * batch.linearResponse * splat(<f32>world.dt)
  const pushes = v128.and(sliding.lanes, f32x4.gt(prevented, substep.meter * splat(MIN_OVERLAP)))
  sliding.tipping *= batch.totalImpulse
  sliding.grip = where(pushes, sliding.grip)
  sliding.impulse = where(pushes, sliding.impulse)
  sliding.slowestSlip = where(pushes, sliding.slowestSlip)
  for (let i = 0; i < batch.count; i++) {
    const row = rowAt(batch, i)
    const isClosed = v128.and(f32x4.gt(row.mass, zero()), f32x4.le(row.separation, splat(world.closed)))
    row.impulse = where(isClosed, batch.totalImpulse / sliding.supports)
  }
  applyFriction(batch, sliding.impulse)
  sliding.impulse = v128.andnot(sliding.impulse, sliding.wasFast)
}

/** @inline */
function dampingOf(sliding: Sliding, onOnePoint: v128): v128 {
  const tipped = clampBetween(onOnePoint, sliding.tipping * splat(RISING), sliding.tipping * splat(ROCKING))
  return choose(f32x4.gt(sliding.supports, splat(1)), min4(sliding.supports * onOnePoint, tipped), onOnePoint)
}

function playRound(batch: Contacts, lanes: v128): void {
  const sliding = slidingOf(batch)
  const slip = slipOf(batch)
  const speed = abs4(slip)
  const stopping = -(rowAt(batch, batch.count).mass * slip)
  const updates = splat(<f32>(world.dt / NOMINAL_STEP))
  const growth = sliding.grip * updates
  const limit = dampingOf(sliding, speed * updates) + sliding.hold
  const damped = clampBetween(sliding.impulse + clampBetween(stopping, -growth, growth), -limit, limit)
  const isStatic = f32x4.lt(speed, sliding.slowestSlip)
  const lasting = choose(isStatic, sliding.impulse + stopping, damped)
  const passing = choose(isStatic, stopping, clampBetween(stopping, -sliding.grip, sliding.grip))
  applyFriction(batch, where(lanes, choose(isFast(slip), passing, lasting - sliding.impulse)))
  sliding.impulse = choose(lanes, v128.andnot(lasting, isFast(slip)), sliding.impulse)
}

function storeSliding(batch: Contacts): void {
  const sliding = slidingOf(batch)
  const force = sliding.impulse / splat(<f32>world.dt)
  gather(first, changetype<usize>(batch), offsetof<Manifold>('frictionForce'))
  const x = choose(sliding.lanes, -(batch.normalY * force), first.x)
  const y = choose(sliding.lanes, batch.normalX * force, first.y)
  scatter(changetype<usize>(batch), offsetof<Manifold>('frictionForce'), x, y, zero(), zero())
}

/** One of the passes, once the batch has been stored. */
export function slideContacts(shared: ContactBatch, pass: i32): void {
  const batch = changetype<Contacts>(shared)
  const lanes = slidingOf(batch).lanes
  if (!v128.any_true(lanes)) return
  gather(first, statesOfA(batch), 0)
  gather(second, statesOfB(batch), 0)
  if (pass === 0) return beginRounds(batch)
  if (pass <= ROUNDS) playRound(batch, pass === 1 ? v128.andnot(lanes, slidingOf(batch).wasStill) : lanes)
  iterateContacts(batch, false, true, true, lanes)
  if (pass === ROUNDS) storeSliding(batch)
}
