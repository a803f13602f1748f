// Bodies that ignore gravity, or feel a share of it.
import { Edit, stateOf } from '../matter/bodies/state'
import type { Gravity } from '../matter/engine/gravity'
import type { Vector } from '../matter/geometry/vector'
import { acceptsVector } from '../matter/support/input'
import { GRAVITY_SCALE } from '../matter/support/units'
import type { Fork, ForkBody } from './fork'

const NONE: Vector = { x: 0, y: 0 }
const ALL: Vector = { x: 1, y: 1 }

/** Bodies have a `gravityScale` in every version, but Phaser 3 never reads it. */
export function heedsGravityScale(fork: Fork): boolean {
  const probe = { mass: 1, force: { x: 0, y: 0 }, gravityScale: NONE }
  fork.Engine._bodiesApplyGravity([probe], { x: 0, y: 1, scale: 1 })
  return probe.force.y === 0
}

function shareOf(body: ForkBody, heedsScale: boolean): Vector {
  if (body.ignoreGravity) return NONE
  const { gravityScale } = body
  if (!heedsScale || (gravityScale?.x === 1 && gravityScale.y === 1)) return ALL
  return acceptsVector(body, 'gravityScale', gravityScale) ? gravityScale : ALL
}

/** The fields are plain data, so each update looks at them. */
export function shareGravity(bodies: ForkBody[], gravity: Gravity, heedsScale: boolean): void {
  for (const body of bodies) {
    const share = shareOf(body, heedsScale)
    const state = stateOf(body)
    // The engine has one share for both axes, which lets a body sleep. Only slanted gravity leaves a force over.
    const common = +(gravity.y === 0 ? share.x : share.y)
    if (common !== state.gravityScale) {
      state.gravityScale = common
      state.markEdited(Edit.Dynamics)
    }
    if (share.x === common || gravity.x === 0 || body.isStatic || body.isSleeping) continue
    body.force.x += (share.x - common) * body.mass * gravity.x * (gravity.scale ?? GRAVITY_SCALE)
  }
}
