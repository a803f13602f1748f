// What the point constraints of both dimensions share. With r the anchors in the world's frame, the error and its rate
// are
//   C = xB + rB − xA − rA,   Ċ = vB + ωB × rB − vA − ωA × rA
// An impulse P on B, and −P on A, changes the rate by K P. All axes are solved together:
//   P ← massScale · (P − K⁻¹ (Ċ + biasRate · C + curvature)),   and then P is shortened to `maxImpulse`
// C is first shortened to `longestError`, which caps the speed at which a rigid joint closes.
// The curvature is ½ h (ωB × (ωB × rB) − ωA × (ωA × rA)), by `curvatureFactor`. The relax pass leaves it out.
import { offsetBetween } from './precise'
import { Body } from './records/body'
import { Joint } from './records/joint'
import { choose, max4, min4, splat, where, zero } from './simd'
import { biasRateOf, massScaleOf, substep } from './softness'
import { HUGE, JOINT_CLOSING_SPEED } from './tolerances'
import { FULL_TURN } from './trig'
import { Batch, BODIES_A, BODIES_B, bodyInLane, gatherField, transposeInto, Wide } from './wide'

/** Four point constraints: joints that hold two anchors together. */
@unmanaged
export class PointConstraintBatch extends Batch {
  biasRate!: v128
  massScale!: v128
  relaxBiasRate!: v128
  relaxMassScale!: v128
  maxImpulse!: v128
  /** A longer error is corrected as if it were this long. */
  longestError!: v128
}

export function preparePointSprings(batch: PointConstraintBatch): void {
  const joints = changetype<usize>(batch)
  const angularFrequency = gatherField(joints, offsetof<Joint>('pointHertz')) * splat(<f32>FULL_TURN)
  const dampingRatio = gatherField(joints, offsetof<Joint>('pointDampingRatio'))
  const soft = f32x4.gt(angularFrequency, zero())
  batch.biasRate = choose(soft, biasRateOf(angularFrequency, dampingRatio), substep.jointBiasRate)
  batch.massScale = choose(soft, massScaleOf(angularFrequency, dampingRatio), substep.jointMassScale)
  batch.relaxBiasRate = where(soft, batch.biasRate)
  batch.relaxMassScale = choose(soft, batch.massScale, splat(1))
  const size = min4(
    gatherField(BODIES_A, offsetof<Body>('maxExtent')),
    gatherField(BODIES_B, offsetof<Body>('maxExtent')),
  )
  batch.longestError = choose(
    soft,
    splat(HUGE),
    (max4(substep.meter, size) * splat(JOINT_CLOSING_SPEED)) / substep.jointBiasRate,
  )
  batch.maxImpulse = min4(splat(HUGE), gatherField(joints, offsetof<Joint>('pointMaxForce')) * substep.duration)
}

/** @inline */
function offsetIn(lane: i32): v128 {
  return offsetBetween(bodyInLane(BODIES_A, lane), bodyInLane(BODIES_B, lane))
}

/** From A's origin to B's, in the batch that is being prepared. @inline */
export function gatherOffsets(out: Wide): void {
  transposeInto(out, offsetIn(0), offsetIn(1), offsetIn(2), offsetIn(3))
}
