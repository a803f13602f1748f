import { findCore } from '../../core/hidden'
import { type Owner, refuse } from '../../core/validate'
import type { Attachments } from '../../core/world/attachments'
import { WorldCore } from '../../core/world/world-core'
import type { World } from '../world'

/** @internal */
export function acceptsWorld(vehicle: Owner, world: World): boolean {
  return findCore(world, WorldCore)?.dimension.axes === 3 || refuse(vehicle, 'world', 'a 3D World', world)
}

/** @internal */
export function attachmentsOf(world: World | null): Attachments | undefined {
  return findCore(world, WorldCore)?.attachments
}
