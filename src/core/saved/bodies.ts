// Bodies in a saved world.
import { ANGULAR_VELOCITY, FORCE, ORIENTATION, POSITION, TORQUE, VELOCITY } from '../../bridge/body-record'
import { BodyEdit, SleepState } from '../../bridge/generated/layout'
import { BODY_TYPES, type BodyBase, bodyCore, findBody } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { addShape } from '../body/compound'
import { originOf } from '../body/origin'
import { NATIVE_BODY } from '../conventions'
import { coreOf } from '../hidden'
import { MAX_FORCE, MAX_MASS, MAX_POSITION, MAX_SPEED } from '../limits'
import type { ShapeBase } from '../shape'
import { checkNumber, LABEL, MIN_SQUARED_LENGTH, POSITIVE } from '../validate'
import { characterField } from './characters'
import type { Dialect } from './dialect'
import { expected, locate } from './errors'
import {
  bits,
  each,
  type Field,
  flag,
  given,
  idField,
  list,
  type Loose,
  number,
  numberWithin,
  optional,
} from './fields'
import { record, reference, settings, type Schema, unwritten, userData, within, unsaveable } from './fields'
import { type ClassField, only } from './kinds'
import { filters } from './materials'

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
    // A tensor that equals the shapes' would be ignored.
    bodyCore(body).setInertia([0, 0, 0])
    body.inertiaTensor = { elements }
  },
}

/** An origin does not give its centre of mass to the last bit, nor the other way round: see `origin.ts`. */
function roundingField(axes: number): Field {
  const point = within(2 * MAX_POSITION, list(numberWithin(2 * MAX_POSITION, 'a position'), axes))
  const padded = ([x, y, z = 0]: number[]): number[] => [x, y, z]
  return {
    ...record(each(point, ['centre', 'origin', 'previousOrigin'])),
    get(body: BodyBase, { isExact }) {
      const core = bodyCore(body)
      if (!isExact || !core.isOffCentre) return undefined
      return {
        centre: core.readAll(POSITION, axes),
        origin: core.settings.writtenOrigin.slice(0, axes),
        previousOrigin: core.settings.writtenPreviousOrigin.slice(0, axes),
      }
    },
    set(body: BodyBase, { centre, origin, previousOrigin }) {
      const core = bodyCore(body)
      centre?.forEach((value: number, axis: number) => core.write(POSITION + axis, value))
      if (origin) core.settings.writtenOrigin = padded(origin)
      if (previousOrigin) core.settings.writtenPreviousOrigin = padded(previousOrigin)
    },
  }
}

/** How many steps ago its pose was written, while that still matters to a tyre, a spring or the pose to draw. */
const placedField: Field = {
  read: (data, path) => (data === 0 || data === 1 ? data : expected(path, '0 or 1', data)),
  write: (steps) => steps,
  get(body: BodyBase, { isExact }) {
    const { host, teleportedAt } = bodyCore(body)
    const steps = isExact && host && teleportedAt >= 0 ? host.clock.stepCount - teleportedAt : -1
    return steps === 0 || steps === 1 ? steps : undefined
  },
  set() {},
}

/** What `sleep` makes of a body, and so what a file means if it does not say. */
const isUsuallyParked = (core: BodyCore): boolean =>
  core.sleepState === SleepState.Sleeping && core.conventions.parksSleepers && core.isDynamic

/** A quaternion may pass through zero while its components are written. The world takes that as no rotation. */
function quaternionOf(body: BodyBase): number[] {
  const [x, y, z, w] = bodyCore(body).readAll(ORIENTATION, 4)
  return [x, y, z, x * x + y * y + z * z + w * w > MIN_SQUARED_LENGTH ? w : 1]
}

/** Read straight from the state: a live vector for each would cost time, and stay with the body. */
const stateField = (slot: number, limit: number, field: Field, isNumber = false): Field => ({
  ...within(limit, field),
  get: (body: BodyBase) => (isNumber ? bodyCore(body).read(slot + 2) : bodyCore(body).readAll(slot, 3)),
})

