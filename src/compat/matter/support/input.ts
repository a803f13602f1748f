// The engine's checks, with what is particular to matter-js: it throws for no value, and takes numbers as strings.
import * as validate from '../../../core/validate'
import { Common } from './common'

/** Beyond this, products of lengths, speeds and masses leave the range of the engine's numbers. */
const MAX_VALUE = 1e12

/** Whatever a warning names. */
export interface Subject {
  readonly label: string
  readonly id?: number
}

export const ENGINE: Subject = { label: 'Engine' }

const nameOf = ({ label, id }: Subject): string => (id === undefined ? label : `${label} ${id}`)

/** Warns in place of throwing, once for each label and field. */
class WarningOwner {
  constructor(
    private readonly subject: Subject,
    private readonly field: string,
  ) {}

  get [validate.LABEL](): string {
    return nameOf(this.subject)
  }

  [validate.REJECT]({ message }: Error): void {
    const key = `${this.subject.label}.${this.field}`
    if (Common._warnedOnce[key]) return
    Common._warnedOnce[key] = true
    Common.warn(`${message} It was ignored.`)
  }
}

export const refuse = (subject: Subject, field: string, wanted: string, value: unknown): false =>
  validate.refuse(new WarningOwner(subject, field), field, wanted, value)

/** For a fault that the value alone does not show. The warning reads "Label 12: `field` `problem`." */
export const reject = (subject: Subject, field: string, problem: string): false =>
  validate.reject(new WarningOwner(subject, field), new Error(`${nameOf(subject)}: ${field} ${problem}.`))

/** Numbers often come from form fields, and matter-js's arithmetic converts such strings. */
const fromNumeral = (value: unknown): unknown =>
  typeof value === 'string' && value.trim() && !Number.isNaN(+value) ? +value : value

const acceptsNumeral = (subject: Subject, field: string, value: unknown, low: number, high: number): boolean =>
  validate.acceptsNumber(new WarningOwner(subject, field), field, fromNumeral(value), low, high)

const acceptsInRange = (subject: Subject, field: string, value: unknown, low: number, high: number): boolean =>
  (typeof value === 'number' && value >= low && value <= high) || acceptsNumeral(subject, field, value, low, high)

export const acceptsNumber = (subject: Subject, field: string, value: unknown): boolean =>
  acceptsInRange(subject, field, value, -MAX_VALUE, MAX_VALUE)

/** `Infinity` passes. */
export const acceptsPositive = (subject: Subject, field: string, value: unknown): boolean =>
  acceptsInRange(subject, field, value, validate.POSITIVE, Infinity)

/** `Infinity` passes. */
export const acceptsNonNegative = (subject: Subject, field: string, value: unknown): boolean =>
  acceptsInRange(subject, field, value, 0, Infinity)

export function acceptsVector(subject: Subject, field: string, vector: { x: unknown; y: unknown }): boolean {
  if (validate.isWithin(vector?.x, MAX_VALUE) && validate.isWithin(vector.y, MAX_VALUE)) return true
  const components = { x: fromNumeral(vector?.x), y: fromNumeral(vector?.y) }
  return validate.acceptsVector(new WarningOwner(subject, field), field, components, 2, MAX_VALUE)
}
