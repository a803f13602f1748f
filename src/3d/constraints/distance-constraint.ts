import { DEFINITION } from '../../core/joints/definition'
import { DistanceBase, distanceJoint, type DistanceOptions } from '../../core/joints/distance'
import { dimension } from '../dimension'
import type { Vec3, Vec3Like } from '../maths/vec3'
import { DISTANCE_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type DistanceConstraintOptions<Vector extends Vec3Like = Vec3> = DistanceOptions<Vector>

const DISTANCE = /* @__PURE__ */ distanceJoint<Types>(dimension, DISTANCE_EQUATIONS)

/** Keeps two points apart: as a rod, as a `spring`, or as a rope that is slack between its `limits`. */
export class DistanceConstraint extends DistanceBase<Types> {
  /** @internal */
  override get [DEFINITION](): typeof DISTANCE {
    return DISTANCE
  }
}
