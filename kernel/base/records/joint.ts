import { Body } from './body'
import { RowKind, RowMode, SpringKind } from './codes'
import { Constraint } from './constraint'

/** One degree of freedom that a joint holds, limits or drives. The API writes the fields before `force`. */
@unmanaged
export class JointRow {
  axisA!: v128
  axisB!: v128
  referenceA!: v128
  referenceB!: v128
  /** A `RowKind`. */
  kind!: i32
  /** A `RowMode`. */
  mode!: i32
  target!: f32
  /** For a servo: the rate that its damping draws towards. */
  speed!: f32
  /** Bounds on the force, or torque, that raises the measure. */
  minForce!: f32
  maxForce!: f32
  /** Per unit of error. For a raw row, the compliance `eps` of a whole step. */
  stiffness!: f32
  /** Per unit of rate. */
  damping!: f32
  /** A `SpringKind`. */
  springKind!: i32
  /** The force in the last substep, which the next step starts from. */
  force!: f32
  /** The measure at the end of the last step. */
  value!: f32
  /** Its target in the last step, and how fast that had moved. */
  lastTarget!: f32
  lastTargetSpeed!: f32
  /** Its kind and mode, and whether it is rigid, as of the last edit. */
  role!: i32
}

/** An optional point constraint between two anchors, and `count` records of `JointRow`, which follow this one. */
@unmanaged
export class Joint extends Constraint {
  /** Written by the API: each in its own body's frame. */
  localAnchorA!: v128
  localAnchorB!: v128
  /** The force of the point constraint on B in the last substep. */
  pointForce!: v128
  /** The force of the point constraint and all rows on B. */
  reactionForce!: v128
  /** The torque of the angular rows on B. */
  reactionTorque!: v128

  // Written by the API.

  /** `JointOption` bits. */
  options!: i32
  pointMaxForce!: f32
  /** Zero for a rigid point constraint. */
  pointHertz!: f32
  pointDampingRatio!: f32
  breakForce!: f32
  breakTorque!: f32
  /** For a gear: the ids of the joints that it couples. */
  gearedA!: i32
  gearedB!: i32

  /** Dense, and reused once the joint is gone. The API may read it. */
  id!: i32
  /** The options in force. */
  applied!: i32
  /** Links in the two bodies' lists of joints. */
  nextA!: Joint | null
  nextB!: Joint | null
  /** The share of its load that it gives under: 1 if it is iterated. See `pipeline/solver/direct/rigidity.ts`. */
  giveShare!: f32
  /** Whether `pointHertz` was above zero at the last edit. */
  hasSoftPoint!: bool
  /** While it is in the graph: whether its group is solved directly, and whether it stands for that group in packing. */
  isDirect!: bool
  leadsGroup!: bool
  isInLightTree!: bool
  /** While its group is made: whether it has its place in the order of elimination. */
  isOrdered!: bool
}

export const JOINT_HEADER_BYTES: usize = (offsetof<Joint>() + 15) & ~15
export const ROW_BYTES: usize = (offsetof<JointRow>() + 15) & ~15

/** @inline */
export function rowOf(joint: Joint, index: i32): JointRow {
  return changetype<JointRow>(changetype<usize>(joint) + JOINT_HEADER_BYTES + <usize>index * ROW_BYTES)
}

/** Whether a row measures a length. Those kinds come first, and the others are angles, or raw. @inline */
export function isLength(kind: RowKind): bool {
  return kind <= RowKind.Pulley
}

/** Whether a row that is not off gives way to any force. @inline */
export function isSpring(row: JointRow): bool {
  if (row.kind === RowKind.Raw) return row.stiffness > 0
  if (row.mode === RowMode.Servo) return row.springKind !== SpringKind.Path
  return row.mode !== RowMode.Motor && row.stiffness + row.damping > 0
}

/** @inline */
export function nextJointOf(joint: Joint, body: Body): Joint | null {
  return joint.bodyA === body ? joint.nextA : joint.nextB
}
