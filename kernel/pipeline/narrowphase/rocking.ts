// A contact keeps its arms for a whole step, and longer if it is recycled, while a joint's arms turn in every substep. Where a
// jointed body can rock or roll on the contact, that lag is a torque which drives it ever faster. So such a contact is computed
// afresh in each step, and gets the arms of the middle of the step.
// @inline-all
import { AXES } from 'dimension'
import { Collider } from '../../base/records/collider'
import { Manifold, pointOf } from '../../base/records/pair'
import { cross, length, scale, xyz, zero } from '../../base/simd'
import { GYROSCOPE_TURN } from '../../base/tolerances'
import { tumbleOf } from '../poses'

export function canRock(manifold: Manifold): bool {
  return <i32>manifold.count < AXES && (manifold.bodyA.jointGroup !== null || manifold.bodyB.jointGroup !== null)
}

/** Only the core turns: a round surface rolls. A faster turn is a gyroscope's or a tumble. */
function halfSwingOf(collider: Collider, anchor: v128, outward: v128): v128 {
  const body = collider.body
  const turn = tumbleOf(body, body.predictedTurn)
  if (!body.jointGroup || length(turn) > GYROSCOPE_TURN) return zero()
  return scale(cross(turn, xyz(anchor) - scale(outward, collider.geometry.convexRadius)), 0.5)
}

export function centreArms(manifold: Manifold): void {
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    point.anchorA += halfSwingOf(manifold.pair.colliderA, point.anchorA, manifold.normal)
    point.anchorB += halfSwingOf(manifold.pair.colliderB, point.anchorB, -manifold.normal)
  }
}
