// Which of the format's classes an object is of, and what a saved world records of a user's subclass.
import { expected, pathTo } from './errors'
import {
  apply,
  checkKeys,
  type Field,
  given,
  type Kind,
  type Links,
  type Loose,
  record,
  type Schema,
  text,
} from './fields'
import { unsaveable, userData } from './fields'

/** A user's class, and what its `saveFields` gave. */
interface OwnRecord {
  name?: string
  fields?: unknown
}

/** What a file said of each object that was loaded as its built-in class. It is saved again as it was. */
export const ownRecords = new WeakMap<object, OwnRecord>()

interface Lineage {
  /** The name of the nearest built-in class. */
  readonly type: string
  /** Of its own class, if that is a user's. */
  readonly name?: string
}

/** Reads and writes objects of some classes. */
export interface ClassField extends Field {
  /** Undefined if it descends from none of them. */
  lineageOf(value: object): Lineage | undefined
  /** Writes a file's entry to an object that exists, whose class it must be of. */
  readInto(owner: object, data: Loose, path: string, links: Links): void
}

function findLineage(value: object, kinds: Record<string, Kind>): Lineage | undefined {
  const Own: Loose = value.constructor
  for (let Ancestor = Own; Ancestor?.prototype; Ancestor = Object.getPrototypeOf(Ancestor)) {
    const type = Object.keys(kinds).find((type) => {
      const [Class, , , Original = Class] = kinds[type]
      return Ancestor === Class || (value instanceof Original && Class.prototype instanceof Ancestor)
    })
    if (type === undefined) continue
    if (Ancestor === Own) return { type }
    return { type, name: String((Object.hasOwn(Own, 'savedAs') ? Own.savedAs : Own.name) || 'anonymous') }
  }
}

export function ownFieldsOf(object: Loose): unknown {
  return typeof object.saveFields === 'function' ? object.saveFields() : ownRecords.get(object)?.fields
}

function ownSchema(lineageOf: ClassField['lineageOf']): Schema {
  const nameOf = (object: object): string | undefined => lineageOf(object)!.name ?? ownRecords.get(object)?.name
  return {
    class: { ...text, get: nameOf, set: (object, name, { fields }) => ownRecords.set(object, { name, fields }) },
    fields: {
      ...userData,
      get: (object) => (nameOf(object) === undefined ? undefined : ownFieldsOf(object)),
      set(_, __, values) {
        if (values.class === undefined) throw new TypeError('fields cannot be given without class.')
      },
    },
  }
}

interface KindOptions {
  /** The fields that all have, before and after their own. */
  first?: Schema
  last?: Schema
  /** Whether a subclass can be saved. If not, it is because it is nothing but code. */
  isOpen?: boolean
}

function classField(kinds: Record<string, Kind>, hasType: boolean, { first, last, isOpen }: KindOptions): ClassField {
  const lineages = new WeakMap<object, Lineage | undefined>()
  function lineageOf(value: object): Lineage | undefined {
    if (!lineages.has(value.constructor)) lineages.set(value.constructor, findLineage(value, kinds))
    return lineages.get(value.constructor)
  }

  const schemas = new Map<unknown, { schema: Schema; field: Field; values: Field }>()
  const everyKey: Schema = {}
  for (const [name, [, own, make]] of Object.entries(kinds)) {
    const type: Schema = hasType ? { type: { ...given(text), get: () => name } } : {}
    const schema = { ...type, ...first, ...own, ...last, ...(isOpen && ownSchema(lineageOf)) }
    schemas.set(name, { schema, field: record(schema, make), values: record(schema) })
    Object.assign(everyKey, schema)
  }
  const [onlyType] = schemas.keys()

  return {
    lineageOf,
    read(data: Loose, path, links) {
      const kind = schemas.get(hasType ? data?.type : onlyType)
      if (kind) return kind.field.read(data, path, links)
      checkKeys(everyKey, data, path)
      expected(pathTo(path, 'type'), `one of ${Object.keys(kinds).join(', ')}`, data.type)
    },
    readInto(owner, data, path, links) {
      const { schema, values } = schemas.get(lineageOf(owner)!.type)!
      apply(schema, owner, values.read({ ...data, class: undefined, fields: undefined }, path, links), path)
    },
    write(value, path, links) {
      const lineage = lineageOf(value)
      if (!lineage || (lineage.name !== undefined && !isOpen))
        unsaveable(
          path,
          `its class, ${value.constructor.name}, is not a built-in one${isOpen ? ' or a subclass of one' : ''}`,
        )
      return schemas.get(lineage.type)!.field.write(value, path, links)
    },
  }
}

/** One of several classes, told apart by the key `type`. */
export const oneOf = (kinds: Record<string, Kind>, options: KindOptions): ClassField => classField(kinds, true, options)

export const only = (type: string, kind: Kind, options: KindOptions = {}): ClassField =>
  classField({ [type]: kind }, false, options)
