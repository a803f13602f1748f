// An iteration over a batch of contacts. One pass over a manifold's points is enough while it rests. In a hit it is
// not: the first point would take most of the blow and set the body spinning. So a manifold that was hit is
// repeated, and the others in its batch, which may be of other islands, are left alone.
import { iterateContacts, updateSeparations } from 'dimension'
import { ContactBatch } from '../../base/contact-batch'
import { splat, zero } from '../../base/simd'
import { substep } from '../../base/softness'
import { HIT_SPEED, SETTLED_SPEED } from '../../base/tolerances'

const MAX_REPEATS = 6

/** The lanes in which a change of impulse changes the speed by more than so many m/s. @inline */
function lanesOver(batch: ContactBatch, change: v128, limit: f32): v128 {
  return f32x4.gt(change * batch.linearResponse, substep.meter * splat(limit))
}

function settle(batch: ContactBatch, lanes: v128, withFriction: bool, relax: bool): void {
  for (let repeat = 0; repeat < MAX_REPEATS && v128.any_true(lanes); repeat++)
    lanes = lanesOver(batch, iterateContacts(batch, withFriction, relax, true, lanes), SETTLED_SPEED)
}

/** Pushes overlaps apart, and stops open points from closing too fast. Returns the terms of the residual. */
export function solveContacts(batch: ContactBatch): v128 {
  if (substep.hasBentPaths) updateSeparations(batch)
  const change = iterateContacts(batch, false, false, false, zero())
  const hit = lanesOver(batch, change, HIT_SPEED)
  if (!v128.any_true(hit)) return change
  settle(batch, v128.and(hit, batch.faces), false, false)
  // The warm start repeats the friction of a hit in the last substep, which must go before the bodies move.
  settle(batch, hit, true, false)
  return change
}

/** The same without the bias, which takes back the speed that pushing added, and then friction. */
export function relaxContacts(batch: ContactBatch): void {
  updateSeparations(batch)
  const hit = lanesOver(batch, iterateContacts(batch, true, true, false, zero()), HIT_SPEED)
  if (v128.any_true(hit)) settle(batch, hit, true, true)
  batch.totalImpulse += batch.load
}
