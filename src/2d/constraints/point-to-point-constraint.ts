import type { JointOptions } from '../../core/constraints/joint'
import { PointToPointBase } from '../../core/constraints/point-to-point'
import type { Vec2 } from '../maths/vec2'
import { SPACE, type Types } from './space'

export type PointToPointConstraintOptions = JointOptions<Vec2>

/** Holds a point of one body to a point of another, and leaves them free to turn. */
export class PointToPointConstraint extends PointToPointBase<Types> {
  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }
}
