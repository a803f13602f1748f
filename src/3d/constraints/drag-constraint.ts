import { DragBase, type DragOptions } from '../../core/constraints/drag'
import { Body } from '../body'
import type { Vec3 } from '../maths/vec3'
import { SPACE, type Types } from './space'

export type DragConstraintOptions = DragOptions<Vec3>

/** Pulls a point of a body towards `target` with a limited force, for a pointer. */
export class DragConstraint extends DragBase<Types> {
  constructor(body: Body, options: DragConstraintOptions = {}) {
    super(new Body(), body, options)
  }

  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }
}
