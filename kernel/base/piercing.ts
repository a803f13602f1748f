// A shape that is placed across a mesh or a chain cuts through parts that its underside is not over. The nearest way out of
// such a part is barred by the next one, so the shape has at least that far to go along the part's normal. Without a
// contact that says so, a plank that is stuck in at a slant would have none at all.
import { Geometry } from './records/geometry'
import { world } from './records/world'
import { MIN_SAFE_TRAVEL_SHARE, SAFE_TRAVEL_SHARE } from './tolerances'

/** Whether a shape is deeper in a part than it can have sunk. */
export function pierces(shape: Geometry, separation: f32): bool {
  return -separation > SAFE_TRAVEL_SHARE * shape.innerRadius + MIN_SAFE_TRAVEL_SHARE * world.slop
}
