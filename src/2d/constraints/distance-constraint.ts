import { DistanceBase, type DistanceOptions } from '../../core/constraints/distance'
import type { Vec2 } from '../maths/vec2'
import { SPACE, type Types } from './space'

export type DistanceConstraintOptions = DistanceOptions<Vec2>

/** Keeps two points apart: as a rod, as a `spring`, or as a rope that is slack between its `limits`. */
export class DistanceConstraint extends DistanceBase<Types> {
  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }
}
