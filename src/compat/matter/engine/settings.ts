// Turns an engine's settings into those of the world underneath.
import { World } from '../../../2d/world'
import { MAX_SPEED } from '../../../core/limits'
import { Resolver } from '../collision/legacy'
import { followMatter, worldSettingsOf } from '../engine-access'
import { Common } from '../support/common'
import { acceptsNumber, acceptsVector } from '../support/input'
import { BASE_RATE, FORCE_SCALE, PIXELS_PER_METER, VELOCITY_ITERATIONS } from '../support/units'
import type { Gravity } from './gravity'
import { variantOf } from './variant'

export interface EngineSettings {
  gravity: Gravity
  enableSleeping: boolean
  positionIterations: number
  velocityIterations: number
  constraintIterations: number
}

const SUBJECT = { label: 'Engine' }

const MAX_SUBSTEPS = 64

/** In px/s². */
const DEFAULT_GRAVITY = 1000

/** An impact bounces if it is faster than a fall of this many seconds, and than `MIN_BOUNCE_SPEED` px/s. */
const MIN_BOUNCING_FALL = 0.035
const MIN_BOUNCE_SPEED = 6
const DEFAULT_RESTING_THRESHOLD = 2

export function createWorld(): World {
  const world = new World({ unitsPerMeter: PIXELS_PER_METER, frictionGravity: { x: 0, y: DEFAULT_GRAVITY } })
  followMatter(world)
  return world
}

const count = (field: string, value: number, fallback: number): number =>
  acceptsNumber(SUBJECT, field, value) ? Math.ceil(value) : fallback
const acceleration = (value: number): number => Common.clamp(value * FORCE_SCALE, -MAX_SPEED, MAX_SPEED)

export const constraintIterationsOf = (engine: EngineSettings): number =>
  Common.clamp(count('constraintIterations', engine.constraintIterations, 2), 1, 10000)

function bounceThreshold(gravity: readonly number[], resolver: typeof Resolver): number {
  const x = gravity[0]
  const y = gravity[1]
  const chosen = Math.min(MIN_BOUNCING_FALL * Math.sqrt(x * x + y * y), DEFAULT_RESTING_THRESHOLD * BASE_RATE)
  const automatic = Math.max(MIN_BOUNCE_SPEED, chosen)
  const wanted = resolver._restingThresh
  if (!(wanted >= 0) || wanted === DEFAULT_RESTING_THRESHOLD) return automatic
  return Math.min(wanted * BASE_RATE, wanted < DEFAULT_RESTING_THRESHOLD ? automatic : MAX_SPEED)
}

export function applySettings(engine: EngineSettings, world: World): void {
  const present = worldSettingsOf(world)
  const { x, y, scale = 0.001 } = engine.gravity
  if (acceptsVector(SUBJECT, 'gravity', engine.gravity) && acceptsNumber(SUBJECT, 'gravity.scale', scale)) {
    const wantedX = acceleration(x * scale)
    const wantedY = acceleration(y * scale)
    if (wantedX !== present.gravity[0] || wantedY !== present.gravity[1]) world.gravity.set(wantedX, wantedY)
  }
  const threshold = bounceThreshold(present.gravity, variantOf(engine)?.Resolver ?? Resolver)
  if (threshold !== present.restitutionThreshold) world.restitutionThreshold = threshold
  if (present.allowSleep !== !!engine.enableSleeping) world.allowSleep = !!engine.enableSleeping

  const forConstraints = 2 * constraintIterationsOf(engine)
  const forVelocity = count('velocityIterations', engine.velocityIterations, VELOCITY_ITERATIONS)
  const iterations = count('positionIterations', engine.positionIterations, 6) + forVelocity
  // Sliding friction grows with these iterations, and not with the engine's own gravity.
  const frictionGravity = (DEFAULT_GRAVITY * Common.clamp(forVelocity, 0, 10000)) / VELOCITY_ITERATIONS
  if (frictionGravity !== present.frictionGravity?.[1]) world.frictionGravity = { x: 0, y: frictionGravity }
  world.solver.substeps = Common.clamp(forConstraints, 4, MAX_SUBSTEPS)
  world.solver.iterations = Common.clamp(iterations, 1, 10000)
}
