import { RowMode } from '../../bridge/generated/layout'
import { ownAccessors } from '../class-fields'
import { attachCore, CORE, coreOf } from '../hidden'
import { MAX_POSITION } from '../limits'
import { acceptsNumber, acceptsObject, LABEL, reject } from '../validate'
import { type Measure, type Row, rowOf, UNUSED_ROW } from './rows'
import { liveObjectOf, type SettingsHolder } from './settings'

export type JointLimitsOptions = { lower?: number; upper?: number }

/** @internal */
export type Limits = Readonly<Required<JointLimitsOptions>>

type LimitedCore = SettingsHolder<{ limits: Limits }>

/** @internal */
export const NO_LIMITS: Limits = { lower: -Infinity, upper: Infinity }

/** The range of a joint's angle or length. An end that is infinite is no limit. */
export class JointLimits {
  /** @internal */
  declare readonly [CORE]: { readonly joint: LimitedCore }

  /** @internal */
  constructor(joint: LimitedCore) {
    attachCore(this, { joint })
    exposeFields(this)
  }

  get lower(): number {
    return coreOf(this).joint.settings.limits.lower
  }
  set lower(value: number) {
    this.set(value, this.upper)
  }

  get upper(): number {
    return coreOf(this).joint.settings.limits.upper
  }
  set upper(value: number) {
    this.set(this.lower, value)
  }

  /** Moves both ends at once. */
  set(lower: number, upper: number): void {
    store(coreOf(this).joint, lower, upper)
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'JointLimits'
  }
}

const exposeFields = ownAccessors(JointLimits.prototype, ['lower', 'upper'])

function store(joint: LimitedCore, lower: number, upper: number): void {
  const { constraint, settings, fieldPrefix } = joint
  if (!acceptsNumber(constraint, `${fieldPrefix}limits.lower`, lower, -Infinity, MAX_POSITION)) return
  if (!acceptsNumber(constraint, `${fieldPrefix}limits.upper`, upper, -MAX_POSITION, Infinity)) return
  if (lower > upper) {
    const message = `${constraint[LABEL]}: ${fieldPrefix}limits.lower must not be above limits.upper, got ${lower} and ${upper}.`
    return void reject(constraint, new RangeError(message))
  }
  if (lower === settings.limits.lower && upper === settings.limits.upper) return
  settings.limits = { lower, upper }
  joint.markEdited()
}

/** @internal */
export function limitsOf(joint: LimitedCore): JointLimits {
  return liveObjectOf(joint, 'limits', () => new JointLimits(joint))
}

/** @internal An end that is left out is no limit. */
export function setLimits(joint: LimitedCore, options: JointLimitsOptions): void {
  if (acceptsObject(joint.constraint, `${joint.fieldPrefix}limits`, options))
    store(joint, options.lower ?? -Infinity, options.upper ?? Infinity)
}

/** @internal */
export function isLimited({ lower, upper }: Limits): boolean {
  return lower > -Infinity || upper < Infinity
}

/** @internal lower ≤ C − zero ≤ upper, as a row for each end. Equal ends are one row that holds. */
export function limitRows({ lower, upper }: Limits, measure: Measure, zero = 0): Row[] {
  const lowerMode = lower === upper ? RowMode.Hold : RowMode.AtLeast
  return [
    lower > -Infinity ? rowOf(measure, lowerMode, { target: zero + lower }) : UNUSED_ROW,
    upper < Infinity && upper > lower ? rowOf(measure, RowMode.AtMost, { target: zero + upper }) : UNUSED_ROW,
  ]
}
