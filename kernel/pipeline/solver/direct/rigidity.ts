// How rigid a rigid row is.
//
// In a loop, rows may hold one thing twice, and may contradict each other. A small compliance shares the force among
// them. But the impulse that closes an error is then the error over that compliance, which would fling the bodies about.
// So a row in a loop is the softer the greater its error (Levenberg and Marquardt), and contradictions settle on least
// squares. It corrects with no more than would move its own bodies by a share of their size, and than the load it bears.
import { JointGroup } from '../../../base/records/joint-group'
import { world } from '../../../base/records/world'
import { getX, length, maxF32 } from '../../../base/simd'
import { substep } from '../../../base/softness'
import { CORRECTION_SHARE, LOOP_COMPLIANCE, TREE_COMPLIANCE } from '../../../base/tolerances'
import { Tie } from './records'

/** @inline */
export function mayBeRedundant(group: JointGroup, tie: Tie): bool {
  return tie.isInLoop || group.hasLocks
}

/** The lever by which a joint turns its bodies, or a rod itself. */
export function sizeOf(tie: Tie): f32 {
  const armA: f32 = tie.memberA.body.island ? length(tie.armA) : 0
  const armB: f32 = tie.memberB.body.island ? length(tie.armB) : 0
  return maxF32(maxF32(armA, armB), maxF32(length(tie.span), world.margin))
}

/** @inline */
export function treeCompliance(response: f32): f32 {
  return TREE_COMPLIANCE * response
}

/** `closing` is the speed at which the row is to close its error, and `load` the force that it bore in the last substep. */
export function loopCompliance(response: f32, closing: f32, size: f32, load: f32): f32 {
  const greatest = CORRECTION_SHARE * size * getX(substep.rate) + 4 * load * getX(substep.duration) * response
  return response * (LOOP_COMPLIANCE + closing / greatest)
}
