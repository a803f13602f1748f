import * as engine from '../../3d'
import { bodyCore } from '../../core/body/body'
import type { BodyCore } from '../../core/body/body-core'
import { PULLS } from '../../core/joints/spring'
import { standForParent } from './leniency'

/** Whether it has just been moved by hand, or is fast enough to wake what it touches. */
function isMoving(core: BodyCore): boolean {
  const { host, body, teleportedAt, sleepSpeedLimit } = core
  // A spring may be applied before the step that follows the move, or just after it.
  const wasPlaced = host !== null && teleportedAt >= 0 && host.clock.stepCount - teleportedAt <= 1
  return wasPlaced || body.velocity.length() > Math.SQRT2 * sleepSpeedLimit
}

export type Spring = engine.Spring
export const Spring: typeof engine.Spring = class Spring extends engine.Spring {
  static {
    standForParent(this)
  }

  /** A `stiffness` or a `damping` of zero in the options stands for the default. */
  constructor(bodyA: engine.Body, bodyB: engine.Body, options: engine.SpringOptions<engine.Vec3Like> = {}) {
    super(bodyA, bodyB, {
      ...options,
      stiffness: options.stiffness || undefined,
      damping: options.damping || undefined,
    })
  }

  /** It is applied in every step, so a body on it could never sleep if every pull woke it. */
  override [PULLS](body: engine.Body, other: engine.Body): boolean {
    return body.sleepState !== engine.Body.SLEEPING || isMoving(bodyCore(other))
  }
}
