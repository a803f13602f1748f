import type { Loose, LooseFunction } from './loose'
import { BASE_DELTA } from './units'

const isPlain = (value: Loose): boolean => !!value && value.constructor === Object

/** What `Common.extend` does with one field. */
export function mergeField(target: Loose, key: string, value: Loose, deep: boolean): void {
  if (key === '__proto__') return
  if (deep && isPlain(value) && (!target[key] || isPlain(target[key]))) merge((target[key] ||= {}), value, true)
  else target[key] = value
}

function merge(target: Loose, source: Loose, deep: boolean): void {
  for (const key in source) mergeField(target, key, source[key], deep)
}

function print(method: 'log' | 'info' | 'warn', level: number, values: unknown[]): void {
  if (Common.logLevel > 0 && Common.logLevel <= level) console[method]('matter-js:', ...values)
}

/** What each function that `Common.chain` made calls, so that chains of chains stay flat. */
const chains = new WeakMap<LooseFunction, LooseFunction[]>()

/** Helpers for objects, random numbers, logging and patching. */
export const Common = {
  _baseDelta: BASE_DELTA,
  _nextId: 0,
  /** The state of `Common.random`. Set it to repeat a sequence. */
  _seed: 0,
  _warnedOnce: {} as Record<string, boolean>,
  _decomp: null as Loose,

  /** 0 prints nothing, 1 and 2 everything, and 3 all but `info`. */
  logLevel: 1,

  /** Copies the sources into `target`. Plain objects are merged, unless the first source is `false`. */
  extend(target: Loose, ...sources: Loose[]): Loose {
    const deep = sources[0] !== false
    for (const source of sources) if (source && source !== true) merge(target, source, deep)
    return target
  },

  clone: (object: Loose, deep?: boolean): Loose => Common.extend({}, deep, object),
  keys: (object: Loose): string[] => Object.keys(object),
  values: (object: Loose): Loose[] => Object.values(object),

  /** Follows a path such as `'render.sprite.texture'`, or the part of it from `begin` to `end`. */
  get(object: Loose, path: string, begin?: number, end?: number): Loose {
    const keys = path.split('.').slice(begin, end)
    return keys.reduce((owner, key) => owner[key], object)
  },

  set(object: Loose, path: string, value: Loose, begin?: number, end?: number): Loose {
    const keys = path.split('.').slice(begin, end)
    const last = keys.pop()!
    keys.reduce((owner, key) => owner[key], object)[last] = value
    return value
  },

  shuffle<T>(items: T[]): T[] {
    for (let remaining = items.length; remaining > 1; remaining--) {
      const drawn = Math.floor(Common.random() * remaining)
      ;[items[remaining - 1], items[drawn]] = [items[drawn], items[remaining - 1]]
    }
    return items
  },

  choose: <T>(choices: readonly T[]): T => choices[Math.floor(Common.random() * choices.length)],

  isElement(value: Loose): boolean {
    return typeof HTMLElement === 'undefined' ? !!(value?.nodeType && value.nodeName) : value instanceof HTMLElement
  },

  isArray: (value: unknown): boolean => Array.isArray(value),
  isFunction: (value: unknown): boolean => typeof value === 'function',
  isPlainObject: isPlain,
  isString: (value: unknown): boolean => typeof value === 'string' || value instanceof String,
  clamp: (value: number, low: number, high: number): number => (value < low ? low : value > high ? high : value),
  /** Zero counts as positive. */
  sign: (value: number): number => (value < 0 ? -1 : 1),
  now: (): number => (typeof performance === 'undefined' ? Date.now() : performance.now()),

  /** A seeded sequence, the same as that of matter-js, so that generated levels come out alike. */
  random(low = 0, high = 1): number {
    const modulus = 233280
    Common._seed = (9301 * Common._seed + 49297) % modulus
    return low + (Common._seed / modulus) * (high - low)
  },

  colorToNumber(colour: string): number {
    const digits = colour.replace('#', '')
    return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16)
  },

  log: (...values: Loose[]): void => print('log', 3, values),
  info: (...values: Loose[]): void => print('info', 2, values),
  warn: (...values: Loose[]): void => print('warn', 3, values),

  warnOnce(...values: Loose[]): void {
    const message = values.join(' ')
    if (Common._warnedOnce[message]) return
    Common._warnedOnce[message] = true
    Common.warn(message)
  },

  /** Makes a method warn the first time that it is called. */
  deprecated<T>(owner: T, name: keyof T, warning: string): void {
    const warn = (): void => Common.warnOnce('deprecated:', warning)
    owner[name] = Common.chain(warn, owner[name] as LooseFunction) as T[keyof T]
  },

  nextId: (): number => Common._nextId++,
  indexOf: <T>(items: T[], item: T): number => Array.prototype.indexOf.call(items, item),
  map: <T, U>(items: T[], convert: (item: T) => U): U[] => Array.from(items).map(convert),

  /** Orders the nodes so that each follows those that it lists. A cycle is cut where it closes. */
  topologicalSort(graph: Record<string, string[]>): string[] {
    const order: string[] = []
    const seen = new Set<string>()
    const visit = (node: string): void => {
      if (seen.has(node)) return
      seen.add(node)
      graph[node]?.forEach(visit)
      order.push(node)
    }
    Object.keys(graph).forEach(visit)
    return order
  },

  /**
   * A function that calls each of these in turn. Each gets the last result so far as `this`, which is also returned.
   */
  chain(...callbacks: Loose[]): LooseFunction {
    const functions: LooseFunction[] = callbacks.flatMap((callback) => chains.get(callback) ?? callback)
    const chained = (...values: unknown[]): unknown => {
      let result: unknown
      for (const callback of functions) {
        const returned = callback.apply(result, values)
        if (returned !== undefined) result = returned
      }
      return result
    }
    chains.set(chained, functions)
    return chained
  },

  chainPathBefore(base: Loose, path: string, callback: Loose): LooseFunction {
    return Common.set(base, path, Common.chain(callback, Common.get(base, path)))
  },

  chainPathAfter(base: Loose, path: string, callback: Loose): LooseFunction {
    return Common.set(base, path, Common.chain(Common.get(base, path), callback))
  },

  /** Makes `Bodies.fromVertices` cut outlines with poly-decomp in place of the engine's own method. */
  setDecomp(decomp: Loose): void {
    Common._decomp = decomp
  },

  /** What `setDecomp` was given, or else the global `decomp`. */
  getDecomp(): Loose {
    const scope = globalThis as Loose
    return Common._decomp ?? scope.window?.decomp ?? scope.decomp
  },
}
