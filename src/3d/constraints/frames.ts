import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Joint } from '../../core/constraints/joint'
import type { Row } from '../../core/constraints/plan'
import { atan2, cos } from '../../core/trig'
import type { Body } from '../body'
import type { RotationalEquation } from '../equations/rotational-equation'
import { Quaternion } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'
import type { Types } from './space'

/** An axis in each body's frame, and a direction across each axis from which turns about it are counted. */
export interface TwistFrame {
  axisA: Vec3
  axisB: Vec3
  referenceA: Vec3
  referenceB: Vec3
}

/** The rotation that takes directions in the frame of `from` to the frame of `to`. */
export function relativeRotation(to: Body, from: Body): Quaternion {
  return to.quaternion.conjugate().mult(from.quaternion).normalize()
}

/** References between which there is no twist when B's frame is turned by `rest` in A's. */
export function referencesAcross(axisA: Vec3, axisB: Vec3, rest: Quaternion): TwistFrame {
  const referenceB = new Vec3()
  axisB.tangents(referenceB, new Vec3())
  const swing = new Quaternion().setFromVectors(rest.vmult(axisB), axisA)
  return { axisA, axisB, referenceA: swing.mult(rest).vmult(referenceB), referenceB }
}

/** B's turn about the axes, from −π to π, once the swing between them is taken out. */
export function twistOf(bodyA: Body, bodyB: Body, frame: TwistFrame): number {
  const rotation = relativeRotation(bodyA, bodyB)
  const swing = new Quaternion().setFromVectors(rotation.vmult(frame.axisB), frame.axisA)
  const turned = swing.mult(rotation).vmult(frame.referenceB)
  return atan2(frame.referenceA.cross(turned).dot(frame.axisA), frame.referenceA.dot(turned))
}

/** The row of a `RotationalEquation`. The row measures a cosine, which falls as the equation's angle opens. */
export function planRightAngle(joint: Joint<Types>, equation: number, axisA: Vec3, axisB: Vec3): Row {
  const handle = joint.builtInEquations?.[equation] as RotationalEquation | undefined
  const target = handle && handle.maxAngle !== Math.PI / 2 ? cos(handle.maxAngle) : 0
  return { kind: RowKind.Align, mode: RowMode.Hold, axisA, axisB, target, equation, sign: -1 }
}
