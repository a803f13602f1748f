// The angular axes of a generic joint. B's turn is a twist about one axis, and then a swing that tilts that axis.
import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { JointState } from '../../core/joints/definition'
import { axisRows, frameOf, type GenericSettings, isLockedAtZero, ROWS_PER_AXIS } from '../../core/joints/generic'
import { type Row, rowOf, UNUSED_ROW } from '../../core/joints/rows'
import { atan2 } from '../../core/trig'
import { dimension } from '../dimension'
import type { Vec3 } from '../maths/vec3'
import { relativeRotation, TURN, type TwistFrame, twistOf, withTurns } from './frames'
import type { Types } from './types'

export interface SwingTwistSettings extends GenericSettings<Types> {
  /** For each angular axis, the whole turns that it has made, while the kernel does not count them. */
  startTurns: readonly number[]
}

type Generic = JointState<Types, SwingTwistSettings>

/** The index of the first angular axis, which follows the three linear ones. */
export const ANGULAR = 3

/** Only a twist can pass half a turn, so it goes to the axis with the widest range. The first wins a tie. */
export function twistAxisOf({ axes }: Readonly<SwingTwistSettings>): number {
  const ranges = axes.slice(ANGULAR).map(({ limits }) => limits.upper - limits.lower)
  return ranges.indexOf(Math.max(...ranges))
}

/** An axis's first row counts its whole turns. */
export function countOf(joint: Generic, axis: number): number {
  return joint.measureOf(ROWS_PER_AXIS * (ANGULAR + axis)) ?? TURN * joint.settings.startTurns[axis]
}

function framesOf({ settings }: Generic): { twistAxis: number; frameA: Vec3[]; twist: TwistFrame } {
  const frameA = frameOf(dimension, settings.orientationA) as Vec3[]
  const frameB = frameOf(dimension, settings.orientationB) as Vec3[]
  const twistAxis = twistAxisOf(settings)
  const next = (twistAxis + 1) % 3
  const twist = {
    axisA: frameA[twistAxis],
    axisB: frameB[twistAxis],
    referenceA: frameA[next],
    referenceB: frameB[next],
  }
  return { twistAxis, frameA, twist }
}

/** The twist, or else the part along this axis of the shortest rotation vector from A's twist axis to B's. */
export function angleAbout(joint: Generic, axis: number, { twistAxis, frameA, twist } = framesOf(joint)): number {
  const { bodyA, bodyB } = joint
  if (axis === twistAxis) return withTurns(twistOf(bodyA, bodyB, twist), countOf(joint, axis))
  const tilted = relativeRotation(bodyA, bodyB).vmult(twist.axisB)
  const across = twist.axisA.cross(tilted)
  const sine = across.length()
  return sine > 0 ? (atan2(sine, twist.axisA.dot(tilted)) * across.dot(frameA[axis])) / sine : 0
}

/**
 * With a and b the twist axis in each frame, a swing that is locked at zero is (e × a) · b = 0 for both other axes e,
 * as in a hinge. Every axis's first row hands its count on, in case the twist comes back to it before the next step.
 */
export function swingTwistRows(joint: Generic): Row[] {
  const frames = framesOf(joint)
  const { twistAxis, frameA, twist } = frames
  const { axisA, axisB } = twist
  const isHinge = joint.settings.axes.slice(ANGULAR).every((axis, i) => i === twistAxis || isLockedAtZero(axis))
  return frameA.flatMap((direction, i) => {
    if (i === twistAxis) {
      const rows = axisRows(joint, ANGULAR + i, { kind: RowKind.Twist, ...twist, value: angleAbout(joint, i, frames) })
      rows[0].isMeasured = true
      return rows
    }
    const tilt = { kind: RowKind.Tilt, axisA, axisB, referenceA: direction, value: countOf(joint, i) }
    if (!isHinge) return axisRows(joint, ANGULAR + i, tilt)
    const align = { kind: RowKind.Align, axisA: direction.cross(axisA), axisB, referenceA: axisA }
    return [rowOf(tilt, RowMode.Off), rowOf(align, RowMode.Hold), UNUSED_ROW]
  })
}
