import { describe } from '../core/input'
import type { WorldBase } from '../core/world/world'

export function checkWorld(world: WorldBase, axes: 2 | 3): void {
  const given = world?.simulation?.space.axes
  if (given === axes) return
  throw new TypeError(`drawWorld: world must be a ${axes}D World, got ${given ? `a ${given}D one` : describe(world)}.`)
}
