// Vehicles in a saved world. Every key is written, so that an entry can be read over a vehicle that exists.
import { coreOf } from '../../core/hidden'
import { MAX_FORCE, MAX_OFFSET } from '../../core/limits'
import { bodyReference } from '../../core/saved/attachments'
import { expected, pathTo } from '../../core/saved/errors'
import {
  apply,
  components,
  each,
  type Field,
  finiteNumber,
  flag,
  keptVectors,
  type Kind,
} from '../../core/saved/fields'
import { list, type Loose, nullable, number, numberWithin, record, reference } from '../../core/saved/fields'
import type { Schema } from '../../core/saved/fields'
import { part } from '../../core/saved/joint-fields'
import { HingeConstraint } from '../constraints/hinge-constraint'
import { Quaternion } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'
import { RaycastVehicle } from './raycast-vehicle'
import type { RigidVehicle } from './rigid-vehicle'
import { RAY_LENGTHS, WHEEL_FIELDS, WheelInfo } from './wheel-info'

const finiteVector = (): Field => components(Vec3, 'xyz', finiteNumber)

/** Infinity stands for none. */
const ceiling: Field = {
  write: (value, path, links) => number.write(value, path, links),
  read: (data, path, links) =>
    data === 'Infinity' || data === Infinity ? Infinity : finiteNumber.read(data, path, links),
}

function jointReference(): Field {
  const { read, write } = reference('joint')
  return { read, write: (joint, path, links) => write(coreOf<Loose>(joint).constraint, path, links) }
}

/** Users may hold the array. */
function refill<T>(array: T[], items: readonly T[]): void {
  array.length = 0
  for (const item of items) array.push(item)
}

function wheelSchema(): Schema {
  const vector = finiteVector()
  const offset = numberWithin(MAX_OFFSET, `from -${MAX_OFFSET} to ${MAX_OFFSET}`)
  const mounting: Field = {
    ...vector,
    read: (data, ...where) => vector.read(list(offset, 3).read(data, ...where), ...where),
  }
  return {
    ...each(finiteNumber, WHEEL_FIELDS.numbers),
    ...each(offset, RAY_LENGTHS),
    ...each(ceiling, ['maxSuspensionForce', 'frictionSlip', 'brake']),
    ...each(flag, WHEEL_FIELDS.flags),
    ...keptVectors(vector, WHEEL_FIELDS.vectors),
    ...keptVectors(mounting, ['chassisConnectionPointLocal', 'directionLocal']),
    ...part('raycastResult', {
      hasHit: flag,
      body: nullable(bodyReference()),
      shape: nullable(reference('shape')),
      ...each(finiteNumber, ['hitFaceIndex', 'distance']),
      ...keptVectors(vector, ['rayFromWorld', 'rayToWorld', 'hitNormalWorld', 'hitPointWorld']),
    }),
    ...part('worldTransform', {
      ...keptVectors(vector, ['position']),
      ...keptVectors(components(Quaternion, 'xyzw', finiteNumber), ['quaternion']),
    }),
  }
}

const footingSchema = (): Schema => ({
  ground: nullable(bodyReference()),
  ...each(finiteNumber, ['forwardStray', 'sideStray', 'brakeShare', 'gripShare', 'load', 'steering']),
  ...each(number, ['brake', 'frictionSlip']),
  ...keptVectors(finiteVector(), ['reaction', 'point', 'onChassis', 'onGround', 'rounding']),
})

/** Each with what its tyre remembers. */
function raycastWheels(): Field {
  const [wheel, footing] = [wheelSchema(), footingSchema()]
  return {
    ...list(record({ ...wheel, tyre: record({ ...footing, placed: flag }) })),
    get: (vehicle: RaycastVehicle) =>
      vehicle.wheelInfos.map((info, index) => {
        const tyre = coreOf(vehicle).tyres.footingAt(index)
        return { ...info, tyre: { ...tyre, placed: tyre.wasPlaced(vehicle.chassisBody) } }
      }),
    set(vehicle: RaycastVehicle, entries: Loose[]) {
      const { tyres } = coreOf(vehicle)
      tyres.keepOnly(0)
      vehicle.wheelInfos.splice(entries.length)
      entries.forEach(({ tyre: { placed = false, ...remembered } = {}, ...values }, index) => {
        apply(wheel, (vehicle.wheelInfos[index] ??= new WheelInfo()), values, '')
        apply(footing, tyres.footingAt(index), remembered, '')
        tyres.footingAt(index).resume(vehicle.chassisBody, placed)
      })
    },
  }
}

function raycastKind(): Kind {
  const axis: Field = {
    write: number.write,
    read: (data, path) => (data === 0 || data === 1 || data === 2 ? data : expected(path, '0, 1 or 2', data)),
  }
  const schema: Schema = {
    chassisBody: bodyReference(),
    ...each(axis, ['indexRightAxis', 'indexForwardAxis', 'indexUpAxis']),
    sliding: flag,
    ...each(finiteNumber, ['numWheelsOnGround', 'currentVehicleSpeedKmHour']),
    constraints: { ...list(jointReference()), set: (vehicle, joints) => refill(vehicle.constraints, joints) },
    wheels: raycastWheels(),
  }
  return [RaycastVehicle, schema, ({ chassisBody }) => new RaycastVehicle({ chassisBody })]
}

function rigidWheel(): Field {
  const { read, write } = record({
    body: bodyReference(),
    hinge: jointReference(),
    ...each(finiteVector(), ['axis', 'vertical']),
    force: numberWithin(MAX_FORCE, `from -${MAX_FORCE} to ${MAX_FORCE}`),
    steering: finiteNumber,
  })
  return {
    write,
    read(data: Loose, path, links) {
      const values = read(data, path, links)
      if (!(values.hinge instanceof HingeConstraint)) expected(pathTo(path, 'hinge'), 'the id of a Hinge', data.hinge)
      const { hinge } = values
      return { body: hinge.bodyB, axis: hinge.axisB.clone(), vertical: new Vec3(0, 1, 0), force: 0, ...values }
    },
  }
}

function rigidKind(Class: typeof RigidVehicle): Kind {
  const wheels: Field = {
    ...list(rigidWheel()),
    get: (vehicle: RigidVehicle) =>
      coreOf(vehicle).steering.map(({ vertical, angle }, index) => ({
        body: vehicle.wheelBodies[index],
        hinge: vehicle.constraints[index],
        axis: vehicle.wheelAxes[index],
        vertical,
        force: vehicle.wheelForces[index],
        steering: angle,
      })),
    set(vehicle: RigidVehicle, entries: Loose[]) {
      const column = (key: string): Loose[] => entries.map((entry) => entry[key])
      refill(vehicle.wheelBodies, column('body'))
      refill(vehicle.constraints, column('hinge'))
      refill(vehicle.wheelAxes, column('axis'))
      refill(vehicle.wheelForces, column('force'))
      refill(
        coreOf(vehicle).steering,
        entries.map(({ vertical, steering }) => ({ vertical, angle: steering })),
      )
    },
  }
  const schema = { chassisBody: bodyReference(), ...keptVectors(finiteVector(), ['coordinateSystem']), wheels }
  // Without one, the constructor would make a chassis of its own.
  return [Class, schema, ({ chassisBody = false }) => new Class({ chassisBody })]
}

/** @internal */
export const vehicleKinds = (Rigid: typeof RigidVehicle): Record<string, Kind> => ({
  RaycastVehicle: raycastKind(),
  RigidVehicle: rigidKind(Rigid),
})
