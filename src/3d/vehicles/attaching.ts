// How both kinds of vehicle come to a world and leave it.
import { findCore } from '../../core/hidden'
import { type Owner, refuse } from '../../core/validate'
import type { Attachment } from '../../core/world/attachments'
import { WorldCore } from '../../core/world/world-core'
import type { World } from '../world'

/** @internal */
export function acceptsWorld(vehicle: Owner, world: World): boolean {
  return findCore(world, WorldCore)?.dimension.axes === 3 || refuse(vehicle, 'world', 'a 3D World', world)
}

/** @internal The world then calls its listener before each solve, saves it, and takes it back with snapshots. */
export function attach(vehicle: Attachment, world: World): void {
  world.addEventListener('preStep', vehicle.listener)
  findCore(world, WorldCore)?.attachments.add(vehicle)
}

/** @internal */
export function detach(vehicle: Attachment, world: World | null): void {
  world?.removeEventListener('preStep', vehicle.listener)
  findCore(world, WorldCore)?.attachments.delete(vehicle)
}

/** @internal Either may be a Proxy. */
export function isSameWorld(world: World, other: World | null): boolean {
  return findCore(world, WorldCore) === findCore(other, WorldCore)
}
