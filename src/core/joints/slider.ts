// What the prismatic joints and the wheel share: a point of B that slides along an axis of A.
import { RowKind, RowMode } from '../../bridge/generated/layout'
import { CORE } from '../hidden'
import { checkOptions } from '../validate'
import { constraintCore } from './constraint-core'
import type { JointSettings, JointState } from './definition'
import { addDrivenAxis, type DrivenAxis } from './driven-axis'
import { equationOf, Joint, type JointOptions } from './joint'
import type { JointCore } from './joint-core'
import { type JointLimitsOptions, limitRows, type Limits } from './joint-limits'
import { isSpring, softnessOf } from './joint-spring'
import { type Motor, MOTOR_EQUATION, motorRow } from './motor'
import { type Measure, type Row, rowOf } from './rows'
import { directions, vectors } from './settings'
import type { JointTypes } from './types'

export type SliderOptions<VectorLike> = JointOptions<VectorLike> & {
  /** The direction of travel, in `bodyA`'s frame. */
  axisA?: VectorLike
  limits?: JointLimitsOptions
}

/** @internal */
export interface SliderSettings<T extends JointTypes> extends JointSettings<T> {
  axisA: T['Vector']
  limits: Limits
  motor: Motor
}

type Slider = JointState<JointTypes, SliderSettings<JointTypes>>

/** @internal */
export function translationOf({ bodyA, bodyB, settings: { pivotA, pivotB, axisA } }: Slider): number {
  return bodyB
    .pointToWorldFrame(pivotB)
    .vsub(bodyA.pointToWorldFrame(pivotA))
    .dot(bodyA.vectorToWorldFrame(axisA.unit()))
}

/**
 * @internal C = (pB − pA) · a, between the pivots in the world and along A's axis. The spring draws C to 0, the limits
 * bound it, and the motor drives it unless it has a row of its own. The guides hold all that must not move.
 */
export function sliderRows(slider: Slider, guides: Measure[], drive?: Row): Row[] {
  const { axisA, spring, limits } = slider.settings
  const slide = { kind: RowKind.Slide, axisA: axisA.unit() }
  return [
    isSpring(spring) ? rowOf(slide, RowMode.Hold, softnessOf(spring)) : rowOf(slide, RowMode.Off),
    drive ?? motorRow(slider, slide),
    ...limitRows(limits, slide),
    ...guides.map((guide, equation) => rowOf(guide, RowMode.Hold, { equation })),
  ]
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- merging needs the same type parameter
export interface SliderBase<T extends JointTypes> extends DrivenAxis {}

/** Keeps `pivotB` on a line through `pivotA`. A `spring` draws it along the line to `pivotA`. */
export abstract class SliderBase<T extends JointTypes> extends Joint<T> {
  static {
    addDrivenAxis(this)
  }

  /** @internal */
  declare readonly [CORE]: JointCore<T, SliderSettings<T>>

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: SliderOptions<T['VectorLike']> = {}) {
    super(bodyA, bodyB, checkOptions('Constraint', options))
    if (options.axisA != null) directions.set(this, 'axisA', options.axisA)
    if (options.pivotA === undefined) vectors.set(this, 'pivotA', bodyA.pointToLocalFrame(this.getWorldPivotB()))
    if (options.limits !== undefined) this.limits = options.limits
  }

  get axisA(): T['Vector'] {
    return directions.get(this, 'axisA')
  }
  set axisA(value: T['VectorLike']) {
    directions.set(this, 'axisA', value)
  }

  /** How far `pivotB` is from `pivotA` along the axis. */
  get translation(): number {
    return translationOf(constraintCore(this))
  }

  /** Its `multiplier` is the motor's effort. */
  get motorEquation(): T['Equation'] {
    return equationOf(this, MOTOR_EQUATION)
  }
}
