import { DEFINITION } from '../../core/joints/definition'
import { PulleyBase, pulleyJoint, type PulleyOptions } from '../../core/joints/pulley'
import { dimension } from '../dimension'
import type { Vec3, Vec3Like } from '../maths/vec3'
import type { Types } from './types'

export type PulleyConstraintOptions<Vector extends Vec3Like = Vec3> = PulleyOptions<Vector>

const PULLEY = /* @__PURE__ */ pulleyJoint<Types>(dimension)

/** A rope over two fixed points: the length of side A, plus `ratio` times that of side B, cannot grow. */
export class PulleyConstraint extends PulleyBase<Types> {
  /** @internal */
  override get [DEFINITION](): typeof PULLEY {
    return PULLEY
  }
}
