// Turns an engine's settings into those of the world underneath.
import { World } from '../../../2d/world'
import { MAX_SPEED } from '../../../core/limits'
import { Resolver } from '../collision/legacy'
import { followMatter, worldSettingsOf } from '../engine-access'
import { Common } from '../support/common'
import { acceptsNumber, acceptsVector, ENGINE } from '../support/input'
import {
  BASE_RATE,
  CONSTRAINT_ITERATIONS,
  FORCE_SCALE,
  GRAVITY_SCALE,
  PIXELS_PER_METER,
  POSITION_ITERATIONS,
  RESTING_THRESHOLD,
  VELOCITY_ITERATIONS,
} from '../support/units'
import type { Gravity } from './gravity'
import { variantOf } from './variant'

export interface EngineSettings {
  gravity: Gravity
  enableSleeping: boolean
  positionIterations: number
  velocityIterations: number
  constraintIterations: number
}

const MAX_SUBSTEPS = 64
const MAX_ITERATIONS = 10000

/** In px/s². */
const DEFAULT_GRAVITY = 1000

/** An impact bounces if it is faster than a fall of this many seconds, and than `MIN_BOUNCE_SPEED` px/s. */
const MIN_BOUNCING_FALL = 0.035
const MIN_BOUNCE_SPEED = 6

export function createWorld(): World {
  const world = new World({ unitsPerMeter: PIXELS_PER_METER, frictionGravity: { x: 0, y: DEFAULT_GRAVITY } })
  followMatter(world)
  return world
}

const count = (field: string, value: number, fallback: number): number =>
  acceptsNumber(ENGINE, field, value) ? Math.ceil(value) : fallback
const acceleration = (value: number): number => Common.clamp(value * FORCE_SCALE, -MAX_SPEED, MAX_SPEED)

export const constraintIterationsOf = (engine: EngineSettings): number =>
  Common.clamp(count('constraintIterations', engine.constraintIterations, CONSTRAINT_ITERATIONS), 1, MAX_ITERATIONS)

function bounceThreshold(gravity: readonly number[], resolver: typeof Resolver): number {
  const x = gravity[0]
  const y = gravity[1]
  const chosen = Math.min(MIN_BOUNCING_FALL * Math.sqrt(x * x + y * y), RESTING_THRESHOLD * BASE_RATE)
  const automatic = Math.max(MIN_BOUNCE_SPEED, chosen)
  const wanted = resolver._restingThresh
  if (!(wanted >= 0) || wanted === RESTING_THRESHOLD) return automatic
  return Math.min(wanted * BASE_RATE, wanted < RESTING_THRESHOLD ? automatic : MAX_SPEED)
}

export function applySettings(engine: EngineSettings, world: World): void {
  const present = worldSettingsOf(world)
  const { x, y, scale = GRAVITY_SCALE } = engine.gravity
  if (acceptsVector(ENGINE, 'gravity', engine.gravity) && acceptsNumber(ENGINE, 'gravity.scale', scale)) {
    const wantedX = acceleration(x * scale)
    const wantedY = acceleration(y * scale)
    if (wantedX !== present.gravity[0] || wantedY !== present.gravity[1]) world.gravity.set(wantedX, wantedY)
  }
  const threshold = bounceThreshold(present.gravity, variantOf(engine)?.Resolver ?? Resolver)
  if (threshold !== present.restitutionThreshold) world.restitutionThreshold = threshold
  if (present.allowSleep !== !!engine.enableSleeping) world.allowSleep = !!engine.enableSleeping

  const forConstraints = 2 * constraintIterationsOf(engine)
  const forVelocity = count('velocityIterations', engine.velocityIterations, VELOCITY_ITERATIONS)
  const iterations = count('positionIterations', engine.positionIterations, POSITION_ITERATIONS) + forVelocity
  // Sliding friction grows with these iterations, and not with the engine's own gravity.
  const frictionGravity = (DEFAULT_GRAVITY * Common.clamp(forVelocity, 0, MAX_ITERATIONS)) / VELOCITY_ITERATIONS
  if (frictionGravity !== present.frictionGravity?.[1]) world.frictionGravity = { x: 0, y: frictionGravity }
  world.solver.substeps = Common.clamp(forConstraints, 4, MAX_SUBSTEPS)
  world.solver.iterations = Common.clamp(iterations, 1, MAX_ITERATIONS)
}
