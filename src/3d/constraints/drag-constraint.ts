import { DEFINITION } from '../../core/joints/definition'
import { DragBase, dragJoint, type DragOptions } from '../../core/joints/drag'
import { Body } from '../body'
import { dimension } from '../dimension'
import type { Vec3, Vec3Like } from '../maths/vec3'
import { POINT_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type DragConstraintOptions<Vector extends Vec3Like = Vec3> = DragOptions<Vector>

const DRAG = /* @__PURE__ */ dragJoint<Types>(dimension, POINT_EQUATIONS)

/** Pulls a point of a body towards `target` with a limited force, for a pointer. */
export class DragConstraint extends DragBase<Types> {
  constructor(body: Body, options: DragConstraintOptions<Vec3Like> = {}) {
    super(new Body(), body, options)
  }

  /** @internal */
  override get [DEFINITION](): typeof DRAG {
    return DRAG
  }
}
