// The first part of a load: the whole file is checked, and made into objects of the built-in classes, in no world.
import type { BodyBase } from '../body/body'
import type { ConstraintCore } from '../joints/constraint-core'
import type { ContactMaterial } from '../materials/contact-material'
import type { Material } from '../materials/material'
import type { ShapeBase } from '../shape'
import type { Dialect } from './dialect'
import { expected, fail } from './errors'
import { type Field, isRecord, type Links, list, type Loose, newLinks, number, record, reference } from './fields'
import { catalogue, type Format, formatOf, VERSION } from './format'
import { jointList } from './joint-list'
import { parse } from './parse'
import { SharedShapes } from './shared-shapes'
import { MAX_ENTRIES, tooLong, WORLD_LISTS } from './sizes'

/** Each list is in the order of the file's. */
export interface Scene {
  readonly format: Format
  /** The file. */
  readonly data: Loose
  readonly links: Links
  readonly shared: SharedShapes
  /** The values of the world's own keys. */
  readonly settings: Loose
  readonly materials: readonly Material[]
  readonly defaultMaterial?: Material
  readonly defaultContactMaterial?: ContactMaterial
  readonly contactMaterials: readonly ContactMaterial[]
  readonly shapes: readonly ShapeBase[]
  readonly bodies: readonly BodyBase[]
  /** The places in `bodies` of those that are in the world, in the order in which they were added to it. */
  readonly addingOrder: readonly number[]
  readonly constraints: readonly ConstraintCore['constraint'][]
}

/** These explain any other fault, so they come first. */
function checkHead(data: Loose, axes: number): void {
  if (!isRecord(data)) expected('', 'a JSON object, given as text or already parsed', data)
  const { version, dimension } = data
  if (typeof version === 'number' && version > VERSION) {
    const problem = ` is ${version}, which is newer than this library's ${VERSION}. Update clatter-physics.`
    fail('version', problem, RangeError)
  }
  if (dimension === 5 - axes) {
    const problem = ` is ${dimension}, but this is a ${axes}D World. Load it with clatter-physics/${dimension}d.`
    fail('dimension', problem, RangeError)
  }
  for (const key of WORLD_LISTS)
    if (Array.isArray(data[key]) && data[key].length > MAX_ENTRIES) tooLong(key, MAX_ENTRIES)
}

/** Bodies that the order leaves out come last, so that one can be added to a file by hand. */
function checkOrder(entries: readonly Loose[], order: readonly number[] = []): number[] {
  const inside = new Set([...entries.keys()].filter((index) => entries[index].inWorld !== false))
  order.forEach((place, index) => {
    if (!inside.delete(place))
      expected(`addingOrder[${index}]`, 'the place of a body in the world, once', place, RangeError)
  })
  return [...order, ...inside]
}

/** Springs and vehicles are read later, when it is known which objects their bodies are. */
const unread: Field = { read: (data) => data, write: (value) => value }

export function readScene(dialect: Dialect, source: unknown, sharedByName: ReadonlyMap<string, ShapeBase>): Scene {
  const data: Loose = typeof source === 'string' ? parse(source) : source
  checkHead(data, dialect.axes)
  const format = formatOf(dialect)
  const links = newLinks()
  const shared = new SharedShapes(sharedByName, format.shape)
  const file = record({
    version: number,
    dimension: number,
    ...format.settings,
    materials: catalogue('material', format.material),
    defaultMaterial: reference('material'),
    defaultContactMaterial: format.defaultContactMaterial,
    contactMaterials: list(format.contactMaterial),
    shapes: catalogue('shape', shared),
    bodies: catalogue('body', format.body),
    addingOrder: list(number),
    constraints: jointList(format.joint),
    attachments: list(unread),
  })
  // A shape notes the body that it is added to, and these bodies may come to nothing.
  const owners = Array.from(sharedByName.values(), (shape) => [shape, shape.body] as const)
  let values: Loose
  try {
    values = file.read(data, '', links)
  } finally {
    for (const [shape, body] of owners) shape.body = body
  }
  const { version, dimension = dialect.axes, defaultMaterial, defaultContactMaterial } = values
  if (version !== VERSION) expected('version', `${VERSION}`, version)
  if (dimension !== dialect.axes) expected('dimension', `${dialect.axes}`, dimension)
  const { materials = [], contactMaterials = [], shapes = [], bodies = [], constraints = [] } = values
  const settings = Object.fromEntries(Object.entries(values).filter(([key]) => key in format.settings))
  const addingOrder = checkOrder(data.bodies ?? [], values.addingOrder)
  const lists = { materials, contactMaterials, shapes, bodies, addingOrder, constraints }
  return { format, data, links, shared, settings, defaultMaterial, defaultContactMaterial, ...lists }
}
