// Materials, shapes and bodies in a saved world.
import { BodyEdit, SleepState } from '../../bridge/generated/layout'
import { BODY_TYPES, type BodyBase, bodyCore } from '../body/body'
import { addShape } from '../body/compound'
import { MAX_FORCE, MAX_MASS, MAX_POSITION, MAX_SPEED } from '../limits'
import { type ContactMaterial, RIGID_STIFFNESS } from '../materials/contact-material'
import { checkNumber, LABEL, POSITIVE } from '../validate'
import type { WorldCore } from '../world/world-core'
import { characterField } from './characters'
import type { Dialect } from './dialect'
import { expected, locate } from './errors'
import { type Field, flag, given, list, type Loose, number, oneOf, only, optional } from './fields'
import { record, reference, settings, type Schema, text, userData, within } from './fields'

const material: Field = {
  ...reference('material'),
  read: (data, path, links) => (data === null ? null : reference('material').read(data, path, links)),
  usual: null,
}

const filters = (): Schema => ({
  material,
  ...settings({ collisionFilterGroup: 1, collisionFilterMask: -1, collisionResponse: true, isTrigger: false }),
})

/** The file's ids are not the objects' own, which count up through the process. */
const noId: Field = { ...given(text), get: () => undefined }

/** The material itself checks it. */
const combineRule: Field = { ...optional(text, null), read: (data) => data }

export function materialField({ Material }: Dialect): Field {
  const schema = {
    id: noId,
    name: optional(text, ''),
    ...settings({ friction: -1, restitution: -1, rollingResistance: 0 }),
    frictionCombine: combineRule,
    restitutionCombine: combineRule,
    userData,
  }
  return only([Material, schema, () => new Material()])
}

/** `make` is given the values, in which `materials` may be missing. */
export function contactMaterialField({ ContactMaterial }: Dialect, make: (values: Loose) => ContactMaterial): Field {
  const schema = {
    materials: given(list(reference('material'), 2)),
    friction: number,
    restitution: number,
    ...settings({
      rollingResistance: 0,
      contactEquationStiffness: RIGID_STIFFNESS,
      contactEquationRelaxation: 3,
      frictionEquationStiffness: RIGID_STIFFNESS,
      frictionEquationRelaxation: 3,
    }),
    userData,
  }
  return only([ContactMaterial, schema, make])
}

export function shapeField({ shapes }: Dialect): Field {
  const density: Field = { ...number, get: (shape) => shape.density ?? undefined }
  return oneOf(shapes, { id: noId }, { density, ...filters(), userData })
}

const TYPE_NAMES = ['dynamic', 'static', 'kinematic']

const bodyType: Field = {
  read(data, path) {
    if (!TYPE_NAMES.includes(data as string)) expected(path, `one of ${TYPE_NAMES.join(', ')}`, data)
    return 1 << TYPE_NAMES.indexOf(data as string)
  },
  write: (type) => TYPE_NAMES[type >> 1],
  get(body: BodyBase) {
    const { type, typeFollowsMass } = bodyCore(body).settings
    const implied = body.mass > 0 ? BODY_TYPES.DYNAMIC : BODY_TYPES.STATIC
    return typeFollowsMass && type === implied ? undefined : type
  },
}

/** The density that a body had before it was given its mass. */
const shapeDensity: Field = {
  ...optional(number, 1),
  get(body: BodyBase) {
    const { density, shapeDensity } = bodyCore(body).settings
    return density ? undefined : shapeDensity
  },
  set(body: BodyBase, value, { density }) {
    if (density !== undefined) throw new TypeError('shapeDensity cannot be given along with density.')
    bodyCore(body).change(
      'shapeDensity',
      checkNumber(body[LABEL], 'shapeDensity', value, POSITIVE, MAX_MASS),
      BodyEdit.Properties,
    )
  },
}

const inertiaTensor: Field = {
  ...list(number, 9),
  get: (body: BodyBase) => bodyCore(body).settings.fullInertia?.tensor,
  set(body, elements, { inertia }) {
    if (inertia !== undefined) throw new TypeError('inertiaTensor cannot be given along with inertia.')
    body.inertiaTensor = { elements }
  },
}

