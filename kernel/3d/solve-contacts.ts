// One Gauss-Seidel iteration over four contact manifolds, by the formulas in `base/contact-impulses.ts`. This is the
// engine's hottest code, so velocities stay in locals, and a loop over rows, of which there is always one, tests at its end.
import { ContactBatch } from '../base/contact-batch'
import {
  angularFrictionImpulse,
  frictionLimit,
  normalImpulse,
  surfaceSpeedOf,
  tangentImpulse,
} from '../base/contact-impulses'
import { clampBetween, shrinkTo } from '../base/limits'
import { FrictionModel } from '../base/records/codes'
import { world } from '../base/records/world'
import { abs4, choose, max4, reciprocal, splat, where, zero } from '../base/simd'
import { substep } from '../base/softness'
import { columnX, columnY, columnZ, scatter, sinksOfA, sinksOfB, statesOfA, statesOfB, vectorIn } from '../base/wide'
import { axisOf, Contacts, hasTwistRow, inverseMassesOf, nextRow, Row, rowAt } from './contact-layout'
import { ANGULAR_VELOCITY, TRAVEL, TURN } from './motion'
import { applyLinear, dotWith, relativeIn } from './wide-maths'

/** The part of a row's rate that comes from the turning of A and of B. @inline */
function angularRate(row: Row, ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return (
    row.angularBX * bx +
    row.angularBY * by +
    row.angularBZ * bz -
    (row.angularAX * ax + row.angularAY * ay + row.angularAZ * az)
  )
}

/** s = s₀ + J · (the bodies' displacement), for each point, and the surface's speed for each tangent. @inline */
export function updateSeparations(shared: ContactBatch): void {
  const batch = changetype<Contacts>(shared)
  const statesA = statesOfA(batch)
  const statesB = statesOfB(batch)
  const d0 = relativeIn(statesA, statesB, 0, TRAVEL),
    d1 = relativeIn(statesA, statesB, 1, TRAVEL)
  const d2 = relativeIn(statesA, statesB, 2, TRAVEL),
    d3 = relativeIn(statesA, statesB, 3, TRAVEL)
  const dx = columnX(d0, d1, d2, d3),
    dy = columnY(d0, d1, d2, d3),
    dz = columnZ(d0, d1, d2, d3)
  const opened = dotWith(axisOf(batch, 2), dx, dy, dz)
  const a0 = vectorIn(statesA, 0, TURN),
    a1 = vectorIn(statesA, 1, TURN),
    a2 = vectorIn(statesA, 2, TURN),
    a3 = vectorIn(statesA, 3, TURN)
  const ax = columnX(a0, a1, a2, a3),
    ay = columnY(a0, a1, a2, a3),
    az = columnZ(a0, a1, a2, a3)
  const b0 = vectorIn(statesB, 0, TURN),
    b1 = vectorIn(statesB, 1, TURN),
    b2 = vectorIn(statesB, 2, TURN),
    b3 = vectorIn(statesB, 3, TURN)
  const bx = columnX(b0, b1, b2, b3),
    by = columnY(b0, b1, b2, b3),
    bz = columnZ(b0, b1, b2, b3)
  let row = rowAt(batch, 0)
  let left = batch.count
  do {
    row.separation = row.startSeparation + opened + angularRate(row, ax, ay, az, bx, by, bz)
    row = nextRow(row)
  } while (--left)
  const weight = batch.flatnessOfB
  const tx = ax + weight * (bx - ax),
    ty = ay + weight * (by - ay),
    tz = az + weight * (bz - az)
  const x = ty * dz - tz * dy,
    y = tz * dx - tx * dz,
    z = tx * dy - ty * dx
  row.surfaceSpeed = surfaceSpeedOf(row.startSurfaceSpeed, dotWith(axisOf(batch, 0), x, y, z))
  row = nextRow(row)
  row.surfaceSpeed = surfaceSpeedOf(row.startSurfaceSpeed, dotWith(axisOf(batch, 1), x, y, z))
}

