// Forces and impulses on a body, in the world's frame.
import { Vec3 } from '../../../3d/maths/vec3'
import { addToState } from '../../../core/body/forces'
import { STATE } from '../../../core/body/state'
import { MAX_FORCE } from '../../../core/limits'
import { vector } from '../checks'
import type { Vector } from '../maths'
import { isZero, listOf, vec } from '../pose'
import { OUTSIDE } from '../scene'
import type { BodyState } from './body-state'

export const load = vector(MAX_FORCE)

export function setLoads(state: BodyState, force: Vector, torque: Vector): void {
  state.force = force
  state.torque = torque
  if (isZero(force) && isZero(torque)) state.scene.pushed.delete(state)
  else state.scene.pushed.add(state)
}

export function addLoads(state: BodyState, force: Vector, torque: Vector, wakeUp: boolean): void {
  if (!state.isDynamic || (isZero(force) && isZero(torque))) return
  const totalForce = load(state.label, 'the sum of the forces', vec(force).vadd(state.force))
  const totalTorque = load(state.label, 'the sum of the torques', vec(torque).vadd(state.torque))
  state.edit(wakeUp, () => setLoads(state, totalForce, totalTorque))
}

/** The engine forgets forces after each step. */
export function applyLoads(state: BodyState): void {
  if (!state.isDynamic || state.isSleeping || state.entry === OUTSIDE) return
  addToState(state.core, STATE.force, listOf(state.force), STATE.torque, listOf(state.torque))
}

export function velocityAt(state: BodyState, point: Vector): Vec3 {
  state.settle()
  return vec(state.angvel).cross(vec(point).vsub(state.settledCentre)).vadd(state.linvel)
}

/** The change of angular velocity that an angular impulse makes. */
export function spinBy(state: BodyState, impulse: Vector): Vec3 {
  state.settle()
  const response = listOf(impulse)
  state.core.angularResponse(response, true)
  return new Vec3(...response)
}

function applyImpulse(state: BodyState, impulse: Vector, angularImpulse: Vector): void {
  if (!state.isDynamic) return
  const spin = listOf(spinBy(state, angularImpulse))
  const { linearFactor } = state.core.settings
  const change = listOf(impulse).map((component, i) => component * state.body.invMass * linearFactor[i])
  addToState(state.core, STATE.velocity, change, STATE.angularVelocity, spin)
}

export function applyImpulses(state: BodyState, impulse: Vector, angularImpulse: Vector, wakeUp: boolean): void {
  if (!isZero(impulse) || !isZero(angularImpulse))
    state.edit(wakeUp, () => applyImpulse(state, impulse, angularImpulse))
}

export function applyImpulseAt(state: BodyState, impulse: Vector, point: Vector): void {
  if (state.isDynamic) applyImpulse(state, impulse, momentOf(state, impulse, point))
}

export function momentOf(state: BodyState, applied: Vector, point: Vector): Vec3 {
  return vec(point).vsub(state.centre).cross(applied)
}
