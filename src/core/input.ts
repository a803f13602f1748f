// Checks for writes that a drop-in may want to survive. Each says whether the value is good, and hands a bad one to
// its owner's `reject`.

/** @internal */
export interface Owner {
  /** How errors name it, such as `Body 12`. */
  readonly errorLabel: string
  /** Throws the error. If an override returns instead, the write or call is ignored. */
  reject(error: Error): void
}

/** A short description of any value, which runs none of its code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40))
  if (typeof value === 'function') return 'a function'
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object'
  return String(value)
}

/** @internal */
export function refuse(owner: Owner, field: string, wanted: string, value: unknown, Kind = TypeError): false {
  const hint = Number.isNaN(value) ? ' Was there a division by zero, or an undefined value in a sum?' : ''
  owner.reject(new Kind(`${owner.errorLabel}: ${field} must be ${wanted}, got ${describe(value)}.${hint}`))
  return false
}

const brief = (limit: number): string => (Math.abs(limit) >= 1e6 ? limit.toExponential(0) : String(limit))

/** @internal */
export function refuseNumber(owner: Owner, field: string, value: unknown, low: number, high: number): false {
  if (typeof value !== 'number') return refuse(owner, field, 'a number', value)
  const wanted = Number.isFinite(value) ? `from ${brief(low)} to ${brief(high)}` : 'finite'
  return refuse(owner, field, wanted, value, RangeError)
}

/** @internal */
export function acceptsNumber(owner: Owner, field: string, value: unknown, low: number, high: number): value is number {
  return (typeof value === 'number' && value >= low && value <= high) || refuseNumber(owner, field, value, low, high)
}

/** @internal Thirty-two bits, signed or not. */
export function acceptsBits(owner: Owner, field: string, value: unknown): value is number {
  if (typeof value !== 'number') return refuse(owner, field, 'a number', value)
  return (value | 0) === value || value >>> 0 === value || refuse(owner, field, 'a 32-bit integer', value, RangeError)
}

/** @internal 0 and 1 pass too. */
export function acceptsFlag(owner: Owner, field: string, value: unknown): boolean {
  return typeof value === 'boolean' || value === 0 || value === 1 || refuse(owner, field, 'true or false', value)
}

/** @internal */
export function acceptsObject(owner: Owner, field: string, value: unknown, wanted = 'an object'): boolean {
  return (typeof value === 'object' && value !== null) || refuse(owner, field, wanted, value)
}

/** Any object with the components of a vector of either dimension, or of a quaternion. */
export interface Components {
  x: number
  y: number
  z?: number
  w?: number
}

/** @internal The first `size` components must be numbers within ±`limit`. */
export function acceptsVector(owner: Owner, field: string, value: unknown, size: number, limit: number): boolean {
  if (typeof value !== 'object' || value === null) {
    return refuse(owner, field, size === 4 ? 'a Quaternion' : `a Vec${size}`, value)
  }
  const { x, y } = value as Components
  if (!isWithin(x, limit)) return refuseNumber(owner, `${field}.x`, x, -limit, limit)
  if (!isWithin(y, limit)) return refuseNumber(owner, `${field}.y`, y, -limit, limit)
  if (size === 2) return true
  const { z } = value as Components
  if (!isWithin(z, limit)) return refuseNumber(owner, `${field}.z`, z, -limit, limit)
  if (size === 3) return true
  const { w } = value as Components
  if (!isWithin(w, limit)) return refuseNumber(owner, `${field}.w`, w, -limit, limit)
  return x * x + y * y + z * z + w * w > 1e-24 || refuse(owner, `${field}'s length`, 'above zero', 0, RangeError)
}

export function isWithin(value: unknown, limit: number): value is number {
  return typeof value === 'number' && value >= -limit && value <= limit
}

/**
 * Returns a function that gives an object some of its prototype's accessors as its own enumerable properties, so
 * that spreading and cloning see them.
 */
export function ownAccessors(prototype: object, names: readonly string[]): (target: object) => void {
  const descriptors = names.map((name) => ({ ...Object.getOwnPropertyDescriptor(prototype, name), enumerable: true }))
  return (target) => {
    for (let i = 0; i < names.length; i++) Object.defineProperty(target, names[i], descriptors[i])
  }
}
