// How four 2D contact manifolds lie in the solver. Friction is one row for a manifold: its points lie along the
// tangent, so their rows would be the same.
// @inline-all
import { ContactBatch } from '../base/contact-batch'
import { FrictionModel } from '../base/records/codes'
import { world } from '../base/records/world'
import { InverseMasses, inverseMassesAt } from './wide-maths'

@unmanaged
class Row {
  /** The angular Jacobians: the anchors crossed with the row's direction. */
  angularA!: v128
  angularB!: v128
  mass!: v128
  impulse!: v128
  /** Of a point: its separation now. */
  separation!: v128
  /** Of a point: its separation at the start of the step. */
  startSeparation!: v128

  /** Of a tangent, in the place of `separation`: the speed that friction drives towards. */
  @inline get surfaceSpeed(): v128 {
    return this.separation
  }
  set surfaceSpeed(speed: v128) {
    this.separation = speed
  }

  /** Of a tangent, in the place of `startSeparation`: that speed at the start of the step. */
  @inline get startSurfaceSpeed(): v128 {
    return this.startSeparation
  }
  set startSurfaceSpeed(speed: v128) {
    this.startSeparation = speed
  }
}

/** What `matter-friction.ts` keeps for the lanes that slide. Impulses are those of a whole step. */
@unmanaged
export class Sliding {
  lanes!: v128
  /** The impulse of a round. */
  grip!: v128
  /** The number of closed points, and the friction beyond which a body stands on one of them. */
  supports!: v128
  tipping!: v128
  /** What a slow slip gets on top of the damper's impulse. */
  hold!: v128
  /** Below this speed the impulse has no limit. */
  slowestSlip!: v128
  /** That which lasts, unless the slip was fast as the step began. */
  impulse!: v128
  wasFast!: v128
  wasStill!: v128
}

/**
 * Followed by the inverse masses, `count` points, the tangent, a row against rolling if it `hasRolling`, and with
 * `FrictionModel.Matter` its `Sliding`.
 */
@unmanaged
export class Contacts extends ContactBatch {
  normalX!: v128
  normalY!: v128
}

export function inverseMassesOf(batch: Contacts, side: i32): InverseMasses {
  return inverseMassesAt(changetype<usize>(batch) + offsetof<Contacts>(), side)
}

export function rowAt(batch: Contacts, index: i32): Row {
  return changetype<Row>(changetype<usize>(inverseMassesOf(batch, 2)) + <usize>index * offsetof<Row>())
}

export function nextRow(row: Row): Row {
  return changetype<Row>(changetype<usize>(row) + offsetof<Row>())
}

export function slidingOf(batch: Contacts): Sliding {
  return changetype<Sliding>(rowAt(batch, batch.count + (batch.hasRolling ? 2 : 1)))
}

export function contactBatchBytes(points: i32, hasRolling: bool): usize {
  const rows = changetype<usize>(rowAt(changetype<Contacts>(0), points + (hasRolling ? 2 : 1)))
  return rows + (world.frictionModel === FrictionModel.Matter ? offsetof<Sliding>() : 0)
}
