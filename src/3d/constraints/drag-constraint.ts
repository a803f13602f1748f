import { DEFINITION } from '../../core/joints/definition'
import { DragBase, dragJoint, type DragOptions } from '../../core/joints/drag'
import { Body } from '../body'
import { pointEquations } from '../../core/joints/equations/shared'
import { dimension } from '../dimension'
import { ContactEquation } from '../equations/contact-equation'
import type { Vec3, Vec3Like } from '../maths/vec3'
import type { Types } from './types'

export type DragConstraintOptions<Vector extends Vec3Like = Vec3> = DragOptions<Vector>

const DRAG = /* @__PURE__ */ dragJoint<Types>(dimension, /* @__PURE__ */ pointEquations<Types>(ContactEquation, 3))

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
