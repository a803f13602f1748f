// A body whose speed has overflowed is stopped, and reported. It cannot spoil another island, since nothing writes to the
// state of a body that islands share.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { angularVelocityOf, storeVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { EventKind } from '../../base/records/codes'
import { abs4, scale, splat, zero } from '../../base/simd'
import { keyAt, sortKeys } from '../../base/sort'
import { DIVERGED_SPEED, DIVERGED_TURN } from '../../base/tolerances'
import { addEvent } from '../events'
import { inOrder } from '../jobs/effects'
import { awakeBodies } from '../tables'

/** The places in the awake set of the bodies that blew up in this step, as keys. */
const divergedBodies = sharedScratch<List>()

/** False for NaN too. @inline */
export function isSane(velocity: v128, angularVelocity: v128, dt: f32): bool {
  const slowEnough = f32x4.lt(abs4(velocity), splat(DIVERGED_SPEED))
  return i32x4.all_true(v128.and(slowEnough, f32x4.lt(abs4(scale(angularVelocity, dt)), splat(DIVERGED_TURN))))
}

function listDiverged(body: Body): void {
  store<u64>(divergedBodies.append(8), <u64>body.awakeIndex)
}

export function stopDiverged(body: Body): void {
  storeVector(velocityOf(body), zero())
  storeVector(angularVelocityOf(body), zero())
  body.travel = body.turn = zero()
  body.flags &= ~(<u16>(BodyFlag.Shifted | BodyFlag.Gyroscope))
  inOrder<Body>(listDiverged, body, 0)
}

/** After the solve: writes their events, and hands each to `tidy`. */
export function reportDiverged(tidy: (body: Body) => void): void {
  if (!divergedBodies.length) return
  sortKeys(divergedBodies)
  for (let i = 0; i < divergedBodies.length; i++) {
    const body = awakeBodies.at<Body>(<i32>keyAt(divergedBodies, i))
    addEvent(EventKind.BlewUp, body.id)
    tidy(body)
  }
  divergedBodies.length = 0
}