/** `sleeping`, `parked`, `placed`, `inWorld` and `removed` are left to `fillWorld`, which acts once everything is made. */
export function bodyField(dialect: Dialect): Omit<ClassField, 'readInto'> {
  const { axes, vector, angular, Body, Character } = dialect
  const [rotationName, rotation] = dialect.rotation
  const NativeBody: typeof Body = Object.getPrototypeOf(Character)
  const all = (value: number, field: Field): Field =>
    optional(field, field === number ? value : Array(axes).fill(value))
  const anySubShape = record({
    shape: reference('shape'),
    offset: all(0, vector),
    [rotationName]: rotation,
    ...(axes === 3 && { scale: all(1, vector) }),
  })
  // A shape does not know its scales, and so may have been edited into one that cannot take them.
  const subShape: Field = {
    ...anySubShape,
    write(value, path, links) {
      const needed = value.scale && coreOf(value.shape as ShapeBase).geometry?.scaleNeeded(value.scale)
      return needed ? unsaveable(path, `its scale must be ${needed}`) : anySubShape.write(value, path, links)
    },
  }
  const schema: Schema = {
    id: idField('body'),
    ...(Body !== NativeBody && {
      native: { ...given(optional(flag, false)), get: (body: BodyBase) => bodyCore(body).conventions === NATIVE_BODY },
    }),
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
    typeFollowsMass: {
      ...flag,
      get: (body: BodyBase, links) =>
        bodyCore(body).settings.typeFollowsMass && bodyType.get!(body, links) ? true : undefined,
      set: (body: BodyBase, follows) => (bodyCore(body).settings.typeFollowsMass = follows),
    },
    centerOfMass: { ...given(all(0, vector)), get: (body: BodyBase) => bodyCore(body).settings.centerOfMass },
    position: { ...within(MAX_POSITION, all(0, vector)), get: (body: BodyBase) => originOf(bodyCore(body)) },
    [rotationName]: { ...within(MAX_POSITION, rotation), ...(axes === 3 && { get: quaternionOf }) },
    rounding: roundingField(axes),
    velocity: stateField(VELOCITY, MAX_SPEED, all(0, vector)),
    angularVelocity: stateField(ANGULAR_VELOCITY, MAX_SPEED, all(0, angular), axes === 2),
    force: stateField(FORCE, MAX_FORCE, all(0, vector)),
    torque: stateField(TORQUE, MAX_FORCE, all(0, angular), axes === 2),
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
        bodyCore(body).subShapes.map(({ shape, offset, orientation, scaling }) =>
          axes === 2
            ? { shape, offset, angle: orientation[2] }
            : { shape, offset, quaternion: orientation, scale: scaling?.factors },
        ),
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
      // The setter would ignore moments that equal the shapes'.
      set: (body: BodyBase, value) => bodyCore(body).setInertia(axes === 2 ? [0, 0, value] : value.toArray()),
    },
    ...(axes === 3 && { inertiaTensor }),
    linearFactor: { ...all(1, vector), get: (body: BodyBase) => bodyCore(body).settings.linearFactor },
    angularFactor: {
      ...all(1, angular),
      ...(axes === 3 && { get: (body: BodyBase) => bodyCore(body).settings.angularFactor }),
    },
    ...filters(),
    collisionFamily: optional(bits, 0),
    ...settings({
      linearDamping: 0.01,
      angularDamping: 0.01,
      gravityScale: 1,
      dominance: 0,
      fixedRotation: false,
      allowSleep: true,
      sleepTimeLimit: 1,
    }),
    sleepSpeedLimit: { ...number, get: (body: BodyBase) => bodyCore(body).settings.sleepSpeedLimit ?? undefined },
    sleeping: { ...given(optional(flag, false)), get: (body: BodyBase) => body.sleepState === SleepState.Sleeping },
    parked: {
      ...given(flag),
      get(body: BodyBase) {
        const core = bodyCore(body)
        return core.settings.isParked === isUsuallyParked(core) ? undefined : core.settings.isParked
      },
    },
    placed: placedField,
    inWorld: unwritten(flag),
    removed: unwritten(flag),
    userData,
  }
  const characterSchema: Schema = {
    ...schema,
    ...(Body !== NativeBody && { native: unwritten(flag) }),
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
  const makePlain = (values: Loose): object => new (values.native ? NativeBody : Body)(optionsOf(values))
  const makeCharacter = (values: Loose): object => new Character(optionsOf(values))
  const plain = only('Body', [Body, plainSchema, makePlain], { isOpen: true })
  const character = only('Character', [Character, characterSchema, makeCharacter], { isOpen: true })
  const fieldFor = (body: object): ClassField => (findBody(body)?.character ? character : plain)
  return {
    read: (data: Loose, path, links) => (data?.character === undefined ? plain : character).read(data, path, links),
    write: (body, path, links) => fieldFor(body).write(body, path, links),
    lineageOf: (body) => fieldFor(body).lineageOf(body),
  }
}
