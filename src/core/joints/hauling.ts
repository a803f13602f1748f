// Programs drag a body by moving a static one that it is joined to, and throw it by letting go. cannon's joint gives its
// pivots one speed apart for a whole step, from their error C and its rate Ċ as the step begins:
//   Ċ ← (1 − damping) Ċ − closingRate · C
// So a body that keeps up with the hand leaves at the hand's speed. A spring would slow within each step, as the error shrinks.
import { RowKind, RowMode } from '../../bridge/generated/layout'
import { conventionsOf } from '../body/solver-body'
import type { Vector } from '../dimension'
import type { JointState } from './definition'
import type { Row } from './rows'

/** In metres. A joint whose hand stands still goes back to its spring once its error is less. */
export const SETTLED_ERROR = 1e-3

/** From pivot A to pivot B, and how fast that changes. */
function measureSpan({ bodyA, bodyB, settings }: JointState): { span: Vector; rate: Vector } {
  const pivotA = bodyA.pointToWorldFrame(settings.pivotA)
  const pivotB = bodyB.pointToWorldFrame(settings.pivotB)
  const rate = bodyB.getVelocityAtWorldPoint(pivotB).vsub(bodyA.getVelocityAtWorldPoint(pivotA))
  return { span: pivotB.vsub(pivotA), rate }
}

/** Turns the rows that hold the pivots by the anchor's spring into motors, for one step. Returns their greatest error. */
export function haulRows(joint: JointState, rows: readonly Row[], dt: number): number {
  const { haul, anchorSpring } = conventionsOf(joint.bodyA)
  const { span, rate } = measureSpan(joint)
  const closingRate = Math.min(haul!.closingRate, 1 / dt)
  let maxError = 0
  for (const row of rows) {
    if (row.mode !== RowMode.Hold || row.hertz !== anchorSpring!.hertz) continue
    if (row.kind !== RowKind.Distance && row.kind !== RowKind.WorldSlide) continue
    const direction = row.kind === RowKind.Distance ? span.unit() : row.axisA!
    const error = span.dot(direction) - (row.target ?? 0)
    row.mode = RowMode.Motor
    row.target = (1 - haul!.damping) * rate.dot(direction) - closingRate * error
    row.hertz = row.damping = 0
    maxError = Math.max(maxError, Math.abs(error))
  }
  return maxError
}
