import type { JointOptions } from '../../core/constraints/joint'
import { PointToPointBase } from '../../core/constraints/point-to-point'
import type { ContactEquation } from '../equations/contact-equation'
import type { Vec3 } from '../maths/vec3'
import { SPACE, type Types } from './space'

export type PointToPointConstraintOptions = JointOptions<Vec3>

/** Holds a point of one body to a point of another, and leaves them free to turn. */
export class PointToPointConstraint extends PointToPointBase<Types> {
  get equationZ(): ContactEquation {
    return this.equationAt(2) as ContactEquation
  }

  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }
}
