// What the generic joints of both dimensions share: their frames, their linear axes, and their saved form.
import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Dimension, Vector } from '../dimension'
import { CORE } from '../hidden'
import { MAX_POSITION } from '../limits'
import type { Field, Loose, Schema } from '../saved/fields'
import { checkOptions } from '../validate'
import { pivotSoftnessOf } from './build-rows'
import { constraintCore } from './constraint-core'
import type { JointDefinition, JointSettings, JointState, JointFields } from './definition'
import type { AxisSettings } from './driven-axis'
import { Joint, type JointOptions } from './joint'
import { AxisCore, JointAxis } from './joint-axis'
import type { JointCore } from './joint-core'
import { limitRows, type Limits } from './joint-limits'
import { idleMotor, motorRow } from './motor'
import { completePivots } from './point-to-point'
import { type Measure, type Row, rowOf, UNUSED_ROW } from './rows'
import { liveObjectOf } from './settings'
import type { JointTypes } from './types'

export type GenericOptions<VectorLike, RotationLike> = JointOptions<VectorLike> & {
  /** How the joint's frame is turned in each body's. One that is left out lines up with the other as the bodies stand. */
  orientationA?: RotationLike
  orientationB?: RotationLike
}

/** @internal */
export interface GenericSettings<T extends JointTypes> extends JointSettings<T> {
  /** As `Dimension` has orientations. */
  orientationA: readonly number[]
  orientationB: readonly number[]
  /** The linear ones, and then the angular ones. */
  axes: readonly AxisSettings[]
}

/** @internal */
type Generic<T extends JointTypes = JointTypes> = JointState<T, GenericSettings<T>>

/** @internal Each axis has a row for its motor and one for each limit, in the order of `axes`. */
export const ROWS_PER_AXIS = 3

const NAMES = ['x', 'y', 'z']
const LOCKED: Limits = { lower: 0, upper: 0 }

const isLocked = ({ limits }: AxisSettings): boolean => limits.lower === limits.upper
/** @internal */
export const isLockedAtZero = ({ limits }: AxisSettings): boolean => limits.lower === 0 && limits.upper === 0

/** @internal The axes of the joint's frame, in that of a body. */
export function frameOf(dimension: Dimension, orientation: readonly number[]): Vector[] {
  const matrix = dimension.matrixOf(orientation)
  return NAMES.slice(0, dimension.axes).map((_, i) => dimension.vector(matrix[i], matrix[3 + i], matrix[6 + i]))
}

/** @internal The motor drives C − zero, unless the axis is locked, and the limits bound it. */
export function axisRows(joint: Generic, index: number, measure: Measure, zero = 0): Row[] {
  const axis = {
    get settings(): AxisSettings {
      return joint.settings.axes[index]
    },
  }
  const drive = isLocked(axis.settings) ? rowOf(measure, RowMode.Off) : motorRow(axis, measure, zero)
  return [drive, ...limitRows(axis.settings.limits, measure, zero)]
}

/** @internal All of a generic joint but the rows of its angular axes, which follow these. */
export function genericJoint<T extends JointTypes>(
  dimension: Dimension,
  savedOrientation: (fields: JointFields) => Field,
): Required<Pick<JointDefinition<T, GenericSettings<T>>, SharedPart>> {
  const holdsPivots = ({ axes }: Readonly<GenericSettings<T>>): boolean =>
    axes.slice(0, dimension.axes).every(isLockedAtZero)
  return {
    dimension,
    hasPointConstraint: true,
    usesPointConstraint: holdsPivots,
    settings: () => ({
      collideConnected: false,
      orientationA: dimension.identity,
      orientationB: dimension.identity,
      axes: Array.from({ length: dimension.axes === 2 ? 3 : 6 }, (_, i) => ({
        limits: LOCKED,
        motor: idleMotor<number>({ isAngular: i >= dimension.axes, hasEquation: false }, 0),
      })),
    }),

    // C = (pB − pA) · e, for each axis e of A's frame. The joint's spring takes the place of a locked axis's rigid hold.
    rows(joint) {
      const { orientationA, axes } = joint.settings
      if (holdsPivots(joint.settings)) return new Array(ROWS_PER_AXIS * dimension.axes).fill(UNUSED_ROW)
      return frameOf(dimension, orientationA).flatMap((axisA, i) =>
        axisRows(joint, i, { kind: RowKind.Slide, axisA, ...(isLocked(axes[i]) && pivotSoftnessOf(joint)) }),
      )
    },

    // The travel of each linear axis, and the frame that B carries.
    sketch({ bodyA, bodyB, settings: { pivotA, pivotB, orientationA, orientationB, axes } }, size) {
      const travel = frameOf(dimension, orientationA).map((axis, i) => {
        const { lower, upper } = axes[i].limits
        const ends = [
          lower > -Infinity ? lower : Math.min(upper, 0) - 4 * size,
          upper < Infinity ? upper : Math.max(lower, 0) + 4 * size,
        ]
        return ends.map((end) => bodyA.pointToWorldFrame(pivotA.addScaledVector(end, axis)))
      })
      const origin = bodyB.pointToWorldFrame(pivotB)
      const frame = frameOf(dimension, orientationB).map((axis) => [
        origin,
        bodyB.pointToWorldFrame(pivotB.addScaledVector(size, axis)),
      ])
      return [[bodyA.pointToWorldFrame(pivotA), origin], ...travel, ...frame]
    },

    saved(common, _vector, fields) {
      const { optional, part, savedLimits, savedMotor } = fields
      const axis = { limits: optional(savedLimits(), LOCKED), motor: savedMotor() }
      const axes: Schema = Object.assign({}, ...NAMES.slice(0, dimension.axes).map((name) => part(name, axis)))
      const frames: Schema = { orientationA: savedOrientation(fields), orientationB: savedOrientation(fields) }
      return { ...common, ...frames, ...part('linear', axes), ...part('angular', dimension.axes === 2 ? axis : axes) }
    },
    load: (Class, { bodyA, bodyB, pivotA, pivotB, orientationA, orientationB }: Loose) =>
      new Class(bodyA, bodyB, { pivotA, pivotB, orientationA, orientationB }),
  }
}

