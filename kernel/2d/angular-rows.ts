// The joint rows that measure an angle.
import { measuredAngle } from '../base/measured-angle'
import { Joint, JointRow } from '../base/records/joint'
import { getZ } from '../base/simd'

/**
 * Returns the row's measure for two rotations, and leaves in `measuredAngle.axis` the axis u for which its rate is
 * u · (ωB − ωA). `turnA` and `turnB` are the bodies' turns so far in this step.
 * @inline
 */
export function measureAngle(
  joint: Joint,
  _row: JointRow,
  _rotationA: v128,
  _rotationB: v128,
  turnA: v128,
  turnB: v128,
): f32 {
  measuredAngle.axis = f32x4(0, 0, 1, 0)
  measuredAngle.precise = joint.bodyB.orientationZ - joint.bodyA.orientationZ + <f64>getZ(turnB - turnA)
  return <f32>measuredAngle.precise
}
