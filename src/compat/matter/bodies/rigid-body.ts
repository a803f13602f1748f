// Turns a body's state into the material, mass, damping, sleep settings and filter of the engine's body.
import { Body as RigidBody } from '../../../2d/body'
import { MAX_INERTIA, MAX_MASS, MIN_INERTIA, MIN_MASS } from '../../../core/limits'
import { Material, STATIC_SLIP } from '../../../core/materials/material'
import { RecentValues } from '../../../core/recent-values'
import { pow } from '../../../core/trig'
import { Common } from '../support/common'
import { BASE_RATE, RESTING_MOTION, VELOCITY_ITERATIONS } from '../support/units'
import { accelerationScaleOf, nativeLossOf, needsManualDamping } from './forces'
import { applySensors } from './shapes'
import type { BodyState } from './state'

/** matter-js stops a slip outright under this many px per update, times both frictions: five times its slop. */
const STATIC_SLIP_SPEED = 0.25

export const MAX_RESTITUTION = 1000

const recentMaterials = new RecentValues<Material>(256)

/**
 * The engine's coefficient. Each of matter-js's velocity iterations takes `friction` px per update from a slip, where the
 * default gravity adds 1 / 3.6.
 */
export const frictionCoefficientOf = (friction: number): number => Math.min(friction, 1e3) * VELOCITY_ITERATIONS * 3.6

function materialOf(state: BodyState): Material {
  const friction = frictionCoefficientOf(state.friction)
  const restitution = Math.min(state.restitution, MAX_RESTITUTION)
  const key = [friction, restitution, state.frictionStatic]
  const known = recentMaterials.get(key)
  if (known) return known
  const staticSlip = (Math.min(state.frictionStatic, 1e6) * STATIC_SLIP_SPEED * BASE_RATE) / frictionCoefficientOf(1)
  return recentMaterials.add(key, Object.assign(new Material({ friction, restitution }), { [STATIC_SLIP]: staticSlip }))
}

export function applySurface(state: BodyState): void {
  state.rigid.material = materialOf(state)
  applySensors(state)
}

export function applyMass({ rigid, mass, inertia, isImmovable }: BodyState): void {
  if (isImmovable) return
  rigid.type = mass === Infinity ? RigidBody.KINEMATIC : RigidBody.DYNAMIC
  rigid.mass = Common.clamp(mass, MIN_MASS, MAX_MASS)
  rigid.inertia = inertia === Infinity ? Infinity : Common.clamp(inertia, MIN_INERTIA, MAX_INERTIA)
}

export function applyDynamics(state: BodyState, allowsSleep: boolean): void {
  const { rigid, timeScale, sleepThreshold } = state
  const fallsAsleep = state.isForcedAsleep && allowsSleep && !state.isStatic
  if (fallsAsleep) state.isForcedAsleep = false
  if (state.isImmovable) return

  applyMass(state)
  if (needsManualDamping(state)) state.watch()
  rigid.linearDamping = rigid.angularDamping = 1 - pow(1 - nativeLossOf(state), BASE_RATE)
  rigid.gravityScale = accelerationScaleOf(state, 1) * state.gravityScale
  rigid.allowSleep = sleepThreshold > 0
  rigid.sleepTimeLimit = sleepThreshold / BASE_RATE
  rigid.sleepSpeedLimit = Math.sqrt(RESTING_MOTION) * BASE_RATE * timeScale
  if (fallsAsleep) rigid.sleep()
}

/** The engine's queries pass over a body that has no category or an empty mask. */
export const isHiddenFromQueries = ({ rigid }: BodyState): boolean =>
  !rigid.collisionFilterGroup || !rigid.collisionFilterMask

/** Filters that lack a group have that in common, and as with a negative one they do not collide. */
const MISSING_GROUP = -0x80000000

const OPEN_FILTER = { category: 1, mask: -1, group: 0 }

/** Says whether the filter had changed. If it `isLeftOpen`, the program's own rule does the filtering. */
export function applyFilter(state: BodyState, isLeftOpen: boolean): boolean {
  if (!state.filter) return false
  const { rigid } = state
  const filter = isLeftOpen ? OPEN_FILTER : state.filter
  const category = filter.category! | 0
  const mask = filter.mask! | 0
  const group = (filter.group ?? MISSING_GROUP) | 0
  if (category === rigid.collisionFilterGroup && mask === rigid.collisionFilterMask && group === rigid.collisionFamily)
    return false
  rigid.collisionFilterGroup = category
  rigid.collisionFilterMask = mask
  rigid.collisionFamily = group
  return true
}