type SharedPart =
  'dimension' | 'hasPointConstraint' | 'usesPointConstraint' | 'settings' | 'rows' | 'sketch' | 'saved' | 'load'

type GenericCore = JointCore<JointTypes, GenericSettings<JointTypes>>
type FrameKey = 'orientationA' | 'orientationB'

/** @internal A live quaternion, or an angle. */
export function orientationOf(core: GenericCore, key: FrameKey): unknown {
  const show = (): unknown =>
    core.dimension.showOrientation({
      owner: core.constraint,
      name: key,
      limit: MAX_POSITION,
      isDirection: true,
      get: () => core.settings[key],
      set: (components) => core.change(key, components),
    })
  return core.dimension.axes === 2 ? show() : liveObjectOf(core, key, show)
}

/** @internal */
export function setOrientation(core: GenericCore, key: FrameKey, value: unknown): void {
  const components = core.dimension.readOrientation(core.constraint, key, value)
  if (components?.some((component, i) => component !== core.settings[key][i])) core.change(key, components)
}

/** @internal The object with `x`, `y` and in 3D `z`, for the axes from `first` on. */
export function namedAxes<Axes>(core: GenericCore, group: string, first: number, read: (axis: number) => number): Axes {
  const axisAt = (name: string, i: number): [string, JointAxis] => [
    name,
    new JointAxis(new AxisCore(core, first + i, `${group}.${name}.`, () => read(i))),
  ]
  return liveObjectOf(
    core,
    group,
    () => Object.freeze(Object.fromEntries(NAMES.slice(0, core.dimension.axes).map(axisAt))) as Axes,
  )
}

function translationOf({ dimension, bodyA, bodyB, settings }: GenericCore, axis: number): number {
  const span = bodyB.pointToWorldFrame(settings.pivotB).vsub(bodyA.pointToWorldFrame(settings.pivotA))
  return bodyA.vectorToLocalFrame(span).dot(frameOf(dimension, settings.orientationA)[axis])
}

/** Holds a frame on `bodyB` to a frame on `bodyA`, but for the axes that are opened by their `limits`. */
export abstract class GenericBase<T extends JointTypes, Axes> extends Joint<T> {
  /** @internal */
  declare readonly [CORE]: JointCore<T, GenericSettings<T>>

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: GenericOptions<T['VectorLike'], unknown>) {
    super(bodyA, bodyB, checkOptions('Constraint', options))
    completePivots(this, options)
    const core = constraintCore(this)
    if (options.orientationA !== undefined) setOrientation(core, 'orientationA', options.orientationA)
    if (options.orientationB !== undefined) setOrientation(core, 'orientationB', options.orientationB)
    if (options.maxForce === undefined) return
    const { axes, maxForce } = core.settings
    core.settings.axes = axes.map(({ limits, motor }) => ({
      limits,
      motor: { ...motor, minForce: -maxForce, maxForce },
    }))
  }

  /** The axes of A's frame, along which `pivotB` may leave `pivotA`. */
  get linear(): Axes {
    const core = constraintCore(this)
    return namedAxes(core, 'linear', 0, (axis) => translationOf(core, axis))
  }
}