/** `sleeping` and `inWorld` are left to the reader of the world, which acts on them once everything is made. */
export function bodyField(
  { axes, vector, angular, rotation: [rotationName, rotation], Body, Character }: Dialect,
  { tables: { bodies, joints } }: WorldCore,
): Field {
  const all = (value: number, field: Field): Field =>
    optional(field, field === number ? value : Array(axes).fill(value))
  const subShape = record({
    shape: reference('shape'),
    offset: all(0, vector),
    [rotationName]: rotation,
    ...(axes === 3 && { scale: all(1, vector) }),
  })
  const schema: Schema = {
    id: noId,
    type: bodyType,
    density: { ...number, get: (body: BodyBase) => bodyCore(body).settings.density || undefined },
    mass: {
      ...number,
      get: (body: BodyBase) =>
        !bodyCore(body).settings.density && (body.mass || body.type === BODY_TYPES.DYNAMIC) ? body.mass : undefined,
      set(body, mass, { density }) {
        if (density !== undefined) throw new TypeError('mass cannot be given along with density.')
        body.mass = mass
      },
    },
    shapeDensity,
    centerOfMass: { ...given(all(0, vector)), get: (body: BodyBase) => bodyCore(body).settings.centerOfMass },
    position: given(within(MAX_POSITION, all(0, vector))),
    [rotationName]: given(within(MAX_POSITION, rotation)),
    velocity: within(MAX_SPEED, all(0, vector)),
    angularVelocity: within(MAX_SPEED, all(0, angular)),
    force: within(MAX_FORCE, all(0, vector)),
    torque: within(MAX_FORCE, all(0, angular)),
    target: {
      ...record({ position: vector, [rotationName]: { ...rotation, usual: undefined } }),
      get(body: BodyBase) {
        const { destination: target } = bodyCore(body)
        if (!target || body.type !== BODY_TYPES.KINEMATIC) return undefined
        const { position, orientation } = target
        return { position, [rotationName]: (axes === 2 ? orientation?.[2] : orientation) ?? undefined }
      },
      set: (body, values) => body.moveTo(values.position, values[rotationName]),
    },
    shapes: {
      ...optional(list(subShape), []),
      get: (body: BodyBase) =>
        bodyCore(body).subShapes.map(({ shape, offset, orientation, scaling }) => ({
          shape,
          offset,
          [rotationName]: axes === 2 ? orientation[2] : orientation,
          scale: scaling?.factors,
        })),
      set: (body, subShapes: Loose[]) =>
        subShapes.forEach((values, index) =>
          locate(`shapes[${index}]`, {}, '', () =>
            addShape(bodyCore(body), values.shape, values.offset, values[rotationName], values.scale),
          ),
        ),
    },
    inertia: {
      ...angular,
      get(body: BodyBase) {
        const { inertia, fullInertia } = bodyCore(body).settings
        return !inertia || fullInertia ? undefined : axes === 2 ? inertia[2] : inertia
      },
    },
    ...(axes === 3 && { inertiaTensor }),
    linearFactor: { ...all(1, vector), get: (body: BodyBase) => bodyCore(body).settings.linearFactor },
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
    sleepSpeedLimit: { ...number, get: (body: BodyBase) => bodyCore(body).settings.sleepSpeedLimit ?? undefined },
    sleeping: { ...given(optional(flag, false)), get: (body: BodyBase) => body.sleepState === SleepState.Sleeping },
    inWorld: { ...given(optional(flag, true)), get: (body: BodyBase) => bodyCore(body).host === bodies },
    // A joint hangs from a body that was never added, but lets go of one that was taken out.
    removed: {
      ...optional(flag, false),
      get: (body) => bodyCore(body).host !== bodies && joints.wasRemoved(bodyCore(body)),
      set: (body, removed) => removed && joints.noteRemoval(bodyCore(body)),
    },
    userData,
  }
  const characterSchema: Schema = {
    ...schema,
    type: optional(bodyType, 'dynamic'),
    mass: { ...schema.mass, get: (body: BodyBase) => (bodyCore(body).settings.density ? undefined : body.mass) },
    ...settings({ linearDamping: 0, fixedRotation: true }),
    character: characterField(vector, axes),
  }
  const optionsOf = (values: Loose): object => ({
    mass: values.mass,
    density: values.density,
    centerOfMass: values.centerOfMass,
    position: values.position,
    [rotationName]: values[rotationName],
  })
  // A plain body never has the key. It is there to be named in the error for a misspelt one.
  const plainSchema = { ...schema, character: { ...characterSchema.character, get: () => undefined } }
  const plain = only([Body, plainSchema, (values) => new Body(optionsOf(values))])
  const character = only([Character, characterSchema, (values) => new Character(optionsOf(values))])
  return {
    read: (data: Loose, path, links) => (data?.character === undefined ? plain : character).read(data, path, links),
    write: (body, path, links) => (bodyCore(body).character ? character : plain).write(body, path, links),
  }
}
