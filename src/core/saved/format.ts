// The fields that one entry point's files are read and written with. docs/saving.md describes the format.
import type { Broadphase } from '../collision/broadphase'
import { coreOf } from '../hidden'
import { checkInteger, checkNumber } from '../validate'
import { attachmentField } from './attachments'
import { bodyField } from './bodies'
import type { Dialect } from './dialect'
import { expected, locate, pathTo } from './errors'
import { type Field, flag, type Kind, type Linked, list, type Loose, number, optional } from './fields'
import { type Schema, text, userData } from './fields'
import { jointField } from './joints'
import { type ClassField, oneOf, only } from './kinds'
import { contactMaterialField, materialField } from './materials'
import { type ShapeField, shapeField } from './shapes'

export const VERSION = 1

export interface Format {
  /** The world's own. */
  readonly settings: Schema
  readonly material: ClassField
  readonly contactMaterial: ClassField
  /** One that names no materials is made with two of its own, and the loader gives it the world's. */
  readonly defaultContactMaterial: ClassField
  readonly shape: ShapeField
  readonly body: Omit<ClassField, 'readInto'>
  readonly joint: ClassField
  readonly attachment: ClassField
}

/** A list of things that have an `idField`, by which others refer to them. Writing lists all that have been referred to so far. */
export function catalogue(kind: Linked, item: Field): Field {
  return list({
    read(data: Loose, path, links) {
      const value = item.read(data, path, links)
      if (links[kind].has(data.id))
        expected(pathTo(path, 'id'), `unlike that of any other ${kind}`, data.id, RangeError)
      if (data.id !== undefined) links[kind].set(data.id, value)
      return value
    },
    write: item.write,
  })
}

/** A part of the world's clock, which the world itself takes on trust. */
function clock(key: string, check: typeof checkNumber): Field {
  return {
    ...optional(number, 0),
    read(data, path, links) {
      const value = number.read(data, path, links)
      return locate('', {}, key, () => check('World', key, value, 0))
    },
  }
}

function broadphaseField({ broadphases, axes }: Dialect): Field {
  const schemas: Record<string, Schema> = {
    SAP: {
      axisIndex: {
        ...number,
        set: (broadphase, axis) => (broadphase.axisIndex = checkInteger('World', 'axisIndex', axis, 0, axes - 1)),
      },
    },
    Grid: { cellSize: { ...number, get: (grid: Broadphase) => coreOf(grid).cellSizeFor(0) || undefined } },
  }
  const kinds = Object.entries(broadphases).map(([name, Class]): [string, Kind] => [
    name,
    [Class, schemas[name] ?? {}, () => new Class()],
  ])
  return oneOf(Object.fromEntries(kinds), { last: { useBoundingBoxes: optional(flag, false) } })
}

/** Up to `unitsPerMeter`, the world may refuse a value. That one comes last, since it alone edits the bodies too. */
function settingsSchema(dialect: Dialect): Schema {
  const { vector, GSSolver } = dialect
  const solver = { substeps: number, iterations: number, tolerance: number }
  return {
    gravity: vector,
    frictionGravity: vector,
    frictionModel: text,
    restitutionThreshold: {
      ...number,
      get: (world) => coreOf<Loose>(world).tables.settings.values.restitutionThreshold ?? undefined,
    },
    unitsPerMeter: number,
    allowSleep: flag,
    broadphase: broadphaseField(dialect),
    solver: only('GSSolver', [GSSolver, solver, () => new GSSolver()]),
    time: { ...clock('time', checkNumber), get: (world) => world.time + coreOf<Loose>(world).clock.timeOwed },
    accumulator: clock('accumulator', checkNumber),
    stepnumber: clock('stepnumber', checkInteger),
    userData,
  }
}

function makeFormat(dialect: Dialect): Format {
  const { ContactMaterial, Material } = dialect
  return {
    settings: settingsSchema(dialect),
    material: materialField(dialect),
    contactMaterial: contactMaterialField(
      dialect,
      ({ materials = [] }) => new ContactMaterial(materials[0], materials[1]),
    ),
    defaultContactMaterial: contactMaterialField(
      dialect,
      ({ materials: [first, second] = [new Material(), new Material()] }) =>
        new ContactMaterial(first, second, { restitution: 0 }),
    ),
    shape: shapeField(dialect),
    body: bodyField(dialect),
    joint: jointField(dialect),
    attachment: attachmentField(dialect),
  }
}

const formats = new WeakMap<Dialect, Format>()

export function formatOf(dialect: Dialect): Format {
  if (!formats.has(dialect)) formats.set(dialect, makeFormat(dialect))
  return formats.get(dialect)!
}
