// Forces and torques, and air friction that is too strong for the engine's damping.
import { MAX_FORCE } from '../../../core/limits'
import { pow } from '../../../core/trig'
import { Common } from '../support/common'
import { acceptsVector } from '../support/input'
import { BASE_RATE, FORCE_SCALE } from '../support/units'
import type { BodyState } from './state'

/** The engine's damping is a share lost per second, which for a greater `frictionAir` is too near 1 to tell apart. */
const MAX_NATIVE_FRICTION_AIR = 0.3

/** In px per base update. A body this slow is left to the engine, so that it can fall asleep. */
const MIN_DAMPED_SPEED = 1e-3

/** As much of its air friction as the engine's damping can be. */
export const nativeFrictionAirOf = ({ frictionAir }: BodyState): number =>
  Common.clamp(frictionAir, 0, MAX_NATIVE_FRICTION_AIR)

/** Hands over the force and torque for one step, and clears them. */
export function applyForces(state: BodyState, seconds: number): void {
  const { rigid, force, torque, isImmovable } = state
  if (state.frictionAir !== nativeFrictionAirOf(state) && !isImmovable) applyRestOfFrictionAir(state, seconds)
  const scale = FORCE_SCALE * state.timeScale * state.timeScale
  if (force && (force.x !== 0 || force.y !== 0)) {
    if (acceptsVector(state.body, 'force', force) && !isImmovable)
      rigid.force.set(limited(rigid.force.x + force.x * scale), limited(rigid.force.y + force.y * scale))
    force.x = force.y = 0
  }
  if (torque !== 0 && !isImmovable) rigid.torque = limited(rigid.torque + torque * scale)
  state.torque = 0
}

const limited = (force: number): number => Common.clamp(force, -MAX_FORCE, MAX_FORCE)

function applyRestOfFrictionAir(state: BodyState, seconds: number): void {
  if (state.body.motion <= MIN_DAMPED_SPEED * MIN_DAMPED_SPEED) return
  const rest = (1 - Common.clamp(state.frictionAir, -1, 1)) / (1 - nativeFrictionAirOf(state))
  const kept = rest === 0 ? 0 : Math.min(pow(rest, seconds * BASE_RATE * state.timeScale), 1e6)
  state.setVelocity(state.velocityX * kept, state.velocityY * kept)
  state.setAngularVelocity(state.angularVelocity * kept)
}
