// Materials, shapes and bodies in a saved world.
import { SleepState } from '../../bridge/generated/layout'
import type { BodyBase } from '../body/body'
import { BODY_TYPES } from '../body/body-settings'
import { MAX_FORCE, MAX_POSITION, MAX_SPEED } from '../limits'
import type { ContactMaterial } from '../materials/contact-material'
import type { Material } from '../materials/material'
import type { WorldBase } from '../world/world'
import { expected, locate } from './errors'
import { type Field, flag, given, type Kind, list, type Loose, number, oneOf, only, optional } from './fields'
import { record, reference, settings, type Table, text, userData } from './fields'

/** What differs between the entry points. */
export interface Dialect {
  axes: number
  vector: Field
  /** Of spin, torque and inertia: a vector in 3D, and a number in 2D. */
  angular: Field
  /** The name of a body's rotation, and its field. */
  rotation: readonly [string, Field]
  Body: new (options: Loose) => object
  Material: new () => Material
  ContactMaterial: typeof ContactMaterial
  GSSolver: new () => object
  Narrowphase: unknown
  broadphases: Record<'Tree' | 'SAP' | 'Grid' | 'Naive', new () => object>
  shapes: Record<string, Kind>
  joints: Record<string, Kind>
}

const material: Field = {
  ...reference('material'),
  read: (data, path, links) => (data === null ? null : reference('material').read(data, path, links)),
  usual: null,
}

const filters = (): Table => ({
  material,
  ...settings({ collisionFilterGroup: 1, collisionFilterMask: -1, collisionResponse: true, isTrigger: false }),
})

/** The file's ids are not the objects' own, which count up through the process. */
const noId: Field = { ...given(text), get: () => undefined }

export function materialField({ Material }: Dialect): Field {
  const table = {
    id: noId,
    name: optional(text, ''),
    ...settings({ friction: -1, restitution: -1, rollingResistance: 0 }),
    userData,
  }
  return only([Material, table, () => new Material()])
}

/** `make` is given the values, in which `materials` may be missing. */
export function contactMaterialField({ ContactMaterial }: Dialect, make: (values: Loose) => ContactMaterial): Field {
  const table = {
    materials: given(list(reference('material'), 2)),
    friction: number,
    restitution: number,
    ...settings({
      rollingResistance: 0,
      contactEquationStiffness: 1e7,
      contactEquationRelaxation: 3,
      frictionEquationStiffness: 1e7,
      frictionEquationRelaxation: 3,
    }),
    userData,
  }
  return only([ContactMaterial, table, make])
}

export function shapeField({ shapes }: Dialect): Field {
  return oneOf(shapes, { id: noId }, { ...filters(), userData })
}

const TYPE_NAMES = ['dynamic', 'static', 'kinematic']

const bodyType: Field = {
  read(data, path) {
    if (!TYPE_NAMES.includes(data as string)) expected(path, `one of ${TYPE_NAMES.join(', ')}`, data)
    return 1 << TYPE_NAMES.indexOf(data as string)
  },
  write: (type) => TYPE_NAMES[type >> 1],
  get({ type, mass, core }: BodyBase) {
    const implied = mass > 0 ? BODY_TYPES.DYNAMIC : BODY_TYPES.STATIC
    return core.settings.typeFollowsMass && type === implied ? undefined : type
  },
}

/** A step can carry a body beyond what may be written to it. It is saved at the limit, so that the file loads. */
function within(limit: number, field: Field): Field {
  const clamp = (value: Loose): unknown =>
    Array.isArray(value) ? value.map(clamp) : Math.min(Math.max(value, -limit), limit)
  return { ...field, write: (value, path, links) => clamp(field.write(value, path, links)) }
}

/** `sleeping` and `inWorld` are left to the reader of the world, which acts on them once everything is made. */
export function bodyField(
  { axes, vector, angular, rotation: [turn, rotation], Body }: Dialect,
  world: WorldBase,
): Field {
  const all = (value: number, field: Field): Field =>
    optional(field, field === number ? value : Array(axes).fill(value))
  const placement = record({ shape: reference('shape'), offset: all(0, vector), [turn]: rotation })
  const table: Table = {
    id: noId,
    type: bodyType,
    density: { ...number, get: ({ core }: BodyBase) => core.settings.density || undefined },
    mass: {
      ...number,
      get: ({ core, type, mass }: BodyBase) =>
        !core.settings.density && (mass || type === BODY_TYPES.DYNAMIC) ? mass : undefined,
      set(body, mass, { density }) {
        if (density !== undefined) throw new TypeError('mass cannot be given along with density.')
        body.mass = mass
      },
    },
    position: given(within(MAX_POSITION, all(0, vector))),
    [turn]: given(within(MAX_POSITION, rotation)),
    velocity: within(MAX_SPEED, all(0, vector)),
    angularVelocity: within(MAX_SPEED, all(0, angular)),
    force: within(MAX_FORCE, all(0, vector)),
    torque: within(MAX_FORCE, all(0, angular)),
    shapes: {
      ...optional(list(placement), []),
      get: ({ core }: BodyBase) =>
        core.placements.map(({ shape, offset, orientation }) => ({
          shape,
          offset,
          [turn]: axes === 2 ? orientation[2] : orientation,
        })),
      set: (body, placements: Loose[]) =>
        placements.forEach((values, index) =>
          locate(`shapes[${index}]`, {}, '', () => body.addShape(values.shape, values.offset, values[turn])),
        ),
    },
    inertia: {
      ...angular,
      get: ({ core }: BodyBase) => (axes === 2 ? core.settings.inertia?.[2] : (core.settings.inertia ?? undefined)),
    },
    linearFactor: { ...all(1, vector), get: ({ core }: BodyBase) => core.settings.linearFactor },
    angularFactor: all(1, angular),
    ...filters(),
    ...settings({
      linearDamping: 0.01,
      angularDamping: 0.01,
      gravityScale: 1,
      fixedRotation: false,
      allowSleep: true,
      sleepTimeLimit: 1,
    }),
    sleepSpeedLimit: { ...number, get: ({ core }: BodyBase) => core.settings.sleepSpeedLimit ?? undefined },
    sleeping: { ...given(optional(flag, false)), get: (body: BodyBase) => body.sleepState === SleepState.Sleeping },
    inWorld: { ...given(optional(flag, true)), get: (body: BodyBase) => body.world === world },
    // A joint hangs from a body that was never added, but lets go of one that was taken out.
    removed: {
      ...optional(flag, false),
      get: (body) => body.world !== world && world.joints.anchors['departed'].has(body),
      set: (body, removed) => removed && world.joints.anchors.noteRemoval(body),
    },
    userData,
  }
  return only([
    Body,
    table,
    (values) =>
      new Body({ mass: values.mass, density: values.density, position: values.position, [turn]: values[turn] }),
  ])
}
