// A world as plain data, and back. docs/saving.md describes the format.
import type { BodyBase } from '../body/body'
import type { Broadphase } from '../collision/broadphase'
import { coreOf } from '../hidden'
import type { ContactMaterial } from '../materials/contact-material'
import { checkInteger, checkNumber } from '../validate'
import type { WorldCore } from '../world/world-core'
import { bodyField, contactMaterialField, materialField, shapeField } from './bodies'
import { resumeCharacter } from './characters'
import type { Dialect } from './dialect'
import { expected, fail, pathTo } from './errors'
import { apply, type Field, flag, given, isRecord, type Kind, type Links, list, type Loose, number } from './fields'
import { oneOf, only, optional, record, reference, type Schema, text, unsaveable, userData } from './fields'
import { jointList } from './joint-list'
import { jointField } from './joints'
import { parse } from './parse'

/** A world as plain JSON data. */
export interface SavedWorld {
  version: number
  dimension: number
  [key: string]: unknown
}

const VERSION = 1

const newLinks = (): Links => ({ material: new Map(), shape: new Map(), body: new Map(), joint: new Map() })

/** A list of things that others refer to by `id`. Writing lists all that have been referred to so far. */
function catalogue(kind: keyof Links, item: Field): Field {
  return given(
    list({
      read(data: Loose, path, links) {
        const value = item.read(data, path, links)
        if (links[kind].has(data.id))
          expected(pathTo(path, 'id'), `unlike that of any other ${kind}`, data.id, RangeError)
        if (data.id !== undefined) links[kind].set(data.id, value)
        return value
      },
      write: (value, path, links) => ({ id: links[kind].get(value), ...(item.write(value, path, links) as object) }),
    }),
  )
}

/** A part of the world's clock, which the world itself takes on trust. */
function clock(key: string, check: typeof checkNumber): Field {
  return {
    ...optional(number, 0),
    set: (world, value) => (world[key] = check('World', key, value, 0)),
  }
}

function broadphaseField({ broadphases, axes }: Dialect): Field {
  const schemas: Record<string, Schema> = {
    SAP: {
      axisIndex: {
        ...number,
        set: (sweep, axis) => (sweep.axisIndex = checkInteger('World', 'axisIndex', axis, 0, axes - 1)),
      },
    },
    Grid: { cellSize: { ...number, get: (grid: Broadphase) => coreOf(grid).cellSizeFor(0) || undefined } },
  }
  const kinds = Object.entries(broadphases).map(([name, Class]): [string, Kind] => [
    name,
    [Class, schemas[name] ?? {}, () => new Class()],
  ])
  return oneOf(Object.fromEntries(kinds), {}, { useBoundingBoxes: optional(flag, false) })
}

function schemaFor(core: WorldCore, dialect: Dialect): Schema {
  const world: Loose = core.world
  const { vector, GSSolver } = dialect
  const rule = ([first, second]: Loose[] = []): ContactMaterial => new dialect.ContactMaterial(first, second)
  return {
    version: given(number),
    dimension: given(number),
    unitsPerMeter: number,
    gravity: vector,
    frictionGravity: vector,
    frictionModel: text,
    restitutionThreshold: { ...number, get: () => core.tables.settings.values.restitutionThreshold ?? undefined },
    allowSleep: flag,
    broadphase: broadphaseField(dialect),
    solver: only([GSSolver, { substeps: number, iterations: number, tolerance: number }, () => new GSSolver()]),
    time: clock('time', checkNumber),
    accumulator: clock('accumulator', checkNumber),
    stepnumber: clock('stepnumber', checkInteger),
    userData,
    materials: catalogue('material', materialField(dialect)),
    defaultMaterial: reference('material'),
    defaultContactMaterial: contactMaterialField(dialect, ({ materials }) =>
      materials ? Object.assign(rule(materials), { restitution: 0 }) : world.defaultContactMaterial,
    ),
    contactMaterials: {
      ...optional(list(contactMaterialField(dialect, ({ materials }) => rule(materials))), []),
      get: () => world.contactmaterials,
      set: (_, rules: ContactMaterial[]) => rules.forEach((each) => world.addContactMaterial(each)),
    },
    shapes: catalogue('shape', shapeField(dialect)),
    bodies: catalogue('body', bodyField(dialect, core)),
    constraints: given(jointList(jointField(dialect))),
  }
}

/** @internal */
export function saveWorld(core: WorldCore, dialect: Dialect): SavedWorld {
  const world: Loose = core.world
  if (world.narrowphase.constructor !== dialect.Narrowphase) unsaveable('narrowphase', 'it is not the built-in one')
  if (core.tables.settings.values.broadphase.kind === 'user') unsaveable('broadphase', 'it has methods of its own')
  if (world.subsystems.length) unsaveable('subsystems[0]', 'it is code')
  if (world.solver.equations.length) unsaveable('solver.equations[0]', 'it was added by hand')

  const links = newLinks()
  const { materials, shapes, bodies, constraints, ...rest } = schemaFor(core, dialect)
  core.tables.inspect()
  core.tables.flush()
  for (const body of world.bodies) reference('body').write(body, '', links)
  // Each list is written after all that can refer to it.
  const head = record(rest).write(world, '', links) as object
  const savedJoints = constraints.write(world.constraints, 'constraints', links)
  const savedBodies = bodies.write(links.body.keys(), 'bodies', links)
  const savedShapes = shapes.write(links.shape.keys(), 'shapes', links)
  return {
    version: VERSION,
    dimension: dialect.axes,
    ...head,
    materials: materials.write(links.material.keys(), 'materials', links),
    shapes: savedShapes,
    bodies: savedBodies,
    constraints: savedJoints,
  }
}

/** @internal Fills a new world. */
export function loadWorld(core: WorldCore, dialect: Dialect, source: unknown): void {
  const { world, tables } = core
  const data: Loose = typeof source === 'string' ? parse(source) : source
  if (!isRecord(data)) expected('', 'a JSON object, given as text or already parsed', data)
  // These two explain any key that is not known, so they come first.
  const { version, dimension } = data
  if (typeof version === 'number' && version > VERSION) {
    fail(
      'version',
      ` is ${version}, which is newer than this library's ${VERSION}. Update clatter-physics.`,
      RangeError,
    )
  }
  if (dimension === (dialect.axes === 2 ? 3 : 2)) {
    fail(
      'dimension',
      ` is ${dimension}, but this is a ${dialect.axes}D World. Load it with clatter-physics/${dimension}d.`,
      RangeError,
    )
  }
  const schema = schemaFor(core, dialect)
  const values = record(schema).read(data, '', newLinks())
  if (version !== VERSION) expected('version', `${VERSION}`, version)
  if (dimension !== undefined && dimension !== dialect.axes) expected('dimension', `${dialect.axes}`, dimension)
  apply(schema, world, values, '')

  const bodies: BodyBase[] = values.bodies ?? []
  const entries = data.bodies as Loose[]
  bodies.forEach((body, index) => entries[index].inWorld !== false && world.addBody(body))
  for (const constraint of values.constraints ?? []) world.addConstraint(constraint)
  // A new joint wakes its bodies when the kernel hears of it.
  tables.flush()
  entries?.forEach(
    ({ character }, index) => character && resumeCharacter(tables.kernel.exports, bodies[index], character),
  )
  bodies.forEach((body, index) => entries[index].sleeping && body.sleep())
}
