// What the bodies' predicted motion does to a contact point.
import { Body } from '../../base/records/body'
import { Manifold, ManifoldPoint, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, maxF32 } from '../../base/simd'
import { NEVER } from '../continuous/time-of-impact'

/** How far B's anchor is predicted to move in this step, relative to A's. @inline */
export function predictedTravelAt(a: Body, b: Body, anchorA: v128, anchorB: v128): v128 {
  return b.predictedTravel - a.predictedTravel + (cross(b.predictedTurn, anchorB) - cross(a.predictedTurn, anchorA))
}

/** How much the separation at a contact point is predicted to grow in this step. @inline */
export function predictedOpening(manifold: Manifold, point: ManifoldPoint): f32 {
  return dot(manifold.normal, predictedTravelAt(manifold.bodyA, manifold.bodyB, point.anchorA, point.anchorB))
}

/** Whether one of its points is predicted to close, to within some distance, and to move by more than the slop in doing so. @inline */
export function isHit(manifold: Manifold, within: f32 = 0): bool {
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const closing = -predictedOpening(manifold, point)
    if (closing > maxF32(world.slop, point.separation - within)) return true
  }
  return false
}

/** The share of the step after which the first of its points is predicted to close, or `NEVER`. */
export function closingTimeOf(manifold: Manifold): f32 {
  let time = NEVER
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const closing = -predictedOpening(manifold, point)
    if (closing > 0 && point.separation < time * closing) time = maxF32(0, point.separation) / closing
  }
  return time
}
