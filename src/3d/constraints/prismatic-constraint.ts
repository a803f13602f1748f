import { RowKind } from '../../bridge/generated/layout'
import type { Row } from '../../core/constraints/plan'
import { SliderBase, type SliderOptions } from '../../core/constraints/slider'
import { Vec3 } from '../maths/vec3'
import { relativeRotation } from './frames'
import { SPACE, type Types } from './space'

export type PrismaticConstraintOptions = SliderOptions<Vec3>

/** Lets `bodyB` slide along an axis of `bodyA`, turned as it was at the start. */
export class PrismaticConstraint extends SliderBase<Types> {
  /** @internal Takes `bodyA`'s frame to `bodyB`'s. */
  restRotation = relativeRotation(this.bodyB, this.bodyA)

  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }

  /** @internal */
  override planGuides(axis: Vec3): Omit<Row, 'mode'>[] {
    const frame = [axis, new Vec3(), new Vec3()]
    axis.tangents(frame[1], frame[2])
    return [
      ...frame.slice(1).map((axisA) => ({ kind: RowKind.Slide, axisA })),
      ...frame.map((axisA, i) => ({ kind: RowKind.Align, axisA, axisB: this.restRotation.vmult(frame[(i + 1) % 3]) })),
    ]
  }
}
