// A joint is solved as rows. Each row has a measure C of the two bodies' poses, and holds, limits or drives it.
import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { PointConstraintFields, RowFields } from '../../bridge/joint-record'
import type { Components } from '../validate'

/** Bounds that are left out are ± the joint's `maxForce`. */
export interface Row extends RowFields {
  /** The kernel keeps its measure even while it is off. */
  isMeasured?: boolean
  /** For a joint that has cannon's equations: the index of the one that switches and bounds it, and reads its force. */
  equation?: number
  /** -1 if that equation's force is the opposite of the row's. */
  sign?: number
  /** For a servo: its `target` as the settings now stand, or a `Turn` row's `referenceA`. See `markRetargeted`. */
  readTarget?(): number | Components
}

/** What a row measures, without what is done about it. */
export type Measure = Omit<Row, 'mode'>

/** The fields that make a row a spring. Without any, it is rigid. */
export type Softness = Pick<Row, 'stiffness' | 'damping' | 'hertz'>

/** All that a constraint asks the kernel to solve. */
export interface JointRows {
  anchorA?: Components
  anchorB?: Components
  /** Holds the anchors together along every axis at once. It stands for the first two or three equations. */
  pointConstraint?: PointConstraintFields
  rows: readonly Row[]
  /** Of a joint that is being hauled: how far its pivots are from their place. */
  error?: number
}

/** Puts a measure to a use. It is several times quicker than a spread with more fields after it. */
export function rowOf(measure: Measure, mode: RowMode, fields?: Partial<Measure>): Row {
  return Object.assign({ mode }, measure, fields)
}

/** Keeps the place of a row that the settings do not call for. */
export const UNUSED_ROW: Row = { kind: RowKind.Slide, mode: RowMode.Off }

/** The world's axes. 2D takes the first two. */
export const BASIS: readonly { x: number; y: number; z: number }[] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
]
