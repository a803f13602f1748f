// How four 3D contact manifolds lie in the solver. Friction acts at the centre of a manifold, not at each point: two
// tangent rows solved together, and one row against twisting about the normal (as in Box3D).
// @inline-all
import { ContactBatch } from '../base/contact-batch'
import { Wide } from '../base/wide'
import { INVERSE_MASSES_BYTES, wideAt } from './wide-maths'

/** The angular half of a row: its Jacobians, and the change of angular velocity that a unit impulse gives each body. */
@unmanaged
export class Row {
  angularAX!: v128
  angularAY!: v128
  angularAZ!: v128
  angularBX!: v128
  angularBY!: v128
  angularBZ!: v128
  responseAX!: v128
  responseAY!: v128
  responseAZ!: v128
  responseBX!: v128
  responseBY!: v128
  responseBZ!: v128
  mass!: v128
  impulse!: v128
  /** Of a point: its separation now. */
  separation!: v128
  /** Of a point: its separation at the start of the step. */
  startSeparation!: v128
  /** Of a point: its distance from the centre of friction. */
  radius!: v128

  @inline get angularA(): Wide {
    return changetype<Wide>(changetype<usize>(this) + offsetof<Row>('angularAX'))
  }
  @inline get angularB(): Wide {
    return changetype<Wide>(changetype<usize>(this) + offsetof<Row>('angularBX'))
  }
  @inline get responseA(): Wide {
    return changetype<Wide>(changetype<usize>(this) + offsetof<Row>('responseAX'))
  }
  @inline get responseB(): Wide {
    return changetype<Wide>(changetype<usize>(this) + offsetof<Row>('responseBX'))
  }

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

/** Followed by `count` points, two tangents, the twist, and two rows against rolling if the batch `hasRolling`. */
@unmanaged
export class Contacts extends ContactBatch {
  /** With the off-diagonal term, the tangents' masses make the inverse of their 2 × 2 matrix. */
  tangentCoupling!: v128
  /** One mass for both tangents. Sliding uses it, since any other would turn the friction away from the slip. */
  slidingMass!: v128
  firstTangentX!: v128
  firstTangentY!: v128
  firstTangentZ!: v128
  secondTangentX!: v128
  secondTangentY!: v128
  secondTangentZ!: v128
  normalX!: v128
  normalY!: v128
  normalZ!: v128
}

const ROW: usize = offsetof<Row>()

export function inverseMassesOf(batch: Contacts): usize {
  return changetype<usize>(batch) + offsetof<Contacts>()
}

export function rowAt(batch: Contacts, index: i32): Row {
  return changetype<Row>(inverseMassesOf(batch) + INVERSE_MASSES_BYTES + <usize>index * ROW)
}

export function nextRow(row: Row, stride: i32 = 1): Row {
  return changetype<Row>(changetype<usize>(row) + <usize>stride * ROW)
}

/** The first tangent, the second, and then the normal. */
export function axisOf(batch: Contacts, index: i32): Wide {
  return wideAt(changetype<usize>(batch) + offsetof<Contacts>('firstTangentX'), index)
}

/** A lone point cannot resist twisting, unless it has rolling resistance. */
export function hasTwistRow(batch: ContactBatch): bool {
  return batch.count > 1 || batch.hasRolling
}

export function contactBatchBytes(points: i32, hasRolling: bool): usize {
  return offsetof<Contacts>() + INVERSE_MASSES_BYTES + <usize>(points + (hasRolling ? 5 : points > 1 ? 3 : 2)) * ROW
}
