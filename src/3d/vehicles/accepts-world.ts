import { type Owner, refuse } from '../../core/input'
import type { World } from '../world'

/** @internal */
export function acceptsWorld(vehicle: Owner, world: World): boolean {
  return world?.simulation?.space.axes === 3 || refuse(vehicle, 'world', 'a 3D World', world)
}
