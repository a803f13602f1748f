// What a world's future depends on beyond its scene. Most is the kernel's. Its form may change with any release.
import { fingerprintOf } from '../../bridge/sealed-bytes'
import { readState, type Rosters, writeState } from '../../bridge/state'
import type { JointHistory } from '../sync/joint-table'
import type { StepCore } from '../world/step-core'

export { fromSection, seal, toSection, unseal } from '../../bridge/sealed-bytes'

/** Only a release with the same kernel can read a state. */
export const releaseOf = ({ dimension }: StepCore): number => fingerprintOf(dimension.pool.packed)

/** The part that JavaScript keeps. */
export interface History {
  /** `world.dt`, which is negative before the first step. */
  readonly dt: number
  readonly lag: number
  readonly joints: JointHistory
}

function rostersOf({ tables }: StepCore): Rosters {
  const cores = [...tables.bodies.list.cores]
  const { joints, groundBodies } = tables.joints.addresses
  return {
    bodies: [...cores.map(({ address }) => address), ...groundBodies],
    colliders: cores.flatMap(({ colliders }) => colliders.map(({ address }) => address)),
    joints,
  }
}

/** After `StepCore.settle`. The bytes last until the world is next used. */
export function writeExactState(core: StepCore): [History, Uint8Array] {
  const { world, clock, tables } = core
  const history = { dt: world.dt, lag: clock.lag, joints: tables.joints.history }
  return [history, writeState(tables.kernel, rostersOf(core))]
}

/** Lays it over a scene that has just been loaded. Says whether it fits. If not, the world is fit for nothing. */
export function readExactState(core: StepCore, history: History, bytes: Uint8Array): boolean {
  const { world, clock, tables, events } = core
  core.settle()
  tables.joints.history = history.joints
  if (!readState(tables.kernel, rostersOf(core), bytes)) return false
  tables.bodies.renumber()
  tables.colliders.renumber()
  core.piecesChanged()
  events.clear()
  world.dt = history.dt
  clock.lag = history.lag
  return true
}
