// The parts that the format's schemas are built from. Each says how one kind of value is read and written.
import { expected, fail, locate, pathTo } from './errors'
import { MAX_DEPTH, MAX_ITEMS, MAX_VALUES, tooLong } from './sizes'

/** The schemas name properties by their keys, which the type checker cannot follow. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any

/** What can be referred to. */
export type Linked = 'material' | 'shape' | 'body' | 'joint'

/** One reading, which maps ids to objects, or one writing, which maps objects to ids. */
export interface Links extends Record<Linked, Map<Loose, Loose>> {
  /** Also write what only a world that goes on bit for bit needs, such as the sign of a zero. */
  readonly isExact: boolean
  /** Data may hold one array in many places, and so be far larger than the memory that it takes. */
  valuesLeft: number
}

export function newLinks(isExact = false): Links {
  return { material: new Map(), shape: new Map(), body: new Map(), joint: new Map(), isExact, valuesLeft: MAX_VALUES }
}

function spend(links: Links, count: number, path: string): void {
  if (count > MAX_ITEMS) tooLong(path, MAX_ITEMS)
  if ((links.valuesLeft -= count) < 0) fail('', ` has more than ${MAX_VALUES} values.`, RangeError)
}

export interface Field {
  read(data: unknown, path: string, links: Links): Loose
  write(value: Loose, path: string, links: Links): unknown
  /** What is left out of the file, because a new object has it anyway. */
  usual?: unknown
  /** These two stand in for the property that has the field's key. Undefined is left out of the file. */
  get?(owner: Loose, links: Links): unknown
  set?(owner: Loose, value: Loose, values: Loose): void
}

/** Fields are written, and applied, in this order. */
export type Schema = Record<string, Field>

/** A class, its fields, and how it is made from their values. */
export type Kind = readonly [
  Class: abstract new (...args: never[]) => unknown,
  schema: Schema,
  make: (values: Loose) => unknown,
  /** If `Class` is a drop-in's subclass, the engine's own class. It and those in between are the same kind. */
  Original?: abstract new (...args: never[]) => unknown,
]

const primitive = (type: string, wanted: string): Field => {
  const check = (value: unknown, path: string): unknown =>
    typeof value === type ? value : expected(path, wanted, value)
  return { read: check, write: check }
}

export const text = primitive('string', 'a string')
export const flag = { ...primitive('boolean', 'true or false'), write: Boolean }

/** JSON has no infinity, and `JSON.stringify` no negative zero, so they go as strings. */
export const number: Field = {
  read: (data, path) =>
    (typeof data === 'number' && !Number.isNaN(data)) || data === 'Infinity' || data === '-Infinity' || data === '-0'
      ? +data
      : expected(path, 'a number', data),
  write(value, path, links) {
    if (value === 0) return links.isExact && Object.is(value, -0) ? '-0' : 0
    return Number.isFinite(value) ? value : `${number.read(value, path, links)}`
  },
}

/** A mask, whose zero has no sign. */
export const bits: Field = {
  read: (data, path, links) => number.read(data, path, links) + 0,
  write: (value, path, links) => number.write(value + 0, path, links),
}

export const numberWithin = (limit: number, wanted: string): Field => ({
  write: number.write,
  read(data, path, links) {
    const value = number.read(data, path, links)
    return Math.abs(value) <= limit ? value : expected(path, wanted, value, RangeError)
  },
})

export const finiteNumber = /* @__PURE__ */ numberWithin(Number.MAX_VALUE, 'finite')

export const optional = (field: Field, usual: unknown): Field => ({ ...field, usual })

/** A field that its owner's constructor has already taken. */
export const given = (field: Field): Field => ({ ...field, set() {} })

/** A key that the writer of the whole list adds, and its reader acts on. */
export const unwritten = (field: Field): Field => ({ ...given(field), get: () => undefined })

/** Null stands for itself. */
export const nullable = (field: Field): Field => ({
  read: (data, path, links) => (data === null ? null : field.read(data, path, links)),
  write: (value, path, links) => (value === null ? null : field.write(value, path, links)),
})

/** Vectors that their owner keeps, and to which the file's are copied. */
export function keptVectors(vector: Field, keys: readonly string[]): Schema {
  const fieldFor = (key: string): Field => ({ ...vector, set: (owner, value) => owner[key].copy(value) })
  return Object.fromEntries(keys.map((key) => [key, fieldFor(key)]))
}

