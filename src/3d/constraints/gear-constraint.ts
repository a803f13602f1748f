import { DEFINITION } from '../../core/joints/definition'
import { GearBase, gearJoint, type GearOptions } from '../../core/joints/gear'
import { dimension } from '../dimension'
import type { HingeConstraint } from './hinge-constraint'
import type { PrismaticConstraint } from './prismatic-constraint'
import type { Types } from './types'

export type GearConstraintOptions = GearOptions

const GEAR = /* @__PURE__ */ gearJoint<Types>(dimension)

/** Holds the change in `jointA`'s angle or translation, plus `ratio` times the change in `jointB`'s, at zero. */
export class GearConstraint extends GearBase<Types, HingeConstraint | PrismaticConstraint> {
  constructor(
    jointA: HingeConstraint | PrismaticConstraint,
    jointB: HingeConstraint | PrismaticConstraint,
    options: GearConstraintOptions = {},
  ) {
    super(dimension, jointA, jointB, options)
  }

  /** @internal */
  override get [DEFINITION](): typeof GEAR {
    return GEAR
  }
}
