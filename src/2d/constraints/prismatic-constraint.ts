import { RowKind } from '../../bridge/generated/layout'
import type { Row } from '../../core/constraints/plan'
import { SliderBase, type SliderOptions } from '../../core/constraints/slider'
import type { Vec2 } from '../maths/vec2'
import { SPACE, type Types } from './space'

export type PrismaticConstraintOptions = SliderOptions<Vec2>

/** Lets `bodyB` slide along an axis of `bodyA`, turned as it was at the start. */
export class PrismaticConstraint extends SliderBase<Types> {
  /** @internal */
  restAngle = this.bodyB.angle - this.bodyA.angle

  /** @internal */
  override get space(): typeof SPACE {
    return SPACE
  }

  /** @internal */
  override planGuides(axis: Vec2): Omit<Row, 'mode'>[] {
    return [
      { kind: RowKind.Slide, axisA: axis.perpendicular() },
      { kind: RowKind.Twist, target: this.restAngle },
    ]
  }
}
