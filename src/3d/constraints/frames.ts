// How two bodies are turned relative to each other.
import type { JointFields } from '../../core/joints/definition'
import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Row } from '../../core/joints/rows'
import type { Field } from '../../core/saved/fields'
import { atan2 } from '../../core/trig'
import { MIN_SQUARED_LENGTH } from '../../core/validate'
import type { Body } from '../body'
import { Quaternion, type QuaternionLike } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'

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

/** References along the second tangents of two axes. Equal axes then have no twist in equal orientations. */
export function referencesAlongTangents(axisA: Vec3, axisB: Vec3): TwistFrame {
  const frame = { axisA: axisA.unit(), axisB: axisB.unit(), referenceA: new Vec3(), referenceB: new Vec3() }
  frame.axisA.tangents(new Vec3(), frame.referenceA)
  frame.axisB.tangents(new Vec3(), frame.referenceB)
  return frame
}

/** The twist of a rotation from B's frame to A's, and the rotation that takes its swing out. */
function splitRotation(rotation: Quaternion, frame: TwistFrame): { twist: number; unswing: Quaternion } {
  const unswing = new Quaternion().setFromVectors(rotation.vmult(frame.axisB), frame.axisA)
  const turned = unswing.mult(rotation).vmult(frame.referenceB)
  return { twist: atan2(frame.referenceA.cross(turned).dot(frame.axisA), frame.referenceA.dot(turned)), unswing }
}

/** B's turn about the axes, from −π to π, once the swing between them is taken out. */
export function twistOf(bodyA: Body, bodyB: Body, frame: TwistFrame): number {
  return splitRotation(relativeRotation(bodyA, bodyB), frame).twist
}

/** A rotation of B relative to A, with its swing and its twist cut back to these angles. */
export function withinCone(
  target: QuaternionLike,
  frame: TwistFrame,
  maxSwing: number,
  maxTwist: number,
): QuaternionLike {
  const rotation = unitQuaternion(target)
  const { twist, unswing } = splitRotation(rotation, frame)
  const axis = new Vec3(unswing.x, unswing.y, unswing.z)
  const swing = 2 * atan2(axis.normalize(), unswing.w)
  if (swing <= maxSwing && Math.abs(twist) <= maxTwist) return target
  const untwist = new Quaternion().setFromAxisAngle(frame.axisA, Math.max(-maxTwist, Math.min(maxTwist, twist)) - twist)
  return new Quaternion().setFromAxisAngle(axis, -Math.min(swing, maxSwing)).mult(untwist).mult(unswing).mult(rotation)
}

export const TURN = 2 * Math.PI

/** The poses give a twist within one turn. This adds the whole turns that bring it nearest to an earlier count. */
export function withTurns(twist: number, counted: number): number {
  return twist + TURN * Math.round((counted - twist) / TURN)
}

/** A copy of length 1. Normalising what is already of unit length would change its last bits. */
export function unitQuaternion({ x, y, z, w }: QuaternionLike): Quaternion {
  const copy = new Quaternion(x, y, z, w)
  return Math.abs(x * x + y * y + z * z + w * w - 1) < 1e-12 ? copy : copy.normalize()
}

/** A rest rotation in a saved world. */
export function savedRotation({ components, expected }: JointFields): Field {
  const quaternion = components(Quaternion, 'xyzw')
  return {
    write: quaternion.write,
    read(data, path, links) {
      const value: Quaternion = quaternion.read(data, path, links)
      const squared = value.toArray().reduce((sum, component) => sum + component * component, 0)
      if (!(squared > MIN_SQUARED_LENGTH && squared < Infinity))
        expected(path, 'finite and not all zeros', data, RangeError)
      return unitQuaternion(value)
    },
  }
}

/** For an `Align` row. As in cannon, a joint whose two axes are opposite holds them so. */
export const eitherWay = (line: Vec3): Partial<Row> => ({ referenceA: line, referenceB: line.negate() })

/**
 * The row a · b = 0, between an axis of each body, where b belongs along A's `referenceA`. A cosine falls as its equation's
 * angle opens, hence the sign.
 */
export function rightAngleRow(axisA: Vec3, axisB: Vec3, referenceA: Vec3, equation: number): Row {
  return {
    kind: RowKind.Align,
    mode: RowMode.Hold,
    axisA,
    axisB,
    ...eitherWay(referenceA),
    target: 0,
    equation,
    sign: -1,
  }
}

/** A lock's three right angles, each between an axis of A and an axis of B. */
export const RIGHT_ANGLES = [
  ['xA', 'yB'],
  ['yA', 'zB'],
  ['zA', 'xB'],
] as const

export type LockAxis = (typeof RIGHT_ANGLES)[number][number]
