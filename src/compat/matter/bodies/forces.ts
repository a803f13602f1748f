// Forces and torques, and air friction that is too strong for the engine's damping.
import { MAX_FORCE } from '../../../core/limits'
import { Common } from '../support/common'
import { acceptsVector } from '../support/input'
import { BASE_RATE, FORCE_SCALE } from '../support/units'
import type { BodyState } from './state'

/** The engine's damping is a share lost per second, which for a greater `frictionAir` is too near 1 to tell apart. */
const MAX_NATIVE_FRICTION_AIR = 0.3

/** In px per base update. A body this slow is left to the engine, so that it can fall asleep. */
const MIN_DAMPED_SPEED = 1e-3

/** The share of its velocity that a body loses in a base update. */
const lossOf = (state: BodyState): number => Math.max(-1, state.frictionAir * state.timeScale)

/** As much of that as the engine's damping can be. */
export const nativeLossOf = (state: BodyState): number => Common.clamp(lossOf(state), 0, MAX_NATIVE_FRICTION_AIR)

export const needsManualDamping = (state: BodyState): boolean => lossOf(state) !== nativeLossOf(state)

/** A body that would lose more than all its speed in one long update gains less too, and so keeps its terminal speed. */
export const accelerationScaleOf = (state: BodyState, updates: number): number =>
  Math.min(state.timeScale * state.timeScale, 1e6) / Math.max(1, Math.min(lossOf(state), 1) * updates)

/** Hands over the force and torque for one step, and clears them. */
export function applyForces(state: BodyState, seconds: number): void {
  const { rigid, force, torque, isImmovable } = state
  const isManual = needsManualDamping(state)
  if (isManual && !isImmovable) dampManually(state, seconds * BASE_RATE)
  const scale = accelerationScaleOf(state, isManual ? seconds * BASE_RATE : 1)
  if (force && (force.x !== 0 || force.y !== 0)) {
    if (acceptsVector(state.body, 'force', force) && !isImmovable)
      rigid.force.set(added(scale, rigid.force.x, force.x), added(scale, rigid.force.y, force.y))
    force.x = force.y = 0
  }
  if (torque !== 0 && !isImmovable) rigid.torque = added(scale, rigid.torque, torque)
  state.torque = 0
}

const added = (scale: number, sum: number, force: number): number =>
  Common.clamp(sum + force * FORCE_SCALE * scale, -MAX_FORCE, MAX_FORCE)

function dampManually(state: BodyState, updates: number): void {
  state.rigid.gravityScale = accelerationScaleOf(state, updates) * state.gravityScale
  const keptNatively = 1 - nativeLossOf(state) * updates
  if (keptNatively <= 0 || state.body.motion <= MIN_DAMPED_SPEED * MIN_DAMPED_SPEED) return
  const kept = Math.max(0, 1 - lossOf(state) * updates) / keptNatively
  state.setVelocity(state.velocityX * kept, state.velocityY * kept)
  state.setAngularVelocity(state.angularVelocity * kept)
}
