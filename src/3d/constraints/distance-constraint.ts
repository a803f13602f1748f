import { DistanceBase, type DistanceOptions } from '../../core/constraints/distance'
import type { Vec3 } from '../maths/vec3'
import { SPACE, type Types } from './space'

export type DistanceConstraintOptions = DistanceOptions<Vec3>

/** Keeps two points apart: as a rod, as a `spring`, or as a rope that is slack between its `limits`. */
export class DistanceConstraint extends DistanceBase<Types> {
  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }
}