/** The same field under several keys. */
export const each = (field: Field, keys: readonly string[]): Schema =>
  Object.fromEntries(keys.map((key) => [key, field]))

/** A step can carry a body beyond what may be written to it. It is saved at the limit, so that the file loads. */
export function within(limit: number, field: Field): Field {
  const clamp = (value: Loose): unknown => (Math.abs(value) > limit ? Math.sign(value) * limit : value)
  function write(value: unknown, path: string, links: Links): unknown {
    const data = field.write(value, path, links)
    if (!Array.isArray(data)) return clamp(data)
    for (let i = 0; i < data.length; i++) if (Math.abs(data[i]) > limit) data[i] = clamp(data[i])
    return data
  }
  return { ...field, write }
}

/** Fields of numbers and flags, from their usual values. */
export function settings(usual: Record<string, number | boolean>): Schema {
  const fieldFor = (value: unknown): Field =>
    typeof value === 'number'
      ? optional(number, value === Infinity || value === -Infinity ? `${value}` : value)
      : optional(flag, value)
  return Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, fieldFor(value)]))
}

/** Most of a file is such numbers, which are read and written as they are, without a path being made for each. */
const isPlainNumber = (value: unknown): boolean => Number.isFinite(value) && !Object.is(value, -0)

export function list(item: Field, length?: number): Field {
  const isOfNumbers = item.read === number.read
  return {
    read(data, path, links) {
      if (!Array.isArray(data) || data.length !== (length ?? data.length))
        expected(path, length ? `an array of ${length}` : 'an array', data)
      spend(links, data.length, path)
      const values = []
      for (let i = 0; i < data.length; i++)
        values.push(isOfNumbers && isPlainNumber(data[i]) ? data[i] : item.read(data[i], pathTo(path, i), links))
      return values
    },
    write(values, path, links) {
      const data: unknown[] = []
      for (const value of values)
        data.push(isOfNumbers && isPlainNumber(value) ? value : item.write(value, pathTo(path, data.length), links))
      return data
    },
  }
}

function areAllPlain(values: readonly unknown[]): boolean {
  for (let i = 0; i < values.length; i++) if (!isPlainNumber(values[i])) return false
  return true
}

function componentsOf(value: Loose, size: number): unknown[] {
  const { x, y } = value
  return size === 2 ? [x, y] : size === 3 ? [x, y, value.z] : [x, y, value.z, value.w]
}

/** A vector or a quaternion, as an array. It is written from either form. */
export function components(Class: new (...values: number[]) => object, names: string, item = number): Field {
  const size = names.length
  const numbers = list(item, size)
  return {
    read(data, path, links) {
      const isPlain = Array.isArray(data) && data.length === size && areAllPlain(data)
      const values = isPlain ? data : numbers.read(data, path, links)
      return size === 2 ? new Class(values[0], values[1]) : new Class(values[0], values[1], values[2], values[3])
    },
    write(value, path, links) {
      const data = Array.isArray(value) ? value.slice(0, size) : componentsOf(value, size)
      return areAllPlain(data) ? data : numbers.write(data, path, links)
    },
  }
}

export function reference(kind: Linked): Field {
  return {
    read: (id, path, links) =>
      links[kind].get(id) ??
      expected(path, `the id of a ${kind} in this file`, id, typeof id === 'string' ? RangeError : TypeError),
    write(value, _, { [kind]: ids }) {
      if (!ids.has(value)) ids.set(value, kind + ids.size)
      return ids.get(value)
    },
  }
}

/** The key `id` of what is in a `catalogue`. */
export const idField = (kind: Linked): Field => ({ ...given(text), get: (owner, links) => links[kind].get(owner) })

/** Made by a literal, in this realm or another. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype)
  )
}

/** An array or an object takes as much memory as so many values. */
const COPY_COST = 16

