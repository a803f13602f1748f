import { DragBase, type DragOptions } from '../../core/constraints/drag'
import { Body } from '../body'
import type { Vec2 } from '../maths/vec2'
import { SPACE, type Types } from './space'

export type DragConstraintOptions = DragOptions<Vec2>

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
