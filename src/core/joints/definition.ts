// What makes one kind of joint. docs/architecture.md works through adding one.
import type { Dimension, Vector } from '../dimension'
import type { Field, Loose, Schema } from '../saved/fields'
import type * as jointFields from '../saved/joint-fields'
import type { ConstraintSettings } from './constraint-core'
import type { SpringSettings } from './joint-spring'
import type { Motor, MotorTarget } from './motor'
import type { Row } from './rows'
import type { JointTypes } from './types'

/** What a saved form is built from. A definition that takes it as an argument brings no saving into a download. */
export type JointFields = typeof jointFields

/** A getter of a built-in joint's class, which gives its `JointDefinition`. */
export const DEFINITION: unique symbol = Symbol('definition')

/** What every built-in joint has. A value that is an object is replaced, never edited: snapshots share it. */
export interface JointSettings<T extends JointTypes = JointTypes> extends ConstraintSettings {
  pivotA: T['Vector']
  pivotB: T['Vector']
  maxForce: number
  spring: SpringSettings
  motor?: Motor<MotorTarget>
}

/** What a definition reads of a joint. */
export interface JointState<T extends JointTypes = JointTypes, Settings = JointSettings<T>> {
  readonly bodyA: T['Body']
  readonly bodyB: T['Body']
  readonly settings: Readonly<Settings>
  /** What one of its rows measured at the end of the last step, if the kernel has that row. */
  measureOf(row: number): number | undefined
}

export interface JointDefinition<T extends JointTypes = JointTypes, Settings = JointSettings<T>> {
  readonly dimension: Dimension
  /** Whether it holds its two pivots together, besides what its rows do. */
  readonly hasPointConstraint?: boolean
  /** For one that has a point constraint only under some settings. */
  usesPointConstraint?(settings: Readonly<Settings>): boolean
  /** Whether `bodyA` is a body of its own, whose position is one of its settings. */
  readonly ownsBodyA?: boolean
  /** The settings of a new joint, before its options are applied: all its own, and any common ones that differ. */
  settings(bodyA: T['Body'], bodyB: T['Body']): Omit<Settings, keyof JointSettings> & Partial<JointSettings<T>>
  /** New rows, after each edit. Every one keeps its place in the list, and is `Off` while it is not needed. */
  rows(joint: JointState<T, Settings>): Row[]
  /** For one whose rows count whole turns: the setting that keeps the count while the kernel has no such rows. */
  turnsToKeep?(joint: JointState<T, Settings>): { startTurns: number | readonly number[] }
  /** Only for a joint that a gear can couple. */
  readonly coordinate?: Coordinate<T, Settings>
  /** What debug drawing shows in place of a line between the pivots, as paths in the world. `size` suits a marker. */
  sketch?(joint: JointState<T, Settings>, size: number): Vector[][]
  /** Its keys in a saved world. Each is read and written through the public field of its name, unless it says how. */
  saved(common: Schema, vector: Field, fields: JointFields): Schema
  /** Makes one from its saved values, if its constructor does not take `(bodyA, bodyB, options)`. */
  load?(Class: new (...args: Loose[]) => unknown, values: Loose): unknown
  /** Called once a load has built its rows for the last time. */
  finishLoad?(settings: Settings): void
  /** Only for a joint that shows its rows as cannon's equations. */
  readonly equations?: JointEquations<T, Settings>
}

/** The one freedom of a hinge or a slider. The joint's first row measures it, even while that row is off. */
interface Coordinate<T extends JointTypes = JointTypes, Settings = JointSettings<T>> {
  /** Its `angle` or `translation`. */
  read(joint: JointState<T, Settings>): number
  /** What the row measures when that is zero, if not zero. */
  zeroOf?(settings: Readonly<Settings>): number
}

/** The equations that stand for a joint's rows. A row names its own by `equation`. */
export interface JointEquations<T extends JointTypes = JointTypes, Settings = JointSettings<T>> {
  /** Makes them, with the bounds that `maxForce` implies. A motor's comes last. */
  make(joint: JointState<T, Settings>): T['Equation'][]
  /** Gives them the geometry of the bodies as they stand. */
  aim?(joint: JointState<T, Settings>, equations: readonly T['Equation'][]): void
  /** Whether, once aimed, they would do by themselves all that their rows do. A spring is taken care of. */
  canReplaceRows(settings: Readonly<Settings>): boolean
  /** The target that an equation asks of its row, if that is not the definition's. */
  targetOf?(equation: T['Equation']): number | undefined
  /** Whether `aim` sets their `maxAngle`, which is then no edit of the user's. */
  readonly aimsMaxAngle?: boolean
}
