// Forces and impulses on a body, and what follows from its velocity.
import { ANGULAR_VELOCITY, POSITION, rememberPose, VELOCITY } from '../../bridge/body-record'
import { BodyEdit } from '../../bridge/generated/layout'
import type { Vector } from '../dimension'
import { MAX_FORCE, MAX_OFFSET } from '../limits'
import { acceptsVector, type Components, refuseNumber } from '../validate'
import type { BodyCore } from './body-core'
import { inverseMassOf } from './mass'
import { armAlong } from './origin'
import { STATE, type StateQuantity } from './state'

// Forces are applied to many bodies in every step, so they are worked out in these two. A fraction has them hold floats.
const linear = [0.5, 0.5, 0.5]
const angular = [0.5, 0.5, 0.5]

/** Checks a force or an impulse, and the point at which it acts. */
export function acceptsLoad(
  core: BodyCore,
  field: 'force' | 'impulse',
  load: Components,
  point: Components | undefined,
): boolean {
  const { body, dimension } = core
  if (!acceptsVector(body, field, load, dimension.axes, MAX_FORCE)) return false
  const name = field === 'force' ? 'the point of the force' : 'the point of the impulse'
  return point == null || acceptsVector(body, name, point, dimension.axes, MAX_OFFSET)
}

/** Fills `linear` with a load F, and `angular` with its moment r × F about the centre of mass, where it acts if it has no point. */
function resolveLoad(core: BodyCore, load: Components, point: Components | undefined): void {
  const hasZ = core.dimension.axes === 3
  const x = point == null ? 0 : point.x - armAlong(core, 0)
  const y = point == null ? 0 : point.y - armAlong(core, 1)
  const z = point == null || !hasZ ? 0 : point.z! - armAlong(core, 2)
  linear[0] = load.x
  linear[1] = load.y
  linear[2] = hasZ ? load.z! : 0
  angular[0] = y * linear[2] - z * linear[1]
  angular[1] = z * linear[0] - x * linear[2]
  angular[2] = x * linear[1] - y * linear[0]
}

function acceptsSums(core: BodyCore, { name, slot, limit }: StateQuantity, addends: readonly number[]): boolean {
  const { f64 } = core.heap
  const at = core.base + slot
  for (let i = 0; i < 3; i++) {
    const sum = f64[at + i] + addends[i]
    if (!(Math.abs(sum) <= limit)) return refuseNumber(core.body, `the resulting ${name}`, sum, -limit, limit)
  }
  return true
}

/** Adds to two quantities, or to neither. */
export function addToState(
  core: BodyCore,
  first: StateQuantity,
  toFirst: readonly number[],
  second: StateQuantity,
  toSecond: readonly number[],
): boolean {
  if (!acceptsSums(core, first, toFirst) || !acceptsSums(core, second, toSecond)) return false
  const { base } = core
  const { f64 } = core.heap
  let hasChanged = false
  for (let i = 0; i < 3; i++) {
    if (toFirst[i] === 0 && toSecond[i] === 0) continue
    f64[base + first.slot + i] += toFirst[i]
    f64[base + second.slot + i] += toSecond[i]
    hasChanged = true
  }
  if (hasChanged) core.mark(BodyEdit.Motion)
  return true
}

export function applyTorque(core: BodyCore, x: number, y: number, z: number): void {
  linear[0] = linear[1] = linear[2] = 0
  angular[0] = x
  angular[1] = y
  angular[2] = z
  addToState(core, STATE.force, linear, STATE.torque, angular)
}

export function applyForce(core: BodyCore, force: Components, point: Components | undefined): void {
  if (!acceptsLoad(core, 'force', force, point) || !core.isDynamic) return
  resolveLoad(core, force, point)
  addToState(core, STATE.force, linear, STATE.torque, angular)
}

/** Δv = P / m, and Δω = I⁻¹ (r × P). */
export function applyImpulse(core: BodyCore, impulse: Components, point: Components | undefined): void {
  if (!acceptsLoad(core, 'impulse', impulse, point) || !core.isDynamic) return
  resolveLoad(core, impulse, point)
  // The kernel applies the locks to forces, but an impulse reaches it as a velocity.
  const inverseMass = inverseMassOf(core)
  const { locksImpulses } = core.conventions
  for (let i = 0; i < 3; i++) linear[i] *= inverseMass * (locksImpulses ? core.settings.linearFactor[i] : 1)
  if (point != null) core.angularResponse(angular, locksImpulses)
  addToState(core, STATE.velocity, linear, STATE.angularVelocity, angular)
}

/** v + ω × r */
export function velocityAt(core: BodyCore, worldPoint: Components, result: Vector): void {
  const x = worldPoint.x - core.read(POSITION)
  const y = worldPoint.y - core.read(POSITION + 1)
  const z = (core.dimension.axes === 3 ? (worldPoint.z ?? 0) : 0) - core.read(POSITION + 2)
  result.set(
    core.read(VELOCITY) + core.read(ANGULAR_VELOCITY + 1) * z - core.read(ANGULAR_VELOCITY + 2) * y,
    core.read(VELOCITY + 1) + core.read(ANGULAR_VELOCITY + 2) * x - core.read(ANGULAR_VELOCITY) * z,
    core.read(VELOCITY + 2) + core.read(ANGULAR_VELOCITY) * y - core.read(ANGULAR_VELOCITY + 1) * x,
  )
}

/** One step of semi-implicit Euler: the velocities first, and then the pose by the new ones. */
export function integrate(core: BodyCore, dt: number): void {
  rememberPose(core)
  if (core.isStaticOrAsleep) return
  const { linearFactor } = core.settings
  const inverseMass = inverseMassOf(core)
  const toVelocity = core.readAll(STATE.force.slot, 3).map((force, i) => force * dt * inverseMass * linearFactor[i])
  const toAngular = core.readAll(STATE.torque.slot, 3).map((torque) => torque * dt)
  core.angularResponse(toAngular, true)
  if (!addToState(core, STATE.velocity, toVelocity, STATE.angularVelocity, toAngular)) return
  // The turn is made about the origin, so the centre of mass is placed after it.
  const centre = core.readAll(POSITION, 3)
  core.integrateRotation(dt)
  for (let i = 0; i < 3; i++) core.write(POSITION + i, centre[i] + core.read(VELOCITY + i) * dt)
  core.mark(BodyEdit.Pose)
}
