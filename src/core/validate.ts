/** Who is named in an error. A `label` may be a getter: it is read only when a check fails. */
export type Owner = string | { readonly label: string }

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (typeof value === 'bigint') return `${value}n`
  if (Array.isArray(value)) return `an array of ${value.length}`
  if (typeof value !== 'object' || value === null) return String(value)
  const name: unknown = value.constructor?.name
  return name && name !== 'Object' ? `an instance of ${String(name)}` : 'a plain object'
}

/** "Body 12: mass must be finite, got NaN." */
export function complaint(owner: Owner, field: string, requirement: string, value: unknown): string {
  return `${typeof owner === 'string' ? owner : owner.label}: ${field} must be ${requirement}, got ${describe(value)}.`
}

function refuse(owner: Owner, field: string, requirement: string, value: unknown): never {
  if (typeof value !== 'number') throw new TypeError(complaint(owner, field, 'a number', value))
  throw new RangeError(complaint(owner, field, requirement, value))
}

export function finite(owner: Owner, field: string, value: unknown): number {
  return Number.isFinite(value) ? (value as number) : refuse(owner, field, 'finite', value)
}

export function positive(owner: Owner, field: string, value: unknown): number {
  return finite(owner, field, value) > 0 ? (value as number) : refuse(owner, field, 'greater than 0', value)
}

export function nonNegative(owner: Owner, field: string, value: unknown): number {
  return finite(owner, field, value) >= 0 ? (value as number) : refuse(owner, field, 'at least 0', value)
}

/** Both ends are included, so an infinite end lets that infinity through. NaN never passes. */
export function inRange(owner: Owner, field: string, value: unknown, low: number, high: number): number {
  if (typeof value === 'number' && value >= low && value <= high) return value
  if (high < Infinity)
    return refuse(owner, field, low > -Infinity ? `from ${low} to ${high}` : `at most ${high}`, value)
  return refuse(owner, field, low > -Infinity ? `at least ${low}` : 'a number', value)
}

export function integer(owner: Owner, field: string, value: unknown, low = -Infinity, high = Infinity): number {
  if (!Number.isInteger(value)) refuse(owner, field, 'a whole number', value)
  return inRange(owner, field, value, low, high)
}

/** A default value covers options that are left out, but not null. */
export function optionsOf<T extends object>(owner: Owner, options: T): T {
  if (typeof options === 'object' && options !== null) return options
  throw new TypeError(complaint(owner, 'options', 'an object', options))
}

export function instance<T>(
  owner: Owner,
  field: string,
  value: unknown,
  type: abstract new (...args: never[]) => T,
): T {
  if (value instanceof type) return value
  throw new TypeError(complaint(owner, field, `a ${type.name.replace(/^_|Base$/g, '')}`, value))
}

/** Checks that `value` has a finite number under each letter of `axes`, such as `'xyz'`. */
export function finiteVector<T>(owner: Owner, field: string, value: T, axes: string): T {
  if (typeof value !== 'object' || value === null) throw new TypeError(complaint(owner, field, 'a vector', value))
  for (let i = 0; i < axes.length; i++) {
    const component = (value as Record<string, unknown>)[axes[i]]
    if (!Number.isFinite(component)) refuse(owner, `${field}.${axes[i]}`, 'finite', component)
  }
  return value
}