function copyData(value: unknown, path: string, links: Links, depth = 0): unknown {
  if (depth > MAX_DEPTH) fail(path, ' contains itself, or is nested too deeply.')
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value
  if (Array.isArray(value)) {
    spend(links, COPY_COST + value.length, path)
    const items = []
    for (let i = 0; i < value.length; i++)
      items.push(Number.isFinite(value[i]) ? value[i] : copyData(value[i], pathTo(path, i), links, depth + 1))
    return items
  }
  if (!isRecord(value)) expected(path, 'plain JSON data, with no class instance, function or infinite number', value)
  // Unlike an assignment, fromEntries takes __proto__ as a key like any other.
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  spend(links, COPY_COST + entries.length, path)
  return Object.fromEntries(entries.map(([key, item]) => [key, copyData(item, pathTo(path, key), links, depth + 1)]))
}

export const userData: Field = { read: copyData, write: copyData }

function refuseKey(schema: Schema, key: string, path: string): never {
  fail(pathTo(path, key), ` is not a known key. Use ${Object.keys(schema).join(', ')}.`)
}

export function checkKeys(schema: Schema, data: unknown, path: string): asserts data is Record<string, unknown> {
  if (!isRecord(data)) expected(path, 'a plain object', data)
  for (const key of Object.keys(data)) if (!Object.hasOwn(schema, key)) refuseKey(schema, key, path)
}

/**
 * A setter ignores a value that equals the present one, and −0 equals 0. This is the value to write first, if any, for
 * the sign to arrive.
 */
function detourTo(value: Loose): unknown {
  if (typeof value === 'number') return Object.is(value, -0) ? Number.MIN_VALUE : undefined
  if (typeof value?.toArray !== 'function') return undefined
  const parts: number[] = value.toArray()
  if (!parts.some((part) => Object.is(part, -0))) return undefined
  return new value.constructor(...parts.map((part) => detourTo(part) ?? part))
}

function assign(owner: Loose, key: string, value: unknown): void {
  const detour = detourTo(value)
  if (detour !== undefined) owner[key] = detour
  owner[key] = value
}

export function apply(schema: Schema, owner: Loose, values: Loose, path: string): void {
  for (const key in values) {
    const { set } = schema[key]
    locate(path, schema, key, () => (set ? set(owner, values[key], values) : assign(owner, key, values[key])))
  }
}

/** Of two pieces of JSON. */
function areSame(a: Loose, b: Loose): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  if (Array.isArray(a)) {
    for (let i = 0; i < a.length; i++) if (!areSame(a[i], b[i])) return false
    return a.length === b.length
  }
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => areSame(a[key], b[key]))
}

/** Settings keep three components in either dimension. */
function isUsualVector(value: unknown, usual: readonly unknown[]): boolean {
  if (!Array.isArray(value)) return false
  for (let i = 0; i < usual.length; i++) if (!Object.is(value[i], usual[i])) return false
  return true
}

/** An object of known keys. Without `make` it is read as their values, and with it as the thing that they describe. */
export function record(schema: Schema, make?: Kind[2]): Field {
  // In one layout, which makes the loops below several times quicker.
  const fields = Object.entries(schema).map(([key, { read, write, get, usual }]) => ({ key, read, write, get, usual }))
  const byKey = new Map(fields.map(({ key }, place) => [key, place]))
  return {
    read(data, path, links) {
      if (!isRecord(data)) expected(path, 'a plain object', data)
      const values: Loose = {}
      const places = Object.keys(data).map((key) => byKey.get(key) ?? refuseKey(schema, key, path))
      if (places.some((place, i) => i > 0 && place < places[i - 1])) places.sort((a, b) => a - b)
      for (const place of places) {
        const { key, read } = fields[place]
        if (data[key] !== undefined) values[key] = read(data[key], pathTo(path, key), links)
      }
      if (!make) return values
      const owner = locate(path, schema, '', () => make(values))
      apply(schema, owner, values, path)
      return owner
    },
    write(owner, path, links) {
      const data: Loose = {}
      for (const { key, write, get, usual } of fields) {
        const value = get ? get(owner, links) : owner[key]
        if (value === undefined || Object.is(value, usual)) continue
        if (Array.isArray(usual) && usual.length > 0 && isUsualVector(value, usual)) continue
        const written = write(value, pathTo(path, key), links)
        if (usual === undefined || !areSame(written, usual)) data[key] = written
      }
      return data
    },
  }
}

export function unsaveable(path: string, what: string): never {
  fail(path, ` cannot be saved, because ${what}. Take it out before saving, and put it back after loading.`)
}
