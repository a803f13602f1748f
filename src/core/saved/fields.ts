// The parts that the format's schemas are built from. Each says how one kind of value is read and written.
import { expected, fail, locate, MAX_DEPTH, pathTo } from './errors'

/** The schemas name properties by their keys, which the type checker cannot follow. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any

/** What can be referred to. Reading maps ids to objects, and writing maps objects to ids. */
export type Links = Record<'material' | 'shape' | 'body' | 'joint', Map<Loose, Loose>>

export interface Field {
  read(data: unknown, path: string, links: Links): Loose
  write(value: Loose, path: string, links: Links): unknown
  /** What is left out of the file, because a new object has it anyway. */
  usual?: unknown
  /** These two stand in for the property that has the field's key. Undefined is left out of the file. */
  get?(owner: Loose): unknown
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

/** JSON has no infinity, so it goes as a string. */
export const number: Field = {
  read: (data, path) =>
    data === 'Infinity' || data === '-Infinity' || (typeof data === 'number' && !Number.isNaN(data))
      ? +data
      : expected(path, 'a number', data),
  write: (value, path, links) => (Number.isFinite(value) ? value + 0 : `${number.read(value, path, links)}`),
}

export const optional = (field: Field, usual: unknown): Field => ({ ...field, usual })

/** A field that its owner's constructor has already taken. */
export const given = (field: Field): Field => ({ ...field, set() {} })

/** A step can carry a body beyond what may be written to it. It is saved at the limit, so that the file loads. */
export function within(limit: number, field: Field): Field {
  const clamp = (value: Loose): unknown =>
    Array.isArray(value) ? value.map(clamp) : Math.min(Math.max(value, -limit), limit)
  return { ...field, write: (value, path, links) => clamp(field.write(value, path, links)) }
}

/** Fields of numbers and flags, from their usual values. */
export function settings(usual: Record<string, number | boolean>): Schema {
  const fieldFor = (value: unknown): Field =>
    typeof value === 'number'
      ? optional(number, value === Infinity || value === -Infinity ? `${value}` : value)
      : optional(flag, value)
  return Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, fieldFor(value)]))
}

export function list(item: Field, length?: number): Field {
  return {
    read(data, path, links) {
      const fits = Array.isArray(data) && data.length === (length ?? data.length)
      if (!fits) expected(path, length ? `an array of ${length}` : 'an array', data)
      return Array.from(data as unknown[], (value, index) => item.read(value, pathTo(path, index), links))
    },
    write: (values, path, links) => Array.from(values, (value, index) => item.write(value, pathTo(path, index), links)),
  }
}

/** A vector or a quaternion, as an array. */
export function components(Class: new (...values: number[]) => object, names: string): Field {
  const numbers = list(number, names.length)
  return {
    read: (data, path, links) => new Class(...numbers.read(data, path, links)),
    write: (value, path, links) =>
      numbers.write(
        [...names].map((name, i) => value[name] ?? value[i]),
        path,
        links,
      ),
  }
}

export function reference(kind: keyof Links): Field {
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

/** Made by a literal, in this realm or another. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype)
  )
}

function copyData(value: unknown, path: string, depth: number): unknown {
  if (depth > MAX_DEPTH) fail(path, ' contains itself, or is nested too deeply.')
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value
  if (Array.isArray(value)) return Array.from(value, (item, index) => copyData(item, pathTo(path, index), depth + 1))
  if (!isRecord(value)) expected(path, 'plain JSON data, with no class instance, function or infinite number', value)
  // Unlike an assignment, fromEntries takes __proto__ as a key like any other.
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [key, copyData(item, pathTo(path, key), depth + 1)]))
}

const copy = (value: unknown, path: string): unknown => copyData(value, path, 0)
export const userData: Field = { read: copy, write: copy }

function checkKeys(schema: Schema, data: unknown, path: string): asserts data is Record<string, unknown> {
  if (!isRecord(data)) expected(path, 'a plain object', data)
  for (const key of Object.keys(data)) {
    if (!Object.hasOwn(schema, key))
      fail(pathTo(path, key), ` is not a known key. Use ${Object.keys(schema).join(', ')}.`)
  }
}

export function apply(schema: Schema, owner: Loose, values: Loose, path: string): void {
  for (const key in values) {
    const { set } = schema[key]
    locate(path, schema, key, () => (set ? set(owner, values[key], values) : (owner[key] = values[key])))
  }
}

/** An object of known keys. Without `make` it is read as their values, and with it as the thing that they describe. */
export function record(schema: Schema, make?: Kind[2]): Field {
  return {
    read(data, path, links) {
      checkKeys(schema, data, path)
      const values: Loose = {}
      for (const key in schema) {
        if (Object.hasOwn(data, key) && data[key] !== undefined)
          values[key] = schema[key].read(data[key], pathTo(path, key), links)
      }
      if (!make) return values
      const owner = locate(path, schema, '', () => make(values))
      apply(schema, owner, values, path)
      return owner
    },
    write(owner, path, links) {
      const data: Loose = {}
      for (const [key, field] of Object.entries(schema)) {
        const value = field.get ? field.get(owner) : owner[key]
        if (value === undefined || value === field.usual) continue
        const written = field.write(value, pathTo(path, key), links)
        if (field.usual === undefined || JSON.stringify(written) !== JSON.stringify(field.usual)) data[key] = written
      }
      return data
    },
  }
}

export function unsaveable(path: string, what: string): never {
  fail(path, ` cannot be saved, because ${what}. Take it out before saving, and put it back after loading.`)
}

/** The name of the kind that made an object. A subclass is not that kind: its code would be lost. */
function kindOf(value: object, kinds: Record<string, Kind>, path: string): string {
  const name = Object.keys(kinds).find((name) => {
    const [Class, , , Original = Class] = kinds[name]
    return value.constructor === Class || (value instanceof Original && Class.prototype instanceof value.constructor)
  })
  return name ?? unsaveable(path, `its class, ${value.constructor.name}, is not a built-in one`)
}

/** One of several classes, told apart by the key `type`. All have the fields of `first` and `last`. */
export function oneOf(kinds: Record<string, Kind>, first: Schema = {}, last: Schema = {}): Field {
  const records = new Map<unknown, Field>()
  const everyKey: Schema = {}
  for (const [name, [, own, make]] of Object.entries(kinds)) {
    const schema = { type: { ...given(text), get: () => name }, ...first, ...own, ...last }
    records.set(name, record(schema, make))
    Object.assign(everyKey, schema)
  }
  return {
    read(data, path, links) {
      const field = records.get((data as Loose)?.type)
      if (field) return field.read(data, path, links)
      checkKeys(everyKey, data, path)
      expected(pathTo(path, 'type'), `one of ${Object.keys(kinds).join(', ')}`, data.type)
    },
    write: (value, path, links) => records.get(kindOf(value, kinds, path))!.write(value, path, links),
  }
}

export function only(kind: Kind): Field {
  const { read, write } = record(kind[1], kind[2])
  return { read, write: (value, path, links) => kindOf(value, { kind }, path) && write(value, path, links) }
}