/** Returns each lane's summed change of impulse. If it `isMasked`, which is a constant, only `lanes` change. @inline */
export function iterateContacts(
  shared: ContactBatch,
  withFriction: bool,
  relax: bool,
  isMasked: bool,
  lanes: v128,
): v128 {
  const batch = changetype<Contacts>(shared)
  const statesA = statesOfA(batch)
  const statesB = statesOfB(batch)
  const v0 = relativeIn(statesA, statesB, 0, 0),
    v1 = relativeIn(statesA, statesB, 1, 0)
  const v2 = relativeIn(statesA, statesB, 2, 0),
    v3 = relativeIn(statesA, statesB, 3, 0)
  const vx = columnX(v0, v1, v2, v3),
    vy = columnY(v0, v1, v2, v3),
    vz = columnZ(v0, v1, v2, v3)
  const a0 = vectorIn(statesA, 0, ANGULAR_VELOCITY),
    a1 = vectorIn(statesA, 1, ANGULAR_VELOCITY),
    a2 = vectorIn(statesA, 2, ANGULAR_VELOCITY),
    a3 = vectorIn(statesA, 3, ANGULAR_VELOCITY)
  let ax = columnX(a0, a1, a2, a3),
    ay = columnY(a0, a1, a2, a3),
    az = columnZ(a0, a1, a2, a3)
  const b0 = vectorIn(statesB, 0, ANGULAR_VELOCITY),
    b1 = vectorIn(statesB, 1, ANGULAR_VELOCITY),
    b2 = vectorIn(statesB, 2, ANGULAR_VELOCITY),
    b3 = vectorIn(statesB, 3, ANGULAR_VELOCITY)
  let bx = columnX(b0, b1, b2, b3),
    by = columnY(b0, b1, b2, b3),
    bz = columnZ(b0, b1, b2, b3)

  // The points share a normal, so the linear velocities are one speed until the end.
  const parting = dotWith(axisOf(batch, 2), vx, vy, vz)
  let normalIncrement = zero()
  let load = zero()
  let twistLoad = zero()
  let change = zero()
  // Going round its faces in one way only would feed a stack's whirl in one direction, so relaxing goes the other way.
  const stride = relax && batch.isInStack ? -1 : 1
  let row = rowAt(batch, stride < 0 ? batch.count - 1 : 0)
  let left = batch.count
  do {
    const speed = parting + normalIncrement * batch.linearResponse + angularRate(row, ax, ay, az, bx, by, bz)
    let total = normalImpulse(batch, relax, row.separation, speed, row.mass, row.impulse)
    if (isMasked) total = choose(lanes, total, row.impulse)
    const increment = total - row.impulse
    row.impulse = total
    normalIncrement += increment
    ax -= row.responseAX * increment
    ay -= row.responseAY * increment
    az -= row.responseAZ * increment
    bx += row.responseBX * increment
    by += row.responseBY * increment
    bz += row.responseBZ * increment
    change += abs4(increment)
    if (withFriction) {
      load += total
      twistLoad += total * row.radius
    }
    row = nextRow(row, stride)
  } while (--left)
  let x = batch.normalX * normalIncrement,
    y = batch.normalY * normalIncrement,
    z = batch.normalZ * normalIncrement

  if (withFriction) {
    batch.load = load
    const first = rowAt(batch, batch.count)
    const second = nextRow(first)
    if (hasTwistRow(batch)) {
      // Twisting: |λ| ≤ μ Σ radius · λₙ + rollingLimit. Then rolling about each tangent: |λ| ≤ rollingLimit.
      const rollingLimit = batch.rollingResistance * load
      const grip =
        world.frictionModel === FrictionModel.Cannon ? frictionLimit(batch, load) * reciprocal(load) : batch.friction
      let limit = grip * twistLoad + rollingLimit
      row = nextRow(second)
      let left = batch.hasRolling ? 3 : 1
      do {
        let total = angularFrictionImpulse(angularRate(row, ax, ay, az, bx, by, bz), row.mass, row.impulse, limit)
        if (isMasked) total = choose(lanes, total, row.impulse)
        const increment = total - row.impulse
        row.impulse = total
        ax -= row.responseAX * increment
        ay -= row.responseAY * increment
        az -= row.responseAZ * increment
        bx += row.responseBX * increment
        by += row.responseBY * increment
        bz += row.responseBZ * increment
        limit = rollingLimit
        row = nextRow(row)
      } while (--left)
    }

    // Both tangents together. To stick takes λ ← (1 − creep) · (λ − K⁻¹ slip), with K their 2 × 2 response. If that is
    // outside the circle |λ| ≤ μ Σ λₙ the contact slides: one mass takes the place of K⁻¹, and λ is shortened to fit.
    const slipFirst =
      dotWith(axisOf(batch, 0), vx, vy, vz) + angularRate(first, ax, ay, az, bx, by, bz) - first.surfaceSpeed
    const slipSecond =
      dotWith(axisOf(batch, 1), vx, vy, vz) + angularRate(second, ax, ay, az, bx, by, bz) - second.surfaceSpeed
    const limit = frictionLimit(batch, load)
    const kept = splat(1) - batch.creep
    const stickFirst = kept * (first.impulse - first.mass * slipFirst - batch.tangentCoupling * slipSecond)
    const stickSecond = kept * (second.impulse - second.mass * slipSecond - batch.tangentCoupling * slipFirst)
    let slideFirst = tangentImpulse(batch, slipFirst, batch.slidingMass, first.impulse)
    let slideSecond = tangentImpulse(batch, slipSecond, batch.slidingMass, second.impulse)
    let sticks = f32x4.lt(stickFirst * stickFirst + stickSecond * stickSecond, limit * limit)
    if (world.frictionModel === FrictionModel.Cannon) {
      // cannon has a square in the place of the circle, and starts each step from zero. So a slip that one step's friction
      // could stop, such as a tyre's, never takes it into a corner: the impulse is straight against the slip.
      sticks = f32x4.lt(max4(abs4(stickFirst), abs4(stickSecond)), limit)
      const stopping = batch.slidingMass * max4(abs4(slipFirst), abs4(slipSecond))
      const isSlow = f32x4.lt(stopping * substep.duration, limit * splat(<f32>world.dt))
      const shrink = choose(isSlow, limit / max4(limit, max4(abs4(slideFirst), abs4(slideSecond))), splat(1))
      slideFirst = clampBetween(slideFirst * shrink, -limit, limit)
      slideSecond = clampBetween(slideSecond * shrink, -limit, limit)
    } else {
      const shrink = shrinkTo(limit, slideFirst * slideFirst + slideSecond * slideSecond)
      slideFirst *= shrink
      slideSecond *= shrink
    }
    let incrementFirst = choose(sticks, stickFirst, slideFirst) - first.impulse
    let incrementSecond = choose(sticks, stickSecond, slideSecond) - second.impulse
    if (isMasked) {
      incrementFirst = where(lanes, incrementFirst)
      incrementSecond = where(lanes, incrementSecond)
    }
    first.impulse += incrementFirst
    second.impulse += incrementSecond
    ax -= first.responseAX * incrementFirst + second.responseAX * incrementSecond
    ay -= first.responseAY * incrementFirst + second.responseAY * incrementSecond
    az -= first.responseAZ * incrementFirst + second.responseAZ * incrementSecond
    bx += first.responseBX * incrementFirst + second.responseBX * incrementSecond
    by += first.responseBY * incrementFirst + second.responseBY * incrementSecond
    bz += first.responseBZ * incrementFirst + second.responseBZ * incrementSecond
    x += batch.firstTangentX * incrementFirst + batch.secondTangentX * incrementSecond
    y += batch.firstTangentY * incrementFirst + batch.secondTangentY * incrementSecond
    z += batch.firstTangentZ * incrementFirst + batch.secondTangentZ * incrementSecond
    change += abs4(incrementFirst) + abs4(incrementSecond)
  }

  scatter(sinksOfA(batch), ANGULAR_VELOCITY, ax, ay, az, zero())
  scatter(sinksOfB(batch), ANGULAR_VELOCITY, bx, by, bz, zero())
  applyLinear(sinksOfA(batch), sinksOfB(batch), inverseMassesOf(batch), x, y, z)
  return change
}

/** Only 2D has matter-js's friction. */
export const SLIDING_PASSES = 0

/** @inline */
export function slideContacts(_batch: ContactBatch, _pass: i32): void {}
