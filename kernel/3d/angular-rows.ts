// The joint rows that measure an angle.
import { measuredAngle } from '../base/measured-angle'
import { RowKind } from '../base/records/codes'
import { Joint, JointRow } from '../base/records/joint'
import { cross, dot, getW, length, scale, zero } from '../base/simd'
import { arctangent, FULL_TURN } from '../base/trig'
import { perpendicular } from './geometry/vectors'
import { compose, invert, rotate } from './maths'

function measureTurn(row: JointRow, rotationA: v128, rotationB: v128): f32 {
  const frame = compose(rotationA, row.referenceA)
  const relative = compose(invert(frame), compose(rotationB, row.referenceB))
  const sine = length(relative)
  const angle: f32 = 2 * arctangent(sine, abs<f32>(getW(relative)))
  measuredAngle.axis = rotate(frame, row.axisA)
  return dot(relative, row.axisA) * copysign<f32>(sine > 1e-6 ? angle / sine : 2, getW(relative))
}

/**
 * With θ the angle from a to b about n, and f = θ / sin θ, the tilt along e is f (a × b) · e. Its rate has the axis
 *   f b × (e × a) + (1 − f cos θ) (n · e) n
 */
function measureTilt(a: v128, b: v128, e: v128): f32 {
  const across = cross(a, b)
  const sine = length(across)
  const n = sine > 1e-6 ? scale(across, 1 / sine) : zero()
  const angle = arctangent(sine, dot(a, b))
  const f = sine > 1e-6 ? angle / sine : <f32>1
  measuredAngle.axis = scale(cross(b, cross(e, a)), f) + scale(n, (1 - f * dot(a, b)) * dot(n, e))
  return angle * dot(n, e)
}

/**
 * A joint's `Align` rows can be singular once its axes are 45° from where they belong. So one that is over 37° off
 * is taken to be at 37°, whose cosine and sine are 0.8 and 0.6.
 * @inline
 */
function limitedSwing(axis: v128, row: JointRow, rotationA: v128): v128 {
  const place = rotate(rotationA, row.referenceA)
  const cosine = dot(axis, place)
  if (cosine >= 0.8 || dot(axis, rotate(rotationA, row.referenceB)) >= 0.8) return axis
  const across = axis - scale(place, cosine)
  const sine = length(across)
  return scale(place, 0.8) + (sine > 1e-3 ? scale(across, 0.6 / sine) : scale(perpendicular(place), 0.6))
}

/**
 * Returns the row's measure for two rotations, and leaves in `measuredAngle.axis` the axis u for which its rate is
 * u · (ωB − ωA). `turnA` and `turnB` are the bodies' turns so far in this step.
 */
export function measureAngle(
  _joint: Joint,
  row: JointRow,
  rotationA: v128,
  rotationB: v128,
  _turnA: v128,
  _turnB: v128,
): f32 {
  if (row.kind === RowKind.Turn) return measureTurn(row, rotationA, rotationB)
  const a = rotate(rotationA, row.axisA)
  const b = rotate(rotationB, row.axisB)
  if (row.kind === RowKind.Tilt) return measureTilt(a, b, rotate(rotationA, row.referenceA))
  if (row.kind === RowKind.Align) {
    // The rate of a · b is (ωA × a) · b + a · (ωB × b) = (b × a) · (ωB − ωA).
    const near = v128.any_true(row.referenceA) ? limitedSwing(b, row, rotationA) : b
    measuredAngle.axis = cross(near, a)
    return dot(a, near)
  }
  const cosine = dot(a, b)
  if (row.kind === RowKind.Swing) {
    const across = cross(a, b)
    const sine = length(across)
    measuredAngle.axis = sine > 1e-6 ? scale(across, 1 / sine) : zero()
    return arctangent(sine, cosine)
  }
  // Take the swing out by carrying B's reference along the shortest arc from b to a.
  const bisector = scale(a + b, 1 / (1 + cosine))
  const from = rotate(rotationA, row.referenceA)
  const reference = rotate(rotationB, row.referenceB)
  const to = reference - scale(bisector, dot(reference, a))
  const angle = arctangent(dot(cross(from, to), a), dot(from, to))
  // Twist has no meaning once the axes are opposite, so the row lets go near there. Nor may the NaN of a body that is
  // blowing up get into the count of whole turns.
  if (cosine < -0.99 || isNaN<f32>(angle)) {
    measuredAngle.axis = zero()
    measuredAngle.precise = row.value
    return row.value
  }
  measuredAngle.axis = bisector
  measuredAngle.precise = angle + FULL_TURN * nearest<f64>((row.value - angle) / FULL_TURN)
  return <f32>measuredAngle.precise
}
