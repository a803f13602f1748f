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
import { clampBetween } from '../base/limits'
import { abs4, choose, where, zero } from '../base/simd'
import { columnX, columnY, columnZ, scatter, sinksOfA, sinksOfB, statesOfA, statesOfB, vectorIn } from '../base/wide'
import { Contacts, inverseMassesOf, nextRow, rowAt } from './contact-layout'
import { DISPLACEMENT } from './motion'

/** s = s₀ + J · (the bodies' displacement), for each point, and the surface's speed for each tangent. @inline */
export function updateSeparations(shared: ContactBatch): void {
  const batch = changetype<Contacts>(shared)
  const statesA = statesOfA(batch)
  const statesB = statesOfB(batch)
  const a0 = vectorIn(statesA, 0, DISPLACEMENT),
    a1 = vectorIn(statesA, 1, DISPLACEMENT)
  const a2 = vectorIn(statesA, 2, DISPLACEMENT),
    a3 = vectorIn(statesA, 3, DISPLACEMENT)
  const b0 = vectorIn(statesB, 0, DISPLACEMENT),
    b1 = vectorIn(statesB, 1, DISPLACEMENT)
  const b2 = vectorIn(statesB, 2, DISPLACEMENT),
    b3 = vectorIn(statesB, 3, DISPLACEMENT)
  const opened =
    batch.normalX * (columnX(b0, b1, b2, b3) - columnX(a0, a1, a2, a3)) +
    batch.normalY * (columnY(b0, b1, b2, b3) - columnY(a0, a1, a2, a3))
  const turnA = columnZ(a0, a1, a2, a3)
  const turnB = columnZ(b0, b1, b2, b3)
  let row = rowAt(batch, 0)
  let left = batch.count
  do {
    row.separation = row.startSeparation + opened + (row.angularB * turnB - row.angularA * turnA)
    row = nextRow(row)
  } while (--left)
  row.surfaceSpeed = surfaceSpeedOf(row.startSurfaceSpeed, (turnA + batch.flatnessOfB * (turnB - turnA)) * opened)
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
  const a = inverseMassesOf(batch, 0)
  const b = inverseMassesOf(batch, 1)
  const a0 = vectorIn(statesA, 0, 0),
    a1 = vectorIn(statesA, 1, 0),
    a2 = vectorIn(statesA, 2, 0),
    a3 = vectorIn(statesA, 3, 0)
  const b0 = vectorIn(statesB, 0, 0),
    b1 = vectorIn(statesB, 1, 0),
    b2 = vectorIn(statesB, 2, 0),
    b3 = vectorIn(statesB, 3, 0)
  const ax = columnX(a0, a1, a2, a3),
    ay = columnY(a0, a1, a2, a3)
  const bx = columnX(b0, b1, b2, b3),
    by = columnY(b0, b1, b2, b3)
  let angularVelocityA = columnZ(a0, a1, a2, a3)
  let angularVelocityB = columnZ(b0, b1, b2, b3)

  // The points share a normal, so the linear velocities are one speed until the end.
  const parting = batch.normalX * (bx - ax) + batch.normalY * (by - ay)
  let normalIncrement = zero()
  let load = zero()
  let change = zero()
  let row = rowAt(batch, 0)
  let left = batch.count
  do {
    const speed =
      parting +
      normalIncrement * batch.linearResponse +
      (row.angularB * angularVelocityB - row.angularA * angularVelocityA)
    let total = normalImpulse(batch, relax, row.separation, speed, row.mass, row.impulse)
    if (isMasked) total = choose(lanes, total, row.impulse)
    const increment = total - row.impulse
    row.impulse = total
    normalIncrement += increment
    angularVelocityA -= a.angular * row.angularA * increment
    angularVelocityB += b.angular * row.angularB * increment
    load += total
    change += abs4(increment)
    row = nextRow(row)
  } while (--left)
  let x = batch.normalX * normalIncrement
  let y = batch.normalY * normalIncrement

  if (withFriction) {
    batch.load = load
    if (batch.hasRolling) {
      // Rolling: |λ| ≤ rollingResistance · Σ λₙ
      const rolling = nextRow(row)
      const limit = batch.rollingResistance * load
      let increment =
        angularFrictionImpulse(angularVelocityB - angularVelocityA, rolling.mass, rolling.impulse, limit) -
        rolling.impulse
      if (isMasked) increment = where(lanes, increment)
      rolling.impulse += increment
      angularVelocityA -= a.angular * increment
      angularVelocityB += b.angular * increment
    }
    // Sliding: |λ| ≤ μ Σ λₙ
    const slip =
      batch.normalX * (by - ay) -
      batch.normalY * (bx - ax) +
      (row.angularB * angularVelocityB - row.angularA * angularVelocityA) -
      row.surfaceSpeed
    const limit = frictionLimit(batch, load)
    let increment = clampBetween(tangentImpulse(batch, slip, row.mass, row.impulse), -limit, limit) - row.impulse
    if (isMasked) increment = where(lanes, increment)
    row.impulse += increment
    angularVelocityA -= a.angular * row.angularA * increment
    angularVelocityB += b.angular * row.angularB * increment
    x -= batch.normalY * increment
    y += batch.normalX * increment
    change += abs4(increment)
  }

  scatter(sinksOfA(batch), 0, ax - a.x * x, ay - a.y * y, angularVelocityA, zero())
  scatter(sinksOfB(batch), 0, bx + b.x * x, by + b.y * y, angularVelocityB, zero())
  return change
}

/** A plane has no gyroscopes. @inline */
export function swingContacts(_batch: ContactBatch, _seconds: f32): void {}
